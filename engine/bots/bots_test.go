package bots_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
)

func everyMap(tb testing.TB, players int) (all []*engine.Ruleset) {
	for _, id := range maps.Builtin().IDs() {
		all = append(all, gametest.Builtin(tb, id, players))
	}
	return all
}

// someMaps returns all the rulesets for a quick bot, and a few for the expert.
func someMaps(name string, all []*engine.Ruleset) (some []*engine.Ruleset) {
	for i, rules := range all {
		if name != bots.Expert || i%13 == 0 {
			some = append(some, rules)
		}
	}
	return some
}

func newBot(tb testing.TB, name string) bots.Bot {
	tb.Helper()
	if name == bots.Expert {
		return bots.NewExpert(30_000) // enough to think at every decision
	}
	bot, err := bots.New(name)
	require.NoError(tb, err)
	return bot
}

// table is a bot for each seat.
type table []bots.Bot

func newTable(tb testing.TB, name string, players int) (t table) {
	for range players {
		t = append(t, newBot(tb, name))
	}
	return t
}

func (t table) start(seed uint64) {
	for seat, bot := range t {
		bot.Start(seed<<8 + uint64(seat))
	}
}

func (t table) move(s *engine.State) engine.Move { return t[s.Turn()].Move(s) }

// play plays a game for as long as goOn says.
func (t table) play(tb testing.TB, s *engine.State, rules *engine.Ruleset, seed uint64, goOn func(*engine.State) bool) {
	if err := s.Reset(rules, engine.Setup{Seed: seed}); err != nil {
		tb.Fatal(err)
	}
	for t.start(seed); goOn(s); {
		if err := s.Apply(t.move(s)); err != nil {
			tb.Fatal(err)
		}
	}
}

func unfinished(s *engine.State) bool { return !s.Over() }

// One table sees the real game, and the other sees it with the hidden cards dealt anew before every move.
func TestMovesDoNotDependOnHiddenCards(t *testing.T) {
	all := append(everyMap(t, 2), everyMap(t, 4)...)
	for _, name := range bots.Names() {
		all, reshuffled, moves := someMaps(name, all), 0, 0
		for _, rules := range all {
			seeing, blind := newTable(t, name, rules.Players()), newTable(t, name, rules.Players())
			seeing.start(1)
			blind.start(1)
			s, err := rules.NewGame(engine.Setup{Seed: 1})
			require.NoError(t, err)
			var other engine.State
			for ; !s.Over() && s.Round() <= 12; moves++ {
				other.CopyFrom(s)
				other.Reshuffle(uint64(moves))
				move := seeing.move(s)
				if got := blind.move(&other); got != move {
					t.Fatalf("%s on %s: %s became %s", name, rules.Map().ID, s.FormatMove(move), s.FormatMove(got))
				}
				require.NoError(t, s.Apply(move))
				other.ApplyUnchecked(move)
				if !slices.Equal(s.Market(), other.Market()) {
					reshuffled++
				}
			}
		}
		assert.Greater(t, reshuffled, 5*len(all), "the other game must draw other cards")
	}
}

func TestPlayingAllocatesNothing(t *testing.T) {
	all := everyMap(t, 4)
	for _, name := range bots.Names() {
		seats, s := newTable(t, name, 4), new(engine.State)
		all := all
		if name == bots.Expert {
			all = all[:1]
		}
		// AllocsPerRun plays the games once beforehand, which prepares the zones and grows the bots' buffers.
		// It also counts the runtime's own rare allocations. Its average rounds those away,
		// but not one in these games, which are the same in every run.
		assert.Zero(t, testing.AllocsPerRun(5, func() {
			for _, rules := range all {
				seats.play(t, s, rules, 7, unfinished)
			}
		}), name)
	}
}

func TestABotForgetsItsLastGame(t *testing.T) {
	for _, name := range bots.Names() {
		used := newTable(t, name, 3)
		for seed, rules := range someMaps(name, everyMap(t, 3)) {
			var got, want engine.State
			used.play(t, &got, rules, uint64(seed), unfinished)
			newTable(t, name, 3).play(t, &want, rules, uint64(seed), unfinished)
			require.Equal(t, want.Snapshot(), got.Snapshot(), "%s on %s", name, rules.Map().ID)
		}
	}
}

