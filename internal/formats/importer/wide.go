package importer

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads a city's neighbours from columns or keys such as neighbour1, cost1, neighbour2, cost2.

// slot is what a key holds of one of several neighbours: roleTo, roleName if it only
// says "city 2", roleCost, or nothing. The number is empty if the key has none.
type slot struct {
	role   role
	number string
	// rank is how sure the word for a cost is.
	rank int
}

func (r *reader) slotOf(key string) slot {
	s, known := r.slots[key]
	if known {
		return s
	}
	parts := words(key)
	if i := slices.IndexFunc(parts, hasDigit); i >= 0 {
		s.number = parts[i]
		parts = slices.Delete(parts, i, i+1)
	}
	rest := strings.Join(parts, " ")
	switch found := r.role(rest).role; {
	case found == roleCost, len(parts) == 2 && slices.ContainsFunc(parts, func(word string) bool { return oneOf(word, "cost price") }) &&
		slices.ContainsFunc(parts, func(word string) bool { return r.role(word).role == roleTo }):
		s.role, s.rank = roleCost, max(1, r.role(rest).rank)
	case found == roleTo && rest != "end", oneOf(rest, "connection link nachbar voisin"), rest == "n" && s.number != "":
		s.role = roleTo
	case found == roleName && s.number != "":
		s.role = roleName
	}
	r.slots[key] = s
	return s
}

// neighbourColumns pairs the key of each neighbour with that of its cost. They go by
// their numbers if both have some, and else by their order. Either of a pair may be nil.
func (r *reader) neighbourColumns(keys []*syntax.Value) (pairs [][2]*syntax.Value) {
	cities := slices.DeleteFunc(slices.Clone(keys), func(key *syntax.Value) bool {
		found := r.slotOf(key.Text).role
		return found != roleTo && found != roleName
	})
	costs := r.costColumns(keys, cities)
	byOrder := !slices.ContainsFunc(cities, r.isNumbered) || !slices.ContainsFunc(costs, r.isNumbered)
	places := map[string]int{}
	for side, column := range [][]*syntax.Value{cities, costs} {
		for i, key := range column {
			number := r.slotOf(key.Text).number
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

func (r *reader) isNumbered(key *syntax.Value) bool { return r.slotOf(key.Text).number != "" }

// costColumns returns the keys of the neighbours' costs. Beside "cost 1", neither
// "distance 1" is one, nor a plain "cost" that has no plain "neighbour".
func (r *reader) costColumns(keys, cities []*syntax.Value) []*syntax.Value {
	costs := slices.DeleteFunc(slices.Clone(keys), func(key *syntax.Value) bool { return r.slotOf(key.Text).role != roleCost })
	if share(cities, r.isNumbered) == 1 && slices.ContainsFunc(costs, r.isNumbered) {
		costs = slices.DeleteFunc(costs, func(key *syntax.Value) bool { return !r.isNumbered(key) })
	}
	best := math.MaxInt
	for _, key := range costs {
		best = min(best, r.slotOf(key.Text).rank)
	}
	return slices.DeleteFunc(costs, func(key *syntax.Value) bool { return r.slotOf(key.Text).rank > best })
}

// isWide recognises the header of a table with a row for each city, and columns for several neighbours.
func (r *reader) isWide(header []*syntax.Value) bool {
	var neighbours, costs, cities int
	for _, pair := range r.neighbourColumns(header) {
		if pair[0] == nil {
			continue
		}
		if neighbours++; pair[1] != nil {
			costs++
		}
		if r.slotOf(pair[0].Text).role == roleName {
			cities++
		}
	}
	// Beside an id alone, "city 1" and "city 2" are the ends of a connection.
	hasOwn := slices.ContainsFunc(header, func(key *syntax.Value) bool {
		own := r.role(key.Text).role
		return r.slotOf(key.Text).role == "" && (own == roleName || own == roleFrom || own == roleID && cities == 0)
	})
	hasCost := slices.ContainsFunc(header, func(key *syntax.Value) bool { return r.slotOf(key.Text).role == roleCost })
	starts := slices.DeleteFunc(slices.Clone(header), func(key *syntax.Value) bool {
		return r.role(strings.TrimRight(key.Text, "0123456789 ._")).role != roleFrom
	})
	return hasOwn && len(starts) < 2 && (costs > 1 || neighbours > 1 && cities == 0 && !hasCost)
}

// wideRow reads a record whose neighbours stand under some pairs of keys.
func (r *reader) wideRow(record *syntax.Value, columns [][2]*syntax.Value) {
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
		if apart := withCostsApart(&syntax.Value{Items: both[:1]}).Items; keys[1] == nil && len(apart) == 2 {
			both[0].Use()
			both = apart
		}
		cells = append(cells, both...)
	}
	own := slices.DeleteFunc(slices.Clone(record.Items), func(m *syntax.Value) bool { return members[m.Key] == nil })
	record.Used = true
	r.cityWithNeighbours(&syntax.Value{Place: record.Place, Kind: syntax.Object, Items: own}, cells)
}

func keysOf(record *syntax.Value) []*syntax.Value {
	keys := make([]*syntax.Value, len(record.Items))
	for i, m := range record.Items {
		keys[i] = m.Key
	}
	return keys
}

// hasNumberedNeighbour recognises a city's record with a key such as "neighbour1".
func (r *reader) hasNumberedNeighbour(record *syntax.Value) bool {
	numbered := func(want role) bool {
		return slices.ContainsFunc(record.Items, func(m *syntax.Value) bool {
			s := r.slotOf(m.Key.Text)
			return m.Kind == syntax.Scalar && s.role == want && s.number != ""
		})
	}
	return numbered(roleTo) && numbered(roleCost)
}
