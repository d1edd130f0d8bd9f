// Package render draws boards, levels and print-and-play kits.
package render

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Picture is a finished drawing. Its SVG and PNG methods, and [draw.PDF], write it.
type Picture struct {
	*draw.Canvas
	// Warnings point at what could not be drawn well.
	Warnings []schema.Diagnostic
}

// Options says what to show on a board.
type Options struct {
	// Face sets the text; nil means the Go fonts.
	Face *draw.Typeface
	// HouseCosts and HousesByStep are the rules', for cities without their own.
	HouseCosts, HousesByStep []int
	// Zone lists the regions in play, and the rest are greyed. Empty means all.
	Zone      []int
	Highlight *Highlight
	Heat      *Heat
	// ReadPicture reads the artwork that a map prints. Without it, the land is drawn instead.
	ReadPicture func(path string) ([]byte, error)
}

// Highlight is a route or a tree to pick out.
type Highlight struct {
	// Label explains it in the legend.
	Label string
	// Cities are ringed.
	Cities []int
	// Links are pairs of cities; the cheapest connection between each is lit.
	Links [][2]int
	// Jumps are pairs of cities to join by a dotted line, whatever lies between.
	Jumps [][2]int
}

// The sides of an A1 sheet, in millimetres.
const a1Short, a1Long = 594, 841

// seaMargin lies between the outermost pieces and the frame.
const seaMargin = 27

// board is a map on its way to a picture.
type board struct {
	Options
	m      *maps.Map
	tokens []token
	colors []draw.Color
	plan   *layout.Plan
	pieces layout.Pieces
	// outline and artwork are nil where the map has none.
	outline *layout.Outline
	artwork *artwork
	// shift takes the plan's positions to the canvas.
	shift geom.Point
	// allFree tells that the price of a route lies in the cities alone.
	allFree bool
	// withSteps tells that some house space opens later than Step 1.
	withSteps bool
}

// Board draws a map at real size: within A1, unless its cities need more.
func Board(ctx context.Context, m *maps.Map, opts Options) (*Picture, error) {
	b, err := newBoard(m, opts)
	if err != nil {
		return nil, err
	}
	return b.picture(ctx)
}

func newBoard(m *maps.Map, opts Options) (b *board, err error) {
	if opts.Heat != nil && len(opts.Heat.Values) != len(m.Cities) {
		return nil, fmt.Errorf("a heat map of %d values does not fit %d cities", len(opts.Heat.Values), len(m.Cities))
	}
	if opts.Face, err = faceOrDefault(opts.Face); err != nil {
		return nil, err
	}
	b = &board{Options: opts, m: m, outline: layout.OutlineOf(m)}
	if b.artwork, err = loadArtwork(m, opts.ReadPicture); err != nil {
		return nil, err
	}
	if b.artwork != nil {
		b.pieces.Ground = new(b.artwork.bounds())
	} else if b.outline != nil {
		b.pieces.Ground = new(b.outline.Bounds())
	}
	for _, color := range layout.RegionColors(m) {
		b.colors = append(b.colors, draw.Hex(color))
	}
	for _, c := range m.Cities {
		b.addCity(c)
	}
	b.allFree = slices.ContainsFunc(m.Cities, func(c maps.City) bool { return c.EntryCost > 0 }) &&
		!slices.ContainsFunc(m.Connections, func(c maps.Connection) bool { return c.Cost > 0 })
	b.pieces.Costs = make([]geom.Pad, len(m.Connections))
	for i, c := range m.Connections {
		if !b.allFree {
			b.pieces.Costs[i] = costPad(b.Face, c.Cost)
		}
	}
	return b, nil
}

func faceOrDefault(face *draw.Typeface) (*draw.Typeface, error) {
	if face != nil {
		return face, nil
	}
	return draw.NewTypeface(nil)
}

func (b *board) addCity(c maps.City) {
	spaces := spacesOf(ownOr(c.HouseCosts, b.HouseCosts), ownOr(c.HousesByStep, b.HousesByStep))
	b.withSteps = b.withSteps || slices.ContainsFunc(spaces, func(s space) bool { return s.step != 1 })
	marked := c.Region
	if len(b.m.Regions) < 2 {
		marked = -1
	}
	t := newToken(b.Face, c.Name, marked, spaces, c.EntryCost)
	b.tokens, b.pieces.Cities = append(b.tokens, t), append(b.pieces.Cities, t.pads())
}

func ownOr(own, usual []int) []int {
	if len(own) > 0 {
		return own
	}
	return usual
}

