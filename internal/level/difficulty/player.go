package difficulty

import (
	"math"
	"math/bits"
	"slices"
)

// MostTries is how many networks the good player lays out before giving up.
const MostTries = 128

// players is how many such players, each with other luck, try a level.
const players = 12

// effort has a good but bounded player work on the level. The player starts with the
// nearest building first, tries a trunk to the farthest, and then keeps adding, moving
// or dropping one junction, and laying the lines again. What is no worse is kept.
//
// It returns the tries needed to get within the budget, and down to the minimum.
func (f *field) effort(player, budget, minimum int) (toClear, toBest int) {
	h := newHabit(directionOrders + 2*player)
	best, wires := f.layOut(nil, nearest, &h)
	forks := f.forks(wires)
	for toClear, toBest = 1, 1; best > minimum && toBest < MostTries; toBest++ {
		if best > budget {
			toClear++
		}
		plan, sense := f.rethink(forks, wires, &h), int32(nearest)
		if toBest == 1 {
			plan, sense = nil, farthest
		}
		spent, laid := f.layOut(plan, sense, &h)
		if spent <= best {
			best, wires, forks = spent, laid, f.forks(laid)
		}
	}
	return toClear, toBest
}

// doublings returns 4 log2(n), rounded down. Whole numbers give the same result on every processor.
func doublings(n int) int { return bits.Len64(uint64(n*n)*uint64(n*n)) - 1 }

// triesOf turns the players' sum of doublings into their geometric mean.
func triesOf(sum int) int { return int(math.Round(math.Exp2(float64(sum) / (4 * players)))) }

// rethink returns junctions that differ from the present ones in one place.
func (f *field) rethink(forks, wires []int32, h *habit) []int32 {
	const reach = 2
	plan, near := slices.Clone(forks), wires[h.below(len(wires))]
	change := h.below(4)
	if change < 2 && len(plan) > 0 {
		i := h.below(len(plan))
		near, plan = plan[i], slices.Delete(plan, i, i+1)
		if change == 0 {
			return plan
		}
	}
	c := f.cell(near)
	c.Row += h.below(2*reach+1) - reach
	c.Col += h.below(2*reach+1) - reach
	if f.level.Cost(c) > 0 && f.open(f.node(c)) {
		plan = append(plan, f.node(c))
	}
	return plan
}

// layOut joins the buildings and some junctions as [field.joinAll] does, and lifts
// whatever leads nowhere. It leaves the wires marked in laid.
func (f *field) layOut(junctions []int32, sense int32, h *habit) (spent int, wires []int32) {
	copy(f.reach, f.fresh)
	clear(f.laid)
	wires = make([]int32, 0, f.level.Width+f.level.Height+4*len(f.buildings))
	f.dark = append(append(f.dark[:0], f.buildings...), junctions...)
	for ; len(f.dark) > 0; sense = nearest {
		line := f.trace(f.reach, f.takeDark(sense, h), h, false)
		for _, v := range line {
			if f.cost[v] > 0 {
				f.laid[v], wires = true, append(wires, v)
			}
		}
		if len(f.dark) > 0 {
			f.energize(line, f.dark)
		}
	}
	for _, v := range junctions {
		for f.laid[v] {
			sides, next := f.touching(v)
			if sides > 1 {
				break
			}
			f.laid[v], v = false, next
		}
	}
	wires = slices.DeleteFunc(wires, func(v int32) bool { return !f.laid[v] })
	for _, v := range wires {
		spent += int(f.cost[v])
	}
	return spent, wires
}

// touching counts the conductors beside a cell, and returns one of them.
func (f *field) touching(v int32) (sides int, last int32) {
	for _, step := range f.steps {
		next := v + step
		if f.laid[next] || f.cost[next] == 0 && f.open(next) {
			sides, last = sides+1, next
		}
	}
	return sides, last
}

// forks returns the junctions among the wires just laid.
func (f *field) forks(wires []int32) (forks []int32) {
	for _, v := range wires {
		sides, _ := f.touching(v)
		if sides > 2 {
			forks = append(forks, v)
		}
	}
	return forks
}
