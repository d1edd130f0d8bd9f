package render

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/board/rulesheet"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
)

func variant(tb testing.TB, ref string) *maps.Variant {
	tb.Helper()
	v, err := content.Variant(ref, nil)
	require.NoError(tb, err)
	return v
}

// withRules returns Germany under more rules.
func withRules(tb testing.TB, rules string) *maps.Variant {
	tb.Helper()
	return gametest.Variant(tb, gametest.Extending(tb, "germany", rules))
}

// kit returns the pages around a blank board of A1, which is quicker than a real one.
func kit(tb testing.TB, v *maps.Variant, paper Paper) []*draw.Canvas {
	tb.Helper()
	rules, err := (&Request{}).rules(v)
	require.NoError(tb, err)
	sheet, err := rulesheet.Printed(rules)
	require.NoError(tb, err)
	face, err := draw.NewTypeface(nil)
	require.NoError(tb, err)
	board := draw.New(a1Long, a1Short, face)
	board.Title = v.Map.Name
	pages, err := (&Request{Paper: paper.Name}).printAndPlay(tb.Context(), &Picture{Canvas: board}, rules, sheet)
	require.NoError(tb, err)
	return pages
}

// part returns the text of the pages with a title, joined by bars.
func part(pages []*draw.Canvas, title string) string {
	titled := slices.DeleteFunc(slices.Clone(pages), func(p *draw.Canvas) bool { return len(words(p)) == 0 || words(p)[0] != title })
	return strings.Join(words(titled...), "|")
}

func assertPrintable(t *testing.T, pages []*draw.Canvas, paper Paper, name string) {
	t.Helper()
	const unprintable = 5 // millimetres at the edge
	for i, page := range pages {
		assert.Equal(t, paper.upright(), geom.Pt(min(page.W, page.H), max(page.W, page.H)))
		assert.Empty(t, textFaults(page, page.Bounds().Grow(-unprintable)), "%s on %s, page %d", name, paper.Name, i+1)
	}
}

func TestEveryKitFitsItsPaper(t *testing.T) {
	for _, id := range builtinIDs() {
		v := variant(t, id)
		for _, paper := range papers[:2] {
			assertPrintable(t, kit(t, v, paper), paper, id)
		}
	}
}

func TestKitShowsTheMapsOwnFigures(t *testing.T) {
	pages := kit(t, variant(t, "germany"), papers[0])
	assert.Contains(t, part(pages, "Fuel market"), "Uranium|12 tokens in the game|1|2|3|4|5|6|7|8|10|12|14|16")
	assert.Contains(t, part(pages, "Refill card"), "Coal|Step 1|3|4|5|5|7|Step 2|4|5|6|7|9|Step 3|3|3|4|5|6|Oil")
	assert.Contains(t, part(pages, "Scoring track"), "|7|Step 2: 2–5 players|earns 82|")
	assert.Contains(t, part(pages, "Scoring track"), "|17|End: 3–4 players|earns 142|")
	assert.Contains(t, part(pages, "Rules"), "50 Elektro")

	pages = kit(t, variant(t, "australia"), papers[0])
	assert.Contains(t, part(pages, "Fuel market: main, from Step 3"), "|3|4|5|6|7|8|9|10|Oil")
	assert.Contains(t, part(pages, "Fuel market: export"), "not for sale")
	assert.NotContains(t, part(pages, "Fuel market: export"), "Buy")
	assert.Contains(t, part(pages, "Fuel market: main"), "Buy from the cheap end")
	assert.Contains(t, part(pages, "Refill card"), "takes that many of the cheapest tokens off")

	assert.Contains(t, part(kit(t, variant(t, "india"), papers[0]), "Fuel market"), "on sale up to 3 in Step 1")
	assert.NotContains(t, part(kit(t, variant(t, "middle-east"), papers[0]), "Scoring track"), "Step 2", "a card starts it there")
}

