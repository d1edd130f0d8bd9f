package search

import (
	"context"

	"github.com/gridwright/gridwright/solver/internal/dual"
	"github.com/gridwright/gridwright/solver/internal/graph"
	"github.com/gridwright/gridwright/solver/internal/subset"
)

// proof runs the subset search, and in its pauses gives the other methods a
// turn: they refine the bound, look for better trees, and branch. Any of them
// can end the job, and what the others find prunes the subset search.
type proof struct {
	*search
	refiner *dual.Refiner
	// stuck tells that the refiner can do no more.
	stuck bool
	// ahead, if set, is the estimate for the next turn. The refiner then works
	// one turn ahead, at the same time as the other methods.
	ahead *dual.Estimate
	// gaining tells that the last turn closed a fair part of the gap.
	gaining  bool
	brancher brancher
	narrower narrower
	// round is the refiner's work in the next turn; the other shares follow it.
	round int64
	// owed is the work that the subset search may do before the next turn.
	owed float64
	// spent is the work of all turns so far.
	spent int64
	// polished is the cost of the last tree that local search started from.
	polished int64
}

// The mean degrees from which branching and annealing get a share, and from
// which branching gets the main one.
const (
	someBranching = 6
	mostBranching = 20
)

// The work of a round, and the subset search's work for each unit of a turn's.
const (
	firstRoundPerArc      = 500
	longestRound          = 1 << 27
	leastShare, mostShare = 0.15, 5
	// gainingShare is the most while a host of terminals still gains from each turn.
	gainingShare = 0.5
)

func (s *search) prove(ctx context.Context) {
	p := &proof{search: s, round: min(firstRoundPerArc*int64(len(s.p.Arcs)), longestRound), stuck: !s.moats.Recorded}
	p.brancher = brancher{search: s, open: []branchCase{{p: s.p}}}
	if p.degree() >= mostBranching {
		p.round /= 10
	}
	if len(s.p.Terminals) >= hostOfTerminals {
		p.open(ctx)
	}
	p.owed = float64(p.round) / 2
	for !p.over(ctx) {
		gap := p.gap()
		if s.newSubsetSearch(ctx, p.pauses(ctx)).Run(ctx) {
			s.settle()
		}
		// Out of memory: only a much smaller gap makes another run worth while.
		const patience = 10
		for idle := 0; !p.over(ctx) && p.gap() > gap/2; idle++ {
			before := p.result
			p.turn(ctx)
			if p.result.Cost-p.result.Lower < before.Cost-before.Lower {
				idle = 0
			} else if idle == patience {
				return
			}
		}
	}
}

func (p *proof) degree() int { return len(p.p.Arcs) / p.p.Len() }

// gap is how far the moats are from the best tree.
func (p *proof) gap() float64 {
	return float64(p.limit(p.p)+1) - p.moats.ToCost(p.moats.Value)
}

func (s *search) newSubsetSearch(ctx context.Context, pause func(*subset.Search) bool) *subset.Search {
	p := s.p
	return subset.New(p, s.bounds(ctx), subset.Config{
		Jobs: s.Jobs, MaxMemory: s.MaxMemory / 2, Pause: pause, Found: func(tree graph.Tree) { s.offer(p, tree) },
	})
}

func (s *search) bounds(ctx context.Context) subset.Bounds {
	bounds := subset.Bounds{Limit: s.limit(s.p)}
	bounds.Drop, _ = s.moats.Useless(ctx, bounds.Limit)
	if s.moats.Recorded && dual.FutureBytes(s.p.Len(), len(s.p.Terminals)) < s.MaxMemory/8 {
		bounds.Future = s.moats.Future(ctx, bounds.Limit)
	}
	return bounds
}

