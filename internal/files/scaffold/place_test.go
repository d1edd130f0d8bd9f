package scaffold

import (
	"flag"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/board/atlas"
	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/board/site"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/validate"
)

var everyCountry = flag.Bool("every-country", false, "make a map of each country in the atlas")

func survey(tb testing.TB, place string) *site.Site {
	tb.Helper()
	s, err := site.Survey(site.Source{Place: &place})
	require.NoError(tb, err)
	return s
}

// sound returns a board's map, of which the validator must have nothing to say.
func sound(t *testing.T, b *Board) *maps.Map {
	t.Helper()
	doc, diags := validate.Bytes(t.Context(), b.ID+".json", b.Document, validate.Options{})
	assert.Empty(t, diags)
	m, _ := maps.Decode(doc)
	return m
}

func TestPlaces(t *testing.T) {
	for place, want := range map[string]struct{ has, lacks []string }{
		"Türkiye":          {has: []string{"istanbul", "ankara", "izmir"}},
		"Chile":            {has: []string{"santiago", "punta-arenas"}},
		"Malaysia":         {has: []string{"kuala-lumpur", "kuching"}},
		"USA":              {has: []string{"new-york-city", "los-angeles", "chicago"}, lacks: []string{"anchorage", "honolulu"}},
		"Spain + Portugal": {has: []string{"madrid", "lisbon"}, lacks: []string{"las-palmas-de-gran-canaria"}},
		"50,150,72,-140":   {has: []string{"anchorage", "magadan"}},
		"43.5 5 48.5 16.5": {has: []string{"milan", "munich"}, lacks: []string{"paris"}},
	} {
		b, err := Place(t.Context(), survey(t, place), PlaceOptions{})
		require.NoError(t, err)
		m := sound(t, b)
		assert.Equal(t, []int{42, 6}, []int{len(m.Cities), len(m.Regions)}, place)
		for _, id := range want.has {
			assert.GreaterOrEqual(t, m.CityIndex(id), 0, "%s in %s", id, place)
		}
		for _, id := range want.lacks {
			assert.Negative(t, m.CityIndex(id), "%s in %s", id, place)
		}
		land, ashore := geom.NewArea(layout.OutlineOf(m).Land), 0
		for _, c := range m.Cities {
			if land.Holds(geom.Pt(c.X, c.Y)) {
				ashore++
			}
		}
		assert.GreaterOrEqual(t, ashore, 38, place)
	}
}

func TestASmallPlaceGetsASmallerBoardOrTheReason(t *testing.T) {
	b, err := Place(t.Context(), survey(t, "Lebanon"), PlaceOptions{})
	require.NoError(t, err)
	assert.Len(t, sound(t, b).Cities, 28)
	assert.Contains(t, b.Notes, "a board of this size is for 2 to 4 players")
	_, err = Place(t.Context(), survey(t, "Monaco"), PlaceOptions{})
	assert.ErrorContains(t, err, "Monaco is too small")
}

func TestTheSeedDecidesAnInventedLand(t *testing.T) {
	invent := func(seed uint64) string {
		b, err := Place(t.Context(), site.Invent(seed, 35), PlaceOptions{Cities: 35})
		require.NoError(t, err)
		assert.Len(t, sound(t, b).Regions, 5)
		return string(b.Document)
	}
	first := invent(1)
	assert.Equal(t, first, invent(1))
	assert.NotEqual(t, first, invent(2))
}

func TestEveryCountryWorksOrGivesItsReason(t *testing.T) {
	if !*everyCountry {
		t.Skip("takes a minute; give -every-country")
	}
	made := 0
	for _, c := range atlas.Countries() {
		if c.Name == "" {
			continue
		}
		s, err := site.Survey(site.Source{Place: &c.Name})
		var b *Board
		if err == nil {
			b, err = Place(t.Context(), s, PlaceOptions{})
		}
		if err != nil {
			assert.ErrorContains(t, err, "too small", c.Name)
			continue
		}
		sound(t, b)
		made++
	}
	t.Logf("%d boards", made)
}

func BenchmarkPlace(b *testing.B) {
	for _, place := range []string{"Turkey", "Russia"} {
		b.Run(place, func(b *testing.B) {
			for b.Loop() {
				_, err := Place(b.Context(), survey(b, place), PlaceOptions{})
				require.NoError(b, err)
			}
		})
	}
}
