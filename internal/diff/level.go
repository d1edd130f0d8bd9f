package diff

import (
	"context"
	"fmt"

	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/solver"
)

func (r *Report) levels(ctx context.Context, a, b Side, opts Options) error {
	old, oldFaults := levels.Decode(a.Doc)
	now, newFaults := levels.Decode(b.Doc)
	if err := schema.Refuse(append(oldFaults, newFaults...)); err != nil {
		return err
	}
	r.about(a, b)
	if !a.Imported && !b.Imported {
		r.note("about", "place in the pack", given(old.Order), given(now.Order))
	}
	before := len(r.Changes)
	r.grids(old, now)
	gridChanged := len(r.Changes) > before
	if a.Imported && !old.HasBudget || b.Imported && !now.HasBudget {
		r.NotCompared = append(r.NotCompared, "budget")
	} else {
		r.note("wire", "budget", budgetOf(old), budgetOf(now))
	}
	if len(r.Changes) == before {
		return nil
	}
	was, err := budget.Solve(ctx, old, opts.Timeout, solver.Options{})
	is := was
	if err == nil && gridChanged {
		is, err = budget.Solve(ctx, now, opts.Timeout, solver.Options{})
	}
	if err != nil {
		return err
	}
	r.Proven = was.Proven && is.Proven
	r.note("wire", "minimum", was.Minimum, is.Minimum)
	r.note("wire", "separate lines", was.Direct, is.Direct)
	r.note("wire", "default budget", was.Budget(levels.DefaultMargin), is.Budget(levels.DefaultMargin))
	if old.HasBudget && now.HasBudget {
		r.note("wire", "spare wire", spare(old.Budget-was.Minimum), spare(now.Budget-is.Minimum))
	}
	return ctx.Err()
}

func spare(wire int) any {
	if wire < 0 {
		return fmt.Sprint(-wire, " short, so the level cannot be cleared")
	}
	return wire
}

func budgetOf(l *levels.Level) any {
	switch {
	case l.Sandbox:
		return "sandbox"
	case l.HasBudget:
		return l.Budget
	}
	return nil
}

func (r *Report) grids(old, now *levels.Level) {
	const mostNamed = 200
	r.note("grid", "size", fmt.Sprint(old.Width, " by ", old.Height), fmt.Sprint(now.Width, " by ", now.Height))
	oldKinds, newKinds := cellKinds(old), cellKinds(now)
	var cells Report
	for row := range max(old.Height, now.Height) {
		for column := range max(old.Width, now.Width) {
			c := levels.Cell{Row: row, Col: column}
			was, is := given(oldKinds[old.At(c)]), given(newKinds[now.At(c)])
			// Of the cells that only one grid has, the size says all but the plant and buildings.
			inBoth := old.Contains(c) && now.Contains(c)
			if was != is && (inBoth || old.Cost(c) == 0 || now.Cost(c) == 0) {
				if !old.Contains(c) {
					was = nil
				} else if !now.Contains(c) {
					is = nil
				}
				cells.note("grid", "cell "+c.String(), was, is)
			}
		}
	}
	switch {
	case len(cells.Changes) > 2 && old.Canonical() == now.Canonical():
		r.note("grid", "layout", "one way round", "the same puzzle, turned, mirrored or lettered otherwise")
	case len(cells.Changes) > mostNamed:
		r.note("grid", "layout", "one grid", fmt.Sprintf("another, in which %d cells differ", len(cells.Changes)))
	default:
		r.Changes = append(r.Changes, cells.Changes...)
	}
}

// cellKinds words each letter of a level, with its cost, so that a changed cost shows at its cells.
func cellKinds(l *levels.Level) map[rune]string {
	kinds := map[rune]string{levels.Plant: "plant", levels.Building: "building", levels.Blocked: "blocked"}
	for _, t := range l.Terrain {
		kinds[t.Letter] = fmt.Sprintf("%s (%d)", t.Name, t.Cost)
	}
	return kinds
}
