package validate

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

func judged(t testing.TB, extends, rules string) []schema.Diagnostic {
	text := fmt.Sprintf(`{"kind": "map", "version": 1, "id": "t", "extends": %q, "rules": {%s}}`, extends, rules)
	_, diags := Bytes(t.Context(), "t.json", []byte(text), Options{})
	return diags
}

func incomeWith(old, now string) string {
	table := strings.Join(numerals(baseIncome()), ", ")
	return `"limits": {"income": [` + strings.Trim(strings.Replace(" "+table+",", " "+old+",", " "+now+",", 1), " ,") + `]}`
}

func coalRefill(rows string) string { return `"markets": {"main": {"coal": {"refill": ` + rows + `}}}` }

func extraPlant(figures string) string { return `"decks": {"extra": {"plants": [{` + figures + `}]}}` }

func nuclearIf(condition string) string {
	return `"plantRules": {"x": {"plants": {"fuel": "uranium"}, "bidIf": ` + condition + `}}`
}

func TestSlipsAreNamed(t *testing.T) {
	for rules, want := range map[string]string{
		incomeWith("142", "42"):                    "did you mean 142? 42 looks like a lost digit",
		incomeWith("73", "773"):                    "did you mean 73? 773 looks like a doubled digit",
		incomeWith("54", "45"):                     "did you mean 54? 45 looks like two swapped digits",
		incomeWith("150", "15"):                    "did you mean 150?",
		incomeWith("142", "132"):                   "leads to about 142",
		incomeWith("73, 82", "82"):                 "without its 73 for 6 cities",
		`"offer": {"discount": {"minBid": 11}}`:    "did you mean 1?",
		`"limits": {"money": 5}`:                   "did you mean 50?",
		`"limits": {"money": 550}`:                 "did you mean 50? 550 looks like a doubled digit",
		`"limits": {"houses": 222}`:                "did you mean 22?",
		`"building": {"houseCosts": [10, 51, 20]}`: "did you mean 15? 51 looks like two swapped digits",
		`"building": {"houseCosts": [10, 15, 2]}`:  "did you mean 20?",
		`"building": {"houseCosts": [1, 15, 20]}`:  "did you mean 10?",
		`"fuels": {"coal": {"supplyPrice": 88}}`:   "did you mean 8?",

		`"limits": {"end": {"byPlayers": {"2": 8, "3-4": 17, "5": 15, "6": 14}}}`:                      "did you mean 18?",
		coalRefill(`{"2": [3, 4, 3], "3": [4, 5, 3], "4": [3, 4, 5], "5": [5, 7, 5], "6": [7, 9, 6]}`): "the row of oil",
		coalRefill(`{"2": [1, 1, 1], "3": [4, 5, 3], "4": [5, 6, 4], "5": [5, 7, 5], "6": [7, 9, 6]}`): "the row of uranium",
		coalRefill(`{"2": [3, 4, 3], "3": [4, 5, 3], "4": [5, 6, 4], "5": [5, 7, 5], "6": [7, 1, 6]}`): "for 6 players",
		coalRefill(`[2, 22, 3]`): "did you mean 2?",
		extraPlant(`"number": 7, "back": "plug", "fuel": "oil", "input": 1, "output": 7`):        "plant 7 supplies 7 cities",
		extraPlant(`"number": 441, "back": "socket", "fuel": "oil", "input": 2, "output": 6`):    "did you mean 41?",
		extraPlant(`"number": 41, "back": "socket", "fuel": "oil", "input": 11, "output": 6`):    "did you mean 1?",
		`"plantRules": {"x": {"plants": {"fuel": "uranium"}, "extraInput": 2}}`:                  "plants 11, 17, 23, 28, 34 and 39 can never run",
		`"fuels": {"uranium": {"tokens": 6}}, "markets": {"main": {"uranium": {"maxPrice": 3}}}`: "never fill the track down",
		`"setup": {"aside": [20]}`:                                                                       "plant 20 can never be bought",
		nuclearIf(`{"myCities": {"min": "end"}}`):                                                        "can never be bought",
		nuclearIf(`{"ownsPlant": {"fuel": "uranium"}}`):                                                  "can never be bought",
		nuclearIf(`{"all": [{"step": 1}, {"not": {"step": {"max": 2}}}]}`):                               "can never be bought",
		nuclearIf(`{"any": [{"phase": "build"}, {"myCapacity": {"min": 22}}, {"round": {"min": 300}}]}`): "can never be bought",
	} {
		diags := judged(t, "usa", rules)
		if assert.Len(t, diags, 1, rules) {
			assert.Equal(t, schema.Warning, diags[0].Severity, rules)
			assert.Contains(t, diags[0].Message+" "+diags[0].Hint, want, rules)
		}
	}
}

