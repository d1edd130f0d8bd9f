package bots_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
)

// habits counts the ways in which bots and people can be compared.
type habits struct {
	before engine.State

	games, rounds, winnerSupplied int
	// short counts the games that end with a player who lacks the fuel for three cities or more.
	short int
	// premium is all that was paid above the minimum bids, and highest the sum of each game's highest premium.
	sales, contested, premium, highest, highestInGame int
	// prices is what was paid for plant 26, the best of the middle game.
	prices []int
	// worse counts the scraps of a plant that supplied more than the one bought.
	scraps, worse int
}

// see takes the game at its start, and after each move.
func (h *habits) see(s *engine.State, start bool) {
	for seat := 0; !start && seat < s.Ruleset().Players(); seat++ {
		h.compareHands(s, seat)
	}
	h.before.CopyFrom(s)
	if !s.Over() {
		return
	}
	h.games, h.rounds, h.winnerSupplied = h.games+1, h.rounds+s.Round(), h.winnerSupplied+s.Powered(s.Winner())
	h.highest, h.highestInGame = h.highest+h.highestInGame, 0
	for seat := range s.Ruleset().Players() {
		if min(s.Capacity(seat), s.Cities(seat))-s.Powered(seat) >= 3 {
			h.short++
			break
		}
	}
}

func (h *habits) compareHands(s *engine.State, seat int) {
	before, rules := &h.before, s.Ruleset()
	for _, id := range s.Plants(seat) {
		if slices.Contains(before.Plants(seat), id) {
			continue
		}
		price := before.Money(seat) - s.Money(seat)
		premium := price - before.MinBid(id)
		h.sales, h.contested, h.premium = h.sales+1, h.contested+min(1, premium), h.premium+premium
		h.highestInGame = max(h.highestInGame, premium)
		if rules.Plant(id).Number == 26 {
			h.prices = append(h.prices, price)
		}
	}
	for _, id := range before.Plants(seat) {
		if before.Decision() != engine.DecideScrap || slices.Contains(s.Plants(seat), id) {
			continue
		}
		h.scraps++
		if rules.Plant(id).Output > rules.Plant(before.Auction().Plant).Output {
			h.worse++
		}
	}
}

func ratio(a, b int) float64 { return float64(a) / float64(b) }

func (h *habits) report(b *testing.B) {
	slices.Sort(h.prices)
	for unit, value := range map[string]float64{
		"rounds":            ratio(h.rounds, h.games),
		"winner-supplies":   ratio(h.winnerSupplied, h.games),
		"plants-sold":       ratio(h.sales, h.games),
		"%contested":        100 * ratio(h.contested, h.sales),
		"premium":           ratio(h.premium, h.sales),
		"highest-premium":   ratio(h.highest, h.games),
		"plant26-median":    float64(h.prices[len(h.prices)/2]),
		"plant26-top-tenth": float64(h.prices[len(h.prices)*9/10]),
		"plant26-most":      float64(slices.Max(h.prices)),
		"%worse-scraps":     100 * ratio(h.worse, h.scraps),
		"%short-of-fuel":    100 * ratio(h.short, h.games),
		"ns/op":             0,
	} {
		b.ReportMetric(value, unit)
	}
}

// habitsOf watches four bots of one kind play Germany.
func habitsOf(tb testing.TB, name string, games int) *habits {
	h, s := new(habits), new(engine.State)
	rules, seats := gametest.Builtin(tb, "germany", 4), newTable(tb, name, 4)
	for seed := range uint64(games) {
		start := true
		seats.play(tb, s, rules, seed, func(s *engine.State) bool {
			h.see(s, start)
			start = false
			return !s.Over()
		})
	}
	return h
}

// BenchmarkHabits plays a game for each iteration, and sets the bots beside a game that four people played.
func BenchmarkHabits(b *testing.B) {
	b.Run("people", func(b *testing.B) {
		data, err := os.ReadFile(filepath.Join(testkit.Shared(b, "games"), "germany-human.json"))
		require.NoError(b, err)
		h := new(habits)
		visit := func(move string, after *engine.State) { h.see(after, move == "") }
		_, faults := replay.Play(b.Context(), testkit.Parse(b, string(data)), replay.Options{Visit: visit})
		require.Empty(b, faults)
		h.report(b)
	})
	for _, name := range []string{bots.Greedy, bots.Strong} {
		b.Run(name, func(b *testing.B) { habitsOf(b, name, max(b.N, 20)).report(b) })
	}
}

func TestBotsHaveSoundHabits(t *testing.T) {
	for _, name := range []string{bots.Greedy, bots.Strong} {
		h := habitsOf(t, name, 200)
		assert.GreaterOrEqual(t, slices.Max(h.prices), 37, "%s pays what people pay for plant 26", name)
		assert.Zero(t, h.worse, "%s keeps its better plants", name)
		if name == bots.Greedy { // strong leaves its rivals short on purpose
			assert.Less(t, ratio(h.short, h.games), 0.2, "greedy ends with fuel for its cities")
		}
	}
}
