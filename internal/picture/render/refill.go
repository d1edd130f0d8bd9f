package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/maps"
)

// refillCard draws, for each market, the tokens to add by player count, fuel and Step.
func (b *booklet) refillCard(rules []*maps.Rules) {
	const fuelsInRow = 4
	b.start("Refill card", b.paper.upright())
	b.paragraph("The tokens to add in Bureaucracy" + [...]string{".", ", in Steps 1 and 2.", ", in Steps 1, 2 and 3."}[b.steps-1])
	groups := alike(rules, func(r *maps.Rules) string {
		var all strings.Builder
		for _, m := range r.Markets {
			for _, t := range m.Tracks {
				fmt.Fprint(&all, m.ID, r.Fuels[t.Fuel].Name, ";")
			}
		}
		return all.String()
	})
	for _, group := range groups {
		for i, m := range group[0].Markets {
			for first := 0; first < len(m.Tracks); first += fuelsInRow {
				b.refillTable(group, i, first, min(first+fuelsInRow, len(m.Tracks)))
			}
		}
	}
}

// refillTable draws some of a market's tracks, with a row for each player count.
func (b *booklet) refillTable(rules []*maps.Rules, market, first, end int) {
	const label, column, line = 22, 41.4, 8
	cell := column / float64(b.steps)
	r := rules[0]
	height := line * float64(len(rules)+2)
	if len(r.Markets) > 1 {
		b.heading(english.Capital(r.Markets[market].ID), height)
	}
	table := b.take(height)
	table.Max.X = table.Min.X + label + column*float64(end-first)
	pen := draw.Pen{Size: 4.4, Color: ink, Align: draw.Centre}
	small := draw.Pen{Size: 3.2, Color: faint, Align: draw.Centre}
	at := func(x float64, row int) geom.Point { return table.Min.Add(geom.Pt(x, line*(float64(row)+0.5))) }
	takesOff := false
	for k := first; k < end; k++ {
		fuel := r.Markets[market].Tracks[k].Fuel
		x, color := label+column*float64(k-first), fuelColor(r, fuel)
		b.page.Fill(draw.Box(geom.XYWH(table.Min.X+x, table.Min.Y, column, height), 0), b.or(color.Mix(draw.White, 0.86), draw.White))
		heading := b.panel(b.page, draw.Box(geom.XYWH(table.Min.X+x, table.Min.Y, column, line), 0), color)
		fitText(b.page, english.Capital(r.Fuels[fuel].Name), at(x+column/2, 0), draw.Pen{Size: 4.4, Bold: true, Color: heading, Align: draw.Centre}, column-2)
		for step := range b.steps {
			middle := x + cell*(float64(step)+0.5)
			if b.steps > 1 {
				b.page.Text(fmt.Sprint("Step ", step+1), at(middle, 1), small)
			}
			for row, each := range rules {
				tokens := each.Markets[market].Tracks[k].Refill.Steps[step]
				takesOff = takesOff || tokens < 0
				fitText(b.page, strconv.Itoa(tokens), at(middle, row+2), pen, cell-1)
			}
		}
	}
	b.page.Text("Players", at(label/2, 1), small)
	pen.Bold = true
	for row, each := range rules {
		b.page.Text(strconv.Itoa(each.Players), at(label/2, row+2), pen)
		y := table.Min.Y + line*float64(row+2)
		b.page.Stroke(draw.Line(geom.Pt(table.Min.X, y), geom.Pt(table.Max.X, y)), steel, 0.2)
	}
	b.page.Stroke(draw.Box(table, 0), ink, 0.4)
	b.skip(3)
	if takesOff {
		b.paragraph("A negative number takes that many of the cheapest tokens off.")
	}
}
