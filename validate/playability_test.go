package validate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

func TestFaultsInRules(t *testing.T) {
	for _, c := range []struct{ rules, rule, words, pointer string }{
		{`"limits": {"houses": 16}`, "unreachable-end", "only 16 houses; likewise with 3 or 4 players", "/rules/limits/houses"},
		{`"limits": {"end": {"byPlayers": {"2-3": 17, "4": 29, "5-6": 14}}, "houses": 30}`, "unreachable-end", `with 4 players, the game can never end in the zone of "`, "/rules/limits/end/byPlayers/4"},
		{`"building": {"housesByStep": [1, 1, 1]}, "players": {"min": 4, "max": 4}`, "board-fills-up", "only 28 house spaces", "/rules/building/housesByStep"},
		{`"limits": {"step2": 18}, "players": {"max": 2}`, "unreachable-step2", "but the game ends at 18", "/rules/limits/step2"},
		{`"markets": {"main": {"uranium": {"start": 9}}}`, "start-price", "8, 10, 12", "/rules/markets/main/uranium/start"},
		{`"markets": {"south": {"oil": {"spaces": {"1": 7}, "start": 1, "refill": 1}}}`, "too-few-tokens", "25 oil", "/rules/markets/south/oil/start"},
		{`"markets": {"main": {"oil": {"maxPrice": 0}}}`, "fuel-never-sold", "plants 3, 7, 9", "/rules/markets/main/oil/maxPrice"},
		{`"markets": {"main": {"uranium": {"start": null, "refill": 0}}}`, "fuel-never-sold", "plants 11, 17", "/rules/markets/main/uranium/refill"},
		{`"setup": {"box": {"byDeck": {"base": [41], "set-1": [99]}}}`, "unknown-plant", "nearest number is 40 or 42", "/rules/setup/box/byDeck/base/0"},
		{`"setup": {"box": {"byDeck": {"bsae": [6]}}}`, "unknown-plant", `did you mean "base"`, "/rules/setup/box/byDeck/bsae"},
		{`"setup": {"keep": {"tag": "ecologic"}}`, "unknown-plant", `did you mean "ecological"`, "/rules/setup/keep/tag"},
		{`"triggers": {"t": {"on": "bought", "if": {"not": {"plant": [45]}}, "do": []}}`, "unknown-plant", "no plant 45", "/rules/triggers/t/if/not/plant/0"},
		{`"setup": {"remove": {"plug": 5}}`, "short-deck", "only 4 are left", "/rules/setup/remove/plug"},
		{`"offer": {"current": 0}`, "too-few-plants", "no plant is on offer", "/rules/offer/current"},
		{`"building": {"first": {"cities": {"region": "cyann"}}}`, "unknown-region", `"cyan"`, "/rules/building/first/cities/region"},
		{`"markets": {"main": {"oil": {"start": "3"}}}`, "wrong-type", "quotes", "/rules/markets/main/oil/start"},
	} {
		t.Run(c.rules, func(t *testing.T) {
			diags := findings(t, "map", `"extends": "usa", "rules": {`+c.rules+`}`)
			assert.Equal(t, c.pointer, requireOne(t, diags, c.rule, c.words).Pointer)
		})
	}
}

func TestTheTrustDoesNotStartInClosedCities(t *testing.T) {
	var late []string
	for _, id := range []string{"dortmund", "duisburg", "dusseldorf", "essen"} {
		late = append(late, `{"id": "`+id+`", "housesByStep": [0, 1, 1]}`)
	}
	text := `{"kind": "map", "version": 1, "id": "late", "extends": "germany", "rules": {"players": {"max": 2}},
		"cities": [` + strings.Join(late, ",") + `]}`
	_, diags := validate.Bytes(t.Context(), "late.json", []byte(text), validate.Options{})
	assert.False(t, schema.HasErrors(diags), diags)
}

func TestRulesThatLookWrongAndAreNot(t *testing.T) {
	for _, rules := range []string{
		`"markets": {"main": {"uranium": null}}, "setup": {"box": {"fuel": "uranium"}}`,
		`"markets": {"main": {"coal": null}}`, // the USA sells coal from the supply
		`"markets": {"main": {"uranium": {"start": null}}}`,
		`"markets": {"main": {"oil": {"start": null, "refill": 0}}}, "cards": {"c": {"reveal": {"on": "built"}, "rules": {"markets": {"main": {"oil": {"refill": 2}}}}}}`,
		`"zone": {"contiguous": "none"}, "building": {"routeCap": 25}`,
		`"limits": {"step2": 10}, "triggers": {"step2-check": null}`,
	} {
		assert.Empty(t, findings(t, "map", `"extends": "usa", "rules": {`+rules+`}`), rules)
	}
}

