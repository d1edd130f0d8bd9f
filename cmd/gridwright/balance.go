package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/board/balancetext"
	"github.com/gridwright/gridwright/internal/board/simulate"
	"github.com/gridwright/gridwright/internal/files/atomicfile"
	"github.com/gridwright/gridwright/internal/picture/balancepage"
	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

type balanceFlags struct {
	options balance.Options
	table   simulate.Job
	with    []string
	output  string
}

// balanceResult is a report or a comparison, with the ways to show it.
type balanceResult struct {
	value    any
	text     func(text.Painter) string
	page     func() ([]byte, error)
	failures []schema.Diagnostic
}

func balanceCommand(a *app) *cobra.Command {
	var f balanceFlags
	cmd := &cobra.Command{
		Use:     "balance MAP [OTHER]",
		GroupID: groupMeasure,
		Short:   "Report how fair and how long a map is, or compare two versions",
		Long: `Play many games with bots and report who wins from where, how long a game takes,
and how the markets behave, with each figure beside the range of the published
maps. With two maps, play both on the same seeds and say which differences are
more than noise.

Findings are advice: the exit code is 1 only if the map is invalid or games fail.`,
		Example: `  gridwright balance my-map.json -o balance.html
  gridwright balance germany --players 3 --bot strong
  gridwright balance old.json new.json`,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: completeContent("map"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("published-games") && f.options.PublishedGames == 0 {
				f.options.PublishedGames = balance.NoPublished
			}
			return a.balance(cmd.Context(), args, f)
		},
	}
	rangeFlag(cmd, &f.options.Players, "players", 0, 2, engine.MaxPlayers, "the player count (default 4, or the nearest that the map allows)")
	rangeFlag(cmd, &f.options.Games, "games", balance.DefaultGames, 1, balance.MostGames, "games on the map")
	rangeFlag(cmd, &f.options.PublishedGames, "published-games", 0, 0, balance.MostGames,
		"games on each published map; 0 leaves them out (default a tenth of --games, from 50 to 1000)")
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "also write a page with charts to this .html `file`; - is standard output")
	tableFlags(cmd, &f.table)
	withFlag(cmd, &f.with)
	jobsFlag(cmd, &f.options.Jobs)
	a.formatFlag(cmd, "html")
	return cmd
}

func (a *app) balance(ctx context.Context, refs []string, f balanceFlags) error {
	switch kind := strings.ToLower(filepath.Ext(f.output)); {
	case f.output == "-" && a.wantsJSON():
		return errors.New("standard output cannot take both the page and --format json")
	case f.output == "" && a.format == "html":
		f.output = "-"
	case f.output != "" && f.output != "-" && kind != ".html" && kind != ".htm":
		return fmt.Errorf("%s does not end in .html; for JSON, use --format json", f.output)
	}
	result, err := a.measureBalance(ctx, refs, f)
	if err == nil {
		err = a.printBalance(result, f.output)
	}
	if err != nil || len(result.failures) == 0 {
		return err
	}
	if !a.wantsJSON() {
		a.logDiagnostics(result.failures)
	}
	return errFailed
}

func (a *app) measureBalance(ctx context.Context, refs []string, f balanceFlags) (*balanceResult, error) {
	o := f.options
	o.Seed, o.Bots, o.Robots, o.Folder = f.table.Config.Seed, f.table.Config.Bots, f.table.Robots, f.table.Folder
	variants := make([]*maps.Variant, len(refs))
	for i, ref := range refs {
		v, err := gridwright.LoadMap(ctx, gridwright.Options{With: f.with}, ref)
		if err != nil {
			return nil, err
		}
		variants[i], o.With = v, simulate.AskedFor(v)
	}
	meter := a.progress("playing "+variants[0].Map.Name, o.Games)
	defer meter.Stop()
	o.Progress = meter.Set
	if len(variants) == 1 {
		r, err := balance.Run(ctx, variants[0], o)
		if err != nil {
			return nil, err
		}
		page := func() ([]byte, error) { return balancepage.Report(ctx, r) }
		return &balanceResult{r, balancetext.Report{Report: r}.Text, page, r.Diagnostics}, nil
	}
	c, err := balance.Compare(ctx, variants[0], variants[1], o)
	if err != nil {
		return nil, err
	}
	page := func() ([]byte, error) { return balancepage.Comparison(ctx, c) }
	failures := slices.Concat(c.A.Diagnostics, c.B.Diagnostics)
	return &balanceResult{c, balancetext.Comparison{Comparison: c}.Text, page, failures}, nil
}

func (a *app) printBalance(result *balanceResult, output string) error {
	if output != "" {
		page, err := result.page()
		if err != nil {
			return err
		}
		if output == "-" {
			return a.printDocument(page)
		}
		if err := atomicfile.Write(output, page); err != nil {
			return err
		}
		defer a.logf("wrote %s", output)
	}
	if a.wantsJSON() {
		return a.printJSON(result.value)
	}
	a.printf("%s", result.text(a.painter()))
	return nil
}
