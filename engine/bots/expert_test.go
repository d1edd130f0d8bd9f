package bots_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
)

// timed keeps the longest that a bot has taken over a move.
type timed struct {
	bots.Bot
	longest time.Duration
}

func (b *timed) Move(s *engine.State) engine.Move {
	start := time.Now()
	defer func() { b.longest = max(b.longest, time.Since(start)) }()
	return b.Bot.Move(s)
}

// winsAgainst seats a bot with three others, on one map after another. The order of play is drawn by lot.
func winsAgainst(tb testing.TB, bot bots.Bot, rivals string, games int) (wins int) {
	all, seats, s := everyMap(tb, 4), append(table{bot}, newTable(tb, rivals, 3)...), new(engine.State)
	for game := range games {
		seats.play(tb, s, all[game%len(all)], uint64(game), unfinished)
		if s.Winner() == 0 {
			wins++
		}
	}
	return wins
}

// BenchmarkExpert plays a game for each iteration. The margin is that of a 95% confidence interval.
func BenchmarkExpert(b *testing.B) {
	for _, rivals := range []string{bots.Strong, bots.Greedy} {
		b.Run(rivals, func(b *testing.B) {
			expert, err := bots.New(bots.Expert)
			require.NoError(b, err)
			bot := &timed{Bot: expert}
			share := ratio(winsAgainst(b, bot, rivals, b.N), b.N)
			b.ReportMetric(100*share, "%won")
			b.ReportMetric(196*math.Sqrt(share*(1-share)/float64(b.N)), "%margin")
			b.ReportMetric(float64(bot.longest.Milliseconds()), "ms/longest-move")
		})
	}
}

func TestExpertBeatsStrongWithAFractionOfItsWork(t *testing.T) {
	if testing.Short() {
		t.Skip("a share needs many games")
	}
	const games = 26
	assert.GreaterOrEqual(t, winsAgainst(t, bots.NewExpert(60_000), bots.Strong, games), games/2)
}

// No bot has code for this rule. Only a bot that plays it out finds that building in the first round pays.
func TestExpertHeedsATriggerThatStrongCannotForesee(t *testing.T) {
	rules := gametest.Compile(t, gametest.Extending(t, "germany", `{"triggers": {"grant": {
		"on": "built", "if": {"round": {"max": 1}}, "do": [{"action": "pay", "who": "player", "amount": 15}]}}}`), 4)
	early := func(name string) (houses int) {
		seats, s := append(table{newBot(t, name)}, newTable(t, bots.Strong, 3)...), new(engine.State)
		for seed := range uint64(10) {
			seats.play(t, s, rules, seed, func(s *engine.State) bool { return s.Round() == 1 })
			houses += s.Cities(0)
		}
		return houses
	}
	assert.Greater(t, early(bots.Expert), 2*early(bots.Strong))
}
