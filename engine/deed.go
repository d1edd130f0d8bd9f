package engine

import (
	"math/bits"
	"slices"

	"github.com/gridwright/gridwright/internal/setting"
)

// These actions change what a player has.

// mostMoney is where gifts stop, so that no sum overflows.
const mostMoney = 1 << 24

// payOut pays the player at hand, from the bank or from each of some givers. Nobody pays more than they have.
func (s *State) payOut(a *action, amount int, seat int, givers uint8) bool {
	switch a.Per {
	case "city":
		amount = saturated(int64(amount) * int64(s.players[seat].cities))
	case "plant":
		amount *= s.matching(a.plants).and(setOf(s.Plants(seat))).count()
	}
	p, changed := &s.players[seat], false
	if a.giver == whoNobody {
		amount = min(max(amount, -p.money), max(0, mostMoney-p.money))
		s.credit(seat, amount)
		return amount != 0
	}
	for givers &^= 1 << seat; givers != 0; givers &= givers - 1 {
		giver := bits.TrailingZeros8(givers)
		paid := min(max(amount, -p.money), s.players[giver].money)
		s.credit(giver, -paid)
		s.credit(seat, paid)
		changed = changed || paid != 0
	}
	return changed
}

// giveFuel gives a seat as many of some tokens as there are, and as it can store. A negative count takes them away.
func (s *State) giveFuel(a *action, fuel, count, seat int, givers uint8) bool {
	p := &s.players[seat]
	before := p.fuel[fuel]
	count = min(max(count, -int(before)), max(0, s.Room(seat, fuel)))
	switch {
	case a.giver != whoNobody:
		for givers &^= 1 << seat; givers != 0; givers &= givers - 1 {
			giver := bits.TrailingZeros8(givers)
			n := min(count, int(s.players[giver].fuel[fuel]), max(0, s.Room(seat, fuel)))
			n = max(n, -int(p.fuel[fuel]), -max(0, s.Room(giver, fuel)))
			p.fuel[fuel] += int16(n)
			s.players[giver].fuel[fuel] -= int16(n)
		}
	case a.From == "market":
		for markets := s.rs.shops; markets != 0; markets &= markets - 1 {
			count -= s.exchange(p, bits.TrailingZeros8(markets), fuel, count)
		}
	default:
		count = min(count, s.supply[fuel])
		p.fuel[fuel] += int16(count)
		s.supply[fuel] -= count
	}
	return p.fuel[fuel] != before
}

// exchange moves up to n tokens from a market to a player, or back for a negative number, and returns how many.
func (s *State) exchange(p *player, market, fuel, n int) int {
	before := s.Stock(market, fuel)
	switch {
	case s.set.tracks[market][fuel].ladder == nil:
		return 0
	case n > 0:
		n = s.takeTokens(market, fuel, n)
	default:
		s.supply[fuel] -= n
		s.refill(market, fuel, -n)
		s.supply[fuel] += n + s.Stock(market, fuel) - before
		n = before - s.Stock(market, fuel)
	}
	p.fuel[fuel] += int16(n)
	return n
}

// give makes a seat, or nobody for None, the owner of an item, or of the plant or the connection at hand.
func (s *State) give(t *trigger, a *action, about subject, seat int) bool {
	switch a.What {
	case "item":
		return s.receive(t, a.item, seat)
	case "connection":
		return s.setCell(s.rs.ownerCells+int(about.link), seat+1)
	}
	plant, holder := about.plant, s.holder(about.plant)
	switch {
	case plant >= s.rs.stepCard || holder == seat || seat != None && !s.hasRoomFor(seat, plant):
		return false
	case holder != None:
		s.release(holder, plant)
	case !s.lift(plant):
		return false // it is the Trust's
	}
	s.followPlant(plant, seat)
	if seat == None {
		s.put(pileBox, plant, false)
		return true
	}
	p := &s.players[seat]
	s.gain(p, plant)
	if s.onTurn(seat) {
		below := uint16(1)<<slices.Index(p.hand(), plant) - 1
		s.ran = s.ran&below | s.ran&^below<<1
	}
	s.fitStorage(p)
	return true
}

func (s *State) hasRoomFor(seat int, plant PlantID) bool {
	p := &s.players[seat]
	if s.rs.plants[plant].Mine {
		return p.mines < mostMines
	}
	return p.held-p.mines < s.plantLimit(seat, noting)
}

// release takes a plant or a mine out of a seat's hand, at any moment. Fuel that no longer fits goes to the supply.
func (s *State) release(seat int, plant PlantID) {
	p := &s.players[seat]
	if s.onTurn(seat) {
		below := uint16(1)<<slices.Index(p.hand(), plant) - 1
		s.ran = s.ran&below | s.ran>>1&^below
	}
	p.held = removeCard(p.hand(), plant)
	if s.rs.plants[plant].Mine {
		p.mines--
	}
	s.touch(changePlants, seat)
	s.fitStorage(p)
}

// scrapByRule boxes a plant that some player has.
func (s *State) scrapByRule(plant PlantID) bool {
	seat := s.holder(plant)
	if seat == None {
		return false
	}
	s.release(seat, plant)
	s.put(pileBox, plant, false)
	s.followPlant(plant, None)
	s.tell(onScrapped, subject{seat: seat, plant: plant})
	return true
}

// buildFree puts a seat's house on a city's next open space, whether or not a route leads there.
func (s *State) buildFree(seat, city int) bool {
	p, c := &s.players[seat], &s.cities[city]
	if c.price == None || c.has(seat) || p.cities >= s.rs.houses {
		return false
	}
	p.networks = max(p.networks, 1)
	s.addHouse(seat, city, int(c.free))
	s.unsettled = true
	s.tell(onBuilt, subject{seat: seat, city: city})
	return true
}

// demolish takes a piece out of the city at hand.
func (s *State) demolish(a *action, about subject) bool {
	owner, c := about.seat, &s.cities[about.city]
	switch a.Piece {
	case "blocker":
		owner = Blocker
	case "trust":
		owner = s.rs.Trust()
	}
	if owner == None || !c.has(owner) {
		return false
	}
	slot := bits.TrailingZeros64(c.slots>>owner&ones) / 8
	c.slots &^= 1 << (8*slot + owner)
	c.free = min(c.free, uint8(slot))
	s.reprice(about.city)
	s.touch(changeHouses, owner)
	s.unsettled = true
	if owner == Blocker {
		s.blockers--
	} else {
		s.shrinkNetwork(owner)
	}
	return true
}

// shrinkNetwork works out again what follows from a seat's houses, now that it has one fewer.
func (s *State) shrinkNetwork(seat int) {
	p := &s.players[seat]
	p.cities--
	p.networks, p.islands, s.mostCities = min(p.networks, p.cities), 0, 0
	for _, city := range s.arena.zone.Cities {
		if s.HasHouse(seat, city) {
			p.islands |= s.arena.island[city]
		}
	}
	for other := range s.rs.players {
		s.mostCities = max(s.mostCities, s.players[other].cities)
	}
	if seat < s.rs.players {
		s.measureReaches(seat)
	}
}

// bounded returns a number that an action has worked out, unless it has run away. That stops the game.
func (s *State) bounded(t *trigger, n int) int {
	if max(n, -n) > setting.MostAmount {
		s.stall(t, "has run away: it works out a number beyond a million")
		return 0
	}
	return n
}
