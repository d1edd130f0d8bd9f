package robots

import (
	"slices"

	"github.com/gridwright/gridwright/engine"
)

func (r *robot) buildHouse(s *engine.State) engine.Move {
	seat := s.Turn()
	if !r.mayBuild(s) {
		return engine.Pass()
	}
	if r.build.Steered && s.Cities(seat) > 0 {
		if cities := r.frontier(s); len(cities) > 0 {
			_, last := r.firstAndLast(s)
			return engine.Build(spite(r, last, cities, func(city int) int { return s.BuildCost(seat, city) }))
		}
	}
	var cost int
	r.moves, cost = s.CheapestBuilds(seat, s.Money(seat), r.moves[:0])
	if cost == engine.None {
		return engine.Pass()
	}
	return r.drawMove()
}

// mayBuild reports whether the tile allows one more house.
func (r *robot) mayBuild(s *engine.State) bool {
	tile, step := &r.build, s.Step()-1
	cities := s.Cities(s.Turn()) + 1
	first, _ := r.firstAndLast(s)
	within := func(n int, limit *int) bool { return limit == nil || n <= *limit }
	return (!tile.SuppliedOnly || cities <= s.Capacity(s.Turn())) &&
		within(cities, tile.MostCities[step]) &&
		within(cities-s.Cities(first), tile.Lead[step]) &&
		within(s.ThisTurn()+1, tile.PerRound[step])
}

// frontier lists the cities that the robot can pay for and reaches without passing one where it could build.
func (r *robot) frontier(s *engine.State) []int {
	seat := s.Turn()
	r.seen = append(r.seen[:0], make([]bool, len(s.Ruleset().Map().Cities))...)
	r.cities = r.cities[:0]
	for _, city := range s.Zone().Cities {
		if s.HasHouse(seat, city) {
			r.seen[city], r.cities = true, append(r.cities, city)
		}
	}
	for i := 0; i < len(r.cities); i++ {
		if s.BuildCost(seat, r.cities[i]) != engine.None {
			continue
		}
		for _, next := range s.Neighbours(r.cities[i]) {
			if !r.seen[next] {
				r.seen[next], r.cities = true, append(r.cities, next)
			}
		}
	}
	r.cities = slices.DeleteFunc(r.cities, func(city int) bool {
		cost := s.BuildCost(seat, city)
		return cost == engine.None || cost > s.Money(seat) || passesFreeCity(s, city)
	})
	return r.cities
}

// passesFreeCity reports whether the route that would be paid for a city runs
// through a nearer one where the robot could build.
func passesFreeCity(s *engine.State, city int) bool {
	seat := s.Turn()
	reach := s.Reach(seat, city)
	return slices.ContainsFunc(s.Zone().Cities, func(other int) bool {
		nearer, onward := s.Reach(seat, other), s.RouteCost(other, city)
		return nearer != engine.None && nearer < reach && onward != engine.None && nearer+onward == reach &&
			s.BuildCost(seat, other) != engine.None
	})
}
