// Package dual proves lower bounds. It works on the dual of the directed cut
// relaxation: a tree is oriented away from a root terminal, an arc costs its
// edge plus its head, and every set of nodes that holds a terminal but not the
// root (a moat) must be entered. Moats get widths such that no arc crosses
// more width than it costs; the sum of the widths is then a bound.
//
// All bounds are computed in whole numbers, so rounding can never make one wrong.
package dual

import (
	"context"
	"math/bits"

	"github.com/gridwright/gridwright/solver/internal/graph"
	"github.com/gridwright/gridwright/solver/internal/reduce"
)

// Solution is a feasible set of moats. Its figures are costs shifted left by
// Shift bits, which leaves room for fractions.
type Solution struct {
	p     *reduce.Problem
	Root  int32
	Shift uint
	// Value is the sum of the widths.
	Value int64
	// Slack[i] is the unused cost of the arc that ENTERS a node along its i-th arc.
	Slack []int64
	// Moats holds, for each terminal, the nodes inside its nested moats, each
	// with the width that lies outside it. It is complete only if Recorded.
	Moats    [][]Depth
	Recorded bool
	// Work counts the arcs looked at.
	Work int64
	// closed lists the terminals in the order in which their moats stopped
	// growing. A terminal's moats hold only terminals that stopped earlier.
	closed []int32
}

// Depth tells how much of one terminal's moats lies between a node and the root.
type Depth struct {
	Node  int32
	Width int64
}

// Bound returns the lower bound in whole costs, without the problem's offset.
func (s *Solution) Bound() int64 { return (s.Value + 1<<s.Shift - 1) >> s.Shift }

// ToCost turns one of the solution's figures into a cost.
func (s *Solution) ToCost(width int64) float64 { return float64(width) / float64(int64(1)<<s.Shift) }

// empty returns the solution without moats.
func empty(p *reduce.Problem, root int32) *Solution {
	s := &Solution{p: p, Root: root, Slack: make([]int64, len(p.Arcs)), Moats: make([][]Depth, len(p.Terminals))}
	var total int64
	for v := range int32(p.Len()) {
		total += p.NodeCost[v]
		for i := p.Start[v]; i < p.Start[v+1]; i++ {
			s.Slack[i] = p.Arcs[i].Cost + p.NodeCost[v]
			total += p.Arcs[i].Cost
		}
	}
	s.Shift = uint(min(16, 58-bits.Len64(uint64(total))))
	for i := range s.Slack {
		s.Slack[i] <<= s.Shift
	}
	return s
}

// Ascend finds moats by Wong's dual ascent, within about maxMemory bytes. If
// ctx ends, the solution is feasible but weak.
func Ascend(ctx context.Context, p *reduce.Problem, root int32, maxMemory int64) *Solution {
	s := empty(p, root)
	s.ascend(ctx, maxMemory)
	return s
}

// front is the outermost moat of one terminal.
type front struct {
	inside []uint64
	// cut holds the arcs that enter the moat, and some that no longer do.
	cut []cutArc
	// joined holds each node with the width that the moats had when it joined.
	joined []Depth
	width  int64
}

type cutArc struct{ index, tail int32 }

func (f *front) has(v int32) bool { return f.inside[v>>6]>>(v&63)&1 != 0 }

// ascent grows one moat at a time, always one with few entering arcs.
type ascent struct {
	*Solution
	fronts []front
	// active marks the root, and the terminals whose moats still grow.
	active []bool
	// room is the number of nodes that may still be recorded.
	room int64
}

// ascend widens moats on the slack that is left, and replaces Moats with the new ones.
func (s *Solution) ascend(ctx context.Context, maxMemory int64) {
	p := s.p
	words := p.Len()/64 + 1
	// The moats of some of the terminals still give a bound.
	count := int(min(int64(len(p.Terminals)), max(2, maxMemory/int64(16*words))))
	a := ascent{Solution: s, fronts: make([]front, count), active: make([]bool, p.Len()), room: maxMemory / 64}
	inside := make([]uint64, count*words)
	// Most fronts stay small, so they start out in shared blocks.
	const start = 32
	cuts, joins := make([]cutArc, count*start), make([]Depth, count*start)
	var queue graph.Heap
	a.active[s.Root] = true
	for i, t := range p.Terminals[:count] {
		if t != s.Root {
			a.fronts[i] = front{inside: inside[i*words:][:words], cut: cuts[i*start:][:0:start], joined: joins[i*start:][:0:start]}
			a.active[t] = true
			a.join(&a.fronts[i], t)
			queue.Push(int64(len(a.fronts[i].cut)), int32(i))
		}
	}
	for queue.Len() > 0 && ctx.Err() == nil {
		_, i := queue.Pop()
		f := &a.fronts[i]
		step, open := a.advance(f, p.Terminals[i])
		if !open {
			a.active[p.Terminals[i]], f.cut = false, nil
			s.closed = append(s.closed, i)
			continue
		}
		size := int64(len(f.cut))
		if queue.Len() == 0 || size <= queue.Min()+queue.Min()/4 {
			a.widen(f, step)
		}
		queue.Push(size, i)
	}
	s.Recorded = a.room >= 0
	for i := range a.fronts {
		s.Moats[i] = a.fronts[i].depths()
	}
}

func (a *ascent) join(f *front, v int32) {
	f.inside[v>>6] |= 1 << (v & 63)
	a.room--
	if a.room >= 0 {
		f.joined = append(f.joined, Depth{v, f.width})
	}
	for i := a.p.Start[v]; i < a.p.Start[v+1]; i++ {
		if tail := a.p.Arcs[i].To; !f.has(tail) {
			f.cut = append(f.cut, cutArc{i, tail})
		}
	}
}

// advance moves a front across the arcs without slack, and returns how far it
// can then widen. It closes on meeting the root or another growing moat's
// terminal, which will do the rest of its work.
func (a *ascent) advance(f *front, own int32) (step int64, open bool) {
	for i := 0; i < len(f.cut); i++ {
		if c := f.cut[i]; a.Slack[c.index] == 0 && !f.has(c.tail) {
			if a.active[c.tail] && c.tail != own {
				return 0, false
			}
			a.join(f, c.tail)
		}
	}
	a.Work += int64(len(f.cut))
	step = graph.Inf
	kept := f.cut[:0]
	for _, c := range f.cut {
		if !f.has(c.tail) {
			kept = append(kept, c)
			step = min(step, a.Slack[c.index])
		}
	}
	f.cut = kept
	return step, len(kept) > 0
}

func (a *ascent) widen(f *front, step int64) {
	for _, c := range f.cut {
		a.Slack[c.index] -= step
	}
	f.width += step
	a.Value += step
}

// depths turns the widths inside each node into the widths outside it.
func (f *front) depths() []Depth {
	for i, d := range f.joined {
		if d.Width == f.width {
			return f.joined[:i]
		}
		f.joined[i].Width = f.width - d.Width
	}
	return f.joined
}
