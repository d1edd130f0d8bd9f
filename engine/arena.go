package engine

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
)

// route is 1 + the cost of a route, or 0 from a city to itself. That way the
// cheapest route from a network also tells which cities are part of it.
type route uint16

// unreachable is a route that does not exist, or that nobody could pay.
const unreachable route = 1<<16 - 1

func (r route) cost() int {
	if r == unreachable {
		return None
	}
	return max(0, int(r)-1)
}

// arena is a zone, with everything that games in it share.
type arena struct {
	zone maps.Zone
	// local is each city's place in zone.Cities, or None.
	local []int
	// routes is the cost from each city of the zone to each other, row by row, in each Step.
	// Steps with the same route cap share a table.
	routes [3][]route
	// plain is routes without the live connections, which live lists.
	plain [3][]route
	live  []int
	// links is the connections of each city within the zone, the live ones last.
	links [][]link
	// island is a bit for the part of the board that each city lies in, and islands has them all.
	island  []uint64
	islands uint64
	// neighbours is the cities of the zone that each city has a connection to.
	neighbours [][]int
	// cards is the plants that games in these regions use.
	cards plantSet
}

func (rs *Ruleset) newArena(zone maps.Zone) *arena {
	board, n := rs.Map(), len(rs.cities)
	zone.Cities = slices.Compact(slices.Sorted(slices.Values(zone.Cities)))
	a := &arena{
		zone: zone, local: slices.Repeat([]int{None}, n), island: make([]uint64, n), neighbours: make([][]int, n),
		cards: rs.deal.cardsFor(zone.Regions),
	}
	var islands []int
	for i, city := range zone.Cities {
		a.local[city] = i
		island := rs.zones.all.Island(city)
		if !slices.Contains(islands, island) {
			islands = append(islands, island)
		}
		a.island[city] = 1 << min(slices.Index(islands, island), 63)
		a.islands |= a.island[city]
	}
	for _, c := range board.Connections {
		if a.local[c.From] != None && a.local[c.To] != None {
			a.neighbours[c.From], a.neighbours[c.To] = append(a.neighbours[c.From], c.To), append(a.neighbours[c.To], c.From)
		}
	}
	a.listLinks(rs)
	rs.priceRoutes(a)
	return a
}

func (a *arena) listLinks(rs *Ruleset) {
	a.links = make([][]link, len(rs.cities))
	for _, live := range []bool{false, true} {
		for i, c := range rs.Map().Connections {
			if a.local[c.From] == None || a.local[c.To] == None || live != (rs.live != nil && rs.live[i]) {
				continue
			}
			a.links[c.From], a.links[c.To] = append(a.links[c.From], link{c.To, i}), append(a.links[c.To], link{c.From, i})
			if live {
				a.live = append(a.live, i)
			}
		}
	}
}

// priceRoutes fills in an arena's tables.
func (rs *Ruleset) priceRoutes(a *arena) {
	cities, node := a.zone.Cities, func(city int) int { return a.local[city] }
	graph := rs.routeGraph(a, cities, node, func(connection int) int {
		if rs.live != nil && rs.live[connection] {
			return None
		}
		return rs.Map().Connections[connection].Cost
	})
	capIn := func(step int) int { return int(rs.steps[step].figures[setting.RouteCap]) }
	for step := range a.plain {
		if step > 0 && capIn(step) == capIn(step-1) {
			a.plain[step] = a.plain[step-1]
		} else {
			a.plain[step] = rs.routeTable(graph, cities, capIn(step))
		}
	}
	a.routes = a.plain
	if a.live == nil {
		return
	}
	study := new(Study)
	study.s.rs, study.s.arena = rs, a
	for step := range a.routes {
		study.Suppose(step+1, None)
		a.routes[step] = rs.routeTable(rs.routeGraph(a, cities, node, study.crossingCost), cities, capIn(step))
	}
}

// plainRoutesFrom is [State.routesFrom] without the live connections.
func (s *State) plainRoutesFrom(city int) []route {
	n := len(s.arena.zone.Cities)
	return s.plainRoutes[s.arena.local[city]*n:][:n]
}

// routesFrom returns the cost of the route from a city to each city of the zone.
func (s *State) routesFrom(city int) []route {
	n := len(s.arena.zone.Cities)
	return s.routes[s.arena.local[city]*n:][:n]
}

// zonePool is the zones that games are dealt: all of them where they are few,
// and else a fixed sample. Each is prepared when a game first needs it.
type zonePool struct {
	all    *maps.Zones
	arenas func() []func() *arena
}

const (
	mostPooledZones = 512
	// mostPooledRoutes keeps the pool's route tables under 64 MB for each route cap.
	mostPooledRoutes = 32 << 20
)

func (p *zonePool) init(rs *Ruleset) {
	p.all = rs.rules.Zones()
	p.arenas = sync.OnceValue(func() []func() *arena {
		var arenas []func() *arena
		for _, zone := range p.fittest(rs.rules, p.candidates(rs.rules)) {
			arenas = append(arenas, sync.OnceValue(func() *arena { return rs.newArena(zone) }))
		}
		return arenas
	})
}

func (p *zonePool) draw(rng *Rand) *arena {
	arenas := p.arenas()
	return arenas[rng.IntN(len(arenas))]()
}

func (p *zonePool) candidates(r *maps.Rules) []maps.Zone {
	var zones []maps.Zone
	routes := 0
	add := func(zone maps.Zone) bool {
		zones, routes = append(zones, zone), routes+len(zone.Cities)*len(zone.Cities)
		return len(zones) < mostPooledZones && routes < mostPooledRoutes
	}
	complete := r.Zone.Cities.V == maps.None
	for zone := range p.all.All() {
		complete = complete && add(zone)
		if !complete {
			break
		}
	}
	if !complete {
		zones, routes = nil, 0
		for rng := rand.New(rand.NewPCG(1, 1)); ; {
			// Compile has made sure that there is a zone.
			if zone, _ := p.all.Random(rng); !add(zone) {
				break
			}
		}
	}
	return zones
}

// fittest leaves out zones that players would not choose, as long as others remain:
// those that strand a city, and those too small for the game to end.
func (p *zonePool) fittest(r *maps.Rules, zones []maps.Zone) []maps.Zone {
	for _, unfit := range []func(maps.Zone) bool{
		func(z maps.Zone) bool { return len(z.Cities) < r.Limits.End.Steps[2] },
		func(z maps.Zone) bool { return !p.all.Whole(z) },
	} {
		if rest := slices.DeleteFunc(slices.Clone(zones), unfit); len(rest) > 0 {
			zones = rest
		}
	}
	return zones
}

// Zone returns the part of the board in play.
func (s *State) Zone() maps.Zone { return s.arena.zone }

// InZone reports whether a city is in play.
func (s *State) InZone(city int) bool { return s.arena.local[city] != None }

// Neighbours returns the cities in play that a city has a connection to.
func (s *State) Neighbours(city int) []int { return s.arena.neighbours[city] }

// RouteCost returns the price of the cheapest route from one city to another, or [None]. Connections
// count as they are in this Step for a player who owns nothing; [State.Reach] has a seat's own price.
func (s *State) RouteCost(from, to int) int {
	if !s.InZone(from) || !s.InZone(to) {
		return None
	}
	return s.routesFrom(from)[s.arena.local[to]].cost()
}
