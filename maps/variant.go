package maps

import (
	"slices"
	"strings"
	"sync"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// Variant is a map with a choice of expansions, and its rules merged for all
// player counts. It never changes.
type Variant struct {
	Map *Map
	// Expansions holds those that the map always uses, then those asked for.
	Expansions []*Expansion
	// Layers are the overlays from the bottom up.
	Layers []Layer
	// Tree is the merged rules. Beneath is the part that the map's own file
	// inherits: every layer under it, merged.
	Tree, Beneath *schema.Node

	// The ids that rules may refer to, including those that a layer has dropped.
	triggerIDs, cardIDs, pileIDs []string
}

// LayerKind says where in the order of overlays a layer belongs.
type LayerKind string

// The kinds of layer, from the bottom up. An edition and a deck replace parts of
// the base game, so a map's own rules lie over them.
const (
	LayerBase    LayerKind = "base"
	LayerEdition LayerKind = "edition"
	LayerDeck    LayerKind = "deck"
	LayerMap     LayerKind = "map"
	LayerVariant LayerKind = "variant"
	LayerPatch   LayerKind = "with"
)

// Layer is the rules that one file contributes.
type Layer struct {
	Kind LayerKind
	// ID is that of the map or expansion; for a patch, that of the expansion it is for.
	ID    string
	Rules *schema.Node
}

var baseRules = sync.OnceValue(func() *schema.Document {
	return schema.NewCatalog(builtinFiles, "builtin").Get("base-game")
})

// Base returns the Recharged base game, written as an expansion that lies under everything.
func Base() *schema.Document { return baseRules() }

// With merges the map's rules with some expansions. The variant is nil if the
// diagnostics hold an error.
func (m *Map) With(expansions ...*Expansion) (*Variant, []schema.Diagnostic) {
	v := &Variant{Map: m}
	for _, e := range slices.Concat(m.Expansions, expansions) {
		if !slices.ContainsFunc(v.Expansions, func(other *Expansion) bool { return other.ID == e.ID }) {
			v.Expansions = append(v.Expansions, e)
		}
	}
	v.stackLayers()
	for _, layer := range v.Layers {
		if values, _ := size(layer.Rules); values > mostValues {
			return nil, []schema.Diagnostic{layer.Rules.Errorf(checkid.Limit, "these rules hold %d values, and the limit is %d", values, mostValues).
				WithHint("the whole base game takes under 1000; look for something pasted many times")}
		}
	}
	if diags := slices.Concat(v.refusals(), v.conflicts()); len(diags) > 0 {
		return nil, schema.Sort(diags)
	}
	g := merger{removed: map[string][]string{}}
	for _, layer := range v.Layers {
		if layer.Kind == LayerMap && layer.ID == m.ID {
			v.Beneath = v.Tree
		}
		g.strict = layer.Kind == LayerMap || layer.Kind == LayerPatch
		v.Tree = g.merge(v.Tree, layer.Rules, "")
	}
	if len(g.diags) > 0 {
		return nil, schema.Sort(g.diags)
	}
	v.collectIDs(g.removed)
	return v, nil
}

func (v *Variant) stackLayers() {
	add := func(kind LayerKind, docs []*schema.Document) {
		for _, doc := range docs {
			v.Layers = append(v.Layers, Layer{kind, doc.ID(), doc.Root.Get("rules")})
		}
	}
	addExpansions := func(kind LayerKind) {
		// Laying a file again, for a second expansion that extends it, would undo what the first has changed.
		var files []*schema.Document
		for _, e := range v.Expansions {
			for _, file := range e.files() {
				// Documents that a program parses from memory may share a name.
				same := func(laid *schema.Document) bool { return laid.Name == file.Name && laid.ID() == file.ID() }
				if e.Layer == kind && !slices.ContainsFunc(files, same) {
					files = append(files, file)
				}
			}
		}
		add(kind, files)
	}
	add(LayerBase, []*schema.Document{Base()})
	addExpansions(LayerEdition)
	addExpansions(LayerDeck)
	add(LayerMap, v.Map.files())
	addExpansions(LayerVariant)
	for _, e := range v.Expansions {
		for _, doc := range v.Map.files() {
			if patch := doc.Root.Get("with").Get(e.ID); patch != nil {
				v.Layers = append(v.Layers, Layer{LayerPatch, e.ID, patch})
			}
		}
	}
}

// refusals reports each expansion that the map, or another expansion, refuses.
func (v *Variant) refusals() []schema.Diagnostic {
	var diags []schema.Diagnostic
	check := func(name string, docs []*schema.Document) {
		for _, e := range v.Expansions {
			if reason := refusal(docs, e.ID); reason != nil {
				diags = append(diags, reason.Key().Errorf(checkid.RefusedExpansion, "%s cannot be played with %s: %s", name, e.ID, reason.Text).
					WithHint("leave %s out", e.ID))
			}
		}
	}
	check(v.Map.Name, v.Map.files())
	for _, e := range v.Expansions {
		check(e.ID, e.files())
	}
	return diags
}

// refusal returns the reason that the last file to mention an expansion gives, or nil.
func refusal(docs []*schema.Document, id string) *schema.Node {
	var reason *schema.Node
	for _, doc := range docs {
		reason = firstNode(doc.Root.Get("refuses").Get(id), reason)
	}
	if absent(reason) {
		return nil
	}
	return reason
}

// conflicts reports expansions of one layer that cannot both have their way.
func (v *Variant) conflicts() []schema.Diagnostic {
	var patches []*schema.Node
	for _, layer := range v.Layers {
		if layer.Kind == LayerPatch {
			patches = append(patches, layer.Rules)
		}
	}
	var diags []schema.Diagnostic
	for i, b := range v.Expansions {
		for _, a := range v.Expansions[:i] {
			if a.Layer == b.Layer {
				diags = append(diags, conflict(a, b, patches)...)
			}
		}
	}
	return diags
}

func conflict(a, b *Expansion, patches []*schema.Node) []schema.Diagnostic {
	if a.Layer != LayerVariant {
		return []schema.Diagnostic{b.Doc.Root.Get("id").Errorf(checkid.ExpansionConflict, "%s and %s both replace the game's %s", a.ID, b.ID, a.Layer).
			WithHint("play with one of them").WithRelated(a.Doc.Root.Get("id"), "the other one")}
	}
	var diags []schema.Diagnostic
	for _, first := range a.files() {
		for _, second := range b.files() {
			// A file that both extend is no disagreement, whatever either has changed since.
			if a.extends(second) || b.extends(first) {
				continue
			}
			for _, pair := range clashes(first.Root.Get("rules"), second.Root.Get("rules"), patches, "") {
				diags = append(diags, pair[1].Errorf(checkid.ExpansionConflict, "%s and %s give %q different values", a.ID, b.ID, pair[1].Key().Text).
					WithHint(`play with one of them, or settle the value under "with" in the map`).WithRelated(pair[0], "the other value"))
			}
		}
	}
	return diags
}

func (v *Variant) collectIDs(removed map[string][]string) {
	v.triggerIDs, v.cardIDs = removed["/triggers"], slices.Concat(removed["/cards"], keys(v.Tree.Get("cards")))
	v.pileIDs = []string{PileMarket, PileStack, PileBox, PileAside}
	collect := func(rules *schema.Node) {
		for _, m := range rules.Get("triggers").Entries() {
			v.triggerIDs = append(v.triggerIDs, m.Key.Text)
		}
	}
	collect(v.Tree)
	v.collectPiles(v.Tree)
	for _, m := range v.Tree.Get("cards").Entries() {
		collect(m.Value.Get("rules"))
	}
	v.triggerIDs, v.pileIDs = distinct(v.triggerIDs), distinct(v.pileIDs)
}

// collectPiles notes every pile that some action, however deep in the rules, moves cards to.
func (v *Variant) collectPiles(n *schema.Node) {
	pile := n.Get("to").Str()
	if pile != "" && n.Get("action").Str() == "move" {
		v.pileIDs = append(v.pileIDs, pile)
	}
	for _, m := range n.Entries() {
		if m.Key.Text != "decks" || n != v.Tree {
			v.collectPiles(m.Value)
		}
	}
	for _, item := range n.List() {
		v.collectPiles(item)
	}
}

// PlayerCounts lists the player counts that the variant is for, in ascending order.
func (v *Variant) PlayerCounts() []int {
	var counts []int
	limits := v.Tree.Get("players")
	for n := within(limits.Get("min"), MinPlayers, MaxPlayers); n <= within(limits.Get("max"), MinPlayers, MaxPlayers); n++ {
		counts = append(counts, n)
	}
	return counts
}

// Origin returns the layer that a value of the rules comes from. A merged object
// counts for the last layer that touched it, and nil for the base game.
func (v *Variant) Origin(n *schema.Node) Layer {
	pointer := n.Pointer() + "/"
	for _, layer := range slices.Backward(v.Layers) {
		if layer.Rules != nil && layer.Rules.Document() == n.Document() && strings.HasPrefix(pointer, layer.Rules.Pointer()+"/") {
			return layer
		}
	}
	return v.Layers[0]
}

// Own reports whether a value comes from anywhere but the base game.
func (v *Variant) Own(n *schema.Node) bool { return n != nil && n.Document() != Base() }
