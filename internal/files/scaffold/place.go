package scaffold

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/board/draft"
	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/board/site"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// The sizes of a board that [Place] makes, in cities.
const (
	FewestCities = 12
	UsualCities  = 6 * draft.RegionSize
	MostCities   = 210
)

// PlaceOptions says what to make of a site. What is left empty is taken from the site.
type PlaceOptions struct {
	ID, Name string
	// Cities must pass [CheckSize], or be 0 for the usual number.
	Cities int
}

// Board is a whole map of a site.
type Board struct {
	Document                     []byte
	ID, Name                     string
	Cities, Regions, Connections int
	// Notes tell the author what was guessed, left out or made smaller.
	Notes []string
}

// Place returns a whole map of a site. If the validator doubts some city, as when two
// real names are a letter apart, another town takes its place.
func Place(ctx context.Context, s *site.Site, o PlaceOptions) (*Board, error) {
	const mostTries = 12
	o.Name = cmp.Or(o.Name, s.Name, english.Capital(strings.ReplaceAll(o.ID, "-", " ")), "My map")
	o.ID = cmp.Or(o.ID, importer.DocumentID(o.Name), "my-map")
	towns := s.Distinct()
	count, notes, err := boardSize(o, len(towns), s.TownsCredit != "")
	if err != nil {
		return nil, err
	}
	var best *Board
	fewest := math.MaxInt
	for range mostTries {
		cities, outline := s.Board(towns, count)
		filled, err := fillSite(ctx, o, s.TownsCredit, cities, outline)
		if err != nil {
			return nil, err
		}
		doubted := doubtedCities(ctx, filled.Document, len(cities))
		if len(doubted) < fewest {
			best, fewest = &Board{filled.Document, o.ID, o.Name, count, filled.Regions, filled.Connections, slices.Concat(s.Notes, notes)}, len(doubted)
			if filled.Players > 0 {
				best.Notes = append(best.Notes, fmt.Sprintf("a board of this size is for 2 to %d players", filled.Players))
			}
		}
		if len(doubted) == 0 || len(towns) == count {
			break
		}
		smallest := cities[slices.Max(doubted)].Name
		towns = slices.DeleteFunc(towns, func(t site.Town) bool { return t.Name == smallest })
	}
	return best, ctx.Err()
}

// CheckSize refuses a number of cities that [Place] cannot make a board of.
func CheckSize(cities int) error {
	if cities < FewestCities || cities > MostCities {
		return fmt.Errorf("a board can have from %d to %d cities, not %d", FewestCities, MostCities, cities)
	}
	return nil
}

// boardSize returns how many cities a board gets. Of the atlas's towns, it takes whole regions.
func boardSize(o PlaceOptions, towns int, fromAtlas bool) (count int, notes []string, err error) {
	count = cmp.Or(o.Cities, UsualCities)
	switch {
	case towns < FewestCities:
		return 0, nil, fmt.Errorf("%s is too small: its land has %s, and a board needs %d; "+
			"add a neighbour, or give your own table of cities as a second place",
			o.Name, english.Count(towns, "known town"), FewestCities)
	case towns >= count:
		return count, nil, nil
	case fromAtlas && towns >= draft.FewestRegions*draft.RegionSize:
		count = towns - towns%draft.RegionSize
	default:
		count = towns
	}
	return count, []string{fmt.Sprintf("%s has only %d known towns, so the board has %d cities", o.Name, towns, count)}, nil
}

type cityEntry struct {
	ID      string  `json:"id"`
	Name    string  `json:"name"`
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Country string  `json:"country,omitempty"`
}

// fillSite writes the draft of a site, and fills it.
func fillSite(ctx context.Context, o PlaceOptions, source string, cities []site.Town, outline *layout.Outline) (*draft.Result, error) {
	several := slices.ContainsFunc(cities, func(c site.Town) bool { return c.Country != cities[0].Country })
	var entries []cityEntry
	for i, c := range cities {
		entry := cityEntry{ID: importer.EntryID(c.Name), Name: c.Name, X: math.Round(c.At.X) + 0, Y: math.Round(c.At.Y) + 0}
		if entry.ID == "" || slices.ContainsFunc(entries, func(e cityEntry) bool { return e.ID == entry.ID }) {
			entry.ID = fmt.Sprint(cmp.Or(entry.ID, "city"), "-", i+1)
		}
		if several {
			entry.Country = c.Country
		}
		entries = append(entries, entry)
	}
	data, err := schema.Marshal(struct {
		Kind        string          `json:"kind"`
		Version     int             `json:"version"`
		ID          string          `json:"id"`
		Name        string          `json:"name"`
		Source      string          `json:"source,omitempty"`
		Regions     []any           `json:"regions"`
		Cities      []cityEntry     `json:"cities"`
		Connections []any           `json:"connections"`
		Outline     *layout.Written `json:"outline"`
	}{"map", schema.Version, o.ID, o.Name, source, []any{}, entries, []any{}, outline.Written(0)})
	if err != nil {
		return nil, err
	}
	doc, diags := schema.Parse(o.ID+".json", data)
	diags = append(diags, doc.Check()...)
	if schema.HasErrors(diags) {
		return nil, fmt.Errorf("%s; %s", diags[0].Message, diags[0].Hint)
	}
	return draft.Fill(ctx, doc, maps.Loader{})
}

// doubtedCities returns a city for each finding of the validator: the one that it is about, or else the last.
func doubtedCities(ctx context.Context, data []byte, count int) (doubted []int) {
	doc, diags := validate.Bytes(ctx, "map.json", data, validate.Options{})
	for _, d := range diags {
		if d.Severity == schema.Note {
			continue
		}
		city, path := count-1, append(strings.Split(d.Pointer, "/"), "", "")
		index, err := strconv.Atoi(path[2])
		switch {
		case err == nil && path[1] == "cities":
			city = index
		case err == nil && path[1] == "connections":
			id := doc.Root.Get("connections").At(index).Get("to").Str()
			city = slices.IndexFunc(doc.Root.Get("cities").List(), func(n *schema.Node) bool { return n.Get("id").Str() == id })
		}
		doubted = append(doubted, city)
	}
	return doubted
}

// Summary counts what the board has.
func (b *Board) Summary() string {
	return fmt.Sprintf("%s, with %d cities, %d regions and %d connections", b.Name, b.Cities, b.Regions, b.Connections)
}