func TestHouseRulesAreNoSlips(t *testing.T) {
	for _, rules := range []string{
		`"limits": {"money": 20}`, `"limits": {"money": 200}`, `"limits": {"houses": 99}`, `"limits": {"end": 10, "step2": 4}`,
		`"limits": {"money": {"byPlayers": {"2-4": 50, "5": 75, "6": 100}}, "plants": 5, "storage": 4}`,
		`"limits": {"end": {"byPlayers": {"2": 21, "3-6": 12}}}`,
		`"limits": {"income": [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 100, 100]}`,
		`"limits": {"income": [10, 25, 40, 55, 70, 85, 100, 115, 130, 120, 110, 100]}`,
		`"limits": {"income": [20, 20, 20, 50, 50, 50, 90, 90, 90, 140]}`,
		`"limits": {"income": [10, 12, 16, 24, 40, 72, 136]}`,
		incomeWith("150", "200"), incomeWith("10", "0"), incomeWith("10", "20"), incomeWith("150", "150, 152, 153"),
		`"limits": {"money": 500, "income": [100, 220, 330, 440, 540, 640, 730]}, "building": {"houseCosts": [100, 150, 200]}`,
		`"building": {"houseCosts": [20, 15, 10]}`, `"building": {"houseCosts": [0, 10, 20]}`, `"building": {"houseCosts": [5, 10, 15]}`,
		`"building": {"houseCosts": [10, 25, 60]}`, `"building": {"houseCosts": [1, 2, 3]}`, `"building": {"houseCosts": [15, 15, 15]}`,
		coalRefill(`12`), coalRefill(`[9, 3, 0]`), coalRefill(`{"2-3": [2, 3, 4], "4-6": [8, 9, 10]}`),
		coalRefill(`{"2": [6, 8, 6], "3": [8, 10, 6], "4": [10, 12, 8], "5": [10, 14, 10], "6": [14, 18, 12]}`),
		coalRefill(`{"2": 7, "3": 6, "4": 5, "5": 3, "6": 2}`),
		extraPlant(`"number": 75, "back": "socket", "fuel": "coal", "input": 4, "output": 10`),
		extraPlant(`"number": 41, "back": "socket", "output": 3`),
		extraPlant(`"number": 2, "back": "plug", "fuel": "coal", "input": 4, "output": 3`),
		`"plantRules": {"x": {"plants": {"fuel": "uranium"}, "extraInput": {"byStep": [2, 2, 0]}}}`,
		nuclearIf(`{"step": 3, "myCities": {"min": "step2"}}`), nuclearIf(`{"players": {"min": 4}}`),
		nuclearIf(`{"ownsPlant": {"fuel": "coal"}, "myMoney": {"min": 100}}`),
	} {
		assert.Empty(t, judged(t, "usa", rules), rules)
	}
}

func builtinFiles() (docs []*schema.Document) {
	for _, catalog := range []*schema.Catalog{maps.Builtin(), maps.BuiltinExpansions()} {
		for _, id := range catalog.IDs() {
			if id != "fabled" { // its cards are stand-ins
				docs = append(docs, catalog.Get(id))
			}
		}
	}
	return append(docs, maps.Base())
}

func TestTheRangesAreThePublishedOnes(t *testing.T) {
	seen := map[string][]int{}
	note := func(name string, nodes ...*schema.Node) {
		for _, n := range nodes {
			if v, ok := n.Int(); ok && v != 0 {
				seen[name] = append(seen[name], v)
			}
		}
	}
	for _, doc := range builtinFiles() {
		rules := doc.Root.Get("rules")
		for _, p := range publishedFigures {
			note(p.name, variations(rules.Find(p.pointer))...)
		}
		note(publishedSupplyPrice.name, rules.Find("/fuels/coal/supplyPrice"))
		for _, city := range append(doc.Root.Get("cities").List(), rules.Get("building")) {
			note(publishedHouse.name, city.Get("houseCosts").List()...)
		}
		for _, market := range rules.Get("markets").Entries() {
			for _, track := range market.Value.Entries() {
				noteTrack(seen, track.Value)
			}
		}
		for _, deck := range rules.Get("decks").Entries() {
			for _, p := range deck.Value.Get("plants").List() {
				number, _ := p.Get("number").Int()
				output, _ := p.Get("output").Int()
				assert.True(t, outputs(number, p.Get("input") != nil).holds(output), "plant %d of %s", number, deck.Key.Text)
				note("input", p.Get("input"))
				note(p.Get("back").Str(), p.Get("number"))
			}
		}
	}
	for _, p := range append(publishedFigures, publishedSupplyPrice, publishedHouse) {
		assert.Equal(t, []int{p.least, p.most}, []int{slices.Min(seen[p.name]), slices.Max(seen[p.name])}, p.name)
	}
	for name, most := range map[string]int{
		"refill": mostRefill, "rise": mostRise, "fall": mostFall, "space": mostOnASpace,
		"input": mostInput, "plug": highestPlug, "socket": highestNumber,
	} {
		assert.Equal(t, most, slices.Max(seen[name]), name)
	}
}