func (b *board) picture(ctx context.Context) (*Picture, error) {
	f := b.frame()
	margins := geom.Pt(2*seaMargin, 2*seaMargin)
	b.pieces.Rooms = []geom.Point{f.room(geom.Pt(a1Long, a1Short)).Sub(margins), f.room(geom.Pt(a1Short, a1Long)).Sub(margins)}
	var err error
	if b.plan, err = layout.Arrange(ctx, b.m, b.pieces); err != nil {
		return nil, err
	}
	c, area := f.canvas(math.Floor(b.plan.Bounds.W()+margins.X), math.Floor(b.plan.Bounds.H()+margins.Y))
	b.shift = area.Centre().Sub(b.plan.Bounds.Centre())
	ground := draw.New(0, 0, b.Face)
	if err := b.drawGround(ground, area.Move(b.shift.Mul(-1))); err != nil {
		return nil, err
	}
	c.Inset(ground, area.Move(b.shift.Mul(-1)), area.Min, 1)
	b.drawConnections(c)
	for i := range b.m.Cities {
		b.drawCity(c, i)
	}
	f.draw(c, area)
	return &Picture{c, b.warnings()}, ctx.Err()
}

// inZone reports whether a region is in play.
func (b *board) inZone(region int) bool { return len(b.Zone) == 0 || slices.Contains(b.Zone, region) }

// color returns a region's colour, which is grey for none and for one out of play.
func (b *board) color(region int) draw.Color {
	if region < 0 || !b.inZone(region) {
		return 0xffb9bcbd
	}
	return b.colors[region]
}

// tint returns the colour of a region's ground, which stands back where something else matters more.
func (b *board) tint(region int) draw.Color {
	if b.Heat != nil {
		return paper.Mix(b.color(region), 0.2)
	}
	return paper.Mix(b.color(region), 0.46)
}

// lines returns the colour of outlines and figures for what joins some cities.
func (b *board) lines(cities ...int) draw.Color {
	if slices.ContainsFunc(cities, func(i int) bool { return !b.inZone(b.m.Cities[i].Region) }) {
		return ink.Mix(draw.White, 0.55)
	}
	return ink
}

func (b *board) drawConnections(c *draw.Canvas) {
	lit := b.litConnections()
	for _, onTop := range []bool{false, true} {
		for i, l := range b.m.Connections {
			if lit[i] != onTop {
				continue
			}
			var points []geom.Point
			for _, p := range b.plan.Lines[i] {
				points = append(points, p.Add(b.shift))
			}
			drawLink(c, points, kindOf(l), b.lines(l.From, l.To), lit[i])
		}
	}
	if b.Highlight != nil {
		b.drawJumpsAndRings(c)
	}
	for i, l := range b.m.Connections {
		fill, lines := costColor(l.Cost), b.lines(l.From, l.To)
		if lines != ink || b.Heat != nil {
			fill = draw.White
		}
		if lit[i] {
			fill, lines = accent, draw.White
		}
		if !b.allFree {
			drawCost(c, b.plan.Costs[i].Add(b.shift), l.Cost, fill, lines)
		}
	}
}

func (b *board) drawJumpsAndRings(c *draw.Canvas) {
	const pitch = 9
	style := draw.Style{Fill: accent, Stroke: draw.White, Width: 1}
	for _, pair := range b.Highlight.Jumps {
		from, to := b.plan.Cities[pair[0]].Add(b.shift), b.plan.Cities[pair[1]].Add(b.shift)
		for gone := 0.0; gone < from.Dist(to); gone += pitch {
			c.Draw(draw.Circle(from.Lerp(to, gone/from.Dist(to)), 3.2), style)
		}
	}
	for _, i := range b.Highlight.Cities {
		c.Draw(draw.Circle(b.plan.Cities[i].Add(b.shift), b.tokens[i].radius+3.4), style)
	}
}

func (b *board) litConnections() map[int]bool {
	lit := map[int]bool{}
	if b.Highlight == nil {
		return lit
	}
	for _, pair := range b.Highlight.Links {
		cheapest := -1
		for i, l := range b.m.Connections {
			joins := pair == [2]int{l.From, l.To} || pair == [2]int{l.To, l.From}
			if joins && (cheapest < 0 || l.Cost < b.m.Connections[cheapest].Cost) {
				cheapest = i
			}
		}
		lit[cheapest] = true
	}
	return lit
}

func (b *board) drawCity(c *draw.Canvas, i int) {
	city, t, at := b.m.Cities[i], &b.tokens[i], b.plan.Cities[i].Add(b.shift)
	color, lines := b.color(city.Region), b.lines(i)
	plate := color.Mix(ink, 0.55)
	if lines != ink {
		plate = color.Mix(draw.White, 0.5)
	}
	tooltip := city.Name
	if city.Region >= 0 {
		tooltip += " (" + b.m.Regions[city.Region].Name + ")"
	}
	c.Group(tooltip, func() {
		if b.Heat != nil {
			fill, value := b.Heat.at(i)
			t.drawValue(c, at, fill, value)
		} else {
			t.drawDisc(c, at, color, lines, b.withSteps)
		}
		t.drawPlate(c, at, plate, lines)
	})
}
