package reduce

import "github.com/gridwright/gridwright/solver/internal/graph"

// link is an edge of the problem being built.
type link struct {
	graph.Edge
	bundle bundle
}

// build makes the new problem, with chains of degree-2 nodes folded into
// edges. It reports whether it met loops or parallel edges, whose removal
// lowers degrees again.
func (d *draft) build() (p *Problem, parallel bool) {
	p = &Problem{Offset: d.offset, fixed: d.taken, history: d.step}
	id, costs := d.number(p)
	all := d.links(id)
	links := cheapestLinks(all, len(costs))
	edges := make([]graph.Edge, len(links))
	for i, l := range links {
		edges[i] = l.Edge
	}
	p.Graph = graph.New(costs, edges)
	p.arcBundle = make([]bundle, len(p.Arcs))
	next := append([]int32(nil), p.Start...)
	for _, l := range links {
		p.arcBundle[next[l.U]], p.arcBundle[next[l.V]] = l.bundle, l.bundle
		next[l.U]++
		next[l.V]++
	}
	return p, len(links) < len(all)
}

// number gives p its nodes, and returns each old node's new number or -1.
func (d *draft) number(p *Problem) (id []int32, costs []int64) {
	id = graph.Filled(d.Len(), int32(-1))
	costs = make([]int64, 0, d.Len())
	p.nodeBundle, p.IsTerminal = make([]bundle, 0, d.Len()), make([]bool, 0, d.Len())
	for v := range int32(d.Len()) {
		if d.degree[v] < 0 || d.foldable(v) {
			continue
		}
		if leader := d.groups.Find(v); leader != v {
			id[v] = id[leader]
			p.fixed = d.step.join(p.fixed, d.nodeBundle[v])
			continue
		}
		id[v] = int32(len(costs))
		cost := d.NodeCost[v]
		if d.terminal[v] {
			cost = 0
			p.Terminals = append(p.Terminals, id[v])
		}
		costs = append(costs, cost)
		p.nodeBundle = append(p.nodeBundle, d.nodeBundle[v])
		p.IsTerminal = append(p.IsTerminal, d.terminal[v])
	}
	return id, costs
}

// links follows every arc out of a kept node to the next kept node.
func (d *draft) links(id []int32) []link {
	links := make([]link, 0, len(d.Arcs)/2)
	for v := range int32(d.Len()) {
		if id[v] < 0 {
			continue
		}
		for i := d.Start[v]; i < d.Start[v+1]; i++ {
			if d.dropped[i] {
				continue
			}
			a := d.Arcs[i]
			cost, inner := a.Cost, d.bundleOfArc(i)
			for id[a.To] < 0 {
				j := d.liveArc(a.To, a.Back)
				cost += d.NodeCost[a.To] + d.Arcs[j].Cost
				inner = d.step.join(d.step.join(inner, d.nodeBundle[a.To]), d.bundleOfArc(j))
				a = d.Arcs[j]
			}
			d.dropped[a.Back] = true // so that the far end does not walk back
			links = append(links, link{graph.Edge{U: min(id[v], id[a.To]), V: max(id[v], id[a.To]), Cost: cost}, inner})
		}
	}
	for _, l := range d.added {
		l.U, l.V = min(id[l.U], id[l.V]), max(id[l.U], id[l.V])
		links = append(links, l)
	}
	return links
}

// cheapestLinks leaves out loops and the dearer of parallel links.
func cheapestLinks(links []link, nodes int) []link {
	first, next := graph.Filled(nodes, int32(-1)), make([]int32, len(links))
	for i := len(links) - 1; i >= 0; i-- {
		next[i], first[links[i].U] = first[links[i].U], int32(i)
	}
	kept := make([]link, 0, len(links))
	at := graph.Filled(nodes, int32(-1))
	for u := range int32(nodes) {
		from := int32(len(kept))
		for i := first[u]; i >= 0; i = next[i] {
			switch l := links[i]; {
			case l.V == u:
			case at[l.V] < from:
				at[l.V] = int32(len(kept))
				kept = append(kept, l)
			case l.Cost < kept[at[l.V]].Cost:
				kept[at[l.V]] = l
			}
		}
	}
	return kept
}
