package draw

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/gridwright/gridwright/internal/geom"
)

// largestPage is the longest side that PDF readers must accept: 200 inches.
const largestPage = 5080

// PDF returns a document with a page for each canvas, at its real size. The first
// gives the title.
func PDF(ctx context.Context, pages ...*Canvas) ([]byte, error) {
	doc := fpdf.New("P", "mm", "A4", "")
	// A fixed date and order make the bytes the same on every run.
	epoch := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	doc.SetCreationDate(epoch)
	doc.SetModificationDate(epoch)
	doc.SetCatalogSort(true)
	doc.SetCreator("Gridwright", false)
	doc.SetAutoPageBreak(false, 0)
	// fpdf writes into the font data that it is given.
	doc.AddUTF8FontFromBytes("go", "", slices.Clone(goregular.TTF))
	doc.AddUTF8FontFromBytes("go", "B", slices.Clone(gobold.TTF))
	doc.SetLineCapStyle("round")
	doc.SetLineJoinStyle("round")
	for i, page := range pages {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if max(page.W, page.H) > largestPage {
			return nil, fmt.Errorf("a page of %.0f by %.0f mm is too large: PDF allows %d mm a side", page.W, page.H, largestPage)
		}
		if i == 0 {
			doc.SetTitle(basicPlane(clean(page.Title)), true)
		}
		doc.AddPageFormat("P", fpdf.SizeType{Wd: page.W, Ht: page.H})
		page.replay(pdfPainter{doc}, page.Bounds(), 1, geom.Point{})
	}
	var out bytes.Buffer
	err := doc.Output(&out)
	return out.Bytes(), err
}

// basicPlane drops the characters above U+FFFF, which fpdf cannot encode.
func basicPlane(s string) string {
	return string(slices.DeleteFunc([]rune(s), func(r rune) bool { return r > 0xffff }))
}

type pdfPainter struct{ *fpdf.Fpdf }

func (p pdfPainter) shape(path Path, s Style) {
	if len(path) == 0 {
		return
	}
	paint := "f"
	if s.Fill != 0 {
		p.SetFillColor(s.Fill.channels())
	}
	if s.Stroke != 0 {
		p.SetDrawColor(s.Stroke.channels())
		p.SetLineWidth(s.Width)
		paint = "B"
		if s.Fill == 0 {
			paint = "S"
		}
	}
	p.RawWriteStr(p.operators(path) + paint)
}

// operators spells a path. fpdf's own calls format numbers so slowly that they would be most of the work.
func (p pdfPainter) operators(path Path) string {
	_, height := p.GetPageSize()
	var out []byte
	point := func(at geom.Point) {
		out = append(appendNumber(out, at.X*p.GetConversionRatio()), ' ')
		out = append(appendNumber(out, (height-at.Y)*p.GetConversionRatio()), ' ')
	}
	for _, st := range path {
		switch st.verb {
		case closed:
			out = append(out, "h\n"...)
		case curveTo:
			point(st.c1)
			point(st.c2)
			fallthrough
		default:
			point(st.to)
			out = append(out, byte(st.verb)-'A'+'a', '\n') // PDF has SVG's letters, in lower case
		}
	}
	return string(out)
}

// label keeps text searchable where the Go fonts have all of it. Outlines serve
// for the rest, as fpdf reads only some fonts and panics on some characters.
func (p pdfPainter) label(l Label) {
	if l.has(func(g *glyph) bool { return g.own || g.absent || g.composed }) {
		p.shape(l.outline(), Style{Fill: l.pen.Color})
		return
	}
	weight := ""
	if l.pen.Bold {
		weight = "B"
	}
	p.SetFont("go", weight, p.UnitToPointConvert(l.pen.Size))
	p.SetFillColor(l.pen.Color.channels())
	p.SetTextColor(l.pen.Color.channels())
	p.Text(l.origin.X, l.origin.Y, l.Text)
}

func (p pdfPainter) clip(to geom.Rect, paint func()) {
	p.ClipRect(to.Min.X, to.Min.Y, to.W(), to.H(), false)
	paint()
	p.ClipEnd()
	// Ending a clip restores an older font, which fpdf would not know to set again.
	p.SetFontSize(1)
}
