package draw

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"github.com/gridwright/gridwright/internal/geom"
)

// MostPixels is the largest picture that [Canvas.Image] makes: A1 at 300 dpi fits.
const MostPixels = 80_000_000

// PNG returns the drawing as a PNG file of a width in pixels.
func (c *Canvas) PNG(ctx context.Context, width int) ([]byte, error) {
	img, err := c.Image(ctx, width)
	if err != nil {
		return nil, err
	}
	out := interruptible{ctx: ctx}
	var encoder png.Encoder
	if large := 8_000_000; img.Rect.Dx()*img.Rect.Dy() > large {
		encoder.CompressionLevel = png.BestSpeed // packing would otherwise take longer than painting
	}
	err = encoder.Encode(&out, img)
	return out.Bytes(), err
}

// interruptible is a buffer that fails once its context ends.
type interruptible struct {
	bytes.Buffer
	ctx context.Context
}

func (w *interruptible) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.Buffer.Write(p)
}

// Image returns the drawing on white, at a width in pixels.
func (c *Canvas) Image(ctx context.Context, width int) (*image.RGBA, error) {
	height := c.HeightAt(width)
	if width < 1 || float64(width)*float64(height) > MostPixels {
		return nil, fmt.Errorf("a picture of %d by %d pixels is too large; the most for this one is a width of %d",
			width, height, c.WidthFor(MostPixels))
	}
	r := raster{ctx: ctx, img: image.NewRGBA(image.Rect(0, 0, width, height))}
	r.window = r.img.Rect
	draw.Draw(r.img, r.window, image.White, image.Point{}, draw.Src)
	c.replay(&r, c.Bounds(), float64(width)/c.W, geom.Point{})
	return r.img, ctx.Err()
}

// WidthFor returns the greatest width at which the drawing has at most so many pixels.
func (c *Canvas) WidthFor(pixels int) int {
	width := int(math.Sqrt(float64(pixels) * c.W / c.H))
	for width > 1 && width*c.HeightAt(width) > pixels {
		width--
	}
	return max(width, 1)
}

// raster paints pixels.
type raster struct {
	ctx    context.Context
	img    *image.RGBA
	window image.Rectangle
	filler vector.Rasterizer
	mask   []byte
	// through is how much of each pixel the present stencil lets through, or nil.
	through *image.Alpha
}

func (r *raster) label(l Label) { r.shape(l.outline(), Style{Fill: l.pen.Color}) }

func (r *raster) clip(to geom.Rect, paint func()) {
	outer := r.window
	r.window = outer.Intersect(pixels(to))
	paint()
	r.window = outer
}

func pixels(r geom.Rect) image.Rectangle {
	return image.Rect(int(math.Floor(r.Min.X)), int(math.Floor(r.Min.Y)), int(math.Ceil(r.Max.X)), int(math.Ceil(r.Max.Y)))
}

func (r *raster) shape(p Path, s Style) {
	if r.ctx.Err() != nil {
		return
	}
	runs := p.flatten()
	if s.Fill != 0 {
		r.fill(runs, s.Fill)
	}
	if s.Stroke == 0 {
		return
	}
	for _, run := range runs {
		for _, piece := range chop(run, s.Width) {
			r.fill([][]geom.Point{widen(piece, s.Width/2)}, s.Stroke)
		}
	}
}

// fill paints the inside of some loops, a band of rows at a time to bound memory.
func (r *raster) fill(loops [][]geom.Point, color Color) {
	const bandHeight = 256
	box := pixels(geom.Bounds(slices.Concat(loops...)...)).Intersect(r.window)
	for top := box.Min.Y; top < box.Max.Y && r.ctx.Err() == nil; top += bandHeight {
		band := image.Rect(box.Min.X, top, box.Max.X, min(top+bandHeight, box.Max.Y))
		r.blend(band, r.stencilled(band, r.cover(loops, band)), color)
	}
}

// cover returns how much of each pixel of a band the loops cover.
func (r *raster) cover(loops [][]geom.Point, band image.Rectangle) []byte {
	w, h := band.Dx(), band.Dy()
	corner := geom.Pt(float64(band.Min.X), float64(band.Min.Y))
	r.filler.Reset(w, h)
	r.filler.DrawOp = draw.Src
	for _, loop := range loops {
		for i, from := range loop {
			if a, b, ok := withinRows(from.Sub(corner), loop[(i+1)%len(loop)].Sub(corner), float64(h)); ok {
				r.filler.MoveTo(float32(a.X), float32(a.Y))
				r.filler.LineTo(float32(b.X), float32(b.Y))
			}
		}
	}
	r.mask = slices.Grow(r.mask[:0], w*h)[:w*h]
	mask := &image.Alpha{Pix: r.mask, Stride: w, Rect: image.Rect(0, 0, w, h)}
	r.filler.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return r.mask
}

// withinRows cuts an edge to the rows from 0 to height, as the rasterizer would
// otherwise step through all the others and gather error on the way.
func withinRows(a, b geom.Point, height float64) (from, to geom.Point, ok bool) {
	if a.Y == b.Y || max(a.Y, b.Y) <= 0 || min(a.Y, b.Y) >= height {
		return a, b, false
	}
	cut := func(p geom.Point) geom.Point {
		y := min(max(p.Y, 0), height)
		return geom.Pt(p.X+(b.X-a.X)*(y-p.Y)/(b.Y-a.Y), y)
	}
	return cut(a), cut(b), true
}

func (r *raster) blend(band image.Rectangle, mask []byte, color Color) {
	red, green, blue := color.channels()
	w := band.Dx()
	for y := range band.Dy() {
		row := r.img.Pix[r.img.PixOffset(band.Min.X, band.Min.Y+y):]
		for x, cover := range mask[y*w : (y+1)*w] {
			if cover == 0 {
				continue
			}
			pixel, ink, rest := row[4*x:4*x+3], int(cover), 255-int(cover)
			if rest == 0 {
				pixel[0], pixel[1], pixel[2] = byte(red), byte(green), byte(blue)
				continue
			}
			pixel[0] = byte((red*ink + int(pixel[0])*rest) / 255)
			pixel[1] = byte((green*ink + int(pixel[1])*rest) / 255)
			pixel[2] = byte((blue*ink + int(pixel[2])*rest) / 255)
		}
	}
}
