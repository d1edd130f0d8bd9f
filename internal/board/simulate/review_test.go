package simulate_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/board/simulate"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

func reviewOf(t *testing.T, extends, rules string) simulate.Job {
	v := gametest.Variant(t, gametest.Extending(t, extends, "{"+rules+"}"))
	return simulate.Job{Variant: v, Review: true, Config: sim.Config{Games: 20, Seed: 1}}
}

func findings(t *testing.T, j simulate.Job) []schema.Diagnostic {
	out, err := j.Run(t.Context())
	require.NoError(t, err)
	return out.Diagnostics
}

func TestGamesThatAreNoGamePointAtTheirCause(t *testing.T) {
	// Each map also has harmless rules, before and after the one at fault.
	const before, after = `"offer": {"discount": null}, `, `, "fuels": {"oil": {"name": "gas"}}`
	for _, c := range []struct{ id, pointer, rules string }{
		{"short-game", "/limits/money", `"limits": {"houses": 30, "money": 10000}`},
		{"long-game", "/prices/dear", `"prices": {"dear": {"of": "house", "add": 200}}`},
		{"skipped-step", "/triggers/step2-check", `"triggers": {"step2-check": null}`},
		{"market-drift", "/triggers/more", `"triggers": {"more": {"on": "update", "do": [{"action": "draw"}]}}`},
		{"market-drift", "/triggers/less", `"triggers": {"less": {"on": "update", "if": {"round": {"max": 4}}, "do": [{"action": "move", "to": "box"}]}}`},
		{"unused-deck", "/setup/box", `"setup": {"box": {"min": 22}}`},
		{"powerless-winner", "/prices/dear", `"prices": {"dear": {"of": "fuel", "add": 9000}}, "setup": {"box": {"any": [{"tag": ["ecological", "fusion"]}]}}`},
	} {
		j := reviewOf(t, "france", before+c.rules+after)
		j.Players = []int{4}
		diags := findings(t, j)
		i := slices.IndexFunc(diags, func(d schema.Diagnostic) bool { return d.Rule == c.id })
		if assert.GreaterOrEqual(t, i, 0, "%s: %v", c.rules, diags) {
			assert.Equal(t, "/rules"+c.pointer, diags[i].Pointer, diags[i])
			assert.Equal(t, schema.Warning, diags[i].Severity)
		}
	}
}

func TestHouseRulesAreStillAGame(t *testing.T) {
	for _, rules := range []string{
		`"limits": {"end": 10, "step2": 4}`, `"limits": {"money": 25}`, `"limits": {"money": 150, "plants": 4}`,
		`"setup": {"stepCard": false}, "limits": {"end": 10}`,
		`"triggers": {"wider": {"on": "stepStart", "if": {"step": 2}, "do": [{"action": "draw", "upTo": 12}]}}`,
		`"prices": {"coal-ban": {"of": "fuel", "fuel": "coal", "add": 1000}}`,
	} {
		for _, d := range findings(t, reviewOf(t, "germany", rules)) {
			assert.Equal(t, schema.Note, d.Severity, "%s: %v", rules, d)
		}
	}
}

func TestARuleThatChangesNothingIsIdleAndNotCountedAsFiring(t *testing.T) {
	j := reviewOf(t, "usa", `"triggers": {"wash": {"on": "update", "do": [
		{"action": "pay", "who": "each", "amount": 1}, {"action": "pay", "who": "each", "amount": -1}]}}`)
	out, err := j.Run(t.Context())
	require.NoError(t, err)
	require.Len(t, out.Diagnostics, 1)
	assert.Contains(t, out.Diagnostics[0].Message, "triggers.wash applies, but has no effect")
	for _, use := range simulate.Mechanics(out.Runs) {
		assert.True(t, use.ID != "triggers.wash" || use.Fired == 0)
	}
}

