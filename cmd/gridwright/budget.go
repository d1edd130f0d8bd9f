package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/levels"
)

func budgetCommand(a *app) *cobra.Command {
	var batch budget.Batch
	var brief bool
	cmd := &cobra.Command{
		Use:     "budget LEVEL...",
		GroupID: groupMeasure,
		Short:   "Prove the least wire that clears a level, and set its budget",
		Long: `Prove the least wire that clears each level, draw a best tree, and work out a
budget that leaves wire to spare but makes separate lines fail. It also grades
the level, and says whether the best tree is unique.

LEVEL is a file, a built-in id, a folder of levels, or built-in:pack.`,
		Example: `  gridwright budget first-light
  gridwright budget my-levels --write --brief`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeContent("level"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if batch.Unproven && !batch.Write {
				return usageError(cmd, errors.New("--unproven needs --write"))
			}
			defer holdMemory(batch.Solver.MaxMemory)()
			refs := content.FindLevels(paths)
			batch.Meter = a.progress("proving", len(refs))
			outcome := batch.Run(cmd.Context(), refs)
			batch.Meter.Stop()
			err := cmp.Or(cmd.Context().Err(), outcome.Trouble)
			if len(outcome.Levels)+len(outcome.Diagnostics) == 0 {
				return cmp.Or(err, content.NoLevels(paths))
			}
			if err := cmp.Or(a.printBudgets(outcome, brief), err); err != nil || !outcome.Failed() {
				return err
			}
			return errFailed
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&batch.Write, "write", false, "store each proven budget in its file, changing nothing else")
	flags.BoolVar(&batch.Unproven, "unproven", false, "with --write, also store budgets whose minimum is not proven")
	flags.BoolVar(&brief, "brief", false, "print one line for each level, and no drawings")
	marginFlag(cmd, &batch.Margin)
	choiceFlag(cmd, flags, &batch.Analyze, "analyze", "when to prove which cells every best tree uses (auto is on small levels)",
		budget.AnalyzeAuto, budget.AnalyzeAlways, budget.AnalyzeNever)
	proofTimeoutFlag(cmd, &batch.Timeout, "how long each level's proof may take")
	proofMemoryFlag(cmd, &batch.Solver.MaxMemory)
	jobsFlag(cmd, &batch.Solver.Jobs)
	a.formatFlag(cmd)
	return cmd
}

func marginFlag(cmd *cobra.Command, margin *int) {
	const widest = 1000
	rangeFlag(cmd, margin, "margin", levels.DefaultMargin, 0, widest, "spare wire, in percent of the minimum; always at least 1 wire")
}

func (a *app) printBudgets(outcome budget.Outcome, brief bool) error {
	if a.wantsJSON() {
		return a.printJSON(outcome)
	}
	if brief {
		a.printf("%s", budget.Table(outcome.Levels, a.painter()))
	} else {
		for i, report := range outcome.Levels {
			if i > 0 {
				a.printf("\n")
			}
			a.printf("%s", report.Text(a.painter()))
		}
	}
	a.logDiagnostics(outcome.Diagnostics)
	return nil
}
