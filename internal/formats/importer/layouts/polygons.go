package layouts

import (
	"github.com/paulmach/orb"

	"math"
	"strconv"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads GeoJSON's polygons, which are a map's land.

// takePolygons gathers the land of a GeoJSON object, and reports whether it holds nothing else.
func takePolygons(r *facts.Recorder, v *syntax.Value) (only bool) {
	each := func(list *syntax.Value) bool {
		only := len(list.All()) > 0
		for _, item := range list.All() {
			only = takePolygons(r, item) && only
		}
		return only
	}
	switch v.Get("type").Str() {
	case "FeatureCollection":
		return each(v.Get("features"))
	case "GeometryCollection":
		return each(v.Get("geometries"))
	case "Feature":
		return takePolygons(r, v.Get("geometry"))
	case "Polygon":
		readPolygon(r, v.Place, v.Get("coordinates"))
	case "MultiPolygon":
		for _, rings := range v.Get("coordinates").All() {
			readPolygon(r, rings.Place, rings)
		}
	default:
		return false
	}
	return true
}

func readPolygon(r *facts.Recorder, at syntax.Place, rings *syntax.Value) {
	const fewestCorners = 3
	var polygon orb.Polygon
	for _, positions := range rings.All() {
		var ring orb.Ring
		for _, position := range positions.All() {
			p, ok := degrees(position.All())
			if !ok {
				r.BadRow(position.Place, "this corner of a polygon is not a longitude and a latitude in degrees").
					Hint("export the file in WGS 84 (EPSG:4326), with the longitude first")
				return
			}
			ring = append(ring, p)
		}
		if len(ring) < fewestCorners {
			r.BadRow(positions.Place, "this ring of a polygon has fewer than three corners").Hint("complete it, or delete it")
			return
		}
		polygon = append(polygon, append(ring, ring[0]))
	}
	if len(polygon) > 0 {
		r.Land, r.LandAt = append(r.Land, polygon), at
	}
}

func degrees(position []*syntax.Value) (p orb.Point, ok bool) {
	if len(position) < 2 {
		return p, false
	}
	east, errEast := strconv.ParseFloat(position[0].Str(), 64)
	north, errNorth := strconv.ParseFloat(position[1].Str(), 64)
	return orb.Point{east, north}, errEast == nil && errNorth == nil && math.Abs(east) <= 360 && math.Abs(north) <= 90
}
