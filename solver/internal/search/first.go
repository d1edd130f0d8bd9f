package search

import (
	"github.com/gridwright/gridwright/internal/unionfind"
	"github.com/gridwright/gridwright/solver/internal/graph"
)

// The values of a node's arc towards its terminal that are not arcs.
const (
	unseen = -1
	inTree = -2
)

// firstTree joins the terminals in one linear pass, so that there is a fair
// answer however early the search ends. It grows a region round each terminal,
// step by step, and links two regions where they first touch. It reports false
// if the terminals are apart.
func firstTree(g *graph.Graph, terminals []int32) (Result, bool) {
	via, region := graph.Filled(g.Len(), int32(unseen)), make([]int32, g.Len())
	queue := append(make([]int32, 0, g.Len()), terminals...)
	var r Result
	for i, t := range terminals {
		via[t], region[t] = inTree, int32(i)
		r.Lower += g.NodeCost[t]
	}
	take := func(v int32, a graph.Arc) {
		r.Edges = append(r.Edges, graph.Edge{U: min(v, a.To), V: max(v, a.To), Cost: a.Cost})
		r.Cost += a.Cost
	}
	groups, apart := unionfind.New(len(terminals)), len(terminals)-1
	for head := 0; head < len(queue) && apart > 0; head++ {
		v := queue[head]
		for _, a := range g.Out(v) {
			if via[a.To] == unseen {
				via[a.To], region[a.To], queue = a.Back, region[v], append(queue, a.To)
			} else if region[v] != region[a.To] && groups.Join(region[v], region[a.To]) {
				apart--
				take(v, a)
				for _, w := range [...]int32{v, a.To} {
					for via[w] != inTree {
						step := g.Arcs[via[w]]
						take(w, step)
						via[w], w = inTree, step.To
					}
				}
			}
		}
	}
	r.Nodes = make([]int32, 0, len(r.Edges)+1)
	for v, mark := range via {
		if mark == inTree {
			r.Nodes = append(r.Nodes, int32(v))
			r.Cost += g.NodeCost[v]
		}
	}
	return r, apart == 0
}
