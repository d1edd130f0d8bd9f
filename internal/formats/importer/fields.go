package importer

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file finds the fields of a record, and takes names from them.

// The longest texts that the schemas allow, in characters.
const (
	longestID   = 100
	longestName = 200
)

// fields is a record's members by role.
type fields map[role]*syntax.Value

// fieldsOf picks the surest member for each role. An empty one counts as absent,
// but no less sure one stands in for it, save for a name: a distance is not a missing cost.
func fieldsOf(record *syntax.Value, roleOf func(string) ranked) fields {
	f, ranks := fields{}, map[role]int{}
	for _, m := range record.All() {
		found := roleOf(m.Key.Text)
		if m.Kind != syntax.Scalar && found.role == roleName {
			found.role = map[string]role{"location": rolePosition}[strings.ToLower(m.Key.Text)]
		}
		if found.role == "" || m.Empty() && (found.role == roleName || found.role == roleID) {
			continue
		}
		if best := f[found.role]; best == nil || found.rank < ranks[found.role] || found.rank == ranks[found.role] && best.Empty() {
			f[found.role], ranks[found.role] = m, found.rank
		}
	}
	maps.DeleteFunc(f, func(_ role, m *syntax.Value) bool { return m.Empty() })
	// An XML element may name its cities in attributes, and hold the cost as its text.
	if content := record.Get(syntax.TextKey); f[roleCost] == nil && isNumber(content) {
		f[roleCost] = content
	}
	return f
}

// scalar returns a field if it is plain text.
func (f fields) scalar(r role) *syntax.Value {
	if f[r].Is(syntax.Scalar) {
		return f[r]
	}
	return nil
}

func (f fields) label() label { return label{f.scalar(roleID), f.scalar(roleName)} }

// reference returns the text by which v names a city or region: v itself, or its id or name.
func (r *reader) reference(v *syntax.Value) *syntax.Value {
	if v.Is(syntax.Object) {
		if f := fieldsOf(v, r.role); len(v.Items) == 1 && v.Items[0].Kind == syntax.Scalar {
			v = v.Items[0]
		} else {
			v = f.label().value()
		}
	}
	if v.Str() == "" {
		return nil
	}
	return v
}

var spreadsheetError = pattern(`^#(REF!|N/A|NAME\?|VALUE!|DIV/0!|NULL!|NUM!)`)

// name takes a value as a name, or reports why it cannot be one.
func (r *reader) name(v *syntax.Value) bool {
	v.Use()
	switch {
	case v.Text == "":
		r.badRow(v.Place, "a name is missing here").hint("fill it in, or delete the row")
	case v.Uncalculated:
		r.badRow(v.Place, "the name is the formula %s, which was never calculated", quote(v.Text)).hint(syntax.Recalculate)
	case utf8.RuneCountInString(v.Text) > longestName:
		r.badRow(v.Place, "the name %s is longer than %d characters", quote(v.Text), longestName).hint("check the separators and quotes on this row")
	case strings.ContainsFunc(v.Text, unicode.IsControl):
		r.badRow(v.Place, "the name %s holds a control character", quote(v.Text)).hint("type the name again")
	case v.Text[0] == '#' && spreadsheetError().MatchString(v.Text):
		r.badRow(v.Place, "%s is a spreadsheet's error, not a name", quote(v.Text)).hint("mend the formula, and save the file again")
	default:
		return true
	}
	return false
}

func (r *reader) takeLabel(l label) bool {
	return (l.id == nil || r.name(l.id)) && (l.name == nil || r.name(l.name))
}

// once refuses a record that gives one of some fields twice with different values.
func (r *reader) once(record *syntax.Value, taken ...*syntax.Value) bool {
	if record.Kind != syntax.Object {
		return true
	}
	for _, m := range record.Items {
		for _, first := range taken {
			if first != nil && first.Key != nil && !slices.Contains(taken, m) && m.Key.Text == first.Key.Text && m.Text != first.Text && m.Text != "" {
				r.badRow(m.Place, "%s is given twice, as %s and %s", quote(m.Key.Text), describe(first), describe(m)).
					hint("keep the one that you mean")
				record.Use()
				return false
			}
		}
	}
	return true
}
