package bots_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
)

// germanyWith compiles Germany with some more members in its file.
func germanyWith(t *testing.T, members string) *engine.Ruleset {
	t.Helper()
	doc := testkit.Parse(t, `{"kind": "map", "version": 1, "id": "mine", "extends": "germany", `+members+`}`)
	return gametest.Compile(t, doc, 4)
}

// movesOf returns every move of a few games of one kind of bot.
func movesOf(t *testing.T, name string, rules *engine.Ruleset) (moves []engine.Move) {
	t.Helper()
	seats := newTable(t, name, rules.Players())
	for seed := range uint64(6) {
		s, err := rules.NewGame(engine.Setup{Seed: seed})
		require.NoError(t, err)
		for seats.start(seed); !s.Over(); {
			moves = append(moves, seats.move(s))
			require.NoError(t, s.Apply(moves[len(moves)-1]))
		}
	}
	return moves
}

func TestASurchargeIsHeededHoweverItIsWritten(t *testing.T) {
	plain := gametest.Builtin(t, "germany", 4)
	var dear []string
	for _, city := range plain.Map().Cities {
		if plain.Map().Regions[city.Region].ID == "red" {
			dear = append(dear, fmt.Sprintf(`{"id": %q, "houseCosts": [25, 30, 35]}`, city.ID))
		}
	}
	printed := germanyWith(t, `"cities": [`+strings.Join(dear, ", ")+`]`)
	ruled := germanyWith(t, `"rules": {"prices": {"p": {"of": "house", "cities": {"region": "red"}, "add": 15}}}`)
	for _, name := range []string{"greedy", "strong"} {
		want := movesOf(t, name, printed)
		assert.True(t, assert.ObjectsAreEqual(want, movesOf(t, name, ruled)), name)
		assert.NotEqual(t, want, movesOf(t, name, plain), name)
	}
}

func TestARouteSurchargeKeepsBotsFromStartingThere(t *testing.T) {
	startsInRed := func(name string, rules *engine.Ruleset) (n int) {
		var s engine.State
		seats := newTable(t, name, rules.Players())
		for seed := range uint64(400) {
			seats.play(t, &s, rules, seed, func(s *engine.State) bool { return s.MostCities() == 0 })
			for id, city := range rules.Map().Cities {
				if rules.Map().Regions[city.Region].ID == "red" {
					n += s.Houses(id)
				}
			}
		}
		return n
	}
	tolled := germanyWith(t, `"rules": {"prices": {"p": {"of": "route", "cities": {"region": "red"}, "add": 25}}}`)
	for _, name := range []string{"greedy", "strong"} {
		assert.Less(t, 3*startsInRed(name, tolled), 2*startsInRed(name, gametest.Builtin(t, "germany", 4)), name)
	}
}

func TestARuleOnACardInPlayIsHeededLikeAnyOther(t *testing.T) {
	for _, rules := range []string{
		`"limits": {"fuelPerTurn": 1}`,
		`"offer": {"discount": {"extraBuy": true}}`,
		`"markets": {"main": {"coal": {"maxPrice": 4}}}`,
		`"building": {"further": {"count": 1, "fee": 2}}`,
	} {
		standing := germanyWith(t, `"rules": {`+rules+`}`)
		onCard := germanyWith(t, `"rules": {"cards": {"c": {"reveal": {"on": "setup"}, "rules": {`+rules+`}}}}`)
		for _, name := range []string{"greedy", "strong"} {
			assert.True(t, assert.ObjectsAreEqual(movesOf(t, name, standing), movesOf(t, name, onCard)), "%s: %s", name, rules)
		}
	}
}