// pauses returns the subset search's callback, which takes a turn whenever the
// search has had its share. That share is small while its end is out of sight,
// and large once finishing looks no dearer than the turns have been.
func (p *proof) pauses(ctx context.Context) func(*subset.Search) bool {
	var counted int64
	gap := p.gap()
	return func(run *subset.Search) bool {
		share := min(mostShare, max(leastShare, 10*float64(p.spent+p.round)/run.Outlook()))
		if p.ahead != nil && p.gaining {
			share = min(share, gainingShare)
		}
		p.owed -= float64(run.Work-counted) / share
		counted = run.Work
		for p.owed <= 0 && !p.over(ctx) {
			p.owed += float64(p.turn(ctx))
		}
		if !p.over(ctx) && (p.gap() < 0.95*gap || p.limit(p.p) < run.Limit) {
			gap = p.gap()
			run.Tighten(ctx, p.bounds(ctx))
		}
		return !p.over(ctx)
	}
}

// open takes the first turns without the subset search.
func (p *proof) open(ctx context.Context) {
	const enoughSweeps = 1200
	p.ahead = p.refine(ctx, p.round)
	for !p.stuck && !p.over(ctx) && p.refiner.Sweeps < enoughSweeps {
		p.turn(ctx)
	}
}

// turn gives each of the other methods its share, and returns the work that
// the subset search's share is measured by.
func (p *proof) turn(ctx context.Context) (spent int64) {
	estimate, round := p.ahead, p.round
	if estimate == nil {
		return p.use(ctx, p.refine(ctx, round))
	}
	refining, stop := context.WithCancel(ctx)
	defer stop()
	p.crew.Both(func() {
		spent = p.use(ctx, estimate)
		if p.over(ctx) {
			stop()
		}
	}, func() { p.ahead = p.refine(refining, round) })
	return spent
}

// refine returns the refiner's next estimate, or nil if it can do no more.
func (p *proof) refine(ctx context.Context, work int64) *dual.Estimate {
	if p.stuck || ctx.Err() != nil {
		return nil
	}
	if p.refiner == nil {
		p.refiner = dual.NewRefiner(p.moats, p.crew)
	}
	p.stuck = !p.refiner.Run(ctx, work, p.MaxMemory/4)
	if p.stuck {
		p.refiner = nil
		return nil
	}
	return p.refiner.Estimate()
}

// use is the rest of a turn, after the refiner's part. The estimate may be nil.
func (p *proof) use(ctx context.Context, estimate *dual.Estimate) int64 {
	before := p.gap()
	var level []int64
	if estimate != nil {
		level = estimate.Level
		p.keepMoats(estimate.Round(ctx, p.MaxMemory/8))
	}
	spent := p.round + p.findTrees(ctx, level)
	spent += p.narrower.run(ctx, p.search, p.round/2)
	switch degree := p.degree(); {
	case degree >= mostBranching:
		p.brancher.run(ctx, 10*p.round)
	case degree >= someBranching:
		p.brancher.run(ctx, p.round/4)
	}
	p.round = min(p.round+p.round/8, longestRound)
	p.spent, p.gaining = p.spent+spent, p.gap() < 0.9*before
	return spent
}

// findTrees grows trees where the refiner's flows run, if level is set, and combines them.
func (p *proof) findTrees(ctx context.Context, level []int64) int64 {
	start := p.builder.Work
	for end := p.builder.Work + 1 + p.round/60; p.builder.Work < end && !p.over(ctx); {
		p.tryAlongFlows(ctx, level)
	}
	if p.over(ctx) {
		return 0
	}
	if p.degree() >= someBranching {
		p.offer(p.p, p.builder.Anneal(ctx, p.tries, p.round))
	}
	spent, _ := p.combine(ctx, level, p.round/2)
	// Local search is dear on a large tree, and seldom gains twice on the same one.
	if p.result.Cost != p.polished && !p.over(ctx) {
		p.polished = p.result.Cost
		p.polish(ctx)
	}
	return spent + p.builder.Work - start
}

func (p *proof) tryAlongFlows(ctx context.Context, level []int64) {
	root := p.nextRoot()
	if level == nil {
		p.builder.Shake(p.tries, wideNoise)
	} else {
		p.builder.Follow(level, dual.Whole, p.tries)
	}
	p.try(ctx, root, 0)
}
