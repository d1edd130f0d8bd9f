package render

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/geom"
)

// arrange lays the board out to fit the best of some sheets, and returns the size that it then has.
func (b *board) arrange(ctx context.Context, f *frame, sheets ...geom.Point) (*layout.Plan, geom.Point, error) {
	margins := geom.Pt(2*seaMargin, 2*seaMargin)
	b.pieces.Rooms = nil
	for _, sheet := range sheets {
		b.pieces.Rooms = append(b.pieces.Rooms, f.room(sheet).Sub(margins))
	}
	plan, err := layout.Arrange(ctx, b.m, b.pieces)
	if err != nil {
		return nil, geom.Point{}, err
	}
	c, _ := f.canvas(pictureSize(plan))
	return plan, geom.Pt(c.W, c.H), nil
}

func pictureSize(plan *layout.Plan) (w, h float64) {
	return math.Floor(plan.Bounds.W() + 2*seaMargin), math.Floor(plan.Bounds.H() + 2*seaMargin)
}

// plot lays the board out for A1. For a paper that it is tiled over, it then brings the cities
// a little closer together, if that saves sheets and nothing collides.
func (b *board) plot(ctx context.Context, f *frame) (*layout.Plan, error) {
	plan, size, err := b.arrange(ctx, f, geom.Pt(a1Long, a1Short), geom.Pt(a1Short, a1Long))
	if err != nil || b.Paper == nil || b.Paper.Whole || !plan.Clear {
		return plan, err
	}
	for _, sheet := range tighterSizes(size, *b.Paper) {
		tight, tightSize, err := b.arrange(ctx, f, sheet)
		if err != nil {
			return nil, err
		}
		if tight.Clear && tile(tightSize, *b.Paper).sheets() <= tile(sheet, *b.Paper).sheets() {
			return tight, nil
		}
	}
	return plan, nil
}

// tighterSizes lists sizes a little below a board's that take fewer sheets, the fewest first.
func tighterSizes(board geom.Point, paper Paper) (sizes []geom.Point) {
	const least = 0.88
	sheets := func(size geom.Point) int { return tile(size, paper).sheets() }
	for _, sheet := range []geom.Point{paper.upright(), paper.sideways()} {
		room := sheet.Sub(geom.Pt(tileLoss, tileLoss))
		whole := geom.Pt(math.Floor(math.Floor(board.X/room.X)*room.X), math.Floor(math.Floor(board.Y/room.Y)*room.Y))
		for _, size := range []geom.Point{{X: whole.X, Y: board.Y}, {X: board.X, Y: whole.Y}, whole} {
			if size.X >= least*board.X && size.Y >= least*board.Y && sheets(size) < sheets(board) {
				sizes = append(sizes, size)
			}
		}
	}
	slices.SortStableFunc(sizes, func(a, b geom.Point) int { return cmp.Compare(sheets(a), sheets(b)) })
	return sizes
}

// needs returns a test for whether a part of the picture holds anything but sea and frame: a piece,
// a line, some of the frame's texts, or more than a sliver of the land.
func (b *board) needs(texts []geom.Rect) func(geom.Rect) bool {
	land := sync.OnceValue(func() *geom.Area { return geom.NewArea(b.coast) })
	return func(part geom.Rect) bool {
		if b.artwork != nil || slices.ContainsFunc(texts, part.Overlaps) {
			return true
		}
		part = part.Move(b.shift.Mul(-1))
		for i, pads := range b.pieces.Cities {
			if slices.ContainsFunc(pads, func(p geom.Pad) bool { return p.Move(b.plan.Cities[i]).Bounds().Overlaps(part) }) {
				return true
			}
		}
		for i, line := range b.plan.Lines {
			if b.pieces.Costs[i].Move(b.plan.Costs[i]).Bounds().Overlaps(part) || touches(line, part) {
				return true
			}
		}
		return holdsLand(land(), part)
	}
}

func touches(line []geom.Point, part geom.Rect) bool {
	const halfLine = 2
	for ; len(line) > 1; line = line[1:] {
		if (geom.Pad{Core: part}).GapToLine(line[0], line[1]) < halfLine {
			return true
		}
	}
	return false
}

// holdsLand reports whether a tenth of a part is land.
func holdsLand(land *geom.Area, part geom.Rect) bool {
	const across = 10
	dry := 0
	for i := range across * across {
		at := geom.Pt(part.W()*(float64(i%across)+0.5), part.H()*(float64(i/across)+0.5))
		if land.Holds(part.Min.Add(at.Mul(1.0 / across))) {
			dry++
		}
	}
	return dry >= across
}
