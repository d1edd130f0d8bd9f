package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright"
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
	// all asks for every player count.
	all, strict bool
}

// balanceResult is a report or a comparison, with the ways to show it.
type balanceResult struct {
	value    any
	sound    bool
	text     func(text.Painter) string
	page     func() ([]byte, error)
	failures []schema.Diagnostic
}

func balanceCommand(a *app) *cobra.Command {
	var f balanceFlags
	cmd := &cobra.Command{
		Use:     "balance MAP [OTHER]",
		GroupID: groupMeasure,
		Short:   "Say whether a map is sound and what to change, or compare two versions",
		Long: `Play many games with bots that learn where to start, and give a verdict: sound,
flawed, or unsure if the games are too few. A warning holds under two bots and lies
beyond every published map. The report goes on with what to change, who wins from
where, how long a game takes, and how the markets behave. With two maps, play both
on the same seeds and say which differences are more than noise.

The exit code is 1 if the map is invalid or games fail and, with --strict, unless
the verdict is sound.`,
		Example: `  gridwright balance my-map.json --players all -o balance.html
  gridwright balance my-map.json --players all --strict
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
	cmd.Flags().Var(&playerCount{&f.options.Players, &f.all}, "players", "the player count, or all (default 4, or the nearest that the map allows)")
	cmd.Flags().BoolVar(&f.strict, "strict", false, "exit with 1 unless the verdict is sound")
	zoneFlag(cmd, &f.options.Zone)
	keepDearFlag(cmd, &f.options.Dear)
	rangeFlag(cmd, &f.options.Games, "games", balance.DefaultGames, 1, balance.MostGames, "games on the map")
	rangeFlag(cmd, &f.options.PublishedGames, "published-games", 0, 0, balance.MostGames,
		"games on each published map, for the ranges beside the figures; 0 leaves them out (default a tenth of --games, within limits)")
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "also write a page with charts to this .html `file`; - is standard output")
	tableFlags(cmd, &f.table)
	withFlag(cmd, &f.with)
	jobsFlag(cmd, &f.options.Jobs)
	a.formatFlag(cmd, "html")
	return cmd
}

func (a *app) balance(ctx context.Context, refs []string, f balanceFlags) error {
	switch kind := strings.ToLower(filepath.Ext(f.output)); {
	case f.all && len(refs) > 1:
		return errors.New("two maps are compared at one player count; give --players a number")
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
	if err != nil || len(result.failures) == 0 && (!f.strict || result.sound) {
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
	o.Progress, o.Status = meter.Set, meter.SetLabel
	if f.all {
		return surveyBalance(ctx, variants[0], o)
	}
	if len(variants) == 1 {
		r, err := balance.Run(ctx, variants[0], o)
		if err != nil {
			return nil, err
		}
		page := func() ([]byte, error) { return balancepage.Report(ctx, r) }
		return &balanceResult{r, r.Verdict.IsSound(), balancetext.Report{Report: r}.Text, page, r.Diagnostics}, nil
	}
	c, err := balance.Compare(ctx, variants[0], variants[1], o)
	if err != nil {
		return nil, err
	}
	page := func() ([]byte, error) { return balancepage.Comparison(ctx, c) }
	failures := slices.Concat(c.A.Diagnostics, c.B.Diagnostics)
	return &balanceResult{c, c.Verdict.IsSound(), balancetext.Comparison{Comparison: c}.Text, page, failures}, nil
}

func surveyBalance(ctx context.Context, v *maps.Variant, o balance.Options) (*balanceResult, error) {
	s, err := balance.RunAll(ctx, v, o)
	if err != nil {
		return nil, err
	}
	var failures []schema.Diagnostic
	for _, r := range s.Reports {
		failures = append(failures, r.Diagnostics...)
	}
	page := func() ([]byte, error) { return balancepage.Survey(ctx, s) }
	return &balanceResult{s, s.Verdict.IsSound(), balancetext.Survey{Survey: s}.Text, page, failures}, nil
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

// keepDearFlag adds --keep-dear, which excuses a region's prices.
func keepDearFlag(cmd *cobra.Command, regions *[]string) {
	cmd.Flags().StringSliceVar(regions, "keep-dear", nil, "`regions` that are dear on purpose, which is then no warning")
}

// playerCount is a flag that takes a number of players, or "all".
type playerCount struct {
	count *int
	all   *bool
}

func (p *playerCount) Type() string { return "players" }

func (p *playerCount) String() string {
	if *p.all {
		return "all"
	}
	return strconv.Itoa(*p.count)
}

func (p *playerCount) Set(value string) error {
	*p.count, *p.all = 0, strings.EqualFold(value, "all")
	if *p.all {
		return nil
	}
	number := bounded{p.count, maps.MinPlayers, maps.MaxPlayers}
	if err := number.Set(value); err != nil {
		return fmt.Errorf("%w, or all", err)
	}
	return nil
}
