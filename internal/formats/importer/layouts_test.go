package importer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

func TestNamesUnderHeadings(t *testing.T) {
	const four = "ash north, birch north, cedar south, elm south"
	for text, want := range map[string]string{
		"Region North\nAsh\nBirch\n\nRegion South\nCedar\nElm\n":                                                    four,
		"North region:\n- Ash\n- Birch\nSouth region:\n- Cedar\n- Elm\n":                                            four,
		"## North\nAsh, Birch\n## South\nCedar, Elm\n":                                                              four,
		"Zone North\nAsh\tBirch\nZone South\nCedar\tElm\n":                                                          four,
		"\"Region North\",\n\"Ash\",\nBirch,\n\"Region South\",\nCedar,\nElm,\n":                                    four,
		"Region North\n1 Ash\n2 Birch\nRegion South\n3 Cedar\n4 Elm\n":                                              four,
		"Region North\nAsh\nBirch\nRegion East\nRegion South\nCedar\nElm\n":                                         four,
		"region,cities\nnorth,\"Ash, Birch\"\nsouth,\"Cedar, Elm\"\n":                                               four,
		"Ash (north)\nBirch (north)\nCedar (south)\nElm (south)\nEdges:\nAsh,Birch,1\nBirch,Cedar,1\nCedar,Elm,1\n": four,
		"Region 1\nAsh\nRegion 2\nElm\n":                                                                            "ash region-1, elm region-2",
		"Region North\nAsh\nBay Area\nElm\nRegion South\nArea 51\nFir\n":                                            "area-51 south, ash north, bay-area north, elm north, fir south",
		"Region East\nWashington, D.C.\nAsh\nRegion West\nElm\n":                                                    "ash east, elm west, washington-d-c east",
		"Cities:\nAsh\nBay Area\nElm\nMetro Area\nFir\n":                                                            "ash, bay-area, elm, fir, metro-area",
	} {
		result := importText(Options{}, "a.txt", text)
		assert.Equal(t, want, citiesOf(parsed(t, result)), text)
		requireNoWarnings(t, result)
	}
}

func TestHeadingsInASheet(t *testing.T) {
	const names = "Region North\nAsh,Birch\nRegion South\nElm\n"
	root := parsed(t, importText(Options{}, "a.xlsx", workbookOf(t, "", "S", sheetOf(names+"from,to,cost\nAsh,Birch,1\nAsh,Elm,2"))))
	assert.Equal(t, "ash north, birch north, elm south", citiesOf(root))
	assert.Equal(t, "ash birch 1, ash elm 2", linksOf(root))

	result := importText(Options{}, "a.xlsx", workbookOf(t, "", "S", sheetOf(names+"1,2,3,4,5,6")))
	assert.Contains(t, testkit.Rules(result.Diagnostics), "import-row")
}

func TestMergedCellsHoldInEachOfTheirRows(t *testing.T) {
	sheet := sheetOf("city,region\nAsh,north\nBirch\nCedar,south\nElm\nFir") +
		`<mergeCells><mergeCell ref="C3:C4"/><mergeCell ref="C5:D6"/><mergeCell ref="B7:C7"/>`
	root := parsed(t, importText(Options{}, "a.xlsx", workbookOf(t, "", "S", sheet)))
	assert.Equal(t, "ash north, birch north, cedar south, elm south, fir", citiesOf(root))
}

func TestRowsOfFiguresAlone(t *testing.T) {
	for name, text := range map[string]string{
		"both ways":  "1 2 3 3 0\n2 1 3 3 12 4 7\n3 1 0 2 12 4 5\n4 2 7 3 5\n",
		"one way":    "1,2,3,3,0\n2,3,12,4,7\n3,4,5\n4\n",
		"cost first": "1 3 2 0 3\n2 3 1 12 3 7 4\n3 0 1 12 2 5 4\n4 7 2 5 3\n",
		"colons":     "1 2:3 3:0\n2 3:12 4:7\n3 4:5\n",
		"counted":    "4 5\n1 2 3 3 0\n2 1 3 3 12 4 7\n3 1 0 2 12 4 5\n4 2 7 3 5\n",
		"placed":     "1 10 20 2 3 3 0\n2 15 22 1 3 3 12 4 7\n3 17 30 1 0 2 12 4 5\n4 12 25 2 7 3 5\n",
	} {
		result := importText(Options{}, "a.txt", text)
		assert.Equal(t, "1 2 3, 1 3 0, 2 3 12, 2 4 7, 3 4 5", linksOf(parsed(t, result)), name)
		assert.Contains(t, testkit.Rules(result.Diagnostics), "import-guess", name)
		assert.Equal(t, name == "placed", strings.HasPrefix(citiesOf(parsed(t, result)), "1 10 20, "), name)
	}
}