func TestStuckInStep1IsAnError(t *testing.T) {
	diags := findings(t, "map", `"extends": "usa", "rules": {"limits": {"step2": 9}, "setup": {"stepCard": false}, "building": {"housesByStep": [1, 3, 3]}}`)
	assert.Equal(t, schema.Error, requireOne(t, diags, "unreachable-step2", "stuck in Step 1").Severity)
}

func TestExpansions(t *testing.T) {
	requireOne(t, findings(t, "expansion", `"rules": {"fuels": {"oil": {"tokens": 9}}}`), "too-few-tokens", "only 9")
	requireOne(t, findings(t, "expansion", `"rules": {"prices": {"p": {"of": "fuel", "fuel": "oyl", "add": 1}}}`), "unknown-fuel", `"oil"`)
	assert.Empty(t, findings(t, "expansion", `"rules": {"building": {"first": {"cities": ["miami", "boston"]}}}`), "it fits the USA")

	const boxes18 = `"extends": "usa", "rules": {"setup": {"box": [18]}}`
	assert.Empty(t, findings(t, "map", boxes18))
	with := maps.BuiltinExpansions().Get("plants-1-mixed")
	requireOne(t, findings(t, "map", `"extends": "usa", "rules": {"setup": {"box": [17]}}`, with), "unknown-plant", "no plant 17")
}

func TestCampaignsNameWhatExists(t *testing.T) {
	const saved = `"map": %q, "with": ["fabled"], "games": [], "revealed": [%q]`
	card := maps.BuiltinExpansions().Get("fabled").Root.Find("/rules/cards").Entries()[0].Key.Text
	assert.Empty(t, findings(t, "campaign", fmt.Sprintf(saved, "germany", card)))
	requireOne(t, findings(t, "campaign", fmt.Sprintf(saved, "germany", card+"x")), "unknown-card", card)
	requireOne(t, findings(t, "campaign", fmt.Sprintf(saved, "germny", card)), "unknown-map", "germany")
}

// lattice returns a map of square regions in rows and columns. A region for which
// size says so lacks some cities of its last row.
func lattice(across, down int, size func(region int) int, rules string) string {
	const side = 3
	var regions, cities, links []string
	exists := func(x, y int) bool {
		return x >= 0 && y >= 0 && y%side*side+x%side < size(y/side*across+x/side)
	}
	for y := range down * side {
		for x := range across * side {
			if region := y/side*across + x/side; exists(x, y) {
				cities = append(cities, fmt.Sprintf(`{"id": "c%d-%d", "region": "r%d", "x": %[1]d, "y": %[2]d}`, x, y, region))
			}
			for _, other := range [][2]int{{x - 1, y}, {x, y - 1}} {
				if exists(x, y) && exists(other[0], other[1]) {
					links = append(links, fmt.Sprintf(`{"from": "c%d-%d", "to": "c%d-%d", "cost": %d}`, x, y, other[0], other[1], 8+(x+y)%3))
				}
			}
		}
	}
	for r := range across * down {
		regions = append(regions, fmt.Sprintf(`{"id": "r%d"}`, r))
	}
	return fmt.Sprintf("\"regions\": [%s],\n\"cities\": [%s],\n\"connections\": [%s],\n\"rules\": {%s}",
		strings.Join(regions, ",\n"), strings.Join(cities, ",\n"), strings.Join(links, ",\n"), rules)
}

func TestManyRegions(t *testing.T) {
	even := func(int) int { return 9 }
	assert.Empty(t, findings(t, "map", lattice(8, 8, even, "")))
	assert.Empty(t, findings(t, "map", lattice(8, 8, even, `"zone": {"regions": 32}`)), "too many zones to list")

	// Only one of the thousands of zones is too small.
	corner := func(region int) int { return map[bool]int{true: 7, false: 9}[region == 55 || region >= 62] }
	diags := findings(t, "map", lattice(8, 8, corner, `"players": {"min": 3, "max": 3}, "limits": {"end": 22}, "building": {"housesByStep": [3, 3, 3]}`))
	requireOne(t, diags, "unreachable-end", `"r55", "r62" and "r63": it has 21 cities`)
}

