package maps

import (
	"math/rand/v2"
	"slices"
)

type regionState uint8

const (
	undecided regionState = iota
	taken
	leftOut
)

// enumerator walks the legal sets of regions. It takes a region that may join,
// then tries without it. Since it gives up a branch as soon as too few regions
// are within reach, every branch that it follows leads to a zone, unless
// several regions that must be in it lie far apart.
type enumerator struct {
	*Zones
	yield  func(Zone) bool
	rng    *rand.Rand // if set, regions are tried in random order
	state  []regionState
	chosen []int
}

// extend yields every zone that contains the chosen regions, and reports whether to go on.
func (e *enumerator) extend() bool {
	if len(e.chosen) == e.size {
		return len(e.Missing(e.chosen)) > 0 || e.yield(e.Of(e.chosen))
	}
	var left []int
	for len(e.chosen)+e.withinReach() >= e.size && e.mayGetTheMissing() {
		r := e.next()
		e.state[r], e.chosen = taken, append(e.chosen, r)
		if !e.extend() {
			return false
		}
		e.state[r], e.chosen = leftOut, e.chosen[:len(e.chosen)-1]
		left = append(left, r)
	}
	for _, r := range left {
		e.state[r] = undecided
	}
	return true
}

// mayJoin reports whether taking a region keeps the chosen ones contiguous.
func (e *enumerator) mayJoin(r int) bool {
	mode := e.rules.Zone.Contiguous.V
	rival := func(other int) bool { return mode != "perIsland" || e.group[other] == e.group[r] }
	return e.state[r] == undecided && (mode == "none" || !slices.ContainsFunc(e.chosen, rival) ||
		slices.ContainsFunc(e.touching[r], func(n int) bool { return e.state[n] == taken }))
}

// mayGetTheMissing reports whether the regions that are in every zone may all still join: there is
// room for them, and for the way to each.
func (e *enumerator) mayGetTheMissing() bool {
	missing, room := e.Missing(e.chosen), e.size-len(e.chosen)
	beyondReach := func(r int) bool { return e.state[r] == leftOut || !e.mayJoinWithin(r, room) }
	return len(missing) <= room && !slices.ContainsFunc(missing, beyondReach)
}

// mayJoinWithin reports whether a region can join with no more than some others, itself included.
func (e *enumerator) mayJoinWithin(region, room int) bool {
	seen := []int{region}
	for front := 0; room > 0 && front < len(seen); room-- {
		for end := len(seen); front < end; front++ {
			if e.mayJoin(seen[front]) {
				return true
			}
			for _, next := range e.touching[seen[front]] {
				if e.state[next] == undecided && !slices.Contains(seen, next) {
					seen = append(seen, next)
				}
			}
		}
	}
	return false
}

func (e *enumerator) next() int {
	for _, r := range e.Missing(e.chosen) {
		if e.mayJoin(r) {
			return r
		}
	}
	var options []int
	for r := range e.state {
		if e.mayJoin(r) {
			if e.rng == nil {
				return r
			}
			options = append(options, r)
		}
	}
	return options[e.rng.IntN(len(options))]
}

// withinReach returns the most regions that could still join the chosen ones.
func (e *enumerator) withinReach() int {
	open := []int{}
	for r, state := range e.state {
		if state != leftOut {
			open = append(open, r)
		}
	}
	mode := e.rules.Zone.Contiguous.V
	if mode == "none" {
		return len(open) - len(e.chosen)
	}
	part := label(e.touching, open)
	size := make([]int, len(part))
	for _, r := range open {
		size[part[r]]++
	}
	// On each island the zone lies in one part: the one that it has begun in, or else the largest.
	best := make([]int, len(part))
	island := func(r int) int {
		if mode == "perIsland" {
			return e.group[r]
		}
		return 0
	}
	for _, r := range open {
		best[island(r)] = max(best[island(r)], size[part[r]])
	}
	for _, r := range e.chosen {
		best[island(r)] = size[part[r]]
	}
	total := 0
	for _, n := range best {
		total += n
	}
	return total - len(e.chosen)
}
