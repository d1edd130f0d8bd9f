package render

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/schema"
)

// The kinds of file that a [Request] can make.
const (
	SVG  = "svg"
	PNG  = "png"
	PDF  = "pdf"
	HTML = "html"
)

// Request says what to make of a map, with [Request.Map], or of levels, with [Request.Levels].
type Request struct {
	// Type is [SVG], [PNG], [PDF] or [HTML].
	Type string
	// Face sets the text; nil means the Go fonts.
	Face *draw.Typeface
	// Title replaces the content's name.
	Title string
	// Width in pixels, or else DPI at real size, sizes an SVG or a PNG. Both may be 0.
	Width, DPI int
	// Paper is one of [PaperNames]; anything else means the first.
	Paper string
	// SaveInk leaves the large areas of a map and its kit white.
	SaveInk bool
	// Timeout limits each proof; 0 means no limit.
	Timeout time.Duration

	// Zone names a map's regions in play. Route names the two ends of a route to show, or else Connect the cities of a tree.
	Zone, Route, Connect []string
	// Players picks among rules that differ by player count, and may be 0.
	Players int
	// Relayout ignores a map's positions.
	Relayout bool
	// ReadPicture is as in [Options].
	ReadPicture func(path string) ([]byte, error)

	// Solution adds a best tree to each level.
	Solution bool
}

// Result is a file, ready to write.
type Result struct {
	Data []byte
	// Summary says in a few words what it holds.
	Summary  string
	Warnings []schema.Diagnostic
	// Unproven names whatever shows a tree that may not be the cheapest.
	Unproven []string
}

func (r *Request) paper() Paper { return papers[max(slices.Index(PaperNames(), r.Paper), 0)] }

// width returns the width in pixels for a picture.
func (r *Request) width(p *Picture) int {
	const inch, screenDPI, usualPixels = 25.4, 60, 12_000_000
	atDPI := func(dpi int) int { return int(math.Round(p.W / inch * float64(dpi))) }
	return cmp.Or(r.Width, atDPI(r.DPI), min(atDPI(screenDPI), p.WidthFor(usualPixels)))
}

// image fills in a result as an SVG or a PNG.
func (r *Request) image(ctx context.Context, p *Picture, result *Result) (err error) {
	width := r.width(p)
	result.Summary = fmt.Sprintf("%d by %d pixels", width, p.HeightAt(width))
	if r.Type == SVG {
		result.Data = p.SVG(width)
		return nil
	}
	result.Data, err = p.PNG(ctx, width)
	return err
}
