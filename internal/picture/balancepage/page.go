// Package balancepage shows a balance report, or a comparison of two maps, as
// one page that has no script and loads nothing.
package balancepage

import (
	"bytes"
	"cmp"
	"context"
	_ "embed" // for the template and the style sheet
	"fmt"
	"html/template"
	"regexp"
	"strconv"
	"sync"

	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/board/balancetext"
	"github.com/gridwright/gridwright/internal/term/text"
)

var (
	//go:embed page.html
	markup string
	//go:embed page.css
	stylesheet string
)

// templates drops the line breaks and indents of page.html, which are only there for its reader.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Option("missingkey=error").Funcs(template.FuncMap{
		"stylesheet": func() template.CSS { return template.CSS(stylesheet) },
		"safe":       text.Safe,
		"span":       balancetext.Span,
		"tenths":     func(v float64) string { return fmt.Sprintf("%.1f", v) },
		"layOut":     layOut,
		"scope":      balancetext.Scope,
		"adviceNote": func() string { return balancetext.AdviceNote },
		"worthNote":  func() string { return balancetext.WorthNote },
		"fold":       fold,
	}).Parse(regexp.MustCompile(`\r?\n\t*`).ReplaceAllString(markup, "")))
})

// heading is the top of either page.
type heading struct{ Kind, Title string }

// side is a report with its pictures. Letter tells it from the others on its page.
type side struct {
	balancetext.Report
	Letter      string
	Wins, Empty board
}

func newSide(ctx context.Context, r *balance.Report, letter string) side {
	return side{balancetext.Report{Report: r}, letter, winsBoard(ctx, r), emptyBoard(ctx, r)}
}

// Report returns the page of one map.
func Report(ctx context.Context, r *balance.Report) ([]byte, error) {
	data := figuresOf(ctx, r, "")
	data["Heading"] = heading{"balance report", r.Name}
	return execute(ctx, "report", data)
}

// Survey returns the page of one map at all its player counts.
func Survey(ctx context.Context, s *balance.Survey) ([]byte, error) {
	var counts []map[string]any
	for _, r := range s.Reports {
		counts = append(counts, figuresOf(ctx, r, strconv.Itoa(r.Players)))
	}
	return execute(ctx, "survey", map[string]any{
		"Heading": heading{"balance report", s.Reports[0].Name},
		"Survey":  balancetext.Survey{Survey: s},
		"Counts":  counts,
	})
}

// figuresOf returns what the body of a report shows.
func figuresOf(ctx context.Context, r *balance.Report, letter string) map[string]any {
	var tiles []balance.Figure
	for _, id := range []string{"rounds", "seat-effect", "region-effect", "empty-cities"} {
		tiles = append(tiles, r.Figure(id))
	}
	return map[string]any{
		"Map":         newSide(ctx, r, letter),
		"Tiles":       tiles,
		"Lengths":     lengthCharts(r),
		"Fuels":       fuelCharts(r),
		"Plants":      plantCharts(r),
		"Bottlenecks": bottleneckBoard(ctx, r),
	}
}

// Comparison returns the page of two maps.
func Comparison(ctx context.Context, c *balance.Comparison) ([]byte, error) {
	words := balancetext.Comparison{Comparison: c}
	a, b := newSide(ctx, c.A, "A"), newSide(ctx, c.B, "B")
	return execute(ctx, "comparison", map[string]any{
		"Heading": heading{"balance comparison", "A: " + words.Label(a.Report) + " · B: " + words.Label(b.Report)},
		"Changes": words,
		"Note":    balancetext.ComparisonNote,
		"A":       a,
		"B":       b,
	})
}

func execute(ctx context.Context, name string, data map[string]any) ([]byte, error) {
	var page bytes.Buffer
	err := templates().ExecuteTemplate(&page, name, data)
	return text.Page(page.Bytes()), cmp.Or(ctx.Err(), err)
}
