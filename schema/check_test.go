package schema

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const tinyMap = `{"kind": "map", "version": 1, "id": "tiny",
"regions": [{"id": "north"}],
"cities": [{"id": "a", "region": "north", "x": 1, "y": 2}, {"id": "b", "region": "north"}],
"connections": [{"from": "a", "to": "b", "cost": 3}]}`

func TestCheckWordsEachFaultOnce(t *testing.T) {
	assert.Empty(t, parse(t, tinyMap).Check())
	for _, c := range []struct{ old, with, rule, pointer, says string }{
		{`"cost": 3`, `"cost": "3"`, "wrong-type", "/connections/0/cost", "take the quotes away: 3"},
		{`"cost": 3`, `"cost": 3.5`, "wrong-type", "/connections/0/cost", "must be a whole number, not 3.5"},
		{`"cost": 3`, `"cost": -3`, "out-of-range", "/connections/0/cost", "must be at least 0"},
		{`"cost": 3`, `"COST": 3`, "unknown-key", "/connections/0/COST", `did you mean "cost"?`},
		{`, "cost": 3`, ``, "missing-key", "/connections/0", `this entry of "connections" has no "cost"`},
		{`"cost": 3`, `"cost": 3, "São/x": 1`, "unknown-key", "/connections/0/São~1x", `"from", "to", "cost", "id", "tags", "kind" or "via"`},
		{`, "y": 2`, ``, "missing-key", "/cities/0", `add "y"`},
		{`"tiny"`, `"My Map"`, "invalid-value", "/id", "lower-case letters"},
		{`"version": 1`, `"version": "1"`, "invalid-value", "/version", "take the quotes away"},
		{`"version": 1`, `"version": 2, "novel": 1`, "newer-version", "/version", "upgrade"},
		{`"map"`, `"Map"`, "unknown-kind", "/kind", `did you mean "map"?`},
		{`"kind"`, `"knid"`, "unknown-kind", "/knid", `add "kind"`},
		{tinyMap, `[]`, "wrong-type", "", "must be an object"},
	} {
		diags := parse(t, strings.Replace(tinyMap, c.old, c.with, 1)).Check()
		if assert.Len(t, diags, 1, c.with) {
			assert.Equal(t, c.rule, diags[0].Rule, c.with)
			assert.Equal(t, c.pointer, diags[0].Pointer, c.with)
			assert.Contains(t, diags[0].Message+" "+diags[0].Hint, c.says, c.with)
		}
	}
}

func TestCheckIsTheSameEveryRun(t *testing.T) {
	doc := parse(t, strings.NewReplacer(`"cost": 3`, `"cots": 3, "zzz": 1`, `"x": 1`, `"x": "left"`, `"tiny"`, `7`).Replace(tinyMap))
	first := doc.Check()
	assert.Len(t, first, 4)
	for range 50 {
		require.Equal(t, first, doc.Check())
	}
}

func TestKeywordWording(t *testing.T) {
	for _, c := range []struct{ schema, value, says string }{
		{`{"enum": ["coal", "oil"]}`, `"caol"`, `did you mean "coal"?`},
		{`{"enum": ["coal", "oil"]}`, `"wood"`, `must be "coal" or "oil", not "wood"`},
		{`{"oneOf": [{"type": "integer"}, {"const": "all"}]}`, `[]`, `must be a whole number or "all", not a list`},
		{`{"anyOf": [{"type": "integer", "minimum": 1}, {"type": "object"}]}`, `0`, "must be at least 1"},
		{`{"uniqueItems": true}`, `[1, 2, 2]`, "lists 2 twice"},
		{`{"minItems": 3}`, `[1]`, "has 1 entry, but needs at least 3"},
		{`{"maxLength": 2}`, `"äöü"`, "has 3 characters, but may have at most 2"},
		{`{"propertyNames": {"pattern": "^[a-z]+$"}}`, `{"São Paulo": 1}`, `a key of "v" cannot be "São Paulo"`},
		{`{"patternProperties": {"^[2-6]$": {}}, "additionalProperties": false}`, `{"2": 1, "7": 1}`, `"7" is not a key`},
		{`{"if": {"type": "array"}, "then": {"not": {}, "errorMessage": "Use an object."}}`, `[]`, "use an object"},
	} {
		v := &validator{source: parse(t, `{"properties": {"v": `+c.schema+`}}`).Root}
		diags := v.check(parse(t, `{"v": `+c.value+`}`))
		if assert.Len(t, diags, 1, c.schema) {
			assert.Contains(t, diags[0].Message+" "+diags[0].Hint, c.says)
		}
	}
}

func TestPrintedSchemasStandAloneAndDescribeEveryProperty(t *testing.T) {
	require.Subset(t, Kinds(), []string{"map", "expansion", "level", "replay"})
	for _, kind := range Kinds() {
		text, ok := JSONSchema(kind)
		require.True(t, ok)
		require.True(t, json.Valid(text))
		root := parse(t, string(text)).Root
		require.NotPanics(t, func() { mustCompile(newCompiler(), root) }, kind)
		compileEveryPart(&validator{source: root}, root, map[*Node]bool{})
		assertDescribed(t, kind, root, root)
	}
	_, ok := JSONSchema("common")
	assert.False(t, ok)
}

// assertDescribed skips "if" and "not", which only test keys that are described elsewhere.
func assertDescribed(t *testing.T, kind string, root, n *Node) {
	for _, m := range n.Get("properties").Entries() {
		described := m.Value
		if ref := m.Value.Get("$ref"); ref != nil && m.Value.Get("description") == nil {
			described = root.Find(ref.Text[1:])
		}
		if m.Value.Is(Object) {
			assert.NotEmpty(t, described.Get("description").Str(), "%s: %s", kind, m.Value.Pointer())
		}
	}
	for _, child := range children(n) {
		if key := child.Key().Str(); key != "if" && key != "not" {
			assertDescribed(t, kind, root, child)
		}
	}
}

// Compiling in parts must judge every document as the printed schema does.
func TestPartsAgreeWithTheWholeSchema(t *testing.T) {
	text, _ := JSONSchema("map")
	whole := mustCompile(newCompiler(), parse(t, string(text)).Root)
	const rules = `{"limits": {"end": {"byPlayers": {"2-6": 9}}}, "markets": {"main": {"coal": {"start": 2}}},
		"triggers": {"t": {"on": "update", "if": {"step": 1}, "do": [{"action": "move", "to": "box", "plants": {"number": [3]}}]}}}`
	doc, err := parse(t, tinyMap).Set("/rules", parse(t, rules).Root)
	require.NoError(t, err)
	require.Empty(t, doc.Check())

	refused := 0
	var mutate func(n *Node)
	mutate = func(n *Node) {
		for _, child := range children(n) {
			for _, value := range []any{nil, -1, 3, "x", []int{1}, map[string]int{"x": 1}} {
				changed, err := doc.Set(child.Pointer(), value)
				require.NoError(t, err)
				diags := changed.Check()
				require.Equal(t, whole.Validate(changed.Root.generic()) != nil, len(diags) > 0, changed.Text())
				refused += min(1, len(diags))
			}
			mutate(child)
		}
	}
	mutate(doc.Root)
	assert.Greater(t, refused, 100)
}

// compileEveryPart brings out any panic that a rare document would otherwise meet first.
func compileEveryPart(v *validator, part *Node, done map[*Node]bool) {
	if done[part] {
		return
	}
	done[part] = true
	v.compiled(part)
	c := cutter{validator: v}
	c.cut(part)
	for _, next := range c.cuts {
		compileEveryPart(v, next.part, done)
	}
}
