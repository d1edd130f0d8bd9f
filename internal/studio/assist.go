package studio

import (
	"context"
	"fmt"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// The tasks in this file help with a draft, so they read around its faults.

// prove reports on a level with the time that "gridwright validate" gives it.
func (s *Server) prove(ctx context.Context, from source, _ progressFunc) (any, error) {
	return s.inspect(ctx, from, validate.DefaultTimeout), ctx.Err()
}

// arrange lays a map's cities out from their connections alone.
func (s *Server) arrange(_ context.Context, from source, _ progressFunc) (any, error) {
	doc, diags := from.parse()
	if doc == nil {
		return nil, schema.Invalid(diags)
	}
	m, _ := s.loader().Decode(doc)
	if !canLayOut(m) {
		return nil, fmt.Errorf("a map has at most %d cities, and this one has %d", engine.MaxCities, len(m.Cities))
	}
	return map[string]places{"places": placesOf(m, layout.Fresh(m))}, nil
}

// inheritedRules returns the rules that lie beneath a map's or an expansion's own.
func (s *Server) inheritedRules(_ context.Context, from source, _ progressFunc) (any, error) {
	doc, diags := from.parse()
	if doc == nil {
		return nil, schema.Invalid(diags)
	}
	bare := keeping(doc, "extends", "expansions")
	m, expansions := &maps.Map{Doc: keeping(doc)}, []*maps.Expansion(nil)
	if doc.Kind() == "expansion" {
		e, _ := s.loader().DecodeExpansion(bare)
		expansions = append(expansions, e)
	} else {
		m, _ = s.loader().Decode(bare)
	}
	variant, diags := m.With(expansions...)
	if variant == nil {
		return nil, schema.Invalid(diags)
	}
	if doc.Kind() == "expansion" {
		return map[string]any{"inherited": variant.Tree, "robots": inheritedTiles(expansions[0])}, nil
	}
	return map[string]*schema.Node{"inherited": variant.Beneath}, nil
}

// inheritedTiles returns the robots' tiles of the files that an expansion extends, by pile and id.
func inheritedTiles(e *maps.Expansion) map[string]map[string]*schema.Node {
	piles := map[string]map[string]*schema.Node{}
	for _, parent := range e.Parents {
		for _, pile := range parent.Root.Get("robots").Entries() {
			if piles[pile.Key.Text] == nil {
				piles[pile.Key.Text] = map[string]*schema.Node{}
			}
			for _, tile := range pile.Value.Entries() {
				piles[pile.Key.Text][tile.Key.Text] = tile.Value
			}
		}
	}
	return piles
}
