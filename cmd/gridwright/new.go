package main

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/board/atlas"
	"github.com/gridwright/gridwright/internal/board/site"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/files/foreign"
	"github.com/gridwright/gridwright/internal/files/scaffold"
	"github.com/gridwright/gridwright/internal/formats/importer"
)

type newFlags struct {
	scaffold.PlaceOptions
	out    destination
	places []string
	seed   uint64
}

func newCommand(a *app) *cobra.Command {
	var f newFlags
	cmd := &cobra.Command{
		Use:     "new map|level|expansion [ID|FILE]",
		GroupID: groupAuthor,
		Short:   "Start a map, level or expansion from a real place or a commented example",
		Long: `Start a map, level or expansion from a small example that passes "check", with
comments that explain each part. It is printed, unless a file is named.

With --place, a map is a whole board of a real place: a country, several countries,
a box of SOUTH,WEST,NORTH,EAST in degrees, a GeoJSON outline, or a table of cities
with their latitudes and longitudes. With --seed and no place, it is an invented land.

` + atlas.LandCredit + "\n" + atlas.TownsCredit,
		Example: `  gridwright new map turkey.json --place Turkey
  gridwright new map andes.json --place "Peru, Bolivia" --cities 49
  gridwright new map alps.json --place 43.5,5,48.5,16.5
  gridwright new map home.json --place coast.geojson --place cities.csv
  gridwright new map isle.json --seed 7
  gridwright new level ford > ford.json`,
		Args:      cobra.RangeArgs(1, 2),
		ValidArgs: scaffold.Kinds(),
		RunE: func(cmd *cobra.Command, args []string) error {
			kind := args[0]
			if len(args) == 2 && content.IsDocumentName(args[1]) && f.out.path == "" {
				f.out.path = args[1]
			} else if len(args) == 2 {
				f.ID = args[1]
			}
			f.ID = cmp.Or(f.ID, importer.DocumentID(strings.TrimSuffix(filepath.Base(f.out.path), filepath.Ext(f.out.path))))
			if slices.ContainsFunc([]string{"place", "seed", "cities"}, cmd.Flags().Changed) {
				return a.newBoard(cmd, kind, f)
			}
			document, err := scaffold.New(kind, cmp.Or(f.ID, importer.DocumentID(f.Name), "my-"+kind), f.Name)
			if err != nil {
				return usageError(cmd, err)
			}
			if err := a.deliver(f.out, document); err != nil || f.out.isStdout() {
				return err
			}
			a.logf("wrote %s; next: gridwright check %[1]s", f.out.path)
			return nil
		},
	}
	f.out.flags(cmd, "the file to write, instead of standard output")
	cmd.Flags().StringVar(&f.Name, "name", "", "the name that people see (default: from the place or the id)")
	cmd.Flags().StringArrayVar(&f.places, "place", nil, "a country, a box or a file to make a map of; may be repeated")
	cmd.Flags().IntVar(&f.Cities, "cities", scaffold.UsualCities, "how many cities a place or an invented land gets")
	seedFlag(cmd, &f.seed, "invent a land; another seed gives another")
	return cmd
}

// newBoard writes a whole map of a place, or of an invented land.
func (a *app) newBoard(cmd *cobra.Command, kind string, f newFlags) error {
	if kind != "map" {
		return usageError(cmd, errors.New("--place, --cities and --seed are for a map"))
	}
	if err := scaffold.CheckSize(f.Cities); err != nil {
		return err
	}
	var ground *site.Site
	var err error
	if len(f.places) == 0 {
		ground = site.Invent(f.seed, f.Cities)
	} else {
		ground, err = foreign.Site(f.places, cmd.InOrStdin())
	}
	if err != nil {
		return err
	}
	board, err := scaffold.Place(cmd.Context(), ground, f.PlaceOptions)
	if err != nil {
		return err
	}
	if err := a.deliver(f.out, board.Document); err != nil {
		return err
	}
	for _, note := range board.Notes {
		a.logf("note: %s", note)
	}
	if !f.out.isStdout() {
		a.logf("wrote %s: %s", f.out.path, board.Summary())
		a.logf("next: gridwright render %s -o %s.png", f.out.path, board.ID)
	}
	return nil
}
