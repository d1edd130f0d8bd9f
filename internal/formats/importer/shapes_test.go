package importer

import (
	"bytes"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gridwright/gridwright/schema"
)

const (
	sampleLinks  = "ash birch 3, ash cedar 0, birch cedar 12, birch elm-park 7, cedar elm-park 5"
	sampleCities = "ash north 10 20, birch north 30 40.5, cedar south 50 60, elm-park south 70 80"
)

func samples(tb testing.TB, name string) []txtar.File {
	tb.Helper()
	archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
	require.NoError(tb, err)
	return archive.Files
}

// savings returns a file as it is, and as Windows programs save it.
func savings(t *testing.T, data []byte) [][]byte {
	windows := bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(windows)
	require.NoError(t, err)
	return [][]byte{data, append([]byte("\ufeff"), windows...), wide, bytes.TrimSpace(append([]byte("\n\n"), data...))}
}

func testShapes(t *testing.T, archive, want string, view func(*schema.Node) string) {
	for _, f := range samples(t, archive) {
		t.Run(f.Name, func(t *testing.T) {
			for _, data := range savings(t, f.Data) {
				result := Import([]File{{f.Name, data}}, Options{})
				require.Equal(t, want, view(parsed(t, result)), "%v", result.Diagnostics)
				requireNoWarnings(t, result)
			}
		})
	}
}

func TestEveryShapeOfConnections(t *testing.T) { testShapes(t, "links", sampleLinks, linksOf) }

func TestEveryShapeOfCities(t *testing.T) { testShapes(t, "cities", sampleCities, citiesOf) }

func TestAnyCitiesJoinAnyConnections(t *testing.T) {
	for _, cities := range samples(t, "cities") {
		for _, links := range samples(t, "links")[:8] {
			result := Import([]File{{links.Name, links.Data}, {cities.Name, cities.Data}}, Options{})
			root := parsed(t, result)
			assert.Equal(t, sampleLinks, linksOf(root), cities.Name)
			assert.Equal(t, sampleCities, citiesOf(root), cities.Name)
			assert.Empty(t, root.Document().Check())
			assert.Empty(t, result.Needs)
		}
	}
}

// A cost that is spoilt must never vanish or turn into another cost.
func TestASpoiltCostIsReportedInEveryShape(t *testing.T) {
	for _, f := range samples(t, "links") {
		for _, spoilt := range []string{"l2", "twelve"} {
			before, after, found := strings.Cut(string(f.Data), "12")
			if !found {
				continue
			}
			result := importText(Options{}, f.Name, before+spoilt+after)
			assert.True(t, result.Document == nil, "%s with %s: %v", f.Name, spoilt, result.Diagnostics)
		}
	}
}
