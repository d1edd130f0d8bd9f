package layouts

import (
	"cmp"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matchGeoJSON takes features, or a bare polygon.
func matchGeoJSON(r *facts.Recorder, p piece) reading {
	if !syntax.IsGeoJSON(p.root) {
		return nil
	}
	return func() { readGeoJSON(r, p.root) }
}

// readGeoJSON reads features: polygons as land, points as cities and lines as connections.
func readGeoJSON(r *facts.Recorder, root *syntax.Value) {
	if r.Fault(syntax.CheckDegrees(root)) || takePolygons(r, root) {
		return
	}
	chosen := cmp.Or(r.Fields[string(lex.RoleX)], r.Fields[string(lex.RolePosition)], r.Fields[string(lex.RoleLatitude)]) != ""
	readNested(r, syntax.GeoJSON(root, func(key string) bool {
		return !chosen && lex.OneOf(string(r.Role(key).Role), "x y latitude longitude")
	}))
}
