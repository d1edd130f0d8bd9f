package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

func (b *board) frame() *frame {
	f := &frame{face: b.Face, title: b.m.Name, credit: b.credit(), notes: b.ruleNotes(), inking: b.inking}
	if b.Paper != nil && !b.Paper.Whole { // the title may lie on a sheet that is not printed
		f.credit = strings.TrimSuffix(f.title+" · "+f.credit, " · ")
	}
	f.caption = "A map for Power Grid\n" + english.Count(len(b.m.Cities), "city", "cities") + " · " + english.Count(len(b.m.Connections), "connection")
	if b.Heat != nil {
		f.legend = append(f.legend, b.Heat.key(b.Face))
	}
	if b.Highlight != nil {
		f.legend = append(f.legend, key{b.Highlight.Label, 20, func(c *draw.Canvas, at geom.Point) { drawLink(c, sample(at, 12), "", ink, true) }})
	}
	for i, r := range b.m.Regions {
		name := r.Name
		if name == r.ID {
			name = english.Capital(name)
		}
		if !b.inZone(i) {
			name += " (not in play)"
		}
		f.legend = append(f.legend, b.regionKey(i, name))
	}
	f.legend = slices.Concat(f.legend, b.kindKeys(), b.priceKeys())
	return f
}

// regionKey shows a region's colour and symbol, and the badges of the rules about it.
func (b *board) regionKey(region int, name string) key {
	const side, mostShown = 10, 6
	marks := b.badges(region, markedRegions)
	marks = marks[:min(len(marks), mostShown)]
	width := side + badgePitch*float64(len(marks))
	return key{name, width, func(c *draw.Canvas, at geom.Point) {
		at.X -= (width - side) / 2
		c.Draw(draw.Box(geom.Around(at, side, side), 2), draw.Style{Fill: b.color(region), Stroke: ink, Width: 0.5})
		drawMarks(c, region, 2.8, legible(b.color(region)), at)
		for i, mark := range marks {
			drawBadge(c, mark, at.Add(geom.Pt(badgePitch*float64(i+1)+0.6, 0)))
		}
	}}
}

// priceKeys explains the figures on the board.
func (b *board) priceKeys() []key {
	keys := []key{{"Connection cost", 22, func(c *draw.Canvas, at geom.Point) {
		drawLink(c, sample(at, 19), "", ink, false)
		drawCost(c, at, 7, costColor(7), ink)
	}}}
	if b.allFree {
		keys[0] = key{"Every connection costs 0", 16, func(c *draw.Canvas, at geom.Point) { drawLink(c, sample(at, 13), "", ink, false) }}
	}
	if i := slices.IndexFunc(b.m.Cities, func(c maps.City) bool { return c.EntryCost > 0 }); i >= 0 {
		t := b.tokens[i]
		keys = append(keys, key{"Entry cost", t.entryPad.Bounds().W(), func(c *draw.Canvas, at geom.Point) {
			drawEntry(c, t.entryPad.Move(at.Sub(t.entryPad.Core.Centre())), t.entryText(), ink)
		}})
	}
	if b.Heat != nil {
		return keys
	}
	meaning := "House price, in each space"
	if b.withSteps {
		meaning = "House price, over the Step that opens the space"
	}
	return append(keys, key{meaning, 9, func(c *draw.Canvas, at geom.Point) {
		c.Draw(house(at, 4.5), draw.Style{Fill: draw.White, Stroke: ink, Width: 0.6})
	}})
}

// credit returns the small print: the map's source, and that of the outline if it is shown.
func (b *board) credit() string {
	credit := stated(b.m.Doc, "source")
	if b.outline != nil {
		credit = cmp.Or(credit, layout.Stated(b.m, "source").Str()) + " " + b.outline.Credit
	}
	return strings.TrimSpace(credit)
}

// stated returns a text at the top of a document, which may be nil.
func stated(doc *schema.Document, key string) string {
	if doc == nil {
		return ""
	}
	return doc.Root.Get(key).Str()
}
