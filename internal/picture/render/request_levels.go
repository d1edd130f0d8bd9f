package render

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/level/pack"
	"github.com/gridwright/gridwright/internal/level/webgame"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/solver"
)

// mostLevelPages keeps a PDF of levels within memory.
const mostLevelPages = 1000

// Levels draws one or more sound levels.
func (r *Request) Levels(ctx context.Context, list []*levels.Level) (*Result, error) {
	return r.Pack(ctx, pack.Of(list...))
}

// Pack is [Request.Levels] for a pack, whose title and chapters a game takes on.
func (r *Request) Pack(ctx context.Context, p *pack.Pack) (*Result, error) {
	list := p.Levels()
	face, err := faceOrDefault(r.Face)
	if err != nil {
		return nil, err
	}
	result := &Result{}
	switch {
	case r.Type == HTML:
		result.Summary = "a game of " + english.Count(len(list), "level")
		opts := webgame.Options{Timeout: r.Timeout, Unproven: result.noteUnproven}
		result.Data, err = webgame.Page(ctx, r.Title, p, opts)
		return result, err
	case r.Type != PDF && len(list) > 1:
		return nil, fmt.Errorf("a picture shows one level, and these are %d; name one, or write a .pdf or an .html", len(list))
	case len(list) > mostLevelPages:
		return nil, fmt.Errorf("a PDF holds at most %d levels, and these are %d", mostLevelPages, len(list))
	}
	var pages []*draw.Canvas
	for _, l := range list {
		if len(list) == 1 && r.Title != "" {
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
	if !solution.Proven {
		result.noteUnproven(l)
	}
	return Level(l, &solution, face)
}

func (result *Result) noteUnproven(l *levels.Level) { result.Unproven = append(result.Unproven, l.ID) }
