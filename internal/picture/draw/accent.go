package draw

import (
	"slices"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"

	"github.com/gridwright/gridwright/internal/geom"
)

// accent is a character that can stand in for a combining mark, and where on a letter it goes.
type accent struct {
	char rune
	// side is -1 for above, 1 for below and 0 for the upper right corner.
	side int
	size float64
}

// accents lets the Go fonts spell the names of Vietnam, and those transcribed from Arabic or
// the languages of India, whose letters they lack although they have the parts.
var accents = map[rune]accent{
	0x300: {'`', -1, 0.8}, 0x301: {'´', -1, 0.8}, 0x302: {'ˆ', -1, 1}, 0x303: {'˜', -1, 0.9}, 0x304: {'¯', -1, 0.8},
	0x306: {'˘', -1, 1}, 0x307: {'˙', -1, 1}, 0x308: {'¨', -1, 1}, 0x309: {'’', -1, 0.7}, 0x30c: {'ˇ', -1, 1},
	0x31b: {'’', 0, 0.7}, 0x323: {'˙', 1, 1}, 0x324: {'¨', 1, 1}, 0x327: {'¸', 1, 1}, 0x328: {'˛', 1, 1}, 0x331: {'¯', 1, 0.8},
}

// lookalikes are characters that the Go fonts have under another code.
var lookalikes = map[rune]rune{'ʻ': '‘', 'ʼ': '’', 'ʿ': '‘', 'ʾ': '’', 'ʹ': '’', 'ə': 'ә', 'Ə': 'Ә'}

// compose builds a letter from its base and its accents, or returns nil. A lone accent
// is set over the letter before it.
func (t *Typeface) compose(f *sfnt.Font, char rune) *glyph {
	const gap, letter = 0.05, 0.55
	parts := []rune(norm.NFD.String(string(char)))
	g := t.load(f, parts[0])
	if twin, ok := lookalikes[char]; ok {
		g = t.load(f, twin)
	}
	box := geom.XYWH(-letter, -letter, letter, letter)
	_, lone := accents[parts[0]]
	switch {
	case lone:
		g = &glyph{}
	case g == nil || len(g.outline) == 0:
		return nil
	default:
		parts, box = parts[1:], g.outline.bounds()
	}
	g.composed = true
	for _, mark := range parts {
		a, known := accents[mark]
		shape := t.load(f, a.char)
		if !known || shape == nil {
			return nil
		}
		own := shape.outline.bounds()
		half := a.size * own.H() / 2
		centre := geom.Pt(box.Centre().X, box.Centre().Y+float64(a.side)*(box.H()/2+gap+half))
		if a.side == 0 {
			centre = geom.Pt(box.Max.X+gap/2, box.Min.Y)
		} else {
			box = box.Union(geom.Around(centre, 0, 2*half))
		}
		placed := shape.outline.mapped(func(p geom.Point) geom.Point { return p.Sub(own.Centre()).Mul(a.size).Add(centre) })
		g.outline = slices.Concat(g.outline, placed)
	}
	return g
}
