package dual

import (
	"context"
	"slices"
)

// layout holds the terminals' regions, arranged for the refiner's inner loops.
type layout struct {
	// The node at place i has the slots from slotStart[i] on, in the order of their owners.
	slotStart []int32
	slots     []slot
	strips    []strip
}

// slot is one node in one terminal's region.
type slot struct {
	// ahead is the depth plus the flow that the slot lacks. sum adds up the depths of all sweeps.
	ahead, depth, sum int64
	owner             int32
	// inner is a mask: 0 on the rim, and all ones elsewhere.
	inner int8
	busy  bool
}

func (s *slot) lack() int64 { return (s.ahead - s.depth) & int64(s.inner) }

// strip holds the edges that lead on from a run of places. They touch only its
// own nodes and those of the next strip.
type strip struct {
	first, end int32
	edges      []edge
	lanes      []lane
	// awake lists the edges that had flow in the last full sweep.
	awake            []int32
	awakeLanes, work int64
	fresh            []freshLane
}

// edge is an edge with its lanes. Of each pair, the first is for flow into the heads.
type edge struct {
	arc, from, to int32
	// price is half the cost in units of depth, as a lane's flow moves by half its slope.
	price, level [2]int64
}

// lane is one terminal's flow on one edge. It is negative if it runs from head to tail.
type lane struct {
	head, tail *slot
	flow       int64
}

// freshLane is a lane that the last layout lacked, on an edge that is bought.
type freshLane struct {
	lane  int32
	level [2]int64
}

