package syntax

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Kind is the shape of a value.
type Kind uint8

// The shapes. Numbers are scalars like any other text, since files disagree on
// whether to quote them; a null is a scalar with no text.
const (
	Scalar Kind = iota
	List
	Object
)

// Value is a cell, a row, or a node of a tree.
type Value struct {
	Place
	// Text is a scalar's text after [Clean].
	Text string
	// Key is set on the members of an object. Keys may repeat.
	Key   *Value
	Items []*Value
	Kind  Kind
	// Typed marks a number in a format that has one way to write numbers.
	Typed bool
	// Quoted marks a scalar that stood in quotes, and so is not to be split.
	Quoted bool
	// Tag marks a key that is an XML element's name, which is seldom data.
	Tag bool
	// Uncalculated marks a cell that has a formula, which is its text, and no result.
	Uncalculated bool
	// Guessed marks a key that the file does not give.
	Guessed bool
	// Used is for the reader, to find afterwards what it left out.
	Used bool
}

// TextKey is the key of the text in an XML element that also has attributes.
const TextKey = "#text"

// NewScalar makes a scalar of cleaned text.
func NewScalar(at Place, text string) *Value { return &Value{Place: at, Text: Clean(text)} }

// Clean removes the differences that nobody can see: it composes accents, drops
// zero-width marks, and turns any run of white space into one space.
func Clean(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return text
	}
	text = strings.Map(func(r rune) rune {
		if r == '\u200b' || r == '\ufeff' || r == '\u00ad' || unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, text)
	var b strings.Builder
	for word := range strings.FieldsSeq(text) {
		if b.Len() > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(word)
	}
	return norm.NFC.String(b.String())
}

// Is reports whether v exists and has a shape.
func (v *Value) Is(k Kind) bool { return v != nil && v.Kind == k }

// Str returns a scalar's text, and "" for anything else.
func (v *Value) Str() string {
	if v == nil {
		return ""
	}
	return v.Text
}

// Empty reports whether v is missing or holds nothing.
func (v *Value) Empty() bool { return v == nil || v.Text == "" && len(v.Items) == 0 }

// All returns the items of a list or the members of an object.
func (v *Value) All() []*Value {
	if v == nil {
		return nil
	}
	return v.Items
}

// Get returns the first member with a key, or nil.
func (v *Value) Get(key string) *Value {
	for _, m := range v.All() {
		if m.Key.Str() == key {
			return m
		}
	}
	return nil
}

// Add makes m a member of v, under a key that stands where m does.
func (v *Value) Add(key string, m *Value) {
	m.Key = &Value{Place: m.Place, Text: key}
	v.Items = append(v.Items, m)
}

// Remove drops the members with some keys.
func (v *Value) Remove(keys ...string) {
	v.Items = slices.DeleteFunc(v.Items, func(m *Value) bool { return slices.Contains(keys, m.Key.Str()) })
}

// Use marks v and everything in it as read.
func (v *Value) Use() {
	if v == nil {
		return
	}
	v.Used = true
	for _, item := range v.Items {
		item.Use()
	}
}

// Part returns a piece of a scalar's text, with a place of its own where the
// text stands in the file as it is.
func (v *Value) Part(start, end int) *Value {
	at := v.Place
	f := at.File
	if f.Sheet == "" && int(at.start)+end <= len(f.Text) && f.written[at.start:][start:end] == v.Text[start:end] {
		at = f.At(int(at.start)+start, int(at.start)+end)
	}
	return NewScalar(at, v.Text[start:end])
}

// Only returns v if it has a shape, and else an empty value.
func (v *Value) Only(k Kind) *Value {
	if v.Is(k) {
		return v
	}
	return &Value{}
}
