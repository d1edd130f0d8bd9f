package schema

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// validator is a kind's schema, both compiled and as a tree to quote from.
//
// Compiling the whole rule vocabulary takes the library far longer than the rest
// of a validate run, and most files use little of it. So the schema is cut into
// parts at each "$ref" and each nested object, and a part is compiled when the
// first value reaches it that [validator.passes] does not let through.
type validator struct {
	source *Node
	parts  sync.Map // *Node → func() *jsonschema.Schema
}

var validators sync.Map // kind → func() *validator

func validatorFor(kind string) *validator {
	once, _ := validators.LoadOrStore(kind, sync.OnceValue(func() *validator {
		lib := loadLibrary()
		return &validator{source: lib.withDefs(lib.withHeader(kind))}
	}))
	return once.(func() *validator)()
}

// deferredKeyword marks a cut, in a compiled part and in the paths of its errors.
const deferredKeyword = "deferred"

// compiled returns one part of the schema.
func (v *validator) compiled(part *Node) *jsonschema.Schema {
	once, ok := v.parts.Load(part)
	if !ok {
		once, _ = v.parts.LoadOrStore(part, sync.OnceValue(func() *jsonschema.Schema {
			c := &cutter{validator: v}
			compiler := newCompiler()
			// The library checks each part against its draft's own schema. Draft 7's is
			// several times quicker, and reads the keywords that cut lets through alike.
			compiler.Draft = jsonschema.Draft7
			compiler.RegisterExtension(deferredKeyword, nil, c)
			return mustCompile(compiler, c.cut(part))
		}))
	}
	return once.(func() *jsonschema.Schema)()
}

func newCompiler() *jsonschema.Compiler {
	c := jsonschema.NewCompiler()
	c.LoadURL = func(url string) (io.ReadCloser, error) {
		return nil, fmt.Errorf("schemas may not refer to %s", url)
	}
	return c
}

// mustCompile panics on a fault, since only embedded schemas reach it.
func mustCompile(c *jsonschema.Compiler, source *Node) *jsonschema.Schema {
	const address = "mem:///schema.json"
	if err := c.AddResource(address, bytes.NewReader(source.appendJSON(nil))); err != nil {
		panic(fmt.Sprint("embedded schema: ", err))
	}
	return c.MustCompile(address)
}

// cutter takes one part out of a schema, and joins it to the others when it is compiled.
type cutter struct {
	*validator
	cuts []deferred
}

// cut copies a schema without its annotations, as far as the next parts.
func (c *cutter) cut(schema *Node) *Node {
	if schema.Is(Array) {
		list := &Node{Kind: Array}
		for _, item := range schema.Items {
			list.Items = append(list.Items, c.cut(item))
		}
		return list
	}
	if !schema.Is(Object) {
		return schema
	}
	out := &Node{Kind: Object}
	for _, m := range schema.Members {
		if isAnnotation(m.Key.Text) {
			continue
		}
		switch m.Key.Text {
		case "$ref":
			m = c.postpone(c.source.Find(m.Value.Text[1:]), "$ref")
		case "properties", "patternProperties":
			m.Value = c.cutProperties(m.Value)
		case "items", "additionalProperties", "if", "then", "else", "not", "allOf", "anyOf", "oneOf", "propertyNames":
			m.Value = c.cut(m.Value)
		case "dependentRequired":
			m.Key = &Node{Kind: String, Text: "dependencies"}
		case "prefixItems", "dependentSchemas", "unevaluatedProperties", "unevaluatedItems", "minContains", "maxContains":
			panic("embedded schema: draft 7 would ignore " + m.Value.Pointer())
		}
		out.Members = append(out.Members, m)
	}
	return out
}

// isAnnotation reports whether a keyword asks nothing of a value.
func isAnnotation(keyword string) bool {
	switch keyword {
	case "$schema", "$defs", "title", "description", "errorMessage", "patternErrorMessage", "mergesByKey":
		return true
	}
	return false
}

func (c *cutter) cutProperties(properties *Node) *Node {
	out := &Node{Kind: Object}
	for _, m := range properties.Members {
		if m.Value.Get("additionalProperties") != nil || m.Value.Get("items") != nil {
			m.Value = &Node{Kind: Object, Members: []Member{c.postpone(m.Value, deferredKeyword)}}
		} else {
			m.Value = c.cut(m.Value)
		}
		out.Members = append(out.Members, m)
	}
	return out
}

// postpone returns the keyword that stands in for another part.
func (c *cutter) postpone(part *Node, path string) Member {
	c.cuts = append(c.cuts, deferred{c.validator, part, path})
	return Member{&Node{Kind: String, Text: deferredKeyword}, &Node{Kind: Number, Text: strconv.Itoa(len(c.cuts) - 1)}}
}

// Compile implements [jsonschema.ExtCompiler].
func (c *cutter) Compile(_ jsonschema.CompilerContext, keywords map[string]any) (jsonschema.ExtSchema, error) {
	number, ok := keywords[deferredKeyword].(json.Number)
	if !ok {
		return nil, nil
	}
	i, err := number.Int64()
	return c.cuts[i], err
}

// deferred applies a part of the schema to the value in hand.
type deferred struct {
	owner *validator
	part  *Node
	path  string
}

// Validate implements [jsonschema.ExtSchema].
func (d deferred) Validate(ctx jsonschema.ValidationContext, value any) error {
	if d.owner.passes(d.part, value) {
		return nil
	}
	return ctx.Validate(d.owner.compiled(d.part), d.path, value, "")
}
