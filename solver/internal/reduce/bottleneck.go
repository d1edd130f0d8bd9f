package reduce

import (
	"context"
	"slices"

	"github.com/gridwright/gridwright/solver/internal/graph"
)

// walker measures bottleneck distances. A walk falls into legs at the terminals
// that it passes, and a leg costs its edges and inner nodes. The bottleneck
// distance of two nodes is the least, over the walks between them, of the dearest
// leg. If a tree is cut in two between those nodes, some leg joins the halves again.
type walker struct {
	*draft
	// leg holds the least cost of the last leg with which the search has left each node.
	leg     []int64
	touched []int32
	steps   []step
	heap    graph.Heap
}

type step struct {
	node int32
	leg  int64
}

// mostSteps keeps a search local. One that ends early only misses a reduction.
const mostSteps = 48

func newWalker(d *draft) *walker { return &walker{draft: d, leg: graph.Filled(d.Len(), graph.Inf)} }

// distance returns a bottleneck of some walk that is at most limit, or else Inf.
func (w *walker) distance(from, to int32, limit int64) int64 {
	defer w.forget()
	w.steps = append(w.steps, step{from, 0})
	w.heap.Push(0, 0)
	for w.heap.Len() > 0 {
		dearest, i := w.heap.Pop()
		s := w.steps[i]
		if s.node == to {
			return dearest
		}
		if s.leg >= w.leg[s.node] || len(w.steps) > mostSteps {
			continue
		}
		w.leg[s.node], w.touched = s.leg, append(w.touched, s.node)
		for j := w.Start[s.node]; j < min(w.Start[s.node+1], w.Start[s.node]+mostSteps); j++ {
			a := w.Arcs[j]
			leg := s.leg + a.Cost
			if leg > limit || w.dropped[j] {
				continue
			}
			next := step{a.To, leg + w.NodeCost[a.To]}
			if w.IsTerminal[a.To] {
				next.leg = 0
			}
			if next.leg < w.leg[a.To] {
				w.heap.Push(max(dearest, leg), int32(len(w.steps)))
				w.steps = append(w.steps, next)
			}
		}
	}
	return graph.Inf
}

func (w *walker) forget() {
	for _, v := range w.touched {
		w.leg[v] = graph.Inf
	}
	w.touched, w.steps = w.touched[:0], w.steps[:0]
	w.heap.Clear()
}

// dropLongEdges deletes each edge that costs at least the bottleneck distance
// of its ends without it. A walk never uses an edge that is already deleted, so
// of two edges that can stand in for each other, one stays.
func (d *draft) dropLongEdges(ctx context.Context) {
	w := newWalker(d)
	for v := int32(0); v < int32(d.Len()) && ctx.Err() == nil; v++ {
		for i := d.Start[v]; i < d.Start[v+1]; i++ {
			a := d.Arcs[i]
			if a.To < v {
				continue
			}
			d.dropped[i], d.dropped[a.Back] = true, true
			if w.distance(v, a.To, a.Cost) <= a.Cost || w.distance(a.To, v, a.Cost) <= a.Cost {
				d.changed = true
			} else {
				d.dropped[i], d.dropped[a.Back] = false, false
			}
		}
	}
}

// bypassJunctions replaces each node of degree 3 that is never needed as a
// junction with the three paths through it. That is so if two walks that avoid
// it join its neighbours for no more than it costs with its edges.
func (d *draft) bypassJunctions(ctx context.Context) {
	w := newWalker(d)
	// Each bypass adds its star's cost to the graph's, which later stages need room to shift.
	room := int64(1) << 51
	for _, a := range d.Arcs {
		room -= a.Cost
	}
	var bypassed []int32
	for v := int32(0); v < int32(d.Len()) && ctx.Err() == nil; v++ {
		arcs := d.Out(v)
		if len(arcs) != 3 || d.IsTerminal[v] || d.pinned[v] {
			continue
		}
		star := d.NodeCost[v] + arcs[0].Cost + arcs[1].Cost + arcs[2].Cost
		if 6*star <= room && w.needless(v, star) {
			bypassed, room = append(bypassed, v), room-6*star
			for _, a := range arcs {
				d.pinned[a.To] = true
			}
		}
	}
	for _, v := range bypassed {
		for n := range int32(3) {
			i, j := d.Start[v]+n, d.Start[v]+(n+1)%3
			a, b := d.Arcs[i], d.Arcs[j]
			inner := d.step.join(d.step.join(d.bundleOfArc(i), d.bundleOfArc(j)), d.nodeBundle[v])
			d.added = append(d.added, link{graph.Edge{U: a.To, V: b.To, Cost: a.Cost + d.NodeCost[v] + b.Cost}, inner})
			d.dropArc(i)
		}
		d.degree[v] = -1
	}
}

func (w *walker) needless(v int32, star int64) bool {
	arcs := w.Out(v)
	hide := func(hidden bool) {
		for _, a := range arcs {
			w.dropped[a.Back] = hidden
		}
	}
	hide(true)
	defer hide(false)
	var apart [3]int64
	for i, a := range arcs {
		apart[i] = w.distance(a.To, arcs[(i+1)%3].To, star)
	}
	slices.Sort(apart[:])
	return apart[0]+apart[1] <= star
}
