package verdict

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
)

// Subject is what a gauge is read on.
type Subject struct {
	Gauge Gauge
	// ID and Name are those of a seat, a region, a fuel or a part of the board. They are empty for the whole map.
	ID, Name string
	// Region is the id of the region that it is, if it is one, and Cities are its cities.
	Region string
	Cities []int
	// Through names the city that a part of the board lies behind.
	Through string
}

// Reading is the value of a gauge.
type Reading struct {
	Subject
	// Error is the standard error of a Value that comes from some Games.
	Value, Error float64
	Games        int
	// Price and Usual are the two sides of a Value that compares a region with the others.
	Price, Usual float64
}

// SeatName words a seat, counted from 1, as in "first".
func SeatName(seat int) string {
	return [...]string{"first", "second", "third", "fourth", "fifth", "sixth"}[seat-1]
}

// subjectOf returns the i-th seat, region or fuel, whichever a gauge is read on.
func subjectOf(rules *engine.Ruleset, g Gauge, i int) Subject {
	switch g {
	case SeatEdge:
		return Subject{Gauge: g, ID: strconv.Itoa(i + 1), Name: SeatName(i + 1)}
	case StartWorth, RegionUse, RegionLinks, RegionRoutes, RegionHouses:
		region := rules.Map().Regions[i]
		cities := citiesIn(rules.Map(), i)
		return Subject{Gauge: g, ID: region.ID, Name: regionName(region), Region: region.ID, Cities: cities}
	case FuelPrice:
		fuel := rules.Rules().Fuels[i]
		return Subject{Gauge: g, ID: fuel.ID, Name: cmp.Or(fuel.Name, fuel.ID)}
	default:
		return Subject{Gauge: g}
	}
}

func regionName(region maps.Region) string { return cmp.Or(region.Name, region.ID) }

func citiesIn(board *maps.Map, region int) []int {
	var cities []int
	for i, city := range board.Cities {
		if city.Region == region {
			cities = append(cities, i)
		}
	}
	return cities
}

// partOf names some cities: as a region if they are one, and else by a few of them and their regions.
func partOf(board *maps.Map, g Gauge, cities []int) Subject {
	const mostNamed = 3
	cities = slices.Sorted(slices.Values(cities))
	first := board.Cities[cities[0]]
	if first.Region >= 0 && slices.Equal(cities, citiesIn(board, first.Region)) {
		region := board.Regions[first.Region]
		return Subject{Gauge: g, ID: region.ID, Name: "the region " + regionName(region), Region: region.ID, Cities: cities}
	}
	var names, regions []string
	for _, i := range cities {
		city := board.Cities[i]
		names = append(names, cmp.Or(city.Name, city.ID))
		if city.Region >= 0 && !slices.Contains(regions, regionName(board.Regions[city.Region])) {
			regions = append(regions, regionName(board.Regions[city.Region]))
		}
	}
	if len(names) > mostNamed+1 {
		names = append(names[:mostNamed], fmt.Sprintf("%d more cities", len(names)-mostNamed))
	}
	name := english.Join(names, "and")
	if len(regions) > 0 {
		name += " (in " + english.Join(regions, "and") + ")"
	}
	return Subject{Gauge: g, ID: first.ID, Name: name, Cities: cities}
}