func TestAFailedExpectationGivesTheTestAndAGameThatBreaksIt(t *testing.T) {
	j := reviewOf(t, "usa", `"expect": {"small": {"on": "bought", "if": {"step": 1}, "then": {"round": {"min": 1}, "plant": {"max": 15}}}}`)
	j.Folder = t.TempDir()
	diags := findings(t, j)
	require.Len(t, diags, 1)
	d := diags[0]
	assert.Equal(t, []any{"failed-expectation", schema.Error, "/rules/expect/small/then/plant"}, []any{d.Rule, d.Severity, d.Pointer})
	round := regexp.MustCompile(`of seed 1 breaks it in the auction phase of round (\d+), Step 1`).FindStringSubmatch(d.Message)
	require.NotNil(t, round, d.Message)

	data, err := os.ReadFile(regexp.MustCompile(`replay (\S+)"`).FindStringSubmatch(d.Hint)[1])
	require.NoError(t, err)
	first := 0
	_, faults := replay.Play(t.Context(), testkit.Parse(t, string(data)), replay.Options{Variant: j.Variant, Visit: func(_ string, s *engine.State) {
		for seat := range s.Ruleset().Players() {
			hand := s.Plants(seat)
			if first == 0 && len(hand) > 0 && s.Ruleset().Plant(hand[len(hand)-1]).Number > 15 {
				first = s.Round()
			}
		}
	}})
	require.Empty(t, faults)
	assert.Equal(t, round[1], fmt.Sprint(first))

	for _, jobs := range []int{1, 3} {
		j.Config.Jobs = jobs
		assert.Equal(t, diags, findings(t, j))
	}
}

func TestEachClaimCanHoldAndFail(t *testing.T) {
	const gift = `"triggers": {"gift": {"on": "built", "if": {"myCities": 1}, "do": [{"action": "pay", "who": "player", "amount": 60}]}}, `
	claims := map[string]string{
		`"on": "built", "if": {"myCities": 1, "myMoney": {"max": 50}}, "then": {"myMoney": {"min": 60}}`: "",
		`"on": "built", "if": {"myCities": 2}, "then": {"myMoney": {"min": 60}}`:                         "failed-expectation",
		`"on": "setup", "then": {"everyPlayer": {"myMoney": 50}}`:                                        "",
		`"on": "setup", "then": {"everyPlayer": {"myMoney": 51}}`:                                        "failed-expectation",
		`"on": "income", "then": {"compare": {"amount": {"count": "value"}, "max": 100}}`:                "failed-expectation",
		`"then": {"step": {"max": 3}}`:                                                                   "",
		`"then": {"step": 1}`:                                                                            "failed-expectation",
		`"sometime": {"step": 1, "phase": "build"}`:                                                      "",
		`"sometime": {"round": 150}`:                                                                     "failed-expectation",
		`"sometime": {"round": 150}, "percent": {"max": 0}`:                                              "",
		`"sometime": {"round": 2}, "percent": {"max": 50}`:                                               "failed-expectation",
		`"atEnd": {"mostCities": {"min": "end"}}`:                                                        "",
		`"atEnd": {"round": {"max": 3}}, "percent": {"min": 10}`:                                         "failed-expectation",
		`"atEnd": {"mostCities": {"min": 18}}, "among": {"players": 2}`:                                  "",
		`"atEnd": {"mostCities": {"min": 18}}`:                                                           "failed-expectation",
		`"on": "bought", "if": {"round": 150}, "then": {"step": 3}`:                                      "idle-expectation",
	}
	var entries []string
	want := map[string]string{}
	for claim, rule := range claims {
		id := fmt.Sprint("e", len(entries))
		entries, want[id] = append(entries, fmt.Sprintf("%q: {%s}", id, claim)), rule+" "+claim
	}
	got := map[string]string{}
	for _, d := range findings(t, reviewOf(t, "usa", gift+`"expect": {`+strings.Join(entries, ",")+"}")) {
		got[strings.Split(d.Pointer+"///", "/")[3]] = d.Rule
	}
	for id, wanted := range want {
		rule, claim, _ := strings.Cut(wanted, " ")
		assert.Equal(t, rule, got[id], claim)
	}
}

func TestExpectationsOfEveryEventLeaveTheGamesAlone(t *testing.T) {
	text, _ := schema.JSONSchema("map")
	var root struct {
		Defs struct{ Event struct{ Enum []string } } `json:"$defs"`
	}
	require.NoError(t, json.Unmarshal(text, &root))
	var entries []string
	for i, event := range root.Defs.Event.Enum {
		entries = append(entries, fmt.Sprintf(`"e%d": {"on": %q, "then": {"step": {"min": 1}}}`, i, event))
	}
	require.Greater(t, len(entries), 10)
	for _, id := range []string{"middle-east", "india", "australia"} {
		audited, _ := engine.CompileAudited(reviewOf(t, id, `"expect": {`+strings.Join(entries, ",")+"}").Variant, 2)
		config := sim.Config{Seed: 1, Bots: []string{bots.Strong, bots.Greedy}}
		for game := range 3 {
			with, _ := sim.Digest(audited, config, game)
			without, _ := sim.Digest(gametest.Builtin(t, id, 2), config, game)
			assert.Equal(t, without, with, id)
		}
	}
}

