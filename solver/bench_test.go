package solver_test

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit"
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
		if slowest = max(slowest, ours); len(terminals) <= mostTerminals {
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

// answer is what the steiner and budget commands print.
type answer struct {
	Cost, Minimum, Lower int64
	Proven               bool
	Levels               []answer
}

// runCommand solves a problem in a process on one core, and returns its CPU seconds.
func runCommand(b *testing.B, program string, r reference, timeout time.Duration) (answer, float64) {
	b.Helper()
	args := []string{"steiner"}
	if r.isLevel {
		args = []string{"budget", "--analyze", "never"}
	}
	cmd := exec.CommandContext(b.Context(), program, append(args, r.path, "--format", "json", "--timeout", timeout.String())...)
	cmd.Env = append(os.Environ(), "GOMAXPROCS=1")
	output, _ := cmd.Output() // an unproven answer exits with 1; any other failure prints no JSON
	var a answer
	require.NoError(b, json.Unmarshal(output, &a), r.name)
	if r.isLevel {
		a = a.Levels[0]
		a.Cost = a.Minimum
	}
	r.agree(b, a.Lower, a.Cost)
	return a, (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
}

// BenchmarkAgainstWinner runs whole processes, as the winner's times were taken.
// With -v it lists the slow problems.
func BenchmarkAgainstWinner(b *testing.B) {
	program := filepath.Join(b.TempDir(), "gridwright.exe")
	compile := exec.CommandContext(b.Context(), "go", "build", "-trimpath", "-o", program, "./cmd/gridwright")
	compile.Dir, compile.Env = testkit.Root(b), append(os.Environ(), "CGO_ENABLED=0") // as make builds it
	require.NoError(b, compile.Run())
	for i, name := range []string{"levels", "pace"} {
		limit := []time.Duration{30 * time.Second, 3 * time.Second}[i]
		b.Run(name, func(b *testing.B) {
			var proven, winnerProven, both, ours, winners, logRatios float64
			for _, r := range references(b, name) {
				// The limit is on CPU time, so a busy machine gets longer on the clock.
				a, seconds := runCommand(b, program, r, 5*limit)
				inTime := a.Proven && seconds <= limit.Seconds()
				if seconds > 0.4 && testing.Verbose() {
					b.Logf("%s: %d to %d in %.2f s; the winner took %.2f s", r.name, a.Lower, a.Cost, seconds, r.winner)
				}
				proven, winnerProven = proven+count(inTime), winnerProven+count(r.winner > 0)
				if inTime && r.winner > 0 {
					both, ours, winners, logRatios = both+1, ours+seconds, winners+r.winner, logRatios+math.Log(r.winner/max(seconds, 1e-3))
				}
			}
			b.ReportMetric(proven, "proven")
			b.ReportMetric(winnerProven, "winner-proven")
			b.ReportMetric(ours, "s-where-both")
			b.ReportMetric(winners, "winner-s-where-both")
			b.ReportMetric(math.Exp(logRatios/both), "times-faster")
		})
	}
}

func count(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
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
