package syntax

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/gridwright/gridwright/schema"
)

// TOML reads a TOML file. A key that is given twice stays twice.
func TOML(f *File) (*Value, *Fault) {
	if fault := checkBrackets(f); fault != nil {
		return nil, fault
	}
	t := tomlReader{file: f, tables: map[tableKey]*Value{}}
	t.parser.Reset([]byte(f.Text))
	root := &Value{Place: f.At(0, 0), Kind: Object}
	table, depth := root, 0
	for t.fault == nil && t.parser.NextExpression() {
		n := t.parser.Expression()
		if n.Kind == unstable.KeyValue {
			t.assign(table, n, depth)
			continue
		}
		keys := t.keys(n, 0)
		table, depth = t.open(root, keys, n.Kind == unstable.ArrayTable), len(keys)
	}
	if bad, ok := errors.AsType[*unstable.ParserError](t.parser.Error()); ok && t.fault == nil {
		// The highlight is a slice of the input, so their capacities give its offset.
		at := min(max(cap(t.parser.Data())-cap(bad.Highlight), 0), len(f.Text))
		t.fault = &Fault{Place: f.At(at, at), Message: "this is not TOML: " + bad.Message,
			Hint: "mend the TOML here, or name the right format with --from"}
	}
	return root, t.fault
}

// checkBrackets enforces the limits before a library parser builds its tree. It
// does not tell strings from structure, which is close enough for a limit.
func checkBrackets(f *File) *Fault {
	depth := 0
	for i := range len(f.Text) {
		switch f.Text[i] {
		case '[', '{':
			depth++
			if depth > schema.MaxDepth {
				return tooDeep(f.At(i, i+1))
			}
		case ']', '}':
			depth = max(0, depth-1)
		case ',', '=', '.':
		default:
			continue
		}
		if fault := f.Spend(1, f.At(i, i+1)); fault != nil {
			return fault
		}
	}
	return nil
}

type tableKey struct {
	parent *Value
	name   string
}

type tomlReader struct {
	file   *File
	parser unstable.Parser
	tables map[tableKey]*Value
	fault  *Fault
}

func (t *tomlReader) scalar(n *unstable.Node) *Value {
	start := int(n.Raw.Offset)
	return NewScalar(t.file.At(start, start+int(n.Raw.Length)), string(n.Data))
}

// keys returns the parts of a dotted key that stands at some depth.
func (t *tomlReader) keys(n *unstable.Node, depth int) []*Value {
	var keys []*Value
	for parts := n.Key(); parts.Next(); {
		keys = append(keys, t.scalar(parts.Node()))
		if depth+len(keys) > schema.MaxDepth {
			t.fault = tooDeep(keys[0].Place)
			break
		}
	}
	return keys
}

// open returns the table at a path, and makes it if need be.
func (t *tomlReader) open(table *Value, path []*Value, newItem bool) *Value {
	for i, key := range path {
		appending := newItem && i == len(path)-1
		next := t.tables[tableKey{table, key.Text}]
		if next == nil || appending && next.Kind != List {
			next = &Value{Place: key.Place, Kind: Object, Key: key}
			table.Items = append(table.Items, next)
			t.tables[tableKey{table, key.Text}] = next
		}
		if appending {
			next.Kind = List
			next.Items = append(next.Items, &Value{Place: key.Place, Kind: Object})
		}
		table = next
		if next.Kind == List {
			table = next.Items[len(next.Items)-1]
		}
	}
	return table
}

func (t *tomlReader) assign(table *Value, n *unstable.Node, depth int) {
	keys := t.keys(n, depth)
	if t.fault != nil {
		return
	}
	last := len(keys) - 1
	table = t.open(table, keys[:last], false)
	v := t.value(n.Value(), keys[last].Place, depth+len(keys))
	v.Key = keys[last]
	table.Items = append(table.Items, v)
}

func (t *tomlReader) value(n *unstable.Node, near Place, depth int) *Value {
	if n.Kind != unstable.Array && n.Kind != unstable.InlineTable {
		v := t.scalar(n)
		v.Typed = n.Kind == unstable.Integer || n.Kind == unstable.Float
		if v.Typed {
			v.Text = strings.ReplaceAll(v.Text, "_", "")
		}
		if n.Raw.Length == 0 {
			v.Place = near
		}
		return v
	}
	v := &Value{Place: near, Kind: List}
	if depth > schema.MaxDepth {
		t.fault = tooDeep(near)
	}
	for items := n.Children(); t.fault == nil && items.Next(); {
		if n.Kind == unstable.InlineTable {
			v.Kind = Object
			t.assign(v, items.Node(), depth)
		} else {
			v.Items = append(v.Items, t.value(items.Node(), near, depth+1))
		}
	}
	if len(v.Items) > 0 {
		v.Place = v.Items[0].Place
	}
	return v
}
