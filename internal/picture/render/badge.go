package render

import (
	"math"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/board/rulesheet"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
)

// A badge is a lettered hexagon on each place of a [rulesheet.Mark]. Its measures are in millimetres.
const (
	badgeRadius = 5.2
	badgePitch  = 9.8
	// mostBadges is the letters from A to Z.
	mostBadges = 26
)

// badgeColor is dark enough for a white letter, which alone tells the badges apart without colour.
func badgeColor(mark int) draw.Color {
	colors := [...]draw.Color{0xff1456b8, 0xff1b7a3a, 0xff7b2fa8, 0xffb35400, 0xff00707a, 0xffc62828}
	return colors[mark%len(colors)]
}

func drawBadge(c *draw.Canvas, mark int, at geom.Point) {
	c.Draw(star(at, 6, math.Pi/2, badgeRadius-0.35), draw.Style{Fill: badgeColor(mark), Stroke: draw.White, Width: 0.7})
	c.Text(string(rune('A'+mark)), at, draw.Pen{Size: 5.6, Bold: true, Color: draw.White, Align: draw.Centre})
}

// badges returns the marks that hold a city, a connection or a region.
func (b *board) badges(place int, places func(rulesheet.Mark) []int) (marks []int) {
	for i, m := range b.Marks[:min(len(b.Marks), mostBadges)] {
		if slices.Contains(places(m), place) {
			marks = append(marks, i)
		}
	}
	return marks
}

func markedCities(m rulesheet.Mark) []int      { return m.Cities }
func markedConnections(m rulesheet.Mark) []int { return m.Connections }
func markedRegions(m rulesheet.Mark) []int     { return m.Regions }

// badgeSpot returns where a city's nth badge lies: on the rim, clockwise from the upper left, and then farther out.
func (t *token) badgeSpot(n int) geom.Point {
	const inRing = 3
	ring := n / inRing
	radius := t.radius + 3 + badgePitch*float64(ring)
	beside := min(len(t.badges)-ring*inRing, inRing)
	return geom.Polar(radius, -0.78*math.Pi+badgePitch/radius*(float64(n%inRing)-float64(beside-1)/2))
}

// linkPad returns the room for a connection's cost and, to the right of it, its badges.
func (b *board) linkPad(link int) geom.Pad {
	var pad geom.Pad
	if !b.allFree {
		pad = costPad(b.Face, b.m.Connections[link].Cost)
	}
	badges := len(b.badges(link, markedConnections))
	if badges == 0 {
		return pad
	}
	radius := max(pad.Radius, badgeRadius)
	width := pad.Bounds().W() + badgePitch*float64(badges)
	return geom.Pad{Core: geom.Around(geom.Point{}, max(width-2*radius, 0), 0), Radius: radius}
}

// drawLinkBadges draws a connection's badges, and returns the middle of the room that they leave for its cost.
func (b *board) drawLinkBadges(c *draw.Canvas, link int) geom.Point {
	at, marks := b.plan.Costs[link].Add(b.shift), b.badges(link, markedConnections)
	pad := b.pieces.Costs[link].Move(at)
	right := pad.Bounds().Max.X
	if len(marks) > 0 { // one plate for both, or a badge might be taken for that of a city nearby
		c.Fill(draw.Box(pad.Bounds(), pad.Radius), badgeColor(marks[0]))
	}
	for i, mark := range marks {
		drawBadge(c, mark, geom.Pt(right-badgePitch*(float64(len(marks)-i)-0.5), at.Y))
	}
	return at.Sub(geom.Pt(badgePitch*float64(len(marks))/2, 0))
}

// ruleNotes explains each badge in the words of the rules sheet.
func (b *board) ruleNotes() (notes []note) {
	for i, m := range b.Marks[:min(len(b.Marks), mostBadges)] {
		n := note{title: m.Subject, icon: func(c *draw.Canvas, at geom.Point) { drawBadge(c, i, at) }}
		for _, line := range m.Rules {
			n.paragraphs = append(n.paragraphs, strings.Join(append([]string{wording(line)}, line.Items...), " "))
		}
		notes = append(notes, n)
	}
	more := len(b.Marks) - mostBadges
	if more > 0 {
		notes = append(notes, note{title: "The rules single out " + english.Count(more, "more set of places", "more sets of places")})
	}
	return notes
}
