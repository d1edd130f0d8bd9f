// Package narrow is dynamic programming over a tree decomposition, pruned by a
// dual bound. It suits graphs that small sets of nodes cut apart, however many
// terminals they have.
//
// The nodes retire one by one. A table holds the cheapest forest on the edges
// of the retired nodes for each way of meeting their border. Trees are oriented
// away from the root, as the moats are, so that the moats can tell how far above
// the bound a forest already is. Only the forests of least excess are kept. The
// search is exact for all trees with less excess than the first forest that it
// let go, and beyond that it is a good heuristic.
package narrow

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridwright/gridwright/internal/unionfind"
	"github.com/gridwright/gridwright/solver/internal/dual"
	"github.com/gridwright/gridwright/solver/internal/graph"
)

// Limits bound a search.
type Limits struct {
	// Cost is the most that a tree may cost, without the problem's offset.
	Cost int64
	// States is the number of states that a full table is cut down to.
	States       int
	Work, Memory int64
}

// Result is what a search found out.
type Result struct {
	// Tree is the best tree found within the limit, if it has any nodes.
	Tree graph.Tree
	// Lower is a cost that no tree on the plan's arcs can beat.
	Lower int64
	// Finished is false if the search ran out of work, memory or time.
	Finished bool
	Work     int64
}

// part is a table of states over the border of a retired node.
type part struct {
	node   int32
	states []state
	// tops is the sum of the moats of the terminals within.
	tops int64
}

type search struct {
	Limits
	plan  *Plan
	moats *dual.Solution
	gauge gauge
	// gap is the most excess of interest, and exact the least that was let go.
	gap, exact int64
	// elsewhere is the least excess of the waiting parts together, which adds to that of any state in hand.
	elsewhere int64
	// waiting holds, by node, the parts that its bag takes in.
	waiting [][]part
	// within groups each retired node with the last bag that took it in.
	within unionfind.Forest
	// history holds the origins of kept states. Its places are numbered after the arcs.
	history []origin
	work    int64
	// held counts the waiting states.
	held int

	// The bag in hand: its nodes, with the one that retires last; the states so
	// far; and the next table, with the most excess that it still takes.
	bag      []int32
	position []uint8
	now      part
	next     table
	cutoff   int64
	ranks    []rank
	edge     []state
}

// Search looks for the cheapest tree on the arcs of a plan. The moats must be
// recorded, and have the plan's root.
func (plan *Plan) Search(ctx context.Context, moats *dual.Solution, limits Limits) Result {
	n := plan.p.Len()
	s := &search{
		Limits: limits, plan: plan, moats: moats, gauge: newGauge(plan, moats),
		gap: limits.Cost<<moats.Shift - moats.Value, waiting: make([][]part, n),
		within: unionfind.New(n), position: make([]uint8, n),
	}
	s.exact, s.work = s.gap+1, int64(len(s.gauge.depths))
	for _, v := range plan.order {
		if !s.visit(ctx, v) {
			return Result{Work: s.work}
		}
		if len(s.now.states) == 0 {
			break
		}
	}
	result := Result{Finished: true, Work: s.work, Lower: (moats.Value + s.exact + 1<<moats.Shift - 1) >> moats.Shift}
	if len(s.now.states) > 0 {
		result.Tree = s.tree(s.now.states[0].a)
		result.Lower = min(result.Lower, result.Tree.Cost)
	}
	return result
}

// visit works out the table that is left when v retires. It reports false if a limit ends it.
func (s *search) visit(ctx context.Context, v int32) bool {
	plan, p := s.plan, s.plan.p
	s.bag = append(append(s.bag[:0], plan.border[v]...), v)
	for i, u := range s.bag {
		s.position[u] = uint8(i)
	}
	s.gauge.enter(s.bag)
	s.work += 8 * int64(len(s.gauge.here)+8)
	s.now = part{node: v, states: append(s.now.states[:0], state{origin: origin{nothing, nothing}})}
	for i, child := range s.waiting[v] {
		s.takeIn(child)
		if i == 0 {
			s.now.states = append(s.now.states[:0], child.states...)
		} else if !s.join(ctx, child.states) {
			return false
		}
	}
	s.waiting[v] = nil
	for i := p.Start[v]; i < p.Start[v+1]; i++ {
		if plan.place[p.Arcs[i].To] > plan.place[v] && s.choices(v, i) && !s.join(ctx, s.edge) {
			return false
		}
	}
	s.retire(v)
	if len(plan.border[v]) > 0 {
		parent := slices.MinFunc(plan.border[v], func(a, b int32) int { return int(plan.place[a] - plan.place[b]) })
		s.waiting[parent] = append(s.waiting[parent], part{v, slices.Clone(s.now.states), s.now.tops})
		s.held += len(s.now.states)
		if len(s.now.states) > 0 {
			s.elsewhere += s.now.states[0].excess
		}
	}
	return !s.exhausted(ctx)
}

func (s *search) exhausted(ctx context.Context) bool {
	const stateBytes, originBytes, mostOrigins = 64, 8, 1 << 30
	states := s.held + cap(s.now.states) + 2*cap(s.next.states)
	bytes := stateBytes*int64(states) + originBytes*int64(cap(s.history))
	return s.work > s.Work || bytes > s.Memory || len(s.history) > mostOrigins || ctx.Err() != nil
}

// takeIn renumbers a part's states for the bag in hand, and counts its terminals as retired.
func (s *search) takeIn(child part) {
	var to [MaxWidth]uint8
	for i, u := range s.plan.border[child.node] {
		to[i] = s.position[u]
	}
	for i := range child.states {
		child.states[i].shape = child.states[i].moved(&to)
	}
	v := s.now.node
	s.within[child.node] = v
	s.gauge.retire(func(t int32) bool { return t != v && s.within.Find(t) == v })
	s.now.tops += child.tops
	s.held -= len(child.states)
	s.elsewhere -= child.states[0].excess
	s.work += 4 * int64(len(child.states))
}

