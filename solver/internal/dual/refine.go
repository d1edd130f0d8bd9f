package dual

import (
	"context"
	"math"

	"github.com/gridwright/gridwright/solver/internal/graph"
	"github.com/gridwright/gridwright/solver/internal/reduce"
)

// Refiner moves moats towards the optimum of the relaxation, which dual ascent
// misses by several per cent on grids.
//
// It runs the method of multipliers on the flow form: each terminal draws one
// unit of flow, an arc is bought to the level of the largest flow on it, and the
// depths are the prices of flow conservation. Two things keep this small. A
// terminal may draw its flow from any terminal of higher rank, which loses
// nothing, since every moat still belongs to its highest terminal. And it may
// draw from the rim of its own region, which follows its moats and its flow.
//
// The arithmetic is fixed-point, so that every machine takes the same steps.
type Refiner struct {
	p    *reduce.Problem
	root int32
	crew *graph.Crew
	// rank is 0 for a node that is no terminal.
	rank []int32
	// unit is the cost that one whole unit of depth stands for. It balances the
	// steps of flows and depths, and falls towards leastUnit as the depths settle.
	unit, leastUnit float64
	// pace is the share, in sixteenths, of a slot's lack that a sweep adds to its depth.
	pace int64
	// trickle is how much of each arc is sold at a discount. Many moats are equally
	// good, and this picks those that leave slack on unused arcs, so that more can be deleted.
	trickle int64
	// level is how much of each arc is bought. It is indexed like Solution.Slack.
	level []int64
	// Work counts steps, each about the time of looking at an arc.
	Work int64
	// Sweeps counts the passes over the edges.
	Sweeps int

	// regions holds each terminal's depths between two layouts.
	regions [][]member
	// order lists the nodes breadth first, and place is each node's position in it.
	order, place []int32
	// The flows of a layout come from the one before, whose memory the next one takes.
	layout
	previous layout
	scratch  [][]int32
}

// Whole is the fixed-point form of 1.
const Whole = 1 << 20

// leastPace is what the refiner slows to if its depths keep swinging.
const leastPace = 3

// firstPace is slower on a graph with hubs, round which the depths start to swing sooner.
func firstPace(g *graph.Graph) int64 {
	const hub = 24
	for v := range int32(g.Len()) {
		if len(g.Out(v)) >= hub {
			return 5
		}
	}
	return 8
}

const (
	// Each layout multiplies the unit by cooling, until it has fallen to coldest of the first.
	cooling, coldest = 0.96, 0.4
	// From lateSweeps on, the flows have roughly found their ways, and finer steps pay.
	lateSweeps = 900
)

// NewRefiner starts from a recorded solution of [Ascend].
func NewRefiner(s *Solution, crew *graph.Crew) *Refiner {
	p, k := s.p, len(s.p.Terminals)
	r := &Refiner{
		p: p, root: s.Root, crew: crew, rank: make([]int32, p.Len()), unit: s.typicalWidth(), pace: firstPace(p.Graph),
		level: make([]int64, len(p.Arcs)), regions: make([][]member, k), scratch: make([][]int32, crew.Size()),
	}
	// Larger regions have more depths to move for each unit of flow.
	r.unit *= math.Sqrt(math.Sqrt(float64(p.Len()) / float64(4*k)))
	r.leastUnit = r.unit * coldest
	r.order, r.place = sweepOrder(p.Graph)
	for _, t := range p.Terminals {
		r.rank[t] = int32(k + 1)
	}
	for i, t := range s.closed {
		r.rank[p.Terminals[t]] = int32(i + 1)
	}
	for t, moat := range s.Moats {
		for _, d := range moat {
			depth := r.toDepth(s.ToCost(d.Width))
			r.regions[t] = append(r.regions[t], member{node: d.Node, depth: depth, mean: depth})
		}
	}
	return r
}

func (r *Refiner) toDepth(cost float64) int64 { return int64(min(cost/r.unit, 1<<24) * Whole) }

// typicalWidth is the mean width of a terminal's moats. It leaves out the moat
// of each terminal alone and the widest terminal, which hold the edges at the
// terminals and the root: those can be very dear, and never move.
func (s *Solution) typicalWidth() float64 {
	var sum, widest int64
	for _, moat := range s.Moats {
		if len(moat) > 1 {
			sum, widest = sum+moat[1].Width, max(widest, moat[1].Width)
		}
	}
	return max(0.5, s.ToCost(sum-widest)/float64(len(s.Moats)), s.ToCost(s.Value)/(1<<20))
}

// Run sweeps until it has done the given work. It reports false if ctx ended
// or the regions outgrew maxMemory; the refiner is then of no more use.
func (r *Refiner) Run(ctx context.Context, work, maxMemory int64) bool {
	for end := r.Work + work; r.Work < end; {
		r.cool()
		if !r.layOut(ctx, maxMemory) {
			return false
		}
		// The regions change less and less, and a longer mean is a smoother one.
		sweeps := min(max(48, r.Sweeps/8), 512) / fullEvery * fullEvery
		if r.Sweeps > lateSweeps {
			r.trickle = 2 * Whole / int64(r.Sweeps)
		}
		r.inStrips(ctx, sweeps, r.sweep)
		if ctx.Err() != nil {
			return false
		}
		r.Sweeps += sweeps
		r.readBack(int64(sweeps))
	}
	return true
}

// cool makes the unit a little smaller, and keeps the cost that each depth stands for.
func (r *Refiner) cool() {
	if r.Sweeps == 0 || r.unit <= r.leastUnit {
		return
	}
	r.unit *= cooling
	for _, region := range r.regions {
		for i := range region {
			region[i].depth = int64(min(float64(region[i].depth)/cooling, 1<<50))
		}
	}
}

// readBack saves the depths and levels after some sweeps.
func (r *Refiner) readBack(sweeps int64) {
	r.inStrips(context.Background(), 1, func(i, _ int) { r.readFlows(&r.strips[i]) })
	r.crew.Each(len(r.regions), func(_, t int) {
		for i := range r.regions[t] {
			m := &r.regions[t][i]
			s := &r.slots[m.slot]
			m.depth, m.mean, m.busy = s.depth, s.sum/sweeps, s.busy
		}
	})
	var worst int64
	for i := range r.slots {
		worst = max(worst, r.slots[i].lack())
	}
	// No node can truly lack more than the whole flow, so the steps overshoot.
	if worst > Whole {
		r.pace = max(leastPace, r.pace-1)
	}
	for i := range r.strips {
		r.Work += r.strips[i].work
	}
	r.Work += int64(len(r.slots)) * (sweeps/4 + 12)
}

func (r *Refiner) readFlows(s *strip) {
	busyFlow := r.busyFlow()
	for _, e := range s.edges {
		r.level[e.arc], r.level[r.p.Arcs[e.arc].Back] = e.level[0], e.level[1]
		if max(e.level[0], e.level[1]) <= busyFlow {
			continue
		}
		for _, l := range s.lanes[e.from:e.to] {
			if l.flow > busyFlow {
				l.tail.busy = true
			} else if l.flow < -busyFlow {
				l.head.busy = true
			}
		}
	}
}
