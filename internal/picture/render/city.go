package render

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
)

// token is how a city looks: a disc of house spaces over a plate with its name.
// Its measures are relative to the middle of the disc.
type token struct {
	spaces []space
	entry  int
	radius float64
	// region gives the mark on the plate; with -1 there is none.
	region int
	name   []string
	pen    draw.Pen
	plate  geom.Rect
	// entryPad holds the entry cost, if there is one.
	entryPad geom.Pad
	// badges are the indexes of the marks that it has.
	badges []int
	inking
}

// space is a place for one house.
type space struct {
	price int
	// step is the first in which it is open, or 0 if it never is.
	step int
}

// A city's measures, in millimetres. A space takes a wooden house of about 12 mm.
const (
	rim         = 1.7
	plateCorner = 2.4
	platePad    = 2.4
	markRoom    = 5.2
	nameLeading = 1.12
)

func spacesOf(prices, openByStep []int) []space {
	spaces := make([]space, len(prices))
	for i, price := range prices {
		spaces[i] = space{price, 1 + slices.IndexFunc(openByStep, func(open int) bool { return open > i })}
	}
	return spaces
}

func newToken(face *draw.Typeface, name string, region int, spaces []space, entry int) token {
	radii := [...]float64{10.5, 10.5, 15, 17, 19, 21, 23}
	t := token{spaces: spaces, entry: entry, region: region, radius: radii[min(len(spaces), len(radii)-1)]}
	t.name, t.pen = fitName(face, name)
	w := 2 * platePad
	for _, line := range t.name {
		w = max(w, face.Width(line, t.pen)+2*platePad)
	}
	if region >= 0 {
		w += markRoom
	}
	t.plate = geom.XYWH(-w/2, t.radius-2.6, w, float64(max(len(t.name), 1))*t.pen.Size*nameLeading+1.9)
	if entry > 0 {
		w := face.Width(t.entryText(), entryPen) + 3.4
		t.entryPad = geom.Rounded(geom.Around(geom.Polar(t.radius+1.5, -math.Pi/4).Add(geom.Pt(w/2-4, 0)), w, 7), 1.5)
	}
	return t
}

var entryPen = draw.Pen{Size: 4.8, Bold: true, Color: gold, Align: draw.Centre}

func (t *token) entryText() string { return "+" + strconv.Itoa(t.entry) }

// fitName sets a name on one line if it is short, else on two even ones, else
// smaller. Only a name of several dozen letters is cut short.
func fitName(face *draw.Typeface, name string) ([]string, draw.Pen) {
	const roomy, widest, mostLines = 44.0, 56.0, 3
	pen := draw.Pen{Size: 6, Bold: true, Color: draw.White, Align: draw.Centre}
	if face.Width(name, pen) <= roomy {
		return []string{name}, pen
	}
	pen.Size = 5.2
	whole := face.Width(name, pen)
	for width := whole / 2; whole > roomy && width <= roomy; width++ {
		lines := face.Wrap(name, pen, width)
		if len(lines) == 2 && (strings.HasSuffix(lines[0], "-") || strings.Contains(name, lines[0]+" ")) {
			return lines, pen
		}
	}
	if whole <= widest {
		return []string{name}, pen
	}
	pen.Size = 4.4
	lines := face.Wrap(name, pen, widest)
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], shorten(face, strings.Join(lines[mostLines-1:], " "), pen, widest))
	}
	return lines, pen
}

// pads returns the room that the city takes.
func (t *token) pads() []geom.Pad {
	pads := []geom.Pad{{Radius: t.radius}, geom.Rounded(t.plate, plateCorner)}
	if t.entry > 0 {
		pads = append(pads, t.entryPad)
	}
	for n := range t.badges {
		pads = append(pads, geom.Pad{Radius: badgeRadius}.Move(t.badgeSpot(n)))
	}
	return pads
}

