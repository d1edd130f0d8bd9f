package render

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/gif" // for artwork
	"math"
	"path/filepath"
	"slices"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	_ "golang.org/x/image/webp" // for artwork

	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// artwork is an author's picture, and where on the map it lies.
type artwork struct {
	pixels image.Image
	centre geom.Point
	// unit is the width of a pixel on the map, and angle is in radians.
	unit, angle, opacity float64
}

// loadArtwork returns a map's backdrop if it is to be printed, and else nil.
func loadArtwork(m *maps.Map, read func(path string) ([]byte, error)) (*artwork, error) {
	n := layout.Stated(m, "backdrop")
	placed := slices.ContainsFunc(m.Cities, func(c maps.City) bool { return c.Placed })
	if read == nil || !placed || !n.Get("print").Bool() {
		return nil, nil
	}
	file := n.Get("file")
	pixels, err := readPicture(filepath.Join(filepath.Dir(file.Document().Name), filepath.FromSlash(file.Str())), read)
	if err != nil {
		return nil, schema.Invalid{file.Errorf(checkid.InvalidValue, "cannot print the picture %q: %v", file.Str(), err).
			WithHint(`name a PNG, JPEG, GIF or WebP file beside the map, or set "print" to false`)}
	}
	// The defaults are those of the studio, where the picture is placed.
	figure := func(key string, usual float64) float64 {
		if f, ok := n.Get(key).Float(); ok {
			return f
		}
		return usual
	}
	return &artwork{
		pixels: pixels, centre: geom.Pt(figure("x", 500), figure("y", 500)),
		unit: figure("width", 1000) / float64(pixels.Bounds().Dx()), angle: figure("rotate", 0) * math.Pi / 180, opacity: figure("opacity", 1),
	}, nil
}

func readPicture(path string, read func(string) ([]byte, error)) (image.Image, error) {
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || size.Width*size.Height == 0 {
		return nil, errors.New("it is not a picture of pixels")
	}
	if size.Width*size.Height > draw.MostPixels {
		return nil, fmt.Errorf("it has more than %d million pixels", draw.MostPixels/1_000_000)
	}
	pixels, _, err := image.Decode(bytes.NewReader(data))
	return pixels, err
}

// place returns where on the map a pixel lies.
func (a *artwork) place(pixel geom.Point) geom.Point {
	box := a.pixels.Bounds()
	off := pixel.Sub(geom.Pt(float64(box.Min.X+box.Max.X), float64(box.Min.Y+box.Max.Y)).Mul(0.5))
	right := geom.Polar(a.unit, a.angle)
	return a.centre.Add(right.Mul(off.X)).Add(right.Perp().Mul(off.Y))
}

func (a *artwork) bounds() geom.Rect {
	box := a.pixels.Bounds()
	corners := geom.XYWH(float64(box.Min.X), float64(box.Min.Y), float64(box.Dx()), float64(box.Dy())).Corners()
	return geom.Bounds(a.place(corners[0]), a.place(corners[1]), a.place(corners[2]), a.place(corners[3]))
}

// draw paints the picture on paper, turned and faded, as one upright photo of the whole area.
func (a *artwork) draw(c *draw.Canvas, area geom.Rect, scale float64) error {
	const mostPixels, longestSide = 24_000_000, 30_000
	perMM := min(max(1/(a.unit*scale), 2), math.Sqrt(mostPixels/(area.W()*area.H())), longestSide/max(area.W(), area.H()))
	sheet := image.NewRGBA(image.Rect(0, 0, int(area.W()*perMM)+1, int(area.H()*perMM)+1))
	xdraw.Draw(sheet, sheet.Rect, image.White, image.Point{}, xdraw.Src)
	onSheet := func(x, y float64) geom.Point { return a.place(geom.Pt(x, y)).Mul(scale).Sub(area.Min).Mul(perMM) }
	origin := onSheet(0, 0)
	right, down := onSheet(1, 0).Sub(origin), onSheet(0, 1).Sub(origin)
	turn := f64.Aff3{right.X, down.X, origin.X, right.Y, down.Y, origin.Y}
	size := right.Len()
	if size > 1e-3 && size < 1e4 { // anything else is a speck or one blur
		xdraw.ApproxBiLinear.Transform(sheet, turn, a.pixels, a.pixels.Bounds(), xdraw.Over, nil)
	}
	veil := image.NewUniform(color.NRGBA{255, 255, 255, uint8(255 * (1 - a.opacity))})
	xdraw.Draw(sheet, sheet.Rect, veil, image.Point{}, xdraw.Over)
	return c.Photo(sheet, area)
}
