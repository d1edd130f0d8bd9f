package maps

import (
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// PlantFilter is a choice of plants. Every test that is set must hold. A nil
// list sets no test, and an empty one matches nothing.
type PlantFilter struct {
	Numbers []int
	// ByDeck holds the numbers for the decks that the rules define.
	ByDeck []DeckNumbers
	// Min and Max are 0 if not given.
	Min, Max int
	// Fuels are indexes into [Rules.Fuels].
	Fuels       []int
	Back        string
	Decks, Tags []string
	// Hybrid, Discounted and Outgrown are tests if their Node is set.
	Hybrid, Discounted, Outgrown Value[bool]
	// Row is "current", "future" or empty.
	Row      string
	StepCard bool
	// Cards holds ids of [Rules.StackCards]. Like StepCard, it matches no plant.
	Cards []string
	Any   []*PlantFilter
	Not   *PlantFilter
	Node  *schema.Node
}

// DeckNumbers is one entry of byDeck.
type DeckNumbers struct {
	Deck    string
	Numbers []int
	Node    *schema.Node
}

// Dynamic reports whether the filter depends on the state of a game, and not only on the card.
func (f *PlantFilter) Dynamic() bool {
	return f != nil && (f.Row != "" || f.Discounted.Node != nil || f.Outgrown.Node != nil ||
		f.Not.Dynamic() || slices.ContainsFunc(f.Any, (*PlantFilter).Dynamic))
}

// Match reports whether a plant passes the tests of what is printed on it. Those
// that depend on the state of a game are taken to hold. A nil filter matches nothing.
func (f *PlantFilter) Match(p *Plant) bool {
	if f == nil || f.StepCard || f.Cards != nil || !f.matchNumber(p) || !f.matchKind(p) {
		return false
	}
	if f.Any != nil && !slices.ContainsFunc(f.Any, func(g *PlantFilter) bool { return g.Match(p) }) {
		return false
	}
	return f.Not.Dynamic() || !f.Not.Match(p)
}

func (f *PlantFilter) matchNumber(p *Plant) bool {
	inDeck := func(d DeckNumbers) bool { return d.Deck == p.Deck && slices.Contains(d.Numbers, p.Number) }
	return allows(f.Numbers, p.Number) && (f.ByDeck == nil || slices.ContainsFunc(f.ByDeck, inDeck)) &&
		p.Number >= f.Min && (f.Max == 0 || p.Number <= f.Max)
}

func (f *PlantFilter) matchKind(p *Plant) bool {
	return allows(f.Fuels, p.Fuels...) && allows(f.Decks, p.Deck) && allows(f.Tags, p.Tags...) &&
		(f.Back == "" || f.Back == p.Back) && (f.Hybrid.Node == nil || f.Hybrid.V == (len(p.Fuels) > 1))
}

// allows reports whether a test is unset or lists one of the values.
func allows[T comparable](test []T, values ...T) bool {
	return test == nil || slices.ContainsFunc(values, func(v T) bool { return slices.Contains(test, v) })
}

func (d *reader) plantFilter(n *schema.Node) *PlantFilter {
	n = d.fold(n)
	if absent(n) {
		return nil
	}
	f := once(d.readPlants, n, d.newPlantFilter)
	if d.collecting {
		d.collected = append(d.collected, f)
	}
	return f
}

// collect gathers the plant filters that are read until the result is called.
func (d *reader) collect() (stop func()) {
	before := d.collecting
	d.collecting = true
	return func() { d.collecting = before }
}

func (d *reader) newPlantFilter(n *schema.Node) *PlantFilter {
	if n.Is(schema.Array) || d.tooIntricate(n) {
		return &PlantFilter{Numbers: numbers(n), Node: n}
	}
	f := &PlantFilter{
		Numbers: numbers(n.Get("number")), Min: within(n.Get("min"), 0, mostNumber), Max: within(n.Get("max"), 0, mostNumber),
		Fuels: d.lookupAll(n.Get("fuel"), "fuel", d.fuelIDs), Back: n.Get("back").Str(),
		Decks: words(n.Get("deck")), Tags: words(n.Get("tag")),
		Hybrid: d.flag(n.Get("hybrid"), false), Discounted: d.flag(n.Get("discounted"), false), Outgrown: d.flag(n.Get("outgrown"), false),
		Row: n.Get("row").Str(), StepCard: n.Get("stepCard").Bool(), Not: d.plantFilter(n.Get("not")), Node: n,
	}
	f.Cards = words(n.Get("card"))
	d.lookupAll(n.Get("card"), "card", keys(d.tree.Get("stackCards")))
	if byDeck := n.Get("byDeck"); byDeck != nil {
		f.ByDeck = []DeckNumbers{}
		for _, m := range byDeck.Entries() {
			if d.tree.Get("decks").Get(m.Key.Text) != nil {
				f.ByDeck = append(f.ByDeck, DeckNumbers{m.Key.Text, numbers(m.Value), m.Value})
			}
		}
	}
	for _, item := range n.Get("any").List() {
		f.Any = append(f.Any, d.plantFilter(item))
	}
	return f
}

// fixedFilter reads a filter that is applied before there is a game to look at.
func (d *reader) fixedFilter(n *schema.Node) *PlantFilter {
	f := d.plantFilter(n)
	if f.Dynamic() {
		d.report(f.Node.Errorf(checkid.OutOfContext, "this choice of plants cannot depend on the plant market").
			WithHint(`take out "row", "discounted" and "outgrown"; they are for triggers and conditions`))
	}
	return f
}

// CityFilter is a choice of cities. Every test that is set must hold. A nil
// list sets no test, and an empty one matches nothing.
type CityFilter struct {
	// Cities and Regions are indexes into the map's lists.
	Cities, Regions []int
	Countries, Tags []string
	// Price is the cost of the city's first house, or [None].
	Price int
	Any   []*CityFilter
	Not   *CityFilter
	Node  *schema.Node
}

// MatchCity reports whether a city passes a filter. Every city passes a nil filter.
func (r *Rules) MatchCity(f *CityFilter, city int) bool {
	if f == nil {
		return true
	}
	c := &r.Map.Cities[city]
	return allows(f.Cities, city) && allows(f.Regions, c.Region) && allows(f.Countries, c.Country) && allows(f.Tags, c.Tags...) &&
		(f.Price == None || f.Price == r.HouseCosts(city)[0]) &&
		(f.Any == nil || slices.ContainsFunc(f.Any, func(g *CityFilter) bool { return r.MatchCity(g, city) })) &&
		(f.Not == nil || !r.MatchCity(f.Not, city))
}

func (d *reader) cityFilter(n *schema.Node) *CityFilter {
	if absent(n) {
		return nil
	}
	return once(d.readCities, n, d.newCityFilter)
}

func (d *reader) newCityFilter(n *schema.Node) *CityFilter {
	if d.tooIntricate(n) {
		return nil
	}
	if n.Is(schema.Array) {
		return &CityFilter{Cities: d.lookupAll(n, "city", d.cityIDs), Price: None, Node: n}
	}
	f := &CityFilter{
		Cities: d.lookupAll(n.Get("id"), "city", d.cityIDs), Regions: d.lookupAll(n.Get("region"), "region", d.regionIDs),
		Countries: words(n.Get("country")), Tags: words(n.Get("tag")),
		Price: d.number(n.Get("price"), None).V, Not: d.cityFilter(n.Get("not")), Node: n,
	}
	d.lookupAll(n.Get("country"), "country", d.countries)
	d.lookupAll(n.Get("tag"), "tag", d.cityTags)
	for _, item := range n.Get("any").List() {
		f.Any = append(f.Any, d.cityFilter(item))
	}
	return f
}
