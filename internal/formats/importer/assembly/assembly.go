package assembly

import (
	"cmp"

	"path/filepath"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/boardgamers"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/schema"
)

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
	// Layouts says how each file was read.
	Layouts []facts.ReadAs
	// Diagnostics point into the imported files.
	Diagnostics []schema.Diagnostic
}

// Build makes a map if there is a board, and else a deck or a level.
func Build(r *facts.Recorder, firstFile string) Result {
	isBoard := len(r.Cities)+len(r.Links)+len(r.Regions) > 0
	if len(r.Grids) > 0 && (isBoard || len(r.Plants) > 0) {
		r.Errorf(r.Grids[0].At, checkid.ImportLayout, "this is a level's grid, and the rest is for the board game").
			Hint("import it on its own")
		return Result{}
	}
	head := header{Version: schema.Version, Name: cmp.Or(r.Name, r.Title.Str())}
	head.ID = cmp.Or(r.ID, lex.DocumentID(r.TitleID.Str()), lex.DocumentID(head.Name), lex.DocumentID(stem(firstFile)),
		"imported")
	head.Name = lex.Shorten(head.Name, lex.LongestName-1)
	switch {
	case r.Online != nil:
		return buildOnline(r)
	case isBoard:
		return buildMap(r, head)
	case len(r.Plants) > 0:
		return buildDeck(r, head)
	case len(r.Grids) > 0:
		return buildLevel(r, head)
	case len(r.Land) > 0:
		r.Errorf(r.LandAt, checkid.ImportLayout, "there is an outline, but no cities").
			Hint(`import a table of cities with it, or let "gridwright new map --place FILE" find some`)
	}
	return Result{}
}

func buildOnline(r *facts.Recorder) Result {
	m := r.Online
	head := header{Kind: "map", Version: schema.Version, Name: lex.Shorten(cmp.Or(r.Name, m.Name), lex.LongestName-1)}
	head.ID = cmp.Or(r.ID, lex.DocumentID(head.Name), "imported")
	doc := struct {
		header
		*boardgamers.Map
	}{head, m}
	summary := english.Count(len(m.Cities), "city", "cities") + " and " + english.Count(len(m.Connections), "connection")
	return Result{Kind: head.Kind, Document: marshal(doc), Summary: summary}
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
	i := strings.LastIndexAny(name, "._- ")
	if i > 0 && lex.TopicWords(name[i+1:]).IsTable() {
		return name[:i]
	}
	return name
}
