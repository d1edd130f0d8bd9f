package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"time"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// The kinds of file that a [Request] can make.
const (
	SVG  = "svg"
	PNG  = "png"
	PDF  = "pdf"
	HTML = "html"
)

// Request is one use of the render command.
type Request struct {
	// Refs is one map, or any number of levels and folders of them.
	Refs []string
	// Type is [SVG], [PNG], [PDF] or [HTML].
	Type string
	// Font is the path of a font file, and Title replaces the content's name.
	Font, Title string
	// Width in pixels, or else DPI at real size, sizes an SVG or a PNG. Both may be 0.
	Width, DPI int
	// Paper is one of [PaperNames]; anything else means the first.
	Paper string
	// Timeout limits each proof; 0 means no limit.
	Timeout time.Duration

	// With names expansions; Zone regions; Route and Connect cities. They are for maps.
	With, Zone, Route, Connect []string
	// Players picks among rules that differ by player count, and may be 0.
	Players int
	// Relayout ignores a map's positions.
	Relayout bool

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

// Run loads the content and draws it.
func (r *Request) Run(ctx context.Context) (*Result, error) {
	m, pack, err := r.load()
	switch {
	case err != nil:
		return nil, err
	case m != nil && r.Solution:
		return nil, errors.New("--solution is for levels; on a map, --connect shows the cheapest tree")
	case m != nil:
		v, err := content.Overlay(m, r.With)
		if err != nil {
			return nil, err
		}
		return r.Map(ctx, v)
	case len(r.With)+len(r.Zone)+len(r.Route)+len(r.Connect)+r.Players > 0 || r.Relayout:
		return nil, errors.New("--with, --players, --zone, --route, --connect and --relayout are for maps, not levels")
	case r.Font != "" && r.Type == HTML:
		return nil, errors.New("a game of levels uses the browser's fonts; --font is for a .png, an .svg or a .pdf of them")
	}
	return r.Levels(ctx, pack)
}

func (r *Request) paper() Paper { return papers[max(slices.Index(PaperNames(), r.Paper), 0)] }

// load returns the one map or the levels that Refs name.
func (r *Request) load() (m *maps.Map, pack []*levels.Level, err error) {
	ref := r.Refs[0]
	if info, missing := os.Stat(ref); len(r.Refs) > 1 || missing == nil && info.IsDir() || ref == content.BuiltinPack {
		pack, err = content.Levels(r.Refs)
	} else {
		pack = make([]*levels.Level, 1)
		m, pack[0], err = content.MapOrLevel(ref)
	}
	switch wrong, _ := errors.AsType[content.WrongKind](err); wrong.Kind {
	case "map":
		err = errors.New("name one map at a time")
	case "expansion":
		err = fmt.Errorf("%w; an expansion goes after --with", err)
	}
	return m, pack, err
}

func loadFont(path string) (*draw.Typeface, error) {
	const largest = 256 << 20
	if path == "" {
		return draw.NewTypeface(nil)
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, content.ReadError(path, err)
	}
	if !info.Mode().IsRegular() || info.Size() > largest {
		return nil, fmt.Errorf("cannot use %s as a font: it is not a plain file of at most %d MiB", path, largest>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, content.ReadError(path, err)
	}
	face, err := draw.NewTypeface(data)
	if err != nil {
		return nil, fmt.Errorf("cannot use %s as a font: %w", path, err)
	}
	return face, nil
}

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

// limited returns a context for one proof.
func (r *Request) limited(ctx context.Context) (context.Context, context.CancelFunc) {
	if r.Timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, r.Timeout)
}
