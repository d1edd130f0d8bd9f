package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/schema"
)

// DOT reads a Graphviz graph into the same records as [GraphML]. A cluster is
// the region of its nodes, and "pos" becomes x and y with y growing downwards.
// It is parsed here because the libraries keep no positions.
func DOT(f *File) (*Value, *Fault) {
	p := dotParser{scanner: scanner{File: f, format: "DOT"}, graph: newGraph(f.At(0, 0)), known: map[string]*Value{}}
	p.born, p.edgeOf = map[string][]*Value{}, map[[3]string]*Value{}
	word := strings.ToLower(p.id().Text)
	p.strict = word == "strict"
	if p.strict {
		word = strings.ToLower(p.id().Text)
	}
	if word != "graph" && word != "digraph" {
		p.expected(`"graph" or "digraph"`)
	}
	p.directed = word == "digraph"
	if p.peek() != '{' {
		p.root.Add("id", p.id())
	}
	p.block(dotScope{own: p.root})
	p.space()
	if !p.done() {
		p.expected("the end of the file after the graph")
	}
	p.finish()
	return p.root, p.fault
}

type dotParser struct {
	scanner
	graph
	strict, directed bool
	known            map[string]*Value
	// born holds the defaults where each node was first named, which are the only ones that it gets.
	born  map[string][]*Value
	named []*Value
	// edgeOf finds an edge by its ends and key, where the language makes them one.
	edgeOf map[[3]string]*Value
}

// dotScope is what holds inside a pair of braces.
type dotScope struct {
	node, edge []*Value // default attributes
	own        *Value   // the graph's or subgraph's own attributes
	depth      int
}

// block reads statements in braces, and returns the nodes that they name.
func (p *dotParser) block(s dotScope) []*Value {
	s.depth++
	if s.depth > schema.MaxDepth {
		p.stop(tooDeep(p.At(p.pos, p.pos)))
	}
	if !p.take("{") {
		p.expected(`"{"`)
	}
	var named []*Value
	for p.fault == nil && !p.take("}") {
		named = append(named, p.statement(&s)...)
		_ = p.take(";") || p.take(",")
	}
	return named
}

func (p *dotParser) statement(s *dotScope) []*Value {
	if start := p.pos; p.peek() != '{' {
		first := p.id()
		switch keyword := strings.ToLower(first.Text); {
		case p.take("="):
			s.own.Add(first.Text, p.id())
			return nil
		case first.Quoted:
		case keyword == "node":
			s.node = append(p.attributes(), s.node...)
			p.stop(p.Spend(len(s.node), first.Place))
			return nil
		case keyword == "edge":
			s.edge = append(p.attributes(), s.edge...)
			p.stop(p.Spend(len(s.edge), first.Place))
			return nil
		case keyword == "graph":
			s.own.Items = append(s.own.Items, p.attributes()...)
			return nil
		}
		if p.fault == nil {
			p.pos = start
		}
	}
	return p.chain(*s)
}

// chain reads a node statement, or edges such as a -- b -- {c d}.
func (p *dotParser) chain(s dotScope) []*Value {
	isGroup := p.atSubgraph()
	groups := [][]*Value{p.endList(s)}
	for p.take("--") || p.take("->") {
		groups = append(groups, p.endList(s))
	}
	attributes := p.attributes()
	if len(groups) == 1 && !isGroup {
		for _, name := range groups[0] {
			p.declare(name, attributes, nil)
		}
	}
	for i := 1; i < len(groups) && p.fault == nil; i++ {
		for _, from := range groups[i-1] {
			for j := 0; j < len(groups[i]) && p.fault == nil; j++ {
				p.join(from, groups[i][j], attributes, s.edge)
			}
		}
	}
	return slices.Concat(groups...)
}

