package bots

import (
	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/maps"
)

const (
	// plenty is more tokens than any hand burns.
	plenty = 100
	// safetyStock is the tokens of a fuel that must be left over for it to count as safe.
	safetyStock = 3
	// A plant counts for nothing if hopeless tokens are lacking, but no more than mostLacking are believed.
	mostLacking, hopeless = 8, 10
)

// leftovers is, by fuel, the tokens that would remain if all players ran all their
// plants in this round and the next. It is below 0 for a fuel that will run out.
type leftovers [maps.MaxFuels]int

func (l *leftovers) count(s *engine.State) {
	rules := s.Ruleset()
	var burnt, held [maps.MaxFuels]int
	var hybrids [engine.MaxPlayers * engine.MaxKept]engine.PlantID
	mixed := 0
	for seat := range rules.Players() {
		for _, id := range s.Plants(seat) {
			switch fuels := rules.Plant(id).Fuels; {
			case single(fuels):
				burnt[first(fuels)] += s.Need(id)
			case fuels != 0 && mixed < len(hybrids):
				hybrids[mixed] = id
				mixed++
			}
		}
		for fuel, n := range s.Fuel(seat) {
			held[fuel] += int(n)
		}
	}
	for fuel := range rules.Fuels() {
		refill := 0
		for market := range rules.Markets() {
			refill += s.Refill(market, fuel)
		}
		l[fuel] = s.OnSale(fuel) + held[fuel] + refill - 2*burnt[fuel]
		if rules.SellsFromStorage() && s.Sells(engine.Storage, fuel) {
			l[fuel] = plenty
		}
	}
	for _, id := range hybrids[:mixed] {
		l[l.amplest(rules.Plant(id).Fuels)] -= 2 * s.Need(id)
	}
}

// amplest returns the one of some fuels of which most is left.
func (l *leftovers) amplest(fuels uint8) int {
	best := first(fuels)
	for fuels &= fuels - 1; fuels != 0; fuels &= fuels - 1 {
		if f := first(fuels); l[f] > l[best] {
			best = f
		}
	}
	return best
}

// reliable returns the output that can be counted on from a plant: less, the more its fuel will be lacking.
// A plant that is not owned yet adds its own demand.
func (l *leftovers) reliable(s *engine.State, id engine.PlantID, owned bool) int {
	p, need := s.Ruleset().Plant(id), s.Need(id)
	if need == 0 {
		return p.Output
	}
	left := l[l.amplest(p.Fuels)] - safetyStock
	if !owned {
		left -= 2 * need
	}
	return p.Output - p.Output*clamp(-left, 0, mostLacking)/hopeless
}
