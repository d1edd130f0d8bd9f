package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
)

// inEachStep starts a scene once in each Step, and returns what is measured there.
func inEachStep[T any](t *testing.T, rs *engine.Ruleset, sc scene, measure func(table) T) (results []T) {
	t.Helper()
	for sc.step = 1; sc.step <= 3; sc.step++ {
		results = append(results, measure(sc.start(t, rs)))
	}
	return results
}

func TestStep2ByStep(t *testing.T) {
	rs := custom(t, "germany", 3, `{"limits": {"step2": {"byStep": [1, 2, 9]}}, "triggers": {"gift": {"on": "built",
		"if": {"myCities": {"min": "step2"}}, "do": [{"action": "pay", "who": "player", "amount": 100}]}}}`)
	sc := scene{phase: engine.PhaseBuild, holdings: []string{"0", "0", "20"}}
	assert.Equal(t, []int{200, 100, 0}, inEachStep(t, rs, sc, func(g table) int {
		g.play("3 build essen, 3 build duisburg")
		return g.Money(2)
	}))
	g := sc.start(t, rs)
	g.play("3 build essen")
	g.passUntil(engine.PhaseAuction)
	assert.Equal(t, 2, g.Step(), "the first entry starts Step 2")
}

func TestRouteCapByStepRepricesNetworksThatStand(t *testing.T) {
	rs := custom(t, "germany", 3, `{"building": {"routeCap": {"byStep": [3, null, 7]}}, "triggers": {"next": {
		"on": "built", "do": [{"action": "step", "to": 2, "when": "now"}]}}}`)
	sc := scene{phase: engine.PhaseBuild, holdings: []string{"0", "0", "50 essen"}}
	far := func(g table) int { return g.BuildCost(2, g.city("berlin")) }
	whole := far(sc.start(t, gametest.Builtin(t, "germany", 3)))
	require.Greater(t, whole, 30)
	assert.Equal(t, []int{13, whole, 17}, inEachStep(t, rs, sc, far))
	assert.Equal(t, []int{3, whole - 10, 7}, inEachStep(t, rs, sc, func(g table) int {
		return g.RouteCost(g.city("essen"), g.city("berlin"))
	}))

	g := sc.start(t, rs)
	g.play("3 build duisburg")
	require.Equal(t, 2, g.Step())
	assert.Equal(t, whole, far(g), "the cap of Step 1 is gone")
	assert.Equal(t, 10+2, g.BuildCost(2, g.city("dusseldorf")))
}

func TestMinBidByStep(t *testing.T) {
	rs := custom(t, "germany", 3, `{"offer": {"discount": {"minBid": {"byStep": [1, 5, 9]}}}}`)
	sc := scene{market: "20 21 22 23 24 25 26 27", holdings: []string{"50"}}
	assert.Equal(t, []int{1, 5, 9}, inEachStep(t, rs, sc, func(g table) int { return g.MinBid(g.Market()[0]) }))
}

func TestExtraInputByStep(t *testing.T) {
	rs := custom(t, "germany", 3, `{"plantRules": {"worn": {"plants": [4], "extraInput": {"byStep": [0, 1, 2]}}}}`)
	sc := scene{market: "3 5 6 7 8 9 10 11", phase: engine.PhaseBureaucracy, holdings: []string{"0 4 coal coal coal coal"}}
	assert.Equal(t, []int{2, 3, 4}, inEachStep(t, rs, sc, func(g table) int {
		i := slices.IndexFunc(g.legal(), func(move string) bool { return strings.Contains(move, "run") })
		g.play(g.legal()[i])
		return 4 - g.Fuel(0).Sum()
	}))
}

func TestBuildingFiguresByStep(t *testing.T) {
	const none = engine.None
	const further = `"building": {"expandFromRound": 9, "further": {"count": 1, %s}}`
	for _, c := range []struct {
		holding, city string
		want          []int
		rules         string
	}{
		{"50", "kiel", []int{2, 5, 8}, `"prices": {"aid": {"of": "house", "add": -9, "min": {"byStep": [2, 5, 8]}}}`},
		{"50", "essen", []int{none, 15, 15},
			`"building": {"housesByStep": [2, 2, 2], "first": {"slots": {"byStep": [1, 2, "all"]}}}`},
		{"50 dusseldorf", "duisburg", []int{none, 12, none}, `"building": {"expandFromRound": {"byStep": [3, 1, 3]}}`},
		{"50 kiel", "essen", []int{none, none, 15}, fmt.Sprintf(further, `"slots": {"byStep": [1, 1, 2]}`)},
		{"50 kiel", "berlin", []int{none, 10, none}, fmt.Sprintf(further, `"newIsland": {"byStep": [true, false, true]}`)},
	} {
		sc := scene{phase: engine.PhaseBuild, holdings: []string{"0 essen", "0", c.holding}}
		cost := func(g table) int { return g.BuildCost(2, g.city(c.city)) }
		assert.Equal(t, c.want, inEachStep(t, custom(t, "germany", 3, "{"+c.rules+"}"), sc, cost), c.rules)
	}
}

