package render

import (
	"math"
	"strconv"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
)

// The colours that all pictures share.
const (
	ink    draw.Color = 0xff1f2a37
	faint  draw.Color = 0xff66707d
	paper  draw.Color = 0xfffbf6e9
	gold   draw.Color = 0xfff2bf3c
	water  draw.Color = 0xffcfe2e8
	steel  draw.Color = 0xff8f9caa
	accent draw.Color = 0xffe01a70
)

// inking is how large areas are painted.
type inking struct {
	// SaveInk leaves them white, with their colour as an outline.
	SaveInk bool
}

// panel paints an area that carries text, and returns the colour for that text.
func (k inking) panel(c *draw.Canvas, area draw.Path, color draw.Color) draw.Color {
	if k.SaveInk {
		c.Draw(area, draw.Style{Fill: draw.White, Stroke: color, Width: 0.5})
		return ink
	}
	c.Fill(area, color)
	return legible(color)
}

// or returns the usual colour, or the one that takes its place to save ink.
func (k inking) or(usual, saving draw.Color) draw.Color {
	if k.SaveInk {
		return saving
	}
	return usual
}

// legible returns the text colour for a background.
func legible(on draw.Color) draw.Color {
	if on.Lightness() < 0.52 {
		return draw.White
	}
	return ink
}

// star returns a figure whose corners, from an angle on, lie at each of some radii in turn.
func star(at geom.Point, corners int, angle float64, radii ...float64) draw.Path {
	points := make([]geom.Point, corners)
	for i := range points {
		points[i] = at.Add(geom.Polar(radii[i%len(radii)], angle+2*math.Pi*float64(i)/float64(corners)))
	}
	return draw.Polygon(points...)
}

// figure returns a polygon given as x, y pairs, scaled and moved.
func figure(at geom.Point, size float64, xy ...float64) draw.Path {
	points := make([]geom.Point, len(xy)/2)
	for i := range points {
		points[i] = at.Add(geom.Pt(xy[2*i], xy[2*i+1]).Mul(size))
	}
	return draw.Polygon(points...)
}

func bolt(at geom.Point, size float64) draw.Path {
	return figure(at, size, 0.28, -1, -0.58, 0.16, -0.06, 0.16, -0.28, 1, 0.58, -0.2, 0.06, -0.2)
}

func house(at geom.Point, size float64) draw.Path {
	return figure(at, size, 0, -1, 1, -0.1, 0.72, -0.1, 0.72, 0.85, -0.72, 0.85, -0.72, -0.1, -1, -0.1)
}

// markShapes is how many shapes tell regions apart. The next so many regions get
// them hollow, and any beyond that a number.
const markShapes = 8

func markShape(n int, at geom.Point, r float64) draw.Path {
	const up = -math.Pi / 2
	switch n % markShapes {
	case 0:
		return draw.Circle(at, 0.88*r)
	case 1:
		return star(at.Add(geom.Pt(0, 0.22*r)), 3, up, 1.15*r)
	case 2:
		return star(at, 4, up/2, 1.12*r)
	case 3:
		return star(at.Add(geom.Pt(0, 0.1*r)), 10, up, 1.15*r, 0.5*r)
	case 4:
		return star(at, 4, up, 1.15*r, 0.78*r)
	case 5:
		const a = 0.33
		return figure(at, r, -a, -1, a, -1, a, -a, 1, -a, 1, a, a, a, a, 1, -a, 1, -a, a, -1, a, -1, -a, -a, -a)
	case 6:
		return figure(at, r, -1, -0.9, 0, -0.2, 1, -0.9, 1, 0.1, 0, 0.9, -1, 0.1)
	}
	return figure(at, r, -0.85, -0.9, 0.85, -0.9, 0.15, 0, 0.85, 0.9, -0.85, 0.9, -0.15, 0)
}

// drawMarks draws a region's mark at each of some points.
func drawMarks(c *draw.Canvas, region int, r float64, color draw.Color, points ...geom.Point) {
	var p draw.Path
	for _, at := range points {
		if region >= 2*markShapes {
			c.Text(strconv.Itoa(region+1), at, draw.Pen{Size: 1.9 * r, Bold: true, Color: color, Align: draw.Centre})
		} else {
			p = append(p, markShape(region, at, r)...)
		}
	}
	if region < markShapes {
		c.Fill(p, color)
	} else {
		c.Stroke(p, color, r/4)
	}
}

// loops joins outlines into one path.
func loops(outlines [][]geom.Point) draw.Path {
	var p draw.Path
	for _, loop := range outlines {
		p = append(p, draw.Polygon(loop...)...)
	}
	return p
}
