package budget_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/solver"
)

// BenchmarkMeasure shows what grading and analysis add to the proof alone.
func BenchmarkMeasure(b *testing.B) {
	opts := budget.Options{Solver: solver.Options{Jobs: 1}}
	for _, id := range []string{"small-20", "medium-04", "medium-12", "large-01", "large-10"} {
		l, err := content.Level(testkit.Shared(b, "levels", id+".json"))
		require.NoError(b, err)
		b.Run(id+"/proof", func(b *testing.B) {
			for b.Loop() {
				_, err := budget.Solve(b.Context(), l, 0, opts.Solver)
				require.NoError(b, err)
			}
		})
		b.Run(id+"/report", func(b *testing.B) {
			for b.Loop() {
				_, err := budget.Measure(b.Context(), l, opts)
				require.NoError(b, err)
			}
		})
	}
}
