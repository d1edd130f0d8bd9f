package studio

import (
	"context"
	"net/http"
	"path/filepath"
	"slices"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/picture/render"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// download is a file for the browser to keep. The studio does not write it.
type download struct {
	Name        string              `json:"name"`
	Data        []byte              `json:"data"`
	Diagnostics []schema.Diagnostic `json:"diagnostics,omitempty"`
}

type printOrder struct {
	setup
	Format   string `json:"format"`
	Paper    string `json:"paper"`
	Solution bool   `json:"solution"`
	SaveInk  bool   `json:"saveInk"`
}

// print draws a map or level as "gridwright render" would.
func (s *Server) print(ctx context.Context, order printOrder, _ progressFunc) (any, error) {
	if !slices.Contains([]string{render.PDF, render.PNG, render.SVG, render.HTML}, order.Format) {
		return nil, refuse(http.StatusBadRequest, `"format" must be pdf, png, svg or html`)
	}
	doc, err := order.open("map", "level")
	if err != nil {
		return nil, err
	}
	request := render.Request{Type: order.Format, Paper: order.Paper, Solution: order.Solution, Timeout: validate.DefaultTimeout}
	request.SaveInk = order.SaveInk
	result, err := s.draw(ctx, &request, doc, order.setup)
	if err != nil {
		return nil, err
	}
	return download{doc.ID() + "." + order.Format, result.Data, result.Warnings}, nil
}

func (s *Server) draw(ctx context.Context, request *render.Request, doc *schema.Document, from setup) (*render.Result, error) {
	if doc.Kind() == "level" {
		level, diags := levels.Decode(doc)
		if err := schema.Refuse(diags); err != nil {
			return nil, err
		}
		return request.Levels(ctx, []*levels.Level{level})
	}
	o, err := s.optionsWith(ctx, from)
	if err != nil {
		return nil, err
	}
	files := content.Source{ReadFile: o.ReadFile}
	var with []*schema.Document
	for _, ref := range o.With {
		expansion, err := files.Open(ref, "expansion")
		if err != nil {
			return nil, err
		}
		with = append(with, expansion)
	}
	variant, diags := files.Loader().Variant(doc, with...)
	if err := schema.Refuse(diags); err != nil {
		return nil, err
	}
	request.ReadPicture = func(path string) ([]byte, error) { return s.folder.read(filepath.ToSlash(path)) }
	return request.Map(ctx, variant)
}
