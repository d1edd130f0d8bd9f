package maps_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

func document(kind, id, body string) string {
	return fmt.Sprintf(`{"kind": %q, "version": 1, "id": %q, %s}`, kind, id, body)
}

// expansion is a built-in one, or else has the given body.
func expansion(t *testing.T, n int, idOrBody string) *maps.Expansion {
	t.Helper()
	doc := maps.BuiltinExpansions().Get(idOrBody)
	if doc == nil {
		id := fmt.Sprint("x", n)
		doc, _ = schema.Parse(id+".json", []byte(document("expansion", id, idOrBody)))
		require.Empty(t, doc.Check())
	}
	e, diags := maps.DecodeExpansion(doc)
	require.Empty(t, diags)
	return e
}

// resolve returns the 4-player rules of a map with some body, under some expansions.
func resolve(t *testing.T, body string, with ...string) (*maps.Rules, []schema.Diagnostic) {
	t.Helper()
	doc := testkit.Parse(t, document("map", "test", body))
	require.Empty(t, doc.Check())
	m, diags := maps.Decode(doc)
	require.Empty(t, diags)
	var expansions []*maps.Expansion
	for i, e := range with {
		expansions = append(expansions, expansion(t, i+1, e))
	}
	v, diags := m.With(expansions...)
	if v == nil {
		return nil, diags
	}
	return v.Rules(4)
}

func TestLayersLieInOrder(t *testing.T) {
	money := func(n int) string { return fmt.Sprintf(`{"limits": {"money": %d}}`, n) }
	edition, deck, variant := `"layer": "edition", "rules": `+money(1), `"layer": "deck", "rules": `+money(2), `"rules": `+money(4)
	plain, own := `"extends": "usa"`, `"extends": "usa", "rules": `+money(3)
	for want, c := range map[int]struct {
		body string
		with []string
		from maps.LayerKind
	}{
		50: {plain, nil, maps.LayerBase},
		1:  {plain, []string{edition}, maps.LayerEdition},
		2:  {plain, []string{deck, edition}, maps.LayerDeck},
		3:  {own + `, "with": {"x9": ` + money(5) + `}`, []string{deck, edition}, maps.LayerMap},
		4:  {own, []string{variant, deck}, maps.LayerVariant},
		5:  {own + `, "with": {"x2": ` + money(5) + `}`, []string{variant, edition}, maps.LayerPatch},
	} {
		r, diags := resolve(t, c.body, c.with...)
		require.Empty(t, diags)
		assert.Equal(t, want, r.Limits.Money.V)
		assert.Equal(t, c.from, r.Variant.Origin(r.Limits.Money.Node).Kind)
		assert.Equal(t, want != 50, r.Variant.Own(r.Limits.Money.Node))
		assert.Equal(t, 22, r.Limits.Houses.V, "other keys of the section are inherited")
		assert.Equal(t, "8", r.Variant.Beneath.Find("/fuels/coal/supplyPrice").Text)
	}
}

func TestValuesFoldAndEntriesMerge(t *testing.T) {
	r, diags := resolve(t, `"extends": "germany", "rules": {
		"limits": {"plants": {"byStep": [2, {"byPlayers": {"2-3": 9, "4-6": 5}}, 6]}},
		"markets": {"main": {"oil": {"refill": [1, 2, -3]}, "garbage": null, "coal": {"start": null}}},
		"setup": {"remove": {"any": 2}},
		"cards": {"phase-out": null},
		"triggers": {"bury": {"if": {"step": 1}}, "retire": null,
			"early": {"on": "update", "before": "trust-start", "do": []}, "next": {"on": "update", "after": "early", "do": []},
			"loose": {"on": "update", "before": "retire", "do": []}}}`)
	require.Empty(t, diags)
	assert.Equal(t, [3]int{2, 5, 6}, r.Limits.Plants.Steps)
	tracks := r.Markets[0].Tracks
	require.Len(t, tracks, 3)
	assert.Equal(t, []int{0, 18}, []int{tracks[0].StartTokens(), tracks[1].StartTokens()})
	assert.Equal(t, [][3]int{{5, 6, 4}, {1, 2, -3}}, [][3]int{tracks[0].Refill.Steps, tracks[1].Refill.Steps})
	assert.Zero(t, r.Setup.RemoveSocket.V, "remove is replaced whole")
	assert.Empty(t, r.Cards)
	var ids []string
	for _, trigger := range r.Triggers {
		ids = append(ids, trigger.ID)
		if trigger.ID == "bury" {
			assert.Equal(t, []any{"step", "highest"}, []any{trigger.If.Kind, trigger.Do[0].Pick})
		}
	}
	assert.Equal(t, []string{"early", "next", "trust-start"}, ids[:3])
	assert.Equal(t, "loose", ids[len(ids)-1])
	assert.NotContains(t, ids, "retire")
}

