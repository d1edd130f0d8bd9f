package difficulty

import (
	"slices"

	"github.com/gridwright/gridwright/levels"
)

// Idea names what a player has to see in a level.
type Idea string

// The ideas. Where a line shows several, the first here counts.
const (
	Crossing Idea = "crossing"
	Junction Idea = "junction"
	Detour   Idea = "detour"
	Gap      Idea = "gap"
	Climb    Idea = "climb"
	Relay    Idea = "relay"
	Trunk    Idea = "trunk"
	Straight Idea = "straight"
)

// Phrase puts an idea into words.
func (i Idea) Phrase() string {
	return map[Idea]string{
		Crossing: "one shared river crossing",
		Junction: "a junction off every direct line",
		Detour:   "a detour through a building",
		Gap:      "one shared gap in a wall",
		Climb:    "a shared line over costly ground",
		Relay:    "a building on the way passes power on",
		Trunk:    "one trunk with short branches",
		Straight: "a line of its own for each building",
	}[i]
}

// idea looks at the right line of the costliest decision, then at those of the
// others, and then at the whole tree.
func (t *tree) idea(decisions []decision) Idea {
	decisions = slices.Clone(decisions)
	slices.SortStableFunc(decisions, func(a, b decision) int { return b.waste - a.waste })
	direct := t.directCells(t.buildings)
	for _, d := range append(decisions, decision{right: t.nodes[1:]}) {
		for _, idea := range []Idea{Crossing, Junction, Detour, Gap, Climb} {
			if slices.ContainsFunc(d.right, func(v int32) bool { return t.shows(idea, v, direct) }) {
				return idea
			}
		}
	}
	// What is left is told by the kind of cell at which lines part last.
	for _, v := range slices.Backward(t.nodes[1:]) {
		if t.feeds[v] > 1 && t.cost[v] == 0 {
			return Relay
		} else if t.feeds[v] > 1 {
			return Trunk
		}
	}
	return Straight
}

// shows reports whether a node of the tree is an instance of an idea.
func (t *tree) shows(idea Idea, v int32, direct []bool) bool {
	if t.feeds[v] < 2 {
		return false
	}
	at := t.cell(v)
	switch idea {
	case Crossing:
		return t.level.At(at) == levels.River
	case Junction:
		return t.cost[v] > 0 && t.branches[v] > 1 && !direct[v]
	case Detour:
		return t.cost[v] == 0 && !t.directCells(t.beyond(v))[v]
	case Gap:
		around := at.Neighbors()
		return t.cost[v] > 0 && (t.between(around[0], around[2]) || t.between(around[1], around[3]))
	}
	return t.cost[v] > 1 && t.level.At(at) != levels.River && t.level.At(at) != levels.Open
}

// between reports whether two cells are both blocked, and not both by the grid's edge.
func (t *tree) between(a, b levels.Cell) bool {
	return t.level.Cost(a) < 0 && t.level.Cost(b) < 0 && (t.level.Contains(a) || t.level.Contains(b))
}

// beyond lists the other buildings that a node feeds.
func (t *tree) beyond(v int32) []int32 {
	return slices.DeleteFunc(slices.Clone(t.buildings), func(b int32) bool {
		for b = t.parent[b]; b != 0 && b != v; {
			b = t.parent[b]
		}
		return b == 0
	})
}

// directCells marks the cells on any cheapest line from the plant to one of some buildings.
func (f *field) directCells(buildings []int32) []bool {
	on := make([]bool, len(f.cost))
	f.walkBack(f.fresh, buildings, on)
	return on
}

// walkBack marks the cells on any cheapest line from the network to some cells.
// It goes no further than the network's first cell. The list that it returns of them
// lasts until the next walk or trace.
func (f *field) walkBack(reach []mark, from []int32, on []bool) []int32 {
	found := f.line[:0]
	for _, v := range from {
		on[v], found = true, append(found, v)
	}
	for i := 0; i < len(found); i++ {
		v := found[i]
		if reach[v].price == 0 {
			continue
		}
		before := reach[v].price - f.cost[v]
		for _, step := range &f.steps {
			back := v + step
			if reach[back].price == before && !on[back] {
				on[back], found = true, append(found, back)
			}
		}
	}
	f.line = found
	return found
}
