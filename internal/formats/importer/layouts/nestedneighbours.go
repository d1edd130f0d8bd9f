package layouts

import (
	"cmp"
	"slices"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads the neighbours that a tree lists under a city.

// neighbourMembers reads the neighbours that a city's record lists.
func neighbourMembers(r *facts.Recorder, city, record *syntax.Value, f facts.Fields) {
	names, costs := cmp.Or(f[lex.RoleNeighbours], f[lex.RoleTo]), f[lex.RoleCost]
	if names != nil && costs != nil &&
		names.Kind == costs.Kind &&
		(names.Kind == syntax.Scalar || isRow(names) && isRow(costs)) {
		parallelLists(r, city, lex.Items(names, ",;|"), lex.Items(costs, ",;| "))
		return
	}
	for _, m := range record.Items {
		role := r.Role(m.Key.Text).Role
		if !m.Used && (role == lex.RoleTo || role == lex.RoleNeighbours ||
			lex.TopicOf(m.Key.Text) == lex.LinkTopic && !lex.IsNumber(m)) {
			readNeighbours(r, city, m)
		}
	}
}

func parallelLists(r *facts.Recorder, city *syntax.Value, names, costs []*syntax.Value) {
	if len(names) != len(costs) {
		r.BadRow(city.Place, "%s has %d neighbours but %d costs", lex.Quote(city.Text), len(names), len(costs)).
			Hint("give one cost for each neighbour")
		return
	}
	for i := range names {
		r.AddLink(facts.Link{From: city, To: names[i], Sided: true}, costs[i])
	}
}

// readNeighbours reads one neighbour of a city, or any collection of them.
func readNeighbours(r *facts.Recorder, city, v *syntax.Value) {
	add := func(to, cost *syntax.Value) { r.AddLink(facts.Link{From: city, To: to, Sided: true}, cost) }
	switch {
	case v.Empty():
	case v.Kind == syntax.Scalar:
		neighbourPhrase(r, city, v)
	case isRow(v) && len(v.Items) == 2 && lex.IsNumber(v.Items[1]) && (v.Key == nil || !lex.IsNumber(v.Items[0])):
		add(v.Items[0], v.Items[1])
	case isRow(v) && len(v.Items) == 2 && lex.IsNumber(v.Items[0]) && !lex.IsNumber(v.Items[1]):
		add(v.Items[1], v.Items[0])
	case v.Kind == syntax.List:
		for _, item := range v.Items {
			readNeighbours(r, city, item)
		}
	case !neighbourRecord(r, city, v):
		for _, m := range v.Items {
			if m.Key.Tag && !lex.IsNumber(m) {
				readNeighbours(r, city, m)
			} else if m.Key.Tag || lex.TopicOf(m.Key.Text) != lex.LinkTopic ||
				lex.IsNumber(m) && !lex.OneOf(m.Key.Text, "cost costs") {
				add(m.Key, costIn(r, m))
			}
		}
	}
}

// neighbourRecord reads {"to": "b", "cost": 3}, which {"b": 3, "c": 4} is not.
func neighbourRecord(r *facts.Recorder, city, v *syntax.Value) bool {
	f := facts.FieldsOf(v, r.Role)
	to, cost := cmp.Or(r.Reference(f[lex.RoleTo]), f.Label().Value()), costOf(f)
	if to == nil && len(v.Items) == 2 && cost != nil {
		other := v.Items[1-slices.Index(v.Items, cost)]
		if !lex.IsNumber(other) {
			to = r.Reference(other)
		}
	}
	if to == nil || lex.IsNumber(to) && (cost == nil || len(cost.Key.Text) == 1) ||
		cost == nil && len(v.Named(to.Key.Str())) > 1 {
		return false
	}
	v.Used = true
	if !r.Once(v, to, cost) {
		return true
	}
	from := r.Reference(f[lex.RoleFrom])
	if from != nil {
		city = from
	}
	r.AddLink(facts.Link{From: city, To: to, Sided: true}, cost)
	return true
}
