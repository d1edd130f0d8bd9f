package main

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
)

// stitch joins the halves of each piece of land that the source has cut at the date line.
func stitch(land orb.MultiPolygon) orb.MultiPolygon {
	const meet = 0.05 // degrees
	for i := 0; i < len(land); i++ {
		west := coastFromCut(land[i][0], 180)
		for j := 0; j < len(land) && west != nil; j++ {
			east := coastFromCut(land[j][0], -180)
			if i == j || east == nil || math.Abs(west[len(west)-1][1]-east[0][1]) > meet {
				continue
			}
			for _, p := range east {
				west = append(west, orb.Point{p[0] + 360, p[1]})
			}
			land[i][0] = append(west, west[0])
			return stitch(slices.Delete(land, j, j+1))
		}
	}
	return land
}

// coastFromCut returns a ring without its edge along a meridian, or nil if it has none.
func coastFromCut(ring orb.Ring, meridian float64) orb.Ring {
	onCut := func(p orb.Point) bool { return math.Abs(p[0]-meridian) < 0.002 }
	ring = ring[:len(ring)-1]
	for i, p := range ring {
		before, after := ring[(i+len(ring)-1)%len(ring)], ring[(i+1)%len(ring)]
		if onCut(before) && onCut(p) && !onCut(after) {
			coast := slices.Concat(ring[i:], ring[:i])
			for len(coast) > 2 && onCut(coast[len(coast)-2]) {
				coast = coast[:len(coast)-1]
			}
			return coast
		}
	}
	return nil
}
