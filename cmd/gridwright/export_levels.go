package main

import (
	"context"
	"errors"
	"runtime"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/level/webgame"
	"github.com/gridwright/gridwright/schema"
)

// shipLevels returns levels as one JSON file, or as a link to each.
func (a *app) shipLevels(ctx context.Context, paths []string, r exportRequest) ([]byte, error) {
	p, err := content.Source{}.Pack(paths)
	wrong, _ := errors.AsType[content.WrongKind](err)
	if wrong.Kind == "map" {
		return nil, errors.New(`the json and link formats are for levels; "gridwright show" prints a map as JSON`)
	} else if err != nil {
		return nil, err
	}
	if r.format == "json" {
		if err := a.gauge(ctx, p, r.timeout, runtime.GOMAXPROCS(0)); err != nil {
			return nil, err
		}
	}
	bundle, err := p.Bundle(ctx, r.timeout)
	if err != nil {
		return nil, err
	}
	var links []byte
	for _, l := range bundle.Levels {
		if !l.Proven {
			a.logf("gridwright: no proof in time for %s, so nothing was written; raise --timeout", l.ID)
			return nil, errFailed
		}
		if r.format == "link" {
			links = append(links, webgame.Link(r.page, l)+"\n"...)
		}
	}
	if r.format == "link" {
		return links, nil
	}
	return schema.Marshal(bundle)
}
