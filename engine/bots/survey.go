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
	// sites is the cities of the zone, shuffled for each game. Ties go to the
	// first, so the order of cities in the file favours none.
	sites []site
	// costs is what each site would cost, part of the way through a plan.
	costs []int
}

// site is a city as one seat sees it.
type site struct {
	city int
	// cost is all that a house costs now, and house the part of it that is not the route.
	cost, house int
	// start is set if that is the cost of starting a network.
	start bool
}

func (v *survey) clear() { v.sites = v.sites[:0] }

// open lists the cities, at a game's first move.
func (v *survey) open(s *engine.State, rng *engine.Rand) {
	if len(v.sites) > 0 {
		return
	}
	v.costs = v.costs[:0]
	for i, city := range s.Zone().Cities {
		v.sites, v.costs = append(v.sites, site{city: city}), append(v.costs, 0)
		j := rng.IntN(i + 1)
		v.sites[i], v.sites[j] = v.sites[j], v.sites[i]
	}
}

// look prices every city for a seat.
func (v *survey) look(s *engine.State, seat int) {
	further, homeless := s.NetworksLeft(seat) > 0, s.Cities(seat) == 0
	v.seat = seat
	for i := range v.sites {
		at := &v.sites[i]
		*at = site{city: at.city, cost: noWay, house: s.HouseCost(seat, at.city)}
		if at.house == engine.None || s.HasHouse(seat, at.city) {
			at.house = noWay
			continue
		}
		if cost := s.BuildCost(seat, at.city); cost != engine.None {
			at.cost, at.start = cost, s.Reach(seat, at.city) == engine.None
		} else if !homeless && s.Reach(seat, at.city) != engine.None {
			at.house = noWay // a rule keeps the seat out
		}
		if further {
			if cost := s.StartCost(seat, at.city); cost != engine.None && cost < at.cost {
				at.cost, at.start = cost, true
			}
		}
	}
}

// ladder is the cost of the next houses, in the order of building them.
type ladder struct {
	costs [longestLadder]int
	count int
}

// cheapest plans a seat's next houses: a few, and then as many as its money might pay for.
func (v *survey) cheapest(s *engine.State, seat int) ladder {
	v.look(s, seat)
	from := engine.None
	for i := range v.sites {
		if from == engine.None || v.sites[i].cost < v.sites[from].cost {
			from = i
		}
	}
	return v.climb(s, from, usualHouses, s.Money(seat))
}

// climb plans houses from a site on, each the cheapest that is left, until there
// are enough of them and they cost more than some money.
func (v *survey) climb(s *engine.State, next, enough, money int) (l ladder) {
	for i := range v.sites {
		// A player has few networks to start, so only a plan's first house may start one.
		if v.costs[i] = v.sites[i].cost; v.sites[i].start && i != next {
			v.costs[i] = noWay
		}
	}
	for next != engine.None && v.costs[next] < noWay {
		l.costs[l.count], money = v.costs[next], money-v.costs[next]
		if l.count++; l.count == longestLadder || l.count >= enough && money < 0 {
			break
		}
		next = v.settle(s, next)
	}
	return l
}

// settle notes a house on a site, and returns the cheapest site after that.
func (v *survey) settle(s *engine.State, built int) int {
	const taken = 2 * noWay
	next, least, from := engine.None, noWay, v.sites[built].city
	v.costs[built] = taken
	for i := range v.sites {
		at, cost := &v.sites[i], v.costs[i]
		if cost == taken || at.house == noWay {
			continue
		}
		if route := s.RoutePrice(v.seat, from, at.city); route != engine.None {
			cost = min(cost, route+at.house)
		}
		if v.costs[i] = cost; cost < least {
			next, least = i, cost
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
