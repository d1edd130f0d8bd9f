package render

import (
	"bytes"
	_ "embed" // for the page's style sheet
	"fmt"
	"html"

	"github.com/gridwright/gridwright/internal/board/rulesheet"
)

//go:embed page.css
var pageStyle string

const pageHead = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<style>
`

// webPage builds HTML. Whatever fills a verb of its formats is escaped.
type webPage struct{ bytes.Buffer }

func (p *webPage) add(format string, texts ...string) {
	escaped := make([]any, len(texts))
	for i, s := range texts {
		escaped[i] = html.EscapeString(s)
	}
	fmt.Fprintf(p, format, escaped...)
}

// WebPage returns one page with a board and its rules. It has no script and loads nothing.
func WebPage(board *Picture, sheet *rulesheet.Sheet) []byte {
	const zoomed = 2.8 // pixels a millimetre
	var p webPage
	p.add(pageHead, board.Title)
	p.WriteString(pageStyle)
	p.add("</style>\n<main>\n" + `<input type="checkbox" id="zoom"><label for="zoom">Zoom in</label>` + "\n<figure>\n")
	p.Write(board.SVG(int(zoomed * board.W)))
	p.add("</figure>\n<article>\n<h1>%s</h1>\n<p>%s</p>\n", sheet.Title(), sheetIntro)
	if sheet.Description != "" {
		p.add("<p>%s</p>\n", sheet.Description)
	}
	for _, s := range sheet.StandIns {
		p.add("<p>%s</p>\n", standInWording(s))
	}
	for _, section := range sheet.Sections {
		p.section(section)
	}
	p.add("</article>\n</main>\n</html>\n")
	return p.Bytes()
}

func class(origin rulesheet.Origin) string {
	if origin.Special {
		return "special"
	}
	return "usual"
}

func (p *webPage) section(section rulesheet.Section) {
	p.add("<h2>%s</h2>\n<ul>\n", section.Title)
	for _, line := range section.Lines {
		p.add(`<li class="%s">%s`, class(line.Origin), wording(section, line))
		if len(line.Items) > 0 {
			p.add("<ol>")
			p.each("<li>%s</li>", line.Items)
			p.add("</ol>")
		}
		p.add("</li>\n")
	}
	p.add("</ul>\n")
	for _, table := range section.Tables {
		p.add(`<div class="table"><table><caption>%s</caption>`+"\n<tr>", table.Caption)
		p.each(`<th scope="col">%s</th>`, table.Columns)
		for _, row := range table.Rows {
			p.add("</tr>\n"+`<tr class="%s">`, class(row.Origin))
			p.each("<td>%s</td>", row.Cells)
		}
		p.add("</tr>\n</table></div>\n")
	}
}

func (p *webPage) each(format string, texts []string) {
	for _, s := range texts {
		p.add(format, s)
	}
}
