package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/check"
	"github.com/gridwright/gridwright/internal/check/report"
	"github.com/gridwright/gridwright/schema"
)

func replayCommand(a *app) *cobra.Command {
	var log bool
	cmd := &cobra.Command{
		Use:     "replay PATH...",
		GroupID: groupCheck,
		Short:   "Play recorded games again, and check every move and figure",
		Long: `Play recorded games again by the rules of their maps. The first illegal move or
differing figure of each is reported at its line.

PATH is a replay or a folder; in a folder, other kinds of document are passed over.`,
		Example: `  gridwright replay games
  gridwright replay failure.json --log`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			outcome, err := check.Replays(cmd.Context(), paths, log)
			if err != nil {
				return err
			}
			return a.printReplays(outcome)
		},
	}
	cmd.Flags().BoolVar(&log, "log", false, "tell each game in words, move by move")
	a.formatFlag(cmd)
	return cmd
}

func (a *app) printReplays(outcome check.ReplayOutcome) error {
	if a.wantsJSON() {
		if err := a.printJSON(outcome); err != nil {
			return err
		}
	} else {
		a.printf("%s%s", outcome.Summary(), report.Text(outcome.Diagnostics, a.painter()))
	}
	return cmp.Or(unreadable(outcome.Diagnostics), shown(schema.Refuse(outcome.Diagnostics)))
}
