package studio

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/testkit"
)

func TestDiagnosticsFollowAnEdit(t *testing.T) {
	f := newFixture(t, nil)
	assert.NotContains(t, f.edited(commentedMap).rules(), "isolated-city")
	r := f.edited(commentedMap, object{"op": "remove", "pointer": "/connections/1"})
	assert.Contains(t, r.rules(), "isolated-city")
	assert.Len(t, r.Value["connections"], 1)
	assert.Contains(t, r.Text, "// the capital")
	assert.Len(t, r.Colors, 1)
	assert.Empty(t, r.Places)
}

func TestAnUnknownKeySurvivesAnEdit(t *testing.T) {
	text := strings.Replace(commentedMap, `"id": "tiny",`, `"id": "tiny", "fromTheFuture": [1.50],`, 1)
	r := newFixture(t, nil).edited(text, setting("/id", "small"))
	assert.Equal(t, strings.Replace(text, "tiny", "small", 1), r.Text)
}

func TestRulesDoNotGrowIntoOneLongLine(t *testing.T) {
	f := newFixture(t, nil)
	wordy := object{"description": strings.Repeat("long ", 12)}
	r := f.edited("{\n  \"rules\": {\"triggers\": {}}\n}\n", setting("/rules/triggers/a", wordy), setting("/rules/triggers/b", wordy))
	assert.Equal(t, string(testkit.Parse(t, r.Text).Format()), r.Text)

	for _, kept := range []string{
		`{"rules": {"triggers": {"a": {"description": "` + strings.Repeat("long ", 30) + `"}}}}`,
		`{"rules": {"triggers": {"a": {/* a comment */ "description": "` + strings.Repeat("long ", 5) + `"}}}}`,
	} {
		assert.NotContains(t, f.edited(kept, setting("/rules/triggers/b", wordy)).Text, "\n")
	}
}

func TestBrokenTextGetsAReportButNoEdits(t *testing.T) {
	f := newFixture(t, nil)
	r := f.edited(`{"kind": `)
	assert.Nil(t, r.Value)
	assert.NotEmpty(t, r.Diagnostics)

	for body, status := range map[string]int{
		`{"text": "{", "edits": [{"op": "remove", "pointer": "/a"}]}`:  http.StatusUnprocessableEntity,
		`{"text": "{}", "edits": [{"op": "remove", "pointer": "/a"}]}`: http.StatusUnprocessableEntity,
		`{"text": "{}", "edits": [{"op": "move"}]}`:                    http.StatusBadRequest,
		`{"text": 7}`: http.StatusBadRequest,
	} {
		assert.Equal(t, status, f.do(http.MethodPost, "/api/edit", body).Code, body)
	}
}

func TestCitiesWithoutCoordinatesGetPlaces(t *testing.T) {
	r := newFixture(t, nil).edited(strings.Replace(commentedMap, `, "x": 50, "y": 80`, "", 1))
	assert.Equal(t, [2]float64{100, 0}, r.Places["b"])
	assert.Contains(t, r.Places, "c")
}

func TestABoardPastTheLimitIsNotLaidOut(t *testing.T) {
	f := newFixture(t, nil)
	cities := make([]string, engine.MaxCities+1)
	for i := range cities {
		cities[i] = fmt.Sprintf(`{"id": "c%d"}`, i)
	}
	text := `{"kind": "map", "version": 1, "id": "vast", "connections": [], "cities": [` + strings.Join(cities, ",") + "]}"
	r := f.edited(text)
	assert.Contains(t, r.rules(), "out-of-range")
	assert.Zero(t, len(r.Places))
	assert.Contains(t, f.task("layout", source{"vast.json", text}, nil), "at most 1000 cities")
}

func TestAMapThatExtendsAnotherGetsItsBoard(t *testing.T) {
	f := newFixture(t, map[string]string{"tiny.json": commentedMap})
	r := f.edited(`{"kind": "map", "version": 1, "id": "heir", "extends": "tiny.json", "without": {"cities": ["c"]}, "cities": [{"id": "a", "x": 9, "y": 9}]}`)
	require.Len(t, r.Inherited["cities"], 2)
	assert.EqualValues(t, 0, r.Inherited["cities"][0]["x"], "as the parent has it")
	assert.Len(t, r.Inherited["connections"], 1)
}

func TestALevelGetsItsFigures(t *testing.T) {
	f := newFixture(t, nil)
	var r pageReport
	require.Empty(t, f.task("prove", source{"ford.json", fordLevel}, &r))
	for key, want := range (object{"minimum": 6.0, "direct": 11.0, "budget": 7.0, "two_stars": 6.0, "proven": true}) {
		assert.Equal(t, want, r.Level[key], key)
	}
	assert.Len(t, r.Level["wires"], 5)
	assert.Contains(t, r.Level["difficulty"], "grade")

	sandbox := f.edited(strings.Replace(fordLevel, `"budget": 7`, `"sandbox": true`, 1))
	assert.EqualValues(t, 11, sandbox.Level["direct"])
	assert.Nil(t, sandbox.Level["budget"])
	assert.Nil(t, f.edited(fordLevel, setting("/grid/0", "...~.B")).Level, "without a plant")
}

func FuzzEdit(f *testing.F) {
	f.Add(commentedMap, "set", "/cities/-", `{"id": "d"}`)
	f.Add(commentedMap, "remove", "/regions/0", "null")
	f.Add(fordLevel, "set", "/grid/1", `"BBB"`)
	f.Add(`{"kind": "map", "extends": "bremen"}`, "set", "/without", `{"regions": ["red"]}`)
	f.Add(richExpansion, "set", "/rules/limits/income", "[10, 22, 33, 44, 54, 64, 73]")
	f.Add("[]", "set", "", "null")
	server := newFixture(f, nil)
	f.Fuzz(func(t *testing.T, text, op, pointer, value string) {
		if !json.Valid([]byte(value)) {
			t.Skip()
		}
		server.tb = t
		w := server.post("/api/edit", object{"path": "fuzz.json", "text": text, "edits": []edit{{op, pointer, json.RawMessage(value)}}})
		assert.True(t, json.Valid(w.Body.Bytes()))
		server.task("rules", source{"fuzz.json", text}, nil)
		server.task("layout", source{"fuzz.json", text}, nil)
	})
}

// BenchmarkEdit is the server's share of an edit to the built-in map with the most cities.
func BenchmarkEdit(b *testing.B) {
	f := newFixture(b, nil)
	request := object{"path": "test.json", "text": largestMap(), "edits": []object{setting("/connections/0/cost", 3)}}
	for b.Loop() {
		require.Equal(b, http.StatusOK, f.post("/api/edit", request).Code)
	}
}

func largestMap() (text string) {
	most := 0
	for _, id := range content.BuiltinIDs("map") {
		if doc := content.Builtin(id); len(doc.Root.Get("cities").List()) > most {
			most, text = len(doc.Root.Get("cities").List()), doc.Text()
		}
	}
	return text
}
