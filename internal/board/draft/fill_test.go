package draft

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

func fill(t *testing.T, text string) (*Result, *maps.Map) {
	t.Helper()
	doc, _ := schema.Parse("draft.json", []byte(text))
	result, err := Fill(t.Context(), doc, maps.Loader{})
	require.NoError(t, err)
	doc, diags := validate.Bytes(t.Context(), "filled.json", result.Document, validate.Options{})
	require.NoError(t, schema.Refuse(diags))
	m, _ := maps.Decode(doc)
	return result, m
}

func citiesOnly(m *maps.Map) string {
	var cities []map[string]any
	for _, c := range m.Cities {
		cities = append(cities, map[string]any{"id": c.ID, "x": c.X, "y": c.Y})
	}
	data, _ := json.Marshal(map[string]any{"kind": "map", "version": 1, "id": "draft", "cities": cities})
	return string(data)
}

func pairs(m *maps.Map) map[[2]int]int {
	costs := map[[2]int]int{}
	for _, c := range m.Connections {
		costs[[2]int{min(c.From, c.To), max(c.From, c.To)}] = c.Cost
	}
	return costs
}

func TestPublishedBoardsGetTheirConnectionsBack(t *testing.T) {
	found, all := 0, 0
	for _, id := range maps.Builtin().IDs() {
		published, _ := maps.Decode(maps.Builtin().Get(id))
		_, filled := fill(t, citiesOnly(published))
		made, back := pairs(filled), 0
		for pair := range pairs(published) {
			if _, ok := made[pair]; ok {
				back++
			}
		}
		share := float64(back) / float64(len(published.Connections))
		t.Logf("%s: %.0f%% of %d, from %d made", id, 100*share, len(published.Connections), len(made))
		assert.GreaterOrEqual(t, share, 0.75, id)
		assert.InDelta(t, 4, 2*float64(len(made))/float64(len(filled.Cities)), 0.6, id)
		sizes := make([]int, len(filled.Regions))
		for _, c := range filled.Cities {
			sizes[c.Region]++
		}
		for _, size := range sizes {
			assert.InDelta(t, float64(len(filled.Cities))/float64(len(sizes)), size, 0.99, id)
		}
		found, all = found+back, all+len(published.Connections)
	}
	t.Logf("all: %d of %d", found, all)
}

func TestAFinishedMapIsLeftAlone(t *testing.T) {
	for _, id := range maps.Builtin().IDs() {
		doc := maps.Builtin().Get(id)
		result, err := Fill(t.Context(), doc, maps.Loader{})
		require.NoError(t, err)
		assert.False(t, result.Changed(), id)
		assert.Equal(t, doc.Text(), string(result.Document), id)
	}
}

func lattice(count int) string {
	var cities []string
	for i := range count {
		cities = append(cities, fmt.Sprintf(`{"id": "c%d", "x": %d, "y": %d}`, i, i%6*100+i/6%2*50, i/6*90))
	}
	return strings.Join(cities, ",\n")
}

func TestADraftKeepsWhatItHas(t *testing.T) {
	cities := strings.Replace(lattice(42), `"c0",`, `"c0", "region": "mine",`, 1)
	result, m := fill(t, `{"kind": "map", "version": 1, "id": "d", "regions": [{"id": "mine"}], "cities": [`+cities+`],
		"connections": [
			{"from": "c0", "to": "c1", "cost": 0}, // a twin city
			{"from": "c1", "to": "c2", "kind": "rail"}
		]}`)
	assert.Equal(t, []int{5, len(m.Connections) - 2, 41, 1}, []int{result.Regions, result.Connections, result.Assigned, result.Priced})
	assert.Regexp(t, `"cost": 0}, +// a twin city`, string(result.Document))
	assert.Equal(t, "mine", m.Regions[m.Cities[0].Region].ID)
	assert.InDelta(t, 10, m.Connections[1].Cost, 2)
	assert.Equal(t, "rail", m.Connections[1].Node.Get("kind").Str())
}

func TestANewCityJoinsAnInheritedBoard(t *testing.T) {
	germany, _ := maps.Decode(maps.Builtin().Get("germany"))
	a, b := germany.Cities[germany.CityIndex("kassel")], germany.Cities[germany.CityIndex("hannover")]
	result, m := fill(t, fmt.Sprintf(`{"kind": "map", "version": 1, "id": "d", "extends": "germany",
		"cities": [{"id": "new", "x": %g, "y": %g}]}`, (a.X+b.X)/2+0.3*(a.Y-b.Y), (a.Y+b.Y)/2))
	assert.Equal(t, 1, result.Assigned)
	assert.Zero(t, result.Regions)
	require.GreaterOrEqual(t, result.Connections, 2)
	for _, c := range m.Connections[len(germany.Connections):] {
		assert.Contains(t, []int{c.From, c.To}, m.CityIndex("new"))
	}
}

func TestWaterCostsMore(t *testing.T) {
	_, m := fill(t, `{"kind": "map", "version": 1, "id": "d", "cities": [`+lattice(42)+`],
		"outline": {"land": ["-50,-50 600,-50 600,190 -50,190", "-50,260 600,260 600,600 -50,600"]}}`)
	cheapestAtSea, dearestOnLand := 1000, 0
	for _, c := range m.Connections {
		crosses := (m.Cities[c.From].Y < 200) != (m.Cities[c.To].Y < 200)
		assert.Equal(t, crosses, c.Node.Get("kind").Str() == "sea")
		if crosses {
			cheapestAtSea = min(cheapestAtSea, c.Cost)
		} else {
			dearestOnLand = max(dearestOnLand, c.Cost)
		}
	}
	assert.Greater(t, cheapestAtSea, dearestOnLand)
	assert.Less(t, cheapestAtSea, 20)
}

func TestEverySizeOfDraftCanBePlayed(t *testing.T) {
	for _, count := range []int{9, 12, 13, 14, 17, 20, 21, 27, 28, 34, 35, 60} {
		_, m := fill(t, `{"kind": "map", "version": 1, "id": "d", "cities": [`+lattice(count)+`]}`)
		assert.Empty(t, validate.Document(t.Context(), m.Doc, validate.Options{}), count)
		assert.Len(t, m.Regions, max(count/7, 3))
	}
}

func TestCitiesWithoutPositionsAreLaidOut(t *testing.T) {
	var cities []string
	for i := range 35 {
		cities = append(cities, fmt.Sprintf(`{"id": "c%d"}`, i))
	}
	result, m := fill(t, `{"kind": "map", "version": 1, "id": "d", "cities": [`+strings.Join(cities, ",")+`]}`)
	assert.Equal(t, 35, result.Placed)
	assert.Greater(t, len(m.Connections), 60)
}

func TestAFaultIsNoGap(t *testing.T) {
	doc, _ := schema.Parse("d.json", []byte(`{"kind": "map", "version": 1, "id": "d", "cities": [{"id": "ash"}],
		"connections": [{"from": "ash", "to": "elm"}]}`))
	_, err := Fill(t.Context(), doc, maps.Loader{})
	assert.ErrorContains(t, err, `d.json:2:41: error: there is no city "elm"`)
}
