package importer

import (
	"maps"
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/layouts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// Layouts lists the values of [Options.Layout].
func Layouts() []string { return layouts.Names() }

// Formats lists the values of [Options.Format].
func Formats() []string {
	return []string{"table", "json", "code", "toml", "yaml", "xml", "dot", "stp", "grid", "xlsx"}
}

// checkOptionsUsed warns of an option that names something which the files lack. A sheet's name then
// picks nothing else.
func checkOptionsUsed(r *facts.Recorder, at syntax.Place) {
	if r.Picked {
		r.Only = ""
	} else if r.Only != "" && len(r.Plants)+len(r.Grids) == 0 {
		r.Warnf(at, checkid.ImportSkipped, "there is no sheet %s, so everything was read", lex.Quote(r.Only)).
			Hint("correct --only, or leave it out")
	}
	isUsed := func(file facts.ReadAs) bool { return slices.Contains(file.Layouts, r.Layout) }
	if r.Layout != "" && !slices.ContainsFunc(r.Readings, isUsed) {
		r.Errorf(at, checkid.ImportLayout, "nothing here fits the layout %s", lex.Quote(r.Layout)).
			Hint("leave out --layout, or name the columns with --columns")
	}
	for _, field := range slices.Sorted(maps.Keys(r.Fields)) {
		name := r.Fields[field]
		if !r.HasSeen(name) {
			r.Warnf(at, checkid.ImportSkipped, "there is no column or key %s", lex.Quote(name)).
				Hint("correct --field %s=NAME, or leave it out", field)
		}
	}
}
