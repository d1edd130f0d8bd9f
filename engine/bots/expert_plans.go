package bots

import (
	"slices"

	"github.com/gridwright/gridwright/engine"
)

const (
	// mostPlans is how many plans are compared, and longestPlan the most moves in one.
	mostPlans, longestPlan = 14, 32
	// otherCities is how many cities are tried beside the strong bot's choice.
	otherCities = 3
)

// plan is a way to play a turn, or the auction of one plant.
type plan struct {
	// phase is the number of the phase, and decision what the moves answer.
	phase    int
	decision engine.Decision
	moves    [longestPlan]engine.Move
	// size is the number of moves, and next the first that is not made yet.
	size, next int
	// sale is the plant for which it bids up to limit, or none. If wins is set, that should be enough.
	sale  engine.PlantID
	limit int
	wins  bool
}

func (p *plan) add(move engine.Move) {
	if p.size < longestPlan {
		p.moves[p.size] = move
		p.size++
	}
}

// follow returns the plan's move, if it has one for the decision at hand. It skips moves that are no longer legal.
func (p *plan) follow(s *engine.State) (move engine.Move, planned bool) {
	switch {
	case s.PhaseCount() != p.phase:
		return move, false
	case s.Decision() == engine.DecideBid && s.NextBid() > p.limit:
		return engine.Pass(), s.Auction().Plant == p.sale
	case s.Decision() == engine.DecideBid:
		return orPass(s, engine.Bid(s.NextBid())), s.Auction().Plant == p.sale
	case s.Decision() != p.decision:
		return move, false
	}
	for p.next < p.size {
		move, p.next = p.moves[p.next], p.next+1
		if s.Legal(move) {
			return move, true
		}
	}
	return move, false
}

// outbid reports whether a rival has gone higher than the plan foresaw.
func (p *plan) outbid(s *engine.State) bool {
	return p.wins && s.Decision() == engine.DecideBid && s.NextBid() > p.limit
}

// like reports whether two plans come to the same, whatever the order of their moves.
func (p *plan) like(q *plan) bool {
	if p.size != q.size || p.sale != q.sale || p.limit != q.limit {
		return false
	}
	var matched uint32
	for _, move := range p.moves[:p.size] {
		for i, other := range q.moves[:q.size] {
			if move == other && matched&(1<<i) == 0 {
				matched |= 1 << i
				break
			}
		}
	}
	return matched == 1<<p.size-1
}

func (b *expert) newPlan() plan {
	return plan{phase: b.s.PhaseCount(), decision: b.s.Decision(), sale: engine.NoPlant}
}

func (b *expert) propose(p plan) {
	for i := range b.plans {
		if b.plans[i].like(&p) {
			return
		}
	}
	if len(b.plans) < mostPlans {
		b.plans = append(b.plans, p)
	}
}

func (b *expert) proposeMove(move engine.Move) {
	p := b.newPlan()
	if b.s.Legal(move) {
		p.add(move)
		b.propose(p)
	}
}

// proposeChoice takes a pass for declining all choices, after which an ordinary turn goes on.
func (b *expert) proposeChoice(move engine.Move) {
	if move.Kind == engine.MovePass && b.s.Decision() != engine.DecideChoice {
		b.propose(b.newPlan())
	} else {
		b.proposeMove(move)
	}
}

// listPlans lists the ways to go on that are worth a try, the strong bot's first.
func (b *expert) listPlans() {
	b.plans = b.plans[:0]
	// All drafts use one deal, so that they differ only where they are meant to.
	seed := b.rng.Uint64()
	switch b.s.Decision() {
	case engine.DecideOffer:
		b.listOffers(seed)
	case engine.DecideBid:
		b.listBids(seed)
	case engine.DecideFuel:
		b.listPurchases(seed)
	case engine.DecideBuild:
		b.listBuilds(seed)
	case engine.DecideMark:
		b.proposeMove(b.adviser.Move(b.s))
		for _, city := range b.bestOpenings(engine.Mark) {
			b.proposeMove(engine.Mark(city))
		}
	case engine.DecideRun, engine.DecideSell:
	default:
		b.proposeMove(b.adviser.Move(b.s))
		b.moves = b.s.LegalMoves(b.moves[:0])
		for left := b.moves; len(left) > 0 && len(b.plans) < mostPlans/2; left = left[1:] {
			drawn := b.rng.IntN(len(left))
			b.proposeMove(left[drawn])
			left[drawn] = left[0]
		}
	}
}

// bidding plays an auction on in the trial, and returns a plan with its limit set to the seat's
// last bid. The seat opens by the plan, and then bids as the strong bot does or, if it insists, all that it can.
func (b *expert) bidding(p plan, sale engine.PlantID, insist bool, seed uint64) plan {
	s, tried := b.deal(seed), p
	p.sale = sale
	if p.size > 0 {
		p.limit = int(p.moves[0].Amount)
		b.step(&tried)
	}
	p.wins = p.size > 0
	for b.work > 0 && s.Decision() == engine.DecideBid && s.Auction().Plant == sale {
		move := orPass(s, engine.Bid(s.NextBid()))
		if s.Turn() != b.seat || !insist {
			move = b.table[s.Turn()].Move(s)
		}
		if move.Kind == engine.MoveBid {
			p.wins = s.Turn() == b.seat
		}
		if move.Kind == engine.MoveBid && p.wins {
			p.limit = int(move.Amount)
		}
		b.play(move)
	}
	return p
}