func TestFaultsInRulesArePointedAt(t *testing.T) {
	trigger := func(body string) string { return `"triggers": {"t": {` + body + `}}` }
	action := func(a string) string { return trigger(`"on": "update", "do": [` + a + `]`) }
	test := func(c string) string { return trigger(`"on": "update", "do": [], "if": ` + c) }
	card := func(body string) string { return `"cards": {"c": {"reveal": {"on": "built"}, ` + body + `}}` }
	for _, c := range []struct{ rules, rule, pointer, hint string }{
		{`"players": {"max": 3}`, "player-count", "/players/max", "2 to 3"},
		{`"limits": {"end": {"byPlayers": {"2-3": 9}}}`, "player-count-missing", "/limits/end/byPlayers", `"4"`},
		{`"limits": {"end": {"byPlayers": {"2-4": 9, "4-6": 8}}}`, "player-count-twice", "/limits/end/byPlayers/4-6", ""},
		{`"markets": {"main": {"oil": {"refill": {"2": 1}}}}`, "player-count-missing", "/markets/main/oil/refill", ""},
		{`"markets": {"main": {"oli": {"refill": 1}}}`, "unknown-fuel", "/markets/main/oli", `"oil"`},
		{`"fuels": {"wood": {}}`, "missing-key", "/fuels/wood", "tokens"},
		{`"triggers": {"burry": null}`, "nothing-to-remove", "/triggers/burry", `"bury"`},
		{`"building": {"first": {"cities": ["esen"]}}`, "unknown-city", "/building/first/cities/0", `"essen"`},
		{`"building": {"first": {"cities": {"not": {"region": "rde"}}}}`, "unknown-region", "/building/first/cities/not/region", `"red"`},
		{`"building": {"first": {"cities": {"country": "Prussia"}}}`, "unknown-country", "/building/first/cities/country", ""},
		{`"markets": {"storage": {}}`, "invalid-value", "/markets/storage", "supplyPrice"},
		{`"trust": {"tieMarket": "south"}`, "unknown-market", "/trust/tieMarket", "main"},
		{`"setup": {"box": {"row": "current"}}`, "out-of-context", "/setup/box", ""},
		{`"decks": {"d": {"plants": [{"number": 1, "back": "plug", "fuel": "oil", "output": 1}]}}`, "plant-input", "/decks/d/plants/0", ""},
		{`"prices": {"p": {"of": "house", "fuel": "oil", "add": 1}}`, "conflicting-keys", "/prices/p/fuel", ""},
		{`"campaign": {"deck": "blue"}`, "unknown-deck", "/campaign/deck", ""},
		{trigger(`"on": "update", "do": [], "after": "retier"`), "unknown-trigger", "/triggers/t/after", `"retire"`},
		{test(`{"myCities": 3}`), "out-of-context", "/triggers/t/if/myCities", "somePlayer"},
		{test(`{"not": {"plant": [3]}}`), "out-of-context", "/triggers/t/if/not/plant", "drawn"},
		{test(`{"somePlayer": {"everyPlayer": {}}}`), "out-of-context", "/triggers/t/if/somePlayer/everyPlayer", "side by side"},
		{test(`{"any": [` + strings.Repeat(`{"step": 1}, `, 100) + `]}`), "limit", "/triggers/t/if", ""},
		{`"setup": {"box": [` + strings.Repeat(`3, `, 20000) + `]}`, "limit", "", ""},
		{test(`{"cardActive": "phaseout"}`), "unknown-card", "/triggers/t/if/cardActive", `"phase-out"`},
		{action(`{"action": "move", "from": "asdie", "to": "box"}`), "unknown-pile", "/triggers/t/do/0/from", `"aside"`},
		{action(`{"action": "move", "to": "market"}`), "conflicting-keys", "/triggers/t/do/0/to", ""},
		{action(`{"action": "move", "to": "box", "pick": "top"}`), "conflicting-keys", "/triggers/t/do/0/pick", ""},
		{action(`{"action": "draw", "count": 1, "upTo": 2}`), "conflicting-keys", "/triggers/t/do/0/upTo", ""},
		{action(`{"action": "pay", "who": "player", "amount": 1}`), "out-of-context", "/triggers/t/do/0/who", ""},
		{action(`{"action": "place", "piece": "blocker", "here": true}`), "out-of-context", "/triggers/t/do/0/here", ""},
		{action(`{"action": "markStarts"}`), "out-of-context", "/triggers/t/do/0", "setup"},
		{card(`"rules": {"limits": {"money": 9}}`), "fixed-rule", "/cards/c/rules/limits/money", "storage"},
		{card(`"rules": {"markets": {"main": {"oil": null}}}`), "fixed-rule", "/cards/c/rules/markets/main/oil", "maxPrice"},
		{card(`"coveredBy": ["c"]`), "cover-cycle", "/cards/c/coveredBy", ""},
	} {
		r, diags := resolve(t, `"extends": "germany", "rules": {`+c.rules+`}`)
		assert.Nil(t, r)
		if assert.Equal(t, []string{c.rule}, testkit.Rules(diags), c.rules) {
			assert.Equal(t, "/rules"+c.pointer, diags[0].Pointer)
			assert.Contains(t, diags[0].Hint, c.hint)
		}
	}
}

