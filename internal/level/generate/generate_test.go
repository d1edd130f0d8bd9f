package generate_test

import (
	"context"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine/puzzle"
	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/internal/level/generate"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/grids"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/validate"
)

func request(width, height, buildings, count int) generate.Request {
	return generate.Request{
		Size: generate.Size{Width: width, Height: height}, Buildings: buildings, Count: count,
		Terrain: generate.Mixed, Seed: 1, Margin: levels.DefaultMargin, Prefix: "x", First: 1, Jobs: 2,
	}
}

// level is a generated level, read back from its file.
type level struct {
	*levels.Level
	made generate.Level
}

func run(t *testing.T, r generate.Request) (read []level) {
	if testing.Short() {
		r.Count = min(r.Count, 12)
	}
	made, err := generate.Run(t.Context(), r)
	require.NoError(t, err)
	require.Len(t, made, r.Count)
	for _, m := range made {
		data, err := m.Marshal()
		require.NoError(t, err)
		l, diags := levels.Decode(testkit.Parse(t, string(data)))
		require.Empty(t, diags)
		read = append(read, level{l, m})
	}
	return read
}

func files(made []level) (texts []string) {
	for _, l := range made {
		texts = append(texts, string(l.Doc.Bytes()))
	}
	return texts
}

func TestLevelsKeepThePromises(t *testing.T) {
	for _, r := range []generate.Request{request(12, 12, 6, 40), request(4, 4, 2, 60), request(5, 5, 8, 10), request(14, 3, 4, 10)} {
		var set validate.Set
		made := run(t, r)
		for i, text := range files(made) {
			l, s := made[i], grids.Solve(t, made[i].Level)
			require.Equal(t, []int{r.Size.Width, r.Size.Height, r.Buildings}, []int{l.Width, l.Height, len(l.Buildings)})
			require.True(t, s.Minimum == l.made.Minimum && s.Minimum < l.Budget && l.Budget < s.Direct, text)
			require.NoError(t, puzzle.Verify(l.Level, s))
			doc, diags := validate.Bytes(t.Context(), l.ID, []byte(text), validate.Options{})
			require.Empty(t, append(diags, set.Add(doc)...), text)
		}
	}
}

func TestSameSeedSameBytes(t *testing.T) {
	r := request(4, 4, 2, 80) // small enough for repeats to need replacing
	want := files(run(t, r))
	for _, r.Jobs = range []int{1, 7} {
		assert.Equal(t, want, files(run(t, r)))
	}
	first := run(t, r)[0].Rows()
	r.Seed++
	assert.NotEqual(t, first, run(t, r)[0].Rows())
}

func TestDifficultyAndPack(t *testing.T) {
	r := request(9, 9, 5, 9)
	for _, r.Grade = range difficulty.Grades() {
		for _, l := range run(t, r) {
			rating := difficulty.Rate(l.Level, grids.Solve(t, l.Level))
			assert.Equal(t, r.Grade, rating.Grade)
			assert.Greater(t, rating.Plays[0].Mean, float64(l.Budget), "separate lines overrun on the board too")
		}
	}
	r.Grade, r.Pack, r.First = "", true, 95
	pack := run(t, r)
	for i, l := range pack {
		assert.Equal(t, difficulty.Grades()[i/3], l.made.Rating.Grade)
		assert.Equal(t, 95+i, l.Order)
		assert.LessOrEqual(t, pack[max(i-1, 0)].made.Rating.Score, l.made.Rating.Score)
	}
	assert.Equal(t, []string{"x-095", "x-103"}, []string{pack[0].ID, pack[8].ID})
}

// patches returns the groups of side-by-side cells whose letters pass a test.
func patches(l *levels.Level, belongs func(rune) bool) (groups [][]levels.Cell) {
	seen := map[levels.Cell]bool{}
	for i := range l.Width * l.Height {
		var group []levels.Cell
		for queue := []levels.Cell{l.CellAt(i)}; len(queue) > 0; queue = queue[1:] {
			if c := queue[0]; l.Contains(c) && belongs(l.At(c)) && !seen[c] {
				around := c.Neighbors()
				seen[c], group, queue = true, append(group, c), append(queue, around[:]...)
			}
		}
		if group != nil {
			groups = append(groups, group)
		}
	}
	return groups
}

