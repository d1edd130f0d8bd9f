package importer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridwright/gridwright/schema"
)

func TestNetworkXEdgeLists(t *testing.T) {
	const lines = "Ash|Birch|{'weight': 5}\nBirch|New Elm|{'weight': 0}\nNew Elm|Ash|{'weight': 12.0}\n"
	for _, delimiter := range []string{" ", ",", "\t", ";"} {
		result := importText(Options{}, "a.edgelist", strings.ReplaceAll(lines, "|", delimiter))
		assert.Equal(t, "ash birch 5, ash new-elm 12, birch new-elm 0", linksOf(parsed(t, result)), "%q", delimiter)
		requireNoWarnings(t, result)
	}
	result := importText(Options{}, "a.edgelist", "Ash Birch {'weight': 5}\nBirch Elm {}\nElm Ash {'weight': 2}\nElm Fir {'weight': 2}\n")
	assert.Equal(t, []string{"a.edgelist:2"}, errorLines(result), "an edge without a weight")
}

func errorLines(result Result) (places []string) {
	for _, d := range result.Diagnostics {
		if d.Severity == schema.Error {
			places = append(places, fmt.Sprint(d.File, ":", d.Line))
		}
	}
	return places
}

func feature(shape, coordinates, properties string) string {
	return fmt.Sprintf(`{"type": "Feature", "properties": %s, "geometry": {"type": %q, "coordinates": %s}}`, properties, shape, coordinates)
}

// collection holds two cities and their connection, and more features from line 5 on.
func collection(more ...string) string {
	return `{"type": "FeatureCollection", "features": [` + "\n" + strings.Join(append([]string{
		feature("Point", "[10, -1]", `{"name": "Ash", "region": "south"}`),
		feature("Point", "[11, 1, 350]", `{"name": "Elm", "region": "north"}`),
		feature("LineString", "[[10, -1], [11, 1]]", `{"from": "Ash", "to": "Elm", "cost": 4}`),
	}, more...), ",\n") + "]}"
}

func TestGeoJSON(t *testing.T) {
	result := importText(Options{}, "a.geojson", collection(feature("Polygon", "[[[10, -1], [10, 1], [11, -1], [10, -1]]]", `{"name": "Isle"}`)))
	root := parsed(t, result)
	assert.Equal(t, "ash south 0 222.4, elm north 111.2 0", citiesOf(root))
	assert.Equal(t, "ash elm 4", linksOf(root))
	assert.Equal(t, "0,222.4 0,0 111.2,222.4 0,222.4", root.Find("/outline/land/0").Str())
	requireNoWarnings(t, result)
}

func TestGeoJSONFeaturesThatSayTooLittleAreErrors(t *testing.T) {
	for _, extra := range []string{
		feature("Point", "[12, 0]", "{}"),
		feature("Point", "[12, 0]", "null"),
		feature("LineString", "[[10, -1], [12, 0]]", "{}"),
		feature("LineString", "[[10, -1], [12, 0]]", `{"cost": 3}`),
		feature("LineString", "[[10, -1], [12, 0]]", `{"name": "High Road"}`),
		feature("MultiPoint", "[[10, -1], [12, 0]]", `{"name": "Twins"}`),
		"7",
	} {
		assert.Equal(t, []string{"a.geojson:5"}, errorLines(importText(Options{}, "a.geojson", collection(extra))), extra)
	}
}

func TestABadFileCausesNoFindingInTheNext(t *testing.T) {
	for _, bad := range []string{"", "Ideas for the next board\n", `{"cities": [`, "\x89PNG"} {
		for _, good := range []string{"from,to,cost\nAsh,Elm,1\n", "Ash - Elm: 1\n", `{"Ash": {"Elm": 1}}`, "P..\n..B\n"} {
			result := importText(Options{}, "bad.txt", bad, "good.txt", good)
			assert.Equal(t, []string{"bad.txt:1"}, errorLines(result), "%q then %q", bad, good)
			assert.Nil(t, result.Document)
		}
	}
}
