package syntax

// GeoJSON turns a collection of features into plain records of their properties:
// a node for each point, and an edge for each line. Polygons are no part of the graph.
// It returns any other tree as it is.
func GeoJSON(root *Value) *Value {
	features := root.Get("features")
	if root.Get("type").Str() != "FeatureCollection" || !features.Is(List) {
		return root
	}
	g := newGraph(features.Place)
	for _, feature := range features.Items {
		record := &Value{Place: feature.Place, Kind: Object}
		record.Items = append(record.Items, feature.Get("properties").Only(Object).All()...)
		if id := feature.Get("id"); !id.Empty() && record.Get("id") == nil {
			record.Add("id", id)
		}
		list, geometry := g.edges, feature.Get("geometry")
		switch geometry.Get("type").Str() {
		case "Point":
			list = g.nodes
			if position := geometry.Get("coordinates").All(); len(position) >= 2 {
				record.Add("longitude", position[0])
				record.Add("latitude", position[1])
			}
		case "Polygon", "MultiPolygon":
			continue
		}
		// A feature with nothing to go by must still be reported, and so cannot be empty.
		if len(record.Items) == 0 {
			record = feature
		}
		list.Items = append(list.Items, record)
	}
	return g.root
}
