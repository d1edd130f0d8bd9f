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
	testConnection
	testFuel
	testHasItem
	testAttached
	testOwner
	testAmong
	testCompare
	// testRange bounds a count that the test names. testStep2Network does so for the cities that count toward Step 2.
	testRange
	testStep2Network
)

var testNames = [...]string{
	"all", "any", "not", "somePlayer", "everyPlayer", "phase", "plant", "city", "market", "owns", "ownsPlant",
	"regionInPlay", "cardActive", "fired", "connection", "fuel", "hasItem", "attached", "owner", "among", "compare",
}

// What a test of the owner asks for.
const (
	ownedByNobody = iota
	ownedByPlayer
	ownedByRival
)

var ownerNames = [...]string{"nobody", "player", "rival"}

// condition is a compiled [maps.Condition].
type condition struct {
	kind        testKind
	parts       []*condition
	index       int // the phase, region, card, trigger slot, item or kind of owner, or fuels as bits
	least, most bound
	plants      *plantFilter
	// cities and cityList say in two ways which cities pass the filter. For a test of a connection, cities holds those.
	cities   []bool
	cityList []int

	amount      *amount
	comparisons []comparison
	group       *group
	owner       who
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
		return s.matches(c.plants, about.plant)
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
	case testRange:
		a := c.amount
		if a.kind == amountQuantity {
			return s.within(c, s.quantity(a.quantity, about))
		}
		return s.within(c, s.eval(c.amount, about))
	case testStep2Network:
		return s.within(c, s.largest(towardStep2, asking))
	case testCompare:
		return s.compares(s.eval(c.amount, about), c.comparisons, about)
	}
	return s.testAtHand(c, about)
}

func (s *State) within(c *condition, n int) bool {
	return s.bound(c.least) <= n && n <= s.bound(c.most)
}

func (s *State) testAtHand(c *condition, about subject) bool {
	switch c.kind {
	case testConnection:
		return c.cities[about.link]
	case testFuel:
		return c.index&(1<<about.fuel) != 0
	case testHasItem:
		return int(s.cells[s.rs.stackCards[c.index].ownerCell]) == about.seat+1
	case testAttached:
		return int(s.cells[s.rs.stackCards[c.index].hostCell]) == int(about.plant)+1
	case testAmong:
		return s.includes(c.group, about, s.rs.atHand(c.group.of, about))
	}
	switch s.seatOf(c.owner, about) {
	case None:
		return c.index == ownedByNobody
	case about.seat:
		return c.index == ownedByPlayer
	}
	return c.index == ownedByRival
}

func (s *State) testPlayers(c *condition, about subject) bool {
	decisive := c.kind == testSomePlayer
	for seat := range s.rs.players {
		for _, part := range c.parts {
			if s.test(part, about.as(seat)) == decisive {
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

func (s *State) matches(f *plantFilter, card PlantID) bool {
	if f.fixed {
		return f.cards.has(card)
	}
	cards := s.matching(f)
	return cards.has(card)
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
