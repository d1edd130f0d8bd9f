package layouts

import (
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// Understood is the hint for a file that fits no layout.
const Understood = `the layouts understood are rows of "city city cost"; rows of a city with its region and position; ` +
	`a cost matrix; a city mapped to its neighbours and costs; a pair of names mapped to a cost; ` +
	`records with two ends and a cost in JSON, TOML, YAML or XML; DOT; GraphML; GeoJSON; a table of plants; an ASCII grid; a Tiled map. ` +
	`Name unusual columns or keys with --columns or --field`

// ReadText reads a decoded file in a format.
func ReadText(r *facts.Recorder, f *syntax.File, format string) {
	r.DecimalComma = false
	if offer(r, piece{stage: wholeText, at: facts.StartOf(f), file: f, format: format}) {
		return
	}
	if format == "table" {
		readTables(r, f)
		return
	}
	root, fault := parse(r, f, format)
	if !r.Fault(fault) {
		offer(r, piece{stage: wholeTree, at: facts.StartOf(f), root: root})
	}
}

func parse(r *facts.Recorder, f *syntax.File, format string) (*syntax.Value, *syntax.Fault) {
	switch format {
	case "toml":
		return syntax.TOML(f)
	case "yaml":
		return syntax.YAML(f)
	case "xml":
		return syntax.XML(f)
	case "code":
		root, skipped, fault := syntax.Script(f)
		if len(skipped) > 0 && fault == nil {
			r.Warnf(skipped[0], checkid.ImportSkipped, "skipped %s of code, starting here", english.Count(len(skipped), "line")).
				Hint("only literal lists and objects are read; check that this code adds nothing to them")
		}
		return root, fault
	}
	return syntax.JSON(f)
}
