package balance

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/maps"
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
	r := run(t, v, Options{Games: games, Seed: 3})
	rules, _ := engine.CompileFor(v, 4)
	plain, err := sim.Run(t.Context(), rules, sim.Config{Games: games, Seed: 3})
	require.NoError(t, err)
	assert.InDelta(t, plain.RoundsMean, r.figure("rounds").Value, 0.006)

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
	assert.Less(t, r.figure("step2-round").Value, r.figure("step3-round").Value)
	assert.Zero(t, r.Rounds[0].Step2)
}

func TestMarketsThatFailAreFound(t *testing.T) {
	starved := germanyWith(t, object{"markets": object{"main": object{"oil": object{"start": 8, "refill": 0}}}})
	r := run(t, starved, Options{Games: 400, PublishedGames: 50})
	oil := r.Fuels[slices.IndexFunc(r.Fuels, func(f Fuel) bool { return f.ID == "oil" })]
	assert.Equal(t, 8.0, *oil.Rounds[0].Price)
	assert.Greater(t, oil.Rounds[8].SoldOut, oil.Rounds[0].SoldOut+0.3)
	assert.Equal(t, "above", r.figure("price/oil").Outside)
	assert.Empty(t, r.figure("price/garbage").Outside)
	require.Subset(t, kinds(r, ""), []string{"unusual", "plants-unwanted"})
	for _, plant := range r.unwantedPlants() {
		assert.Contains(t, plant.Fuels, "oil", plant.Name)
	}
}

func TestPublishedRanges(t *testing.T) {
	done, total := 0, 0
	r := run(t, builtin(t, "usa"), Options{Games: 500, PublishedGames: 50, Progress: func(d, all int) { done, total = d, all }})
	assert.Equal(t, []int{500 + 24*50, 500 + 24*50}, []int{done, total})
	assert.Len(t, r.Published.Maps, 24)
	assert.NotContains(t, r.Published.Maps, "usa-2004")
	for _, f := range r.Figures {
		require.NotNil(t, f.Published, f.ID)
		assert.Empty(t, f.Outside, "a published map lies within the range: %s", f.ID)
	}
	dearest := r.figure("dearest-link").Published
	assert.Equal(t, []float64{18, 31}, []float64{dearest.Least, dearest.Most})
	assert.Positive(t, r.figure("cheapest-region").Published.Least, "a board without connection costs stays out of their ranges")
}

func TestEveryBuiltinMapGivesAReport(t *testing.T) {
	for i, id := range maps.Builtin().IDs() {
		v := builtin(t, id)
		counts := v.PlayerCounts()
		r := run(t, v, Options{Games: 1 + i%3*10, Players: counts[i%len(counts)]})
		_, err := json.Marshal(r) // refuses NaN
		require.NoError(t, err, id)
		assert.NotContains(t, r.Text(false), "NaN", id)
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

func TestARegionThatWasNeverDealtShowsNoShares(t *testing.T) {
	r := run(t, builtin(t, "germany"), Options{Games: 1})
	starts, networks, undealt := r.regionTable(), r.regionNetworkTable(), 0
	for i, region := range r.Regions {
		undealt += count(region.Dealt == 0)
		assert.Equal(t, region.Dealt == 0, starts.rows[i].cells[5] == absent, "first houses in %s", region.ID)
		assert.Equal(t, region.Dealt == 0, networks.rows[i].cells[5] == absent, "cities left empty in %s", region.ID)
	}
	assert.Equal(t, 2, undealt)
}

func TestUsersTextStaysText(t *testing.T) {
	const nasty = "<script>\"&%s\x1b[2J\u202e"
	v := builtin(t, "germany")
	v.Map.Name = nasty
	for i := range v.Map.Cities {
		v.Map.Cities[i].Name = nasty
	}
	for i := range v.Map.Regions {
		v.Map.Regions[i].Name = nasty
	}
	c, err := Compare(t.Context(), v, builtin(t, "usa"), Options{Games: 500, PublishedGames: 50})
	require.NoError(t, err)
	for _, page := range []func(context.Context) ([]byte, error){c.A.HTML, c.HTML} {
		data, err := page(t.Context())
		require.NoError(t, err)
		html := string(data)
		assert.Contains(t, html, "&lt;script&gt;")
		for _, bad := range []string{"<script", "\x1b", "%!", "NaN", `src=`, `href="http`} {
			assert.False(t, strings.Contains(html, bad), bad)
		}
		// Every element of the body is closed.
		body := xml.NewDecoder(strings.NewReader(strings.NewReplacer(" checked>", "/>", `"second">`, `"second"/>`).Replace(html[strings.Index(html, "<body>"):strings.Index(html, "</html>")])))
		for err == nil {
			_, err = body.Token()
		}
		assert.ErrorIs(t, err, io.EOF)
	}
	assert.False(t, strings.ContainsAny(c.A.Text(false)+c.Text(false), "\x1b\u202e"))
}

func TestHeatMapDoesNotMagnifyTrifles(t *testing.T) {
	r := run(t, variantOf(t, wheel()), Options{Games: 20})
	for i := range r.Cities {
		r.Cities[i].Empty.Value = 0.001 * float64(i%2)
	}
	page, err := r.HTML(t.Context())
	require.NoError(t, err)
	_, picture, _ := strings.Cut(string(page), "no player builds in the city")
	picture, _, _ = strings.Cut(picture, "</figure>")
	assert.True(t, strings.Contains(picture, ">25%<"), "the scale runs to a quarter")
	assert.Contains(t, r.AllClear(), "So few games")
}

func TestBoardShowsTheMapsOwnHousePrices(t *testing.T) {
	r := run(t, germanyWith(t, object{"building": object{"houseCosts": []int{7, 33}, "housesByStep": []int{1, 1, 2}}}), Options{Games: 20})
	page, err := r.HTML(t.Context())
	require.NoError(t, err)
	for label, want := range map[string]int{"33": 42, "III": 42, "II": 0} {
		assert.Equal(t, want, strings.Count(string(page), ">"+label+"</text>\n"), label)
	}
}

func TestRefusals(t *testing.T) {
	germany := builtin(t, "germany")
	_, err := Run(t.Context(), germany, Options{Games: MostGames + 1})
	assert.ErrorContains(t, err, "from 1 to 1000000 games")
	_, err = Run(t.Context(), germany, Options{Bots: []string{"clever"}})
	assert.ErrorContains(t, err, "clever")
	_, err = Run(t.Context(), germanyWith(t, object{"limits": object{"money": 3, "income": []int{0}}}), Options{Games: 2})
	var invalid content.Invalid
	require.ErrorAs(t, err, &invalid)
	assert.Equal(t, "game-stalled", invalid[0].Rule)

	ctx, cancel := context.WithCancel(t.Context())
	played := 0
	_, err = Run(ctx, germany, Options{Progress: func(done, _ int) { played = done; cancel() }})
	assert.ErrorIs(t, err, context.Canceled)
	assert.Less(t, played, 100)
}

// BenchmarkDefaultReport is a whole report with its page, the published maps included.
func BenchmarkDefaultReport(b *testing.B) {
	for b.Loop() {
		lastYardstick.Store(nil)
		r, err := Run(b.Context(), builtin(b, "germany"), Options{})
		require.NoError(b, err)
		_, err = r.HTML(b.Context())
		require.NoError(b, err)
	}
}
