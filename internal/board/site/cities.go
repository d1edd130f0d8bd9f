package site

import (
	"math"
	"slices"

	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/schema"
)

// Distinct returns the towns that could share a board: one of each name, and none that is a mere suburb of a larger.
func (s *Site) Distinct() []Town {
	const suburb = extent / 200
	var towns []Town
	names, spots := map[string]bool{}, map[geom.Point]bool{}
	for _, t := range s.Towns {
		name, spot := schema.Fold(t.Name), geom.Pt(math.Round(t.At.X/suburb), math.Round(t.At.Y/suburb))
		if !names[name] && (!spots[spot] || s.TownsCredit == "") {
			towns, names[name], spots[spot] = append(towns, t), true, true
		}
	}
	return towns
}

// Board picks so many of some towns, large and well spread, and moves them apart until their
// houses fit. The outline gives way with them, so that each stays on its own coast or border.
func (s *Site) Board(towns []Town, count int) ([]Town, *layout.Outline) {
	even := evenGap(towns, count)
	gap := s.gapFor(count, even)
	cities := pick(towns, count, even, gap/even)
	outline := *s.Outline
	land, lakes := geom.NewArea(outline.Land), geom.NewArea(outline.Lakes)
	from := make([]geom.Point, len(cities))
	var straits []geom.Point
	for i, c := range cities {
		from[i] = inland(c.At, gap, func(p geom.Point) bool { return land.Holds(p) && !lakes.Holds(p) })
		narrows, found := straitAt(s.Outline.Land, c.At, gap)
		if found && !slices.ContainsFunc(straits, func(p geom.Point) bool { return p.Dist(narrows.at) < gap }) {
			from[i], outline.Land, straits = narrows.beside(c.At, gap), narrows.widened(outline.Land, gap), append(straits, narrows.at)
		}
	}
	from = append(from, straits...)
	to := spread(from, len(cities), gap)
	for i := range cities {
		cities[i].At = to[i]
	}
	return cities, outline.Moved(layout.Warp(from, to, 1.2*gap))
}

// evenGap returns how far apart so many towns could be, if size counted for nothing.
func evenGap(towns []Town, count int) float64 {
	gaps := slices.Repeat([]float64{math.Inf(1)}, len(towns))
	next, gap := 0, float64(extent)
	for range count - 1 {
		for i, t := range towns {
			gaps[i] = min(gaps[i], t.At.Dist(towns[next].At))
		}
		gap = slices.Max(gaps)
		next = slices.Index(gaps, gap)
	}
	return max(gap, 1)
}

// pick takes towns one by one, each time the best by its size and its distance from those
// taken. A town may be half as far off as another if it is about ten times as large. The
// more crowded the board, the less of that it can afford, as the land must bulge to make room.
func pick(towns []Town, count int, even, crowding float64) []Town {
	const roomy = 1.5
	tooClose := min(0.4*max(crowding, 1)*max(crowding, 1), 0.8)
	gaps := slices.Repeat([]float64{roomy}, len(towns))
	taken := make([]bool, len(towns))
	for range count {
		best, most := 0, -1.0
		for i, t := range towns {
			merit := t.Weight * gaps[i] * gaps[i] * gaps[i] * math.Sqrt(gaps[i])
			if gaps[i] < tooClose {
				merit *= math.Pow(gaps[i]/tooClose, 4) / 20
			}
			if !taken[i] && merit > most {
				best, most = i, merit
			}
		}
		taken[best] = true
		for i, t := range towns {
			gaps[i] = min(gaps[i], t.At.Dist(towns[best].At)/even)
		}
	}
	var cities []Town
	for i, t := range towns {
		if taken[i] {
			cities = append(cities, t)
		}
	}
	return cities
}

// gapFor returns the least distance between cities. That of a board which fills an A1 sheet
// is best. A thin land would lose its shape to it, and so gets a longer board instead.
func (s *Site) gapFor(count int, even float64) float64 {
	const long, short, usualCount = 760, 470, 42 // millimetres, within the frame
	box := s.Outline.Bounds()
	perUnit := min(long/max(box.W(), box.H()), short/min(box.W(), box.H()))
	mostGrowth := min(max(math.Sqrt(1.35*long*short/(box.W()*box.H()))/perUnit, 1.3), 1.7)
	onA1 := layout.CityPitch / perUnit * math.Sqrt(min(usualCount/float64(count), 1))
	return min(max(0.95*even, onA1/mostGrowth), onA1)
}

// inland moves a city a little away from the water, so that its houses hide less of the coast.
func inland(at geom.Point, gap float64, dry func(geom.Point) bool) geom.Point {
	const directions, disc = 12, 0.3
	merit := func(p geom.Point) (sum float64) {
		for i := range directions {
			for _, radius := range []float64{disc / 2, disc} {
				if dry(p.Add(geom.Polar(radius*gap, 2*math.Pi*float64(i)/directions))) {
					sum += 0.5 / directions
				}
			}
		}
		if dry(p) {
			sum++
		}
		return sum - 0.9*p.Dist(at)/gap
	}
	best, most := at, merit(at)
	for i := range 3 * directions {
		p := at.Add(geom.Polar(gap*disc*float64(1+i/directions)/4, 2*math.Pi*float64(i)/directions))
		m := merit(p)
		if m > most {
			best, most = p, m
		}
	}
	return best
}

// spread pushes points apart until all are a gap from each other. The gap grows by
// stages, so that a cluster swells without its points changing places. Points after
// the cities are sights to keep in view, which take less room.
func spread(from []geom.Point, cities int, gap float64) []geom.Point {
	const stages, rounds = 60, 200
	at := slices.Clone(from)
	for round := range rounds {
		for i := range at {
			wanted := gap * min(float64(round+1)/stages, 1)
			if i >= cities {
				wanted *= 0.65
			}
			for j := range i {
				away := at[j].Sub(at[i])
				if away.Dot(away) < wanted*wanted {
					push := away.Add(geom.Polar(1e-6, float64(i+7*j))).Unit().Mul((wanted - away.Len()) / 3)
					at[i], at[j] = at[i].Sub(push), at[j].Add(push)
				}
			}
		}
	}
	return at
}