func TestIncomeByStep(t *testing.T) {
	rs := custom(t, "germany", 3, `{"limits": {"income": {"byStep": [[1, 20], [2, 30], {"byPlayers": {"2-6": [40]}}]}}}`)
	sc := scene{phase: engine.PhaseBureaucracy, holdings: []string{"0 13 essen"}}
	assert.Equal(t, []int{20, 30, 40}, inEachStep(t, rs, sc, func(g table) int {
		g.play("1 run 13, 1 pass")
		return g.Money(0)
	}))
}

func TestTheTrustByStep(t *testing.T) {
	rs := custom(t, "germany", 2, `{"trust": {"place": {"byStep": [1, 2, 3]}, "plants": {"byStep": [1, 2, 1]}},
		"triggers": {"blocks": {"on": "phaseStart", "if": {"phase": "auction"},
			"do": [{"action": "trustTakes"}, {"action": "place", "piece": "trust", "count": {"byStep": [1, 2, 3]}}]}}}`)
	sc := scene{market: "20 21 22 23 24 25 26 27", holdings: []string{"50", "50", "0 4"}}
	assert.Equal(t, [][3]int{{0, 1, 1}, {1, 2, 2}, {2, 1, 3}}, inEachStep(t, rs, sc, func(g table) [3]int {
		return [3]int{slices.Index(g.Order(), 2), len(g.Plants(2)), g.Cities(2)}
	}))
}

// nest writes rules that hold one value.
func nest(pointer, value string) string {
	for _, key := range slices.Backward(strings.Split(pointer, "/")[1:]) {
		value = fmt.Sprintf("{%q: %s}", key, value)
	}
	return value
}

// Each row's claims are tried on a map that already has every object that can hold a figure.
func TestEveryFigureObeysItsRow(t *testing.T) {
	entries := map[string]string{
		"/fuels/*": "/fuels/coal", "/markets/*/*": "/markets/main/coal", "/plantRules/*": "/plantRules/p", "/prices/*": "/prices/p",
	}
	compile := func(rules string) (*engine.Ruleset, []string) {
		doc := testkit.Parse(t, `{"kind": "map", "version": 1, "id": "rows", "extends": "germany", "expansions": ["default-starting-cities"],
			"rules": {"plantRules": {"p": {"plants": {}}}, "prices": {"p": {"of": "fuel", "add": 1}}, "building": {"further": {"count": 1}}},
			"with": {"default-starting-cities": `+rules+`}}`)
		if diags := doc.Check(); len(diags) > 0 {
			return nil, testkit.Rules(diags)
		}
		rs, diags := compileDoc(t, doc, 2)
		return rs, testkit.Rules(diags)
	}
	for _, table := range setting.Tables() {
		for _, row := range table.Rows {
			pointer := entries[table.Shape] + row.Key
			least, most := row.Range()
			low, high, want := fmt.Sprint(least), fmt.Sprint(least+1), [3]int{least, least + 1, least}
			if row.Form == setting.Flag {
				low, high = "false", "true"
			}

			rs, faults := compile(nest(pointer, fmt.Sprintf(`{"byStep": [%s, %s, %[1]s]}`, low, high)))
			if assert.Equal(t, row.Varies == setting.ByStep, rs != nil, "%s by Step: %v", pointer, faults) && rs != nil {
				assert.Equal(t, want, rs.Rules().Figure(pointer).Steps, pointer)
			}
			_, faults = compile(nest("/cards/c", `{"reveal": {"on": "built"}, "rules": `+nest(pointer, high)+`}`))
			assert.Equal(t, !row.ByCard, slices.Contains(faults, "fixed-rule"), "%s by card: %v", pointer, faults)
			if row.Form != setting.Flag {
				_, faults = compile(nest(pointer, fmt.Sprint(most+1)))
				assert.Contains(t, faults, "out-of-range", pointer)
			}
		}
	}
}
