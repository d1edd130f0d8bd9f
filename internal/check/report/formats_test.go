package report_test

import (
	"encoding/json"
	"encoding/xml"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/check/report"
	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// awkward holds, in its name and words, what each format gives a meaning to.
func awkward() schema.Diagnostic {
	at := schema.Position{File: "./my maps/a,b:100%#.json", Line: 3, Column: 5, Length: 4}
	d := at.Errorf("unknown-city", "no city <b>&\"50%%\"\n::error::[x](y)\x1b").WithHint("try this")
	d.Related = []schema.Related{{Position: schema.Position{File: "b.json", Line: 7, Column: 2}, Message: "named here"}}
	return d
}

func TestGitHubKeepsEachFindingOnOneLine(t *testing.T) {
	note := schema.Position{File: "c.json", Line: 1, Column: 1}.Errorf("no-budget", "none").As(schema.Note)
	assert.Equal(t, "::error file=my maps/a%2Cb%3A100%25#.json,line=3,col=5,endColumn=8,title=unknown-city::"+
		"no city <b>&\"50%25\"␊::error::[x](y)␛%0Ab.json:7:2: named here%0Ahint: try this\n"+
		"::notice file=c.json,line=1,col=1,endColumn=1,title=no-budget::none\n", report.GitHub([]schema.Diagnostic{awkward(), note}))
}

func TestPathsAreGivenFromTheWorkingFolder(t *testing.T) {
	inside, err := filepath.Abs(filepath.Join("maps", "a.json"))
	require.NoError(t, err)
	assert.Contains(t, report.GitHub([]schema.Diagnostic{{Position: schema.Position{File: inside}}}), " file=maps/a.json,")
}

func TestSARIF(t *testing.T) {
	encoded, err := json.Marshal(report.SARIF([]schema.Diagnostic{awkward(), awkward().As(schema.Note)}, "1.2"))
	require.NoError(t, err)
	run := testkit.Parse(t, string(encoded)).Root.Find("/runs/0")
	assert.Len(t, run.Find("/tool/driver/rules").List(), 1)
	for pointer, want := range map[string]string{
		"/tool/driver/rules/0/id": "unknown-city",
		"/results/1/ruleIndex":    "0",
		"/results/1/level":        "note",
		"/results/0/locations/0/physicalLocation/artifactLocation/uri":    "my%20maps/a,b:100%25%23.json",
		"/results/0/locations/0/physicalLocation/region/endColumn":        "9",
		"/results/0/locations/0/physicalLocation/region/endLine":          run.Find("/results/0/locations/0/physicalLocation/region/startLine").Text,
		"/results/0/relatedLocations/0/physicalLocation/region/startLine": "7",
	} {
		assert.Equal(t, want, run.Find(pointer).Text, pointer)
	}
	assert.Contains(t, run.Find("/results/0/message/text").Text, `\[x\](y)`)

	empty, err := json.Marshal(report.SARIF(nil, "1.2"))
	require.NoError(t, err)
	assert.Contains(t, string(empty), `"results":[]`)
}

func TestSARIFFingerprintsOutliveAnEditElsewhere(t *testing.T) {
	prints := func(diags ...schema.Diagnostic) (marks []string) {
		encoded, err := json.Marshal(report.SARIF(diags, "1.2"))
		require.NoError(t, err)
		for _, result := range testkit.Parse(t, string(encoded)).Root.Find("/runs/0/results").List() {
			marks = append(marks, result.Get("partialFingerprints").Get("gridwright/v1").Str())
		}
		return marks
	}
	at := func(line int, source string) schema.Diagnostic {
		return schema.Position{File: "a.json", Line: line, Source: source}.Errorf("unknown-city", "no such city")
	}
	before := prints(at(3, `{"to": "x"}`), at(4, `{"to": "y"}`), at(5, `{"to": "y"}`))
	assert.Equal(t, before, prints(at(13, `  {"to": "x"},`), at(14, `{"to":"y"}`), at(20, `{"to": "y"}`)))
	assert.NotEqual(t, before[0], before[1])
	assert.NotEqual(t, before[1], before[2])
}

func TestSARIFMessagesHoldNoPlaceholderOrLink(t *testing.T) {
	for message, want := range map[string]string{
		`no city "{0}"; write {"m": 3}`: `no city "{{0}}"; write {{"m": 3}}`,
		`\[x\](y)`:                      `\\\[x\\\](y)`,
		`maps\a.json`:                   `maps\a.json`,
	} {
		encoded, err := json.Marshal(report.SARIF([]schema.Diagnostic{{Message: message}}, "1.2"))
		require.NoError(t, err)
		assert.Equal(t, want, testkit.Parse(t, string(encoded)).Root.Find("/runs/0/results/0/message/text").Text)
	}
}

func TestJUnit(t *testing.T) {
	cases := []report.Case{
		{File: "fine.json"},
		{File: "a<b>.json", Diagnostics: []schema.Diagnostic{awkward()}},
		{File: "noted.json", Diagnostics: []schema.Diagnostic{awkward().As(schema.Warning)}},
	}
	var got struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Cases    []struct {
			Name    string `xml:"name,attr"`
			Failure string `xml:"failure"`
			Output  string `xml:"system-out"`
		} `xml:"testsuite>testcase"`
	}
	require.NoError(t, xml.Unmarshal([]byte(report.JUnit(cases, func(d schema.Diagnostic) bool { return d.Severity == schema.Error })), &got))
	assert.Equal(t, [2]int{3, 1}, [2]int{got.Tests, got.Failures})
	assert.Equal(t, "a<b>.json", got.Cases[1].Name)
	assert.Contains(t, got.Cases[1].Failure, `no city <b>&"50%"`)
	assert.Empty(t, got.Cases[2].Failure)
	assert.Contains(t, got.Cases[2].Output, "hint: try this")
}

func TestEveryPageFitsATerminal(t *testing.T) {
	index := report.Index(validate.Rules(), false)
	for _, r := range validate.Rules() {
		page := report.Page(t.Context(), r, false)
		prose, _, _ := strings.Cut(page, "\nExample\n")
		for line := range strings.Lines(prose) {
			assert.LessOrEqual(t, text.Width(line), 80, r.ID)
		}
		assert.Equal(t, r.Silenceable, strings.Contains(page, `"silence": [{"rule": "`+r.ID+`", "at"`), r.ID)
		assert.Contains(t, index, "  "+r.ID+" ")
	}
}
