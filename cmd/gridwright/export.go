package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/board/route"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/formats/export"
	"github.com/gridwright/gridwright/maps"
)

// exportRequest is the flags of export.
type exportRequest struct {
	format, table, page string
	timeout             time.Duration
	connect             []string
}

func exportCommand(a *app) *cobra.Command {
	var out destination
	var request exportRequest
	cmd := &cobra.Command{
		Use:     "export MAP|LEVEL...",
		GroupID: groupAuthor,
		Short:   "Write a board for other tools, or levels for another game",
		Long: `Write a map's board for a spreadsheet (csv), Graphviz (dot), a graph tool
(graphml) or a Steiner-tree solver (stp), or a level's grid as csv. "import"
reads each back. Rules, tags and budgets have no place in these formats.
boardgamers is a map file of boardgamers/powergrid, the engine behind online play.
It carries the fuel market too, and lists the rules that it cannot.

For levels, folders and packs, json is one file with every grid, budget, star mark
and solution. link is an address for each level, which opens it in a game's page.`,
		Example: `  gridwright export germany -o germany.csv
  gridwright export germany --format dot | neato -n -Tsvg > germany.svg
  gridwright export usa --connect seattle,miami,boston -o three.stp
  gridwright export frontier -o levels.json
  gridwright export fork --format link --page https://example.com/game.html`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeContent("map", "level", "pack"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := request.settle(out.path, args); err != nil {
				return usageError(cmd, err)
			}
			data, err := a.export(cmd.Context(), args, request)
			if err != nil {
				return err
			}
			return a.deliver(out, data)
		},
	}
	out.flags(cmd, "the file to write, instead of standard output; its extension picks the format")
	choiceFlag(cmd, cmd.Flags(), &request.format, "format", "the format to write",
		"auto", "csv", "dot", "graphml", "stp", "boardgamers", "json", "link")
	choiceFlag(cmd, cmd.Flags(), &request.table, "table", "what a CSV file holds", export.Tables()...)
	cmd.Flags().StringSliceVar(&request.connect, "connect", nil, "the terminals of an .stp file (default: every city)")
	cmd.Flags().StringVar(&request.page, "page", "", "the address of the page that a link opens (default game.html)")
	proofTimeoutFlag(cmd, &request.timeout, "how long each level's proof may take")
	return cmd
}

// settle picks the format, and refuses flags that do not go with it.
func (r *exportRequest) settle(path string, refs []string) error {
	if r.format == "auto" && filepath.Ext(path) == "" && content.IsPack(refs[0]) {
		r.format = "json"
	}
	if r.format == "auto" {
		extension := strings.ToLower(cmp.Or(filepath.Ext(path), ".csv"))
		r.format = map[string]string{
			".csv": "csv", ".dot": "dot", ".gv": "dot", ".graphml": "graphml", ".stp": "stp", ".ts": "boardgamers", ".json": "json",
		}[extension]
	}
	switch {
	case r.format == "":
		return fmt.Errorf("cannot tell the format of %s; end it in .csv, .dot, .graphml, .stp, .ts or .json, or give --format", path)
	case len(refs) > 1 && !r.shipsLevels():
		return fmt.Errorf("the %s format holds one map or level", r.format)
	case r.page != "" && r.format != "link":
		return errors.New("--page is for the link format")
	case r.connect != nil && r.format != "stp":
		return errors.New("--connect is for the stp format")
	case r.table != "all" && r.format != "csv":
		return errors.New("--table is for the csv format")
	}
	return nil
}

func (r *exportRequest) shipsLevels() bool { return r.format == "json" || r.format == "link" }

func (a *app) export(ctx context.Context, refs []string, r exportRequest) ([]byte, error) {
	if r.shipsLevels() {
		return a.shipLevels(ctx, refs, r)
	}
	if r.format == "boardgamers" {
		return a.exportOnline(ctx, refs[0])
	}
	m, level, err := content.MapOrLevel(refs[0])
	switch {
	case err != nil:
		return nil, err
	case level != nil && r.format != "csv":
		return nil, errors.New("a level can be exported as csv, json or link only")
	case level != nil && r.table != "all":
		return nil, errors.New("--table is for maps; a level has only its grid")
	case level != nil:
		return export.GridCSV(level), nil
	}
	switch r.format {
	case "csv":
		return export.CSV(m, r.table), nil
	case "dot":
		return export.DOT(m), nil
	case "graphml":
		return export.GraphML(m), nil
	}
	terminals, err := route.Cities(m, r.connect)
	if err != nil {
		return nil, err
	}
	for i := 0; len(r.connect) == 0 && i < len(m.Cities); i++ {
		terminals = append(terminals, i)
	}
	if slices.ContainsFunc(m.Cities, func(c maps.City) bool { return c.EntryCost > 0 }) {
		a.logf(`warning: an .stp file has no place for this map's entry costs; "gridwright cost --connect" counts them`)
	}
	return export.SteinLib(m, slices.Compact(slices.Sorted(slices.Values(terminals)))), nil
}
