package reduce

import "github.com/gridwright/gridwright/solver/internal/graph"

// voronoi gives each node to its nearest terminal.
type voronoi struct {
	// distance counts the node's own cost, and first is the arc by which the path leaves the terminal.
	distance    []int64
	base, first []int32
}

func newVoronoi(p *Problem) voronoi {
	n := p.Len()
	r := voronoi{graph.Filled(n, graph.Inf), make([]int32, n), graph.Filled(n, int32(-1))}
	var heap graph.Heap
	for _, t := range p.Terminals {
		r.distance[t], r.base[t] = 0, t
		heap.Push(0, t)
	}
	for heap.Len() > 0 {
		distance, v := heap.Pop()
		for i := p.Start[v]; i < p.Start[v+1] && distance == r.distance[v]; i++ {
			a := p.Arcs[i]
			next := distance + a.Cost + p.NodeCost[a.To]
			if next < r.distance[a.To] {
				r.distance[a.To], r.base[a.To], r.first[a.To] = next, r.base[v], r.leaving(v, i)
				heap.Push(next, a.To)
			}
		}
	}
	return r
}

// leaving returns the first arc of the path from v's terminal that goes on along v's arc i.
func (r voronoi) leaving(v, i int32) int32 {
	if r.base[v] == v {
		return i
	}
	return r.first[v]
}

// cut sums up some edges, one of which every path from a terminal to another must take.
type cut struct {
	// arc is the cheapest, and least and second are the two lowest costs.
	arc           int32
	least, second int64
	// path is the cost of a path through arc to another terminal, which is far.
	path int64
	far  int32
}

func (c *cut) add(arc int32, cost int64) (cheapest bool) {
	if cost < c.least {
		c.arc, c.least, c.second = arc, cost, c.least
		return true
	}
	c.second = min(c.second, cost)
	return false
}

// contractShortLinks takes the cheapest edge of a cut into the tree when a whole
// path through it, from the terminal to another, costs no more than the next
// cheapest. A tree without it could swap the edge by which it crosses for that
// path. The cuts are a terminal's own edges, and those that leave its region.
func (d *draft) contractShortLinks() {
	regions := newVoronoi(d.Problem)
	own := graph.Filled(d.Len(), cut{least: graph.Inf, second: graph.Inf, path: graph.Inf})
	outer := append([]cut(nil), own...)
	for _, t := range d.Terminals {
		for i := d.Start[t]; i < d.Start[t+1]; i++ {
			own[t].add(i, d.Arcs[i].Cost)
		}
	}
	for v := range int32(d.Len()) {
		t := regions.base[v]
		for i := d.Start[v]; i < d.Start[v+1]; i++ {
			a := d.Arcs[i]
			if regions.base[a.To] == t {
				continue
			}
			path, far := regions.distance[v]+a.Cost+regions.distance[a.To], regions.base[a.To]
			if outer[t].add(i, a.Cost) {
				outer[t].path, outer[t].far = path, far
			}
			if regions.leaving(v, i) == own[t].arc && path < own[t].path {
				own[t].path, own[t].far = path, far
			}
		}
	}
	// A contraction changes the cuts of the two terminals that it lies between.
	used := make([]bool, d.Len())
	for _, t := range d.Terminals {
		for _, c := range [...]cut{own[t], outer[t]} {
			if !used[t] && c.path < graph.Inf && c.path <= c.second {
				used[t], used[c.far] = true, true
				d.contract(c.arc)
			}
		}
	}
}
