package lsp

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

func heir(id, parent, body string) string {
	return `{"kind": "map", "version": 1, "id": "` + id + `", "extends": "` + parent + `",` + "\r\n" + body + "}"
}

var parent = heir("parent", "germany", `"cities": [{"id": "paris", "name": "Paris 😀", "region": "cyan", "tags": ["capital"]}],
"connections": [{"from": "paris", "to": "trier", "cost": 20}, {"from": "paris", "to": "aachen", "cost": 21}],
"rules": {"triggers": {"gift": {"description": "A gift.", "on": "setup", "do": [{"action": "pay", "who": "last", "amount": 1}]}}}`)

var kid = heir("kid", "../parent.json", `"description": "paris 😀", "rules": {"prices": {"paris": {"of": "house", "cities": ["paris"], "add": 2}}},
"silence": [{"rule": "split-region", "at": "paris", "reason": "paris"}]`)

func TestFindingsFollowTypingAcrossFiles(t *testing.T) {
	e := newEditor(t, map[string]string{"parent.json": parent})
	e.put("package.json", `{"name": "not ours", "version": "1.0.0"}`)
	slip := strings.Replace(kid, `["paris"]`, `["pari‸ss"]`, 1)
	at := e.put("sub/kid.json", slip)
	first := <-e.published
	require.Equal(t, e.uri("sub/kid.json"), first.Get("uri").Str(), "other JSON is left alone")
	isUnknown := func(d *schema.Node) bool { return d.Get("code").Str() == "unknown-city" }
	found := first.Get("diagnostics").At(slices.IndexFunc(first.Get("diagnostics").List(), isUnknown))
	assert.Equal(t, `"pariss"`, covered(t, e.texts["sub/kid.json"], found.Get("range")))
	assert.Contains(t, found.Get("message").Str(), `did you mean "paris"?`)
	actions := e.ask("textDocument/codeAction", at).List()
	require.Len(t, actions, 2)
	for _, action := range actions {
		assert.Equal(t, kid, edited(t, e.texts["sub/kid.json"], action.Find("/edit/changes").Get(e.uri("sub/kid.json"))))
	}
	e.put("sub/kid.json", kid)
	e.errors("sub/kid.json")

	e.put("parent.json", strings.ReplaceAll(parent, `"paris"`, `"lutetia"`))
	e.errors("sub/kid.json", "unknown-city")
	e.tell("textDocument/didClose", object{"textDocument": object{"uri": e.uri("parent.json")}})
	e.errors("sub/kid.json")

	require.NoError(t, os.WriteFile(pathOf(e.uri("parent.json")), []byte("{\n\n  oops"), 0o644))
	e.tell("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": e.uri("parent.json"), "type": 2}}})
	inParent := e.errors("sub/kid.json", "syntax", "bad-reference")[0]
	assert.Equal(t, `"../parent.json"`, covered(t, kid, inParent.Get("range")))
	assert.Equal(t, "2", inParent.Find("/relatedInformation/0/location/range/start/line").Text)
}

func TestCompletionInHalfTypedText(t *testing.T) {
	e := newEditor(t, map[string]string{"parent.json": parent})
	trigger := func(body string) string { return `"rules": {"triggers": {"t": {` + body }
	for _, c := range []struct{ typed, offered, withheld string }{
		{`‸`, "cities rules", "kind extends money"},
		{`"rules": {"limits": {"money": 5, "‸"}}`, "houses end", "money cities"},
		{`"rules": {"limits": {"mo‸`, "money", "paris"},
		{`"connections": [{"from": "‸, "to": "kiel", "cost": 3}]`, "paris essen", "cyan"},
		{`"connections": [{"from": "kiel", "to": ‸}]`, "paris", "cost"},
		{`"without": {"cities": ["kiel"], "regions": ["red"]}, "connections": [{"from": "‸"`, "paris", "kiel essen"},
		{`"cities": [{"id": "x", "region": "‸"}]`, "cyan red", "paris"},
		{`"rules": {"setup": {"box": [3, ‸]}}`, "4 50", "41 paris"},
		{`"rules": {"prices": {"p": {"cities": {"not": {"tag": "‸`, "capital", "paris"},
		{`"rules": {"markets": {"main": {"‸`, "coal uranium", "main"},
		{`"rules": {"triggers": {"‸`, "gift bury", "coal"},
		{trigger(`"before": "‸`), "gift", "coal"},
		{trigger(`"on": "‸`), "bought update", "gift"},
		{trigger(`"do": [{"action": "restock", ‸`), "fuel market", "pick action"},
		{trigger(`"do": [{"action": "restock", "fuel": "‸`), "oil", "main"},
		{`"rules": {"limits": {"mustSupply": ‸`, "true", "paris"},
		{`"expansions": ["‸"]`, "robots parent.json", "usa kid.json"},
		{`"silence": [{"rule": "‸"}]`, "split-region", "syntax"},
		{`// "rules": {‸`, "", "limits cities"},
	} {
		var labels []string
		for _, item := range e.ask("textDocument/completion", e.put("kid.json", heir("kid", "parent.json", c.typed+"\n"))).List() {
			labels = append(labels, item.Get("label").Str())
		}
		assert.Subset(t, labels, strings.Fields(c.offered), c.typed)
		for _, word := range strings.Fields(c.withheld) {
			assert.NotContains(t, labels, word, c.typed)
		}
	}
}

