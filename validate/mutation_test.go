package validate_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

var mutants = flag.Int("mutants", 1, "how many times to break each built-in map in each way")

// sketch is a built-in map as plain values, free to be broken.
type sketch struct {
	*rand.Rand
	file                 map[string]any
	regions, cities, all []entry
}

type entry = map[string]any

func newSketch(t *testing.T, id string, seed uint64) *sketch {
	s := &sketch{Rand: rand.New(rand.NewPCG(seed, uint64(len(id))))}
	root := maps.Builtin().Get(id).Root
	require.NoError(t, root.Decode(&s.file))
	require.NoError(t, root.Get("regions").Decode(&s.regions))
	require.NoError(t, root.Get("cities").Decode(&s.cities))
	require.NoError(t, root.Get("connections").Decode(&s.all))
	return s
}

func (s *sketch) validate(t *testing.T) []schema.Diagnostic {
	s.file["regions"], s.file["cities"], s.file["connections"] = s.regions, s.cities, s.all
	data, err := json.MarshalIndent(s.file, "", " ")
	require.NoError(t, err)
	_, diags := validate.Bytes(t.Context(), "mutant.json", data, validate.Options{})
	return diags
}

// pick returns a random entry that passes some tests, or nil.
func (s *sketch) pick(list []entry, tests ...func(entry) bool) entry {
	for _, i := range s.Perm(len(list)) {
		if !slices.ContainsFunc(tests, func(test func(entry) bool) bool { return !test(list[i]) }) {
			return list[i]
		}
	}
	return nil
}

// change edits a random entry that passes some tests, and reports whether there is one.
func (s *sketch) change(list []entry, edit func(entry), tests ...func(entry) bool) bool {
	e := s.pick(list, tests...)
	if e != nil {
		edit(e)
	}
	return e != nil
}

func (s *sketch) city(id any) entry {
	return s.cities[slices.IndexFunc(s.cities, func(c entry) bool { return c["id"] == id })]
}

func (s *sketch) joined(a, b entry) bool {
	return a["id"] == b["id"] || slices.ContainsFunc(s.all, func(l entry) bool { return touches(l, a) && touches(l, b) })
}

func touches(link, city entry) bool { return link["from"] == city["id"] || link["to"] == city["id"] }

func priced(link entry) bool { return link["cost"].(float64) > 0 }

func (s *sketch) length(link entry) float64 {
	a, b := s.city(link["from"]), s.city(link["to"])
	return math.Hypot(a["x"].(float64)-b["x"].(float64), a["y"].(float64)-b["y"].(float64))
}

func (s *sketch) drop(test func(entry) bool) { s.all = slices.DeleteFunc(s.all, test) }

func (s *sketch) dropLink(link entry) {
	s.drop(func(l entry) bool { return l["from"] == link["from"] && l["to"] == link["to"] })
}

// typo doubles a letter.
func (s *sketch) typo(word any) string {
	i := s.IntN(min(3, len(word.(string))))
	return word.(string)[:i+1] + word.(string)[i:]
}

func (s *sketch) named(c entry) bool {
	return !strings.ContainsAny(c["id"].(string), "0123456789") && len(c["id"].(string)) > 3
}

// setRule puts a value at a path within the map's rules.
func (s *sketch) setRule(path string, value any) bool {
	at, keys := s.file, strings.Split("rules."+path, ".")
	for _, key := range keys[:len(keys)-1] {
		if at[key] == nil {
			at[key] = entry{}
		}
		at = at[key].(entry)
	}
	at[keys[len(keys)-1]] = value
	return true
}

// market returns the id of a market that sells coal.
func (s *sketch) market() string {
	rules, _ := s.file["rules"].(entry)
	if markets, _ := rules["markets"].(entry); markets["north"] != nil {
		return "markets.north"
	}
	return "markets.main"
}

// mutation is one way to break a map. apply reports whether the map offers the chance.
type mutation struct {
	name string
	// rules are those whose findings count as a catch.
	rules string
	// least is the share that must be caught: 1 for a fault of structure.
	least float64
	apply func(s *sketch) bool
}

func mutations() []mutation {
	return slices.Concat(nameMutations(), graphMutations(), drawingMutations(), ruleMutations())
}

