package draw

import (
	"bytes"
	"context"
	"encoding/xml"
	"image"
	"image/png"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/gridwright/gridwright/internal/geom"
)

const red Color = 0xffff0000

func newCanvas(tb testing.TB, w, h float64, font []byte) *Canvas {
	tb.Helper()
	face, err := NewTypeface(font)
	require.NoError(tb, err)
	return New(w, h, face)
}

// inked returns how many pixels' worth of a picture is not white, judged by its green.
func inked(img image.Image) (area float64) {
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			_, g, _, _ := img.At(x, y).RGBA()
			area += 1 - float64(g)/0xffff
		}
	}
	return area
}

func TestShapesCoverTheirExactArea(t *testing.T) {
	mid := geom.Pt(300, 300)
	hole := geom.XYWH(200, 200, 100, 100).Corners()
	for name, tc := range map[string]struct {
		path  Path
		style Style
		area  float64
	}{
		"disc":         {Circle(mid, 280), Style{Fill: red}, math.Pi * 280 * 280},
		"wedge":        {Wedge(mid, 200, 1, 2), Style{Fill: red}, 200 * 200},
		"rounded box":  {Box(geom.XYWH(10, 10, 200, 100), 20), Style{Fill: red}, 200*100 - (4-math.Pi)*400},
		"hole":         {append(Box(geom.XYWH(100, 100, 300, 300), 0), Polygon(hole[3], hole[2], hole[1], hole[0])...), Style{Fill: red}, 80000},
		"off the edge": {Box(geom.XYWH(-5000, -5000, 5100, 5050), 0), Style{Fill: red}, 5000},
		"ring":         {Circle(mid, 200), Style{Stroke: red, Width: 20}, 2 * math.Pi * 200 * 20},
		"long line":    {Line(geom.Pt(50, 50), geom.Pt(350, 450)), Style{Stroke: red, Width: 20}, 500*20 + math.Pi*100},
		"hairline":     {Line(geom.Pt(50, 50.2), geom.Pt(550, 50.2)), Style{Stroke: red, Width: 0.5}, 250},
		"corner":       {Line(geom.Pt(50, 50), geom.Pt(110, 50), geom.Pt(110, 110)), Style{Stroke: red, Width: 20}, 2400 - 100 + 1.25*math.Pi*100},
		"dot":          {Line(mid, mid), Style{Stroke: red, Width: 60}, math.Pi * 900},
	} {
		c := newCanvas(t, 600, 600, nil)
		c.Draw(tc.path, tc.style)
		img, err := c.Image(t.Context(), 600)
		require.NoError(t, err)
		assert.InEpsilon(t, tc.area, inked(img), 0.015, name)
	}
}

func sampleDrawing(tb testing.TB, font []byte) *Canvas {
	inner := newCanvas(tb, 100, 100, font)
	inner.Fill(Circle(geom.Pt(50, 50), 45), 0xff2060c0)
	inner.Text("Łódź", geom.Pt(30, 40), Pen{Size: 12, Bold: true, Color: White})
	c := New(127, 101.6, inner.Face)
	c.Title = "Sample 😀"
	c.Inset(inner, geom.XYWH(20, 20, 60, 40), geom.Pt(5, 5), 1.5)
	c.Text("Köln 東", geom.Pt(120, 75), Pen{Size: 12, Color: Black, Align: Right})
	c.Text("Again", geom.Pt(5, 75), Pen{Size: 18, Bold: true, Color: red})
	c.Draw(Box(geom.XYWH(10, 86, 60, 10), 3), Style{Fill: red, Stroke: Black, Width: 2})
	c.Stroke(Line(geom.Pt(80, 90), geom.Pt(120, 95)), Black, 3)
	return c
}

func TestPDFLooksLikePNG(t *testing.T) {
	if _, err := exec.LookPath("pdftoppm"); err != nil {
		t.Skip("no pdftoppm")
	}
	for _, font := range [][]byte{nil, gomono.TTF} {
		c := sampleDrawing(t, font)
		document, err := PDF(t.Context(), c)
		require.NoError(t, err)
		path := filepath.Join(t.TempDir(), "sample.pdf")
		require.NoError(t, os.WriteFile(path, document, 0o600))
		out, err := exec.Command("pdftoppm", "-r", "100", "-png", path).Output()
		require.NoError(t, err)
		theirs, err := png.Decode(bytes.NewReader(out))
		require.NoError(t, err)
		ours, err := c.Image(t.Context(), 500)
		require.NoError(t, err)
		require.Equal(t, ours.Bounds(), theirs.Bounds(), "5 by 4 inches at 100 dpi")
		assert.Less(t, strays(ours, theirs)+strays(theirs, ours), 20, "of 200,000 pixels")
	}
}

// strays counts the pixels of one picture that nothing in the other, at most a
// pixel away, resembles. Readers snap glyphs and edges to whole pixels.
func strays(a, b image.Image) (n int) {
	green := func(img image.Image, x, y int) float64 {
		_, g, _, _ := img.At(x, y).RGBA()
		return float64(g >> 8)
	}
	for y := 1; y < a.Bounds().Dy()-1; y++ {
		for x := 1; x < a.Bounds().Dx()-1; x++ {
			least := 255.0
			for k := 0; k < 9 && least > 128; k++ {
				least = min(least, math.Abs(green(a, x, y)-green(b, x-1+k%3, y-1+k/3)))
			}
			if least > 128 {
				n++
			}
		}
	}
	return n
}

