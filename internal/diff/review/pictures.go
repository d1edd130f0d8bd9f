package review

import (
	"cmp"
	"context"

	"github.com/gridwright/gridwright/internal/diff"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/picture/render"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/solver"
)

// Picture is a board or a level, with what it shows.
type Picture struct {
	Caption string
	SVG     []byte
}

// mostDrawn keeps the review of a whole new pack quick, and its page small.
const mostDrawn = 40

// Draw returns the pictures of each file. Only the first files that have any get them.
func (r *Review) Draw(ctx context.Context, o diff.Options) ([][]Picture, error) {
	all := make([][]Picture, len(r.Files))
	drawn := 0
	for i := 0; i < len(all) && drawn < mostDrawn; i++ {
		var err error
		all[i], err = r.Files[i].draw(ctx, o)
		if err != nil {
			return nil, err
		}
		drawn += min(len(all[i]), 1)
	}
	return all, nil
}

func (f File) draw(ctx context.Context, o diff.Options) ([]Picture, error) {
	isNew := f.Status == Added || f.Status == Repaired
	if !isNew && (f.Status != Changed || f.Report == nil) {
		return nil, nil
	}
	kind := f.now.Doc.Kind()
	switch {
	case kind == "level" && isNew:
		return drawLevel(ctx, f.now, "The level", o)
	case kind == "level" && f.Touches("grid"):
		before, oldErr := drawLevel(ctx, f.old, "Before", o)
		after, newErr := drawLevel(ctx, f.now, "After", o)
		return append(before, after...), cmp.Or(oldErr, newErr)
	case kind == "map" && isNew:
		board, _ := f.now.Loader.Decode(f.now.Doc)
		return drawBoard(ctx, &diff.Marks{New: board})
	case !isNew && f.Marks != nil && len(f.Marks.Cities)+len(f.Marks.Links)+len(f.Marks.Removed) > 0:
		return drawBoard(ctx, f.Marks)
	}
	return nil, nil
}

func drawBoard(ctx context.Context, marks *diff.Marks) ([]Picture, error) {
	const width = 1000
	caption, options := "The board", render.Options{}
	if marks.Old != nil {
		caption = "The new board. Changed cities are ringed, new and changed connections are lit, and removed ones are dotted."
		options.Highlight = &render.Highlight{Label: "Changed", Cities: marks.Cities, Links: marks.Links, Jumps: marks.Removed}
	}
	variant, _ := marks.New.With() // the map has been checked
	rules, _ := variant.Rules(variant.PlayerCounts()[0])
	if rules != nil {
		options.HouseCosts, options.HousesByStep = rules.Building.HouseCosts.V, rules.Building.HousesByStep.V
	}
	picture, err := render.Board(ctx, marks.New, options)
	if err != nil {
		return nil, err
	}
	return []Picture{{caption, picture.SVG(width)}}, nil
}

func drawLevel(ctx context.Context, side diff.Side, caption string, o diff.Options) ([]Picture, error) {
	const width = 440
	level, _ := levels.Decode(side.Doc)
	solution, err := budget.Solve(ctx, level, o.Timeout, solver.Options{})
	if err != nil {
		return nil, err
	}
	picture, err := render.Level(level, &solution, nil)
	if err != nil {
		return nil, err
	}
	return []Picture{{caption + ", with its cheapest wiring", picture.SVG(width)}}, nil
}
