package robots_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/engine/robots"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

func config(rules *engine.Ruleset, set *robots.Set, games int, named ...[]string) sim.Config {
	return sim.Config{Games: games, Seed: 1, Lineup: func() (sim.Lineup, error) { return set.Lineup(named, nil, rules.Players()) }}
}

func requireFinished(t *testing.T, rules *engine.Ruleset, c sim.Config, about ...any) {
	r, err := sim.Run(context.Background(), rules, c)
	require.NoError(t, err)
	require.Empty(t, r.Failures, fmt.Sprint(about...))
	require.Equal(t, c.Games, r.Finished, fmt.Sprint(about...))
}

func TestAll7776RobotsFinishAGame(t *testing.T) {
	rules, set := compile(t, "germany", 3)
	tiles, stride := set.Tiles(), 1
	if testing.Short() {
		stride = 61
	}
	for robot := 0; robot < 7776; robot += stride {
		var ids []string
		for slot, rest := 0, robot; slot < 5; slot, rest = slot+1, rest/6 {
			ids = append(ids, tiles[6*slot+rest%6].ID)
		}
		c := config(rules, set, 1, ids)
		c.Seed = uint64(robot)
		requireFinished(t, rules, c, ids)
	}
}

func TestRobotsPlayOnEveryMapAndTheirGamesReplay(t *testing.T) {
	games := 25
	if testing.Short() {
		games = 3
	}
	for _, id := range maps.Builtin().IDs() {
		for players := 2; players <= engine.MaxPlayers; players++ {
			rules, set := compile(t, id, players)
			requireFinished(t, rules, config(rules, set, games, nil), id, " ", players)
			crowd := config(rules, set, games, make([][]string, players-1)...)
			requireFinished(t, rules, crowd, id, " ", players, " with one person")

			text, err := sim.Record(rules, crowd, 1, replay.Header{ID: "game", Map: id, With: []string{"robots"}})
			require.NoError(t, err)
			_, diags := replay.Play(context.Background(), testkit.Parse(t, string(text)), replay.Options{})
			require.Empty(t, diags, id)
		}
	}
}

func TestRobotsDrawDifferentTilesAndMoveRoundTheTable(t *testing.T) {
	_, set := compile(t, "germany", 6)
	lineup, err := set.Lineup([][]string{{"half-bid"}, nil, nil, nil, nil}, nil, 6)
	require.NoError(t, err)
	players := make([]sim.Player, 6)
	for game := range 100 {
		setup := engine.Setup{Seed: uint64(game)}
		lineup.Seat(game, &setup, players)
		assert.True(t, setup.Seats[game%6].HalfBid)
		assert.Equal(t, "greedy", players[(game+5)%6].Name)
		abilities := map[engine.Seat]bool{}
		for _, seat := range setup.Seats {
			assert.NotEqual(t, engine.FirstCityEarly, seat.FirstCity)
			seat.FirstCity, seat.Unopposed = "", false
			abilities[seat] = true
		}
		assert.Len(t, abilities, 6)
	}
}

func TestLineupRefusals(t *testing.T) {
	_, set := compile(t, "germany", 3)
	for says, named := range map[string][][]string{
		`did you mean "half-bid"`:   {{"halfbid"}},
		"a robot has one ability":   {{"half-bid", "always-last"}},
		"not used with two or more": {{"early-choice"}, nil},
		"3 robots leave no seat":    {nil, nil, nil},
	} {
		_, err := set.Lineup(named, nil, 3)
		assert.ErrorContains(t, err, says)
	}
}

func TestAnAuthorsTilesArePlayed(t *testing.T) {
	doc := testkit.Parse(t, `{"kind": "expansion", "version": 1, "id": "mine", "extends": "robots", "rules": {},
		"robots": {"ability": {"tycoon": {"money": 500}}}}`)
	require.Empty(t, doc.Check())
	v, diags := maps.Loader{}.Variant(maps.Builtin().Get("usa"), doc)
	require.Empty(t, diags)
	lineup, err := robots.In(v).Lineup([][]string{{"tycoon", "all-cities"}}, nil, 3)
	require.NoError(t, err)
	var setup engine.Setup
	lineup.Seat(0, &setup, make([]sim.Player, 3))
	assert.Equal(t, 500, setup.Seats[0].Money)

	v, _ = maps.Loader{}.Variant(maps.Builtin().Get("usa"))
	assert.Nil(t, robots.In(v))
}

// extending returns the tiles of several expansions that each extend the built-in robots.
func extending(t *testing.T, tiles ...string) *robots.Set {
	var docs []*schema.Document
	for i, text := range tiles {
		docs = append(docs, testkit.Parse(t, fmt.Sprintf(
			`{"kind": "expansion", "version": 1, "id": "mine-%d", "extends": "robots", "rules": {}, "robots": %s}`, i, text)))
	}
	v, diags := maps.Loader{}.Variant(maps.Builtin().Get("usa"), docs...)
	require.Empty(t, diags)
	return robots.In(v)
}

func TestASecondExpansionKeepsTheTilesThatTheFirstReplaced(t *testing.T) {
	set := extending(t, `{"ability": {"starts-with-100": {"money": 150}}}`, `{"fuel": {"thrifty": {}}}`)
	lineup, err := set.Lineup([][]string{{"starts-with-100", "thrifty"}}, nil, 3)
	require.NoError(t, err)
	var setup engine.Setup
	lineup.Seat(0, &setup, make([]sim.Player, 3))
	assert.Equal(t, 150, setup.Seats[0].Money)
}

func TestAnIDInTwoPilesIsNotGuessedAt(t *testing.T) {
	_, err := extending(t, `{"fuel": {"half-bid": {}}}`).Lineup([][]string{{"half-bid"}}, nil, 3)
	assert.ErrorContains(t, err, `the piles fuel and ability both have a robot tile "half-bid"`)
}
