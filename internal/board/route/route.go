// Package route prices connections on a board as the game does: with the
// cities' entry costs, within a zone, under the map's cap on a route, and with its
// surcharges. Every figure comes from an [engine.Study].
package route

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/solver"
)

// ErrNoRoute is wrapped by the error for cities that nothing joins.
var ErrNoRoute = errors.New("no route")

// Network is the part of a board that routes may use, at the prices of Step 1 until its study supposes another.
type Network struct {
	Map *maps.Map
	*engine.Study
	inside []bool
	zoned  bool
}

// New returns the network of the regions named in zone, or of the whole board
// if it is empty. With 0 players it takes the rules for the most players.
func New(v *maps.Variant, players int, zone []string) (*Network, error) {
	m, counts := v.Map, v.PlayerCounts()
	if players == 0 {
		players = maps.MaxPlayers
		if len(counts) > 0 {
			players = slices.Max(counts)
		}
	}
	rules, diags := v.Rules(players)
	if err := schema.Refuse(diags); err != nil {
		return nil, err
	}
	regions, err := Regions(m, zone)
	if err != nil {
		return nil, err
	}
	n := &Network{Map: m, zoned: len(zone) > 0, inside: make([]bool, len(m.Cities))}
	var cities []int
	for i, city := range m.Cities {
		n.inside[i] = rules.HasCity(i) && (!n.zoned || slices.Contains(regions, city.Region))
		if n.inside[i] {
			cities = append(cities, i)
		}
	}
	n.Study, diags = engine.NewStudy(rules, cities)
	if n.Study == nil {
		return nil, schema.Invalid(diags)
	}
	return n, nil
}

// Cities is the function [Cities] for cities that must lie in the zone.
func (n *Network) Cities(words ...string) ([]int, error) {
	cities, err := Cities(n.Map, words)
	for _, i := range cities {
		switch city := n.Map.Cities[i]; {
		case n.inside[i]:
		case !n.Ruleset().Rules().HasCity(i):
			return nil, fmt.Errorf("%s is not in play with %d players", city.ID, n.Ruleset().Players())
		case city.Region < 0:
			return nil, fmt.Errorf("%s is outside the zone: it has no region", city.ID)
		default:
			return nil, fmt.Errorf("%s is outside the zone; add its region, %s", city.ID, n.Map.Regions[city.Region].ID)
		}
	}
	return cities, err
}

// surcharge is [engine.Study.Surcharge] in the solver's numbers.
func (n *Network) surcharge(city int, cost int64) int64 { return int64(n.Surcharge(city, int(cost))) }

// price returns what a route costs before any surcharge, whether that is the cap, and whether there is one.
func (n *Network) price(paths *solver.Paths, from, to int) (cost int64, capped, ok bool) {
	if to == from {
		return 0, false, true
	}
	fare, capped := n.RouteCost(paths, to)
	return int64(fare), capped, fare != engine.None
}

func (n *Network) noRoute(from, to int) error {
	where := ""
	if n.zoned {
		where = " within the zone"
	}
	return fmt.Errorf("%w joins %s and %s%s", ErrNoRoute, n.Map.Cities[from].ID, n.Map.Cities[to].ID, where)
}

// Leg is one step of a route or a tree, between two indexes into the map's cities.
type Leg struct {
	From, To int
	// Cost includes Entry, which is paid for entering To, and Surcharge, which the
	// rules add to a route that ends there. A rebate is a negative Surcharge.
	Cost, Entry, Surcharge int64
	// Capped marks a leg that is bought at the cap and follows no connection.
	Capped bool
}

// Plan is a route or a tree. Each leg starts at Start or where an earlier one ends.
type Plan struct {
	Start int
	Legs  []Leg
	// Cost is the sum of the legs. No plan costs less than Lower.
	Cost, Lower int64
	Proven      bool
	// Searched is set for a tree whose search ran to its end. A rebate can still leave it unproven.
	Searched bool
}

