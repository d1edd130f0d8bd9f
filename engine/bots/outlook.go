package bots

import "github.com/gridwright/gridwright/engine"

// nearEnd is the most houses that a player is expected to build in the last round.
const nearEnd = 7

// outlook is what the strong bot expects of the rest of the game.
type outlook struct {
	// phase is the number of the phase that it was made in.
	phase int
	// houses is the next houses of the seat, and of those that are near the end.
	houses [engine.MaxPlayers]ladder
	// house is what one of the seat's houses is likely to cost.
	house int
	// paydays is the hundredths of rounds that will still be paid, and last the chance that this round is the last.
	paydays, last int
	// shops is the markets that sell fuel.
	shops []shop
	// bestOutput is that of the best plant in the deck.
	bestOutput int
}

// forecast brings the outlook up to date. Houses stay as they are within a phase in which none are built.
func (b *strong) forecast() {
	s, o := b.s, &b.outlook
	if o.phase == engine.None {
		o.bestOutput = bestOutput(s.Ruleset())
	}
	if o.phase != s.PhaseCount() {
		o.shops = findShops(s, o.shops[:0])
		for seat := range s.Ruleset().Players() {
			if seat == b.seat || s.Cities(seat)+nearEnd >= s.Limits().End {
				o.houses[seat] = b.survey.cheapest(s, seat)
			}
		}
		o.phase, o.house = s.PhaseCount(), max(1, b.w.HouseBase+percent(o.houses[b.seat].usual(), b.w.HouseDrift))
	}
	o.paydays, o.last = engine.MaxRounds*whole, 0
	for seat := range s.Ruleset().Players() {
		o.paydays, o.last = min(o.paydays, b.paydaysFor(seat)), max(o.last, b.chanceToEnd(seat))
	}
	b.forecastFuel()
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
	saves := s.Income(min(end, (cities+end)/2+1)) - percent(s.Income(end), b.w.Outgoings)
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
