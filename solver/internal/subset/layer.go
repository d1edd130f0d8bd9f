package subset

import (
	"math/bits"

	"github.com/gridwright/gridwright/solver/internal/graph"
)

// regionCount is the most regions that the nodes are split into. Two sets can
// only share a node if they have labels in one region.
const regionCount = 256

type regionSet [regionCount / 64]uint64

// layer holds the surviving terminal sets of one size.
type layer struct {
	table
	// The labels of set i have the numbers from bounds[i] up to bounds[i+1].
	bounds []int32
	// reach tells in which regions each set has labels that are still of use.
	reach []regionSet
	// index holds a block for every 64 sets: a word for each terminal and then
	// for each region, whose bits tell which of those sets have it.
	index []uint64
}

func (l *layer) bytes() int64 {
	return l.table.bytes() + int64(4*cap(l.bounds)+regionCount/8*cap(l.reach)+8*cap(l.index))
}

// keep stores a set with its labels, whose steps refer to each other by position.
func (s *Search) keep(l *layer, set []uint64, labels []label) {
	first := s.labels.len
	if l.len() == 0 {
		l.bounds = append(l.bounds, first)
	}
	id := l.add(set)
	if id%64 == 0 {
		l.index = append(l.index, make([]uint64, s.blockSize)...)
	}
	block, bit := l.index[len(l.index)-s.blockSize:], uint64(1)<<(id%64)
	for i, w := range set {
		for ; w != 0; w &= w - 1 {
			block[i<<6+bits.TrailingZeros64(w)] |= bit
		}
	}
	var reach regionSet
	for _, lab := range labels {
		if lab.isStep() {
			lab.a += first
		}
		s.labels.add(lab)
		r := s.region[lab.node]
		block[len(s.p.Terminals)+int(r)] |= bit
		reach[r>>6] |= 1 << (r & 63)
	}
	l.bounds, l.reach = append(l.bounds, s.labels.len), append(l.reach, reach)
}

// retest takes a set out of the regions where its labels fail the current bounds.
func (w *worker) retest(l *layer, i int32) {
	old := l.reach[i]
	if old == (regionSet{}) {
		return
	}
	w.take(l.set(i))
	var reach regionSet
	for id := l.bounds[i]; id < l.bounds[i+1]; id++ {
		lab := w.labels.at(id)
		r := int32(w.region[lab.node])
		if has(old[:], r) && !has(reach[:], r) && w.affordable(lab.node, 2*lab.cost) {
			reach[r>>6] |= 1 << (r & 63)
		}
	}
	l.reach[i] = reach
	near := l.index[int(i/64)*w.blockSize+len(w.p.Terminals):]
	w.list = appendMembers(w.list[:0], old[:])
	for _, r := range w.list {
		if !has(reach[:], r) {
			near[r] &^= 1 << (i % 64)
		}
	}
}

// partners lists the sets of other, below the number end, that have no terminal
// in common with set i of l and may have a node in common with it.
func (w *worker) partners(l *layer, i int32, other *layer, end int32) []int32 {
	if l.reach[i] == (regionSet{}) {
		return nil
	}
	w.members = appendMembers(w.members[:0], l.set(i))
	w.list = appendMembers(w.list[:0], l.reach[i][:])
	found := w.found[:0]
	for first := int32(0); first < end; first += 64 {
		block := other.index[int(first/64)*w.blockSize:][:w.blockSize]
		near := block[len(w.p.Terminals):]
		var hits uint64
		for _, r := range w.list {
			hits |= near[r]
		}
		for _, t := range w.members {
			hits &^= block[t]
			if hits == 0 {
				break
			}
		}
		for ; hits != 0; hits &= hits - 1 {
			if j := first + int32(bits.TrailingZeros64(hits)); j < end {
				found = append(found, j)
			}
		}
	}
	w.work += int64(end/64+1)*int64(len(w.list)+len(w.members))/4 + int64(len(found))
	w.found = found
	return found
}

// regions splits a graph into compact groups of nodes, by breadth-first search.
func regions(g *graph.Graph) (region []uint8, count int) {
	n := g.Len()
	size := (n + regionCount - 1) / regionCount
	region = make([]uint8, n)
	seen := make([]bool, n)
	var queue []int32
	placed := 0
	for seed := range int32(n) {
		queue = append(queue[:0], seed)
		for head := 0; head < len(queue); head++ {
			v := queue[head]
			if seen[v] {
				continue
			}
			seen[v], region[v] = true, uint8(placed/size)
			placed++
			if placed%size == 0 {
				break
			}
			for _, a := range g.Out(v) {
				queue = append(queue, a.To)
			}
		}
	}
	return region, (n + size - 1) / size
}
