package bots

// race returns the best of the plans. All are played ahead on the same deals, so that luck
// cancels out, and a plan drops out once it is clearly behind the leader.
// The judgement of a position knows no debts and no items, so plans about those are played to the end.
func (b *expert) race(toTheEnd bool) int {
	var r standings
	r.running = 1<<len(b.plans) - 1
	// The strong bot's own plan has a head start, so that it is not given up for noise.
	r.total[0] = certain * 3 / 10
	if toTheEnd {
		r.total[0] = 3 * certain // whole games are far noisier
	}
	for stop := b.work - b.allowance(); b.work > stop && r.running&(r.running-1) != 0; {
		var chances [mostPlans]int
		seed := b.rng.Uint64()
		for i := range b.plans {
			if r.runs(i) {
				chances[i] = b.playAhead(b.plans[i], seed, toTheEnd)
			}
		}
		if b.work > 0 {
			r.add(chances[:len(b.plans)])
		}
	}
	return r.leader()
}

// allowance returns the work that one decision may take: a share of what is left, by the rounds that are likely to come.
func (b *expert) allowance() int {
	rounds := clamp((b.s.Limits().End-b.s.MostCities())/2, 0, longGame) + 1
	return 2 * b.work / (3*rounds + 4)
}

// standings is how some plans have done on the same deals.
type standings struct {
	// running has a bit for each plan that is still in.
	running uint32
	deals   int
	total   [mostPlans]int
	// spread is the sum of the squares of the differences between two plans, the earlier one first.
	spread [mostPlans][mostPlans]int64
}

func (r *standings) runs(plan int) bool { return r.running&(1<<plan) != 0 }

func (r *standings) leader() int {
	best := -1
	for i, total := range r.total {
		if r.runs(i) && (best < 0 || total > r.total[best]) {
			best = i
		}
	}
	return best
}

// add counts one deal, and drops the plans that are behind by more than luck explains, or that make no difference.
func (r *standings) add(chances []int) {
	const fewestDeals, trifle = 6, certain / 250
	r.deals++
	for i, chance := range chances {
		r.total[i] += chance
		for j, other := range chances[:i] {
			r.spread[j][i] += int64((chance - other) * (chance - other))
		}
	}
	if r.deals < fewestDeals {
		return
	}
	best := r.leader()
	for i := range chances {
		gap, spread := int64(r.total[best]-r.total[i]), r.spread[min(i, best)][max(i, best)]
		if i != best && (gap*gap > 3*spread || spread < int64(r.deals)*trifle*trifle) {
			r.running &^= 1 << i
		}
	}
}
