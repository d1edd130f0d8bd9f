package importer

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/gridwright/gridwright/internal/checkid"
)

// project turns longitudes and latitudes into positions on a drawing, with north at the top.
func (b *board) project() {
	var placed []*cityFact
	var longitudes []float64
	north, south := math.Inf(-1), math.Inf(1)
	for i := range b.merged {
		c := &b.merged[i]
		if !c.geographic || c.X == nil {
			continue
		}
		if math.Abs(*c.Y) > 90 {
			b.warnf(c.value().Place, checkid.ImportGuess, "the latitude of %s is beyond a pole, so all positions are kept as written", quote(c.value().Text)).
				hint("correct it, or swap latitude and longitude; if they are a drawing's own, call them y and x")
			return
		}
		placed, longitudes, north, south = append(placed, c), append(longitudes, *c.X), max(north, *c.Y), min(south, *c.Y)
	}
	if len(placed) == 0 {
		if len(b.land) > 0 {
			b.warnf(b.landAt, checkid.ImportSkipped, "left out the outline, since no city has a place on the globe").
				hint(`give the cities a "latitude" and a "longitude"`)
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

// westEdge returns the least longitude, or for a board across the date line, the first after half a globe without cities.
func westEdge(longitudes []float64) float64 {
	slices.Sort(longitudes)
	for i := 1; i < len(longitudes); i++ {
		if longitudes[i]-longitudes[i-1] > 180 {
			return longitudes[i]
		}
	}
	return longitudes[0]
}
