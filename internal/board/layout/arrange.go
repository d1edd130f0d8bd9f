package layout

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/maps"
)

// Pieces is what must fit on a board, in millimetres.
type Pieces struct {
	// Cities holds the pads that each city covers, relative to its position.
	Cities [][]geom.Pad
	// Costs holds the pad of each connection's cost, around the origin. One without
	// a radius is not shown.
	Costs []geom.Pad
	// Rooms are the widths and heights to choose from. A board with too many
	// cities for any grows beyond them.
	Rooms []geom.Point
	// Ground holds the outline or artwork, in the map's units. It is nil if there is none.
	Ground *geom.Rect
}

// Plan is where everything goes, in millimetres.
type Plan struct {
	Cities []geom.Point
	// Lines holds the course of each connection, which bends where a city is in the way.
	Lines [][]geom.Point
	// Costs holds the middle of each connection's cost, which lies on its line.
	Costs []geom.Point
	// Bounds holds all the pieces.
	Bounds geom.Rect
	// Spacing is the typical distance from a city to its nearest neighbour.
	Spacing float64
	// Crowded lists the connections whose cost found no free spot.
	Crowded []int
	// Clear tells that nothing overlaps.
	Clear bool
	// Place takes a point of the map to the board, and lets it give way as the cities near it did.
	Place func(geom.Point) geom.Point
	// Scale is the millimetres in a unit of a map with [Pieces.Ground].
	Scale float64
}

// CityPitch is the distance in millimetres at which two cities leave room for a cost between them.
const CityPitch = 54

// The distances that shape a board, in millimetres.
const (
	leastSpacing = 30  // to a typical city's nearest neighbour, below which the board outgrows its room
	grownSpacing = 56  // on such a board
	mostSpacing  = 95  // above which a small map stops being enlarged
	widestVoid   = 500 // an empty band across the board
	longestSide  = 100_000
	cityGap      = 3.0
	lineGap      = 3.5 // between a city and the middle of a line that passes it
	costGap      = 0.8
)

// Arrange scales a map to its room, eases crowded cities apart and places the
// costs. While some cost has no free spot, it tries again on a larger board.
func Arrange(ctx context.Context, m *maps.Map, pieces Pieces) (*Plan, error) {
	const growth, mostTries, hopeless = 1.12, 6, 60
	start := Positions(withoutHeaps(m))
	best, err := fit(ctx, m, pieces, start)
	if err != nil {
		return nil, err
	}
	scale := best.scale
	for try := 0; try < mostTries && best.faults > 0 && best.faults < hopeless; try++ {
		scale = scale.Mul(growth)
		next, err := attempt(ctx, m, pieces, start, scale)
		if err != nil {
			return nil, err
		}
		if next.faults < best.faults {
			best = next
		}
	}
	best.Clear = best.faults == 0
	return &best.Plan, nil
}

// withoutHeaps returns a copy of a map in which cities count as unplaced if several
// share one spot, which is a placeholder such as 0, 0. Two are twins, and are eased apart.
func withoutHeaps(m *maps.Map) *maps.Map {
	const heap = 3
	onSpot := map[geom.Point]int{}
	for _, c := range m.Cities {
		if c.Placed {
			onSpot[geom.Pt(c.X, c.Y)]++
		}
	}
	spread := *m
	spread.Cities = slices.Clone(m.Cities)
	for i, c := range spread.Cities {
		spread.Cities[i].Placed = c.Placed && onSpot[geom.Pt(c.X, c.Y)] < min(heap, len(m.Cities))
	}
	return &spread
}

// fit makes the attempt that fills the best of the rooms. A crowded map is also
// stretched a little, in the direction that has room to spare.
func fit(ctx context.Context, m *maps.Map, pieces Pieces, start []geom.Point) (*board, error) {
	if pieces.Ground != nil {
		return fitGround(ctx, m, pieces, start)
	}
	const corrections, piece, mostStretch, crowded, hopeless = 5, 40, 1.16, 62, 1.25
	box, apart := geom.Bounds(start...), cmp.Or(spacing(start), 1)
	fill := func(room geom.Point) geom.Point { return geom.Pt((room.X-piece)/box.W(), (room.Y-piece)/box.H()) }
	even := func(scale geom.Point) float64 { return min(scale.X, scale.Y, mostSpacing/apart) }
	room := slices.MaxFunc(pieces.Rooms, func(a, b geom.Point) int { return cmp.Compare(even(fill(a)), even(fill(b))) })
	want := fill(room)
	if even(want)*apart < leastSpacing {
		return attempt(ctx, m, pieces, start, geom.Pt(1, 1).Mul(grownSpacing/apart))
	}
	stretch := min(max(crowded/(even(want)*apart), 1), mostStretch)
	for try := 0; ; try++ {
		most := even(want) * stretch
		scale := geom.Pt(min(want.X, most), min(want.Y, most))
		b, err := attempt(ctx, m, pieces, start, scale)
		if err != nil {
			return nil, err
		}
		overX, overY := b.Bounds.W()/room.X, b.Bounds.H()/room.Y
		if max(overX, overY) <= 1 || max(overX, overY) > hopeless || try == corrections {
			return b, nil
		}
		// Eased cities give way less than the scale does, so correct by a little more.
		if overX > 1 {
			want.X = scale.X / (overX * overX * 1.003)
		}
		if overY > 1 {
			want.Y = scale.Y / (overY * overY * 1.003)
		}
	}
}

