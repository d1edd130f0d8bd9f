package dual

import (
	"context"
	"slices"

	"github.com/gridwright/gridwright/solver/internal/graph"
)

// rounding turns depths that overdraw some arcs into feasible moats.
type rounding struct {
	*Solution
	// part is the share of the slopes on each arc that its cost covers.
	part []float64
	// depth holds the depths of the terminal in hand, by node.
	depth []int64
	heap  graph.Heap
}

// Estimate is a copy of a refiner's state, which stays as it is while the refiner goes on.
type Estimate struct {
	// Level is how much of each arc is bought, where Whole is all of it. It is indexed like Solution.Slack.
	Level []int64
	// rough holds moats that may overdraw arcs, and the whole cost of each arc as its slack.
	rough *Solution
}

// Estimate returns the mean depths of the latest sweeps. The last Run must have succeeded.
func (r *Refiner) Estimate() *Estimate {
	s := empty(r.p, r.root)
	scale := r.unit / Whole * float64(int64(1)<<s.Shift)
	r.crew.Each(len(r.regions), func(_, t int) {
		s.Moats[t] = make([]Depth, 0, len(r.regions[t]))
		for _, m := range r.regions[t] {
			depth := int64(min(float64(m.mean)*scale, 1<<59))
			if depth > 0 {
				s.Moats[t] = append(s.Moats[t], Depth{m.node, depth})
			}
		}
	})
	return &Estimate{Level: slices.Clone(r.level), rough: s}
}

// Round returns feasible moats close to the estimate's. It may be called once.
func (e *Estimate) Round(ctx context.Context, maxMemory int64) *Solution {
	s := e.rough
	o := rounding{Solution: s, part: make([]float64, len(s.Slack)), depth: make([]int64, s.p.Len())}
	o.eachMoat(ctx, o.weigh)
	for i, wanted := range o.part {
		o.part[i] = min(1, float64(s.Slack[i])/max(1, wanted)*safely)
	}
	o.eachMoat(ctx, func(t int) { o.reserve(t, 1) })
	o.eachMoat(ctx, func(t int) {
		o.reserve(t, -1)
		o.flatten(t)
		o.charge(t)
	})
	if ctx.Err() != nil {
		return empty(s.p, s.Root)
	}
	rounded := slices.Clone(s.Moats)
	s.ascend(ctx, maxMemory)
	s.addMoats(rounded)
	return s
}

// safely shrinks the shares by more than floating point can err in their sum.
const safely = 1 - 1.0/(1<<30)

// eachMoat takes each terminal's depths in hand in turn.
func (o *rounding) eachMoat(ctx context.Context, do func(t int)) {
	for t, moat := range o.Moats {
		if ctx.Err() != nil {
			return
		}
		for _, d := range moat {
			o.depth[d.Node] = d.Width
		}
		do(t)
		for _, d := range moat {
			o.depth[d.Node] = 0
		}
	}
}

// weigh adds a terminal's slopes to part.
func (o *rounding) weigh(t int) {
	p := o.p
	for _, d := range o.Moats[t] {
		for i := p.Start[d.Node]; i < p.Start[d.Node+1]; i++ {
			o.part[i] += float64(max(0, d.Width-o.depth[p.Arcs[i].To]))
		}
	}
}

// reserve takes a terminal's shares of the arcs from their slack, or with a sign of -1 gives them back.
func (o *rounding) reserve(t int, sign int64) {
	p := o.p
	for _, d := range o.Moats[t] {
		for i := p.Start[d.Node]; i < p.Start[d.Node+1]; i++ {
			slope := max(0, d.Width-o.depth[p.Arcs[i].To])
			o.Slack[i] -= sign * int64(float64(slope)*o.part[i])
		}
	}
}

// flatten lowers a terminal's depths until no slope is steeper than the slack allows.
func (o *rounding) flatten(t int) {
	p := o.p
	for _, d := range o.Moats[t] {
		least := d.Width
		for i := p.Start[d.Node]; i < p.Start[d.Node+1]; i++ {
			least = min(least, o.depth[p.Arcs[i].To]+o.Slack[i])
		}
		o.lower(d.Node, least)
	}
	for o.heap.Len() > 0 {
		depth, v := o.heap.Pop()
		if depth > o.depth[v] {
			continue
		}
		for _, a := range p.Out(v) {
			o.lower(a.To, depth+o.Slack[a.Back])
		}
	}
}

func (o *rounding) lower(v int32, depth int64) {
	if depth < o.depth[v] {
		o.depth[v] = depth
		o.heap.Push(depth, v)
	}
}

// charge records a terminal's moats and takes their widths from the slack.
func (o *rounding) charge(t int) {
	p, top := o.p, o.depth[o.p.Terminals[t]]
	for j, d := range o.Moats[t] {
		depth := min(top, o.depth[d.Node])
		for i := p.Start[d.Node]; i < p.Start[d.Node+1]; i++ {
			o.Slack[i] -= max(0, depth-o.depth[p.Arcs[i].To])
		}
		o.Moats[t][j].Width = depth
	}
	o.Value += top
}

// addMoats adds further depths to the solution's record. A sum of depths has no
// steeper slopes than its parts together, so the slack still covers it.
func (s *Solution) addMoats(more [][]Depth) {
	extra := make([]int64, s.p.Len())
	for t, moat := range more {
		for _, d := range s.Moats[t] {
			extra[d.Node] = d.Width
		}
		for i, d := range moat {
			moat[i].Width, extra[d.Node] = d.Width+extra[d.Node], 0
		}
		for _, d := range s.Moats[t] {
			if extra[d.Node] > 0 {
				moat, extra[d.Node] = append(moat, d), 0
			}
		}
		s.Moats[t] = moat
	}
}
