package bots

import "github.com/gridwright/gridwright/engine"

// greedy buys the plant that adds most for its price, fuels what it can use,
// and builds wherever is cheapest. It falls back on chance where it has no opinion.
type greedy struct {
	random
	agenda
	extras    extras
	appraiser appraiser
	openings  openings
	// limit is the most that it will bid for the plant numbered valued, in that phase.
	limit  int
	valued engine.PlantID
	// power is the size of network that it can supply in this building phase.
	power  int
	cities []int
	// plainly is set while it is asked for an ordinary move.
	plainly bool
}

func newGreedy() *greedy { return &greedy{agenda: newAgenda(), extras: newExtras()} }

func (b *greedy) Start(seed uint64) {
	b.random.Start(seed)
	b.extras.start(seed)
	b.rethink()
}

func (b *greedy) rethink() { b.dropPlan() }

func (b *greedy) Move(s *engine.State) engine.Move {
	if hasExtras(s) && !b.plainly {
		return b.extras.move(s, b)
	}
	switch s.Decision() {
	case engine.DecideOffer:
		return b.offer(s)
	case engine.DecideBid:
		return b.bid(s)
	case engine.DecideScrap:
		return b.scrap(s)
	case engine.DecideFuel:
		return b.buy(s)
	case engine.DecideBuild:
		return b.build(s)
	case engine.DecideSell:
		return orPass(s, engine.Sell())
	case engine.DecideRun:
		return b.run(s)
	case engine.DecideMark:
		return b.firstCity(s, engine.Mark)
	default:
		return b.random.Move(s)
	}
}

// ordinary leaves the work to Move, so that a game without extras takes one call a move.
func (b *greedy) ordinary(s *engine.State) engine.Move {
	b.plainly = true
	m := b.Move(s)
	b.plainly = false
	return m
}

func (b *greedy) run(s *engine.State) engine.Move {
	if b.planned != s.PhaseCount() || !s.Steady() && b.stale(s) {
		b.adopt(s, s.BestRuns(s.Turn(), b.plan[:0]))
	}
	return b.follow()
}
