package layouts

import (
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matchRegionRows takes rows such as "north,#ff0000" under a heading that announces regions.
func matchRegionRows(r *facts.Recorder, p piece) reading {
	return plainRows(r, p, lex.RegionTopic, guessRegionColumns)
}

func guessRegionColumns(_ []*syntax.Value, shape string, t lex.Topic) []string {
	if t != lex.RegionTopic {
		return nil
	}
	return map[string][]string{"T": {"name"}, "NT": {"id", "name"}, "TT": {"name", "color"}}[shape]
}
