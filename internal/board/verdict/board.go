package verdict

import (
	"cmp"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/board/route"
	"github.com/gridwright/gridwright/internal/unionfind"
	"github.com/gridwright/gridwright/maps"
)

// slack is added to both prices of a ratio, in Elektro, so that two tiny prices are not far apart.
const slack = 2

// hop is the price of building from one city to another, without the house.
type hop struct{ from, to, cost int }

// survey reads a board's gauges, which hold under any bot.
type survey struct {
	*route.Network
	// hops joins each pair of cities that has a route, from cheap to dear.
	hops []hop
}

// readBoard also reads the way into each of some parts, whether or not it stands apart.
func readBoard(v *maps.Variant, players int, parts ...Subject) ([]Reading, error) {
	network, err := route.New(v, players, nil)
	if err != nil {
		return nil, err
	}
	s := &survey{Network: network}
	s.findHops()
	readings := slices.Concat(s.regionPrices(), s.walls(), s.gates())
	for _, part := range parts {
		enters := func(h hop) bool { return slices.Contains(part.Cities, h.from) != slices.Contains(part.Cities, h.to) }
		i := slices.IndexFunc(s.hops, enters)
		if i >= 0 {
			readings = append(readings, Reading{Subject: part, Value: float64(s.hops[i].cost)})
		}
	}
	return readings, nil
}

func (s *survey) findHops() {
	graph, n := s.Graph(), len(s.Map.Cities)
	costs := make([]int, n*n)
	for from := range n {
		paths := graph.ShortestPaths(from)
		for to := range n {
			cost, _ := s.RouteCost(paths, to)
			if cost != engine.None {
				cost += s.Surcharge(to, cost)
			}
			costs[from*n+to] = cost
			if to < from && cost != engine.None {
				s.hops = append(s.hops, hop{to, from, (cost + costs[to*n+from]) / 2})
			}
		}
	}
	slices.SortStableFunc(s.hops, func(a, b hop) int { return a.cost - b.cost })
}

// regionPrices sets each region's connections, routes and houses against those of a typical other region.
func (s *survey) regionPrices() []Reading {
	n := len(s.Map.Regions)
	links, routes, houses := make([]ratio, n), make([]ratio, n), make([]ratio, n)
	connected := map[[2]int]bool{}
	for _, c := range s.Map.Connections {
		connected[[2]int{min(c.From, c.To), max(c.From, c.To)}] = true
	}
	for _, h := range s.hops {
		a, b := s.Map.Cities[h.from].Region, s.Map.Cities[h.to].Region
		if a < 0 || b < 0 {
			continue
		}
		if a == b {
			routes[a].count(h.cost, 1)
		}
		// A connection counts at the price of the way round it, if that is less.
		if connected[[2]int{h.from, h.to}] {
			links[a].count(h.cost, 1)
			if a != b {
				links[b].count(h.cost, 1)
			}
		}
	}
	for i, city := range s.Map.Cities {
		if city.Region >= 0 {
			houses[city.Region].count(s.FirstHouse(i), 1)
		}
	}
	return slices.Concat(
		s.againstOthers(RegionLinks, links), s.againstOthers(RegionRoutes, routes), s.againstOthers(RegionHouses, houses))
}

func (s *survey) againstOthers(g Gauge, prices []ratio) []Reading {
	var list []Reading
	for region, own := range prices {
		var others []float64
		for i, other := range prices {
			if i != region && other.whole > 0 {
				price, _ := other.estimate()
				others = append(others, price)
			}
		}
		if own.whole > 0 && len(others) > 0 {
			r := Reading{Subject: subjectOf(s.Ruleset(), g, region), Usual: Median(others)}
			r.Price, _ = own.estimate()
			r.Value = (r.Price + slack) / (r.Usual + slack)
			if g == RegionRoutes {
				// Routes that cost next to nothing do so whatever the other regions charge.
				r.Value = r.Price
			}
			list = append(list, r)
		}
	}
	return list
}

// walls joins the cities from the cheapest route up. Each route that joins two parts is the
// cheapest way into the smaller, which counts as walled off if it is a tenth of the board.
func (s *survey) walls() []Reading {
	n := len(s.Map.Cities)
	joined, members := unionfind.New(n), make([][]int, n)
	for city := range members {
		members[city] = []int{city}
	}
	var list []Reading
	for _, h := range s.hops {
		a, b := members[joined.Find(int32(h.from))], members[joined.Find(int32(h.to))]
		if !joined.Join(int32(h.from), int32(h.to)) {
			continue
		}
		members[joined.Find(int32(h.from))] = slices.Concat(a, b)
		if len(b) < len(a) {
			a = b
		}
		g := Remoteness
		if len(a) >= max(3, n/10) {
			g = Wall
		}
		list = append(list, Reading{Subject: partOf(s.Map, g, a), Value: float64(h.cost)})
	}
	return list
}

// gates finds the most cities that lie behind one. That shuts nobody in who may start again, or buy a route to anywhere.
func (s *survey) gates() []Reading {
	if s.Networks() > 1 || s.RouteCap() != engine.None {
		return nil
	}
	worst := Reading{Subject: Subject{Gauge: Gate}}
	for city, behind := range Behind(s.Map) {
		share := float64(len(behind)) / float64(len(s.Map.Cities))
		if share > worst.Value {
			worst = Reading{Subject: partOf(s.Map, Gate, behind), Value: share}
			place := s.Map.Cities[city]
			worst.ID, worst.Through = place.ID, cmp.Or(place.Name, place.ID)
		}
	}
	return []Reading{worst}
}

// Behind returns, for each city, those that have no way to the larger part of their island but through it.
func Behind(board *maps.Map) [][]int {
	without := func(city int) unionfind.Forest {
		joined := unionfind.New(len(board.Cities))
		for _, c := range board.Connections {
			if c.From != city && c.To != city {
				joined.Join(int32(c.From), int32(c.To))
			}
		}
		return joined
	}
	islands, behind := without(engine.None), make([][]int, len(board.Cities))
	for city := range behind {
		pieces, sizes := without(city), make([]int, len(behind))
		for other := range behind {
			if other != city && islands.Find(int32(other)) == islands.Find(int32(city)) {
				behind[city] = append(behind[city], other)
				sizes[pieces.Find(int32(other))]++
			}
		}
		largest := int32(slices.Index(sizes, slices.Max(sizes)))
		behind[city] = slices.DeleteFunc(behind[city], func(other int) bool { return pieces.Find(int32(other)) == largest })
	}
	return behind
}

// Median returns the middle of some values, or 0 if there are none.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
