// Package search decides which method runs when. Every decision rests on counts
// of work and never on the clock, so a proven answer is always the same tree.
//
// Once it has a tree, it only looks for strictly cheaper ones: the problem is
// cut down to what such a tree could use, and when nothing is left, the tree
// in hand is a minimum.
package search

import (
	"context"

	"github.com/gridwright/gridwright/solver/internal/dual"
	"github.com/gridwright/gridwright/solver/internal/graph"
	"github.com/gridwright/gridwright/solver/internal/heuristic"
	"github.com/gridwright/gridwright/solver/internal/reduce"
)

// Config holds a search's limits; Jobs and MaxMemory must be positive.
type Config struct {
	Jobs      int
	MaxMemory int64
	Progress  func(best, lower int64)
}

// largeGraph is the number of arcs from which a single step can take long
// enough to hold up a cancellation, so that the caller does not wait for it.
const largeGraph = 10_000

// Run joins one or more distinct terminals. It reports false if they are apart.
func Run(ctx context.Context, g *graph.Graph, terminals []int32, config Config) (Result, bool) {
	first, ok := firstTree(g, terminals)
	if !ok {
		return Result{}, false
	}
	s := newSearch(g, terminals, config)
	s.update(func(r *Result) { *r = first })
	if len(g.Arcs) < largeGraph {
		s.run(ctx)
		return s.take(), true
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		s.run(ctx)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	return s.take(), true
}

type search struct {
	Config
	record
	original  *graph.Graph
	terminals []int32
	crew      *graph.Crew

	// p holds a minimum tree if any tree is cheaper than the best so far.
	p       *reduce.Problem
	builder *heuristic.Builder
	// moats is the best bound on p, or nil.
	moats *dual.Solution
	// tries counts the runs of the heuristic, and seeds the next.
	tries uint64
	// lastUse holds, by original node, the last try whose tree had it.
	lastUse []uint64
	// breadth is the number of recent tries to combine.
	breadth uint64
}

func newSearch(g *graph.Graph, terminals []int32, config Config) *search {
	return &search{
		Config: config, record: record{progress: config.Progress},
		original: g, terminals: terminals, crew: graph.NewCrew(config.Jobs),
		lastUse: make([]uint64, g.Len()), breadth: 16,
	}
}

func (s *search) run(ctx context.Context) {
	if s.over(ctx) {
		return
	}
	p := reduce.New(s.original, s.terminals)
	p = p.Without(ctx, p.OffGridLines())
	if len(p.Terminals) >= hostOfTerminals/2 {
		p = p.Tightened(ctx)
	}
	s.setProblem(p)
	s.shrink(ctx)
	if !s.over(ctx) && len(s.p.Terminals) >= manyTerminals && len(s.p.Terminals) < hostOfTerminals {
		s.improveAndShrink(ctx)
	}
	if !s.over(ctx) {
		s.prove(ctx)
	}
}

// over reports whether the best tree is proven or time is up.
func (s *search) over(ctx context.Context) bool {
	return s.result.Lower == s.result.Cost || ctx.Err() != nil
}

// limit is the most that a better tree costs in a problem.
func (s *search) limit(p *reduce.Problem) int64 { return s.result.Cost - 1 - p.Offset }

// offer keeps a tree of a problem if it is the best so far.
func (s *search) offer(p *reduce.Problem, tree graph.Tree) {
	if tree.Cost <= s.limit(p) {
		lifted := s.original.Span(p.Lift(tree), s.terminals)
		s.update(func(r *Result) { r.Tree = lifted })
	}
}

// raise records that no tree better than the best costs less than bound.
func (s *search) raise(bound int64) {
	if lower := min(bound, s.result.Cost); lower > s.result.Lower {
		s.update(func(r *Result) { r.Lower = lower })
	}
}

// settle records that no better tree exists.
func (s *search) settle() { s.raise(graph.Inf) }

// setProblem moves on to a smaller problem, where nil is one without a tree.
// It solves those of one or two terminals.
func (s *search) setProblem(p *reduce.Problem) {
	if p == nil {
		s.settle()
		return
	}
	s.p, s.builder, s.moats = p, heuristic.New(p), nil
	s.raise(p.Offset)
	if len(p.Terminals) > 2 {
		return
	}
	_, prev := p.ShortestPaths(p.Terminals[0])
	in := make([]bool, p.Len())
	for v := p.Terminals[len(p.Terminals)-1]; v >= 0; v = prev[v] {
		in[v] = true
	}
	s.offer(p, p.Span(in, p.Terminals))
	s.settle()
}

// keepMoats takes a bound on p if it is the best so far.
func (s *search) keepMoats(moats *dual.Solution) {
	if s.moats == nil || moats.Value > s.moats.Value {
		s.moats = moats
		s.raise(moats.Bound() + s.p.Offset)
	}
}

// shrink alternates dual ascent, the tree that it suggests, and the removal of
// the edges that it rules out, while that removes an eighth of them.
func (s *search) shrink(ctx context.Context) {
	for !s.over(ctx) {
		moats := dual.Ascend(ctx, s.p, s.nextRoot(), s.MaxMemory/4)
		s.keepMoats(moats)
		s.builder.Guide(moats.Slack)
		s.try(ctx, moats.Root, 0)
		if s.over(ctx) {
			return
		}
		drop, count := moats.Useless(ctx, s.limit(s.p))
		if edges := len(drop) / 2; 8*count <= edges {
			return
		}
		s.setProblem(s.p.Without(ctx, drop))
	}
}

const (
	// manyTerminals make the subset search dear enough to look for a good tree first.
	manyTerminals = 14
	// A hostOfTerminals is more than it can cope with until the bound is nearly exact.
	hostOfTerminals = 80
)

func (s *search) improveAndShrink(ctx context.Context) {
	const tries, workPerArc = 10, 100
	before := s.result.Cost
	for range tries {
		root := s.nextRoot()
		s.builder.Shake(s.tries, wideNoise)
		s.try(ctx, root, 0)
	}
	_, complete := s.combine(ctx, nil, workPerArc*int64(len(s.p.Arcs)))
	if !complete {
		s.polish(ctx)
	}
	if s.result.Cost < before {
		s.shrink(ctx)
	}
}
