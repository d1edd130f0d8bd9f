package maps

import (
	"slices"

	"github.com/gridwright/gridwright/schema"
)

// Blame returns, of some values that clash, the one that an author can best change: the
// first in the map's own file, or else in any file that is not built in, or else in any
// layer above the base game. It returns nil if only the base game gives them.
func (v *Variant) Blame(nodes ...*schema.Node) *schema.Node {
	authored := func(n *schema.Node) bool { return !schema.IsBuiltin(n.Document().Name) }
	inMap := func(n *schema.Node) bool { return authored(n) && n.Document() == v.Map.Doc }
	for _, preferred := range []func(*schema.Node) bool{inMap, authored, v.Own} {
		i := slices.IndexFunc(nodes, func(n *schema.Node) bool { return n.Document() != nil && preferred(n) })
		if i >= 0 {
			return nodes[i]
		}
	}
	return nil
}
