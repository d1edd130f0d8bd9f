package geom

import (
	"math"
	"slices"
)

// Area is what some rings enclose, indexed for many questions. A ring inside another is a hole.
type Area struct {
	bounds Rect
	// rows holds the edges that reach into each band, from the top.
	rows [][][2]Point
}

// NewArea indexes rings, which need not repeat their first point.
func NewArea(rings [][]Point) *Area {
	const mostRows = 256
	points := slices.Concat(rings...)
	a := &Area{bounds: Bounds(points...), rows: make([][][2]Point, min(len(points)/4+1, mostRows))}
	for _, ring := range rings {
		for i, from := range ring {
			to := ring[(i+1)%len(ring)]
			for row := a.row(min(from.Y, to.Y)); row <= a.row(max(from.Y, to.Y)); row++ {
				a.rows[row] = append(a.rows[row], [2]Point{from, to})
			}
		}
	}
	return a
}

func (a *Area) row(y float64) int {
	share := (y - a.bounds.Min.Y) / max(a.bounds.H(), math.SmallestNonzeroFloat64)
	return min(int(share*float64(len(a.rows))), len(a.rows)-1)
}

// Holds reports whether a point lies inside.
func (a *Area) Holds(p Point) bool {
	if a.bounds.Clamp(p) != p {
		return false
	}
	inside := false
	for _, edge := range a.rows[a.row(p.Y)] {
		from, to := edge[0], edge[1]
		if (from.Y > p.Y) != (to.Y > p.Y) && p.X < from.X+(to.X-from.X)*(p.Y-from.Y)/(to.Y-from.Y) {
			inside = !inside
		}
	}
	return inside
}

// Winding returns the area of a ring, which is negative if it runs anticlockwise.
func Winding(ring []Point) float64 {
	twice := 0.0
	for i, p := range ring {
		twice += p.Cross(ring[(i+1)%len(ring)])
	}
	return twice / 2
}
