package render

import (
	"math"
	"slices"

	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
)

// The colours of a real place.
const (
	openWater draw.Color = 0xffb7d6e4
	abroad    draw.Color = 0xffe9e5db
)

// drawGround draws what lies under the network: the author's artwork, a real outline, or an invented land.
func (b *board) drawGround(c *draw.Canvas, area geom.Rect) error {
	switch {
	case b.artwork != nil:
		return b.artwork.draw(c, area, b.plan.Scale)
	case b.outline != nil:
		b.drawOutline(c, area)
	default:
		b.drawLand(c, area)
	}
	return nil
}

// drawLand invents a country around the cities.
func (b *board) drawLand(c *draw.Canvas, area geom.Rect) {
	land := layout.NewLand(b.m, b.plan)
	coasts := land.Coast(15, 9, 4.6, 2.2)
	b.coast = coasts[3]
	if b.SaveInk {
		b.drawRegions(c, land)
		return
	}
	c.Fill(draw.Box(area, 0), water)
	c.Stroke(loops(coasts[0]), water.Mix(draw.White, 0.4), 0.7)
	c.Fill(loops(coasts[1]), water.Mix(draw.White, 0.35))
	c.Fill(loops(coasts[2]), water.Mix(draw.White, 0.65))
	c.Draw(loops(coasts[3]), draw.Style{Fill: paper, Stroke: water.Mix(ink, 0.35), Width: 0.5})
	b.drawRegions(c, land)
}

func (b *board) drawRegions(c *draw.Canvas, land *layout.Land) {
	pitch := 13.0
	if b.SaveInk {
		pitch *= 2
	}
	lattice := land.Lattice(len(b.m.Regions), pitch, 3)
	for region := -1; region < len(b.m.Regions); region++ {
		color, tint := b.color(region), b.tint(region)
		style := draw.Style{Fill: tint, Stroke: tint.Mix(color.Mix(ink, 0.2), 0.6), Width: 0.9}
		if b.SaveInk {
			style = draw.Style{Stroke: color, Width: 1.2}
		}
		c.Draw(loops(land.Region(region)), style)
		if region >= 0 && region < 2*markShapes && b.inZone(region) {
			drawMarks(c, region, 1.9, b.or(tint.Mix(color.Mix(ink, 0.15), 0.26), tint), lattice[region]...)
		}
	}
}

// drawOutline draws the sea, the neighbouring land, and the regions within their real coasts and borders.
func (b *board) drawOutline(c *draw.Canvas, area geom.Rect) {
	const islet = 150 // square millimetres
	// An outline may reach far beyond the board, and a line of kilometres is slow to draw.
	near := area.Grow(max(area.W(), area.H()))
	o := b.outline.Moved(func(p geom.Point) geom.Point { return near.Clamp(b.plan.Place(p)) })
	land, neighbours := loops(layout.Wound(o.Land)), loops(layout.Wound(o.Neighbours))
	shallows, shore := openWater.Mix(draw.White, 0.4), ink.Mix(openWater, 0.25)
	b.coast = slices.Clone(o.Land)
	if b.SaveInk {
		c.Stroke(neighbours, steel, 0.4)
		c.Clip(land, func(c *draw.Canvas) { b.drawRegions(c, layout.ShareLand(b.m, b.plan)) })
		c.Stroke(append(land, loops(o.Lakes)...), shore, 0.7)
		return
	}
	c.Fill(draw.Box(area, 0), openWater)
	c.Stroke(land, openWater.Mix(draw.White, 0.2), 9)
	c.Stroke(land, shallows, 4)
	c.Draw(neighbours, draw.Style{Fill: abroad, Stroke: abroad.Mix(ink, 0.25), Width: 0.6})
	c.Fill(land, paper)
	c.Clip(land, func(c *draw.Canvas) { b.drawRegions(c, layout.ShareLand(b.m, b.plan)) })
	// The line of the coast is moved a little inland, so that a strait stays open however narrow it is.
	large := loops(layout.Largest(o.Land, len(o.Land), islet))
	small := slices.DeleteFunc(o.Land, func(ring []geom.Point) bool { return math.Abs(geom.Winding(ring)) > islet })
	c.Clip(land, func(c *draw.Canvas) { c.Stroke(large, shore, 2.5) })
	c.Stroke(large, shallows, 1.3)
	c.Stroke(loops(small), shore, 0.45)
	c.Draw(loops(layout.Wound(o.Lakes)), draw.Style{Fill: openWater, Stroke: openWater.Mix(ink, 0.4), Width: 0.45})
}
