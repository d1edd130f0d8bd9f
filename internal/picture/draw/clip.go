package draw

import (
	"fmt"
	"hash/fnv"
	"image"

	"github.com/gridwright/gridwright/internal/geom"
)

// stencil is a part of a drawing that shows only inside a path.
type stencil struct {
	path  Path
	inner *Canvas
}

func (s stencil) bounds() geom.Rect { return s.path.bounds() }

// Clip shows whatever paint draws only inside a path. Clips do not nest.
func (c *Canvas) Clip(p Path, paint func(*Canvas)) {
	if len(p) > 0 {
		inner := New(c.W, c.H, c.Face)
		paint(inner)
		c.items = append(c.items, stencil{p, inner})
	}
}

// stencil names the clip after its shape, so that several drawings can share a page.
func (w *svgWriter) stencil(s stencil) {
	var outline svgWriter
	outline.shape(s.path, Style{Fill: Black})
	hash := fnv.New32a()
	hash.Write(outline.Bytes())
	fmt.Fprintf(w, "<clipPath id=\"clip-%x\">%s</clipPath>\n<g clip-path=\"url(#clip-%[1]x)\">\n", hash.Sum32(), outline.Bytes())
	w.items(s.inner)
	w.WriteString("</g>\n")
}

func (p pdfPainter) stencil(path Path, paint func()) {
	p.RawWriteStr("q\n" + p.operators(path) + "W n")
	paint()
	p.RawWriteStr("Q")
	p.SetFontSize(1) // as in clip
}

func (r *raster) stencil(p Path, paint func()) {
	const bandHeight = 256
	loops, outer := p.flatten(), r.window
	r.window = outer.Intersect(pixels(p.bounds()))
	r.through = image.NewAlpha(r.window)
	for top := r.window.Min.Y; top < r.window.Max.Y; top += bandHeight {
		band := image.Rect(r.window.Min.X, top, r.window.Max.X, min(top+bandHeight, r.window.Max.Y))
		copy(r.through.Pix[r.through.PixOffset(band.Min.X, top):], r.cover(loops, band))
	}
	paint()
	r.window, r.through = outer, nil
}

// stencilled takes from a band's mask what the stencil hides.
func (r *raster) stencilled(band image.Rectangle, mask []byte) []byte {
	for y := 0; r.through != nil && y < band.Dy(); y++ {
		through, row := r.through.Pix[r.through.PixOffset(band.Min.X, band.Min.Y+y):], mask[y*band.Dx():][:band.Dx()]
		for x := range row {
			row[x] = byte(int(row[x]) * int(through[x]) / 255)
		}
	}
	return mask
}
