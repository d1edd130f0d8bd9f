package baseline_test

import (
	"cmp"
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/unionfind"
	"github.com/gridwright/gridwright/solver/internal/baseline"
	"github.com/gridwright/gridwright/solver/internal/graph"
	"github.com/gridwright/gridwright/solver/internal/sample"
)

// bruteForce spans every set of nodes that holds the terminals.
func bruteForce(in sample.Instance) int64 {
	edges := slices.SortedFunc(slices.Values(in.Edges), func(a, b graph.Edge) int { return cmp.Compare(a.Cost, b.Cost) })
	required := 0
	for _, t := range in.Terminals {
		required |= 1 << t
	}
	best := graph.Inf
	for set := required; set < 1<<len(in.NodeCost); set = (set + 1) | required {
		var cost int64
		pieces := 0
		for v, c := range in.NodeCost {
			if set>>v&1 == 1 {
				cost, pieces = cost+c, pieces+1
			}
		}
		groups := unionfind.New(len(in.NodeCost))
		for _, e := range edges {
			if set>>e.U&1 == 1 && set>>e.V&1 == 1 && groups.Join(e.U, e.V) {
				cost, pieces = cost+e.Cost, pieces-1
			}
		}
		if pieces == 1 {
			best = min(best, cost)
		}
	}
	return best
}

func TestAgreesWithBruteForce(t *testing.T) {
	for seed := range sample.Seeds(testing.Short(), 1000) {
		in := sample.Mixed(seed, 16, 7)
		cost, nodes, ok := baseline.Solve(t.Context(), in.Graph(), in.Terminals, 1<<30)
		require.True(t, ok)
		require.Equal(t, bruteForce(in), cost, "seed %d", seed)
		require.Equal(t, cost, in.Graph().Span(nodes, in.Terminals).Cost, "seed %d", seed)
	}
}

func TestGivesUp(t *testing.T) {
	in := sample.Grid(1, 9, 9, 8, false)
	_, _, ok := baseline.Solve(t.Context(), in.Graph(), in.Terminals, 1000)
	require.False(t, ok, "out of memory")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, ok = baseline.Solve(ctx, in.Graph(), in.Terminals, 1<<30)
	require.False(t, ok, "cancelled")
}