// Cities lists Start and the end of each leg.
func (p Plan) Cities() []int {
	cities := []int{p.Start}
	for _, leg := range p.Legs {
		cities = append(cities, leg.To)
	}
	return cities
}

// Route returns the cheapest route between two cities of the zone.
func (n *Network) Route(from, to int) (Plan, error) {
	g := n.Graph()
	if err := g.Err(); err != nil {
		return Plan{}, err
	}
	paths := g.ShortestPaths(from)
	cost, capped, ok := n.price(paths, from, to)
	if !ok {
		return Plan{}, n.noRoute(from, to)
	}
	plan := Plan{Start: from, Cost: cost, Lower: cost, Proven: true}
	if capped {
		plan.Legs = []Leg{{From: from, To: to, Cost: cost, Capped: true}}
		return n.surcharged(plan, []int{to}), nil
	}
	path := paths.Path(to)
	for i, city := range path[1:] {
		before, _ := paths.Cost(path[i])
		after, _ := paths.Cost(city)
		entry, ending := n.EntryCost(city)
		leg := Leg{From: path[i], To: city, Cost: after - before, Entry: int64(entry)}
		if city == to {
			leg.Cost, leg.Entry = leg.Cost-int64(entry-ending), int64(ending)
		}
		plan.Legs = append(plan.Legs, leg)
	}
	return n.surcharged(plan, []int{to}), nil
}

// farRoute is a cost at which no rebate reaches its floor.
const farRoute = 1 << 20

// surcharged adds to a plan the surcharge of each city that it is to join. Each is on
// the legs that lead there from the last such city, or from where they branch off.
func (n *Network) surcharged(p Plan, cities []int) Plan {
	var stretch, least int64
	joined, at := 0, p.Start
	for i := range p.Legs {
		leg := &p.Legs[i]
		if leg.From != at {
			stretch = 0
		}
		stretch, at = stretch+leg.Cost, leg.To
		if slices.Contains(cities, leg.To) {
			leg.Surcharge = n.surcharge(leg.To, stretch)
			leg.Cost, p.Cost = leg.Cost+leg.Surcharge, p.Cost+leg.Surcharge
			stretch, joined, least = 0, joined+1, least+n.surcharge(leg.To, farRoute)
		}
	}
	// A rebate stops at a floor, so a dearer tree of longer stretches might get more of it.
	// One route has no such choice.
	// A modifier can make the surcharge any function of the cost.
	ofRoutes := func(m maps.Modifier) bool { return m.Of == "route" }
	switch {
	case joined == 1:
		p.Lower += n.surcharge(at, p.Lower)
	case slices.ContainsFunc(n.Ruleset().Rules().Modifiers, ofRoutes):
		p.Lower = 0
	default:
		p.Lower = max(0, p.Lower+least)
	}
	p.Proven = p.Proven && p.Lower == p.Cost
	return p
}

// Table holds the cost from each city of a zone, by row, to each other.
type Table struct {
	Cities []int
	// Costs holds [NoRoute] where there is none.
	Costs [][]int64
}

// NoRoute stands in a [Table] for cities that nothing joins.
const NoRoute = -1

// Table prices every pair of the zone's cities.
func (n *Network) Table(ctx context.Context) (Table, error) {
	var t Table
	for city, inside := range n.inside {
		if inside {
			t.Cities = append(t.Cities, city)
		}
	}
	g := n.Graph()
	for _, from := range t.Cities {
		if err := ctx.Err(); err != nil {
			return Table{}, err
		}
		paths, row := g.ShortestPaths(from), make([]int64, len(t.Cities))
		for i, to := range t.Cities {
			switch cost, _, ok := n.price(paths, from, to); {
			case !ok:
				row[i] = NoRoute
			case to != from:
				row[i] = cost + n.surcharge(to, cost)
			}
		}
		t.Costs = append(t.Costs, row)
	}
	return t, g.Err()
}
