package assembly

import (
	"cmp"
	"slices"

	"fmt"
	"reflect"

	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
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
	facts.Details
}

type connectionRow struct {
	From string  `json:"from"`
	To   string  `json:"to"`
	Cost float64 `json:"cost"`
}

// board joins the facts about one map.
type board struct {
	*facts.Recorder
	cityNames, regionNames *register
	// merged holds what is known of each listed city, by its index.
	merged   []facts.City
	regionOf map[*entry]*entry
	colors   map[*entry]string
	// complete holds if the files have a list of cities, so that another name is suspect.
	complete    bool
	connections []*connection
	outline     *layout.Written
}

func buildMap(r *facts.Recorder, head header) Result {
	b := board{Recorder: r, cityNames: newRegister(), regionNames: newRegister(), regionOf: map[*entry]*entry{},
		colors: map[*entry]string{}}
	if len(r.Links) > facts.MostListed {
		r.TooMany(r.Links[facts.MostListed].CostAt, "connections", facts.MostConnections)
	}
	for _, step := range []func(){func() { splitPairs(r) }, func() { dropStockWords(r) }, b.splitOffRegionNames,
		b.chooseRegionField, b.mergeCities, b.mergeLinks, b.mergeRegions} {
		if !r.Fatal {
			step()
		}
	}
	if r.Fatal {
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
		english.Count(len(doc.Cities), "city", "cities"), english.Count(len(doc.Regions),
			"region"), english.Count(len(doc.Connections), "connection"),
	}, "and")}
}

// chooseRegionField takes cities' colours as their regions where they have no
// others, or where those are too few to play on and so must be something larger.
func (b *board) chooseRegionField() {
	const fewestPlayable = 3
	var regions, colors []*syntax.Value
	for _, c := range b.Cities {
		if c.Region != nil {
			regions = append(regions, c.Region)
		}
		if c.Color != nil {
			colors = append(colors, c.Color)
		}
	}
	_, chosen := b.Fields[string(lex.RoleRegion)]
	swap := len(regions) > 0 && !chosen && lex.Distinct(regions) < fewestPlayable &&
		lex.Distinct(colors) >= fewestPlayable && len(colors) >= len(regions)
	if swap {
		b.Notef(colors[0].Place, checkid.ImportGuess, "took the %d colours as the regions, and kept the %s as countries",
			lex.Distinct(colors), english.Count(lex.Distinct(regions), "named region")).
			Hint("a game needs at least %d regions; to keep the named ones, give --field region=%s", fewestPlayable,
				cmp.Or(regions[0].Key.Str(), "NAME"))
	}
	if len(regions) > 0 && !chosen && !swap && lex.Distinct(colors) > lex.Distinct(regions) {
		b.Notef(colors[0].Place, checkid.ImportGuess, "took the %s as the regions, and left out the %d colours",
			english.Count(lex.Distinct(regions), "named region"), lex.Distinct(colors)).
			Hint("to play on the colours, give --field region=%s", cmp.Or(colors[0].Key.Str(), "NAME"))
	}
	for i := range b.Cities {
		c := &b.Cities[i]
		if swap {
			c.Country, c.Region = cmp.Or(c.Country, c.Region.Str()), c.Color
		} else if len(regions) == 0 {
			c.Region = c.Color
		}
	}
}

func (b *board) mergeCities() {
	for _, c := range b.Cities {
		e, isNew := b.cityNames.declare(c.Label)
		e.listed, b.complete = true, b.complete || !c.Implied
		if !isNew {
			b.mergeCity(e, c)
			continue
		}
		b.merged = append(b.merged, c)
		if len(b.merged) > facts.MostCities {
			b.TooMany(c.Value().Place, "cities", facts.MostCities)
			return
		}
	}
}

