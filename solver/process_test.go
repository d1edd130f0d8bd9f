package solver_test

import (
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit"
)

// answer is what the steiner and budget commands print.
type answer struct {
	Cost, Minimum, Lower int64
	Proven               bool
	Levels               []answer
}

// run is one process's answer, and the seconds that it took.
type run struct {
	answer
	output    string
	cpu, wall float64
}

func buildProgram(b *testing.B) string {
	b.Helper()
	program := filepath.Join(b.TempDir(), "gridwright.exe")
	compile := exec.CommandContext(b.Context(), "go", "build", "-trimpath", "-o", program, "./cmd/gridwright")
	compile.Dir, compile.Env = testkit.Root(b), append(os.Environ(), "CGO_ENABLED=0") // as make builds it
	require.NoError(b, compile.Run())
	return program
}

// runCommand solves a problem in a process of its own, and checks the answer.
func runCommand(b *testing.B, program string, r reference, cores int, timeout time.Duration) run {
	b.Helper()
	args := []string{"steiner"}
	if r.isLevel {
		args = []string{"budget", "--analyze", "never"}
	}
	args = append(args, r.path, "--format", "json", "--timeout", timeout.String())
	cmd := exec.CommandContext(b.Context(), program, args...)
	cmd.Env = append(os.Environ(), "GOMAXPROCS="+strconv.Itoa(cores))
	start := time.Now()
	output, _ := cmd.Output() // an unproven answer exits with 1; any other failure prints no JSON
	result := run{output: string(output), wall: time.Since(start).Seconds()}
	result.cpu = (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	require.NoError(b, json.Unmarshal(output, &result.answer), r.name)
	if r.isLevel {
		result.answer = result.Levels[0]
		result.Cost = result.Minimum
	}
	r.agree(b, result.Lower, result.Cost)
	return result
}

// BenchmarkAgainstWinner compares with the winner of PACE 2018, Track 1.
func BenchmarkAgainstWinner(b *testing.B) {
	program := buildProgram(b)
	b.Run("levels", func(b *testing.B) { racePeer(b, program, "levels", 30*time.Second) })
	b.Run("pace", func(b *testing.B) { racePeer(b, program, "pace", 3*time.Second) })
}

// BenchmarkAgainstSCIPJack compares with SCIP-Jack on problems with many terminals.
func BenchmarkAgainstSCIPJack(b *testing.B) {
	program := buildProgram(b)
	b.Run("giant", func(b *testing.B) { racePeer(b, program, "levels/giant", 30*time.Second) })
	b.Run("track2", func(b *testing.B) { racePeer(b, program, "pace/track2", 5*time.Second) })
}

// racePeer runs whole processes on one core, as the peer's times were taken.
// With -v it lists the slow problems.
func racePeer(b *testing.B, program, set string, limit time.Duration) {
	b.Helper()
	var proven, peerProven, both, ours, peers, logRatios float64
	for _, r := range references(b, set) {
		// The limit is on CPU time, so a busy machine gets longer on the clock.
		got := runCommand(b, program, r, 1, 3*limit)
		inTime := got.Proven && got.cpu <= limit.Seconds()
		if got.cpu > 0.4 && testing.Verbose() {
			b.Logf("%s: %d to %d in %.2f s; the peer took %.2f s", r.name, got.Lower, got.Cost, got.cpu, r.peer)
		}
		proven, peerProven = proven+count(inTime), peerProven+count(r.peer > 0)
		if inTime && r.peer > 0 {
			both, ours, peers = both+1, ours+got.cpu, peers+r.peer
			logRatios += math.Log(r.peer / max(got.cpu, 1e-3))
		}
	}
	b.ReportMetric(proven, "proven")
	b.ReportMetric(peerProven, "peer-proven")
	b.ReportMetric(ours, "s-where-both")
	b.ReportMetric(peers, "peer-s-where-both")
	b.ReportMetric(math.Exp(logRatios/both), "times-faster")
}

func count(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}

// BenchmarkTwoCores times the giant levels that take one core over 2 s, by the
// clock, on one core and on two. It needs an idle machine.
func BenchmarkTwoCores(b *testing.B) {
	program := buildProgram(b)
	var one, two float64
	for _, r := range references(b, "levels/giant") {
		alone := runCommand(b, program, r, 1, time.Minute)
		if alone.cpu <= 2 {
			continue
		}
		together := runCommand(b, program, r, 2, time.Minute)
		require.True(b, alone.Proven, r.name)
		require.Equal(b, alone.output, together.output, r.name)
		b.Logf("%s: %.2f s on one core and %.2f s on two", r.name, alone.wall, together.wall)
		one, two = one+alone.wall, two+together.wall
	}
	b.ReportMetric(one/two, "times-one-core")
}
