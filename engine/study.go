package engine

import (
	"slices"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/solver"
)

// Study gives the figures of some rules where there is no game: to price a board, or to
// prove something about every game on it. It answers as a game would in the building
// phase of round 1, for a player who owns nothing yet. It is not safe for concurrent use.
type Study struct {
	// s has no cards dealt and no table of routes, so it cannot be played.
	s State
}

// NewStudy studies some cities of a board, in Step 1 and with no card in play. The
// diagnostics are those of [Compile]. A draft that cannot be played yet can still be
// studied: the result is nil only if the rules go past one of the engine's limits.
func NewStudy(r *maps.Rules, cities []int) (*Study, []schema.Diagnostic) {
	rs, diags := compile(r)
	if rs == nil {
		return nil, diags
	}
	cities = slices.DeleteFunc(slices.Clone(cities), func(city int) bool { return !r.HasCity(city) })
	a := &arena{zone: rs.zones.all.OfCities(cities), local: slices.Repeat([]int{None}, len(rs.cities))}
	for i, city := range a.zone.Cities {
		a.local[city] = i
	}
	t := new(Study)
	t.s.rs, t.s.arena = rs, a
	t.Suppose(1, None)
	return t, diags
}

// Suppose moves the study to a Step, from 1 to 3, with one card alone in play. The card
// is an index into [maps.Rules.Cards], or [None].
func (t *Study) Suppose(step, card int) {
	s := &t.s
	s.core = core{rs: s.rs, arena: s.arena, set: s.rs.steps[0]}
	s.round, s.step, s.phase, s.discount = 1, step, PhaseBuild, NoPlant
	if card != None {
		s.active = 1 << card
	}
	s.place = None
	s.clearBoard()
	s.seatPlayers(&Setup{})
	s.fillMarkets()
	s.refresh()
}

// Ruleset returns the compiled rules. No game may be started from them if [NewStudy] found an error.
func (t *Study) Ruleset() *Ruleset { return t.s.rs }

// Limits is [State.Limits].
func (t *Study) Limits() Limits { return t.s.Limits() }

// Networks returns how many separate networks a player may have.
func (t *Study) Networks() int { return t.s.NetworksLeft(0) }

// OpenSlots is [State.OpenSlots].
func (t *Study) OpenSlots(city int) int {
	if !t.s.rs.rules.HasCity(city) {
		return 0
	}
	return t.s.OpenSlots(city)
}

// MayStart reports whether a city is one of those where a first house is meant to go.
func (t *Study) MayStart(city int) bool { return t.s.set.first.allows(city) && t.OpenSlots(city) > 0 }

// FirstHouse returns the price of a city's first house space, open or not.
func (t *Study) FirstHouse(city int) int {
	costs := t.s.rs.cities[city].costs
	if len(costs) > 0 {
		return t.s.modify(setting.ModHouse, costs[0], subject{city: city}, asking)
	}
	return 0
}

// Supply says how a fuel can be bought on a market, or from [Storage]: whether it is sold
// there at any price that is allowed, and whether more arrives in each round.
func (t *Study) Supply(market, fuel int) (sold, renewed bool) {
	sold = t.s.Sells(market, fuel)
	if market == Storage || !sold {
		return sold, sold
	}
	return t.s.PriceAtStock(0, market, fuel, maps.All) != None, t.s.Refill(market, fuel) > 0
}

// Graph returns the connections that routes may use, between nodes numbered as the map's
// cities. A node costs what it takes to pass through the city.
func (t *Study) Graph() *solver.Graph {
	all := make([]int, len(t.s.rs.cities))
	for city := range all {
		all[city] = city
	}
	return t.s.rs.routeGraph(t.s.arena, all, func(city int) int { return city }, t.crossingCost)
}

// crossingCost returns the price of a connection in its cheaper direction, or None if it is closed both ways.
func (t *Study) crossingCost(connection int) int {
	c := &t.s.rs.Map().Connections[connection]
	there, back := t.s.CrossingCost(0, connection, c.To), t.s.CrossingCost(0, connection, c.From)
	if there == None || back == None {
		return max(there, back)
	}
	return min(there, back)
}

// RouteCost returns the cost of the route to another city, given the paths in [Study.Graph]
// from its start, and whether it is bought at the cap. The cost is [None] if there is no
// route, and leaves out any [Study.Surcharge].
func (t *Study) RouteCost(paths *solver.Paths, to int) (cost int, capped bool) {
	return t.s.rs.fare(paths, to, to, t.RouteCap())
}

// EntryCost returns what a route pays to pass through a city, and to end there.
func (t *Study) EntryCost(city int) (through, ending int) { return t.s.rs.entryCost(city) }

// RouteCap returns the price at which a route can be bought to anywhere, or [None].
func (t *Study) RouteCap() int { return t.s.figure(setting.RouteCap) }

// Surcharge returns what the rules add to a route of some cost that ends in a city. A rebate is negative.
func (t *Study) Surcharge(city, cost int) int {
	return t.s.modify(setting.ModRoute, cost, subject{city: city}, asking) - cost
}
