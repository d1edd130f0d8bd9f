package bots

import "github.com/gridwright/gridwright/engine"

const (
	// nestEgg is what a player keeps for the next auction before it builds houses that it cannot supply.
	nestEgg = 45
	// patience is the money at which a player stops waiting to be ahead, and ends the game.
	patience = 150
	// firstCityLooks is how many cities a player compares before it starts. Looking
	// at all of them would start every game in the same corner.
	firstCityLooks = 3
	// farAway stands for the route to a neighbour that a city does not have.
	farAway = 40
)

func (b *greedy) build(s *engine.State) engine.Move {
	seat := s.Turn()
	if s.Cities(seat) == 0 {
		return b.firstCity(s, engine.Build)
	}
	if b.planned != s.PhaseCount() {
		b.planned, b.power = s.PhaseCount(), s.CanPower(seat)-s.Demand(seat)+s.Cities(seat)
	}
	left := s.Money(seat)
	if s.Cities(seat) >= b.power {
		if s.MostCities() >= s.Limits().End {
			return engine.Pass() // the game is ending, and money breaks ties
		}
		left -= nestEgg
	}
	if left < 0 || shouldHoldBack(s, seat) {
		return engine.Pass()
	}
	// It draws among equals, so that the order of cities in the file favours none.
	b.spare, _ = s.CheapestBuilds(seat, left, b.spare[:0])
	if len(b.spare) == 0 {
		return engine.Pass()
	}
	return b.spare[b.rng.IntN(len(b.spare))]
}

// shouldHoldBack reports whether one more house would end the game in another player's favour.
func shouldHoldBack(s *engine.State, seat int) bool {
	end := s.Limits().End
	if s.Cities(seat) != end-1 || s.MostCities() >= end || s.Money(seat) >= patience {
		return false
	}
	mine := min(end, s.CanPower(seat))
	for other := range s.Ruleset().Players() {
		if other != seat && min(s.Cities(other), s.CanPower(other)) > mine {
			return true
		}
	}
	return false
}

// firstCity builds in, or marks, the best of a few cities that it draws by lot.
func (b *greedy) firstCity(s *engine.State, move func(city int) engine.Move) engine.Move {
	b.cities = append(b.cities[:0], s.Zone().Cities...)
	best, least, looks := engine.Pass(), 0, 0
	for left := b.cities; len(left) > 0 && looks < firstCityLooks; left = left[1:] {
		drawn := b.rng.IntN(len(left))
		city := left[drawn]
		left[drawn] = left[0]
		if !s.Legal(move(city)) {
			continue
		}
		cost := b.openings.cost(s, city)
		looks++
		if looks == 1 || cost < least {
			best, least = move(city), cost
		}
	}
	return best
}
