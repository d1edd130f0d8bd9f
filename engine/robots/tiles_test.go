package robots_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
)

func TestAuctionTiles(t *testing.T) {
	const market = "16 18 20 21 30 31 32 33" // 2 oil for 3, free for 2, 3 coal for 5, 2 coal or oil for 4
	const usual = "90 4 essen duisburg"
	for _, c := range []struct {
		name, tiles, robot, script, want string
	}{
		{"to the minimum plus its cities", "highest-number", usual, "2 bid 22,2 bid 24", "offer 21 21, bid 23, offer 30 30"},
		{"for the minimum only", "second-smallest", usual, "2 bid 19", "offer 18 18, offer 20 20"},
		{"with one plant left", "second-smallest", "17 4 essen", "", "offer 16 1"},
		{"to the minimum plus 5", "cheapest-resources", usual, "2 bid 22,2 bid 24", "offer 18 18, bid 23, offer 21 21"},
		{"to the minimum plus 10", "most-cities", usual, "2 bid 29", "offer 20 20, bid 30"},
		{"not past the minimum plus 10", "most-cities", usual, "2 bid 30", "offer 20 20, offer 30 30"},
		{"never above its money", "most-cities", "21 4 essen", "2 bid 21", "offer 20 20, offer 21 21"},
		{"never below its smallest", "cheapest-resources", "90 19 essen duisburg", "", "offer 21 21"},
		{"not with two cities to spare", "highest-number", "90 19 essen", "", ""},
		{
			"a fourth plant supplies no less, and replaces the smallest", "cheapest-resources",
			"90 15 17 19 essen duisburg koln aachen trier kassel fulda", "", "offer 18 18, scrap 15",
		},
		{
			"not a fourth plant that supplies less than each", "cheapest-resources",
			"90 15 19 23 essen duisburg koln aachen trier kassel fulda erfurt", "", "offer 21 21, scrap 15",
		},
	} {
		got, _ := scene{tiles: c.tiles, phase: engine.PhaseAuction, market: market, holdings: [3]string{c.robot, "90", "90"}, script: words(c.script)}.play(t)
		assert.Equal(t, c.want, got, "%s: %s", c.tiles, c.name)
	}

	// Here another player offers first.
	second := scene{phase: engine.PhaseAuction, market: market, order: []int{2, 1, 3}, holdings: [3]string{usual, "90", "90"}}
	for _, c := range []struct{ tiles, script, want string }{
		{"all-plants", "2 offer 20 20", "bid 21"},
		{"first-offered", "2 offer 20 25", "bid 20"},
		{"highest-number", "2 offer 20 20", "offer 30 30"},
	} {
		second.tiles, second.script = c.tiles, words(c.script)
		got, _ := second.play(t)
		assert.Equal(t, c.want, got, c.tiles)
	}
	second.tiles, second.script = "all-plants", words("2 offer 20 21")
	got, _ := second.play(t)
	assert.NotContains(t, got, "bid", "22 is past the minimum plus 1")
}

func words(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
}

// The market starts with coal from 1, oil from 3 and garbage from 6, three tokens to a price.
func TestFuelTiles(t *testing.T) {
	const coalAndGarbage = "90 10 14" // two coal, two garbage
	for _, c := range []struct {
		tiles, robot string
		round        int
		order        []int
		want         engine.Tokens // coal, oil, garbage
	}{
		{"normal-production", coalAndGarbage, 3, nil, engine.Tokens{2, 0, 2}},
		{"normal-production", "90 10 12 coal coal coal oil", 3, nil, engine.Tokens{3, 1}},
		{"normal-production", "90 21", 3, nil, engine.Tokens{2}},
		{"normal-production", "13 10 24", 3, nil, engine.Tokens{0, 0, 2}},
		{"least-available", coalAndGarbage, 3, nil, engine.Tokens{2, 0, 4}},
		{"under-5", "90 10 14 32", 3, nil, engine.Tokens{4, 6, 2}},
		{"all-resources", coalAndGarbage, 3, nil, engine.Tokens{4, 0, 4}},
		{"all-when-last", coalAndGarbage, 3, []int{2, 3, 1}, engine.Tokens{4, 0, 4}},
		{"all-when-last", coalAndGarbage, 3, []int{2, 1, 3}, engine.Tokens{2, 0, 2}},
		{"all-on-even-turns", coalAndGarbage, 4, nil, engine.Tokens{4, 0, 4}},
		{"all-on-even-turns", coalAndGarbage, 3, nil, engine.Tokens{2, 0, 2}},
	} {
		_, s := scene{tiles: c.tiles, phase: engine.PhaseFuel, round: c.round, order: c.order, holdings: [3]string{c.robot}}.play(t)
		assert.Equal(t, c.want, s.Fuel(0), "%s with %s", c.tiles, c.robot)
	}
}