func TestLandscapes(t *testing.T) {
	r := request(12, 10, 4, 40)
	require.NoError(t, r.Terrain.Set("Rivers, wall"))
	for _, l := range run(t, r) {
		rivers := patches(l.Level, func(letter rune) bool { return letter == levels.River })
		require.Len(t, rivers, 1, l.Rows())
		rows, cols := map[int]bool{}, map[int]bool{}
		for _, c := range rivers[0] {
			rows[c.Row], cols[c.Col] = true, true
		}
		assert.True(t, len(rows) == l.Height || len(cols) == l.Width, "the river runs from edge to edge: %v", l.Rows())

		walls := patches(l.Level, func(letter rune) bool { return letter == levels.Blocked })
		assert.NotEmpty(t, walls)
		assert.False(t, slices.ContainsFunc(walls, func(wall []levels.Cell) bool { return len(wall) < 2 }), "no lone blocks: %v", l.Rows())
		assert.Len(t, patches(l.Level, func(letter rune) bool { return letter != levels.Blocked }), 1, "nothing is closed in: %v", l.Rows())
		assert.Empty(t, patches(l.Level, func(letter rune) bool { return letter == levels.Hill }))
	}
}

func TestRefusals(t *testing.T) {
	for reason, change := range map[string]func(*generate.Request){
		"50 buildings do not fit on 5x5": func(r *generate.Request) { r.Buildings = 50 },
		"at least 2 buildings":           func(r *generate.Request) { r.Buildings = 1 },
		"at most 80 buildings":           func(r *generate.Request) { *r = request(50, 50, 81, 1) },
		"cells on each side":             func(r *generate.Request) { r.Size.Width = 101 },
		"cannot start an id":             func(r *generate.Request) { r.Prefix = "../up" },
		"was hard":                       func(r *generate.Request) { r.Terrain, r.Grade = 0, difficulty.Hard },
		"left room":                      func(r *generate.Request) { r.Terrain, r.Buildings = generate.Rivers, 22 },
		"levels found before it":         func(r *generate.Request) { *r = request(3, 3, 2, 50); r.Terrain = 0 },
		"took too long":                  func(r *generate.Request) { *r = request(90, 90, 70, 1); r.Timeout = time.Nanosecond },
	} {
		exhaustive := reason == "was hard" || reason == "levels found before it"
		if exhaustive && testing.Short() {
			continue
		}
		r := request(5, 5, 2, 1)
		change(&r)
		_, err := generate.Run(t.Context(), r)
		assert.ErrorContains(t, err, reason)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := generate.Run(ended, request(12, 12, 6, 1000))
	assert.ErrorIs(t, err, context.Canceled)
}

func TestTheFirstLevelsRefusalIsGivenForAnyJobs(t *testing.T) {
	// Here some searches find no room, and others no level of the grade.
	r := request(5, 5, 14, 1)
	r.Terrain, r.Grade = generate.Rivers|generate.Hills|generate.Walls, difficulty.Medium
	reasons := map[string]bool{}
	for r.Seed = 1; r.Seed <= 8; r.Seed++ {
		r.Count, r.Jobs = 1, 1
		_, first := generate.Run(t.Context(), r)
		require.Error(t, first)
		reasons[first.Error()] = true
		r.Count, r.Jobs = 4, 4
		_, err := generate.Run(t.Context(), r)
		assert.Equal(t, first, err)
	}
	assert.Len(t, reasons, 2)
}

func TestARunKeepsAboutAByteForEachCell(t *testing.T) {
	inUse := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	r := request(100, 100, 2, 40)
	r.Terrain = 0
	before := inUse()
	made, err := generate.Run(t.Context(), r)
	require.NoError(t, err)
	assert.Less(t, inUse()-before, int64(2*100*100*r.Count))
	runtime.KeepAlive(made)
}

// FuzzFlags holds that whatever a flag accepts, it prints in a form that it reads back.
func FuzzFlags(f *testing.F) {
	for _, seed := range []string{"12x10", "8", "9 × 9", "0x0", "rivers,hills", "all", "none", "mixed,walls"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		var size, sizeAgain generate.Size
		if size.Set(value) == nil {
			require.NoError(t, sizeAgain.Set(size.String()))
			require.Equal(t, size, sizeAgain)
		}
		var terrain, terrainAgain generate.Terrain
		if terrain.Set(value) == nil {
			require.NoError(t, terrainAgain.Set(terrain.String()))
			require.Equal(t, terrain, terrainAgain)
		}
	})
}

// BenchmarkThousand makes 1,000 levels of 12x12 with 6 buildings on one core.
func BenchmarkThousand(b *testing.B) {
	for name, grade := range map[string]difficulty.Grade{"any": "", "hard": difficulty.Hard} {
		b.Run(name, func(b *testing.B) {
			r := request(12, 12, 6, 1000)
			r.Jobs, r.Grade = 1, grade
			for b.Loop() {
				_, err := generate.Run(b.Context(), r)
				require.NoError(b, err)
			}
		})
	}
}
