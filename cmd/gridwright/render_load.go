package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/level/pack"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/internal/picture/render"
	"github.com/gridwright/gridwright/maps"
)

// renderFlags is a request, and the files that have to be loaded for it.
type renderFlags struct {
	render.Request
	with []string
	font string
}

// draw loads what refs name, refuses the flags that are for the other game, and draws it.
func (f renderFlags) draw(ctx context.Context, refs []string) (*render.Result, error) {
	m, p, err := loadDrawable(refs)
	switch {
	case err != nil:
		return nil, err
	case m != nil && f.Solution:
		return nil, errors.New("--solution is for levels; on a map, --connect shows the cheapest tree")
	case m != nil:
		return f.drawMap(ctx, m)
	case len(f.with)+len(f.Zone)+len(f.Route)+len(f.Connect)+f.Players > 0 || f.Relayout:
		return nil, errors.New("--with, --players, --zone, --route, --connect and --relayout are for maps, not levels")
	case f.SaveInk:
		return nil, errors.New("--save-ink is for maps, not levels")
	case f.font != "" && f.Type == render.HTML:
		return nil, errors.New("a game of levels uses the browser's fonts; --font is for a .png, an .svg or a .pdf of them")
	}
	f.Face, err = loadFont(f.font)
	if err != nil {
		return nil, err
	}
	return f.Pack(ctx, p)
}

func (f renderFlags) drawMap(ctx context.Context, m *maps.Map) (*render.Result, error) {
	v, err := content.Overlay(m, f.with)
	if err != nil {
		return nil, err
	}
	f.Face, err = loadFont(f.font)
	if err != nil {
		return nil, err
	}
	result, err := f.Map(ctx, v)
	if errors.Is(err, render.ErrRouteEnds) {
		return nil, errors.New("--route takes two cities, as in FROM,TO; --connect joins more")
	}
	return result, err
}

// loadDrawable returns the one map or the levels that refs name.
func loadDrawable(refs []string) (m *maps.Map, p *pack.Pack, err error) {
	if len(refs) > 1 || content.IsPack(refs[0]) {
		p, err = content.Source{}.Pack(refs)
	} else {
		p = pack.Of(nil)
		m, p.Entries[0].Level, err = content.MapOrLevel(refs[0])
	}
	switch wrong, _ := errors.AsType[content.WrongKind](err); wrong.Kind {
	case "map":
		err = errors.New("name one map at a time")
	case "expansion":
		err = fmt.Errorf("%w; an expansion goes after --with", err)
	}
	return m, p, err
}

func loadFont(path string) (*draw.Typeface, error) {
	const largest = 256 << 20
	if path == "" {
		return draw.NewTypeface(nil)
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, content.ReadError(path, err)
	}
	if !info.Mode().IsRegular() || info.Size() > largest {
		return nil, fmt.Errorf("cannot use %s as a font: it is not a plain file of at most %d MiB", path, largest>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, content.ReadError(path, err)
	}
	face, err := draw.NewTypeface(data)
	if err != nil {
		return nil, fmt.Errorf("cannot use %s as a font: %w", path, err)
	}
	return face, nil
}
