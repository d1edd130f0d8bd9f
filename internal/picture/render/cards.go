package render

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/board/rulesheet"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// The measures of a card, in millimetres.
const cardSide, cardPad, cardBand = 70, 4, 14

// card is one to cut out. It shows a plant, or else some paragraphs.
type card struct {
	// id tells it from every other card of the kit.
	id, title, footer string
	color             draw.Color
	plant             *maps.Plant
	rules             *maps.Rules
	paragraphs        []string
}

// newCards lists the cards that some player count uses and that the base game lacks.
func newCards(rules []*maps.Rules, sheet *rulesheet.Sheet) (cards []card) {
	seen := map[string]bool{}
	for _, r := range rules {
		for _, c := range slices.Concat(plantCards(r), stackCards(r, sheet), campaignCards(r, sheet)) {
			if !seen[c.id] {
				seen[c.id], cards = true, append(cards, c)
			}
		}
	}
	return cards
}

// imprint is what a plant's card shows, as one text.
func imprint(plant *schema.Node) string {
	fuels := []string{plant.Get("fuel").Str()}
	for _, fuel := range plant.Get("fuel").List() {
		fuels = append(fuels, fuel.Str())
	}
	slices.Sort(fuels)
	var figures []float64
	for _, key := range []string{"number", "input", "output"} {
		figure, _ := plant.Get(key).Float()
		figures = append(figures, figure)
	}
	return fmt.Sprint(figures, plant.Get("back").Str(), strings.TrimSpace(strings.Join(fuels, " ")))
}

func plantCards(r *maps.Rules) (cards []card) {
	owned := map[string]int{}
	for _, p := range maps.Base().Root.Find("/rules/decks/base/plants").List() {
		owned[imprint(p)]++
	}
	for _, p := range r.Plants() {
		// The base game's card serves for one plant that is printed alike, but not for two.
		face := imprint(p.Node)
		if owned[face] > 0 {
			owned[face]--
			continue
		}
		c := card{id: p.Deck + p.Node.Pointer(), title: strconv.Itoa(p.Number), color: 0xff4f9d55, plant: p, rules: r}
		c.footer = fmt.Sprintf("Deck %s · %s on the back", p.Deck, p.Back)
		if len(p.Fuels) > 0 {
			c.color = fuelColor(r, p.Fuels[0])
		}
		cards = append(cards, c)
	}
	return cards
}

func stackCards(r *maps.Rules, sheet *rulesheet.Sheet) (cards []card) {
	for _, s := range r.StackCards {
		c := card{id: "/stackCards/" + s.ID, title: s.Name, footer: "Event", color: 0xffb35400}
		if s.MinBid != maps.None {
			c.footer, c.color = fmt.Sprint("Item · bids start at ", s.MinBid), 0xff1456b8
		}
		c.paragraphs = paragraphs(s.Description, slices.Concat(sheet.ItemLines(r, s.ID), sheet.Lines(c.id)))
		cards = append(cards, c)
	}
	return cards
}

func campaignCards(r *maps.Rules, sheet *rulesheet.Sheet) (cards []card) {
	for _, s := range r.Cards {
		if s.Deck == "" {
			continue
		}
		c := card{id: "/cards/" + s.ID, title: s.Name, footer: english.Capital(s.Deck) + " deck", color: 0xff7b2fa8}
		if s.Number > 0 {
			c.footer += fmt.Sprint(" · card ", s.Number)
		}
		if r.Campaign.StandIn {
			c.footer += " · stand-in"
		}
		c.paragraphs = paragraphs(s.Description, sheet.Lines(c.id))
		cards = append(cards, c)
	}
	return cards
}

// paragraphs returns the author's own words, which may be empty, and then those of some rules.
func paragraphs(description string, lines []rulesheet.Line) []string {
	all := []string{description}
	for _, l := range lines {
		all = append(all, l.Text)
		for i, item := range l.Items {
			all = append(all, fmt.Sprint(i+1, ". ", item))
		}
	}
	return all
}

// cardSheets lays cards edge to edge, so that one cut serves two.
func (b *booklet) cardSheets(cards []card) {
	if len(cards) == 0 {
		return
	}
	b.start("Cards", b.paper.upright())
	b.paragraph("Cut along the lines. To hide a card in the stack, put it in a sleeve in front of a spare plant with the same back.")
	across := int(b.free.W() / cardSide)
	for row := range slices.Chunk(cards, across) {
		strip := b.take(cardSide)
		left := strip.Centre().X - float64(across)*cardSide/2
		for i, c := range row {
			b.card(c, geom.XYWH(left+float64(i)*cardSide, strip.Min.Y, cardSide, cardSide))
		}
	}
}

