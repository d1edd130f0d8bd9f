package validate

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/headroom"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
)

// level is a sound level with its solution, as the rules for levels see it.
type level struct {
	*pass
	*levels.Level
	levels.Solution
	grid, budget *schema.Node
	// usual is the default budget.
	usual int
	// timedOut tells a proof that ran out of time from one that ran out of memory.
	timedOut bool
}

func (p *pass) checkLevel() {
	decoded, diags := levels.Decode(p.doc)
	p.take(diags)
	if !decoded.Sound() {
		return
	}
	p.result.Level = decoded
	if decoded.Sandbox {
		return
	}
	solution, timedOut, err := p.solve(decoded)
	l := &level{pass: p, Level: decoded, Solution: solution, grid: p.doc.Root.Get("grid").Key(), budget: p.doc.Root.Get("budget")}
	if err != nil {
		p.take([]schema.Diagnostic{l.grid.Errorf(checkid.Limit, "the level cannot be solved: %v", err).WithHint("make the grid smaller")})
		return
	}
	l.timedOut = timedOut
	p.result.Solution, p.cutShort = &solution, !solution.Proven
	l.usual = solution.Budget(*cmp.Or(p.options.Margin, new(levels.DefaultMargin)))
	run(p, func(r *Rule) func(*level) { return r.onLevel }, l)
}

// solve proves a level's minimum, within its time and the memory that all proofs share.
func (p *pass) solve(l *levels.Level) (solution levels.Solution, timedOut bool, err error) {
	headroom.Share(p.ctx, p.options.Solver.MaxMemory, func(ctx context.Context) {
		if timeout := cmp.Or(p.options.Timeout, DefaultTimeout); timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, timeout)
			defer cancel()
		}
		solution, err = l.Solve(ctx, p.options.Solver)
		timedOut = ctx.Err() != nil
	})
	return solution, timedOut, err
}

// statedBudget returns the file's budget, and whether it has one.
func (l *level) statedBudget() (int, bool) { return l.Level.Budget, l.HasBudget }

func (l *level) advice() string {
	return fmt.Sprintf(`write "budget": %d, or let "gridwright budget --write" do it`, l.usual)
}

func (l *level) checkProven() {
	if !l.Proven {
		within, more := "in time", "time with --timeout"
		if !l.timedOut {
			within, more = "in the memory allowed", "with --max-memory"
		}
		l.report(l.at(l.grid, "the minimum was not proven %s: it is between %d and %d", within, l.Lower, l.Minimum).
			WithHint("allow more %s, or use fewer buildings", more))
	}
}

func (l *level) checkTrivial() {
	if l.Minimum == 0 {
		l.report(l.at(l.grid, "every building has power before a wire is laid").
			WithHint("move a building away from the plant and the other buildings"))
	}
}

func (l *level) checkSharing() {
	if !l.Proven || l.Minimum == 0 || l.RewardsSharing() {
		return
	}
	hint := "move buildings so that two of them can share a stretch of wire"
	if len(l.Buildings) == 1 {
		hint = "add a second building that can share a stretch of wire with the first"
	}
	l.report(l.at(l.grid, "the level rewards no sharing: its minimum is %d, and separate lines take %d", l.Minimum, l.Direct).
		WithHint("%s", hint))
}

func (l *level) checkTooLow() {
	if budget, ok := l.statedBudget(); ok && budget < l.Lower {
		l.report(l.at(l.budget, "the level cannot be cleared with a budget of %d: it takes at least %d", budget, l.Lower).WithHint("%s", l.advice()))
	}
}

func (l *level) checkSpare() {
	if budget, ok := l.statedBudget(); ok && l.Proven && l.Minimum > 0 && budget == l.Minimum {
		l.report(l.at(l.budget, "the budget of %d is the minimum itself, so only a perfect solution clears the level", budget).WithHint("%s", l.advice()))
	}
}

func (l *level) tooLoose() bool {
	budget, ok := l.statedBudget()
	return ok && l.RewardsSharing() && budget >= l.Direct
}

func (l *level) checkTooLoose() {
	if l.tooLoose() {
		l.report(l.at(l.budget, "the budget of %d is enough for a separate line to each building, which takes %d", l.Level.Budget, l.Direct).
			WithHint("%s", l.advice()))
	}
}

func (l *level) checkStale() {
	if budget, ok := l.statedBudget(); ok && l.Proven && l.Minimum > 0 && budget > l.Minimum && budget != l.usual && !l.tooLoose() {
		l.report(l.at(l.budget, "the budget is %d, but this grid's minimum of %d gives %d", budget, l.Minimum, l.usual).
			WithHint("if the grid has changed, %s", l.advice()))
	}
}

func (l *level) checkHasBudget() {
	if l.budget == nil && !l.faulty(l.doc.Root) {
		l.report(l.at(l.grid, "this draft has no budget yet").WithHint("%s", l.advice()))
	}
}
