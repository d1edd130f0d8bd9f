package render

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/level/webgame"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/solver"
)

// mostLevelPages keeps a PDF of levels within memory.
const mostLevelPages = 1000

// Levels draws one or more sound levels.
func (r *Request) Levels(ctx context.Context, pack []*levels.Level) (*Result, error) {
	face, err := faceOrDefault(r.Face)
	if err != nil {
		return nil, err
	}
	result := &Result{}
	switch {
	case r.Type == HTML:
		result.Summary = "a game of " + english.Count(len(pack), "level")
		result.Data, err = webgame.Page(ctx, r.Title, pack, webgame.Options{Timeout: r.Timeout, Solved: result.noteProof})
		return result, err
	case r.Type != PDF && len(pack) > 1:
		return nil, fmt.Errorf("a picture shows one level, and these are %d; name one, or write a .pdf or an .html", len(pack))
	case len(pack) > mostLevelPages:
		return nil, fmt.Errorf("a PDF holds at most %d levels, and these are %d", mostLevelPages, len(pack))
	}
	var pages []*draw.Canvas
	for _, l := range pack {
		if len(pack) == 1 && r.Title != "" {
			retitled := *l
			retitled.Name, l = r.Title, &retitled
		}
		picture, err := r.level(ctx, l, face, result)
		if err != nil {
			return nil, err
		}
		result.Warnings = append(result.Warnings, picture.Warnings...)
		result.checkGlyphs(l.Doc, picture.Canvas)
		if r.Type != PDF {
			return result, r.image(ctx, picture, result)
		}
		pages = append(pages, Page(picture, r.paper()))
	}
	pages[0].Title = cmp.Or(r.Title, pages[0].Title)
	result.Summary = english.Count(len(pages), "page")
	result.Data, err = draw.PDF(ctx, pages...)
	return result, err
}

func (r *Request) level(ctx context.Context, l *levels.Level, face *draw.Typeface, result *Result) (*Picture, error) {
	if !r.Solution {
		return Level(l, nil, face)
	}
	solution, err := budget.Solve(ctx, l, r.Timeout, solver.Options{})
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	result.noteProof(l, solution)
	return Level(l, &solution, face)
}

func (result *Result) noteProof(l *levels.Level, s levels.Solution) {
	if !s.Proven {
		result.Unproven = append(result.Unproven, l.ID)
	}
}
