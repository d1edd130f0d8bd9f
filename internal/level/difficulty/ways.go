package difficulty

import "math/rand/v2"

var ways = [...]struct {
	name string
	play func(*field, habit) int
}{
	{SeparateLines, (*field).separateLines},
	{NearestFirst, (*field).nearestFirst},
	{TrunkThenSpurs, (*field).trunkThenSpurs},
}

// habit is how one player chooses between equally cheap moves.
type habit struct {
	rng rand.PCG
	// A steady player always tries the directions in one order, and so draws
	// L-shaped lines. The others choose afresh for each line or each cell.
	steady, wobbly bool
	order          int
}

const directionOrders = 8

func newHabit(try int) habit {
	h := habit{steady: try < directionOrders, wobbly: try >= directionOrders && try%2 == 1, order: try * 5 % directionOrders}
	h.rng.Seed(uint64(try), 0x9e3779b97f4a7c15)
	return h
}

func (h *habit) below(n int) int { return int((h.rng.Uint64() >> 32) * uint64(n) >> 32) }

// direction returns the i-th direction that the player tries, clockwise or not.
func (h *habit) direction(i int) int {
	if h.order >= 4 {
		return (h.order - i) & 3
	}
	return (h.order + i) & 3
}

// trace returns a cheapest line from a building back to the network or, with
// untilLaid, to the first cell that is laid.
func (f *field) trace(reach []mark, v int32, h *habit, untilLaid bool) []int32 {
	f.line = f.line[:0]
	for first := true; reach[v].price > 0 && (!untilLaid || !f.laid[v]); first = false {
		if h.wobbly || first && !h.steady {
			h.order = h.below(directionOrders)
		}
		f.line = append(f.line, v)
		for i := range 4 {
			back := v + f.steps[h.direction(i)]
			if reach[back].price == reach[v].price-f.cost[v] && (f.cost[v]+f.cost[back] > 0 || reach[back].time < reach[v].time) {
				v = back
				break
			}
		}
	}
	return f.line
}

func (f *field) separateLines(h habit) int {
	clear(f.laid)
	spent := 0
	for _, b := range f.buildings {
		// From a cell of an earlier line, a steady player would only follow that line.
		for _, v := range f.trace(f.fresh, b, &h, h.steady) {
			if !f.laid[v] {
				f.laid[v] = true
				spent += int(f.cost[v])
			}
		}
	}
	return spent
}

const nearest, farthest = 1, -1

func (f *field) nearestFirst(h habit) int   { return f.joinAll(nearest, h) }
func (f *field) trunkThenSpurs(h habit) int { return f.joinAll(farthest, h) }

// joinAll joins the nearest or the farthest building, and then always the nearest.
func (f *field) joinAll(sense int32, h habit) int {
	copy(f.reach, f.fresh)
	f.deferred = f.deferred[:0]
	f.dark = append(f.dark[:0], f.buildings...)
	return f.joinDark(sense, h)
}

// joinDark goes on with such a play from the network as it stands, and returns the wire that it adds.
func (f *field) joinDark(sense int32, h habit) int {
	spent := 0
	for ; len(f.dark) > 0; sense = nearest {
		b := f.takeDark(sense, &h)
		spent += int(f.reach[b].price)
		if len(f.dark) > 0 {
			f.energize(f.trace(f.reach, b, &h, false), f.dark)
		}
	}
	return spent
}

// takeDark removes and returns the nearest or the farthest dark building.
func (f *field) takeDark(sense int32, h *habit) int32 {
	chosen, ties := 0, 0
	for i, b := range f.dark {
		switch gain := sense * (f.reach[f.dark[chosen]].price - f.reach[b].price); {
		case gain > 0:
			chosen, ties = i, 1
		case gain == 0:
			ties++
			if h.below(ties) == 0 {
				chosen = i
			}
		}
	}
	b, last := f.dark[chosen], len(f.dark)-1
	f.dark[chosen], f.dark = f.dark[last], f.dark[:last]
	return b
}
