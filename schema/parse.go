package schema

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
	"golang.org/x/text/unicode/norm"

	"github.com/gridwright/gridwright/internal/checkid"
)

// Parse reads JSON that may have comments and trailing commas, in any encoding
// that [DecodeText] knows. The document is nil if it is past a limit or is not
// JSON; the diagnostics then hold an error. Parse does not apply a schema: see
// [Document.Check].
func Parse(name string, data []byte) (*Document, []Diagnostic) {
	if len(data) > MaxFileSize {
		return nil, []Diagnostic{Position{File: name, Line: 1, Column: 1}.
			Errorf(checkid.Limit, "the file is larger than %d MiB", MaxFileSize>>20).
			WithHint("check that this is the right file; the largest boards take well under 1 MiB")}
	}
	d, diags := decode(name, data)
	if HasErrors(diags) {
		return nil, diags
	}
	d, more := d.parse()
	return d, append(diags, more...)
}

// parse fills in the values of a document that has only text.
func (d *Document) parse() (*Document, []Diagnostic) {
	if fault := d.checkShape(); fault != nil {
		return nil, []Diagnostic{*fault}
	}
	source := d.parserInput()
	tree, err := hujson.Parse(source)
	if err != nil {
		return nil, []Diagnostic{d.explainSyntax(source, err)}
	}
	b := builder{doc: d}
	d.Root = b.build(&tree)
	diags := make([]Diagnostic, 0, len(b.repeated)+len(b.oversized))
	for _, pair := range capped(b.repeated) {
		diags = append(diags, pair[1].Errorf(checkid.DuplicateKey, "the key %s is given twice", quote(pair[1].Text)).
			WithHint("keep the one that you mean, and delete the other").
			WithRelated(pair[0], "first given here"))
	}
	for _, n := range capped(b.oversized) {
		diags = append(diags, n.Errorf(checkid.Limit, "the number %s is too large or has too many digits", shorten(n.Text)).
			WithHint("numbers may have %d characters, and must be smaller than 1e15", maxNumberLength))
	}
	if len(b.oversized) > 0 {
		return nil, diags // the schema library would spend minutes on such a number
	}
	return d, diags
}

// parserInput returns the text with the same offsets, but with every comment
// ended by a line feed, which hujson insists on.
func (d *Document) parserInput() []byte {
	source := append([]byte(d.text), '\n')
	for _, start := range d.lines[1:] {
		source[start-1] = '\n'
	}
	return source
}

// checkShape enforces the limits on depth, values and keys. It must run before
// hujson, whose recursion has no limit of its own.
func (d *Document) checkShape() *Diagnostic {
	var keys []int // so far, in each object or list that is open
	values := 0
	for i, c := range punctuation(d.text) {
		switch last := len(keys) - 1; {
		case c == '[' || c == '{':
			keys = append(keys, 0)
			values++
		case c == ',':
			values++
		case last < 0: // the parser will say what is wrong
		case c != ':':
			keys = keys[:last]
		case keys[last] == MaxKeys:
			return new(d.position(i, i+1).Errorf(checkid.Limit, "this object has more than %d keys", MaxKeys).
				WithHint(`check that this is the right file; "gridwright import" reads other layouts`))
		default:
			keys[last]++
		}
		if len(keys) > MaxDepth {
			return new(d.position(i, i+1).Errorf(checkid.Limit, "objects and lists are nested more than %d deep", MaxDepth).
				WithHint("look for opening brackets that were pasted by mistake"))
		}
		if values > MaxValues {
			return new(d.position(i, i+1).Errorf(checkid.Limit, "the file holds more than %d values", MaxValues).
				WithHint("check that this is the right file, and keep one map or level in each"))
		}
	}
	return nil
}

// punctuation yields each bracket, comma and colon that is outside strings and comments.
func punctuation(text string) func(yield func(int, byte) bool) {
	return func(yield func(int, byte) bool) {
		for i := 0; i < len(text); i++ {
			switch c := text[i]; c {
			case '"':
				for i++; i < len(text) && text[i] != '"'; i++ {
					if text[i] == '\\' {
						i++
					}
				}
			case '/':
				i += max(0, commentLength(text[i:])-1)
			case '[', ']', '{', '}', ',', ':':
				if !yield(i, c) {
					return
				}
			}
		}
	}
}

// commentLength returns the length of the comment that text starts with, without
// the line break that ends it, or 0 if there is none.
func commentLength(text string) int {
	switch {
	case strings.HasPrefix(text, "//"):
		if end := strings.IndexAny(text, "\r\n"); end >= 0 {
			return end
		}
	case strings.HasPrefix(text, "/*"):
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return end + len("/**/")
		}
	default:
		return 0
	}
	return len(text)
}

const maxNumberLength = 32

// builder turns hujson's tree into nodes.
type builder struct {
	doc       *Document
	repeated  [][2]*Node // pairs of equal keys
	oversized []*Node
}

func (b *builder) build(v *hujson.Value) *Node {
	n := &Node{doc: b.doc, start: v.StartOffset, end: v.EndOffset}
	switch value := v.Value.(type) {
	case *hujson.Object:
		b.fillObject(n, value)
	case *hujson.Array:
		n.Kind, n.Items = Array, make([]*Node, len(value.Elements))
		for i := range value.Elements {
			n.Items[i] = b.build(&value.Elements[i])
			n.Items[i].parent, n.Items[i].index = n, i
		}
	case hujson.Literal:
		b.fillScalar(n, value)
	}
	return n
}

func (b *builder) fillObject(n *Node, object *hujson.Object) {
	n.Kind, n.Members = Object, make([]Member, 0, len(object.Members))
	seen := make(map[string]*Node, len(object.Members))
	for i := range object.Members {
		key, value := b.build(&object.Members[i].Name), b.build(&object.Members[i].Value)
		key.parent, key.key = n, key
		value.parent, value.key = n, key
		if first := seen[key.Text]; first != nil {
			b.repeated = append(b.repeated, [2]*Node{first, key})
			continue
		}
		seen[key.Text] = key
		n.Members = append(n.Members, Member{key, value})
	}
}

func (b *builder) fillScalar(n *Node, literal hujson.Literal) {
	n.Text = b.doc.text[n.start:n.end]
	switch literal.Kind() {
	case '"':
		n.Kind, n.Text = String, n.Text[1:len(n.Text)-1]
		if strings.Contains(n.Text, `\`) {
			n.Text = literal.String()
		}
		n.Text = norm.NFC.String(n.Text)
	case 't', 'f':
		n.Kind = Bool
	case '0':
		n.Kind = Number
		if !isModest(n.Text) {
			b.oversized = append(b.oversized, n)
		}
	}
}

func isModest(number string) bool {
	if len(number) > maxNumberLength {
		return false
	}
	if e := strings.IndexAny(number, "eE"); e >= 0 {
		if exponent, err := strconv.Atoi(number[e+1:]); err != nil || exponent < -99 || exponent > 99 {
			return false
		}
	}
	f, err := strconv.ParseFloat(number, 64)
	return err == nil && math.Abs(f) < 1e15
}

// maxFaults caps the faults of one kind in one file: nobody reads further, and
// finding each one's column in a file of one long line takes time.
const maxFaults = 200

func capped[T any](faults []T) []T { return slices.Clip(faults[:min(len(faults), maxFaults)]) }