func noteTrack(seen map[string][]int, track *schema.Node) {
	rows := refillRows(track.Get("refill"))
	for i, row := range rows {
		for step, n := range row.tokens {
			before := rows[max(0, i-1)].tokens[step]
			seen["refill"], seen["rise"], seen["fall"] = append(seen["refill"], n), append(seen["rise"], n-before), append(seen["fall"], before-n)
		}
	}
	for _, spaces := range variations(track.Get("spaces")) {
		for _, m := range spaces.Entries() {
			size, _ := m.Value.Int()
			seen["space"] = append(seen["space"], size)
		}
	}
}

// figuresOf lists the numbers in the tables of some rules. The numbers in filters and triggers are names and choices.
func figuresOf(n *schema.Node) (figures []*schema.Node) {
	if n.Is(schema.Number) {
		return []*schema.Node{n}
	}
	for _, item := range n.List() {
		figures = append(figures, figuresOf(item)...)
	}
	for _, m := range n.Entries() {
		skipped := "triggers cards expect plantRules prices box aside top open keep dealFrom stack use replaces"
		if !slices.Contains(strings.Fields(skipped), m.Key.Text) {
			figures = append(figures, figuresOf(m.Value)...)
		}
	}
	return figures
}

// slipsOf returns what each kind of slip can make of a figure.
func slipsOf(text string) map[string][]string {
	sign, digits := text[:strings.Count(text, "-")], strings.TrimPrefix(text, "-")
	made := map[string][]string{}
	add := func(kind, digits string) {
		if n, err := strconv.Atoi(sign + digits); err == nil && fmt.Sprint(n) != text && !slices.Contains(made[kind], fmt.Sprint(n)) {
			made[kind] = append(made[kind], fmt.Sprint(n))
		}
	}
	for i := range digits {
		add("lost", digits[:i]+digits[i+1:])
		add("doubled", digits[:i+1]+digits[i:])
		if i > 0 {
			add("swapped", digits[:i-1]+digits[i:i+1]+digits[i-1:i]+digits[i+1:])
		}
	}
	return made
}

var allSlips = flag.Bool("all-slips", false, "try every slip in the built-in maps, and not a sample")

// TestSlipsInEveryBuiltInMap writes out each map's whole rules, as its author might, and makes one slip at a time.
func TestSlipsInEveryBuiltInMap(t *testing.T) {
	stride := map[string]int{"lost": 23, "doubled": 149, "swapped": 149}
	for kind := range stride {
		if *allSlips {
			stride[kind] = 1
		} else if testing.Short() {
			stride[kind] = 499
		}
	}
	made, caught, missed := map[string]int{}, map[string]int{}, map[string]int{}
	for _, id := range maps.Builtin().IDs() {
		v, _ := maps.Loader{}.Variant(maps.Builtin().Get(id))
		tables := *v.Tree
		tables.Members = slices.DeleteFunc(slices.Clone(tables.Members), func(m schema.Member) bool { return m.Key.Text == "expect" })
		merged, _ := tables.MarshalJSON()
		doc, _ := schema.Parse("t.json", fmt.Appendf(nil, `{"kind": "map", "version": 1, "id": "t", "extends": %q, "rules": %s}`, id, merged))
		require.Empty(t, Document(t.Context(), doc, Options{}), id)
		for _, figure := range figuresOf(doc.Root.Get("rules")) {
			for _, kind := range []string{"lost", "doubled", "swapped"} {
				for _, slipped := range slipsOf(figure.Text)[kind] {
					made[kind+" met"]++
					if made[kind+" met"]%stride[kind] != 0 {
						continue
					}
					written := figure.Text
					figure.Text = slipped
					made[kind]++
					if len(Document(t.Context(), doc, Options{})) > 0 {
						caught[kind]++
					} else {
						missed[kind+" "+regexp.MustCompile(`/[\d-]+`).ReplaceAllString(figure.Pointer(), "")]++
					}
					figure.Text = written
				}
			}
		}
	}
	for _, kind := range []string{"lost", "doubled", "swapped"} {
		t.Logf("%s: %d of %d caught, %.1f%%", kind, caught[kind], made[kind], 100*float64(caught[kind])/float64(made[kind]))
	}
	t.Log("missed:", missed)
	if !testing.Short() {
		assert.GreaterOrEqual(t, caught["lost"]*100, made["lost"]*90)
		assert.GreaterOrEqual(t, caught["doubled"]*100, made["doubled"]*90)
	}
}