// board is one attempt at a plan.
type board struct {
	Plan
	links  []maps.Connection
	bends  [][]geom.Point
	pieces Pieces
	// reach is how far each city's pads extend from its position.
	reach []float64
	scale geom.Point
	// faults counts the overlaps that remain.
	faults int
}

// resize gives the board pieces at a fraction of their size.
func (b *board) resize(full Pieces, size float64) {
	b.pieces, b.reach = Pieces{}, nil
	for _, pad := range full.Costs {
		b.pieces.Costs = append(b.pieces.Costs, pad.Mul(size))
	}
	for _, pads := range full.Cities {
		var scaled []geom.Pad
		reach := 0.0
		for _, pad := range pads {
			pad = pad.Mul(size)
			scaled = append(scaled, pad)
			for _, corner := range pad.Core.Corners() {
				reach = max(reach, corner.Len()+pad.Radius)
			}
		}
		b.pieces.Cities, b.reach = append(b.pieces.Cities, scaled), append(b.reach, reach)
	}
}

func attempt(ctx context.Context, m *maps.Map, pieces Pieces, start []geom.Point, scale geom.Point) (*board, error) {
	b := &board{links: m.Connections, bends: bendsOf(m), scale: scale}
	for _, p := range start {
		b.Cities = append(b.Cities, geom.Pt(p.X*scale.X, p.Y*scale.Y))
	}
	if pieces.Ground == nil {
		closeVoids(b.Cities, func(p *geom.Point) *float64 { return &p.X })
		closeVoids(b.Cities, func(p *geom.Point) *float64 { return &p.Y })
	}
	uneased := slices.Clone(b.Cities)
	if box := geom.Bounds(b.Cities...); max(box.W(), box.H()) > longestSide {
		return nil, fmt.Errorf("this board would be %.0f by %.0f m, and the most is %d m a side; bring the far-off cities closer",
			box.W()/1000, box.H()/1000, longestSide/1000)
	}
	b.ease(ctx, pieces)
	b.follow(start, uneased)
	b.route(ctx)
	b.placeCosts(ctx)
	b.Spacing = cmp.Or(spacing(b.Cities), mostSpacing)
	b.Bounds = geom.Bounds(slices.Concat(b.Cities, slices.Concat(b.Lines...))...)
	if pieces.Ground != nil {
		box := groundBox(pieces, start)
		b.Bounds = b.Bounds.Union(geom.Bounds(box.Min.Mul(scale.X), box.Max.Mul(scale.X)))
	}
	for i, pads := range pieces.Cities {
		for _, pad := range pads {
			b.Bounds = b.Bounds.Union(pad.Move(b.Cities[i]).Bounds())
		}
	}
	for i, at := range b.Costs {
		b.Bounds = b.Bounds.Union(pieces.Costs[i].Move(at).Bounds())
	}
	return b, ctx.Err()
}

// spacing returns the median distance to the nearest city on another spot, or 0.
func spacing(at []geom.Point) float64 {
	const sameSpot = 1e-12
	var nearest []float64
	for _, p := range at {
		least := math.Inf(1)
		for _, q := range at {
			if d := p.Sub(q); d.Dot(d) > sameSpot && d.Dot(d) < least {
				least = d.Dot(d)
			}
		}
		if !math.IsInf(least, 1) {
			nearest = append(nearest, math.Sqrt(least))
		}
	}
	if len(nearest) == 0 {
		return 0
	}
	slices.Sort(nearest)
	return nearest[(len(nearest)-1)/2]
}

// closeVoids narrows wide empty bands along one axis, so that a mistyped
// coordinate does not make a board of kilometres.
func closeVoids(at []geom.Point, axis func(*geom.Point) *float64) {
	values := make([]*float64, len(at))
	for i := range at {
		values[i] = axis(&at[i])
	}
	slices.SortFunc(values, func(a, b *float64) int { return cmp.Compare(*a, *b) })
	var was, is float64
	for i, v := range values {
		if i > 0 {
			is += min(*v-was, widestVoid)
		}
		was, *v = *v, is
	}
}

// cityGapTo returns the space between a city and a pad.
func (b *board) cityGapTo(city int, pad geom.Pad) float64 {
	least := math.Inf(1)
	pad = pad.Move(b.Cities[city].Mul(-1))
	for _, own := range b.pieces.Cities[city] {
		least = min(least, own.Gap(pad))
	}
	return least
}

// cityGapToLine returns the space between a city and a segment, or any large
// figure if that is plainly more than [lineGap].
func (b *board) cityGapToLine(city int, from, to geom.Point) float64 {
	least, at := math.Inf(1), b.Cities[city]
	if at.Dist(at.Nearest(from, to)) < b.reach[city]+lineGap {
		for _, own := range b.pieces.Cities[city] {
			least = min(least, own.GapToLine(from.Sub(at), to.Sub(at)))
		}
	}
	return least
}
