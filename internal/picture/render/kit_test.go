package render

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/board/rulesheet"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
)

func example(tb testing.TB, name string) *maps.Variant {
	tb.Helper()
	return variant(tb, "../../../docs/examples/"+name+".json")
}

func printed(tb testing.TB, v *maps.Variant) ([]*maps.Rules, *rulesheet.Sheet) {
	tb.Helper()
	rules, err := (&Request{}).rules(v)
	require.NoError(tb, err)
	sheet, err := rulesheet.Printed(rules)
	require.NoError(tb, err)
	return rules, sheet
}

func marksOf(tb testing.TB, v *maps.Variant) []rulesheet.Mark {
	tb.Helper()
	rules, sheet := printed(tb, v)
	return sheet.Marks(rules)
}

func TestMarksComeFromTheRules(t *testing.T) {
	for name, c := range map[string]struct {
		v    *maps.Variant
		want []string
	}{
		"no rule about a place": {variant(t, "germany"), nil},
		"prices are shown":      {variant(t, "manhattan"), nil},
		"countries and a city": {variant(t, "central-europe"), []string{
			"Cities in Hungary, Czech Republic or Slovakia 21/0 /plantRules/nuclear-ban", "Wien 1/0 /prices/cheap-garbage",
		}},
		"rules share a mark": {variant(t, "japan"), []string{
			"Fukuoka, Kobe, Osaka, Sapporo, Tokyo and Yokohama 6/0 /building/first /building/further /triggers/trust-start",
		}},
		"a connection": {example(t, "toll-bridge"), []string{
			"The connection called rhine-bridge: Düsseldorf–Köln 0/1 /modifiers/toll /triggers/toll",
		}},
		"deep in an amount": {example(t, "green-subsidy"), []string{"The purple region 7/0 /modifiers/feed-in"}},
		"exceptions, for some player counts": {
			withRules(t, `{"building": {"first": {"cities": {"not": ["berlin"]}}},
				"zone": {"without": {"byPlayers": {"2-5": [], "6": ["flensburg"]}}}}`),
			[]string{"Berlin 1/0 /building/first", "Flensburg 1/0 /zone/without"},
		},
		"on a card": {
			withRules(t, `{"cards": {"boom": {"reveal": {"on": "stackEmpty", "if": {"regionInPlay": "red"}},
				"rules": {"prices": {"dear": {"of": "house", "cities": ["kiel"], "add": 2}}}}}}`),
			[]string{"The red region 7/0 /cards/boom", "Kiel 1/0 /cards/boom"},
		},
		"every city": {withRules(t, `{"prices": {"dear": {"of": "house", "cities": {}, "add": 2}}}`), nil},
	} {
		var got []string
		for _, m := range marksOf(t, c.v) {
			summary := fmt.Sprintf("%s %d/%d", m.Subject, len(m.Cities), len(m.Connections))
			for _, l := range m.Rules {
				summary += " " + l.Key
			}
			got = append(got, summary)
		}
		assert.Equal(t, c.want, got, name)
	}
}

func TestBadgesLieOnTheirPlacesAndAreExplained(t *testing.T) {
	v := withRules(t, `{"modifiers": {
		"a": {"of": "house", "cities": ["essen"], "add": 1},
		"b": {"of": "house", "cities": ["essen", "kiel"], "add": 2},
		"c": {"of": "house", "cities": ["essen", "trier"], "add": 3},
		"d": {"of": "house", "cities": {"region": "red"}, "add": 4},
		"e": {"of": "connection", "connections": {"touches": ["kassel"]}, "add": 5}}}`)
	b, p := drawn(t, v.Map, Options{Marks: marksOf(t, v)})
	assert.Empty(t, slices.Concat(textFaults(p.Canvas, p.Bounds()), pieceFaults(b, p), lineFaults(b)))
	letters := func(pads []geom.Pad, at geom.Point) (found string) {
		for _, l := range p.Labels() {
			holds := func(pad geom.Pad) bool { return pad.Move(at.Add(b.shift)).Bounds().Holds(l.Box) }
			if slices.Contains([]string{"A", "B", "C", "D", "E"}, l.Text) && slices.ContainsFunc(pads, holds) {
				found += l.Text
			}
		}
		return found
	}
	for id, want := range map[string]string{"essen": "ABCD", "kiel": "B", "kassel": "D", "berlin": ""} {
		i := v.Map.CityIndex(id)
		assert.Equal(t, want, letters(b.pieces.Cities[i], b.plan.Cities[i]), id)
	}
	for i, l := range v.Map.Connections {
		marked := slices.Contains([]int{l.From, l.To}, v.Map.CityIndex("kassel"))
		assert.Equal(t, marked, letters(b.pieces.Costs[i:i+1], b.plan.Costs[i]) == "E", v.Map.ConnectionName(i))
	}
	assert.Regexp(t, `\|B\|Essen and Kiel\|[^|]* in Essen or Kiel is 2 more\.\|`, strings.Join(words(p.Canvas), "|"))
}

