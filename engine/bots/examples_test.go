package bots_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
)

// eachExample compiles each of the manual's example maps, and the map that it extends, for four players.
func eachExample(tb testing.TB, use func(id string, rules, parent *engine.Ruleset)) {
	paths, _ := filepath.Glob("../../docs/examples/*.json")
	require.NotEmpty(tb, paths)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(tb, err)
		doc := testkit.Parse(tb, string(data))
		parent := gametest.Builtin(tb, doc.Root.Get("extends").Str(), 4)
		use(strings.TrimSuffix(filepath.Base(path), ".json"), gametest.Compile(tb, doc, 4), parent)
	}
}

func TestEveryBotPlaysEveryExampleWithoutSeeingHiddenCards(t *testing.T) {
	eachExample(t, func(id string, rules, _ *engine.Ruleset) {
		// One seat of each kind sees the real game, and its twin sees it dealt anew before every move.
		var seeing, blind table
		for _, name := range bots.Names() {
			seeing, blind = append(seeing, newBot(t, name)), append(blind, newBot(t, name))
		}
		seeing.start(1)
		blind.start(1)
		s, err := rules.NewGame(engine.Setup{Seed: 1})
		require.NoError(t, err)
		var other engine.State
		for moves := uint64(0); !s.Over(); moves++ {
			other.CopyFrom(s)
			other.Reshuffle(moves)
			move := seeing.move(s)
			require.Equal(t, move, blind.move(&other), id)
			require.NoError(t, s.Apply(move), id)
		}
		require.NoError(t, s.Err(), id)
	})
}

// BenchmarkExamples gives the speed of greedy bots on each example, of that on its parent. The study of choices and items counts.
// The two take turns, so that a busy moment on the machine slows both.
func BenchmarkExamples(b *testing.B) {
	const turns, games = 20, 500
	seconds := func(b *testing.B, rules *engine.Ruleset, seed uint64) float64 {
		start := time.Now()
		r, err := sim.Run(b.Context(), rules, sim.Config{Games: games, Seed: seed, Jobs: 1})
		require.NoError(b, err)
		require.Empty(b, r.Failures)
		return time.Since(start).Seconds()
	}
	eachExample(b, func(id string, rules, parent *engine.Ruleset) {
		b.Run(id, func(b *testing.B) {
			var own, parents float64
			for seed := range uint64(turns * b.N) {
				own += seconds(b, rules, seed)
				parents += seconds(b, parent, seed)
			}
			b.ReportMetric(parents/own, "of-parent")
		})
	})
}
