package layout

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/maps"
)

// fitGround makes the attempt for a map with an outline or artwork, which must keep its
// proportions. It fills the best of the rooms, or outgrows it if the cities need that.
func fitGround(ctx context.Context, m *maps.Map, pieces Pieces, start []geom.Point) (*board, error) {
	const mostGrowth, tightest = 1.8, 36
	box, apart := groundBox(pieces, start), cmp.Or(spacing(start), 1)
	fill := 0.0
	for _, room := range pieces.Rooms {
		fill = max(fill, min((room.X-30)/box.W(), (room.Y-30)/box.H()))
	}
	scale := min(fill, 2*mostSpacing/apart)
	if scale*apart < CityPitch-3 {
		scale = max(min(CityPitch/apart, mostGrowth*fill), tightest/apart)
	}
	return attempt(ctx, m, pieces, start, geom.Pt(scale, scale))
}

// groundBox holds the cities and as much of the ground as lies within their own span of them.
func groundBox(pieces Pieces, start []geom.Point) geom.Rect {
	cities := geom.Bounds(start...)
	near := cities.Grow(max(cities.W(), cities.H(), 1))
	return cities.Union(geom.Bounds(near.Clamp(pieces.Ground.Min), near.Clamp(pieces.Ground.Max)))
}

// follow makes the ground and the bends of lines give way as the cities did when they were eased.
func (b *board) follow(start, uneased []geom.Point) {
	const reach = 1.2 * CityPitch
	var from, to geom.Point // a city before and after scaling, which may also have moved the whole board
	if len(start) > 0 {
		from, to = start[0], uneased[0]
	}
	scaled := func(p geom.Point) geom.Point { return to.Add(geom.Pt((p.X-from.X)*b.scale.X, (p.Y-from.Y)*b.scale.Y)) }
	warp := Warp(mapped(start, scaled), b.Cities, reach)
	b.Scale, b.Place = b.scale.X, func(p geom.Point) geom.Point { return warp(scaled(p)) }
}

// bent returns a smooth line through some points, in steps of about even length.
func bent(points []geom.Point) []geom.Point {
	const step, mostSteps = 4, 60
	line := points[:1:1]
	for i := 1; i < len(points); i++ {
		from, to := points[i-1], points[i]
		length := from.Dist(to)
		out := from.Add(to.Sub(points[max(i-2, 0)]).Unit().Mul(length / 3))
		in := to.Sub(points[min(i+1, len(points)-1)].Sub(from).Unit().Mul(length / 3))
		steps := min(math.Floor(length/step)+1, mostSteps)
		for k := 1.0; k <= steps; k++ {
			t := k / steps
			middle := out.Lerp(in, t)
			line = append(line, from.Lerp(out, t).Lerp(middle, t).Lerp(middle.Lerp(in.Lerp(to, t), t), t))
		}
	}
	return line
}

// course returns the line of a connection that has bends of its own, or nil. A bend
// far off the board is brought to its edge.
func (b *board) course(link int) []geom.Point {
	if len(b.bends[link]) == 0 {
		return nil
	}
	l, near := b.links[link], geom.Bounds(b.Cities...).Grow(widestVoid)
	bends := mapped(b.bends[link], func(p geom.Point) geom.Point { return near.Clamp(b.Place(p)) })
	return bent(slices.Concat([]geom.Point{b.Cities[l.From]}, bends, []geom.Point{b.Cities[l.To]}))
}

// bendsOf returns each connection's bends, which mean nothing unless its cities are placed.
func bendsOf(m *maps.Map) [][]geom.Point {
	const most = 32
	bends := make([][]geom.Point, len(m.Connections))
	for i, c := range m.Connections {
		if m.Cities[c.From].Placed && m.Cities[c.To].Placed {
			all := Bends(c)
			bends[i] = all[:min(len(all), most)]
		}
	}
	return bends
}

// Wound returns rings that run clockwise, but for those around holes, which run the other way.
func Wound(rings [][]geom.Point) [][]geom.Point {
	rings = Largest(rings, len(rings), 0)
	areas := make([]*geom.Area, len(rings))
	for i, ring := range rings {
		areas[i] = geom.NewArea(rings[i : i+1])
		inside, hole := within(ring, areas[i]), false
		for j, outer := range areas[:i] {
			if outer.Holds(inside) && geom.Bounds(rings[j]...).Grow(1).Holds(geom.Bounds(ring...)) {
				hole = !hole
			}
		}
		if (geom.Winding(ring) < 0) != hole {
			rings[i] = slices.Clone(ring)
			slices.Reverse(rings[i])
		}
	}
	return rings
}

// within returns a point well inside a ring, if it finds one.
func within(ring []geom.Point, area *geom.Area) geom.Point {
	for i := range len(ring) / 2 {
		p := ring[i].Lerp(ring[i+len(ring)/2], 0.5)
		if area.Holds(p) {
			return p
		}
	}
	return ring[0].Add(ring[1]).Add(ring[2]).Mul(1.0 / 3)
}

// ShareLand gives each part of a real land to a region, and leaves the coast to whoever draws it.
func ShareLand(m *maps.Map, plan *Plan) *Land {
	s := newSurvey(m, plan)
	for i := range s.owner {
		if s.nearest[i] < 4*leastReach {
			continue
		}
		// Beyond the sway of every city, the nearest has it.
		s.nearest[i] = math.Inf(1)
		for city, at := range plan.Cities {
			distance := s.warped[i].Dist(at)
			if distance < s.nearest[i] {
				s.nearest[i], s.owner[i] = distance, m.Cities[city].Region
			}
		}
	}
	return s.Land
}
