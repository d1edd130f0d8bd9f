package maps

import (
	"slices"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/schema"
)

// Modifier changes a figure that the engine looks up.
type Modifier struct {
	ID, Description string
	// Of names the figure, such as "output" or "mayBuild".
	Of string
	// The filters narrow what it applies to, unless they are nil.
	Plants      *PlantFilter
	Cities      *CityFilter
	Connections *ConnectionFilter
	// Fuels and Markets are indexes into [Rules.Fuels] and [Rules.Markets].
	Fuels, Markets []int
	// Toward lists what a modifier of "cities" counts for: "order", "step2", "end" or "supply". Nil is all.
	Toward []string
	If     *Condition
	// Set, Add, Min and Max change a number, in that order, unless they are nil. Allow is for a permission.
	Set, Add, Min, Max *Amount
	Allow              bool
	Node               *schema.Node
}

func (d *reader) modifiers(n *schema.Node) []Modifier {
	defer d.collect()()
	var list []Modifier
	for _, m := range d.capped(n, "modifiers", mostEntries) {
		figure := setting.Find(setting.Modifiable[:], d.need(m.Value, "of").Str())
		if figure != None {
			list = append(list, d.modifier(m.Value, setting.Modified(figure)))
		}
	}
	return list
}

func (d *reader) modifier(n *schema.Node, of setting.Modified) Modifier {
	figure := setting.Modifiable[of]
	what := `a modifier of "` + figure.Name + `"`
	for key, fits := range map[string]bool{
		"plants": figure.With.Has(setting.APlant), "cities": figure.With.Has(setting.ACity),
		"connections": figure.With.Has(setting.AConnection), "market": figure.With.Has(setting.AFuel) && of != setting.MayBurn,
		"fuel": figure.With.Has(setting.AFuel) || of == setting.ModExtraStorage, "toward": of == setting.ModCities,
	} {
		if !fits {
			d.refuseKeys(n, what, key)
		}
	}
	in := scope{}.with(figure.With)
	changes := []string{"set", "add", "min", "max"}
	if of.IsPermission() {
		d.need(n, "allow")
		d.refuseKeys(n, what, changes...)
	} else {
		in = in.with(setting.AValue)
		d.refuseKeys(n, what, "allow")
		if !slices.ContainsFunc(changes, func(key string) bool { return n.Get(key) != nil }) {
			d.need(n, "add")
		}
	}
	return Modifier{
		ID: n.Key().Text, Description: n.Get("description").Str(), Of: figure.Name, Node: n,
		Plants: d.plantFilter(n.Get("plants")), Cities: d.cityFilter(n.Get("cities")),
		Connections: d.connectionFilter(n.Get("connections")), Toward: words(n.Get("toward")),
		Fuels: d.lookupAll(n.Get("fuel"), "fuel", d.fuelIDs), Markets: d.lookupAll(n.Get("market"), "market", d.marketIDs),
		If: d.condition(n.Get("if"), in), Allow: n.Get("allow").Bool(),
		Set: d.amount(n.Get("set"), in), Add: d.amount(n.Get("add"), in), Min: d.amount(n.Get("min"), in), Max: d.amount(n.Get("max"), in),
	}
}
