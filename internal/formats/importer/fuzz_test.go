package importer

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

func seeds(tb testing.TB) []txtar.File {
	all := append(samples(tb, "links"), samples(tb, "cities")...)
	for _, seed := range [][2]string{
		{"a.txt", "name: a\nx = hill\nP.x\n..B\nbudget: 3"}, {"a.csv", "P,,B\n,#,"}, {"a.json", `{"grid": ["P.B", "..."], "budget": 2}`},
		{"a.csv", "number,fuel,input,output\n3,oil,2,1"}, {"a.json", `[{"cost": 3, "fuel": ["oil"], "input": 2, "cities": 1}]`},
		{"a.geojson", collection()}, {"a.txt", "Ash Elm {'weight': 1}\nElm Fir {'weight': 2}"},
		{"a.stp", "33D32945\nRemark \"node 1 is a\"\nE 1 2 3\nDD 1 0 0"}, {"a.xlsx", workbookOf(tb, "", "S", sheetOf("a,b,1"))},
		{"a.json", `{"width": 2, "height": 1, "tilewidth": 8, "layers": [{"name": "plant", "data": [1, 0]}, {"objects": [{"type": "B", "x": 9}]}]}`},
	} {
		all = append(all, txtar.File{Name: seed[0], Data: []byte(seed[1])})
	}
	return all
}

// requireSound demands a document that parses or an error, and a place and a hint in every finding.
func requireSound(t *testing.T, f File, opts Options) {
	var result Result
	if !assert.NotPanics(t, func() { result = Import([]File{f}, opts) }, "%s: %q", f.Name, f.Data) {
		return
	}
	require.Equal(t, result.Document == nil, schema.HasErrors(result.Diagnostics), "%q", f.Data)
	for _, d := range result.Diagnostics {
		require.True(t, d.Line > 0 && d.Column > 0 && d.Hint != "", d.String())
	}
	if result.Document != nil {
		doc, diags := schema.Parse("result", result.Document)
		require.NotNil(t, doc, "%v", diags)
	}
}

func FuzzImport(f *testing.F) {
	for _, seed := range seeds(f) {
		f.Add(seed.Name, seed.Data, false)
	}
	f.Fuzz(func(t *testing.T, name string, data []byte, keepGoing bool) {
		requireSound(t, File{name, data}, Options{KeepGoing: keepGoing})
	})
}

// Swapping whole words keeps most files well formed, and so reaches the readers far more often than flipping bytes.
func TestShuffledWordsNeverCrash(t *testing.T) {
	rounds := 4000
	if testing.Short() {
		rounds = 500
	}
	token := regexp.MustCompile(`"[^"\n]*"|[\w.]+|(?s:.)`)
	odd := []string{"", `""`, "[]", "{}", "null", "[[]]", `[""]`, "[1]", `{"": {}}`, `["a", "b"]`, "0", "-", "\n", ",", " ", ":", `"cities"`, `"to"`, "total", "edges", "\u200b"}
	random, all := rand.New(rand.NewPCG(1, 2)), seeds(t)
	for range rounds {
		seed := all[random.IntN(len(all))]
		tokens := token.FindAllString(string(seed.Data), -1)
		for range 1 + random.IntN(4) {
			at := random.IntN(len(tokens))
			switch random.IntN(4) {
			case 0:
				tokens[at] = tokens[random.IntN(len(tokens))]
			case 1:
				tokens = slices.Delete(tokens, at+1, min(len(tokens), at+1+random.IntN(30)))
			default:
				tokens[at] = odd[random.IntN(len(odd))]
			}
		}
		requireSound(t, File{seed.Name, []byte(strings.Join(tokens, ""))}, Options{KeepGoing: random.IntN(2) == 0})
	}
}

// Real names hold spaces, hyphens and brackets. Whatever joins them, a board comes
// out right, or with a finding that says where the reading was not certain.
func TestRealNamesAreNeverMisreadInSilence(t *testing.T) {
	for _, id := range maps.Builtin().IDs() {
		m, _ := maps.Decode(maps.Builtin().Get(id))
		for _, layout := range []string{"%s;%s;%d\n", "%s %s %d\n", "%s - %s: %d\n", "%s-%s %d\n", `{"%s-%s": %d}` + "\n", "%q %q %d\n"} {
			var file strings.Builder
			var want []string
			for _, c := range m.Connections {
				from, to := m.Cities[c.From].Name, m.Cities[c.To].Name
				fmt.Fprintf(&file, layout, from, to, c.Cost)
				want = append(want, fmt.Sprint(min(lex.Slug(from), lex.Slug(to)), " ", max(lex.Slug(from), lex.Slug(to)), " ", c.Cost))
			}
			slices.Sort(want)
			result := importText(Options{}, "a.txt", file.String())
			flagged := slices.ContainsFunc(result.Diagnostics, func(d schema.Diagnostic) bool { return d.Severity != schema.Note })
			if !flagged || strings.ContainsAny(layout, ";:q") {
				assert.Equal(t, strings.Join(slices.Compact(want), ", "), linksOf(parsed(t, result)), "%s as %q", id, layout)
			}
		}
	}
}
