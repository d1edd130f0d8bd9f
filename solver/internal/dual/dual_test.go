package dual_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/solver/internal/dual"
	"github.com/gridwright/gridwright/solver/internal/graph"
	"github.com/gridwright/gridwright/solver/internal/reduce"
	"github.com/gridwright/gridwright/solver/internal/sample"
)

const memory = 1 << 30

// requireFeasible checks from scratch that no arc crosses more than it costs.
func requireFeasible(t *testing.T, p *reduce.Problem, s *dual.Solution) {
	t.Helper()
	load, value := make([]int64, len(p.Arcs)), int64(0)
	for i, moat := range s.Moats {
		depth := make([]int64, p.Len())
		for _, d := range moat {
			depth[d.Node] = d.Width
		}
		require.Zero(t, depth[s.Root])
		require.Equal(t, slices.Max(depth), depth[p.Terminals[i]])
		value += depth[p.Terminals[i]]
		for j, a := range p.Arcs {
			load[j] += max(0, depth[p.Arcs[a.Back].To]-depth[a.To])
		}
	}
	require.Equal(t, value, s.Value)
	for j, a := range p.Arcs {
		cost := (a.Cost + p.NodeCost[p.Arcs[a.Back].To]) << s.Shift
		if s.Slack[j] < 0 || load[j]+s.Slack[j] > cost {
			t.Fatalf("arc %d costs %d, but has load %d and slack %d", j, cost, load[j], s.Slack[j])
		}
	}
}

func TestMoatsAreFeasibleAndSpareAMinimumTree(t *testing.T) {
	for seed := range sample.Seeds(testing.Short(), 400) {
		in := sample.Mixed(seed, 80, 8)
		p, best := reduce.New(in.Graph(), in.Terminals), in.Minimum()
		first := dual.Ascend(t.Context(), p, p.Terminals[0], memory)
		refiner := dual.NewRefiner(first, graph.NewCrew(1))
		require.True(t, refiner.Run(t.Context(), int64(seed%5*(seed%5)+1)*20_000, memory))
		for _, s := range []*dual.Solution{first, refiner.Estimate().Round(t.Context(), memory)} {
			requireFeasible(t, p, s)
			require.LessOrEqual(t, s.Bound()+p.Offset, best.Cost, "seed %d", seed)
			drop, _ := s.Useless(t.Context(), best.Cost-p.Offset)
			for i, a := range in.Graph().Arcs {
				edge := graph.Edge{U: p.Arcs[a.Back].To, V: a.To, Cost: a.Cost}
				if (drop[i] || drop[a.Back]) && slices.Contains(best.Edges, edge) {
					t.Fatalf("seed %d: dropped %v", seed, edge)
				}
			}
		}
	}
}

func TestRefiningClosesWhatAscentLeaves(t *testing.T) {
	var ascentGap, refinedGap int64
	for seed := range uint64(6) {
		in := sample.Grid(seed, 20, 20, 10, seed%2 == 0)
		p, minimum := reduce.New(in.Graph(), in.Terminals), in.Minimum().Cost
		first := dual.Ascend(t.Context(), p, p.Terminals[0], memory)
		refiner := dual.NewRefiner(first, graph.NewCrew(1))
		require.True(t, refiner.Run(t.Context(), 5_000_000, memory))
		ascentGap += minimum - p.Offset - first.Bound()
		refinedGap += minimum - p.Offset - refiner.Estimate().Round(t.Context(), memory).Bound()
	}
	require.Positive(t, ascentGap)
	require.Zero(t, refinedGap)
}

func TestShortOfMemory(t *testing.T) {
	in := sample.Grid(1, 20, 20, 8, true)
	p := reduce.New(in.Graph(), in.Terminals)
	s := dual.Ascend(t.Context(), p, p.Terminals[7], 100)
	require.False(t, s.Recorded)
	require.LessOrEqual(t, s.Bound()+p.Offset, in.Minimum().Cost)
	require.False(t, dual.NewRefiner(dual.Ascend(t.Context(), p, p.Terminals[0], memory), graph.NewCrew(1)).Run(t.Context(), 1, 100))
}

// The grid is large enough for several strips, and the run long enough for the late steps.
func TestRefiningIsTheSameForAnyCrew(t *testing.T) {
	in := sample.Grid(1, 44, 44, 40, true)
	p := reduce.New(in.Graph(), in.Terminals).Without(t.Context(), nil)
	var solutions []*dual.Solution
	for _, size := range []int{1, 4} {
		refiner := dual.NewRefiner(dual.Ascend(t.Context(), p, p.Terminals[0], memory), graph.NewCrew(size))
		for refiner.Sweeps < 100 || (refiner.Sweeps < 1300 && !testing.Short()) {
			require.True(t, refiner.Run(t.Context(), 1, memory))
		}
		solutions = append(solutions, refiner.Estimate().Round(t.Context(), memory))
	}
	requireFeasible(t, p, solutions[0])
	require.Equal(t, solutions[0].Value, solutions[1].Value)
	require.Equal(t, solutions[0].Slack, solutions[1].Slack)
}
