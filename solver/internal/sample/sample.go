// Package sample makes seeded random Steiner problems for tests and benchmarks.
package sample

import (
	"math/rand/v2"
	"slices"

	"github.com/gridwright/gridwright/internal/unionfind"
	"github.com/gridwright/gridwright/solver/internal/graph"
)

// Instance is a problem whose terminals are distinct and in ascending order.
type Instance struct {
	NodeCost  []int64
	Edges     []graph.Edge
	Terminals []int32
}

// Graph builds the instance's graph.
func (in Instance) Graph() *graph.Graph { return graph.New(in.NodeCost, in.Edges) }

// Mixed returns a connected problem of up to about the given size. Its kind
// depends on the seed: open and rough grids, and sparse and dense graphs, with
// ties, free edges, parallel edges, loops, dear terminals and huge costs.
func Mixed(seed uint64, nodes, terminals int) Instance {
	rng := rand.New(rand.NewPCG(seed, 1))
	n, k := nodes/2+1+rng.IntN(nodes/2), terminals/2+1+rng.IntN((terminals+1)/2)
	width := 2
	for (width+1)*(width+1) <= n {
		width++
	}
	switch seed % 8 {
	case 0:
		return Grid(seed, width, n/width, k, false)
	case 1, 2:
		return Grid(seed, width, n/width, k, true)
	}
	edgeCosts := [][2]int64{{0, 2}, {1, 1}, {1, 2}, {0, 9}, {100, 20}, {1 << 38, 3}}[rng.IntN(6)]
	nodeCosts := [][2]int64{{0, 1}, {0, 1}, {0, 2}, {1, 3}, {0, 50}}[rng.IntN(5)]
	scale := int64(1)
	if rng.IntN(8) == 0 && edgeCosts[0] < 100 {
		scale = 1 << 36
	}
	in := Instance{NodeCost: make([]int64, n)}
	join := func(u, v int) {
		in.Edges = append(in.Edges, graph.Edge{U: int32(u), V: int32(v), Cost: scale * (edgeCosts[0] + rng.Int64N(edgeCosts[1]))})
	}
	for v := range n {
		in.NodeCost[v] = scale * (nodeCosts[0] + rng.Int64N(nodeCosts[1]))
		join(v, rng.IntN(max(1, v)))
	}
	in.Terminals = pick(rng, n, k)
	for range n * (1 + rng.IntN(6)) / 2 {
		// Few edges between terminals leave more to decide.
		u, v := rng.IntN(n), rng.IntN(n)
		if !slices.Contains(in.Terminals, int32(u)) || !slices.Contains(in.Terminals, int32(v)) {
			join(u, v)
		}
	}
	return in
}

// Grid returns a level as the puzzle states it: free edges, free terminals and
// cells that cost 1. A rough one also has cells that cost 2, and walls.
func Grid(seed uint64, width, height, terminals int, rough bool) Instance {
	rng := rand.New(rand.NewPCG(seed, 2))
	for {
		var in Instance
		id := graph.Filled(width*height, int32(-1))
		for cell := range id {
			if rough && rng.IntN(10) == 0 {
				continue
			}
			id[cell] = int32(len(in.NodeCost))
			in.NodeCost = append(in.NodeCost, 1)
			if rough && rng.IntN(4) == 0 {
				in.NodeCost[id[cell]] = 2
			}
			if cell%width > 0 && id[cell-1] >= 0 {
				in.Edges = append(in.Edges, graph.Edge{U: id[cell-1], V: id[cell]})
			}
			if cell >= width && id[cell-width] >= 0 {
				in.Edges = append(in.Edges, graph.Edge{U: id[cell-width], V: id[cell]})
			}
		}
		in.Terminals = pick(rng, len(in.NodeCost), terminals)
		for _, t := range in.Terminals {
			in.NodeCost[t] = 0
		}
		if in.connected() {
			return in
		}
	}
}

func pick(rng *rand.Rand, nodes, count int) []int32 {
	var picked []int32
	for _, v := range rng.Perm(nodes)[:min(count, nodes)] {
		picked = append(picked, int32(v))
	}
	slices.Sort(picked)
	return picked
}

func (in Instance) connected() bool {
	groups := unionfind.New(len(in.NodeCost))
	for _, e := range in.Edges {
		groups.Join(e.U, e.V)
	}
	return len(in.Terminals) > 0 && !slices.ContainsFunc(in.Terminals, func(t int32) bool {
		return groups.Find(t) != groups.Find(in.Terminals[0])
	})
}
