package engine

import "github.com/gridwright/gridwright/internal/setting"

// These queries tell players the figures in force: those of the Step, with the cards in
// play and the seat's own surcharges. A player that read [Ruleset.Rules] would miss both.

// HouseCost returns what a seat pays for a city's next open space, without the route, or
// [None] if it has none. A house that [Seat.FirstHouseFree] would waive counts in full.
func (s *State) HouseCost(seat, city int) int {
	price := int(s.cities[city].price)
	if price == None {
		return None
	}
	own := s.players[seat].HouseCost
	if own > 0 {
		price = own
	}
	return s.modify(setting.ModHouse, price, subject{seat: seat, city: city}, asking)
}

// RoutePrice is [State.RouteCost] with the rebates and surcharges of a seat.
func (s *State) RoutePrice(seat, from, to int) int {
	cost := s.RouteCost(from, to)
	if cost == None || from == to {
		return cost
	}
	return s.modify(setting.ModRoute, cost, subject{seat: seat, city: to}, asking)
}

// NearestBuilds is [State.NearestHouses] at the prices of a seat: each cost is a
// [State.HouseCost] and the [State.RoutePrice] to it.
func (s *State) NearestBuilds(seat, city int, costs []int) {
	if s.modified&buildingFigures == 0 && s.players[seat].HouseCost == 0 {
		s.NearestHouses(city, costs)
		return
	}
	for _, other := range s.arena.zone.Cities {
		house, route := s.HouseCost(seat, other), s.RoutePrice(seat, city, other)
		if other == city || house == None || route == None {
			continue
		}
		cost := house + route
		for i, known := range costs {
			costs[i], cost = min(known, cost), max(known, cost)
		}
	}
}

// NetworksLeft returns how many more separate networks a seat may begin, its first included.
func (s *State) NetworksLeft(seat int) int {
	return max(0, 1+s.figure(setting.FurtherCount)-s.players[seat].networks)
}

// FuelPerTurn returns how many tokens a player buys before the turn passes on, or [None] for any number.
func (s *State) FuelPerTurn() int { return s.figure(setting.FuelPerTurn) }

// ExtraBuy reports whether the buyer of a plant may go on to buy another in the same phase.
func (s *State) ExtraBuy(id PlantID) bool { return id == s.discount && s.flag(setting.ExtraBuy) }

// Sells reports whether a market, or [Storage], sells a fuel when it has any.
func (s *State) Sells(market, fuel int) bool {
	if market == Storage {
		return s.fuelFigure(fuel, setting.SupplyPrice) != None
	}
	return s.set.tracks[market][fuel].forSale()
}

// PriceAtStock returns what a seat would pay for the cheapest token of a track that held
// some number of them, or [None] if that would not be for sale.
func (s *State) PriceAtStock(seat, market, fuel, stock int) int {
	const most = 1<<15 - 1
	supposed := track{count: int16(max(0, min(stock, most)))}
	return s.fuelPrice(int(s.set.tracks[market][fuel].price(&supposed, 0)), seat, market, fuel)
}

// Boxed reports whether the rules put a plant in the box at setup, as all players know.
func (rs *Ruleset) Boxed(id PlantID) bool { return rs.deal.box.has(id) }
