package dual

import (
	"math"

	"github.com/gridwright/gridwright/solver/internal/graph"
)

// member is a node of a terminal's region.
type member struct {
	node, slot int32
	// mean is the mean depth over the sweeps since the last layout.
	depth, mean int64
	// rim tells that the depth stays 0, so that the node is a source of flow.
	rim bool
	// busy tells that the terminal draws more than busyFlow from the node along one edge.
	busy bool
}

// A region holds the nodes deeper than shallow, their neighbours, and the busy
// nodes with some steps upstream. Round those lies its rim. Without the busy
// nodes, a region would not grow to a moat that its flow only meets further on.
const shallow = Whole / 256

// lateness counts the hundreds of sweeps past lateSweeps. Early flows are too
// scattered to follow far.
func (r *Refiner) lateness() int { return max(0, r.Sweeps-lateSweeps) / 100 }

func (r *Refiner) busyFlow() int64 { return Whole / int64(min(64, 4+r.lateness())) }

// upstreamSteps is at most about the number of edges from one terminal to the next.
func (r *Refiner) upstreamSteps() int {
	return min(r.lateness(), int(math.Sqrt(float64(r.p.Len()/len(r.p.Terminals)))))
}

// outline is a region being drawn.
type outline struct {
	*Refiner
	// top is the rank of the region's terminal.
	top     int32
	members []member
	// at holds each member's index plus 1.
	at []int32
}

// drawRegion draws terminal t's region afresh. at is all 0 before and after.
func (r *Refiner) drawRegion(t int, at []int32) {
	terminal, old := r.p.Terminals[t], r.regions[t]
	if terminal == r.root {
		return
	}
	o := outline{r, r.rank[terminal], make([]member, 0, len(old)+len(old)/8), at}
	o.add(terminal, false)
	for _, m := range old {
		if min(m.depth, m.mean) > shallow {
			o.add(m.node, false)
		}
	}
	deep := len(o.members)
	o.surround(o.members, 0, false)
	o.followFlow(old)
	o.surround(o.members[deep:], 0, true)
	for _, m := range old {
		i := at[m.node] - 1
		if i >= 0 && !o.members[i].rim {
			o.members[i].depth = m.depth
		}
	}
	for _, m := range o.members {
		at[m.node] = 0
	}
	r.regions[t] = o.members
}

func (o *outline) add(v int32, rim bool) {
	if o.at[v] == 0 {
		o.members = append(o.members, member{node: v, rim: rim || o.rank[v] > o.top})
		o.at[v] = int32(len(o.members))
	}
}

// surround adds the tails of the arcs into some members that are bought to at least a level.
func (o *outline) surround(inner []member, level int64, rim bool) {
	p := o.p
	for _, m := range inner {
		for i := p.Start[m.node]; i < p.Start[m.node+1] && !m.rim; i++ {
			if o.level[i] >= level {
				o.add(p.Arcs[i].To, rim)
			}
		}
	}
}

// followFlow adds the busy members of the old region, and goes upstream from those on its rim.
func (o *outline) followFlow(old []member) {
	var sources []member
	for _, m := range old {
		if !m.busy {
			continue
		}
		o.add(m.node, false)
		if m.rim {
			sources = append(sources, o.members[o.at[m.node]-1])
		}
	}
	for range o.upstreamSteps() {
		known := len(o.members)
		o.surround(sources, o.busyFlow(), false)
		sources = o.members[known:]
	}
}

// sweepOrder lists the nodes that node 0 reaches breadth first, then the others,
// and gives each node's place in the list.
func sweepOrder(g *graph.Graph) (order, place []int32) {
	order, place = make([]int32, 0, g.Len()), graph.Filled(g.Len(), int32(-1))
	add := func(v int32) {
		if place[v] < 0 {
			place[v], order = int32(len(order)), append(order, v)
		}
	}
	for v, head := int32(0), 0; len(order) < g.Len(); v++ {
		for add(v); head < len(order); head++ {
			for _, a := range g.Out(order[head]) {
				add(a.To)
			}
		}
	}
	return order, place
}