func nameMutations() []mutation {
	return []mutation{
		{"city misspelt in a connection", "unknown-city", 1, func(s *sketch) bool {
			return s.change(s.all, func(l entry) { l["to"] = s.typo(l["to"]) + "x" })
		}},
		{"city misspelt in its own entry", "unknown-city", 1, func(s *sketch) bool {
			return s.change(s.cities, func(c entry) { c["id"] = s.typo(c["id"]) }, s.named)
		}},
		{"city left out of the list", "unknown-city", 1, func(s *sketch) bool {
			i := s.IntN(len(s.cities))
			s.cities = slices.Delete(s.cities, i, i+1)
			return true
		}},
		{"stray space in an id", "stray-space", 1, func(s *sketch) bool {
			return s.change(s.cities, func(c entry) { c["id"] = c["id"].(string) + " " })
		}},
		{"city listed twice", "duplicate-city", 1, func(s *sketch) bool {
			s.cities = append(s.cities, s.pick(s.cities))
			return true
		}},
		{"city listed under a second spelling", "similar-names", 1, func(s *sketch) bool {
			return s.change(s.cities, func(c entry) {
				twin := entry{"id": s.typo(c["id"]), "region": c["region"]}
				s.pick(s.all, func(l entry) bool { return l["to"] == c["id"] })["to"] = twin["id"]
				s.cities = append(s.cities, twin)
			}, s.named, func(c entry) bool {
				return slices.ContainsFunc(s.all, func(l entry) bool { return l["to"] == c["id"] })
			})
		}},
		{"region misspelt", "unknown-region", 1, func(s *sketch) bool {
			return s.change(s.cities, func(c entry) { c["region"] = s.typo(c["region"]) })
		}},
		{"key misspelt", "unknown-key", 1, func(s *sketch) bool {
			return s.change(s.all, func(l entry) { l["form"] = l["from"]; delete(l, "from") })
		}},
	}
}

func graphMutations() []mutation {
	repeat := func(more float64) func(s *sketch) bool {
		return func(s *sketch) bool {
			l := s.pick(s.all)
			s.all = append(s.all, entry{"from": l["to"], "to": l["from"], "cost": l["cost"].(float64) + more})
			return true
		}
	}
	return []mutation{
		{"connection listed twice", "duplicate-connection", 1, repeat(0)},
		{"connection with two costs", "conflicting-costs", 1, repeat(3)},
		{"connection to itself", "self-connection", 1, func(s *sketch) bool { return s.change(s.all, func(l entry) { l["to"] = l["from"] }) }},
		{"negative cost", "out-of-range", 1, func(s *sketch) bool { return s.change(s.all, func(l entry) { l["cost"] = -1 - l["cost"].(float64) }) }},
		{"city in no region", "city-without-region", 1, func(s *sketch) bool { return s.change(s.cities, func(c entry) { delete(c, "region") }) }},
		{"city without connections", "isolated-city", 1, func(s *sketch) bool {
			return s.change(s.cities, func(c entry) { s.drop(func(l entry) bool { return touches(l, c) }) })
		}},
		{"city in the wrong region", "split-region uneven-regions", 0.95, func(s *sketch) bool {
			c := s.pick(s.cities)
			return s.change(s.regions, func(r entry) { c["region"] = r["id"] }, func(r entry) bool { return r["id"] != c["region"] })
		}},
		{"region cut off", "cut-off no-zone stranded-cities isolated-city", 1, func(s *sketch) bool {
			rules, _ := json.Marshal(s.file["rules"])
			region := s.pick(s.regions)["id"]
			s.drop(func(l entry) bool {
				return (s.city(l["from"])["region"] == region) != (s.city(l["to"])["region"] == region)
			})
			// Where the rules provide for islands, one more is no fault.
			return len(s.regions) > 1 && !strings.Contains(string(rules), "routeCap") && !strings.Contains(string(rules), "further")
		}},
	}
}

func drawingMutations() []mutation {
	const wrongLine = "not-planar crossing-connections through-city odd-cost misplaced-city duplicate-connection conflicting-costs"
	const gap = "missing-connection split-region isolated-city cut-off"
	return []mutation{
		{"two cities on one spot", "overlapping-cities", 1, func(s *sketch) bool {
			a := s.pick(s.cities)
			return s.change(s.cities, func(b entry) { b["x"], b["y"] = a["x"], a["y"] }, func(b entry) bool { return b["id"] != a["id"] })
		}},
		{"cost with an extra zero", "odd-cost", 0.95, func(s *sketch) bool {
			return s.change(s.all, func(l entry) { l["cost"] = 10 * l["cost"].(float64) }, priced)
		}},
		{"cost with an extra zero, no positions", "odd-cost", 0.8, func(s *sketch) bool {
			for _, c := range s.cities {
				delete(c, "x")
				delete(c, "y")
			}
			s.file["silence"] = append(silencesOf(s), entry{"rule": "no-position", "reason": "None are given."})
			return s.change(s.all, func(l entry) { l["cost"] = 10 * l["cost"].(float64) }, priced)
		}},
		{"cost without its last digit", "odd-cost", 0.6, func(s *sketch) bool {
			return s.change(s.all, func(l entry) { l["cost"] = math.Floor(l["cost"].(float64) / 10) }, func(l entry) bool { return l["cost"].(float64) >= 10 })
		}},
		{"connection to the wrong city", wrongLine, 0.85, func(s *sketch) bool {
			l := s.pick(s.all)
			return s.change(s.cities, func(c entry) { l["to"] = c["id"] }, func(c entry) bool { return !s.joined(c, s.city(l["from"])) })
		}},
		{"position with an extra zero", wrongLine, 0.7, func(s *sketch) bool {
			return s.change(s.cities, func(c entry) { c["x"] = 10 * c["x"].(float64) }, func(c entry) bool { return c["x"].(float64) >= 50 })
		}},
		{"shortest connection left out", gap, 0.95, func(s *sketch) bool {
			s.dropLink(slices.MinFunc(s.all, func(a, b entry) int { return int(math.Copysign(1, s.length(a)-s.length(b))) }))
			return true
		}},
		{"free connection left out", gap, 0.6, func(s *sketch) bool {
			return slices.ContainsFunc(s.all, priced) && s.change(s.all, s.dropLink, func(l entry) bool { return !priced(l) })
		}},
		{"any connection left out", gap, 0.1, func(s *sketch) bool { return s.change(s.all, s.dropLink) }},
	}
}

