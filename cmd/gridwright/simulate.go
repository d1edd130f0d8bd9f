package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/board/simulate"
	"github.com/gridwright/gridwright/internal/check/report"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

type simulateFlags struct {
	job     simulate.Job
	with    []string
	players int
	strict  bool
}

func simulateCommand(a *app) *cobra.Command {
	const mostGames = 1_000_000_000
	var f simulateFlags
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
		RunE:              func(cmd *cobra.Command, args []string) error { return a.simulate(cmd.Context(), args[0], f) },
	}
	rangeFlag(cmd, &f.players, "players", 0, 2, engine.MaxPlayers, "play with this many players only")
	rangeFlag(cmd, &f.job.Config.Games, "games", 1000, 1, mostGames, "games for each player count")
	tableFlags(cmd, &f.job)
	strictFlag(cmd, &f.strict)
	withFlag(cmd, &f.with)
	jobsFlag(cmd, &f.job.Config.Jobs)
	a.formatFlag(cmd)
	return cmd
}

func (a *app) simulate(ctx context.Context, ref string, f simulateFlags) error {
	job := f.job
	var err error
	if job.Variant, job.With, err = simulate.Load(ctx, ref, f.with); err != nil {
		return err
	}
	if job.Players, err = simulate.PlayerCounts(job.Variant, f.players, job.Seats()); err != nil {
		return err
	}
	meter := a.progress("playing "+job.Variant.Map.Name, job.Config.Games*len(job.Players))
	job.Config.Progress = meter.Add
	out, err := job.Run(ctx)
	meter.Stop()
	if err != nil {
		return err
	}
	out.Diagnostics = orEmpty(validate.SilenceIn(job.Variant, out.Diagnostics))
	if a.wantsJSON() {
		err = a.printJSON(out)
	} else {
		a.printf("%s%s", report.Text(out.Diagnostics, a.painter()), simulate.Tables(out.Runs, a.painter()))
	}
	fails := func(d schema.Diagnostic) bool { return report.Fails(d, f.strict) }
	if err == nil && slices.ContainsFunc(out.Diagnostics, fails) {
		return errFailed
	}
	return err
}
