package balance

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"html"

	"github.com/gridwright/gridwright/internal/picture/render"
	"github.com/gridwright/gridwright/internal/term/text"
)

//go:embed page.css
var stylesheet string

// page builds HTML.
type page struct{ bytes.Buffer }

// add is Fprintf with every string among args escaped, so markup can come from the format alone.
func (p *page) add(format string, args ...any) {
	fmt.Fprintf(p, format, each(args, func(arg any) any {
		if s, ok := arg.(string); ok {
			return html.EscapeString(text.Safe(s))
		}
		return arg
	})...)
}

func newPage(kind, title string) *page {
	p := &page{}
	p.add(`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:">
<link rel="icon" href="data:,"><title>%s: %s</title><style>`, title, kind)
	p.WriteString(stylesheet)
	p.add("</style></head>\n"+`<body><main><header><p class="kind">Gridwright %s</p><h1>%s</h1>`, kind, title)
	return p
}

// section starts a part of the page, with a paragraph on how to read it if lead is given.
func (p *page) section(title, lead string) {
	p.add("\n<h2>%s</h2>", title)
	if lead != "" {
		p.add(`<p class="lead">%s</p>`, lead)
	}
}

func (p *page) findings(list []Finding, otherwise string) {
	if len(list) == 0 {
		p.add(`<p class="calm">%s</p>`, otherwise)
		return
	}
	p.add(`<ul class="findings">`)
	for _, f := range list {
		p.add(`<li><span class="source">from the %s</span><strong>%s</strong><span>%s</span></li>`, f.Source, f.Message, f.Hint)
	}
	p.add(`</ul>`)
}

func (p *page) table(t table) {
	if len(t.rows) == 0 {
		return
	}
	charted := false
	for _, line := range t.rows {
		charted = charted || line.strip != nil
	}
	p.add(`<div class="card scroll"><table class="%s"><thead><tr>`, pick(t.axis != nil, "scaled", "free"))
	for i, head := range t.head {
		p.add(`<th scope="col">%s</th>`, head)
		if i == 0 && charted {
			p.add(`<td class="chart">`)
			if t.axis != nil {
				p.stripAxis(t.axis)
			}
			p.add(`</td>`)
		}
	}
	p.add(`</tr></thead><tbody>`)
	for i, line := range t.rows {
		if line.group != "" && (i == 0 || line.group != t.rows[i-1].group) {
			p.add(`<tr class="group"><th colspan="%d">%s</th></tr>`, len(t.head)+count(charted), line.group)
		}
		if line.afterGap {
			p.add(`<tr class="gap"><td colspan="%d">⋮</td></tr>`, len(t.head)+count(charted))
		}
		p.row(line, charted)
	}
	p.add(`</tbody></table></div>`)
}

func (p *page) row(line row, charted bool) {
	if line.note == "" {
		p.add("\n"+`<tr><th scope="row">%s</th>`, line.cells[0])
	} else {
		p.add("\n"+`<tr class="flagged"><th scope="row">%s <mark>%s</mark></th>`, line.cells[0], line.note)
	}
	if charted {
		p.add(`<td class="chart">`)
		if line.strip != nil {
			p.strip(line.strip, line.note != "")
		}
		p.add(`</td>`)
	}
	for _, cell := range line.cells[1:] {
		p.add(`<td>%s</td>`, cell)
	}
	p.add(`</tr>`)
}

// folded shows the ends of a long table, and all of it on request.
func (p *page) folded(t table, summary string) {
	const rowsAtEachEnd = 4
	short := t.ends(rowsAtEachEnd)
	if p.table(short); len(t.rows) > len(short.rows) {
		p.add(`<details><summary>%s</summary>`, summary)
		p.table(t)
		p.add(`</details>`)
	}
}

// board draws a map. One that cannot be drawn costs the report its picture and no more.
func (p *page) board(ctx context.Context, r *Report, caption string, opts render.Options) {
	const width = 1000
	opts.HouseCosts, opts.HousesByStep = r.building.HouseCosts.V, r.building.HousesByStep.V
	p.add(`<figure class="card board"><figcaption>%s</figcaption>`, caption)
	if picture, err := render.Board(ctx, r.board, opts); err != nil {
		p.add(`<p>The board cannot be drawn: %s</p>`, err.Error())
	} else {
		p.Write(picture.SVG(width))
	}
	p.add(`</figure>`)
}

func (p *page) finish(ctx context.Context, r *Report) ([]byte, error) {
	p.section("What bots cannot show", "")
	p.add(`<ul class="caveats">`)
	for _, caveat := range r.Caveats {
		p.add(`<li>%s</li>`, caveat)
	}
	p.add("</ul></main></body></html>\n")
	return p.Bytes(), ctx.Err()
}