// drawDisc draws the rim and the house spaces. Later Steps' spaces are darker.
func (t *token) drawDisc(c *draw.Canvas, at geom.Point, color, lines draw.Color, withSteps bool) {
	c.Draw(draw.Circle(at, t.radius-0.35), draw.Style{Fill: color, Stroke: lines, Width: 0.7})
	inner, n := t.radius-0.35-rim, len(t.spaces)
	sweep := 2 * math.Pi / float64(n)
	first := -math.Pi/2 - sweep // reading starts at the top, or just left of it
	if n%2 == 1 {
		first += sweep / 2
	}
	for i, s := range t.spaces {
		from := first + float64(i)*sweep
		shape, middle := draw.Circle(at, inner), at
		if n > 1 {
			shape, middle = draw.Wedge(at, inner, from, sweep), at.Add(geom.Polar(inner*(0.42+0.042*float64(n)), from+sweep/2))
		}
		shade := [...]float64{0.6, 0, 0.14, 0.28}[min(s.step, 3)]
		c.Draw(shape, draw.Style{Fill: t.or(draw.White.Mix(color, shade), draw.White), Stroke: lines, Width: 0.4})
		price := strconv.Itoa(s.price)
		pen := c.Face.Shrink(price, draw.Pen{Size: 6.4, Bold: true, Color: lines, Align: draw.Centre}, 10)
		if withSteps {
			middle.Y -= 1.5
			numeral := [...]string{"×", "I", "II", "III"}[min(s.step, 3)]
			c.Text(numeral, middle.Add(geom.Pt(0, 5)), draw.Pen{Size: 2.8, Color: lines.Mix(draw.White, 0.2), Align: draw.Centre})
		}
		c.Text(price, middle, pen)
	}
}

// drawValue draws the disc as a patch of a heat map.
func (t *token) drawValue(c *draw.Canvas, at geom.Point, fill draw.Color, value string) {
	c.Draw(draw.Circle(at, t.radius-0.35), draw.Style{Fill: fill, Stroke: ink, Width: 0.7})
	fitText(c, value, at.Add(geom.Pt(0, -0.5)), draw.Pen{Size: 0.68 * t.radius, Bold: true, Color: legible(fill), Align: draw.Centre}, 1.6*t.radius)
}

// drawPlate draws the name, the region's mark and any entry cost.
func (t *token) drawPlate(c *draw.Canvas, at geom.Point, fill, lines draw.Color) {
	plate := t.plate.Move(at)
	c.Draw(draw.Box(plate.Grow(-0.25), plateCorner), draw.Style{Fill: fill, Stroke: lines, Width: 0.5})
	middle, pen := plate.Centre(), t.pen
	pen.Color = legible(fill)
	if t.region >= 0 {
		drawMarks(c, t.region, 1.8, pen.Color, geom.Pt(plate.Min.X+platePad+1.7, middle.Y))
		middle.X += markRoom / 2
	}
	for i, line := range t.name {
		c.Text(line, middle.Add(geom.Pt(0, (float64(i)-float64(len(t.name)-1)/2)*pen.Size*nameLeading-0.25)), pen)
	}
	if t.entry > 0 {
		drawEntry(c, t.entryPad.Move(at), t.entryText(), lines)
	}
}

func drawEntry(c *draw.Canvas, pad geom.Pad, text string, fill draw.Color) {
	c.Fill(draw.Box(pad.Bounds(), pad.Radius), fill)
	c.Text(text, pad.Core.Centre(), entryPen)
}

var costPen = draw.Pen{Size: 6.4, Bold: true, Align: draw.Centre}

// costPad returns the room that a connection's cost takes.
func costPad(face *draw.Typeface, cost int) geom.Pad {
	const radius, freeRadius = 5.7, 4.4
	if cost == 0 {
		return geom.Pad{Radius: freeRadius}
	}
	stretch := max(face.Width(strconv.Itoa(cost), costPen)-1.4*radius, 0)
	return geom.Pad{Core: geom.Around(geom.Point{}, stretch, 0), Radius: radius}
}

// costColor warms as a connection gets dearer.
func costColor(cost int) draw.Color {
	switch {
	case cost >= 20:
		return 0xfff4a07c
	case cost >= 10:
		return 0xfffbdf8c
	}
	return draw.White
}

func drawCost(c *draw.Canvas, at geom.Point, cost int, fill, lines draw.Color) {
	pad, pen := costPad(c.Face, cost).Move(at), costPen
	pen.Color = lines
	c.Draw(draw.Box(pad.Bounds().Grow(-0.4), pad.Radius), draw.Style{Fill: fill, Stroke: lines, Width: 0.8})
	c.Text(strconv.Itoa(cost), at, pen)
}
