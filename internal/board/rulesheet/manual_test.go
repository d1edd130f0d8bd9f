package rulesheet_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

func TestTheManualNamesEveryKeyAndWord(t *testing.T) {
	for _, kind := range []string{"map", "expansion"} {
		v := vocabularyOf(t, kind)
		// Silenced warnings and the robots' tiles have pages of their own.
		seen := map[*schema.Node]bool{}
		v.keys(v.root.Find("/properties/silence"), seen)
		v.keys(v.root.Find("/properties/robots"), seen)
		pages := []struct {
			name string
			keys []*schema.Node
		}{{"mechanics.md", v.keys(v.root.Find("/$defs/rules"), seen)}, {"maps.md", v.keys(v.root, seen)}}
		for _, p := range pages {
			text := page(t, p.name)
			for _, key := range p.keys {
				for _, word := range append(words(v.forms(key, nil)), key.Key().Text) {
					assert.True(t, strings.Contains(text, "`"+word+"`"), "docs/%s does not explain %q of %s", p.name, word, key.Pointer())
				}
			}
		}
	}
}

func TestTheManualListsTheBaseTriggers(t *testing.T) {
	text := page(t, "mechanics.md")
	for _, m := range maps.Base().Root.Find("/rules/triggers").Entries() {
		row := fmt.Sprintf("| `%s` | `%s` |", m.Key.Text, m.Value.Get("on").Str())
		assert.True(t, strings.Contains(text, row), "docs/mechanics.md has no row %s", row)
	}
}

func TestTheManualShowsRealOutput(t *testing.T) {
	sheet := sheetOf(t, examples(t, "mechanics.md")[0].source, 0)
	assert.Contains(t, page(t, "mechanics.md"), "--special\n"+sheet.Special().Text(false, 100)+"```")
}

func TestTheExamplesAreValidAndPlayToTheEnd(t *testing.T) {
	for i, e := range examples(t, "mechanics.md") {
		if testing.Short() && i%10 != 0 {
			continue
		}
		diags := validate.Document(t.Context(), testkit.Parse(t, e.source), validate.Options{})
		require.False(t, schema.HasErrors(diags), "%s: %v", e.name, diags)
		v, _ := load(e.source)
		for _, players := range v.PlayerCounts() {
			rules, diags := engine.CompileFor(v, players)
			require.NotNil(t, rules, "%s: %v", e.name, diags)
			result, err := sim.Run(t.Context(), rules, sim.Config{Games: 1, Seed: 1, Jobs: 1})
			require.NoError(t, err)
			assert.Equal(t, 1, result.Finished, "%s with %d players: %v", e.name, players, result.Failures)
		}
	}
	for _, e := range examples(t, "maps.md") {
		v, diags := load(e.source)
		assert.NotNil(t, v, "%s: %v", e.name, diags)
	}
}

// rows returns the rows of the table under a heading of docs/maps.md: the rest of each, by the id that starts it.
func rows(t *testing.T, heading string) map[string]string {
	_, section, found := strings.Cut(page(t, "maps.md"), "\n## "+heading+"\n")
	require.True(t, found)
	section, _, _ = strings.Cut(section, "\n## ")
	table := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| `([^`]+)` \\| (.*) \\|$").FindAllStringSubmatch(section, -1) {
		table[row[1]] = row[2]
	}
	return table
}

func TestTheManualListsTheBuiltInFilesAndTheirStandIns(t *testing.T) {
	standIns := map[string]string{}
	for heading, catalog := range map[string]*schema.Catalog{"Built-in maps": maps.Builtin(), "Built-in expansions": maps.BuiltinExpansions()} {
		var listed []string
		for id := range rows(t, heading) {
			listed = append(listed, id)
		}
		slices.Sort(listed)
		assert.Equal(t, slices.Sorted(slices.Values(catalog.IDs())), listed, "the table %q of docs/maps.md", heading)
		for _, id := range catalog.IDs() {
			if words := catalog.Get(id).Root.Get("standIn").Str(); words != "" {
				standIns[id] = words
			}
		}
	}
	assert.Equal(t, standIns, rows(t, "Stand-ins"), "the table of stand-ins in docs/maps.md")
}

func TestTheManualLinksEachExampleFileAndQuotesItTruly(t *testing.T) {
	text := page(t, "mechanics.md")
	files, err := filepath.Glob(filepath.Join(testkit.Root(t), "docs", "examples", "*.json"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		assert.Contains(t, text, "(examples/"+filepath.Base(file)+")")
	}
	quotes := regexp.MustCompile("(?s)<!-- from: (\\S+) -->\n```json\n(.*?)```").FindAllStringSubmatch(text, -1)
	require.NotEmpty(t, quotes)
	for _, quote := range quotes {
		doc, err := testkit.Parse(t, page(t, "examples/"+quote[1]+".json")).Remove("/rules/expect")
		require.NoError(t, err)
		rules, _ := doc.Root.Get("rules").MarshalJSON()
		assert.JSONEq(t, string(rules), quote[2], quote[1])
	}
}
