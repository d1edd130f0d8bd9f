package scenarios

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/testkit"
)

// Each file of docs/examples has a scenario, whose figures come from the rule's text. It must fail without the rules.
func TestTheExamples(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(testkit.Root(t), "docs", "examples", "*.json"))
	require.NoError(t, err)
	require.Len(t, files, len(examples))
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		doc := testkit.Parse(t, string(text))
		s := scenario{play: examples[doc.ID()]}
		require.NotNil(t, s.play, "%s has no scenario", file)
		assert.Empty(t, failure(s, assembleFiles(doc, nil), ""), doc.ID())
		bare, err := doc.Remove("/rules")
		require.NoError(t, err)
		assert.NotEmpty(t, failure(s, assembleFiles(bare, nil), ""), "the scenario of %s passes without its rules", doc.ID())
	}
}

// earns plays a player's Bureaucracy, and checks how their money changes.
func (g *match) earns(player, change int, moves ...string) {
	before := g.turnOf(player).Money(player - 1)
	g.play(moves...).apply(engine.Pass())
	g.t.Equal(change, g.Money(player-1)-before, "the pay of player %d", player)
}

// zones lists the legal zones, each as the ids of its regions.
func (t *table) zones(players int) (list []string) {
	for zone := range t.ruleset(players).Rules().Zones().All() {
		var ids []string
		for _, r := range zone.Regions {
			ids = append(ids, t.board.Regions[r].ID)
		}
		list = append(list, strings.Join(slices.Sorted(slices.Values(ids)), " "))
	}
	return list
}

// drawsItem has player 1 buy plant 20, whose replacement is an item.
func (t *table) drawsItem(item string, seats ...has) *match {
	return t.start(at{phase: "auction", stack: item + " " + plainStack, seats: seats}).wins1("20")
}

// wins1 has player 1 buy a plant for its number, and stops at whatever comes next.
func (g *match) wins1(plant string) *match {
	return g.play("1 offer "+plant+" "+plant, "2 pass", "3 pass")
}

const sixCities = "essen duisburg dortmund munster koln aachen"

