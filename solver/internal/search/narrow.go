package search

import (
	"context"

	"github.com/gridwright/gridwright/solver/internal/narrow"
)

// narrower tries to end the proof by a search over a tree decomposition of all
// the arcs that the bound leaves. That search cannot pause, so the narrower saves
// up its share of the work, and keeps more states each time.
type narrower struct {
	// saved is the work that it may do, and wanted the work that it waits for.
	saved, wanted int64
	states        int
	// tooWide is the number of arcs that last had no narrow decomposition, or 0.
	tooWide int
}

// run adds a share to the savings, spends them if they are enough, and returns the work done.
func (n *narrower) run(ctx context.Context, s *search, share int64) int64 {
	const firstStates, firstWorkPerArc, mostStates = 250, 600, 1 << 24
	if n.states == 0 {
		n.states, n.wanted = firstStates, firstWorkPerArc*int64(len(s.p.Arcs))
	}
	n.saved += share
	if n.saved < n.wanted || !s.moats.Recorded || s.over(ctx) {
		return 0
	}
	drop, left := s.moats.UselessArcs(ctx, s.limit(s.p)), 0
	for _, dropped := range drop {
		if !dropped {
			left++
		}
	}
	if n.tooWide > 0 && 3*left > 2*n.tooWide {
		return 0
	}
	plan, ok := narrow.NewPlan(ctx, s.p, s.moats.Root, drop, n.saved)
	if !ok {
		n.saved, n.tooWide = n.saved-plan.Work, left
		return plan.Work
	}
	spent := plan.Work
	n.saved, n.tooWide = n.saved-spent, 0
	for again := true; again && !s.over(ctx); again = n.saved >= n.wanted {
		// The search may run into debt, since one that is cut short is all waste.
		result := s.searchPlan(ctx, plan, n.states, 3*max(n.saved, share))
		spent, n.saved, n.wanted = spent+result.Work, n.saved-result.Work, result.Work/2
		if !result.Finished {
			break
		}
		s.raise(result.Lower + s.p.Offset)
		n.states = min(4*n.states, mostStates)
	}
	return spent
}
