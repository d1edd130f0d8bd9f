package simulate

import (
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// ownRule is one thing that a file says about the rules, which can be taken out alone.
type ownRule struct {
	// node is its value, and path its keys within "rules".
	node *schema.Node
	path []string
}

func (r ownRule) String() string { return strings.Join(r.path, ".") }

func isAuthored(doc *schema.Document) bool {
	return doc != nil && !schema.IsBuiltin(doc.Name)
}

// ownRules lists what the files that pass a test say, the uppermost file first.
func ownRules(v *maps.Variant, own func(*schema.Document) bool) (rules []ownRule) {
	for i, layer := range slices.Backward(v.Layers) {
		if layer.Rules == nil || !own(layer.Rules.Document()) {
			continue
		}
		var walk func(n *schema.Node, shape string, path []string)
		walk = func(n *schema.Node, shape string, path []string) {
			inherits := func(l maps.Layer) bool { return at(l.Rules, path) != nil }
			// What no layer beneath has is one rule, unless it is a list of rules.
			whole := !setting.IsCollection(shape) && !slices.ContainsFunc(v.Layers[:i], inherits)
			if whole || !setting.Merges(shape) || !n.Is(schema.Object) {
				rules = append(rules, ownRule{n, path})
				return
			}
			for _, m := range n.Members {
				key := m.Key.Text
				if key != "expect" && key != "description" && key != "name" && key != "players" {
					walk(m.Value, setting.Child(shape, key), append(slices.Clip(path), key))
				}
			}
		}
		walk(layer.Rules, "", nil)
	}
	return rules
}

func at(n *schema.Node, path []string) *schema.Node {
	for _, key := range path {
		n = n.Get(key)
	}
	return n
}

// pruned returns a copy of an object without the value at a path.
func pruned(n *schema.Node, path []string) *schema.Node {
	if len(path) == 0 || n.Get(path[0]) == nil {
		return n
	}
	short := *n
	short.Members = slices.Clone(n.Members)
	i := slices.IndexFunc(n.Members, func(m schema.Member) bool { return m.Key.Text == path[0] })
	if len(path) == 1 {
		short.Members = slices.Delete(short.Members, i, i+1)
	} else {
		short.Members[i].Value = pruned(n.Members[i].Value, path[1:])
	}
	return &short
}

// keysOf splits a pointer into rules. Their keys are ids, which need no escapes.
func keysOf(pointer string) []string { return strings.Split(pointer, "/")[1:] }

// unsaid returns the variant as if a file did not say a rule, so that whatever it inherits holds instead.
// It is nil if the other rules then make no sense.
func unsaid(v *maps.Variant, rule ownRule) *maps.Variant {
	edit := func(doc *schema.Document) *schema.Document {
		if doc != rule.node.Document() {
			return doc
		}
		short := *doc
		short.Root = pruned(doc.Root, keysOf(rule.node.Pointer()))
		return &short
	}
	editAll := func(docs []*schema.Document) (edited []*schema.Document) {
		for _, doc := range docs {
			edited = append(edited, edit(doc))
		}
		return edited
	}
	m := *v.Map
	m.Doc, m.Parents, m.Expansions = edit(m.Doc), editAll(m.Parents), nil
	var expansions []*maps.Expansion
	for _, original := range v.Expansions {
		e := *original
		e.Doc, e.Parents = edit(e.Doc), editAll(e.Parents)
		expansions = append(expansions, &e)
	}
	without, _ := m.With(expansions...)
	return without
}

// dropped returns the variant without a rule, whichever files give it.
func dropped(v *maps.Variant, rule *schema.Node) *maps.Variant {
	path := keysOf(strings.TrimPrefix(rule.Pointer(), v.Origin(rule).Rules.Pointer()))
	table := slices.IndexFunc(path, func(key string) bool { return key == "byPlayers" || key == "byStep" })
	if table >= 0 {
		path = path[:table]
	}
	without := *v
	without.Tree = pruned(v.Tree, path)
	if at(v.Tree, path) == nil {
		return nil
	}
	return &without
}
