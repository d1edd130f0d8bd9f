// Package draw records one drawing and writes it as SVG, PNG or PDF. Lengths are
// in millimetres from the top left. The same drawing always gives the same bytes.
package draw

import (
	"fmt"
	"strconv"

	"github.com/gridwright/gridwright/internal/geom"
)

// Color is an opaque colour written 0xffRRGGBB. The zero value paints nothing.
// There is no transparency, which printers treat unevenly: use [Color.Mix].
type Color uint32

// Black and White need no definition.
const (
	Black Color = 0xff000000
	White Color = 0xffffffff
)

// Hex reads "#rrggbb". Anything else is black.
func Hex(s string) Color {
	if len(s) != len("#rrggbb") || s[0] != '#' {
		return Black
	}
	n, _ := strconv.ParseUint(s[1:], 16, 24) // a failure gives 0
	return Black | Color(n)
}

func (c Color) String() string { return fmt.Sprintf("#%06x", uint32(c&^Black)) }

func (c Color) channels() (r, g, b int) {
	return int(c >> 16 & 0xff), int(c >> 8 & 0xff), int(c & 0xff)
}

// Mix returns the colour a fraction t of the way to d.
func (c Color) Mix(d Color, t float64) Color {
	mixed := Black
	for shift := 0; shift < 24; shift += 8 {
		from, to := float64(c>>shift&0xff), float64(d>>shift&0xff)
		mixed |= Color(from+(to-from)*t+0.5) << shift
	}
	return mixed
}

// Lightness runs from 0 for black to 1 for white, as the eye sees it.
func (c Color) Lightness() float64 {
	r, g, b := c.channels()
	return float64(299*r+587*g+114*b) / (1000 * 255)
}

// Style says how to paint a path. Ends and corners of strokes are round.
type Style struct {
	Fill, Stroke Color
	Width        float64
}

// Canvas is a drawing: a list of things to paint, in order.
type Canvas struct {
	W, H float64
	// Title names the drawing in a file's metadata.
	Title string
	Face  *Typeface
	items []item
}

// item is a shape, a label, a note, a photo, a stencil or an inset.
type item interface{ bounds() geom.Rect }

type shape struct {
	path Path
	Style
	box geom.Rect
}

// note opens a group with a tooltip or, if empty, closes it.
type note string

// inset shows part of another canvas.
type inset struct {
	canvas *Canvas
	// window is in the inner canvas, and its top left lands on at.
	window geom.Rect
	at     geom.Point
	scale  float64
}

func (s shape) bounds() geom.Rect { return s.box }
func (note) bounds() geom.Rect    { return geom.Rect{} }
func (i inset) bounds() geom.Rect {
	return geom.XYWH(i.at.X, i.at.Y, i.window.W()*i.scale, i.window.H()*i.scale)
}

// New returns an empty canvas whose text is set in face.
func New(w, h float64, face *Typeface) *Canvas { return &Canvas{W: w, H: h, Face: face} }

// Bounds returns the whole canvas.
func (c *Canvas) Bounds() geom.Rect { return geom.XYWH(0, 0, c.W, c.H) }

// Draw paints a path. Where its loops wind against each other they leave a hole.
func (c *Canvas) Draw(p Path, s Style) {
	if len(p) > 0 && (s.Fill != 0 || s.Stroke != 0) {
		c.items = append(c.items, shape{p, s, p.bounds().Grow(s.Width / 2)})
	}
}

// Fill paints the inside of a path.
func (c *Canvas) Fill(p Path, color Color) { c.Draw(p, Style{Fill: color}) }

// Stroke paints along a path.
func (c *Canvas) Stroke(p Path, color Color, width float64) {
	c.Draw(p, Style{Stroke: color, Width: width})
}

// Group gives whatever paint draws a tooltip, in the formats that have them.
func (c *Canvas) Group(tooltip string, paint func()) {
	c.items = append(c.items, note(" "+clean(tooltip)))
	paint()
	c.items = append(c.items, note(""))
}

// Inset shows a window onto another canvas, scaled, with its top left corner at a point.
func (c *Canvas) Inset(inner *Canvas, window geom.Rect, at geom.Point, scale float64) {
	c.items = append(c.items, inset{inner, window, at, scale})
}

// painter is what the back ends without groups or transforms of their own provide.
type painter interface {
	shape(Path, Style)
	label(Label)
	photo(photo)
	clip(to geom.Rect, paint func())
	stencil(to Path, paint func())
}

// replay hands p what shows through a window, with each point scaled and then shifted.
func (c *Canvas) replay(p painter, window geom.Rect, scale float64, shift geom.Point) {
	place := func(at geom.Point) geom.Point { return at.Mul(scale).Add(shift) }
	for _, it := range c.items {
		if !it.bounds().Overlaps(window) {
			continue
		}
		switch it := it.(type) {
		case shape:
			p.shape(it.path.within(window.Grow(it.Width+1)).mapped(place), Style{it.Fill, it.Stroke, it.Width * scale})
		case Label:
			it.origin, it.pen.Size = place(it.origin), it.pen.Size*scale
			p.label(it)
		case photo:
			it.box = geom.Bounds(place(it.box.Min), place(it.box.Max))
			p.photo(it)
		case stencil:
			path := it.path.within(window.Grow(1))
			if len(path) > 0 {
				p.stencil(path.mapped(place), func() { it.inner.replay(p, window, scale, shift) })
			}
		case inset:
			box := it.bounds()
			shown := geom.Bounds(box.Clamp(window.Min), box.Clamp(window.Max)).Move(it.at.Mul(-1))
			inner := geom.Bounds(shown.Min.Mul(1/it.scale), shown.Max.Mul(1/it.scale)).Move(it.window.Min)
			p.clip(geom.Bounds(place(box.Min), place(box.Max)), func() {
				it.canvas.replay(p, inner, scale*it.scale, place(it.at.Sub(it.window.Min.Mul(it.scale))))
			})
		}
	}
}
