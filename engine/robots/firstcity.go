package robots

import (
	"slices"

	"github.com/gridwright/gridwright/engine"
)

// mostForAChoice is the most that a person bids for the right to place a robot.
const mostForAChoice = 3

// mark settles the robot's first city.
func (r *robot) mark(s *engine.State) engine.Move {
	r.cities = r.cities[:0]
	for _, city := range s.Zone().Cities {
		if s.Legal(engine.Mark(city)) {
			r.cities = append(r.cities, city)
		}
	}
	if len(r.cities) == 0 {
		return engine.Pass()
	}
	choice := func(person int) int {
		return spite(r, person, r.cities, func(city int) int { return remoteness(s, city) })
	}
	switch r.firstCity.ChosenBy {
	case "others":
		first, _ := r.firstAndLast(s)
		return engine.Mark(choice(first))
	case "bidding":
		winner, price := r.auctionChoice(s)
		move := engine.Mark(choice(winner))
		if price > 0 && s.Seat(s.Turn()).FirstCity == engine.FirstCityNamed {
			move = engine.PaidMark(move.City(), winner, price)
		}
		return move
	case "striking":
		r.strikeOut(s)
	case "drawing":
		r.moves = r.moves[:0]
		for person := range r.eachPerson(s) {
			city := choice(person)
			r.moves = append(r.moves, engine.Mark(city))
			r.cities = without(r.cities, city)
			if len(r.cities) == 0 {
				break
			}
		}
		return r.drawMove()
	}
	return engine.Mark(r.cities[r.rng.IntN(len(r.cities))])
}

func without(cities []int, city int) []int {
	return slices.DeleteFunc(cities, func(other int) bool { return other == city })
}

// remoteness is what the robot would pay for a city's routes to all others in play: the higher, the worse a start.
func remoteness(s *engine.State, city int) int {
	const noRoute = 1000
	total := 0
	for _, other := range s.Zone().Cities {
		cost := s.RoutePrice(s.Turn(), city, other)
		if cost == engine.None {
			cost = noRoute
		}
		total += cost
	}
	return total
}

// auctionChoice has the people bid in player order, from 0, each up to a limit of its own.
func (r *robot) auctionChoice(s *engine.State) (winner, price int) {
	winner, best := engine.None, engine.None
	for person := range r.eachPerson(s) {
		limit := min(r.rng.IntN(mostForAChoice+1), s.Money(person))
		if limit > best {
			winner, price, best = person, best+1, limit
		} else {
			price = max(price, min(limit+1, best))
		}
	}
	return winner, price
}

// strikeOut has the people take cities from r.cities in turn, the best first, until one is left.
func (r *robot) strikeOut(s *engine.State) {
	// Each strike looks at every city, so their remoteness is worked out once.
	r.scores = append(r.scores[:0], make([]int, len(s.Ruleset().Map().Cities))...)
	for _, city := range r.cities {
		r.scores[city] = -remoteness(s, city)
	}
	for len(r.cities) > 1 {
		for person := range r.eachPerson(s) {
			if len(r.cities) > 1 {
				r.cities = without(r.cities, spite(r, person, r.cities, func(city int) int { return r.scores[city] }))
			}
		}
	}
}
