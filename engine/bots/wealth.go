package bots

import "github.com/gridwright/gridwright/engine"

// lead returns the Elektro by which a seat is better off than its average rival.
func lead(s *engine.State, seat int) int {
	rivals, players := 0, s.Ruleset().Players()
	for other := range players {
		if other != seat {
			rivals += wealth(s, other)
		}
	}
	return wealth(s, seat) - rivals/max(1, players-1)
}

// wealth is a rough price for all that a seat has. Once the game is over, only the result counts.
func wealth(s *engine.State, seat int) int {
	const finalCity, perOutput, perToken = 35, 6, 3
	if s.Over() {
		return s.Money(seat) + finalCity*s.Score(seat)
	}
	total := s.Money(seat) + usualHouse*s.Cities(seat) + perToken*s.Fuel(seat).Sum()
	for _, id := range s.Plants(seat) {
		if !s.Ruleset().Plant(id).Mine {
			output := outputOf(s, seat, id) // a big plant is kept for longer
			total += perOutput*output + output*output/2 - perToken*s.NeedOf(seat, id)
		}
	}
	// What sets its income apart from the others' is taken to last, at two new cities in a round.
	supplied, paydays := s.Supplies(seat, s.Capacity(seat)), clamp((s.Limits().End-s.MostCities())/2, 1, longGame)
	total += s.Income(supplied) + paydays*(s.IncomeFor(seat, supplied)-s.Income(supplied))
	return total + finalCity*(s.Score(seat)-s.Powered(seat))
}
