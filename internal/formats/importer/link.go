package importer

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads one connection.

type linkFact struct {
	from, to *syntax.Value
	// pair holds both names in one text, to be split when all names are known.
	pair   *syntax.Value
	costAt syntax.Place
	cost   float64
	// sided marks a link listed under one of its ends, so perhaps under the other too.
	sided bool
	// byIndex marks ends that are places in the list of cities, from 0.
	byIndex bool
}

func (l linkFact) String() string {
	if l.from == nil {
		return quote(l.pair.Text)
	}
	return "from " + quote(l.from.Text) + " to " + quote(l.to.Text)
}

// addLink records a connection whose ends or pair are set. The cost may be missing.
func (r *reader) addLink(l linkFact, cost *syntax.Value) {
	for _, name := range []*syntax.Value{l.from, l.to, l.pair} {
		if name != nil && !r.name(name) {
			cost.Use()
			return
		}
	}
	for _, end := range []*syntax.Value{l.from, l.to} {
		if end != nil && !strings.ContainsFunc(end.Text, func(c rune) bool { return !unicode.In(c, unicode.P, unicode.Sm) }) {
			cost.Use()
			r.badRow(end.Place, "%s is a mark, not a name", quote(end.Text)).hint("write the city's name out")
			return
		}
	}
	l.costAt = cmp.Or(cost, l.to, l.pair).Place
	switch {
	case !cost.Empty():
		var ok bool
		if l.cost, ok = r.number(cost, "cost"); !ok {
			return
		}
	case r.Cost != nil:
		l.cost = float64(*r.Cost)
	default:
		r.badRow(l.costAt, "the connection %s has no cost", l).
			hint("write its cost, 0 if it is free; or name the column or key with --field cost=NAME, or give all such connections one with --cost")
		return
	}
	r.links = append(r.links, l)
}

// ends finds the two cities of a record that may be a connection.
func (r *reader) ends(record *syntax.Value, f fields) (l linkFact, found bool) {
	from, to := r.reference(f[roleFrom]), r.reference(f[roleTo])
	if from == nil && to != nil && f[roleCost] != nil {
		from = cmp.Or(f.scalar(roleName), f.scalar(roleID))
	}
	if from != nil && to != nil {
		return linkFact{from: from, to: to}, true
	}
	pair := f[roleEnds].All()
	if pair == nil && len(record.Items) <= 8 {
		// An XML element may repeat one tag for both ends.
		pair = slices.DeleteFunc(slices.Clone(record.Items), func(m *syntax.Value) bool {
			return f[roleCost] == nil || r.role(m.Key.Text).role != roleName || len(record.Named(m.Key.Text)) != 2
		})
	}
	if len(pair) == 2 && r.reference(pair[0]) != nil && r.reference(pair[1]) != nil {
		return linkFact{from: r.reference(pair[0]), to: r.reference(pair[1])}, true
	}
	l.pair = f.scalar(roleEnds)
	return l, l.pair != nil
}

// costOf returns a connection's cost, which drawings keep in its label.
func costOf(f fields) *syntax.Value {
	if f[roleCost] == nil && isNumber(f[roleName]) && f[roleFrom] != nil {
		return f[roleName]
	}
	return f[roleCost]
}

// link reads a record as a connection, if it is one. Among connections, one with
// unknown keys still counts if it is just two names and a number.
func (r *reader) link(record *syntax.Value, f fields, expected bool) bool {
	l, found := r.ends(record, f)
	cost := costOf(f)
	if !found && expected {
		l, cost, found = r.guessLink(record, cost)
	}
	if !found && expected && f[roleCost] != nil && cmp.Or(f[roleFrom], f[roleTo]).Is(syntax.Scalar) && !r.hasTopic(record, linkTopic) {
		r.refuseRow(record, "this connection lacks a city at one end")
		return true
	}
	if !found || !expected && !cost.Is(syntax.Scalar) {
		return false
	}
	record.Used = true
	if label := f.scalar(roleName); label.Str() == cost.Str() {
		label.Use()
	} else if isNumber(label) && label.Key.Str() == "label" && isNumber(cost) && cost.Key.Str() == "weight" && r.Fields[string(roleCost)] == "" {
		r.warnf(label.Place, checkid.ImportGuess, "took the weight %s as the cost, and not the label %s", cost.Text, label.Text).
			hint("give --field cost=weight or --field cost=label")
	}
	if r.once(record, l.from, l.to, cost) {
		r.addLink(l, cost)
		r.describedEnds(l, slices.Concat(record.Items, f[roleEnds].All()))
	}
	return true
}

// describedEnds reads each end that is a city's whole record, as a YAML alias or a serialised object is.
func (r *reader) describedEnds(l linkFact, members []*syntax.Value) {
	for _, end := range members {
		if end.Kind != syntax.Object || !slices.Contains(end.Items, l.from) && !slices.Contains(end.Items, l.to) {
			continue
		}
		f := fieldsOf(end, r.role)
		if f.label().value() != nil && (f.hasPlace() || cmp.Or(f[roleRegion], f[roleColor]) != nil) {
			r.city(cityFact{label: f.label(), implied: true, repeatable: true}, end, f)
		}
	}
}

func (r *reader) guessLink(record, cost *syntax.Value) (linkFact, *syntax.Value, bool) {
	var names, numbers, pairs []*syntax.Value
	for _, m := range record.Items {
		switch {
		case m == cost:
		case isRow(m) && len(m.Items) == 2 && r.role(m.Key.Text).role != rolePosition && (isNumber(cost) || len(record.Items) == 2):
			pairs = append(pairs, m)
		case isNumber(m):
			numbers = append(numbers, m)
		case m.Text != "" && slices.Contains([]role{"", roleFrom, roleTo, roleName}, r.role(m.Key.Text).role):
			names = append(names, m)
		}
	}
	if cost == nil && len(numbers) == 1 {
		cost = numbers[0]
	}
	if len(pairs) == 1 && len(names) == 0 {
		names = pairs[0].Items
	} else if len(record.Items) > 4 {
		names = nil
	}
	if len(names) != 2 || !isNumber(cost) {
		return linkFact{}, nil, false
	}
	return linkFact{from: names[0], to: names[1]}, cost, true
}
