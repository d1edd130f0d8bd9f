package syntax

// IsNetworkX recognises that library's node_link_data and adjacency_data.
func IsNetworkX(root *Value) bool {
	hasEdges := hasAdjacency(root) || root.Get("links").Is(List) || root.Get("edges").Is(List)
	return hasEdges && root.Get("nodes").Is(List) && root.Get("directed") != nil && root.Get("multigraph") != nil
}

func hasAdjacency(root *Value) bool {
	return root.Get("adjacency").Is(List) && len(root.Get("adjacency").Items) == len(root.Get("nodes").All())
}

// NetworkX turns such a tree into the same records as [GraphML].
func NetworkX(root *Value) *Value {
	nodes, adjacency, isLists := root.Get("nodes"), root.Get("adjacency"), hasAdjacency(root)
	g := newGraph(root.Place)
	g.nodes.Items = nodes.Items
	for _, m := range root.Items {
		switch m.Key.Text {
		case "links", "edges":
			g.edges.Items = append(g.edges.Items, m.Items...)
		case "graph":
			g.root.Items = append(g.root.Items, m.Only(Object).Items...)
		case "nodes", "adjacency", "directed", "multigraph":
		default:
			g.root.Items = append(g.root.Items, m)
		}
	}
	for i := 0; isLists && i < len(nodes.Items); i++ {
		for _, neighbour := range adjacency.Items[i].Items {
			edge := &Value{Place: neighbour.Place, Kind: Object}
			edge.Add("source", NewScalar(neighbour.Place, nodes.Items[i].Get("id").Str()))
			edge.Items = append(edge.Items, neighbour.Only(Object).Items...)
			id := edge.Get("id")
			if id != nil {
				id.Key = NewScalar(id.Key.Place, "target")
			}
			g.edges.Items = append(g.edges.Items, edge)
		}
	}
	return g.root
}
