package route

import (
	"context"
	"errors"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/solver"
)

// Connect returns the cheapest tree that joins one or more cities of the zone.
// It grows from the first, whose entry cost is not paid, and pays for every
// connection and city once. For two cities it costs the same as their route.
func (n *Network) Connect(ctx context.Context, cities []int, opts solver.Options) (Plan, error) {
	g, start, limit := n.Graph(), cities[0], int64(n.RouteCap())
	entry := make([]int64, len(n.Map.Cities))
	for city := range entry {
		through, _ := n.EntryCost(city)
		entry[city] = int64(through)
	}
	for _, city := range cities {
		_, ending := n.EntryCost(city)
		entry[city] = int64(ending)
		if city == start {
			entry[city] = 0
		} else if limit != engine.None {
			// The cap covers the entry cost too. Where a capped leg starts makes
			// no difference, and ending it at a city that is wanted loses nothing.
			entry[city] = min(entry[city], limit)
			g.AddEdge(start, city, limit-entry[city])
		}
		g.SetNodeCost(city, entry[city])
	}
	tree, err := solver.Steiner(ctx, g, cities, opts)
	if errors.Is(err, solver.ErrDisconnected) {
		paths := g.ShortestPaths(start)
		apart := slices.IndexFunc(cities, func(city int) bool { return paths.Path(city) == nil })
		return Plan{}, n.noRoute(start, cities[apart])
	}
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{Start: start, Legs: n.legs(tree, start, entry), Cost: tree.Cost, Lower: tree.Lower, Proven: tree.Proven}
	plan.Searched = tree.Proven
	return n.surcharged(plan, cities), nil
}

// legs orients a tree away from start, branch by branch.
func (n *Network) legs(tree solver.Tree, start int, entry []int64) []Leg {
	at := make([][]solver.Edge, len(entry))
	for _, e := range tree.Edges {
		at[e.U], at[e.V] = append(at[e.U], e), append(at[e.V], e)
	}
	var legs []Leg
	var walk func(from, parent int)
	walk = func(from, parent int) {
		for _, e := range at[from] {
			to := e.U + e.V - from
			if to == parent {
				continue
			}
			leg := Leg{From: from, To: to, Cost: e.Cost + entry[to], Entry: entry[to]}
			if from == start && !n.drawn(e) {
				leg.Entry, leg.Capped = 0, true
			}
			legs = append(legs, leg)
			walk(to, from)
		}
	}
	walk(start, start)
	return legs
}

// drawn reports whether an edge is one of the board's connections.
func (n *Network) drawn(e solver.Edge) bool {
	return slices.ContainsFunc(n.Map.Connections, func(c maps.Connection) bool {
		return min(c.From, c.To) == e.U && max(c.From, c.To) == e.V && int64(c.Cost) == e.Cost
	})
}
