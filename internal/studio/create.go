package studio

import (
	"context"
	"net/http"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/schema"
)

// origin is what a new document starts from: a built-in id, a text, or else a blank of some kind.
type origin struct {
	Builtin string `json:"builtin"`
	Text    string `json:"text"`
	Kind    string `json:"kind"`
	ID      string `json:"id"`
	Name    string `json:"name"`
}

// newDocument returns the text of a new file, for the page to save.
func newDocument(_ context.Context, from origin, _ progressFunc) (any, error) {
	doc, err := from.document()
	if err == nil {
		doc, err = doc.Set("/id", from.ID)
	}
	if err == nil {
		doc, err = doc.Set("/name", from.Name)
	}
	if err != nil {
		return nil, err
	}
	return map[string]string{"text": doc.Text()}, nil
}

func (o origin) document() (*schema.Document, error) {
	if o.Builtin != "" {
		if doc := content.Builtin(o.Builtin); doc != nil {
			return doc, nil
		}
		return nil, refuse(http.StatusNotFound, "there is no built-in id %q", o.Builtin)
	}
	text := o.Text
	if text == "" {
		body, ok := blanks[o.Kind]
		if !ok {
			return nil, refuse(http.StatusBadRequest, `"kind" must be map, level or expansion`)
		}
		text = "{\n  \"kind\": \"" + o.Kind + "\",\n  \"version\": 1,\n  \"id\": \"\",\n  \"name\": \"\",\n  " + body + "\n}\n"
	}
	doc, diags := schema.Parse(o.ID+".json", []byte(text))
	if doc == nil {
		return nil, schema.Invalid(diags)
	}
	return doc, nil
}

// blanks holds what follows the header in an empty document of each kind. The
// files of "gridwright new" are worked examples, which would have to be erased first.
var blanks = map[string]string{
	"map": `"regions": [
    {"id": "region-1"}
  ],
  "cities": [],
  "connections": []`,
	"level": `"grid": [
    "..........",
    "........B.",
    "..........",
    ".P........",
    "..........",
    "........B.",
    ".........."
  ],
  "budget": 10`,
	"expansion": `"rules": {}`,
}
