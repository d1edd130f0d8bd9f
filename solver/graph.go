// Package solver finds cheapest paths and minimum Steiner trees in undirected
// graphs whose edges and nodes have non-negative whole costs.
//
// [Steiner] is exact and anytime: given long enough it proves its tree the
// cheapest, and stopped early it returns its best tree with a lower bound.
package solver

import "fmt"

// MaxTotalCost is the most that all edges and nodes of a graph may cost
// together. It leaves the solver room to scale and add costs without overflow.
const MaxTotalCost = int64(1) << 50

// Edge joins the nodes U and V in both directions.
type Edge struct {
	U, V int
	Cost int64
}

// Graph is an undirected graph on the nodes 0 to n-1. Once built, it may be
// searched from several goroutines at once.
type Graph struct {
	nodeCost []int64
	edges    []Edge
	total    int64
	err      error
}

// NewGraph returns a graph of free nodes and no edges.
func NewGraph(nodes int) *Graph {
	if nodes < 0 {
		return &Graph{err: fmt.Errorf("solver: a graph cannot have %d nodes", nodes)}
	}
	return &Graph{nodeCost: make([]int64, nodes)}
}

// AddEdge joins u and v. Of parallel edges the cheapest counts, and loops are
// harmless. An unknown node or a bad cost leaves the edge out; see [Graph.Err].
func (g *Graph) AddEdge(u, v int, cost int64) {
	if g.acceptNode(u) && g.acceptNode(v) && g.acceptCost(cost, 0) {
		g.edges = append(g.edges, Edge{U: u, V: v, Cost: cost})
	}
}

// SetNodeCost sets what a path or tree pays for using v. An unknown node or a
// bad cost changes nothing; see [Graph.Err].
func (g *Graph) SetNodeCost(v int, cost int64) {
	if g.acceptNode(v) && g.acceptCost(cost, g.nodeCost[v]) {
		g.nodeCost[v] = cost
	}
}

// Err returns the first fault met while the graph was built: an unknown node,
// a negative cost, or costs past [MaxTotalCost]. [Steiner] returns it too.
func (g *Graph) Err() error { return g.err }

func (g *Graph) has(v int) bool { return v >= 0 && v < len(g.nodeCost) }

func (g *Graph) acceptNode(v int) bool {
	return g.has(v) || g.refuse("node %d is not in a graph of %d nodes", v, len(g.nodeCost))
}

// acceptCost counts a cost towards the total in place of an old one, if it is usable.
func (g *Graph) acceptCost(cost, old int64) bool {
	switch {
	case cost < 0:
		return g.refuse("cost %d is negative", cost)
	case cost-old > MaxTotalCost-g.total:
		return g.refuse("the costs add up to more than %d", MaxTotalCost)
	}
	g.total += cost - old
	return true
}

// refuse keeps the first fault, and returns false.
func (g *Graph) refuse(format string, args ...any) bool {
	if g.err == nil {
		g.err = fmt.Errorf("solver: "+format, args...)
	}
	return false
}
