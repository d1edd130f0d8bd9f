package engine

import "github.com/gridwright/gridwright/internal/setting"

// A connection is live if a modifier can change its price or close it. The tables of routes that all
// players share leave the live ones out, and each player's own routes are then lowered across them.

// link is a connection as seen from one of its ends.
type link struct{ to, connection int }

// CrossingCost returns what a seat pays to cross a connection to the city at one of its ends, or [None] if it may not.
func (s *State) CrossingCost(seat, connection, to int) int {
	return s.crossing(seat, connection, to, asking)
}

func (s *State) crossing(seat, connection, to int, use usage) int {
	cost := s.rs.Map().Connections[connection].Cost
	if s.rs.live == nil || !s.rs.live[connection] {
		return cost
	}
	about := aboutLink(seat, connection)
	about.city = to
	if s.ban(setting.MayCross, about, use) != nil {
		return None
	}
	return s.modify(setting.ModConnection, cost, about, use)
}

func (s *State) measureAllReaches() {
	for seat := range s.rs.players {
		for _, connection := range s.arena.live {
			c := &s.rs.Map().Connections[connection]
			s.crossing(seat, connection, c.From, noting)
			s.crossing(seat, connection, c.To, noting)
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
			again = s.cross(seat, connection, c.From, c.To) || s.cross(seat, connection, c.To, c.From) || again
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
func (s *State) cross(seat, connection, from, to int) bool {
	reaches, before := s.reaches(seat), s.costThrough(seat, from)
	if before == None || before >= int(reaches[s.arena.local[to]]) {
		return false
	}
	cost := s.crossing(seat, connection, to, asking)
	through, ending := s.rs.entryCost(to)
	arrival := before + cost + ending + 1
	if cost == None || arrival >= int(reaches[s.arena.local[to]]) {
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
	for _, leg := range s.path(seat, city) {
		buf = append(buf, int(leg/MaxCities))
	}
	s.scratchUsed = mark
	return buf
}

// path is [State.Crossed] in a list that it borrows. Each leg is its connection times MaxCities, plus the city that it enters.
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
		before, cost := s.costThrough(seat, l.to), s.crossing(seat, l.connection, city, asking)
		if seen.has(l.to) || before == None || cost == None || before+cost+ending != s.Reach(seat, city) {
			continue
		}
		path, found := s.trace(seat, l.to, seen, path)
		if found {
			return append(path, int32(l.connection*MaxCities+city)), true
		}
	}
	return path, false
}

// buildAcross puts a seat's house in a city, and tells the rules which connections its route has crossed.
func (s *State) buildAcross(seat, city int) {
	mark := s.scratchUsed
	path := s.path(seat, city)
	prices := s.borrow(len(path))
	for _, leg := range path {
		prices = append(prices, int32(s.crossing(seat, int(leg/MaxCities), int(leg%MaxCities), using)))
	}
	s.addHouse(seat, city, int(s.cities[city].free))
	for i, leg := range path {
		about := aboutLink(seat, int(leg/MaxCities)).worth(int(prices[i]))
		about.city = int(leg % MaxCities)
		s.tell(onCrossed, about)
	}
	s.scratchUsed = mark
}
