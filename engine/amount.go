package engine

import (
	"math/bits"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
)

type amountKind uint8

const (
	amountFixed amountKind = iota
	amountByStep
	amountNested
	amountQuantity
	amountTokens
	amountCounter
	amountCount
	amountSum
	amountHighest
	amountLowest
)

var amountNames = [...]string{"number", "byStep", "amount", "quantity", "tokens", "counter", "count", "sum", "highest", "lowest"}

// amount is a compiled [maps.Amount]. A nil one is 0.
type amount struct {
	kind amountKind
	// steps is the value of a fixed amount.
	steps    [3]int
	parts    []*amount
	quantity setting.Quantity
	counter  *tally
	group    *group
	// The tokens counted are those of fuels, as bits, or of the fuel at hand if there are none.
	// They are those of the player unless markets, which may include [Storage], has any bit.
	fuels, markets uint8
	of             who

	// bare is set if nothing changes what it starts from.
	bare                                            bool
	times, divide, plus, minus, modulo, least, most *amount
	roundUp                                         bool
	table                                           []int
	when                                            *condition
	otherwise                                       *amount
}

// hugest is where every sum and product stops, so that none overflows.
const hugest = 1<<30 - 1

func saturated(n int64) int { return int(min(max(n, -hugest), hugest)) }

func (s *State) eval(a *amount, about subject) int {
	switch {
	case a == nil:
		return 0
	case a.kind == amountFixed:
		return a.steps[s.step-1]
	case a.bare && a.kind == amountCounter && a.of == whoPlayer:
		return int(s.cells[a.counter.cell(s.rs, about)])
	case a.bare:
		return s.source(a, about)
	}
	return s.formula(a, about)
}

// formula works out an amount that changes what it starts from.
func (s *State) formula(a *amount, about subject) int {
	if !s.holds(a.when, about) {
		return s.eval(a.otherwise, about)
	}
	n := s.source(a, about)
	if a.times != nil {
		n = saturated(int64(n) * int64(s.eval(a.times, about)))
	}
	if a.divide != nil {
		n = divided(n, s.eval(a.divide, about), a.roundUp)
	}
	n = saturated(int64(n) + int64(s.eval(a.plus, about)) - int64(s.eval(a.minus, about)))
	by := s.eval(a.modulo, about)
	if by > 0 {
		n = (n%by + by) % by
	}
	if len(a.table) > 0 {
		n = a.table[min(max(n, 0), len(a.table)-1)]
	}
	if a.least != nil {
		n = max(n, s.eval(a.least, about))
	}
	if a.most != nil {
		n = min(n, s.eval(a.most, about))
	}
	return n
}

// divided rounds toward 0, or away from it. Nothing is shared out among nobody.
func divided(n, by int, roundUp bool) int {
	switch {
	case by == 0:
		return 0
	case !roundUp || n%by == 0:
		return n / by
	case (n < 0) != (by < 0):
		return n/by - 1
	}
	return n/by + 1
}

// source returns what an amount starts from.
func (s *State) source(a *amount, about subject) int {
	if a.of != whoPlayer {
		seat := s.seatOf(a.of, about)
		if seat == None {
			return 0
		}
		about = about.as(seat)
	}
	switch a.kind {
	case amountByStep:
		return s.eval(a.parts[s.step-1], about)
	case amountNested:
		return s.eval(a.parts[0], about)
	case amountQuantity:
		return s.quantity(a.quantity, about)
	case amountTokens:
		return s.tokens(a, about)
	case amountCounter:
		return int(s.cells[a.counter.cell(s.rs, about)])
	case amountCount:
		return s.size(a.group, about)
	}
	return s.total(a, about)
}

// total returns the sum, the highest or the lowest of an amount over a group. It is 0 for an empty one.
func (s *State) total(a *amount, about subject) int {
	total, mark := 0, s.scratchUsed
	for i, member := range s.members(a.group, about) {
		n := s.eval(a.parts[0], s.bind(a.group, about, int(member)))
		switch {
		case i == 0 || a.kind == amountSum:
			total = saturated(int64(total) + int64(n))
		case a.kind == amountHighest:
			total = max(total, n)
		default:
			total = min(total, n)
		}
	}
	s.scratchUsed = mark
	return total
}