func TestKitHasTheCardsThatTheBaseGameLacks(t *testing.T) {
	assert.Empty(t, part(kit(t, variant(t, "germany"), papers[0]), "Cards"))

	cards := part(kit(t, withRules(t, `{"decks": {"base": {"use": {"min": 4}}, "extra": {"plants": [
		{"number": 3, "back": "plug", "fuel": "oil", "input": 2, "output": 1},
		{"number": 41, "back": "socket", "fuel": ["oil", "garbage"], "input": 2, "output": 6}]}}}`), papers[0]), "Cards")
	assert.Contains(t, cards, "|41|Deck extra · socket on the back|6|2 oil or garbage for 6 cities")
	assert.Equal(t, 1, strings.Count(cards, "Deck "), "the base game has that plant 3")

	item := strings.ReplaceAll(part(kit(t, example(t, "transformer"), papers[0]), "Cards"), "|", " ")
	assert.Contains(t, item, "Transformer Item · bids start at 10")
	assert.Contains(t, item, "the output of that plant is 1 more", "another rule says what it does")
	assert.Contains(t, part(kit(t, example(t, "taxes"), papers[0]), "Cards"), "|Taxes|Event|")

	v, err := content.Variant("germany", []string{"plants-1-new", "fabled"})
	require.NoError(t, err)
	pages := kit(t, v, papers[1])
	assertPrintable(t, pages, papers[1], "cards")
	rules, _ := printed(t, v)
	cards = part(pages, "Cards")
	assert.Equal(t, len(rules[0].Cards)-1, strings.Count(cards, "Purple deck · card"), "all but Germany's own rule")
	assert.Contains(t, cards, "Deck set-1")
	assert.NotContains(t, cards, "has the rest")
}

func TestKitHasNoStepThatTheMapLacks(t *testing.T) {
	steps := slices.DeleteFunc(words(kit(t, variant(t, "manhattan"), papers[0])...), func(s string) bool { return !strings.Contains(s, "Step") })
	assert.Equal(t, []string{"Put the Step 3 card in the box.", "The game has no Steps: it is played as Step 1 throughout."}, steps)

	pages := kit(t, withRules(t, `{"setup": {"stepCard": false}, "limits": {"end": {"byStep": [12, 10, 9]}, "plants": {"byStep": [3, 4, 5]}},
		"markets": {"main": {"oil": {"maxPrice": {"byStep": [4, 5, 6]}}}}}`), papers[0])
	all := strings.Replace(strings.Join(words(pages...), " "), "Put the Step 3 card in the box.", "", 1)
	assert.NotRegexp(t, `Step 3|Steps? [0-9, ]+(and|or) 3|1/2/3 Fuel`, all)
	assert.Contains(t, all, "in Step 2, a player may keep 4 plants")
	assert.Contains(t, part(pages, "Refill card"), "Coal|Step 1|3|4|5|5|7|Step 2|4|5|6|7|9|Oil")
}

func TestKitHasNoFuelThatTheMapLacks(t *testing.T) {
	const bare = `"markets": {"main": {"uranium": {"start": null, "refill": 0}}}`
	lines := words(kit(t, gametest.Variant(t, gametest.Extending(t, "usa", `{`+bare+`}`)), papers[0])...)
	lines = slices.DeleteFunc(lines, func(s string) bool { return !strings.Contains(strings.ToLower(s), "uranium") })
	assert.Equal(t, []string{"The fuel market never has uranium."}, lines)

	restocked := withRules(t, `{`+bare+`, "triggers": {"find": {"on": "update", "do": [{"action": "restock", "fuel": "uranium", "count": 1}]}}}`)
	assert.Contains(t, part(kit(t, restocked, papers[0]), "Fuel market"), "Uranium")
}

func TestRulesLeadWithWhatDiffers(t *testing.T) {
	differs, usual, found := strings.Cut(part(kit(t, variant(t, "central-europe"), papers[0]), "Rules"), "As in the base game")
	require.True(t, found)
	assert.Contains(t, differs, "a house in Wien")
	assert.NotContains(t, differs, "starts with 50 Elektro")
	assert.Contains(t, usual, "starts with 50 Elektro")
	assert.NotContains(t, usual, "Wien")

	manhattan := part(kit(t, variant(t, "manhattan"), papers[0]), "Rules")
	assert.Contains(t, manhattan, "In place of the rule bury")
	assert.Contains(t, manhattan, "|Rule bury: When Bureaucracy", "a rule that another refers to shows its name")
	assert.NotContains(t, manhattan, "cost 10, 15 and 20", "no city has the usual spaces")
}

func TestATiledBoardTakesFewSheetsAndLosesNothing(t *testing.T) {
	for id, most := range map[string]int{"usa": 9, "japan": 7} {
		b, p := drawn(t, builtin(id), Options{Paper: &papers[0]})
		assert.Empty(t, slices.Concat(textFaults(p.Canvas, p.Bounds()), pieceFaults(b, p), lineFaults(b)), id)
		tiles := thriftiest(p, papers[0])
		sheets := tiles.needed(p)
		assert.LessOrEqual(t, len(sheets), most, id)
		area := 0.0
		for n := range tiles.sheets() {
			part, name := tiles.part(n)
			area += part.W() * part.H()
			assert.True(t, part.W()+tileLoss < tiles.sheet.X+1e-6 && part.H()+tileLoss < tiles.sheet.Y+1e-6, name)
			shows := false
			for _, l := range p.Labels() {
				shows = shows || l.Box.Min.Y > headerHeight && l.Box.Overlaps(part)
			}
			assert.True(t, !shows || slices.Contains(sheets, n), "%s needs sheet %s", id, name)
		}
		assert.InDelta(t, p.W*p.H, area, 1e-3, id)
	}
}

func TestSavingInkKeepsTheWordsAndMostOfThePaperWhite(t *testing.T) {
	used := func(p *Picture) (sum float64) {
		img, err := p.Image(t.Context(), 300)
		require.NoError(t, err)
		for _, channel := range img.Pix {
			sum += float64(255 - channel)
		}
		return sum
	}
	_, full := drawn(t, builtin("quebec"), Options{})
	_, saving := drawn(t, builtin("quebec"), Options{inking: inking{true}})
	assert.Equal(t, words(full.Canvas), words(saving.Canvas))
	t.Logf("ink: %.2f of the full style", used(saving)/used(full))
	assert.Less(t, used(saving), used(full)/3)
}
