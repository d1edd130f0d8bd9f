package render

import (
	"slices"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/maps"
)

// linkKinds are the kinds of connection that have a look of their own, with their words in the legend.
var linkKinds = [...][2]string{{"sea", "Over water"}, {"rail", "By rail"}, {"air", "By air"}}

func kindOf(c maps.Connection) string { return c.Node.Get("kind").Str() }

// drawLink draws a connection. Its kinds differ in pattern, so that they can be told apart without colour.
func drawLink(c *draw.Canvas, points []geom.Point, kind string, color draw.Color, lit bool) {
	const deepWater draw.Color = 0xff1c5d99
	line := draw.Line(points...)
	switch {
	case lit:
		c.Stroke(line, draw.White, 8)
		c.Stroke(line, accent, 6)
	case kind == "sea":
		if color == ink {
			color = deepWater
		}
		c.Stroke(line, draw.White, 3.4)
		c.Stroke(dashes(points, 3, 6.5), color, 2.2)
	case kind == "rail":
		c.Stroke(line, color, 3.4)
		c.Stroke(dashes(points, 2.6, 8), draw.White, 1.9)
	case kind == "air":
		c.Stroke(dashes(points, 0.01, 4), draw.White, 3.4)
		c.Stroke(dashes(points, 0.01, 4), color, 2.2)
	default:
		c.Stroke(line, color, 3)
		c.Stroke(line, color.Mix(draw.White, 0.62), 1.5)
	}
}

// dashes returns pieces of a length along a line, one at every pitch.
func dashes(points []geom.Point, length, pitch float64) draw.Path {
	const most = 2000
	var p draw.Path
	next := 0.0 // along the present segment
	for i := 1; i < len(points); i++ {
		from, span := points[i-1], points[i].Dist(points[i-1])
		heading := points[i].Sub(from).Unit()
		for ; next <= span && len(p) < 2*most; next += pitch {
			p = append(p, draw.Line(from.Add(heading.Mul(next-length/2)), from.Add(heading.Mul(next+length/2)))...)
		}
		next -= span
	}
	return p
}

// kindKeys explains each kind of connection that the board has.
func (b *board) kindKeys() (keys []key) {
	for _, kind := range linkKinds {
		if slices.ContainsFunc(b.m.Connections, func(c maps.Connection) bool { return kindOf(c) == kind[0] }) {
			keys = append(keys, key{kind[1], 20, func(c *draw.Canvas, at geom.Point) { drawLink(c, sample(at, 16), kind[0], ink, false) }})
		}
	}
	return keys
}

// sample returns a piece of line for a legend.
func sample(at geom.Point, length float64) []geom.Point {
	return []geom.Point{at.Sub(geom.Pt(length/2, 0)), at.Add(geom.Pt(length/2, 0))}
}
