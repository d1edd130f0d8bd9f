package leveltext

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/testkit/grids"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/solver"
)

func TestAnAnalysisOutOfTimeAsksForMore(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	l := grids.New(t, "P...B")
	r, err := budget.Measure(t.Context(), l, budget.Options{Analyze: budget.AnalyzeAlways})
	require.NoError(t, err)
	r.Analysis = new(l.Analyze(ended, r.Solution, solver.Options{}))
	assert.Contains(t, Report(r, false), "not known to be unique; a longer --timeout")
}

func TestAnalysisGoesBySize(t *testing.T) {
	small, large := grids.New(t, "P...B"), grids.New(t, "P"+strings.Repeat(".B", 11))
	for _, c := range []struct {
		level      *levels.Level
		mode, says string
	}{
		{small, budget.AnalyzeAuto, "best tree   unique"},
		{small, budget.AnalyzeNever, "not known to be unique"},
		{large, budget.AnalyzeAuto, "not known to be unique"},
		{large, budget.AnalyzeAlways, "best tree   unique"},
		{grids.New(t, "P.", ".B"), budget.AnalyzeNever, "no cell is in all of them"},
		{grids.New(t, "P..", "..B"), budget.AnalyzeNever, "one of several; which cells all of them use is not known"},
		{grids.New(t, "P..#", "#..B"), budget.AnalyzeAuto, "all of them use the 2 cells drawn heavy"},
	} {
		r, err := budget.Measure(t.Context(), c.level, budget.Options{Analyze: c.mode})
		require.NoError(t, err)
		assert.Contains(t, Report(r, false), c.says)
	}
}