func (b *booklet) card(c card, cut geom.Rect) {
	b.page.Stroke(draw.Box(cut, 0), steel, 0.2)
	inside := cut.Grow(-cardPad)
	band := geom.XYWH(inside.Min.X, inside.Min.Y, inside.W(), cardBand)
	pen := draw.Pen{Size: 11, Bold: true}
	if c.plant == nil {
		band.Max.Y, pen.Size = band.Min.Y+9, 5
	}
	pen.Color = b.panel(b.page, draw.Box(band, 2), c.color)
	fitText(b.page, c.title, geom.Pt(band.Min.X+3, band.Centre().Y), pen, band.W()-6)
	footer := draw.Pen{Size: 2.8, Color: faint, Align: draw.Centre}
	fitText(b.page, c.footer, geom.Pt(inside.Centre().X, inside.Max.Y-1), footer, inside.W())
	body := geom.Bounds(geom.Pt(inside.Min.X, band.Max.Y+2), inside.Max.Sub(geom.Pt(0, 4)))
	if c.plant == nil {
		drawParagraphs(b.page, body, c.paragraphs)
		return
	}
	pen.Size, pen.Bold, pen.Align = 3.8, false, draw.Right
	tags := english.Capital(strings.Join(c.plant.Tags, ", "))
	fitText(b.page, tags, geom.Pt(band.Max.X-3, band.Centre().Y), pen, band.W()-30)
	b.plantFace(c, body)
}

// plantFace shows what a plant burns, an arrow, and the cities that it supplies.
func (b *booklet) plantFace(c card, body geom.Rect) {
	const mostTokens, inRow, pitch = 6, 3, 10
	p, middle := c.plant, body.Min.Y+17
	tokens := min(p.Input, mostTokens)
	rows := (tokens + inRow - 1) / inRow
	for i := range tokens {
		across := min(tokens-i/inRow*inRow, inRow)
		at := geom.Pt(body.Min.X+15+pitch*(float64(i%inRow)-float64(across-1)/2), middle+pitch*(float64(i/inRow)-float64(rows-1)/2))
		drawToken(b.page, at, c.rules, p.Fuels)
	}
	if tokens == 0 {
		b.page.Draw(bolt(geom.Pt(body.Min.X+15, middle), 9), draw.Style{Fill: c.color, Stroke: ink, Width: 0.3})
	}
	b.page.Fill(figure(geom.Pt(body.Min.X+35, middle), 3, -1, -0.4, 0, -0.4, 0, -1, 1, 0, 0, 1, 0, 0.4, -1, 0.4), ink)
	home := geom.Pt(body.Max.X-11, middle)
	b.page.Draw(house(home, 10.5), draw.Style{Fill: draw.White, Stroke: ink, Width: 0.7})
	fitText(b.page, strconv.Itoa(p.Output), home.Add(geom.Pt(0, 2)), draw.Pen{Size: 11, Bold: true, Color: ink, Align: draw.Centre}, 13)
	var fuels []string
	for _, fuel := range p.Fuels {
		fuels = append(fuels, c.rules.Fuels[fuel].Name)
	}
	burns := "No fuel"
	if p.Input > 0 {
		burns = fmt.Sprint(p.Input, " ", english.Join(fuels, "or"))
	}
	words := burns + " for " + english.Count(p.Output, "city", "cities")
	fitText(b.page, words, geom.Pt(body.Centre().X, body.Max.Y-5), draw.Pen{Size: 4.4, Color: ink, Align: draw.Centre}, body.W())
}

// drawToken draws a token with a slice for each fuel that it may be.
func drawToken(c *draw.Canvas, at geom.Point, r *maps.Rules, fuels []int) {
	const radius = 4.4
	sweep := 2 * math.Pi / float64(len(fuels))
	for i, fuel := range fuels {
		c.Fill(draw.Wedge(at, radius, math.Pi/2+sweep*float64(i), sweep), fuelColor(r, fuel))
	}
	c.Stroke(draw.Circle(at, radius), ink, 0.3)
}

// drawParagraphs sets text as large as fits a box, with the first paragraph in bold.
func drawParagraphs(c *draw.Canvas, box geom.Rect, paragraphs []string) {
	const largest, smallest, spacing, gap = 3.6, 2.1, 1.2, 0.9
	type line struct {
		text string
		y    float64
		pen  draw.Pen
	}
	var lines []line
	for size, y := largest, math.Inf(1); y > box.Max.Y && size >= smallest; size -= 0.125 {
		lines, y = nil, box.Min.Y
		for i, p := range paragraphs {
			pen := draw.Pen{Size: size, Bold: i == 0, Color: ink}
			for _, text := range c.Face.Wrap(p, pen, box.W()) {
				y += size * spacing
				lines = append(lines, line{text, y, pen})
			}
			y += gap
		}
	}
	over := slices.IndexFunc(lines, func(l line) bool { return l.y > box.Max.Y })
	if over > 0 {
		lines = lines[:over]
		lines[over-1].text = "… The rules sheet has the rest."
	}
	for _, l := range lines {
		c.Text(l.text, geom.Pt(box.Min.X, l.y-l.pen.Size*spacing/2), l.pen)
	}
}
