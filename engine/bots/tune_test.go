package bots_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
)

var (
	tuneGames = flag.Int("tune", 0, "tune the strong bot's weights over this many games, and print them")
	tuneRate  = flag.Float64("tune-rate", 0.004, "how far one game moves the weights, at first")
)

// tuningSeeds is where the seeds of tuning games start, far from those of any test or benchmark.
const tuningSeeds = 1 << 40

// TestTune is an evolution strategy. Every strong seat plays with each weight a
// step up or down, and the weights move towards the seats that do well. Rivals
// are greedy or strong by lot, so that the bot does not merely learn greedy's habits.
func TestTune(t *testing.T) {
	if *tuneGames == 0 {
		t.Skip("give -tune GAMES to tune the weights")
	}
	var rulesets []*engine.Ruleset
	for _, players := range []int{2, 3, 4, 4, 4, 4, 5, 6} {
		rulesets = append(rulesets, everyMap(t, players)...)
	}
	tuner := newTuner(t)
	var s engine.State
	for game := range *tuneGames {
		rules := rulesets[game%len(rulesets)]
		require.NoError(t, s.Reset(rules, engine.Setup{Seed: tuningSeeds + uint64(game)}))
		tuner.play(t, &s, *tuneRate*(1-float64(game)/float64(*tuneGames)))
	}
	for i, mean := range tuner.means {
		fmt.Printf("\t\t%s: %.0f,\n", reflect.TypeFor[bots.Weights]().Field(i).Name, mean)
	}
}

type tuner struct {
	rng          *rand.Rand
	means, steps []float64
	seats        [engine.MaxPlayers]trial
	// usual is the mean reward of a strong seat, by the numbers of players and of strong seats.
	usual [engine.MaxPlayers + 1][engine.MaxPlayers + 1]float64
}

// trial is one seat of a tuning game.
type trial struct {
	strong, greedy, playing bots.Bot
	weights                 *bots.Weights
	signs                   []float64
}

func newTuner(t *testing.T) *tuner {
	u, start := &tuner{rng: rand.New(rand.NewPCG(tuningSeeds, uint64(*tuneGames)))}, reflect.ValueOf(bots.Tuned())
	for field, value := range start.Fields() {
		step, err := strconv.ParseFloat(field.Tag.Get("step"), 64)
		require.NoError(t, err)
		u.means, u.steps = append(u.means, float64(value.Int())), append(u.steps, step)
	}
	for i := range u.seats {
		seat := &u.seats[i]
		seat.strong, seat.weights = bots.NewStrong()
		seat.greedy, seat.signs = newBot(t, bots.Greedy), make([]float64, len(u.means))
	}
	return u
}

func (u *tuner) play(t *testing.T, s *engine.State, rate float64) {
	seats := u.seats[:s.Ruleset().Players()]
	strong := 1 + u.rng.IntN(len(seats))
	for i := range seats {
		seats[i].playing = seats[i].greedy
		if i < strong {
			u.vary(&seats[i])
		}
		seats[i].playing.Start(u.rng.Uint64())
	}
	for !s.Over() {
		if err := s.Apply(seats[s.Turn()].playing.Move(s)); err != nil {
			t.Fatal(s.Ruleset().Map().ID, err)
		}
	}
	usual := &u.usual[len(seats)][strong]
	for i, seat := range seats[:strong] {
		surprise := reward(s, i) - *usual
		*usual += surprise / 100
		for w, sign := range seat.signs {
			u.means[w] = max(0, u.means[w]+rate*surprise*sign*u.steps[w])
		}
	}
}

func (u *tuner) vary(seat *trial) {
	seat.playing = seat.strong
	for w := range u.means {
		seat.signs[w] = float64(2*u.rng.IntN(2) - 1)
		reflect.ValueOf(seat.weights).Elem().Field(w).SetInt(int64(math.Round(max(0, u.means[w]+seat.signs[w]*u.steps[w]))))
	}
}

// reward is 1 for a win, and a little for the margin, which tells more than the win alone.
func reward(s *engine.State, seat int) float64 {
	best := 0
	for other := range s.Ruleset().Players() {
		if other != seat {
			best = max(best, s.Powered(other))
		}
	}
	margin := 0.1 * float64(max(-4, min(2, s.Powered(seat)-best)))
	if s.Winner() == seat {
		return 1 + margin
	}
	return margin
}
