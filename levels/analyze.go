package levels

import (
	"context"
	"slices"

	"github.com/gridwright/gridwright/solver"
)

// Analysis says how much choice a level's best trees leave. Whatever it states
// is proven, and what is not known is nil.
type Analysis struct {
	// Unique tells whether only one set of wires costs the minimum.
	Unique *bool `json:"unique"`
	// Essential are the cells that every best tree uses, in reading order.
	Essential []Cell `json:"essential"`
	// Other is a second best tree, if one is known.
	Other []Cell `json:"other_wires,omitempty"`
}

// Analyze compares a proven solution with the level's other best trees. That
// takes a few more proofs, each at least as hard as the first. If ctx ends it
// returns what it knows; even with a ctx that has ended already, it finds a
// second tree that differs by one corner.
func (l *Level) Analyze(ctx context.Context, s Solution, opts solver.Options) Analysis {
	var a Analysis
	if !l.sound || !s.Proven {
		return a
	}
	var candidates []Cell
	candidates, a.Other = l.flipCorners(s.Wires)
	if a.Other != nil {
		a.Unique = new(false)
	}
	// Each round asks for the best tree that uses the fewest candidates. If even
	// that one uses them all, so does every best tree.
	for len(candidates) > 0 {
		wires, proven := l.avoiding(ctx, candidates, opts)
		if !proven {
			return a
		}
		before := len(candidates)
		candidates = slices.DeleteFunc(candidates, func(c Cell) bool {
			_, used := slices.BinarySearchFunc(wires, c, Cell.Compare)
			return !used
		})
		if len(candidates) == before {
			break
		}
		a.Unique, a.Other = new(false), wires
	}
	// Every wire costs something, so a best tree that holds all of s is s.
	a.Unique, a.Essential = new(a.Other == nil), candidates
	return a
}

// avoiding returns, of all best trees, one that uses the fewest of some cells.
func (l *Level) avoiding(ctx context.Context, cells []Cell, opts solver.Options) (wires []Cell, proven bool) {
	if ctx.Err() != nil {
		return nil, false
	}
	// With costs scaled so, all the surcharges together are less than one wire.
	scale := int64(len(cells) + 1)
	g := l.graph(scale)
	for _, c := range cells {
		g.SetNodeCost(l.Index(c), int64(l.Cost(c))*scale+1)
	}
	tree, err := solver.Steiner(ctx, g, l.terminals(), opts)
	return l.wires(tree), err == nil && tree.Proven
}

// flipCorners looks for bends that could go round the other way at the same
// cost. It returns the wires that are no such bend, and a tree with one flipped.
func (l *Level) flipCorners(wires []Cell) (fixed, other []Cell) {
	wired := make([]bool, len(l.costs))
	for _, c := range wires {
		wired[l.Index(c)] = true
	}
	conducts := func(c Cell) bool { return l.Contains(c) && (wired[l.Index(c)] || l.Cost(c) == 0) }
	fixed = make([]Cell, 0, len(wires))
	for i, c := range wires {
		around := c.Neighbors()
		ends := slices.DeleteFunc(around[:], func(end Cell) bool { return !conducts(end) })
		opposite := c // where a straight wire is its own opposite
		if len(ends) == 2 {
			opposite = Cell{ends[0].Row + ends[1].Row - c.Row, ends[0].Col + ends[1].Col - c.Col}
		}
		if conducts(opposite) || l.Cost(opposite) != l.Cost(c) {
			fixed = append(fixed, c)
		} else if other == nil {
			other = slices.Clone(wires)
			other[i] = opposite
			slices.SortFunc(other, Cell.Compare)
		}
	}
	return fixed, other
}
