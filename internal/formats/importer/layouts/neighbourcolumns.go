package layouts

import (
	"cmp"
	"slices"

	"math"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads a city's neighbours from columns or keys such as neighbour1, cost1, neighbour2, cost2.

// matchNeighbourColumns takes a table with a row for each city, and columns for several neighbours.
func matchNeighbourColumns(r *facts.Recorder, p piece) reading {
	if p.topic != lex.CityTopic || !isWide(r, p.header) {
		return nil
	}
	return func() {
		columns := neighbourColumns(r, p.header)
		eachRecord(r, p.header, p.rows, p.topic, func(record *syntax.Value) { wideRow(r, record, columns) })
	}
}

// neighbourColumns pairs the key of each neighbour with that of its cost. They go by
// their numbers if both have some, and else by their order. Either of a pair may be nil.
func neighbourColumns(r *facts.Recorder, keys []*syntax.Value) (pairs [][2]*syntax.Value) {
	cities := slices.DeleteFunc(slices.Clone(keys), func(key *syntax.Value) bool {
		found := r.SlotOf(key.Text).Role
		return found != lex.RoleTo && found != lex.RoleName
	})
	costs := costColumns(r, keys, cities)
	byOrder := !slices.ContainsFunc(cities, func(key *syntax.Value) bool { return isNumbered(r, key) }) ||
		!slices.ContainsFunc(costs, func(key *syntax.Value) bool { return isNumbered(r, key) })
	places := map[string]int{}
	for side, column := range [][]*syntax.Value{cities, costs} {
		for i, key := range column {
			number := r.SlotOf(key.Text).Number
			if byOrder {
				number = strconv.Itoa(i)
			}
			at, seen := places[number]
			if !seen || pairs[at][side] != nil {
				at, pairs = len(pairs), append(pairs, [2]*syntax.Value{})
				places[number] = at
			}
			pairs[at][side] = key
		}
	}
	return pairs
}

func isNumbered(r *facts.Recorder, key *syntax.Value) bool { return r.SlotOf(key.Text).Number != "" }

// costColumns returns the keys of the neighbours' costs. Beside "cost 1", neither
// "distance 1" is one, nor a plain "cost" that has no plain "neighbour".
func costColumns(r *facts.Recorder, keys, cities []*syntax.Value) []*syntax.Value {
	costs := slices.DeleteFunc(slices.Clone(keys), func(key *syntax.Value) bool {
		return r.SlotOf(key.Text).Role != lex.RoleCost
	})
	if lex.Share(cities, func(key *syntax.Value) bool { return isNumbered(r, key) }) == 1 &&
		slices.ContainsFunc(costs, func(key *syntax.Value) bool { return isNumbered(r, key) }) {
		costs = slices.DeleteFunc(costs, func(key *syntax.Value) bool { return !isNumbered(r, key) })
	}
	best := math.MaxInt
	for _, key := range costs {
		best = min(best, r.SlotOf(key.Text).Rank)
	}
	return slices.DeleteFunc(costs, func(key *syntax.Value) bool { return r.SlotOf(key.Text).Rank > best })
}

// isWide recognises the header of a table with a row for each city, and columns for several neighbours.
func isWide(r *facts.Recorder, header []*syntax.Value) bool {
	var neighbours, costs, cities int
	for _, pair := range neighbourColumns(r, header) {
		if pair[0] == nil {
			continue
		}
		neighbours++
		if pair[1] != nil {
			costs++
		}
		if r.SlotOf(pair[0].Text).Role == lex.RoleName {
			cities++
		}
	}
	// Beside an id alone, "city 1" and "city 2" are the ends of a connection.
	hasOwn := slices.ContainsFunc(header, func(key *syntax.Value) bool {
		own := r.Role(key.Text).Role
		return r.SlotOf(key.Text).Role == "" && (own == lex.RoleName || own == lex.RoleFrom || own == lex.RoleID && cities == 0)
	})
	hasCost := slices.ContainsFunc(header, func(key *syntax.Value) bool { return r.SlotOf(key.Text).Role == lex.RoleCost })
	starts := slices.DeleteFunc(slices.Clone(header), func(key *syntax.Value) bool {
		return r.Role(strings.TrimRight(key.Text, "0123456789 ._")).Role != lex.RoleFrom
	})
	return hasOwn && len(starts) < 2 && (costs > 1 || neighbours > 1 && cities == 0 && !hasCost)
}

// wideRow reads a record whose neighbours stand under some pairs of keys.
func wideRow(r *facts.Recorder, record *syntax.Value, columns [][2]*syntax.Value) {
	members := map[*syntax.Value]*syntax.Value{}
	for _, m := range record.Items {
		members[m.Key] = m
	}
	var cells []*syntax.Value
	for _, keys := range columns {
		both := make([]*syntax.Value, len(keys))
		for side, key := range keys {
			both[side] = cmp.Or(members[key], &syntax.Value{Place: record.Place})
			delete(members, key)
		}
		apart := withCostsApart(&syntax.Value{Items: both[:1]}).Items
		if keys[1] == nil && len(apart) == 2 {
			both[0].Use()
			both = apart
		}
		cells = append(cells, both...)
	}
	own := slices.DeleteFunc(slices.Clone(record.Items), func(m *syntax.Value) bool { return members[m.Key] == nil })
	record.Used = true
	cityWithNeighbours(r, &syntax.Value{Place: record.Place, Kind: syntax.Object, Items: own}, cells)
}

func keysOf(record *syntax.Value) []*syntax.Value {
	keys := make([]*syntax.Value, len(record.Items))
	for i, m := range record.Items {
		keys[i] = m.Key
	}
	return keys
}

// hasNumberedNeighbour recognises a city's record with a key such as "neighbour1".
func hasNumberedNeighbour(r *facts.Recorder, record *syntax.Value) bool {
	numbered := func(want lex.Role) bool {
		return slices.ContainsFunc(record.Items, func(m *syntax.Value) bool {
			s := r.SlotOf(m.Key.Text)
			return m.Kind == syntax.Scalar && s.Role == want && s.Number != ""
		})
	}
	return numbered(lex.RoleTo) && numbered(lex.RoleCost)
}
