package bots

import "github.com/gridwright/gridwright/engine"

// agenda holds the moves of a turn that was worked out as a whole.
type agenda struct {
	// spare is room for a plan that may turn out better.
	plan, spare []engine.Move
	// next is the first move not yet made, and planned the number of the phase that the plan is for.
	next, planned int
}

// newAgenda has room for any ordinary turn, so that games seldom need more.
func newAgenda() agenda {
	const moves = 64
	return agenda{plan: make([]engine.Move, 0, moves), spare: make([]engine.Move, 0, moves)}
}

func (a *agenda) dropPlan() { a.planned = engine.None }

func (a *agenda) adopt(s *engine.State, plan []engine.Move) {
	a.plan, a.next, a.planned = plan, 0, s.PhaseCount()
}

// follow returns the next move of the plan, and then a pass.
func (a *agenda) follow() engine.Move {
	if a.next == len(a.plan) {
		return engine.Pass()
	}
	a.next++
	return a.plan[a.next-1]
}

// stale reports whether a rule has made the plan's next move, or the pass after it, illegal.
func (a *agenda) stale(s *engine.State) bool {
	if a.next == len(a.plan) {
		return !s.Legal(engine.Pass())
	}
	return !s.Legal(a.plan[a.next])
}

// followPurchases is follow for a plan to buy fuel that may no longer fit, which is then given up.
func (a *agenda) followPurchases(s *engine.State) engine.Move {
	if a.next == len(a.plan) {
		return engine.Pass()
	}
	buy := a.plan[a.next]
	if s.Steady() && s.AtListPrices() {
		// The prices are as planned, so only the room can be lacking.
		if s.Room(s.Turn(), buy.Fuel()) <= 0 {
			return engine.Pass()
		}
	} else if !s.Legal(buy) {
		return engine.Pass()
	}
	a.next++
	return buy
}

func orPass(s *engine.State, m engine.Move) engine.Move {
	if s.Legal(m) {
		return m
	}
	return engine.Pass()
}