func (s *State) tokens(a *amount, about subject) int {
	fuels := a.fuels
	if fuels == 0 {
		fuels = 1 << about.fuel
	}
	if a.markets == 0 {
		return s.players[about.seat].fuel.within(fuels)
	}
	n := 0
	for ; fuels != 0; fuels &= fuels - 1 {
		for markets := a.markets; markets != 0; markets &= markets - 1 {
			n += s.Stock(bits.TrailingZeros8(markets), bits.TrailingZeros8(fuels))
		}
	}
	return n
}

func (s *State) quantity(q setting.Quantity, about subject) int {
	switch q {
	case setting.CountRound:
		return s.round
	case setting.CountStep:
		return s.step
	case setting.CountOpenSlots:
		return s.openSlots()
	case setting.CountPlantsSold:
		return s.plantsSold
	case setting.CountHousesBuilt:
		return s.housesBuilt
	case setting.CountMostCities:
		return s.MostCities()
	case setting.CountStep2:
		return s.figure(setting.Step2)
	case setting.CountEnd:
		return s.figure(setting.End)
	case setting.CountMoney:
		return s.players[about.seat].money
	case setting.CountCapacity:
		return s.Capacity(about.seat)
	case setting.CountCanPower:
		return s.CanPower(about.seat)
	case setting.CountSupplied:
		return s.players[about.seat].powered
	case setting.CountPlace:
		return s.placeOf(about.seat) + 1
	case setting.CountThisTurn:
		return s.doneThisTurn(about.seat)
	case setting.CountNumber:
		return s.rs.plants[about.plant].Number
	case setting.CountOutput:
		return s.rs.plants[about.plant].Output
	case setting.CountInput:
		return s.rs.plants[about.plant].Input
	case setting.CountHouses:
		return s.Houses(about.city)
	case setting.CountCost:
		return s.rs.Map().Connections[about.link].Cost
	case setting.CountRoom:
		return max(0, s.Room(about.seat, int(about.fuel)))
	case setting.CountRouteCost:
		if about.seat == s.rs.players {
			return 0 // the Trust has no routes
		}
		s.freshenRoutes()
		return max(0, s.Reach(about.seat, about.city))
	case setting.CountPrice:
		return s.lowestListPrice(int(about.fuel))
	}
	return int(about.value)
}

// doneThisTurn returns the tokens that a seat has bought, the houses that it has built or the output that it has run.
func (s *State) doneThisTurn(seat int) int {
	switch {
	case !s.onTurn(seat):
		return 0
	case s.phase == PhaseBureaucracy:
		return s.supplied
	}
	return s.thisTurn
}

// onTurn reports whether the present turn of the phase is a seat's, even while a question interrupts it.
func (s *State) onTurn(seat int) bool {
	return s.place != None && s.queue[s.place] == seat && s.phase != PhaseSetup
}

// lowestListPrice returns the price on the cheapest token of a fuel. With none on sale, it is that of the dearest space.
func (s *State) lowestListPrice(fuel int) int {
	lowest, dearest := None, 0
	for market := range maps.MaxMarkets + 1 {
		price := s.ListPrice(market, fuel, 0)
		if price != None && (lowest == None || price < lowest) {
			lowest = price
		}
		if market != Storage && s.set.tracks[market][fuel].ladder != nil {
			dearest = max(dearest, s.set.tracks[market][fuel].ladder.at(0))
		}
	}
	if lowest == None {
		return dearest
	}
	return lowest
}

type comparisonKind uint8

const (
	compareIs comparisonKind = iota
	compareMin
	compareMax
	compareAbove
	compareBelow
	compareEvery
)

var comparisonNames = [...]string{"is", "min", "max", "above", "below", "every"}

type comparison struct {
	kind comparisonKind
	with *amount
}

// compares reports whether a number passes some comparisons. "Every" counts from the "min" before it, or from 0.
func (s *State) compares(n int, comparisons []comparison, about subject) bool {
	from := 0
	for _, c := range comparisons {
		with, holds := s.eval(c.with, about), false
		switch c.kind {
		case compareIs:
			holds = n == with
		case compareMin:
			holds, from = n >= with, with
		case compareMax:
			holds = n <= with
		case compareAbove:
			holds = n > with
		case compareBelow:
			holds = n < with
		case compareEvery:
			holds = with != 0 && (n-from)%with == 0
		}
		if !holds {
			return false
		}
	}
	return true
}
