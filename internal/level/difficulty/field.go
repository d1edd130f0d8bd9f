package difficulty

import (
	"container/heap"
	"math"

	"github.com/gridwright/gridwright/levels"
)

// field is a level inside a blocked border, with room for one play at a time.
type field struct {
	level     *levels.Level
	plant     int32
	cost      []int32
	steps     [4]int32
	buildings []int32
	// reach is the price of joining each cell to the network, and fresh the same
	// before any wire is laid.
	reach, fresh []mark
	clock        int32
	laid         []bool
	// buckets is the search's queue, by price modulo its length.
	buckets [][]int32
	// deferred holds the queued cells that a search stopped short of.
	deferred queue
	// lazy stops each search of a play at the nearest dark building. Without that, every
	// line in a long corridor would price the whole corridor again. On a small level
	// it costs more than it saves.
	lazy bool
	line []int32
	dark []int32
}

// mark is a cell's price, and when it was found. Adjacent buildings have one
// price, and only the time shows which way leads back to the network.
type mark struct{ price, time int32 }

// unreached is the price of a cell that no search has come to.
const unreached = math.MaxInt32

func newField(l *levels.Level) *field {
	stride := l.Width + 2
	cells := stride * (l.Height + 2)
	f := &field{
		cost: make([]int32, cells), reach: make([]mark, cells), fresh: make([]mark, cells), laid: make([]bool, cells),
		steps: [4]int32{int32(-stride), 1, int32(stride), -1}, lazy: !Provable(l), level: l,
	}
	queueLength := int32(2)
	for i := range cells {
		f.cost[i], f.reach[i].price = int32(l.Cost(f.cell(int32(i)))), unreached
		if f.cost[i] < 0 {
			f.cost[i], f.reach[i].price = 0, -1 // no offer beats that, so the search never enters
		}
		for queueLength <= f.cost[i] {
			queueLength *= 2
		}
	}
	f.buckets = make([][]int32, queueLength)
	for _, b := range l.Buildings {
		f.buildings = append(f.buildings, f.node(b))
	}
	f.plant = f.node(l.Plant)
	f.energize([]int32{f.plant}, nil)
	copy(f.fresh, f.reach)
	return f
}

func (f *field) node(c levels.Cell) int32 { return int32(c.Row+1)*f.steps[2] + int32(c.Col+1) }

func (f *field) cell(v int32) levels.Cell {
	return levels.Cell{Row: int(v/f.steps[2]) - 1, Col: int(v%f.steps[2]) - 1}
}

// energize adds cells to the network and lowers the prices around them. Given dark
// buildings, it does so only up to the price of the farthest, since no line to one of
// them will ever cost more. A lazy field stops at the nearest, and defers the rest.
func (f *field) energize(cells, dark []int32) {
	for _, v := range cells {
		f.reach[v].price = 0
	}
	f.buckets[0] = append(f.buckets[0], cells...)
	mask := int32(len(f.buckets) - 1)
	enough := f.enough(dark)
	for price, waiting := int32(0), len(cells); waiting > 0 || len(f.deferred) > 0; price++ {
		if price > enough {
			f.deferRest(price)
			return
		}
		bucket := &f.buckets[price&mask]
		for ; len(f.deferred) > 0 && f.deferred[0].price == price; waiting++ {
			*bucket = append(*bucket, heap.Pop(&f.deferred).(queued).cell)
		}
		added, metPiece := f.spread(price)
		if metPiece {
			enough = f.enough(dark)
		}
		waiting += added - len(*bucket)
		*bucket = (*bucket)[:0]
	}
}

// enough returns the highest price that matters to some dark buildings.
func (f *field) enough(dark []int32) int32 {
	if len(dark) == 0 {
		return unreached
	}
	least, most := int32(unreached), int32(0)
	for _, b := range dark {
		least, most = min(least, f.reach[b].price), max(most, f.reach[b].price)
	}
	if f.lazy {
		return least
	}
	return most
}

// spread makes offers from the cells that are queued at a price. It returns how many
// were taken, and whether a building took one.
func (f *field) spread(price int32) (added int, metPiece bool) {
	reach, buckets, clock := f.reach, f.buckets, f.clock
	cost, mask := f.cost[:len(reach)], int32(len(buckets)-1)
	bucket := &buckets[price&mask]
	for i := 0; i < len(*bucket); i++ {
		v := (*bucket)[i]
		for _, step := range &f.steps {
			next := v + step
			offer := price + cost[next]
			if offer < reach[next].price {
				clock++
				reach[next] = mark{offer, clock}
				into := &buckets[offer&mask]
				*into = append(*into, next)
				metPiece = metPiece || offer == price
			}
		}
	}
	added, f.clock = int(clock-f.clock), clock
	return added, metPiece
}

// deferRest empties the buckets, which start at a price. A lazy field keeps their cells for a later search.
func (f *field) deferRest(from int32) {
	size := int32(len(f.buckets))
	for price := from; price < from+size; price++ {
		bucket := &f.buckets[price%size]
		for i := 0; f.lazy && i < len(*bucket); i++ {
			heap.Push(&f.deferred, queued{price, (*bucket)[i]})
		}
		*bucket = (*bucket)[:0]
	}
}

// queue is a [heap.Interface] of cells, the cheapest first.
type queue []queued

type queued struct{ price, cell int32 }

func (q *queue) Len() int           { return len(*q) }
func (q *queue) Less(i, j int) bool { return (*q)[i].price < (*q)[j].price }
func (q *queue) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *queue) Push(x any)         { *q = append(*q, x.(queued)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
