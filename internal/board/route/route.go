// Package route prices connections on a board as the game does: with the
// cities' entry costs, within a zone, and under the map's cap on a route.
package route

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/solver"
)

// ErrNoRoute is wrapped by the error for cities that nothing joins.
var ErrNoRoute = errors.New("no route")

// Network is the part of a board that routes may use.
type Network struct {
	Map *maps.Map
	// Cap is the most that a route costs, or [maps.None].
	Cap          int
	chargeTarget bool
	inside       []bool
	zoned        bool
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
	if err := content.Refuse(diags); err != nil {
		return nil, err
	}
	regions, err := Regions(m, zone)
	if err != nil {
		return nil, err
	}
	n := &Network{Map: m, Cap: rules.Building.RouteCap.V, chargeTarget: rules.Building.ChargeTarget.V, zoned: len(zone) > 0}
	for _, city := range m.Cities {
		n.inside = append(n.inside, !n.zoned || slices.Contains(regions, city.Region))
	}
	return n, nil
}

// Cities is the function [Cities] for cities that must lie in the zone.
func (n *Network) Cities(words ...string) ([]int, error) {
	cities, err := Cities(n.Map, words)
	for _, i := range cities {
		switch city := n.Map.Cities[i]; {
		case n.inside[i]:
		case city.Region < 0:
			return nil, fmt.Errorf("%s is outside the zone: it has no region", city.ID)
		default:
			return nil, fmt.Errorf("%s is outside the zone; add its region, %s", city.ID, n.Map.Regions[city.Region].ID)
		}
	}
	return cities, err
}

func (n *Network) graph() *solver.Graph {
	return Graph(n.Map, func(c maps.Connection) bool { return n.inside[c.From] && n.inside[c.To] })
}

// Graph returns a board's cities, with their entry costs, and those of its connections that use accepts.
func Graph(m *maps.Map, use func(maps.Connection) bool) *solver.Graph {
	g := solver.NewGraph(len(m.Cities))
	for i, city := range m.Cities {
		g.SetNodeCost(i, int64(city.EntryCost))
	}
	for _, c := range m.Connections {
		if use(c) {
			g.AddEdge(c.From, c.To, int64(c.Cost))
		}
	}
	return g
}

// waived is the part of a city's entry cost that a route ending there does not pay.
func (n *Network) waived(city int) int64 {
	if n.chargeTarget {
		return 0
	}
	return int64(n.Map.Cities[city].EntryCost)
}

// price returns what a route costs, whether that is the cap, and whether there is one.
func (n *Network) price(paths *solver.Paths, from, to int) (cost int64, capped, ok bool) {
	if cost, ok = paths.Cost(to); to != from {
		cost -= n.waived(to)
	}
	if n.Cap != maps.None && (!ok || cost > int64(n.Cap)) {
		return int64(n.Cap), true, true
	}
	return cost, false, ok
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
	// Cost includes Entry, which is paid for entering To.
	Cost, Entry int64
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
	g := n.graph()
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
		return plan, nil
	}
	path := paths.Path(to)
	for i, city := range path[1:] {
		before, _ := paths.Cost(path[i])
		after, _ := paths.Cost(city)
		leg := Leg{From: path[i], To: city, Cost: after - before, Entry: int64(n.Map.Cities[city].EntryCost)}
		if city == to {
			leg.Cost, leg.Entry = leg.Cost-n.waived(to), leg.Entry-n.waived(to)
		}
		plan.Legs = append(plan.Legs, leg)
	}
	return plan, nil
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
	g := n.graph()
	for _, from := range t.Cities {
		if err := ctx.Err(); err != nil {
			return Table{}, err
		}
		paths, row := g.ShortestPaths(from), make([]int64, len(t.Cities))
		for i, to := range t.Cities {
			var ok bool
			if row[i], _, ok = n.price(paths, from, to); !ok {
				row[i] = NoRoute
			}
		}
		t.Costs = append(t.Costs, row)
	}
	return t, g.Err()
}
