package balancepage

import (
	"encoding/xml"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/board/balancetext"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
)

func builtin(t *testing.T, id string) *maps.Variant {
	return gametest.Variant(t, maps.Builtin().Get(id))
}

func run(t *testing.T, v *maps.Variant) *balance.Report {
	t.Helper()
	r, err := balance.Run(t.Context(), v, balance.Options{Games: 20, PublishedGames: balance.NoPublished})
	require.NoError(t, err)
	return r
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
	c, err := balance.Compare(t.Context(), v, builtin(t, "usa"), balance.Options{Games: 500, PublishedGames: 50})
	require.NoError(t, err)
	one, err := Report(t.Context(), c.A)
	require.NoError(t, err)
	both, err := Comparison(t.Context(), c)
	require.NoError(t, err)
	for _, html := range []string{string(one), string(both)} {
		assert.Contains(t, html, "&lt;script&gt;")
		for _, bad := range []string{"<script", "\x1b", "%!", "NaN", "ZgotmplZ", `src=`, `href="http`} {
			assert.False(t, strings.Contains(html, bad), bad)
		}
		// Every element of the body is closed.
		body := xml.NewDecoder(strings.NewReader(strings.NewReplacer(" checked>", "/>", `"second">`, `"second"/>`).Replace(html[strings.Index(html, "<body>"):strings.Index(html, "</html>")])))
		var err error
		for err == nil {
			_, err = body.Token()
		}
		assert.ErrorIs(t, err, io.EOF)
	}
	assert.False(t, strings.ContainsAny(balancetext.Report{Report: c.A}.Text(false)+balancetext.Comparison{Comparison: c}.Text(false), "\x1b\u202e"))
}

func TestHeatMapDoesNotMagnifyTrifles(t *testing.T) {
	r := run(t, builtin(t, "germany"))
	for i := range r.Cities {
		r.Cities[i].Empty.Value = 0.001 * float64(i%2)
	}
	page, err := Report(t.Context(), r)
	require.NoError(t, err)
	_, picture, _ := strings.Cut(string(page), "no player builds in the city")
	picture, _, _ = strings.Cut(picture, "</figure>")
	assert.True(t, strings.Contains(picture, ">25%<"), "the scale runs to a quarter")
	assert.Contains(t, string(page), "the games are too few to say")
}

func TestBoardShowsTheMapsOwnHousePrices(t *testing.T) {
	r := run(t, gametest.Variant(t, testkit.Parse(t, `{"kind": "map", "version": 1, "id": "dear", "name": "Dear",
		"extends": "germany", "rules": {"building": {"houseCosts": [7, 33], "housesByStep": [1, 1, 2]}}}`)))
	page, err := Report(t.Context(), r)
	require.NoError(t, err)
	for label, want := range map[string]int{"33": 42, "III": 42, "II": 0} {
		assert.Equal(t, want, strings.Count(string(page), ">"+label+"</text>\n"), label)
	}
}

func TestOnlyAWinRateBeyondLuckIsMarked(t *testing.T) {
	r := run(t, builtin(t, "germany"))
	diamonds := func() int {
		page, err := Report(t.Context(), r)
		require.NoError(t, err)
		return strings.Count(string(page), `<path class="dot"`)
	}
	before := diamonds()
	r.Regions[0].Win.Starts, r.Regions[0].Crowded = 100, true
	assert.Equal(t, before, diamonds(), "a crowded region may win as often as any")
	r.Regions[0].Win.Flagged = true
	assert.Equal(t, before+1, diamonds())
}

func TestACityWithTwoStartsIsNotRanked(t *testing.T) {
	r := run(t, builtin(t, "germany"))
	r.Cities[0].Win = balance.Rate{Starts: 2, Expected: 0.25, Estimate: balance.Estimate{Value: 1, Low: 0.34, High: 1}}
	r.Cities[1].Win = balance.Rate{Starts: 400, Expected: 0.25, Estimate: balance.Estimate{Value: 0.27, Low: 0.23, High: 0.31}}
	assert.Equal(t, []balance.City{r.Cities[1]}, r.RankedCities())
}
