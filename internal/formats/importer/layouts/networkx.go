package layouts

import (
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matchNetworkX takes the JSON of that library's node_link_data and adjacency_data.
func matchNetworkX(r *facts.Recorder, p piece) reading {
	if !syntax.IsNetworkX(p.root) {
		return nil
	}
	return func() { readGraph(r, syntax.NetworkX(p.root), nil) }
}
