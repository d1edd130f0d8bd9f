package layouts

import (
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matchGraphML takes an XML file whose root is graphml.
func matchGraphML(r *facts.Recorder, p piece) reading {
	document := p.root.Get("graphml")
	if document == nil || !document.Key.Tag {
		return nil
	}
	return func() {
		root, fault := syntax.GraphML(document)
		readGraph(r, root, fault)
	}
}
