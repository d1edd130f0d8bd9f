package main

import (
	"github.com/spf13/cobra"
)

func validateCommand(a *app) *cobra.Command {
	c := &checker{app: a}
	cmd := &cobra.Command{
		Use:     "validate PATH...",
		GroupID: groupCheck,
		Short:   "Find the mistakes in maps, expansions, levels and replays",
		Long: `Find every mistake in some files, each with its line and a way to fix it: faults of
shape, of the board and its drawing, of the rules for each zone and player count,
and of a level's grid and budget. "gridwright explain" lists the rules.

PATH is a file, a folder or a built-in id. "gridwright check" also plays games.`,
		Example: `  gridwright validate my-map.json
  gridwright validate my-map.json --fix
  gridwright validate my-map.json --with plants-1-new
  gridwright validate content --strict --format github`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeContent(),
		RunE:              func(cmd *cobra.Command, paths []string) error { return c.start(cmd.Context(), paths) },
	}
	c.flags(cmd)
	cmd.Flags().BoolVar(&c.options.Fix, "fix", false, "first make the fixes that are certain, changing no other byte")
	return cmd
}
