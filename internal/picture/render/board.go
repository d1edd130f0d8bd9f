// Package render draws boards, levels and print-and-play kits.
package render

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/board/rulesheet"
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
	// needs reports whether a part is worth a sheet of paper. If it is nil, every part is.
	needs func(geom.Rect) bool
}

// Options says what to show on a board.
type Options struct {
	// Face sets the text; nil means the Go fonts.
	Face *draw.Typeface
	// HouseCosts and HousesByStep are the rules', for cities without their own.
	HouseCosts, HousesByStep []int
	// LastStep is the last that a game reaches; 0 means 3.
	LastStep int
	// Zone lists the regions in play, and the rest are greyed. Empty means all.
	Zone      []int
	Highlight *Highlight
	Heat      *Heat
	// Marks are the places that the rules single out.
	Marks []rulesheet.Mark
	// Paper, if set, is what the board will be tiled over. It may then be a little smaller, to save sheets.
	Paper *Paper
	inking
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
	// coast holds the rings of the land, once that is drawn.
	coast [][]geom.Point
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
	opts.Face, err = faceOrDefault(opts.Face)
	if err != nil {
		return nil, err
	}
	b = &board{Options: opts, m: m, outline: layout.OutlineOf(m)}
	if opts.SaveInk {
		opts.ReadPicture = nil
	}
	b.artwork, err = loadArtwork(m, opts.ReadPicture)
	if err != nil {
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
	for i, c := range m.Cities {
		b.addCity(c, b.badges(i, markedCities))
	}
	b.allFree = slices.ContainsFunc(m.Cities, func(c maps.City) bool { return c.EntryCost > 0 }) &&
		!slices.ContainsFunc(m.Connections, func(c maps.Connection) bool { return c.Cost > 0 })
	b.pieces.Costs = make([]geom.Pad, len(m.Connections))
	for i := range m.Connections {
		b.pieces.Costs[i] = b.linkPad(i)
	}
	return b, nil
}

func faceOrDefault(face *draw.Typeface) (*draw.Typeface, error) {
	if face != nil {
		return face, nil
	}
	return draw.NewTypeface(nil)
}

func (b *board) addCity(c maps.City, badges []int) {
	open := ownOr(c.HousesByStep, b.HousesByStep)
	spaces := spacesOf(ownOr(c.HouseCosts, b.HouseCosts), open[:min(len(open), cmp.Or(b.LastStep, 3))])
	b.withSteps = b.withSteps || slices.ContainsFunc(spaces, func(s space) bool { return s.step != 1 })
	marked := c.Region
	if len(b.m.Regions) < 2 {
		marked = -1
	}
	t := newToken(b.Face, c.Name, marked, spaces, c.EntryCost)
	t.badges, t.inking = badges, b.inking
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
	var err error
	b.plan, err = b.plot(ctx, f)
	if err != nil {
		return nil, err
	}
	c, area := f.canvas(pictureSize(b.plan))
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
	texts := f.draw(c, area)
	return &Picture{c, b.warnings(), b.needs(texts)}, ctx.Err()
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
			marks := b.badges(i, markedConnections)
			if len(marks) > 0 {
				c.Stroke(draw.Line(points...), badgeColor(marks[0]).Mix(draw.White, 0.25), 6)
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
		at := b.drawLinkBadges(c, i)
		if !b.allFree {
			drawCost(c, at, l.Cost, fill, lines)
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
		t.drawPlate(c, at, b.or(plate, draw.White), lines)
		for n, mark := range t.badges {
			drawBadge(c, mark, at.Add(t.badgeSpot(n)))
		}
	})
}
