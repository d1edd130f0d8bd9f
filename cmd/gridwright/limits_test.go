package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/internal/formats/steinerfile"
	"github.com/gridwright/gridwright/internal/level/generate"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/internal/picture/render"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// statedLimit returns the figure in the row of docs/limits.md that starts with some cells.
func statedLimit(t *testing.T, page, cells string) int {
	_, row, found := strings.Cut(page, "\n| "+cells)
	require.True(t, found, "no row starts with %q", cells)
	row, _, _ = strings.Cut(row, " |\n")
	digits, unit, _ := strings.Cut(row[strings.LastIndex(row, "| ")+2:], " ")
	n, err := strconv.Atoi(strings.ReplaceAll(digits, ",", ""))
	require.NoError(t, err)
	return n << map[string]int{"KiB": 10, "MiB": 20}[unit]
}

func TestTheStatedLimitsAreThoseInForce(t *testing.T) {
	page, w := prose(t, "../../docs/limits.md"), newWorkspace(t)
	inSchema := func(kind, pointer string) int {
		n, ok := testkit.Parse(t, w.succeed("schema "+kind).stdout).Root.Find(pointer).Int()
		require.True(t, ok, pointer)
		return n
	}
	for cells, limit := range map[string]int{
		"any document | size":                 schema.MaxFileSize,
		"any document | nesting":              schema.MaxDepth,
		"any document | values":               schema.MaxValues,
		"any document | keys":                 schema.MaxKeys,
		"any document | characters of an id":  inSchema("map", "/$defs/id/maxLength"),
		"any document | characters of a name": inSchema("map", "/properties/name/maxLength"),
		"a map | regions":                     inSchema("map", "/properties/regions/maxItems"),
		"a map | cities":                      engine.MaxCities,
		"a map | connections":                 inSchema("map", "/properties/connections/maxItems"),
		"a map | a cost":                      inSchema("map", "/$defs/price/maximum"),
		"a map | a coordinate":                inSchema("map", "/$defs/coordinate/maximum"),
		"a map | house spaces":                maps.MaxSlots,
		"a map | files in a chain":            maps.MaxExtends + 1,
		"a map | entries of `expansions`":     inSchema("map", "/properties/expansions/maxItems"),
		"rules | players":                     maps.MaxPlayers,
		"rules | fuels":                       maps.MaxFuels,
		"rules | fuel markets":                maps.MaxMarkets,
		"rules | plants in use":               engine.MaxPlants,
		"rules | plants in the market":        engine.MaxMarket,
		"rules | plants that a player keeps":  engine.MaxKept,
		"rules | cards":                       maps.MaxCards,
		"a game | rounds":                     engine.MaxRounds,
		"a campaign | games":                  inSchema("campaign", "/properties/games/maxItems"),
		"a level | rows":                      levels.MaxSide,
		"a level | buildings":                 levels.MaxBuildings,
		"a level | kinds of terrain":          inSchema("level", "/properties/terrain/maxProperties"),
		"a level | wire":                      levels.MaxCost,
		"`steiner` | size":                    steinerfile.MaxBytes,
		"`steiner` | nodes":                   steinerfile.MaxNodes,
		"`steiner` | edges":                   steinerfile.MaxEdges,
		"`steiner` | decimals":                steinerfile.MaxDecimals,
		"`import` | size of YAML":             syntax.MaxYAMLSize,
		"`import` | size of a workbook":       syntax.MaxUnpacked,
		"`import` | values":                   syntax.MaxValues,
		"`import` | lines of a table":         syntax.MaxLines,
		"`generate` | rows":                   generate.MaxSide,
		"`generate` | buildings":              generate.MaxBuildings,
		"`generate` | levels":                 generate.MaxCount,
		"`balance` | games":                   balance.MostGames,
		"`render` | pixels":                   draw.MostPixels,
		"`render` | sheets":                   render.MostSheets,
	} {
		assert.Equal(t, limit, statedLimit(t, page, cells), cells)
	}
}

// oversized returns documents that are each past one limit, by the figure that the refusal must name.
func oversized() map[int]string {
	level := func(rows ...string) string {
		return `{"kind": "level", "version": 1, "id": "big", "grid": ["` + strings.Join(rows, `", "`) + `"]}`
	}
	full := strings.Repeat("B", levels.MaxSide)
	return map[int]string{
		schema.MaxFileSize >> 20: strings.Repeat(" ", schema.MaxFileSize+1),
		schema.MaxDepth:          strings.Repeat("[", schema.MaxDepth+1),
		schema.MaxValues:         "[" + strings.Repeat("0,", schema.MaxValues) + "0]",
		schema.MaxKeys:           "{" + strings.Repeat(`"k": 0,`, schema.MaxKeys+1) + "}",
		engine.MaxCities:         gridBoard(7, 1, 13, 11),
		250:                      gridBoard(251, 1, 1, 1),
		levels.MaxSide:           level("P" + full),
		levels.MaxBuildings:      level(append(slices.Repeat([]string{full}, levels.MaxBuildings/levels.MaxSide), "P"+full[1:])...),
	}
}

func TestEveryReaderRefusesWhatIsPastALimit(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	for limit, document := range oversized() {
		w.write("big.json", document)
		for _, r := range readers() {
			kind := strings.TrimSuffix(r.good, ".json")
			fits := strings.HasPrefix(document, `{"kind": "`+kind) || !strings.HasPrefix(document, `{"kind"`) && kind != r.good
			// fmt and show only copy a document, and diff imports what is not one.
			if name := strings.Fields(r.line)[0]; fits && name != "fmt" && name != "show" && name != "diff" {
				got := w.run(r.on("big.json"))
				assert.Equal(t, exitFailed, got.code, r.line)
				assert.Regexp(t, fmt.Sprintf(`(?m)^big.json:\d+:\d+: error: .*\b%d\b`, limit), got.stdout+got.stderr, r.line)
			}
		}
	}
}

func TestBoardsAtTheLimitsAreCheckedAndPlayed(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.write("full.json", strings.Replace(gridBoard(25, 10, 2, 2), `"id": "grid"`, `"id": "grid", "rules": {"zone": {"regions": 8}}`, 1))
	assert.Contains(t, w.succeed("check full.json --games 1").stdout, "5 of 5 games played to the end")
}

func BenchmarkRefusals(b *testing.B) {
	w := newWorkspace(b)
	for limit, document := range oversized() {
		w.write("big.json", document)
		w.benchmarkLine(b, fmt.Sprint("past-", limit), "validate big.json", exitFailed)
	}
}
