package diff

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/formats/importer"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/maps"
)

const small = `{"kind": "map", "version": 1, "id": "small", "regions": [{"id": "north"}, {"id": "south"}],
	"cities": [{"id": "ash", "region": "north", "x": 0, "y": 0}, {"id": "birch", "region": "north", "x": 1, "y": 0},
		{"id": "cedar", "region": "south", "x": 0, "y": 1}, {"id": "elm", "region": "south", "x": 1, "y": 1}, {"id": "fir", "region": "south", "x": 2, "y": 2}],
	"connections": [{"from": "ash", "to": "birch", "cost": 3}, {"from": "ash", "to": "cedar", "cost": 4},
		{"from": "birch", "to": "elm", "cost": 5}, {"from": "cedar", "to": "elm", "cost": 6}, {"from": "elm", "to": "fir", "cost": 1}],
	"rules": {}}`

func compare(t *testing.T, old, now string) *Report {
	t.Helper()
	r, err := Compare(t.Context(), Side{Doc: testkit.Parse(t, old)}, Side{Doc: testkit.Parse(t, now)}, Options{Routes: 100})
	require.NoError(t, err)
	_, err = json.Marshal(r)
	require.NoError(t, err)
	return r
}

func lines(r *Report) string {
	var all []string
	for _, c := range r.Changes {
		all = append(all, c.line(false))
	}
	return strings.Join(all, "\n")
}

func TestChangesToAMap(t *testing.T) {
	rules := func(text string) []string { return []string{`"rules": {}`, `"rules": {` + text + `}`} }
	for want, edits := range map[string][]string{
		"~ ash – birch: 3 → 9":                                                {`"cost": 3`, `"cost": 9`},
		"- elm – fir: 1\n":                                                    {`, {"from": "elm", "to": "fir", "cost": 1}`, ``},
		"+ cedar – fir: 1\n- elm – fir: 1":                                    {`"from": "elm"`, `"from": "cedar"`},
		"~ oak: renamed from elm to oak":                                      {`"elm"`, `"oak"`},
		"~ west: renamed from north to west":                                  {`"north"`, `"west"`},
		"~ fir, region: south → north":                                        {`"fir", "region": "south"`, `"fir", "region": "north"`},
		"~ fir, position: (2, 2) → (2.5, 2)":                                  {`"x": 2,`, `"x": 2.5,`},
		"+ fir, house costs: 5, 10":                                           {`"x": 2,`, `"x": 2, "houseCosts": [5, 10],`},
		"+ oak: in north":                                                     {`"cities": [`, `"cities": [{"id": "oak", "region": "north"}, `},
		"~ starting money: 50 → 60":                                           rules(`"limits": {"money": 60}`),
		"~ coal starting price: 1 → 3":                                        rules(`"markets": {"main": {"coal": {"start": 3}}}`),
		"~ regions in play with 4 players: 4 → 3":                             rules(`"zone": {"regions": {"byPlayers": {"2-4": 3, "5": 5, "6": 5}}}`),
		"- rule trust-follow: The Trust follows a player into an empty city.": rules(`"triggers": {"trust-follow": null}`),
		"~ uranium refill in Steps 1, 2 and 3 with 2 to 3 players: [1, 1, 1] → [0, 1, 1]": rules(
			`"markets": {"main": {"uranium": {"refill": {"2-3": [0, 1, 1], "4": [1, 2, 2], "5": [2, 3, 2], "6": [2, 3, 3]}}}}`),
		"+ always played with: robots": {`"rules": {}`, `"expansions": ["robots"]`},
		// Neither the way a file is written, nor a rule that repeats the base game, is a change.
		"": append(rules(`"limits": {"money": 5e1}`), `"from": "ash", "to": "birch"`, `"to": "ash", "from": "birch"`),
	} {
		r := compare(t, small, strings.NewReplacer(edits...).Replace(small))
		assert.Equal(t, strings.TrimSpace(want), lines(r))
		assert.Equal(t, want == "", r.Same)
	}
}

func TestRoutesFollowTheCosts(t *testing.T) {
	r := compare(t, small, strings.Replace(small, `"cost": 5`, `"cost": 20`, 1))
	assert.Equal(t, []int{10, 0, 4}, []int{r.Routes.Pairs, r.Routes.Cheaper, r.Routes.Dearer})
	assert.Contains(t, r.Text(false), "birch to elm: 5 → 13, now by ash, cedar\n")
	assert.Contains(t, r.Text(false), "ash to fir: 9 → 11, now by cedar, elm\n")

	r = compare(t, small, strings.Replace(small, `, {"from": "elm", "to": "fir", "cost": 1}`, ``, 1))
	assert.Contains(t, r.Text(false), "elm to fir: 1 → no route\n")

	r = compare(t, small, strings.Replace(small, `"x": 2,`, `"x": 2, "entryCost": 7,`, 1))
	assert.Contains(t, r.Text(false), "elm to fir: 1 → 8\n")
}

func TestEveryBuiltinEqualsItself(t *testing.T) {
	for _, id := range content.BuiltinIDs() {
		side := Side{Doc: content.Builtin(id)}
		r, err := Compare(t.Context(), side, side, Options{})
		require.NoError(t, err, id)
		assert.True(t, r.Same, id)
	}
}

