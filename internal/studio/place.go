package studio

import (
	"context"
	"net/http"
	"strings"

	"github.com/gridwright/gridwright/internal/board/atlas"
	"github.com/gridwright/gridwright/internal/board/boardtext"
	boarddraft "github.com/gridwright/gridwright/internal/board/draft"
	"github.com/gridwright/gridwright/internal/board/site"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/files/scaffold"
	"github.com/gridwright/gridwright/schema"
)

// placeOrder asks for a whole map. Without a place, the seed invents a land.
type placeOrder struct {
	Place  string `json:"place"`
	Cities int    `json:"cities"`
	Seed   uint64 `json:"seed"`
}

// placeMap returns the map that "gridwright new map --place" would write.
func placeMap(ctx context.Context, order placeOrder, _ progressFunc) (any, error) {
	board, err := order.board(ctx)
	if err != nil {
		return nil, refuse(http.StatusUnprocessableEntity, "%v", err)
	}
	return map[string]any{"text": string(board.Document), "id": board.ID, "name": board.Name, "notes": board.Notes}, nil
}

func (o placeOrder) board(ctx context.Context) (*scaffold.Board, error) {
	err := scaffold.CheckSize(o.Cities)
	if err != nil {
		return nil, err
	}
	var ground *site.Site
	if strings.TrimSpace(o.Place) == "" {
		ground = site.Invent(o.Seed, o.Cities)
	} else if ground, err = site.Survey(site.Source{Place: &o.Place}); err != nil {
		return nil, err
	}
	return scaffold.Place(ctx, ground, scaffold.PlaceOptions{Cities: o.Cities})
}

// listPlaces returns what the atlas has, for the page to suggest, and the credits that go with it.
func listPlaces(context.Context, struct{}, progressFunc) (any, error) {
	var names []string
	for _, c := range atlas.Countries() {
		if c.Name != "" {
			names = append(names, c.Name)
		}
	}
	return map[string]any{"names": names, "credit": atlas.LandCredit + " " + atlas.TownsCredit}, nil
}

// fill returns a draft as "gridwright fill" would write it, and what it added.
func (s *Server) fill(ctx context.Context, from setup, _ progressFunc) (any, error) {
	o, err := s.optionsWith(ctx, from)
	if err != nil {
		return nil, err
	}
	doc, diags := schema.Parse(from.Path, []byte(from.Text))
	if doc == nil {
		return nil, schema.Invalid(diags)
	}
	if doc.Kind() != "map" {
		return nil, refuse(http.StatusBadRequest, "only a map can be filled")
	}
	filled, err := boarddraft.Fill(ctx, doc, content.Source{ReadFile: o.ReadFile}.Loader())
	if err != nil {
		return nil, err
	}
	return map[string]any{"text": string(filled.Document), "summary": boardtext.Filled(filled)}, nil
}
