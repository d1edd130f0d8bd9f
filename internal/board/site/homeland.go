package site

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/geo"
	"github.com/paulmach/orb/planar"

	"github.com/gridwright/gridwright/internal/board/atlas"
)

// piece is a mainland or an island, with its shares of the country's people and area.
type piece struct {
	polygon      orb.Polygon
	bound        orb.Bound
	people, area float64
}

// homeland leaves out the parts of a country that are too far off to share a board with the
// rest. The more people live on a part, the more it may enlarge the board.
func homeland(land orb.MultiPolygon, towns []atlas.Town) orb.MultiPolygon {
	const large, populous, closeBy, inSight = 0.008, 0.1, 0.25, 60_000
	pieces, size := piecesOf(land, towns)
	kept, rest := pieces[:1:1], pieces[1:]
	frame := pieces[0].bound
	belongs := func(p piece, room float64) bool { return span(frame.Union(p.bound)) <= span(frame)*(1+room+6*p.people) }
	for i := 0; i < len(rest); i++ {
		p := rest[i]
		touches := func(q piece) bool { return gap(p, q) < max(closeBy*size, inSight) }
		if p.people > populous || p.area > large && (belongs(p, 0.15) || p.people > 0 && slices.ContainsFunc(kept, touches)) {
			kept, rest, frame = append(kept, p), slices.Delete(rest, i, i+1), frame.Union(p.bound)
			i = -1 // the frame has grown, and so may take in what was passed over
		}
	}
	var home orb.MultiPolygon
	for _, p := range append(kept, slices.DeleteFunc(rest, func(p piece) bool { return !belongs(p, 0.05) })...) {
		home = append(home, p.polygon)
	}
	return home
}

// piecesOf returns the pieces, the most peopled first, and the side in metres of a square as large as all.
func piecesOf(land orb.MultiPolygon, towns []atlas.Town) ([]piece, float64) {
	const metresPerDegree = 111_200
	var pieces []piece
	people, total := 1.0, 0.0
	for _, polygon := range land {
		p := piece{polygon: polygon, bound: polygon.Bound(), area: area(polygon)}
		for _, t := range towns[:min(len(towns), 300)] {
			if p.holds(t) {
				p.people += float64(t.People)
			}
		}
		pieces, people, total = append(pieces, p), people+p.people, total+p.area
	}
	slices.SortStableFunc(pieces, func(p, q piece) int { return cmp.Or(cmp.Compare(q.people, p.people), cmp.Compare(q.area, p.area)) })
	towards(pieces[0].bound.Center(), land)
	for i := range pieces {
		p := &pieces[i]
		p.bound, p.people, p.area = p.polygon.Bound(), p.people/people, p.area/total
	}
	return pieces, math.Sqrt(total) * metresPerDegree
}

// holds allows for a port that the simplified coast leaves just offshore.
func (p piece) holds(t atlas.Town) bool {
	const offshore = 0.02 // degrees
	at := nearTo(p.bound.Center(), t.At)
	return p.bound.Pad(offshore).Contains(at) &&
		(planar.PolygonContains(p.polygon, at) || planar.DistanceFrom(p.polygon, at) < offshore)
}

func span(b orb.Bound) float64 {
	return math.Hypot((b.Right()-b.Left())*math.Cos(b.Center()[1]*math.Pi/180), b.Top()-b.Bottom())
}

// gap returns roughly the metres between the coasts of two pieces.
func gap(p, q piece) float64 {
	const samples = 80
	least := math.Inf(1)
	a, b := p.polygon[0], q.polygon[0]
	for i := 0; i < len(a); i += len(a)/samples + 1 {
		for j := 0; j < len(b); j += len(b)/samples + 1 {
			least = min(least, geo.Distance(a[i], b[j]))
		}
	}
	return least
}
