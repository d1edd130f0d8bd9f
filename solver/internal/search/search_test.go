package search

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/solver/internal/dual"
	"github.com/gridwright/gridwright/solver/internal/graph"
	"github.com/gridwright/gridwright/solver/internal/reduce"
	"github.com/gridwright/gridwright/solver/internal/sample"
)

// begin returns a search that has only its first tree, and fails the test if it
// ever claims a bound above the minimum.
func begin(t *testing.T, in sample.Instance, minimum int64) *search {
	t.Helper()
	g := in.Graph()
	s := newSearch(g, in.Terminals, Config{Jobs: 1, MaxMemory: 1 << 30, Progress: func(best, lower int64) {
		require.True(t, lower <= minimum && minimum <= best, "%d <= %d <= %d", lower, minimum, best)
	}})
	s.result, _ = firstTree(g, in.Terminals)
	s.setProblem(reduce.New(g, in.Terminals).Without(t.Context(), nil))
	return s
}

func TestBranchingAloneProvesTheMinimum(t *testing.T) {
	for seed := range sample.Seeds(testing.Short(), 1500) {
		in := sample.Mixed(seed, 10+int(seed%5)*15, 9)
		s := begin(t, in, in.Minimum().Cost)
		b := brancher{search: s, open: []branchCase{{p: s.p}}}
		b.run(t.Context(), graph.Inf)
		require.Equal(t, s.result.Cost, s.result.Lower, "seed %d", seed)
	}
}

// Small problems are proven before the first turn, so this takes turns by force.
func TestTurnsBracketTheMinimum(t *testing.T) {
	for seed := range sample.Seeds(testing.Short(), 600) {
		in := sample.Mixed(seed, 100, 9)
		s := begin(t, in, in.Minimum().Cost)
		if s.over(t.Context()) {
			continue
		}
		s.keepMoats(dual.Ascend(t.Context(), s.p, s.nextRoot(), s.MaxMemory))
		p := &proof{search: s, round: 5000, stuck: seed%3 == 0, brancher: brancher{search: s, open: []branchCase{{p: s.p}}}}
		p.turn(t.Context())
		s.polish(t.Context())
		if !s.over(t.Context()) && s.newSubsetSearch(t.Context(), p.pauses(t.Context())).Run(t.Context()) {
			s.settle()
		}
		require.Equal(t, s.result.Cost, s.result.Lower, "seed %d", seed)
	}
}

// Too many terminals for Dreyfus-Wagner: two unrelated exact methods must agree.
func TestFullSearchAgreesWithBranching(t *testing.T) {
	for seed := range sample.Seeds(testing.Short(), 80) {
		in := sample.Mixed(seed, 170, 30)
		result, _ := Run(t.Context(), in.Graph(), in.Terminals, Config{Jobs: 2, MaxMemory: 1 << 30})
		require.Equal(t, result.Cost, result.Lower, "seed %d", seed)
		s := begin(t, in, result.Cost)
		b := brancher{search: s, open: []branchCase{{p: s.p}}}
		b.run(t.Context(), graph.Inf)
		require.Equal(t, result.Cost, s.result.Lower, "seed %d", seed)
	}
}

// A host of terminals takes the path with the searching reductions and the refiner a turn ahead.
func TestHostOfTerminalsAgreesWithBranchingForAnyJobs(t *testing.T) {
	for seed := range sample.Seeds(testing.Short(), 12) {
		in := sample.Grid(seed, 22, 22, 75, seed%3 > 0)
		one, _ := Run(t.Context(), in.Graph(), in.Terminals, Config{Jobs: 1, MaxMemory: 1 << 30})
		many, _ := Run(t.Context(), in.Graph(), in.Terminals, Config{Jobs: 4, MaxMemory: 1 << 30})
		require.Equal(t, one.Cost, one.Lower, "seed %d", seed)
		require.Equal(t, one, many, "seed %d", seed)
		s := begin(t, in, one.Cost) // which fails the test on any bound or tree that disagrees
		b := brancher{search: s, open: []branchCase{{p: s.p}}}
		b.run(t.Context(), 3_000_000)
	}
}

func TestNarrowerAloneProvesTheMinimum(t *testing.T) {
	for seed := range sample.Seeds(testing.Short(), 600) {
		in := sample.Mixed(seed, 24, 9)
		s := begin(t, in, in.Minimum().Cost)
		s.shrink(t.Context())
		if !s.over(t.Context()) {
			new(narrower).run(t.Context(), s, 1<<40)
		}
		require.Equal(t, s.result.Cost, s.result.Lower, "seed %d", seed)
	}
}
