package maps

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/schema"
)

// Limits of the vocabulary.
const (
	// MinPlayers is the fewest players, without the Trust.
	MinPlayers = 2
	// MaxPlayers is the most players.
	MaxPlayers = 6
	// MaxSlots is the most house spaces that a city can have.
	MaxSlots = setting.MostSlots
	// MaxFuels is the most fuels in one game.
	MaxFuels = 6
	// MaxMarkets is the most fuel markets in one game.
	MaxMarkets = 4
	// MaxCards is the most cards that one game can use.
	MaxCards = 64

	mostNumber   = setting.MostNumber
	mostTriggers = 64
	mostEntries  = 64
	// mostValues bounds the rules of one layer, and mostParts the objects of one condition or filter.
	mostValues, mostParts = 20000, 100
)

// reader turns a merged tree into [Rules] for one player count. It reports what
// a schema cannot see, and reads around faults of shape, which
// [schema.Document.Check] reports.
type reader struct {
	v       *Variant
	tree    *schema.Node
	players int
	// game is the figures of [setting.OfGame] in the tree.
	game  []figure
	diags []schema.Diagnostic

	fuelIDs, marketIDs, cityIDs, regionIDs, countries, cityTags []string
	counters                                                    []Counter
	counterIDs                                                  []string
	// choiceAt is where each choice was found, by its id.
	choiceAt map[string]*schema.Node
	// collected becomes [Rules.OtherPlantFilters].
	collecting bool
	collected  []*PlantFilter
	// Each card has a whole set of rules. These let the sets share what the card leaves alone.
	readConditions map[scoped]*Condition
	readTriggers   map[*schema.Node]Trigger
	readPlants     map[*schema.Node]*PlantFilter
	readCities     map[*schema.Node]*CityFilter
}

func (d *reader) report(fault schema.Diagnostic) { d.diags = append(d.diags, fault) }

func absent(n *schema.Node) bool { return n == nil || n.Kind == schema.Null }

func firstNode(nodes ...*schema.Node) *schema.Node {
	for _, n := range nodes {
		if n != nil {
			return n
		}
	}
	return nil
}

// need returns a key that some layer must have given. The schema cannot demand
// it, since any one layer may hold only part of an object.
func (d *reader) need(object *schema.Node, key string) *schema.Node {
	n := object.Get(key)
	if n == nil && object != nil {
		d.report(object.Errorf(checkid.MissingKey, "%q has no %q, and inherits none", object.Key().Text, key).
			WithHint("add %q, or check the spelling if this was meant to change an inherited entry", key))
	}
	return n
}

// capped returns the entries of a collection, and reports those past its limit.
func (d *reader) capped(n *schema.Node, what string, most int) []schema.Member {
	entries := n.Entries()
	if len(entries) <= most {
		return entries
	}
	d.report(entries[most].Key.Errorf(checkid.Limit, "the rules have %d %s, and the limit is %d", len(entries), what, most).
		WithHint("inherited ones count too; drop some with null"))
	return entries[:most]
}

// size returns how many values a tree holds, and how many of them are objects.
func size(n *schema.Node) (values, objects int) {
	add := func(child *schema.Node) {
		v, o := size(child)
		values, objects = values+v, objects+o
	}
	for _, m := range n.Entries() {
		add(m.Value)
	}
	for _, item := range n.List() {
		add(item)
	}
	if n.Is(schema.Object) {
		objects++
	}
	return values + 1, objects
}

// tooIntricate reports a condition or filter that would be slow to test in play.
func (d *reader) tooIntricate(n *schema.Node) bool {
	_, parts := size(n)
	if parts > mostParts {
		d.report(n.Errorf(checkid.Limit, "this test has %d parts, and the limit is %d", parts, mostParts).
			WithHint("list numbers or ids together in one part, or use a tag"))
	}
	return parts > mostParts
}

// once reads a node the first time that it is met, and remembers the result.
func once[N comparable, T any](memory map[N]T, n N, read func(N) T) T {
	result, known := memory[n]
	if !known {
		result = read(n)
		memory[n] = result
	}
	return result
}

// fold resolves byPlayers.
func (d *reader) fold(n *schema.Node) *schema.Node {
	for n.Get("byPlayers") != nil {
		n = d.row(n.Get("byPlayers"))
	}
	return n
}

