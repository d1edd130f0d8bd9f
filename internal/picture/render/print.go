package render

import (
	"context"
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/internal/board/rulesheet"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/maps"
)

// Paper is what a PDF is printed on.
type Paper struct {
	Name string
	// Short and Long are its sides, in millimetres.
	Short, Long float64
	// Whole keeps the board on one sheet of its own size, for a print shop.
	Whole bool
}

var papers = [...]Paper{{"a4", 210, 297, false}, {"letter", 215.9, 279.4, false}, {"a3", 297, 420, false}, {"poster", 210, 297, true}}

// PaperNames lists the kinds of paper, the usual one first.
func PaperNames() []string {
	var names []string
	for _, p := range papers {
		names = append(names, p.Name)
	}
	return names
}

func (p Paper) upright() geom.Point  { return geom.Pt(p.Short, p.Long) }
func (p Paper) sideways() geom.Point { return geom.Pt(p.Long, p.Short) }

// printAndPlay returns the pages of a kit: a cover, the board at real size, the fuel market,
// the scoring track, the refill card, the rules sheet and the cards that the base game lacks.
// rules holds the map's rules for each player count.
func (r *Request) printAndPlay(ctx context.Context, board *Picture, rules []*maps.Rules, sheet *rulesheet.Sheet) ([]*draw.Canvas, error) {
	paper := r.paper()
	t := tile(geom.Pt(board.W, board.H), paper)
	if sheets := t.sheets(); sheets > MostSheets && !paper.Whole {
		return nil, fmt.Errorf("this board is %.1f by %.1f m and would take %d sheets, and the most is %d; use larger paper, or write an SVG",
			board.W/1000, board.H/1000, sheets, MostSheets)
	}
	scope, cards := rulesheet.ScopeOf(rules), newCards(rules, sheet)
	b := &booklet{face: board.Face, paper: paper, subject: board.Title, steps: scope.LastStep, inking: inking{r.SaveInk}}
	var sheets []int
	if !paper.Whole {
		t = thriftiest(board, paper)
		sheets = t.needed(board)
	}
	b.cover(board.Canvas, t, sheets, len(cards))
	if paper.Whole {
		b.pages = append(b.pages, board.Canvas)
	}
	for _, n := range sheets {
		b.pages = append(b.pages, t.page(board.Canvas, n))
	}
	var stocked []*maps.Rules
	for _, each := range rules {
		shown := *each
		shown.Markets = scope.Markets(each)
		stocked = append(stocked, &shown)
	}
	b.markets(stocked)
	b.scoringTrack(rules)
	b.refillCard(stocked)
	b.rulesSheet(sheet)
	b.cardSheets(cards)
	return b.pages, ctx.Err()
}

func (b *booklet) cover(board *draw.Canvas, t tiling, sheets []int, cards int) {
	const wordsHeight = 84
	b.start("Print and play", b.paper.upright())
	area := b.take(b.free.H() - wordsHeight)
	scale := min(area.W()/board.W, area.H()/board.H)
	corner := geom.Around(area.Centre(), board.W*scale, board.H*scale).Min
	b.page.Inset(board, board.Bounds(), corner, scale)
	steps := []string{"Print at 100%, not \"fit to page\". The bar below must measure 100 mm."}
	size := fmt.Sprintf("The board is %.0f by %.0f mm", board.W, board.H)
	if b.paper.Whole {
		steps = append(steps, size+", on page 2. Have that page printed on a sheet of its own.")
	} else {
		b.drawTiling(t, sheets, corner, scale)
		laying := fmt.Sprintf("%s, on %s. Lay them out as above.", size, english.Count(len(sheets), "sheet"))
		if len(sheets) < t.sheets() {
			laying += " The blank parts hold nothing to play on, and have no sheet."
		}
		steps = append(steps,
			laying,
			fmt.Sprintf("Neighbours overlap by %d mm. Cut each sheet's top and left edge from mark to mark, and glue it over "+
				"its neighbours so that the lines meet. To mount the sheets on card, cut all four edges.", 2*bleed))
	}
	steps = append(steps, "The fuel market, scoring track, refill card and rules follow the board. "+
		"Take the houses, fuel, money and power plants from your copy of Power Grid.")
	if cards > 0 {
		steps = append(steps, fmt.Sprintf("The last pages have %s to cut out, which the base game lacks.", english.Count(cards, "card")))
	}
	b.heading("Putting it together", 0)
	for i, step := range steps {
		b.indented(1, fmt.Sprint(i+1, "."), step)
	}
	bar := b.take(10)
	for i := range 10 {
		piece := draw.Box(geom.XYWH(bar.Min.X+10*float64(i), bar.Min.Y+4, 10, 3), 0)
		b.page.Draw(piece, draw.Style{Fill: [...]draw.Color{ink, draw.White}[i%2], Stroke: ink, Width: 0.2})
	}
	b.page.Text("100 mm", geom.Pt(bar.Min.X+103, bar.Min.Y+5.5), bodyPen)
}

// drawTiling shows on the small picture of the board where each sheet goes.
func (b *booklet) drawTiling(t tiling, sheets []int, corner geom.Point, scale float64) {
	for n := range t.sheets() {
		part, name := t.part(n)
		box := geom.Rect{Min: part.Min.Mul(scale), Max: part.Max.Mul(scale)}.Move(corner)
		if !slices.Contains(sheets, n) {
			b.page.Draw(draw.Box(box, 0), draw.Style{Fill: draw.White, Stroke: accent, Width: 0.1})
			continue
		}
		b.page.Stroke(draw.Box(box, 0), accent, 0.4)
		size := min(4, t.tile.X*scale/3, t.tile.Y*scale/2)
		tag := geom.XYWH(box.Max.X-2.2*size, box.Max.Y-1.4*size, 2.2*size, 1.4*size)
		b.page.Fill(draw.Box(tag, 0), accent)
		fitText(b.page, name, tag.Centre(), draw.Pen{Size: size, Bold: true, Color: draw.White, Align: draw.Centre}, tag.W())
	}
}

// Page returns a picture as large as fits on one sheet, or the picture itself for a poster.
func Page(picture *Picture, paper Paper) *draw.Canvas {
	if paper.Whole {
		return picture.Canvas
	}
	size := paper.upright()
	if picture.W > picture.H {
		size = paper.sideways()
	}
	page := draw.New(size.X, size.Y, picture.Face)
	page.Title = picture.Title
	area := page.Bounds().Grow(-pageMargin)
	scale := min(area.W()/picture.W, area.H()/picture.H)
	page.Inset(picture.Canvas, picture.Bounds(), geom.Around(area.Centre(), picture.W*scale, picture.H*scale).Min, scale)
	return page
}
