package engine_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
)

func TestEveryExamplePlaysWithoutAllocatingAndReplays(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(testkit.Root(t), "docs", "examples", "*.json"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	var s, guess engine.State
	moves := make([]engine.Move, 0, 256)
	for i, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		rs := gametest.Compile(t, testkit.Parse(t, string(text)), 2+i%5)
		allocations := testing.AllocsPerRun(2, func() {
			_ = s.Reset(rs, engine.Setup{Seed: 1})
			for rng := engine.Rand(1); !s.Over() && s.CheckInvariants() == nil; {
				guess.CopyFrom(&s)
				moves = guess.LegalMoves(moves[:0])
				_ = s.Apply(moves[rng.IntN(len(moves))])
			}
			s.Winner()
		})
		assert.Zero(t, allocations, file)
		assert.NotEqual(t, engine.None, s.Winner(), file)
		playAndReplay(t, rs, engine.Setup{Seed: 2})
	}
}

func TestAmounts(t *testing.T) {
	holdings := []string{"47 4 13 20 coal coal coal essen duisburg koln", "20 5 berlin", "20 6 essen kiel"}
	for amount, want := range map[string]int{
		`"money"`: 47, `"cities"`: 3, `"capacity"`: 7, `"canPower"`: 6, `"place"`: 1, `"rivals"`: 2, `"regions"`: 6,
		`{"count": "money", "divide": 5}`:                                                                 9,
		`{"count": "money", "divide": 5, "rounding": "up"}`:                                               10,
		`{"count": "money", "times": -1, "divide": 5}`:                                                    -9,
		`{"count": "money", "times": -1, "divide": 5, "rounding": "up"}`:                                  -10,
		`{"count": "money", "divide": 0}`:                                                                 0,
		`{"amount": -1, "modulo": 4}`:                                                                     3,
		`{"count": "cities", "times": 2, "plus": 5, "minus": 1, "max": 9}`:                                9,
		`{"count": "cities", "table": [5, 6]}`:                                                            6,
		`{"amount": 5, "if": {"step": 1}, "else": 2}`:                                                     2,
		`{"byStep": [1, "cities", 3]}`:                                                                    3,
		`{"count": "cities", "of": "next"}`:                                                               1,
		`{"count": "cities", "of": "previous"}`:                                                           2,
		`{"count": "tokens", "fuel": "coal", "in": "markets"}`:                                            21,
		`{"count": {"cities": {"region": "red"}}}`:                                                        2,
		`{"count": {"cities": {}, "where": {"housesHere": 2}}}`:                                           1,
		`{"count": {"plants": {"fuel": "coal"}, "in": "market"}}`:                                         2,
		`{"count": {"plants": {}, "in": "hands"}}`:                                                        5,
		`{"sum": "number", "over": {"plants": {}, "most": "output", "limit": 2, "ties": "first"}}`:        24,
		`{"count": {"players": "all", "fewest": "money"}}`:                                                2,
		`{"count": {"players": "all", "fewest": "money", "ties": "none"}}`:                                0,
		`{"highest": "cities", "over": "rivals"}`:                                                         2,
		`{"lowest": {"count": "money", "of": "other"}, "over": "rivals"}`:                                 47,
		`{"sum": {"count": {"players": "rivals", "near": "city"}}, "over": "cities"}`:                     1,
		`{"sum": {"count": {"cities": {}, "in": "zone", "near": "city"}}, "over": {"cities": ["essen"]}}`: 4,
		`{"sum": "routeCost", "over": {"cities": ["munster", "aachen"], "in": "zone"}}`:                   13,
		`{"sum": "value", "over": {"numbers": {"max": "cities"}}}`:                                        6,
		`{"sum": "value", "over": {"numbers": {"min": -4, "max": "cities", "every": 3}}}`:                 -3,
		`{"count": {"numbers": {"min": "money", "max": "cities"}}}`:                                       0,
		`{"highest": "value", "over": {"numbers": {"max": {"count": "money", "times": 100}}}}`:            200,
		`{"count": {"numbers": {"max": 9}, "where": {"compare": {"amount": "value", "every": 4}}}}`:       2,
		`{"sum": "room", "over": {"fuels": ["coal"]}}`:                                                    7,
	} {
		rs := custom(t, "germany", 3, `{"counters": {"n": {}}, "triggers": {"t": {"on": "phaseStart", "once": "game",
			"do": [{"action": "set", "who": "first", "counter": "n", "to": `+amount+`}]}}}`)
		g := scene{step: 2, phase: engine.PhaseFuel, holdings: holdings}.start(t, rs)
		assert.Equal(t, want, g.Counter(0), amount)
	}
}

