package solver_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/solver"
	"github.com/gridwright/gridwright/solver/internal/sample"
)

var oneCore = solver.Options{Jobs: 1}

// BenchmarkGeneratedLevel is the size that the level generator asks for by default.
func BenchmarkGeneratedLevel(b *testing.B) {
	var graphs []*solver.Graph
	var terminals [][]int
	for seed := range uint64(64) {
		g, t := build(sample.Grid(seed, 12, 12, 7, true))
		graphs, terminals = append(graphs, g), append(terminals, t)
	}
	for i := 0; b.Loop(); i++ {
		if _, err := solver.Steiner(b.Context(), graphs[i%64], terminals[i%64], oneCore); err != nil {
			b.Fatal(err)
		}
	}
}

func fastestOf(runs int, work func()) float64 {
	fastest := math.Inf(1)
	for range runs {
		start := time.Now()
		work()
		fastest = min(fastest, time.Since(start).Seconds())
	}
	return fastest
}

// BenchmarkAgainstDreyfusWagner times both methods within this process, on the
// problems that the textbook one can finish in a few seconds.
func BenchmarkAgainstDreyfusWagner(b *testing.B) {
	for _, class := range []struct{ name, set, prefix string }{
		{"small", "levels", "small"}, {"medium", "levels", "medium"}, {"pace", "pace", "instance"},
	} {
		b.Run(class.name, func(b *testing.B) {
			outside := func(r reference) bool { return !strings.HasPrefix(r.name, class.prefix) }
			problems := slices.DeleteFunc(references(b, class.set), outside)
			for b.Loop() {
				raceDreyfusWagner(b, problems)
			}
		})
	}
}

func raceDreyfusWagner(b *testing.B, problems []reference) {
	b.Helper()
	const mostTerminals = 15
	var slowest, logRatios, compared float64
	for _, r := range problems {
		g, terminals := r.load(b)
		if !r.isLevel && len(terminals) > mostTerminals {
			continue
		}
		ours := fastestOf(3, func() {
			tree, err := solver.Steiner(b.Context(), g, terminals, oneCore)
			require.True(b, err == nil && tree.Proven && tree.Cost == r.upper, r.name)
		})
		slowest = max(slowest, ours)
		if len(terminals) <= mostTerminals {
			compared++
			logRatios += math.Log(fastestOf(1, func() {
				cost, _ := solver.DreyfusWagner(b.Context(), g, terminals)
				require.Equal(b, r.upper, cost, r.name)
			}) / ours)
		}
	}
	b.ReportMetric(1000*slowest, "slowest-ms")
	b.ReportMetric(compared, "compared")
	b.ReportMetric(math.Exp(logRatios/compared), "times-faster")
}

// BenchmarkTimeOut reports how late the answer comes, at worst, for limits that
// fall into every stage of the search.
func BenchmarkTimeOut(b *testing.B) {
	var late []float64
	for _, in := range []sample.Instance{
		sample.Grid(1, 45, 45, 400, true), sample.Grid(1, 100, 100, 200, true), sample.Grid(1, 500, 500, 5000, true),
	} {
		g, terminals := build(in)
		for limit := time.Millisecond; limit < 3*time.Second; limit *= 3 {
			ctx, cancel := context.WithTimeout(b.Context(), limit)
			late = append(late, fastestOf(1, func() {
				_, err := solver.Steiner(ctx, g, terminals, oneCore)
				require.NoError(b, err)
			})-limit.Seconds())
			cancel()
		}
	}
	b.ReportMetric(1000*slices.Max(late), "latest-ms")
}
