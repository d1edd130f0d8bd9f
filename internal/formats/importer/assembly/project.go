package assembly

import (
	"slices"

	"github.com/paulmach/orb"

	"math"

	"github.com/paulmach/orb/simplify"

	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/geom"
)

// drawLand projects the land as the cities were, and drops the detail that no print would show.
func (b *board) drawLand(project func(orb.Point) orb.Point) {
	const detail, mostRings, small = 2000, 400, 200
	var flat orb.MultiLineString
	for _, ring := range slices.Concat(b.Land...) {
		var line orb.LineString
		for _, p := range ring {
			line = append(line, project(p))
		}
		flat = append(flat, line)
	}
	bound := flat.Bound()
	side := max(bound.Right()-bound.Left(), bound.Top()-bound.Bottom())
	var rings [][]geom.Point
	for _, line := range flat {
		var ring []geom.Point
		for _, p := range simplify.DouglasPeucker(side / detail).LineString(line) {
			ring = append(ring, geom.Pt(p[0], p[1]))
		}
		rings = append(rings, ring)
	}
	rings = layout.Largest(rings, mostRings, 0)
	if len(rings) == 0 {
		return
	}
	decimals := 1
	if side < small {
		decimals = 3
	}
	b.outline = (&layout.Outline{Land: rings}).Written(decimals)
}

// project turns longitudes and latitudes into positions on a drawing, with north at the top.
func (b *board) project() {
	var placed []*facts.City
	var longitudes []float64
	north, south := math.Inf(-1), math.Inf(1)
	for i := range b.merged {
		c := &b.merged[i]
		if !c.Geographic || c.X == nil {
			continue
		}
		if math.Abs(*c.Y) > 90 {
			b.Warnf(c.Value().Place, checkid.ImportGuess,
				"the latitude of %s is beyond a pole, so all positions are kept as written", lex.Quote(c.Value().Text)).
				Hint("correct it, or swap latitude and longitude; if they are a drawing's own, call them y and x")
			return
		}
		placed, longitudes, north, south = append(placed, c), append(longitudes, *c.X), max(north, *c.Y), min(south, *c.Y)
	}
	if len(placed) == 0 {
		if len(b.Land) > 0 {
			b.Warnf(b.LandAt, checkid.ImportSkipped, "left out the outline, since no city has a place on the globe").
				Hint(`give the cities a "latitude" and a "longitude"`)
		}
		return
	}
	const kmPerDegree = 111.2
	west, narrowing := westEdge(longitudes), math.Cos((north+south)/2*math.Pi/180)
	b.drawLand(func(p orb.Point) orb.Point {
		// The land reaches a little to the west of the first city, and far to its east.
		const behind = 90
		east := math.Mod(p[0]-west+behind+720, 360) - behind
		return orb.Point{east * narrowing * kmPerDegree, (north - p[1]) * kmPerDegree}
	})
	for _, c := range placed {
		east := math.Mod(*c.X-west+360, 360)
		c.X, c.Y = new(math.Round(east*narrowing*kmPerDegree*10)/10), new(math.Round((north-*c.Y)*kmPerDegree*10)/10)
	}
}

// westEdge returns the least longitude, or for a board across the date line, the first after half a
// globe without cities.
func westEdge(longitudes []float64) float64 {
	slices.Sort(longitudes)
	for i := 1; i < len(longitudes); i++ {
		if longitudes[i]-longitudes[i-1] > 180 {
			return longitudes[i]
		}
	}
	return longitudes[0]
}
