package engine

// RoutePrices sets prices[i] to the [State.RoutePrice] from a city of the zone to the city to[i] of the zone.
func (s *State) RoutePrices(seat, from int, to, prices []int) {
	prices = prices[:len(to)]
	if s.modified&buildingFigures != 0 {
		for i, city := range to {
			prices[i] = s.RoutePrice(seat, from, city)
		}
		return
	}
	routes, local := s.routesFrom(from), s.arena.local
	for i, city := range to {
		prices[i] = routes[local[city]].cost()
	}
}
