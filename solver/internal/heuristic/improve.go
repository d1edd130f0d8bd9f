package heuristic

import (
	"context"
	"slices"
)

// shape is the current tree laid out for local search.
type shape struct {
	// used marks both arcs of each tree edge.
	used []bool
	// order lists the nodes so that each subtree is order[first[v]:end[v]].
	order      []int32
	first, end []int32
	children   []int32
	// Scratch space of one move: the roots of the subtrees cut off, and the
	// arcs removed and added.
	parts, removed, added []int32
	freed                 []bool
	joined                []int
	stack                 []int32
}

func (b *Builder) prepare() {
	if n := b.p.Len(); b.used == nil {
		b.used, b.freed = make([]bool, len(b.p.Arcs)), make([]bool, n)
		b.first, b.end, b.children = make([]int32, n), make([]int32, n), make([]int32, n)
	}
	clear(b.used)
}

func (b *Builder) link(arc int32, on bool) { b.used[arc], b.used[b.p.Arcs[arc].Back] = on, on }

// orient derives parents and the order from the used arcs.
func (b *Builder) orient() {
	p := b.p
	for _, v := range b.order {
		b.up[v] = out
	}
	b.order, b.stack = b.order[:0], append(b.stack[:0], b.root)
	b.up[b.root] = isRoot
	for len(b.stack) > 0 {
		v := b.stack[len(b.stack)-1]
		b.stack = b.stack[:len(b.stack)-1]
		b.first[v], b.children[v] = int32(len(b.order)), 0
		b.end[v] = b.first[v] + 1
		b.order = append(b.order, v)
		for i := p.Start[v]; i < p.Start[v+1]; i++ {
			if a := p.Arcs[i]; b.used[i] && i != b.up[v] {
				b.up[a.To] = a.Back
				b.children[v]++
				b.stack = append(b.stack, a.To)
			}
		}
	}
	for _, v := range slices.Backward(b.order[1:]) {
		parent := p.Arcs[b.up[v]].To
		b.end[parent] = max(b.end[parent], b.end[v])
	}
	b.Work += 4 * int64(len(b.order))
}

// isKey tells terminals and junctions from the nodes that a path only passes.
func (b *Builder) isKey(v int32) bool { return b.p.IsTerminal[v] || b.children[v] != 1 }

// Improve tries two moves at every key node: replace the path above it, and
// replace all its paths. It reports whether any paid.
func (b *Builder) Improve(ctx context.Context) (improved bool) {
	b.prepare()
	for _, up := range b.up {
		if up >= 0 {
			b.link(up, true)
		}
	}
	b.order = b.order[:0]
	b.orient()
	for _, v := range slices.Backward(slices.Clone(b.order[1:])) {
		if ctx.Err() != nil {
			break
		}
		if b.up[v] != out && b.isKey(v) && b.move(ctx, v, false) {
			improved = true
		}
		if b.up[v] != out && b.isKey(v) && b.children[v] > 0 && b.move(ctx, v, true) {
			improved = true
		}
	}
	return improved
}

// largeTree is the number of nodes from which laying the tree out again costs
// too much to do for a gain in noise alone.
const largeTree = 4000

// move cuts the path above v, and with star the paths below it too. It keeps
// the result if the pieces can be joined more cheaply.
func (b *Builder) move(ctx context.Context, v int32, star bool) bool {
	b.parts, b.removed, b.added = b.parts[:0], b.removed[:0], b.added[:0]
	gain := b.cutAbove(v)
	if star {
		gain += b.cutBelow(v)
	} else {
		b.parts = append(b.parts, v)
	}
	if len(b.order) > largeTree {
		gain -= 1 << b.shift / 2
	}
	better := b.rejoin(ctx, v, gain)
	b.forget()
	for _, i := range b.removed {
		b.freed[b.p.Arcs[i].To], b.freed[b.p.Arcs[b.p.Arcs[i].Back].To] = false, false
		b.link(i, !better)
	}
	if better {
		for _, i := range b.added {
			b.link(i, true)
		}
		b.orient()
	}
	return better
}

