package schema

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"
)

// Set returns the document with the value at a JSON Pointer replaced by v, which
// is encoded as encoding/json would. A key that is missing is added to its
// object, and the index "-" appends to a list. Comments and all other bytes stay
// as they are, except for comments inside the value that is replaced.
func (d *Document) Set(pointer string, v any) (*Document, error) {
	return d.SetAll([]Change{{pointer, v}})
}

// planSet returns the splices that set a value, in the order of the file.
func (d *Document) planSet(pointer string, v any) ([]splice, error) {
	if old := d.Root.Find(pointer); old != nil {
		text, err := d.render(v, old.parent, old.Key().Text, old.start)
		return []splice{{old.start, old.end, text}}, err
	}
	cut := strings.LastIndexByte(pointer, '/')
	parent, key := d.Root.Find(pointer[:max(cut, 0)]), pointerUnescaper.Replace(pointer[cut+1:])
	if cut < 0 || !parent.Is(Object) && (!parent.Is(Array) || key != "-") {
		return nil, fmt.Errorf("%s has no place %s", d.Name, pointer)
	}
	return d.add(parent, key, v)
}

// Remove returns the document without the value at a JSON Pointer, and without
// its line if that leaves it empty. Comments around the value stay.
func (d *Document) Remove(pointer string) (*Document, error) {
	n := d.Root.Find(pointer)
	if n == nil || n.parent == nil {
		return nil, fmt.Errorf("%s has no value at %s", d.Name, pointer)
	}
	return d.splice(d.planRemove(n)...)
}

// planRemove returns the splices that take a value out of its parent, in the order of the file.
func (d *Document) planRemove(n *Node) []splice {
	start, end := n.Key().start, n.end
	var before []splice
	if comma := d.commaAfter(end); comma >= 0 {
		if strings.TrimSpace(d.text[end:comma]) != "" {
			return []splice{{start, end, ""}, {comma, comma + 1, ""}}
		}
		end = len(d.text) - len(strings.TrimLeft(d.text[comma+1:], " \t"))
	} else if siblings := children(n.parent); len(siblings) > 1 {
		// Do not leave a trailing comma in a file that had none.
		comma := d.commaAfter(siblings[len(siblings)-2].end)
		if strings.Trim(d.text[comma+1:start], " \t") == "" {
			start = comma
		} else {
			before = []splice{{comma, comma + 1, ""}}
		}
	}
	last := d.lineOf(end)
	if d.startsLine(start) && last+1 < len(d.lines) && strings.TrimSpace(d.text[end:d.lines[last+1]]) == "" {
		start, end = d.lines[d.lineOf(start)], d.lines[last+1]
	}
	return append(before, splice{start, end, ""})
}

// add puts a new last entry into a container, in the style of the one before it.
func (d *Document) add(parent *Node, key string, v any) ([]splice, error) {
	siblings := children(parent)
	anchor := parent
	if len(siblings) > 0 {
		anchor = siblings[len(siblings)-1]
	}
	text, err := d.render(v, parent, key, anchor.Key().start)
	if err != nil {
		return nil, err
	}
	if parent.Kind == Object {
		name, _ := plainJSON(key) // a string always encodes
		text = string(name) + ": " + text
	}
	if len(siblings) == 0 {
		return []splice{d.addFirst(parent, text)}, nil
	}
	if !d.startsLine(anchor.Key().start) {
		return []splice{{anchor.end, anchor.end, ", " + text}}, nil
	}
	text = d.newline() + d.indentAt(anchor.Key().start) + text
	if comma := d.commaAfter(anchor.end); comma >= 0 {
		at := d.pastComments(comma + 1)
		return []splice{{at, at, text + ","}}, nil
	}
	at := d.pastComments(anchor.end)
	return []splice{{anchor.end, anchor.end, ","}, {at, at, text}}, nil
}

// addFirst fills an empty container. A top-level list holds records, which get a line each.
func (d *Document) addFirst(parent *Node, text string) splice {
	if parent.Kind == Array && parent.parent == d.Root && d.startsLine(parent.Key().start) {
		outer := d.newline() + d.indentAt(parent.start)
		text = outer + indentStep + strings.ReplaceAll(text, d.newline(), d.newline()+indentStep)
		if parent.end-parent.start == len("[]") {
			text += outer
		}
	}
	return splice{parent.start + 1, parent.start + 1, text}
}

// render lays v out for a place inside parent, on the line that holds offset.
func (d *Document) render(v any, parent *Node, key string, offset int) (string, error) {
	text, err := plainJSON(v)
	if err != nil {
		return "", err
	}
	tree, err := hujson.Parse(text)
	if err != nil {
		return "", err
	}
	var at place
	for n := parent; n != nil; n = n.parent {
		at.depth++
	}
	if parent.Is(Object) {
		at.key = `"` + key + `"`
	}
	at.column = at.depth*len(indentStep) + len(at.key) + len(": ")
	var p printer
	p.value(&tree, at)
	standard := "\n" + strings.Repeat(indentStep, at.depth)
	return strings.ReplaceAll(p.String(), standard, d.newline()+d.indentAt(offset)), nil
}

func children(n *Node) []*Node {
	values := n.Items
	for _, m := range n.Members {
		values = append(values, m.Value)
	}
	return values
}

func (d *Document) indentAt(offset int) string {
	line := d.line(d.lineOf(offset))
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (d *Document) startsLine(offset int) bool {
	return offset-d.lines[d.lineOf(offset)] == len(d.indentAt(offset))
}

// commaAfter returns the offset of the comma that follows the value ending at offset, or -1.
func (d *Document) commaAfter(offset int) int {
	for i, c := range punctuation(d.text[offset:]) {
		if c == ',' {
			return offset + i
		}
		break
	}
	return -1
}

// pastComments skips the comments that follow offset on its line.
func (d *Document) pastComments(offset int) int {
	for {
		rest := strings.TrimLeft(d.text[offset:], " \t")
		length := commentLength(rest)
		if length == 0 {
			return offset
		}
		offset = len(d.text) - len(rest) + length
	}
}

type splice struct {
	start, end int
	text       string
}

// splice applies changes, given in the order of the file, and parses the result.
func (d *Document) splice(changes ...splice) (*Document, error) {
	var b strings.Builder
	done := 0
	for _, c := range changes {
		b.WriteString(d.text[done:c.start] + c.text)
		done = c.end
	}
	b.WriteString(d.text[done:])
	edited, diags := newDocument(d.Name, b.String(), d.encoding).parse()
	if edited == nil {
		return nil, errors.New("the edit would break the file: " + diags[0].Message)
	}
	return edited, nil
}
