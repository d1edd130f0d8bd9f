package validate

import (
	"slices"

	"github.com/gridwright/gridwright/maps"
)

// zoneSearch looks for a legal zone that weighs less than a target, by branch and
// bound. It numbers the regions from the lightest up. Most maps are settled by the
// first bound: even their lightest regions, touching or not, weigh enough.
type zoneSearch struct {
	weights []int
	// touching is each region's neighbours. closes is the regions that, once this one
	// is chosen, may join only by bordering the zone.
	touching, closes []regionSet
	size, target     int
	chosen           []int
	// accept may refuse a zone that is light enough.
	accept func(chosen []int) bool
	// steps is the work left.
	steps int
}

// lightZone returns a zone that is dealt, weighs less than a target by the weights
// of its cities, and passes a test. It is not sure that there is none if it ran
// out of steps.
func (g *game) lightZone(cityWeights []int, target int, test func(maps.Zone) bool) (zone maps.Zone, found, sure bool) {
	const mostSteps, stepsPerZone = 1_000_000, 500
	order, weights := make([]int, len(g.Map.Regions)), make([]int, len(g.Map.Regions))
	for r, cities := range g.board.members {
		order[r], weights[r] = r, sumOver(cities, cityWeights)
	}
	slices.SortStableFunc(order, func(a, b int) int { return weights[a] - weights[b] })
	slices.Sort(weights)
	s := &zoneSearch{weights: weights, size: g.zones.Size(), target: target, steps: mostSteps}
	s.touching, s.closes = g.regionSets(order)
	s.accept = func(chosen []int) bool {
		regions := make([]int, len(chosen))
		for i, r := range chosen {
			regions[i] = order[r]
		}
		s.steps -= stepsPerZone
		zone = g.zones.Of(regions)
		return test(zone) && g.dealt(zone)
	}
	found = s.extend(firstRegions(len(order)), regionSet{}, regionSet{}, 0)
	return zone, found, found || s.steps > 0
}

// dealt reports whether games are played in a legal zone, or will be once the gaps
// in the board are closed.
func (g *game) dealt(zone maps.Zone) bool {
	return len(g.zones.Missing(zone.Regions)) == 0 && (g.gapsReported() || g.zones.Whole(zone))
}

// regionSets returns, for regions in some order, the sets that zoneSearch needs.
func (g *game) regionSets(order []int) (touching, closes []regionSet) {
	rank := make([]int, len(order))
	for i, r := range order {
		rank[r] = i
	}
	touching, closes = make([]regionSet, len(order)), make([]regionSet, len(order))
	for a, region := range order {
		for _, other := range g.zones.Touching(region) {
			touching[a] = touching[a].with(rank[other])
		}
	}
	everything := firstRegions(len(order))
	for i := range closes {
		switch g.Zone.Contiguous.V {
		case "all":
			closes[i] = everything
		case "perIsland":
			closes[i] = islandOf(i, touching)
		}
	}
	return touching, closes
}

func islandOf(region int, touching []regionSet) regionSet {
	island := regionSet{}.with(region)
	for seen := (regionSet{}); seen != island; {
		for r := range island.minus(seen).all {
			seen, island = seen.with(r), island.union(touching[r])
		}
	}
	return island
}

// extend tries every way to complete the zone from the undecided regions.
func (s *zoneSearch) extend(undecided, bordering, closed regionSet, weight int) bool {
	if len(s.chosen) == s.size {
		return weight < s.target && s.accept(s.chosen)
	}
	for r := range undecided.minus(closed.minus(bordering)).all {
		s.steps--
		if s.steps <= 0 || !s.mayStayLight(undecided, weight) {
			return false
		}
		undecided, s.chosen = undecided.without(r), append(s.chosen, r)
		if s.extend(undecided, bordering.union(s.touching[r]), closed.union(s.closes[r]), weight+s.weights[r]) {
			return true
		}
		s.chosen = s.chosen[:len(s.chosen)-1]
	}
	return false
}

// mayStayLight reports whether the lightest undecided regions would complete the
// zone below the target.
func (s *zoneSearch) mayStayLight(undecided regionSet, weight int) bool {
	missing := s.size - len(s.chosen)
	for r := range undecided.all {
		weight, missing = weight+s.weights[r], missing-1
		if missing == 0 {
			return weight < s.target
		}
	}
	return false
}
