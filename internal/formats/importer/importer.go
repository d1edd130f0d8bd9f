// Package importer turns boards, decks and levels as other people wrote them down
// into Gridwright documents.
//
// Package syntax reads each file into trees or rows. The readers here recognise
// shapes in those and gather facts: cities, regions, links, plants and grids. The
// facts of all files are then joined into one document. Every value that a reader
// takes is marked, and whatever is left unmarked is reported, so that nothing can
// be dropped in silence, whatever the shape.
package importer

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/schema"
)

// File is one file to import. Its name is shown in findings, and hints at its format.
type File struct {
	Name string
	Data []byte
}

// Options settles what a file leaves open. The zero value works it all out.
type Options struct {
	// ID and Name are the document's.
	ID, Name string
	// Format is one of [Formats].
	Format string
	// Encoding is a single-byte code page such as "windows-1250".
	Encoding string
	// Separator stands between a table's cells.
	Separator string
	// Decimal is "point" or "comma".
	Decimal string
	// Skip is how many lines or rows to ignore at the top of a table.
	Skip int
	// Columns names the field in each column of a table, or "-" for none.
	Columns []string
	// Fields maps a field, such as "cost", to the column or key that holds it.
	Fields map[string]string
	// Zero says what 0 means in a matrix: "free" or "none".
	Zero string
	// FirstIndex is "0" or "1", where connections count their way into a list of cities.
	FirstIndex string
	// Cost is the cost of connections that have none.
	Cost *int
	// Legend maps a grid's symbols or tile numbers to a level's cells.
	Legend map[string]string
	// Only picks one sheet or deck by name, or one grid by number.
	Only string
	// KeepGoing leaves out the rows that cannot be read, each with a warning.
	KeepGoing bool
}

// Result is what came of an import.
type Result struct {
	// Kind is "map", "level" or "expansion".
	Kind string
	// Document is the file to save, or nil if Diagnostics holds an error.
	Document []byte
	// Summary counts what was read, as in "42 cities and 83 connections".
	Summary string
	// Needs lists what a draft still lacks.
	Needs []string
	// Diagnostics point into the imported files.
	Diagnostics []schema.Diagnostic
}

// reader gathers the facts of all files.
type reader struct {
	Options
	findings
	roles map[string]ranked // what each key seen so far means
	slots map[string]slot
	// picked holds once a workbook has had the sheet that Only names.
	picked bool
	// decimalComma holds for the table being read.
	decimalComma bool

	title, titleID *syntax.Value
	regions        []regionFact
	cities         []cityFact
	links          []linkFact
	plants         []plantFact
	grids          []gridFact
	land           orb.MultiPolygon
	landAt         syntax.Place
}

// Import joins files into one document. The options must have passed [Options.Check].
func Import(files []File, opts Options) Result {
	if doc, diags, found := Native(files); found && (doc == nil || oneOf(doc.Kind(), "map level expansion")) {
		return passOn(doc, diags, opts)
	}
	return Convert(files, opts)
}

// Convert is [Import] for files that [Native] has already found to be of other formats.
func Convert(files []File, opts Options) Result {
	online, found := onlineMap(files, opts)
	if found {
		return online
	}
	r := &reader{Options: opts, roles: map[string]ranked{}, slots: map[string]slot{}}
	for _, f := range files {
		r.file(f)
	}
	var result Result
	if len(files) > 0 && !r.fatal {
		start := startOf(syntax.NewFile(files[0].Name, ""))
		r.checkOptionsUsed(start)
		if result = r.build(files); len(result.Document) > schema.MaxFileSize {
			r.errorf(start, checkid.Limit, "the result would be larger than %d MiB, and so could not be opened", schema.MaxFileSize>>20).
				hint("shorten the names, or give the cities short ids")
		}
	}
	result.Diagnostics = r.diagnostics(opts.KeepGoing)
	if schema.HasErrors(result.Diagnostics) {
		// There is no draft to speak of, and a row that was refused may hold what it seems to lack.
		result.Document = nil
		result.Diagnostics = slices.DeleteFunc(result.Diagnostics, func(d schema.Diagnostic) bool { return d.Rule == checkid.ImportDraft })
	}
	return result
}

// facts counts what has been gathered, to tell whether a reader found anything.
func (r *reader) facts() int {
	return len(r.regions) + len(r.cities) + len(r.links) + len(r.plants) + len(r.grids) + len(r.land)
}

// accountsFor reports whether a reading gathered any fact, or else said why not.
func (r *reader) accountsFor(read func()) bool {
	before := r.facts() + r.errors
	read()
	return r.facts()+r.errors > before
}

// build makes a map if there is a board, and else a deck or a level.
func (r *reader) build(files []File) Result {
	isBoard := len(r.cities)+len(r.links)+len(r.regions) > 0
	if len(r.grids) > 0 && (isBoard || len(r.plants) > 0) {
		r.errorf(r.grids[0].at, checkid.ImportLayout, "this is a level's grid, and the rest is for the board game").
			hint("import it on its own")
		return Result{}
	}
	head := header{Version: schema.Version, Name: cmp.Or(r.Name, r.title.Str())}
	head.ID = cmp.Or(r.ID, DocumentID(r.titleID.Str()), DocumentID(head.Name), DocumentID(stem(files[0].Name)), "imported")
	head.Name = shorten(head.Name, longestName-1)
	switch {
	case isBoard:
		return r.buildMap(head)
	case len(r.plants) > 0:
		return r.buildDeck(head)
	case len(r.grids) > 0:
		return r.buildLevel(head)
	case len(r.land) > 0:
		r.errorf(r.landAt, checkid.ImportLayout, "there is an outline, but no cities").
			hint(`import a table of cities with it, or let "gridwright new map --place FILE" find some`)
	}
	return Result{}
}

// header is the start of every document.
type header struct {
	Kind    string `json:"kind"`
	Version int    `json:"version"`
	ID      string `json:"id"`
	Name    string `json:"name,omitempty"`
}

func marshal(document any) []byte {
	data, _ := schema.Marshal(document) // plain structs of text and finite numbers always encode
	return data
}

// stem returns what a file's name says about the board: "germany" for germany_cities.txt.
func stem(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if i := strings.LastIndexAny(name, "._- "); i > 0 && topicWords(name[i+1:]).isTable() {
		return name[:i]
	}
	return name
}

// DocumentID reduces a name to what a document's id may hold, which can be nothing.
func DocumentID(name string) string {
	id := strings.Map(func(r rune) rune {
		if r > 'z' {
			return -1
		}
		return r
	}, slug(name))
	return strings.Trim(id[:min(len(id), longestID)], "-")
}

func startOf(f *syntax.File) syntax.Place { return f.At(0, 0) }
