// Package site turns a part of the world, or an invented land, into the outline and the
// cities of a board.
package site

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"
	"github.com/paulmach/orb/planar"

	"github.com/gridwright/gridwright/internal/board/atlas"
	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/geom"
)

// Site is a flat piece of ground, in any unit, and the towns that could be its cities.
type Site struct {
	Name    string
	Outline *layout.Outline
	// Towns are in order of size.
	Towns []Town
	// TownsCredit says where the towns come from.
	TownsCredit string
	// Notes tell the author what was guessed or left out.
	Notes []string
}

// Town is a candidate for a city.
type Town struct {
	Name, Country string
	At            geom.Point
	// Weight is its number of people, or any measure in proportion to that.
	Weight float64
}

// Source is what an author gives, in degrees. The atlas supplies whatever is missing.
type Source struct {
	// Place names one or more countries, or a box as SOUTH,WEST,NORTH,EAST.
	Place *string
	Land  orb.MultiPolygon
	Towns []atlas.Town
}

// ground is a site before it is flattened.
type ground struct {
	name  string
	land  orb.MultiPolygon
	towns []atlas.Town
	// countries are those that the land is made of, if it is.
	countries []atlas.Country
	notes     []string
}

// Survey returns the site of a source.
func Survey(source Source) (*Site, error) {
	g, err := source.ground()
	if err != nil {
		return nil, err
	}
	peopled := len(g.towns) > 0
	if len(source.Towns) > 0 {
		g.towns = source.Towns
	}
	s, err := flatten(g.land, g.towns, g.countries)
	if err != nil {
		return nil, fmt.Errorf("cannot make a board of %s: %w", cmp.Or(g.name, "this place"), err)
	}
	s.Name, s.Notes = g.name, append(g.notes, s.Notes...)
	if len(source.Towns) > 0 {
		s.TownsCredit = ""
	}
	if len(source.Land) > 0 {
		s.Outline.Credit = "Surroundings from Natural Earth."
	}
	if len(source.Land) > 0 && !peopled { // the land is not of this world
		s.Outline = &layout.Outline{Land: s.Outline.Land}
	}
	return s, nil
}

func (s Source) ground() (*ground, error) {
	switch {
	case s.Place != nil && len(s.Land) > 0:
		return nil, fmt.Errorf("there is both an outline and the place %q; give only one of them", *s.Place)
	case s.Place != nil && strings.ContainsAny(*s.Place, "0123456789"):
		bound, err := parseBox(*s.Place)
		if err != nil {
			return nil, err
		}
		return within(bound)
	case s.Place != nil:
		return countries(*s.Place)
	case len(s.Land) > 0:
		land := towards(s.Land[0].Bound().Center(), s.Land.Clone())
		return &ground{land: land, towns: townsOn(land)}, nil
	case len(s.Towns) == 0:
		return nil, errors.New("there is neither a polygon nor a city with a latitude and a longitude")
	}
	bound := s.Towns[0].At.Bound()
	for _, t := range s.Towns {
		bound = bound.Extend(nearTo(s.Towns[0].At, t.At))
	}
	g, err := within(bound.Pad(0.05*(bound.Right()-bound.Left()+bound.Top()-bound.Bottom()) + 0.001))
	if err != nil {
		return nil, errors.New("the cities lie in open sea; give an outline too, or see whether latitude and longitude are swapped")
	}
	g.name = ""
	return g, nil
}

func countries(names string) (*ground, error) {
	found, title, guesses, err := atlas.Find(names)
	if err != nil {
		return nil, err
	}
	g := &ground{name: title, countries: found, notes: guesses}
	for _, c := range found {
		towns := c.Towns()
		g.land, g.towns = append(g.land, homeland(c.Land(), towns)...), append(g.towns, towns...)
	}
	return g, nil
}

func parseBox(text string) (orb.Bound, error) {
	wrong := fmt.Errorf("%q is not a box; give SOUTH,WEST,NORTH,EAST in degrees, as in 43.5,5,48.5,16.5", text)
	words := strings.Fields(strings.ReplaceAll(text, ",", " "))
	var n [4]float64
	if len(words) != len(n) {
		return orb.Bound{}, wrong
	}
	for i, word := range words {
		f, err := strconv.ParseFloat(word, 64)
		if err != nil || !(math.Abs(f) <= float64(90+i%2*90)) {
			return orb.Bound{}, wrong
		}
		n[i] = f
	}
	south, west, north, east := n[0], n[1], n[2], n[3]
	if south >= north || west == east {
		return orb.Bound{}, wrong
	}
	if east < west { // it crosses the date line
		east += 360
	}
	return orb.Bound{Min: orb.Point{west, south}, Max: orb.Point{east, north}}, nil
}

// within returns the ground in a box, named after its largest town.
func within(bound orb.Bound) (*ground, error) {
	g := &ground{towns: townsOn(orb.MultiPolygon{bound.ToPolygon()})}
	for _, c := range near(bound) {
		g.land = append(g.land, clip.MultiPolygon(bound, towards(bound.Center(), c.Land()))...)
	}
	if len(g.land) == 0 {
		return nil, errors.New("there is no land in that box; its order is SOUTH,WEST,NORTH,EAST")
	}
	if len(g.towns) > 0 {
		g.name = "Around " + slices.MaxFunc(g.towns, func(a, b atlas.Town) int { return a.People - b.People }).Name
	}
	return g, nil
}

// near lists the countries that may reach into a box.
func near(bound orb.Bound) []atlas.Country {
	return slices.DeleteFunc(slices.Clone(atlas.Countries()), func(c atlas.Country) bool {
		return !slices.ContainsFunc([]float64{-360, 0, 360}, func(turn float64) bool {
			b := c.Bound
			b.Min[0], b.Max[0] = b.Min[0]+turn, b.Max[0]+turn
			return b.Intersects(bound)
		})
	})
}

// townsOn returns the atlas's towns within some polygons.
func townsOn(land orb.MultiPolygon) []atlas.Town {
	var rings [][]geom.Point
	for _, polygon := range land {
		for _, ring := range polygon {
			rings = append(rings, points(ring))
		}
	}
	bound, area := land.Bound(), geom.NewArea(rings)
	var towns []atlas.Town
	for _, c := range near(bound) {
		for _, t := range c.Towns() {
			at := nearTo(bound.Center(), t.At)
			if area.Holds(geom.Pt(at[0], at[1])) {
				towns = append(towns, t)
			}
		}
	}
	return towns
}

func points(ring orb.Ring) []geom.Point {
	all := make([]geom.Point, len(ring))
	for i, p := range ring {
		all[i] = geom.Pt(p[0], p[1])
	}
	return all
}

// nearTo returns a point with the longitude, of those a turn apart, that is nearest to a centre's.
func nearTo(centre, p orb.Point) orb.Point {
	return orb.Point{p[0] - 360*math.Round((p[0]-centre[0])/360), p[1]}
}

// towards moves polygons in place by whole turns, to the centre's side of the date line.
func towards(centre orb.Point, land orb.MultiPolygon) orb.MultiPolygon {
	for _, polygon := range land {
		middle := polygon.Bound().Center()
		turn := nearTo(centre, middle)[0] - middle[0]
		for _, ring := range polygon {
			for i := range ring {
				ring[i][0] += turn
			}
		}
	}
	return land
}

// area returns a polygon's size in square degrees of the equator.
func area(polygon orb.Polygon) float64 {
	return math.Abs(planar.Area(polygon)) * math.Cos(polygon.Bound().Center()[1]*math.Pi/180)
}
