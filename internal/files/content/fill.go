package content

import (
	"context"

	"github.com/gridwright/gridwright/internal/board/draft"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Fill loads a draft of a map, from a file or built in, and gives it what it lacks.
func Fill(ctx context.Context, ref string) (*draft.Result, error) {
	doc, diags, err := Read(ref, "map")
	if err != nil {
		return nil, err
	}
	if doc.Kind() != "map" || schema.HasErrors(diags) {
		_, err := accept(doc, diags, "map")
		return nil, err
	}
	return draft.Fill(ctx, doc, maps.Loader{})
}
