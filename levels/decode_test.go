package levels_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine/puzzle"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/grids"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
)

// file lays a level out so that cell [r, c] is at line r+2 and column c+2.
func file(grid, more string) string {
	return `{"kind": "level", "version": 1, "id": "x", ` + more + `"grid": [` + "\n\"" + strings.ReplaceAll(grid, "/", "\",\n\"") + "\"]}"
}

func load(tb testing.TB, source string) (*levels.Level, []schema.Diagnostic) {
	doc := testkit.Parse(tb, source)
	l, diags := levels.Decode(doc)
	return l, schema.Sort(append(diags, doc.Check()...))
}

func TestOneFaultGivesOneDiagnostic(t *testing.T) {
	for name, c := range map[string]struct{ grid, more, want, says string }{
		"short row":           {"P..B/.../...B", "", "3:1 ragged-row", "has 3 cells, but the others have 4"},
		"long first row":      {"P...B/..../...B", "", "2:1 ragged-row", "delete 1 cell"},
		"plant in the excess": {"....P/..../...B", "", "2:1 ragged-row", ""},
		"two rows":            {"P..B/..B", "", "3:1 ragged-row", "the first has 4"},
		"shifted gate":        {"P.../###/...B/..#.", "", "3:1 ragged-row", ""},
		"unknown letter":      {"P.xB/xx..", "", "2:4 unknown-cell", "the grid has 3 of them"},
		"small p":             {"p..B", "", "2:2 unknown-cell", `did you mean "P"`},
		"small b":             {"P..b", "", "2:5 unknown-cell", `did you mean "B"`},
		"Cyrillic B":          {"P..В", "", "2:5 unknown-cell", "U+0412"},
		"another plant sign":  {"G..B/...B", "", "2:2 unknown-cell", `if it is the plant, write "P"`},
		"another house sign":  {"P..H/...H", "", "2:5 unknown-cell", `if it is a building, write "B"`},
		"ellipsis":            {"P…B/....B", "", "2:3 unknown-cell", `"..."`},
		"trailing space":      {"P..B /...B/....", "", "2:6 unknown-cell", "a space"},
		"most rows padded":    {"P..B /...B /....", "", "2:6 unknown-cell", "a space"},
		"spaces for ground":   {"P  B/...B", "", "2:3 unknown-cell", `write "."`},
		"spaced out":          {"P . . B/. . . B", "", "2:3 unknown-cell", ""},
		"zero width":          {"P.\u200b.B/...B/....", "", "2:4 unknown-cell", `\u200b`},
		"no plant":            {"...B", "", "1:44 no-plant", ""},
		"no building":         {"P...", "", "1:44 no-building", ""},
		"two plants":          {"P..B/..P.", "", "3:4 extra-plant", "second plant"},
		"plants for houses":   {"P..P/..P.", "", "2:5 extra-plant", "3 plants"},
		"walled-off plant":    {"P.#.P/B.#.B", "", "2:6 extra-plant", ""},
		"diagonal":            {"P.#B/B..#", "", "2:5 unreachable-building", "diagonally"},
		"one pocket":          {"P.B#B/...#B", "", "2:6 unreachable-building", "2 buildings"},
		"plant walled in":     {"P#..B/##B..", "", "2:2 unreachable-building", "the plant is walled in"},
		"empty row":           {"P..B//...B", "", "3:1 out-of-range", ""},
		"too wide":            {"P.B" + strings.Repeat(".", 498), "", "2:1 out-of-range", "500"},
		"too high":            {"PB" + strings.Repeat("/..", 500), "", "1:44 out-of-range", "500"},
		"too many buildings":  {"P" + strings.Repeat("B", 99) + strings.Repeat("/"+strings.Repeat("B", 100), 50), "", "1:44 too-many-buildings", "5099"},
		"free terrain":        {"P.sB", `"terrain": {"s": 0}, `, "1:61 out-of-range", "1 to 99"},
		"terrain lacks cost":  {"P.sB", `"terrain": {"s": {}}, `, "1:61 missing-key", "cost"},
		"terrain as a word":   {"P.sB", `"terrain": {"swamp": 3}, `, "1:56 invalid-value", "single character"},
		"terrain for a wall":  {"P.#B/....", `"terrain": {"#": 3}, `, "1:56 invalid-value", ""},
	} {
		t.Run(name, func(t *testing.T) {
			l, diags := load(t, file(c.grid, c.more))
			require.Len(t, diags, 1, "%v", diags)
			d := diags[0]
			assert.Equal(t, c.want, fmt.Sprintf("%d:%d %s", d.Line, d.Column, d.Rule))
			assert.Contains(t, d.Message+" "+d.Hint, c.says)
			assert.False(t, l.Sound())
			_, err := l.Solve(t.Context(), anySolver)
			assert.ErrorContains(t, err, "the grid has faults")
		})
	}
}

