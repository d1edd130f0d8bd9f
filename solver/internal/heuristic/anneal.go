package heuristic

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/gridwright/gridwright/internal/unionfind"
	"github.com/gridwright/gridwright/solver/internal/graph"
	"github.com/gridwright/gridwright/solver/internal/reduce"
)

// annealer walks over sets of nodes, each priced by its minimum spanning forest
// and a fine for every piece after the first.
type annealer struct {
	p     *reduce.Problem
	in    []bool
	extra []int32 // the nodes of the set that are not terminals
	// edges holds the edges within the set by cost, and next those of a move.
	edges, next, joining []graph.Edge
	groups               unionfind.Forest
	seed                 uint64
	work                 int64
}

// Anneal improves the current tree by adding, dropping and swapping single
// nodes, and now and then accepts a worse set. It suits graphs of high degree,
// where paths are short and most nodes of a tree are junctions. It returns the
// best tree met within the given work.
func (b *Builder) Anneal(ctx context.Context, seed uint64, work int64) graph.Tree {
	p, best := b.p, b.Tree()
	const fraction = 256
	unit := min(p.TypicalCost(), 1<<36) * fraction
	a := annealer{p: p, in: make([]bool, p.Len()), groups: unionfind.New(p.Len()), seed: graph.Mix(seed)}
	for _, v := range best.Nodes {
		if ctx.Err() != nil {
			return best
		}
		a.gather(v, -1)
		a.accept(v, -1)
	}
	now := state{best.Cost, 1}
	fine := 2 * unit
	for step := 0; a.work < work && ctx.Err() == nil; step++ {
		// The fine settles where the walk is in one piece about half the time.
		if step%64 == 0 && now.pieces > 1 {
			fine += unit / 16
		} else if step%64 == 0 {
			fine = max(unit, fine-unit/16)
		}
		add, drop := a.propose()
		a.gather(add, drop)
		next := a.price(add, drop)
		// The heat falls as the work runs out. Each leading zero halves the odds.
		heat, r := unit/20+unit/14*(64*(work-a.work)/work)/64, a.random()
		if (next.cost-now.cost)*fraction+(next.pieces-now.pieces)*fine > heat*int64(bits.LeadingZeros64(r))+heat*int64(r&15)/16 {
			continue
		}
		a.accept(add, drop)
		now = next
		if now.pieces == 1 && now.cost < best.Cost {
			best = p.Span(a.in, p.Terminals)
		}
	}
	b.Work += a.work
	return best
}

// state is what a set's minimum spanning forest costs, and how many trees it has.
type state struct{ cost, pieces int64 }

func (a *annealer) random() uint64 {
	a.seed++
	return graph.Mix(a.seed)
}

func (a *annealer) below(n int) int { return int(a.random() >> 32 * uint64(n) >> 32) }

// propose picks a node to add and one to drop; either may be -1.
func (a *annealer) propose() (add, drop int32) {
	add, drop = -1, -1
	kind, near := a.below(4), a.p.Terminals[a.below(len(a.p.Terminals))]
	if len(a.extra) > 0 {
		picked := a.extra[a.below(len(a.extra))]
		switch {
		case kind == 0:
			return -1, picked
		case kind > 1:
			drop, near = picked, a.neighbour(picked)
		case a.below(2) == 0:
			near = picked
		}
	}
	if v := a.neighbour(near); !a.in[v] {
		add = v
	}
	return add, drop
}

func (a *annealer) neighbour(v int32) int32 {
	arcs := a.p.Out(v)
	return arcs[a.below(len(arcs))].To
}

// gather lists the edges within the set after a move.
func (a *annealer) gather(add, drop int32) {
	a.joining, a.next = a.joining[:0], a.next[:0]
	if add >= 0 {
		for _, arc := range a.p.Out(add) {
			if a.in[arc.To] && arc.To != drop {
				a.joining = append(a.joining, graph.Edge{U: add, V: arc.To, Cost: arc.Cost})
			}
		}
		slices.SortFunc(a.joining, func(x, y graph.Edge) int { return cmp.Compare(x.Cost, y.Cost) })
	}
	joining := a.joining
	for _, e := range a.edges {
		for ; len(joining) > 0 && joining[0].Cost < e.Cost; joining = joining[1:] {
			a.next = append(a.next, joining[0])
		}
		if e.U != drop && e.V != drop {
			a.next = append(a.next, e)
		}
	}
	a.next = append(a.next, joining...)
	a.work += int64(len(a.next)) + 16
}

// price runs Kruskal's algorithm on the gathered edges.
func (a *annealer) price(add, drop int32) state {
	cost, pieces := int64(0), int64(len(a.p.Terminals))
	for _, nodes := range [...][]int32{a.extra, {add}} {
		for _, v := range nodes {
			if v >= 0 && v != drop {
				cost, pieces, a.groups[v] = cost+a.p.NodeCost[v], pieces+1, v
			}
		}
	}
	for _, t := range a.p.Terminals {
		a.groups[t] = t
	}
	for _, e := range a.next {
		if a.groups.Join(e.U, e.V) {
			cost, pieces = cost+e.Cost, pieces-1
		}
	}
	return state{cost, pieces}
}

func (a *annealer) accept(add, drop int32) {
	a.edges, a.next = a.next, a.edges
	if drop >= 0 {
		a.in[drop] = false
		a.extra = slices.DeleteFunc(a.extra, func(v int32) bool { return v == drop })
	}
	if add >= 0 {
		a.in[add] = true
		if !a.p.IsTerminal[add] {
			a.extra = append(a.extra, add)
		}
	}
}
