package schema

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
)

// Kind is the JSON type of a value.
type Kind uint8

// The JSON types.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// Node is one JSON value and its place in a document. Its methods accept a nil
// node and answer with a zero value, so lookups can be chained over a document
// that has faults.
//
// Treat a node as read-only. A copy with other Members or Items keeps the
// original's place, which lets overlays merge trees from several files.
type Node struct {
	Kind Kind
	// Text is a string's value in Unicode form NFC, or the literal of any other scalar.
	Text    string
	Members []Member
	Items   []*Node

	doc        *Document
	parent     *Node
	key        *Node // nil unless the parent is an object
	index      int
	start, end int
}

// Member is one entry of an object.
type Member struct {
	Key, Value *Node
}

// Is reports whether n exists and has the given type.
func (n *Node) Is(k Kind) bool { return n != nil && n.Kind == k }

// Get returns the value of an object's key, or nil.
func (n *Node) Get(key string) *Node {
	for _, m := range n.Entries() {
		if m.Key.Text == key {
			return m.Value
		}
	}
	return nil
}

// At returns a list's item, or nil.
func (n *Node) At(i int) *Node {
	if items := n.List(); i >= 0 && i < len(items) {
		return items[i]
	}
	return nil
}

// List returns a list's items, or nil for any other value.
func (n *Node) List() []*Node {
	if n == nil {
		return nil
	}
	return n.Items
}

// Entries returns an object's members in written order, or nil for any other value.
func (n *Node) Entries() []Member {
	if n == nil {
		return nil
	}
	return n.Members
}

// Find follows a JSON Pointer from n, and returns nil if it leads nowhere.
func (n *Node) Find(pointer string) *Node {
	if pointer == "" {
		return n
	}
	for token := range strings.SplitSeq(strings.TrimPrefix(pointer, "/"), "/") {
		n = n.child(unescapeToken(token))
	}
	return n
}

func (n *Node) child(token string) *Node {
	if !n.Is(Array) {
		return n.Get(token)
	}
	i, err := strconv.Atoi(token)
	if err != nil {
		return nil
	}
	return n.At(i)
}

// Str returns a string's value, or "" for any other value.
func (n *Node) Str() string {
	if !n.Is(String) {
		return ""
	}
	return n.Text
}

// Bool reports whether n is the value true.
func (n *Node) Bool() bool { return n.Is(Bool) && n.Text == "true" }

// Float returns a number's value, and whether n is a number.
func (n *Node) Float() (float64, bool) {
	if !n.Is(Number) {
		return 0, false
	}
	f, err := strconv.ParseFloat(n.Text, 64)
	return f, err == nil
}

// Int returns a whole number's value however it is written (7, 7.0, 0.7e1), and
// whether n is one.
func (n *Node) Int() (int, bool) {
	f, ok := n.Float()
	if !ok || f != math.Trunc(f) || math.Abs(f) > min(1<<53, math.MaxInt) {
		return 0, false
	}
	return int(f), true
}

// Key returns the key under which n stands in its object. It returns n itself
// for any other value, so the result is always a place to point at.
func (n *Node) Key() *Node {
	if n == nil || n.key == nil {
		return n
	}
	return n.key
}

// Document returns the document that n was read from.
func (n *Node) Document() *Document {
	if n == nil {
		return nil
	}
	return n.doc
}

// Pointer returns n's JSON Pointer within its document.
func (n *Node) Pointer() string {
	if n == nil || n.parent == nil {
		return ""
	}
	if n.key != nil {
		return n.parent.Pointer() + "/" + pointerEscaper.Replace(n.key.Text)
	}
	return n.parent.Pointer() + "/" + strconv.Itoa(n.index)
}

// Position returns the place of n. For an object or list that spans lines it is
// the place of its key, which says more than a lone bracket.
func (n *Node) Position() Position {
	if n == nil || n.doc == nil {
		return Position{}
	}
	shown := n
	if n.doc.lineOf(n.start) != n.doc.lineOf(n.end-1) {
		shown = n.Key()
	}
	p := n.doc.position(shown.start, shown.end)
	p.Pointer = n.Pointer()
	return p
}

// CharPosition returns the place of a string's i-th character, counted from 0.
// If escapes or accents make the file's text differ from the value, it is the
// place of the whole string.
func (n *Node) CharPosition(i int) Position {
	p := n.Position()
	if n.Is(String) && n.doc != nil && n.doc.text[n.start+1:n.end-1] == n.Text && i >= 0 && i < p.Length-1 {
		p.Column += 1 + i
		p.Length = 1
	}
	return p
}

// Errorf makes an error at n.
func (n *Node) Errorf(rule, format string, args ...any) Diagnostic {
	return n.Position().Errorf(rule, format, args...)
}

// MarshalJSON writes the value as plain JSON with its keys in written order.
func (n *Node) MarshalJSON() ([]byte, error) { return n.appendJSON(nil), nil }

// Decode stores the value in v as encoding/json would. Check the document
// first: Decode's errors have no position.
func (n *Node) Decode(v any) error { return json.Unmarshal(n.appendJSON(nil), v) }

func (n *Node) appendJSON(b []byte) []byte {
	switch {
	case n == nil || n.Kind == Null:
		return append(b, "null"...)
	case n.Kind == String:
		quoted, _ := plainJSON(n.Text) // a string always encodes
		return append(b, quoted...)
	case n.Kind == Array:
		b = append(b, '[')
		for i, item := range n.Items {
			b = item.appendJSON(appendComma(b, i))
		}
		return append(b, ']')
	case n.Kind == Object:
		b = append(b, '{')
		for i, m := range n.Members {
			b = m.Value.appendJSON(append(m.Key.appendJSON(appendComma(b, i)), ':'))
		}
		return append(b, '}')
	}
	if i, ok := n.Int(); ok {
		return strconv.AppendInt(b, int64(i), 10)
	}
	return append(b, n.Text...)
}

func appendComma(b []byte, index int) []byte {
	if index == 0 {
		return b
	}
	return append(b, ',')
}

var (
	pointerEscaper   = strings.NewReplacer("~", "~0", "/", "~1")
	pointerUnescaper = strings.NewReplacer("~1", "/", "~0", "~")
)

func unescapeToken(token string) string {
	if !strings.Contains(token, "~") {
		return token
	}
	return pointerUnescaper.Replace(token)
}

func splitPointer(pointer string) []string {
	if pointer == "" {
		return nil
	}
	tokens := strings.Split(strings.TrimPrefix(pointer, "/"), "/")
	for i, t := range tokens {
		tokens[i] = unescapeToken(t)
	}
	return tokens
}
