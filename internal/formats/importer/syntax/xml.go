package syntax

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/gridwright/gridwright/schema"
)

// XML reads an XML file as an object that holds its root element. An element
// becomes an object of its attributes and children, or a scalar if it has only
// text. No DTD or external entity is ever opened.
func XML(f *File) (*Value, *Fault) {
	if fault := f.Spend(strings.Count(f.Text, "="), f.At(0, 0)); fault != nil {
		return nil, fault // the decoder would gather a tag's attributes before they could be counted
	}
	d := xml.NewDecoder(strings.NewReader(f.Text))
	d.Entity = xml.HTMLEntity
	d.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	open := []*element{{Value: &Value{Place: f.At(0, 0), Kind: Object}}}
	for {
		start := int(d.InputOffset())
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return open[0].Value, nil
		}
		at, inner := f.At(start, int(d.InputOffset())), open[len(open)-1]
		if err != nil {
			return nil, xmlFault(f.At(int(at.end), int(at.end)), err)
		}
		switch t := token.(type) {
		case xml.StartElement:
			if len(open) > schema.MaxDepth {
				return nil, tooDeep(at)
			}
			if fault := f.Spend(1, at); fault != nil {
				return nil, fault
			}
			e := newElement(t, at)
			inner.Items, open = append(inner.Items, e.Value), append(open, e)
		case xml.CharData:
			inner.text = append(inner.text, t...)
		case xml.EndElement:
			inner.finish()
			open = open[:len(open)-1]
		}
	}
}

func xmlFault(at Place, err error) *Fault {
	message := err.Error()
	if bad, ok := errors.AsType[*xml.SyntaxError](err); ok {
		message = bad.Msg
	}
	return &Fault{Place: at, Message: "this is not XML: " + message,
		Hint: `mend the XML here or just before; write a lone "&" as "&amp;"`}
}

type element struct {
	*Value
	text []byte
}

func newElement(t xml.StartElement, at Place) *element {
	e := &element{Value: &Value{Place: at, Kind: Object, Key: &Value{Place: at, Text: t.Name.Local, Tag: true}}}
	pos := int(at.start)
	for _, a := range t.Attr {
		// The decoder gives no offsets, but each value is the tag's next quoted text.
		text := at.File.Text[:at.end]
		pos += strings.IndexAny(text[pos:], `"'`) + 1
		end := pos + max(0, strings.IndexByte(text[pos:], text[pos-1]))
		if a.Name.Space != "xmlns" && a.Name.Local != "xmlns" && a.Name.Local != "schemaLocation" {
			e.Add(a.Name.Local, NewScalar(at.File.At(pos, end), a.Value))
		}
		pos = min(end+1, len(text))
	}
	return e
}

func (e *element) finish() {
	text := NewScalar(e.Place, string(e.text))
	if len(e.Items) == 0 {
		e.Kind, e.Text = Scalar, text.Text
	} else if text.Text != "" {
		e.Add(TextKey, text)
	}
}

// Named returns the members with a key.
func (v *Value) Named(key string) []*Value {
	var found []*Value
	for _, m := range v.All() {
		if m.Key.Str() == key {
			found = append(found, m)
		}
	}
	return found
}

// Content returns an XML element's text, whether or not it has attributes.
func (v *Value) Content() *Value {
	if v.Is(Scalar) {
		return v
	}
	return v.Get(TextKey)
}

// Find returns the first member with a key at any depth, or nil.
func (v *Value) Find(key string) *Value {
	for _, m := range v.All() {
		if m.Key.Str() == key {
			return m
		}
		if found := m.Find(key); found != nil {
			return found
		}
	}
	return nil
}
