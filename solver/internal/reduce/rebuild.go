package reduce

import (
	"context"

	"github.com/gridwright/gridwright/internal/unionfind"
	"github.com/gridwright/gridwright/solver/internal/graph"
)

// Without returns the problem less the edges with a dropped arc, shrunk by
// every cheap test. It returns nil if the terminals fall apart. A nil drop
// drops nothing. If ctx ends, the result is right but not as small.
func (p *Problem) Without(ctx context.Context, drop []bool) *Problem {
	for {
		d := newDraft(p, drop)
		if !d.keepConnected() {
			return nil
		}
		d.peelLeaves()
		contracted := d.contractNearest()
		if !d.changed {
			return p
		}
		next, parallel := d.build()
		p, drop = next, nil
		if (!contracted && !parallel) || ctx.Err() != nil {
			return p
		}
	}
}

// A test finds changes that keep the minimum, in a draft that has none yet.
type test func(*draft, context.Context)

var (
	longEdges  test = (*draft).dropLongEdges
	shortLinks test = func(d *draft, _ context.Context) { d.contractShortLinks() }
	junctions  test = (*draft).bypassJunctions
)

// Tightened returns a result of [Problem.Without], shrunk further by the tests
// that search the graph. They run until a round of them gains little.
func (p *Problem) Tightened(ctx context.Context) *Problem {
	for {
		before := p.Len() + len(p.Arcs)
		for _, t := range [...]test{longEdges, shortLinks, junctions} {
			p = p.after(ctx, t)
		}
		gain := before - p.Len() - len(p.Arcs)
		if 32*gain <= before || ctx.Err() != nil {
			return p
		}
	}
}

// after applies one test, and then the cheap ones.
func (p *Problem) after(ctx context.Context, t test) *Problem {
	d := newDraft(p, nil)
	// No degree is 2 as far as this draft knows, so it folds nothing.
	clear(d.degree)
	t(d, ctx)
	if !d.changed {
		return p
	}
	next, _ := d.build()
	return next.Without(ctx, nil)
}

// draft collects the changes to a problem until build makes a new one.
type draft struct {
	*Problem
	dropped []bool
	// degree is -1 for a deleted node.
	degree   []int32
	groups   unionfind.Forest
	terminal []bool
	// pinned marks the ends of contracted and added edges, which must not be folded.
	pinned []bool
	// added holds new edges between pinned nodes.
	added   []link
	offset  int64
	taken   bundle
	step    *history
	changed bool
}

func newDraft(p *Problem, drop []bool) *draft {
	d := &draft{
		Problem: p, dropped: make([]bool, len(p.Arcs)), degree: graph.Filled(p.Len(), int32(-1)),
		groups: unionfind.New(p.Len()), terminal: append([]bool(nil), p.IsTerminal...),
		pinned: make([]bool, p.Len()), offset: p.Offset, taken: p.fixed, step: p.history.child(),
	}
	for i, gone := range drop {
		if gone {
			d.dropArc(int32(i))
		}
	}
	return d
}

func (d *draft) dropArc(i int32) {
	d.dropped[i], d.dropped[d.Arcs[i].Back], d.changed = true, true, true
}

// keepConnected counts the degrees of the nodes that the first terminal
// reaches, and reports whether it reaches all terminals.
func (d *draft) keepConnected() bool {
	queue := append(make([]int32, 0, d.Len()), d.Terminals[0])
	d.degree[queue[0]] = 0
	found := 0
	for head := 0; head < len(queue); head++ {
		v := queue[head]
		if d.IsTerminal[v] {
			found++
		}
		for i := d.Start[v]; i < d.Start[v+1]; i++ {
			if d.dropped[i] {
				continue
			}
			d.degree[v]++
			if w := d.Arcs[i].To; d.degree[w] < 0 {
				d.degree[w] = 0
				queue = append(queue, w)
			}
		}
		d.changed = d.changed || d.foldable(v)
	}
	d.changed = d.changed || len(queue) < d.Len()
	return found == len(d.Terminals)
}

// liveArc returns the first arc out of v that is neither dropped nor skip.
func (d *draft) liveArc(v, skip int32) int32 {
	i := d.Start[v]
	for d.dropped[i] || i == skip {
		i++
	}
	return i
}

// peelLeaves deletes dead ends.
func (d *draft) peelLeaves() {
	for v := range int32(d.Len()) {
		for w := v; d.degree[w] == 1 && !d.IsTerminal[w]; {
			i := d.liveArc(w, -1)
			d.dropArc(i)
			d.degree[w] = -1
			w = d.Arcs[i].To
			d.degree[w]--
		}
	}
}

func (d *draft) foldable(v int32) bool {
	return d.degree[v] == 2 && !d.terminal[v] && !d.pinned[v]
}

// contractNearest takes a terminal's cheapest edge into the tree when that
// edge, and a step on to another terminal, cost no more than its next cheapest.
// A tree without it could swap the edge by which it leaves for that terminal.
func (d *draft) contractNearest() (contracted bool) {
	left := len(d.Terminals)
	for _, t := range d.Terminals {
		if d.pinned[t] || left == 1 {
			continue
		}
		first, second := d.twoCheapest(t)
		a := d.Arcs[first]
		if d.pinned[a.To] && !d.IsTerminal[a.To] {
			continue
		}
		if second < graph.Inf && a.Cost+d.onward(a.To, t) > second {
			continue
		}
		if d.IsTerminal[a.To] {
			left--
		}
		d.contract(first)
		contracted = true
	}
	return contracted
}

// contract takes the edge of an arc into the tree, and makes its ends one terminal.
func (d *draft) contract(arc int32) {
	a := d.Arcs[arc]
	ends := [...]int32{a.To, d.Arcs[a.Back].To}
	for _, v := range ends {
		if !d.terminal[v] {
			d.offset += d.NodeCost[v]
		}
		d.terminal[v], d.pinned[v] = true, true
	}
	d.groups.Join(ends[0], ends[1])
	d.offset += a.Cost
	d.taken = d.step.join(d.taken, d.bundleOfArc(arc))
	d.changed = true
}

// twoCheapest returns t's cheapest arc and the cost of its next cheapest.
func (d *draft) twoCheapest(t int32) (first int32, second int64) {
	first, second = d.liveArc(t, -1), graph.Inf
	for i := first + 1; i < d.Start[t+1]; i++ {
		if d.dropped[i] {
			continue
		}
		a, least := d.Arcs[i], d.Arcs[first].Cost
		if a.Cost < least || (a.Cost == least && d.IsTerminal[a.To]) {
			first, second = i, least
		} else {
			second = min(second, a.Cost)
		}
	}
	return first, second
}

// onward returns the cost of passing v to a neighbouring terminal other than t.
func (d *draft) onward(v, t int32) int64 {
	if d.IsTerminal[v] {
		return 0
	}
	best := graph.Inf
	for i := d.Start[v]; i < d.Start[v+1]; i++ {
		if a := d.Arcs[i]; !d.dropped[i] && d.IsTerminal[a.To] && a.To != t {
			best = min(best, d.NodeCost[v]+a.Cost)
		}
	}
	return best
}
