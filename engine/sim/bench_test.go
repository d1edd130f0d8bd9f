package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
)

// benchmarkGames plays a game for each iteration, with the invariants checked.
func benchmarkGames(b *testing.B, rules *engine.Ruleset, c sim.Config) sim.Result {
	c.Games, c.Seed = b.N, 1
	b.ReportAllocs()
	r := run(b, rules, c)
	require.Equal(b, b.N, r.Finished)
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
	return r
}

// BenchmarkGreedy plays 4-player games on one core.
func BenchmarkGreedy(b *testing.B) {
	for _, id := range maps.Builtin().IDs() {
		rules := gametest.Builtin(b, id, 4)
		b.Run(id, func(b *testing.B) { benchmarkGames(b, rules, sim.Config{Jobs: 1}) })
	}
}

// BenchmarkStrong seats one strong bot and three greedy ones, on one core.
func BenchmarkStrong(b *testing.B) {
	for _, id := range maps.Builtin().IDs() {
		rules := gametest.Builtin(b, id, 4)
		b.Run(id, func(b *testing.B) {
			r := benchmarkGames(b, rules, sim.Config{Jobs: 1, Bots: []string{bots.Strong, bots.Greedy}})
			b.ReportMetric(100*float64(r.WinsByBot[bots.Strong])/float64(b.N), "%won")
		})
	}
}

// BenchmarkAllStrong seats four strong bots, on one core.
func BenchmarkAllStrong(b *testing.B) {
	rules := gametest.Builtin(b, "germany", 4)
	b.ResetTimer()
	benchmarkGames(b, rules, sim.Config{Jobs: 1, Bots: []string{bots.Strong}})
}

// BenchmarkWinShare plays a game on every map for each iteration, with one strong bot among greedy ones.
func BenchmarkWinShare(b *testing.B) {
	for players := 2; players <= engine.MaxPlayers; players++ {
		b.Run(fmt.Sprint("players=", players), func(b *testing.B) {
			all, least := strongShares(b, players, b.N)
			b.ReportMetric(100*all, "%won")
			b.ReportMetric(100*least, "%won-on-worst-map")
		})
	}
}

// strongShares returns the share of games that a strong bot wins against greedy ones: on all maps, and on its worst.
func strongShares(tb testing.TB, players, games int) (all, least float64) {
	ids := maps.Builtin().IDs()
	least = 1
	for _, id := range ids {
		r := run(tb, gametest.Builtin(tb, id, players), sim.Config{Games: games, Seed: 2, Bots: []string{bots.Strong, bots.Greedy}})
		require.Equal(tb, games, r.Finished, id)
		share := float64(r.WinsByBot[bots.Strong]) / float64(games)
		all, least = all+share/float64(len(ids)), min(least, share)
	}
	return all, least
}

func TestStrongBeatsGreedyOnEveryMap(t *testing.T) {
	if testing.Short() {
		t.Skip("a share needs many games")
	}
	all, least := strongShares(t, 4, 100)
	assert.Greater(t, all, 0.75)
	assert.Greater(t, least, 0.5)
}

// grid returns a 4-player game on five regions of some cities each, of which four are in play.
func grid(tb testing.TB, perRegion int) *engine.Ruleset {
	const regions, height = 5, 5
	var areas, cities, connections []string
	for i := range regions {
		areas = append(areas, fmt.Sprintf(`{"id": "r%d"}`, i))
	}
	luck := engine.Rand(1)
	for i := range regions * perRegion {
		cities = append(cities, fmt.Sprintf(`{"id": "c%d", "name": "C%d", "region": "r%d"}`, i, i, i/perRegion))
		for _, other := range []int{i - 1, i - height} {
			if other >= 0 {
				connections = append(connections, fmt.Sprintf(`{"from": "c%d", "to": "c%d", "cost": %d}`, i, other, 3+luck.IntN(15)))
			}
		}
	}
	return gametest.Compile(tb, testkit.Parse(tb, fmt.Sprintf(`{"kind": "map", "version": 1, "id": "grid", "name": "Grid", "regions": [%s], "cities": [%s], "connections": [%s]}`,
		strings.Join(areas, ","), strings.Join(cities, ","), strings.Join(connections, ","))), 4)
}

// BenchmarkBoardSize compares a board of the usual size with one of ten times as many cities.
func BenchmarkBoardSize(b *testing.B) {
	for _, bot := range []string{bots.Greedy, bots.Strong} {
		for _, perRegion := range []int{10, 100} {
			rules := grid(b, perRegion)
			b.Run(fmt.Sprintf("%s/cities=%d", bot, len(rules.Map().Cities)), func(b *testing.B) {
				benchmarkGames(b, rules, sim.Config{Jobs: 1, Bots: []string{bot}})
			})
		}
	}
}

func TestALargeBoardPlaysToTheEnd(t *testing.T) {
	r := run(t, grid(t, 100), sim.Config{Games: 8, Bots: quickBots})
	assert.Equal(t, 8, r.Finished)
}