// ring returns a board on which every city is like every other.
func ring(tb testing.TB, size int) *engine.Ruleset {
	var cities, connections []string
	for i := range size {
		cities = append(cities, fmt.Sprintf(`{"id": "c%d", "name": "C%d", "region": "all"}`, i, i))
		for _, hop := range []int{1, 2} {
			connections = append(connections, fmt.Sprintf(`{"from": "c%d", "to": "c%d", "cost": 5}`, i, (i+hop)%size))
		}
	}
	return gametest.Compile(tb, testkit.Parse(tb, fmt.Sprintf(`{"kind": "map", "version": 1, "id": "ring", "name": "Ring",
		"regions": [{"id": "all"}], "cities": [%s], "connections": [%s], "rules": {"zone": {"regions": 1}}}`,
		strings.Join(cities, ","), strings.Join(connections, ","))), 2)
}

// On a ring, a tie that went to the first or last city of the file would show
// in where players start, or in the way round that they grow.
func TestTheOrderOfCitiesBreaksNoTie(t *testing.T) {
	const size, games = 30, 900
	rules := ring(t, size)
	// The expert takes its cities from the strong bot's shuffled list, and is too slow for so many games.
	for _, name := range []string{bots.Random, bots.Greedy, bots.Strong} {
		var starts [size]float64
		var up, down float64
		seats, s := newTable(t, name, 2), new(engine.State)
		for seed := range uint64(games) {
			seats.play(t, s, rules, seed, func(s *engine.State) bool { return !s.Over() && s.Cities(0) == 0 })
			start := slices.IndexFunc(s.Zone().Cities, func(city int) bool { return s.HasHouse(0, city) })
			for !s.Over() && s.Cities(0) < 2 {
				require.NoError(t, s.Apply(seats.move(s)))
			}
			starts[start]++
			for hop := 1; hop <= 2; hop++ {
				if s.HasHouse(0, (start+hop)%size) {
					up++
				}
				if s.HasHouse(0, (start+size-hop)%size) {
					down++
				}
			}
		}
		chiSquare := 0.0
		for _, n := range starts {
			chiSquare += (n - games/size) * (n - games/size) / (games / size)
		}
		assert.Less(t, chiSquare, 67.0, name) // chance passes this in 1 of 10,000 runs
		assert.Less(t, (up-down)*(up-down)/(up+down), 15.1, name)
	}
}

func TestAnUnknownNameIsRefused(t *testing.T) {
	_, err := bots.New("clever")
	require.EqualError(t, err, `there is no bot "clever"; the bots are random, greedy, strong, expert`)
}

func TestBotsCopeWithExtremeRules(t *testing.T) {
	for _, rules := range []string{
		`{"markets": {"main": null}}`,
		`{"markets": {"main": null}, "fuels": {"coal": {"supplyPrice": 3}}}`,
		`{"limits": {"plants": 8, "storage": 1}}`,
		`{"limits": {"plants": 1, "end": 1}}`,
		`{"limits": {"money": 0}}`,
		`{"limits": {"money": 10000, "houses": 5}}`,
		`{"limits": {"income": [0]}}`,
		`{"limits": {"fuelPerTurn": 3}}`,
		`{"phases": {"round": ["order", "build", "fuel", "auction", "bureaucracy"]}}`,
		`{"building": {"houseCosts": [0, 0, 0], "routeCap": 0}}`,
	} {
		compiled := gametest.Compile(t, gametest.Extending(t, "france", rules), 4)
		for _, name := range bots.Names() {
			var s engine.State
			newTable(t, name, 4).play(t, &s, compiled, 1, func(s *engine.State) bool { return !s.Over() && s.Round() <= 30 })
			require.NoError(t, s.CheckInvariants(), "%s with %s", name, rules)
		}
	}
}
