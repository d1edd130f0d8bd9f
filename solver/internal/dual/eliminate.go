package dual

import (
	"context"

	"github.com/gridwright/gridwright/solver/internal/graph"
)

// detours holds the least slack that a tree spends to reach each node from
// the root, and to go on from it to a terminal. Both are capped from above.
type detours struct{ fromRoot, toTerminal []int64 }

// detours measures slack distances, as far as they matter to trees that cost
// at most limit. If ctx ends they are too low, which is safe.
func (s *Solution) detours(ctx context.Context, limit int64) detours {
	reach := max(0, limit<<s.Shift-s.Value+1)
	var leaves []int32
	for _, t := range s.p.Terminals {
		if t != s.Root {
			leaves = append(leaves, t)
		}
	}
	return detours{s.distances(ctx, []int32{s.Root}, true, reach), s.distances(ctx, leaves, false, reach)}
}

func (s *Solution) distances(ctx context.Context, sources []int32, forward bool, reach int64) []int64 {
	p := s.p
	dist := graph.Filled(p.Len(), reach)
	var heap graph.Heap
	for _, v := range sources {
		dist[v] = 0
		heap.Push(0, v)
	}
	for heap.Len() > 0 {
		d, v := heap.Pop()
		if d > dist[v] || (v == s.Root && !forward) {
			continue
		}
		if ctx.Err() != nil {
			return make([]int64, p.Len())
		}
		for i := p.Start[v]; i < p.Start[v+1]; i++ {
			a, along := p.Arcs[i], i
			if forward {
				along = a.Back
			}
			if next := d + s.Slack[along]; next < dist[a.To] {
				dist[a.To] = next
				heap.Push(next, a.To)
			}
		}
	}
	return dist
}

// UselessArcs marks the arcs that lie in no tree of cost at most limit, dead
// ends aside, when it is oriented away from the root. It is indexed like Slack.
func (s *Solution) UselessArcs(ctx context.Context, limit int64) []bool {
	p, d := s.p, s.detours(ctx, limit)
	gap := limit<<s.Shift - s.Value
	drop := make([]bool, len(p.Arcs))
	for v := range int32(p.Len()) {
		for i := p.Start[v]; i < p.Start[v+1]; i++ {
			drop[i] = v == s.Root || d.fromRoot[p.Arcs[i].To]+s.Slack[i]+d.toTerminal[v] > gap
		}
	}
	return drop
}

// Useless marks both arcs of the edges that are useless in either direction, and counts those edges.
func (s *Solution) Useless(ctx context.Context, limit int64) (drop []bool, count int) {
	drop = s.UselessArcs(ctx, limit)
	for i, a := range s.p.Arcs {
		drop[i] = drop[i] && drop[a.Back]
		if drop[i] {
			count++
		}
	}
	return drop, count / 2
}
