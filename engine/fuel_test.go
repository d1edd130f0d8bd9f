package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
)

func TestBuyingFuel(t *testing.T) {
	g := scene{phase: engine.PhaseFuel, holdings: []string{"50", "2 11", "50 4"}}.start(t, gametest.Builtin(t, "usa", 3))
	g.refuses("3 buy oil", "no room")
	g.refuses("3 buy coal storage", "no token")
	g.play("3 buy coal, 3 buy coal, 3 buy coal, 3 buy coal")
	assert.Equal(t, 45, g.Money(2))
	assert.Equal(t, []string{"3 pass"}, g.legal())
	assert.Equal(t, []int{2, 3, engine.None}, []int{g.ListPrice(0, coal, 1), g.ListPrice(0, coal, 2), g.ListPrice(0, coal, 20)})
	g.play("3 pass")
	g.refuses("2 buy uranium", "takes 14 Elektro, and player 2 has 2")
}

// Set 2's garbage and oil hybrid overlaps the base deck's coal and oil one.
func TestOverlappingHybridsShareStorageAndFuel(t *testing.T) {
	rs := gametest.Builtin(t, "germany", 3, "plants-2-mixed")
	sc := scene{market: "base/3", stack: "step3", phase: engine.PhaseFuel, holdings: []string{"0", "0", "99 base/5 set-2/8 oil oil oil oil oil oil oil"}}
	g := sc.start(t, rs)
	assert.Equal(t, []int{3, 3, 3, 0}, []int{g.Room(2, coal), g.Room(2, oil), g.Room(2, garbage), g.Room(2, uranium)})

	sc.phase, sc.holdings = engine.PhaseBureaucracy, []string{"0 base/5 set-2/8 coal coal oil oil oil essen duisburg dortmund"}
	g = sc.start(t, rs)
	assert.Equal(t, 3, g.CanPower(0))
	assert.Equal(t, []engine.Move{g.parse("1 run base/5 coal coal"), g.parse("1 run set-2/8 oil oil oil")}, g.BestRuns(0, nil))

	sc.holdings = []string{"0 base/5 set-2/8 coal oil oil oil"}
	assert.Equal(t, 2, sc.start(t, rs).CanPower(0), "the oil cannot serve both")
}

func TestRunningPlants(t *testing.T) {
	g := scene{phase: engine.PhaseBureaucracy, holdings: []string{"0 5 13 20 coal coal coal oil essen duisburg"}}.start(t, gametest.Builtin(t, "germany", 3))
	assert.Equal(t, []string{"1 run 5 coal coal", "1 run 5 coal oil", "1 run 13", "1 run 20 coal coal coal", "1 pass"}, g.legal())
	assert.Equal(t, []engine.Move{g.parse("1 run 5 coal coal"), g.parse("1 run 13")}, g.BestRuns(0, nil), "two cities need no more")
	g.refuses("1 run 5 coal", "burns exactly 2")
	g.refuses("1 run 20 coal coal oil", "burns exactly 3")
	g.refuses("1 run 5 oil oil", "does not hold")
	g.play("1 run 20 coal coal coal")
	g.refuses("1 run 20 coal coal coal", "no such plant that is still to run")
	g.play("1 pass, 2 pass")
	assert.Equal(t, []int{33, 60}, []int{g.Money(0), g.Money(1)}, "paid for the network's two cities, and for none")
}

func TestDutyToSupplyRefusesARunThatWastesFuel(t *testing.T) {
	sc := scene{phase: engine.PhaseBureaucracy, holdings: []string{"0 4 5 coal coal oil oil essen duisburg"}}
	g := sc.start(t, custom(t, "germany", 3, `{"limits": {"mustSupply": true}}`))
	g.refuses("1 pass", "can supply 2 cities, and must")
	g.refuses("1 run 5 coal oil", "and must")
	g.play("1 run 5 oil oil, 1 run 4 coal coal, 1 pass")
}

func TestSlidingFuelLeavesTheDearSpacesEmpty(t *testing.T) {
	rs := custom(t, "germany", 3, `{"fuels": {"oil": {"tokens": 4, "whenShort": "slide"}},
		"markets": {"main": {"oil": {"spaces": {"1": 1, "2": 1, "3": 1, "6": 2}, "start": 3, "refill": 3}}}}`)
	g := scene{phase: engine.PhaseBureaucracy, holdings: []string{"0"}}.start(t, rs)
	g.passUntil(engine.PhaseAuction)
	assert.Equal(t, []int{1, 1, 2, 3}, g.Snapshot().Tracks[oil].Prices)
}

func TestOneMarketARound(t *testing.T) {
	g := scene{phase: engine.PhaseFuel, holdings: []string{"0", "0", "50 5"}}.start(t, gametest.Builtin(t, "korea", 3))
	_, _, err := g.ParseMove("3 buy coal")
	assert.ErrorContains(t, err, "several markets")
	g.play("3 buy coal south")
	g.refuses("3 buy coal north", "another market")
	assert.Equal(t, 2, g.CheapestPrice(2, coal))
	assert.Equal(t, g.ListPrice(g.ChosenMarket(2), coal, 0), g.CheapestPrice(2, coal))
}

func TestMinesSellAtTheDearestEmptySpace(t *testing.T) {
	g := scene{step: 2, phase: engine.PhaseSell, holdings: []string{"0 11 23", "0"}}.start(t, gametest.Builtin(t, "australia", 4))
	g.refuses("1 sell", "no empty space")
	g.passUntil(engine.PhaseSell)
	before := g.Money(0)
	g.play("1 sell")
	assert.Equal(t, 5*2, g.Money(0)-before)
	assert.Equal(t, 12, g.Stock(1, uranium))
	assert.Zero(t, g.Capacity(0))
}