func TestBuildTiles(t *testing.T) {
	const four, two = "0 berlin rostock schwerin kiel", "0 munchen passau"
	for _, c := range []struct {
		tiles, robot string
		step         int
		order        []int
		want         int
	}{
		{"all-cities", "35 20 essen", 1, nil, 3}, // Duisburg for 10 and Düsseldorf for 12; the next costs 14
		{"supplied-cities", "500 20 essen", 1, nil, 5},
		{"match-first-player", "500 20 essen", 1, nil, 4},
		{"match-first-player", "500 20 essen", 1, []int{3, 1, 2}, 2},
		{"trail-first-player", "500 20 essen", 1, nil, 6},
		{"trail-first-player", "500 20 essen", 2, nil, 3},
		{"one-per-step", "500 20 essen", 1, nil, 2},
		{"one-per-step", "500 20 essen", 2, nil, 3},
		{"one-per-step", "500 20 essen", 3, nil, 4},
	} {
		_, s := scene{tiles: c.tiles, phase: engine.PhaseBuild, step: c.step, order: c.order, holdings: [3]string{c.robot, four, two}}.play(t)
		assert.Equal(t, c.want, s.Cities(0), "%s in Step %d", c.tiles, c.step)
	}

	// Kiel has three neighbours, of which Hamburg is the dearest; Cuxhaven lies behind it.
	steered := scene{tiles: "last-player-chooses", phase: engine.PhaseBuild, holdings: [3]string{"29 20 kiel"}}
	got, _ := steered.play(t)
	assert.Equal(t, "build hamburg", got)
	steered.holdings[1] = "0 hamburg"
	got, _ = steered.play(t)
	assert.Regexp(t, "^build (cuxhaven|bremen)$", got)
}

func TestAbilityTiles(t *testing.T) {
	s, _ := scene{tiles: "starts-with-100"}.start(t)
	assert.Equal(t, []int{100, 50}, []int{s.Money(0), s.Money(1)})

	s, _ = scene{tiles: "always-last", phase: engine.PhaseOrder, holdings: [3]string{"0 50 essen duisburg", "0 4 kiel", "0 5"}}.start(t)
	assert.Equal(t, []int{1, 2, 0}, s.Order())

	for _, c := range []struct {
		scene
		money int
	}{
		{scene{tiles: "half-bid highest-number", phase: engine.PhaseAuction, market: "16 18 20 21 30 31 32 33", holdings: [3]string{"30"}}, 30 - 11},
		{scene{tiles: "cities-cost-10", phase: engine.PhaseBuild, step: 2, holdings: [3]string{"11 essen", "0 duisburg"}}, 1},
		{scene{tiles: "first-city-free", phase: engine.PhaseBuild, holdings: [3]string{"13 essen"}}, 13 - 0 - 12},
		{scene{tiles: "one-more-city", phase: engine.PhaseBureaucracy, holdings: [3]string{"0 13 essen"}}, 33},
	} {
		_, s := c.play(t)
		assert.Equal(t, c.money, s.Money(0), c.tiles)
	}
}

// opening plays round 1 with the robot last in order, and returns everyone's marks and houses.
func opening(t *testing.T, tile string, seed uint64) (moves []string) {
	s, players := scene{tiles: tile + " always-last one-per-step", seed: seed}.start(t)
	for s.Round() == 1 {
		move := players[s.Turn()].Bot.Move(s)
		if move.Kind == engine.MoveMark || move.Kind == engine.MoveBuild {
			moves = append(moves, s.FormatMove(move))
		}
		require.NoError(t, s.Apply(move))
	}
	return moves
}

func TestFirstCityTiles(t *testing.T) {
	marks := func(tile string) (cities []string, paid int) {
		for seed := range uint64(20) {
			moves := opening(t, tile, seed)
			mark := strings.Fields(moves[0])
			require.Equal(t, []string{"1", "mark"}, mark[:2], tile)
			require.Equal(t, "1 build "+mark[2], moves[1], tile)
			cities = append(cities, mark[2])
			if len(mark) > 3 {
				paid++
			}
		}
		slices.Sort(cities)
		return slices.Compact(cities), paid
	}
	remotest, paid := marks("players-choice")
	assert.Len(t, remotest, 1)
	assert.Zero(t, paid)

	cities, paid := marks("bidding-choice")
	assert.Equal(t, remotest, cities)
	assert.Positive(t, paid)

	cities, _ = marks("deciding-choice")
	assert.Equal(t, remotest, cities)

	cities, _ = marks("random-choice")
	assert.Len(t, cities, 2, "each of the two others names one")
	assert.Subset(t, cities, remotest)

	moves := opening(t, "last-choice", 1)
	assert.Regexp(t, "^[23] build", moves[0])
	assert.Regexp(t, "^1 build", moves[len(moves)-1])

	assert.Regexp(t, `^(\d mark \S+;){3}1 build`, strings.Join(opening(t, "early-choice", 1), ";"))
}

func TestEveryTileHasAScenarioAndIsInTheManual(t *testing.T) {
	tests, err := os.ReadFile("tiles_test.go")
	require.NoError(t, err)
	manual, err := os.ReadFile("../../docs/robots.md")
	require.NoError(t, err)
	_, set := compile(t, "germany", 3)
	require.Len(t, set.Tiles(), 30)
	for _, tile := range set.Tiles() {
		assert.Contains(t, string(tests), `"`+tile.ID)
		assert.Contains(t, string(manual), "`"+tile.ID+"`")
	}
}