func TestACompletionGivesTheSameTextHoweverMuchWasTyped(t *testing.T) {
	e := newEditor(t, nil)
	for _, typed := range []string{`‸`, `ki‸`, `"ki‸`, `"ki‸"`, `"k‸oeln"`} {
		line := func(word string) string {
			return heir("a", "germany", `"connections": [{"from": `+word+`, "to": "essen"}]`)
		}
		items := e.ask("textDocument/completion", e.put("a.json", line(typed))).List()
		i := slices.IndexFunc(items, func(item *schema.Node) bool { return item.Get("label").Str() == "kiel" })
		require.GreaterOrEqual(t, i, 0, typed)
		edit := &schema.Node{Kind: schema.Array, Items: []*schema.Node{items[i].Get("textEdit")}}
		assert.Equal(t, line(`"kiel"`), edited(t, e.texts["a.json"], edit), typed)
	}
}

func TestHoverAndDefinition(t *testing.T) {
	e := newEditor(t, map[string]string{"parent.json": parent})
	for _, c := range []struct{ typed, says, file, declared string }{
		{`"connections": [{"from": "pa‸ris", "to": "mainz", "cost": 9}]`, "20 to Trier\n21 to Aachen\n9 to Mainz", "parent.json", `"paris"`},
		{`"cities": [{"id": "kiel", "region": "r‸ed"}]`, "with 8 cities", "germany.json", `"red"`},
		{`"rules": {"setup": {"box": [2‸1]}}`, "Plant 21 burns 2 coal or oil and supplies 4 cities", "base-game.json", "21"},
		{`"rules": {"triggers": {"t": {"after": "gi‸ft"}}}`, "A gift.", "parent.json", `"gift"`},
		{`"expansions": ["rob‸ots"]`, "Robots", "robots.json", `"robots"`},
		{`"rules": {"limits": {"mo‸ney": 4}}`, "Elektro", "", ""},
	} {
		at := e.put("kid.json", heir("kid", "parent.json", c.typed))
		assert.Contains(t, e.ask("textDocument/hover", at).Find("/contents/value").Str(), c.says)
		place := e.ask("textDocument/definition", at).At(0)
		if c.file == "" {
			assert.Nil(t, place)
			continue
		}
		assert.True(t, strings.HasSuffix(place.Get("uri").Str(), "/"+c.file), place.Get("uri").Str())
		text, err := os.ReadFile(pathOf(place.Get("uri").Str()))
		require.NoError(t, err)
		assert.Equal(t, c.declared, covered(t, string(text), place.Get("range")))
	}
}

