package importer

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/simplify"

	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/schema"
)

// This file reads GeoJSON's polygons, which are a map's land.

// takePolygons gathers the land of a GeoJSON object, and reports whether it holds nothing else.
func (r *reader) takePolygons(v *syntax.Value) (only bool) {
	each := func(list *syntax.Value) bool {
		only := len(list.All()) > 0
		for _, item := range list.All() {
			only = r.takePolygons(item) && only
		}
		return only
	}
	switch v.Get("type").Str() {
	case "FeatureCollection":
		return each(v.Get("features"))
	case "GeometryCollection":
		return each(v.Get("geometries"))
	case "Feature":
		return r.takePolygons(v.Get("geometry"))
	case "Polygon":
		r.polygon(v.Place, v.Get("coordinates"))
	case "MultiPolygon":
		for _, rings := range v.Get("coordinates").All() {
			r.polygon(rings.Place, rings)
		}
	default:
		return false
	}
	return true
}

func (r *reader) polygon(at syntax.Place, rings *syntax.Value) {
	const fewestCorners = 3
	var polygon orb.Polygon
	for _, positions := range rings.All() {
		var ring orb.Ring
		for _, position := range positions.All() {
			p, ok := degrees(position.All())
			if !ok {
				r.badRow(position.Place, "this corner of a polygon is not a longitude and a latitude in degrees").
					hint("export the file in WGS 84 (EPSG:4326), with the longitude first")
				return
			}
			ring = append(ring, p)
		}
		if len(ring) < fewestCorners {
			r.badRow(positions.Place, "this ring of a polygon has fewer than three corners").hint("complete it, or delete it")
			return
		}
		polygon = append(polygon, append(ring, ring[0]))
	}
	if len(polygon) > 0 {
		r.land, r.landAt = append(r.land, polygon), at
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

// drawLand projects the land as the cities were, and drops the detail that no print would show.
func (b *board) drawLand(project func(orb.Point) orb.Point) {
	const detail, mostRings, small = 2000, 400, 200
	var flat orb.MultiLineString
	for _, ring := range slices.Concat(b.land...) {
		var line orb.LineString
		for _, p := range ring {
			line = append(line, project(p))
		}
		flat = append(flat, line)
	}
	bound := flat.Bound()
	side := max(bound.Right()-bound.Left(), bound.Top()-bound.Bottom())
	var rings [][]geom.Point
	for _, line := range flat {
		var ring []geom.Point
		for _, p := range simplify.DouglasPeucker(side / detail).LineString(line) {
			ring = append(ring, geom.Pt(p[0], p[1]))
		}
		rings = append(rings, ring)
	}
	if rings = layout.Largest(rings, mostRings, 0); len(rings) == 0 {
		return
	}
	decimals := 1
	if side < small {
		decimals = 3
	}
	b.outline = (&layout.Outline{Land: rings}).Written(decimals)
}

// Town is a city with a place on the globe.
type Town struct {
	Name, Country string
	At            orb.Point
	// People is 0 if the file does not say.
	People int
}

// Geography returns the polygons in some files, and the cities, which must have a longitude and a latitude.
func Geography(files []File) (orb.MultiPolygon, []Town, []schema.Diagnostic) {
	r := &reader{roles: map[string]ranked{}, slots: map[string]slot{}}
	for _, f := range files {
		r.file(f)
	}
	var towns []Town
	for _, c := range r.cities {
		name := c.value()
		if c.name != nil {
			name = c.name
		}
		if !c.geographic || c.X == nil || math.Abs(*c.Y) > 90 || math.Abs(*c.X) > 360 {
			r.badRow(name.Place, "%s has no place on the globe", quote(name.Text)).
				hint(`give each city a "latitude" from -90 to 90 and a "longitude" from -180 to 180`)
			continue
		}
		towns = append(towns, Town{shorten(name.Text, longestName-1), c.Country, orb.Point{*c.X, *c.Y}, c.people})
	}
	// What is left out of a table of cities, such as a postcode, is of no interest here.
	diags := slices.DeleteFunc(r.diagnostics(false), func(d schema.Diagnostic) bool { return d.Rule == checkid.ImportSkipped })
	return r.land, towns, diags
}

// population reads a record's number of people, or 0. It only ranks cities, so it is read
// loosely: a whole number, with any marks between its thousands.
func population(record *syntax.Value) int {
	for _, m := range record.All() {
		key := schema.Fold(m.Key.Str())
		if !strings.HasPrefix(key, "population") && !oneOf(key, "pop popmax people inhabitants") {
			continue
		}
		if f, err := strconv.ParseFloat(m.Str(), 64); err == nil && !thousands().MatchString(m.Str()) && math.Abs(f) < 1e10 {
			return int(f)
		}
		n, _ := strconv.Atoi(schema.Fold(m.Str())) // anything else counts as unknown
		return n
	}
	return 0
}

var thousands = pattern(`^\d{1,3}\.\d{3}$`)
