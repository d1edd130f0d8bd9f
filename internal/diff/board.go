package diff

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// boards is two maps with their parts paired.
type boards struct {
	*Report
	sides           [2]Side
	old, now        *maps.Map
	cities, regions matching
}

func decodeMap(s Side) (*maps.Map, error) {
	m, diags := s.Loader.Decode(s.Doc)
	if s.Imported {
		return m, nil // the import has said what is wrong, and where in the author's own file
	}
	return m, schema.Refuse(diags)
}

func (r *Report) maps(ctx context.Context, a, b Side, opts Options) error {
	old, err := decodeMap(a)
	if err != nil {
		return err
	}
	now, err := decodeMap(b)
	if err != nil {
		return err
	}
	d := boards{Report: r, sides: [2]Side{a, b}, old: old, now: now, cities: matchCities(old, now)}
	d.regions = matchRegions(old, now, d.cities)
	r.about(a, b)
	hasRegions := d.bothHave("regions", true, func(c maps.City) bool { return c.Region >= 0 })
	if hasRegions {
		d.compareRegions()
	}
	d.compareCities(hasRegions)
	if d.bothHave("positions", true, func(c maps.City) bool { return c.Placed }) {
		d.comparePositions()
	}
	hasLinks := !d.lacksLinks(0) && !d.lacksLinks(1) || len(old.Connections) == len(now.Connections)
	if hasLinks {
		d.compareConnections()
	} else {
		r.NotCompared = append(r.NotCompared, "connections")
	}
	hasRules := !slices.ContainsFunc(d.sides[:], func(s Side) bool { return s.Imported && s.Doc.Root.Get("rules") == nil })
	if !hasRules {
		r.NotCompared = append(r.NotCompared, "rules")
	} else if err := r.mapRules(old, now, d.imported()); err != nil {
		return err
	}
	r.Marks = d.marks()
	if !hasLinks {
		return nil
	}
	return d.compareRoutes(ctx, !d.imported(), opts.Routes)
}

// lacksLinks reports whether a side is an import of cities alone.
func (d boards) lacksLinks(side int) bool {
	return d.sides[side].Imported && len(d.sides[side].Doc.Root.Get("connections").List()) == 0
}

// bothHave reports whether something can be compared: not if one side's cities all
// lack it, where a side is an import or the thing is one that a draft may lack.
func (d boards) bothHave(what string, draftsLack bool, has func(maps.City) bool) bool {
	inOld, inNew := slices.ContainsFunc(d.old.Cities, has), slices.ContainsFunc(d.now.Cities, has)
	if inOld != inNew && (draftsLack || d.imported()) {
		d.NotCompared = append(d.NotCompared, what)
		return false
	}
	return true
}

func (d boards) imported() bool { return d.sides[0].Imported || d.sides[1].Imported }

// rename records a new name or id. An import's ids are made up, and its accents often lost.
func (d boards) rename(topic, oldID, newID, oldName, newName string) {
	renamed := func(subject, old, now string) {
		d.Changes = append(d.Changes, Change{Topic: topic, Type: "renamed", Subject: subject, Old: old, New: now})
	}
	if d.imported() {
		folded := []string{schema.Fold(oldID), schema.Fold(oldName)}
		if !slices.Contains(folded, schema.Fold(newName)) && schema.Fold(oldName) != schema.Fold(newID) {
			renamed(newName, oldName, newName)
		}
		return
	}
	if oldName != newName {
		renamed(newName, oldName, newName)
	}
	if oldID != newID && (oldID != oldName || newID != newName) {
		renamed(newName+", id", oldID, newID)
	}
}

func (d boards) compareRegions() {
	size := func(m *maps.Map, region int) string {
		inside := slices.DeleteFunc(slices.Clone(m.Cities), func(c maps.City) bool { return c.Region != region })
		return english.Count(len(inside), "city", "cities")
	}
	for i, old := range d.old.Regions {
		j := d.regions.forward[i]
		if j < 0 {
			d.note("regions", old.Name, size(d.old, i), nil)
			continue
		}
		// The board prints no names for its regions, so each copy makes up its own.
		if now := d.now.Regions[j]; !d.imported() {
			d.rename("regions", old.ID, now.ID, old.Name, now.Name)
			d.note("regions", now.Name+", colour", given(old.Color), given(now.Color))
		}
	}
	for j, now := range d.now.Regions {
		if d.regions.back[j] < 0 {
			d.note("regions", now.Name, nil, size(d.now, j))
		}
	}
}

func regionName(m *maps.Map, c maps.City) string {
	if c.Region < 0 {
		return "no region"
	}
	return m.Regions[c.Region].Name
}

func joined[T any](list []T) any {
	return given(strings.ReplaceAll(strings.Trim(fmt.Sprint(list), "[]"), " ", ", "))
}

