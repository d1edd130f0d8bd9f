package difficulty

import (
	"context"
	"math"
	"slices"

	"github.com/gridwright/gridwright/levels"
)

// Challenge is how much thought a level takes. Unlike a [Rating]'s score, its
// figures can be compared between levels of different sizes.
type Challenge struct {
	// Points sums up the rest, and has no upper limit.
	Points int `json:"points"`
	// Decisions counts the buildings at which an obvious line loses the third star.
	Decisions int `json:"decisions"`
	// MistakeCost is the wire that such a line wastes, on average.
	MistakeCost float64 `json:"mistake_cost"`
	// TriesToClear and TriesToThreeStars are how many networks a good player
	// typically lays out for each. A player gives up after [MostTries].
	TriesToClear      int `json:"tries_to_clear"`
	TriesToThreeStars int `json:"tries_to_three_stars"`
	// Idea is what the level turns on.
	Idea Idea `json:"idea"`
}

// The largest levels for which [Gauge] is quick.
const (
	MostGaugedBuildings = 20
	MostGaugedCells     = 1024
)

// Gaugeable reports whether a level is so small that [Gauge] is quick.
func Gaugeable(l *levels.Level) bool {
	return len(l.Buildings) <= MostGaugedBuildings && l.Width*l.Height <= MostGaugedCells
}

// Gauge measures the challenge of a sound level that is played with a budget. It
// takes a few proofs for each building. Turning or mirroring the level does not
// change the result, nor does the solver's choice among best trees.
func Gauge(ctx context.Context, l *levels.Level, budget int) (Challenge, error) {
	c, _, err := GaugeIf(ctx, l, budget, false, func(_ Idea, _, _ int) bool { return true })
	return c, err
}

// GaugeIf is [Gauge] for a search. As the measurement goes on, it asks whether a level
// with this idea, and points that will likely fall in a range, is worth the rest. If
// not, it returns its estimate and false. A level that is known to be [Unique] takes fewer proofs.
func GaugeIf(
	ctx context.Context, l *levels.Level, budget int, unique bool, worth func(idea Idea, least, most int) bool,
) (Challenge, bool, error) {
	f := newField(l.Upright())
	f.lazy = false
	var used []bool
	var err error
	if unique {
		used, err = f.cheapestTree(ctx, func(v int32) int64 { return int64(f.cost[v]) })
	} else {
		used, err = f.rankedTree(ctx, 1)
	}
	if err != nil {
		return Challenge{}, false, err
	}
	t := f.root(used)
	decisions, err := t.decisions(ctx, unique)
	if err != nil {
		return Challenge{}, false, err
	}
	wasted := 0
	for _, d := range decisions {
		wasted += d.waste
	}
	c := Challenge{Decisions: len(decisions), Idea: t.idea(decisions)}
	c.MistakeCost = math.Round(10*float64(wasted)/float64(max(len(decisions), 1))) / 10
	base := len(f.buildings) + t.wires/4 + 2*len(decisions) + wasted
	toClear, toBest := 0, 0
	for done := range players {
		// One player's luck can move the points far, so the range narrows with their number.
		doubt := 2 * doublings(MostTries) / (1 + 2*done)
		c.Points = max(c.Points, base)
		if !worth(c.Idea, max(c.Points-doubt, base), c.Points+doubt) || ctx.Err() != nil {
			return c, false, ctx.Err()
		}
		cleared, best := f.effort(done, max(budget, t.minimum), t.minimum)
		toClear, toBest = toClear+doublings(cleared), toBest+doublings(best)
		c.Points = base + (toClear+toBest)/(done+1)
	}
	c.TriesToClear, c.TriesToThreeStars = triesOf(toClear), triesOf(toBest)
	return c, true, nil
}

// tree is a best tree, hung from the plant.
type tree struct {
	*field
	// nodes start at the plant, and each comes after its parent.
	nodes []int32
	// parent is 0, a cell of the border, for the plant and off the tree.
	parent []int32
	// feeds counts the buildings at or beyond a node, and branches its children.
	feeds, branches []int
	minimum, wires  int
}