func TestInheritedExpectationsNeverFailAFile(t *testing.T) {
	diags := findings(t, reviewOf(t, "russia", `"limits": {"money": 60}, "setup": {"market": 7}`))
	require.Len(t, diags, 1)
	assert.Equal(t, []any{schema.Note, "/rules/setup/market"}, []any{diags[0].Severity, diags[0].Pointer})
	assert.Empty(t, findings(t, reviewOf(t, "russia", `"setup": {"market": 7}, "expect": {"market-size": null}`)))

	parent := `{"kind": "map", "version": 1, "id": "parent", "extends": "japan", "rules": {"limits": {"money": 40},
		"expect": {"poor": {"on": "setup", "then": {"everyPlayer": {"myMoney": 40}}}}}}`
	loader := maps.Loader{Read: func(string) ([]byte, error) { return []byte(parent), nil }}
	for rules, severity := range map[string]schema.Severity{
		`{"limits": {"money": 45}}`: schema.Note,
		`{"triggers": {"gift": {"on": "setup", "do": [{"action": "pay", "who": "last", "amount": 5}]}}}`: schema.Warning,
	} {
		v, _ := loader.Variant(gametest.Extending(t, "parent.json", rules))
		diags := findings(t, simulate.Job{Variant: v, Review: true, Config: sim.Config{Games: 2}})
		require.Len(t, diags, 1, rules)
		assert.Equal(t, severity, diags[0].Severity, rules)
	}
}

func TestEveryBuiltInMapHasExpectationsAndNoneLapses(t *testing.T) {
	for _, id := range maps.Builtin().IDs() {
		written := maps.Builtin().Get(id).Root.Find("/rules/expect").Entries()
		assert.NotEmpty(t, written, id)
		for _, players := range []int{2, 6} {
			assert.Len(t, gametest.Builtin(t, id, players).Rules().Expectations, len(written), id)
		}
	}
	// Central Europe's names Wien.
	doc := testkit.Parse(t, `{"kind": "map", "version": 1, "id": "x", "extends": "central-europe",
		"without": {"cities": ["wien"]}, "rules": {"prices": {"cheap-garbage": null}}}`)
	assert.Len(t, gametest.Compile(t, doc, 3).Rules().Expectations, 1)
}

func TestTheMiddleEastsExpectationFindsABanThatOutlastsTheCard(t *testing.T) {
	j := reviewOf(t, "middle-east", `"triggers": {"ban-small": {"if": {"step": 1}}, "ban-big": {"if": {"step": 1}}}`)
	j.Players, j.Config.Games = []int{6}, 300
	assert.Contains(t, fmt.Sprint(findings(t, j)), `"step-2-is-played" fails`)
}

func TestGamesThatWentWellCanBeSaved(t *testing.T) {
	v := gametest.Variant(t, maps.Builtin().Get("usa"))
	out, err := simulate.Job{Variant: v, Players: []int{3}, Config: sim.Config{Games: 5}, Save: t.TempDir(), Keep: 2}.Run(t.Context())
	require.NoError(t, err)
	require.Len(t, out.Saved, 2)
	for _, path := range out.Saved {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		game, diags := replay.Play(t.Context(), testkit.Parse(t, string(data)), replay.Options{})
		assert.Empty(t, diags)
		assert.True(t, game.Over())
	}
}

func TestGamesThatNeverEndNameTheRule(t *testing.T) {
	j := reviewOf(t, "france", `"limits": {"money": 60}, "prices": {"dear": {"of": "house", "add": 9000}}`)
	j.Players, j.Config.Games = []int{5}, 2
	diags := findings(t, j)
	require.NotEmpty(t, diags)
	assert.Contains(t, diags[0].Hint, "games end without the rule prices.dear")
}