func TestEveryFormatRepeatsItsBytes(t *testing.T) {
	all := func() [][]byte {
		c := sampleDrawing(t, nil)
		picture, err := c.PNG(t.Context(), 300)
		require.NoError(t, err)
		document, err := PDF(t.Context(), c, c)
		require.NoError(t, err)
		return [][]byte{c.SVG(300), picture, document}
	}
	first := all()
	for range 3 {
		assert.Equal(t, first, all())
	}
}

// svgTexts returns the words of an SVG, and fails unless it is well formed and holds only drawing.
func svgTexts(tb testing.TB, svg []byte) (texts []string) {
	tb.Helper()
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if err == io.EOF { //nolint:errorlint // Token documents this very value
			return texts
		}
		require.NoError(tb, err)
		switch token := token.(type) {
		case xml.StartElement:
			require.Contains(tb, []string{"svg", "g", "title", "path", "text"}, token.Name.Local)
		case xml.CharData:
			if s := strings.TrimSpace(string(token)); s != "" {
				texts = append(texts, s)
			}
		}
	}
}

func TestSVGKeepsTextAsText(t *testing.T) {
	const hostile = `</text><script>alert("1")</script> & 'x'`
	c := newCanvas(t, 100, 50, nil)
	c.Title = hostile
	c.Group(hostile, func() { c.Text(hostile, geom.Point{}, Pen{Size: 5, Color: Black}) })
	c.Text("Ko\u0308ln\x00\x1b\n\u202eam\ufffe Rhein", geom.Point{}, Pen{Size: 5, Color: Black})
	assert.Equal(t, []string{hostile, hostile, hostile, "Köln am Rhein"}, svgTexts(t, c.SVG(200)))
	assert.Contains(t, string(c.SVG(200)), `width="200" height="100" viewBox="0 0 100 50"`)
}

func TestUsersFontComesFirstAndTravelsAsOutlines(t *testing.T) {
	c := newCanvas(t, 100, 50, gomono.TTF)
	pen := Pen{Size: 10, Color: Black}
	assert.Equal(t, c.Face.Width("WWW", pen), c.Face.Width("iii", pen), "a monospaced font")
	c.Text(`a"b`, geom.Pt(10, 10), pen)
	assert.Empty(t, svgTexts(t, c.SVG(100)))
	assert.Contains(t, string(c.SVG(100)), `aria-label="a&#34;b"`)
	_, err := NewTypeface([]byte("not a font"))
	assert.ErrorContains(t, err, "not a TrueType or OpenType font")
}

func TestLacks(t *testing.T) {
	face := newCanvas(t, 1, 1, nil).Face
	assert.Empty(t, face.Lacks("České Budějovice, Αθήνα, Москва, Ko\u0308ln"))
	assert.Equal(t, []rune("東京😀"), face.Lacks("東京 and 東 😀"))
}

func TestWrap(t *testing.T) {
	face, pen := newCanvas(t, 1, 1, gomono.TTF).Face, Pen{Size: 1}
	wrap := func(s string, letters float64) []string { return face.Wrap(s, pen, (letters+0.1)*face.Width("x", pen)) }
	assert.Equal(t, []string{"one two", "three"}, wrap("one  two three", 7))
	assert.Equal(t, []string{"Saint-", "Étienne"}, wrap("Saint-Étienne", 9))
	assert.Equal(t, []string{"pay", "-300"}, wrap("pay -300", 6))
	assert.Equal(t, []string{"abc", "def", "g"}, wrap("abcdefg", 3))
	assert.Equal(t, []string{"a", "b"}, wrap("ab", 0))
	assert.Empty(t, wrap(" ", 3))
}

func TestNumbersAndColors(t *testing.T) {
	for f, want := range map[float64]string{0: "0", -0.001: "0", 1.5: "1.5", -0.05: "-0.05", 12.346: "12.35", 9.999: "10"} {
		assert.Equal(t, want, number(f))
	}
	assert.Equal(t, "#3a7bd5", Hex("#3A7BD5").String())
	assert.Equal(t, Black, Hex("red"))
	assert.Equal(t, "#ff8080", red.Mix(White, 0.5).String())
}

func TestAbsurdSizesAreRefused(t *testing.T) {
	c := newCanvas(t, 6000, 3000, nil)
	_, err := c.PNG(t.Context(), 50_000)
	assert.ErrorContains(t, err, "50000 by 25000 pixels is too large; the most for this one is a width of 12648")
	_, err = PDF(t.Context(), c)
	assert.ErrorContains(t, err, "PDF allows 5080 mm a side")
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := sampleDrawing(t, nil).PNG(ctx, 100)
	assert.ErrorIs(t, err, context.Canceled)
	_, err = PDF(ctx, sampleDrawing(t, nil))
	assert.ErrorIs(t, err, context.Canceled)
}

// FuzzFontAndText damages a real font, since few random files get past its header.
func FuzzFontAndText(f *testing.F) {
	f.Add("Köln 😀 <&>", uint32(0), []byte{})
	f.Add("\xff\x00a", uint32(12), []byte("cmap\xff\xff\xff\xff"))
	f.Add("abc", uint32(5000), bytes.Repeat([]byte{0x7f}, 300))
	f.Fuzz(func(t *testing.T, text string, offset uint32, damage []byte) {
		font := bytes.Clone(gomono.TTF)
		copy(font[int(offset)%len(font):], damage)
		face, err := NewTypeface(font)
		if err != nil {
			face = newCanvas(t, 1, 1, nil).Face
		}
		c := New(60, 20, face)
		c.Title = text
		c.Text(text, geom.Pt(2, 10), Pen{Size: 6, Color: Black})
		svgTexts(t, c.SVG(60))
		_, err = c.PNG(t.Context(), 60)
		require.NoError(t, err)
		_, err = PDF(t.Context(), c)
		require.NoError(t, err)
	})
}
