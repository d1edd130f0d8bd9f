package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/gridwright/gridwright/solver/internal/search"
)

// ErrDisconnected means that no tree joins all the terminals.
var ErrDisconnected = errors.New("solver: the terminals are not connected")

// Options tunes [Steiner]. The zero value is a good choice.
type Options struct {
	// Jobs is the most goroutines to work on; 0 means one per CPU. A proven
	// tree is the same for every value.
	Jobs int
	// MaxMemory limits the search's tables, in bytes; 0 means 2 GiB. Copies of
	// the graph, up to about 300 bytes an edge, and uncollected garbage come on top.
	MaxMemory int64
	// Progress, if set, hears of each better tree or bound. Calls may come from
	// another goroutine, never overlap, and end before Steiner returns.
	Progress func(best, lower int64)
}

// Tree is a tree that joins a set of terminals.
type Tree struct {
	// Cost is the sum of the costs of Nodes, terminals included, and Edges.
	Cost int64
	// Lower is a cost that no tree can beat.
	Lower int64
	// Proven tells that Cost is the minimum; then Lower equals it.
	Proven bool
	// Nodes are in ascending order.
	Nodes []int
	// Edges have U < V and are sorted by U, then V.
	Edges []Edge
}

// Steiner returns the cheapest tree that joins the terminals. If ctx ends or
// memory runs out first, it returns its best tree with Proven false and no error.
// Terminals may repeat; none at all give the empty tree.
//
// On a large graph it returns as soon as ctx ends, and its search may take a
// moment longer to stop. That search no longer reads g or calls Progress.
func Steiner(ctx context.Context, g *Graph, terminals []int, opts Options) (Tree, error) {
	if g.err != nil {
		return Tree{}, g.err
	}
	var terms []int32
	for _, t := range terminals {
		if !g.has(t) {
			return Tree{}, fmt.Errorf("solver: terminal %d is not in a graph of %d nodes", t, len(g.nodeCost))
		}
		terms = append(terms, int32(t))
	}
	slices.Sort(terms)
	terms = slices.Compact(terms)
	if len(terms) == 0 {
		return Tree{Proven: true}, nil
	}
	result, ok := search.Run(ctx, g.compile(), terms, opts.config())
	if !ok {
		return Tree{}, ErrDisconnected
	}
	tree := export(result)
	if err := g.check(tree, terminals); err != nil {
		return Tree{}, fmt.Errorf("solver: internal fault, please report it: %w", err)
	}
	return tree, nil
}

func (o Options) config() search.Config {
	config := search.Config{Jobs: o.Jobs, MaxMemory: o.MaxMemory, Progress: o.Progress}
	if config.Jobs <= 0 {
		config.Jobs = runtime.GOMAXPROCS(0)
	}
	if config.MaxMemory <= 0 {
		config.MaxMemory = 2 << 30
	}
	return config
}

func export(r search.Result) Tree {
	tree := Tree{
		Cost: r.Cost, Lower: r.Lower, Proven: r.Lower == r.Cost,
		Nodes: make([]int, len(r.Nodes)), Edges: make([]Edge, len(r.Edges)),
	}
	for i, v := range r.Nodes {
		tree.Nodes[i] = int(v)
	}
	for i, e := range r.Edges {
		tree.Edges[i] = Edge{U: int(e.U), V: int(e.V), Cost: e.Cost}
	}
	slices.SortFunc(tree.Edges, compareEnds)
	return tree
}

func compareEnds(a, b Edge) int { return cmp.Or(cmp.Compare(a.U, b.U), cmp.Compare(a.V, b.V)) }
