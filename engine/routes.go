package engine

import "github.com/gridwright/gridwright/solver"

// Games and studies both price routes through this file.

// routeGraph returns the connections that routes may use within a zone. It has some
// cities as its nodes, each at what it takes to pass through, and node finds a city among them.
// The cost of a connection that is closed is None.
func (rs *Ruleset) routeGraph(a *arena, cities []int, node, cost func(int) int) *solver.Graph {
	g := solver.NewGraph(len(cities))
	for i, city := range cities {
		through, _ := rs.entryCost(city)
		g.SetNodeCost(i, int64(through))
	}
	for i, c := range rs.Map().Connections {
		if a.local[c.From] != None && a.local[c.To] != None && cost(i) != None {
			g.AddEdge(node(c.From), node(c.To), int64(cost(i)))
		}
	}
	return g
}

// entryCost returns what a route pays to pass through a city, and to end there.
func (rs *Ruleset) entryCost(city int) (through, ending int) {
	through = rs.Map().Cities[city].EntryCost
	if rs.rules.Building.ChargeTarget.V {
		return through, through
	}
	return through, 0
}

// fare returns the cost of the route to another city, before any surcharge, or None.
// The city is a node of the graph in which some paths were found.
func (rs *Ruleset) fare(paths *solver.Paths, node, city, routeCap int) (cost int, capped bool) {
	path, joined := paths.Cost(node)
	through, ending := rs.entryCost(city)
	cost = int(path) - through + ending
	if !joined || routeCap != None && cost > routeCap {
		return routeCap, routeCap != None
	}
	return cost, false
}

// routeTable returns the route from each city of a zone to each other, row by row.
func (rs *Ruleset) routeTable(graph *solver.Graph, cities []int, routeCap int) []route {
	routes := make([]route, 0, len(cities)*len(cities))
	for from := range cities {
		paths := graph.ShortestPaths(from)
		for to, city := range cities {
			cost, _ := rs.fare(paths, to, city, routeCap)
			switch {
			case to == from:
				routes = append(routes, 0)
			case cost == None:
				routes = append(routes, unreachable)
			default:
				routes = append(routes, route(min(cost+1, int(unreachable))))
			}
		}
	}
	return routes
}
