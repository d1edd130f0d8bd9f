package lsp

import (
	"slices"
	"strings"
	"sync"

	"github.com/gridwright/gridwright/schema"
)

// shape is every part of the JSON Schema that may describe one value.
type shape struct {
	root  *schema.Node
	parts []*schema.Node
	// names are those of the definitions among the parts, such as "cityId".
	names []string
}

var schemas = sync.OnceValue(func() map[string]*schema.Node {
	roots := map[string]*schema.Node{}
	for _, kind := range schema.Kinds() {
		text, _ := schema.JSONSchema(kind)
		doc, _ := schema.Parse(kind, text)
		roots[kind] = doc.Root
	}
	return roots
})

// shape returns what the schema says of a value or, for a key, of its value.
func (t *token) shape() *shape {
	if t.shapes != nil {
		return t.shapes
	}
	value := t.Node
	if t.isKey() {
		value = t.parent.Get(t.Text)
	}
	switch {
	case t.parent == nil:
		root := schemas()[t.Get("kind").Str()]
		t.shapes = &shape{root: root}
		t.shapes.add(root, value)
	case t.key != nil:
		t.shapes = t.parent.shape().under(t.key.Text, value)
	default:
		outer := t.parent.shape()
		t.shapes = &shape{root: outer.root}
		for _, part := range outer.parts {
			t.shapes.add(part.Get("items"), value)
		}
	}
	return t.shapes
}

// under returns the shape of an object's member.
func (s *shape) under(key string, value *schema.Node) *shape {
	inner := &shape{root: s.root}
	for _, part := range s.parts {
		member := part.Get("properties").Get(key)
		if member == nil {
			member = part.Get("additionalProperties")
		}
		inner.add(member, value)
	}
	return inner
}

func (s *shape) add(part, value *schema.Node) {
	if !part.Is(schema.Object) || slices.Contains(s.parts, part) {
		return
	}
	s.parts = append(s.parts, part)
	ref := part.Get("$ref").Str()
	if ref != "" {
		s.names = append(s.names, strings.TrimPrefix(ref, "#/$defs/"))
		s.add(s.root.Find(ref[1:]), value)
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		for _, branch := range part.Get(keyword).List() {
			s.add(branch, value)
		}
	}
	mayHold, mayFail := outcomes(part.Get("if"), value)
	if mayHold {
		s.add(part.Get("then"), value)
	}
	if mayFail {
		s.add(part.Get("else"), value)
	}
}

var containerTypes = map[schema.Kind]string{schema.Object: "object", schema.Array: "array"}

// outcomes says how an "if" can still turn out for a value that is being typed.
func outcomes(test, value *schema.Node) (mayHold, mayFail bool) {
	if test == nil || value == nil || containerTypes[value.Kind] == "" {
		return test != nil, test != nil
	}
	wanted := test.Get("type").Str()
	if wanted != "" && wanted != containerTypes[value.Kind] {
		return false, true
	}
	for _, m := range test.Get("properties").Entries() {
		choices := constants(m.Value)
		if len(choices) > 0 {
			holds := slices.ContainsFunc(choices, func(c *schema.Node) bool { return c.Text == value.Get(m.Key.Text).Str() })
			return holds, !holds
		}
	}
	lacksKey := slices.ContainsFunc(test.Get("required").List(), func(key *schema.Node) bool { return value.Get(key.Text) == nil })
	return true, lacksKey
}

func constants(part *schema.Node) []*schema.Node {
	only := part.Get("const")
	if only != nil {
		return []*schema.Node{only}
	}
	return part.Get("enum").List()
}

func (s *shape) is(name string) bool { return slices.Contains(s.names, name) }

// has reports whether any part uses a keyword.
func (s *shape) has(keyword string) bool {
	return slices.ContainsFunc(s.parts, func(part *schema.Node) bool { return part.Get(keyword) != nil })
}

// takes reports whether a value may be of a JSON type.
func (s *shape) takes(name string) bool {
	return slices.ContainsFunc(s.parts, func(part *schema.Node) bool {
		types := append([]*schema.Node{part.Get("type")}, part.Get("type").List()...)
		return slices.ContainsFunc(types, func(t *schema.Node) bool { return t.Str() == name })
	})
}

func (s *shape) description() string {
	for _, part := range s.parts {
		if part.Get("description") != nil {
			return part.Get("description").Text
		}
	}
	return ""
}

// keys lists the keys that an object of this shape may have.
func (s *shape) keys() (keys []string) {
	for _, part := range s.parts {
		for _, m := range part.Get("properties").Entries() {
			keys = append(keys, m.Key.Text)
		}
	}
	return keys
}
