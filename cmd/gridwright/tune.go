package main

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/board/balancetext"
	"github.com/gridwright/gridwright/internal/board/tune"
	"github.com/gridwright/gridwright/internal/diff"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/schema"
)

type tuneFlags struct {
	options tune.Options
	with    []string
	out     destination
	strict  bool
}

func tuneCommand(a *app) *cobra.Command {
	var f tuneFlags
	cmd := &cobra.Command{
		Use:     "tune MAP -o OUT",
		GroupID: groupMeasure,
		Short:   "Change a few connection costs until a map is sound",
		Long: `Judge a map as "balance --players all" does, and change as few connection costs as it
takes to mend each warning. Costs stay plausible for their drawn length. The result
is judged again on seeds that it was not tuned on, and written with the map's comments.

If no change of costs will help, tune says so, and says what would.`,
		Example: `  gridwright tune my-map.json -o tuned.json
  gridwright tune my-map.json -o tuned.json --lock berlin:halle,kiel --keep-dear brown
  gridwright tune my-map.json -o tuned.json --rounds 9.5 --fuel`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeContent("map"),
		RunE: func(cmd *cobra.Command, args []string) error {
			rounds := f.options.Rounds
			switch {
			case f.out.isStdout():
				return usageError(cmd, errors.New("name the file to write with -o"))
			case cmd.Flags().Changed("rounds") && !(rounds >= 1 && rounds <= engine.MaxRounds):
				return usageError(cmd, fmt.Errorf("--rounds takes a number from 1 to %d", engine.MaxRounds))
			}
			return a.tune(cmd.Context(), args[0], f)
		},
	}
	o, flags := &f.options, cmd.Flags()
	f.out.flags(cmd, "the `file` for the tuned map")
	flags.StringSliceVar(&o.Lock, "lock", nil, "`connections` that keep their cost, as CITY:CITY, or CITY for all of its own")
	flags.Float64Var(&o.Rounds, "rounds", 0, "aim at games of this many rounds, with 4 players or the nearest count")
	flags.BoolVar(&o.Fuel, "fuel", false, "let the refill table and the starting prices change too")
	rangeFlag(cmd, &o.Share, "max-changes", tune.UsualShare, 1, 100, "the percentage of connections that may change")
	rangeFlag(cmd, &o.Games, "games", balance.DefaultGames, 1, balance.MostGames, "games for each verdict, as in balance")
	flags.Var(&playerCount{count: &o.Players, all: new(true)}, "players", "the player count to mend, or all")
	flags.BoolVar(&f.strict, "strict", false, "exit with 1 unless the result is sound")
	keepDearFlag(cmd, &o.Dear)
	zoneFlag(cmd, &o.Zone)
	seedFlag(cmd, &o.Seed, "the seed from which every game's luck derives")
	withFlag(cmd, &f.with)
	jobsFlag(cmd, &o.Jobs)
	a.formatFlag(cmd)
	return cmd
}

func (a *app) tune(ctx context.Context, ref string, f tuneFlags) error {
	v, err := gridwright.LoadMap(ctx, gridwright.Options{With: f.with}, ref)
	if err != nil {
		return err
	}
	meter := a.progress("tuning "+v.Map.Name, 0)
	var doing atomic.Value
	var games atomic.Int64
	f.options.Status = func(now string) { doing.Store(now) }
	f.options.Played = func(n int) {
		meter.SetLabel(fmt.Sprintf("%s (%s games)", doing.Load(), english.Thousands(int(games.Add(int64(n))))))
	}
	result, err := tune.Run(ctx, v, f.options)
	meter.Stop()
	if err != nil {
		return err
	}
	moved, err := content.MovedTo(result.Document, f.out.path)
	if err == nil {
		err = a.deliver(f.out, moved.Bytes())
	}
	if err == nil {
		err = a.printTuning(ctx, v.Map.Doc, result, f.out.path)
	}
	if err != nil {
		return err
	}
	a.logf("wrote %s", f.out.path)
	if f.strict && !result.After.IsSound() {
		return errFailed
	}
	return nil
}

func (a *app) printTuning(ctx context.Context, before *schema.Document, result *tune.Result, path string) error {
	if a.wantsJSON() {
		return a.printJSON(result)
	}
	changes, err := diff.Compare(ctx, diff.Side{Doc: before}, diff.Side{Doc: result.Document}, diff.Options{})
	if err != nil {
		return err
	}
	if !changes.Same {
		changes.New, changes.Routes = path, nil
		a.printf("%s\n", changes.Text(a.painter()))
	}
	a.printf("%s", balancetext.Tuning(result, a.painter()))
	return nil
}
