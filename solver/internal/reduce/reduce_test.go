package reduce_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/solver/internal/baseline"
	"github.com/gridwright/gridwright/solver/internal/graph"
	"github.com/gridwright/gridwright/solver/internal/reduce"
	"github.com/gridwright/gridwright/solver/internal/sample"
)

func TestReductionsKeepTheMinimumAndLiftIt(t *testing.T) {
	shrunk := 0
	for seed := range sample.Seeds(testing.Short(), 3000) {
		in := sample.Mixed(seed, 6+int(seed%6)*10, 7)
		p := reduce.New(in.Graph(), in.Terminals)
		p = p.Without(t.Context(), p.OffGridLines())
		cost, nodes, _ := baseline.Solve(t.Context(), p.Graph, p.Terminals, graph.Inf)
		want := in.Minimum().Cost
		require.Equal(t, want, cost+p.Offset, "seed %d", seed)
		require.Equal(t, want, in.Graph().Span(p.Lift(p.Span(nodes, p.Terminals)), in.Terminals).Cost, "seed %d", seed)
		if len(p.Terminals) < len(in.Terminals) {
			shrunk++
		}
	}
	require.Positive(t, shrunk)
}

func TestGridLinesNeedAFullUniformGrid(t *testing.T) {
	lines := func(spoil func(*sample.Instance)) []bool {
		in := sample.Grid(1, 9, 7, 3, false)
		spoil(&in)
		return reduce.New(in.Graph(), in.Terminals).OffGridLines()
	}
	require.Contains(t, lines(func(*sample.Instance) {}), true)
	require.Nil(t, lines(func(in *sample.Instance) { in.Edges[20].Cost++ }), "a dear edge")
	require.Nil(t, lines(func(in *sample.Instance) { in.Edges = in.Edges[:len(in.Edges)-1] }), "a gap")
	require.Nil(t, lines(func(in *sample.Instance) { in.Edges = append(in.Edges, graph.Edge{U: 8, V: 9}) }), "rows that wrap")
	require.Nil(t, lines(func(in *sample.Instance) { in.Edges = append(in.Edges, graph.Edge{U: 20, V: 30}) }), "a diagonal")
	require.Nil(t, lines(func(in *sample.Instance) { in.NodeCost[slices.Index(in.NodeCost, 1)] = 2 }), "terrain")
}

func TestTerminalsThatFallApart(t *testing.T) {
	in := sample.Grid(1, 4, 4, 3, false)
	p := reduce.New(in.Graph(), in.Terminals)
	require.Nil(t, p.Without(t.Context(), graph.Filled(len(p.Arcs), true)))
}

// bruteForce tries every set of nodes, and returns a cheapest tree.
func bruteForce(g *graph.Graph, terminals []int32) graph.Tree {
	best := graph.Tree{Cost: graph.Inf}
	var needed int
	for _, t := range terminals {
		needed |= 1 << t
	}
	in := make([]bool, g.Len())
	for set := needed; set < 1<<g.Len(); set = (set + 1) | needed {
		reached, queue := 1<<terminals[0], []int32{terminals[0]}
		for ; len(queue) > 0; queue = queue[1:] {
			for _, a := range g.Out(queue[0]) {
				if (set&^reached)>>a.To&1 != 0 {
					reached, queue = reached|1<<a.To, append(queue, a.To)
				}
			}
		}
		if reached != set {
			continue
		}
		for v := range in {
			in[v] = set>>v&1 != 0
		}
		tree := g.Span(in, terminals)
		if tree.Cost < best.Cost {
			best = tree
		}
	}
	return best
}

func dreyfusWagner(g *graph.Graph, terminals []int32) graph.Tree {
	_, nodes, _ := baseline.Solve(context.Background(), g, terminals, graph.Inf)
	return g.Span(nodes, terminals)
}

// The samples have ties, free edges and node costs. Brute force judges the small
// ones. Some have not been through the cheap tests, which would leave little to do.
func TestSearchingTestsKeepTheMinimumAloneAndTogether(t *testing.T) {
	applied := map[string]int{}
	for seed := range sample.Seeds(testing.Short(), 2400) {
		in, solve := sample.Mixed(seed, 13, 6), bruteForce
		if seed%3 == 0 {
			in, solve = sample.Mixed(seed, 60, 7), dreyfusWagner
		}
		g := in.Graph()
		want := solve(g, in.Terminals).Cost
		start := reduce.New(g, in.Terminals)
		if seed%5 > 1 {
			start = start.Without(t.Context(), nil)
		} else {
			start = start.Plain()
		}
		for name, test := range reduce.Tests {
			p := test(start, t.Context())
			if p == start {
				continue
			}
			applied[name]++
			tree := solve(p.Graph, p.Terminals)
			require.Equal(t, want, tree.Cost+p.Offset, "%s, seed %d", name, seed)
			require.Equal(t, want, g.Span(p.Lift(tree), in.Terminals).Cost, "%s, seed %d", name, seed)
		}
	}
	for name := range reduce.Tests {
		require.Greater(t, applied[name], 10, name)
	}
}
