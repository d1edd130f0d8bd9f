package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/board/boardtext"
	"github.com/gridwright/gridwright/internal/check/report"
	"github.com/gridwright/gridwright/internal/english"
)

func simulateCommand(a *app) *cobra.Command {
	const mostGames, mostKept = 1_000_000_000, 10_000
	o := gridwright.Options{Games: new(int)}
	cmd := &cobra.Command{
		Use:     "simulate MAP",
		GroupID: groupMeasure,
		Short:   "Play full games with bots, checking the invariants",
		Long: `Play full games with bots at each player count, and check after every phase that
money, fuel, houses and cards are conserved and that the game moves on. A game
that fails is saved as a replay.

The last bot of --bot fills the seats that are left, and the bots move on by one
seat with each game. With "--with robots" one seat goes to a robot whose tiles
are drawn for each game; --robot names tiles, and seats a robot each time it is given.`,
		Example: "  gridwright simulate germany\n  gridwright simulate my-map.json --players 4 --bot strong,greedy --games 10000\n" +
			"  gridwright simulate usa --with robots --robot half-bid,all-cities --robot any",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeContent("map"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("keep") && o.Save == "" {
				return usageError(cmd, errors.New("--keep needs --save"))
			}
			return a.simulate(cmd.Context(), o, args[0])
		},
	}
	rangeFlag(cmd, &o.Players, "players", 0, 2, engine.MaxPlayers, "play with this many players only")
	rangeFlag(cmd, o.Games, "games", gridwright.DefaultSimulateGames, 1, mostGames, "games for each player count")
	gameFlags(cmd, &o.Seed, &o.Bots, &o.Failures)
	cmd.Flags().StringVar(&o.Save, "save", "", "a `folder` in which to save games as replays, even if they went well")
	rangeFlag(cmd, &o.Keep, "keep", 1, 1, mostKept, "with --save, how many games of each player count to save")
	robotFlag(cmd, &o.Robots)
	zoneFlag(cmd, &o.Zone)
	strictFlag(cmd, &o.Strict)
	withFlag(cmd, &o.With)
	jobsFlag(cmd, &o.Jobs)
	a.formatFlag(cmd)
	return cmd
}

func (a *app) simulate(ctx context.Context, o gridwright.Options, ref string) error {
	stop := a.follow(&o, "loading")
	played, err := gridwright.Simulate(ctx, o, ref)
	stop()
	switch {
	case played.Runs == nil:
		return err
	case a.wantsJSON():
		return cmp.Or(a.printJSON(played), shown(err))
	}
	a.printf("%s%s", report.Text(played.Diagnostics, a.painter()), boardtext.Runs(played.Runs, a.painter()))
	if len(played.Saved) > 0 {
		a.logf("saved %s in %s", english.Count(len(played.Saved), "game"), o.Save)
	}
	return shown(err)
}
