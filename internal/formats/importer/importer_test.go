package importer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/schema"
)

// importText imports files given as a name, its text, a name, its text, and so on.
func importText(opts Options, namesAndTexts ...string) Result {
	var files []File
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files = append(files, File{pair[0], []byte(pair[1])})
	}
	return Import(files, opts)
}

func parsed(t *testing.T, result Result) *schema.Node {
	t.Helper()
	require.NotNil(t, result.Document, "%v", result.Diagnostics)
	return testkit.Parse(t, string(result.Document)).Root
}

// linksOf lists a map's connections as "a b 3", ends and list both sorted.
func linksOf(root *schema.Node) string {
	var links []string
	for _, c := range root.Get("connections").List() {
		from, to := c.Get("from").Str(), c.Get("to").Str()
		links = append(links, fmt.Sprint(min(from, to), " ", max(from, to), " ", c.Get("cost").Text))
	}
	slices.Sort(links)
	return strings.Join(links, ", ")
}

// citiesOf lists a map's cities as "id region x y", sorted.
func citiesOf(root *schema.Node) string {
	var cities []string
	for _, c := range root.Get("cities").List() {
		var parts []string
		for _, key := range []string{"id", "region", "x", "y"} {
			if value := c.Get(key); value != nil {
				parts = append(parts, value.Text)
			}
		}
		cities = append(cities, strings.Join(parts, " "))
	}
	slices.Sort(cities)
	return strings.Join(cities, ", ")
}

func requireNoWarnings(t *testing.T, result Result, except ...string) {
	t.Helper()
	for _, d := range result.Diagnostics {
		require.True(t, d.Severity == schema.Note || slices.Contains(except, d.Rule), d.String())
	}
}

func TestADocumentIsPassedOnOnlyIfItFitsItsSchema(t *testing.T) {
	draft := importText(Options{}, "links.csv", "from,to,cost\nA,B,3\n").Document
	require.Equal(t, string(draft), string(importText(Options{}, "draft.json", string(draft)).Document))

	result := importText(Options{}, "bad.json", `{"kind": "level", "version": 1, "id": "bad", "gird": ["PB"]}`)
	require.Nil(t, result.Document)
	require.Equal(t, []string{"unknown-key"}, testkit.Rules(result.Diagnostics))
}

func TestADocumentWithASlipIsNotReadAsAForeignFile(t *testing.T) {
	result := importText(Options{}, "a.json", `{"kind": "map", "version": 1, "id": "a", "cities": [{"id": "b"}], rules: {"limits": {"money": 9}}}`)
	require.Nil(t, result.Document)
	require.Equal(t, []string{"syntax"}, testkit.Rules(result.Diagnostics))
}

func TestAMapJoinedWithATableWarnsThatItsRulesAreLeftOut(t *testing.T) {
	result := importText(Options{}, "a.json", `{"kind": "map", "version": 1, "id": "a", "cities": [{"id": "ash"}, {"id": "elm"}],
		"rules": {"limits": {"money": 9}}}`, "links.csv", "ash,elm,3\n")
	require.Equal(t, "ash elm 3", linksOf(parsed(t, result)))
	require.True(t, slices.ContainsFunc(result.Diagnostics, func(d schema.Diagnostic) bool {
		return d.Severity == schema.Warning && d.Line == 2 && strings.Contains(d.Message, `"rules"`)
	}), "%v", result.Diagnostics)
}

func TestColumnsThatMakeNoTableAreNamed(t *testing.T) {
	result := importText(Options{Columns: []string{"from", "-", "cost"}}, "a.csv", "ash,elm,3\n")
	require.Equal(t, []string{"import-layout"}, testkit.Rules(result.Diagnostics))
	require.Contains(t, result.Diagnostics[0].Message, `"from,-,cost"`)
}
