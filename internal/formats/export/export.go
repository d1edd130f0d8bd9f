// Package export writes maps and levels in the formats of spreadsheets, graph
// tools and Steiner-tree solvers. Package importer reads each of them back.
package export

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/maps"
)

// field is one named value of a city. Its name is what import knows it by.
type field struct {
	name, value string
	numeric     bool
}

// cityFields lists all that a city can have, with an empty value where it has none.
func cityFields(m *maps.Map, c maps.City) []field {
	var region, x, y, entryCost string
	if c.Region >= 0 {
		region = m.Regions[c.Region].ID
	}
	if c.Placed {
		x, y = decimal(c.X), decimal(c.Y)
	}
	if c.EntryCost != 0 {
		entryCost = strconv.Itoa(c.EntryCost)
	}
	return []field{
		{"name", c.Name, false}, {"region", region, false}, {"x", x, true}, {"y", y, true}, {"country", c.Country, false},
		{"house_costs", spaced(c.HouseCosts), false}, {"houses_by_step", spaced(c.HousesByStep), false}, {"entry_cost", entryCost, true},
	}
}

// usedFields lists the fields that at least one city has.
func usedFields(m *maps.Map) []field {
	var used []field
	for i, f := range cityFields(m, maps.City{Region: -1}) {
		if slices.ContainsFunc(m.Cities, func(c maps.City) bool { return cityFields(m, c)[i].value != "" }) {
			used = append(used, f)
		}
	}
	return used
}

func decimal(n float64) string { return strconv.FormatFloat(n+0, 'f', -1, 64) }

func spaced(numbers []int) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = strconv.Itoa(n)
	}
	return strings.Join(texts, " ")
}