// silencesOf returns the map's silences, without those that need a drawing.
func silencesOf(s *sketch) []any {
	all, _ := s.file["silence"].([]any)
	return slices.DeleteFunc(all, func(e any) bool { return e.(entry)["rule"] == "odd-cost" || e.(entry)["rule"] == "missing-connection" })
}

func ruleMutations() []mutation {
	set := func(path string, value any) func(*sketch) bool {
		return func(s *sketch) bool { return s.setRule(strings.Replace(path, "MARKET", s.market(), 1), value) }
	}
	return []mutation{
		{"start off the fuel track", "start-price", 1, set("MARKET.coal.start", 24)},
		{"too few tokens for the start", "too-few-tokens", 1, set("fuels.coal.tokens", 5)},
		{"refill without a player count", "player-count-missing", 1, set("MARKET.oil.refill", entry{"2-4": 3, "6": 5})},
		{"refill without a Step", "out-of-range", 1, set("MARKET.oil.refill", []int{3, 4})},
		{"refill for a fuel without a market", "unknown-fuel", 1, set("MARKET.peat", entry{"refill": 2})},
		{"plant whose fuel is never sold", "fuel-never-sold", 1, func(s *sketch) bool {
			return s.setRule("fuels.peat", entry{"tokens": 12}) &&
				s.setRule("decks.bog.plants", []entry{{"number": 19, "back": "socket", "fuel": "peat", "input": 1, "output": 3}})
		}},
		{"setup names a missing plant", "unknown-plant", 1, set("setup.aside", []int{41})},
		{"setup moves a plant twice", "plant-moved-twice", 1, set("setup.aside", []int{25, 25})},
		{"too few plants to deal", "too-few-plants", 1, set("setup.spare", 43)},
		{"zone of too many regions", "no-zone", 1, set("zone.regions", 9)},
		{"zone too small for the end", "unreachable-end", 1, func(s *sketch) bool { return s.setRule("zone.regions", 1) && len(s.regions) > 1 }},
		{"rule names a renamed city", "unknown-city", 1, set("prices.toll", entry{"of": "house", "cities": []string{"atlantis"}, "add": 5})},
	}
}

// TestMutations breaks each built-in map in each way. With -v it prints the share
// caught, and how many findings one fault gives.
func TestMutations(t *testing.T) {
	ids := maps.Builtin().IDs()
	if testing.Short() {
		ids = ids[:3]
	}
	table := "\n| fault | maps broken | caught | findings, mean | most |\n| --- | --- | --- | --- | --- |\n"
	for _, m := range mutations() {
		var tried, caught, findings, most int
		for round := range *mutants {
			for i, id := range ids {
				s := newSketch(t, id, uint64(round*len(ids)+i))
				if !m.apply(s) {
					continue
				}
				diags := s.validate(t)
				hit := slices.ContainsFunc(diags, func(d schema.Diagnostic) bool { return slices.Contains(strings.Fields(m.rules), d.Rule) })
				tried++
				if hit {
					caught, findings, most = caught+1, findings+len(diags), max(most, len(diags))
				}
				assert.True(t, hit || m.least < 1, "%s on %s gives %v", m.name, id, diags)
				assert.LessOrEqual(t, len(diags), 5, "%s on %s gives %v", m.name, id, diags)
				for _, d := range diags {
					assert.NotEmpty(t, d.Hint, "%v", d)
				}
			}
		}
		share := float64(caught) / float64(tried)
		assert.True(t, share >= m.least || testing.Short(), "%s: %d of %d caught", m.name, caught, tried)
		table += fmt.Sprintf("| %s | %d | %.1f%% | %.2f | %d |\n", m.name, tried, 100*share, float64(findings)/float64(caught), most)
	}
	t.Log(table)
}
