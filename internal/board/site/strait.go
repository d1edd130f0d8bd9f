package site

import (
	"math"
	"slices"

	"github.com/gridwright/gridwright/internal/geom"
)

// strait is a narrow water between two large parts of the land.
type strait struct {
	at geom.Point
	// banks are the two rings, and across points from the first to the second.
	banks  [2]int
	across geom.Point
}

// straitAt returns the strait that a city would hide, if there is one. Rings that
// run side by side for a long way share a border, not a strait.
func straitAt(land [][]geom.Point, city geom.Point, gap float64) (s strait, found bool) {
	const large, hidden, narrow, longest = 0.02, 0.3, 0.04, 0.9
	var banks []int
	for i, ring := range land {
		if math.Abs(geom.Winding(ring)) > large*math.Abs(geom.Winding(land[0])) && coastWithin(land[i:i+1], city, hidden*gap) {
			banks = append(banks, i)
		}
	}
	if len(banks) != len(s.banks) {
		return s, false
	}
	s.banks = [2]int(banks)
	var narrows []geom.Point
	for _, p := range land[banks[0]] {
		if p.Dist(city) < 1.5*gap && coastWithin(land[banks[1]:banks[1]+1], p, narrow*gap) {
			narrows = append(narrows, p)
		}
	}
	box := geom.Bounds(narrows...)
	s.at = box.Centre()
	s.across = bulk(land[banks[1]], s.at, gap/2).Sub(bulk(land[banks[0]], s.at, gap/2)).Unit()
	return s, len(narrows) > 0 && box.Min.Dist(box.Max) < longest*gap && s.at.Dist(city) < 2*hidden*gap
}

// bulk returns the middle of what a ring encloses within some reach of a point.
func bulk(ring []geom.Point, near geom.Point, reach float64) geom.Point {
	const samples = 200
	area, sum, count := geom.NewArea([][]geom.Point{ring}), near, 1.0
	for i := range samples {
		p := near.Add(geom.Polar(reach*math.Sqrt(float64(i)/samples), 2.4*float64(i)))
		if area.Holds(p) {
			sum, count = sum.Add(p), count+1
		}
	}
	return sum.Mul(1 / count)
}

// widened returns the land with the banks of the strait drawn apart, so that the water shows.
func (s strait) widened(land [][]geom.Point, gap float64) [][]geom.Point {
	const by, reach = 0.07, 0.6
	land = slices.Clone(land)
	for side, bank := range s.banks {
		land[bank] = slices.Clone(land[bank])
		for i, p := range land[bank] {
			fade := math.Exp(-math.Pow(p.Dist(s.at)/(reach*gap), 2))
			land[bank][i] = p.Add(s.across.Mul(float64(2*side-1) * by * gap * fade))
		}
	}
	return land
}

// beside moves a city to the side of the strait that it is on.
func (s strait) beside(city geom.Point, gap float64) geom.Point {
	return s.at.Add(s.across.Mul(math.Copysign(0.45*gap, city.Sub(s.at).Dot(s.across))))
}
