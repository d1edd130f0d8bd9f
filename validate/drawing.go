package validate

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridwright/gridwright/maps"
)

// drawing is the geometry of a board. Files choose their own unit, so every
// bound on a distance is a share of the usual length of a connection.
type drawing struct {
	cities []maps.City
	// links are the straight ones with a position at both ends.
	links []*link
	// lengths holds theirs in ascending order, and usual the median.
	lengths []float64
	usual   float64
	// rate is the median cost of a unit of length, or 0 if lengths do not predict costs.
	rate float64
	// crossed lists the links that cross each link.
	crossed map[*link][]*link
	// doubtful marks the cities whose position a finding has questioned.
	doubtful []bool
}

func newDrawing(b *board) *drawing {
	d := &drawing{cities: b.Cities, crossed: map[*link][]*link{}, doubtful: make([]bool, len(b.Cities))}
	for _, l := range b.links {
		// A line that bends or flies is free to avoid, or to cross, what lies between its ends.
		straight := l.Node.Get("via") == nil && l.Node.Get("kind").Str() != "air"
		if straight && d.placed(l.From, l.To) {
			d.links = append(d.links, l)
			d.lengths = append(d.lengths, d.length(l))
		}
	}
	if len(d.links) == 0 {
		return nil
	}
	d.usual, d.rate = median(d.lengths), d.measureRate()
	// A board with more links than can lie flat has crossings everywhere.
	if len(d.links) <= 3*len(b.Cities) {
		d.findCrossings()
	}
	return d
}

func (d *drawing) measureRate() float64 {
	var rates []float64
	for _, l := range d.links {
		if length := d.length(l); l.Cost > 0 && length > 0 {
			rates = append(rates, float64(l.Cost)/length)
		}
	}
	if len(rates) < fewestForStatistics {
		return 0
	}
	// On the built-in boards, the middle half of the rates lies within a factor of 1.7.
	const widestSpread = 2.2
	if rate := median(rates); rates[len(rates)*3/4] <= widestSpread*rates[len(rates)/4] {
		return rate
	}
	return 0
}

// offRate reports whether a link's cost is far from what its length suggests.
// A short link may well be free.
func (d *drawing) offRate(l *link) bool {
	fair, cost := d.rate*d.length(l), float64(l.Cost)
	return d.rate > 0 && (cost > dearestForLength*fair && cost-fair > d.rate*d.usual/2 || cost < cheapestForLength*fair && d.length(l) > d.usual)
}

// findCrossings sweeps from left to right, so that only links whose spans overlap are compared.
func (d *drawing) findCrossings() {
	left := func(l *link) float64 { return min(d.cities[l.From].X, d.cities[l.To].X) }
	sorted := slices.SortedStableFunc(slices.Values(d.links), func(x, y *link) int { return cmp.Compare(left(x), left(y)) })
	for i, l := range sorted {
		right := max(d.cities[l.From].X, d.cities[l.To].X)
		for _, m := range sorted[i+1:] {
			if left(m) > right {
				break
			}
			if d.crosses(l.From, l.To, m) {
				d.crossed[l], d.crossed[m] = append(d.crossed[l], m), append(d.crossed[m], l)
			}
		}
	}
}

// crosses reports whether a line between two cities would cut a link.
func (d *drawing) crosses(a, b int, l *link) bool {
	return !l.touches(a) && !l.touches(b) &&
		d.side(a, b, l.From)*d.side(a, b, l.To) < 0 && d.side(l.From, l.To, a)*d.side(l.From, l.To, b) < 0
}

// side is twice the signed area of a triangle of cities. The conversions keep
// processors that fuse multiplication and addition from giving other answers.
func (d *drawing) side(a, b, c int) float64 {
	p, q, r := &d.cities[a], &d.cities[b], &d.cities[c]
	return float64((q.X-p.X)*(r.Y-p.Y)) - float64((q.Y-p.Y)*(r.X-p.X))
}

// liesOn reports whether a city is drawn on top of the line between two others.
func (d *drawing) liesOn(city, a, b int) bool {
	const nearest = 0.1 // the built-in boards keep 0.16
	p, q, r := &d.cities[a], &d.cities[b], &d.cities[city]
	if !r.Placed || city == a || city == b || (r.X-p.X)*(q.X-p.X)+(r.Y-p.Y)*(q.Y-p.Y) <= 0 || (r.X-q.X)*(p.X-q.X)+(r.Y-q.Y)*(p.Y-q.Y) <= 0 {
		return false
	}
	return math.Abs(d.side(a, b, city)) < nearest*d.usual*d.distance(a, b)
}

func (d *drawing) placed(cities ...int) bool {
	return !slices.ContainsFunc(cities, func(c int) bool { return !d.cities[c].Placed })
}

// trusted reports whether cities have positions that no finding has questioned.
func (d *drawing) trusted(cities ...int) bool {
	return !slices.ContainsFunc(cities, func(c int) bool { return !d.cities[c].Placed || d.doubtful[c] })
}

// sound reports whether a link is fit to be judged by how it is drawn.
func (d *drawing) sound(l *link) bool { return !l.blamed && d.trusted(l.From, l.To) }

func (d *drawing) distance(a, b int) float64 {
	dx, dy := d.cities[a].X-d.cities[b].X, d.cities[a].Y-d.cities[b].Y
	return math.Sqrt(float64(dx*dx) + float64(dy*dy))
}

func (d *drawing) length(l *link) float64 { return d.distance(l.From, l.To) }

// nearest returns the city drawn closest to one, or -1.
func (d *drawing) nearest(city int) int {
	best, least := -1, math.Inf(1)
	for c := range d.cities {
		if distance := d.distance(city, c); c != city && distance < least && d.trusted(c) {
			best, least = c, distance
		}
	}
	return best
}