func TestWhatCouldBeMisreadIsRefused(t *testing.T) {
	const names = "Region North\nAsh\nBirch\nRegion South\nCedar\nElm\n"
	for text, want := range map[string]string{
		names + "Ash - Birch\nBirch - Cedar\n":                              "7 no layout fits",
		names + "Ash,Birch,x\nAsh,Cedar,0\nBirch,Elm,2\n":                   "7 not like",
		"Sector 1;Sector 2\nSector 2;Sector 3\nSector 1;Sector 3\n":         "1 no cost",
		"Ash;Ash 2\nAsh 2;Elm 1\nElm;Ash 2\n":                               "1 no cost",
		"1 2 3 4 5\n2 3 4\n3 4 5\n4 5 6\n5 6 7 8 9\n6 7 8\n":                "1 before its cost",
		"1 2 3\n2 1 3 4\n3 1 2 4\n4 2 3\n":                                  "2 4 cells",
		"from,to,distance,cost\nAsh,Birch,300,3\nAsh,Cedar,200\n":           "3 no cost",
		"city,to1,km,cost1,to2,distance2,cost2\nAsh,Elm,9,1,Fir,200\n":      "2 no cost",
		"city,cost1,to1,cost2,to2\nAsh,3,Birch,0,\n":                        "2 name is missing",
		"Ash - Birch: 3 (was 4)\nAsh - Cedar: 0\nBirch - Cedar: 2\n":        "1 more than one cost",
		"Ash goes to Birch (3), Cedar (0)\nBirch goes to Cedar (2)\n":       "1 more than one cost",
		"03: 2 oil -> 1 city\n04: 2 coal -> 1 city\n":                       "1 arrow",
		"region name x y\nnorth Ash 1 2\nnorth Elm Park 3 4\n":              "3 5 cells",
		"name x y\nAsh 1 2\nElm Park 3 4\nfrom to cost\na b c d\ne f g h\n": "5 no cost",
		"P . . B\n. ~   .\n. . . B\n":                                       "2 spaced unlike",
	} {
		result := importText(Options{}, "a.txt", text)
		line, words, _ := strings.Cut(want, " ")
		assert.Nil(t, result.Document, text)
		assert.True(t, slices.ContainsFunc(result.Diagnostics, func(d schema.Diagnostic) bool {
			return d.Severity == schema.Error && fmt.Sprint(d.Line) == line && strings.Contains(d.Message, words)
		}), "%s%v", text, result.Diagnostics)
	}
}

func TestWordsThatEveryConnectionRepeats(t *testing.T) {
	for _, layout := range []string{"%s to %s for %d\n", "%s is connected to %s with cost %d\n", "Road: %s - %s %d\n", "%s ---|%[3]d| %[2]s\n"} {
		result := importText(Options{}, "a.txt", fmt.Sprintf(layout, "Ash", "Birch", 3)+fmt.Sprintf(layout, "Ash", "Elm Park", 0)+fmt.Sprintf(layout, "Birch", "Elm Park", 7))
		assert.Equal(t, "ash birch 3, ash elm-park 0, birch elm-park 7", linksOf(parsed(t, result)), layout)
		assert.Contains(t, testkit.Rules(result.Diagnostics), "import-guess", layout)
	}
	result := importText(Options{}, "a.csv", "from,to,cost\nNorth Ash,South Ash,1\nNorth Elm,South Ash,2\nNorth Elm,South Elm,3\n")
	assert.Equal(t, "north-ash south-ash 1, north-elm south-ash 2, north-elm south-elm 3", linksOf(parsed(t, result)))
}

func TestFindingsShowTheLineAsItWasWritten(t *testing.T) {
	result := importText(Options{}, "a.txt", "- Ash - Birch: 1\n- Ash - Elm: 0.5 # check\n")
	d := result.Diagnostics[len(result.Diagnostics)-1]
	assert.Equal(t, "- Ash - Elm: 0.5 # check", d.Source)
	assert.Equal(t, 14, d.Column)
}

func TestAMatrixWithColumnsAboutItsCities(t *testing.T) {
	root := parsed(t, importText(Options{}, "a.csv", ",Region,Ash,Birch,Elm\nAsh,n,,3,99\nBirch,n,3,,999\nElm,s,99,999,\nTotal,,1,2,3\n"))
	assert.Equal(t, "ash n, birch n, elm s", citiesOf(root))
	assert.Equal(t, "ash birch 3, ash elm 99", linksOf(root))
}

func TestLongitudes(t *testing.T) {
	root := parsed(t, importText(Options{}, "a.txt", "city lat lon\nEast Cape 0 -179\nWest 0 179\n"))
	assert.Equal(t, "east-cape 222.4 0, west 0 0", citiesOf(root))

	result := importText(Options{}, "a.csv", "city,lat,lon\nAsh,120,10\nElm,20,30\n")
	assert.Equal(t, "ash 10 120, elm 30 20", citiesOf(parsed(t, result)))
	assert.Contains(t, testkit.Rules(result.Diagnostics), "import-guess")
}

