package render

import (
	"strings"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
)

// frame is what surrounds a board or a level: a title above, and a legend and a
// line of small print below.
type frame struct {
	face                   *draw.Typeface
	title, caption, credit string
	legend                 []key
	// notes follow the legend.
	notes []note
	inking
}

// key is one entry of a legend.
type key struct {
	text string
	// width is the room that icon takes around the point that it is given.
	width float64
	icon  func(c *draw.Canvas, at geom.Point)
}

// The frame's measures, in millimetres.
const (
	border       = 5
	headerHeight = 34
	legendPad    = 4
	legendIndent = 9
	keyHeight    = 14
	keyGap       = 10
	iconGap      = 2.5
	creditHeight = 9
	// narrowest leaves room for a title and the longest entry of a legend.
	narrowest = 300
)

var keyPen = draw.Pen{Size: 5.2, Color: ink}

// shorten cuts s to a width, and marks the cut.
func shorten(face *draw.Typeface, s string, pen draw.Pen, width float64) string {
	if face.Width(s, pen) <= width+0.01 {
		return s
	}
	return face.Wrap(s, pen, width-pen.Size)[0] + "…"
}

// fitText sets one line within a width: smaller if need be, and then cut short.
func fitText(c *draw.Canvas, s string, at geom.Point, pen draw.Pen, width float64) {
	const smallest = 0.55
	pen.Size = max(c.Face.Shrink(s, pen, width).Size, smallest*pen.Size)
	c.Text(shorten(c.Face, s, pen, width), at, pen)
}

// flow places the legend's entries in rows, relative to its top left, and returns its height.
func (f *frame) flow(width float64, place func(k key, at geom.Point)) float64 {
	x, y := float64(legendIndent), float64(legendPad)
	for _, k := range f.legend {
		k.text = shorten(f.face, k.text, keyPen, narrowest-2*legendIndent-iconGap-k.width)
		span := k.width + iconGap + f.face.Width(k.text, keyPen)
		if x+span > width-legendIndent && x > legendIndent {
			x, y = legendIndent, y+keyHeight
		}
		if place != nil {
			place(k, geom.Pt(x, y+keyHeight/2))
		}
		x += span + keyGap
	}
	return y + keyHeight + legendPad
}

// footer returns the height of all that lies below the picture.
func (f *frame) footer(width float64) float64 {
	legend := f.flow(width, nil) + f.flowNotes(width, nil)
	if f.credit == "" {
		return legend + border
	}
	return legend + creditHeight
}

// room returns the size of picture that the frame leaves on a sheet.
func (f *frame) room(sheet geom.Point) geom.Point {
	w := sheet.X - 2*border
	return geom.Pt(w, sheet.Y-headerHeight-f.footer(w))
}

// canvas returns a canvas for a picture of a size, and where on it the picture goes.
func (f *frame) canvas(w, h float64) (*draw.Canvas, geom.Rect) {
	w = max(w, narrowest)
	c := draw.New(w+2*border, headerHeight+h+f.footer(w), f.face)
	c.Title = f.title
	return c, geom.XYWH(border, headerHeight, w, h)
}

// draw paints the frame over whatever has strayed out of the picture. It returns where the texts lie
// that a printed board must have: the legend and the credit.
func (f *frame) draw(c *draw.Canvas, picture geom.Rect) (texts []geom.Rect) {
	corners := picture.Corners()
	c.Fill(append(draw.Box(c.Bounds(), 0), draw.Polygon(corners[3], corners[2], corners[1], corners[0])...), f.or(ink, draw.White))
	f.drawHeader(c)
	keys := f.flow(picture.W(), nil)
	legend := geom.XYWH(picture.Min.X, picture.Max.Y, picture.W(), keys+f.flowNotes(picture.W(), nil))
	c.Fill(draw.Box(legend, 0), f.or(paper, draw.White))
	c.Fill(draw.Box(geom.XYWH(picture.Min.X, picture.Max.Y, picture.W(), 0.8), 0), ink)
	c.Fill(draw.Box(geom.XYWH(picture.Min.X, picture.Min.Y-1.2, picture.W(), 1.2), 0), gold)
	if f.SaveInk {
		c.Stroke(draw.Box(picture.Union(legend), 0), ink, 0.5)
	}
	f.flow(picture.W(), func(k key, at geom.Point) {
		at = at.Add(legend.Min)
		if k.icon != nil {
			k.icon(c, at.Add(geom.Pt(k.width/2, 0)))
		}
		c.Text(k.text, at.Add(geom.Pt(k.width+iconGap, 0)), keyPen)
		texts = append(texts, geom.XYWH(at.X, at.Y-keyHeight/2, k.width+iconGap+f.face.Width(k.text, keyPen), keyHeight))
	})
	texts = append(texts, f.drawNotes(c, legend.Min.Add(geom.Pt(0, keys-noteGap/2.0)), picture.W())...)
	pen := draw.Pen{Size: 3.4, Color: f.or(ink.Mix(paper, 0.7), faint)}
	at := geom.Pt(picture.Min.X+legendIndent, c.H-creditHeight/2.0)
	fitText(c, f.credit, at, pen, picture.W()-2*legendIndent)
	return append(texts, geom.XYWH(at.X, at.Y, f.face.Width(f.credit, pen), 1))
}

func (f *frame) drawHeader(c *draw.Canvas) {
	const middle, left, gap, pitch = headerHeight/2 - 0.5, border + 29, 12, 7.5
	emblem := geom.Pt(border+13, middle)
	c.Fill(draw.Circle(emblem, 10.5), gold)
	c.Fill(bolt(emblem, 7.8), ink)
	right := c.W - border - 4
	small := draw.Pen{Size: 5.6, Color: f.or(ink.Mix(paper, 0.85), faint), Align: draw.Right}
	lines, widest := strings.Split(f.caption, "\n"), 0.0
	for i, line := range lines {
		fitText(c, line, geom.Pt(right, middle+pitch*(float64(i)-float64(len(lines)-1)/2)), small, (right-left)/2)
		widest = max(widest, min(f.face.Width(line, small), (right-left)/2))
	}
	pen := draw.Pen{Size: 19, Bold: true, Color: f.or(paper, ink)}
	fitText(c, f.title, geom.Pt(left, middle), pen, right-left-widest-gap)
}
