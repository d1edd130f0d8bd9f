package importer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit"
)

// account puts a result on one line, with all that a case may ask about.
func account(t *testing.T, result Result) string {
	text := "refused;"
	if result.Document != nil {
		root := parsed(t, result)
		text = fmt.Sprintf("cities: %s; links: %s; %s;", citiesOf(root), linksOf(root), strings.Join(strings.Fields(string(result.Document)), ""))
		for _, row := range root.Get("grid").List() {
			text += " " + row.Str()
		}
	}
	for _, d := range result.Diagnostics {
		text += fmt.Sprintf("; %s: %s", d.Severity, d.Message)
	}
	return text
}

// testCases imports files whose first line, after "want: ", lists what their account has, or after "!" lacks.
func testCases(t *testing.T, files []txtar.File, check func(*testing.T, Result)) {
	for _, f := range files {
		t.Run(f.Name, func(t *testing.T) {
			first, text, _ := strings.Cut(string(f.Data), "\n")
			wants, found := strings.CutPrefix(first, "want: ")
			require.True(t, found)
			result := importText(Options{}, f.Name, text)
			got := account(t, result)
			for want := range strings.SplitSeq(wants, " | ") {
				want, unwanted := strings.CutPrefix(want, "!")
				assert.Equal(t, !unwanted, strings.Contains(got, want), "%q in %s", want, got)
			}
			check(t, result)
		})
	}
}

func TestFilesOfOtherPrograms(t *testing.T) {
	testCases(t, samples(t, "programs"), func(*testing.T, Result) {})
}

func TestWhatAWorkbookHides(t *testing.T) {
	const ends = `<c t="inlineStr"><is><t>Ash</t></is></c><c t="inlineStr"><is><t>Elm</t></is></c>`
	for row, want := range map[string]string{
		`<row r="1">` + ends + `<c><f>1+2</f><v>0</v></c></row>`:  `warning: S!C1: the formula "=1+2" was never calculated`,
		`<row r="4" hidden="1">` + ends + `<c><v>3</v></c></row>`: "note: S!A4: row 4 is hidden",
		`<row r="1">` + ends + `<c><v>1.250</v></c></row>`:        "ash elm 1.25",
	} {
		assert.Contains(t, account(t, importText(Options{}, "a.xlsx", workbookOf(t, "", "S", row))), want)
	}
}

func TestSharedFilesOfOtherPrograms(t *testing.T) {
	for name, want := range map[string]string{
		"gephi-colours.graphml":  "northgate 0 -100",
		"yed-centres.graphml":    "arlo 200 15",
		"xlsx-merged-block.xlsx": "brin north 5 1, corve south 5 5, dask south",
		"xlsx-uncalculated.xlsx": "placeholder",
		"xlsx-no-value.xlsx":     "never calculated",
		"xlsx-hidden-row.xlsx":   "row 6 is hidden",
		"tiled-rotated.tmx":      "P#.. .#.. ...B",
	} {
		assert.Contains(t, account(t, importPaths(t, testkit.Shared(t, "imports", "tools", name))), want, name)
	}
}
