package draw

import (
	"math"
	"slices"

	"github.com/gridwright/gridwright/internal/geom"
)

// chop cuts a run into short pieces. Filling costs the area of a bounding box, so
// a long slanting line is far cheaper in pieces; round ends hide the joints.
func chop(run []geom.Point, width float64) [][]geom.Point {
	longest := max(96, 4*width)
	var pieces [][]geom.Point
	piece, length := []geom.Point{run[0]}, 0.0
	for i, to := range run[1:] {
		from := run[i]
		distance := from.Dist(to)
		steps := math.Ceil(distance/longest - 1e-6)
		for k := 1.0; k <= steps; k++ {
			if length > longest {
				pieces, piece, length = append(pieces, piece), []geom.Point{piece[len(piece)-1]}, 0
			}
			piece, length = append(piece, from.Lerp(to, k/steps)), length+distance/steps
		}
	}
	return append(pieces, piece)
}

// widen returns the outline of a stroke: out along one side and back along the
// other, rounding each outer corner, which the two ends also are.
func widen(run []geom.Point, radius float64) []geom.Point {
	if len(run) == 1 {
		return Circle(run[0], radius).flatten()[0]
	}
	back := slices.Clone(run[1 : len(run)-1])
	slices.Reverse(back)
	trip := slices.Concat(run, back)
	var loop []geom.Point
	for i, at := range trip {
		in, out := at.Sub(trip[(i+len(trip)-1)%len(trip)]).Unit(), trip[(i+1)%len(trip)].Sub(at).Unit()
		turn := math.Atan2(in.Cross(out), in.Dot(out))
		if i == 0 || i == len(run)-1 {
			turn = math.Pi
		}
		side := in.Perp().Mul(-radius)
		if turn < 0 {
			loop = append(loop, at.Add(side), at, at.Sub(out.Perp().Mul(radius)))
			continue
		}
		steps := 1 + math.Floor(turn*(1+math.Sqrt(radius)))
		for k := 0.0; k <= steps; k++ {
			sin, cos := math.Sincos(turn * k / steps)
			loop = append(loop, at.Add(side.Mul(cos)).Add(side.Perp().Mul(sin)))
		}
	}
	return loop
}