func (f *field) root(used []bool) *tree {
	cells := len(f.cost)
	t := &tree{field: f, nodes: []int32{f.plant}, parent: make([]int32, cells)}
	t.feeds, t.branches = make([]int, cells), make([]int, cells)
	for i := 0; i < len(t.nodes); i++ {
		v := t.nodes[i]
		for _, step := range f.steps {
			next := v + step
			if used[next] && next != f.plant && t.parent[next] == 0 {
				t.parent[next], t.nodes = v, append(t.nodes, next)
				t.branches[v]++
			}
		}
	}
	for _, v := range slices.Backward(t.nodes[1:]) {
		if f.cost[v] == 0 {
			t.feeds[v]++
		} else {
			t.minimum, t.wires = t.minimum+int(f.cost[v]), t.wires+1
		}
		t.feeds[t.parent[v]] += t.feeds[v]
	}
	return t
}

// decision is a step at which an obvious line is wrong.
type decision struct {
	// waste is what the worst such line costs, however well the rest is played.
	waste int
	// right is the line of the best tree instead.
	right []int32
}

// decisions lays the tree, always to the nearest dark building. At each step it
// proves what the obvious lines to that building would have cost in the end.
func (t *tree) decisions(ctx context.Context, unique bool) ([]decision, error) {
	var found []decision
	var network []int32
	copy(t.reach, t.fresh)
	for dark := slices.Clone(t.buildings); ; {
		dark = slices.DeleteFunc(dark, func(b int32) bool { return t.reach[b].price == 0 })
		if len(dark) == 0 {
			return found, nil
		}
		b := slices.MinFunc(dark, func(a, b int32) int { return int(t.reach[a].price - t.reach[b].price) })
		var d decision
		for v := b; t.reach[v].price > 0; v = t.parent[v] {
			d.right = append(d.right, v)
		}
		for _, line := range t.obviousLines(b) {
			if unique {
				d.waste = max(d.waste, 1) // the line strays from the only best tree
			}
			if t.recovers(network, line, dark, t.minimum+d.waste) {
				continue
			}
			total, err := t.cheapestWith(ctx, slices.Concat(network, line))
			if err != nil {
				return nil, err
			}
			d.waste = max(d.waste, total-t.minimum)
		}
		if d.waste > 0 {
			found = append(found, d)
		}
		network = append(network, d.right...)
		t.energize(d.right, nil)
	}
}

// recovers reports whether a quick try finishes within some wire, after a line is added to
// the network. That spares the proof for a line that is no worse than another. It tries the
// tree's own junctions, and then all but one of them.
func (t *tree) recovers(network, line, dark []int32, within int) bool {
	before := slices.Clone(t.reach)
	defer copy(t.reach, before)
	for _, v := range slices.Concat(network, line) {
		within -= int(t.cost[v])
	}
	t.energize(line, nil)
	start := slices.Clone(t.reach)
	forks := slices.DeleteFunc(slices.Clone(t.nodes), func(v int32) bool {
		return t.cost[v] == 0 || t.branches[v] < 2 || start[v].price == 0
	})
	for without := len(forks); without >= 0; without-- {
		copy(t.reach, start)
		t.dark = append(append(t.dark[:0], dark...), forks[:without]...)
		t.dark = append(t.dark, forks[min(without+1, len(forks)):]...)
		if t.joinDark(nearest, newHabit(without)) <= within {
			return true
		}
	}
	return false
}

// obviousLines lists the cheapest lines to a building that a steady player would
// draw, but for those that keep to the tree.
func (t *tree) obviousLines(b int32) (lines [][]int32) {
	for try := range directionOrders {
		line := t.trace(t.reach, b, new(newHabit(try)), false)
		strays := slices.ContainsFunc(line, func(v int32) bool { return t.parent[v] == 0 })
		if strays && !slices.ContainsFunc(lines, func(known []int32) bool { return slices.Equal(known, line) }) {
			lines = append(lines, slices.Clone(line))
		}
	}
	return lines
}
