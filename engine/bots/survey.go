package bots

import "github.com/gridwright/gridwright/engine"

const (
	// noWay is the cost of a house that cannot be built.
	noWay = 1 << 20
	// longestLadder is how many houses ahead a bot ever looks.
	longestLadder = 12
	// usualHouses is how many houses make up the usual price of one.
	usualHouses = 5
)

// survey estimates the cost of building several houses in a row.
type survey struct {
	// seat is the one whose prices the sites hold.
	seat int
	// zone is the cities in play, shuffled for each game. Ties go to the
	// first, so the order of cities in the file favours none.
	zone []int
	// sites is those of them that have room for the seat, and cities their numbers alone.
	sites  []site
	cities []int
	// costs is what each site would cost, part of the way through a plan, and routes the way there from one city.
	costs, routes []int
}

// site is a city as one seat sees it.
type site struct {
	city int
	// cost is all that a house costs now, and house the part of it that is not the route.
	cost, house int
	// start is set if that is the cost of starting a network.
	start bool
}

func (v *survey) clear() { v.zone = v.zone[:0] }

// open lists the cities, at a game's first move.
func (v *survey) open(s *engine.State, rng *engine.Rand) {
	if len(v.zone) > 0 {
		return
	}
	for i, city := range s.Zone().Cities {
		v.zone = append(v.zone, city)
		j := rng.IntN(i + 1)
		v.zone[i], v.zone[j] = v.zone[j], v.zone[i]
	}
	n := len(v.zone)
	if len(v.costs) < n {
		v.sites, v.cities, v.costs, v.routes = make([]site, n), make([]int, n), make([]int, n), make([]int, n)
	}
}

// look prices every city for a seat.
func (v *survey) look(s *engine.State, seat int) {
	further, homeless := s.NetworksLeft(seat) > 0, s.Cities(seat) == 0
	v.seat, v.sites, v.cities = seat, v.sites[:0], v.cities[:0]
	for _, city := range v.zone {
		if s.HasHouse(seat, city) {
			continue
		}
		at := site{city: city, cost: noWay, house: s.HouseCost(seat, city)}
		if at.house == engine.None {
			continue
		}
		reached := s.Reach(seat, city) != engine.None
		if cost := s.BuildCost(seat, city); cost != engine.None {
			at.cost, at.start = cost, !reached
		} else if !homeless && reached {
			at.house = noWay // a rule keeps the seat out
		}
		if further {
			cost := s.StartCost(seat, city)
			if cost != engine.None && cost < at.cost {
				at.cost, at.start = cost, true
			}
		}
		v.sites, v.cities = append(v.sites, at), append(v.cities, city)
	}
}

// routesFrom returns the price of the route from a city to each site, or [engine.None].
func (v *survey) routesFrom(s *engine.State, city int) []int {
	s.RoutePrices(v.seat, city, v.cities, v.routes)
	return v.routes[:len(v.cities)]
}

// ladder is the cost of the next houses, in the order of building them.
type ladder struct {
	costs [longestLadder]int
	count int
}

// cheapest plans a seat's next houses: enough of them, and then as many as its money might pay for.
func (v *survey) cheapest(s *engine.State, seat, enough int) ladder {
	v.look(s, seat)
	from := engine.None
	for i := range v.sites {
		if from == engine.None || v.sites[i].cost < v.sites[from].cost {
			from = i
		}
	}
	return v.climb(s, from, enough, s.Money(seat))
}

// climb plans houses from a site on, each the cheapest that is left, until there
// are enough of them and they cost more than some money.
func (v *survey) climb(s *engine.State, next, enough, money int) (l ladder) {
	for i := range v.sites {
		// A player has few networks to start, so only a plan's first house may start one.
		v.costs[i] = v.sites[i].cost
		if v.sites[i].start && i != next {
			v.costs[i] = noWay
		}
	}
	for next != engine.None && v.costs[next] < noWay {
		l.costs[l.count], money = v.costs[next], money-v.costs[next]
		l.count++
		if l.count == longestLadder || l.count >= enough && money < 0 {
			break
		}
		next = v.settle(s, next)
	}
	return l
}

// settle notes a house on a site, and returns the cheapest site after that.
func (v *survey) settle(s *engine.State, built int) int {
	const taken = -1 // as an unsigned number, it is dearer than any site
	v.costs[built] = taken
	routes := v.routesFrom(s, v.cities[built])
	costs, sites := v.costs[:len(routes)], v.sites[:len(routes)]
	next, least := engine.None, uint(noWay)
	for i, route := range routes {
		if route == engine.None {
			route = noWay
		}
		cost := min(costs[i], route+sites[i].house)
		costs[i] = cost
		if uint(cost) < least {
			next, least = i, uint(cost)
		}
	}
	return next
}

// afford returns how many of the houses, up to most, some money pays for, and what is left of it.
func (l *ladder) afford(money, most int) (houses, left int) {
	for houses < min(most, l.count) && l.costs[houses] <= money {
		money -= l.costs[houses]
		houses++
	}
	return houses, money
}

// usual returns the mean cost of the first few houses, counting those that are missing as dear.
func (l *ladder) usual() int {
	const missing = 28
	total := missing * max(0, usualHouses-l.count)
	for _, cost := range l.costs[:min(usualHouses, l.count)] {
		total += cost
	}
	return max(1, total/usualHouses)
}
