package rulesheet

import (
	"slices"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
)

// Mark is a part of the board that some rules single out.
type Mark struct {
	// Subject names it as the first of the rules does: "Cities in Hungary".
	Subject string
	// Cities and Connections are ascending indexes into the map's lists. One of them is empty.
	Cities, Connections []int
	// Regions lists those that the rules name as a whole. Their cities are among Cities.
	Regions []int
	// Rules are the sheet's lines about it.
	Rules []Line
}

// Marks lists what the rules of a sheet single out, given those rules for each of its player counts.
// Rules about the same places share a mark.
func (s *Sheet) Marks(all []*maps.Rules) []Mark {
	var marks []Mark
	for _, r := range all {
		m := marker{newWriter(r, false), s, marks}
		m.addRegions("/zone/always", r.AlwaysInZone.V)
		for _, d := range r.Decks {
			if d.Region != maps.None {
				m.addRegions("/decks/"+d.ID, []int{d.Region})
			}
		}
		for _, e := range withCards(r) {
			walk(e.rule, func(part any) bool { return m.visit(e.key, part) })
		}
		marks = m.marks
	}
	return marks
}

// Lines returns what a sheet says under a key: several lines where player counts differ in it.
func (s *Sheet) Lines(key string) []Line {
	var lines []Line
	for _, section := range s.Sections {
		for _, l := range section.Lines {
			if l.Key == key && !l.Removed {
				lines = append(lines, l)
			}
		}
	}
	return lines
}

// marker finds the marks of one player count.
type marker struct {
	*writer
	sheet *Sheet
	marks []Mark
}

func (m *marker) visit(key string, part any) (deeper bool) {
	switch part := part.(type) {
	case *maps.CityFilter:
		m.addCities(key, part)
		return false
	case *maps.ConnectionFilter:
		m.addConnections(key, part)
		return false
	case *maps.Group:
		if part.Kind == "regions" {
			m.addRegions(key, part.Indexes)
		}
	case *maps.Condition:
		if part.Kind == "regionInPlay" {
			m.addRegions(key, []int{m.r.Map.RegionIndex(part.Name)})
		}
	}
	return true
}

// some returns the indexes below n that match, or none if all do: that singles nothing out.
func some(n int, matches func(int) bool) []int {
	var found []int
	for i := range n {
		if matches(i) {
			found = append(found, i)
		}
	}
	if len(found) == n {
		return nil
	}
	return found
}

func (m *marker) addCities(key string, f *maps.CityFilter) {
	onlyTest := len(m.cityKind(f).after) == 1
	switch {
	case onlyTest && f.Price != maps.None: // every city shows its price
	case onlyTest && f.Not != nil: // the exceptions are what is singled out
		m.addCities(key, f.Not)
	case onlyTest && f.Regions != nil:
		m.addRegions(key, f.Regions)
	default:
		matches := func(i int) bool { return m.r.MatchCity(f, i) }
		m.add(key, Mark{Subject: m.cities(f, "and"), Cities: some(len(m.r.Map.Cities), matches)})
	}
}

func (m *marker) addConnections(key string, f *maps.ConnectionFilter) {
	const mostNamed = 4
	all := m.r.Map.Connections
	found := some(len(all), func(i int) bool { return m.r.MatchConnection(f, i) })
	subject := m.connectionKind(f).many()
	if len(found) == 1 {
		subject = "the " + m.connectionKind(f).one()
	}
	if len(found) <= mostNamed {
		subject += ": " + and(mapped(found, func(i int) string { return m.cityName(all[i].From) + "–" + m.cityName(all[i].To) }))
	}
	m.add(key, Mark{Subject: subject, Connections: found})
}

func (m *marker) addRegions(key string, regions []int) {
	cities := m.r.Map.Cities
	within := func(i int) bool { return slices.Contains(regions, cities[i].Region) }
	m.add(key, Mark{Subject: and(mapped(regions, m.regionName)), Cities: some(len(cities), within), Regions: regions})
}

func (m *marker) add(key string, mark Mark) {
	lines := m.sheet.Lines(key)
	if len(mark.Cities)+len(mark.Connections) == 0 || len(lines) == 0 {
		return
	}
	at := slices.IndexFunc(m.marks, func(other Mark) bool {
		return slices.Equal(other.Cities, mark.Cities) && slices.Equal(other.Connections, mark.Connections)
	})
	if at < 0 {
		mark.Subject = english.Capital(mark.Subject)
		at, m.marks = len(m.marks), append(m.marks, mark)
	}
	if !slices.ContainsFunc(m.marks[at].Rules, func(l Line) bool { return l.Key == key }) {
		m.marks[at].Rules = append(m.marks[at].Rules, lines...)
	}
}

// ItemLines returns the lines of the rules that ask who has an item, which say what it does.
func (s *Sheet) ItemLines(r *maps.Rules, item string) []Line {
	var lines []Line
	for _, e := range entriesOf(r) {
		asks := false
		walk(e.rule, func(part any) bool {
			c, ok := part.(*maps.Condition)
			asks = asks || ok && (c.Kind == "hasItem" || c.Kind == "attached") && c.Name == item
			return !asks
		})
		if asks && e.key != "/stackCards/"+item {
			lines = append(lines, s.Lines(e.key)...)
		}
	}
	return lines
}
