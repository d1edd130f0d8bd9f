package layout

import (
	"math"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/maps"
)

// untangle moves single cities a short way wherever that removes a crossing or
// takes a connection off a third city. It returns a count of the faults left.
func untangle(at []geom.Point, pinned []bool, links []maps.Connection) int {
	const passes = 4
	left := 0
	for range passes {
		moved := false
		left = 0
		for city := range at {
			faults := faultsAt(city, at, links)
			if faults > 0 && !pinned[city] {
				fewer := nudge(city, faults, at, links)
				moved, faults = moved || fewer < faults, fewer
			}
			left += faults
		}
		if !moved {
			break
		}
	}
	return left
}

// nudge tries a city at spots around it, nearest first, and leaves it at the best.
func nudge(city, faults int, at []geom.Point, links []maps.Connection) int {
	const directions = 10
	home, best := at[city], at[city]
	for _, reach := range []float64{0.2, 0.45, 0.8} {
		for turn := 0; turn < directions && faults > 0; turn++ {
			at[city] = home.Add(geom.Polar(reach, 2*math.Pi*float64(turn)/directions))
			if there := faultsAt(city, at, links); there < faults {
				best, faults = at[city], there
			}
		}
	}
	at[city] = best
	return faults
}

// faultsAt weighs the crossings and near misses that a city has a part in.
func faultsAt(city int, at []geom.Point, links []maps.Connection) int {
	const cityRoom, linkRoom, nearMiss = 0.45, 0.22, 2
	faults := 0
	onLink := func(i int, l maps.Connection) {
		if i != l.From && i != l.To && at[i].Dist(at[i].Nearest(at[l.From], at[l.To])) < linkRoom {
			faults += nearMiss
		}
	}
	for i := range at {
		if i != city && at[i].Dist(at[city]) < cityRoom {
			faults += nearMiss
		}
	}
	for _, l := range links {
		if l.From != city && l.To != city {
			onLink(city, l)
			continue
		}
		for i := range at {
			onLink(i, l)
		}
		for _, other := range links {
			if geom.Crosses(at[l.From], at[l.To], at[other.From], at[other.To]) {
				faults++
			}
		}
	}
	return faults
}
