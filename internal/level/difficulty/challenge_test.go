package difficulty_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/internal/testkit/grids"
	"github.com/gridwright/gridwright/levels"
)

func gauge(t *testing.T, rows ...string) difficulty.Challenge {
	l, err := levels.New("test", rows)
	require.NoError(t, err)
	c, err := difficulty.Gauge(t.Context(), l, grids.Solve(t, l).Budget(levels.DefaultMargin))
	require.NoError(t, err)
	return c
}

// middleWay takes 13 by its middle, which is on no direct line, and 15 by a side and the bottom.
func middleWay() []string {
	return []string{"...P...", ".##^##.", ".##.##.", ".##.##.", ".##.##.", ".##.##.", ".##.##.", "B.....B"}
}

func TestIdeas(t *testing.T) {
	for want, rows := range map[difficulty.Idea][]string{
		difficulty.Straight: {"B..P..B"},
		difficulty.Relay:    {"P..B..B"},
		difficulty.Trunk:    {"....B", "P....", "....B"},
		difficulty.Crossing: {"..~.B", "P.~..", "..~.B"},
		difficulty.Climb:    {"..^.B", "P.^..", "..^.B"},
		difficulty.Gap:      {"..#.B", "P....", "..#.B"},
		difficulty.Detour:   {"P.....B", ".#####.", "B.B.B.."},
		difficulty.Junction: middleWay(),
	} {
		assert.Equal(t, want, gauge(t, rows...).Idea, rows)
		assert.NotEmpty(t, want.Phrase())
	}
}

func TestChallengeCountsDecisions(t *testing.T) {
	plain := difficulty.Challenge{Points: 3, TriesToClear: 1, TriesToThreeStars: 1, Idea: difficulty.Relay}
	assert.Equal(t, plain, gauge(t, "P..B..B"))
	assert.Equal(t, 0, gauge(t, "PB").Decisions)

	trap := gauge(t, middleWay()...)
	assert.InDelta(t, 2, trap.MistakeCost, 0)
	assert.Equal(t, 1, trap.Decisions)
	assert.Greater(t, trap.TriesToThreeStars, 1)
}

func TestChallengeIgnoresTurning(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 10 {
		l := grids.Random(rng, 9, 7, 5)
		want, err := difficulty.Gauge(t.Context(), l, 0)
		require.NoError(t, err)
		got, err := difficulty.Gauge(t.Context(), grids.Turned(t, l, rng.IntN(2) == 0), 0)
		require.NoError(t, err)
		assert.Equal(t, want, got, l.Rows())
	}
}

func TestKnowingALevelUniqueChangesNothing(t *testing.T) {
	rng, met := rand.New(rand.NewPCG(4, 4)), 0
	for range 400 {
		l := grids.Random(rng, 7, 6, 5)
		if !difficulty.Unique(t.Context(), l, grids.Solve(t, l)) {
			continue
		}
		want, err := difficulty.Gauge(t.Context(), l, 0)
		require.NoError(t, err)
		got, _, err := difficulty.GaugeIf(t.Context(), l, 0, true, func(difficulty.Idea, int, int) bool { return true })
		require.NoError(t, err)
		assert.Equal(t, want, got, l.Rows())
		met += want.Decisions
	}
	assert.Positive(t, met)
}

func TestLooseCellsMeanSeveralBestTrees(t *testing.T) {
	rng, met := rand.New(rand.NewPCG(2, 2)), map[bool]bool{}
	for range 100 {
		l := grids.Random(rng, 6, 5, 3)
		trees, err := difficulty.BestTrees(t.Context(), l, true)
		require.NoError(t, err)
		s := grids.Solve(t, l)
		unique := difficulty.Unique(t.Context(), l, s)
		assert.Equal(t, []any{s.Minimum, s.Direct, unique}, []any{trees.Minimum, trees.Direct, len(trees.Loose) == 0}, l.Rows())
		met[unique] = true
	}
	assert.Len(t, met, 2)
}

// On a small level, 64 plays of each way all but surely include its luckiest. So the proof
// must hold for a budget just below that, and must never hold for one that a play has kept.
func TestProveTrickyAgreesWithPlays(t *testing.T) {
	const count = 300
	rng, proven := rand.New(rand.NewPCG(3, 3)), 0
	for range count {
		l := grids.Random(rng, 7, 6, 2+rng.IntN(5))
		plays := difficulty.Rate(l, grids.Solve(t, l)).Plays
		best := min(plays[0].Best, plays[1].Best, plays[2].Best)
		require.False(t, difficulty.ProveTricky(l, best), l.Rows())
		if difficulty.ProveTricky(l, best-1) {
			proven++
		}
	}
	assert.Greater(t, proven, count*9/10)
}
