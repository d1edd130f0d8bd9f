package narrow_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/solver/internal/dual"
	"github.com/gridwright/gridwright/solver/internal/graph"
	"github.com/gridwright/gridwright/solver/internal/narrow"
	"github.com/gridwright/gridwright/solver/internal/reduce"
	"github.com/gridwright/gridwright/solver/internal/sample"
)

const memory = 1 << 30

// eachProblem gives a test problems with their minimum, and moats from the ascent or the refiner.
func eachProblem(t *testing.T, nodes int, test func(seed uint64, p *reduce.Problem, moats *dual.Solution, minimum int64)) {
	t.Helper()
	for seed := range sample.Seeds(testing.Short(), 600) {
		in := sample.Mixed(seed, nodes, 8)
		p := reduce.New(in.Graph(), in.Terminals)
		moats := dual.Ascend(t.Context(), p, p.Terminals[int(seed)%len(p.Terminals)], memory)
		if seed%3 == 0 {
			refiner := dual.NewRefiner(moats, graph.NewCrew(1))
			require.True(t, refiner.Run(t.Context(), 1, memory))
			moats = refiner.Estimate().Round(t.Context(), memory)
		}
		test(seed, p, moats, in.Minimum().Cost-p.Offset)
	}
}

func search(t *testing.T, p *reduce.Problem, moats *dual.Solution, cost int64, states int) narrow.Result {
	t.Helper()
	plan, ok := narrow.NewPlan(t.Context(), p, moats.Root, moats.UselessArcs(t.Context(), cost), graph.Inf)
	require.True(t, ok)
	result := plan.Search(t.Context(), moats, narrow.Limits{Cost: cost, States: states, Work: graph.Inf, Memory: memory})
	require.True(t, result.Finished)
	return result
}

func TestWithRoomForAllStatesItIsExact(t *testing.T) {
	eachProblem(t, 14, func(seed uint64, p *reduce.Problem, moats *dual.Solution, minimum int64) {
		for _, limit := range []int64{minimum, minimum + minimum/8} {
			result := search(t, p, moats, limit, 1<<20)
			require.NotEmpty(t, result.Tree.Nodes, "seed %d", seed)
			require.Equal(t, []int64{minimum, minimum}, []int64{result.Tree.Cost, result.Lower}, "seed %d", seed)
		}
		result := search(t, p, moats, minimum-1, 1<<20)
		require.Empty(t, result.Tree.Nodes, "seed %d", seed)
		require.Equal(t, minimum, result.Lower, "seed %d", seed)
	})
}

func TestWithFewStatesItBracketsTheMinimum(t *testing.T) {
	var open, proven int
	eachProblem(t, 36, func(seed uint64, p *reduce.Problem, moats *dual.Solution, minimum int64) {
		result := search(t, p, moats, minimum+minimum/4, 1<<(seed%7))
		require.LessOrEqual(t, result.Lower, minimum, "seed %d", seed)
		if len(result.Tree.Nodes) > 0 && result.Tree.Cost == result.Lower {
			proven++
		} else {
			open++
		}
	})
	require.Positive(t, open)
	require.Positive(t, proven)
}

func TestStopsAtItsLimits(t *testing.T) {
	plan := func(side int, work int64) (*narrow.Plan, *dual.Solution, bool) {
		in := sample.Grid(1, side, side, 9, false)
		p := reduce.New(in.Graph(), in.Terminals)
		plan, ok := narrow.NewPlan(t.Context(), p, p.Terminals[0], make([]bool, len(p.Arcs)), work)
		return plan, dual.Ascend(t.Context(), p, p.Terminals[0], memory), ok
	}
	_, _, ok := plan(narrow.MaxWidth+1, graph.Inf)
	require.False(t, ok, "too wide")
	_, _, ok = plan(8, 100)
	require.False(t, ok, "out of work")
	small, moats, ok := plan(8, graph.Inf)
	require.True(t, ok)
	for _, limits := range []narrow.Limits{{Work: 100, Memory: memory}, {Work: graph.Inf, Memory: 100}} {
		limits.Cost, limits.States = 1000, 100
		require.False(t, small.Search(t.Context(), moats, limits).Finished)
	}
}