func (b *expert) listOffers(seed uint64) {
	s := b.s
	offer := func(id engine.PlantID, insist bool) {
		p := b.newPlan()
		p.add(engine.Offer(id, s.MinBid(id)))
		p = b.bidding(p, id, insist, seed)
		if p.wins || !insist {
			b.propose(p)
		}
	}
	advice := b.adviser.ordinary(s)
	if advice.Kind == engine.MoveOffer {
		offer(advice.Plant, false)
	}
	b.proposeMove(engine.Pass())
	for _, id := range s.Current() {
		if s.Legal(engine.Offer(id, s.MinBid(id))) && b.adviser.gain(id, s.MinBid(id)) > -noWay {
			offer(id, false)
			offer(id, true)
		}
	}
}

// listBids tries leaving now, winning, and raising the price for a rival who is likely to go on.
func (b *expert) listBids(seed uint64) {
	sale := b.s.Auction().Plant
	b.propose(b.bidding(b.newPlan(), sale, false, seed))
	leave := b.newPlan()
	leave.sale = sale
	b.propose(leave)
	most := b.bidding(b.newPlan(), sale, true, seed)
	b.propose(most)
	if most.wins && most.limit-2 >= b.s.NextBid() {
		most.limit, most.wins = most.limit-2, false
		b.propose(most)
	}
}

// draft plays the seat's turn in the trial with some way of choosing moves, and proposes the moves made.
func (b *expert) draft(seed uint64, choose func(own *strong, s *engine.State) engine.Move) plan {
	s, p := b.deal(seed), b.newPlan()
	for b.work > 0 && !s.Over() && s.PhaseCount() == p.phase && !s.Done(b.seat) {
		if s.Turn() != b.seat || s.Decision() != p.decision {
			b.play(b.table[s.Turn()].Move(s))
			continue
		}
		move := choose(b.table[b.seat], s)
		p.add(move)
		b.play(move)
	}
	b.propose(p)
	return p
}

// temper is a change to how the strong bot buys fuel.
type temper struct{ zeal, stockUp, hoard, stockShare, corner int }

// listPurchases tries fuel for more plants and for fewer, more stock and none, and buying up each fuel.
func (b *expert) listPurchases(seed uint64) {
	usual := b.draft(seed, (*strong).Move)
	own := b.table[b.seat]
	for _, t := range [...]temper{
		{corner: 2 * whole},
		{stockUp: 120, hoard: 200, stockShare: 70, corner: 2 * whole},
		{zeal: 20, corner: 2 * whole},
		{zeal: -5, corner: 2 * whole},
	} {
		own.zeal, own.w.StockUp, own.w.Hoard, own.w.StockShare, own.w.Corner = t.zeal, t.stockUp, t.hoard, t.stockShare, t.corner
		b.draft(seed, (*strong).Move)
	}
	own.zeal, own.w = 0, b.adviser.w
	for fuel := range b.s.Ruleset().Fuels() {
		p := usual
		b.draft(seed, func(_ *strong, s *engine.State) engine.Move {
			move, _ := p.follow(s)
			if move.Kind != engine.MovePass {
				return move
			}
			return orPass(s, engine.Buy(max(0, s.ChosenMarket(b.seat)), fuel))
		})
	}
}

// listBuilds tries more houses and fewer, and other cities.
func (b *expert) listBuilds(seed uint64) {
	const all = engine.MaxCities
	usual := b.draft(seed, (*strong).Move)
	houses := max(0, usual.size-1)
	build := func(first engine.Move, houses int) {
		target := b.s.Cities(b.seat) + houses
		b.draft(seed, func(own *strong, s *engine.State) engine.Move {
			if s.ThisTurn() == 0 && first.Kind != engine.MovePass {
				return orPass(s, first)
			}
			return own.buildUpTo(s, target)
		})
	}
	for _, n := range [...]int{houses + 1, houses - 1, houses + 2, 0, all} {
		build(engine.Pass(), n)
	}
	for _, city := range b.otherCities() {
		build(engine.Build(city), max(1, houses))
	}
}

// otherCities returns the best few first cities, or else the cheapest few cities.
func (b *expert) otherCities() []int {
	if b.s.Cities(b.seat) == 0 {
		return b.bestOpenings(engine.Build)
	}
	return b.bestCities(otherCities, engine.Build, func(city int) int { return b.s.BuildCost(b.seat, city) })
}

func (b *expert) bestOpenings(move func(city int) engine.Move) []int {
	return b.bestCities(2*otherCities, move, func(city int) int { return b.adviser.openings.cost(b.s, city) })
}

// bestCities returns the few cities of least cost in which a move is legal.
func (b *expert) bestCities(few int, move func(city int) engine.Move, cost func(city int) int) []int {
	b.adviser.attend(b.s)
	b.cities = b.cities[:0]
	for _, city := range b.adviser.survey.zone {
		if !b.s.Legal(move(city)) {
			continue
		}
		own := cost(city)
		at := slices.IndexFunc(b.cities, func(other int) bool { return cost(other) > own })
		if at < 0 {
			at = len(b.cities)
		}
		b.cities = slices.Insert(b.cities, at, city)
		b.cities = b.cities[:min(few, len(b.cities))]
	}
	return b.cities
}
