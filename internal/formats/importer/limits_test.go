package importer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/schema"
)

func chain(links int, format string) string {
	var b strings.Builder
	for i := range links {
		fmt.Fprintf(&b, format, i%500, (i%500+1+i/500)%500, i%20)
	}
	return b.String()
}

func pastTheLimits(tb testing.TB) map[string]string {
	const deep = 100_000
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := range 12 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 8))
	}
	var many strings.Builder
	for i := range facts.MostCities + 1 {
		fmt.Fprintf(&many, "c%d,c%d,1\n", i, i+1)
	}
	var longIDs strings.Builder
	longIDs.WriteString("Cities:\n")
	for i := range 500 {
		fmt.Fprintf(&longIDs, "%s%d\n", strings.Repeat("𠀀", 85), i)
	}
	longIDs.WriteString("Edges:\n" + chain(facts.MostConnections, "%d,%d,%d\n") + chain(facts.MostConnections/2, "%d,%d,10%d\n"))
	return map[string]string{
		"result.txt":  longIDs.String(),
		"size.csv":    strings.Repeat("a", schema.MaxFileSize+1),
		"cells.csv":   strings.Repeat("a,", 2*syntax.MaxValues),
		"rows.csv":    strings.Repeat("a,b,1\n", 1_000_000),
		"cities.csv":  many.String(),
		"links.csv":   chain(facts.MostConnections+1, "c%d,c%d,%d\n"),
		"blank.csv":   strings.Repeat("\n", 2*syntax.MaxValues),
		"list.json":   "[" + strings.Repeat("{},", facts.MostListed) + "{}]",
		"line.txt":    "a: " + strings.Repeat("b 1, ", 2*facts.MostListed),
		"deep.json":   strings.Repeat("[", deep),
		"values.json": "[" + strings.Repeat("1,", 4*syntax.MaxValues) + "1]",
		"deep.toml":   "a = " + strings.Repeat("[", deep),
		"dotted.toml": strings.Repeat("a.", deep) + "a = 1",
		"deep.xml":    strings.Repeat("<a>", deep),
		"deep.dot":    "graph " + strings.Repeat("{", deep),
		"fan.dot":     "graph { {" + chain(500, "a%d_%d_%d ") + "} -- {" + chain(500, "b%d_%d_%d ") + "} }",
		"bomb.yaml":   bomb,
		"bomb.xlsx":   workbookOf(tb, "", "S", strings.Repeat(" ", syntax.MaxUnpacked)),
		"far.xlsx":    workbookOf(tb, "", "S", strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 100)),
		"wide.txt":    "P" + strings.Repeat(".", 1_000_000) + "B",
		"huge.tmj":    `{"width": 1000000, "height": 1000000, "tilewidth": 8}`,
	}
}

func TestLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("the files are large")
	}
	for name, text := range pastTheLimits(t) {
		result := importText(Options{KeepGoing: true}, name, text)
		assert.Nil(t, result.Document, name)
		assert.Contains(t, testkit.Rules(result.Diagnostics), "limit", name)
	}
}

func TestFindingsAreCapped(t *testing.T) {
	result := importText(Options{}, "a.csv", "from,to,cost\n"+strings.Repeat("a,b,x\n", facts.MostFindings+5))
	require.Len(t, result.Diagnostics, facts.MostFindings)
	assert.Contains(t, result.Diagnostics[facts.MostFindings-1].Message, "5 more")
}

func BenchmarkRefusal(b *testing.B) {
	for name, text := range pastTheLimits(b) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				importText(Options{}, name, text)
			}
		})
	}
}

// BenchmarkImport shows that time grows with the number of rows, and no faster.
func BenchmarkImport(b *testing.B) {
	for _, links := range []int{100, 1000, 10_000} {
		text := chain(links, "city %d,city %d,%d\n")
		b.Run(fmt.Sprint(links), func(b *testing.B) {
			for b.Loop() {
				require.NotNil(b, importText(Options{}, "a.csv", text).Document)
			}
		})
	}
}
