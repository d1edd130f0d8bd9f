package gridwright

import (
	"cmp"
	"context"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// LoadMap reads a map, from a file or built in, and lays the expansions of
// [Options.With] on it. It refuses a map in which [Validate] would find an error.
// Pass the result to engine.CompileFor, which still refuses a draft without regions.
func LoadMap(ctx context.Context, o Options, path string) (*maps.Variant, error) {
	doc, diags, err := o.source().Read(path, "map")
	if err := cmp.Or(err, content.Mismatch(doc, "map")); err != nil {
		return nil, err
	}
	if doc == nil {
		return nil, schema.Refuse(diags)
	}
	options := validate.Options{Loader: o.source().Loader()}
	for _, ref := range o.With {
		expansion, err := o.source().Open(ref, "expansion")
		if err != nil {
			return nil, err
		}
		options.With = append(options.With, expansion)
	}
	result := validate.Inspect(ctx, doc, options)
	if err := cmp.Or(ctx.Err(), schema.Refuse(append(diags, result.Diagnostics...))); err != nil {
		return nil, err
	}
	if result.Variant != nil {
		return result.Variant, nil
	}
	// The validator does not read the rules of a draft. The engine will say what it lacks.
	variant, diags := options.Loader.Variant(doc, options.With...)
	return variant, schema.Refuse(diags)
}

// LoadLevels reads the levels that some paths name, each folder in the order of
// play. It refuses a level whose file or grid is faulty, but proves no budget.
func LoadLevels(o Options, paths ...string) ([]*levels.Level, error) {
	return o.source().Levels(paths)
}
