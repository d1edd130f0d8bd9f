package generate_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/internal/level/generate"
	"github.com/gridwright/gridwright/internal/testkit/grids"
	"github.com/gridwright/gridwright/levels"
)

func growing(count, side, buildings int) generate.Request {
	r := request(6, 6, 3, count)
	r.LastSize, r.LastBuildings, r.Pack, r.Unique = generate.Size{Width: side, Height: side}, buildings, true, true
	return r
}

func TestASearchedPackRises(t *testing.T) {
	r := growing(9, 9, 5)
	made, err := generate.Run(t.Context(), r)
	require.NoError(t, err)
	var points, widths, buildings []int
	for i, m := range made {
		l, err := m.Full()
		require.NoError(t, err)
		assert.True(t, difficulty.Unique(t.Context(), l, grids.Solve(t, l)), l.Rows())
		challenge, err := difficulty.Gauge(t.Context(), l, l.Budget)
		require.NoError(t, err)
		assert.Equal(t, challenge, *m.Challenge)
		assert.True(t, i == 0 || made[i-1].Challenge.Idea != challenge.Idea, "neighbours differ in their idea")
		points, widths = append(points, challenge.Points), append(widths, l.Width)
		buildings = append(buildings, len(l.Buildings))
	}
	assert.IsNonDecreasing(t, points)
	assert.Equal(t, []int{6, 6, 7, 7, 8, 8, 8, 9, 9}, widths)
	assert.Equal(t, []int{3, 3, 4, 4, 4, 4, 5, 5, 5}, buildings)
}

func TestTrickyLevelsDefeatSimplePlay(t *testing.T) {
	r := request(10, 10, 7, 1)
	r.Tricky = true
	made, err := generate.Run(t.Context(), r)
	require.NoError(t, err)
	for _, play := range made[0].Rating.Plays {
		assert.Greater(t, play.Best, made[0].Budget, play.Strategy)
	}
}

func TestASearchIsTheSameForAnyJobs(t *testing.T) {
	r := growing(8, 8, 4)
	r.Grade, r.Jobs = difficulty.Medium, 1
	alone, err := generate.Run(t.Context(), r)
	require.NoError(t, err)
	r.Jobs = 4
	together, err := generate.Run(t.Context(), r)
	require.NoError(t, err)
	assert.Equal(t, alone, together)
}

func TestAmendments(t *testing.T) {
	for _, id := range []string{"stage-12", "stage-20"} {
		l, err := content.Level(id)
		require.NoError(t, err)
		if !difficulty.Unique(t.Context(), l, grids.Solve(t, l)) {
			a, err := generate.MakeUnique(t.Context(), l)
			require.NoError(t, err)
			assert.LessOrEqual(t, len(a.Changed), 8, id)
			l, err = levels.New(id, a.Grid)
			require.NoError(t, err)
		}
		_, err = generate.MakeUnique(t.Context(), l)
		require.ErrorContains(t, err, "already")

		a, err := generate.MakeHarder(t.Context(), l)
		require.NoError(t, err)
		assert.Greater(t, a.After.Points, a.Before.Points)
		assert.LessOrEqual(t, len(a.Changed), 6)
		harder, err := levels.New(id, a.Grid)
		require.NoError(t, err)
		s := grids.Solve(t, harder)
		assert.Equal(t, s.Budget(levels.DefaultMargin), a.Budget)
		assert.True(t, difficulty.Unique(t.Context(), harder, s))
	}
}

func BenchmarkSixtyUniqueLevels(b *testing.B) {
	r := growing(60, 16, 10)
	r.Jobs = runtime.GOMAXPROCS(0)
	for b.Loop() {
		_, err := generate.Run(b.Context(), r)
		require.NoError(b, err)
	}
}
