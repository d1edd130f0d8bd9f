package robots

import (
	"math"
	"slices"

	"github.com/gridwright/gridwright/engine"
)

// spareCapacity is the surplus of cities that its plants could supply at which a robot stops buying plants.
const spareCapacity = 2

// supplies returns the cities that a plant supplies, which for a mine is none.
func supplies(s *engine.State, id engine.PlantID) int {
	if p := s.Ruleset().Plant(id); !p.Mine {
		return p.Output
	}
	return 0
}

// possible lists, in ascending order, the plants that the general limits let the robot bid on.
func (r *robot) possible(s *engine.State) []engine.PlantID {
	seat, rules := s.Turn(), s.Ruleset()
	r.plants = r.plants[:0]
	if s.Capacity(seat) >= s.Cities(seat)+spareCapacity {
		return r.plants
	}
	owned, smallest, fewest := 0, 0, 0
	for _, id := range slices.Backward(s.Plants(seat)) {
		if p := rules.Plant(id); !p.Mine {
			owned++
			if owned == 1 || p.Output < fewest {
				fewest = p.Output
			}
			smallest = p.Number
		}
	}
	for _, id := range s.Current() {
		p := rules.Plant(id)
		stepDown := owned >= s.Limits().Plants && !p.Mine && p.Output < fewest
		if p.Number >= smallest && !stepDown && s.MayOwn(seat, id) && s.MinBid(id) <= s.Money(seat) {
			r.plants = append(r.plants, id)
		}
	}
	return r.plants
}

// wanted returns the plant that the tile names among some, or offered if any will do.
func (r *robot) wanted(s *engine.State, possible []engine.PlantID, offered engine.PlantID) engine.PlantID {
	if len(possible) == 0 {
		return engine.NoPlant
	}
	switch r.auction.Wants {
	case "highest":
		return possible[len(possible)-1]
	case "secondLowest":
		return possible[min(1, len(possible)-1)]
	case "mostCities":
		return drawBest(&r.rng, possible, func(id engine.PlantID) int { return supplies(s, id) })
	case "cheapestFuel":
		return drawBest(&r.rng, possible, func(id engine.PlantID) int { return -runPrice(s, id) })
	}
	if slices.Contains(possible, offered) {
		return offered
	}
	return possible[r.rng.IntN(len(possible))]
}

// runPrice returns what the fuel for one run of a plant costs now, on the cheapest market.
func runPrice(s *engine.State, id engine.PlantID) int {
	const unaffordable = math.MaxInt32
	cheapest := unaffordable
	for market := range s.Ruleset().Markets() {
		c := cart{market: market, money: unaffordable}
		if c.add(s, s.Ruleset().Plant(id).Fuels, s.Need(id), nil) {
			cheapest = min(cheapest, unaffordable-c.money)
		}
	}
	return cheapest
}

// commit settles the most that the robot bids for a plant that it wants.
func (r *robot) commit(s *engine.State, id engine.PlantID) {
	seat := s.Turn()
	r.auctioned, r.limit = id, min(s.Money(seat), s.MinBid(id)+r.auction.Raise+r.auction.RaisePerCity*s.Cities(seat))
}

func (r *robot) offer(s *engine.State) engine.Move {
	id := r.wanted(s, r.possible(s), engine.NoPlant)
	if id == engine.NoPlant {
		return engine.Pass()
	}
	r.commit(s, id)
	return engine.Offer(id, s.MinBid(id))
}

func (r *robot) bid(s *engine.State) engine.Move {
	sale := s.Auction()
	if r.auctioned != sale.Plant {
		r.commit(s, sale.Plant)
		if r.wanted(s, r.possible(s), sale.Plant) != sale.Plant {
			return engine.Pass()
		}
	}
	if s.NextBid() > r.limit {
		return engine.Pass()
	}
	return engine.Bid(s.NextBid())
}

func (r *robot) scrap(s *engine.State) engine.Move {
	seat := s.Turn()
	for _, id := range s.Plants(seat) {
		if move := engine.Scrap(id, s.Surplus(seat, id)); s.Legal(move) {
			return move
		}
	}
	return engine.Pass()
}
