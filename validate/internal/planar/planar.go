// Package planar decides whether a graph can be drawn without crossings, and
// finds the part that prevents it.
package planar

import "slices"

// Edge joins two different nodes, numbered from 0. A graph lists each pair at most once.
type Edge [2]int

// Is reports whether a graph is planar. It is the left-right test of de Fraysseix
// and Rosenstiehl: orient the graph by a depth-first search, then try to put each
// back edge on one side of the tree so that no two on a side interlace.
func Is(nodes int, edges []Edge) bool {
	if nodes > 2 && len(edges) > 3*nodes-6 {
		return false
	}
	t := newTest(nodes, edges)
	var roots []int
	for v := range nodes {
		if t.height[v] == none {
			t.height[v] = 0
			roots = append(roots, v)
			t.orient(v, none)
		}
	}
	for _, out := range t.out {
		slices.SortFunc(out, func(a, b int) int { return t.arcs[a].nesting - t.arcs[b].nesting })
	}
	return !slices.ContainsFunc(roots, func(v int) bool { return !t.embed(v, none) })
}

const none = -1

// arc is an edge once the search has given it a direction.
type arc struct {
	from, to int
	tree     bool
	// low and low2 are the two least heights that back edges return to from here.
	low, low2 int
	nesting   int
	// below is the next back edge down in the same interval.
	below int
}

// interval is a run of back edges that must share a side, from the one that
// returns lowest to the one that returns highest.
type interval struct{ low, high int }

func (i interval) empty() bool { return i.high == none }

// conflict is two intervals that must lie on opposite sides.
type conflict struct{ left, right interval }

func (c *conflict) swap() { c.left, c.right = c.right, c.left }

type test struct {
	edges    []Edge
	arcs     []arc
	touching [][]int
	out      [][]int
	height   []int
	stack    []conflict
}

func newTest(nodes int, edges []Edge) *test {
	t := &test{
		edges: edges, arcs: slices.Repeat([]arc{{from: none, below: none}}, len(edges)),
		touching: make([][]int, nodes), out: make([][]int, nodes), height: slices.Repeat([]int{none}, nodes),
	}
	for i, e := range edges {
		t.touching[e[0]] = append(t.touching[e[0]], i)
		t.touching[e[1]] = append(t.touching[e[1]], i)
	}
	return t
}

func (t *test) orient(v, parent int) {
	for _, i := range t.touching[v] {
		a := &t.arcs[i]
		if a.from != none {
			continue
		}
		a.from, a.to = v, t.edges[i][0]+t.edges[i][1]-v
		a.low, a.low2, a.tree = t.height[v], t.height[v], t.height[a.to] == none
		t.out[v] = append(t.out[v], i)
		if a.tree {
			t.height[a.to] = t.height[v] + 1
			t.orient(a.to, i)
		} else {
			a.low = t.height[a.to]
		}
		a.nesting = 2 * a.low
		if a.low2 < t.height[v] {
			a.nesting++
		}
		if parent != none {
			t.arcs[parent].inherit(a)
		}
	}
}

func (a *arc) inherit(child *arc) {
	switch {
	case child.low < a.low:
		a.low, a.low2 = child.low, min(a.low, child.low2)
	case child.low > a.low:
		a.low2 = min(a.low2, child.low)
	default:
		a.low2 = min(a.low2, child.low2)
	}
}

// embed assigns sides beneath v, and reports whether that can be done.
func (t *test) embed(v, parent int) bool {
	for rank, i := range t.out[v] {
		bottom := len(t.stack)
		if !t.arcs[i].tree {
			t.stack = append(t.stack, conflict{interval{none, none}, interval{i, i}})
		} else if !t.embed(t.arcs[i].to, i) {
			return false
		}
		if rank > 0 && t.arcs[i].low < t.height[v] && !t.constrain(i, parent, bottom) {
			return false
		}
	}
	if parent != none {
		t.dropReturnsTo(t.arcs[parent].from)
	}
	return true
}

// constrain puts all of an arc's back edges on one side, and those of its earlier
// siblings that interlace with them on the other.
func (t *test) constrain(i, parent, bottom int) bool {
	merged := conflict{interval{none, none}, interval{none, none}}
	for len(t.stack) > bottom {
		c := t.pop()
		if !c.left.empty() {
			c.swap()
		}
		if !c.left.empty() {
			return false
		}
		if t.arcs[c.right.low].low > t.arcs[parent].low {
			t.extend(&merged.right, c.right)
		}
	}
	interlaces := func(in interval) bool { return !in.empty() && t.arcs[in.high].low > t.arcs[i].low }
	for len(t.stack) > 0 && (interlaces(t.top().left) || interlaces(t.top().right)) {
		c := t.pop()
		if interlaces(c.right) {
			c.swap()
		}
		if interlaces(c.right) {
			return false
		}
		t.extend(&merged.right, c.right)
		t.extend(&merged.left, c.left)
	}
	if !merged.left.empty() || !merged.right.empty() {
		t.stack = append(t.stack, merged)
	}
	return true
}

// extend hangs a lower interval beneath another.
func (t *test) extend(upper *interval, lower interval) {
	switch {
	case lower.empty():
	case upper.empty():
		*upper = lower
	default:
		t.arcs[upper.low].below, upper.low = lower.high, lower.low
	}
}

// dropReturnsTo forgets the back edges that end at v, as the search retreats to it.
func (t *test) dropReturnsTo(v int) {
	for len(t.stack) > 0 {
		c := t.top()
		for _, in := range []*interval{&c.left, &c.right} {
			for !in.empty() && t.arcs[in.high].to == v {
				in.high = t.arcs[in.high].below
			}
		}
		if !c.left.empty() || !c.right.empty() {
			return
		}
		t.pop()
	}
}

func (t *test) top() *conflict { return &t.stack[len(t.stack)-1] }

func (t *test) pop() conflict {
	c := *t.top()
	t.stack = t.stack[:len(t.stack)-1]
	return c
}