func TestChangesToAPack(t *testing.T) {
	const old = `{"kind": "pack", "version": 1, "id": "p", "chapters": [{"id": "one", "levels": ["a", "b"]}]}`
	now := strings.Replace(old, `["a", "b"]}`, `["b", "a"]}, {"id": "two", "levels": ["c"]}`, 1)
	assert.Equal(t, "~ order: one → one, two\n~ one, levels: [a, b] → [b, a]\n+ two, levels: [c]", lines(compare(t, old, now)))
}

func TestACityIsFoundAgainUnderAnyName(t *testing.T) {
	board, _ := maps.Decode(maps.Builtin().Get("usa"))
	for i := range board.Cities {
		renamed := *board
		renamed.Cities = slices.Clone(board.Cities)
		for _, city := range []int{i, (i + 1) % len(board.Cities)} {
			renamed.Cities[city].ID, renamed.Cities[city].Name = fmt.Sprint("id", city), fmt.Sprint("name", city)
		}
		assert.Equal(t, i, matchCities(board, &renamed).forward[i], board.Cities[i].ID)
	}
}

func TestChangesToALevel(t *testing.T) {
	level := func(grid string) string {
		return `{"kind": "level", "version": 1, "id": "a", "budget": 7, "grid": [` + grid + `]}`
	}
	ford := level(`"P..~.B", ".#.~..", "...~.B"`)
	assert.Equal(t, "~ cell [0, 3]: river (2) → open ground (1)\n~ minimum: 6 → 5\n~ separate lines: 11 → 9\n~ default budget: 7 → 6\n~ spare wire: 1 → 2",
		lines(compare(t, ford, level(`"P....B", ".#.~..", "...~.B"`))))
	assert.Contains(t, lines(compare(t, ford, level(`"B.~..P", "..~.#.", "B.~..."`))), "mirrored")
	assert.Contains(t, lines(compare(t, ford, strings.Replace(ford, "7", "4", 1))), "spare wire: 1 → 2 short")
	assert.Contains(t, lines(compare(t, ford, level(`"P..~.B", ".#.~.."`))), "~ size: 6 by 3 → 6 by 2\n- cell [2, 5]: building")
}

func TestChangesToADeck(t *testing.T) {
	deck := func(plants string) string {
		return `{"kind": "expansion", "version": 1, "id": "a", "rules": {"decks": {"base": {"plants": [` + plants + `]}}}}`
	}
	r := compare(t, deck(`{"number": 3, "back": "plug", "fuel": ["oil", "coal"], "input": 2, "output": 1}, {"number": 4, "back": "plug", "output": 1}`),
		deck(`{"number": 4, "back": "plug", "output": 2}, {"number": 3, "back": "plug", "fuel": ["coal", "oil"], "input": 2, "output": 1}`))
	assert.Equal(t, "~ plant 4 of the base deck: burns nothing, supplies 1 (plug) → burns nothing, supplies 2 (plug)", lines(r))
}

func TestTheOrderOfRulesCountsWhereTheGameFollowsIt(t *testing.T) {
	with := func(first, second string) string {
		const trigger = `{"on": "roundStart", "do": [{"pay": 1}]}`
		return strings.Replace(small, `"rules": {}`, fmt.Sprintf(`"rules": {"triggers": {%q: %s, %q: %[2]s}}`, first, trigger, second), 1)
	}
	r := compare(t, with("tax", "toll"), with("toll", "tax"))
	assert.Equal(t, "~ order of the triggers: tax, toll → toll, tax", lines(r))
}

func TestRobotTilesAreCompared(t *testing.T) {
	robots := func(tiles string) string {
		return `{"kind": "expansion", "version": 1, "id": "a", "extends": "robots", "robots": {"firstCity": {` + tiles + `}}}`
	}
	same := robots(`"players-choice": {"description": "The other players choose its first city.", "chosenBy": "others"}`)
	assert.Empty(t, lines(compare(t, robots(""), same)))
	assert.Equal(t, "~ robots › firstCity › players-choice › chosenBy: others → bidding",
		lines(compare(t, robots(""), strings.Replace(same, `"others"`, `"bidding"`, 1))))
}

func TestAnImportSaysNothingByWhatItLacks(t *testing.T) {
	rich := Side{Doc: testkit.Parse(t, strings.Replace(small, `"rules": {}`, `"rules": {"limits": {"money": 60}, "decks": {"base": {"plants": [
		{"number": 3, "back": "plug", "fuel": "oil", "input": 2, "output": 1}]}}}`, 1))}
	imported := importer.Import([]importer.File{
		{Name: "cities.csv", Data: []byte("name,region\nash,n\nbirch,n\ncedar,s\nelm,s\nfir,s")},
		{Name: "deck.csv", Data: []byte("number,fuel,input,output\n3,oil,2,2")},
	}, importer.Options{})
	r, err := Compare(t.Context(), rich, Side{Doc: testkit.Parse(t, string(imported.Document)), Imported: true}, Options{})
	require.NoError(t, err)
	assert.Equal(t, "~ plant 3 of the base deck: burns 2 oil, supplies 1 (plug) → burns 2 oil, supplies 2 (plug)", lines(r))
	assert.Equal(t, []string{"positions", "connections", "rules other than the decks"}, r.NotCompared)
}