// chain returns a map whose regions have one city each, in a row.
func chain(regions int, more string) string {
	var list, cities, links []string
	for r := range regions {
		list = append(list, fmt.Sprintf(`{"id": "r%d"}`, r))
		cities = append(cities, fmt.Sprintf(`{"id": "c%d", "region": "r%[1]d", "x": %[1]d, "y": 0, "housesByStep": [%d, %[2]d, %[2]d]}`, r, min(regions-1-r, 1)*3))
		links = append(links, fmt.Sprintf(`{"from": "c%d", "to": "c%d", "cost": 5}`, r, r+1))
	}
	return fmt.Sprintf(`"regions": [%s], "cities": [%s], "connections": [%s], %s`, strings.Join(list, ","), strings.Join(cities, ","), strings.Join(links[:regions-1], ","), more)
}

func TestEveryBoardThatTheSchemaAllowsIsProven(t *testing.T) {
	source, _ := schema.JSONSchema("map")
	most, _ := testkit.Parse(t, string(source)).Root.Find("/properties/regions/maxItems").Int()
	const rules = `"rules": {"players": {"min": 3, "max": 3}, "zone": {"regions": %d}}`
	assert.Empty(t, findings(t, "map", chain(most, fmt.Sprintf(rules, 18))))
	requireOne(t, findings(t, "map", chain(most, fmt.Sprintf(rules, 17))), "unreachable-end", "it has 16 cities")
	requireOne(t, findings(t, "map", chain(most+1, fmt.Sprintf(rules, 18))), "out-of-range", "at most")

	below := fmt.Appendf(nil, `{"kind": "map", "version": 1, "id": "below", %s}`, chain(most, `"name": "Below"`))
	above := testkit.Parse(t, `{"kind": "map", "version": 1, "id": "above", "extends": "below.json", "regions": [{"id": "more"}]}`)
	options := validate.Options{Loader: maps.Loader{Read: func(string) ([]byte, error) { return below, nil }}}
	requireOne(t, validate.Document(t.Context(), above, options), "limit", "more than")
}

// The search for a tight zone must agree with a look at every zone.
func TestZoneProofsAgreeWithEnumeration(t *testing.T) {
	verdicts := map[bool]int{}
	for seed := range 120 {
		size := func(region int) int { return 7 + (region*region*(seed+3)+region*seed/5+seed)%11%3 }
		mode := []string{"all", "perIsland", "none"}[seed%3]
		regions, end := 2+seed%4, 7*(2+seed%4)+1+seed%5
		body := lattice(4, 3, size, fmt.Sprintf(`"players": {"min": 3, "max": 3}, "building": {"routeCap": 30},
			"limits": {"end": %d, "houses": 99}, "zone": {"regions": %d, "contiguous": %q}`, end, regions, mode))
		doc := testkit.Parse(t, `{"kind": "map", "version": 1, "id": "a", `+body+"}")
		m, _ := maps.Decode(doc)
		variant, _ := m.With()
		rules, faults := variant.Rules(3)
		require.Empty(t, faults)
		tooSmall := false
		for zone := range rules.Zones().All() {
			tooSmall = tooSmall || len(zone.Cities) < end
		}
		got := strings.Join(testkit.Rules(validate.Document(t.Context(), doc, validate.Options{})), " ")
		require.Equal(t, tooSmall, strings.Contains(got, "unreachable-end"), "seed %d", seed)
		verdicts[tooSmall]++
	}
	assert.Greater(t, min(verdicts[true], verdicts[false]), 10)
}

func BenchmarkValidate(b *testing.B) {
	run := func(name, source string) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, diags := validate.Bytes(b.Context(), "map.json", []byte(source), validate.Options{})
				if len(diags) > 0 {
					b.Fatal(diags)
				}
			}
		})
	}
	run("germany", maps.Builtin().Get("germany").Text())
	for _, shape := range [][2]int{{3, 2}, {8, 7}} {
		run(fmt.Sprintf("cities=%d", shape[0]*shape[1]*9), `{"kind": "map", "version": 1, "id": "a", `+lattice(shape[0], shape[1], func(int) int { return 9 }, "")+"}")
	}
}
