package importer

import (
	"cmp"
	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads one city or region.

// label is how a city or region is declared. One of the two may be nil.
type label struct{ id, name *syntax.Value }

func (l label) value() *syntax.Value { return cmp.Or(l.id, l.name) }

type regionFact struct {
	label
	color string
}

type cityFact struct {
	label
	region, color *syntax.Value
	// implied marks a city that only heads its neighbours, and so is no proof
	// that the file lists all its cities.
	implied bool
	// repeatable marks a city on a row that is about one of its connections.
	repeatable bool
	// literal marks a name that its format or its column declares, whatever it holds.
	literal    bool
	geographic bool
	people     int
	details
}

// details are the parts of a city that go into the document as they are.
type details struct {
	X            *float64 `json:"x,omitempty"`
	Y            *float64 `json:"y,omitempty"`
	Country      string   `json:"country,omitempty"`
	HouseCosts   []int    `json:"houseCosts,omitempty"`
	HousesByStep []int    `json:"housesByStep,omitempty"`
	EntryCost    int      `json:"entryCost,omitempty"`
}

// city reads a record as a city, and returns the name by which others refer to it.
func (r *reader) city(c cityFact, record *syntax.Value, f fields) *syntax.Value {
	record.Used = true
	if !r.takeLabel(c.label) || !r.once(record, f[roleID], f[roleRegion], f[roleX], f[roleY]) {
		record.Use()
		return nil
	}
	name := cmp.Or(c.name, c.id)
	isDeclared := c.literal || name.Quoted || name.Key != nil && !name.Key.Guessed
	if !isDeclared && (strings.Contains(name.Text, "->") || strings.Contains(name.Text, "→")) {
		record.Use()
		r.badRow(name.Place, "%s holds an arrow, and so is no city's name", quote(name.Text)).hint("%s", layoutsUnderstood)
		return nil
	}
	if region := r.reference(f[roleRegion]); region != nil && r.name(region) {
		c.region = region
	}
	if color := r.reference(f[roleColor]); color != nil && r.name(color) {
		c.color = color
	}
	if country := f.scalar(roleCountry); country != nil && r.name(country) {
		c.Country = country.Text
	}
	if f[roleEntryCost] != nil {
		c.EntryCost, _ = r.count(f[roleEntryCost], "entry cost")
	}
	c.HouseCosts = r.counts(f[roleHouseCosts], "house cost")
	c.HousesByStep = r.counts(f[roleHousesByStep], "number of houses")
	c.people = population(record)
	r.place(&c, f)
	r.cities = append(r.cities, c)
	return c.value()
}

func (f fields) hasPlace() bool {
	return f[roleX] != nil && f[roleY] != nil || f[roleLatitude] != nil || f[rolePosition] != nil
}

// place reads a city's position in any of its forms.
func (r *reader) place(c *cityFact, f fields) {
	x, y := f[roleX], f[roleY]
	switch at := f[rolePosition]; {
	case x != nil || y != nil:
	case f[roleLongitude] != nil || f[roleLatitude] != nil:
		x, y, c.geographic = f[roleLongitude], f[roleLatitude], true
	case at.Is(syntax.Object):
		r.place(c, fieldsOf(at, r.role))
		return
	case at != nil:
		parts := items(at, " ,;()[]")
		if len(parts) != 2 {
			r.badRow(at.Place, "the position of %s is not two numbers", quote(c.value().Text)).hint("write it as x, y")
			return
		}
		x, y = parts[0], parts[1]
	default:
		return
	}
	if x == nil || y == nil {
		cmp.Or(x, y).Use()
		r.badRow(cmp.Or(x, y).Place, "%s has only half of a position", quote(c.value().Text)).hint("give both coordinates, or neither")
		return
	}
	right, okX := r.number(x, "position")
	down, okY := r.number(y, "position")
	if okX && okY {
		c.X, c.Y = &right, &down
	}
}

var hexColor = pattern(`^#[0-9a-fA-F]{6}$`)

// region declares a region, and returns the name by which its cities refer to it.
func (r *reader) region(l label, color *syntax.Value) *syntax.Value {
	if !r.takeLabel(l) {
		return nil
	}
	fact := regionFact{label: l}
	if hexColor().MatchString(color.Str()) {
		fact.color, color.Used = color.Text, true
	}
	r.regions = append(r.regions, fact)
	return l.value()
}
