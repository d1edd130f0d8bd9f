package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/diff"
	"github.com/gridwright/gridwright/internal/formats/importer"
)

func diffCommand(a *app) *cobra.Command {
	var opts diff.Options
	var reading importer.Options
	var exitCode bool
	cmd := &cobra.Command{
		Use:     "diff OLD NEW",
		GroupID: groupAuthor,
		Short:   "Compare two maps, levels or expansions in the game's terms",
		Long: `Say which cities, connections, costs, cells and rules differ, and which cheapest
routes and minimums change with them. Cities are matched across spellings and
renames, and rules are compared with all that they inherit.

Each side is a file, a built-in id, "base-game", or anything that "import" reads,
with the same flags. Join the files of one board with "+". One side may be "-",
for standard input.`,
		Example: `  gridwright diff germany my-germany.json
  git show HEAD:my-map.json | gridwright diff - my-map.json
  gridwright diff usa-2004 cities.csv+connections.csv
  gridwright diff base-game plants.csv`,
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: completeContent(),
	}
	finishOptions := importFlags(cmd, &reading)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := finishOptions(); err != nil {
			return usageError(cmd, err)
		}
		if args[0] == "-" && args[1] == "-" {
			return usageError(cmd, errors.New("only one side can be standard input"))
		}
		var sides [2]diff.Side
		for i, ref := range args {
			side, warnings, err := diff.Load(ref, cmd.InOrStdin(), reading)
			if err != nil {
				return err
			}
			sides[i] = side
			a.logDiagnostics(warnings)
		}
		report, err := diff.Compare(cmd.Context(), sides[0], sides[1], opts)
		switch {
		case err != nil:
			return err
		case a.wantsJSON():
			err = a.printJSON(report)
		default:
			a.printf("%s", report.Text(a.painter()))
		}
		if err == nil && (exitCode && !report.Same || !report.Proven) {
			return errFailed
		}
		return err
	}
	rangeFlag(cmd, &opts.Routes, "routes", 10, 0, 10_000, "how many of the changed routes to list")
	proofTimeoutFlag(cmd, &opts.Timeout, "the most time for each level's proof")
	cmd.Flags().BoolVar(&exitCode, "exit-code", false, "exit with 1 if there is a difference")
	a.formatFlag(cmd)
	return cmd
}
