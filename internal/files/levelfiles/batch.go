package levelfiles

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/gridwright/gridwright/internal/files/atomicfile"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/headroom"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
)

// Batch measures many levels. Its Solver.Jobs, at least 1, is shared among them.
type Batch struct {
	budget.Options
	// Write stores each proven budget in its file; with Unproven, the others too.
	Write, Unproven bool
	// Progress, if set, counts the documents done, and Status hears of a large level's bounds.
	Progress func(done, total int)
	Status   func(string)
}

// Outcome is what came of a batch. One level's trouble does not stop the others.
type Outcome struct {
	Levels []budget.Report `json:"levels"`
	// Diagnostics are the faults of broken levels, and warnings about the rest.
	Diagnostics []schema.Diagnostic `json:"diagnostics"`
	// Trouble joins the errors of files that could not be read or written.
	Trouble error `json:"-"`
}

// Run measures the levels among refs, and reports them in that order. When ctx
// ends it starts no more, and returns what it has.
func (b Batch) Run(ctx context.Context, refs []content.LevelRef) Outcome {
	reports, errs := make([]*budget.Report, len(refs)), make([]error, len(refs))
	cores := semaphore.NewWeighted(int64(b.Solver.Jobs))
	var done atomic.Int64
	var workers errgroup.Group
	workers.SetLimit(b.Solver.Jobs)
	for i, ref := range refs {
		workers.Go(func() error {
			reports[i], errs[i] = b.one(ctx, ref, cores)
			if b.Progress != nil {
				b.Progress(int(done.Add(1)), len(refs))
			}
			return nil
		})
	}
	_ = workers.Wait() // the errors are in errs

	o := Outcome{Levels: []budget.Report{}, Diagnostics: []schema.Diagnostic{}}
	for i, r := range reports {
		if invalid, ok := errors.AsType[schema.Invalid](errs[i]); ok {
			o.Diagnostics, errs[i] = append(o.Diagnostics, invalid...), nil
		}
		if r != nil {
			o.Levels, o.Diagnostics = append(o.Levels, *r), append(o.Diagnostics, budget.Warnings(*r)...)
		}
	}
	o.Trouble = errors.Join(errs...)
	return o
}

func (b Batch) one(ctx context.Context, ref content.LevelRef, cores *semaphore.Weighted) (*budget.Report, error) {
	if ctx.Err() != nil {
		return nil, nil
	}
	l, err := ref.Load()
	if l == nil {
		return nil, err
	}
	// Small levels run side by side. A larger one has the cores and the memory to
	// itself, so that neither its time-out nor its memory limit is shared.
	opts := b.Options
	if difficulty.Provable(l) {
		opts.Solver.Jobs = 1
	} else if b.Status != nil {
		opts.Solver.Progress = func(best, lower int64) { b.Status(fmt.Sprintf("%s: between %d and %d", l.ID, lower, best)) }
	}
	if cores.Acquire(ctx, int64(opts.Solver.Jobs)) != nil {
		return nil, nil
	}
	var r budget.Report
	headroom.Share(ctx, opts.Solver.MaxMemory, func(ctx context.Context) { r, err = budget.Measure(ctx, l, opts) })
	cores.Release(int64(opts.Solver.Jobs))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ref.Ref, err)
	}
	if b.Write && r.Budget != nil && (r.Proven || b.Unproven && ctx.Err() == nil) {
		r.Written, err = write(l, *r.Budget)
	}
	return &r, err
}

// write stores a budget in the level's file, changing no other byte, and reports
// whether it had to. A proof can take minutes, so it reads the file again and
// keeps whatever its author has saved since.
func write(l *levels.Level, wire int) (bool, error) {
	if content.IsBuiltin(l.Doc) {
		return false, fmt.Errorf(`%s is built in and has no file to write; copy it with "gridwright show %[1]s > %[1]s.json"`, l.ID)
	}
	path := l.Doc.Name
	now, err := content.Level(path)
	if err != nil || now.Sandbox || now.Canonical() != l.Canonical() {
		return false, fmt.Errorf("%s changed during the proof, so its budget was not written", path)
	}
	if now.HasBudget && now.Budget == wire {
		return false, nil
	}
	edited, err := now.Doc.Set("/budget", wire)
	if err != nil {
		return false, fmt.Errorf("cannot write %s: %w", path, err)
	}
	if schema.HasErrors(edited.Check()) {
		return false, fmt.Errorf("cannot write %s: a level cannot have a budget as large as %d; use a smaller --margin", path, wire)
	}
	err = atomicfile.Write(path, edited.Bytes())
	return err == nil, err
}
