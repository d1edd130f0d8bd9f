package narrow

import (
	"context"
	"slices"

	"github.com/gridwright/gridwright/solver/internal/graph"
	"github.com/gridwright/gridwright/solver/internal/reduce"
)

// MaxWidth is the most nodes that a bag can hold.
const MaxWidth = 32

// Plan is a tree decomposition, in the form of an order in which to retire the
// nodes. Retiring a node makes its neighbours neighbours of each other.
type Plan struct {
	p    *reduce.Problem
	drop []bool
	// order ends with the root, and place is each node's position in it.
	order, place []int32
	// border holds each node's neighbours when it retires. With the node they make its bag.
	border [][]int32
	// Width is the size of the largest bag.
	Width int
	// Work counts steps, each about the time of looking at an arc.
	Work int64
}

// planner retires first the nodes that add the fewest new neighbours.
type planner struct {
	*Plan
	root  int32
	key   []int64
	queue graph.Heap
	// seen marks a node with the stamp of the last scan that met it.
	seen  []int64
	stamp int64
}

// NewPlan decomposes a problem, without the edges whose arcs are both dropped.
// It returns false if it finds no decomposition of at most MaxWidth within the
// given work, or if ctx ends.
func NewPlan(ctx context.Context, p *reduce.Problem, root int32, drop []bool, work int64) (*Plan, bool) {
	n := p.Len()
	plan := &Plan{p: p, drop: drop, place: graph.Filled(n, int32(n)), border: make([][]int32, n)}
	b := planner{Plan: plan, root: root, key: make([]int64, n), seen: make([]int64, n)}
	b.listNeighbours()
	for v := range int32(n) {
		if len(b.border[v]) > 0 || p.IsTerminal[v] {
			b.rate(v)
		}
	}
	for b.queue.Len() > 0 {
		key, v := b.queue.Pop()
		if key != b.key[v] || b.place[v] < int32(n) {
			continue
		}
		if len(b.border[v]) >= MaxWidth || b.Work > work || ctx.Err() != nil {
			return plan, false
		}
		b.retire(v)
	}
	b.retire(root)
	return plan, true
}

func (b *planner) listNeighbours() {
	p := b.p
	heads := make([]int32, 0, len(p.Arcs))
	for v := range int32(p.Len()) {
		from := len(heads)
		b.stamp++
		for i := p.Start[v]; i < p.Start[v+1]; i++ {
			a := p.Arcs[i]
			if b.seen[a.To] != b.stamp && (!b.drop[i] || !b.drop[a.Back]) {
				heads, b.seen[a.To] = append(heads, a.To), b.stamp
			}
		}
		b.border[v] = slices.Clip(heads[from:])
	}
	b.Work += int64(len(p.Arcs))
}

func (b *planner) scan(nodes []int32) {
	b.stamp++
	for _, v := range nodes {
		b.seen[v] = b.stamp
	}
	b.Work += int64(len(nodes))
}

// rate queues a node by the pairs of its neighbours that are not yet neighbours.
func (b *planner) rate(v int32) {
	if v == b.root {
		return
	}
	degree := int64(len(b.border[v]))
	missing := degree * (degree - 1)
	if degree > 2 && degree < MaxWidth {
		b.scan(b.border[v])
		for _, u := range b.border[v] {
			// A hub's list is too long to read for each of its neighbours.
			list := b.border[u][:min(len(b.border[u]), 4*MaxWidth)]
			for _, w := range list {
				if b.seen[w] == b.stamp {
					missing--
				}
			}
			b.Work += int64(len(list) / 2)
		}
	}
	b.key[v] = (missing+degree)<<20 + degree
	b.queue.Push(b.key[v], v)
	b.Work += 8
}

func (b *planner) retire(v int32) {
	b.place[v], b.order = int32(len(b.order)), append(b.order, v)
	b.Width = max(b.Width, len(b.border[v])+1)
	for _, u := range b.border[v] {
		list := b.border[u]
		b.scan(list)
		list[slices.Index(list, v)] = list[len(list)-1]
		list = list[:len(list)-1]
		for _, w := range b.border[v] {
			if w != u && b.seen[w] != b.stamp {
				list = append(list, w)
			}
		}
		b.border[u] = list
	}
	for _, u := range b.border[v] {
		b.rate(u)
	}
}
