package layouts

import (
	"slices"

	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads objects whose keys are data: names of cities, regions or pairs.

// isAdjacency recognises {city: {neighbour: cost}} by its neighbours being keys
// too, which holds even when the cities have names like "A", "X" or "Twin Cities".
func isAdjacency(v *syntax.Value) bool {
	if len(v.Items) < 2 || lex.Share(v.Items,
		func(m *syntax.Value) bool { return m.Kind == syntax.Object || m.Empty() }) < 0.8 {
		return false
	}
	keys := keySet(v.Items)
	isKnown := func(n *syntax.Value) bool { return lex.IsNumber(n) && keys[lex.Identity(n.Key.Text)] }
	return len(keys) > len(v.Items)/2 && lex.Share(v.Items, func(m *syntax.Value) bool {
		return m.Empty() || isCostTable(m) && slices.ContainsFunc(m.Items, isKnown)
	}) > 0.5 && slices.ContainsFunc(v.Items, isCostTable)
}

func keySet(members []*syntax.Value) map[string]bool {
	keys := make(map[string]bool, len(members))
	for _, m := range members {
		keys[lex.Identity(m.Key.Text)] = true
	}
	return keys
}

func isCostTable(v *syntax.Value) bool {
	return v.Is(syntax.Object) && lex.Share(v.Items, lex.IsNumber) >= 0.5
}

// keyedMembers reads members under keys that are not field names.
func keyedMembers(r *facts.Recorder, v *syntax.Value, s scope, members []*syntax.Value) {
	if len(members) == 0 {
		return
	}
	k := keyed{Recorder: r, scope: s.inner(s.topic), keys: keySet(members), adjacency: isAdjacency(v)}
	if k.topic == lex.BoardTopic {
		k.topic = lex.AnyTopic
	}
	isLinks := func(m *syntax.Value) bool { return k.isPair(m) || k.isNeighbours(m) }
	if k.topic == lex.AnyTopic && s.guessLinks && lex.Share(members, isLinks) > 0.5 &&
		(len(members) > 1 || !k.isWrapper(members[0])) {
		k.topic = lex.LinkTopic
	}
	if k.topic == lex.AnyTopic && s.guessCities && len(members) > 1 && lex.Share(members, k.isRegion) > 0.5 {
		k.topic = lex.RegionTopic
	}
	if k.topic == lex.AnyTopic && areCities(r, members) {
		k.topic = lex.CityTopic
	}
	only := soleBoard(r, members)
	if only != nil && k.topic == lex.AnyTopic {
		walk(r, only, s.inner(lex.BoardTopic))
		return
	}
	k.paired = k.topic == lex.LinkTopic &&
		lex.Share(members, func(m *syntax.Value) bool { return k.isPair(m) && !k.isNeighbours(m) }) > 0.5
	k.repeats = lex.Distinct(members) <= len(members)/2
	for _, m := range members {
		if !m.Used {
			k.member(m)
		}
	}
}

// keyed reads the members of one object.
type keyed struct {
	*facts.Recorder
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
	links := k.topic == lex.LinkTopic
	switch {
	case links && m.Key.Kind == syntax.List && len(m.Key.Items) == 2:
		k.AddLink(facts.Link{From: m.Key.Items[0], To: m.Key.Items[1]}, costIn(k.Recorder, m))
	case m.Key.Text == "":
	case links && k.isPair(m) && (k.paired || m.Kind != syntax.Scalar || lex.IsNumber(m)):
		k.AddLink(facts.Link{Pair: m.Key}, costIn(k.Recorder, m))
	case (links || k.topic == lex.CityTopic) && k.isNeighbours(m), links && m.Empty() && m.Kind != syntax.Scalar,
		links && m.Empty() && !m.Key.Tag && !k.paired && len(k.keys) > 1 && k.Role(m.Key.Text).Rank == 0:
		name := k.AddCity(facts.City{Label: facts.Label{Name: m.Key}, Region: k.region, Implied: links}, m,
			nil)
		if name != nil {
			readNeighbours(k.Recorder, name, m)
		}
	case m.Kind == syntax.Scalar:
		k.scalarMember(m)
	case (k.topic == lex.CityTopic || k.topic == lex.AnyTopic && k.guessCities && len(k.keys) > 2) && isRow(m) &&
		len(m.Items) == 2 && lex.IsNumber(m.Items[0]):
		k.AddCity(facts.City{Label: facts.Label{Name: m.Key}, Region: k.region}, &syntax.Value{},
			facts.Fields{lex.RolePosition: m})
	case (k.topic == lex.RegionTopic || k.topic == lex.CityTopic) && k.isRegion(m):
		inner = inner.inner(lex.CityTopic)
		inner.region = k.AddRegion(facts.Label{Name: m.Key}, nil)
		if inner.region != nil {
			walk(k.Recorder, m, inner)
		}
	case k.topic == lex.CityTopic && m.Empty():
		k.AddCity(facts.City{Label: facts.Label{Name: m.Key}, Region: k.region}, m, nil)
	default:
		walk(k.Recorder, m, inner)
	}
}

// scalarMember reads {"1": "Essen"}, {"Essen": "red"} and {"red": "#ff0000"}.
func (k keyed) scalarMember(m *syntax.Value) {
	_, numbered := lex.WholeNumber(m.Key.Text)
	switch {
	case k.topic != lex.CityTopic && k.topic != lex.RegionTopic, m.Text == "":
	case m.Key.Tag && (len(k.keys) > 1 || k.Role(m.Key.Text).Role != ""), len(k.keys) < 3 && lex.IsNumber(m):
	case m.Key.Tag:
		walk(k.Recorder, m, k.scope)
	case k.topic == lex.RegionTopic && lex.HexColor().MatchString(m.Text):
		k.AddRegion(facts.Label{Name: m.Key}, m)
	case k.repeats:
		k.AddCity(facts.City{Label: facts.Label{Name: m.Key}}, m, facts.Fields{lex.RoleRegion: m})
	case k.topic == lex.RegionTopic:
		k.AddRegion(facts.Label{ID: m.Key, Name: m}, nil)
	case lex.IsNumber(m) && !numbered:
		k.AddCity(facts.City{Label: facts.Label{ID: m, Name: m.Key}, Region: k.region}, m, nil)
	case numbered || lex.Slug(m.Key.Text) == lex.Slug(m.Text) ||
		len(m.Key.Text) <= 3 && len(m.Text) > 3 && m.Text != strings.ToLower(m.Text):
		k.AddCity(facts.City{Label: facts.Label{ID: m.Key, Name: m}, Region: k.region}, m, nil)
	default:
		k.AddCity(facts.City{Label: facts.Label{Name: m.Key}}, m, facts.Fields{lex.RoleRegion: m})
	}
}

// costIn returns the cost that v is or holds.
func costIn(r *facts.Recorder, v *syntax.Value) *syntax.Value {
	if v.Kind == syntax.Object {
		cost := facts.FieldsOf(v, r.Role)[lex.RoleCost]
		if cost != nil {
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
	if m.Key.Tag || k.adjacency || len(lex.Splits(m.Key)) == 0 {
		return false
	}
	if m.Kind == syntax.Scalar {
		return k.topic == lex.LinkTopic || lex.IsNumber(m)
	}
	f := facts.FieldsOf(m.Only(syntax.Object), k.Role)
	_, hasEnds := endsOf(k.Recorder, m.Only(syntax.Object), f)
	return !hasEnds && f.Scalar(lex.RoleCost) != nil && len(f[lex.RoleCost].Key.Text) > 1 && f[lex.RoleTo] == nil &&
		f[lex.RoleName] == nil
}

// isWrapper tells {"germany": {"a-b": 3}} from a lone city with its neighbours.
func (k keyed) isWrapper(m *syntax.Value) bool {
	return m.Is(syntax.Object) && lex.Share(m.Items, func(n *syntax.Value) bool { return len(lex.Splits(n.Key)) > 0 }) == 1
}

// isNeighbours recognises what may follow a city's name in an adjacency list.
func (k keyed) isNeighbours(m *syntax.Value) bool {
	if m.Kind == syntax.Scalar {
		first := nameAndCost().FindStringSubmatch(lex.Shorten(m.Text, lex.LongestPhrase))
		return first != nil && k.topic != lex.CityTopic && k.keys[lex.Identity(first[1])]
	}
	if m.Kind == syntax.Object {
		if k.adjacency {
			return true
		}
		fieldLike := slices.ContainsFunc(m.Items, func(n *syntax.Value) bool {
			role := k.Role(n.Key.Text).Role
			return role != "" && (len(n.Key.Text) > 1 && !lex.IsNumber(n.Key) || role == lex.RoleX || role == lex.RoleY)
		})
		return !fieldLike && !m.Key.Tag && (isCostTable(m) || lex.Share(m.Items, k.hasOnlyCost) > 0.5)
	}
	return m.Kind == syntax.List && lex.Share(m.Items, func(n *syntax.Value) bool {
		switch n.Kind {
		case syntax.List:
			return len(n.Items) == 2 && isRow(n) && (lex.IsNumber(n.Items[0]) || lex.IsNumber(n.Items[1]))
		case syntax.Object:
			f := facts.FieldsOf(n, k.Role)
			return len(n.Items) == 1 && lex.IsNumber(n.Items[0]) || f[lex.RoleCost] != nil && f[lex.RoleFrom] == nil &&
				f[lex.RoleEnds] == nil && len(n.Items) <= 4 && k.topic != lex.PlantTopic &&
				(f[lex.RoleTo] != nil || f.Label().Value() != nil) && (f[lex.RoleTo] == nil || f[lex.RoleName] == nil)
		}
		m := costAtEnd().FindStringSubmatch(lex.Shorten(n.Text, lex.LongestPhrase))
		if m != nil {
			return k.keys[lex.Identity(m[1])]
		}
		return k.keys[lex.Identity(n.Text)] && (k.topic == lex.LinkTopic || !lex.IsNumber(n)) ||
			k.topic == lex.LinkTopic && !lex.IsNumber(n)
	}) > 0.5
}

func (k keyed) hasOnlyCost(v *syntax.Value) bool {
	f := facts.FieldsOf(v.Only(syntax.Object), k.Role)
	return f.Scalar(lex.RoleCost) != nil && f[lex.RoleFrom] == nil && f[lex.RoleTo] == nil && f[lex.RoleEnds] == nil &&
		len(f[lex.RoleCost].Key.Text) > 1
}

// isRegion recognises a list of cities under a region's name.
func (k keyed) isRegion(m *syntax.Value) bool {
	return m.Kind == syntax.List && lex.Share(m.Items, func(n *syntax.Value) bool {
		if n.Kind == syntax.Object {
			f := facts.FieldsOf(n, k.Role)
			return f.Label().Value() != nil &&
				(k.topic != lex.AnyTopic || f[lex.RoleRegion] == nil && (f.HasPlace() || hasTopic(k.Recorder, n, lex.LinkTopic)))
		}
		return n.Text != "" && (k.topic == lex.RegionTopic || !lex.IsNumber(n))
	}) > 0.5
}
