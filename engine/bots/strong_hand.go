package bots

import (
	"math/bits"
	"slices"

	"github.com/gridwright/gridwright/engine"
)

// farthest is the number of rounds for which the profit of a hand is worked out.
const farthest = 5

// hand is some plants, without mines, that a seat owns or might own.
type hand struct {
	plants [engine.MaxKept + 1]engine.PlantID
	size   int
}

func (h *hand) list() []engine.PlantID { return h.plants[:h.size] }

func handOf(s *engine.State, seat int) (h hand) {
	for _, id := range s.Plants(seat) {
		if !s.Ruleset().Plant(id).Mine {
			h = h.with(id)
		}
	}
	return h
}

func (h hand) with(id engine.PlantID) hand {
	if h.size < len(h.plants) {
		h.plants[h.size] = id
		h.size++
	}
	return h
}

func (h hand) without(place int) hand {
	h.size--
	h.plants[place] = h.plants[h.size]
	return h
}

// shift is one choice of the plants to run, with the cost of their fuel in this round and in later ones.
type shift struct{ output, now, later int }

// mostShifts is room for every choice among four plants. Of a larger hand, the biggest plants always run.
const mostShifts = 1 << 4

// prospect is what a hand promises.
type prospect struct {
	shifts [mostShifts]shift
	count  int
	// worth is its profit over the rounds to come, and its capacity at the end.
	worth int
}

// foresee makes p the prospect of a hand.
func (b *strong) foresee(p *prospect, h hand) {
	rules := b.s.Ruleset()
	slices.SortFunc(h.list(), func(x, y engine.PlantID) int { return b.output(x) - b.output(y) })
	p.count = min(1<<h.size, mostShifts)
	b.costShifts(p.shifts[:p.count], &h, &b.outlook.shops[0])
	for at := 1; at < len(b.outlook.shops); at++ {
		var others [mostShifts]shift
		b.costShifts(others[:p.count], &h, &b.outlook.shops[at])
		for i, other := range others[:p.count] {
			best := &p.shifts[i]
			best.now, best.later = min(best.now, other.now), min(best.later, other.later)
		}
	}
	full := p.shifts[p.count-1]
	p.worth = b.profit(p) + b.endWorth(&h) - percent(full.later, b.w.EndFuel)
	p.worth += percent(b.income(full.output)-full.later, b.w.Lasting) * min(b.outlook.paydays, farthest*whole) / whole
	if h.size > 0 {
		p.worth -= percent(rules.Plant(slices.Max(h.list())).Number, b.w.Rank)
	}
}

// costShifts fills in every choice among the plants of a hand, weakest first, of which the last runs them all.
// Each is an earlier choice with one more plant. A hybrid takes whichever fuel is cheapest.
func (b *strong) costShifts(shifts []shift, h *hand, at *shop) {
	var now, later [mostShifts]tally
	optional := bits.Len(uint(len(shifts))) - 1
	shifts[0] = shift{}
	for _, id := range h.list()[optional:] {
		shifts[0].add(b.working(id), at, &now[0], &later[0])
	}
	for place, id := range h.list()[:optional] {
		w := b.working(id)
		for from := range 1 << place {
			i := from + 1<<place
			shifts[i], now[i], later[i] = shifts[from], now[from], later[from]
			shifts[i].add(w, at, &now[i], &later[i])
		}
	}
}

func (sh *shift) add(w working, at *shop, now, later *tally) {
	sh.output += w.output
	if w.need > 0 {
		sh.now += at.now.takeSome(w.fuels, w.need, now)
		sh.later += at.later.takeSome(w.fuels, w.need, later)
	}
}

func (b *strong) working(id engine.PlantID) working {
	if b.s.Steady() {
		return printed(b.s, id)
	}
	return modified(b.s, b.seat, id)
}

// profit adds up what the best shift earns in each round, as the network grows.
func (b *strong) profit(p *prospect) int {
	o := &b.outlook
	var pays [mostShifts]int
	for i, sh := range p.shifts[:p.count] {
		pays[i] = whole * b.income(sh.output)
	}
	total, weight := 0, b.w.Profit
	for round := 0; round < farthest && round*whole < o.paydays; round++ {
		best, network := 0, o.network[round]
		for i := range p.count {
			sh, pay := &p.shifts[i], pays[i]
			if whole*sh.output > network.cities {
				pay = network.pay
			}
			cost := sh.later
			if round == 0 {
				cost = sh.now
			}
			best = max(best, pay-whole*cost)
		}
		total += percent(percent(best, weight), min(whole, o.paydays-round*whole))
		weight = percent(weight, b.w.Decay)
		if round == 0 {
			weight = b.w.Later
		}
	}
	return total / whole
}

// finePay is the income for hundredths of cities, in hundredths.
func (b *strong) finePay(cities int) int {
	below := b.income(cities / whole)
	return whole*below + (b.income(cities/whole+1)-below)*(cities%whole)
}

// endWorth values the capacity that a hand, weakest first, brings to the end of
// the game, given that there is time to replace some of it at a price.
func (b *strong) endWorth(h *hand) int {
	s, o := b.s, &b.outlook
	limits := s.Limits()
	target, typical := whole*limits.End+b.w.Surplus, o.bestOutput*b.w.Typical
	capacity := 0
	for _, id := range h.list() {
		capacity += whole * b.output(id)
	}
	perCity := b.w.EndCity + b.w.LateCity*s.MostCities()/max(1, limits.End)
	worth := min(capacity, target) * perCity
	chances := percent(o.paydays+whole/2, b.w.Chances)
	for place := h.size - s.PlantLimit(b.seat); place < h.size && chances > 0; place, chances = place+1, chances-whole {
		better := capacity + typical
		if place >= 0 {
			better -= whole * b.output(h.plants[place])
		}
		gain := (min(better, target)-min(capacity, target))*perCity - whole*b.w.Upgrade
		worth, capacity = worth+percent(max(0, gain), min(whole, chances)), better
	}
	return worth / whole
}

// value returns what a hand and some money are worth together.
func (b *strong) value(p *prospect, money int) int {
	o, cities := &b.outlook, b.s.Demand(b.seat)
	// If this round is the last, only the cities supplied count, and then the money left.
	ifLast, ifNot := 0, 0
	for i := range p.count {
		sh := &p.shifts[i]
		if sh.now <= money {
			houses, left := 0, money-sh.now
			if sh.output > cities {
				houses, left = o.houses[b.seat].afford(left, sh.output-cities)
			}
			supplied := min(sh.output, cities+houses)
			ifLast = max(ifLast, supplied*b.w.LastCity+percent(left, b.w.LastMoney))
			ifNot = max(ifNot, percent(b.income(supplied)-sh.now, b.w.ThisRound))
		}
	}
	ifNot += money + percent(money, b.w.Interest)*min(o.paydays, farthest*whole)/whole
	return percent(ifLast, o.last) + percent(p.worth+ifNot, whole-o.last)
}
