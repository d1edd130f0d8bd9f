package difficulty

import "github.com/gridwright/gridwright/levels"

// Sighting is a quick look at a level, without any proof. A search for hard levels
// steers by it, and proves only those that look right.
type Sighting struct {
	// Wires are a good network, and Junctions its forks.
	Wires, Junctions []levels.Cell
	// Slack adds up, over some plays of the simple ways, how far each stays within
	// the mark. It is 0 if all of them exceed it.
	Slack int
}

// Scout looks for a good network near the junctions of a similar level, and plays
// the simple ways against the mark that follows from that network's cost. It stops
// once the slack is above most.
func Scout(l *levels.Level, junctions []levels.Cell, mark func(levels.Solution) int, most int) Sighting {
	const rethinks, plays = 6, 16
	f, h := newField(l), newHabit(directionOrders)
	f.lazy = false
	var plan []int32
	for _, c := range junctions {
		if l.Cost(c) > 0 && f.open(f.node(c)) {
			plan = append(plan, f.node(c))
		}
	}
	best, wires := f.layOut(plan, nearest, &h)
	forks := f.forks(wires)
	for i := 0; i < rethinks && len(wires) > 0; i++ {
		spent, laid := f.layOut(f.rethink(forks, wires, &h), nearest, &h)
		if spent < best {
			best, wires, forks = spent, laid, f.forks(laid)
		}
	}
	s := Sighting{Wires: f.cells(wires), Junctions: f.cells(forks)}
	limit := mark(levels.Solution{Minimum: best, Direct: f.direct()})
	for try := 0; try < plays && s.Slack <= most; try++ {
		for _, way := range ways {
			s.Slack += max(limit+1-way.play(f, newHabit(try)), 0)
		}
	}
	return s
}

func (f *field) cells(nodes []int32) []levels.Cell {
	cells := make([]levels.Cell, len(nodes))
	for i, v := range nodes {
		cells[i] = f.cell(v)
	}
	return cells
}
