package render

import (
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
)

// pageMargin is the edge of a sheet that printers may not reach, with room for cut marks.
const pageMargin = 10

// booklet fills pages from the top down, and starts a new one when one is full.
type booklet struct {
	face  *draw.Typeface
	paper Paper
	// subject is the map's name, which heads every page.
	subject string
	// steps is how many Steps a game can reach.
	steps int
	inking
	pages []*draw.Canvas

	page  *draw.Canvas
	title string
	// free is what is left of the page.
	free geom.Rect
}

var (
	bodyPen    = draw.Pen{Size: 3.5, Color: ink}
	headingPen = draw.Pen{Size: 4.6, Bold: true, Color: ink}
)

// start begins a part on a new page, upright or on its side.
func (b *booklet) start(title string, size geom.Point) {
	const band = 13
	b.page, b.title = draw.New(size.X, size.Y, b.face), title
	b.page.Title = b.subject + ": print and play"
	b.pages = append(b.pages, b.page)
	b.free = b.page.Bounds().Grow(-pageMargin)
	head := b.take(band)
	middle := head.Centre().Y
	b.panel(b.page, draw.Box(head, 2), ink)
	b.page.Fill(draw.Circle(geom.Pt(head.Min.X+7.5, middle), 4.3), gold)
	b.page.Fill(bolt(geom.Pt(head.Min.X+7.5, middle), 3.2), ink)
	fitText(b.page, title, geom.Pt(head.Min.X+15, middle), draw.Pen{Size: 6.5, Bold: true, Color: b.or(paper, ink)}, head.W()/2-15)
	fitText(b.page, b.subject, geom.Pt(head.Max.X-5, middle), draw.Pen{Size: 4.6, Color: b.or(gold, ink), Align: draw.Right}, head.W()/2-10)
	b.skip(3)
}

// need turns the page unless a height is free.
func (b *booklet) need(height float64) {
	if height > b.free.H() {
		b.start(b.title, geom.Pt(b.page.W, b.page.H))
	}
}

// take returns the next strip of the page.
func (b *booklet) take(height float64) geom.Rect {
	b.need(height)
	strip := geom.XYWH(b.free.Min.X, b.free.Min.Y, b.free.W(), height)
	b.skip(height)
	return strip
}

func (b *booklet) skip(height float64) { b.free.Min.Y += height }

// heading sets a heading, on a page that has room for some height after it.
func (b *booklet) heading(s string, followedBy float64) {
	const height = 9
	b.need(height + followedBy)
	strip := b.take(height)
	fitText(b.page, s, geom.Pt(strip.Min.X, strip.Max.Y-4), headingPen, strip.W())
}

// The distance between lines of text, and of one level of indent, in millimetres.
const leading, hang = 4.9, 5.5

func (b *booklet) paragraph(s string) { b.indented(0, "", s) }

// indented sets text some levels in, with a bullet hanging before it.
func (b *booklet) indented(levels float64, bullet, s string) {
	for i, line := range b.face.Wrap(s, bodyPen, b.free.W()-levels*hang) {
		strip := b.take(leading)
		at := geom.Pt(strip.Min.X+levels*hang, strip.Centre().Y)
		if i == 0 {
			b.page.Text(bullet, at.Sub(geom.Pt(1.5, 0)), draw.Pen{Size: bodyPen.Size, Color: ink, Align: draw.Right})
		}
		b.page.Text(line, at, bodyPen)
	}
	b.skip(0.8)
}

// boxes lays out boxes of one height and various widths in rows, and has paint fill each.
func (b *booklet) boxes(widths []float64, height float64, paint func(i int, box geom.Rect)) {
	const gap = 0.6
	var row geom.Rect
	for i, width := range widths {
		if i == 0 || width > row.W()+gap {
			row = b.take(height + gap)
		}
		paint(i, geom.XYWH(row.Min.X, row.Min.Y, width-gap, height))
		row.Min.X += width
	}
}
