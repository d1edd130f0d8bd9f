package review

import (
	"bytes"
	_ "embed" // for the template
	"encoding/base64"
	"html/template"

	"github.com/gridwright/gridwright/internal/term/text"
)

//go:embed page.html
var pageTemplate string

// Page returns the review as one HTML page that needs no other file.
func (r *Review) Page(pictures [][]Picture) ([]byte, error) {
	// As an image, each SVG keeps its ids to itself.
	address := func(p Picture) template.URL {
		return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(p.SVG))
	}
	page, err := template.New("").Funcs(template.FuncMap{"safe": text.Safe, "address": address}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var b bytes.Buffer
	err = page.Execute(&b, map[string]any{"Review": r, "Pictures": pictures})
	return b.Bytes(), err
}
