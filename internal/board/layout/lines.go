package layout

import (
	"context"
	"math"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/maps"
)

// route gives each connection its course: through its bends, or straight, or else the
// gentlest bow that misses the other cities. Repeats of a connection bow apart.
func (b *board) route(ctx context.Context) {
	const bowStep, mostSteps = 7.0, 8
	index := b.cityCells()
	repeats := map[[2]int]int{}
	searches := 300 // beyond so many, the map is a tangle that bows will not help
	b.Lines = make([][]geom.Point, len(b.links))
	for i, l := range b.links {
		b.Lines[i] = b.course(i)
		if b.Lines[i] != nil {
			continue
		}
		from, to := b.Cities[l.From], b.Cities[l.To]
		pair := [2]int{min(l.From, l.To), max(l.From, l.To)}
		base := 2.5 * bowStep * swing(repeats[pair]%(2*mostSteps))
		if l.From > l.To {
			base = -base
		}
		repeats[pair]++
		b.Lines[i] = bow(from, to, base)
		if searches == 0 || ctx.Err() != nil {
			continue
		}
		fewest := b.citiesHit(index, l, b.Lines[i])
		if fewest > 0 {
			searches--
		}
		for step := 1; step <= 2*mostSteps && fewest > 0; step++ {
			line := bow(from, to, base+bowStep*swing(step))
			if hit := b.citiesHit(index, l, line); hit < fewest {
				b.Lines[i], fewest = line, hit
			}
		}
	}
}

// swing runs 0, 1, -1, 2, -2 and so on.
func swing(n int) float64 {
	if n%2 == 0 {
		return float64(-n / 2)
	}
	return float64((n + 1) / 2)
}

// bow returns a parabola whose middle lies a depth to one side of the straight line.
func bow(from, to geom.Point, depth float64) []geom.Point {
	const pieces = 20
	if depth == 0 {
		return []geom.Point{from, to}
	}
	side := to.Sub(from).Perp().Unit().Mul(4 * depth)
	line := make([]geom.Point, pieces+1)
	for i := range line {
		t := float64(i) / pieces
		line[i] = from.Lerp(to, t).Add(side.Mul(t * (1 - t)))
	}
	return line
}

func (b *board) citiesHit(index cells, l maps.Connection, line []geom.Point) int {
	hit := 0
	for _, other := range index.near(geom.Bounds(line...).Grow(lineGap), nil) {
		city := int(other)
		for i := 1; i < len(line) && city != l.From && city != l.To; i++ {
			if b.cityGapToLine(city, line[i-1], line[i]) < lineGap-1 {
				hit++
				break
			}
		}
	}
	return hit
}

// along returns the point a fraction of the way along a line.
func along(line []geom.Point, t float64) geom.Point {
	t *= float64(len(line) - 1)
	i := min(int(t), len(line)-2)
	return line[i].Lerp(line[i+1], t-float64(i))
}

// costPlacer knows what a cost must keep clear of.
type costPlacer struct {
	*board
	cities, lines, costs cells
	near                 []int32
}

// collision outweighs every lesser objection to a spot.
const collision = 1000

// placeCosts puts each cost near the middle of the part of its line that shows,
// off cities and other costs, and if possible off other lines. A second pass lets
// early costs give way to those that had less choice.
func (b *board) placeCosts(ctx context.Context) {
	const mostSteps = 100 // a line of several metres is not worth steering round
	p := costPlacer{board: b, cities: b.cityCells(), lines: cells{}, costs: cells{}}
	for i, line := range b.Lines {
		steps := math.Ceil(line[0].Dist(line[len(line)-1])/cellSize) + float64(len(line))
		for k := 0.0; k < steps && steps < mostSteps && !b.tangled(); k++ {
			p.lines.add(i, geom.Bounds(along(line, k/steps), along(line, (k+1)/steps)))
		}
	}
	b.Costs = make([]geom.Point, len(b.links))
	for range 2 {
		for i := 0; i < len(b.links) && ctx.Err() == nil; i++ {
			b.Costs[i] = p.bestSpot(i)
			if cost := b.pieces.Costs[i]; cost.Radius > 0 {
				p.costs.add(i, cost.Move(b.Costs[i]).Bounds())
			}
		}
	}
	for i := range b.links {
		if ctx.Err() == nil && p.objection(i, b.Costs[i]) >= collision {
			b.Crowded = append(b.Crowded, i)
		}
	}
	b.faults += len(b.Crowded)
}

func (p *costPlacer) bestSpot(link int) geom.Point {
	const spots = 40
	l, line, cost := p.links[link], p.Lines[link], p.pieces.Costs[link]
	from, to := line[0], line[len(line)-1]
	length := max(from.Dist(to), 1)
	if len(p.bends[link]) > 0 {
		length = max(length, float64(len(line)-1)*from.Dist(line[1]))
	}
	first, last := p.clearOf(l.From, to, cost, costGap)/length, 1-p.clearOf(l.To, from, cost, costGap)/length
	best, least := from, math.Inf(1)
	for i := 0; i <= spots; i++ {
		offCentre := swing(i) / spots
		if math.Abs(offCentre) >= least {
			break
		}
		at := along(line, min(max((first+last)/2+offCentre*(last-first), 0), 1))
		if objection := p.objection(link, at) + math.Abs(offCentre); objection < least {
			best, least = at, objection
		}
	}
	return best
}

// objection weighs what is wrong with a spot for a cost.
func (p *costPlacer) objection(link int, at geom.Point) (sum float64) {
	const comfort = 2.5
	pad := p.pieces.Costs[link].Move(at)
	if pad.Radius == 0 {
		return 0
	}
	area := pad.Bounds().Grow(comfort)
	weigh := func(gap float64) {
		sum += max(comfort-gap, 0) / 8
		if gap < costGap/2 {
			sum += collision
		}
	}
	p.near = p.cities.near(area, p.near)
	for _, city := range p.near {
		weigh(p.cityGapTo(int(city), pad))
	}
	p.near = p.costs.near(area, p.near)
	for _, other := range p.near {
		if int(other) != link {
			weigh(pad.Gap(p.pieces.Costs[other].Move(p.Costs[other])))
		}
	}
	p.near = p.lines.near(area, p.near)
	for _, other := range p.near {
		line, gap := p.Lines[other], math.Inf(1)
		for i := 1; i < len(line) && int(other) != link; i++ {
			gap = min(gap, pad.GapToLine(line[i-1], line[i]))
		}
		sum += max(comfort-gap, 0)
	}
	return sum
}
