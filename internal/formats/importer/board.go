package importer

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// The limits of the map schema, and on rows before they are merged.
const (
	mostRegions     = 250
	mostCities      = 1000
	mostConnections = 10_000
	mostListed      = 3 * mostConnections
)

type mapDocument struct {
	header
	Description string          `json:"description,omitempty"`
	Regions     []regionRecord  `json:"regions"`
	Cities      []cityRecord    `json:"cities"`
	Connections []connectionRow `json:"connections"`
	Rules       any             `json:"rules,omitempty"`
	Outline     *layout.Written `json:"outline,omitempty"`
}

type regionRecord struct {
	ID    string `json:"id"`
	Name  string `json:"name,omitempty"`
	Color string `json:"color,omitempty"`
}

type cityRecord struct {
	ID     string `json:"id"`
	Name   string `json:"name,omitempty"`
	Region string `json:"region,omitempty"`
	details
}

type connectionRow struct {
	From string  `json:"from"`
	To   string  `json:"to"`
	Cost float64 `json:"cost"`
}

// board joins the facts about one map.
type board struct {
	*reader
	cityNames, regionNames *register
	// merged holds what is known of each listed city, by its index.
	merged   []cityFact
	regionOf map[*entry]*entry
	colors   map[*entry]string
	// complete holds if the files have a list of cities, so that another name is suspect.
	complete    bool
	connections []*connection
	outline     *layout.Written
}

func (r *reader) tooMany(at syntax.Place, what string, most int) {
	r.errorf(at, checkid.Limit, "there are more than %d %s", most, what).hint("check that this is the right file, and that its columns are read as you mean")
	r.fatal = true
}

func (r *reader) buildMap(head header) Result {
	b := board{reader: r, cityNames: newRegister(), regionNames: newRegister(), regionOf: map[*entry]*entry{}, colors: map[*entry]string{}}
	if len(r.links) > mostListed {
		r.tooMany(r.links[mostListed].costAt, "connections", mostConnections)
	}
	for _, step := range []func(){r.splitPairs, r.dropStockWords, b.splitOffRegionNames, b.chooseRegionField, b.mergeCities, b.mergeLinks, b.mergeRegions} {
		if !r.fatal {
			step()
		}
	}
	if r.fatal {
		return Result{}
	}
	b.cityNames.assignKeys()
	b.regionNames.assignKeys()
	b.checkNames()
	b.checkLinks()
	b.project()
	head.Kind = "map"
	doc := b.document(head)
	doc.Outline = b.outline
	needs := b.needs(doc)
	if len(needs) > 0 {
		doc.Description = "A draft. It still needs " + english.Join(needs, "and") + "."
	}
	return Result{Kind: head.Kind, Document: marshal(doc), Needs: needs, Summary: english.Join([]string{
		english.Count(len(doc.Cities), "city", "cities"), english.Count(len(doc.Regions), "region"), english.Count(len(doc.Connections), "connection"),
	}, "and")}
}

// chooseRegionField takes cities' colours as their regions where they have no
// others, or where those are too few to play on and so must be something larger.
func (b *board) chooseRegionField() {
	const fewestPlayable = 3
	var regions, colors []*syntax.Value
	for _, c := range b.cities {
		if c.region != nil {
			regions = append(regions, c.region)
		}
		if c.color != nil {
			colors = append(colors, c.color)
		}
	}
	_, chosen := b.Fields[string(roleRegion)]
	swap := len(regions) > 0 && !chosen && distinct(regions) < fewestPlayable && distinct(colors) >= fewestPlayable && len(colors) >= len(regions)
	if swap {
		b.notef(colors[0].Place, checkid.ImportGuess, "took the %d colours as the regions, and kept the %s as countries", distinct(colors), english.Count(distinct(regions), "named region")).
			hint("a game needs at least %d regions; to keep the named ones, give --field region=%s", fewestPlayable, cmp.Or(regions[0].Key.Str(), "NAME"))
	}
	if len(regions) > 0 && !chosen && !swap && distinct(colors) > distinct(regions) {
		b.notef(colors[0].Place, checkid.ImportGuess, "took the %s as the regions, and left out the %d colours",
			english.Count(distinct(regions), "named region"), distinct(colors)).
			hint("to play on the colours, give --field region=%s", cmp.Or(colors[0].Key.Str(), "NAME"))
	}
	for i := range b.cities {
		if c := &b.cities[i]; swap {
			c.Country, c.region = cmp.Or(c.Country, c.region.Str()), c.color
		} else if len(regions) == 0 {
			c.region = c.color
		}
	}
}

func (b *board) mergeCities() {
	for _, c := range b.cities {
		e, isNew := b.cityNames.declare(c.label)
		e.listed, b.complete = true, b.complete || !c.implied
		if !isNew {
			b.mergeCity(e, c)
		} else if b.merged = append(b.merged, c); len(b.merged) > mostCities {
			b.tooMany(c.value().Place, "cities", mostCities)
			return
		}
	}
}

