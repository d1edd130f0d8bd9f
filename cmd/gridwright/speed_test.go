package main

import (
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/maps"
)

// stopwatch times whole processes of the program as users build it. The test
// binary would not do: it takes longer to start.
type stopwatch struct {
	workspace
	program string
}

func newStopwatch(b *testing.B) stopwatch {
	w := newWorkspace(b)
	program := w.path("built")
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	output, err := exec.CommandContext(b.Context(), "go", "build", "-o", program, ".").CombinedOutput()
	require.NoError(b, err, "%s", output)
	return stopwatch{w, program}
}

// seconds runs a command line that must succeed.
func (s stopwatch) seconds(b *testing.B, line string) float64 {
	cmd := s.command(s.program, strings.Fields(line)...)
	start := time.Now()
	require.NoError(b, cmd.Run(), line)
	return time.Since(start).Seconds()
}

// reportSpread reports the median of a figure, and its extremes, over the iterations of a benchmark.
func reportSpread(b *testing.B, unit string, measure func() float64) {
	const leastRuns = 5
	var figures []float64
	for b.Loop() {
		figures = append(figures, measure())
	}
	// A long run would get one iteration, which says little on a shared machine.
	for len(figures) < leastRuns {
		figures = append(figures, measure())
	}
	slices.Sort(figures)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(figures[0], "min-"+unit)
	b.ReportMetric(figures[len(figures)/2], "median-"+unit)
	b.ReportMetric(figures[len(figures)-1], "max-"+unit)
}

// BenchmarkProcess measures what an author waits for, start-up included.
func BenchmarkProcess(b *testing.B) {
	s := newStopwatch(b)
	b.Run("start", func(b *testing.B) {
		reportSpread(b, "ms", func() float64 { return 1000 * s.seconds(b, "--version") })
	})
	for _, id := range []string{"germany", "manhattan"} {
		s.write(id+".json", maps.Builtin().Get(id).Text())
		b.Run("validate/"+id, func(b *testing.B) {
			reportSpread(b, "ms", func() float64 { return 1000 * s.seconds(b, "validate "+id+".json") })
		})
	}
	b.Run("check", func(b *testing.B) {
		reportSpread(b, "s", func() float64 { return s.seconds(b, "check") })
	})

	const games = 20_000
	rate := func(b *testing.B, id string, jobs int) float64 {
		return games / s.seconds(b, fmt.Sprintf("simulate %s --players 4 --bot greedy --games %d --jobs %d", id, games, jobs))
	}
	b.Run("two-cores", func(b *testing.B) {
		// The runs alternate, since a machine's speed drifts.
		reportSpread(b, "times-one", func() float64 { return rate(b, "germany", 2) / rate(b, "germany", 1) })
	})
	for _, id := range maps.Builtin().IDs() {
		b.Run("greedy/"+id, func(b *testing.B) {
			reportSpread(b, "games/s", func() float64 { return rate(b, id, 1) })
		})
	}
}
