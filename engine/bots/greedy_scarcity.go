package bots

import (
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/maps"
)

const (
	// plenty is more tokens than any hand burns.
	plenty = 100
	// usualNeed is the most tokens that an ordinary plant burns.
	usualNeed = 3
	// safetyStock is the tokens of a fuel that must be left over for it to count as safe.
	safetyStock = 3
	// A plant counts for nothing if hopeless tokens are lacking, but no more than mostLacking are believed.
	mostLacking, hopeless = 8, 10
)

// leftovers is, by fuel, the tokens that would remain if all players ran all their
// plants in this round and the next, on bought fuel, less the safety stock.
type leftovers [maps.MaxFuels]int

// count fills in the leftovers, and reports whether any fuel is scarce.
func (l *leftovers) count(s *engine.State) (scarce bool) {
	rules := s.Ruleset()
	for fuel := range rules.Fuels() {
		left := -safetyStock
		for market := range rules.Markets() {
			left += s.Stock(market, fuel) + s.Refill(market, fuel)
		}
		if rules.SellsFromStorage() && s.Sells(engine.Storage, fuel) {
			left = plenty
		}
		l[fuel] = left
	}
	for seat := range rules.Players() {
		for _, id := range s.Plants(seat) {
			need := s.Need(id)
			if need > 0 {
				l[l.amplest(rules.Plant(id).Fuels)] -= 2 * need
			}
		}
	}
	return slices.Min(l[:max(1, rules.Fuels())]) < 2*usualNeed
}

// amplest returns the one of some fuels of which most is left.
func (l *leftovers) amplest(fuels uint8) int {
	best := first(fuels)
	for fuels &= fuels - 1; fuels != 0; fuels &= fuels - 1 {
		f := first(fuels)
		if l[f] > l[best] {
			best = f
		}
	}
	return best
}

// doubtful returns the part of a plant's output that cannot be counted on,
// if the demand for its fuel grows by some tokens.
func (l *leftovers) doubtful(w working, more int) int {
	if w.need == 0 {
		return 0
	}
	return w.output * clamp(2*more-l[l.amplest(w.fuels)], 0, mostLacking) / hopeless
}
