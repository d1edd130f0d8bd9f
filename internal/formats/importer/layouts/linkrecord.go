package layouts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// endsOf finds the two cities of a record that may be a connection.
func endsOf(r *facts.Recorder, record *syntax.Value, f facts.Fields) (l facts.Link, found bool) {
	from, to := r.Reference(f[lex.RoleFrom]), r.Reference(f[lex.RoleTo])
	if from == nil && to != nil && f[lex.RoleCost] != nil {
		from = cmp.Or(f.Scalar(lex.RoleName), f.Scalar(lex.RoleID))
	}
	if from != nil && to != nil {
		return facts.Link{From: from, To: to}, true
	}
	pair := f[lex.RoleEnds].All()
	if pair == nil && len(record.Items) <= 8 {
		// An XML element may repeat one tag for both ends.
		pair = slices.DeleteFunc(slices.Clone(record.Items), func(m *syntax.Value) bool {
			return f[lex.RoleCost] == nil || r.Role(m.Key.Text).Role != lex.RoleName || len(record.Named(m.Key.Text)) != 2
		})
	}
	if len(pair) == 2 && r.Reference(pair[0]) != nil && r.Reference(pair[1]) != nil {
		return facts.Link{From: r.Reference(pair[0]), To: r.Reference(pair[1])}, true
	}
	l.Pair = f.Scalar(lex.RoleEnds)
	return l, l.Pair != nil
}

// costOf returns a connection's cost, which drawings keep in its label.
func costOf(f facts.Fields) *syntax.Value {
	if f[lex.RoleCost] == nil && lex.IsNumber(f[lex.RoleName]) && f[lex.RoleFrom] != nil {
		return f[lex.RoleName]
	}
	return f[lex.RoleCost]
}

// readLink reads a record as a connection, if it is one. Among connections, one with
// unknown keys still counts if it is just two names and a number.
func readLink(r *facts.Recorder, record *syntax.Value, f facts.Fields, expected bool) bool {
	l, found := endsOf(r, record, f)
	cost := costOf(f)
	if !found && expected {
		l, cost, found = guessLink(r, record, cost)
	}
	if !found && expected && f[lex.RoleCost] != nil && cmp.Or(f[lex.RoleFrom], f[lex.RoleTo]).Is(syntax.Scalar) &&
		!hasTopic(r, record, lex.LinkTopic) {
		refuseRow(r, record, "this connection lacks a city at one end")
		return true
	}
	if !found || !expected && !cost.Is(syntax.Scalar) {
		return false
	}
	record.Used = true
	label := f.Scalar(lex.RoleName)
	if label.Str() == cost.Str() {
		label.Use()
	} else if lex.IsNumber(label) && slices.Contains(lex.Words(label.Key.Str()), "label") && lex.IsNumber(cost) && strings.EqualFold(cost.Key.Str(), "weight") &&
		r.Fields[string(lex.RoleCost)] == "" {
		r.Warnf(label.Place, checkid.ImportGuess, "took the weight %s as the cost, and not the label %s", cost.Text, label.Text).
			Hint("give --field cost=%s or --field cost=%s", cost.Key.Text, label.Key.Text)
	}
	if r.Once(record, l.From, l.To, cost) {
		r.AddLink(l, cost)
		describedEnds(r, l, slices.Concat(record.Items, f[lex.RoleEnds].All()))
	}
	return true
}

// describedEnds reads each end that is a city's whole record, as a YAML alias or a serialised object is.
func describedEnds(r *facts.Recorder, l facts.Link, members []*syntax.Value) {
	for _, end := range members {
		if end.Kind != syntax.Object || !slices.Contains(end.Items, l.From) && !slices.Contains(end.Items, l.To) {
			continue
		}
		f := facts.FieldsOf(end, r.Role)
		if f.Label().Value() != nil && (f.HasPlace() || cmp.Or(f[lex.RoleRegion], f[lex.RoleColor]) != nil) {
			r.AddCity(facts.City{Label: f.Label(), Implied: true, Repeatable: true}, end, f)
		}
	}
}

func guessLink(r *facts.Recorder, record, cost *syntax.Value) (facts.Link, *syntax.Value, bool) {
	var names, numbers, pairs []*syntax.Value
	for _, m := range record.Items {
		switch {
		case m == cost:
		case isRow(m) && len(m.Items) == 2 && r.Role(m.Key.Text).Role != lex.RolePosition &&
			(lex.IsNumber(cost) || len(record.Items) == 2):
			pairs = append(pairs, m)
		case lex.IsNumber(m):
			numbers = append(numbers, m)
		case m.Text != "" && slices.Contains([]lex.Role{"", lex.RoleFrom, lex.RoleTo, lex.RoleName}, r.Role(m.Key.Text).Role):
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
	if len(names) != 2 || !lex.IsNumber(cost) {
		return facts.Link{}, nil, false
	}
	return facts.Link{From: names[0], To: names[1]}, cost, true
}