func (d boards) compareCities(hasRegions bool) {
	type property struct {
		name string
		of   func(maps.City) any
	}
	properties := slices.DeleteFunc([]property{
		{"country", func(c maps.City) any { return given(c.Country) }},
		{"house costs", func(c maps.City) any { return joined(c.HouseCosts) }},
		{"houses by Step", func(c maps.City) any { return joined(c.HousesByStep) }},
		{"entry cost", func(c maps.City) any { return given(c.EntryCost) }},
		{"tags", func(c maps.City) any { return joined(slices.Sorted(slices.Values(c.Tags))) }},
	}, func(p property) bool {
		return !d.bothHave(p.name, false, func(c maps.City) bool { return p.of(c) != nil })
	})

	for i, old := range d.old.Cities {
		j := d.cities.forward[i]
		if j < 0 {
			d.note("cities", old.Name, "in "+regionName(d.old, old), nil)
			continue
		}
		now := d.now.Cities[j]
		d.rename("cities", old.ID, now.ID, old.Name, now.Name)
		stays := old.Region < 0 && now.Region < 0 || old.Region >= 0 && now.Region >= 0 && d.regions.forward[old.Region] == now.Region
		if hasRegions && !stays {
			d.Changes = append(d.Changes, Change{Topic: "cities", Type: "changed", Subject: now.Name + ", region", Old: regionName(d.old, old), New: regionName(d.now, now)})
		}
		for _, p := range properties {
			d.note("cities", now.Name+", "+p.name, p.of(old), p.of(now))
		}
	}
	for j, now := range d.now.Cities {
		if d.cities.back[j] < 0 {
			d.note("cities", now.Name, nil, "in "+regionName(d.now, now))
		}
	}
}

// comparePositions names the cities that moved, or counts them if the board was drawn anew.
func (d boards) comparePositions() {
	const mostNamed = 8
	place := func(c maps.City) any {
		if !c.Placed {
			return nil
		}
		return "(" + show(c.X) + ", " + show(c.Y) + ")"
	}
	var moves Report
	for i, j := range d.cities.forward {
		if j >= 0 {
			moves.note("cities", d.now.Cities[j].Name+", position", place(d.old.Cities[i]), place(d.now.Cities[j]))
		}
	}
	if len(moves.Changes) > mostNamed {
		d.note("cities", "positions", "one drawing", fmt.Sprintf("another, in which %d cities lie elsewhere", len(moves.Changes)))
	} else {
		d.Changes = append(d.Changes, moves.Changes...)
	}
}

// link is a pair of cities with its cost, or with each of the costs that a faulty map gives it.
type link struct {
	name  string
	costs []float64
	// marks is its id, kind and tags, by which rules can pick it out.
	marks []string
}

func (l *link) cost() any {
	switch {
	case l == nil:
		return nil
	case len(l.costs) == 1:
		return l.costs[0]
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(l.costs), "[]"), " ", " and ")
}

// linksOf gathers a map's connections under the numbers that number gives their cities.
func linksOf(m *maps.Map, number func(city int) int) map[[2]int]*link {
	links := map[[2]int]*link{}
	for _, c := range m.Connections {
		key := [2]int{min(number(c.From), number(c.To)), max(number(c.From), number(c.To))}
		if links[key] == nil {
			names := []string{m.Cities[c.From].Name, m.Cities[c.To].Name}
			slices.SortFunc(names, func(a, b string) int { return cmp.Compare(schema.Fold(a), schema.Fold(b)) })
			links[key] = &link{name: names[0] + " – " + names[1]}
		}
		cost, _ := c.Node.Get("cost").Float() // as written, even if the game cannot use it
		links[key].costs = slices.Compact(slices.Sorted(slices.Values(append(links[key].costs, cost))))
		marks := slices.Concat(links[key].marks, c.Tags(), strings.Fields(c.ID()+" "+c.Node.Get("kind").Str()))
		links[key].marks = slices.Compact(slices.Sorted(slices.Values(marks)))
	}
	return links
}

// links returns the connections of both maps by the new one's cities. A city that is gone has a negative number.
func (d boards) links() (old, now map[[2]int]*link) {
	old = linksOf(d.old, func(i int) int {
		if j := d.cities.forward[i]; j >= 0 {
			return j
		}
		return -1 - i
	})
	return old, linksOf(d.now, func(j int) int { return j })
}

func (d boards) compareConnections() {
	old, now := d.links()
	var found Report
	for key, l := range old {
		found.note("connections", cmp.Or(now[key], l).name, l.cost(), now[key].cost())
		if now[key] != nil && !d.imported() {
			found.note("connections", now[key].name+", id, kind and tags", joined(l.marks), joined(now[key].marks))
		}
	}
	for key, l := range now {
		if old[key] == nil {
			found.note("connections", l.name, nil, l.cost())
		}
	}
	slices.SortFunc(found.Changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(schema.Fold(a.Subject), schema.Fold(b.Subject)), cmp.Compare(a.line(false), b.line(false)))
	})
	d.Changes = append(d.Changes, found.Changes...)
}
