package bots

import (
	"slices"

	"github.com/gridwright/gridwright/engine"
)

// nearEnd is the most houses that a player is expected to build in the last round.
const nearEnd = 7

// outlook is what the strong bot expects of the rest of the game.
type outlook struct {
	// phase is the number of the phase that it was made in.
	phase int
	// board is how the board stood when the houses were priced.
	board boardState
	// houses is the next houses of the seat, and of those that are near the end.
	houses [engine.MaxPlayers]ladder
	// house is what one of the seat's houses is likely to cost.
	house int
	// paydays is the hundredths of rounds that will still be paid, and last the chance that this round is the last.
	paydays, last int
	// shops is the markets that sell fuel.
	shops []shop
	// income is the seat's pay for 0, 1, 2… cities, up to more than it is likely to ask about.
	income []int
	// network is the size that the seat's network is expected to have in each round to come.
	network [farthest]payday
	// bestOutput is that of the best plant in the deck.
	bestOutput int
}

// boardState changes whenever the price of houses is likely to.
type boardState struct{ round, step, houses int }

// payday is hundredths of cities, and the income from supplying them all, in hundredths.
type payday struct{ cities, pay int }

// forecast brings the outlook up to date. Within a phase, only the chance of the end is worked out again.
func (b *strong) forecast() {
	s, o := b.s, &b.outlook
	if o.phase == engine.None {
		o.bestOutput, o.board = bestOutput(s.Ruleset()), boardState{}
	}
	if o.phase != s.PhaseCount() {
		o.phase, o.shops = s.PhaseCount(), findShops(s, o.shops[:0])
		b.forecastIncome()
		b.forecastHouses()
		b.forecastFuel()
		b.forecastPaydays()
	}
	o.last = 0
	for seat := range s.Ruleset().Players() {
		o.last = max(o.last, b.chanceToEnd(seat))
	}
}

func (b *strong) forecastIncome() {
	s, o := b.s, &b.outlook
	// A hand gains one plant at most, and the network some houses.
	most := max(s.Capacity(b.seat)+2*o.bestOutput, s.Demand(b.seat)+longestLadder) + farthest
	o.income = slices.Grow(o.income[:0], most+1)[:most+1]
	for cities := range o.income {
		o.income[cities] = s.Income(cities)
		if !s.Steady() {
			o.income[cities] = s.IncomeFor(b.seat, cities)
		}
	}
}

func (b *strong) forecastHouses() {
	s, o := b.s, &b.outlook
	board := boardState{round: s.Round(), step: s.Step()}
	for _, seat := range s.Order() {
		board.houses += s.Cities(seat)
	}
	if board == o.board {
		return
	}
	for seat := range s.Ruleset().Players() {
		switch {
		case seat == b.seat:
			o.houses[seat] = b.survey.cheapest(s, seat, usualHouses)
		case s.Cities(seat)+nearEnd >= s.Limits().End:
			o.houses[seat] = b.survey.cheapest(s, seat, 1)
		}
	}
	o.board, o.house = board, max(1, b.w.HouseBase+percent(o.houses[b.seat].usual(), b.w.HouseDrift))
}

func (b *strong) forecastPaydays() {
	s, o := b.s, &b.outlook
	o.paydays = engine.MaxRounds * whole
	for seat := range s.Ruleset().Players() {
		o.paydays = min(o.paydays, b.paydaysFor(seat))
	}
	cities := whole*s.Cities(b.seat) + min(s.Money(b.seat)*b.w.Spend/o.house, whole*(o.houses[b.seat].count+1))
	for round := range o.network {
		o.network[round] = payday{cities, b.finePay(cities)}
		cities += b.w.Growth
	}
}

func bestOutput(rs *engine.Ruleset) (best int) {
	for id, p := range rs.Plants() {
		if !p.Mine && !rs.Boxed(engine.PlantID(id)) {
			best = max(best, p.Output)
		}
	}
	return best
}

// paydaysFor estimates the hundredths of rounds that a seat needs to save up for the end.
func (b *strong) paydaysFor(seat int) int {
	s := b.s
	end, cities := s.Limits().End, s.Cities(seat)
	lacks := (end-cities)*b.outlook.house + max(0, end-2-s.Capacity(seat))*b.w.OutputCost + b.w.Upkeep - s.Money(seat)
	saves := s.IncomeFor(seat, min(end, (cities+end)/2+1)) - percent(s.IncomeFor(seat, end), b.w.Outgoings)
	return max(0, lacks) * whole / max(1, saves)
}

// chanceToEnd estimates, in percent, whether a seat will end the game in this round.
func (b *strong) chanceToEnd(seat int) int {
	s := b.s
	lacks := s.Limits().End - s.Cities(seat)
	if lacks > nearEnd {
		return 0
	}
	houses, spare := b.outlook.houses[seat].afford(s.Money(seat), lacks)
	spare -= (lacks - houses) * (b.outlook.house + spare)
	if s.Phase() != engine.PhaseFuel || !s.Done(seat) {
		spare -= b.w.LastFuel
	}
	if s.Phase() == engine.PhaseAuction && !s.Done(seat) && s.Capacity(seat) < s.Limits().End {
		spare -= b.w.LastPlant
	}
	return clamp((spare+b.w.Nervous)*whole/max(1, b.w.Doubt), 0, whole)
}
