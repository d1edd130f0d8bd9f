package dual

import (
	"context"
	"sync"
)

// inStrips calls step for every strip, in several rounds. Neighbouring strips
// take turns, the even one first, so they never run at once and the outcome does
// not depend on the number of goroutines. It stops early if ctx ends.
func (r *Refiner) inStrips(ctx context.Context, rounds int, step func(strip, round int)) {
	count := len(r.strips)
	evens := (count + 1) / 2
	done := make([]int, count)
	progress := sync.NewCond(new(sync.Mutex))
	r.crew.Each(rounds*count, func(_, task int) {
		round, i := task/count, 2*(task%count)
		if i >= 2*evens {
			i += 1 - 2*evens
		}
		due := round + i%2
		progress.L.Lock()
		for done[i] < round || (i > 0 && done[i-1] < due) || (i+1 < count && done[i+1] < due) {
			progress.Wait()
		}
		progress.L.Unlock()
		if ctx.Err() == nil {
			step(i, round)
		}
		progress.L.Lock()
		done[i]++
		progress.L.Unlock()
		progress.Broadcast()
	})
}

// Edges with no more than a trickle of flow are looked at only in one sweep of fullEvery.
const fullEvery = 4

// sweep moves the flows of a strip, and then the depths that no other strip has yet to touch.
func (r *Refiner) sweep(index, round int) {
	s := &r.strips[index]
	if round%fullEvery == 0 {
		s.moveAllFlows(r.trickle)
	} else {
		s.moveAwakeFlows(r.trickle)
	}
	switch {
	case index == 0:
		r.moveDepths(s.first, s.end)
	case index%2 == 1:
		r.moveDepths(s.first, r.strips[min(index+1, len(r.strips)-1)].end)
	}
}

func (s *strip) moveAllFlows(trickle int64) {
	s.awake, s.awakeLanes = s.awake[:0], 0
	for i := range s.edges {
		e := &s.edges[i]
		e.move(s.lanes[e.from:e.to], trickle)
		if max(e.level[0], e.level[1]) > trickle {
			s.awake, s.awakeLanes = append(s.awake, int32(i)), s.awakeLanes+int64(e.to-e.from)
		}
	}
	s.work += int64(len(s.lanes)+len(s.edges)) + s.awakeLanes/2
}

func (s *strip) moveAwakeFlows(trickle int64) {
	for _, i := range s.awake {
		e := &s.edges[i]
		e.move(s.lanes[e.from:e.to], trickle)
	}
	s.work += int64(len(s.awake)) + 3*s.awakeLanes/2
}

// A tally counts lanes in its high bits, and sums their overflow in its low ones.
const (
	tallyShift = 48
	tallyOne   = 1 << tallyShift
)

// move pushes flow up each slope of the depths, and cuts the flows in either
// direction down to the level at which the amount cut off equals the price.
// The next edge sees the change at once, which needs far fewer sweeps than
// moving all edges together.
func (e *edge) move(lanes []lane, trickle int64) {
	in, out := e.level[0], e.level[1]
	var above, below int64
	for j := range lanes {
		want := lanes[j].want()
		over, under := want-in+tallyOne, tallyOne-out-want
		if over <= tallyOne {
			over = 0
		}
		if under <= tallyOne {
			under = 0
		}
		above, below = above+over, below+under
	}
	in, out = nextLevel(in, above, e.price[0], trickle), nextLevel(out, below, e.price[1], trickle)
	if in|out|e.level[0]|e.level[1] == 0 {
		return
	}
	e.level = [2]int64{in, out}
	for j := range lanes {
		l := &lanes[j]
		head, tail := l.head, l.tail
		flow := max(-out, min(l.want(), in))
		change := flow - l.flow
		l.flow = flow
		head.ahead -= change
		tail.ahead += change
	}
}

// want is the flow that would level the lane's two ends.
func (l *lane) want() int64 { return l.flow + (l.head.ahead-l.tail.ahead)>>1 }

// nextLevel takes one step of Newton's method, which is enough as levels change slowly.
func nextLevel(level, tally, price, trickle int64) int64 {
	const discount = 8 // an eighth
	over, count := tally&(tallyOne-1)-price, max(1, tally>>tallyShift)
	if level == 0 && over+price/discount <= 0 {
		return 0 // the usual case, which needs no division
	}
	next := level + over/count
	if next >= trickle {
		return next
	}
	return max(0, min(trickle, level+(over+price/discount)/count))
}

// moveDepths deepens the slots that lack flow, at a run of places.
func (r *Refiner) moveDepths(first, end int32) {
	slots, pace := r.slots[r.slotStart[first]:r.slotStart[end]], r.pace
	for i := range slots {
		s := &slots[i]
		lack := s.lack()
		depth := max(0, s.depth+lack*pace>>4)
		s.ahead, s.depth, s.sum = depth+lack, depth, s.sum+depth
	}
}