func TestLoopsAndRunawaysNameTheirRule(t *testing.T) {
	nested := `{"count": {"cities": {}, "in": "zone"}}`
	for range 3 {
		nested = `{"sum": ` + nested + `, "over": {"cities": {}, "in": "zone"}}`
	}
	for rules, want := range map[string]string{
		`"modifiers": {"a": {"of": "output", "add": "capacity"}}`:                                     `rule-loop: the rule "a" changes "output"`,
		`"modifiers": {"a": {"of": "end", "add": "mostCities"}, "b": {"of": "cities", "max": "end"}}`: `rule-loop: the rule "a" changes "end"`,
		`"modifiers": {"deep": {"of": "income", "add": ` + nested + `}}`:                              `limit: the rule "deep" nests groups`,
		`"modifiers": {"a": {"of": "income", "add": {"count": {"numbers": {"max": 201}}}}}`:           "limit: a group has at most 200 numbers",
		`"modifiers": {"a": {"of": "income", "add": {"count": {"numbers": {"min": 5, "max": 4}}}}}`:   "out-of-range: there are no numbers",
		`"counters": {"wide": {"for": ["city", "connection"]}}`:                                       "limit: with this the game has to keep more",
		`"modifiers": {"a": {"of": "end", "add": "money"}}`:                                           `out-of-context: "money" asks about a player`,
		`"modifiers": {"a": {"of": "income", "add": {"count": "money", "counter": "n"}}}`:             "conflicting-keys: this amount has both",
	} {
		rs, diags := compileDoc(t, gametest.Extending(t, "germany", "{"+rules+"}"), 4)
		require.Nil(t, rs, rules)
		assert.Contains(t, diags[0].Rule+": "+diags[0].Message, want)
	}
	for trigger, want := range map[string]string{
		`"on": "phaseStart", "do": [{"action": "set", "counter": "n", "add": {"counter": "n"}}]`:                                         `the trigger "t" has run away`,
		`"on": "settle", "do": [{"action": "set", "counter": "n", "to": {"counter": "n", "times": -1}}]`:                                 `the trigger "t" keeps setting itself`,
		`"on": "setup", "do": [{"action": "ask", "forEach": {"cities": {}, "in": "zone"}, "who": "each", "choices": {"c": {"do": []}}}]`: `the trigger "t" leaves more than 64`,
	} {
		s, err := custom(t, "germany", 4, `{"counters": {"n": {"start": 1}}, "triggers": {"t": {`+trigger+`}}}`).NewGame(engine.Setup{})
		require.NoError(t, err)
		require.NoError(t, playRandomly(s, 1, nil))
		assert.ErrorContains(t, s.Err(), want)
	}
}

// slowReach finds a seat's cheapest routes with nothing but the price of each crossing.
func slowReach(s *engine.State, seat int) map[int]int {
	board, leaving, reach := s.Ruleset().Map(), map[int]int{}, map[int]int{}
	for _, city := range s.Zone().Cities {
		if s.HasHouse(seat, city) {
			leaving[city], reach[city] = 0, 0
		}
	}
	for again := true; again; {
		again = false
		for i, c := range board.Connections {
			for _, ends := range [][2]int{{c.From, c.To}, {c.To, c.From}} {
				before, reached := leaving[ends[0]]
				cost := s.CrossingCost(seat, i, ends[1])
				total := before + cost + board.Cities[ends[1]].EntryCost
				if known, ok := leaving[ends[1]]; reached && s.InZone(ends[1]) && cost != engine.None && (!ok || total < known) {
					leaving[ends[1]], reach[ends[1]], again = total, total, true
					if !s.Ruleset().Rules().Building.ChargeTarget.V {
						reach[ends[1]] = before + cost
					}
				}
			}
		}
	}
	return reach
}

