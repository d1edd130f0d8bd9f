package check

import (
	"cmp"
	"context"
	"strings"

	"github.com/gridwright/gridwright/engine/puzzle"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/headroom"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// proveLevel reports on a level, and has the puzzle's own rules confirm its tree.
func (o Options) proveLevel(ctx context.Context, file *File, result validate.Result) {
	l, solution := result.Level, result.Solution
	if l == nil {
		return
	}
	if solution == nil {
		var solved levels.Solution
		var err error
		headroom.Share(ctx, o.Validate.Solver.MaxMemory, func(ctx context.Context) {
			solved, err = budget.Solve(ctx, l, cmp.Or(o.Validate.Timeout, validate.DefaultTimeout), o.Validate.Solver)
		})
		if err != nil {
			return // validation has said why, unless this is a sandbox, which needs no proof
		}
		solution = &solved
	}
	file.Diagnostics = append(file.Diagnostics, verify(l, *solution)...)
	report := budget.NewReport(l, *solution, *cmp.Or(o.Validate.Margin, new(levels.DefaultMargin)))
	report.ID, report.Level = strings.Clone(report.ID), nil // or each level would stay in memory
	file.Level = &report
}

func verify(l *levels.Level, solution levels.Solution) []schema.Diagnostic {
	err := puzzle.Verify(l, solution)
	if err == nil {
		return nil
	}
	return []schema.Diagnostic{l.Doc.Root.Get("grid").Errorf(checkid.BrokenInvariant, "the solver's tree does not clear the level: %v", err).
		WithHint("this is a fault in Gridwright, not in the file; please report it with the file")}
}
