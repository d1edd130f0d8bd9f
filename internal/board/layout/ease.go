package layout

import (
	"context"
	"math"

	"github.com/gridwright/gridwright/internal/geom"
)

// longLine is the length beyond which a connection does not push cities aside: it
// passes so many that they could not all give way.
const longLine = 320

// ease pushes cities apart, as little as will do, until none overlaps another,
// each connection shows enough line for its cost, and lines pass clear of cities.
// The pieces swell to their size by stages: at full size at once, a tight cluster
// would burst and its cities would change places.
func (b *board) ease(ctx context.Context, full Pieces) {
	const stages, roundsPerStage, lastRounds, roundsWithoutLines = 24, 8, 120, 400
	for stage := 1; stage < stages; stage++ {
		b.resize(full, float64(stage)/stages)
		b.settle(ctx, roundsPerStage, true)
	}
	b.resize(full, 1)
	if b.settle(ctx, lastRounds, true) || b.settle(ctx, roundsWithoutLines, false) {
		return
	}
	b.pairs(b.cityCells(), func(_, _ int, gap float64) {
		if gap < 0 {
			b.faults++
		}
	})
}

// settle pushes for some rounds, and reports whether all came to rest.
func (b *board) settle(ctx context.Context, rounds int, withLines bool) bool {
	const atRest = 0.02
	for round := 0; round < rounds && ctx.Err() == nil; round++ {
		index := b.cityCells()
		push := b.separate(index)
		if !b.tangled() {
			push = max(push, b.lengthen())
		}
		if !b.tangled() && withLines {
			push = max(push, b.clearLines(index))
		}
		if push < atRest {
			return true
		}
	}
	return false
}

// tangled tells that there are far more connections than can lie flat, so that
// making room for them all is hopeless.
func (b *board) tangled() bool { return len(b.links) > 4*len(b.Cities) }

// pairs visits the cities that are closer than [cityGap].
func (b *board) pairs(index cells, visit func(i, j int, gap float64)) {
	var near []int32
	for i := range b.Cities {
		near = index.near(geom.Bounds(b.Cities[i]).Grow(b.reach[i]+cityGap), near)
		for _, other := range near {
			j := int(other)
			if j <= i || b.Cities[i].Dist(b.Cities[j]) > b.reach[i]+b.reach[j]+cityGap {
				continue
			}
			gap := math.Inf(1)
			for _, pad := range b.pieces.Cities[j] {
				gap = min(gap, b.cityGapTo(i, pad.Move(b.Cities[j])))
			}
			if gap < cityGap {
				visit(i, j, gap)
			}
		}
	}
}

// separate, like the other steps of easing, returns its largest push.
func (b *board) separate(index cells) (most float64) {
	b.pairs(index, func(i, j int, gap float64) {
		b.part(i, j, cityGap-gap)
		most = max(most, cityGap-gap)
	})
	return most
}

// part moves two cities further apart.
func (b *board) part(i, j int, by float64) {
	away := b.Cities[j].Sub(b.Cities[i])
	if away.Len() < 1e-6 {
		away = geom.Polar(1, float64(i+7*j)) // any direction will do, but not the same for all
	}
	away = away.Unit().Mul(by * 0.6)
	b.Cities[i], b.Cities[j] = b.Cities[i].Sub(away), b.Cities[j].Add(away)
}

// lengthen makes room on each connection for its cost, and a stub of line each side.
func (b *board) lengthen() (most float64) {
	const stub, bare = 2.2, 3
	for i, l := range b.links {
		from, to, cost := b.Cities[l.From], b.Cities[l.To], b.pieces.Costs[i]
		cost.Radius = max(cost.Radius, bare)
		if from.Dist(to) > b.reach[l.From]+b.reach[l.To]+cost.Bounds().W()+cost.Bounds().H()+2*stub {
			continue
		}
		first, last := b.clearOf(l.From, to, cost, stub), from.Dist(to)-b.clearOf(l.To, from, cost, stub)
		if lack := first - last; lack > 0 {
			b.part(l.From, l.To, lack)
			most = max(most, lack)
		}
	}
	return most
}

// clearOf returns how far from a city, towards a point, a pad must be to leave a gap.
func (b *board) clearOf(city int, towards geom.Point, pad geom.Pad, gap float64) float64 {
	at := b.Cities[city]
	direction := towards.Sub(at).Unit()
	// Coming in from outside by the spare distance each time can never overshoot.
	distance := b.reach[city] + pad.Bounds().W() + gap
	for range 12 {
		spare := b.cityGapTo(city, pad.Move(at.Add(direction.Mul(distance)))) - gap
		distance -= spare
		if spare < 0.01 {
			break
		}
	}
	return distance
}

// clearLines moves cities and the lines that graze them away from each other.
func (b *board) clearLines(index cells) (most float64) {
	var near []int32
	for i, l := range b.links {
		if len(b.bends[i]) > 0 || b.Cities[l.From].Dist(b.Cities[l.To]) > longLine {
			continue
		}
		near = index.near(geom.Bounds(b.Cities[l.From], b.Cities[l.To]).Grow(lineGap), near)
		for _, other := range near {
			city, from, to := int(other), b.Cities[l.From], b.Cities[l.To]
			if city == l.From || city == l.To {
				continue
			}
			lack := lineGap - b.cityGapToLine(city, from, to)
			if lack <= 0 {
				continue
			}
			away := to.Sub(from).Perp().Unit().Mul(min(lack, 4) * 0.6)
			if away.Dot(b.Cities[city].Sub(from)) < 0 {
				away = away.Mul(-1)
			}
			share := from.Dist(b.Cities[city].Nearest(from, to)) / max(from.Dist(to), 1e-9)
			b.Cities[city] = b.Cities[city].Add(away)
			b.Cities[l.From], b.Cities[l.To] = from.Sub(away.Mul((1-share)/2)), to.Sub(away.Mul(share/2))
			most = max(most, lack)
		}
	}
	return most
}