// row returns the entry for the player count in a table keyed like "2-3".
func (d *reader) row(table *schema.Node) *schema.Node {
	var found *schema.Node
	for _, m := range table.Entries() {
		from, to, isRange := strings.Cut(m.Key.Text, "-")
		if !isRange {
			to = from
		}
		switch count := strconv.Itoa(d.players); {
		case count < from || count > to:
		case found != nil:
			d.report(m.Key.Errorf(checkid.PlayerCountTwice, "this table has two entries for %d players", d.players).
				WithHint("make the ranges meet without overlapping").WithRelated(found.Key(), "the other entry"))
		default:
			found = m.Value
		}
	}
	if found == nil {
		d.report(table.Errorf(checkid.PlayerCountMissing, "this table has no entry for %d players", d.players).
			WithHint(`add the key "%d", or narrow "players" if the map is not for that many`, d.players))
	}
	return found
}

// within reads a whole number, forced into a range that is safe to compute with.
func within(n *schema.Node, lo, hi int) int {
	i, _ := n.Int()
	return min(max(i, lo), hi)
}

func (d *reader) number(n *schema.Node, otherwise int) Value[int] {
	n = d.fold(n)
	return Value[int]{scalar(n, otherwise), n}
}

func scalar(n *schema.Node, otherwise int) int {
	switch {
	case absent(n):
		return otherwise
	case n.Str() == "all":
		return All
	}
	return within(n, 0, mostNumber)
}

func (d *reader) flag(n *schema.Node, otherwise bool) Value[bool] {
	n = d.fold(n)
	if absent(n) {
		return Value[bool]{V: otherwise}
	}
	return Value[bool]{n.Bool(), n}
}

func text(n *schema.Node, otherwise string) Value[string] {
	if n.Str() == "" {
		return Value[string]{V: otherwise}
	}
	return Value[string]{n.Text, n}
}

// byStep reads a value that may differ from Step to Step.
func byStep[T any](d *reader, n *schema.Node, read func(*schema.Node) T) Stepped[T] {
	s := Stepped[T]{Node: d.fold(n)}
	for step := range s.Steps {
		leaf := s.Node
		for leaf.Get("byStep") != nil {
			leaf = d.fold(leaf.Get("byStep").At(step))
		}
		s.Steps[step] = read(leaf)
	}
	return s
}

func (d *reader) steppedFlag(n *schema.Node) Stepped[bool] {
	return byStep(d, n, (*schema.Node).Bool)
}

// oneOrMany returns the items of a list, or a lone value as a list. It is nil only for no value.
func oneOrMany(n *schema.Node) []*schema.Node {
	switch {
	case absent(n):
		return nil
	case n.Is(schema.Array):
		return append([]*schema.Node{}, n.Items...)
	}
	return []*schema.Node{n}
}

// each reads every item of [oneOrMany], and keeps an empty list apart from none.
func each[T any](n *schema.Node, read func(*schema.Node) T) []T {
	items := oneOrMany(n)
	if items == nil {
		return nil
	}
	list := make([]T, len(items))
	for i, item := range items {
		list[i] = read(item)
	}
	return list
}

func numbers(n *schema.Node) []int {
	return each(n, func(item *schema.Node) int { return within(item, 0, mostNumber) })
}

func words(n *schema.Node) []string { return each(n, (*schema.Node).Str) }

func keys(n *schema.Node) []string {
	var ids []string
	for _, m := range n.Entries() {
		ids = append(ids, m.Key.Text)
	}
	return ids
}

// lookup returns the index of the id that ref names, or [None].
func (d *reader) lookup(ref *schema.Node, what string, ids []string) int {
	if absent(ref) {
		return None
	}
	i := slices.Index(ids, ref.Text)
	if i < 0 && len(d.diags) < mostSuggestions {
		fault := ref.Errorf("unknown-"+what, "there is no %s %q", what, ref.Text)
		d.report(fault.WithHint("%s", choices(ref.Text, what, ids)).WithFix(ref.Respell(ids)))
	}
	return i
}

func (d *reader) known(ref *schema.Node, what string, ids []string) bool {
	return d.lookup(ref, what, ids) != None
}

func (d *reader) lookupAll(refs *schema.Node, what string, ids []string) []int {
	indexes := each(refs, func(ref *schema.Node) int { return d.lookup(ref, what, ids) })
	return slices.DeleteFunc(indexes, func(i int) bool { return i == None })
}

// choices words the hint for an id that is not among ids.
func choices(word, what string, ids []string) string {
	const mostListed = 16
	if near, ok := schema.Nearest(word, ids); ok {
		return fmt.Sprintf("did you mean %q?", near)
	}
	if len(ids) == 0 || len(ids) > mostListed {
		return fmt.Sprintf("name a %s that exists; if it was renamed, rename it here too", what)
	}
	return "use one of " + strings.Join(ids, ", ")
}
