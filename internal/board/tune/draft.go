package tune

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Change is a new cost for a connection.
type Change struct {
	From string `json:"from"`
	To   string `json:"to"`
	Old  int    `json:"old"`
	New  int    `json:"new"`
	// Name words the connection, and Reason is the warning that the change is meant to mend.
	Name   string `json:"name"`
	Reason string `json:"reason"`

	index int
}

// Figure is a new value for something other than a connection.
type Figure struct {
	// Pointer is where the value goes in the map's file.
	Pointer string `json:"pointer"`
	Name    string `json:"name"`
	Old     any    `json:"old"`
	New     any    `json:"new"`
	Reason  string `json:"reason"`

	// says words the change, if its values are too long to read.
	says string
	// cities, if any, get New as their house prices, in place of a change to the rules.
	cities []int
}

// draft is a map with some changes. It never changes itself.
type draft struct {
	base    *maps.Variant
	changes []Change
	figures []Figure
}

// with returns the draft with more changes. One that repeats a connection or figure keeps its first value as Old.
func (d draft) with(s Step) draft {
	d.changes, d.figures = slices.Clone(d.changes), slices.Clone(d.figures)
	for _, c := range s.Changes {
		i := slices.IndexFunc(d.changes, func(o Change) bool { return o.index == c.index })
		if i >= 0 {
			d.changes[i].New = c.New
		} else {
			d.changes = append(d.changes, c)
		}
	}
	d.changes = slices.DeleteFunc(d.changes, func(c Change) bool { return c.Old == c.New })
	for _, f := range s.Figures {
		i := slices.IndexFunc(d.figures, func(o Figure) bool { return o.Pointer == f.Pointer && o.Name == f.Name })
		if i >= 0 {
			d.figures[i].New = f.New
		} else {
			d.figures = append(d.figures, f)
		}
	}
	return d
}

// variant returns the changed map, without reading any file again.
func (d draft) variant() (*maps.Variant, error) {
	board := *d.base.Map
	board.Connections, board.Cities = slices.Clone(board.Connections), slices.Clone(board.Cities)
	for _, c := range d.changes {
		board.Connections[c.index].Cost = c.New
	}
	if len(d.figures) == 0 {
		v := *d.base
		v.Map = &board
		return &v, nil
	}
	for _, f := range d.figures {
		for _, city := range f.cities {
			board.Cities[city].HouseCosts, _ = f.New.([]int)
		}
	}
	var err error
	board.Doc, err = d.setFigures(board.Doc)
	if err != nil {
		return nil, err
	}
	v, diags := board.With(d.base.Expansions...)
	return v, schema.Refuse(diags)
}

// document returns the map's file with the changes, and all else as it was. A connection
// that the file inherits gets an entry of its own.
func (d draft) document() (*schema.Document, error) {
	doc := d.base.Map.Doc
	var edits []schema.Change
	var inherited []any
	own := doc.Root.Get("connections").List()
	for _, c := range d.changes {
		i := slices.IndexFunc(own, func(n *schema.Node) bool {
			from, to := n.Get("from").Str(), n.Get("to").Str()
			return from == c.From && to == c.To || from == c.To && to == c.From
		})
		if i >= 0 {
			edits = append(edits, schema.Change{Pointer: fmt.Sprintf("/connections/%d/cost", i), Value: c.New})
		} else {
			inherited = append(inherited, connection{c.From, c.To, c.New})
		}
	}
	if doc.Root.Get("connections") == nil && len(inherited) > 0 {
		edits, inherited = append(edits, schema.Change{Pointer: "/connections", Value: inherited}), nil
	}
	for _, entry := range inherited {
		edits = append(edits, schema.Change{Pointer: "/connections/-", Value: entry})
	}
	doc, err := doc.SetAll(edits)
	if err != nil {
		return nil, err
	}
	return d.setFigures(doc)
}

type connection struct {
	From string `json:"from"`
	To   string `json:"to"`
	Cost int    `json:"cost"`
}

func (d draft) setFigures(doc *schema.Document) (*schema.Document, error) {
	for _, f := range d.figures {
		if f.cities != nil {
			continue
		}
		// The objects on the way to the value may be missing too.
		pointer, value := f.Pointer, f.New
		for cut := strings.LastIndex(pointer, "/"); doc.Root.Find(pointer[:cut]) == nil; cut = strings.LastIndex(pointer, "/") {
			pointer, value = pointer[:cut], map[string]any{pointer[cut+1:]: value}
		}
		var err error
		doc, err = doc.Set(pointer, value)
		if err != nil {
			return nil, err
		}
	}
	return doc, nil
}
