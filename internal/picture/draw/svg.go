package draw

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/geom"
)

// svgFonts are near enough to the Go fonts in width that text barely stretches.
const svgFonts = "Go,Helvetica,Arial,'Liberation Sans',sans-serif"

// SVG returns the drawing as one svg element, fit for a file or a page. Its width
// is in pixels. Text stays text, held to its measured length in whatever font the
// viewer has; text in the user's font becomes outlines.
func (c *Canvas) SVG(width int) []byte {
	var w svgWriter
	fmt.Fprintf(&w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %s %s" role="img"`+
		` font-family="%s" stroke-linecap="round" stroke-linejoin="round">`+"\n<title>%s</title>\n",
		width, c.HeightAt(width), number(c.W), number(c.H), svgFonts, html.EscapeString(clean(c.Title)))
	w.items(c)
	w.WriteString("</svg>\n")
	return w.Bytes()
}

// HeightAt returns the height in pixels that goes with a width.
func (c *Canvas) HeightAt(width int) int { return max(int(math.Round(float64(width)*c.H/c.W)), 1) }

type svgWriter struct{ bytes.Buffer }

func (w *svgWriter) items(c *Canvas) {
	for _, it := range c.items {
		switch it := it.(type) {
		case shape:
			w.shape(it.path, it.Style)
		case Label:
			w.label(it)
		case photo:
			w.photo(it)
		case stencil:
			w.stencil(it)
		case note:
			if it == "" {
				w.WriteString("</g>\n")
			} else {
				fmt.Fprintf(w, "<g><title>%s</title>\n", html.EscapeString(strings.TrimSpace(string(it))))
			}
		case inset:
			box := it.bounds()
			fmt.Fprintf(w, `<svg x="%s" y="%s" width="%s" height="%s" viewBox="%s %s %s %s">`+"\n",
				number(box.Min.X), number(box.Min.Y), number(box.W()), number(box.H()),
				number(it.window.Min.X), number(it.window.Min.Y), number(it.window.W()), number(it.window.H()))
			w.items(it.canvas)
			w.WriteString("</svg>\n")
		}
	}
}

func (w *svgWriter) shape(p Path, s Style) {
	fill := "none"
	if s.Fill != 0 {
		fill = s.Fill.String()
	}
	fmt.Fprintf(w, `<path fill="%s"`, fill)
	if s.Stroke != 0 {
		fmt.Fprintf(w, ` stroke="%s" stroke-width="%s"`, s.Stroke, number(s.Width))
	}
	w.WriteString(` d="`)
	for _, st := range p {
		w.WriteByte(byte(st.verb))
		if st.verb == curveTo {
			w.point(st.c1, " ")
			w.point(st.c2, " ")
		}
		if st.verb != closed {
			w.point(st.to, "")
		}
	}
	w.WriteString("\"/>\n")
}

func (w *svgWriter) point(p geom.Point, after string) {
	w.WriteString(number(p.X) + " " + number(p.Y) + after)
}

func (w *svgWriter) label(l Label) {
	text := html.EscapeString(l.Text)
	if l.has(func(g *glyph) bool { return g.own }) {
		fmt.Fprintf(w, `<g role="img" aria-label="%s">`, text)
		w.shape(l.outline(), Style{Fill: l.pen.Color})
		w.WriteString("</g>\n")
		return
	}
	weight := ""
	if l.pen.Bold {
		weight = ` font-weight="bold"`
	}
	fmt.Fprintf(w, `<text x="%s" y="%s" font-size="%s"%s fill="%s" textLength="%s" lengthAdjust="spacingAndGlyphs">%s</text>`+"\n",
		number(l.origin.X), number(l.origin.Y), number(l.pen.Size), weight, l.pen.Color, number(l.Box.W()), text)
}

func number(f float64) string { return string(appendNumber(nil, f)) }

// appendNumber writes a length to a hundredth of its unit, with no needless zeros.
func appendNumber(out []byte, f float64) []byte {
	n := int64(math.Round(f * 100))
	if n < 0 {
		out, n = append(out, '-'), -n
	}
	out = strconv.AppendInt(out, n/100, 10)
	if n%100 != 0 {
		out = append(out, '.', byte('0'+n/10%10))
	}
	if n%10 != 0 {
		out = append(out, byte('0'+n%10))
	}
	return out
}