func TestRenameReachesEveryHeirAndNothingElse(t *testing.T) {
	stranger := strings.Replace(parent, `"parent"`, `"stranger"`, 1)
	e := newEditor(t, map[string]string{"parent.json": parent, "sub/kid.json": kid, "stranger.json": stranger})
	rename := func(marked, id string) (*schema.Node, error) {
		at := e.put("parent.json", strings.Replace(parent, strings.Replace(marked, "‸", "", 1), marked, 1))
		at["newName"] = id
		return e.try("textDocument/rename", at)
	}
	result, err := rename(`"from": "par‸is"`, "lutetia")
	require.NoError(t, err)
	changes := result.Get("changes")
	assert.Len(t, changes.Members, 2)
	assert.Equal(t, strings.ReplaceAll(parent, `"paris"`, `"lutetia"`), edited(t, parent, changes.Get(e.uri("parent.json"))))
	want := strings.NewReplacer(`["paris"]`, `["lutetia"]`, `"at": "paris"`, `"at": "lutetia"`).Replace(kid)
	assert.Equal(t, want, edited(t, kid, changes.Get(e.uri("sub/kid.json"))))

	for _, c := range []struct{ marked, id, why string }{
		{`"par‸is"`, "kiel", "already taken"}, {`"tri‸er"`, "treves", "built-in:germany"},
		{`"gi‸ft"`, "A Gift", "cannot be an id"}, {`"co‸st"`, "price", "only the id"},
	} {
		_, err := rename(c.marked, c.id)
		assert.ErrorContains(t, err, c.why)
	}
}

func TestALevelShowsItsMinimumAndFormats(t *testing.T) {
	e := newEditor(t, nil)
	level := "{\"kind\": \"level\",   \"version\": 1, \"id\": \"ford\", // mine\r\n\"grid\": [\"P..~.B\", \".#.~..\", \"...~.B\"],\r\n\"budget\": 5‸}\r\n"
	at := e.put("ford.json", level)
	e.errors("ford.json", "budget-too-low")
	const says = "proven minimum 6; separate lines take 11; usual budget 7"
	lens := e.ask("textDocument/codeLens", at).At(0)
	assert.Equal(t, says, lens.Find("/command/title").Str())
	assert.Equal(t, "5", covered(t, e.texts["ford.json"], lens.Get("range")))
	assert.Equal(t, says, e.ask("textDocument/inlayHint", at).Find("/0/label").Str())
	change := e.ask("textDocument/codeAction", at).Find("/0/edit/changes").Get(e.uri("ford.json"))
	assert.Equal(t, strings.Replace(level, "5‸", "7", 1), edited(t, e.texts["ford.json"], change))

	formatted := edited(t, e.texts["ford.json"], e.ask("textDocument/formatting", at))
	assert.Contains(t, formatted, "\r\n  \"id\": \"ford\", // mine\r\n")
	assert.Empty(t, e.ask("textDocument/formatting", e.put("ford.json", formatted)).List())
}

func FuzzAnyTextAndCursor(f *testing.F) {
	f.Add(kid, 90)
	f.Add(`{"kind": "map", "a": [{"b" "\`, 28)
	f.Add(`[1, {"kind": /* `, 3)
	f.Fuzz(func(t *testing.T, text string, cursor int) {
		text = strings.ToValidUTF8(text, "")
		file := readOutline(newSource("a.json", text), cursor)
		for _, token := range file.tokens {
			assert.True(t, 0 <= token.start && token.start <= token.end && token.end <= len(text))
			token.role()
		}
		other := strings.ToValidUTF8(text[:len(text)/2], "") + "\n" + text
		edits := file.rewrite(other)
		start, end := file.offset(edits[0].Range.Start), file.offset(edits[0].Range.End)
		assert.Equal(t, other, text[:start]+edits[0].NewText+text[end:])
	})
}

// BenchmarkEdit times from a change in Manhattan, the largest built-in map, to its findings.
func BenchmarkEdit(b *testing.B) {
	e := newEditor(b, nil)
	text := maps.Builtin().Get("manhattan").Text()
	slip := strings.Replace(text, `"cost"`, `"cots"`, 1)
	for i := 0; b.Loop(); i++ {
		e.put("a.json", []string{text, slip}[i%2])
		<-e.published
	}
}

// BenchmarkComplete times the list of cities in Manhattan.
func BenchmarkComplete(b *testing.B) {
	e := newEditor(b, nil)
	at := e.put("a.json", strings.Replace(maps.Builtin().Get("manhattan").Text(), `"from": "`, `"from": "‸`, 1))
	for b.Loop() {
		require.NotEmpty(b, e.ask("textDocument/completion", at).List())
	}
}
