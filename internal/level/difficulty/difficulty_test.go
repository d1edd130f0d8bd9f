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

func TestWorkedExamples(t *testing.T) {
	for name, c := range map[string]struct {
		rows  []string
		best  []int
		grade difficulty.Grade
		score int
	}{
		"a straight line": {[]string{"P..B..B"}, []int{4, 4, 4}, difficulty.Easy, 0},
		// The near building's own line costs 4 and serves nothing; the trunk costs 7 and its spur 2.
		"only the trunk wins": {[]string{"...B.....", ".##^^....", "P.......B"}, []int{11, 10, 9}, difficulty.Easy, 6},
		// Each line is cheaper round the outside (6) than over the hill (7), but the hill joins all for 10.
		"every way loses": {[]string{"...P...", ".##.##.", ".##.##.", ".#.^.#.", "B..#..B"}, []int{12, 12, 12}, difficulty.Hard, 82},
	} {
		l := grids.New(t, c.rows...)
		r := difficulty.Rate(l, grids.Solve(t, l))
		assert.Equal(t, c.best, []int{r.Plays[0].Best, r.Plays[1].Best, r.Plays[2].Best}, name)
		assert.Equal(t, c.grade, r.Grade, name)
		assert.Equal(t, c.score, r.Score, name)
	}
}

func TestTieBetweenOldAndNewWire(t *testing.T) {
	// Once the middle building is joined, the right-hand one costs 7 from above and
	// from below. Only the line from below also leads towards the bottom left.
	l := grids.New(t,
		"B.#........B", "..#..P....#.", "..^^...#.B#.", "..#^^^.#..#.", "..#....#..#.",
		"..........#.", "......^^..#.", "....^^^^B.#.", "....###..^#B", ".B.......^^.")
	nearest := difficulty.Rate(l, grids.Solve(t, l)).Plays[1]
	assert.Equal(t, []int{33, 35}, []int{nearest.Best, nearest.Worst})
}

func TestRatingProperties(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	seen := map[difficulty.Grade]bool{}
	for range 300 {
		l := grids.Random(rng, 4+rng.IntN(6), 4+rng.IntN(6), 1+rng.IntN(7))
		s := grids.Solve(t, l)
		r := difficulty.Rate(l, s)
		seen[r.Grade] = true
		beaten := false
		for _, p := range r.Plays {
			require.True(t, s.Minimum <= p.Best && float64(p.Best) <= p.Mean && p.Mean <= float64(p.Worst) && p.Worst <= s.Direct, "%v %+v", l.Rows(), p)
			beaten = beaten || p.Best == s.Minimum
		}
		require.Equal(t, !beaten, r.Grade == difficulty.Hard)
		require.Equal(t, r.Grade, difficulty.Grades()[r.Score/33])
		require.Equal(t, r, difficulty.Rate(grids.Turned(t, l, rng.IntN(2) == 0), levels.Solution{Minimum: s.Minimum}))
		for _, wanted := range difficulty.Grades() {
			_, ok := difficulty.RateIf(l, s, wanted)
			require.Equal(t, wanted == r.Grade, ok)
		}
	}
	assert.Len(t, seen, 3)
}

func BenchmarkRate(b *testing.B) {
	for name, size := range map[string][2]int{"12x12": {12, 6}, "50x50": {50, 40}} {
		l := grids.Random(rand.New(rand.NewPCG(1, 1)), size[0], size[0], size[1])
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				difficulty.Rate(l, levels.Solution{})
			}
		})
	}
}
