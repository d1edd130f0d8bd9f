package layouts

import (
	"slices"

	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file removes from records what a drawing program wrote for its own use.

// dropLayoutHints removes from edges what a program wrote for its own use, where they have a real cost too.
func dropLayoutHints(r *facts.Recorder, edges []*syntax.Value) {
	if r.Fields[string(lex.RoleCost)] != "" {
		return
	}
	isCost := func(m *syntax.Value) bool {
		found := r.Role(m.Key.Text).Role
		return found == lex.RoleCost && !m.Empty() ||
			found == lex.RoleName && lex.IsNumber(m) && slices.Contains(lex.Words(m.Key.Text), "label")
	}
	// To Graphviz, "len" is how long to draw an edge.
	if hasRival(edges, "len", isCost) {
		removeAll(edges, "len")
	}
	dropDefault(r, edges, "weight", isCost)
	if len(edges) < 2 || !isUniform(edges, "weight") {
		return
	}
	weight := member(edges[0], "weight")
	if lex.Identity(weight.Text) == "1" && facts.FieldsOf(edges[0], r.Role)[lex.RoleCost] == weight {
		r.Warnf(weight.Place, checkid.ImportGuess, "every weight is 1, which graph programs write when none is given").
			Hint("name the real cost with --field cost=NAME, or confirm this one with --field cost=%s", weight.Key.Text)
	}
}

// dropDefault removes a member that is the same in all records, if a rival says more.
func dropDefault(r *facts.Recorder, records []*syntax.Value, key string, isRival func(*syntax.Value) bool) {
	for _, name := range r.Fields {
		if strings.EqualFold(name, key) {
			return
		}
	}
	if len(records) == 0 || !isUniform(records, key) || !hasRival(records, key, isRival) {
		return
	}
	// One record cannot show that a value is the default, unless it is Gephi's.
	first := member(records[0], key)
	if len(records) > 1 || lex.Identity(first.Text) == "1" {
		r.Notef(first.Place, checkid.ImportSkipped, "left out %s, which is %s throughout", lex.Quote(first.Key.Text),
			lex.Quote(first.Text)).
			Hint("to read it all the same, name it with --field")
		removeAll(records, key)
	}
}

func member(record *syntax.Value, key string) *syntax.Value {
	for _, m := range record.Only(syntax.Object).Items {
		if strings.EqualFold(m.Key.Text, key) {
			return m
		}
	}
	return nil
}

func isUniform(records []*syntax.Value, key string) bool {
	first := member(records[0], key).Str()
	return first != "" && lex.Share(records, func(v *syntax.Value) bool { return member(v, key).Str() == first }) == 1
}

// hasRival reports whether most records have another member that passes a test.
func hasRival(records []*syntax.Value, key string, isRival func(*syntax.Value) bool) bool {
	return lex.Share(records, func(v *syntax.Value) bool {
		return slices.ContainsFunc(v.Only(syntax.Object).Items, func(m *syntax.Value) bool {
			return !strings.EqualFold(m.Key.Text, key) && isRival(m)
		})
	}) > 0.5
}

func removeAll(records []*syntax.Value, key string) {
	for _, v := range records {
		m := member(v, key)
		if m != nil {
			v.Remove(m.Key.Text)
		}
	}
}
