package engine

import (
	"slices"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
)

type testKind int8

const (
	testAll testKind = iota
	testAny
	testNot
	testSomePlayer
	testEveryPlayer
	testPhase
	testPlant
	testCity
	testMarket
	testOwns
	testOwnsPlant
	testRegion
	testCard
	testFired
	// The rest compare a counter with bounds.
	testFuelOnSale
	testStep
	testRound
	testPlayers
	testMyCities
	testMyMoney
	testMyCapacity
	testMostCities
	testOpenSlots
	testHousesHere
	testPlantsSold
	testHousesBuilt
)

var testNames = [...]string{
	"all", "any", "not", "somePlayer", "everyPlayer", "phase", "plant", "city", "market", "owns", "ownsPlant",
	"regionInPlay", "cardActive", "fired", "fuelOnSale", "step", "round", "players", "myCities", "myMoney",
	"myCapacity", "mostCities", "openSlots", "housesHere", "plantsSold", "housesBuilt",
}

// condition is a compiled [maps.Condition].
type condition struct {
	kind        testKind
	parts       []*condition
	index       int // the phase, region, card, trigger slot or fuel
	least, most bound
	plants      *plantFilter
	// cities and cityList say in two ways which cities pass the filter.
	cities   []bool
	cityList []int
}

// excludedPhases returns, as bits, phases in which a condition plainly cannot hold.
func (c *condition) excludedPhases() (phases uint8) {
	switch {
	case c == nil:
	case c.kind == testPhase:
		return ^uint8(1 << c.index)
	case c.kind == testAll:
		for _, part := range c.parts {
			phases |= part.excludedPhases()
		}
	}
	return phases
}

type bound struct {
	n          int
	step2, end bool
}

func (s *State) bound(b bound) int {
	switch {
	case b.step2:
		return s.figure(setting.Step2)
	case b.end:
		return s.figure(setting.End)
	}
	return b.n
}

// subject is whom and what an event is about. The rules are checked not to ask
// for a part that an event lacks.
type subject struct {
	seat, city int
	plant      PlantID
}

// holds reports whether a condition is true now. A nil condition always is.
func (s *State) holds(c *condition, about subject) bool {
	return c == nil || s.test(c, about)
}

func (s *State) test(c *condition, about subject) bool {
	switch c.kind {
	case testAll, testAny:
		decisive := c.kind == testAny
		for _, part := range c.parts {
			if s.test(part, about) == decisive {
				return decisive
			}
		}
		return !decisive
	case testNot:
		return !s.test(c.parts[0], about)
	case testSomePlayer, testEveryPlayer:
		return s.testPlayers(c, about)
	case testPhase:
		return int(s.phase) == c.index
	case testPlant:
		cards := s.matching(c.plants)
		return cards.has(about.plant)
	case testCity:
		return c.cities == nil || c.cities[about.city]
	case testMarket:
		return !s.matching(c.plants).and(s.inMarket).empty()
	case testOwns:
		return s.ownsAny(about.seat, c.cityList)
	case testOwnsPlant:
		return !s.matching(c.plants).and(setOf(s.Plants(about.seat))).empty()
	case testRegion:
		return slices.Contains(s.arena.zone.Regions, c.index)
	case testCard:
		return s.active&(1<<c.index) != 0
	case testFired:
		return s.firedThisRound.has(c.index)
	}
	n := s.measure(c, about)
	return s.bound(c.least) <= n && n <= s.bound(c.most)
}

func (s *State) testPlayers(c *condition, about subject) bool {
	decisive := c.kind == testSomePlayer
	for about.seat = 0; about.seat < s.rs.players; about.seat++ {
		for _, part := range c.parts {
			if s.test(part, about) == decisive {
				return decisive
			}
		}
	}
	return !decisive
}

func (s *State) ownsAny(seat int, cities []int) bool {
	for _, city := range cities {
		if s.HasHouse(seat, city) {
			return true
		}
	}
	return false
}

func (s *State) measure(c *condition, about subject) int {
	switch c.kind {
	case testFuelOnSale:
		return s.OnSale(c.index)
	case testStep:
		return s.step
	case testRound:
		return s.round
	case testPlayers:
		return s.rs.players
	case testMyCities:
		return s.players[about.seat].cities
	case testMyMoney:
		return s.players[about.seat].money
	case testMyCapacity:
		return s.Capacity(about.seat)
	case testMostCities:
		return s.mostCities
	case testOpenSlots:
		return s.openSlots()
	case testHousesHere:
		return s.Houses(about.city)
	case testPlantsSold:
		return s.plantsSold
	default:
		return s.housesBuilt
	}
}

// plantFilter is a compiled [maps.PlantFilter].
type plantFilter struct {
	// cards passes the tests of what is printed; if fixed is set, that is the whole answer.
	cards                plantSet
	fixed                bool
	row                  string
	discounted, outgrown maps.Value[bool]
	any                  []*plantFilter
	not                  *plantFilter
}

// matching returns the cards that pass a filter now. The state may be nil for a fixed filter.
func (s *State) matching(f *plantFilter) plantSet {
	if f.fixed {
		return f.cards
	}
	cards := f.cards
	keep := func(some plantSet, wanted bool) {
		if wanted {
			cards = cards.and(some)
		} else {
			cards = cards.without(some)
		}
	}
	if f.row != "" {
		cards = cards.and(s.inMarket)
		keep(setOf(s.Current()), f.row == "current")
	}
	if f.discounted.Node != nil {
		keep(setOf([]PlantID{s.discount}), f.discounted.V)
	}
	if f.outgrown.Node != nil {
		keep(s.outgrown(), f.outgrown.V)
	}
	return f.combine(s, cards)
}

// combine narrows some cards by the filter's any and not.
func (f *plantFilter) combine(s *State, cards plantSet) plantSet {
	if f.any != nil {
		var some plantSet
		for _, part := range f.any {
			some = some.or(s.matching(part))
		}
		cards = cards.and(some)
	}
	if f.not != nil {
		cards = cards.without(s.matching(f.not))
	}
	return cards
}

func (s *State) outgrown() (cards plantSet) {
	for id := PlantID(0); id < s.rs.stepCard && s.rs.plants[id].Number <= s.mostCities; id++ {
		cards.add(id)
	}
	return cards
}
