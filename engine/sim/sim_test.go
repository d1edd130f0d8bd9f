package sim_test

import (
	"context"
	"flag"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
)

func germanyWith(t *testing.T, rules string) *engine.Ruleset {
	return gametest.Compile(t, gametest.Extending(t, "germany", rules), 4)
}

func run(tb testing.TB, rules *engine.Ruleset, c sim.Config) sim.Result {
	tb.Helper()
	r, err := sim.Run(context.Background(), rules, c)
	require.NoError(tb, err)
	return r
}

// quickBots is all but the expert, which is too slow for many games.
var quickBots = []string{bots.Random, bots.Greedy, bots.Strong}

var thorough = flag.Bool("thorough", false, "play as many games with the strong bot as with the others")

func TestEveryMapPlaysAtEveryPlayerCountWithEveryBot(t *testing.T) {
	games := 1000
	if testing.Short() {
		games = 10
	}
	for _, id := range maps.Builtin().IDs() {
		t.Run(id, func(t *testing.T) {
			for players := 2; players <= engine.MaxPlayers; players++ {
				rules := gametest.Builtin(t, id, players)
				for _, bot := range quickBots {
					games := games
					if bot == bots.Strong && !*thorough {
						games = max(1, games/50)
					}
					r := run(t, rules, sim.Config{Games: games, Seed: 1, Bots: []string{bot}})
					require.Empty(t, r.Failures, "%s, %d players", bot, players)
					if bot != bots.Random {
						require.Equal(t, games, r.Finished, "%s, %d players", bot, players)
					}
				}
			}
		})
	}
}

func TestResultsDependOnTheSeedAndNotOnTheWorkers(t *testing.T) {
	rules := gametest.Builtin(t, "middle-east", 4)
	c := sim.Config{Games: 100, Seed: 7, Bots: quickBots, Jobs: 1}
	want := run(t, rules, c)
	c.Jobs = 5
	assert.Equal(t, want, run(t, rules, c))
	c.Seed++
	assert.NotEqual(t, want, run(t, rules, c))
}

func TestARenamedMapPlaysTheSame(t *testing.T) {
	for _, id := range maps.Builtin().IDs() {
		doc, err := maps.Builtin().Get(id).Set("/id", "mine")
		require.NoError(t, err)
		doc, err = doc.Set("/name", "Mine")
		require.NoError(t, err)
		figures := func(rules *engine.Ruleset) sim.Result {
			r := run(t, rules, sim.Config{Games: 20, Seed: 3, Bots: quickBots})
			r.Map = ""
			for i := range r.Mechanics {
				r.Mechanics[i].Node = nil
			}
			return r
		}
		assert.Equal(t, figures(gametest.Builtin(t, id, 3)), figures(gametest.Compile(t, doc, 3)), id)
	}
}

func TestGreedyBeatsChance(t *testing.T) {
	r := run(t, gametest.Builtin(t, "germany", 4), sim.Config{Games: 200, Bots: []string{bots.Greedy, bots.Random}})
	assert.Greater(t, r.WinsByBot[bots.Greedy], 190)
	assert.Contains(t, r.WinsByBot, bots.Random)
}

func TestAGameThatCannotEndIsReportedAtOnce(t *testing.T) {
	rules := germanyWith(t, `{"limits": {"houses": 10}}`)
	r := run(t, rules, sim.Config{Games: 1_000_000, Seed: 5})
	assert.Equal(t, 32, r.Games)
	assert.Equal(t, 32, r.Failed)
	require.Len(t, r.Failures, 3)
	assert.Equal(t, sim.GameSeed(5, 1), r.Failures[1].Seed)
	assert.True(t, r.Failures[0].Stalled)
	assert.Contains(t, r.Failures[0].Cause, "10 of the 17 cities")

	aimless := run(t, rules, sim.Config{Games: 2, Bots: []string{bots.Random}})
	assert.Equal(t, []int{2, 0, 0}, []int{aimless.Games, aimless.Finished, aimless.Failed})
}

type cheat struct{}

func (cheat) Start(uint64)                   {}
func (cheat) Move(*engine.State) engine.Move { return engine.Bid(1000) }

func (c cheat) Seat(_ int, _ *engine.Setup, players []sim.Player) {
	for i := range players {
		players[i] = sim.Player{Name: "cheat", Bot: c}
	}
}

func TestAnIllegalMoveIsAFailure(t *testing.T) {
	r := run(t, gametest.Builtin(t, "usa", 3), sim.Config{Games: 1, Lineup: func() (sim.Lineup, error) { return cheat{}, nil }})
	require.Len(t, r.Failures, 1)
	assert.False(t, r.Failures[0].Stalled)
	assert.Contains(t, r.Failures[0].Cause, "the bot cheat made an illegal move")
}

// transcript keeps the moves of the last game.
type transcript struct{ moves []string }

func (w *transcript) Start(int, *engine.State, []sim.Player) { w.moves = nil }
func (w *transcript) End(*engine.State)                      {}
func (w *transcript) Move(s *engine.State, m engine.Move) {
	if m.Kind != engine.MovePass {
		w.moves = append(w.moves, s.FormatMove(m))
	}
}

func TestARecordedGameIsTheOneThatWasPlayed(t *testing.T) {
	for _, id := range maps.Builtin().IDs() {
		for _, players := range []int{2, 5} {
			rules, seen := gametest.Builtin(t, id, players), &transcript{}
			c := sim.Config{Games: 3, Seed: 9, Bots: []string{bots.Random, bots.Greedy}, Watch: func() sim.Watcher { return seen }}
			run(t, rules, c)
			text, err := sim.Record(rules, c, 2, replay.Header{ID: "game", Map: id})
			require.NoError(t, err)

			doc := testkit.Parse(t, string(text))
			var written []string
			for _, round := range doc.Root.Get("rounds").List() {
				for _, move := range round.Get("moves").List() {
					written = append(written, move.Str())
				}
			}
			assert.Equal(t, seen.moves, written, id)
			_, diags := replay.Play(context.Background(), doc, replay.Options{})
			assert.Empty(t, append(diags, doc.Check()...), id)
		}
	}
}

func TestMoreGamesAllocateNoMore(t *testing.T) {
	rules := gametest.Builtin(t, "germany", 4)
	allocations := func(games int) float64 {
		return testing.AllocsPerRun(1, func() { run(t, rules, sim.Config{Games: games, Jobs: 1}) })
	}
	assert.InDelta(t, allocations(100), allocations(600), 10)
}

func TestRefusals(t *testing.T) {
	rules := gametest.Builtin(t, "germany", 2)
	_, err := sim.Run(context.Background(), rules, sim.Config{Games: 1, Bots: []string{"clever"}})
	require.ErrorContains(t, err, `there is no bot "clever"`)
	_, err = sim.Run(context.Background(), rules, sim.Config{Games: 1, Bots: strings.Fields("greedy greedy greedy")})
	require.ErrorContains(t, err, "3 bots do not fit")

	ctx, cancel := context.WithCancel(context.Background())
	r, err := sim.Run(ctx, rules, sim.Config{Games: 1 << 30, Progress: func(int) { cancel() }})
	require.ErrorIs(t, err, context.Canceled)
	assert.Less(t, r.Games, 1000)
}
