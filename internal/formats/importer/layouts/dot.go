package layouts

import (
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matchDOT takes a Graphviz file.
func matchDOT(r *facts.Recorder, p piece) reading {
	if p.format != "dot" {
		return nil
	}
	return func() {
		root, fault := syntax.DOT(p.file)
		readGraph(r, root, fault)
	}
}
