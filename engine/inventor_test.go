package engine_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/gridwright/gridwright/engine"
	content "github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

type object = map[string]any

// inventor makes up boards and rules. It draws rules from the JSON Schema, so
// that a key added to the vocabulary is tried without a change here.
type inventor struct{ engine.Rand }

func pick[T any](in *inventor, list ...T) T { return list[in.IntN(len(list))] }

func (in *inventor) board() object {
	regions, size := 5+in.IntN(3), 4+in.IntN(4)
	var regionList, cities, connections []any
	for r := range regions {
		regionList = append(regionList, object{"id": fmt.Sprint("r", r)})
	}
	join := func(a, b int) {
		connections = append(connections, object{"from": fmt.Sprint("c", a), "to": fmt.Sprint("c", b), "cost": in.IntN(20)})
	}
	for c := range regions * size {
		city := object{"id": fmt.Sprint("c", c), "region": fmt.Sprint("r", c/size), "country": pick(in, "East", "West"), "tags": []any{"port"}[:in.IntN(2)]}
		if in.IntN(8) == 0 {
			city["houseCosts"], city["housesByStep"] = []int{0, 5, 30, 8}[:1+in.IntN(4)], []int{in.IntN(3), in.IntN(4), in.IntN(6)}
		}
		if in.IntN(8) == 0 {
			city["entryCost"] = in.IntN(12)
		}
		cities = append(cities, city)
		if c > 0 && in.IntN(30) > 0 {
			join(c, c-1)
		}
		if c > 2 && in.IntN(2) == 0 {
			join(c, in.IntN(c-1))
		}
	}
	return object{"kind": "map", "version": 1, "id": "invented", "regions": regionList, "cities": cities, "connections": connections}
}

// mechanic returns a small overlay: one section of a built-in map's rules, or something new.
func (in *inventor) mechanic() object {
	if in.IntN(3) == 0 {
		sections := content.Builtin().Get(pick(in, content.Builtin().IDs()...)).Root.Get("rules").Entries()
		if len(sections) > 0 {
			section := pick(in, sections...)
			var value any
			_ = section.Value.Decode(&value) // any JSON fits
			return object{section.Key.Text: value}
		}
	}
	sections := definitions().Find("/rules/properties")
	some := func() string { return pick(in, sections.Entries()...).Key.Text }
	name := pick(in, "triggers", "triggers", "cards", some(), some(), some())
	return object{name: in.value(sections.Get(name), name, 0)}
}

// furniture is the counters and stack cards that made-up rules can name.
func furniture() object {
	return object{
		"counters":   object{"n": object{}, "each": object{"for": "player", "min": -5, "max": 9}, "here": object{"for": "city", "reset": "round"}},
		"stackCards": object{"crate": object{"minBid": 3, "start": "top"}, "plug-in": object{"minBid": 1, "attach": object{}}, "news": object{}},
	}
}

// construct returns one modifier, choice, stack card or trigger, made up as deeply as the schema allows.
func (in *inventor) construct(id string) object {
	name := pick(in, "modifiers", "modifiers", "choices", "triggers", "triggers", "stackCards")
	entry := definitions().Find("/rules/properties/" + name + "/additionalProperties")
	rule := in.object(entry, name+"/*", 3+in.IntN(6))
	switch name {
	case "modifiers":
		if strings.HasPrefix(rule["of"].(*schema.Node).Text, "may") {
			delete(rule, "add")
			rule["allow"] = in.IntN(4) == 0
		}
	case "choices":
		rule["phase"] = pick(in, "auction", "fuel", "build", "bureaucracy")
	case "stackCards":
		id = "news"
	}
	return object{name: object{id: rule}}
}

var definitions = sync.OnceValue(func() *schema.Node {
	text, _ := schema.JSONSchema("map")
	doc, _ := schema.Parse("map.schema.json", text)
	return doc.Root.Get("$defs")
})

// names holds ids that make sense under a key.
var names = map[string][]string{
	"fuel": {"coal", "oil", "garbage", "uranium"}, "market": {"main"}, "pile": {"market", "stack", "box", "aside", "spare"},
	"trigger": {"bury", "retire", "replace-bought", "step2-check", "step3-start", "a", "b", "c", "d"},
	"card":    {"x", "y", "z"}, "deck": {"base", "extra"}, "region": {"r0", "r1", "r2"}, "city": {"c0", "c3", "c7", "c12"},
	"country": {"East", "West"}, "tag": {"port", "ecological"}, "spaces": {"1", "2", "3", "6", "8", "14"}, "refill": {"2-6"},
	"counter": {"n", "each", "here"}, "item": {"crate", "plug-in"}, "stackCard": {"crate", "plug-in", "news"},
	"place": {"zone", "zone", "player", "hands", "market", "supply"}, "choices": {"e", "f", "g", "h", "i", "j", "k", "l"},
}

