package balance

import (
	"context"
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

func TestReportIsTheSameForAnyNumberOfWorkers(t *testing.T) {
	var reports []string
	for _, jobs := range []int{1, 5} {
		lastYardstick.Store(nil)
		data, err := json.Marshal(run(t, builtin(t, "korea"), Options{Games: 300, PublishedGames: 10, Seed: 7, Jobs: jobs}))
		require.NoError(t, err)
		reports = append(reports, string(data))
	}
	assert.Equal(t, reports[0], reports[1])
}

func TestCountsAgreeWithTheGames(t *testing.T) {
	const games = 200
	v := builtin(t, "germany")
	r := run(t, v, Options{Games: games, Seed: 3, ownStarts: true})
	rules, _ := engine.CompileFor(v, 4)
	plain, err := sim.Run(t.Context(), rules, sim.Config{Games: games, Seed: 3})
	require.NoError(t, err)
	assert.InDelta(t, plain.RoundsMean, r.Figure("rounds").Value, 0.006)

	for _, rates := range [][]Rate{each(r.Seats, func(s Seat) Rate { return s.Win }), each(r.Regions, func(s Region) Rate { return s.Win }), each(r.Cities, func(c City) Rate { return c.Win })} {
		starts, wins, expected := 0, 0, 0.0
		for _, rate := range rates {
			starts, wins, expected = starts+rate.Starts, wins+rate.Wins, expected+rate.Expected*float64(rate.Starts)
		}
		assert.Equal(t, []int{4 * games, games}, []int{starts, wins})
		assert.InDelta(t, games, expected, 0.1)
	}
	// The opening prices are printed on the board.
	assert.Equal(t, []float64{1, 3, 6, 14}, each(r.Fuels, func(f Fuel) float64 { return *f.Rounds[0].Price }))
	assert.Less(t, r.Figure("step2-round").Value, r.Figure("step3-round").Value)
	assert.Zero(t, r.Rounds[0].Step2)
}

func TestMarketsThatFailAreFound(t *testing.T) {
	starved := germanyWith(t, object{"markets": object{"main": object{"oil": object{"start": 8, "refill": 0}}}})
	r := run(t, starved, Options{Games: 400, PublishedGames: 50})
	oil := r.Fuels[slices.IndexFunc(r.Fuels, func(f Fuel) bool { return f.ID == "oil" })]
	assert.Equal(t, 8.0, *oil.Rounds[0].Price)
	assert.Greater(t, oil.Rounds[8].SoldOut, oil.Rounds[0].SoldOut+0.15)
	assert.Equal(t, "above", r.Figure("price/oil").Outside)
	assert.Empty(t, r.Figure("price/garbage").Outside)
	require.Subset(t, kinds(r, ""), []string{"unusual", "plants-unwanted"})
	for _, plant := range r.UnwantedPlants() {
		assert.Contains(t, plant.Fuels, "oil", plant.Name)
	}
}

func TestPublishedRanges(t *testing.T) {
	done, total := 0, 0
	r := run(t, builtin(t, "usa"), Options{Games: 500, PublishedGames: 50, Progress: func(d, all int) { done, total = d, all }})
	assert.Equal(t, []int{500 + 275 + 24*50, 500 + 275 + 24*50}, []int{done, total})
	assert.Len(t, r.Published.Maps, 24)
	assert.NotContains(t, r.Published.Maps, "usa-2004")
	for _, f := range r.Figures {
		require.NotNil(t, f.Published, f.ID)
		assert.Empty(t, f.Outside, "a published map lies within the range: %s", f.ID)
	}
	dearest := r.Figure("dearest-link").Published
	assert.Equal(t, []float64{18, 31}, []float64{dearest.Least, dearest.Most})
	assert.Positive(t, r.Figure("cheapest-region").Published.Least, "a board without connection costs stays out of their ranges")
}

func TestEveryBuiltinMapGivesAReport(t *testing.T) {
	for i, id := range maps.Builtin().IDs() {
		v := builtin(t, id)
		counts := v.PlayerCounts()
		r := run(t, v, Options{Games: 1 + i%3*10, Players: counts[i%len(counts)]})
		_, err := json.Marshal(r) // refuses NaN
		require.NoError(t, err, id)
		assert.NotEmpty(t, r.Zones, id)
		for _, zone := range r.Zones {
			assert.True(t, zone.Network.Proven, id)
		}
	}
}

func TestGraphFigures(t *testing.T) {
	r := run(t, variantOf(t, wheel()), Options{Games: 1})
	assert.Equal(t, Network{Cities: 7, Cost: 5 + 6 + 7 + 8 + 9 + 10, Parts: 1, PerCity: 7.5, Proven: true}, r.Regions[0].Network)
	require.Len(t, r.Zones, 6)
	assert.EqualValues(t, 4*45+3*12, r.Zones[0].Network.Cost)
	assert.Empty(t, r.Gates)
	assert.InDelta(t, 4, r.Figure("links-per-city").Value, 1e-9, "84 connections have 168 ends")

	// Open the ring, and leave one connection between its halves.
	file := wheel()
	file["connections"] = slices.DeleteFunc(file["connections"].([]object), func(link object) bool {
		return link["to"] == "c0-5" && link["cost"] == 14 || link["to"] == "c0-6" && link["cost"] == 12 || link["to"] == "c3-5" && link["cost"] == 14
	})
	r = run(t, variantOf(t, file), Options{Games: 1})
	bridge := r.Links[slices.IndexFunc(r.Links, func(l Link) bool { return l.From == "c2-2" && l.To == "c3-6" })]
	assert.Equal(t, 21, bridge.CutsOff)
	assert.InDelta(t, 21.0*21/(42*41/2), bridge.Share, 1e-4)
	assert.Equal(t, []string{"c2-2", "c3-6"}, each(r.Gates, func(g Gate) string { return g.City }))
	assert.Equal(t, 20, r.Gates[0].CutsOff)
	assert.Contains(t, kinds(r, ""), "bottleneck")
}

func TestRefusals(t *testing.T) {
	germany := builtin(t, "germany")
	_, err := Run(t.Context(), germany, Options{Games: MostGames + 1})
	assert.ErrorContains(t, err, "from 1 to 1000000 games")
	_, err = Run(t.Context(), germany, Options{Bots: []string{"clever"}})
	assert.ErrorContains(t, err, "clever")
	_, err = Run(t.Context(), germanyWith(t, object{"limits": object{"money": 3, "income": []int{0}}}), Options{Games: 2})
	var invalid schema.Invalid
	require.ErrorAs(t, err, &invalid)
	assert.Equal(t, "game-stalled", invalid[0].Rule)

	ctx, cancel := context.WithCancel(t.Context())
	played := 0
	_, err = Run(ctx, germany, Options{Progress: func(done, _ int) { played = done; cancel() }})
	assert.ErrorIs(t, err, context.Canceled)
	assert.Less(t, played, 100)
}
