package importer

import (
	"slices"

	"github.com/paulmach/orb"

	"math"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/schema"
)

// Town is a city with a place on the globe.
type Town struct {
	Name, Country string
	At            orb.Point
	// People is 0 if the file does not say.
	People int
}

// Geography returns the polygons in some files, and the cities, which must have a longitude and a latitude.
func Geography(files []File) (orb.MultiPolygon, []Town, []schema.Diagnostic) {
	r := facts.New(Options{})
	for _, f := range files {
		readFile(r, f)
	}
	var towns []Town
	for _, c := range r.Cities {
		name := c.Value()
		if c.Name != nil {
			name = c.Name
		}
		if !c.Geographic || c.X == nil || math.Abs(*c.Y) > 90 || math.Abs(*c.X) > 360 {
			r.BadRow(name.Place, "%s has no place on the globe", lex.Quote(name.Text)).
				Hint(`give each city a "latitude" from -90 to 90 and a "longitude" from -180 to 180`)
			continue
		}
		towns = append(towns, Town{lex.Shorten(name.Text, lex.LongestName-1), c.Country, orb.Point{*c.X, *c.Y}, c.People})
	}
	// What is left out of a table of cities, such as a postcode, is of no interest here.
	diags := slices.DeleteFunc(r.Diagnostics(false), func(d schema.Diagnostic) bool { return d.Rule == checkid.ImportSkipped })
	return r.Land, towns, diags
}