func (b *Builder) cutAbove(v int32) (gain int64) {
	for {
		b.removed = append(b.removed, b.up[v])
		gain += b.step[b.up[v]]
		v = b.p.Arcs[b.up[v]].To
		if b.isKey(v) {
			return gain
		}
		b.freed[v] = true
		gain += b.toll[v]
	}
}

func (b *Builder) cutBelow(v int32) (gain int64) {
	for at := b.first[v] + 1; at < b.end[v]; at = b.end[b.order[at]] {
		for ; ; at++ {
			w := b.order[at]
			b.removed = append(b.removed, b.up[w])
			gain += b.step[b.up[w]]
			if b.isKey(w) {
				b.parts = append(b.parts, w)
				break
			}
			b.freed[w] = true
			gain += b.toll[w]
		}
	}
	if b.p.IsTerminal[v] {
		b.parts = append(b.parts, v)
	} else {
		b.freed[v] = true
	}
	return gain + b.toll[v]
}

// partOf returns the index of the piece that holds the tree node w, where
// len(parts) is the piece with the root.
func (b *Builder) partOf(w int32) int {
	for i, top := range b.parts {
		if b.first[top] <= b.first[w] && b.first[w] < b.end[top] {
			return i
		}
	}
	return len(b.parts)
}

// rejoin grows one piece towards the others, and reports whether it reached
// them all for less than budget. v is the node that the move is about.
func (b *Builder) rejoin(ctx context.Context, v int32, budget int64) bool {
	start := 0
	for i, top := range b.parts {
		if top != v && b.end[top]-b.first[top] < b.end[b.parts[start]]-b.first[b.parts[start]] {
			start = i
		}
	}
	if len(b.parts) == 1 && 2*int(b.end[v]-b.first[v]) > len(b.order) {
		start = 1
	}
	b.joined = b.joined[:0]
	b.absorb(start, v, budget)
	for left := len(b.parts); b.heap.Len() > 0 && b.heap.Min() < budget && ctx.Err() == nil; {
		d, w := b.heap.Pop()
		if d > b.dist[w] {
			continue
		}
		if d == 0 || b.up[w] == out || b.freed[w] {
			b.relax(w, budget)
			continue
		}
		part := b.partOf(w)
		if slices.Contains(b.joined, part) {
			continue
		}
		budget -= d
		for u := w; b.dist[u] > 0; u = b.p.Arcs[b.via[u]].To {
			b.added = append(b.added, b.via[u])
			b.source(u)
		}
		left--
		if left == 0 {
			return true
		}
		b.absorb(part, v, budget)
	}
	return false
}

// absorb makes the nodes of a piece sources of the search. Of a large piece it
// takes those nearest in the order, so that a move's cost does not grow with the tree.
func (b *Builder) absorb(part int, v int32, budget int64) {
	const most = 400
	b.joined = append(b.joined, part)
	var spans [2][]int32
	switch {
	case part == len(b.parts):
		spans = [2][]int32{b.order[max(0, b.first[v]-most):b.first[v]], b.order[b.end[v]:]}
	case b.parts[part] == v && len(b.parts) > 1:
		spans[0] = b.order[b.first[v] : b.first[v]+1]
	default:
		spans[0] = b.order[b.first[b.parts[part]]:b.end[b.parts[part]]]
	}
	from := len(b.stack)
	for _, span := range spans {
		for _, w := range span[:min(most, len(span))] {
			if !b.freed[w] {
				b.touched, b.stack = append(b.touched, w), append(b.stack, w)
				b.dist[w] = 0
			}
		}
	}
	for _, w := range b.stack[from:] {
		b.relax(w, budget)
	}
	b.stack = b.stack[:from]
}
