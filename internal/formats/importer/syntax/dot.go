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
	word := strings.ToLower(p.id().Text)
	if word == "strict" {
		word = strings.ToLower(p.id().Text)
	}
	if word != "graph" && word != "digraph" {
		p.expected(`"graph" or "digraph"`)
	}
	if p.peek() != '{' {
		p.root.Add("id", p.id())
	}
	p.block(dotScope{own: p.root})
	if p.space(); !p.done() {
		p.expected("the end of the file after the graph")
	}
	for _, node := range p.nodes.Items {
		splitPosition(node)
	}
	return p.root, p.fault
}

type dotParser struct {
	scanner
	graph
	known map[string]*Value
}

// dotScope is what holds inside a pair of braces.
type dotScope struct {
	node, edge []*Value // default attributes
	own        *Value   // the graph's or subgraph's own attributes
	depth      int
}

// block reads statements in braces, and returns the nodes that they name.
func (p *dotParser) block(s dotScope) []*Value {
	if s.depth++; s.depth > schema.MaxDepth {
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
	isGroup := p.peek() == '{' || strings.HasPrefix(p.rest(), "subgraph")
	groups := [][]*Value{p.ends(s)}
	for !isGroup && p.takeComma() {
		groups[0] = append(groups[0], p.ends(s)...)
	}
	for p.take("--") || p.take("->") {
		groups = append(groups, p.ends(s))
	}
	attributes := p.attributes()
	if len(groups) == 1 && !isGroup {
		for _, name := range groups[0] {
			p.declare(name, attributes, s.node)
		}
	}
	for i := 1; i < len(groups) && p.fault == nil; i++ {
		for _, from := range groups[i-1] {
			for j := 0; j < len(groups[i]) && p.fault == nil; j++ {
				edge := &Value{Place: from.Place, Kind: Object}
				edge.Add("from", new(*from))
				edge.Add("to", new(*groups[i][j]))
				p.extend(edge, attributes, s.edge)
				p.edges.Items = append(p.edges.Items, edge)
			}
		}
	}
	return slices.Concat(groups...)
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
		if name = p.id(); name.Quoted || !strings.EqualFold(name.Text, "subgraph") {
			for p.take(":") {
				p.id() // a port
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
	return named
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
	p.extend(node, attributes, earlier, defaults)
}

// extend copies attributes into a record. The first of each name wins, and
// those that only style the drawing are left out.
func (p *dotParser) extend(record *Value, lists ...[]*Value) {
	const styles = " shape style fontname fontsize fontcolor penwidth width height fixedsize dir arrowhead pin id "
	p.stop(p.Spend(3, record.Place))
	seen := map[string]bool{}
	for _, list := range lists {
		if p.stop(p.Spend(len(list), record.Place)); p.fault != nil {
			return
		}
		for _, a := range list {
			if name := a.Key.Text; !seen[name] && !strings.Contains(styles, " "+name+" ") && a.Text != `\N` {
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

func (p *dotParser) id() *Value {
	c := p.peek()
	start := p.pos
	switch c {
	case '"':
		v := p.quoted(true)
		v.Typed = true
		return v
	case '<':
		return p.html()
	case '-':
		p.pos++
	}
	if p.word("_.") == "" {
		p.pos = start
		p.expected("a name")
	}
	v := p.scalar(start, p.Text[start:p.pos])
	v.Typed = true
	return v
}

// html reads a label in angle brackets, and keeps the text between its tags.
func (p *dotParser) html() *Value {
	var b strings.Builder
	for start, depth := p.pos, 0; !p.done(); {
		c := p.Text[p.pos]
		p.pos++
		switch {
		case c == '<':
			depth++
		case c == '>':
			if depth--; depth == 0 {
				return p.scalar(start, b.String())
			}
		case depth == 1:
			b.WriteByte(c)
		}
	}
	p.expected(`">"`)
	return &Value{Place: p.At(0, 0)}
}

func splitPosition(node *Value) {
	pos := node.Get("pos")
	x, y, found := strings.Cut(strings.TrimSuffix(pos.Str(), "!"), ",")
	if !found {
		return
	}
	y, wasNegative := strings.CutPrefix(strings.TrimSpace(y), "-")
	if !wasNegative {
		y = "-" + y
	}
	pos.Used = true
	node.Add("x", &Value{Place: pos.Place, Text: strings.TrimSpace(x), Typed: true})
	node.Add("y", &Value{Place: pos.Place, Text: y, Typed: true})
}
