package levels_test

import (
	"context"
	"encoding/csv"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine/puzzle"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/grids"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/solver"
)

var anySolver solver.Options

// bestTrees tries every set of wires, and returns the cheapest that clear the level.
func bestTrees(l *levels.Level) (minimum int, trees [][]levels.Cell) {
	var ground []levels.Cell
	for i := range l.Width * l.Height {
		if l.Cost(l.CellAt(i)) > 0 {
			ground = append(ground, l.CellAt(i))
		}
	}
	for set := range 1 << len(ground) {
		s := levels.Solution{Wires: []levels.Cell{}}
		for i, c := range ground {
			if set>>i&1 == 1 {
				s.Wires, s.Minimum = append(s.Wires, c), s.Minimum+l.Cost(c)
			}
		}
		if trees != nil && s.Minimum > minimum || puzzle.Verify(l, s) != nil {
			continue
		}
		if s.Minimum < minimum {
			trees = nil
		}
		minimum, trees = s.Minimum, append(trees, s.Wires)
	}
	return minimum, trees
}

func TestAgainstBruteForce(t *testing.T) {
	rounds := 250
	if testing.Short() {
		rounds = 30
	}
	rng := rand.New(rand.NewPCG(1, 2))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	several := 0
	for range rounds {
		l := grids.Random(rng, 4, 3+rng.IntN(2), 1+rng.IntN(4))
		minimum, trees := bestTrees(l)
		s := grids.Solve(t, l)
		require.Equal(t, minimum, s.Minimum, l.Rows())
		require.Contains(t, trees, s.Wires, l.Rows())

		essential := slices.DeleteFunc(slices.Clone(trees[0]), func(c levels.Cell) bool {
			return slices.ContainsFunc(trees, func(tree []levels.Cell) bool { return !slices.Contains(tree, c) })
		})
		// Whichever best tree the solver returns, the analysis is the same.
		s.Wires = trees[rng.IntN(len(trees))]
		full, hurried := l.Analyze(t.Context(), s, anySolver), l.Analyze(ended, s, anySolver)
		require.Equal(t, essential, full.Essential, l.Rows())
		require.Equal(t, new(len(trees) == 1), full.Unique, l.Rows())
		if hurried.Unique != nil {
			require.Equal(t, full.Unique, hurried.Unique, l.Rows())
		}
		if hurried.Essential != nil {
			require.Equal(t, essential, hurried.Essential, l.Rows())
		}
		if len(trees) > 1 {
			several++
			require.Contains(t, trees, full.Other)
			require.NotEqual(t, s.Wires, full.Other)
		}
	}
	assert.Greater(t, several, rounds/10)
}

func TestAnalysisClaimsNothingUnproven(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	l := grids.New(t, "P...B")
	s := grids.Solve(t, l)
	assert.Equal(t, levels.Analysis{}, l.Analyze(ended, s, anySolver))
	s.Proven = false
	assert.Equal(t, levels.Analysis{}, l.Analyze(t.Context(), s, anySolver))
}

// directOf spares the proof, which Direct does not depend on.
func directOf(t *testing.T, l *levels.Level) int {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	s, err := l.Solve(ended, anySolver)
	require.NoError(t, err)
	return s.Direct
}

func TestKnownAnswers(t *testing.T) {
	answers, err := os.ReadFile(testkit.Shared(t, "levels", "answers.csv"))
	require.NoError(t, err)
	records, err := csv.NewReader(strings.NewReader(string(answers))).ReadAll()
	require.NoError(t, err)
	for _, record := range records[1:] {
		id, minimum, direct := record[0], record[5], record[8]
		l, err := content.Level(testkit.Shared(t, "levels", id+".json"))
		require.NoError(t, err)
		assert.Equal(t, direct, strconv.Itoa(directOf(t, l)), id)
		if strings.HasPrefix(id, "small") {
			s := grids.Solve(t, l)
			assert.Equal(t, minimum, strconv.Itoa(s.Minimum), id)
			assert.NoError(t, puzzle.Verify(l, s), id)
		}
	}
}

func TestBudget(t *testing.T) {
	for _, c := range []struct {
		minimum, direct, margin, want int
		shares                        bool
	}{
		{6, 11, 10, 7, true},
		{10, 99, 10, 11, true},
		{11, 99, 10, 13, true},
		{30, 99, 10, 33, true},
		{30, 33, 10, 32, true}, // capped below direct
		{30, 32, 10, 31, true},
		{30, 31, 10, 33, false}, // a cap would leave no spare wire
		{0, 0, 10, 1, false},
		{20, 99, 0, 21, true},
		{20, 99, 50, 30, true},
	} {
		s := levels.Solution{Minimum: c.minimum, Direct: c.direct}
		assert.Equal(t, c.want, s.Budget(c.margin), "%+v", c)
		assert.Equal(t, c.shares, s.RewardsSharing(), "%+v", c)
	}
}

func TestStars(t *testing.T) {
	stars := func(minimum, budget int) (earned []int) {
		for used := minimum; used <= budget; used++ {
			earned = append(earned, levels.Stars(used, minimum, budget))
		}
		return earned
	}
	assert.Equal(t, []int{3, 1}, stars(6, 7))
	assert.Equal(t, []int{3, 2, 1, 1}, stars(20, 23))
	assert.Equal(t, []int{3, 2, 2, 1, 1}, stars(40, 44))
}

func TestCanonical(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		l := grids.Random(rng, 2+rng.IntN(5), 2+rng.IntN(5), 2)
		turned := l
		for range 1 + rng.IntN(4) {
			turned = grids.Turned(t, turned, rng.IntN(2) == 0)
		}
		require.Equal(t, l.Canonical(), turned.Canonical())
		require.Equal(t, l.Upright().Buildings, turned.Upright().Buildings)
		require.Equal(t, directOf(t, l), directOf(t, l.Upright()))
	}
	key := func(rows ...string) string { return grids.New(t, rows...).Canonical() }
	assert.Equal(t, key("P~.B"), key("P^.B"), "terrain counts by its cost")
	assert.NotEqual(t, key("P~.B"), key("P.~B"))
	assert.NotEqual(t, key("P.B.B"), key("B.P.B"))
	assert.NotEqual(t, key("P..", "..B"), key("P.", "..", "B."))
	assert.NotEqual(t, key("P....B"), key("P..", "..B"))
}
