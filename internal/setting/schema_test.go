package setting

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/schema"
)

var update = flag.Bool("update", false, "write the figures into schema/json/rules.json")

const (
	schemaFile = "../../schema/json/rules.json"
	// mergeMark is the keyword by which the schema tells the studio that an object merges by key.
	mergeMark = "mergesByKey"
)

// property is the schema of a figure.
type property struct {
	Description string    `json:"description,omitempty"`
	Ref         string    `json:"$ref,omitempty"`
	Type        string    `json:"type,omitempty"`
	Minimum     *int      `json:"minimum,omitempty"`
	Maximum     *int      `json:"maximum,omitempty"`
	If          *property `json:"if,omitempty"`
	Else        *property `json:"else,omitempty"`
}

// propertyOf leaves the range of a figure that can be a table to the compiler, and states it in words.
func propertyOf(t *testing.T, r *Row) property {
	p := property{Description: r.Doc}
	least, most := r.Range()
	name := map[Form]string{Number: "count", NumberOrAll: "countOrAll", NumberOrNone: "countOrNone", Flag: "flag"}[r.Form]
	if least < 0 {
		require.True(t, r.Form == Number && r.Varies == ByStep, "%s: a figure that can be negative is a Number ByStep", r.Key)
		name = "amount"
	}
	switch {
	case r.Varies == ByStep:
		p.Ref = "#/$defs/step" + strings.ToUpper(name[:1]) + name[1:]
	case r.Varies == ByPlayers && r.Form == NumberOrNone:
		p.If, p.Else = &property{Type: "null"}, &property{Ref: "#/$defs/count"}
	case r.Varies == ByPlayers:
		p.Ref = "#/$defs/" + name
	case r.Form == Flag:
		p.Type = "boolean"
	default:
		require.Equal(t, Number, r.Form, "%s: a Plain figure is a Number or a Flag", r.Key)
		p.Type, p.Minimum, p.Maximum = "integer", &least, &most
	}
	if p.Type == "" && (least > 0 || r.Most != 0) {
		p.Description += fmt.Sprintf(" From %d to %d.", least, most)
	}
	return p
}

// describe finds the part of the schema for each shape that it has, as far down as objects go.
func describe(parts map[string]*schema.Node, shape string, part *schema.Node) {
	ref := part.Get("$ref").Str()
	if ref == "#/$defs/track" {
		part = part.Document().Root.Find(ref[1:])
	}
	parts[shape] = part
	for _, m := range part.Get("properties").Entries() {
		describe(parts, shape+"/"+m.Key.Text, m.Value)
	}
	entry := part.Get("additionalProperties")
	if entry.Is(schema.Object) {
		describe(parts, shape+"/*", entry)
	}
}

func readSchema(t *testing.T) (*schema.Document, map[string]*schema.Node) {
	text, err := os.ReadFile(schemaFile)
	require.NoError(t, err)
	doc, diags := schema.Parse(schemaFile, text)
	require.Empty(t, diags)
	parts := map[string]*schema.Node{}
	describe(parts, "", doc.Root.Find("/$defs/rules"))
	return doc, parts
}

func TestTheSchemaFollowsTheDeclarations(t *testing.T) {
	doc, parts := readSchema(t)
	before := doc.Text()
	set := func(pointer string, value any) {
		want, err := schema.Marshal(value)
		require.NoError(t, err)
		have, _ := schema.Marshal(doc.Root.Find(pointer))
		if string(have) == string(want) {
			return
		}
		doc, err = doc.Set(pointer, value)
		require.NoError(t, err)
	}
	for _, table := range Tables() {
		for i := range table.Rows {
			shape := table.Shape + table.Rows[i].Key
			cut := strings.LastIndex(shape, "/")
			require.Contains(t, parts, shape[:cut], "the schema has no object for %s", shape)
			set(parts[shape[:cut]].Pointer()+"/properties"+shape[cut:], propertyOf(t, &table.Rows[i]))
		}
	}
	for shape, part := range parts {
		if !Merges(shape) {
			assert.Nil(t, part.Get(mergeMark), "%s is replaced whole", shape)
		} else {
			set(part.Pointer()+"/"+mergeMark, true)
		}
	}
	if *update {
		require.NoError(t, os.WriteFile(schemaFile, []byte(doc.Text()), 0o644))
		return
	}
	assert.Equal(t, before, doc.Text(), "run: go test ./internal/setting -update")
}

func TestEveryFigureOfTheSchemaHasARow(t *testing.T) {
	// These say which games are played, or belong to a card and not to its rules, or have readers of their own.
	exempt := []string{"/players", "/campaign", "/cards", "/modifiers", "/counters", "/choices", "/stackCards"}
	_, parts := readSchema(t)
	for shape, part := range parts {
		kind := strings.ToLower(part.Get("type").Str() + part.Get("$ref").Str() + part.Find("/else/$ref").Str())
		isFigure := slices.ContainsFunc([]string{"integer", "boolean", "count", "amount", "flag"}, func(word string) bool {
			return strings.Contains(kind, word)
		})
		isExempt := slices.ContainsFunc(exempt, func(section string) bool { return strings.HasPrefix(shape, section) })
		assert.Equal(t, isFigure && !isExempt, At(shape) != nil, shape)
	}
	for _, k := range keys {
		assert.Contains(t, parts, k.shape)
	}
}

func TestRowsAreWhole(t *testing.T) {
	for _, table := range Tables() {
		for i := range table.Rows {
			r := &table.Rows[i]
			require.Same(t, r, At(table.Shape+r.Key), "row %d of %q is missing, or its key is taken", i, table.Shape)
			assert.NotEmpty(t, r.Doc, r.Key)
			assert.True(t, r.Required || r.Allows(r.Default), "%s: the default is out of range", r.Key)
			assert.Equal(t, r.Says == "", r.Section == "", "%s needs both Section and Says, or neither", r.Key)
		}
	}
}
