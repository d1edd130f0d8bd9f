package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/maps"
)

// scoringTrack draws a space for each number of cities, with its income and the
// thresholds that lie there, and then the order of play.
func (b *booklet) scoringTrack(rules []*maps.Rules) {
	const perRow, height = 8, 39
	b.start("Scoring track", b.paper.sideways())
	b.paragraph("Keep a house on the number of cities that you have connected. Beside each number is the income for powering so many.")
	last := 0
	for _, r := range rules {
		last = max(last, min(r.Limits.Houses.V, len(r.Map.Cities)))
	}
	width := min(b.free.W()/perRow, 35)
	b.boxes(slices.Repeat([]float64{width}, last+1), height, func(cities int, box geom.Rect) {
		b.scoreSpace(box, cities, rules)
	})
	const side = 24
	b.heading("Player order", side+1)
	b.boxes(slices.Repeat([]float64{width}, seats(rules)), side, func(i int, box geom.Rect) {
		b.page.Draw(draw.Box(box, 2), draw.Style{Fill: b.or(paper, draw.White), Stroke: ink, Width: 0.4})
		b.page.Text(strconv.Itoa(i+1), box.Min.Add(geom.Pt(3, 5)), draw.Pen{Size: 6, Bold: true, Color: ink})
		b.page.Draw(house(box.Centre().Add(geom.Pt(2, 1)), 7), draw.Style{Fill: draw.White, Stroke: steel, Width: 0.3})
	})
}

// seats returns the most places that the order of play can need.
func seats(rules []*maps.Rules) (most int) {
	for _, r := range rules {
		most = max(most, r.Players)
		if r.Trust.Plays.V {
			most = max(most, r.Players+1)
		}
	}
	return most
}

func (b *booklet) scoreSpace(box geom.Rect, cities int, rules []*maps.Rules) {
	const band, flag = 9, 5
	c := b.page
	c.Draw(draw.Box(box, 2), draw.Style{Fill: b.or(paper, draw.White), Stroke: ink, Width: 0.4})
	figure := b.panel(c, draw.Box(geom.XYWH(box.Min.X, box.Min.Y, box.W(), band), 2), ink)
	c.Text(strconv.Itoa(cities), box.Min.Add(geom.Pt(2.5, band/2.0)), draw.Pen{Size: 6.4, Bold: true, Color: figure})
	y := box.Max.Y
	raise := func(words string, color draw.Color) {
		y -= flag
		strip := geom.XYWH(box.Min.X, y, box.W(), flag)
		c.Fill(draw.Box(strip.Grow(-0.4), 1.4), color)
		fitText(c, words, strip.Centre(), draw.Pen{Size: 2.9, Bold: true, Color: legible(color), Align: draw.Centre}, strip.W()-2)
	}
	reached := func(color draw.Color, threshold func(*maps.Rules, int) string) {
		for _, group := range alike(rules, func(r *maps.Rules) string { return threshold(r, cities) }) {
			switch name := threshold(group[0], cities); {
			case name == "":
			case len(group) == len(rules):
				raise(name, color)
			default:
				raise(fmt.Sprint(name, ": ", playerCounts(group), " players"), color)
			}
		}
	}
	reached(0xffc23b32, b.endAt)
	if b.steps > 1 {
		reached(gold, step2At)
	}
	if words := b.earnings(rules, cities); words != "" {
		fitText(c, words, geom.Pt(box.Max.X-2.5, box.Min.Y+band/2.0), draw.Pen{Size: 3.6, Color: b.or(gold, ink), Align: draw.Right}, box.W()/2)
	}
}

// earnings words the pay for some cities, for each Step if they differ. It is empty if player counts differ in it.
func (b *booklet) earnings(rules []*maps.Rules, cities int) string {
	var byCount []string
	for _, r := range rules {
		var pay []string
		for _, income := range r.Limits.IncomeByStep.Steps[:b.steps] {
			pay = append(pay, fmt.Sprint(income[min(cities, len(income)-1)]))
		}
		if slices.Min(pay) == slices.Max(pay) {
			pay = pay[:1]
		}
		byCount = append(byCount, "earns "+strings.Join(pay, "/"))
	}
	if len(slices.Compact(byCount)) > 1 {
		return ""
	}
	return byCount[0]
}

// endAt names the end if it lies at a number of cities, with the Steps in which it does unless that is all.
func (b *booklet) endAt(r *maps.Rules, cities int) string {
	var steps []string
	for step, end := range r.Limits.End.Steps[:b.steps] {
		if end == cities {
			steps = append(steps, strconv.Itoa(step+1))
		}
	}
	switch len(steps) {
	case 0:
		return ""
	case b.steps:
		return "End"
	case 1:
		return "End in Step " + steps[0]
	}
	return "End in Steps " + strings.Join(steps, ", ")
}

// step2At names Step 2 if it starts at a number of cities.
func step2At(r *maps.Rules, cities int) string {
	if r.Limits.Step2.V == cities && countsToStep2(r) {
		return "Step 2"
	}
	return ""
}

// countsToStep2 reports whether the limit "step2" plays any part: some maps start Step 2 otherwise.
func countsToStep2(r *maps.Rules) bool {
	var names func(*maps.Condition) bool
	names = func(c *maps.Condition) bool {
		return c != nil && (c.Min.Limit == "step2" || slices.ContainsFunc(c.Parts, names))
	}
	return slices.ContainsFunc(r.Triggers, func(t maps.Trigger) bool { return names(t.If) })
}