// join makes an edge, or adds to the one that a strict graph or a key says it is.
func (p *dotParser) join(from, to *Value, attributes, defaults []*Value) {
	id := [3]string{from.Text, to.Text}
	if !p.directed {
		slices.Sort(id[:2])
	}
	if !p.strict {
		id[2] = (&Value{Items: attributes}).Get("key").Str()
	}
	if edge := p.edgeOf[id]; edge != nil && (p.strict || id[2] != "") {
		earlier := edge.Items[2:]
		edge.Items = edge.Items[:2:2]
		p.extend(edge, attributes, earlier)
		return
	}
	edge := &Value{Place: from.Place, Kind: Object}
	edge.Add("source", new(*from))
	edge.Add("target", new(*to))
	p.extend(edge, attributes, defaults)
	p.edgeOf[id], p.edges.Items = edge, append(p.edges.Items, edge)
}

func (p *dotParser) atSubgraph() bool {
	return p.peek() == '{' || strings.EqualFold(p.rest()[:min(len(p.rest()), len("subgraph"))], "subgraph")
}

// endList reads a subgraph, or nodes between commas.
func (p *dotParser) endList(s dotScope) []*Value {
	isGroup := p.atSubgraph()
	named := p.ends(s)
	for !isGroup && p.takeComma() {
		named = append(named, p.ends(s)...)
	}
	return named
}

// takeComma consumes the comma between the nodes of a list, but not one that ends a line or a block.
func (p *dotParser) takeComma() bool {
	if p.peek() != ',' {
		return false
	}
	if next := strings.TrimLeft(p.rest()[1:], " \t"); next == "" || next[0] == '\n' || next[0] == '}' {
		return false
	}
	return p.take(",")
}

func (p *dotParser) ends(s dotScope) []*Value {
	name := &Value{}
	if p.peek() != '{' {
		name = p.id()
		if name.Quoted || !strings.EqualFold(name.Text, "subgraph") {
			for p.take(":") {
				p.id() // a port
			}
			if _, seen := p.born[name.Text]; !seen {
				p.born[name.Text], p.named = s.node, append(p.named, name)
			}
			return []*Value{name}
		}
		if p.peek() != '{' {
			name = p.id()
		}
	}
	s.own = &Value{Kind: Object}
	named := p.block(s)
	if rest, isCluster := strings.CutPrefix(name.Text, "cluster"); isCluster {
		region := NewScalar(name.Place, cmp.Or(s.own.Get("label").Str(), strings.Trim(rest, "_- "), name.Text))
		region.Key = NewScalar(name.Place, "region")
		for _, node := range named {
			p.declare(node, nil, []*Value{region})
		}
	}
	// A subgraph is a set, so an edge to it reaches each node once.
	seen := map[string]bool{}
	return slices.DeleteFunc(named, func(node *Value) bool {
		again := seen[node.Text]
		seen[node.Text] = true
		return again
	})
}

// declare makes a node or adds to it. Later attributes replace earlier ones, and defaults don't.
func (p *dotParser) declare(name *Value, attributes, defaults []*Value) {
	node := p.known[name.Text]
	if node == nil {
		node = &Value{Place: name.Place, Kind: Object}
		node.Add("id", new(*name))
		p.known[name.Text], p.nodes.Items = node, append(p.nodes.Items, node)
	}
	earlier := node.Items[1:]
	node.Items = node.Items[:1:1]
	p.extend(node, attributes, earlier, p.born[name.Text], defaults)
}

// extend copies attributes into a record. The first of each name wins.
func (p *dotParser) extend(record *Value, lists ...[]*Value) {
	p.stop(p.Spend(3, record.Place))
	seen := map[string]bool{"id": true} // that attribute is for SVG
	for _, list := range lists {
		p.stop(p.Spend(len(list), record.Place))
		if p.fault != nil {
			return
		}
		for _, a := range list {
			name := a.Key.Text
			if !seen[name] {
				seen[name] = true
				record.Items = append(record.Items, new(*a))
			}
		}
	}
}

// attributes reads lists in brackets, and returns the last attribute first, since it wins.
func (p *dotParser) attributes() []*Value {
	var all Value
	for p.take("[") {
		for p.fault == nil && !p.take("]") {
			key := p.id()
			if !p.take("=") {
				p.expected(`"="`)
			}
			all.Add(key.Text, p.id())
			_ = p.take(",") || p.take(";")
		}
	}
	slices.Reverse(all.Items)
	return all.Items
}
