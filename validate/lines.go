package validate

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// soundCrossings returns the links that cross one and that no finding has named.
func (b *board) soundCrossings(l *link) []*link {
	var crossings []*link
	for _, m := range b.drawing.crossed[l] {
		if b.drawing.sound(m) {
			crossings = append(crossings, m)
		}
	}
	return crossings
}

// tangled reports whether so many links cross that the positions as a whole mean little.
func (b *board) tangled() bool {
	const fewest = 20
	d := b.drawing
	return len(d.links) > 3*len(b.Cities) || len(d.crossed) >= fewest && 3*len(d.crossed) > 2*len(d.links)
}

// checkCrossings blames first the link that crosses most, and of equals the longest.
func (b *board) checkCrossings() {
	d := b.drawing
	if d == nil {
		return
	}
	if b.tangled() {
		for c := range d.doubtful {
			d.doubtful[c] = true
		}
		b.report(b.at(b.list("cities").Key(), "most connections cross others, so the positions do not seem to belong to this board").
			WithHint(`check that each "x" and "y" is on the right line, or delete them all to have the board laid out for you`))
		return
	}
	suspects := slices.DeleteFunc(slices.Clone(d.links), func(l *link) bool { return len(d.crossed[l]) == 0 })
	slices.SortStableFunc(suspects, func(x, y *link) int {
		return cmp.Or(len(d.crossed[y])-len(d.crossed[x]), cmp.Compare(d.length(y), d.length(x)))
	})
	for _, l := range suspects {
		crossings := b.soundCrossings(l)
		if !d.sound(l) || len(crossings) == 0 {
			continue
		}
		l.blamed = true
		what := "the one from " + b.ends(crossings[0].Connection)
		if len(crossings) > 1 {
			what += " and " + counted(len(crossings)-1, "other", "others")
		}
		b.report(b.at(l.Node, "on the drawing, the connection from %s crosses %s", b.ends(l.Connection), what).
			WithHint("check the cities at the ends of both, and their positions").WithRelated(crossings[0].Node, "the connection that it crosses"))
	}
}

func (b *board) checkThroughCity() {
	d := b.drawing
	if d == nil {
		return
	}
	for _, l := range d.links {
		for c := 0; c < len(b.Cities) && d.sound(l); c++ {
			if d.liesOn(c, l.From, l.To) && d.trusted(c) {
				l.blamed = true
				b.report(b.at(l.Node, "the connection from %s runs through %q on the drawing", b.ends(l.Connection), b.id(c)).
					WithHint("if it stops at %q, replace it by its two halves; if not, move that city aside", b.id(c)).WithRelated(b.idNode(c), "the city in the way"))
			}
		}
	}
}

func (b *board) checkMissingLinks() {
	const mostReported = 10
	d := b.drawing
	if d == nil || len(d.links) < fewestForStatistics {
		return
	}
	nearest := make([]int, len(b.Cities))
	for c := range nearest {
		nearest[c] = d.nearest(c)
	}
	fit := b.citiesWhere(func(c int) bool { return d.trusted(c) && !b.loose[c] && len(b.touching[c]) > 0 })
	for i, x := range fit {
		for _, y := range fit[:i] {
			if d.distance(x, y) > 1.5*d.usual || b.joins(x, y) || !b.seemNeighbours(x, y, nearest) || b.blocked(x, y) {
				continue
			}
			b.report(b.at(b.idNode(x), "%q and %q are neighbours on the drawing, but have no connection", b.id(x), b.id(y)).
				WithHint("if the board joins them, add the connection; free ones are easily left out, and are written with a cost of 0").
				WithRelated(b.idNode(y), "its neighbour"))
			if b.shown[b.rule.ID] >= mostReported {
				return
			}
		}
	}
}

// seemNeighbours tells a forgotten connection from a bay or a mountain range. The
// bounds are fitted to the built-in boards, where a gap that is meant has a long
// way round, and a forgotten connection leaves a short one.
func (b *board) seemNeighbours(x, y int, nearest []int) bool {
	const (
		shortestShare = 0.035 // of the board's links, by length
		veryClose     = 0.57
		shortWayRound = 1.7
		fairWayRound  = 2.4
	)
	d := b.drawing
	gap := d.distance(x, y)
	if float64(sort.SearchFloat64s(d.lengths, gap*1.0001)) < shortestShare*float64(len(d.lengths)) {
		return true
	}
	if nearest[x] != y && nearest[y] != x {
		return false
	}
	around, throughTwin := b.wayRound(x, y)
	deadEnd := min(len(b.touching[x]), len(b.touching[y])) == 1
	return nearest[x] == y && nearest[y] == x && (around < fairWayRound*gap || deadEnd && b.Cities[x].Region == b.Cities[y].Region) ||
		!throughTwin && (gap < veryClose*d.usual || around < shortWayRound*gap)
}

// wayRound returns the shortest drawn route between two cities by way of one
// other, and whether any such route has a free half.
func (b *board) wayRound(x, y int) (length float64, throughTwin bool) {
	length = math.Inf(1)
	for _, first := range b.touching[x] {
		second := b.byPair[pairOf(first.other(x), y)]
		if second != nil && b.drawing.placed(first.other(x)) {
			length = min(length, b.drawing.length(first)+b.drawing.length(second))
			throughTwin = throughTwin || b.drawing.rate > 0 && (first.Cost == 0 || second.Cost == 0)
		}
	}
	return length, throughTwin
}

// blocked reports whether a connection between two cities would cross another or
// run through a city.
func (b *board) blocked(x, y int) bool {
	d := b.drawing
	return slices.ContainsFunc(d.links, func(l *link) bool { return d.crosses(x, y, l) }) ||
		len(b.citiesWhere(func(c int) bool { return d.liesOn(c, x, y) })) > 0
}
