package rulesheet_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/board/rulesheet"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/schema"
)

// The examples of the manual use every key, and changing any value in them changes
// the sheet. Together, that shows that the sheet leaves no key out.

func TestTheExamplesUseEveryKeyEventAndAction(t *testing.T) {
	v := vocabularyOf(t, "map")
	rules := v.root.Find("/$defs/rules")
	used, said := map[*schema.Node]bool{}, map[string]bool{}
	for _, e := range examples(t, "mechanics.md") {
		v.walk(testkit.Parse(t, e.source).Root.Get("rules"), []*schema.Node{rules}, func(value *schema.Node, forms []*schema.Node) {
			said[value.Key().Str()+":"+value.Str()] = true
			for _, form := range forms {
				used[form] = true
			}
		})
	}
	keys := v.keys(rules, map[*schema.Node]bool{})
	require.Greater(t, len(keys), 150)
	for _, key := range keys {
		// Each kind of number declares the two tables anew, and each kind of action the keys that all have.
		name, ofAction := key.Key().Text, strings.HasPrefix(key.Pointer(), "/$defs/action/") && strings.Count(key.Pointer(), "/") == 7
		if name != "byPlayers" && name != "byStep" && (!ofAction || name != "if" && name != "forEach") {
			assert.True(t, used[key], "no example in docs/mechanics.md uses %s", key.Pointer())
		}
	}
	for key, pointer := range map[string]string{"on": "/$defs/event", "action": "/$defs/action/properties/action"} {
		for _, word := range words([]*schema.Node{v.root.Find(pointer)}) {
			assert.True(t, said[key+":"+word], "no example in docs/mechanics.md has %q: %q", key, word)
		}
	}
}

func TestEveryValueShowsOnTheSheet(t *testing.T) {
	v := vocabularyOf(t, "map")
	for i, e := range examples(t, "mechanics.md") {
		if testing.Short() && i%10 != 0 {
			continue
		}
		t.Run(e.name, func(t *testing.T) {
			t.Parallel()
			doc := testkit.Parse(t, e.source)
			original, ok := wordsOf(e.source)
			require.True(t, ok)
			v.walk(doc.Root.Get("rules"), []*schema.Node{v.root.Find("/$defs/rules")}, func(value *schema.Node, forms []*schema.Node) {
				if !value.Is(schema.Object) && !value.Is(schema.Array) && !alreadyTried(value) {
					checkShows(t, doc, original, value, words(forms))
				}
			})
		})
	}
}

// alreadyTried skips the trigger that the rows of a table share, whose parts have rows of their own.
func alreadyTried(value *schema.Node) bool {
	trigger := value.Document().Root.Find("/rules/triggers/t")
	rest, inside := strings.CutPrefix(value.Pointer(), "/rules/triggers/t/")
	return inside && trigger.Get("if") != nil && trigger.Get("once") == nil && !strings.HasPrefix(rest, "if")
}

// checkShows demands that each valid change of a value gives other words. A
// value that cannot be changed alone must stand on the sheet itself.
func checkShows(t *testing.T, doc *schema.Document, original string, value *schema.Node, choices []string) {
	tried := 0
	for _, other := range otherValues(value, choices) {
		changed, err := doc.Set(value.Pointer(), other)
		require.NoError(t, err)
		if sheet, ok := wordsOf(changed.Text()); ok {
			tried++
			assert.NotEqual(t, original, sheet, "changing %s to %v does not show", value.Pointer(), other)
			// Of a long list, the next few valid words will do: between them, the examples go through it.
			if len(choices) == 0 || len(choices) > 12 && tried == 3 {
				return
			}
		}
	}
	if tried > 0 || value.Is(schema.Null) {
		return
	}
	if removed, err := doc.Remove(value.Pointer()); err == nil {
		if sheet, ok := wordsOf(removed.Text()); ok {
			assert.NotEqual(t, original, sheet, "leaving %s out does not show", value.Pointer())
			return
		}
	}
	if !slices.Contains([]string{"action", "on", "of"}, value.Key().Text) {
		assert.Contains(t, strings.ToLower(original), strings.ToLower(value.Text), "%s does not show", value.Pointer())
	}
}

func otherValues(value *schema.Node, choices []string) []any {
	if n, ok := value.Int(); ok {
		return []any{n + 1, n - 1}
	}
	if value.Is(schema.Bool) {
		return []any{!value.Bool()}
	}
	if len(choices) == 0 {
		choices = []string{"uranium", "coal", "yellow", "kiel", "retire"}
	}
	at := max(slices.Index(choices, value.Text), 0)
	choices = slices.Concat(choices[at:], choices[:at])
	var others []any
	for _, word := range choices {
		if word != value.Text && value.Is(schema.String) {
			others = append(others, word)
		}
	}
	return others
}

// wordsOf returns all that the sheet of a document says, but not where it comes from.
func wordsOf(source string) (string, bool) {
	v, _ := load(source)
	if v == nil {
		return "", false
	}
	sheet, _ := rulesheet.New(v, 0)
	if sheet == nil {
		return "", false
	}
	var said []string
	for _, section := range sheet.Sections {
		for _, l := range section.Lines {
			said = slices.Concat(said, []string{l.Label, l.Text, l.Note}, l.Items)
		}
		for _, table := range section.Tables {
			for _, row := range table.Rows {
				said = append(said, row.Cells...)
			}
		}
	}
	return strings.Join(said, "\n"), true
}
