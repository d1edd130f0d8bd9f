package difficulty

import (
	"encoding/binary"
	"slices"

	"github.com/gridwright/gridwright/levels"
)

// MostTrickyBuildings is the most buildings for which [ProveTricky] can succeed.
const MostTrickyBuildings = 16

// ProveTricky reports whether it could prove that no way of playing clears a sound
// level within a budget, however it chooses between equally cheap moves. The search
// is bounded by its steps, so its answer does not depend on the clock.
func ProveTricky(l *levels.Level, budget int) bool {
	const mostSteps = 200_000
	if len(l.Buildings) > MostTrickyBuildings {
		return false
	}
	f := newField(l)
	f.lazy = false
	j := joiner{field: f, budget: int32(budget), stepsLeft: mostSteps, seen: map[string]int32{}}
	if j.mayClear(f.fresh, f.buildings, nearest, 0) || j.mayClear(f.fresh, f.buildings, farthest, 0) {
		return false
	}
	return f.leastSeparate() > int32(budget)
}

// joiner is [field.joinAll] with every choice tried. When in doubt, it answers that a play clears.
type joiner struct {
	*field
	budget    int32
	stepsLeft int
	// seen has the least wire with which each position has failed.
	seen map[string]int32
	key  []byte
}

func (j *joiner) mayClear(reach []mark, dark []int32, sense, spent int32) bool {
	dark = slices.DeleteFunc(slices.Clone(dark), func(b int32) bool { return reach[b].price == 0 })
	if len(dark) == 0 {
		return spent <= j.budget
	}
	if slices.ContainsFunc(dark, func(b int32) bool { return spent+reach[b].price > j.budget }) {
		return false
	}
	if sense == nearest {
		j.spell(reach, dark)
		before, met := j.seen[string(j.key)]
		if met && before <= spent {
			return false
		}
		j.seen[string(j.key)] = spent
	}
	byPrice := func(a, b int32) int { return int(sense * (reach[a].price - reach[b].price)) }
	price := reach[slices.MinFunc(dark, byPrice)].price
	next := make([]mark, len(reach))
	return slices.ContainsFunc(dark, func(b int32) bool {
		return reach[b].price == price && j.anyLine(reach, b, make([]int32, 0, int(price)+len(dark)), func(line []int32) bool {
			j.reach = next
			copy(next, reach)
			j.energize(line, dark)
			return j.mayClear(next, dark, nearest, spent+price)
		})
	})
}

// spell puts in key all that the rest of a play depends on: each dark building, and
// the cells of the network that are nearest to it. Most choices of line leave that alike.
func (j *joiner) spell(reach []mark, dark []int32) {
	j.key = j.key[:0]
	for i, b := range dark {
		clear(j.laid)
		j.key = binary.AppendVarint(j.key, -int64(b))
		for _, v := range j.walkBack(reach, dark[i:i+1], j.laid) {
			if reach[v].price == 0 {
				j.key = binary.AppendVarint(j.key, int64(v))
			}
		}
	}
}

// anyLine extends a line in every cheapest way from v back to the network, and
// reports whether clears holds for one of them.
func (j *joiner) anyLine(reach []mark, v int32, line []int32, clears func(line []int32) bool) bool {
	j.stepsLeft--
	if j.stepsLeft < 0 {
		return true
	}
	if reach[v].price == 0 {
		return clears(line)
	}
	return !slices.Contains(line, v) && slices.ContainsFunc(j.steps[:], func(step int32) bool {
		return reach[v+step].price == reach[v].price-j.cost[v] && j.anyLine(reach, v+step, append(line, v), clears)
	})
}

// leastSeparate returns the least that separate lines can cost, when they happen
// to share as many cells as cheapest lines can.
func (f *field) leastSeparate() int32 {
	s := sharing{field: f, serves: make([]uint32, len(f.cost)), known: map[[2]uint32]int32{}}
	var dark uint32
	for i, b := range f.buildings {
		if f.fresh[b].price > 0 {
			dark |= 1 << i
			clear(f.laid)
			for _, v := range f.walkBack(f.fresh, []int32{b}, f.laid) {
				s.serves[v] |= 1 << i
			}
		}
	}
	return s.least(f.plant, dark)
}

// sharing finds the cheapest tree that is made of cheapest lines from the plant.
type sharing struct {
	*field
	// serves has a bit for each building that has a cheapest line through a cell.
	serves []uint32
	known  map[[2]uint32]int32
}

// least returns the wire that it takes to go on from a cell to a set of buildings.
func (s *sharing) least(v int32, set uint32) int32 {
	if set == 0 {
		return 0
	}
	key := [2]uint32{uint32(v), set}
	if cost, ok := s.known[key]; ok {
		return cost
	}
	cluster, rest := s.cluster(v, set)
	best := int32(unreached / 4)
	if rest == 0 {
		best = 0
	}
	// The line to the lowest building leaves by some side, and takes some others along.
	lowest := rest & -rest
	for _, from := range cluster {
		for _, step := range s.steps {
			next := from + step
			onward := s.fresh[next].price == s.fresh[from].price+s.cost[next] && s.cost[from]+s.cost[next] > 0
			if !onward || s.serves[next]&lowest == 0 {
				continue
			}
			others := rest & s.serves[next] &^ lowest
			for along, more := others, true; more; along, more = (along-1)&others, along != 0 {
				best = min(best, s.cost[next]+s.least(next, along|lowest)+s.least(v, rest&^along&^lowest))
			}
		}
	}
	s.known[key] = best
	return best
}

// cluster returns a cell with the pieces that it touches, if it is a piece itself,
// and the buildings of a set that are not among them.
func (s *sharing) cluster(v int32, set uint32) (cells []int32, rest uint32) {
	cells = []int32{v}
	for i := 0; i < len(cells) && s.cost[v] == 0; i++ {
		b := slices.Index(s.buildings, cells[i])
		if b >= 0 {
			set &^= 1 << b
		}
		for _, step := range s.steps {
			next := cells[i] + step
			if s.cost[next] == 0 && s.open(next) && !slices.Contains(cells, next) {
				cells = append(cells, next)
			}
		}
	}
	return cells, set
}
