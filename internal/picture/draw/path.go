package draw

import (
	"math"

	"github.com/gridwright/gridwright/internal/geom"
)

// Path is lines and curves. Appending one path to another gives both.
type Path []step

type verb byte

const (
	moveTo  verb = 'M'
	lineTo  verb = 'L'
	curveTo verb = 'C'
	closed  verb = 'Z'
)

// step goes to a point; a curve does so by way of two control points.
type step struct {
	verb       verb
	to, c1, c2 geom.Point
}

// Line returns straight lines through points.
func Line(points ...geom.Point) Path {
	p := make(Path, len(points), len(points)+1)
	for i, at := range points {
		p[i] = step{verb: lineTo, to: at}
	}
	if len(p) > 0 {
		p[0].verb = moveTo
	}
	return p
}

// Polygon returns a closed [Line].
func Polygon(points ...geom.Point) Path { return Line(points...).close() }

// Box returns a rectangle with rounded corners.
func Box(r geom.Rect, radius float64) Path {
	radius = min(radius, r.W()/2, r.H()/2)
	corners := r.Grow(-radius).Corners()
	if radius <= 0 {
		return Polygon(corners[:]...)
	}
	var p Path
	for i, centre := range corners {
		p = p.arc(centre, radius, math.Pi+float64(i)*math.Pi/2, math.Pi/2)
	}
	return p.close()
}

// Circle returns a circle.
func Circle(centre geom.Point, radius float64) Path {
	return Path{}.arc(centre, radius, 0, 2*math.Pi).close()
}

// Wedge returns a slice of a circle. Angles are radians clockwise from the right.
func Wedge(centre geom.Point, radius, from, sweep float64) Path {
	return Line(centre).arc(centre, radius, from, sweep).close()
}

// arc continues p with a line to the start of an arc, and then the arc.
func (p Path) arc(centre geom.Point, radius, from, sweep float64) Path {
	start := step{verb: lineTo, to: centre.Add(geom.Polar(radius, from))}
	if len(p) == 0 {
		start.verb = moveTo
	}
	p = append(p, start)
	pieces := math.Ceil(sweep/(math.Pi/2) - 1e-9)
	handle := 4.0 / 3 * math.Tan(sweep/pieces/4)
	for i := range int(pieces) {
		a, b := geom.Polar(radius, from+sweep*float64(i)/pieces), geom.Polar(radius, from+sweep*float64(i+1)/pieces)
		p = append(p, step{curveTo, centre.Add(b), centre.Add(a).Add(a.Perp().Mul(handle)), centre.Add(b).Sub(b.Perp().Mul(handle))})
	}
	return p
}

func (p Path) close() Path {
	if len(p) == 0 {
		return p
	}
	return append(p, step{verb: closed, to: p[len(p)-1].to})
}

func (p Path) mapped(f func(geom.Point) geom.Point) Path {
	q := make(Path, len(p))
	for i, s := range p {
		q[i] = step{s.verb, f(s.to), f(s.c1), f(s.c2)}
	}
	return q
}

// within leaves out what cannot show in a window: figures wholly outside it, and
// the detail of lines that run along outside one of its sides.
func (p Path) within(window geom.Rect) Path {
	var kept Path
	for len(p) > 0 {
		end := 1
		for end < len(p) && p[end].verb != moveTo {
			end++
		}
		figure := p[:end]
		p = p[end:]
		if !figure.bounds().Overlaps(window) {
			continue
		}
		for i, s := range figure {
			if s.verb != lineTo || i+1 == len(figure) || figure[i+1].verb != lineTo ||
				geom.Bounds(kept[len(kept)-1].to, s.to, figure[i+1].to).Overlaps(window) {
				kept = append(kept, s)
			}
		}
	}
	return kept
}

func (p Path) bounds() geom.Rect {
	box := geom.Bounds(p[0].to)
	for _, s := range p {
		box = box.Union(geom.Bounds(s.to))
		if s.verb == curveTo {
			box = box.Union(geom.Bounds(s.c1, s.c2))
		}
	}
	return box
}

// flatten turns p into runs of points, close enough for units of a pixel. A
// closed run ends on its first point.
func (p Path) flatten() [][]geom.Point {
	var runs [][]geom.Point
	for _, s := range p {
		if s.verb == moveTo {
			runs = append(runs, []geom.Point{s.to})
			continue
		}
		run := runs[len(runs)-1]
		from := run[len(run)-1]
		switch s.verb {
		case curveTo:
			pieces := 2 + math.Floor(1.5*math.Sqrt(from.Dist(s.c1)+s.c1.Dist(s.c2)+s.c2.Dist(s.to)))
			for i := 1.0; i <= pieces; i++ {
				t := i / pieces
				a, b, c := from.Lerp(s.c1, t), s.c1.Lerp(s.c2, t), s.c2.Lerp(s.to, t)
				run = append(run, a.Lerp(b, t).Lerp(b.Lerp(c, t), t))
			}
		case closed:
			run = append(run, run[0])
		default:
			run = append(run, s.to)
		}
		runs[len(runs)-1] = run
	}
	return runs
}
