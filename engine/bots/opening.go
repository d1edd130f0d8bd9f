package bots

import "github.com/gridwright/gridwright/engine"

// What an Elektro costs a first city, in thousandths of a win. The figures are
// rounded from a regression over games on all built-in maps with starts drawn by lot.
const (
	// ownHouse is for the first house, and nextHouses for each of the three cheapest after it.
	ownHouse, nextHouses = 12, 4
	// remoteness is for the mean route to the other cities, where none counts as more than remote.
	remoteness, remote = 17, 60
	// crowding is for each rival that is nearer than elbowRoom.
	crowding, elbowRoom = 2, 35
)

// openings compares first cities. Room to grow counts for more than cheap neighbours do.
type openings struct{ routes []int }

// cost returns how much a first house in a city lowers the chance of the seat to move.
func (o *openings) cost(s *engine.State, city int) int {
	const none = farAway + usualHouse
	seat, zone := s.Turn(), s.Zone().Cities
	nearest := [3]int{none, none, none}
	s.NearestBuilds(seat, city, nearest[:])
	cost := ownHouse*s.HouseCost(seat, city) + nextHouses*(nearest[0]+nearest[1]+nearest[2])

	if len(o.routes) < len(zone) {
		o.routes = make([]int, len(zone))
	}
	s.RoutePrices(seat, city, zone, o.routes)
	distance := 0
	for _, route := range o.routes[:len(zone)] {
		distance += int(min(uint(route), remote)) // as an unsigned number, None is remote
	}
	cost += remoteness * distance / len(zone)

	for rival := range s.Ruleset().Players() {
		route := routeFromRival(s, rival, city)
		if rival != seat && route != engine.None {
			cost += crowding * max(0, elbowRoom-route)
		}
	}
	return cost
}

// routeFromRival returns the route to a city from a seat's network, or else from the city that it has marked.
func routeFromRival(s *engine.State, seat, city int) int {
	route := s.Reach(seat, city)
	if marked := s.MarkedCity(seat); route == engine.None && marked != engine.None {
		return s.RouteCost(marked, city)
	}
	return route
}
