package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/board/rulesheet"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// setting is a value in the rules.
type setting struct{ *schema.Node }

// String prefers an author's own description to the JSON.
func (s setting) String() string {
	if description := s.Get("description").Str(); description != "" {
		return description
	}
	if plants := s.Get("plants"); plants.Is(schema.Array) {
		return fmt.Sprint(len(plants.Items), " plants")
	}
	data, _ := s.MarshalJSON() // a node always encodes
	return strings.NewReplacer(`,`, ", ", `":`, ": ", `"`, "").Replace(string(data))
}

// mapRules compares the rules as they are played, with all that each map inherits.
// An import can hold no rules but its decks.
func (r *Report) mapRules(a, b *maps.Map, imported bool) error {
	var trees [2]*schema.Node
	for i, m := range []*maps.Map{a, b} {
		v, diags := m.With()
		if err := schema.Refuse(diags); err != nil {
			return err
		}
		trees[i] = v.Tree
	}
	if imported {
		r.decksOnly(trees)
		return nil
	}
	r.note("rules", "always played with", expansionIDs(a), expansionIDs(b))
	r.rules(nil, trees[0], trees[1])
	for _, key := range []string{"with", "refuses"} {
		r.rules([]string{key}, inherited(a.Parents, a.Doc, "/"+key), inherited(b.Parents, b.Doc, "/"+key))
	}
	return nil
}

func expansionIDs(m *maps.Map) any {
	var ids []string
	for _, e := range m.Expansions {
		ids = append(ids, e.ID)
	}
	return joined(ids)
}

func (r *Report) decksOnly(trees [2]*schema.Node) {
	r.NotCompared = append(r.NotCompared, "rules other than the decks")
	r.rules([]string{"decks"}, trees[0].Get("decks"), trees[1].Get("decks"))
}

// inherited returns the object at a pointer with each member as the last file to give it has it.
func inherited(parents []*schema.Document, doc *schema.Document, pointer string) *schema.Node {
	merged := &schema.Node{Kind: schema.Object}
	for _, file := range append(slices.Clip(parents), doc) {
		for _, m := range file.Root.Find(pointer).Entries() {
			merged.Members = append(slices.DeleteFunc(merged.Members, func(old schema.Member) bool { return old.Key.Text == m.Key.Text }), m)
		}
	}
	return merged
}

// rules returns a map as it is played, or an expansion and what it makes of the base game.
func (s Side) rules() (*maps.Variant, *maps.Expansion, error) {
	if s.Doc.Kind() == "map" {
		m, diags := s.Loader.Decode(s.Doc)
		v, more := m.With()
		return v, nil, schema.Refuse(append(diags, more...))
	}
	e, diags := s.Loader.DecodeExpansion(s.Doc)
	v, more := plainMap().With(e)
	return v, e, schema.Refuse(append(diags, more...))
}

// expansions compares what each side makes of the base game.
func (r *Report) expansions(a, b Side) error {
	var trees [2]*schema.Node
	var own [2]*maps.Expansion
	for i, s := range []Side{a, b} {
		v, e, err := s.rules()
		if err != nil {
			return err
		}
		own[i] = e
		trees[i] = v.Tree
	}
	if a.Imported || b.Imported {
		r.decksOnly(trees)
		return nil
	}
	if own[0] != nil && own[1] != nil {
		r.about(a, b)
		r.note("about", "layer", cmp.Or(a.Doc.Root.Get("layer").Str(), "variant"), cmp.Or(b.Doc.Root.Get("layer").Str(), "variant"))
		r.besideRules(own[0], own[1])
	}
	r.rules(nil, trees[0], trees[1])
	return nil
}

// besideRules compares what expansions hold outside "rules": their refusals, and each pile of robots' tiles.
func (r *Report) besideRules(a, b *maps.Expansion) {
	paths := [][]string{{"refuses"}}
	for _, pile := range keysOf(inherited(a.Parents, a.Doc, "/robots"), inherited(b.Parents, b.Doc, "/robots")) {
		paths = append(paths, []string{"robots", pile})
	}
	for _, path := range paths {
		pointer := "/" + strings.Join(path, "/")
		r.rules(path, inherited(a.Parents, a.Doc, pointer), inherited(b.Parents, b.Doc, pointer))
	}
}

// rules compares two values at a path in the rules.
func (r *Report) rules(path []string, a, b *schema.Node) {
	last := ""
	if len(path) > 0 {
		last = path[len(path)-1]
	}
	// Groups are entered even where they are the same, since an order inside them may differ.
	groups := a.Is(schema.Object) && b.Is(schema.Object) && last != "spaces"
	switch {
	case !groups && same(a, b):
	case a != nil && b != nil && (playerTable(a, last) != nil || playerTable(b, last) != nil):
		r.byPlayers(path, a, b)
	case last == "plants" && a.Is(schema.Array) && b.Is(schema.Array):
		r.plants(path, a, b)
	case groups, len(path) == 1 && (a == nil || b == nil) && cmp.Or(a, b).Is(schema.Object):
		for _, key := range keysOf(a, b) {
			r.rules(append(slices.Clip(path), key), a.Get(key), b.Get(key))
		}
	default:
		r.setting(path, "", a, b)
	}
	if slices.Contains([]string{"triggers", "decks", "markets", "cards", "modifiers"}, last) { // here the written order counts
		r.order(last, a, b)
	}
}

// order compares the order of the keys that two objects share, from the first that has moved.
func (r *Report) order(what string, a, b *schema.Node) {
	common := func(in, other *schema.Node) []string {
		return slices.DeleteFunc(keysOf(in, nil), func(key string) bool { return other.Get(key) == nil })
	}
	old, now := common(a, b), common(b, a)
	for len(old) > 0 && len(now) > 0 && old[0] == now[0] {
		old, now = old[1:], now[1:]
	}
	r.note("rules", "order of the "+what, joined(old), joined(now))
}

