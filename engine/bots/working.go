package bots

import "github.com/gridwright/gridwright/engine"

// working is how a plant works for one seat.
type working struct {
	output, need int
	fuels        uint8
}

// printed returns how a plant works for all seats in a steady game. The compiler inlines it, which it
// would not with the call of modified, so loops that run at every move choose between the two themselves.
func printed(s *engine.State, id engine.PlantID) working {
	p := s.Ruleset().Plant(id)
	return working{p.Output, s.Need(id), p.Fuels}
}

// modified returns how a plant works for a seat in any game.
func modified(s *engine.State, seat int, id engine.PlantID) working {
	return working{outputOf(s, seat, id), s.NeedOf(seat, id), s.Ruleset().Plant(id).Fuels}
}

// outputOf returns what a plant would supply for a seat, which is nothing if the seat may not run it.
func outputOf(s *engine.State, seat int, id engine.PlantID) int {
	switch {
	case s.Steady():
		return s.Ruleset().Plant(id).Output
	case s.MayRun(seat, id):
		return s.Output(seat, id)
	}
	return 0
}

// fillSpareRoom buys a cheap token of a fuel for which a rule gives the seat more room than its plants have, or passes.
func fillSpareRoom(s *engine.State) engine.Move {
	const cheap = 4
	seat := s.Turn()
	if s.Money(seat) < nestEgg || s.MostCities()+headroom >= s.Limits().End {
		return engine.Pass()
	}
	for fuel := range s.Ruleset().Fuels() {
		room, market := s.Room(seat, fuel), max(0, s.ChosenMarket(seat))
		if room <= 0 || orSoldOut(s.TokenPrice(seat, market, fuel, 0)) > cheap {
			continue
		}
		spare := room + int(s.Fuel(seat)[fuel])
		for _, id := range s.Plants(seat) {
			if s.Ruleset().Plant(id).Burns(fuel) {
				spare -= s.Stores(seat, id)
			}
		}
		if spare > 0 {
			return orPass(s, engine.Buy(market, fuel))
		}
	}
	return engine.Pass()
}

// storesSpare reports whether a plant has room for the fuel of a second run.
func storesSpare(s *engine.State, seat int, id engine.PlantID) bool {
	if s.Steady() {
		return s.Limits().Storage >= 2
	}
	return s.Stores(seat, id) >= 2*s.Ruleset().Plant(id).Input
}
