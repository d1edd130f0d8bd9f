package subset_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/solver/internal/dual"
	"github.com/gridwright/gridwright/solver/internal/graph"
	"github.com/gridwright/gridwright/solver/internal/reduce"
	"github.com/gridwright/gridwright/solver/internal/sample"
	"github.com/gridwright/gridwright/solver/internal/subset"
)

const memory = 1 << 30

// cheapest runs a search to its end, and returns the cost of its last tree or -1.
func cheapest(t *testing.T, p *reduce.Problem, bounds subset.Bounds, pause func(*subset.Search)) int64 {
	t.Helper()
	cost := int64(-1)
	config := subset.Config{
		Jobs: 3, MaxMemory: memory,
		Found: func(tree graph.Tree) { cost = tree.Cost + p.Offset },
		Pause: func(s *subset.Search) bool { pause(s); return true },
	}
	require.True(t, subset.New(p, bounds, config).Run(t.Context()))
	return cost
}

func carryOn(*subset.Search) {}

func eachProblem(t *testing.T, test func(seed uint64, p *reduce.Problem, minimum int64)) {
	t.Helper()
	for seed := range sample.Seeds(testing.Short(), 800) {
		if in := sample.Mixed(seed, 20+int(seed%5)*25, 9); len(in.Terminals) >= 3 {
			test(seed, reduce.New(in.Graph(), in.Terminals), in.Minimum().Cost)
		}
	}
}

// With a loose limit and no future costs, the exchange rules do all the pruning.
// The huge limit leaves no room for noise, so every tie stays a tie.
func TestExchangeRulesKeepAMinimumTree(t *testing.T) {
	eachProblem(t, func(seed uint64, p *reduce.Problem, minimum int64) {
		for _, limit := range []int64{2 * (minimum - p.Offset), 1 << 53} {
			require.Equal(t, minimum, cheapest(t, p, subset.Bounds{Limit: limit}, carryOn), "seed %d, limit %d", seed, limit)
		}
	})
}

func boundsOf(t *testing.T, moats *dual.Solution, limit int64) subset.Bounds {
	t.Helper()
	drop, _ := moats.Useless(t.Context(), limit)
	return subset.Bounds{Limit: limit, Future: moats.Future(t.Context(), limit), Drop: drop}
}

func TestTightestBoundsKeepAMinimumTree(t *testing.T) {
	eachProblem(t, func(seed uint64, p *reduce.Problem, minimum int64) {
		moats := dual.Ascend(t.Context(), p, p.Terminals[seed%3], memory)
		require.Equal(t, minimum, cheapest(t, p, boundsOf(t, moats, minimum-p.Offset), carryOn), "seed %d", seed)
		require.Equal(t, int64(-1), cheapest(t, p, boundsOf(t, moats, minimum-p.Offset-1), carryOn), "seed %d", seed)
	})
}

func TestTighteningMidwayKeepsAMinimumTree(t *testing.T) {
	eachProblem(t, func(seed uint64, p *reduce.Problem, minimum int64) {
		refiner := dual.NewRefiner(dual.Ascend(t.Context(), p, p.Terminals[seed%3], memory), graph.NewCrew(1))
		tighten := func(s *subset.Search) {
			require.True(t, refiner.Run(t.Context(), 1, memory))
			s.Tighten(t.Context(), boundsOf(t, refiner.Estimate().Round(t.Context(), memory), min(s.Limit, minimum-p.Offset)))
		}
		require.Equal(t, minimum, cheapest(t, p, subset.Bounds{Limit: 2 * (minimum - p.Offset)}, tighten), "seed %d", seed)
	})
}

// Terminals along one row need sets of several words, and have a known minimum.
func TestMoreTerminalsThanOneWordHolds(t *testing.T) {
	const width = 280
	in := sample.Grid(1, width, 3, 1, false)
	in.NodeCost, in.Terminals = graph.Filled(3*width, int64(1)), nil
	for v := int32(width); v < 2*width; v += 2 {
		in.Terminals = append(in.Terminals, v)
	}
	p := reduce.New(in.Graph(), in.Terminals)
	require.Equal(t, int64(width-1), cheapest(t, p, subset.Bounds{Limit: 2 * width}, carryOn))
}

func TestStopsAtItsLimits(t *testing.T) {
	in := sample.Grid(1, 20, 20, 16, true)
	p := reduce.New(in.Graph(), in.Terminals)
	config := subset.Config{Jobs: 1, MaxMemory: 20_000, Found: func(graph.Tree) {}, Pause: func(*subset.Search) bool { return true }}
	require.False(t, subset.New(p, subset.Bounds{Limit: 1000}, config).Run(t.Context()), "out of memory")
	config.MaxMemory, config.Pause = memory, func(s *subset.Search) bool { return s.Size < 3 }
	require.False(t, subset.New(p, subset.Bounds{Limit: 1000}, config).Run(t.Context()), "told to stop")
}
