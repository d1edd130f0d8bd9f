package facts

import (
	"maps"
	"slices"

	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// Fields is a record's members by role.
type Fields map[lex.Role]*syntax.Value

// FieldsOf picks the surest member for each role. An empty one counts as absent,
// but no less sure one stands in for it, save for a name: a distance is not a missing cost.
func FieldsOf(record *syntax.Value, roleOf func(string) lex.Ranked) Fields {
	f, ranks := Fields{}, map[lex.Role]int{}
	for _, m := range record.All() {
		found := roleOf(m.Key.Text)
		if m.Kind != syntax.Scalar && found.Role == lex.RoleName {
			found.Role = map[string]lex.Role{"location": lex.RolePosition}[strings.ToLower(m.Key.Text)]
		}
		if found.Role == "" || m.Empty() && (found.Role == lex.RoleName || found.Role == lex.RoleID) {
			continue
		}
		best := f[found.Role]
		if best == nil || found.Rank < ranks[found.Role] ||
			found.Rank == ranks[found.Role] && best.Empty() {
			f[found.Role], ranks[found.Role] = m, found.Rank
		}
	}
	maps.DeleteFunc(f, func(_ lex.Role, m *syntax.Value) bool { return m.Empty() })
	// An XML element may name its cities in attributes, and hold the cost as its text.
	content := record.Get(syntax.TextKey)
	if f[lex.RoleCost] == nil && lex.IsNumber(content) {
		f[lex.RoleCost] = content
	}
	return f
}

// Scalar returns a field if it is plain text.
func (f Fields) Scalar(r lex.Role) *syntax.Value {
	if f[r].Is(syntax.Scalar) {
		return f[r]
	}
	return nil
}

// Label returns a record's id and name.
func (f Fields) Label() Label { return Label{f.Scalar(lex.RoleID), f.Scalar(lex.RoleName)} }

// Reference returns the text by which v names a city or region: v itself, or its id or name.
func (r *Recorder) Reference(v *syntax.Value) *syntax.Value {
	if v.Is(syntax.Object) {
		f := FieldsOf(v, r.Role)
		if len(v.Items) == 1 && v.Items[0].Kind == syntax.Scalar {
			v = v.Items[0]
		} else {
			v = f.Label().Value()
		}
	}
	if v.Str() == "" {
		return nil
	}
	return v
}

// TakeName takes a value as a name, or reports why it cannot be one.
func (r *Recorder) TakeName(v *syntax.Value) bool {
	v.Use()
	switch {
	case v.Text == "":
		r.BadRow(v.Place, "a name is missing here").Hint("fill it in, or delete the row")
	case v.Uncalculated:
		r.BadRow(v.Place, "the name is the formula %s, which was never calculated", lex.Quote(v.Text)).Hint(syntax.Recalculate)
	case utf8.RuneCountInString(v.Text) > lex.LongestName:
		r.BadRow(v.Place, "the name %s is longer than %d characters", lex.Quote(v.Text), lex.LongestName).
			Hint("check the separators and quotes on this row")
	case strings.ContainsFunc(v.Text, unicode.IsControl):
		r.BadRow(v.Place, "the name %s holds a control character", lex.Quote(v.Text)).Hint("type the name again")
	case v.Text[0] == '#' && lex.SpreadsheetError().MatchString(v.Text):
		r.BadRow(v.Place, "%s is a spreadsheet's error, not a name", lex.Quote(v.Text)).
			Hint("mend the formula, and save the file again")
	default:
		return true
	}
	return false
}

func (r *Recorder) takeLabel(l Label) bool {
	return (l.ID == nil || r.TakeName(l.ID)) && (l.Name == nil || r.TakeName(l.Name))
}

// Once refuses a record that gives one of some fields twice with different values.
func (r *Recorder) Once(record *syntax.Value, taken ...*syntax.Value) bool {
	if record.Kind != syntax.Object {
		return true
	}
	for _, m := range record.Items {
		for _, first := range taken {
			if first != nil && first.Key != nil && !slices.Contains(taken, m) && m.Key.Text == first.Key.Text &&
				m.Text != first.Text && m.Text != "" {
				r.BadRow(m.Place, "%s is given twice, as %s and %s", lex.Quote(m.Key.Text), lex.Describe(first), lex.Describe(m)).
					Hint("keep the one that you mean")
				record.Use()
				return false
			}
		}
	}
	return true
}
