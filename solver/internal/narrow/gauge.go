package narrow

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/gridwright/gridwright/solver/internal/dual"
)

// gauge works out the excess of the forests at one bag.
//
// The rest of the tree must still enter every moat round a terminal that has
// not retired, and every other moat that holds an entry, unless the forest
// itself leads into that moat. What remains of the bound is the forest's share,
// and its excess is its cost less that share.
type gauge struct {
	// The depths at node v are depths[start[v]:start[v+1]].
	start  []int32
	depths []depth
	// top is the width of all the moats of each node that is a terminal.
	top []int64

	here  []depth
	rings []ring
	// blocks holds the rings as bit sets, 64 at a time.
	blocks []block
}

// depth is a terminal's depth at a node, which is at a position in the bag.
type depth struct {
	terminal, position int32
	width              int64
}

// ring stands for the moats of one terminal that hold the same nodes of the bag.
type ring struct {
	terminal int32
	width    int64
}

type block struct {
	// holds marks, for each position, the rings that hold it.
	holds [MaxWidth]uint64
	// retired marks the rings whose terminal lies within the forest.
	retired uint64
}

func newGauge(plan *Plan, moats *dual.Solution) gauge {
	p := plan.p
	g := gauge{start: make([]int32, p.Len()+2), top: make([]int64, p.Len())}
	for _, moat := range moats.Moats {
		for _, d := range moat {
			g.start[d.Node+2]++
		}
	}
	for v := 2; v < len(g.start); v++ {
		g.start[v] += g.start[v-1]
	}
	g.depths = make([]depth, g.start[p.Len()+1])
	for t, moat := range moats.Moats {
		terminal := p.Terminals[t]
		for _, d := range moat {
			g.depths[g.start[d.Node+1]] = depth{terminal: terminal, width: d.Width}
			g.start[d.Node+1]++
			g.top[terminal] = max(g.top[terminal], d.Width)
		}
	}
	return g
}

// enter lists the rings of a bag.
func (g *gauge) enter(bag []int32) {
	g.here, g.rings, g.blocks = g.here[:0], g.rings[:0], g.blocks[:0]
	for i, v := range bag {
		for _, d := range g.depths[g.start[v]:g.start[v+1]] {
			g.here = append(g.here, depth{d.terminal, int32(i), d.width})
		}
	}
	slices.SortFunc(g.here, func(a, b depth) int {
		if a.terminal != b.terminal {
			return int(a.terminal - b.terminal)
		}
		return cmp.Compare(b.width, a.width)
	})
	var held uint32
	for i, d := range g.here {
		held |= 1 << d.position
		last := i+1 == len(g.here) || g.here[i+1].terminal != d.terminal
		if !last {
			d.width -= g.here[i+1].width
		}
		if d.width > 0 {
			g.addRing(ring{d.terminal, d.width}, held)
		}
		if last {
			held = 0
		}
	}
}

func (g *gauge) addRing(r ring, held uint32) {
	i := len(g.rings)
	g.rings = append(g.rings, r)
	if i%64 == 0 {
		g.blocks = append(g.blocks, block{})
	}
	for ; held != 0; held &= held - 1 {
		g.blocks[i/64].holds[first(held)] |= 1 << (i % 64)
	}
}

// retire notes which terminals lie within the forest.
func (g *gauge) retire(within func(terminal int32) bool) {
	for i, r := range g.rings {
		if within(r.terminal) {
			g.blocks[i/64].retired |= 1 << (i % 64)
		}
	}
}

// share returns a shape's share of the bound, less the tops of the retired terminals.
func (g *gauge) share(s *shape) (share int64) {
	for i := range g.blocks {
		b, rings := &g.blocks[i], g.rings[64*i:]
		var entered, wanted uint64
		for set := s.fed; set != 0; set &= set - 1 {
			v := first(set)
			entered |= b.holds[v] &^ b.holds[s.entry[v]%MaxWidth]
		}
		for set := s.entries; set != 0; set &= set - 1 {
			wanted |= b.holds[first(set)]
		}
		for set := entered &^ b.retired; set != 0; set &= set - 1 {
			share += rings[bits.TrailingZeros64(set)].width
		}
		for set := wanted &^ entered & b.retired; set != 0; set &= set - 1 {
			share -= rings[bits.TrailingZeros64(set)].width
		}
	}
	return share
}
