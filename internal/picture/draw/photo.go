package draw

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"hash/fnv"
	"image"
	"image/jpeg"

	"codeberg.org/go-pdf/fpdf"
	xdraw "golang.org/x/image/draw"

	"github.com/gridwright/gridwright/internal/geom"
)

// photo is an opaque picture of pixels that fills a box.
type photo struct {
	pixels image.Image
	// packed is the picture as a JPEG file, which SVG and PDF both take.
	packed []byte
	box    geom.Rect
}

func (p photo) bounds() geom.Rect { return p.box }

// Photo paints an opaque picture to fill a box.
func (c *Canvas) Photo(pixels image.Image, box geom.Rect) error {
	var packed bytes.Buffer
	err := jpeg.Encode(&packed, pixels, &jpeg.Options{Quality: 92})
	if err == nil {
		c.items = append(c.items, photo{pixels, packed.Bytes(), box})
	}
	return err
}

func (w *svgWriter) photo(p photo) {
	fmt.Fprintf(w, `<image x="%s" y="%s" width="%s" height="%s" preserveAspectRatio="none" href="data:image/jpeg;base64,%s"/>`+"\n",
		number(p.box.Min.X), number(p.box.Min.Y), number(p.box.W()), number(p.box.H()), base64.StdEncoding.EncodeToString(p.packed))
}

// photo stores the picture once, however many pages show a part of it.
func (p pdfPainter) photo(ph photo) {
	hash := fnv.New64a()
	hash.Write(ph.packed)
	name, options := fmt.Sprint(hash.Sum64()), fpdf.ImageOptions{ImageType: "JPG", AllowNegativePosition: true}
	p.RegisterImageOptionsReader(name, options, bytes.NewReader(ph.packed))
	p.ImageOptions(name, ph.box.Min.X, ph.box.Min.Y, ph.box.W(), ph.box.H(), false, options, 0, "")
}

func (r *raster) photo(p photo) {
	if window, ok := r.img.SubImage(r.window).(*image.RGBA); ok {
		xdraw.BiLinear.Scale(window, pixels(p.box), p.pixels, p.pixels.Bounds(), xdraw.Src, nil)
	}
}
