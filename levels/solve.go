package levels

import (
	"context"
	"errors"

	"github.com/gridwright/gridwright/solver"
)

// Solution is the cheapest way found to power every building.
type Solution struct {
	// Minimum is the cost of Wires. Unless Proven, a cheaper tree may exist.
	Minimum int `json:"minimum"`
	// Lower is a cost that no tree can beat. If Proven, it equals Minimum.
	Lower  int  `json:"lower"`
	Proven bool `json:"proven"`
	// Direct is the sum, over buildings, of each one's own cheapest line from the
	// plant: what a careless player spends.
	Direct int `json:"direct"`
	// Wires are the cells to lay, in reading order. It is never nil.
	Wires []Cell `json:"wires"`
}

// Solve finds the least wire that powers every building. If ctx ends or memory
// runs out first, it returns its best tree with Proven false and no error. A level
// that is not [Level.Sound] is an error.
func (l *Level) Solve(ctx context.Context, opts solver.Options) (Solution, error) {
	if !l.sound {
		return Solution{}, errors.New("levels: the grid has faults")
	}
	g := l.graph(1)
	tree, err := solver.Steiner(ctx, g, l.terminals(), opts)
	if err != nil {
		return Solution{}, err
	}
	return Solution{
		Minimum: int(tree.Cost), Lower: int(tree.Lower), Proven: tree.Proven,
		Direct: l.direct(g), Wires: l.wires(tree),
	}, nil
}

func (l *Level) direct(g *solver.Graph) int {
	paths := g.ShortestPaths(l.Index(l.Plant))
	total := 0
	for _, b := range l.Buildings {
		cost, _ := paths.Cost(l.Index(b))
		total += int(cost)
	}
	return total
}

// graph has a node for each cell, numbered by [Level.Index], at its cost times scale.
func (l *Level) graph(scale int64) *solver.Graph {
	g := solver.NewGraph(len(l.costs))
	for i, cost := range l.costs {
		if cost < 0 {
			continue
		}
		g.SetNodeCost(i, int64(cost)*scale)
		if right := i + 1; right%l.Width != 0 && l.costs[right] >= 0 {
			g.AddEdge(i, right, 0)
		}
		if below := i + l.Width; below < len(l.costs) && l.costs[below] >= 0 {
			g.AddEdge(i, below, 0)
		}
	}
	return g
}

func (l *Level) terminals() []int {
	terminals := []int{l.Index(l.Plant)}
	for _, b := range l.Buildings {
		terminals = append(terminals, l.Index(b))
	}
	return terminals
}

func (l *Level) wires(tree solver.Tree) []Cell {
	wires := make([]Cell, 0, len(tree.Nodes))
	for _, v := range tree.Nodes {
		if l.costs[v] > 0 {
			wires = append(wires, l.CellAt(v))
		}
	}
	return wires
}
