package dual

import (
	"cmp"
	"context"
	"slices"
)

// Future bounds the cost of completing a subtree: given one that joins a set
// of terminals to a node, the rest of the tree must still enter every moat
// that holds another terminal, or that parts that node from the root.
type Future struct {
	Shift uint
	// rootIndex is the root's place among the terminals.
	rootIndex int
	terminals int
	// within[v*terminals+t] is the width of t's moats that leave v outside.
	within []int64
	// nearest[t] lists the terminals by the moats of t that leave them outside.
	nearest [][]neighbour
	// base is what the rest costs before any moat is written off, by node:
	// first for a rest that holds the root, then for one that does not.
	base [2][]int64
}

type neighbour struct {
	terminal int32
	within   int64
}

// FutureBytes is about the memory that a Future takes.
func FutureBytes(nodes, terminals int) int64 {
	return int64(terminals) * int64(8*nodes+16*terminals)
}

// Future prepares the bounds for trees of cost at most limit. The solution
// must be Recorded. If ctx ends, it returns nil.
func (s *Solution) Future(ctx context.Context, limit int64) *Future {
	p, k := s.p, len(s.p.Terminals)
	d := s.detours(ctx, limit)
	f := &Future{
		Shift: s.Shift, rootIndex: slices.Index(p.Terminals, s.Root), terminals: k,
		within: make([]int64, p.Len()*k), nearest: make([][]neighbour, k),
		base: [2][]int64{d.fromRoot, d.toTerminal},
	}
	widths := make([]int64, k)
	for t, moat := range s.Moats {
		for _, in := range moat {
			widths[t] = max(widths[t], in.Width)
			f.within[int(in.Node)*k+t] = in.Width
			f.base[1][in.Node] -= in.Width
		}
	}
	for v := range p.Len() {
		if ctx.Err() != nil {
			return nil
		}
		row := f.within[v*k : (v+1)*k]
		for t, width := range widths {
			row[t] = width - row[t]
		}
		f.base[0][v] += s.Value
		f.base[1][v] += s.Value + p.NodeCost[v]<<s.Shift
	}
	for t := range k {
		if ctx.Err() != nil {
			return nil
		}
		for other, v := range p.Terminals {
			if within := f.within[int(v)*k+t]; within < widths[t] {
				f.nearest[t] = append(f.nearest[t], neighbour{int32(other), within})
			}
		}
		slices.SortFunc(f.nearest[t], func(a, b neighbour) int { return cmp.Compare(a.within, b.within) })
		f.nearest[t] = append(f.nearest[t], neighbour{-1, widths[t]})
	}
	return f
}

// Rest is a Future narrowed to one set of terminals.
type Rest struct {
	future *Future
	base   []int64
	// own holds the width of each member's moats that hold members only.
	own []neighbour
}

// Narrow sets r up for the terminals of a bit set, which members lists.
func (r *Rest) Narrow(f *Future, set []uint64, members []int32) {
	r.future, r.own = f, r.own[:0]
	r.base = f.base[set[f.rootIndex>>6]>>(f.rootIndex&63)&1]
	for _, t := range members {
		for _, n := range f.nearest[t] {
			if n.terminal < 0 || set[n.terminal>>6]>>(n.terminal&63)&1 == 0 {
				if n.within > 0 {
					r.own = append(r.own, neighbour{t, n.within})
				}
				break
			}
		}
	}
}

// At bounds the cost, v's own included, of joining v to the other terminals.
func (r *Rest) At(v int32) int64 {
	k := r.future.terminals
	row := r.future.within[int(v)*k : (int(v)+1)*k]
	cost := r.base[v]
	for _, o := range r.own {
		cost -= min(o.within, row[o.terminal])
	}
	return cost
}
