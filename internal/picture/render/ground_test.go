package render

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/maps"
)

func threeCities(t *testing.T, more string) *maps.Map {
	m, _ := maps.Decode(testkit.Parse(t, `{"kind": "map", "id": "x", "source": "Mine.", "regions": [{"id": "red"}],
		"cities": [{"id": "Huế", "region": "red", "x": 0, "y": 0}, {"id": "b", "region": "red", "x": 100, "y": 0},
			{"id": "c", "region": "red", "x": 100, "y": 100}],
		"connections": [{"from": "Huế", "to": "b", "cost": 4, "kind": "sea", "via": "50,-40"}, {"from": "b", "to": "c", "cost": 4}],
		`+more+`}`))
	return m
}

func TestAnOutlineIsDrawn(t *testing.T) {
	b, p := drawn(t, threeCities(t, `"outline": {"credit": "Surveyed.",
		"land": ["-50,-20 150,-20 150,150 -50,150", "-30,90 10,90 10,130 -30,130"],
		"neighbours": ["150,-20 300,-20 300,150 150,150"], "lakes": ["30,90 60,90 60,130 30,130"]}`), Options{})
	at := func(x, y float64) draw.Color { return colorAt(t, b, p, b.plan.Place(geom.Pt(x, y))) }
	assert.Equal(t, openWater, at(-58, 50), "the sea")
	assert.Equal(t, openWater, at(-10, 110), "a hole")
	assert.Equal(t, openWater, at(45, 110), "a lake")
	assert.Equal(t, abroad, at(158, 50), "a neighbour")
	assert.InDelta(t, b.tint(0).Lightness(), at(-44, 144).Lightness(), 0.1, "the region reaches the far coast")

	assert.Contains(t, b.plan.Lines[0], b.plan.Place(geom.Pt(50, -40)), "the line passes through its bend")
	svg := string(p.SVG(100))
	for _, text := range []string{"Mine. Surveyed.", "Over water", "<clipPath"} {
		assert.Contains(t, svg, text)
	}
	assert.NotContains(t, svg, "By rail")
	assert.Empty(t, p.Warnings, "the font puts the accents together")
}

func TestArtworkIsPrintedUnderTheNetwork(t *testing.T) {
	art := image.NewRGBA(image.Rect(0, 0, 8, 8))
	for i := range 64 {
		art.Set(i%8, i/8, color.RGBA{R: uint8(i % 8 / 4 * 255), A: 255})
	}
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, art))
	m := threeCities(t, `"backdrop": {"file": "art.png", "x": 50, "y": 50, "width": 200, "rotate": 90, "print": true}`)
	b, p := drawn(t, m, Options{ReadPicture: func(string) ([]byte, error) { return file.Bytes(), nil }})
	assert.Equal(t, draw.Black, colorAt(t, b, p, geom.Pt(-35, -35).Mul(b.plan.Scale)))
	assert.Equal(t, draw.Hex("#ff0000"), colorAt(t, b, p, geom.Pt(-35, 135).Mul(b.plan.Scale)), "its right half is turned to the bottom")
	assert.Contains(t, string(p.SVG(100)), "data:image/jpeg")
	pdf, err := draw.PDF(t.Context(), p.Canvas, p.Canvas)
	require.NoError(t, err)
	assert.Equal(t, 1, bytes.Count(pdf, []byte("/DCTDecode")))

	_, err = Board(t.Context(), m, Options{ReadPicture: func(string) ([]byte, error) { return nil, errors.New("it is gone") }})
	assert.ErrorContains(t, err, `5:24: error: cannot print the picture "art.png": it is gone`)
}
