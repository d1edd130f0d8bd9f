package pack

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/solver"
)

// Gauge measures each level that has no challenge yet, with a time-out for each unless
// that is 0 or less. It returns the places of the levels that ran out of time.
func (p *Pack) Gauge(ctx context.Context, timeout time.Duration, jobs int) (late []int) {
	errs := make([]error, len(p.Entries))
	var workers errgroup.Group
	workers.SetLimit(max(jobs, 1))
	for i := range p.Entries {
		e := &p.Entries[i]
		if e.Level != nil && e.Challenge == nil && !e.Level.Sandbox && difficulty.Gaugeable(e.Level) {
			workers.Go(func() error {
				e.Challenge, errs[i] = gauge(ctx, e.Level, timeout)
				return nil
			})
		}
	}
	_ = workers.Wait() // the errors are in errs
	for i, err := range errs {
		if err != nil {
			late = append(late, i)
		}
	}
	return late
}

func gauge(ctx context.Context, l *levels.Level, timeout time.Duration) (*difficulty.Challenge, error) {
	ctx, stop := budget.Limit(ctx, timeout)
	defer stop()
	var s levels.Solution
	var err error
	if !l.HasBudget {
		s, err = l.Solve(ctx, solver.Options{Jobs: 1})
	}
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	c, err := difficulty.Gauge(ctx, l, budget.InPlay(l, s))
	if err != nil {
		return nil, err
	}
	return &c, nil
}

// Curve gauges a pack that has a document, and warns of its spikes and dips.
func (p *Pack) Curve(ctx context.Context, timeout time.Duration, jobs int) (diags []schema.Diagnostic) {
	for _, i := range p.Gauge(ctx, timeout, jobs) {
		d := p.Entries[i].Node.Errorf(checkid.UnprovenMinimum,
			"the proofs behind this level's challenge did not end in time, so the curve leaves it out")
		diags = append(diags, d.As(schema.Warning).WithHint("allow more time with --timeout"))
	}
	return append(diags, p.bumps()...)
}

// wellAbove reports whether the gap between two levels' points is more than players would pass over.
func wellAbove(high, low int) bool {
	const leastGap, parts = 8, 4
	return high-low > max(leastGap, high/parts)
}

// bumps finds the spikes and dips among the gauged levels.
func (p *Pack) bumps() (diags []schema.Diagnostic) {
	var curve []Entry
	var points []int
	for _, e := range p.Entries {
		if e.Challenge != nil && e.Node != nil {
			curve, points = append(curve, e), append(points, e.Challenge.Points)
		}
	}
	if len(curve) < 2 {
		return nil
	}
	const leastCliff, usualSteps = 30, 3
	cliff := max(leastCliff, usualSteps*(slices.Max(points)-slices.Min(points))/(len(curve)-1))
	// peak is the hardest level since the last dip, spikes aside, and highest the most points of any peak.
	peak, highest := 0, 0
	warn := func(i int, rule, than, hint string) {
		node := curve[i].Node
		d := node.Errorf(rule, "the challenge of %q is %d, %s", curve[i].Level.ID, points[i], than).As(schema.Warning)
		d.Related = []schema.Related{{Position: curve[peak].Node.Position(), Message: "the level before to compare with"}}
		diags = append(diags, d.WithHint(`%s; "gridwright pack --write" orders a pack by challenge`, hint))
	}
	for i := 1; i < len(curve); i++ {
		falls := i+1 < len(curve) && wellAbove(points[i], points[i+1])
		before := points[peak]
		highest = max(highest, before)
		switch {
		case falls && wellAbove(points[i], before) && !wellAbove(before, points[i+1]):
			warn(i, checkid.CurveSpike, fmt.Sprintf("between levels of %d and %d", before, points[i+1]), "move it later")
		case points[i]-highest > cliff:
			warn(i, checkid.CurveSpike, fmt.Sprintf("after only %d", highest), "add levels that lead up to it")
			peak = i
		case wellAbove(before, points[i]) && len(curve[i].Teaches) == 0:
			warn(i, checkid.CurveDip, fmt.Sprintf("after %d", before), "move it earlier")
			peak = i
		case points[i] >= before:
			peak = i
		}
	}
	return diags
}