// layOut redraws the regions. It reports false if they are too large or ctx ends.
func (r *Refiner) layOut(ctx context.Context, maxMemory int64) bool {
	// Both layouts are counted, with room to grow. A lane serves two arcs.
	const bytesPerSlot, bytesPerArc, mostArcs = 120, 32, 1 << 30
	r.crew.Each(len(r.regions), func(worker, t int) {
		if r.scratch[worker] == nil {
			r.scratch[worker] = make([]int32, r.p.Len())
		}
		if ctx.Err() == nil {
			r.drawRegion(t, r.scratch[worker])
		}
	})
	r.layout, r.previous = r.previous, r.layout
	slots, arcs := r.countSlots()
	if arcs > mostArcs || bytesPerSlot*slots+bytesPerArc*arcs > maxMemory || ctx.Err() != nil {
		return false
	}
	r.fillSlots()
	if r.strips == nil {
		r.strips = r.newStrips()
	}
	r.inStrips(ctx, 1, func(i, _ int) { r.fillLanes(i) })
	r.inStrips(ctx, 3+r.upstreamSteps(), func(i, _ int) {
		for _, f := range r.strips[i].fresh {
			r.strips[i].lanes[f.lane].drawOn(f.level)
		}
	})
	return ctx.Err() == nil
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// countSlots leaves in slotStart[i+2] the number of slots at place i. It returns
// their sum, and the number of arcs at those that are not on a rim.
func (r *Refiner) countSlots() (slots, arcs int64) {
	r.slotStart = resized(r.slotStart, len(r.order)+2)
	clear(r.slotStart)
	for _, region := range r.regions {
		slots += int64(len(region))
		for _, m := range region {
			r.slotStart[r.place[m.node]+2]++
			if !m.rim {
				arcs += int64(r.p.Start[m.node+1] - r.p.Start[m.node])
			}
		}
	}
	return slots, arcs
}

// fillSlots gives each member of a region its slot.
func (r *Refiner) fillSlots() {
	start := r.slotStart
	for i := 2; i < len(start); i++ {
		start[i] += start[i-1]
	}
	r.slots = resized(r.slots, int(start[len(start)-1]))
	for t, region := range r.regions {
		for i := range region {
			m := &region[i]
			m.slot = start[r.place[m.node]+1]
			start[r.place[m.node]+1]++
			s := slot{ahead: m.depth, depth: m.depth, owner: int32(t), inner: -1}
			if m.rim {
				s.inner = 0
			} else if i == 0 {
				s.ahead += Whole // the terminal's own demand
			}
			r.slots[m.slot] = s
		}
	}
}

// newStrips cuts the places into runs with about as many slots each. All layouts have the same runs.
func (r *Refiner) newStrips() (strips []strip) {
	for _, s := range r.previous.strips {
		strips = append(strips, strip{first: s.first, end: s.end})
	}
	if strips != nil {
		return strips
	}
	const mostStrips, leastSlots = 24, 2000
	size, last := int32(max(leastSlots, len(r.slots)/mostStrips)), int32(len(r.order))
	// needed is the end that takes in all neighbours of the strip before.
	var first, needed, reach int32
	for i, v := range r.order {
		for _, a := range r.p.Out(v) {
			reach = max(reach, r.place[a.To]+1)
		}
		end := int32(i + 1)
		if end == last || (end >= needed && r.slotStart[end]-r.slotStart[first] >= size) {
			strips = append(strips, strip{first: first, end: end})
			first, needed = end, reach
		}
	}
	return strips
}

// fillLanes gives each edge of a strip a lane for every region that holds both its ends.
func (r *Refiner) fillLanes(index int) {
	p, s := r.p, &r.strips[index]
	s.edges, s.lanes, s.fresh = s.edges[:0], s.lanes[:0], s.fresh[:0]
	var old strip
	if r.previous.strips != nil {
		old = r.previous.strips[index]
	}
	for _, v := range r.order[s.first:s.end] {
		for i := p.Start[v]; i < p.Start[v+1]; i++ {
			a := p.Arcs[i]
			if r.place[a.To] < r.place[v] {
				continue
			}
			var before []lane
			e := edge{arc: i, from: int32(len(s.lanes))}
			if len(old.edges) > 0 && old.edges[0].arc == i {
				before, e.level = old.lanes[old.edges[0].from:old.edges[0].to], old.edges[0].level
				old.edges = old.edges[1:]
			}
			s.lanes = r.appendLanes(s.lanes, r.place[v], r.place[a.To])
			e.to = int32(len(s.lanes))
			if e.to == e.from {
				r.level[i], r.level[a.Back] = 0, 0
				continue
			}
			s.carryFlows(&e, before)
			e.price[0] = r.toDepth(float64(a.Cost+p.NodeCost[v])) / 2
			e.price[1] = r.toDepth(float64(a.Cost+p.NodeCost[a.To])) / 2
			s.edges = append(s.edges, e)
		}
	}
	s.work = 4 * int64(len(s.lanes))
}

// appendLanes adds the lanes between two places.
func (r *Refiner) appendLanes(lanes []lane, here, there int32) []lane {
	heads, tails := r.slots[r.slotStart[here]:r.slotStart[here+1]], r.slots[r.slotStart[there]:r.slotStart[there+1]]
	for len(heads) > 0 && len(tails) > 0 {
		head, tail := &heads[0], &tails[0]
		switch {
		case head.owner < tail.owner:
			heads = heads[1:]
		case head.owner > tail.owner:
			tails = tails[1:]
		default:
			if head.inner|tail.inner != 0 {
				lanes = append(lanes, lane{head: head, tail: tail})
			}
			heads, tails = heads[1:], tails[1:]
		}
	}
	return lanes
}

// carryFlows gives an edge's lanes the flows that they had in the last layout.
func (s *strip) carryFlows(e *edge, before []lane) {
	for i := e.from; i < e.to && e.level != [2]int64{}; i++ {
		l := &s.lanes[i]
		for len(before) > 0 && before[0].head.owner < l.head.owner {
			before = before[1:]
		}
		if len(before) > 0 && before[0].head.owner == l.head.owner {
			l.add(before[0].flow)
		} else {
			s.fresh = append(s.fresh, freshLane{i, e.level})
		}
	}
}

// drawOn meets the lack at either end of a new lane, as far as the edge is
// already bought. So a region that grows sends no shock through its depths.
func (l *lane) drawOn(level [2]int64) {
	switch {
	case l.flow >= 0 && min(l.head.lack(), level[0]-l.flow) > 0:
		l.add(min(l.head.lack(), level[0]-l.flow))
	case l.flow <= 0 && l.tail.lack() > 0:
		l.add(-min(l.tail.lack(), level[1]+l.flow))
	}
}

func (l *lane) add(flow int64) {
	l.flow += flow
	l.head.ahead -= flow & int64(l.head.inner)
	l.tail.ahead += flow & int64(l.tail.inner)
}
