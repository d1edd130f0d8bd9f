package engine

import (
	"slices"

	"github.com/gridwright/gridwright/internal/setting"
)

// thing is a kind of subject that a group holds, or a counter is kept for.
type thing uint8

const (
	thingPlayer thing = iota
	thingPlant
	thingCity
	thingRegion
	thingConnection
	thingFuel
	thingNumber
	// thingOther is the second player of a counter. Its last value stands for nobody.
	thingOther
)

var (
	thingNames = [...]string{"player", "plant", "city", "region", "connection", "fuel", "number", "other"}
	groupNames = [...]string{"players", "plants", "cities", "regions", "connections", "fuels", "numbers"}
)

// nearness narrows a group to what lies by something at hand.
type nearness uint8

const (
	anywhere nearness = iota
	nearCity
	nearRegion
	nearConnection
)

var nearNames = [...]string{"", "city", "region", "connection"}

// group is a compiled [maps.Group]. Its members are seats, plant ids, numbers or indexes into the map's lists.
type group struct {
	of thing
	// candidates is the cities, regions, connections or fuels that pass the filter.
	candidates []int32
	plants     *plantFilter
	// first, last and every give the members of a group of numbers.
	first, last, every *amount
	// own keeps to the player's own things, and rivals to the other players. Plants that are
	// not the player's own lie in the hands of all players, or else in a pile.
	own, rivals, inHands bool
	pile                 pile
	near                 nearness
	where                *condition

	rank, limit    *amount
	fewest, random bool
	ties           string
	// plain is set if it has no more than a filter and a place.
	plain bool
}

// bind returns the subject with a member of a group at hand.
func (s *State) bind(g *group, about subject, member int) subject {
	return s.rs.bind(g.of, about, member)
}

func (rs *Ruleset) bind(of thing, about subject, member int) subject {
	switch of {
	case thingPlayer:
		return about.as(member)
	case thingPlant:
		about.plant = PlantID(member)
	case thingCity:
		about.city = member
	case thingRegion:
		about.city = rs.regionCity[member]
	case thingConnection:
		about.link = int16(member)
	case thingFuel:
		about.fuel = int8(member)
	case thingNumber:
		return about.worth(member)
	}
	return about
}

// atHand is the inverse of [Ruleset.bind].
func (rs *Ruleset) atHand(of thing, about subject) int {
	switch of {
	case thingPlayer:
		return about.seat
	case thingPlant:
		return int(about.plant)
	case thingCity:
		return about.city
	case thingRegion:
		return max(0, rs.Map().Cities[about.city].Region)
	case thingConnection:
		return int(about.link)
	case thingNumber:
		return int(about.value)
	case thingOther:
		return min(int(uint8(about.other)), rs.seats)
	}
	return int(about.fuel)
}

// borrow returns an empty list in the state's scratch space, with room for some entries. Setting
// scratchUsed back returns it. Only rules that nest large groups deeply make it allocate.
func (s *State) borrow(room int) []int32 {
	start := s.scratchUsed
	if start+room > len(s.scratch) {
		return make([]int32, 0, room)
	}
	s.scratchUsed += room
	return s.scratch[start:start:s.scratchUsed]
}

// size returns the number of a group's members.
func (s *State) size(g *group, about subject) int {
	switch {
	case g.plain && g.of == thingPlant:
		return s.plantsOf(g, about).count()
	case g.plain && g.of == thingCity && g.own && len(g.candidates) == len(s.rs.cities):
		return s.players[about.seat].cities
	case g.plain && g.of == thingCity && g.own:
		n := 0
		for _, city := range g.candidates {
			if s.cities[city].has(about.seat) {
				n++
			}
		}
		return n
	}
	mark := s.scratchUsed
	n := len(s.members(g, about))
	s.scratchUsed = mark
	return n
}

// includes reports whether something is a member of a group.
func (s *State) includes(g *group, about subject, member int) bool {
	mark := s.scratchUsed
	found := slices.Contains(s.members(g, about), int32(member))
	s.scratchUsed = mark
	return found
}

// members lists a group in a list that it borrows: players in player order, and all else in the order of their numbers.
func (s *State) members(g *group, about subject) []int32 {
	list := s.gather(g, about)
	if g.plain {
		return list
	}
	kept := list[:0]
	for _, member := range list {
		if (g.near == anywhere || s.isNear(g, about, int(member))) && s.holds(g.where, s.bind(g, about, int(member))) {
			kept = append(kept, member)
		}
	}
	limit := len(kept)
	if g.limit != nil {
		limit = min(max(s.eval(g.limit, about), 0), limit)
	}
	switch {
	case g.rank != nil:
		return s.best(g, about, kept, limit)
	case g.random:
		for i := range limit {
			j := i + s.roll(nil, len(kept)-i) - 1
			kept[i], kept[j] = kept[j], kept[i]
		}
	}
	return kept[:limit]
}

