package maps

import (
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/schema"
)

// A shape is a path within the rules with "*" for each id, such as "/markets/*/*".

// merger lays overlays on a tree, one after the other.
type merger struct {
	// strict makes it an error to remove an id that no layer has had.
	strict bool
	// removed holds the ids that layers have dropped, by the shape of their collection.
	removed map[string][]string
	diags   []schema.Diagnostic
}

// merge returns under with over laid on it. It changes neither. A merged object
// takes the place of the upper one, since that is the file being worked on.
func (g *merger) merge(under, over *schema.Node, shape string) *schema.Node {
	if !setting.Merges(shape) {
		return withOtherCounts(under, over, shape)
	}
	if !over.Is(schema.Object) {
		return under // the schema has refused it
	}
	merged := *over
	merged.Members = slices.Clone(under.Entries())
	index := make(map[string]int, len(merged.Members))
	for i, m := range merged.Members {
		index[m.Key.Text] = i
	}
	for _, m := range over.Members {
		child := setting.Child(shape, m.Key.Text)
		i, exists := index[m.Key.Text]
		switch {
		case absent(m.Value) && (shape == "" && m.Key.Text != "campaign"):
		case absent(m.Value):
			g.noteRemoval(under, m.Key, shape, exists)
			if exists {
				merged.Members[i].Value = nil
			}
		case exists:
			merged.Members[i] = schema.Member{Key: m.Key, Value: g.merge(merged.Members[i].Value, m.Value, child)}
		default:
			index[m.Key.Text] = len(merged.Members)
			merged.Members = append(merged.Members, schema.Member{Key: m.Key, Value: g.merge(nil, m.Value, child)})
		}
	}
	merged.Members = slices.DeleteFunc(merged.Members, func(m schema.Member) bool { return m.Value == nil })
	return &merged
}

func (g *merger) noteRemoval(under, key *schema.Node, shape string, exists bool) {
	switch {
	case !setting.IsCollection(shape):
	case exists && g.removed != nil:
		g.removed[shape] = append(g.removed[shape], key.Text)
	case !exists && g.strict && len(g.diags) < mostSuggestions && !slices.Contains(g.removed[shape], key.Text):
		g.diags = append(g.diags, key.Errorf(checkid.NothingToRemove, "null takes away an inherited entry, and there is no %q", key.Text).
			WithHint("%s", choices(key.Text, "rule", keys(under))))
	}
}

// clashes returns the pairs of places at which two overlays give one setting
// different values, leaving out those that a later overlay settles.
func clashes(a, b *schema.Node, later []*schema.Node, shape string) [][2]*schema.Node {
	if a == nil || b == nil {
		return nil
	}
	if !setting.Merges(shape) || !a.Is(schema.Object) || !b.Is(schema.Object) {
		if len(later) > 0 || sameValue(a, b) {
			return nil
		}
		return [][2]*schema.Node{{a, b}}
	}
	var pairs [][2]*schema.Node
	for _, m := range b.Members[:min(len(b.Members), mostSuggestions)] {
		var settling []*schema.Node
		for _, patch := range later {
			if n := patch.Get(m.Key.Text); n != nil {
				settling = append(settling, n)
			} else if !patch.Is(schema.Object) {
				settling = append(settling, patch)
			}
		}
		pairs = append(pairs, clashes(a.Get(m.Key.Text), m.Value, settling, setting.Child(shape, m.Key.Text))...)
	}
	return pairs
}

func sameValue(a, b *schema.Node) bool {
	if a == nil || b == nil || a.Kind != b.Kind || len(a.Members) != len(b.Members) {
		return false
	}
	if x, isNumber := a.Float(); isNumber {
		y, _ := b.Float()
		return x == y
	}
	differs := func(m schema.Member) bool { return !sameValue(m.Value, b.Get(m.Key.Text)) }
	return a.Text == b.Text && slices.EqualFunc(a.Items, b.Items, sameValue) && !slices.ContainsFunc(a.Members, differs)
}