func TestAllFaultsInOneRun(t *testing.T) {
	_, diags := load(t, file("P.x.#B/....##/..P/B#..#./##...B", `"budget": 3, "sandbox": true, `))
	assert.Equal(t, []string{"sandbox-budget", "unknown-cell", "unreachable-building", "ragged-row", "extra-plant"}, testkit.Rules(diags))
}

func TestFaultsElsewhereLeaveTheGridSound(t *testing.T) {
	l, diags := load(t, file("P..B", `"budget": -1, "nmae": "x", `))
	assert.Len(t, diags, 2)
	assert.True(t, l.Sound())
	assert.False(t, l.HasBudget)
}

func TestOwnTerrain(t *testing.T) {
	l, diags := load(t, file("Ps🌲~^B", `"terrain": {"s": 3, "🌲": {"name": "forest", "cost": 7.0}, "~": 4}, "budget": 2e1, "order": 3, `))
	require.Empty(t, diags)
	assert.Equal(t, 3+7+4+2, grids.Solve(t, l).Minimum)
	assert.Equal(t, []levels.Terrain{{'.', "open ground", 1}, {'~', "river", 4}, {'^', "hill", 2}, {'s', "terrain s", 3}, {'🌲', "forest", 7}}, l.Terrain)

	written, err := l.Marshal()
	require.NoError(t, err)
	again, diags := load(t, string(written))
	require.Empty(t, diags)
	again.Doc = l.Doc
	assert.Equal(t, l, again)
	assert.Equal(t, 20, again.Budget)
}

func TestNewRefusesFaults(t *testing.T) {
	_, err := levels.New("x", []string{"P.#B"})
	assert.ErrorContains(t, err, "no wire can reach")
	_, err = levels.New("x", nil)
	assert.ErrorContains(t, err, "1 to 500 rows")
	_, err = levels.New("x", []string{"P.B"}, levels.Terrain{Letter: 'P', Cost: 2})
	assert.ErrorContains(t, err, "terrain cannot")
}

func TestCellsAreArraysInJSON(t *testing.T) {
	data, err := json.Marshal([]levels.Cell{{Row: 1, Col: 2}})
	require.NoError(t, err)
	assert.JSONEq(t, "[[1,2]]", string(data))
	var c levels.Cell
	require.NoError(t, json.Unmarshal([]byte("[3, 4]"), &c))
	assert.Equal(t, levels.Cell{Row: 3, Col: 4}, c)
	assert.Error(t, json.Unmarshal([]byte("[3]"), &c))
}

// FuzzDecode holds that a level is either sound, and then plays, or has an error that says why not.
func FuzzDecode(f *testing.F) {
	f.Add(file("P..~.B/.#.~../...~.B", `"budget": 7, `))
	f.Add(file("P.sB/..… /p", `"terrain": {"s": {"cost": 3}, "ab": 0}, "sandbox": true, `))
	f.Add(`{"kind": "level", "version": 1, "id": "x", "grid": [3, "PB", null], "terrain": []}`)
	f.Fuzz(func(t *testing.T, source string) {
		doc, _ := schema.Parse("fuzz.json", []byte(source))
		if doc == nil || doc.Kind() != "level" {
			return
		}
		l, diags := levels.Decode(doc)
		if !l.Sound() {
			require.True(t, schema.HasErrors(append(diags, doc.Check()...)))
		} else if len(l.Buildings) <= 8 {
			require.NoError(t, puzzle.Verify(l, grids.Solve(t, l)))
			require.Equal(t, l.Canonical(), l.Upright().Canonical())
		}
	})
}