func TestRoutesAcrossLiveConnectionsAreTheCheapest(t *testing.T) {
	const rules = `{"modifiers": {
		"toll": {"of": "connection", "if": {"owner": "rival"}, "add": 3},
		"tide": {"of": "mayCross", "cities": {"price": %d}, "connections": {"max": 12}, "if": {"round": {"every": 2}, "housesHere": 1}, "allow": false}},
		"triggers": {"claim": {"on": "crossed", "if": {"owner": "nobody"}, "do": [{"action": "give", "what": "connection", "who": "player"}]}}}`
	for id, price := range map[string]int{"germany": 10, "bremen": 8, "manhattan": 15} {
		s, err := custom(t, id, 3, fmt.Sprintf(rules, price)).NewGame(engine.Setup{Seed: 3})
		require.NoError(t, err)
		require.NoError(t, playRandomly(s, 3, func() bool {
			if s.Decision() != engine.DecideBuild {
				return s.Round() > 8
			}
			want := slowReach(s, s.Turn())
			for _, city := range s.Zone().Cities {
				cost, reached := want[city]
				if !reached {
					cost = engine.None
				}
				require.Equal(t, cost, s.Reach(s.Turn(), city), id)
				require.Equal(t, reached && !s.HasHouse(s.Turn(), city), len(s.Crossed(s.Turn(), city, nil)) > 0, id)
			}
			return false
		}))
		assert.NotEmpty(t, s.Snapshot().Connections, id)
	}
}

func TestModifiersOfTheOrderAndTheResult(t *testing.T) {
	holdings := []string{"10 13 essen duisburg koln", "60 18 berlin halle", "30 22 kiel"}
	start := func(modifier string, phase engine.Phase) table {
		return scene{phase: phase, holdings: holdings}.start(t, custom(t, "germany", 3, `{"modifiers": {`+modifier+`}}`))
	}
	assert.Equal(t, []int{1, 2, 0}, start(`"m": {"of": "order", "set": "money"}`, engine.PhaseOrder).Order())
	assert.Equal(t, []int{2, 1, 0}, start(`"m": {"of": "cities", "toward": "order", "set": 0}`, engine.PhaseOrder).Order())
	assert.Equal(t, []int{2, 0, 1}, start(`"m": {"of": "place", "if": {"owns": ["kiel"]}, "set": 1}`, engine.PhaseOrder).Order())
	assert.Equal(t, 0, start(`"m": {"of": "turn", "set": "money"}`, engine.PhaseFuel).Turn())

	const ends = `"e": {"of": "end", "set": 3}`
	for modifiers, winner := range map[string]int{
		ends: 1,
		ends + `, "m": {"of": "demand", "cities": ["berlin"], "set": 3}`:                                              1,
		ends + `, "m": {"of": "demand", "cities": {"region": ["brown", "yellow"]}, "set": 3}`:                         2,
		ends + `, "m": {"of": "score", "set": "cities"}`:                                                              0,
		ends + `, "m": {"of": "supplied", "max": 1}, "t": {"of": "tieBreak", "set": {"count": "value", "times": -1}}`: 0,
	} {
		g := start(modifiers, engine.PhaseBuild)
		g.play("3 pass, 2 pass, 1 pass")
		assert.Equal(t, winner, g.Winner(), modifiers)
	}
}

func TestBansNameTheirRule(t *testing.T) {
	rs := custom(t, "germany", 3, `{"modifiers": {
		"quota": {"of": "mayBuild", "if": {"compare": {"amount": "thisTurn", "min": 1}}, "allow": false},
		"licence": {"of": "mayBuild", "cities": ["schwerin"], "allow": true},
		"smog": {"of": "mayRun", "plants": {"fuel": "coal"}, "allow": false}}}`)
	g := scene{phase: engine.PhaseBuild, holdings: []string{"90 4 coal coal essen", "90", "90 kiel"}}.start(t, rs)
	g.play("3 build lubeck")
	assert.Equal(t, "quota", g.RefusingRule(g.parse("3 build hamburg")))
	g.refuses("3 build hamburg", `the rule "quota" forbids`)
	g.play("3 build schwerin, 3 pass, 2 pass, 1 pass")
	g.refuses("1 run 4 coal coal", `the rule "smog" forbids`)
	assert.Zero(t, g.CanPower(0))
}

func TestABanThatBindsOnlyWithinATurnIsCounted(t *testing.T) {
	rs := custom(t, "germany", 3, `{"modifiers": {"quota": {"of": "mayBuy", "if": {"compare": {"amount": "thisTurn", "min": 1}}, "allow": false}}}`)
	quota := slices.IndexFunc(rs.Mechanics(), func(m engine.Mechanic) bool { return m.ID == "modifiers.quota" })
	g := scene{phase: engine.PhaseFuel, holdings: []string{"50 4", "50 8", "50 10"}}.start(t, rs)
	g.play("3 pass")
	assert.Zero(t, g.Fired(quota))
	g.play("2 buy coal, 2 pass")
	assert.Equal(t, 1, g.Fired(quota))
}

