package studio

import (
	"cmp"
	"context"
	"errors"

	"github.com/gridwright/gridwright/internal/formats/importer"
	"github.com/gridwright/gridwright/schema"
)

// importOrder has the files, and those flags of "gridwright import" that settle what a file leaves open.
type importOrder struct {
	Files []struct {
		Name string `json:"name"`
		Data []byte `json:"data"`
	} `json:"files"`
	Columns    []string          `json:"columns"`
	Separator  string            `json:"separator"`
	Decimal    string            `json:"decimal"`
	Encoding   string            `json:"encoding"`
	Zero       string            `json:"zero"`
	FirstIndex string            `json:"first_index"`
	Only       string            `json:"only"`
	Format     string            `json:"from"`
	Layout     string            `json:"layout"`
	Fields     map[string]string `json:"field"`
	Legend     map[string]string `json:"legend"`
	Cost       *int              `json:"cost"`
	Skip       int               `json:"skip"`
	KeepGoing  bool              `json:"keep_going"`
}

// imported has no text if its diagnostics hold an error.
type imported struct {
	Text    string `json:"text"`
	Name    string `json:"name"`
	Summary string `json:"summary"`
	// Formats are those that the order may name.
	Formats     []string            `json:"formats"`
	Diagnostics []schema.Diagnostic `json:"diagnostics"`
}

func importFiles(_ context.Context, o importOrder, _ progressFunc) (any, error) {
	options := importer.Options{
		Columns: o.Columns, Separator: o.Separator, Decimal: o.Decimal, Encoding: o.Encoding, Zero: o.Zero,
		FirstIndex: o.FirstIndex, Only: o.Only, Cost: o.Cost, Skip: o.Skip, KeepGoing: o.KeepGoing,
		Format: o.Format, Layout: o.Layout, Fields: o.Fields, Legend: o.Legend,
	}
	if err := options.Check(); err != nil {
		return nil, err
	}
	if len(o.Files) == 0 {
		return nil, errors.New("there is no file to import")
	}
	files := make([]importer.File, len(o.Files))
	for i, file := range o.Files {
		files[i] = importer.File(file)
	}
	result := importer.Import(files, options)
	out := imported{Text: string(result.Document), Summary: result.Summary, Diagnostics: append([]schema.Diagnostic{}, result.Diagnostics...)}
	out.Formats = importer.Formats()
	if doc, _ := schema.Parse("import", result.Document); doc != nil {
		out.Name = cmp.Or(doc.Root.Get("name").Str(), doc.ID())
	}
	return out, nil
}
