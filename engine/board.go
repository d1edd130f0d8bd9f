package engine

import (
	"math/bits"

	"github.com/gridwright/gridwright/internal/setting"
)

// city is the houses of one city.
type city struct {
	// slots has a byte for each house space, which holds 1<<owner, or 0 if it is free.
	slots uint64
	// price is that of the first free space, which is number free, or None if no open space is free.
	price int16
	free  uint8
	// mark is 1 + the seat that has marked it as its first city, or 0.
	mark uint8
}

// Blocker is the owner of a house space that is blocked by no seat's piece.
const Blocker = maxSeats

// ones has the lowest bit of each byte set. Multiplying by it sums the bytes into the highest.
const ones = 0x0101010101010101

func (c *city) has(seat int) bool { return c.slots>>(seat&7)&ones != 0 }

func (c *city) slot(i int) uint8 { return uint8(c.slots >> (8 * uint(i))) }

// reaches returns a player's cheapest route to each city of the zone.
func (s *State) reaches(seat int) []route {
	n := len(s.arena.zone.Cities)
	return s.rows[(seat+1)*n:][:n]
}

// housePrices returns the price of each city of the zone, or unreachable. It repeats
// the cities' own, in a form that is quick to scan.
func (s *State) housePrices() []route { return s.rows[:len(s.arena.zone.Cities)] }

// usedRows returns the part of rows that the game uses.
func (s *State) usedRows() []route { return s.rows[:(s.rs.players+1)*len(s.arena.zone.Cities)] }

func (s *State) clearBoard() {
	copy(s.cells[:], s.rs.startCells)
	for i := range s.cities[:len(s.rs.cities)] {
		s.cities[i] = city{price: None}
	}
	rows := s.usedRows()
	for i := range rows {
		rows[i] = unreachable
	}
}

// OpenSlots returns how many of a city's house spaces are open, taken or not.
func (s *State) OpenSlots(city int) int {
	if !s.modified.has(setting.ModSpaces) {
		return s.printedSlots(city)
	}
	return min(s.applyModifiers(setting.ModSpaces, s.printedSlots(city), subject{city: city}, asking), len(s.rs.cities[city].costs))
}

// printedSlots is [State.OpenSlots] before any modifier.
func (s *State) printedSlots(city int) int {
	site := &s.rs.cities[city]
	if site.open != nil {
		return min(site.open[s.step-1], len(site.costs))
	}
	return min(s.set.housesByStep, len(site.costs))
}

func (s *State) reprice(id int) {
	c, costs := &s.cities[id], s.rs.cities[id].costs
	open := s.printedSlots(id)
	if s.modified.has(setting.ModSpaces) {
		open = s.OpenSlots(id)
	}
	c.price = None
	if int(c.free) < open {
		c.price = int16(costs[c.free])
	}
	s.housePrices()[s.arena.local[id]] = route(c.price)
}

// openSlots counts the spaces in the zone that are open and free.
func (s *State) openSlots() int {
	n := 0
	for _, id := range s.arena.zone.Cities {
		open := s.OpenSlots(id)
		n += open - bits.OnesCount64(s.cities[id].slots&(1<<(8*open)-1))
	}
	return n
}

// Owner returns the seat, or [Blocker], on a house space of a city, or [None].
func (s *State) Owner(city, slot int) int { return bits.Len8(s.cities[city].slot(slot)) - 1 }

// Houses returns how many of a city's spaces are taken.
func (s *State) Houses(city int) int { return bits.OnesCount64(s.cities[city].slots) }

// HasHouse reports whether a seat has a house in a city.
func (s *State) HasHouse(seat, city int) bool { return s.cities[city].has(seat) }

// HousePrice returns the printed price of a city's next open space, or [None].
func (s *State) HousePrice(city int) int { return int(s.cities[city].price) }

// Reach returns the price of a player's cheapest route to a city, or [None].
func (s *State) Reach(seat, city int) int {
	if local := s.arena.local[city]; local != None {
		return s.reaches(seat)[local].cost()
	}
	return None
}

// MarkedCity returns the city that a seat has marked as its first, or [None].
func (s *State) MarkedCity(seat int) int { return s.players[seat].start }

// addHouse puts a piece of a seat, or a blocker, on a free space.
func (s *State) addHouse(owner, id, slot int) {
	c := &s.cities[id]
	c.slots |= 1 << (8*slot + owner)
	for c.slot(int(c.free)) != 0 {
		c.free++
	}
	s.reprice(id)
	s.touch(changeHouses, owner)
	if owner == Blocker {
		s.blockers++
		return
	}
	p := &s.players[owner]
	p.cities++
	p.islands |= s.arena.island[id]
	if owner == s.rs.players {
		return
	}
	s.mostCities = max(s.mostCities, p.cities)
	s.reachFrom(owner, id)
	if s.arena.live != nil {
		s.crossLive(owner)
	}
}

// measureReaches works out a player's cheapest routes anew.
func (s *State) measureReaches(seat int) {
	reaches := s.reaches(seat)
	for i := range reaches {
		reaches[i] = unreachable
	}
	for _, id := range s.arena.zone.Cities {
		if s.cities[id].has(seat) {
			s.reachFrom(seat, id)
		}
	}
	s.crossLive(seat)
}

// reachFrom lowers a player's cheapest routes to those from a city.
func (s *State) reachFrom(seat, id int) {
	reaches := s.reaches(seat)
	routes, i := s.plainRoutesFrom(id)[:len(reaches)], 0
	// Seven at a time, the size of a usual region, since this is the longest loop of any move.
	for ; i+7 <= len(reaches); i += 7 {
		to, from := (*[7]route)(reaches[i:]), (*[7]route)(routes[i:])
		to[0], to[1], to[2], to[3] = min(to[0], from[0]), min(to[1], from[1]), min(to[2], from[2]), min(to[3], from[3])
		to[4], to[5], to[6] = min(to[4], from[4]), min(to[5], from[5]), min(to[6], from[6])
	}
	for ; i < len(reaches); i++ {
		reaches[i] = min(reaches[i], routes[i])
	}
}
