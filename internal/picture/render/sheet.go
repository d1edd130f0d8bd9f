package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/board/rulesheet"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
)

// chapter is a part of a rules sheet, on paper and on a page.
type chapter struct {
	Title, Intro string
	Sections     []rulesheet.Section
}

// chapters leads with what someone who knows the base game has to learn.
func chapters(sheet *rulesheet.Sheet) []chapter {
	differs := chapter{"What differs", "Play by the rules of Power Grid, with these changes.", sheet.Special().Sections}
	if len(differs.Sections) == 0 {
		differs.Intro = "Nothing but the board: play by the rules of Power Grid."
	}
	return []chapter{differs, {"As in the base game", "These rules and figures stay as they are.", sheet.Usual().Sections}}
}

// wording returns a rule as players read it: ids mean nothing to them, but a card's name does.
func wording(line rulesheet.Line) string {
	if strings.HasPrefix(line.Key, "/cards/") && line.Label != "" {
		return line.Label + ": " + line.Text
	}
	return line.Text
}

func standInWording(s rulesheet.StandIn) string { return "Not as published: " + s.Text }

func (b *booklet) rulesSheet(sheet *rulesheet.Sheet) {
	b.start("Rules", b.paper.upright())
	b.paragraph(sheet.Title() + ".")
	b.paragraph(sheet.Description)
	for _, s := range sheet.StandIns {
		b.paragraph(standInWording(s))
	}
	for _, c := range chapters(sheet) {
		b.need(40)
		b.skip(4)
		band := b.take(9)
		pen := draw.Pen{Size: 5.2, Bold: true, Color: b.panel(b.page, draw.Box(band, 2), gold)}
		b.page.Text(c.Title, geom.Pt(band.Min.X+3, band.Centre().Y), pen)
		b.skip(2)
		b.paragraph(c.Intro)
		for _, section := range c.Sections {
			b.section(section)
		}
	}
}

func (b *booklet) section(section rulesheet.Section) {
	b.heading(section.Title, 3*leading)
	for _, line := range section.Lines {
		b.indented(1, "•", wording(line))
		for i, item := range line.Items {
			b.indented(2, fmt.Sprint(i+1, "."), item)
		}
	}
	for _, table := range section.Tables {
		b.table(table)
	}
}

// table shares the width among the columns by their longest cells, and wraps what does not fit.
func (b *booklet) table(t rulesheet.Table) {
	const pad, longest = 4, 70
	bold := bodyPen
	bold.Bold = true
	rows := slices.Concat([]rulesheet.Row{{Cells: t.Columns}}, t.Rows)
	widths, total := make([]float64, len(t.Columns)), 0.0
	for i := range widths {
		for _, row := range rows {
			widths[i] = max(widths[i], min(b.face.Width(row.Cells[i], bold), longest)+pad+0.1)
		}
		total += widths[i]
	}
	scale := min((b.free.W()-hang)/total, 1.3)
	b.need(min(float64(len(rows)+2), 8) * (leading + 1))
	b.indented(1, "", t.Caption)
	for n, row := range rows {
		pen := bodyPen
		pen.Bold = n == 0
		cells, lines := make([][]string, len(widths)), 1
		for i := range cells {
			cells[i] = b.face.Wrap(row.Cells[i], pen, widths[i]*scale-pad)
			lines = max(lines, len(cells[i]))
		}
		for line := range lines {
			strip := b.take(leading)
			x := strip.Min.X + hang
			for i, cell := range cells {
				if line < len(cell) {
					b.page.Text(cell[line], geom.Pt(x, strip.Centre().Y), pen)
				}
				x += widths[i] * scale
			}
		}
		b.page.Stroke(draw.Line(b.free.Min.Add(geom.Pt(hang, 0.4)), b.free.Min.Add(geom.Pt(hang+total*scale, 0.4))), steel, 0.2)
		b.skip(0.8)
	}
	b.skip(2)
}
