package layout

import (
	"math"
	"slices"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/maps"
)

// Land is a country invented around a plan: the ground near its cities and their
// connections, shared out among the regions.
type Land struct {
	grid
	// owner holds each cell's region, or [sea].
	owner []int
}

// sea owns the cells far from any city. Cities without a region own theirs as -1.
const sea = -2

// NewLand surveys the land of a plan.
func NewLand(m *maps.Map, plan *Plan) *Land {
	s := newSurvey(m, plan)
	s.flood()
	return s.Land
}

// leastReach is how far, at least, the land extends from a city.
const leastReach = 32

func newSurvey(m *maps.Map, plan *Plan) *survey {
	const finest, mostCells, offshore = 2.5, 400_000, 70
	area := plan.Bounds.Grow(offshore)
	l := &Land{grid: newGrid(area, max(finest, math.Sqrt(area.W()*area.H()/mostCells)))}
	l.owner = slices.Repeat([]int{sea}, l.w*l.h)
	s := &survey{Land: l, nearest: slices.Repeat([]float64{math.Inf(1)}, l.w*l.h), dry: make([]bool, l.w*l.h)}
	for i := range l.owner {
		s.warped = append(s.warped, warp(l.point(i%l.w, i/l.w)))
	}
	reach := min(max(0.55*plan.Spacing, leastReach), 38)
	for i, c := range m.Cities {
		s.claim(plan.Cities[i].Add(geom.Pt(0, 3)), c.Region, reach, 0)
	}
	for i, c := range m.Connections[:min(len(m.Connections), 4*len(m.Cities))] {
		s.claimAlong(plan.Lines[i], m.Cities[c.From].Region, m.Cities[c.To].Region, reach, plan.Spacing)
	}
	return s
}

// warp bends space a little, so that coasts and borders do not look ruled.
func warp(p geom.Point) geom.Point {
	return p.Add(geom.Pt(
		3.2*math.Sin(p.Y/19+1.7*math.Sin(p.X/43))+1.5*math.Sin(p.Y/7.1+p.X/11),
		3.2*math.Sin(p.X/23+1.7*math.Sin(p.Y/37))+1.5*math.Sin(p.X/6.7-p.Y/13)))
}

type survey struct {
	*Land
	warped  []geom.Point
	nearest []float64
	dry     []bool
}

// claim makes land within reach of a point, and gives a region the cells to which
// nothing is nearer, counting a handicap.
func (s *survey) claim(at geom.Point, region int, reach, handicap float64) {
	sway := 2 * reach
	if handicap == 0 {
		sway *= 2
	}
	x0, y0, x1, y1 := s.span(geom.Bounds(at).Grow(sway))
	for y := y0; y <= y1; y++ {
		for i := y*s.w + x0; i <= y*s.w+x1; i++ {
			distance := s.warped[i].Dist(at)
			if distance < reach {
				s.dry[i] = true
			}
			if distance+handicap < s.nearest[i] {
				s.nearest[i], s.owner[i] = distance+handicap, region
			}
		}
	}
}

// claimAlong lays land under a connection, unless it is so long that it reads better over water.
func (s *survey) claimAlong(line []geom.Point, from, to int, reach, spacing float64) {
	length := line[0].Dist(line[len(line)-1])
	handicap := reach / 3
	if from != to {
		handicap = 3 * reach // it makes land, but pushes no border
	}
	if length > 5*max(spacing, 70) {
		return
	}
	steps := math.Ceil(length / (reach / 2))
	for k := 1.0; k < steps; k++ {
		region := from
		if k > steps/2 {
			region = to
		}
		s.claim(along(line, k/steps), region, reach*0.85, handicap)
	}
}

// flood lets the sea in from the edge. What the land encloses stays dry, since a
// gap between connections is more often a desert than a lake.
func (s *survey) flood() {
	s.dry[0], s.owner[0] = true, sea
	for wet := []int{0}; len(wet) > 0; wet = wet[1:] {
		for _, next := range [...]int{wet[0] - 1, wet[0] + 1, wet[0] - s.w, wet[0] + s.w} {
			if next >= 0 && next < len(s.dry) && !s.dry[next] {
				s.dry[next], s.owner[next], wet = true, sea, append(wet, next)
			}
		}
	}
}

// Coast returns the outlines of the land, moved out to sea by each of some distances.
func (l *Land) Coast(distances ...float64) [][][]geom.Point {
	offshore := l.distanceFrom(func(i int) bool { return l.owner[i] != sea })
	offshore.blur()
	var coasts [][][]geom.Point
	for _, distance := range distances {
		coasts = append(coasts, offshore.contour(float32(distance)))
	}
	return coasts
}

// Region returns the outline of a region, a little inside its border.
func (l *Land) Region(region int) [][]geom.Point {
	const margin, inside = 6, 0.41
	x0, y0, x1, y1 := l.w, l.h, 0, 0
	for i, owner := range l.owner {
		if owner == region {
			x0, y0, x1, y1 = min(x0, i%l.w), min(y0, i/l.w), max(x1, i%l.w), max(y1, i/l.w)
		}
	}
	if x0 > x1 {
		return nil
	}
	f := newField(grid{l.point(x0-margin, y0-margin), l.step, x1 - x0 + 2*margin + 1, y1 - y0 + 2*margin + 1}, 1)
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			if l.owner[y*l.w+x] == region {
				f.values[(y-y0+margin)*f.w+x-x0+margin] = 0
			}
		}
	}
	f.blur()
	return f.contour(inside)
}

// Lattice returns, for each region, the points of a staggered lattice that lie well inside it.
func (l *Land) Lattice(regions int, pitch, margin float64) [][]geom.Point {
	points := make([][]geom.Point, regions)
	pitch = max(pitch, 4*l.step)
	end := l.point(l.w, l.h)
	for row, y := 0, l.origin.Y; y < end.Y; row, y = row+1, y+pitch*0.866 {
		for x := l.origin.X + float64(row%2)*pitch/2; x < end.X; x += pitch {
			if region := l.soleOwner(geom.Bounds(geom.Pt(x, y)).Grow(margin)); region >= 0 {
				points[region] = append(points[region], geom.Pt(x, y))
			}
		}
	}
	return points
}

func (l *Land) soleOwner(r geom.Rect) int {
	x0, y0, x1, y1 := l.span(r)
	owner := l.owner[y0*l.w+x0]
	for y := y0; y <= y1; y++ {
		if slices.ContainsFunc(l.owner[y*l.w+x0:y*l.w+x1+1], func(other int) bool { return other != owner }) {
			return sea
		}
	}
	return owner
}