var kindOfName = map[string]string{
	"fuels": "fuel", "fuelOnSale": "fuel", "markets/*": "fuel", "markets": "market", "sellsTo": "market", "tieMarket": "market",
	"from": "pile", "to": "pile", "triggers": "trigger", "before": "trigger", "after": "trigger", "fired": "trigger",
	"cards": "card", "cardActive": "card", "coveredBy": "card", "removes": "card", "decks": "deck", "byDeck": "deck",
	"regionInPlay": "region", "id": "city", "cities": "city", "owns": "city", "tags": "tag", "byPlayers": "refill",
	"counters": "counter", "hasItem": "item", "attached": "item", "stackCards": "stackCard", "card": "stackCard", "in": "place",
	"always": "region", "regions": "region", "without": "city", "touches": "city", "between": "city", "city": "city",
}

func (in *inventor) name(key string) string {
	if kind, ok := kindOfName[key]; ok {
		key = kind
	}
	if list := names[key]; list != nil {
		return pick(in, list...)
	}
	return pick(in, "a", "b")
}

// value makes up a value for a schema, which stands under a key.
func (in *inventor) value(s *schema.Node, key string, depth int) any {
	switch {
	case s.Get("$ref") != nil:
		return in.value(definitions().Get(strings.TrimPrefix(s.Get("$ref").Str(), "#/$defs/")), key, depth)
	case s.Get("allOf") != nil:
		form := pick(in, s.Get("allOf").List()...)
		action := in.value(form.Get("then"), key, depth).(object)
		action["action"] = form.Find("/if/properties/action/const").Str()
		return action
	case s.Get("then") != nil && in.IntN(4) == 0 && depth < 8:
		if s.Find("/then/type") == nil && s.Find("/then/items") != nil {
			return in.list(s.Get("then"), key, depth)
		}
		return in.value(s.Get("then"), key, depth)
	case s.Get("else") != nil:
		return in.value(s.Get("else"), key, depth)
	case s.Get("enum") != nil:
		return pick(in, s.Get("enum").List()...)
	case s.Get("const") != nil:
		return s.Get("const")
	case s.Get("properties") != nil || s.Get("propertyNames") != nil:
		return in.object(s, key, depth)
	case s.Get("items") != nil:
		return in.list(s, key, depth)
	case s.Get("minimum") != nil:
		least, _ := s.Get("minimum").Int()
		most, _ := s.Get("maximum").Int()
		return min(max(pick(in, in.IntN(4), in.IntN(4), in.IntN(8), in.IntN(50), -in.IntN(4)), least), most)
	case s.Get("type").Str() == "boolean":
		return in.IntN(2) == 0
	}
	return in.name(key)
}

func (in *inventor) list(s *schema.Node, key string, depth int) []any {
	least, _ := s.Get("minItems").Int()
	most, limited := s.Get("maxItems").Int()
	n := max(least, 1+in.IntN(3))
	if limited {
		n = min(n, most)
	}
	list := make([]any, n)
	for i := range list {
		list[i] = in.value(s.Get("items"), key, depth+1)
	}
	return list
}

func (in *inventor) object(s *schema.Node, key string, depth int) object {
	o := object{}
	if s.Get("propertyNames") != nil {
		for range 1 + in.IntN(2) {
			if entry := in.name(key); in.IntN(12) == 0 && depth == 0 {
				o[entry] = nil
			} else {
				o[entry] = in.value(s.Get("additionalProperties"), key+"/*", depth+1)
			}
		}
		return o
	}
	properties := s.Get("properties").Entries()
	// What an entry needs once it is merged is always given; of the rest, a key or two.
	wanted := []string{"on", "do", "reveal", "rules", "of", "add", "byPlayers", "byStep"}
	for _, required := range s.Get("required").List() {
		wanted = append(wanted, required.Text)
	}
	for range (1 + in.IntN(2)) * min(1, max(0, 9-depth)) {
		wanted = append(wanted, pick(in, properties...).Key.Text)
	}
	// An amount and a group each have exactly one key that says what they are.
	for _, kinds := range [][]string{{"count", "count", "counter", "amount", "sum", "highest", "lowest"}, {"players", "plants", "cities", "connections", "regions", "fuels"}} {
		if s.Get("properties").Get(kinds[len(kinds)-1]) != nil && s.Get("properties").Get("triggers") == nil {
			kind := pick(in, kinds...)
			if depth > 12 {
				kind = kinds[0]
			}
			wanted = append(slices.DeleteFunc(wanted, func(key string) bool { return slices.Contains(kinds, key) }), kind)
			if slices.Contains([]string{"sum", "highest", "lowest"}, kind) {
				wanted = append(wanted, "over")
			}
		}
	}
	if key == "plantRules/*" {
		wanted = append(wanted, "plants")
	}
	for _, p := range properties {
		if slices.Contains(wanted, p.Key.Text) && (p.Key.Text != "cards" || depth == 0) {
			o[p.Key.Text] = in.value(p.Value, p.Key.Text, depth+1)
		}
	}
	return o
}

// laidOn returns rules with the entries of an overlay's sections added.
func laidOn(rules, overlay object) object {
	merged := maps.Clone(rules)
	for name, section := range overlay {
		entries := object{}
		before, _ := rules[name].(object)
		added, _ := section.(object)
		maps.Copy(entries, before)
		maps.Copy(entries, added)
		merged[name] = entries
	}
	return merged
}

func documentOf(board, rules object) *schema.Document {
	board["rules"] = rules
	text, _ := json.Marshal(board) // it holds only JSON values
	doc, _ := schema.Parse("invented.json", text)
	return doc
}
