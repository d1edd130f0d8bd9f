package draw

import (
	"errors"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/gridwright/gridwright/internal/geom"
)

// Typeface sets text in the user's font, if any, and otherwise in the Go fonts.
// It is for one goroutine.
type Typeface struct {
	user, regular, bold *sfnt.Font
	buffer              sfnt.Buffer
	glyphs              map[glyphKey]*glyph
}

type glyphKey struct {
	char rune
	bold bool
}

// glyph is a character at a size of 1, with its origin on the baseline.
type glyph struct {
	advance float64
	outline Path
	// own tells that it comes from the user's font, and absent that it is a stand-in box.
	own, absent bool
	// composed tells that it was put together from a letter and accents.
	composed bool
}

// em is the size at which glyphs are read, large enough to lose nothing to rounding.
const em = 2048

// NewTypeface returns a typeface that prefers a TrueType or OpenType font, or the
// first of a collection. With no data it is the Go fonts alone.
func NewTypeface(data []byte) (*Typeface, error) {
	t := &Typeface{glyphs: map[glyphKey]*glyph{}}
	var errRegular, errBold error
	t.regular, errRegular = sfnt.Parse(goregular.TTF)
	t.bold, errBold = sfnt.Parse(gobold.TTF)
	if data != nil {
		t.user = parseFont(data)
		if t.user == nil {
			return nil, errors.New("it is not a TrueType or OpenType font (.ttf, .otf or .ttc)")
		}
	}
	return t, errors.Join(errRegular, errBold)
}

// parseFont returns nil for anything that the font reader cannot take.
func parseFont(data []byte) (f *sfnt.Font) {
	defer func() { _ = recover() }() // the reader trusts some offsets in the file
	if collection, err := sfnt.ParseCollection(data); err == nil {
		f, _ = collection.Font(0)
	}
	return f
}

// Lacks returns the characters of s that no font has, each once.
func (t *Typeface) Lacks(s string) []rune {
	var lacked []rune
	for _, r := range clean(s) {
		if t.glyph(r, false).absent && !slices.Contains(lacked, r) {
			lacked = append(lacked, r)
		}
	}
	return lacked
}

func (t *Typeface) glyph(char rune, bold bool) *glyph {
	key := glyphKey{char, bold}
	if g := t.glyphs[key]; g != nil {
		return g
	}
	builtin := t.regular
	if bold {
		builtin = t.bold
	}
	g := t.load(t.user, char)
	if g == nil {
		g = t.load(builtin, char)
	}
	if g == nil {
		g = t.compose(builtin, char)
	}
	if g == nil {
		// The box is as wide as an ideograph, which an SVG viewer may put in its place.
		hole := Polygon(geom.Pt(0.21, -0.66), geom.Pt(0.21, -0.06), geom.Pt(0.79, -0.06), geom.Pt(0.79, -0.66))
		g = &glyph{advance: 1, absent: true, outline: append(Box(geom.XYWH(0.15, -0.72, 0.7, 0.72), 0), hole...)}
	}
	t.glyphs[key] = g
	return g
}

// load returns nil if f has no usable glyph for a character.
func (t *Typeface) load(f *sfnt.Font, char rune) *glyph {
	defer func() { _ = recover() }() // as in parseFont
	if f == nil {
		return nil
	}
	index, err := f.GlyphIndex(&t.buffer, char)
	if err != nil || index == 0 {
		return nil
	}
	advance, errAdvance := f.GlyphAdvance(&t.buffer, index, fixed.I(em), font.HintingNone)
	segments, errOutline := f.LoadGlyph(&t.buffer, index, fixed.I(em), nil)
	if errAdvance != nil || errOutline != nil {
		return nil
	}
	g := &glyph{advance: float64(advance) / 64 / em, outline: outline(segments), own: f == t.user}
	const largest = 8 // ems; beyond it the font is damaged
	if g.advance < 0 || g.advance > largest ||
		len(g.outline) > 0 && (g.outline[0].verb != moveTo || !(geom.Rect{}).Grow(largest).Holds(g.outline.bounds())) {
		return nil
	}
	return g
}

func outline(segments sfnt.Segments) Path {
	var p Path
	var last geom.Point
	for _, s := range segments {
		var at [3]geom.Point
		for i, arg := range s.Args {
			at[i] = geom.Pt(float64(arg.X), float64(arg.Y)).Mul(1.0 / 64 / em)
		}
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			p = append(p, step{verb: moveTo, to: at[0]})
		case sfnt.SegmentOpLineTo:
			p = append(p, step{verb: lineTo, to: at[0]})
		case sfnt.SegmentOpQuadTo:
			p = append(p, step{curveTo, at[1], last.Lerp(at[0], 2.0/3), at[1].Lerp(at[0], 2.0/3)})
		case sfnt.SegmentOpCubeTo:
			p = append(p, step{curveTo, at[2], at[0], at[1]})
		}
		last = p[len(p)-1].to
	}
	return p
}