// choices lists the ways to use the edge of v's arc i, and reports whether there are any.
func (s *search) choices(v, i int32) bool {
	p := s.plan.p
	a := p.Arcs[i]
	s.edge = append(s.edge[:0], state{origin: origin{nothing, nothing}})
	for _, way := range [...]struct{ arc, head, tail int32 }{{i, v, a.To}, {a.Back, a.To, v}} {
		if s.plan.drop[way.arc] || way.head == s.moats.Root {
			continue
		}
		head, tail := s.position[way.head], s.position[way.tail]
		arc := state{cost: a.Cost + p.NodeCost[way.head], excess: s.moats.Slack[way.arc], origin: origin{way.arc, nothing}}
		arc.fed, arc.entries, arc.entry[head] = 1<<head, 1<<tail, tail
		s.edge = append(s.edge, arc)
	}
	slices.SortStableFunc(s.edge, func(a, b state) int { return cmp.Compare(a.excess, b.excess) })
	return len(s.edge) > 1
}

// join pairs the states so far with others. Both are in order of excess, and a
// pair has at least the excess of its halves together.
func (s *search) join(ctx context.Context, others []state) bool {
	s.begin(len(s.now.states) + len(others))
	var both state
	for i := range s.now.states {
		a := &s.now.states[i]
		for j := range others {
			b := &others[j]
			if a.excess+b.excess > s.cutoff {
				break
			}
			s.work++
			if a.fed&b.fed == 0 && both.unite(&a.shape, &b.shape) {
				both.cost, both.origin = a.cost+b.cost, origin{a.a, b.a}
				s.add(&both)
			}
		}
		if i%16 == 15 && s.exhausted(ctx) {
			return false
		}
	}
	s.end()
	return true
}

// retire takes v out of the states. Its edges are all decided, so it must be
// fed if it is a terminal or an entry.
func (s *search) retire(v int32) {
	at := s.position[v]
	s.gauge.retire(func(t int32) bool { return t == v })
	s.now.tops += s.gauge.top[v]
	s.begin(len(s.now.states))
	for _, st := range s.now.states {
		needed := s.plan.p.IsTerminal[v] || st.entries>>at&1 != 0
		if needed && st.fed>>at&1 == 0 && v != s.moats.Root {
			continue
		}
		st.fed, st.entry[at] = st.fed&^(1<<at), 0
		if v == s.moats.Root {
			st.entries = 0
		}
		s.add(&st)
	}
	s.end()
}

func (s *search) begin(room int) {
	s.cutoff, s.next.states = s.gap-s.elsewhere, s.next.states[:0]
	s.next.index(room)
}

// add puts a state into the next table, if it is the cheapest of its shape and has little enough excess.
func (s *search) add(st *state) {
	s.work += 16
	slot := s.next.slot(&st.shape)
	if *slot != 0 {
		old := &s.next.states[*slot-1]
		if st.cost < old.cost {
			old.excess -= (old.cost - st.cost) << s.moats.Shift
			old.cost, old.origin = st.cost, st.origin
		}
		return
	}
	st.excess = st.cost<<s.moats.Shift - s.now.tops - s.gauge.share(&st.shape)
	if st.excess > s.cutoff {
		return
	}
	s.next.states = append(s.next.states, *st)
	count := len(s.next.states)
	*slot = int32(count)
	switch {
	case count >= 2*s.States:
		s.next.states = s.best(nil)
		s.next.index(2 * s.States)
	case 2*count > len(s.next.slots):
		s.next.index(count)
	}
}

type rank struct {
	excess int64
	index  int32
}

// best appends the next table's states in order of excess, and lets go of those past the limit.
func (s *search) best(list []state) []state {
	s.ranks = s.ranks[:0]
	for i := range s.next.states {
		s.ranks = append(s.ranks, rank{s.next.states[i].excess, int32(i)})
	}
	slices.SortFunc(s.ranks, func(a, b rank) int {
		if a.excess < b.excess || (a.excess == b.excess && a.index < b.index) {
			return -1
		}
		return 1
	})
	if len(s.ranks) > s.States {
		s.cutoff = s.ranks[s.States].excess - 1
		s.exact, s.ranks = min(s.exact, s.cutoff+1+s.elsewhere), s.ranks[:s.States]
	}
	for _, r := range s.ranks {
		list = append(list, s.next.states[r.index])
	}
	s.work += 16 * int64(len(s.next.states))
	return list
}

// end makes the next table the current one, and gives each state a single name for its origin.
func (s *search) end() {
	s.now.states = s.best(s.now.states[:0])
	for i := range s.now.states {
		o := &s.now.states[i].origin
		if o.a != nothing && o.b != nothing {
			s.history = append(s.history, *o)
			o.a = int32(len(s.plan.p.Arcs) + len(s.history) - 1)
		} else {
			o.a = max(o.a, o.b)
		}
		o.b = nothing
	}
}

// tree returns the cheapest tree on the nodes of the forest with the given name.
func (s *search) tree(name int32) graph.Tree {
	p := s.plan.p
	in := make([]bool, p.Len())
	in[s.moats.Root] = true
	for names := []int32{name}; len(names) > 0; {
		name, names = names[len(names)-1], names[:len(names)-1]
		past := int(name) - len(p.Arcs)
		if past >= 0 {
			names = append(names, s.history[past].a, s.history[past].b)
		} else if name != nothing {
			in[p.Arcs[p.Arcs[name].Back].To] = true
		}
	}
	return p.Span(in, p.Terminals)
}
