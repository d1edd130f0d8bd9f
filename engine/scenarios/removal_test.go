package scenarios

import (
	"encoding/json"
	"errors"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

const baseGameID = "base-game"

// The robots and the campaign are played by packages of their own, which test them.
func testedElsewhere(id string) bool { return id == "robots" || id == "fabled" }

func auditedFiles() []string {
	return slices.DeleteFunc(slices.Concat([]string{baseGameID}, maps.Builtin().IDs(), maps.BuiltinExpansions().IDs()), testedElsewhere)
}

func document(id string) *schema.Document {
	if id == baseGameID {
		return maps.Base()
	}
	if doc := maps.Builtin().Get(id); doc != nil {
		return doc
	}
	return maps.BuiltinExpansions().Get(id)
}

// parts lists the rules of a file that can be taken out one at a time, as paths:
// "limits/end", "triggers/bury", "with/original-edition/offer/discount",
// "refuses/ID", "expansions", and "cities/KEY" for a key of any city. Of the base
// game it lists only the triggers and the Trust.
func parts(id string) []string {
	root := document(id).Root
	list := slices.DeleteFunc(leaves(root.Get("rules"), ""), func(part string) bool { return covers("expect", part) })
	if id == baseGameID {
		return slices.DeleteFunc(list, func(part string) bool { return !covers("triggers", part) && !covers("trust", part) })
	}
	for _, patch := range root.Get("with").Entries() {
		for _, part := range leaves(patch.Value, "") {
			if !testedElsewhere(patch.Key.Text) && !covers("expect", part) {
				list = append(list, path.Join("with", patch.Key.Text, part))
			}
		}
	}
	for _, refusal := range root.Get("refuses").Entries() {
		if !testedElsewhere(refusal.Key.Text) {
			list = append(list, "refuses/"+refusal.Key.Text)
		}
	}
	if root.Get("expansions") != nil {
		list = append(list, "expansions")
	}
	for _, key := range []string{"houseCosts", "housesByStep", "entryCost"} {
		if slices.ContainsFunc(root.Get("cities").List(), func(city *schema.Node) bool { return city.Get(key) != nil }) {
			list = append(list, "cities/"+key)
		}
	}
	return list
}

func leaves(n *schema.Node, at string) []string {
	opens := func(pattern string) bool { ok, _ := path.Match(pattern, at); return ok }
	containers := []string{"", "*", "fuels/*", "decks/*", "markets/*", "markets/*/*", "offer/discount", "building/first", "building/further"}
	if n != nil && (!n.Is(schema.Object) || !slices.ContainsFunc(containers, opens)) {
		return []string{at}
	}
	var list []string
	for _, m := range n.Entries() {
		list = append(list, leaves(m.Value, path.Join(at, m.Key.Text))...)
	}
	return list
}

// without returns a built-in file less one part. The base game cannot be swapped
// out, so for it the result is an expansion that takes the part away.
func without(id, part string) *schema.Document {
	root, steps := document(id).Root, strings.Split(part, "/")
	switch {
	case id == baseGameID:
		return reparse(map[string]any{"kind": "expansion", "id": "without", "rules": map[string]any{steps[0]: map[string]any{steps[1]: nil}}})
	case steps[0] == "cities":
		steps = []string{"cities", "*", steps[1]}
	case part == ".":
		steps = []string{"rules"}
	case root.Get(steps[0]) == nil:
		steps = append([]string{"rules"}, steps...)
	}
	doc := *document(id)
	doc.Root = pruned(root, steps)
	return &doc
}

func pruned(n *schema.Node, steps []string) *schema.Node {
	c := *n
	c.Items, c.Members = nil, nil
	for _, item := range n.Items {
		c.Items = append(c.Items, pruned(item, steps[1:]))
	}
	for _, m := range n.Members {
		switch {
		case m.Key.Text != steps[0]:
			c.Members = append(c.Members, m)
		case len(steps) > 1:
			c.Members = append(c.Members, schema.Member{Key: m.Key, Value: pruned(m.Value, steps[1:])})
		}
	}
	return &c
}

func reparse(v any) *schema.Document {
	data, _ := json.Marshal(v) // maps of strings always encode
	doc, _ := schema.Parse("without.json", data)
	return doc
}

// game is a map with some expansions, or why they do not load.
type game struct {
	board    *maps.Map
	variant  *maps.Variant
	rulesets [maps.MaxPlayers + 1]func() (*engine.Ruleset, error)
	err      error
}

var intactGames sync.Map

// intact loads built-in files as they are, once.
func intact(on string, with []string) *game {
	load, _ := intactGames.LoadOrStore(on+" "+strings.Join(with, " "), sync.OnceValue(func() *game { return assemble(on, with, nil) }))
	return load.(func() *game)()
}

// assemble loads built-in files, but for any that has the id of changed.
func assemble(on string, with []string, changed *schema.Document) *game {
	get := func(id string) *schema.Document {
		if changed != nil && changed.ID() == id {
			return changed
		}
		return document(id)
	}
	if changed != nil && document(changed.ID()) == nil {
		with = append(slices.Clone(with), changed.ID())
	}
	var expansions []*schema.Document
	for _, id := range with {
		expansions = append(expansions, get(id))
	}
	return assembleFiles(get(on), expansions)
}

func assembleFiles(board *schema.Document, with []*schema.Document) *game {
	m, diags := maps.Decode(board)
	var expansions []*maps.Expansion
	for _, doc := range with {
		e, _ := maps.DecodeExpansion(doc)
		expansions = append(expansions, e)
	}
	g := &game{board: m}
	if !schema.HasErrors(diags) {
		g.variant, diags = m.With(expansions...)
	}
	g.err = firstError(diags)
	for players := range g.rulesets {
		g.rulesets[players] = sync.OnceValues(func() (*engine.Ruleset, error) {
			rs, diags := engine.CompileFor(g.variant, players)
			return rs, firstError(diags)
		})
	}
	return g
}

func firstError(diags []schema.Diagnostic) error {
	i := slices.IndexFunc(diags, func(d schema.Diagnostic) bool { return d.Severity == schema.Error })
	if i >= 0 {
		return errors.New(diags[i].String())
	}
	return nil
}

// assembleWithout takes a part out of a file. If what is left does not load, it takes
// out what holds the part, so that a scenario has to fail on how the game plays. The
// result has an error only if no game can do without the part.
func assembleWithout(on string, with []string, file, part string) *game {
	for {
		g := assemble(on, with, without(file, part))
		if g.err == nil {
			_, g.err = g.rulesets[4]()
		}
		if g.err == nil || part == "." || file == baseGameID {
			return g
		}
		part = path.Dir(part)
	}
}

// differs reports whether the lack of a part shows in the merged rules or on the board.
func differs(whole, lacking *game, part string) bool {
	if covers("cities", part) {
		return !reflect.DeepEqual(sites(whole), sites(lacking))
	}
	return covers("refuses", part) || !same(whole.variant.Tree, lacking.variant.Tree)
}

func same(a, b *schema.Node) bool {
	if a == nil || b == nil || a == b {
		return a == b
	}
	return a.Kind == b.Kind && a.Text == b.Text && slices.EqualFunc(a.Items, b.Items, same) && len(a.Members) == len(b.Members) &&
		!slices.ContainsFunc(a.Members, func(m schema.Member) bool { return !same(m.Value, b.Get(m.Key.Text)) })
}

// sites returns what it costs to enter each city and to build there, and when.
func sites(g *game) (figures [][]int) {
	r, _ := g.variant.Rules(4)
	for i, c := range g.board.Cities {
		figures = append(figures, r.HouseCosts(i), []int{c.EntryCost, r.OpenSlots(i, 1), r.OpenSlots(i, 2), r.OpenSlots(i, 3)})
	}
	return figures
}

func matters(on string, with []string, file, part string) bool {
	whole, lacking := intact(on, with), assemble(on, with, without(file, part))
	return whole.err == nil && (lacking.err != nil || differs(whole, lacking, part))
}

// gameThatNeeds names a map and an expansion for which a part of a file makes a difference, if there is one.
func gameThatNeeds(file, part string) string {
	on, always := file, []string{}
	if maps.Builtin().Get(file) == nil {
		on = "usa"
	}
	if maps.BuiltinExpansions().Get(file) != nil {
		always = []string{file}
	}
	for _, other := range append([]string{""}, maps.BuiltinExpansions().IDs()...) {
		with := append(strings.Fields(other), always...)
		if !testedElsewhere(other) && matters(on, with, file, part) {
			return strings.Join(append([]string{on}, with...), " ")
		}
	}
	return ""
}
