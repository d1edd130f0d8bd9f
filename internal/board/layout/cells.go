package layout

import (
	"math"
	"slices"

	"github.com/gridwright/gridwright/internal/geom"
)

// cells finds the things near a place without looking at all of them.
type cells map[[2]int32][]int32

const cellSize = 64

func eachCell(r geom.Rect, visit func([2]int32)) {
	for y := math.Floor(r.Min.Y / cellSize); y*cellSize <= r.Max.Y; y++ {
		for x := math.Floor(r.Min.X / cellSize); x*cellSize <= r.Max.X; x++ {
			visit([2]int32{int32(x), int32(y)})
		}
	}
}

func (c cells) add(id int, r geom.Rect) {
	eachCell(r, func(key [2]int32) {
		if ids := c[key]; len(ids) == 0 || ids[len(ids)-1] != int32(id) {
			c[key] = append(ids, int32(id))
		}
	})
}

// near returns, in order, the things that may touch r. It reuses the memory of found.
func (c cells) near(r geom.Rect, found []int32) []int32 {
	found = found[:0]
	if r.W()*r.H() < cellSize*cellSize*float64(len(c)) {
		eachCell(r, func(key [2]int32) { found = append(found, c[key]...) })
	} else { // most of so large an area is empty
		for key, ids := range c {
			if r.Overlaps(geom.XYWH(float64(key[0])*cellSize, float64(key[1])*cellSize, cellSize, cellSize)) {
				found = append(found, ids...)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// cityCells indexes the cities where they now are.
func (b *board) cityCells() cells {
	index := cells{}
	for i, at := range b.Cities {
		index.add(i, geom.Bounds(at).Grow(b.reach[i]))
	}
	return index
}
