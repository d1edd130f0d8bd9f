package lsp

import (
	"encoding/json"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/gridwright/gridwright/schema"
)

// outline is the structure of a file that may be half typed. schema.Parse refuses
// such text, and that is just when completion is wanted. Diagnostics never come from here.
type outline struct {
	*source
	root *token
	// tokens has every key and value, in the order of the text.
	tokens []*token
}

// token is a key or a value.
type token struct {
	*schema.Node
	start, end int
	// parent is the object or list that holds it.
	parent *token
	// key is the key that it stands under, or itself if it is one.
	key *token
	// shapes is set once it has been looked up; see [token.shape].
	shapes *shape
}

func (t *token) isKey() bool { return t.key == t }

func (t *token) isScalar() bool { return t.Kind != schema.Object && t.Kind != schema.Array }

// field returns the key that a value stands under, looking out of lists.
func (t *token) field() string {
	switch {
	case t == nil:
		return ""
	case t.key != nil:
		return t.key.Text
	}
	return t.parent.field()
}

// owner returns the nearest object around a token.
func (t *token) owner() *token {
	if t == nil || t.parent == nil {
		return nil
	}
	if t.parent.Kind == schema.Object {
		return t.parent
	}
	return t.parent.owner()
}

// at returns the key or scalar that touches an offset, or nil.
func (o *outline) at(offset int) *token {
	for _, t := range o.tokens {
		if t.isScalar() && t.start <= offset && offset <= t.end {
			return t
		}
	}
	return nil
}

// top returns the value of a key of the document itself.
func (o *outline) top(key string) *token {
	for _, t := range o.tokens {
		if t.parent == o.root && t.key != nil && !t.isKey() && t.key.Text == key {
			return t
		}
	}
	return nil
}

func (o *outline) node() *schema.Node {
	if o.root == nil {
		return nil
	}
	return o.root.Node
}

func (o *outline) kind() string { return o.node().Get("kind").Str() }

// noCursor is for an outline in which nothing is being typed.
const noCursor = -1

// readOutline reads whatever can be made of a text. If the cursor touches no key or
// value, an empty token stands there for the one that is about to be typed.
func readOutline(s *source, cursor int) *outline {
	r := outlineReader{outline: &outline{source: s}, cursor: cursor}
	for r.next < len(s.text) && len(s.text) <= schema.MaxFileSize && r.depth <= schema.MaxDepth {
		r.step()
	}
	r.passCursor()
	return r.outline
}

type outlineReader struct {
	*outline
	next, cursor, depth int
	open                *token
	// pending is the key that waits for its value, and colon whether that may follow.
	pending *token
	colon   bool
}

const delimiters = " \t\r\n,:[]{}\"/"

func (r *outlineReader) step() {
	rest := r.text[r.next:]
	if strings.IndexByte(delimiters, rest[0]) >= 0 && rest[0] != '"' {
		r.passCursor()
	}
	c := rest[0]
	switch {
	case strings.HasPrefix(rest, "//"):
		r.next += lengthUpTo(rest, "\r\n")
		if r.next == r.cursor {
			r.cursor = noCursor // what is typed there joins the comment
		}
	case strings.HasPrefix(rest, "/*"):
		comment, _, _ := strings.Cut(rest, "*/")
		r.next += min(len(comment)+len("*/"), len(rest))
	case c == '"':
		r.readString(rest)
	case c == '{':
		r.begin(schema.Object)
	case c == '[':
		r.begin(schema.Array)
	case c == '}' || c == ']':
		r.next++
		r.close()
	case c == ',':
		r.next++
		r.pending = nil
	case c == ':':
		r.next++
		r.colon = true
	case strings.IndexByte(delimiters, c) >= 0:
		r.next++
	default:
		word := rest[:lengthUpTo(rest, delimiters)]
		r.scalar(schema.Number, word, len(word))
	}
}

func lengthUpTo(text, stops string) int {
	end := strings.IndexAny(text, stops)
	if end < 0 {
		return len(text)
	}
	return end
}

// passCursor leaves an empty token at the cursor, unless one ends there.
func (r *outlineReader) passCursor() {
	if r.next != r.cursor || r.open == nil {
		return
	}
	last := r.tokens[len(r.tokens)-1]
	if !last.isScalar() || last.end != r.cursor {
		r.scalar(schema.Null, "", 0)
	}
}

func (r *outlineReader) readString(rest string) {
	end := 1
	for end < len(rest) && rest[end] != '"' && rest[end] != '\n' && rest[end] != '\r' {
		if rest[end] == '\\' {
			end++
		}
		end++
	}
	end = min(end, len(rest))
	typed := r.cursor - r.next
	if typed > 0 && typed <= end && r.lineLacksQuote() {
		r.scalar(schema.String, rest[1:typed], typed)
		return
	}
	text := rest[1:end]
	if strings.HasPrefix(rest[end:], `"`) {
		end++
	}
	if strings.Contains(text, `\`) {
		_ = json.Unmarshal([]byte(rest[:end]), &text) // a broken escape leaves the text as typed
	}
	r.scalar(schema.String, norm.NFC.String(text), end)
}

// lineLacksQuote reports whether a string that starts here is still open, and so
// ends at the cursor rather than at the next string's opening quote.
func (r *outlineReader) lineLacksQuote() bool {
	line := r.text[r.next:]
	line = line[:lengthUpTo(line, "\r\n")]
	return (strings.Count(line, `"`)-strings.Count(line, `\"`))%2 == 1
}

func (r *outlineReader) scalar(kind schema.Kind, text string, length int) {
	t := &token{Node: &schema.Node{Kind: kind, Text: text}, start: r.next, end: r.next + length}
	r.next += length
	if r.open == nil {
		return
	}
	beforeColon := strings.HasPrefix(strings.TrimLeft(r.text[r.next:], " \t"), ":")
	if r.open.Kind == schema.Object && (r.pending == nil || !r.colon || beforeColon) {
		t.parent, t.key = r.open, t
		r.pending, r.colon = t, false
		r.tokens = append(r.tokens, t)
		return
	}
	r.add(t)
}

func (r *outlineReader) begin(kind schema.Kind) {
	// A value cannot stand here, so the object before it lacks its closing brace.
	if r.open != nil && r.open.Kind == schema.Object && r.pending == nil {
		r.close()
	}
	t := &token{Node: &schema.Node{Kind: kind}, start: r.next, end: len(r.text)}
	r.next++
	if r.root == nil {
		r.root = t
	}
	r.add(t)
	r.open = t
	r.depth++
}

func (r *outlineReader) add(t *token) {
	t.parent, t.key = r.open, r.pending
	switch {
	case r.pending != nil:
		r.open.Members = append(r.open.Members, schema.Member{Key: r.pending.Node, Value: t.Node})
	case r.open != nil && r.open.Kind == schema.Array:
		r.open.Items = append(r.open.Items, t.Node)
	}
	r.pending = nil
	r.tokens = append(r.tokens, t)
}

func (r *outlineReader) close() {
	r.pending = nil
	if r.open != nil {
		r.open.end = r.next
		r.open = r.open.parent
		r.depth--
	}
}
