package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/level/leveltext"
	"github.com/gridwright/gridwright/levels"
)

func budgetCommand(a *app) *cobra.Command {
	o := gridwright.Options{Margin: new(int)}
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
			if o.WriteUnproven && !o.Write {
				return usageError(cmd, errors.New("--unproven needs --write"))
			}
			defer holdMemory(o.MaxMemory)()
			stop := a.follow(&o, "proving")
			proofs, err := gridwright.Prove(cmd.Context(), o, paths...)
			stop()
			if len(proofs.Levels)+len(proofs.Diagnostics) == 0 {
				return err
			}
			return cmp.Or(a.printBudgets(proofs, brief), shown(err))
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.Write, "write", false, "store each proven budget in its file, changing nothing else")
	flags.BoolVar(&o.WriteUnproven, "unproven", false, "with --write, also store budgets whose minimum is not proven")
	flags.BoolVar(&brief, "brief", false, "print one line for each level, and no drawings")
	marginFlag(cmd, o.Margin)
	choiceFlag(cmd, flags, &o.Analyze, "analyze", "when to prove which cells every best tree uses (auto is on small levels)",
		budget.AnalyzeAuto, budget.AnalyzeAlways, budget.AnalyzeNever)
	proofTimeoutFlag(cmd, &o.Timeout, "how long each level's proof may take")
	proofMemoryFlag(cmd, &o.MaxMemory)
	jobsFlag(cmd, &o.Jobs)
	a.formatFlag(cmd)
	return cmd
}

func marginFlag(cmd *cobra.Command, margin *int) {
	const widest = 1000
	rangeFlag(cmd, margin, "margin", levels.DefaultMargin, 0, widest, "spare wire, in percent of the minimum; always at least 1 wire")
}

func (a *app) printBudgets(proofs gridwright.Proofs, brief bool) error {
	if a.wantsJSON() {
		return a.printJSON(proofs)
	}
	if brief {
		a.printf("%s", leveltext.Table(proofs.Levels, a.painter()))
	} else {
		for i, report := range proofs.Levels {
			if i > 0 {
				a.printf("\n")
			}
			a.printf("%s", leveltext.Report(report, a.painter()))
		}
	}
	a.logDiagnostics(proofs.Diagnostics)
	return nil
}
