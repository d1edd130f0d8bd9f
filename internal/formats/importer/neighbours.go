package importer

import (
	"cmp"
	"slices"

	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads the neighbours that a tree lists under a city.

// neighbourMembers reads the neighbours that a city's record lists.
func (r *reader) neighbourMembers(city, record *syntax.Value, f fields) {
	if names, costs := cmp.Or(f[roleNeighbours], f[roleTo]), f[roleCost]; names != nil && costs != nil && names.Kind == costs.Kind &&
		(names.Kind == syntax.Scalar || isRow(names) && isRow(costs)) {
		r.parallelLists(city, items(names, ",;|"), items(costs, ",;| "))
		return
	}
	for _, m := range record.Items {
		role := r.role(m.Key.Text).role
		if !m.Used && (role == roleTo || role == roleNeighbours || topicOf(m.Key.Text) == linkTopic && !isNumber(m)) {
			r.neighbours(city, m)
		}
	}
}

func (r *reader) parallelLists(city *syntax.Value, names, costs []*syntax.Value) {
	if len(names) != len(costs) {
		r.badRow(city.Place, "%s has %d neighbours but %d costs", quote(city.Text), len(names), len(costs)).hint("give one cost for each neighbour")
		return
	}
	for i := range names {
		r.addLink(linkFact{from: city, to: names[i], sided: true}, costs[i])
	}
}

// neighbours reads one neighbour of a city, or any collection of them.
func (r *reader) neighbours(city, v *syntax.Value) {
	add := func(to, cost *syntax.Value) { r.addLink(linkFact{from: city, to: to, sided: true}, cost) }
	switch {
	case v.Empty():
	case v.Kind == syntax.Scalar:
		r.neighbourPhrase(city, v)
	case isRow(v) && len(v.Items) == 2 && isNumber(v.Items[1]) && (v.Key == nil || !isNumber(v.Items[0])):
		add(v.Items[0], v.Items[1])
	case isRow(v) && len(v.Items) == 2 && isNumber(v.Items[0]) && !isNumber(v.Items[1]):
		add(v.Items[1], v.Items[0])
	case v.Kind == syntax.List:
		for _, item := range v.Items {
			r.neighbours(city, item)
		}
	case !r.neighbourRecord(city, v):
		for _, m := range v.Items {
			if m.Key.Tag && !isNumber(m) {
				r.neighbours(city, m)
			} else if m.Key.Tag || topicOf(m.Key.Text) != linkTopic || isNumber(m) && !oneOf(m.Key.Text, "cost costs") {
				add(m.Key, r.costIn(m))
			}
		}
	}
}

// neighbourRecord reads {"to": "b", "cost": 3}, which {"b": 3, "c": 4} is not.
func (r *reader) neighbourRecord(city, v *syntax.Value) bool {
	f := fieldsOf(v, r.role)
	to, cost := cmp.Or(r.reference(f[roleTo]), f.label().value()), costOf(f)
	if to == nil && len(v.Items) == 2 && cost != nil {
		if other := v.Items[1-slices.Index(v.Items, cost)]; !isNumber(other) {
			to = r.reference(other)
		}
	}
	if to == nil || isNumber(to) && (cost == nil || len(cost.Key.Text) == 1) || cost == nil && len(v.Named(to.Key.Str())) > 1 {
		return false
	}
	v.Used = true
	if !r.once(v, to, cost) {
		return true
	}
	if from := r.reference(f[roleFrom]); from != nil {
		city = from
	}
	r.addLink(linkFact{from: city, to: to, sided: true}, cost)
	return true
}
