package rulesheet_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/board/rulesheet"
	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/maps"
)

func extending(id, more string) string {
	return fmt.Sprintf(`{"kind": "map", "version": 1, "id": "mine", "extends": %q %s}`, id, more)
}

func sheetOf(t *testing.T, source string, players int, with ...string) *rulesheet.Sheet {
	t.Helper()
	v, diags := load(source, with...)
	require.NotNil(t, v, diags)
	sheet, diags := rulesheet.New(v, players)
	require.NotNil(t, sheet, diags)
	return sheet
}

func linesAt(sheet *rulesheet.Sheet, key string) (lines []rulesheet.Line) {
	for _, section := range sheet.Sections {
		for _, l := range section.Lines {
			if l.Key == key {
				lines = append(lines, l)
			}
		}
	}
	return lines
}

func said(sheet *rulesheet.Sheet, key string) string {
	var words []string
	for _, l := range linesAt(sheet, key) {
		words = append(append(words, l.Text), l.Items...)
	}
	return strings.Join(words, " ")
}

func TestTheWordsOfPublishedRules(t *testing.T) {
	for _, c := range []struct {
		id      string
		players int
		key     string
		want    string
	}{
		{"germany", 0, "/limits/end", "With 2/3–4/5/6 players, the game ends after the building phase in which a network reaches 18/17/15/14 cities."},
		{"germany", 5, "/limits/end", "The game ends after the building phase in which a network reaches 15 cities."},
		{"germany", 0, "/setup/remove", "With 2/3/4/5–6 players, put 1/2/1/0 random plug-back plants and 5/6/3/0 random socket-back plants in the box unseen."},
		{"germany", 5, "/setup/remove", "Remove no plants at random."},
		{"germany", 4, "/triggers/trust-plant", ""},
		{"germany", 0, "/cards/phase-out", "This comes into play when a player buys plant 39: The refill adds no uranium."},
		{"manhattan", 0, "/setup/box", "With 2–3 players, put plants 20, 22 and 37 in the box."},
		{"china", 0, "/markets/main/uranium/start", "The uranium track starts empty."},
		{"china", 0, "/offer/discount", "There is no discount token."},
		{"korea", 0, "/markets/main", "There is no main fuel market."},
		{"central-europe", 0, "/prices/cheap-garbage", "If the buyer has a house in Wien, each garbage token costs 1 Elektro less, but at least 1."},
		{"russia", 0, "/offer/current", "In Steps 1 and 2, the lowest 3 plants can be bought; in Step 3, every plant in the market can be bought."},
		{"russia", 0, "/triggers/stale-plant", "From round 2, when a player passes instead of offering a plant, at most once a round: " +
			"put the lowest plant of the market in the box, and draw a replacement."},
		{"quebec", 0, "/triggers/bury", "In Steps 1 and 2, when Bureaucracy updates the plant market: " +
			"put the highest non-ecological plant of the market under the stack, and draw a replacement."},
	} {
		assert.Equal(t, c.want, said(sheetOf(t, extending(c.id, ""), c.players), c.key), "%s %s", c.id, c.key)
	}
}

func TestPlantsAreNamedForTheDeckInUse(t *testing.T) {
	assert.Equal(t, "Put plant 11 in the box.", said(sheetOf(t, extending("france", ""), 0, "plants-2-new"), "/setup/box"))
	assert.Equal(t, "Put plant 13 of the deck base and plant 11 of the deck set-2 in the box.",
		said(sheetOf(t, extending("france", ""), 0, "plants-2-mixed"), "/setup/box"))
}

func TestEachLineSaysWhereItComesFrom(t *testing.T) {
	sheet := sheetOf(t, extending("india", `, "rules": {"limits": {"money": 50}}`), 3, "original-edition")
	for key, want := range map[string]rulesheet.Origin{
		"/limits/money":      {From: "mine", Special: true},
		"/limits/mustSupply": {From: "india", Inherited: true, Special: true},
		"/limits/end":        {From: "original-edition", Inherited: true, Special: true},
		"/limits/houses":     {From: "base-game", Inherited: true},
	} {
		assert.Equal(t, want, linesAt(sheet, key)[0].Origin, key)
		assert.Equal(t, want.Special, said(sheet.Special(), key) != "", key)
	}
}