// mergeCity adds a second listing of a city to the first, which wins where they differ.
func (b *board) mergeCity(e *entry, c facts.City) {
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
	merge("name", e.Name != c.Name, c.Name != nil &&
		c.ID != nil, lex.Identity(e.Name.Str()) == lex.Identity(c.Name.Str()), func() {})
	merge("region", first.Region != nil, c.Region != nil, b.sameRegion(first.Region, c.Region),
		func() { first.Region = c.Region })
	merge("position", first.X != nil, c.X != nil, reflect.DeepEqual([]*float64{first.X, first.Y}, []*float64{c.X, c.Y}),
		func() { first.X, first.Y, first.Geographic = c.X, c.Y, c.Geographic })
	merge("country", first.Country != "", c.Country != "", first.Country == c.Country, func() { first.Country = c.Country })
	merge("house costs", first.HouseCosts != nil, c.HouseCosts != nil, slices.Equal(first.HouseCosts, c.HouseCosts),
		func() { first.HouseCosts = c.HouseCosts })
	merge("houses", first.HousesByStep != nil, c.HousesByStep != nil, slices.Equal(first.HousesByStep, c.HousesByStep),
		func() { first.HousesByStep = c.HousesByStep })
	merge("entry cost", first.EntryCost != 0, c.EntryCost != 0, first.EntryCost == c.EntryCost,
		func() { first.EntryCost = c.EntryCost })

	at, firstAt := c.Value().Place, first.Value().Place
	sameTable := at.File == firstAt.File && c.Implied == first.Implied && (c.X != nil) == (first.X != nil) &&
		(c.Region != nil) == (first.Region != nil)
	if len(differences) > 0 {
		b.Warnf(at, checkid.ImportConflict, "%s is listed again with another %s; the first is kept", lex.Quote(e.shown()),
			english.Join(differences, "and")).
			Hint("if these are two cities, give each its own name; otherwise delete the wrong one").
			Related(firstAt, "first listed here")
	} else if sameTable && !added && !c.Repeatable {
		b.Warnf(at, checkid.ImportRepeat, "%s is listed twice", lex.Quote(e.shown())).
			Hint("delete one, unless it was meant to be another city").Related(firstAt, "first listed here")
	}
}

func (b *board) sameRegion(first, second *syntax.Value) bool {
	a, c := lex.Identity(first.Str()), lex.Identity(second.Str())
	return a == c || slices.ContainsFunc(b.Regions[:min(len(b.Regions), facts.MostRegions)], func(r facts.Region) bool {
		id, name := lex.Identity(r.ID.Str()), lex.Identity(r.Name.Str())
		return id == a && name == c || id == c && name == a
	})
}

func (b *board) mergeRegions() {
	for _, region := range b.Regions {
		e, _ := b.regionNames.declare(region.Label)
		e.listed, b.colors[e] = true, cmp.Or(b.colors[e], region.Color)
	}
	var refs []*syntax.Value
	for _, c := range b.merged {
		if c.Region != nil {
			refs = append(refs, c.Region)
		}
	}
	first := b.firstIndex(b.regionNames, refs, "regions")
	for i, c := range b.merged {
		if c.Region == nil {
			continue
		}
		e := b.resolve(b.regionNames, c.Region, first)
		b.regionOf[b.cityNames.entries[i]] = e
		if e != nil && b.colors[e] == "" && lex.HexColor().MatchString(c.Color.Str()) {
			b.colors[e] = c.Color.Text
		}
	}
	regions := b.regionNames.entries
	if len(regions) > facts.MostRegions {
		b.TooMany(regions[facts.MostRegions].place(), "regions", facts.MostRegions)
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
			city.Details = b.merged[i].Details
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
	if len(b.Plants) > 0 {
		doc.Rules = deckRules(b.Recorder)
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
			all = fmt.Sprintf("%s for %s", some, lex.QuoteSome(names))
		}
		needs = append(needs, all)
		b.Notef(b.cityNames.entries[slices.IndexFunc(doc.Cities, lacks)].place(), checkid.ImportDraft,
			"the map is a draft: it still needs %s", all).Hint("%s", hint)
	}
	need("regions", "a region", `import a table of "city, region" with this file, or let "gridwright fill" make the regions`,
		func(c cityRecord) bool { return c.Region == "" })
	need("positions", "a position",
		`import a table of "city, x, y" with this file, or place the cities in "gridwright studio"; the game plays without them`,
		func(c cityRecord) bool { return c.X == nil })
	need("connections", "", `import a table of "city, city, cost" with this file, or let "gridwright fill" make them`,
		func(cityRecord) bool { return len(doc.Connections) == 0 })
	if len(doc.Cities) == 0 && len(b.Regions) > 0 {
		b.Errorf(b.Regions[0].Value().Place, checkid.ImportLayout, "there are regions, but no cities").
			Hint("import the cities or connections with this file")
	}
	return needs
}
