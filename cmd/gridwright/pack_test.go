package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine/puzzle"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/grids"
	"github.com/gridwright/gridwright/levels"
)

func TestBuiltinPackRises(t *testing.T) {
	pack, err := content.Levels([]string{content.BuiltinPack})
	require.NoError(t, err)
	require.Len(t, pack, 40)
	var grades, generatedScores []int
	for i, l := range pack {
		s := grids.Solve(t, l)
		assert.Equal(t, i+1, l.Order, l.ID)
		assert.Equal(t, s.Budget(levels.DefaultMargin), l.Budget, l.ID)
		assert.Less(t, l.Budget, s.Direct, l.ID)
		assert.NoError(t, puzzle.Verify(l, s), l.ID)
		rating := difficulty.Rate(l, s)
		grades = append(grades, slices.Index(difficulty.Grades(), rating.Grade))
		if l.Source != "" {
			generatedScores = append(generatedScores, rating.Score)
		}
	}
	assert.IsNonDecreasing(t, grades)
	assert.Equal(t, []int{0, 1, 2}, slices.Compact(grades))
	assert.IsNonDecreasing(t, generatedScores)
}

// TestBuiltinPackIsRemade runs the commands that "go generate ./levels" runs.
func TestBuiltinPackIsRemade(t *testing.T) {
	source, err := os.ReadFile(filepath.Join(testkit.Root(t), "levels", "builtin.go"))
	require.NoError(t, err)
	dir := t.TempDir()
	for line := range strings.Lines(string(source)) {
		if command, ok := strings.CutPrefix(line, "//go:generate go run ../cmd/gridwright "); ok {
			require.Equal(t, exitFine, run(t.Context(), append(strings.Fields(command), "-o", dir), io.Discard, t.Output()))
		}
	}
	remade, err := content.Levels([]string{dir})
	require.NoError(t, err)
	require.Len(t, remade, 28)
	for _, l := range remade {
		assert.Equal(t, content.Builtin(l.ID).Text(), l.Doc.Text())
	}
}

func TestProofFlags(t *testing.T) {
	for value, want := range map[string]byteSize{"512MiB": 512 << 20, "1.5g": 3 << 29, "2 GB": 2e9, "4096": 4096, "0": 0, "-1G": 0, "lots": 0, "NaN": 0, "1bb": 0} {
		var size byteSize
		assert.Equal(t, want == 0, size.Set(value) != nil, value)
		assert.Equal(t, want, size, value)
	}
	var limit timeLimit
	require.NoError(t, limit.Set("90"))
	assert.Equal(t, "1m30s", limit.String())
	assert.Error(t, limit.Set("-1s"))
}

func TestFrontierIsAsAdvertised(t *testing.T) {
	p, err := content.Source{}.Pack([]string{"frontier"})
	require.NoError(t, err)
	require.Len(t, p.Entries, 30)
	require.Empty(t, p.Curve(t.Context(), 0, 2))
	for i, e := range p.Entries {
		l := e.Level
		assert.True(t, difficulty.Unique(t.Context(), l, grids.Solve(t, l)), l.ID)
		assert.True(t, i < 20 || difficulty.ProveTricky(l, l.Budget), l.ID)
		if i > 0 {
			assert.GreaterOrEqual(t, e.Challenge.Points, p.Entries[i-1].Challenge.Points, l.ID)
			assert.NotEqual(t, e.Challenge.Idea, p.Entries[i-1].Challenge.Idea, l.ID)
		}
	}
}
