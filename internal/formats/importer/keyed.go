package importer

import (
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads objects whose keys are data: names of cities, regions or pairs.

// isAdjacency recognises {city: {neighbour: cost}} by its neighbours being keys
// too, which holds even when the cities have names like "A", "X" or "Twin Cities".
func (r *reader) isAdjacency(v *syntax.Value) bool {
	if len(v.Items) < 2 || share(v.Items, func(m *syntax.Value) bool { return m.Kind == syntax.Object || m.Empty() }) < 0.8 {
		return false
	}
	keys := keySet(v.Items)
	isKnown := func(n *syntax.Value) bool { return isNumber(n) && keys[identity(n.Key.Text)] }
	return len(keys) > len(v.Items)/2 && share(v.Items, func(m *syntax.Value) bool {
		return m.Empty() || isCostTable(m) && slices.ContainsFunc(m.Items, isKnown)
	}) > 0.5 && slices.ContainsFunc(v.Items, isCostTable)
}

func keySet(members []*syntax.Value) map[string]bool {
	keys := make(map[string]bool, len(members))
	for _, m := range members {
		keys[identity(m.Key.Text)] = true
	}
	return keys
}

func isCostTable(v *syntax.Value) bool { return v.Is(syntax.Object) && share(v.Items, isNumber) >= 0.5 }

// keyedMembers reads members under keys that are not field names.
func (r *reader) keyedMembers(v *syntax.Value, s scope, members []*syntax.Value) {
	if len(members) == 0 {
		return
	}
	k := keyed{reader: r, scope: s.inner(s.topic), keys: keySet(members), adjacency: r.isAdjacency(v)}
	if k.topic == boardTopic {
		k.topic = anyTopic
	}
	isLinks := func(m *syntax.Value) bool { return k.isPair(m) || k.isNeighbours(m) }
	if k.topic == anyTopic && s.guessLinks && share(members, isLinks) > 0.5 && (len(members) > 1 || !k.isWrapper(members[0])) {
		k.topic = linkTopic
	}
	if k.topic == anyTopic && s.guessCities && len(members) > 1 && share(members, k.isRegion) > 0.5 {
		k.topic = regionTopic
	}
	if k.topic == anyTopic && r.areCities(members) {
		k.topic = cityTopic
	}
	if only := r.soleBoard(members); only != nil && k.topic == anyTopic {
		r.walk(only, s.inner(boardTopic))
		return
	}
	k.paired = k.topic == linkTopic && share(members, func(m *syntax.Value) bool { return k.isPair(m) && !k.isNeighbours(m) }) > 0.5
	k.repeats = distinct(members) <= len(members)/2
	for _, m := range members {
		if !m.Used {
			k.member(m)
		}
	}
}

// distinct counts the different texts among some values.
func distinct(values []*syntax.Value) int {
	seen := map[string]bool{}
	for _, v := range values {
		seen[identity(v.Str())] = true
	}
	return len(seen)
}

// keyed reads the members of one object.
type keyed struct {
	*reader
	scope
	keys      map[string]bool
	adjacency bool
	// paired holds if most keys are pairs of names.
	paired bool
	// repeats holds if the values are few, like regions, and not one for each key, like names.
	repeats bool
}

func (k keyed) member(m *syntax.Value) {
	inner := k.scope
	inner.key, inner.listed = m.Key, m.Key.Tag
	switch links := k.topic == linkTopic; {
	case links && m.Key.Kind == syntax.List && len(m.Key.Items) == 2:
		k.addLink(linkFact{from: m.Key.Items[0], to: m.Key.Items[1]}, k.costIn(m))
	case m.Key.Text == "":
	case links && k.isPair(m) && (k.paired || m.Kind != syntax.Scalar || isNumber(m)):
		k.addLink(linkFact{pair: m.Key}, k.costIn(m))
	case (links || k.topic == cityTopic) && k.isNeighbours(m), links && m.Empty() && m.Kind != syntax.Scalar,
		links && m.Empty() && !m.Key.Tag && !k.paired && len(k.keys) > 1 && k.role(m.Key.Text).rank == 0:
		if name := k.city(cityFact{label: label{name: m.Key}, region: k.scope.region, implied: links}, m, nil); name != nil {
			k.neighbours(name, m)
		}
	case m.Kind == syntax.Scalar:
		k.scalarMember(m)
	case (k.topic == cityTopic || k.topic == anyTopic && k.guessCities && len(k.keys) > 2) && isRow(m) && len(m.Items) == 2 && isNumber(m.Items[0]):
		k.city(cityFact{label: label{name: m.Key}, region: k.scope.region}, &syntax.Value{}, fields{rolePosition: m})
	case (k.topic == regionTopic || k.topic == cityTopic) && k.isRegion(m):
		inner = inner.inner(cityTopic)
		if inner.region = k.reader.region(label{name: m.Key}, nil); inner.region != nil {
			k.walk(m, inner)
		}
	case k.topic == cityTopic && m.Empty():
		k.city(cityFact{label: label{name: m.Key}, region: k.scope.region}, m, nil)
	default:
		k.walk(m, inner)
	}
}

// scalarMember reads {"1": "Essen"}, {"Essen": "red"} and {"red": "#ff0000"}.
func (k keyed) scalarMember(m *syntax.Value) {
	_, numbered := wholeNumber(m.Key.Text)
	switch {
	case k.topic != cityTopic && k.topic != regionTopic, m.Text == "":
	case m.Key.Tag && (len(k.keys) > 1 || k.role(m.Key.Text).role != ""), len(k.keys) < 3 && isNumber(m):
	case m.Key.Tag:
		k.walk(m, k.scope)
	case k.topic == regionTopic && hexColor().MatchString(m.Text):
		k.reader.region(label{name: m.Key}, m)
	case k.repeats:
		k.city(cityFact{label: label{name: m.Key}}, m, fields{roleRegion: m})
	case k.topic == regionTopic:
		k.reader.region(label{m.Key, m}, nil)
	case isNumber(m) && !numbered:
		k.city(cityFact{label: label{m, m.Key}, region: k.scope.region}, m, nil)
	case numbered || slug(m.Key.Text) == slug(m.Text) || len(m.Key.Text) <= 3 && len(m.Text) > 3 && m.Text != strings.ToLower(m.Text):
		k.city(cityFact{label: label{m.Key, m}, region: k.scope.region}, m, nil)
	default:
		k.city(cityFact{label: label{name: m.Key}}, m, fields{roleRegion: m})
	}
}

// costIn returns the cost that v is or holds.
func (r *reader) costIn(v *syntax.Value) *syntax.Value {
	if v.Kind == syntax.Object {
		if cost := fieldsOf(v, r.role)[roleCost]; cost != nil {
			v.Used = true
			return cost
		}
	}
	return v
}

// isPair recognises "a-b": 3 and "a-b": {"cost": 3}.
func (k keyed) isPair(m *syntax.Value) bool {
	if m.Key.Kind == syntax.List {
		return true
	}
	if m.Key.Tag || k.adjacency || len(splits(m.Key)) == 0 {
		return false
	}
	if m.Kind == syntax.Scalar {
		return k.topic == linkTopic || isNumber(m)
	}
	f := fieldsOf(m.Only(syntax.Object), k.role)
	_, hasEnds := k.ends(m.Only(syntax.Object), f)
	return !hasEnds && f.scalar(roleCost) != nil && len(f[roleCost].Key.Text) > 1 && f[roleTo] == nil && f[roleName] == nil
}

// isWrapper tells {"germany": {"a-b": 3}} from a lone city with its neighbours.
func (k keyed) isWrapper(m *syntax.Value) bool {
	return m.Is(syntax.Object) && share(m.Items, func(n *syntax.Value) bool { return len(splits(n.Key)) > 0 }) == 1
}

// isNeighbours recognises what may follow a city's name in an adjacency list.
func (k keyed) isNeighbours(m *syntax.Value) bool {
	if m.Kind == syntax.Scalar {
		first := nameAndCost().FindStringSubmatch(shorten(m.Text, longestPhrase))
		return first != nil && k.topic != cityTopic && k.keys[identity(first[1])]
	}
	if m.Kind == syntax.Object {
		if k.adjacency {
			return true
		}
		fieldLike := slices.ContainsFunc(m.Items, func(n *syntax.Value) bool {
			role := k.role(n.Key.Text).role
			return role != "" && (len(n.Key.Text) > 1 && !isNumber(n.Key) || role == roleX || role == roleY)
		})
		return !fieldLike && !m.Key.Tag && (isCostTable(m) || share(m.Items, k.hasOnlyCost) > 0.5)
	}
	return m.Kind == syntax.List && share(m.Items, func(n *syntax.Value) bool {
		switch n.Kind {
		case syntax.List:
			return len(n.Items) == 2 && isRow(n) && (isNumber(n.Items[0]) || isNumber(n.Items[1]))
		case syntax.Object:
			f := fieldsOf(n, k.role)
			return len(n.Items) == 1 && isNumber(n.Items[0]) || f[roleCost] != nil && f[roleFrom] == nil && f[roleEnds] == nil && len(n.Items) <= 4 && k.topic != plantTopic &&
				(f[roleTo] != nil || f.label().value() != nil) && (f[roleTo] == nil || f[roleName] == nil)
		}
		if m := costAtEnd().FindStringSubmatch(shorten(n.Text, longestPhrase)); m != nil {
			return k.keys[identity(m[1])]
		}
		return k.keys[identity(n.Text)] && (k.topic == linkTopic || !isNumber(n)) || k.topic == linkTopic && !isNumber(n)
	}) > 0.5
}

func (k keyed) hasOnlyCost(v *syntax.Value) bool {
	f := fieldsOf(v.Only(syntax.Object), k.role)
	return f.scalar(roleCost) != nil && f[roleFrom] == nil && f[roleTo] == nil && f[roleEnds] == nil && len(f[roleCost].Key.Text) > 1
}

// isRegion recognises a list of cities under a region's name.
func (k keyed) isRegion(m *syntax.Value) bool {
	return m.Kind == syntax.List && share(m.Items, func(n *syntax.Value) bool {
		if n.Kind == syntax.Object {
			f := fieldsOf(n, k.role)
			return f.label().value() != nil && (k.topic != anyTopic || f[roleRegion] == nil && (f.hasPlace() || k.hasTopic(n, linkTopic)))
		}
		return n.Text != "" && (k.topic == regionTopic || !isNumber(n))
	}) > 0.5
}