func TestAPlayerWithNoPurchasesCannotBid(t *testing.T) {
	rs := custom(t, "germany", 3, `{"modifiers": {"out": {"of": "purchases", "if": {"myMoney": 51}, "set": 0}}}`)
	g := scene{phase: engine.PhaseAuction, holdings: []string{"51 13", "50 11", "51 12"}}.start(t, rs)
	g.refuses("1 offer 3 3", "buy no plant")
	g.play("1 pass, 2 offer 4 4")
	assert.Equal(t, "4 11", g.names(g.Plants(1)))
}

func TestAnOfferedPlantThatLeavesTheMarketIsNotSold(t *testing.T) {
	rs := custom(t, "germany", 3, `{"triggers": {"veto": {"on": "offered", "once": "round",
		"do": [{"action": "move", "what": "plant", "to": "box", "replace": true}]}}}`)
	g := scene{phase: engine.PhaseAuction, holdings: []string{"50 13", "50 11", "50 12"}}.start(t, rs)
	g.play("1 offer 5 5")
	assert.Equal(t, "3 4 6 7 8 9 10 30", g.names(g.Market()))
	g.play("1 offer 6 6, 2 pass, 3 pass")
	assert.Equal(t, 44, g.Money(0))
}

func TestThePlantAtHandMovesFromWhereverItLies(t *testing.T) {
	rs := custom(t, "germany", 3, `{"choices": {"fetch": {"phase": "fuel", "target": {"plants": {}, "in": "stack"},
		"do": [{"action": "move", "what": "plant", "to": "market"}]}}}`)
	g := scene{phase: engine.PhaseFuel, holdings: []string{"50", "50", "50"}}.start(t, rs)
	g.play("3 choose fetch 33")
	assert.Equal(t, "3 4 5 6 7 8 9 10 33", g.names(g.Market()))
}

func TestThisTurnCountsTheOutputThatHasRun(t *testing.T) {
	rs := custom(t, "germany", 3, `{"modifiers": {"export": {"of": "income", "add": {"count": "thisTurn", "minus": "supplied"}}}}`)
	g := scene{phase: engine.PhaseBureaucracy, holdings: []string{"0 13 18 essen", "0", "0"}}.start(t, rs)
	g.play("1 run 13, 1 run 18, 1 pass, 2 pass")
	assert.Equal(t, []int{22 + 2, 10}, []int{g.Money(0), g.Money(1)})
}

func TestARuleSeesRoutesAsItsEarlierActionsLeftThem(t *testing.T) {
	rs := custom(t, "germany", 3, `{"counters": {"toll": {}, "seen": {}}, "modifiers": {"toll": {"of": "connection", "add": {"counter": "toll"}}},
		"choices": {"levy": {"phase": "build", "do": [{"action": "set", "counter": "toll", "to": 7},
			{"action": "set", "forEach": {"cities": ["hamburg"], "in": "zone"}, "counter": "seen", "to": "routeCost"}]}}}`)
	g := scene{phase: engine.PhaseBuild, holdings: []string{"50", "50", "50 kiel"}}.start(t, rs)
	g.play("3 choose levy")
	assert.Equal(t, 8+7, g.Counter(1))
}

func TestActionsChangeWhatPlayersHave(t *testing.T) {
	rs := custom(t, "germany", 3, `{"choices": {
		"sell": {"phase": "bureaucracy", "target": "plants", "do": [{"action": "give", "what": "plant", "who": "next"}]},
		"raze": {"phase": "bureaucracy", "target": "cities", "do": [{"action": "demolish"}, {"action": "build", "who": "last"}]},
		"stop": {"phase": "bureaucracy", "endsTurn": true, "do": [{"action": "end", "when": "afterPhase"}]}}}`)
	g := scene{phase: engine.PhaseBureaucracy, holdings: []string{"0 4 13 18 coal coal essen koln kiel", "0", "0"}}.start(t, rs)
	g.play("1 run 13, 1 choose sell 4")
	assert.Equal(t, "4", g.names(g.Plants(1)))
	assert.Zero(t, g.Fuel(0).Sum(), "the coal no longer fits")
	assert.Equal(t, []string{"1 run 18"}, slices.DeleteFunc(g.legal(), func(move string) bool { return !strings.Contains(move, "run") }))
	g.refuses("1 choose sell 18", "as often as is allowed")
	g.refuses("1 choose raze berlin", "not among the things")

	g.play("1 choose raze kiel")
	assert.Equal(t, 2, g.Owner(g.city("kiel"), 0))
	assert.Equal(t, 2, g.MostCities())
	g.play("1 run 18, 1 choose stop, 2 pass, 3 pass")
	assert.Equal(t, 33, g.Money(0))
	assert.Equal(t, 0, g.Winner())
}
