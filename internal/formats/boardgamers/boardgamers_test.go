package boardgamers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/formats/boardgamers"
	"github.com/gridwright/gridwright/internal/formats/importer"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

const module = `import { GameMap } from './../maps';
export enum Regions { North = 'red', South = "blue" }
export const enum Cities {
    Ash = 'Áshton\'s \u{1F600}', // a comment with 'a quote
    Elm = ` + "`Elm`" + `,
}
const ferry = 2 * 3 + 1;
const northern: City[] = [{ name: Cities.Ash, region: Regions.North, x: -1.5, y: 1_000, slotCosts: [8, 14] }];
const row = [1, 2, 3], unused = (a, b) => { return [a, b]; };
const table = [row, row, row, row, [4, 5, 6]];
function helper() { const map = /['"]/; return { cities: 1 }; }

export const map: GameMap = {
    name: 'Two ' + 'Towns',
    cities: [
        ...northern,
        { name: Cities['Elm'], region: Regions.South, x: 10, y: 20, transregional: true },
    ],
    /* ] */
    setupDeck(numPlayers: number, variant: string) {
        if (numPlayers > 2) { return { a: '}' }; }
    },
    blockSpaces: (n, cities) => cities.filter((c) => c.x > n),
    connections: [{ nodes: [Cities.Ash, Cities.Elm], cost: ferry }, { nodes: ['Elm', Cities.Ash], cost: 7 }] as Connection[],
    resupply: [table, table, table, table],
    startingResources: [24, 18, 0, 2],
    oilPrices: [1, 2, 2, 10, 10],
    mapSpecificRules: 'One rule, ' +
        'in words.',
};
`

func read(t *testing.T, text string) (*schema.Node, []schema.Diagnostic) {
	t.Helper()
	result := importer.Import([]importer.File{{Name: "a.ts", Data: []byte(text)}}, importer.Options{})
	if result.Document == nil {
		return nil, result.Diagnostics
	}
	doc := testkit.Parse(t, string(result.Document))
	assert.Empty(t, doc.Check())
	return doc.Root, result.Diagnostics
}

func TestConstantsAreWorkedOutAndCodeIsNamed(t *testing.T) {
	for _, newline := range []string{"\n", "\r\n"} {
		root, diags := read(t, strings.ReplaceAll(module, "\n", newline))
		require.NotNil(t, root, "%v", diags)
		for pointer, want := range map[string]string{
			"/id": `"two-towns"`, "/description": `"One rule, in words."`, "/connections/0/cost": "7", "/connections/1": "null",
			"/cities/0/name": `"Áshton's 😀"`, "/cities/0/x": "-1.5", "/cities/0/y": "1000", "/cities/0/houseCosts": "[8,14]",
			"/cities/1/region": `"blue"`, "/cities/1/housesByStep": "[0,1,2]",
			"/rules/markets/main/coal/start": "1", "/rules/markets/main/uranium/start": "14",
			"/rules/markets/main/oil/spaces": `{"1":1,"2":2,"10":2}`, "/rules/markets/main/uranium/refill/6": "[4,5,6]",
			"/rules/markets/main/garbage/refill/2": "[1,2,3]",
		} {
			got, _ := root.Find(pointer).MarshalJSON()
			assert.Equal(t, want, string(got), pointer)
		}
		assert.True(t, root.Find("/rules/markets/main/garbage/start").Is(schema.Null))
		var said []string
		for _, d := range diags {
			said = append(said, fmt.Sprint(d.Line, " ", strings.Join(strings.Fields(d.Message)[:2], " ")))
		}
		assert.Equal(t, []string{"20 setupDeck was", "23 blockSpaces was", "24 this connection", "26 18 oil", "28 these rules"}, said)
	}
}

func TestWhatCannotBeKnownIsRefusedAtItsLine(t *testing.T) {
	for _, c := range []struct{ old, now, want string }{
		{"cost: ferry", "cost: price(3)", "24:60: error: cost is not a constant"},
		{"cost: ferry", "cost: ferry ? 1 : 2", "24:60: error: cost is not a constant"},
		{"cost: ferry", "cost: 2.5", "must be a whole number"},
		{"Cities['Elm']", "Cities.Oak", "17:17: error: name is not a constant"},
		{"['Elm', Cities", "['Oak', Cities", `there is no city "Oak"`},
		{"...northern,", "...northern.map((c) => c),", "16:12: error: a city is not a constant"},
		{"[table, table, table, table]", "[table]", "too few entries"},
		{"'in words.',\n};", "'in words.',\n", "is broken here"},
		{"const ferry", "const a = [1, 1];" + strings.Repeat("const a = [...a, ...a];", 40) + "const ferry", "more than 150000 values"},
	} {
		root, diags := read(t, strings.Replace(module, c.old, c.now, 1))
		assert.Nil(t, root, c.now)
		assert.Contains(t, fmt.Sprint(diags), c.want)
	}
}

func variant(t *testing.T, doc *schema.Document) *maps.Variant {
	m, diags := maps.Decode(doc)
	v, more := m.With()
	require.NoError(t, schema.Refuse(append(diags, more...)))
	return v
}

func TestAnExportReadsBackWithItsBoardAndMarket(t *testing.T) {
	for _, id := range []string{"france", "europe", "japan", "bremen", "india"} {
		own := variant(t, maps.Builtin().Get(id))
		text, err := boardgamers.Write(own)
		require.NoError(t, err)
		root, diags := read(t, text)
		require.Empty(t, diags, id)
		back := variant(t, root.Document())
		assert.Equal(t, figures(t, own), figures(t, back), id)
	}
}

func figures(t *testing.T, v *maps.Variant) (lines []string) {
	for _, c := range v.Map.Cities {
		lines = append(lines, fmt.Sprint(c.Name, c.HouseCosts, c.HousesByStep, c.EntryCost))
	}
	for _, c := range v.Map.Connections {
		lines = append(lines, fmt.Sprint(c.From, c.To, c.Cost))
	}
	for _, players := range v.PlayerCounts() {
		rules, diags := v.Rules(players)
		require.NotNil(t, rules, "%v", diags)
		for _, track := range rules.Markets[0].Tracks[:3] {
			tokens := rules.Fuels[track.Fuel].Tokens.V
			lines = append(lines, fmt.Sprint(track.Spaces.Steps, track.StartTokens(), track.Refill.Steps, track.MaxPrice.Steps, tokens))
		}
	}
	return lines
}

func FuzzRead(f *testing.F) {
	f.Add(module)
	f.Add("const map: GameMap = {a")
	f.Fuzz(func(t *testing.T, text string) {
		m, diags := boardgamers.Read("a.ts", strings.ToValidUTF8(text, ""), "", strings.ToLower)
		assert.Equal(t, m == nil, schema.HasErrors(diags))
	})
}
