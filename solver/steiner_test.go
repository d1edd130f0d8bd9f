package solver_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/solver"
	"github.com/gridwright/gridwright/solver/internal/sample"
)

func build(in sample.Instance) (*solver.Graph, []int) {
	g := solver.NewGraph(len(in.NodeCost))
	for v, cost := range in.NodeCost {
		g.SetNodeCost(v, cost)
	}
	for _, e := range in.Edges {
		g.AddEdge(int(e.U), int(e.V), e.Cost)
	}
	terminals := make([]int, len(in.Terminals))
	for i, t := range in.Terminals {
		terminals[i] = int(t)
	}
	return g, terminals
}

func solve(ctx context.Context, tb testing.TB, in sample.Instance, opts solver.Options) solver.Tree {
	tb.Helper()
	g, terminals := build(in)
	tree, err := solver.Steiner(ctx, g, terminals, opts)
	require.NoError(tb, err)
	return tree
}

func TestSteinerAgreesWithDreyfusWagner(t *testing.T) {
	for seed := range sample.Seeds(testing.Short(), 4000) {
		in := sample.Mixed(seed, 6+int(seed%7)*20, 1+int(seed%11))
		tree := solve(t.Context(), t, in, solver.Options{})
		require.Equal(t, in.Minimum().Cost, tree.Cost, "seed %d", seed)
		require.True(t, tree.Proven, "seed %d", seed)
		require.Equal(t, tree.Cost, tree.Lower, "seed %d", seed)
	}
}

func TestSameTreeForAnyJobs(t *testing.T) {
	for seed := range sample.Seeds(testing.Short(), 10) {
		in := sample.Grid(seed, 36, 36, 28, seed%2 == 1)
		one := solve(t.Context(), t, in, solver.Options{Jobs: 1})
		require.True(t, one.Proven)
		require.Equal(t, one, solve(t.Context(), t, in, solver.Options{Jobs: 5}), "seed %d", seed)
	}
}

func needsEveryStage() sample.Instance {
	if testing.Short() {
		return sample.Grid(3, 20, 20, 18, true)
	}
	return sample.Grid(3, 36, 36, 28, true)
}

// Cancelling at each report in turn stops the search in each of its stages.
func TestStoppedEarlyItBracketsTheMinimum(t *testing.T) {
	in := needsEveryStage()
	minimum := solve(t.Context(), t, in, solver.Options{}).Cost
	for stopAt, proven := 1, false; !proven; stopAt++ {
		ctx, cancel := context.WithCancel(t.Context())
		var reports [][2]int64
		tree := solve(ctx, t, in, solver.Options{Progress: func(best, lower int64) {
			reports = append(reports, [2]int64{best, lower})
			if len(reports) == stopAt {
				cancel()
			}
		}})
		cancel()
		require.LessOrEqual(t, tree.Lower, minimum)
		require.GreaterOrEqual(t, tree.Cost, minimum)
		require.Equal(t, tree.Lower == tree.Cost, tree.Proven)
		require.Equal(t, [2]int64{tree.Cost, tree.Lower}, reports[len(reports)-1])
		for i, r := range reports[1:] {
			require.True(t, r[0] <= reports[i][0] && r[1] >= reports[i][1] && r != reports[i], "each report is news: %v", reports)
		}
		proven = tree.Proven
		require.False(t, proven && stopAt == 1, "the first report comes before any proof")
	}
}

func TestShortOfMemoryItBracketsTheMinimum(t *testing.T) {
	in := needsEveryStage()
	minimum := solve(t.Context(), t, in, solver.Options{}).Cost
	for _, memory := range []int64{1, 10_000, 300_000} {
		tree := solve(t.Context(), t, in, solver.Options{MaxMemory: memory})
		assert.LessOrEqual(t, tree.Lower, minimum)
		assert.GreaterOrEqual(t, tree.Cost, minimum)
		assert.False(t, tree.Proven && memory == 1)
	}
}

func TestLargeGraphAnswersWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tree := solve(ctx, t, sample.Grid(1, 200, 200, 500, true), solver.Options{Progress: func(_, lower int64) {
		if lower > 0 {
			cancel()
		}
	}})
	assert.False(t, tree.Proven)
	assert.Positive(t, tree.Lower)
}

func TestSteinerOnFewTerminals(t *testing.T) {
	g := solver.NewGraph(4)
	g.SetNodeCost(1, 7)
	g.AddEdge(1, 0, 9)
	g.AddEdge(0, 1, 2)
	g.AddEdge(1, 1, 0)
	for name, c := range map[string]struct {
		terminals []int
		want      solver.Tree
	}{
		"none":     {nil, solver.Tree{Proven: true}},
		"repeated": {[]int{1, 1}, solver.Tree{Cost: 7, Lower: 7, Proven: true, Nodes: []int{1}, Edges: []solver.Edge{}}},
		"parallel": {[]int{1, 0}, solver.Tree{Cost: 9, Lower: 9, Proven: true, Nodes: []int{0, 1}, Edges: []solver.Edge{{U: 0, V: 1, Cost: 2}}}},
	} {
		tree, err := solver.Steiner(t.Context(), g, c.terminals, solver.Options{})
		require.NoError(t, err, name)
		assert.Equal(t, c.want, tree, name)
	}
	_, err := solver.Steiner(t.Context(), g, []int{0, 3}, solver.Options{})
	require.ErrorIs(t, err, solver.ErrDisconnected)
	_, err = solver.Steiner(t.Context(), g, []int{0, 4}, solver.Options{})
	require.ErrorContains(t, err, "terminal 4 is not in a graph of 4 nodes")
}

func TestBadGraphsAreErrors(t *testing.T) {
	for want, spoil := range map[string]func(*solver.Graph){
		"node 2 is not in":    func(g *solver.Graph) { g.AddEdge(0, 2, 1) },
		"node -1 is not in":   func(g *solver.Graph) { g.SetNodeCost(-1, 1) },
		"cost -3 is negative": func(g *solver.Graph) { g.AddEdge(0, 1, -3) },
		"add up to more than": func(g *solver.Graph) { g.AddEdge(0, 1, solver.MaxTotalCost); g.SetNodeCost(0, 1) },
	} {
		g := solver.NewGraph(2)
		spoil(g)
		g.AddEdge(0, 1, 0)
		_, err := solver.Steiner(t.Context(), g, []int{0, 1}, solver.Options{})
		require.ErrorContains(t, err, want)
		require.Equal(t, err, g.Err())
	}
	require.Error(t, solver.NewGraph(-1).Err())
}

func TestAReplacedNodeCostLeavesTheTotal(t *testing.T) {
	g := solver.NewGraph(1)
	g.SetNodeCost(0, solver.MaxTotalCost)
	g.SetNodeCost(0, 5)
	tree, err := solver.Steiner(t.Context(), g, []int{0}, solver.Options{})
	require.NoError(t, err)
	assert.Equal(t, int64(5), tree.Cost)
}

func TestShortestPaths(t *testing.T) {
	g := solver.NewGraph(5)
	for v, cost := range []int64{100, 10, 1, 2, 0} {
		g.SetNodeCost(v, cost)
	}
	g.AddEdge(0, 1, 0)
	g.AddEdge(1, 3, 0)
	g.AddEdge(0, 2, 4)
	g.AddEdge(2, 3, 4)
	paths := g.ShortestPaths(0)
	cost, ok := paths.Cost(3)
	assert.True(t, ok)
	assert.Equal(t, int64(4+1+4+2), cost, "pays the nodes entered, not the start")
	assert.Equal(t, []int{0, 2, 3}, paths.Path(3))
	assert.Equal(t, []int{0}, paths.Path(0))
	for _, to := range []int{-1, 4, 5} {
		assert.Nil(t, paths.Path(to))
	}
	assert.Nil(t, g.ShortestPaths(9).Path(0))
}
