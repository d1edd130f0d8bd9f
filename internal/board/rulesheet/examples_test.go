package rulesheet_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// example is JSON from a page of the manual, made into a whole document.
type example struct {
	name, source string
}

func page(t testing.TB, name string) string {
	data, err := os.ReadFile(filepath.Join(testkit.Root(t), "docs", name))
	require.NoError(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// examples finds the JSON blocks of a page, and the last cell of each row of a
// table that follows a comment "in: TEMPLATE", which it puts in place of the @.
func examples(t testing.TB, name string) []example {
	var (
		found           []example
		template, block string
		inBlock         bool
	)
	lastCell := regexp.MustCompile("\\| `([^`]+)` \\|$")
	for i, line := range strings.Split(page(t, name), "\n") {
		add := func(source string) {
			require.True(t, json.Valid([]byte(source)), "%s:%d: %s", name, i+1, source)
			if !strings.Contains(source, `"version"`) {
				source = `{"kind": "map", "version": 1, "id": "example", "extends": "germany", "rules": ` + source + "}"
			}
			found = append(found, example{fmt.Sprintf("%s:%d", name, i+1), source})
		}
		switch cell := lastCell.FindStringSubmatch(line); {
		case line == "```json":
			inBlock, block = true, ""
		case inBlock && line == "```":
			inBlock = false
			add(block)
		case inBlock:
			block += line
		case strings.HasPrefix(line, "<!-- in: "):
			template = strings.TrimSuffix(strings.TrimPrefix(line, "<!-- in: "), " -->")
		case !strings.HasPrefix(line, "|"):
			template = ""
		case template != "" && cell != nil:
			add(strings.Replace(template, "@", cell[1], 1))
		}
	}
	require.NotEmpty(t, found)
	return found
}

// load merges a map, or an expansion laid on Germany. The variant is nil if there are errors.
func load(source string, with ...string) (*maps.Variant, []schema.Diagnostic) {
	doc, diags := schema.Parse("example.json", []byte(source))
	if doc == nil {
		return nil, diags
	}
	diags = doc.Check()
	if schema.HasErrors(diags) {
		return nil, diags
	}
	expansions := gametest.Expansions(with...)
	if doc.Kind() == "expansion" {
		doc, expansions = maps.Builtin().Get("germany"), append(expansions, doc)
	}
	return maps.Loader{}.Variant(doc, expansions...)
}

// vocabulary is a JSON Schema, to walk beside a document.
type vocabulary struct{ root *schema.Node }

func vocabularyOf(t testing.TB, kind string) vocabulary {
	data, ok := schema.JSONSchema(kind)
	require.True(t, ok)
	return vocabulary{testkit.Parse(t, string(data)).Root}
}

// forms returns a schema and all those that it refers to or chooses between.
// With a value, it leaves out the forms for other kinds of action.
func (v vocabulary) forms(s, value *schema.Node) []*schema.Node {
	if !s.Is(schema.Object) {
		return nil
	}
	action := s.Find("/if/properties/action/const")
	if action != nil && value != nil && action.Str() != value.Get("action").Str() {
		return nil
	}
	forms := []*schema.Node{s}
	next := append([]*schema.Node{s.Get("then"), s.Get("else")}, s.Get("allOf").List()...)
	if ref := s.Get("$ref"); ref != nil {
		next = append(next, v.root.Find(strings.TrimPrefix(ref.Text, "#")))
	}
	for _, other := range next {
		forms = append(forms, v.forms(other, value)...)
	}
	return forms
}

// walk visits each value of a document with the forms that its schema has.
func (v vocabulary) walk(value *schema.Node, schemas []*schema.Node, visit func(value *schema.Node, forms []*schema.Node)) {
	var forms []*schema.Node
	for _, s := range schemas {
		forms = append(forms, v.forms(s, value)...)
	}
	visit(value, forms)
	inner := func(key, otherwise string) (schemas []*schema.Node) {
		for _, form := range forms {
			if s := form.Get("properties").Get(key); s != nil {
				schemas = append(schemas, s)
			} else {
				schemas = append(schemas, form.Get(otherwise))
			}
		}
		return schemas
	}
	for _, m := range value.Entries() {
		v.walk(m.Value, inner(m.Key.Text, "additionalProperties"), visit)
	}
	for _, item := range value.List() {
		v.walk(item, inner("", "items"), visit)
	}
}

// keys returns the schema of every key that can stand somewhere under s.
func (v vocabulary) keys(s *schema.Node, seen map[*schema.Node]bool) []*schema.Node {
	var keys []*schema.Node
	for _, form := range v.forms(s, nil) {
		if seen[form] {
			continue
		}
		seen[form] = true
		for _, m := range form.Get("properties").Entries() {
			keys = append(append(keys, m.Value), v.keys(m.Value, seen)...)
		}
		keys = append(keys, v.keys(form.Get("additionalProperties"), seen)...)
		keys = append(keys, v.keys(form.Get("items"), seen)...)
	}
	return keys
}

// words lists the strings that some forms allow, if they allow only a few.
func words(forms []*schema.Node) []string {
	var list []string
	for _, form := range forms {
		for _, word := range form.Get("enum").List() {
			if word.Is(schema.String) {
				list = append(list, word.Text)
			}
		}
	}
	return list
}