func (r *Report) setting(path []string, qualifier string, a, b *schema.Node) {
	c := Change{Topic: "rules", Type: "changed", Subject: subject(path) + qualifier, Pointer: "/" + strings.Join(path, "/"), Old: setting{a}, New: setting{b}}
	if a == nil {
		c.Type, c.Old = "added", nil
	} else if b == nil {
		c.Type, c.New = "removed", nil
	}
	r.Changes = append(r.Changes, c)
}

func keysOf(a, b *schema.Node) []string {
	var keys []string
	for _, m := range a.Entries() {
		keys = append(keys, m.Key.Text)
	}
	for _, m := range b.Entries() {
		if a.Get(m.Key.Text) == nil {
			keys = append(keys, m.Key.Text)
		}
	}
	return keys
}

// same compares by value: the order of keys and the spelling of numbers do not count.
func same(a, b *schema.Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	if x, isNumber := a.Float(); isNumber {
		y, also := b.Float()
		return also && x == y
	}
	return a == b || a.Kind == b.Kind && a.Text == b.Text && len(a.Members) == len(b.Members) && slices.EqualFunc(a.Items, b.Items, same) &&
		!slices.ContainsFunc(a.Members, func(m schema.Member) bool { return !same(m.Value, b.Get(m.Key.Text)) })
}

// playerTable returns a value's table by player count, or nil. A refill table is one without saying so.
func playerTable(n *schema.Node, key string) *schema.Node {
	table := n.Get("byPlayers")
	if table != nil || key != "refill" || !n.Is(schema.Object) || n.Get("byStep") != nil {
		return table
	}
	return n
}

func forPlayers(n *schema.Node, key string, players int) *schema.Node {
	if table := playerTable(n, key); table != nil {
		return rulesheet.PlayersEntry(table, players)
	}
	return n
}

// byPlayers compares for each player count, and reports neighbouring counts that change alike together.
func (r *Report) byPlayers(path []string, a, b *schema.Node) {
	key := path[len(path)-1]
	for first, last := maps.MinPlayers, 0; first <= maps.MaxPlayers; first = last + 1 {
		old, now := forPlayers(a, key, first), forPlayers(b, key, first)
		for last = first; last < maps.MaxPlayers && same(old, forPlayers(a, key, last+1)) && same(now, forPlayers(b, key, last+1)); {
			last++
		}
		switch {
		case same(old, now):
		case first == last:
			r.setting(path, fmt.Sprintf(" with %d players", first), old, now)
		default:
			r.setting(path, fmt.Sprintf(" with %d to %d players", first, last), old, now)
		}
	}
}

// plants compares two decks card by card.
func (r *Report) plants(path []string, a, b *schema.Node) {
	cards := map[int][2][]string{}
	var numbers []int
	for side, deck := range []*schema.Node{a, b} {
		for _, plant := range deck.Items {
			number, _ := plant.Get("number").Int()
			both := cards[number]
			both[side] = append(both[side], describePlant(plant))
			cards[number], numbers = both, append(numbers, number)
		}
	}
	for _, number := range slices.Compact(slices.Sorted(slices.Values(numbers))) {
		both := cards[number]
		r.note("rules", fmt.Sprintf("plant %d of the %s deck", number, path[max(0, len(path)-2)]),
			given(strings.Join(both[0], "; and again ")), given(strings.Join(both[1], "; and again ")))
	}
}

func describePlant(plant *schema.Node) string {
	names := func(n *schema.Node) []string {
		all := strings.Fields(n.Str())
		for _, item := range n.List() {
			all = append(all, item.Text)
		}
		slices.Sort(all)
		return all
	}
	input, _ := plant.Get("input").Int()
	output, _ := plant.Get("output").Int()
	burns := "nothing"
	if fuels := names(plant.Get("fuel")); len(fuels) > 0 {
		burns = fmt.Sprint(input, " ", strings.Join(fuels, " or "))
	}
	return fmt.Sprintf("burns %s, supplies %d (%s)", burns, output, strings.Join(append(names(plant.Get("tags")), plant.Get("back").Str()), ", "))
}

// subject names a setting as a player would, or else by its keys.
func subject(path []string) string {
	known := map[string]string{
		"limits/money": "starting money", "limits/houses": "houses for each player", "limits/plants": "plants for each player",
		"limits/step2": "cities that start Step 2", "limits/end": "cities that end the game", "limits/income": "income by cities supplied",
		"zone/regions": "regions in play", "phases/round": "order of the phases", "setup/market": "plants dealt to the market",
		"building/houseCosts": "house costs", "building/housesByStep": "houses in a city by Step", "building/routeCap": "most that a route costs",
		"players/min": "fewest players", "players/max": "most players",
	}
	if name := known[strings.Join(path, "/")]; name != "" {
		return name
	}
	if len(path) == 4 && path[0] == "markets" {
		name := map[string]string{"start": "starting price", "refill": "refill in Steps 1, 2 and 3", "spaces": "spaces (price: tokens)"}[path[3]]
		return strings.TrimSuffix(fmt.Sprintf("%s %s in the %s market", path[2], cmp.Or(name, path[3]), path[1]), " in the main market")
	}
	first := map[string]string{
		"triggers": "rule", "cards": "card", "decks": "deck", "fuels": "fuel", "markets": "market",
		"expect": "expectation", "modifiers": "modifier", "counters": "counter", "choices": "choice", "stackCards": "stack card",
	}[path[0]]
	if first != "" && len(path) > 1 {
		path = append([]string{first + " " + path[1]}, path[2:]...)
	}
	return strings.Join(path, " › ")
}