func TestKitFollowsUnusualRules(t *testing.T) {
	pages := kit(t, withRules(t, `{
		"limits": {"houses": 40, "income": [10, 10000]},
		"fuels": {"gas": {"name": "`+strings.Repeat("Gas ", 20)+`", "tokens": 90}},
		"markets": {"main": {"gas": {"start": 1, "refill": [1, 2, 3],
			"spaces": {"byPlayers": {"2-3": {"1": 40, "2": 7}, "4-6": {"999": 12}}}}}}}`), papers[1])
	assertPrintable(t, pages, papers[1], "unusual")
	assert.Contains(t, part(pages, "Fuel market, 2–3 players"), "|1|40 tokens|2")
	assert.Contains(t, part(pages, "Fuel market, 4–6 players"), "|999")
	assert.Contains(t, part(pages, "Scoring track"), "|40|earns 10000")
}

func TestKitTellsApartWhatVariesByPlayersOrStep(t *testing.T) {
	pages := kit(t, withRules(t, `{
		"limits": {"end": {"byStep": [20, 20, {"byPlayers": {"2": 20, "3-6": 12}}]}},
		"markets": {"main": {"coal": {"start": {"byPlayers": {"2-3": 6, "4-6": 1}}}}}}`), papers[0])
	assertPrintable(t, pages, papers[0], "varied")
	assert.Contains(t, part(pages, "Fuel market, 2–3 players"), "Coal")
	assert.Contains(t, part(pages, "Fuel market, 4–6 players"), "Coal")
	assert.Contains(t, part(pages, "Scoring track"), "|12|End in Step 3: 3–6 players|earns 118|")
	assert.Contains(t, part(pages, "Scoring track"), "|20|End: 2 players|End in Steps 1, 2: 3–6 players|earns 150|")
}

func TestTilesCoverTheBoardAndFitTheSheet(t *testing.T) {
	for _, size := range []geom.Point{{X: 841, Y: 594}, {X: 310, Y: 155}, {X: 540, Y: 801}, {X: 300, Y: 7000}} {
		for _, paper := range papers {
			board := draw.New(size.X, size.Y, nil)
			tiles, area, names := tile(size, paper), 0.0, map[string]bool{}
			for n := range tiles.cols * tiles.rows {
				r, name := tiles.part(n)
				area, names[name] = area+r.W()*r.H(), true
				assert.True(t, board.Bounds().Grow(1e-6).Holds(r))
				assert.True(t, r.W()+2*(bleed+pageMargin) <= tiles.sheet.X && r.H()+2*(bleed+pageMargin) <= tiles.sheet.Y)
			}
			assert.InDelta(t, size.X*size.Y, area, 1e-3)
			assert.Len(t, names, tiles.cols*tiles.rows)
		}
	}
}

// A disc that lies across a cut must show at real size on both sheets, in the same place.
func TestNeighbouringSheetsOverlapAtRealSize(t *testing.T) {
	face, err := draw.NewTypeface(nil)
	require.NoError(t, err)
	board := draw.New(340, 240, face)
	board.Fill(draw.Circle(geom.Pt(170, 120), 40), accent)
	tiles := tile(geom.Pt(board.W, board.H), papers[0])
	require.Equal(t, [2]int{2, 1}, [2]int{tiles.cols, tiles.rows})
	for n, want := range [][2]int{{150, 194}, {15, 59}} { // the cuts are at 20 and 190 mm
		img, err := tiles.page(board, n).Image(t.Context(), 210)
		require.NoError(t, err)
		var inked []int
		for x := range 210 {
			if img.RGBAAt(x, 148).G < 128 {
				inked = append(inked, x)
			}
		}
		assert.Equal(t, want, [2]int{inked[0], inked[len(inked)-1]})
	}
}

func TestAHugeBoardIsNotTiled(t *testing.T) {
	_, err := (&Request{}).printAndPlay(t.Context(), &Picture{Canvas: draw.New(5000, 4000, nil)}, nil, nil)
	assert.ErrorContains(t, err, "5.0 by 4.0 m and would take 420 sheets")
}
