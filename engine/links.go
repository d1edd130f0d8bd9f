package engine

import "github.com/gridwright/gridwright/internal/setting"

// A connection is live if a modifier can change its price or close it. The tables of routes that all
// players share leave the live ones out, and each player's own routes are then lowered across them.

// link is a connection as seen from one of its ends.
type link struct{ to, connection int }

// CrossingCost returns what a connection costs a seat, or [None] if it is closed to that seat.
func (s *State) CrossingCost(seat, connection int) int { return s.crossing(seat, connection, asking) }

func (s *State) crossing(seat, connection int, use usage) int {
	cost := s.rs.Map().Connections[connection].Cost
	if s.rs.live == nil || !s.rs.live[connection] {
		return cost
	}
	if s.ban(setting.MayCross, aboutLink(seat, connection), use) != nil {
		return None
	}
	return s.modify(setting.ModConnection, cost, aboutLink(seat, connection), use)
}

func (s *State) measureAllReaches() {
	for seat := range s.rs.players {
		for _, connection := range s.arena.live {
			s.crossing(seat, connection, noting)
		}
		s.measureReaches(seat)
	}
}

// crossLive lowers a player's cheapest routes to those that use live connections.
func (s *State) crossLive(seat int) {
	for again := true; again; {
		again = false
		for _, connection := range s.arena.live {
			c := &s.rs.Map().Connections[connection]
			if cost := s.crossing(seat, connection, asking); cost != None {
				again = s.cross(seat, c.From, c.To, cost) || s.cross(seat, c.To, c.From, cost) || again
			}
		}
	}
}

// costThrough returns what a seat's cheapest route costs up to where it leaves a city, or None.
func (s *State) costThrough(seat, city int) int {
	r := s.reaches(seat)[s.arena.local[city]]
	if r == 0 || r == unreachable {
		return r.cost()
	}
	through, ending := s.rs.entryCost(city)
	return r.cost() + through - ending
}

// cross lowers a player's routes to those that go from one city straight to another, and reports whether any fell.
func (s *State) cross(seat, from, to, cost int) bool {
	reaches, before := s.reaches(seat), s.costThrough(seat, from)
	through, ending := s.rs.entryCost(to)
	arrival := before + cost + ending + 1
	if before == None || arrival >= int(reaches[s.arena.local[to]]) {
		return false
	}
	for i, onward := range s.plainRoutesFrom(to)[:len(reaches)] {
		reaches[i] = route(min(int(reaches[i]), before+cost+through+int(onward)))
	}
	reaches[s.arena.local[to]] = route(arrival)
	return true
}

// cityBits is a set of cities.
type cityBits [(MaxCities + 63) / 64]uint64

func (b *cityBits) has(city int) bool { return b[city>>6]&(1<<(city&63)) != 0 }
func (b *cityBits) add(city int)      { b[city>>6] |= 1 << (city & 63) }

// Crossed appends to buf the connections of a seat's cheapest route to a city, from its network outward.
// There are none for a route that is bought at the cap.
func (s *State) Crossed(seat, city int, buf []int) []int {
	mark := s.scratchUsed
	for _, connection := range s.path(seat, city) {
		buf = append(buf, int(connection))
	}
	s.scratchUsed = mark
	return buf
}

// path is [State.Crossed] in a list that it borrows.
func (s *State) path(seat, city int) []int32 {
	if s.Reach(seat, city) == None {
		return nil
	}
	var seen cityBits
	path, _ := s.trace(seat, city, &seen, s.borrow(len(s.arena.zone.Cities)))
	return path
}

// trace follows the cheapest routes back from a city to the seat's network. Free connections can form a ring.
func (s *State) trace(seat, city int, seen *cityBits, path []int32) ([]int32, bool) {
	if s.HasHouse(seat, city) {
		return path, true
	}
	seen.add(city)
	_, ending := s.rs.entryCost(city)
	for _, l := range s.arena.links[city] {
		before, cost := s.costThrough(seat, l.to), s.crossing(seat, l.connection, asking)
		if seen.has(l.to) || before == None || cost == None || before+cost+ending != s.Reach(seat, city) {
			continue
		}
		if path, found := s.trace(seat, l.to, seen, path); found {
			return append(path, int32(l.connection)), true
		}
	}
	return path, false
}

// buildAcross puts a seat's house in a city, and tells the rules which connections its route has crossed.
func (s *State) buildAcross(seat, city int) {
	mark := s.scratchUsed
	path := s.path(seat, city)
	prices := s.borrow(len(path))
	for _, connection := range path {
		prices = append(prices, int32(s.crossing(seat, int(connection), using)))
	}
	s.addHouse(seat, city, int(s.cities[city].free))
	for i, connection := range path {
		about := aboutLink(seat, int(connection)).worth(int(prices[i]))
		about.city = city
		s.tell(onCrossed, about)
	}
	s.scratchUsed = mark
}