func TestExpansionsThatDoNotFit(t *testing.T) {
	_, diags := resolve(t, `"extends": "japan"`, "default-starting-cities")
	require.Equal(t, []string{"refused-expansion"}, testkit.Rules(diags))
	assert.Contains(t, diags[0].Message, "six starting cities")
	_, diags = resolve(t, `"extends": "japan", "refuses": {"default-starting-cities": null}`, "default-starting-cities")
	assert.Empty(t, diags)

	_, diags = resolve(t, `"extends": "usa"`, "plants-1-new", "plants-2-mixed")
	assert.Equal(t, []string{"expansion-conflict"}, testkit.Rules(diags))

	rich, poor := `"rules": {"limits": {"money": 90, "houses": 20}}`, `"rules": {"limits": {"money": 9, "houses": 20.0, "plants": 4}}`
	_, diags = resolve(t, `"extends": "usa"`, rich, poor)
	require.Equal(t, []string{"expansion-conflict"}, testkit.Rules(diags))
	assert.Equal(t, []string{"x2.json", "x1.json", "/rules/limits/money"}, []string{diags[0].File, diags[0].Related[0].File, diags[0].Related[0].Pointer})
	r, diags := resolve(t, `"extends": "usa", "with": {"x1": {"limits": {"money": 40}}}`, rich, poor)
	require.Empty(t, diags)
	assert.Equal(t, 40, r.Limits.Money.V)

	r, diags = resolve(t, `"extends": "usa-2004"`, "original-edition")
	require.Empty(t, diags)
	assert.Len(t, r.Variant.Expansions, 1)
}

func TestExtendingABoard(t *testing.T) {
	germany := builtinMap(t, "germany")
	m, diags := maps.Decode(testkit.Parse(t, document("map", "test", `"extends": "germany",
		"without": {"regions": ["brown"], "cities": ["aachen"], "connections": [{"from": "essen", "to": "dortmund"}]},
		"cities": [{"id": "essen", "entryCost": 4}, {"id": "atlantis", "region": "red"}],
		"connections": [{"from": "essen", "to": "duisburg", "cost": 3}, {"from": "essen", "to": "atlantis", "cost": 9}]`)))
	require.Empty(t, diags)
	assert.Len(t, m.Cities, 42-7-1+1)
	essen := m.CityIndex("essen")
	assert.Equal(t, []any{"Essen", 4}, []any{m.Cities[essen].Name, m.Cities[essen].EntryCost})
	costs := map[string]int{}
	for _, c := range m.Connections {
		if c.From == essen || c.To == essen {
			costs[m.Cities[c.From+c.To-essen].ID] = c.Cost
		}
	}
	assert.Equal(t, map[string]int{"duisburg": 3, "atlantis": 9, "dusseldorf": 2, "munster": 6}, costs)
	assert.Equal(t, germany, builtinMap(t, "germany"), "the parent is left alone")

	_, diags = maps.Decode(testkit.Parse(t, document("map", "test", `"extends": "germany", "without": {"cities": ["achen"]}`)))
	require.Equal(t, []string{"nothing-to-remove"}, testkit.Rules(diags))
	assert.Contains(t, diags[0].Hint, `"aachen"`)
}

