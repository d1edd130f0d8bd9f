package syntax

import "cmp"

// graph is the tree that the graph formats are read into: an object with a list
// of "nodes", a list of "edges", and the graph's own attributes.
type graph struct{ root, nodes, edges *Value }

func newGraph(at Place) graph {
	g := graph{&Value{Place: at, Kind: Object}, &Value{Place: at, Kind: List}, &Value{Place: at, Kind: List}}
	g.root.Add("nodes", g.nodes)
	g.root.Add("edges", g.edges)
	return g
}

// GraphML turns a graphml element into plain records, with each piece of data
// under the name that its key declares. It understands what Gephi and yEd add.
func GraphML(document *Value) (*Value, *Fault) {
	g := graphML{graph: newGraph(document.Place), keys: map[string]*Value{}, fills: map[*Value]*Value{}}
	for _, key := range document.Named("key") {
		g.keys[key.Get("id").Str()] = key
		if key.Get("default") != nil {
			g.defaults = append(g.defaults, key)
		}
	}
	for _, inner := range document.Named("graph") {
		g.fill(g.root, inner, "graph")
		g.read(inner, nil)
	}
	if g.isGephi() {
		for _, node := range g.nodes.Items {
			g.fromGephi(node)
		}
	}
	g.addFills()
	return g.root, g.fault
}

type graphML struct {
	graph
	keys     map[string]*Value
	defaults []*Value
	fills    map[*Value]*Value // the colour in which each node is drawn
	fault    *Fault
}

// read adds a graph's nodes and edges. A node that holds a graph is a region.
func (g *graphML) read(inner, region *Value) {
	for _, e := range inner.All() {
		record := &Value{Place: e.Place, Kind: Object}
		switch tag := e.Key.Text; tag {
		case "node":
			g.fill(record, e, tag, "id")
			if nested := e.Get("graph"); nested != nil {
				g.read(nested, cmp.Or(record.Get("label"), record.Get("name"), record.Get("id")))
				continue
			}
			if region != nil && record.Get("region") == nil {
				record.Add("region", NewScalar(region.Place, region.Text))
			}
			g.nodes.Items = append(g.nodes.Items, record)
		case "hyperedge", "locator":
			g.fault = cmp.Or(g.fault, &Fault{Place: e.Place, Message: "GraphML's " + tag + " is not read",
				Hint: "write each connection as an edge between two nodes of this file"})
		case "edge":
			g.fill(record, e, "edge", "source", "target", "weight", "cost")
			g.edges.Items = append(g.edges.Items, record)
		}
	}
}

func (g *graphML) fill(record, e *Value, tag string, attributes ...string) {
	add := func(name string, v *Value) {
		if !v.Empty() {
			record.Add(name, &Value{Place: v.Place, Text: v.Text, Typed: true})
		}
	}
	for _, name := range attributes {
		add(name, e.Get(name))
	}
	given := map[*Value]bool{}
	for _, data := range e.Named("data") {
		key := g.keys[data.Get("key").Str()]
		given[key] = true
		name := cmp.Or(key.Get("attr.name").Str(), data.Get("key").Str())
		if name == "id" && tag == "node" || tag == "edge" && (name == "source" || name == "target") {
			name = "data named " + name // the graph is made of the attributes, not of these
		}
		add(name, data.Content())
		g.fromYEd(record, data)
	}
	g.fault = cmp.Or(g.fault, e.File.Spend(len(g.defaults), e.Place))
	if g.fault != nil {
		return
	}
	for _, key := range g.defaults {
		name, scope := cmp.Or(key.Get("attr.name").Str(), key.Get("id").Str()), cmp.Or(key.Get("for").Str(), "all")
		if !given[key] && e.Get(name) == nil && (scope == tag || scope == "all") {
			add(name, key.Get("default").Content())
		}
	}
}
