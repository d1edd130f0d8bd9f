package facts

import (
	"slices"

	"github.com/paulmach/orb"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/boardgamers"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// The limits of the map schema, and on rows before they are merged.
const (
	MostRegions     = 250
	MostCities      = 1000
	MostConnections = 10_000
	MostListed      = 3 * MostConnections
)

// TooMany reports a limit that was passed, which ends the import.
func (r *Recorder) TooMany(at syntax.Place, what string, most int) {
	r.Errorf(at, checkid.Limit, "there are more than %d %s", most, what).
		Hint("check that this is the right file, and that its columns are read as you mean")
	r.Fatal = true
}

// Recorder gathers the facts of all files.
type Recorder struct {
	Options
	findings
	lex.Vocabulary
	// Alone holds if there is only one file.
	Alone bool
	// Readings says how each file was read.
	Readings []ReadAs
	// Picked holds once a workbook has had the sheet that Only names.
	Picked bool
	// DecimalComma holds for the table being read.
	DecimalComma bool

	Title, TitleID *syntax.Value
	Regions        []Region
	Cities         []City
	Links          []Link
	Plants         []Plant
	Grids          []Grid
	Land           orb.MultiPolygon
	LandAt         syntax.Place
	// Online is a map that came whole, rules and all.
	Online *boardgamers.Map
}

// New returns one that has no facts yet.
func New(opts Options) *Recorder {
	return &Recorder{Options: opts, Vocabulary: lex.NewVocabulary(opts.Fields)}
}

// ReadAs names the layouts in which a file was read.
type ReadAs struct {
	File    string   `json:"file"`
	Layouts []string `json:"layouts"`
}

// NoteLayout notes that a file, or a part of it, was read in a layout.
func (r *Recorder) NoteLayout(file, layout string) {
	if len(r.Readings) == 0 || r.Readings[len(r.Readings)-1].File != file {
		r.Readings = append(r.Readings, ReadAs{File: file})
	}
	last := &r.Readings[len(r.Readings)-1]
	if !slices.Contains(last.Layouts, layout) {
		last.Layouts = append(last.Layouts, layout)
	}
}

// Len counts what has been gathered, to tell whether a reader found anything.
func (r *Recorder) Len() int {
	if r.Online != nil {
		return 1
	}
	return len(r.Regions) + len(r.Cities) + len(r.Links) + len(r.Plants) + len(r.Grids) + len(r.Land)
}

// AccountsFor reports whether a reading gathered any fact, or else said why not.
func (r *Recorder) AccountsFor(read func()) bool {
	before := r.Len() + r.Errors
	read()
	return r.Len()+r.Errors > before
}

// StartOf returns the place for a finding about a whole file.
func StartOf(f *syntax.File) syntax.Place { return f.At(0, 0) }
