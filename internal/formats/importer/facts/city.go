package facts

import (
	"cmp"

	"math"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/schema"
)

// This file reads one city or region.

// Label is how a city or region is declared. One of the two may be nil.
type Label struct{ ID, Name *syntax.Value }

// Value returns the text by which others refer to it.
func (l Label) Value() *syntax.Value { return cmp.Or(l.ID, l.Name) }

// Region is one listing of a region.
type Region struct {
	Label
	Color string
}

// City is one listing of a city.
type City struct {
	Label
	Region, Color *syntax.Value
	// Implied marks a city that only heads its neighbours, and so is no proof
	// that the file lists all its cities.
	Implied bool
	// Repeatable marks a city on a row that is about one of its connections.
	Repeatable bool
	// Literal marks a name that its format or its column declares, whatever it holds.
	Literal    bool
	Geographic bool
	People     int
	Details
}

// Details are the parts of a city that go into the document as they are.
type Details struct {
	X            *float64 `json:"x,omitempty"`
	Y            *float64 `json:"y,omitempty"`
	Country      string   `json:"country,omitempty"`
	HouseCosts   []int    `json:"houseCosts,omitempty"`
	HousesByStep []int    `json:"housesByStep,omitempty"`
	EntryCost    int      `json:"entryCost,omitempty"`
}

// AddCity reads a record as a city, and returns the name by which others refer to it.
func (r *Recorder) AddCity(c City, record *syntax.Value, f Fields) *syntax.Value {
	record.Used = true
	if !r.takeLabel(c.Label) || !r.Once(record, f[lex.RoleID], f[lex.RoleRegion], f[lex.RoleX], f[lex.RoleY]) {
		record.Use()
		return nil
	}
	name := cmp.Or(c.Name, c.ID)
	isDeclared := c.Literal || name.Quoted || name.Key != nil && !name.Key.Guessed
	if !isDeclared && (strings.Contains(name.Text, "->") || strings.Contains(name.Text, "→")) {
		record.Use()
		r.BadRow(name.Place, "%s holds an arrow, and so is no city's name", lex.Quote(name.Text)).
			Hint("put it in quotes if it is one, or else name the columns with --columns")
		return nil
	}
	region := r.Reference(f[lex.RoleRegion])
	if region != nil && r.TakeName(region) {
		c.Region = region
	}
	color := r.Reference(f[lex.RoleColor])
	if color != nil && r.TakeName(color) {
		c.Color = color
	}
	country := f.Scalar(lex.RoleCountry)
	if country != nil && r.TakeName(country) {
		c.Country = country.Text
	}
	if f[lex.RoleEntryCost] != nil {
		c.EntryCost, _ = r.WholeNumber(f[lex.RoleEntryCost], "entry cost")
	}
	c.HouseCosts = r.wholeNumbers(f[lex.RoleHouseCosts], "house cost")
	c.HousesByStep = r.wholeNumbers(f[lex.RoleHousesByStep], "number of houses")
	c.People = population(record)
	r.readPlace(&c, f)
	r.Cities = append(r.Cities, c)
	return c.Value()
}

// HasPlace reports whether a record has a position in any form.
func (f Fields) HasPlace() bool {
	return f[lex.RoleX] != nil && f[lex.RoleY] != nil || f[lex.RoleLatitude] != nil || f[lex.RolePosition] != nil
}

// readPlace reads a city's position in any of its forms.
func (r *Recorder) readPlace(c *City, f Fields) {
	x, y := f[lex.RoleX], f[lex.RoleY]
	at := f[lex.RolePosition]
	switch {
	case x != nil || y != nil:
	case f[lex.RoleLongitude] != nil || f[lex.RoleLatitude] != nil:
		x, y, c.Geographic = f[lex.RoleLongitude], f[lex.RoleLatitude], true
	case at.Is(syntax.Object):
		r.readPlace(c, FieldsOf(at, r.Role))
		return
	case at != nil:
		parts := lex.Items(at, " ,;()[]")
		if len(parts) != 2 {
			r.BadRow(at.Place, "the position of %s is not two numbers", lex.Quote(c.Value().Text)).Hint("write it as x, y")
			return
		}
		x, y = parts[0], parts[1]
	default:
		return
	}
	if x == nil || y == nil {
		cmp.Or(x, y).Use()
		r.BadRow(cmp.Or(x, y).Place, "%s has only half of a position", lex.Quote(c.Value().Text)).
			Hint("give both coordinates, or neither")
		return
	}
	right, okX := r.Number(x, "position")
	down, okY := r.Number(y, "position")
	if okX && okY {
		c.X, c.Y = &right, &down
	}
}

// AddRegion declares a region, and returns the name by which its cities refer to it.
func (r *Recorder) AddRegion(l Label, color *syntax.Value) *syntax.Value {
	if !r.takeLabel(l) {
		return nil
	}
	fact := Region{Label: l}
	if lex.HexColor().MatchString(color.Str()) {
		fact.Color, color.Used = color.Text, true
	}
	r.Regions = append(r.Regions, fact)
	return l.Value()
}

// population reads a record's number of people, or 0. It only ranks cities, so it is read
// loosely: a whole number, with any marks between its thousands.
func population(record *syntax.Value) int {
	for _, m := range record.All() {
		key := schema.Fold(m.Key.Str())
		if !strings.HasPrefix(key, "population") && !lex.OneOf(key, "pop popmax people inhabitants") {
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

var thousands = lex.Pattern(`^\d{1,3}\.\d{3}$`)
