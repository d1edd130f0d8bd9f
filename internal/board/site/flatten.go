package site

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"
	"github.com/paulmach/orb/planar"
	"github.com/paulmach/orb/simplify"

	"github.com/gridwright/gridwright/internal/board/atlas"
	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/geom"
)

// extent is the longer side of a site's land. Whole numbers are then finer than a printer's eye.
const extent = 2000

const radian = math.Pi / 180

// project is Lambert's equal-area projection around a centre, on a globe of radius 1, with y downwards.
func project(centre, p orb.Point) orb.Point {
	sinC, cosC := math.Sincos(centre[1] * radian)
	sinP, cosP := math.Sincos(p[1] * radian)
	sinE, cosE := math.Sincos((p[0] - centre[0]) * radian)
	k := math.Sqrt(2 / max(1+sinC*sinP+cosC*cosP*cosE, 1e-9))
	return orb.Point{k * cosP * sinE, -k * (cosC*sinP - sinC*cosP*cosE)}
}

// view is a part of the globe on its way to a plane.
type view struct {
	centre, corner orb.Point
	scale          float64
	// window is the part of the plane that a board can show.
	window orb.Bound
}

func (v *view) place(p orb.Point) orb.Point {
	p = project(v.centre, p)
	return orb.Point{(p[0] - v.corner[0]) * v.scale, (p[1] - v.corner[1]) * v.scale}
}

// polygon cuts long edges into short ones, since a parallel is no straight line on the plane.
func (v *view) polygon(polygon orb.Polygon) orb.Polygon {
	var flat orb.Polygon
	for _, ring := range polygon {
		var line orb.Ring
		for i, to := range ring {
			from := ring[max(i-1, 0)]
			steps := math.Floor(planar.Distance(from, to)) + 1
			for k := 1.0; k <= steps; k++ {
				line = append(line, v.place(orb.Point{from[0] + (to[0]-from[0])*k/steps, from[1] + (to[1]-from[1])*k/steps}))
			}
		}
		flat = append(flat, line)
	}
	return flat
}

func newView(land orb.MultiPolygon) (*view, error) {
	const margin, widest = 0.17 * extent, 2.2
	v := &view{centre: land.Bound().Center(), scale: 1}
	bound := v.polygon(land[0]).Bound()
	for _, polygon := range land {
		bound = bound.Union(v.polygon(polygon).Bound())
	}
	side := max(bound.Right()-bound.Left(), bound.Top()-bound.Bottom())
	if side > widest {
		return nil, errors.New("this is too much of the globe for one flat board; choose lands that lie closer together")
	}
	if side == 0 {
		return nil, errors.New("the land has no area")
	}
	v.corner, v.scale = bound.Min, extent/side
	v.window = orb.Bound{Max: orb.Point{(bound.Right() - bound.Left()) * v.scale, (bound.Top() - bound.Bottom()) * v.scale}}.Pad(margin)
	return v, nil
}

// surroundings returns a box of degrees that holds the window.
func (v *view) surroundings() orb.Bound {
	reach := 2 * math.Asin(min(planar.Distance(v.window.Min, v.window.Max)/v.scale/3, 0.8)) / radian
	across := min(reach/math.Cos(min(math.Abs(v.centre[1])+reach, 89)*radian), 150)
	return orb.Bound{Min: orb.Point{v.centre[0] - across, v.centre[1] - reach}, Max: orb.Point{v.centre[0] + across, v.centre[1] + reach}}
}

// rings flattens polygons to the largest rings in the window, with no detail finer than a tolerance.
func (v *view) rings(land orb.MultiPolygon, tolerance, speck float64) [][]geom.Point {
	const most = 400
	var rings [][]geom.Point
	for _, polygon := range land {
		for _, ring := range clip.Polygon(v.window, v.polygon(polygon)) {
			rings = append(rings, points(simplify.DouglasPeucker(tolerance).Ring(ring)))
		}
	}
	return layout.Largest(rings, most, speck)
}

// flatten makes a site of some land. The countries that it is made of, if any, are no neighbours of it.
func flatten(land orb.MultiPolygon, towns []atlas.Town, own []atlas.Country) (*Site, error) {
	land = towards(land[0].Bound().Center(), land)
	v, err := newView(land)
	if err != nil {
		return nil, err
	}
	around := v.surroundings()
	var abroad orb.MultiPolygon
	for _, c := range near(around) {
		other := towards(v.centre, c.Land())
		if slices.ContainsFunc(own, func(o atlas.Country) bool { return o.Code == c.Code }) {
			other = slices.DeleteFunc(other, func(p orb.Polygon) bool { return slices.ContainsFunc(land, sameAs(p)) })
		}
		abroad = append(abroad, clip.MultiPolygon(around, other)...)
	}
	s := &Site{TownsCredit: atlas.TownsCredit, Outline: &layout.Outline{
		Land:       v.rings(land, 0.9, 4),
		Neighbours: v.rings(abroad, 1.2, 40),
		Lakes:      v.rings(clip.MultiPolygon(around, towards(v.centre, atlas.Lakes())), 1.2, 250),
		Credit:     atlas.LandCredit,
	}}
	if len(s.Outline.Land) == 0 {
		return nil, errors.New("its land is too small or too scattered to be drawn")
	}
	s.settle(v, towns)
	return s, nil
}

func sameAs(p orb.Polygon) func(orb.Polygon) bool {
	return func(q orb.Polygon) bool {
		return len(p[0]) == len(q[0]) && planar.Distance(nearTo(q[0][0], p[0][0]), q[0][0]) < 1e-6
	}
}

// settle keeps the towns that lie on the land or just off its simplified coast, and names the largest that do not.
func (s *Site) settle(v *view, towns []atlas.Town) {
	const capital, noted, mostNoted = 4, 42, 3
	const sourceError = 3.0 / 6371 // kilometres, on a globe of radius 1
	offshore := max(0.008*extent, min(sourceError*v.scale, 0.1*extent))
	land := geom.NewArea(s.Outline.Land)
	var far []string
	slices.SortStableFunc(towns, func(a, b atlas.Town) int { return cmp.Compare(b.People, a.People) })
	for i, t := range towns {
		at := v.place(t.At)
		// Where sizes are unknown, the order of the list stands in for them.
		town := Town{t.Name, t.Country, geom.Pt(at[0], at[1]), max(float64(t.People), 100/float64(i+1))}
		if t.Capital {
			town.Weight *= capital
		}
		switch {
		case land.Holds(town.At) || coastWithin(s.Outline.Land, town.At, offshore):
			s.Towns = append(s.Towns, town)
		case i < noted && len(far) < mostNoted:
			far = append(far, t.Name)
		}
	}
	if len(far) > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("left out what lies beyond the board's land, such as %s", english.Join(far, "and")))
	}
}

func coastWithin(rings [][]geom.Point, p geom.Point, distance float64) bool {
	for _, ring := range rings {
		for i := 1; i < len(ring); i++ {
			if p.Dist(p.Nearest(ring[i-1], ring[i])) < distance {
				return true
			}
		}
	}
	return false
}