// mergeCity adds a second listing of a city to the first, which wins where they differ.
func (b *board) mergeCity(e *entry, c cityFact) {
	first := &b.merged[e.index]
	var differences []string
	added := false
	merge := func(what string, have, given bool, same bool, take func()) {
		if given && !have {
			take()
			added = true
		} else if given && !same {
			differences = append(differences, what)
		}
	}
	merge("name", e.name != c.name, c.name != nil && c.id != nil, identity(e.name.Str()) == identity(c.name.Str()), func() {})
	merge("region", first.region != nil, c.region != nil, b.sameRegion(first.region, c.region), func() { first.region = c.region })
	merge("position", first.X != nil, c.X != nil, reflect.DeepEqual([]*float64{first.X, first.Y}, []*float64{c.X, c.Y}),
		func() { first.X, first.Y, first.geographic = c.X, c.Y, c.geographic })
	merge("country", first.Country != "", c.Country != "", first.Country == c.Country, func() { first.Country = c.Country })
	merge("house costs", first.HouseCosts != nil, c.HouseCosts != nil, slices.Equal(first.HouseCosts, c.HouseCosts), func() { first.HouseCosts = c.HouseCosts })
	merge("houses", first.HousesByStep != nil, c.HousesByStep != nil, slices.Equal(first.HousesByStep, c.HousesByStep), func() { first.HousesByStep = c.HousesByStep })
	merge("entry cost", first.EntryCost != 0, c.EntryCost != 0, first.EntryCost == c.EntryCost, func() { first.EntryCost = c.EntryCost })

	at, firstAt := c.value().Place, first.value().Place
	sameTable := at.File == firstAt.File && c.implied == first.implied && (c.X != nil) == (first.X != nil) && (c.region != nil) == (first.region != nil)
	if len(differences) > 0 {
		b.warnf(at, checkid.ImportConflict, "%s is listed again with another %s; the first is kept", quote(e.shown()), english.Join(differences, "and")).
			hint("if these are two cities, give each its own name; otherwise delete the wrong one").related(firstAt, "first listed here")
	} else if sameTable && !added && !c.repeatable {
		b.warnf(at, checkid.ImportRepeat, "%s is listed twice", quote(e.shown())).
			hint("delete one, unless it was meant to be another city").related(firstAt, "first listed here")
	}
}

func (b *board) sameRegion(first, second *syntax.Value) bool {
	a, c := identity(first.Str()), identity(second.Str())
	return a == c || slices.ContainsFunc(b.regions[:min(len(b.regions), mostRegions)], func(r regionFact) bool {
		id, name := identity(r.id.Str()), identity(r.name.Str())
		return id == a && name == c || id == c && name == a
	})
}

func (b *board) mergeRegions() {
	for _, region := range b.regions {
		e, _ := b.regionNames.declare(region.label)
		e.listed, b.colors[e] = true, cmp.Or(b.colors[e], region.color)
	}
	var refs []*syntax.Value
	for _, c := range b.merged {
		if c.region != nil {
			refs = append(refs, c.region)
		}
	}
	first := b.firstIndex(b.regionNames, refs, "regions")
	for i, c := range b.merged {
		if c.region == nil {
			continue
		}
		e := b.resolve(b.regionNames, c.region, first)
		if b.regionOf[b.cityNames.entries[i]] = e; e != nil && b.colors[e] == "" && hexColor().MatchString(c.color.Str()) {
			b.colors[e] = c.color.Text
		}
	}
	if regions := b.regionNames.entries; len(regions) > mostRegions {
		b.tooMany(regions[mostRegions].place(), "regions", mostRegions)
	}
}

func (b *board) document(head header) mapDocument {
	doc := mapDocument{header: head, Regions: []regionRecord{}, Cities: []cityRecord{}, Connections: []connectionRow{}}
	for _, e := range b.regionNames.entries {
		doc.Regions = append(doc.Regions, regionRecord{e.key, e.writtenName(), b.colors[e]})
	}
	for i, e := range b.cityNames.entries {
		city := cityRecord{ID: e.key, Name: e.writtenName()}
		if i < len(b.merged) {
			city.details = b.merged[i].details
		}
		if region := b.regionOf[e]; region != nil {
			city.Region = region.key
		}
		doc.Cities = append(doc.Cities, city)
	}
	for _, c := range b.connections {
		for _, cost := range c.costs {
			doc.Connections = append(doc.Connections, connectionRow{c.from.key, c.to.key, cost})
		}
	}
	if len(b.plants) > 0 {
		doc.Rules = b.deckRules()
	}
	return doc
}

// needs says what a draft lacks, and points at the first city that lacks it.
func (b *board) needs(doc mapDocument) []string {
	var needs []string
	need := func(all, some, hint string, lacks func(cityRecord) bool) {
		var names []string
		for i, c := range doc.Cities {
			if lacks(c) {
				names = append(names, b.cityNames.entries[i].shown())
			}
		}
		if len(names) == 0 {
			return
		}
		if len(names) < len(doc.Cities) {
			all = fmt.Sprintf("%s for %s", some, quoteSome(names))
		}
		needs = append(needs, all)
		b.notef(b.cityNames.entries[slices.IndexFunc(doc.Cities, lacks)].place(), checkid.ImportDraft, "the map is a draft: it still needs %s", all).hint("%s", hint)
	}
	need("regions", "a region", `import a table of "city, region" with this file, or let "gridwright fill" make the regions`,
		func(c cityRecord) bool { return c.Region == "" })
	need("positions", "a position", `import a table of "city, x, y" with this file, or place the cities in "gridwright studio"; the game plays without them`,
		func(c cityRecord) bool { return c.X == nil })
	need("connections", "", `import a table of "city, city, cost" with this file, or let "gridwright fill" make them`,
		func(cityRecord) bool { return len(doc.Connections) == 0 })
	if len(doc.Cities) == 0 && len(b.regions) > 0 {
		b.errorf(b.regions[0].value().Place, checkid.ImportLayout, "there are regions, but no cities").hint("import the cities or connections with this file")
	}
	return needs
}
