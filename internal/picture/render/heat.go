package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
)

// Heat is a value for each city, shown in place of its house spaces.
type Heat struct {
	// Label explains the values in the legend.
	Label string
	// Values has one for each city. NaN means that it has none.
	Values []float64
	// Cover holds values that the scale must reach as well, so that slight differences do not get the whole of it.
	Cover []float64
	// Format writes a value in a few characters.
	Format func(float64) string
}

// span returns the least and greatest value, and whether there is any.
func (h *Heat) span() (least, most float64, ok bool) {
	least, most = math.Inf(1), math.Inf(-1)
	for _, v := range slices.Concat(h.Values, h.Cover) {
		if finite(v) {
			least, most = min(least, v), max(most, v)
		}
	}
	return least, most, least <= most
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// at returns a city's colour and figure.
func (h *Heat) at(city int) (draw.Color, string) {
	v := h.Values[city]
	if !finite(v) {
		return 0xffe3e5e6, "–"
	}
	least, most, _ := h.span()
	return heatColor((v - least) / cmp.Or(most-least, 1)), h.Format(v)
}

// key shows the scale between its least and greatest value.
func (h *Heat) key(face *draw.Typeface) key {
	const bar, shades, gap = 60.0, 20, 2
	least, most, ok := h.span()
	if !ok {
		return key{text: h.Label}
	}
	pen := draw.Pen{Size: keyPen.Size, Bold: true, Color: ink}
	low, high := shorten(face, h.Format(least), pen, 30), shorten(face, h.Format(most), pen, 30)
	start := face.Width(low, pen) + gap
	width := start + bar + gap + face.Width(high, pen) + gap
	return key{h.Label, width, func(c *draw.Canvas, at geom.Point) {
		left := at.X - width/2
		c.Text(low, geom.Pt(left, at.Y), pen)
		for i := range shades {
			x := bar * float64(i) / shades
			c.Fill(draw.Box(geom.XYWH(left+start+x, at.Y-4, bar-x, 8), 0), heatColor(float64(i)/(shades-1)))
		}
		c.Stroke(draw.Box(geom.XYWH(left+start, at.Y-4, bar, 8), 0), ink, 0.4)
		c.Text(high, geom.Pt(left+start+bar+gap, at.Y), pen)
	}}
}

// heatColor runs from pale yellow at 0 to deep purple at 1. It darkens steadily,
// so it reads in grey and to every eye.
func heatColor(t float64) draw.Color {
	stops := [...]draw.Color{0xfffff6c8, 0xfffdc25a, 0xffec6f3c, 0xffa82a63, 0xff3f1466}
	t = min(max(t, 0), 1) * float64(len(stops)-1)
	i := min(int(t), len(stops)-2)
	return stops[i].Mix(stops[i+1], t-float64(i))
}