func TestTheWordsComeFromTheDataAndNotTheDescription(t *testing.T) {
	sheet := sheetOf(t, extending("usa", `, "rules": {"triggers": {
		"bury": {"do": [{"action": "shuffle"}]},
		"gift": {"description": "Everyone gets 5.", "on": "setup", "do": [{"action": "pay", "who": "first", "amount": -5}]}}}`), 0)
	gift, bury := linesAt(sheet, "/triggers/gift")[0], linesAt(sheet, "/triggers/bury")[0]
	assert.Equal(t, "After the deal: the first player in player order loses 5 Elektro, or all that they have.", gift.Text)
	assert.Equal(t, "Everyone gets 5.", gift.Note)
	assert.Empty(t, bury.Note, "the inherited description is of another rule")
	assert.Contains(t, bury.Replaces, "put the highest plant of the market under the stack")
}

func TestDroppedRulesAreSaid(t *testing.T) {
	sheet := sheetOf(t, extending("south-africa", `, "rules": {"triggers": {"retire": null}, "fuels": {"coal": {"supplyPrice": null}}}`), 0)
	assert.Contains(t, said(sheet, "/triggers/retire"), "No longer holds: In Step 3, when Bureaucracy updates")
	assert.Equal(t, "No longer holds: Coal can also be bought from the supply, for 8 Elektro a token.", said(sheet, "/fuels/coal/supplyPrice"))
	assert.True(t, linesAt(sheet, "/triggers/retire")[0].Removed)

	sheet = sheetOf(t, extending("germany", ""), 0, "original-edition")
	assert.Contains(t, said(sheet, "/cards/phase-out"), "No longer holds: This comes into play when a player buys plant 39")
}

func TestATriggerThatCanNeverRunIsSaidToBeSo(t *testing.T) {
	source := extending("usa", `, "rules": {"triggers": {"t": {"on": "setup", "if": {"trust": true, "players": 3}, "do": []}}}`)
	assert.Equal(t, "This never happens: it needs a game where the Trust plays and the game has exactly 3 players.", said(sheetOf(t, source, 0), "/triggers/t"))
	assert.Empty(t, said(sheetOf(t, extending("manhattan", ""), 5), "/triggers/block-spaces"))
}

func TestCompoundConditionsHaveOneReading(t *testing.T) {
	for condition, want := range map[string]string{
		`{"not": {"myMoney": 5}, "housesHere": 1}`:                    "(it is not so that the player has exactly 5 Elektro) and the city holds exactly 1 house",
		`{"any": [{"myCities": 0}, {"myCities": 2, "myMoney": 1}]}`:   "the player has no cities or (the player has exactly 2 cities and the player has exactly 1 Elektro)",
		`{"somePlayer": {"ownsPlant": [3], "myCities": {"min": 2}}}`:  "some player has both plant 3 and at least 2 cities",
		`{"everyPlayer": {"not": {"owns": ["essen"]}}, "myMoney": 1}`: "(for every player, that player does not have a house in Essen) and the player has exactly 1 Elektro",
	} {
		source := extending("germany", `, "rules": {"triggers": {"t": {"on": "built", "if": `+condition+`, "do": [{"action": "shuffle"}]}}}`)
		assert.Equal(t, "When a player builds a house, if "+want+": shuffle the stack.", said(sheetOf(t, source, 4), "/triggers/t"))
	}
}

func TestRobotsAreListed(t *testing.T) {
	assert.Contains(t, sheetOf(t, extending("usa", ""), 0, "robots").Text(false, 200), "1. firstCity: players-choice, bidding-choice,")
}

func TestStandInsAndRefusalsAreInherited(t *testing.T) {
	assert.Equal(t, "italy", sheetOf(t, extending("italy", ""), 0).StandIns[0].From)
	const refusal = "It cannot be played with default-starting-cities"
	assert.Contains(t, sheetOf(t, extending("japan", ""), 0).Text(false, 200), refusal)
	assert.NotContains(t, sheetOf(t, extending("japan", `, "refuses": {"default-starting-cities": null}`), 0).Text(false, 200), refusal)
}