func TestCornersOfTheFormats(t *testing.T) {
	for _, c := range [][3]string{
		{"a.yaml", "base: &n {region: north}\ncities:\n- {<<: *n, name: Ash}\n- {<<: *n, name: Elm, region: south}\n", "ash north, elm south"},
		{"a.dot", `graph { a, b [region=x, region=north]; c [label="Big\lCity"] /*/ d */ }`, "a north, b north, c"},
		{"a.py", `cities = ['K\xf6ln', 'Elm']`, "elm, koln"},
		{"a.json", `{"cities": ["P1", "B2B", "BPB", "PBB"], "towns": []}`, "b2b, bpb, p1, pbb"},
	} {
		assert.Equal(t, c[2], citiesOf(parsed(t, importText(Options{}, c[0], c[1]))), c[0])
	}
}

func TestSectionsOfASteinerFile(t *testing.T) {
	const file = "SECTION Comment\nName two roads\nEND\nSECTION Graph\nc a remark\nNodes 3\nEdges 2\nE 1 2 3\nE 2 3 4\nEND\n" +
		"SECTION Terminals\nRoot 1\nT 3\nEND\nSECTION Tree Decomposition\ns td 1 3 3\nb 1 1 2 3\nEND\nEOF\n"
	result := importText(Options{}, "a.gr", file)
	assert.Equal(t, "1 2 3, 2 3 4", linksOf(parsed(t, result)))
	assert.Equal(t, "two roads", parsed(t, result).Get("name").Str())
	requireNoWarnings(t, result)

	cutShort, _, _ := strings.Cut(file, "E 2 3")
	assert.Contains(t, testkit.Rules(importText(Options{}, "a.gr", cutShort).Diagnostics), "import-value")
}

func TestSettingsGoWithTheirOwnGrid(t *testing.T) {
	const file = "name: One\n\nP.B\n...\n\nbudget: 1\n\nname: Two\n\nP..\n..B\n\nbudget: 2\n"
	for only, name := range map[string]string{"1": "One", "2": "Two"} {
		root := parsed(t, importText(Options{Only: only}, "a.txt", file))
		assert.Equal(t, name, root.Get("name").Str())
		assert.Equal(t, only, root.Get("budget").Text)
	}
}

func TestADashIsAPlantThatBurnsNothing(t *testing.T) {
	root := parsed(t, importText(Options{}, "a.csv", "Plant,Fuel,Burns,Powers\n13,-,-,1\n"))
	assert.Equal(t, "ecological", root.Find("/rules/decks/base/plants/0/tags/0").Str())
}

func TestAnOptionThatNamesNothingIsReported(t *testing.T) {
	for _, opts := range []Options{{Only: "Roads"}, {Fields: map[string]string{"region": "Roads"}}} {
		result := importText(opts, "a.csv", "from,to,cost\nAsh,Elm,1\n")
		require.Equal(t, schema.Warning, result.Diagnostics[0].Severity)
		assert.Contains(t, result.Diagnostics[0].Message, `"Roads"`)
	}
}

// Small samples hide the coincidences of a real board: costs that are also cities' numbers, and names that look like headings.
func TestBuiltinBoardsUnderHeadingsWithRowsOfNeighbours(t *testing.T) {
	for _, id := range maps.Builtin().IDs() {
		m, _ := maps.Decode(maps.Builtin().Get(id))
		if len(m.Regions) < 2 {
			continue // one heading may as well be a title
		}
		var headings, numbered, numbers, wide strings.Builder
		var cities, links []string
		for i := range m.Regions {
			fmt.Fprintf(&headings, "Region %d\n", i+1)
			for _, c := range m.Cities {
				if c.Region == i {
					headings.WriteString(c.Name + "\n")
					cities = append(cities, fmt.Sprint(lex.Slug(c.Name), " region-", i+1))
				}
			}
		}
		wide.WriteString("city")
		for i := range 12 {
			fmt.Fprintf(&wide, ";neighbour %d;cost %[1]d", i+1)
		}
		for i, city := range m.Cities {
			fmt.Fprintf(&numbered, "%d;%s\n", i+1, city.Name)
			fmt.Fprintf(&numbers, "\n%d", i+1)
			wide.WriteString("\n" + city.Name)
			for _, c := range m.Connections {
				if other := c.From + c.To - i; c.From == i || c.To == i {
					fmt.Fprintf(&numbers, " %d %d", other+1, c.Cost)
					fmt.Fprintf(&wide, ";%s;%d", m.Cities[other].Name, c.Cost)
					from, to := lex.Slug(city.Name), lex.Slug(m.Cities[other].Name)
					links = append(links, fmt.Sprint(min(from, to), " ", max(from, to), " ", c.Cost))
				}
			}
		}
		sorted := func(all []string) string {
			return strings.Join(slices.Compact(slices.Sorted(slices.Values(all))), ", ")
		}
		for _, files := range [][]string{{"b.txt", wide.String()}, {"b.txt", "id;name\n" + numbered.String(), "c.txt", numbers.String()}} {
			root := parsed(t, importText(Options{}, append(files, "a.txt", headings.String())...))
			assert.Equal(t, sorted(cities), citiesOf(root), id)
			assert.Equal(t, sorted(links), linksOf(root), id)
		}
	}
}
