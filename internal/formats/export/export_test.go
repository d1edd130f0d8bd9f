package export_test

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/graph/formats/dot"

	"github.com/gridwright/gridwright/internal/formats/export"
	"github.com/gridwright/gridwright/internal/formats/importer"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

const awkward = `{"kind": "map", "version": 1, "id": "awkward", "name": "=1+1",
	"regions": [{"id": "-r", "name": "@R", "color": "#102030"}],
	"cities": [
		{"id": "a", "name": "=HYPERLINK(\"x\")", "region": "-r", "x": -1.5, "y": 0},
		{"id": "-b", "name": "'=quoted; and, <b>&", "region": "-r", "x": 1.234, "y": -7, "houseCosts": [5], "entryCost": 2},
		{"id": "c", "name": "'s-Hertogenbosch \\ #1", "region": "-r", "x": 3, "y": 4, "country": "+NL"},
		{"id": "d", "name": "A -> B", "region": "-r", "x": 8, "y": 9},
		{"id": "node", "name": "東京", "region": "-r", "x": 5, "y": 6}],
	"connections": [{"from": "a", "to": "-b", "cost": 0}, {"from": "-b", "to": "c", "cost": 1000}, {"from": "c", "to": "node", "cost": 1},
		{"from": "d", "to": "a", "cost": 2}]}`

func decode(t *testing.T, doc *schema.Document) *maps.Map {
	m, diags := maps.Decode(doc)
	require.Empty(t, diags)
	return m
}

func readBack(t *testing.T, files ...importer.File) *schema.Document {
	result := importer.Import(files, importer.Options{})
	require.NotNil(t, result.Document, "%v", result.Diagnostics)
	return testkit.Parse(t, string(result.Document))
}

func cities(m *maps.Map) (lines []string) {
	for _, c := range m.Cities {
		lines = append(lines, fmt.Sprintln(c.ID, c.Name, m.Regions[c.Region].ID, c.X, c.Y, c.Country, c.HouseCosts, c.HousesByStep, c.EntryCost))
	}
	return lines
}

func connections(m *maps.Map) (lines []string) {
	for _, c := range m.Connections {
		lines = append(lines, fmt.Sprintln(m.Cities[c.From].ID, m.Cities[c.To].ID, c.Cost))
	}
	return lines
}

func TestEveryMapSurvivesEveryRoundTrip(t *testing.T) {
	boards := []*maps.Map{decode(t, testkit.Parse(t, awkward))}
	for _, id := range maps.Builtin().IDs() {
		boards = append(boards, decode(t, maps.Builtin().Get(id)))
	}
	for _, m := range boards {
		t.Run(m.ID, func(t *testing.T) {
			for name, data := range map[string][]byte{"a.csv": export.CSV(m, "all"), "a.dot": export.DOT(m), "a.graphml": export.GraphML(m)} {
				back := decode(t, readBack(t, importer.File{Name: name, Data: data}))
				assert.Equal(t, m.ID+m.Name, back.ID+back.Name, name)
				assert.Equal(t, cities(m), cities(back), name)
				assert.Equal(t, connections(m), connections(back), name)
			}
			var tables []importer.File
			for _, table := range export.Tables()[1:] {
				tables = append(tables, importer.File{Name: table + ".csv", Data: export.CSV(m, table)})
			}
			back := decode(t, readBack(t, tables...))
			assert.Equal(t, cities(m), cities(back))
			assert.Equal(t, m.Regions[0].Name+m.Regions[0].Color, back.Regions[0].Name+back.Regions[0].Color)
			assert.Equal(t, connections(m), connections(decode(t, readBack(t, importer.File{Name: "a.stp", Data: export.SteinLib(m, []int{0})}))))
			_, err := dot.ParseBytes(export.DOT(m))
			assert.NoError(t, err)
		})
	}
}

func TestNoCellIsAFormula(t *testing.T) {
	table := strings.TrimPrefix(string(export.CSV(decode(t, testkit.Parse(t, awkward)), "all")), "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	require.NoError(t, err)
	for _, row := range rows {
		for _, cell := range row {
			assert.NotRegexp(t, `^\s*([=+@]|-\D)`, cell)
		}
	}
	assert.Contains(t, table, ",-1.5,", "a negative number stays a number")
}

func TestLevelsSurviveTheRoundTrip(t *testing.T) {
	for _, id := range levels.Builtin().IDs() {
		if l, _ := levels.Decode(levels.Builtin().Get(id)); l.Doc.Root.Get("terrain") == nil {
			back, _ := levels.Decode(readBack(t, importer.File{Name: "a.csv", Data: export.GridCSV(l)}))
			assert.Equal(t, l.Rows(), back.Rows(), id)
		}
	}
}
