package main

import (
	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright"
)

func checkCommand(a *app) *cobra.Command {
	const mostGames = 1_000_000_000
	c := &checker{app: a, plays: true, options: gridwright.Options{Games: new(int)}}
	cmd := &cobra.Command{
		Use:     "check [PATH...]",
		GroupID: groupCheck,
		Short:   "Validate content, prove its budgets and play full games on it",
		Long: `Put content through every test. Each file is validated. Each level's minimum is
proven, and its tree laid tap by tap in the puzzle. Each map and expansion without
errors is played by bots at every player count; a game that fails or never ends
is reported with its cause and seed, and saved as a replay.

PATH is a file, a folder or a built-in id. Without one, the built-in content is checked.`,
		Example: `  gridwright check
  gridwright check my-map.json --games 1000
  gridwright check . --watch
  gridwright check content --strict --format github --shard 1/4`,
		ValidArgsFunction: completeContent(),
		RunE: func(cmd *cobra.Command, paths []string) error {
			return c.start(cmd.Context(), paths)
		},
	}
	rangeFlag(cmd, c.options.Games, "games", gridwright.DefaultCheckGames, 0, mostGames, "games for each map and player count")
	gameFlags(cmd, &c.options.Seed, &c.options.Bots, &c.options.Failures)
	c.flags(cmd)
	return cmd
}
