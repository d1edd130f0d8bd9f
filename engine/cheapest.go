package engine

import (
	"math/bits"

	"github.com/gridwright/gridwright/internal/setting"
)

// dearestScan is the highest cost that a scan of the rows of routes can tell from a
// city that is full, out of reach or the seat's own. Those come out dearer, so a scan
// needs no test for them.
const dearestScan = int(unreachable) - 2

// houseByRoute returns the cost of a house and the route to it.
func houseByRoute(r, price route) int { return int(r-1) + int(price) }

// nextWithin returns the first place, from a given one on, whose house and route cost most or less, or None.
func nextWithin(routes, prices []route, from, most int) int {
	prices = prices[:len(routes)]
	for i := uint(from); i < uint(len(routes)); i++ {
		if houseByRoute(routes[i], prices[i]) <= most {
			return int(i)
		}
	}
	return None
}

// CheapestBuild returns the first of the cities with the lowest [State.BuildCost], and that cost, or [None] twice.
func (s *State) CheapestBuild(seat int) (city, cost int) {
	city, cost = None, None
	for _, id := range s.arena.zone.Cities {
		if c := s.BuildCost(seat, id); c != None && (cost == None || c < cost) {
			city, cost = id, c
		}
	}
	return city, cost
}

// CheapestBuilds appends to buf every [Build] and [Start] that costs a player the
// least, and returns that cost. It is [None] if the player cannot build for most or less.
func (s *State) CheapestBuilds(seat, most int, buf []Move) ([]Move, int) {
	p, first := &s.players[seat], len(buf)
	plainly := p.cities > 0 && most <= dearestScan && s.buildsPlainly(seat)
	if plainly && most >= s.rs.cheapestHouse {
		buf, most = s.cheapestByRoute(seat, most, buf)
	}
	further := p.networks <= s.figure(setting.FurtherCount) && (!s.flag(setting.NewIsland) || p.islands != s.arena.islands)
	if !plainly || further {
		best := cheapest{moves: buf, first: first, cost: most}
		s.considerQuotes(seat, plainly, further, &best)
		buf, most = best.moves, best.cost
	}
	if len(buf) == first {
		return buf, None
	}
	return buf, most
}

// cheapestByRoute appends the cheapest builds of a seat that builds plainly, and returns
// their cost. If that is above most, it returns buf and most as they are.
func (s *State) cheapestByRoute(seat, most int, buf []Move) ([]Move, int) {
	reaches, prices, first := s.reaches(seat), s.housePrices(), len(buf)
	for places := range (len(reaches) + 3) / 4 {
		// The rows lie in one array with room to spare, so a last four can reach past their end.
		from := 4 * places
		hits := mayCostAtMost(lanes(reaches[from:from+4]), lanes(prices[from:from+4]), most)
		for ; hits != 0; hits &= hits - 1 {
			i := from + bits.TrailingZeros64(hits)/16
			if i >= len(reaches) {
				break
			}
			cost := houseByRoute(reaches[i], prices[i])
			if cost < most {
				buf, most = buf[:first], cost
			}
			if cost == most {
				buf = append(buf, Build(s.arena.zone.Cities[i]))
			}
		}
	}
	return buf, most
}

// lanes returns four routes or prices as one word.
func lanes(four []route) uint64 {
	return uint64(four[3])<<48 | uint64(four[2])<<32 | uint64(four[1])<<16 | uint64(four[0])
}

// mayCostAtMost sets the top bit of each lane whose [houseByRoute] may be most or less. It looks at 14 bits
// of each, so that sums stay within their lanes, and a very dear house can pass too.
func mayCostAtMost(routes, prices uint64, most int) uint64 {
	const each, low, top = 0x0001000100010001, 0x3fff3fff3fff3fff, 0x8000800080008000
	costs := (routes&low+low)&low + prices&low
	return ((uint64(min(most, 0x7fff))*each | top) - costs) & top
}

// cheapest collects, from index first on, the moves of the lowest cost so far.
type cheapest struct {
	moves       []Move
	first, cost int
}

func (c *cheapest) consider(kind MoveKind, city, cost int) {
	if cost == None || cost > c.cost {
		return
	}
	if cost < c.cost {
		c.moves, c.cost = c.moves[:c.first], cost
	}
	c.moves = append(c.moves, cityMove(kind, city))
}

// considerQuotes goes through the moves that need a quote, which are all of them unless the routes are done.
func (s *State) considerQuotes(seat int, routesDone, further bool, best *cheapest) {
	for _, id := range s.arena.zone.Cities {
		if routesDone && (!s.set.further.allows(id) || s.cities[id].price == None || !s.mayStartFurther(seat, id)) {
			continue
		}
		if !routesDone || !s.connects(seat, id) {
			best.consider(MoveBuild, id, s.BuildCost(seat, id))
		}
		if further {
			best.consider(MoveStart, id, s.StartCost(seat, id))
		}
	}
}

// NearestHouses lowers some ascending costs to those of the cheapest houses around a
// city of the zone: each a [State.HousePrice] and the [State.RouteCost] to it.
func (s *State) NearestHouses(city int, costs []int) {
	routes, prices := s.routesFrom(city), s.housePrices()
	for i := 0; ; i++ {
		i = nextWithin(routes, prices, i, min(costs[len(costs)-1]-1, dearestScan))
		if i == None {
			return
		}
		cost := houseByRoute(routes[i], prices[i])
		for j, other := range costs {
			costs[j], cost = min(other, cost), max(other, cost)
		}
	}
}