func TestReferencesBetweenFiles(t *testing.T) {
	files := map[string]string{
		"a/one.json": document("map", "one", `"extends": "../b/two.json"`),
		"b/two.json": document("map", "two", `"extends": "usa", "expansions": ["x.json"]`),
		"b/x.json":   document("expansion", "x", `"extends": "plants-2-new", "rules": {}`),
		"loop.json":  document("map", "loop", `"extends": "./test.json"`),
		"test.json":  document("map", "test", `"extends": "loop.json"`),
		"bad.json":   document("map", "bad", `"extends": "usa", "ruels": {}`),
	}
	for i := range maps.MaxExtends + 1 {
		files[fmt.Sprint(i, ".json")] = document("map", "link", fmt.Sprintf(`"extends": "%d.json"`, i+1))
	}
	loader := maps.Loader{Read: func(path string) ([]byte, error) {
		if text, ok := files[filepath.ToSlash(path)]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}}
	extend := func(ref string) (*maps.Map, []schema.Diagnostic) {
		return loader.Decode(testkit.Parse(t, document("map", "test", fmt.Sprintf(`"extends": %q`, ref))))
	}
	m, diags := extend("a/one.json")
	require.Empty(t, diags)
	assert.Len(t, m.Cities, 42)
	assert.Equal(t, maps.LayerDeck, m.Expansions[0].Layer)

	for ref, want := range map[string][]string{
		"loop.json": {"extends-cycle"}, "0.json": {"limit"}, "gone.json": {"bad-reference"}, "b/x.json": {"bad-reference"},
		"germny": {"unknown-map"}, "bad.json": {"unknown-key", "bad-reference"},
		"/a/one.json": {"bad-reference"}, "https://example.org/a.json": {"bad-reference"},
	} {
		_, diags := extend(ref)
		assert.Equal(t, want, testkit.Rules(diags), ref)
	}
}

func TestOnlyRegularFilesAreFollowed(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "folder.json"), 0o755))
	doc, _ := schema.Parse(filepath.Join(dir, "test.json"), []byte(document("map", "test", `"extends": "folder.json"`)))
	_, diags := maps.Decode(doc)
	require.Len(t, diags, 1)
	assert.Contains(t, diags[0].Message, "not a regular file")
}

// FuzzDecode holds that no text makes reading a map and its rules panic, whether or not it fits the schema.
func FuzzDecode(f *testing.F) {
	f.Add(document("map", "m", `"regions": [{"id": "r"}], "cities": [{"id": "a", "region": "r"}, {"id": "b"}],
		"connections": [{"from": "a", "to": "b", "cost": 1}], "rules": {"zone": {"regions": 1}}`))
	f.Add(document("map", "m", `"extends": "manhattan", "expansions": ["fabled"], "without": {"cities": ["m1"]}, "with": {"fabled": {"cards": null}}`))
	loader := maps.Loader{Read: func(string) ([]byte, error) { return nil, fs.ErrNotExist }}
	f.Fuzz(func(t *testing.T, text string) {
		doc, _ := schema.Parse("fuzz.json", []byte(text))
		if doc == nil {
			return
		}
		m, _ := loader.Decode(doc)
		if v, _ := m.With(); v != nil {
			r, diags := v.Rules(3)
			require.Equal(t, r == nil, schema.HasErrors(diags))
			if r != nil {
				r.Zones().Count(10)
			}
		}
	})
}

func TestExpansionsWithOneParentKeepEachOthersChanges(t *testing.T) {
	files := map[string]string{
		"p.json": document("expansion", "p", `"rules": {"limits": {"money": 60, "houses": 30}}`),
		"a.json": document("expansion", "a", `"extends": "p.json", "rules": {"limits": {"money": 70}}`),
		"b.json": document("expansion", "b", `"extends": "p.json", "rules": {"limits": {"houses": 40}}`),
	}
	loader := maps.Loader{Read: func(path string) ([]byte, error) { return []byte(files[path]), nil }}
	for order, want := range map[string][2]int{"a b": {70, 40}, "b a": {70, 40}, "a p": {70, 30}, "p a": {70, 30}} {
		var with []*schema.Document
		for id := range strings.FieldsSeq(order) {
			doc, _ := schema.Parse(id+".json", []byte(files[id+".json"]))
			with = append(with, doc)
		}
		v, diags := loader.Variant(maps.Builtin().Get("germany"), with...)
		require.Empty(t, diags)
		rules, _ := v.Rules(4)
		assert.Equal(t, want, [2]int{rules.Limits.Money.V, rules.Limits.Houses.V}, order)
	}
}

// A program that builds its documents in memory may well give them all one name.
func TestExpansionsParsedUnderOneNameAllApply(t *testing.T) {
	v, diags := maps.Loader{}.Variant(maps.Builtin().Get("germany"),
		testkit.Parse(t, document("expansion", "a", `"rules": {"limits": {"money": 70}}`)),
		testkit.Parse(t, document("expansion", "b", `"rules": {"limits": {"houses": 40}}`)))
	require.Empty(t, diags)
	rules, _ := v.Rules(4)
	assert.Equal(t, [2]int{70, 40}, [2]int{rules.Limits.Money.V, rules.Limits.Houses.V})
}
