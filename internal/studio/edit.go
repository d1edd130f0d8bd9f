package studio

import (
	"context"
	"encoding/json"
	"net/http"
	"path/filepath"
	"slices"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/internal/board/unfinished"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// source is a document as the page holds it, saved or not. The path names it in
// diagnostics, and is where its references to other files start from.
type source struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

func (s source) parse() (*schema.Document, []schema.Diagnostic) {
	return schema.Parse(s.Path, []byte(s.Text))
}

// open returns the document if it is of one of some kinds and fits its schema.
func (s source) open(kinds ...string) (*schema.Document, error) {
	doc, diags := s.parse()
	if doc != nil {
		diags = append(diags, doc.Check()...)
	}
	if err := schema.Refuse(diags); err != nil {
		return nil, err
	}
	if !slices.Contains(kinds, doc.Kind()) {
		return nil, refuse(http.StatusUnprocessableEntity, "that cannot be done with a file of kind %s", doc.Kind())
	}
	return doc, nil
}

// loader follows a document's references, but not out of the folder.
func (s *Server) loader() maps.Loader {
	return maps.Loader{Read: func(path string) ([]byte, error) { return s.folder.follow(filepath.ToSlash(path)) }}
}

// options shows the front door the page's text in place of its file, and no file outside the folder.
func (s *Server) options(from source) gridwright.Options {
	return gridwright.Options{ReadFile: func(path string) ([]byte, error) {
		if path == from.Path {
			return []byte(from.Text), nil
		}
		return s.loader().Read(path)
	}}
}

// edit is one change to a document: "set", "remove" or "rename" at a JSON Pointer.
type edit struct {
	Op      string          `json:"op"`
	Pointer string          `json:"pointer"`
	Value   json.RawMessage `json:"value"`
}

// applyFirst applies the first edit and, for speed, the sets that follow a set. It returns the rest.
func applyFirst(doc *schema.Document, edits []edit) (*schema.Document, []edit, error) {
	const mostTogether = 256 // between looks at whether the page still waits
	var changes []schema.Change
	for _, e := range edits {
		if e.Op != "set" || len(changes) == mostTogether {
			break
		}
		changes = append(changes, schema.Change{Pointer: e.Pointer, Value: e.Value})
	}
	switch edits[0].Op {
	case "set":
		doc, err := doc.SetAll(changes)
		return doc, edits[len(changes):], err
	case "rename":
		var key string
		if json.Unmarshal(edits[0].Value, &key) != nil {
			return nil, nil, refuse(http.StatusBadRequest, `the "value" of a rename is the new key`)
		}
		doc, err := doc.Rename(edits[0].Pointer, key)
		return doc, edits[1:], err
	case "remove":
		doc, err := doc.Remove(edits[0].Pointer)
		return doc, edits[1:], err
	}
	return nil, nil, refuse(http.StatusBadRequest, `an edit's "op" is "set", "remove" or "rename", not %q`, edits[0].Op)
}

// applyEdits changes the text where the edits point, and nowhere else.
func applyEdits(ctx context.Context, from source, edits []edit) (source, error) {
	if len(edits) == 0 {
		return from, nil
	}
	doc, diags := from.parse()
	if doc == nil {
		return from, schema.Invalid(diags)
	}
	before := doc
	for len(edits) > 0 {
		err := ctx.Err()
		if err == nil {
			doc, edits, err = applyFirst(doc, edits)
		}
		if err != nil {
			return from, err
		}
	}
	doc, err := reflow(before, doc)
	if err != nil {
		return from, err
	}
	return source{from.Path, doc.Text()}, nil
}

// refreshNote keeps an import's note on what a draft needs in step with the author's work.
func (s *Server) refreshNote(from source) source {
	doc, _ := from.parse()
	if doc == nil || doc.Kind() != "map" || !unfinished.HasNote(doc.Root.Get("description").Str()) {
		return from
	}
	m, _ := s.loader().Decode(doc) // the report has its faults
	var err error
	if text := unfinished.Description(m); text == "" {
		doc, err = doc.Remove("/description")
	} else {
		doc, err = doc.Set("/description", text)
	}
	if err != nil {
		return from
	}
	return source{from.Path, doc.Text()}
}

// edit applies changes to a text, and reports on the result. It writes nothing.
func (s *Server) edit(w http.ResponseWriter, r *http.Request) error {
	var request draft
	if err := receive(r, &request); err != nil {
		return err
	}
	edited, err := applyEdits(r.Context(), request.source, request.Edits)
	if err != nil {
		return err
	}
	if len(request.Edits) > 0 {
		edited = s.refreshNote(edited)
	}
	return sendJSON(w, s.inspect(r.Context(), edited, quickProof).withoutRule(checkid.UnprovenMinimum))
}