func TestEveryBuiltInGameHasASheetThatFits(t *testing.T) {
	const width = 90
	ids := maps.BuiltinExpansions().IDs()
	for i, id := range maps.Builtin().IDs() {
		for _, with := range [][]string{nil, {ids[i%len(ids)]}} {
			v, diags := load(extending(id, ""), with...)
			if v == nil {
				assert.Equal(t, []string{"refused-expansion"}, testkit.Rules(diags))
				continue
			}
			sheet, _ := rulesheet.New(v, 0)
			words := sheet.Text(false, width)
			assert.NotRegexp(t, `%!|\b30000\b|-1 cit|\w  +the |\.\.|\(none\)`, words, "%s %v", id, with)
			for line := range strings.Lines(words) {
				assert.LessOrEqual(t, text.Width(strings.TrimSuffix(line, "\n")), width, line)
			}
		}
	}
}

func TestUsersTextCannotSteerATerminal(t *testing.T) {
	const evil = `a\u001b[2J%d\u202e`
	source := extending("usa", strings.ReplaceAll(`, "name": "@", "description": "@", "standIn": "@", "refuses": {"x": "@"},
		"rules": {"fuels": {"coal": {"name": "@"}}, "cards": {"c": {"name": "@", "description": "@", "reveal": {"on": "setup"}}}}`, "@", evil))
	words := sheetOf(t, source, 0).Text(false, 100)
	assert.NotContains(t, words, "\x1b")
	assert.NotContains(t, words, "\u202e")
	assert.NotContains(t, words, "%!")
}

func TestMerged(t *testing.T) {
	v, _ := load(extending("china", ""))
	for players, want := range map[int][2]string{
		0: {`{"byPlayers": {"2": 2, "3": 3, "4": 4, "5": 5, "6": 6}}`, `{"2": [4,4,3], "3": [5,5,3], "4": [6,6,4], "5": [7,7,5], "6": [9,9,6]}`},
		4: {`4`, `[6, 6, 4]`},
	} {
		data, err := rulesheet.Merged(v, players)
		require.NoError(t, err)
		root := testkit.Parse(t, string(data)).Root
		for i, pointer := range []string{"/setup/market", "/markets/main/coal/refill"} {
			got, err := json.Marshal(root.Find(pointer))
			require.NoError(t, err)
			assert.JSONEq(t, want[i], string(got))
		}
		assert.Nil(t, root.Find("/offer/discount"))
	}
}

// Whatever loads has a sheet, or diagnostics that say why not.
func FuzzSheet(f *testing.F) {
	for _, e := range examples(f, "mechanics.md") {
		f.Add(e.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if strings.Contains(source, ".json") {
			t.Skip("it could name a file")
		}
		if v, _ := load(source); v != nil {
			sheet, diags := rulesheet.New(v, 0)
			if sheet == nil {
				require.NotEmpty(t, diags)
				return
			}
			assert.NotContains(t, sheet.Text(false, 60), "\x1b")
		}
	})
}

func TestDeeplyNestedFilters(t *testing.T) {
	nest := func(open, inner, end string, depth int) string {
		return strings.Repeat(open, depth) + inner + strings.Repeat(end, depth)
	}
	sheet := sheetOf(t, extending("germany", fmt.Sprintf(`, "rules": {"offer": {"also": %s}, "setup": {"box": %s}, "building": {"first": {"cities": %s}}}`,
		nest(`{"not": `, `{"number": [3]}`, `}`, 50), nest(`{"any": [`, `{"number": [50]}`, `]}`, 25), nest(`{"not": `, `{"id": ["essen"]}`, `}`, 50))), 4)
	assert.Contains(t, said(sheet, "/offer/also"), "a plant other than "+strings.Repeat("plants other than ", 49)+"plant 3.")
	assert.Equal(t, "Put plant 50 in the box.", said(sheet, "/setup/box"))
	assert.Contains(t, said(sheet, "/building/first"), "a city other than "+strings.Repeat("cities other than ", 49)+"Essen")
}