// gather lists what passes a group's filter in the place where it looks.
func (s *State) gather(g *group, about subject) []int32 {
	switch g.of {
	case thingPlayer:
		list := s.borrow(s.rs.players)
		for _, seat := range s.Order() {
			if seat < s.rs.players && (!g.rivals || seat != about.seat) {
				list = append(list, int32(seat))
			}
		}
		return list
	case thingPlant:
		plants := s.plantsOf(g, about)
		list := s.borrow(plants.count())
		for id := plants.nth(0); id != NoPlant; id = plants.nth(0) {
			list = append(list, int32(id))
			plants.remove(id)
		}
		return list
	case thingNumber:
		return s.numbers(g, about)
	}
	list := s.borrow(len(g.candidates))
	if g.of == thingCity && g.own {
		return s.appendOwnCities(list, about.seat, g.candidates)
	}
	for _, member := range g.candidates {
		if s.isThere(g, about.seat, int(member)) {
			list = append(list, member)
		}
	}
	return list
}

// numbers lists a group of numbers, or the lowest of them if there are too many.
func (s *State) numbers(g *group, about subject) []int32 {
	first, last := s.eval(g.first, about), s.eval(g.last, about)
	if last < first {
		return nil
	}
	every := max(1, s.eval(g.every, about))
	size := min((last-first)/every+1, setting.MostNumbers)
	list := s.borrow(size)
	for i := range size {
		list = append(list, int32(first+i*every))
	}
	return list
}

// appendOwnCities fills a list, which has room for some cities, with those where a seat has a house.
func (s *State) appendOwnCities(list []int32, seat int, cities []int32) []int32 {
	list = list[:len(cities)]
	spaces, n := uint64(ones)<<(seat&7), 0
	for _, city := range cities {
		// Each city is written, and only some are kept, so that there is no branch to mispredict.
		list[n] = city
		n += int(min(s.cities[city].slots&spaces, 1))
	}
	return list[:n]
}

func (s *State) plantsOf(g *group, about subject) plantSet {
	var there plantSet
	switch {
	case g.own:
		there = setOf(s.Plants(about.seat))
	case g.inHands:
		for seat := range s.rs.players {
			there = there.or(setOf(s.Plants(seat)))
		}
	default:
		there = s.pileCards(g.pile)
	}
	return there.and(s.matching(g.plants))
}

// isThere reports whether a city, region, connection or fuel is in the zone, and a connection the seat's own if it has to be.
func (s *State) isThere(g *group, seat, member int) bool {
	switch g.of {
	case thingCity:
		return s.InZone(member)
	case thingRegion:
		return slices.Contains(s.arena.zone.Regions, member)
	case thingConnection:
		c := &s.rs.Map().Connections[member]
		return s.InZone(c.From) && s.InZone(c.To) && (!g.own || s.ConnectionOwner(member) == seat)
	}
	return true
}

// isNear reports whether a member lies by what is at hand. A player does with a house there, and a connection with an end.
func (s *State) isNear(g *group, about subject, member int) bool {
	switch {
	case g.of == thingCity && g.near == nearCity:
		return slices.Contains(s.arena.neighbours[about.city], member)
	case g.of == thingCity:
		return s.liesAt(g.near, about, member)
	case g.of == thingConnection:
		c := &s.rs.Map().Connections[member]
		return s.liesAt(g.near, about, c.From) || s.liesAt(g.near, about, c.To)
	}
	for _, city := range s.arena.zone.Cities {
		if s.HasHouse(member, city) && s.liesAt(g.near, about, city) {
			return true
		}
	}
	return false
}

// liesAt reports whether a city is the one at hand, lies in the region at hand, or is an end of the connection at hand.
func (s *State) liesAt(near nearness, about subject, city int) bool {
	board := s.rs.Map()
	switch near {
	case nearCity:
		return city == about.city
	case nearRegion:
		return board.Cities[city].Region == board.Cities[about.city].Region
	default:
		return city == board.Connections[about.link].From || city == board.Connections[about.link].To
	}
}

// best sorts a list by a group's rank, and keeps some from the top.
func (s *State) best(g *group, about subject, list []int32, limit int) []int32 {
	ranks := s.borrow(len(list))[:len(list)]
	for i, member := range list {
		rank := int32(s.eval(g.rank, s.bind(g, about, int(member))))
		if g.fewest {
			rank = -rank
		}
		for ; i > 0 && ranks[i-1] < rank; i-- {
			list[i], ranks[i] = list[i-1], ranks[i-1]
		}
		list[i], ranks[i] = member, rank
	}
	for g.ties != "first" && limit > 0 && limit < len(list) && ranks[limit-1] == ranks[limit] {
		if g.ties == "none" {
			limit--
		} else {
			limit++
		}
	}
	return list[:limit]
}
