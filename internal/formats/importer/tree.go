package importer

import (
	"cmp"
	"slices"

	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// scope is what the surroundings of a value say about it.
type scope struct {
	topic topic
	// key is the name under which the value stands, if that is data and no field's name.
	key *syntax.Value
	// region is the region that encloses the value.
	region *syntax.Value
	// listed holds for an item of a list.
	listed bool
	// guessLinks and guessCities allow shapes that are only likely where no key announces them.
	guessLinks, guessCities bool
}

// inner returns the scope of a member or item.
func (s scope) inner(t topic) scope {
	s.topic, s.key, s.listed = t, nil, false
	return s
}

// tree reads a parsed file: first what is announced or plain to see, then, for
// whatever is still missing, the shapes that are merely likely.
func (r *reader) tree(root *syntax.Value, fault *syntax.Fault) {
	if r.fault(fault) || r.tiled(root) || r.isOversized(root) || r.treeGrids(root) || r.cityRegions(root) {
		return
	}
	facts, links, cities := r.facts(), len(r.links), len(r.cities)
	r.walk(root, scope{topic: boardTopic})
	if len(r.plants) == 0 && (len(r.links) == links || len(r.cities) == cities) {
		r.walk(root, scope{guessLinks: len(r.links) == links, guessCities: len(r.cities) == cities})
	}
	if r.facts() > facts {
		r.reportUnread(root)
	}
}

// isOversized refuses a list or object that no board could need, before any work is spent on it.
func (r *reader) isOversized(v *syntax.Value) bool {
	if len(v.Items) > mostListed {
		r.tooMany(v.Place, "entries in one list or object", mostListed)
		return true
	}
	return slices.ContainsFunc(v.Items, r.isOversized)
}

func (r *reader) walk(v *syntax.Value, s scope) {
	switch {
	case v.Used || v.Empty():
	case v.Kind == syntax.Object:
		r.object(v, s)
	case v.Kind == syntax.List:
		r.list(v, s)
	case s.topic == cityTopic:
		r.city(cityFact{label: label{name: v}, region: s.region}, v, nil)
	case s.topic == regionTopic:
		r.region(label{name: v}, nil)
	case s.topic == linkTopic && !isNumber(v):
		r.linkPhrase(v)
	}
}

func (r *reader) object(v *syntax.Value, s scope) {
	if r.isAdjacency(v) {
		r.keyedMembers(v, s.inner(linkTopic), v.Items)
		return
	}
	f := fieldsOf(v, r.role)
	l := f.label()
	if l.value() == nil && (s.listed || s.topic == regionTopic) && r.hasTopic(v, cityTopic) {
		l.name = cmp.Or(f.scalar(roleRegion), f.scalar(roleColor)) // a group of cities that goes by its colour
	}
	if s.key != nil && l.id == nil && (l.name == nil || !s.key.Tag) {
		l = keyedLabel(s.key, l.name)
	}
	switch {
	case r.plant(v, s):
	case s.listed && f.label().value() != nil && r.hasNumberedNeighbour(v):
		r.wideRow(v, r.neighbourColumns(keysOf(v)))
	case f.label().value() == nil && f.scalar(roleFrom) != nil && r.listsNeighbours(f):
		if name := r.city(cityFact{label: label{name: f[roleFrom]}, implied: true, repeatable: true}, v, f); name != nil {
			r.neighbourMembers(name, v, f)
		}
	case r.link(v, f, s.topic == linkTopic && (s.listed || f[roleFrom] != nil) || s.guessLinks && s.listed && cmp.Or(f[roleFrom], f[roleCost]) != nil):
	case s.topic == linkTopic && s.listed && f.scalar(roleCost) != nil && len(f[roleCost].Key.Text) > 1 && !r.isCity(v, f, s):
		// A connection gone wrong, which is reported as unread. Its fields are not names.
	case l.value() == nil || s.topic == boardTopic:
		r.members(v, f, s)
	case s.topic == regionTopic || s.topic != cityTopic && (s.listed || s.key != nil) && r.hasTopic(v, cityTopic):
		v.Used = true
		if s.region = r.region(l, f[roleColor]); s.region != nil {
			r.topicMembers(v, s)
		}
	case r.isCity(v, f, s):
		if name := r.city(cityFact{label: l, region: s.region, implied: s.topic == linkTopic}, v, f); name != nil {
			r.neighbourMembers(name, v, f)
		}
	default:
		r.members(v, f, s)
	}
}

// listsNeighbours reports whether a record's far end is several cities.
func (r *reader) listsNeighbours(f fields) bool {
	to := f[roleTo]
	return to.Is(syntax.List) || isCostTable(to) && r.reference(to) == nil
}

// cityRegions reads a file that maps each city to its region and holds nothing else, if this is one.
func (r *reader) cityRegions(root *syntax.Value) bool {
	members := root.Only(syntax.Object).Items
	isEntry := func(m *syntax.Value) bool {
		isField := len(m.Key.Text) > 1 && r.role(m.Key.Text).role != ""
		return m.Text != "" && !hasDigit(m.Text) && !m.Key.Tag && !isField
	}
	if share(members, isEntry) < 1 || distinct(members) == len(members) {
		return false
	}
	keys := keySet(members)
	if slices.ContainsFunc(members, func(m *syntax.Value) bool { return keys[identity(m.Text)] }) {
		return false // neighbours, perhaps
	}
	for _, m := range members {
		r.city(cityFact{label: label{name: m.Key}}, m, fields{roleRegion: m})
	}
	return true
}

// keyedLabel names a record that stands under a key, which is its id if it has a name too.
func keyedLabel(key, name *syntax.Value) label {
	if name == nil {
		return label{name: key}
	}
	return label{key, name}
}

func (r *reader) isCity(v *syntax.Value, f fields, s scope) bool {
	hasNeighbours := r.hasTopic(v, linkTopic) || f[roleTo] != nil
	switch {
	case s.topic == cityTopic:
		return true
	case !s.listed && s.key == nil:
		return false
	case s.topic == linkTopic || s.guessLinks && hasNeighbours:
		return hasNeighbours
	}
	return s.guessCities && (f.hasPlace() || f[roleRegion] != nil || f[roleColor] != nil && s.guessLinks)
}

// hasTopic reports whether one of v's members is a list or object about a topic.
func (r *reader) hasTopic(v *syntax.Value, t topic) bool {
	return slices.ContainsFunc(v.Items, func(m *syntax.Value) bool {
		return (m.Kind != syntax.Scalar || m.Key.Tag && r.role(m.Key.Text).role != roleName && !isNumber(m)) && r.memberTopic(m) == t
	})
}

// areCities recognises records that are plainly cities, since each has its neighbours, or a region and a position.
func (r *reader) areCities(records []*syntax.Value) bool {
	return len(records) > 1 && share(records, func(v *syntax.Value) bool {
		v = v.Only(syntax.Object)
		f := fieldsOf(v, r.role)
		return !r.hasTopic(v, cityTopic) && (r.hasTopic(v, linkTopic) || f[roleRegion] != nil && f.hasPlace())
	}) > 0.5
}

// soleBoard returns the only object among some values, if it wraps a whole board.
func (r *reader) soleBoard(values []*syntax.Value) *syntax.Value {
	containers := slices.DeleteFunc(slices.Clone(values), func(v *syntax.Value) bool { return v.Kind == syntax.Scalar })
	if len(containers) != 1 || containers[0].Kind != syntax.Object {
		return nil
	}
	if v := containers[0]; r.hasTopic(v, cityTopic) || r.hasTopic(v, linkTopic) || r.hasTopic(v, regionTopic) {
		return v
	}
	return nil
}

// memberTopic is the topic of a member's key, except that one city's "coordinates" are no list of cities.
func (r *reader) memberTopic(m *syntax.Value) topic {
	if r.role(m.Key.Text).role == rolePosition && len(m.Items) <= 3 && share(m.Items, isNumber) > 0.5 {
		return anyTopic
	}
	return topicOf(m.Key.Text)
}

// members reads an object that is no record, but holds lists or is keyed by names.
func (r *reader) members(v *syntax.Value, f fields, s scope) {
	if !s.topic.isTable() && r.title == nil && r.titleID == nil && (r.hasTopic(v, cityTopic) || r.hasTopic(v, linkTopic)) {
		r.title, r.titleID = f.scalar(roleName), f.scalar(roleID)
		r.title.Use()
		r.titleID.Use()
	}
	r.keyedMembers(v, s, r.topicMembers(v, s))
}

// topicMembers reads the members whose keys say what they hold, and returns the others.
func (r *reader) topicMembers(v *syntax.Value, s scope) (others []*syntax.Value) {
	for _, m := range v.Items {
		t := r.memberTopic(m)
		// An XML element of text can be one city, but a plain "cities": 42 is a count.
		isItem := m.Key.Tag && !isNumber(m) && (t == s.topic || t == cityTopic && s.region != nil)
		if t == anyTopic || m.Kind == syntax.Scalar && !isItem {
			others = append(others, m)
			continue
		}
		if t == boardTopic && s.topic.isTable() {
			t = s.topic
		}
		inner := s.inner(t)
		inner.listed = m.Key.Tag && t == s.topic
		r.walk(m, inner)
	}
	return others
}

func (r *reader) list(v *syntax.Value, s scope) {
	rows := share(v.Items, func(row *syntax.Value) bool { return isRow(flatten(row)) })
	wanted := s.topic.isTable() || s.guessLinks || s.guessCities && s.key == nil
	switch {
	case wanted && rows > 0.5:
		var table []*syntax.Value
		for _, row := range v.Items {
			if row = flatten(row); isRow(row) {
				table = append(table, row)
			}
		}
		v.Used = r.accountsFor(func() { r.table(table, s.topic) })
	case s.topic == linkTopic && isRow(v) && len(v.Items) == 3 && isNumber(v.Items[2]):
		r.addLink(linkFact{from: v.Items[0], to: v.Items[1]}, v.Items[2])
	case s.topic == cityTopic && isRow(v) && slices.ContainsFunc(v.Items, isNumber) && !isNumber(v.Items[0]):
		r.table([]*syntax.Value{v}, s.topic)
	default:
		inner := s.inner(s.topic)
		switch inner.listed = true; {
		case s.topic.isTable():
		case r.soleBoard(v.Items) != nil:
			inner.topic = boardTopic
		case share(v.Items, r.isPlant) > 0.5:
			inner.topic = plantTopic
		case r.areCities(v.Items):
			inner.topic = cityTopic
		default:
			inner.topic = anyTopic
		}
		for _, item := range v.Items {
			r.walk(item, inner)
		}
	}
}

// flatten turns [["a", "b"], 3] and ["a", "b", {"weight": 3}] into one row.
func flatten(row *syntax.Value) *syntax.Value {
	if !row.Is(syntax.List) || isRow(row) || len(row.Items) > 5 {
		return row
	}
	flat := &syntax.Value{Place: row.Place, Kind: syntax.List}
	for _, item := range row.Items {
		switch {
		case item.Kind == syntax.Scalar:
			flat.Items = append(flat.Items, item)
		case item.Kind == syntax.List && len(item.Items) == 2 || item.Kind == syntax.Object && len(item.Items) == 1:
			flat.Items = append(flat.Items, item.Items...)
		default:
			return row
		}
	}
	return flat
}

func isRow(v *syntax.Value) bool {
	return v.Is(syntax.List) && len(v.Items) > 0 && share(v.Items, func(cell *syntax.Value) bool { return cell.Kind == syntax.Scalar }) == 1
}

// share returns the part of some values that pass a test, from 0 to 1.
func share[T any](values []T, test func(T) bool) float64 {
	passed := 0
	for _, v := range values {
		if test(v) {
			passed++
		}
	}
	return float64(passed) / float64(cmp.Or(len(values), 1))
}
