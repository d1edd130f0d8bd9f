// Package setting declares the keys of a map's "rules": where each stands, what it may hold, when it may change
// and how it merges. The reader, the compiler, the rule sheet and the JSON Schema all follow these declarations.
//
// A figure is a setting that holds one number or flag. It has a [Row] in table.go, and needs no other code than
// that which plays it. The keys that hold figures together, and those that hold anything else, are in keys.go.
package setting

import (
	"slices"
	"strings"
	"sync"
)

// Words that a figure can hold in place of a number.
const (
	// All stands for "all". It is larger than any number that a file can give.
	All = 30000
	// None stands for null.
	None = -1
)

// Bounds that the table shares with the reader and with the engine's arrays.
const (
	MostNumber = 10000
	MostCities = 1000
	MostKept   = 8
	MostMarket = 32
	MostSlots  = 6
)

// ID is the index of a row in the Rows of its [Table].
type ID int

// Form is what a file writes for a figure.
type Form uint8

// The forms of a figure.
const (
	Number Form = iota
	// NumberOrAll is a number, or "all" for [All].
	NumberOrAll
	// NumberOrNone is a number, or null for [None].
	NumberOrNone
	// Flag is true or false, held as 1 or 0.
	Flag
)

// Variation says which tables can stand for a figure.
type Variation uint8

// Each variation includes those before it.
const (
	Plain Variation = iota
	ByPlayers
	ByStep
)

// Row declares a figure. A layer that gives one replaces it whole, tables and all.
type Row struct {
	// Key is the figure's JSON Pointer within the object that its table describes.
	Key  string
	Form Form
	// Least and Most bound a number. A Most of 0 means [MostNumber].
	Least, Most int
	// Default holds where no layer gives the figure. With Required, some layer must.
	Default  int
	Required bool
	Varies   Variation
	// ByCard lets a card change the figure in the middle of a game.
	ByCard bool
	// Needs is the pointer of a setting that switches this one off by being false or absent. The figure is then
	// neither checked nor worded.
	Needs string
	// Counted is the pointer under which simulations report the use of a figure that is above its default.
	// The engine counts each use with countUse.
	Counted string
	// Doc describes the key in the JSON Schema, and so in editors and the studio.
	Doc string
	// What names the figure in the message about a value out of range. The default is its key.
	What string
	// Says is the sentence for a Section of the rule sheet. {n} stands for the value, {nth} for its ordinal,
	// {n city} for "1 city" or "2 cities", and {name} for the fuel or track. It is left out where the figure is
	// none, false or an unused Counted one. A row without it is worded by the sheet's own code.
	Section, Says string
}

// Range returns the least and the greatest number that the figure can hold.
func (r *Row) Range() (least, most int) {
	switch {
	case r.Form == Flag:
		return 0, 1
	case r.Most == 0:
		return r.Least, MostNumber
	}
	return r.Least, r.Most
}

// Allows reports whether a value is in range, or is the word that the figure's form offers.
func (r *Row) Allows(value int) bool {
	least, most := r.Range()
	return least <= value && value <= most || r.Form == NumberOrAll && value == All || r.Form == NumberOrNone && value == None
}

// InUse reports whether a value of a Counted figure makes a special rule.
func (r *Row) InUse(value int) bool { return r.Counted != "" && value > r.Default }

// Table is the figures of one kind of object.
type Table struct {
	// Shape is the objects' JSON Pointer within the rules, with "*" for each id, such as "/markets/*/*".
	Shape string
	Rows  []Row
}

// Tables lists every table of figures.
func Tables() []Table {
	return []Table{
		{"", OfGame[:]}, {"/fuels/*", OfFuel[:]}, {"/markets/*/*", OfTrack[:]},
		{"/plantRules/*", OfPlantRule[:]}, {"/prices/*", OfPrice[:]},
	}
}

// place is all that is declared about one shape.
type place struct {
	row   *Row
	merge merge
	// changeable lists the keys here that a card can set, and hasFixed says whether there are others.
	changeable []string
	hasFixed   bool
}

var places = sync.OnceValue(func() map[string]place {
	all := map[string]place{}
	add := func(shape string, row *Row, how merge, byCard bool) {
		own := all[shape]
		own.row, own.merge = row, how
		all[shape] = own

		cut := strings.LastIndex(shape, "/")
		parent := all[shape[:cut]]
		if byCard {
			parent.changeable = append(parent.changeable, shape[cut+1:])
		} else {
			parent.hasFixed = true
		}
		all[shape[:cut]] = parent
	}
	all[""] = place{merge: byKey}
	for _, table := range Tables() {
		for i := range table.Rows {
			row := &table.Rows[i]
			add(table.Shape+row.Key, row, whole, row.ByCard)
		}
	}
	for _, k := range keys {
		add(k.shape, nil, k.merge, k.byCard)
	}
	return all
})

// Merges reports whether the objects at a shape are laid over each other key by key. All else is replaced whole.
func Merges(shape string) bool { return places()[shape].merge != whole }

// IsCollection reports whether the keys at a shape are ids of an author's choice.
func IsCollection(shape string) bool { return places()[shape].merge == byID }

// Child returns the shape of a key of the object at a shape.
func Child(shape, key string) string {
	if IsCollection(shape) {
		return shape + "/*"
	}
	return shape + "/" + key
}

// Changeable lists the keys that a card can set at a shape. It is nil where a card can set any.
func Changeable(shape string) []string {
	p := places()[shape]
	if p.hasFixed {
		return slices.Clone(p.changeable)
	}
	return nil
}

// At returns the row of the figure at a JSON Pointer within the rules, or nil.
func At(pointer string) *Row {
	shape := ""
	for key := range strings.SplitSeq(strings.TrimPrefix(pointer, "/"), "/") {
		shape = Child(shape, key)
	}
	return places()[shape].row
}
