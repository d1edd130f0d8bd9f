package draw

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/gridwright/gridwright/internal/geom"
)

// Align is how much of a text lies left of its anchor.
type Align float64

// The usual alignments.
const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

// Pen says how to set text. Size is the height of an em.
type Pen struct {
	Size  float64
	Bold  bool
	Color Color
	Align Align
}

// The proportions of a line of text, in ems.
const (
	capHeight = 0.72
	ascent    = 0.85
	descent   = 0.2
)

// Label is a line of text on a canvas.
type Label struct {
	Text string
	// Box holds the text from its ascenders to its descenders.
	Box    geom.Rect
	origin geom.Point
	pen    Pen
	face   *Typeface
}

func (l Label) bounds() geom.Rect { return l.Box.Grow(l.pen.Size) }

// Text sets one line, with the middle of its capitals at the height of a point.
func (c *Canvas) Text(s string, at geom.Point, pen Pen) {
	s = clean(s)
	if s == "" {
		return
	}
	width := c.Face.Width(s, pen)
	origin := geom.Pt(at.X-width*float64(pen.Align), at.Y+pen.Size*capHeight/2)
	box := geom.XYWH(origin.X, origin.Y-pen.Size*ascent, width, pen.Size*(ascent+descent))
	c.items = append(c.items, Label{s, box, origin, pen, c.Face})
}

// Labels returns the text on the canvas, leaving out that of insets.
func (c *Canvas) Labels() []Label {
	var labels []Label
	for _, it := range c.items {
		if l, ok := it.(Label); ok {
			labels = append(labels, l)
		}
	}
	return labels
}

// outline returns the label's glyphs as one path.
func (l Label) outline() Path {
	var p Path
	origin := l.origin
	for _, r := range l.Text {
		g := l.face.glyph(r, l.pen.Bold)
		p = append(p, g.outline.mapped(func(at geom.Point) geom.Point { return at.Mul(l.pen.Size).Add(origin) })...)
		origin.X += g.advance * l.pen.Size
	}
	return p
}

// has reports whether any of the label's glyphs passes a test.
func (l Label) has(test func(*glyph) bool) bool {
	return strings.ContainsFunc(l.Text, func(r rune) bool { return test(l.face.glyph(r, l.pen.Bold)) })
}

// clean makes users' text one printable line, with accents joined to their letters.
func clean(s string) string {
	s = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Noncharacter_Code_Point):
			return -1
		}
		return r
	}, s)
	return norm.NFC.String(strings.Join(strings.Fields(s), " "))
}

// Width returns how wide s is when set.
func (t *Typeface) Width(s string, pen Pen) float64 {
	width := 0.0
	for _, r := range clean(s) {
		width += t.glyph(r, pen.Bold).advance
	}
	return width * pen.Size
}

// Shrink returns pen, made smaller if s would otherwise be wider than width.
func (t *Typeface) Shrink(s string, pen Pen, width float64) Pen {
	if natural := t.Width(s, pen); natural > width {
		pen.Size *= width / natural
	}
	return pen
}

// Wrap breaks s into lines no wider than width: after a space or a hyphen where it
// can, and inside a word that is too long for a line.
func (t *Typeface) Wrap(s string, pen Pen, width float64) []string {
	var lines []string
	for rest := clean(s); rest != ""; {
		end, lastBreak, used := len(rest), 0, 0.0
		for i, r := range rest {
			if r == ' ' || i > 1 && rest[i-1] == '-' && rest[i-2] != ' ' {
				lastBreak = i
			}
			used += t.glyph(r, pen.Bold).advance * pen.Size
			if used > width && i > 0 {
				end = i
				if lastBreak > 0 {
					end = lastBreak
				}
				break
			}
		}
		lines, rest = append(lines, rest[:end]), strings.TrimLeft(rest[end:], " ")
	}
	return lines
}
