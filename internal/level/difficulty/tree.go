package difficulty

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/solver"
)

// ErrUnproven means that a proof ran out of time or memory.
var ErrUnproven = errors.New("a minimum was not proven within the limits")

// Trees are the best trees at the two ends of a fixed ranking of a level's
// cells. They do not depend on how the solver breaks ties.
type Trees struct {
	// Solution has the first of the two.
	levels.Solution
	// Loose are the cells that only one of the two uses. If there are any, the
	// level has several best trees. If not, [Unique] settles it.
	Loose []levels.Cell
}

// BestTrees solves a sound level. Only with both does it look for the second tree.
func BestTrees(ctx context.Context, l *levels.Level, both bool) (Trees, error) {
	f := newField(l)
	first, err := f.rankedTree(ctx, 1)
	second := first
	if err == nil && both {
		second, err = f.rankedTree(ctx, -1)
	}
	if err != nil {
		return Trees{}, err
	}
	t := Trees{Solution: levels.Solution{Proven: true, Direct: f.direct(), Wires: []levels.Cell{}}}
	for v, cost := range f.cost {
		if first[v] && cost > 0 {
			t.Minimum += int(cost)
			t.Wires = append(t.Wires, f.cell(int32(v)))
		}
		if first[v] != second[v] {
			t.Loose = append(t.Loose, f.cell(int32(v)))
		}
	}
	t.Lower = t.Minimum
	return t, nil
}

// Unique reports whether it is proven that no other wires match a proven solution.
func Unique(ctx context.Context, l *levels.Level, s levels.Solution) bool {
	if !s.Proven || PlainlyLoose(l, s) {
		return false
	}
	// A surcharge on these wires, less than one wire in all, makes any other best tree cheaper.
	f, scale := newField(l), int64(len(s.Wires)+1)
	surcharge := make([]int64, len(f.cost))
	for _, c := range s.Wires {
		surcharge[f.node(c)] = 1
	}
	tree, err := f.solve(ctx, func(v int32) int64 { return int64(f.cost[v])*scale + surcharge[v] })
	return err == nil && tree.Cost == int64(s.Minimum)*scale+int64(len(s.Wires))
}

// PlainlyLoose reports whether a bend of a proven solution could go round the other way.
// That takes no proof, and shows most levels that are not [Unique].
func PlainlyLoose(l *levels.Level, s levels.Solution) bool {
	ended, end := context.WithCancel(context.Background())
	end()
	return l.Analyze(ended, s, solver.Options{}).Other != nil
}

func (f *field) direct() (total int) {
	for _, b := range f.buildings {
		total += int(f.fresh[b].price)
	}
	return total
}

// open reports whether a wire could reach a cell.
func (f *field) open(v int32) bool { return f.fresh[v].price >= 0 && f.fresh[v].price != unreached }

// rankedTree marks the cells of the best tree that has the least sum of ranks,
// or with a sense of -1 the greatest.
func (f *field) rankedTree(ctx context.Context, sense int64) ([]bool, error) {
	// All the ranks together are worth less than half a wire. A huge level gets
	// fewer of them, to stay within the solver's range.
	cells := int64(len(f.cost))
	ranks := max(min(1<<14, solver.MaxTotalCost/(4*levels.MaxCost*cells*cells)), 1)
	rng := rand.NewPCG(1, 2)
	return f.cheapestTree(ctx, func(v int32) int64 {
		if f.cost[v] == 0 {
			return 0
		}
		return int64(f.cost[v])*2*ranks*cells + sense*int64(rng.Uint64()%uint64(ranks))
	})
}

// cheapestTree marks the cells of a cheapest tree at some prices.
func (f *field) cheapestTree(ctx context.Context, price func(v int32) int64) ([]bool, error) {
	tree, err := f.solve(ctx, price)
	used := make([]bool, len(f.cost))
	for _, v := range tree.Nodes {
		used[v] = true
	}
	return used, err
}

// cheapestWith returns the least wire for a network that holds some cells, which touch the plant.
func (f *field) cheapestWith(ctx context.Context, cells []int32) (int, error) {
	paid, spent := make([]bool, len(f.cost)), 0
	for _, v := range cells {
		if !paid[v] {
			paid[v], spent = true, spent+int(f.cost[v])
		}
	}
	tree, err := f.solve(ctx, func(v int32) int64 {
		if paid[v] {
			return 0
		}
		return int64(f.cost[v])
	})
	return spent + int(tree.Cost), err
}

// solve proves the cheapest tree at some prices for the cells.
func (f *field) solve(ctx context.Context, price func(v int32) int64) (solver.Tree, error) {
	g := solver.NewGraph(len(f.cost))
	for v := range int32(len(f.cost)) {
		if !f.open(v) {
			continue
		}
		g.SetNodeCost(int(v), price(v))
		for _, step := range f.steps[1:3] {
			if f.open(v + step) {
				g.AddEdge(int(v), int(v+step), 0)
			}
		}
	}
	var terminals []int
	for _, v := range append(slices.Clip(f.buildings), f.plant) {
		terminals = append(terminals, int(v))
	}
	tree, err := solver.Steiner(ctx, g, terminals, solver.Options{Jobs: 1})
	if err == nil && !tree.Proven {
		err = ErrUnproven
	}
	return tree, err
}
