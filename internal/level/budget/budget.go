// Package budget proves a level's minimum, and works out its budget and its grade.
package budget

import (
	"context"
	"time"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/solver"
	"github.com/gridwright/gridwright/validate"
)

// When to prove which cells every best tree uses.
const (
	// AnalyzeAuto does so on small levels. It goes by size and not by the clock,
	// so that the same level always gives the same report.
	AnalyzeAuto   = "auto"
	AnalyzeAlways = "always"
	AnalyzeNever  = "never"
)

// Options tunes the work of [Measure].
type Options struct {
	// Margin is the spare wire in percent; see [levels.DefaultMargin].
	Margin int
	// Timeout limits the proof of the minimum and, separately, the analysis that
	// follows it. With 0 there is no limit.
	Timeout time.Duration
	Solver  solver.Options
	// Analyze is one of the Analyze constants; "" is [AnalyzeAuto].
	Analyze string
}

// Report is what is known about one level.
type Report struct {
	File string `json:"file"`
	ID   string `json:"id"`
	levels.Solution
	// Budget is the one that follows from the minimum, and StatedBudget the one
	// in the file. A sandbox has neither.
	Budget       *int `json:"budget"`
	StatedBudget *int `json:"stated_budget"`
	// RewardsSharing tells that separate lines overrun Budget.
	RewardsSharing bool `json:"rewards_sharing"`
	// Difficulty is nil unless the minimum is proven.
	Difficulty *difficulty.Rating `json:"difficulty,omitempty"`
	// Challenge is nil unless it is proven, which is tried on all but large levels.
	Challenge *difficulty.Challenge `json:"challenge,omitempty"`
	*levels.Analysis
	// Written tells that the file was changed.
	Written bool `json:"written,omitempty"`

	Level *levels.Level `json:"-"`

	analyzed bool
}

// NewReport reports on a solution, without difficulty or analysis.
func NewReport(l *levels.Level, s levels.Solution, margin int) Report {
	r := Report{ID: l.ID, Solution: s, RewardsSharing: s.RewardsSharing(), Level: l}
	if l.Doc != nil {
		r.File = l.Doc.Name
	}
	if !l.Sandbox {
		r.Budget = new(s.Budget(margin))
	}
	if l.HasBudget {
		r.StatedBudget = new(l.Budget)
	}
	return r
}

// Measure solves, rates and analyses a sound level. Out of time, or when ctx
// ends, it reports what it has.
func Measure(ctx context.Context, l *levels.Level, opts Options) (Report, error) {
	s, err := Solve(ctx, l, opts.Timeout, opts.Solver)
	if err != nil {
		return Report{}, err
	}
	r := NewReport(l, s, opts.Margin)
	if s.Proven {
		r.Difficulty = new(difficulty.Rate(l, s))
	}
	if s.Proven && (opts.Analyze == AnalyzeAlways || opts.Analyze != AnalyzeNever && difficulty.Gaugeable(l)) {
		r.Challenge = gauge(ctx, l, s, opts.Timeout)
	}
	ctx, stop := Limit(ctx, opts.Timeout)
	defer stop()
	r.analyzed = opts.Analyze == AnalyzeAlways || opts.Analyze != AnalyzeNever && difficulty.Provable(l)
	if !r.analyzed {
		stop() // leaves the part of the analysis that needs no proof
	}
	opts.Solver.Progress = nil
	r.Analysis = new(l.Analyze(ctx, s, opts.Solver))
	return r, nil
}

func gauge(ctx context.Context, l *levels.Level, s levels.Solution, timeout time.Duration) *difficulty.Challenge {
	ctx, stop := Limit(ctx, timeout)
	defer stop()
	c, err := difficulty.Gauge(ctx, l, InPlay(l, s))
	if err != nil {
		return nil
	}
	return &c
}

// Solve is [levels.Level.Solve] with a time-out, or with none if it is 0.
func Solve(ctx context.Context, l *levels.Level, timeout time.Duration, opts solver.Options) (levels.Solution, error) {
	ctx, stop := Limit(ctx, timeout)
	defer stop()
	return l.Solve(ctx, opts)
}

// InPlay returns the budget that a level is played with: its own, or the default
// if it has none.
func InPlay(l *levels.Level, s levels.Solution) int {
	if l.HasBudget {
		return l.Budget
	}
	return s.Budget(levels.DefaultMargin)
}

// Limit bounds a proof by a time-out, or by nothing if that is 0.
func Limit(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout <= 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, timeout)
}

// Warnings returns what a proof shows to be wrong with its level.
func Warnings(r Report) []schema.Diagnostic {
	if !r.Proven || r.RewardsSharing || r.Level.Sandbox {
		return nil
	}
	d := r.Level.Doc.Root.Get("grid").Errorf(checkid.NoSharing,
		"the level rewards no sharing: separate lines cost %d and the minimum is %d, so no budget with wire to spare makes them fail", r.Direct, r.Minimum)
	d = d.As(schema.Warning).WithHint("put two or more buildings on the same side of the plant, and further from it")
	return validate.Silence(r.Level.Doc, []schema.Diagnostic{d})
}

// Analyzed reports whether the analysis was tried, so that only a limit can have left it open.
func Analyzed(r Report) bool { return r.analyzed }
