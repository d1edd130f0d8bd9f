package syntax

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// IsGeoJSON recognises the objects that may be at the top of a GeoJSON file.
func IsGeoJSON(root *Value) bool {
	switch root.Get("type").Str() {
	case "FeatureCollection":
		return root.Get("features").Is(List)
	case "Feature", "GeometryCollection", "Polygon", "MultiPolygon":
		return true
	}
	return false
}

// CheckDegrees refuses a file whose coordinates are those of a projection.
func CheckDegrees(root *Value) *Fault {
	const largestPosition = 1e6 // without a crs, smaller figures may be a drawing's own
	crs, most := root.Get("crs"), largestPosition
	if crs.Is(Object) {
		most = 360
	}
	var far *Value
	for _, feature := range append(slices.Clip(root.Get("features").All()), root) {
		geometry := cmp.Or(feature.Get("geometry"), feature)
		if crs.Is(Object) || !strings.HasSuffix(geometry.Get("type").Str(), "Polygon") { // land is checked as it is read
			far = cmp.Or(far, beyond(geometry.Get("coordinates"), most))
		}
	}
	const hint = "export the file in WGS 84 (EPSG:4326), which has longitudes and latitudes"
	switch {
	case far == nil:
		return nil
	case crs.Is(Object):
		name := cmp.Or(crs.Find("name"), crs.Find("code"), crs.Find("href"), crs)
		return &Fault{Place: name.Place, Message: fmt.Sprintf("the crs %.60q is a projection, which is not read", name.Text),
			Hint: hint}
	}
	return &Fault{Place: far.Place, Message: "this coordinate is not in degrees, so the file's crs must be a projection",
		Hint: hint}
}

func beyond(v *Value, most float64) *Value {
	if math.Abs(figure(v)) > most {
		return v
	}
	for _, item := range v.All() {
		far := beyond(item, most)
		if far != nil {
			return far
		}
	}
	return nil
}

// GeoJSON turns features into plain records of their properties: a node for each point, and an edge
// for each line. Polygons are no part of the graph. A point's geometry replaces the properties that isPlace names.
func GeoJSON(root *Value, isPlace func(key string) bool) *Value {
	features := cmp.Or(root.Get("features"), &Value{Place: root.Place, Items: []*Value{root}})
	g := newGraph(features.Place)
	for _, feature := range features.Items {
		record := &Value{Place: feature.Place, Kind: Object}
		record.Items = append(record.Items, feature.Get("properties").Only(Object).All()...)
		if id := feature.Get("id"); !id.Empty() && record.Get("id") == nil {
			record.Add("id", id)
		}
		list, geometry := g.edges, feature.Get("geometry")
		shape, position := geometry.Get("type").Str(), geometry.Get("coordinates").All()
		if shape == "MultiPoint" && len(position) == 1 {
			shape, position = "Point", position[0].Items
		}
		switch shape {
		case "Point":
			list = g.nodes
			if len(position) >= 2 {
				record.Items = slices.DeleteFunc(record.Items, func(m *Value) bool { return isPlace(m.Key.Text) })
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
