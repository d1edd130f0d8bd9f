package maps

import (
	"cmp"
	"slices"

	"github.com/gridwright/gridwright/schema"
)

// ConnectionFilter is a choice of connections. Every test that is set must hold. A nil
// list sets no test, and an empty one matches nothing.
type ConnectionFilter struct {
	IDs, Tags, Kinds []string
	// Touches has a city at either end. Between, if set, has a filter for each end.
	Touches *CityFilter
	Between []*CityFilter
	// Min and Max bound the printed cost.
	Min, Max int
	Any      []*ConnectionFilter
	Not      *ConnectionFilter
	Node     *schema.Node
}

// MatchConnection reports whether a connection passes a filter. Every one passes a nil filter.
func (r *Rules) MatchConnection(f *ConnectionFilter, connection int) bool {
	if f == nil {
		return true
	}
	c := &r.Map.Connections[connection]
	joins := func(a, b int) bool { return r.MatchCity(f.Between[0], a) && r.MatchCity(f.Between[1], b) }
	matches := func(g *ConnectionFilter) bool { return r.MatchConnection(g, connection) }
	return allows(f.IDs, c.ID()) && allows(f.Tags, c.Tags()...) && allows(f.Kinds, cmp.Or(c.Node.Get("kind").Str(), "land")) &&
		f.Min <= c.Cost && c.Cost <= f.Max && (r.MatchCity(f.Touches, c.From) || r.MatchCity(f.Touches, c.To)) &&
		(f.Between == nil || joins(c.From, c.To) || joins(c.To, c.From)) &&
		(f.Any == nil || slices.ContainsFunc(f.Any, matches)) && (f.Not == nil || !matches(f.Not))
}

// ID returns the name by which rules refer to the connection, which most lack.
func (c Connection) ID() string { return c.Node.Get("id").Str() }

// Tags returns the words by which rules can pick the connection out.
func (c Connection) Tags() []string { return words(c.Node.Get("tags")) }

// ConnectionName returns a connection's id or, if it has none, the ids of its ends, as in "essen/duisburg".
func (m *Map) ConnectionName(connection int) string {
	c := m.Connections[connection]
	return cmp.Or(c.ID(), m.Cities[c.From].ID+"/"+m.Cities[c.To].ID)
}

func (d *reader) connectionFilter(n *schema.Node) *ConnectionFilter {
	if absent(n) || d.tooIntricate(n) {
		return nil
	}
	var ids, tags []string
	for _, c := range d.v.Map.Connections {
		tags = append(tags, c.Tags()...)
		if c.ID() != "" {
			ids = append(ids, c.ID())
		}
	}
	named := n.Get("id")
	if n.Is(schema.Array) {
		named = n
	}
	d.lookupAll(named, "connection", ids)
	d.lookupAll(n.Get("tag"), "tag", distinct(tags))
	f := &ConnectionFilter{
		IDs: words(named), Tags: words(n.Get("tag")), Kinds: words(n.Get("kind")), Touches: d.cityFilter(n.Get("touches")),
		Min: scalar(n.Get("min"), 0), Max: scalar(n.Get("max"), Unbounded), Not: d.connectionFilter(n.Get("not")), Node: n,
	}
	ends := n.Get("between")
	if ends != nil {
		f.Between = []*CityFilter{d.cityFilter(ends.At(0)), d.cityFilter(ends.At(1))}
	}
	for _, item := range n.Get("any").List() {
		f.Any = append(f.Any, d.connectionFilter(item))
	}
	return f
}
