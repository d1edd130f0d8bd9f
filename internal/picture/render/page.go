package render

import (
	"bytes"
	_ "embed" // for the page's template and style sheet
	"html/template"
	"sync"

	"github.com/gridwright/gridwright/internal/board/rulesheet"
	"github.com/gridwright/gridwright/internal/term/text"
)

var (
	//go:embed page.html
	pageMarkup string
	//go:embed page.css
	pageStyle string
)

var pageTemplate = sync.OnceValue(func() *template.Template {
	funcs := template.FuncMap{"wording": wording, "standInWording": standInWording}
	return template.Must(template.New("page").Option("missingkey=error").Funcs(funcs).Parse(pageMarkup))
})

// WebPage returns one page with a board and its rules. It has no script and loads nothing.
func WebPage(board *Picture, sheet *rulesheet.Sheet) ([]byte, error) {
	const zoomed = 2.8 // pixels a millimetre
	var page bytes.Buffer
	err := pageTemplate().Execute(&page, map[string]any{
		"Title":    board.Title,
		"Style":    template.CSS(pageStyle),
		"Board":    template.HTML(board.SVG(int(zoomed * board.W))), // the drawing escapes its own text
		"Chapters": chapters(sheet),
		"Sheet":    sheet,
	})
	return text.Page(page.Bytes()), err
}