var examples = map[string]func(t *table){
	"gated-pass": func(t *table) {
		seats := []has{{cities: "fulda"}}
		// The way round leads through Frankfurt am Main, for 8 and 13.
		t.start(at{step: 2, phase: "build", seats: seats}).turnOf(1).costs("1 build wurzburg", 10+8+13)
		t.start(at{step: 3, phase: "build", seats: seats}).turnOf(1).costs("1 build wurzburg", 10+11)
	},
	"long-ferry": func(t *table) {
		t.start(at{phase: "build", seats: []has{{cities: "aachen"}}}).turnOf(1).costs("1 build wilhelmshaven", 10+12)
		t.NotContains(t.zones(3), "brown cyan green")
		t.Contains(t.zones(3), "cyan green red")
	},
	"fixed-regions": func(t *table) {
		t.ElementsMatch([]string{"cyan purple red", "purple red yellow"}, t.zones(3))
		t.Len(t.zones(5), 4, "any three of the other four")
	},
	"home-market": func(t *table) {
		seats := []has{{plants: "4", cities: "seoul"}, {plants: "8", cities: "anju"}, {plants: "10"}}
		g := t.start(at{phase: "fuel", seats: seats})
		g.allows("3 buy coal north", "3 buy coal south")
		g.turnOf(2).refuses("2 buy coal south")
		g.allows("2 buy coal north")
		g.turnOf(1).refuses("1 buy coal north")
		g.allows("1 buy coal south")

		g = t.start(at{step: 2, phase: "auction", stack: "step3 36 40", seats: seats}).wins1("20").finishPhase()
		g.stepIs(3)
		g.pricesAre("south/coal", "1x3 2x3 3x3 4x3 5x3 6x3 7x3 8x3")
		t.Zero(g.tokens("north/coal"))
		g.turnOf(2).costs("2 buy coal south", 1)
		t.Zero(g.finishRound().tokens("north/coal"))
	},
	"border-posts": func(t *table) {
		g := t.start(at{step: 3, phase: "build", seats: []has{{cities: "flensburg"}, {cities: "kiel"}}})
		g.refuses("3 build north-post")
		g.turnOf(2).costs("2 build north-post", 10+4+5)
		g.turnOf(1).refuses("1 build north-post")
		t.False(t.deal(3, 1, "purple", "yellow", "red").InZone(t.city("east-post")))
		t.True(t.deal(4, 1, "purple", "yellow", "red", "cyan").InZone(t.city("east-post")))
	},
	"late-wind": func(t *table) {
		seats := []has{{plants: "18", cities: sixCities}}
		t.start(at{step: 2, phase: "bureaucracy", seats: seats}).earns(1, 33, "1 run 18")
		t.start(at{step: 3, phase: "bureaucracy", seats: seats}).earns(1, 44, "1 run 18")
	},
	"mountain-hydro": func(t *table) {
		// The plants supply 1 and 2.
		for mountains, supplied := range map[string]int{"": 3, "kassel": 4, "kassel fulda": 5, "kassel fulda erfurt": 5} {
			g := t.start(at{phase: "bureaucracy", seats: []has{{plants: "13 18", cities: sixCities + " " + mountains}}})
			t.Equal(supplied, g.play("1 run 13", "1 run 18").Supplied())
		}
		g := t.start(at{phase: "build", seats: []has{{plants: "13", cities: "dortmund"}}}).turnOf(1)
		t.Equal(2, g.play("1 build kassel").Capacity(0))
	},
	"transformer": func(t *table) {
		g := t.drawsItem("transformer", has{}, has{plants: "3 4 13", cities: sixCities}, has{plants: "5"})
		g.marketIs("21 25 26 29 31 32 35 36")
		g.refuses("1 bid 9")
		g.play("1 bid 10", "2 bid 11", "3 pass", "1 pass").refuses("2 pass", "2 choose transformer 20")
		g.play("2 choose transformer 13")
		t.Equal([]int{89, 4}, []int{g.Money(1), g.Capacity(1)})
		g.play("2 offer 21 21", "3 pass", "2 scrap 13")
		t.Equal(1+1+4, g.Capacity(1))
		t.Empty(g.Snapshot().Items)

		// One that is drawn in Bureaucracy is sold before the next round.
		g = t.start(at{phase: "bureaucracy", stack: "transformer " + plainStack, seats: []has{{}, {plants: "13"}}})
		g.play("1 pass", "2 pass", "3 pass", "2 bid 10")
		t.Equal(2, g.Round())
		t.Equal(3, g.play("2 choose transformer 13").Round())
	},
	"warehouse": func(t *table) {
		g := t.drawsItem("warehouse", has{plants: "9"}).play("1 bid 10", "2 pass", "3 pass").finishPhase().turnOf(1)
		g.plantsAre(1, "9 20")
		g.play(slices.Repeat([]string{"1 buy coal"}, 6+1)...).play(slices.Repeat([]string{"1 buy oil"}, 2+1)...)
		g.refuses("1 buy garbage")
		g.play("1 buy oil").refuses("1 buy oil", "1 buy coal")
	},
	"supply-contract": func(t *table) {
		g := t.drawsItem("supply-contract", has{cities: "essen koln"}, has{cities: "kiel"}).play("1 bid 10", "2 pass", "3 pass")
		g.finishRound().orderIs(2, 1, 3)
		g.finishRound().orderIs(2, 1, 3)
	},
	"taxes": func(t *table) {
		seats := []has{{money: 70}, {money: 54}, {money: 4}}
		money := func(g *match) []int { return []int{g.Money(0), g.Money(1), g.Money(2)} }
		g := t.start(at{phase: "auction", stack: "taxes " + plainStack, seats: seats}).play("1 offer 20 20", "2 pass")
		t.Equal(7, g.StackSize())
		t.Equal([]int{50, 54, 4}, money(g.finishPhase().finishPhase().finishPhase()))

		g = t.start(at{step: 2, phase: "auction", stack: "taxes " + plainStack, seats: seats}).play("1 offer 20 20", "2 pass")
		t.Equal(6, g.StackSize())
		t.Equal([]int{50, 54, 4}, money(g.finishPhase().finishPhase()))
		t.Equal([]int{40, 44, 4}, money(g.finishPhase()))
		t.Equal([]int{50, 54, 14}, money(g.finishRound().finishPhase().finishPhase().finishPhase()), "it is paid once")
	},
	"loans": func(t *table) {
		g := t.start(at{phase: "build"})
		g.costs("3 choose borrow", -20)
		g.play("3 choose borrow", "3 build kiel").refuses("3 choose borrow")
		g.finishPhase().earns(3, 10-2*3)
		g.refuses("3 choose borrow")
		g.finishPhase().finishPhase().turnOf(3).play("3 choose borrow").refuses("3 choose borrow")
		g.finishPhase().earns(3, 10-3*3)
	},
	"weather": func(t *table) {
		seen := map[int]int{}
		for seed := range uint64(60) {
			g := t.start(at{seed: seed, phase: "order", seats: []has{{plants: "4 18"}}})
			t.Equal([]int{g.Capacity(0) - 3}, g.dealt.Rolls)
			seen[g.Capacity(0)]++
		}
		t.Len(seen, 3)
		t.Greater(min(seen[1+1], seen[1+2], seen[1+3]), 10)
	},
	"toll-bridge": func(t *table) {
		g := t.start(at{step: 3, phase: "build", seats: []has{{cities: "essen"}, {cities: "duisburg"}, {cities: "dusseldorf"}}})
		g.costs("3 build koln", 10+4)
		g.turnOf(2).costs("2 build koln", 15+0+2+4+5)
		t.Equal(100-14+5, g.Money(2))
		// Aachen is as near without the bridge: 2 and 9, against 2, 4, 5 and 7.
		g.turnOf(1).costs("1 build aachen", 10+2+9)
		t.Equal(100-14+5, g.Money(2))
	},
	"carbon-tax": func(t *table) {
		g := t.start(at{phase: "bureaucracy", seats: []has{{plants: "4 5", fuel: "coal coal coal oil", cities: "essen koln"}}})
		g.earns(1, 33-3, "1 run 4 coal coal", "1 run 5 coal oil")
		g.finishRound().finishPhase().finishPhase().finishPhase().earns(1, 10)
	},
	"seasons": func(t *table) {
		for round, price := range map[int]int{2: 4, 3: 3, 4: 4} {
			g := t.start(at{round: round, phase: "fuel", seats: []has{{plants: "5"}}}).turnOf(1)
			g.costs("1 buy oil", price)
			g.costs("1 buy coal", 1)
		}
	},
	"green-subsidy": func(t *table) {
		g := t.start(at{phase: "auction", market: "17 18 19 20 21 25 26 29"})
		g.refuses("1 offer 18 12", "1 offer 19 14")
		g.allows("1 offer 18 13")
		seats := []has{{plants: "18", cities: "munchen passau augsburg"}, {plants: "27", cities: "freiburg essen koln"}}
		g = t.start(at{phase: "bureaucracy", seats: seats})
		g.earns(1, 33+2, "1 run 18")
		g.earns(2, 44+1, "2 run 27")
	},
	"blackout": func(t *table) {
		g := t.start(at{phase: "order", seats: []has{{plants: "50", cities: "berlin koln kiel passau essen halle"}}, stack: "36 40 step3"})
		g.finishPhase().finishPhase().finishPhase().earns(1, 64, "1 run 50")
	},
	"shares": func(t *table) {
		g := t.start(at{phase: "bureaucracy", seats: []has{{}, {plants: "18", cities: "essen koln"}}})
		g.costs("1 choose invest 2", 15)
		g.earns(2, 33, "2 run 18")
		t.Equal([]int{100 - 15 + 10 + 3, 100}, []int{g.Money(0), g.Money(2)})
	},
	"ageing": func(t *table) {
		g := t.start(at{phase: "bureaucracy", seats: []has{{plants: "18", cities: "essen koln"}}})
		for range 4 {
			g.earns(1, 33, "1 run 18")
			g.finishRound().finishPhase().finishPhase().finishPhase()
		}
		g.earns(1, 22, "1 run 18")
		g.finishRound().finishPhase().turnOf(1).costs("1 choose overhaul 18", 5)
		t.Equal(2, g.Capacity(0))
	},
	"majorities": func(t *table) {
		g := t.start(at{step: 2, phase: "build", seats: []has{{cities: "essen duisburg kiel berlin"}, {cities: "munster hamburg"}}})
		t.Equal([]int{2, 0, 0}, []int{g.Score(0), g.Score(1), g.Score(2)})
	},
	"fuel-trade": func(t *table) {
		g := t.start(at{phase: "fuel", seats: []has{{plants: "4"}, {}, {plants: "8", fuel: "coal"}}}).play("3 choose offer-coal 1")
		g.allows("1 pass")
		g.costs("1 choose accept-coal", 4)
		t.Equal([]int{104, 1, 0, 2}, []int{g.Money(2), g.Fuel(0).Sum(), g.Fuel(2).Sum(), g.Turn()})
	},
	"conversion": func(t *table) {
		g := t.start(at{phase: "fuel", seats: []has{{plants: "4", cities: "essen"}}}).turnOf(1)
		g.refuses("1 buy garbage")
		g.costs("1 choose convert 4", 12)
		g.play("1 buy garbage", "1 buy coal").finishPhase().finishPhase().earns(1, 22, "1 run 4 coal garbage")
	},
	"sell-back": func(t *table) {
		g := t.start(at{phase: "fuel", seats: []has{{plants: "3", fuel: "oil"}}}).turnOf(1)
		g.costs("1 choose sell-back oil", -2)
		t.Equal(18+1, g.tokens("oil"))
	},
	"quiet-rounds": func(t *table) {
		g := t.start(at{step: 2, round: 4, phase: "order"})
		t.Equal(engine.PhaseFuel, g.Phase())
		t.Equal(engine.PhaseAuction, g.finishRound().Phase())
	},
	"two-plants": func(t *table) {
		g := t.start(at{phase: "auction"}).wins(1, "21").play("2 pass").wins(3, "25").wins(3, "26")
		t.Equal(engine.PhaseFuel, g.Phase())
	},
	"bonds": func(t *table) {
		g := t.start(at{phase: "build", seats: []has{{plants: "13", cities: "essen"}}}).turnOf(1)
		g.refuses("1 choose invest 15")
		g.refuses("1 choose invest 60")
		g.costs("1 choose invest 30", 30)
		g.earns(1, 22+36, "1 run 13")
	},
	"commission": func(t *table) {
		g := t.start(at{phase: "auction"}).play("1 offer 21 21", "2 bid 22", "3 pass", "1 pass")
		t.Equal([]int{103, 100 - 22 - 3, 100}, []int{g.Money(0), g.Money(1), g.Money(2)})
		t.Equal(103-25+1, g.wins(1, "25").Money(0))
	},
	"bid-steps": func(t *table) {
		g := t.start(at{phase: "auction"}).play("1 offer 21 21")
		g.refuses("2 bid 23")
		g.play("2 bid 24", "3 pass", "1 pass")
		t.Equal([]int{102, 76, 100}, []int{g.Money(0), g.Money(1), g.Money(2)})
		t.Equal(100-25+2, g.wins(1, "25").Money(0), "nobody was outbid")
	},
}
