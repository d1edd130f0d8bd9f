package render

import (
	"fmt"
	"math"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
)

// bleed is how far the picture runs on past each cut, so neighbours overlap by twice that.
const bleed = 5

// tileLoss is how much of a sheet's width or height lies outside its cuts.
const tileLoss = 2 * (pageMargin + bleed)

// MostSheets is the most that a board is tiled over.
const MostSheets = 200

// tiling divides a board among sheets.
type tiling struct {
	sheet      geom.Point
	cols, rows int
	// tile is the part of the board between one sheet's cuts, unless the board ends sooner.
	tile geom.Point
	// origin is the corner of the first tile, which may lie off the board.
	origin, board geom.Point
}

// tile divides a board evenly, with the paper turned the way that takes fewer sheets.
func tile(board geom.Point, paper Paper) tiling {
	upright, sideways := evenly(board, paper.upright()), evenly(board, paper.sideways())
	if sideways.sheets() < upright.sheets() {
		return sideways
	}
	return upright
}

func evenly(board, sheet geom.Point) tiling {
	cols, rows := math.Ceil(board.X/(sheet.X-tileLoss)), math.Ceil(board.Y/(sheet.Y-tileLoss))
	return tiling{sheet: sheet, cols: int(cols), rows: int(rows), tile: geom.Pt(board.X/cols, board.Y/rows), board: board}
}

// thriftiest moves the cuts to where the fewest sheets are needed. Along each side the tiles
// are even, or else as large as the paper allows from one end.
func thriftiest(board *Picture, paper Paper) tiling {
	size := geom.Pt(board.W, board.H)
	best := tile(size, paper)
	fewest := len(best.needed(board))
	for _, sheet := range []geom.Point{paper.upright(), paper.sideways()} {
		t, full := evenly(size, sheet), sheet.Sub(geom.Pt(tileLoss, tileLoss))
		across := [][2]float64{{t.tile.X, 0}, {full.X, 0}, {full.X, size.X - float64(t.cols)*full.X}}
		down := [][2]float64{{t.tile.Y, 0}, {full.Y, 0}, {full.Y, size.Y - float64(t.rows)*full.Y}}
		for _, x := range across {
			for _, y := range down {
				t.tile, t.origin = geom.Pt(x[0], y[0]), geom.Pt(x[1], y[1])
				sheets := len(t.needed(board))
				if sheets < fewest || sheets == fewest && t.sheets() < best.sheets() {
					best, fewest = t, sheets
				}
			}
		}
	}
	return best
}

func (t tiling) sheets() int { return t.cols * t.rows }

// needed lists the sheets that hold more than sea.
func (t tiling) needed(board *Picture) (sheets []int) {
	for n := range t.sheets() {
		part, _ := t.part(n)
		if board.needs == nil || board.needs(part) {
			sheets = append(sheets, n)
		}
	}
	return sheets
}

// part returns what the nth sheet shows between its cuts, and its name, such as B3.
func (t tiling) part(n int) (geom.Rect, string) {
	col, row := n%t.cols, n/t.cols
	letters := ""
	for r := row + 1; r > 0; r = (r - 1) / 26 {
		letters = string(rune('A'+(r-1)%26)) + letters
	}
	whole := geom.XYWH(float64(col)*t.tile.X, float64(row)*t.tile.Y, t.tile.X, t.tile.Y).Move(t.origin)
	board := geom.Rect{Max: t.board}
	return geom.Bounds(board.Clamp(whole.Min), board.Clamp(whole.Max)), fmt.Sprint(letters, col+1)
}

// page returns the nth sheet, with cut marks in line with the edges of its part.
func (t tiling) page(board *draw.Canvas, n int) *draw.Canvas {
	const markGap, markLength = 0.8, 5
	part, name := t.part(n)
	page := draw.New(t.sheet.X, t.sheet.Y, board.Face)
	cut := geom.Around(page.Bounds().Centre(), part.W(), part.H())
	shown := cut.Grow(bleed)
	page.Inset(board, part.Grow(bleed), shown.Min, 1)
	var marks draw.Path
	for i, corner := range cut.Corners() {
		out := shown.Corners()[i].Sub(corner).Mul(1.0 / bleed)
		for _, direction := range []geom.Point{{X: out.X}, {Y: out.Y}} {
			marks = append(marks, draw.Line(corner.Add(direction.Mul(bleed+markGap)), corner.Add(direction.Mul(bleed+markGap+markLength)))...)
		}
	}
	page.Stroke(marks, draw.Black, 0.2)
	label := fmt.Sprintf("Sheet %s · %s", name, board.Title)
	fitText(page, label, geom.Pt(page.W/2, shown.Max.Y+3), draw.Pen{Size: 3, Color: ink, Align: draw.Centre}, max(cut.W()-4, 60))
	return page
}
