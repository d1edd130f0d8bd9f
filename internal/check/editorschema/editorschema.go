// Package editorschema prepares the JSON Schemas for other programs' validators.
package editorschema

import (
	"slices"

	"github.com/gridwright/gridwright/schema"
)

// leniency tells VS Code that comments and trailing commas are allowed. Ajv's strict mode
// refuses those two keywords wherever it compiles them. So they stand beside a lone "$ref":
// VS Code merges such an object into the one that refers to it, and Ajv goes straight through.
const leniency = `{
	"allOf": [{"$ref": "#/$defs/commentsAllowed"}],
	"$defs": {
		"commentsAllowed": {"allowComments": true, "allowTrailingCommas": true, "$ref": "#/$defs/anyObject"},
		"anyObject": {"type": "object"}
	}
}`

var (
	// ownKeywords mean something to Gridwright's messages and forms, and nothing to JSON Schema.
	ownKeywords = []string{"errorMessage", "patternErrorMessage", "mergesByKey"}
	// byName are the keywords under which a key is a name, and so no keyword.
	byName = []string{"properties", "patternProperties", "$defs"}
)

// For returns the schema of a kind, and whether there is such a kind.
func For(kind string) ([]byte, bool) {
	text, known := schema.JSONSchema(kind)
	if !known {
		return nil, false
	}
	own, _ := schema.Parse(kind, text)
	extra, _ := schema.Parse("leniency", []byte(leniency))
	root := standard(own.Root, false)
	for _, m := range extra.Root.Members {
		existing := root.Get(m.Key.Text)
		if existing == nil {
			root.Members = append(root.Members, m)
			continue
		}
		existing.Items = append(existing.Items, m.Value.Items...)
		existing.Members = append(existing.Members, m.Value.Members...)
	}
	text, err := schema.Marshal(root)
	return text, err == nil
}

// standard copies a part of a schema without Gridwright's own keywords.
func standard(part *schema.Node, keysAreNames bool) *schema.Node {
	out := &schema.Node{Kind: part.Kind, Text: part.Text}
	for _, item := range part.Items {
		out.Items = append(out.Items, standard(item, false))
	}
	for _, m := range part.Members {
		if keysAreNames || !slices.Contains(ownKeywords, m.Key.Text) {
			m.Value = standard(m.Value, !keysAreNames && slices.Contains(byName, m.Key.Text))
			out.Members = append(out.Members, m)
		}
	}
	return out
}
