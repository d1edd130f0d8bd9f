package search

import (
	"context"

	"github.com/gridwright/gridwright/solver/internal/dual"
	"github.com/gridwright/gridwright/solver/internal/graph"
	"github.com/gridwright/gridwright/solver/internal/narrow"
	"github.com/gridwright/gridwright/solver/internal/reduce"
)

// The spreads of [heuristic.Builder.Shake].
const (
	// tieNoise does little more than break ties.
	tieNoise = 16
	// wideNoise gives trees of different shapes.
	wideNoise = 512
)

func pickRoot(p *reduce.Problem, seed uint64) int32 {
	return p.Terminals[graph.Mix(seed)%uint64(len(p.Terminals))]
}

// nextRoot starts a new try, and returns a terminal for it.
func (s *search) nextRoot() int32 {
	s.tries++
	return pickRoot(s.p, s.tries)
}

// try grows a tree under the builder's current costs, and gives it some passes
// of local search under the true ones.
func (s *search) try(ctx context.Context, root int32, passes int) {
	if !s.builder.Grow(ctx, root) {
		return
	}
	tree := s.builder.Tree()
	s.offer(s.p, tree)
	if passes > 0 {
		s.builder.Shake(s.tries, tieNoise)
	}
	for ; passes > 0 && s.builder.Improve(ctx); passes-- {
		tree = s.builder.Tree()
		s.offer(s.p, tree)
	}
	for _, v := range tree.Nodes {
		s.lastUse[s.p.Original(v)] = s.tries
	}
}

// recent marks the terminals of p, the nodes of the best tree, and those of the last few tries.
func (s *search) recent(tries uint64) []bool {
	s.tries++
	for _, v := range s.result.Nodes {
		s.lastUse[v] = s.tries
	}
	marks := make([]bool, s.p.Len())
	for v := range marks {
		used := s.lastUse[s.p.Original(int32(v))]
		marks[v] = s.p.IsTerminal[v] || (used > 0 && used+tries >= s.tries)
	}
	return marks
}

// polish runs local search on the best tree, as far as p still holds it.
func (s *search) polish(ctx context.Context) {
	s.builder.Prefer(s.recent(0))
	s.try(ctx, s.nextRoot(), 2)
}

// combine looks for the best tree on the nodes of recent trees and on the arcs
// that a fractional tree uses, if level is set. That graph is narrow, so it costs
// little to pick the best of each tree's ideas. It gives up after the given work,
// and then takes fewer trees and states next time.
func (s *search) combine(ctx context.Context, level []int64, work int64) (spent int64, complete bool) {
	const fewest, most, leastLevel, statesPerTry = 2, 64, dual.Whole / 20, 16
	if !s.moats.Recorded {
		return 0, false
	}
	p, keep := s.p, s.recent(s.breadth)
	drop := s.moats.UselessArcs(ctx, s.limit(p))
	for i, a := range p.Arcs {
		wanted := (keep[a.To] && keep[p.Arcs[a.Back].To]) || (level != nil && level[i] >= leastLevel)
		drop[i] = drop[i] || !wanted
	}
	plan, ok := narrow.NewPlan(ctx, p, s.moats.Root, drop, work)
	var result narrow.Result
	if ok {
		result = s.searchPlan(ctx, plan, statesPerTry*int(s.breadth), work)
	}
	spent = int64(len(p.Arcs)) + plan.Work + result.Work
	switch {
	case !result.Finished:
		s.breadth = max(fewest, s.breadth/2)
	case 4*spent < work:
		s.breadth = min(most, s.breadth+s.breadth/2)
	}
	return spent, result.Finished
}

// searchPlan looks for a better tree on the arcs of a plan.
func (s *search) searchPlan(ctx context.Context, plan *narrow.Plan, states int, work int64) narrow.Result {
	result := plan.Search(ctx, s.moats, narrow.Limits{Cost: s.limit(s.p), States: states, Work: work, Memory: s.MaxMemory / 8})
	if len(result.Tree.Nodes) > 0 {
		s.offer(s.p, result.Tree)
	}
	return result
}
