package layouts

import (
	"cmp"
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// keepBoardOnly is for a Gridwright map that is joined with other files, and so is read
// as a board like any other. The names and figures in its rules would pass for connections.
func keepBoardOnly(r *facts.Recorder, root *syntax.Value) {
	if root.Get("kind").Str() != "map" || root.Get("version") == nil {
		return
	}
	root.Items = slices.DeleteFunc(root.Items, func(m *syntax.Value) bool {
		if !lex.OneOf(m.Key.Text, "rules extends without expansions with refuses backdrop outline") {
			return lex.OneOf(m.Key.Text, "$schema kind version")
		}
		r.Warnf(m.Key.Place, checkid.ImportSkipped, "only the board of this map is joined with the other files, and not its %s",
			lex.Quote(m.Key.Text)).
			Hint("copy that part into the result")
		return true
	})
}

// scope is what the surroundings of a value say about it.
type scope struct {
	topic lex.Topic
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
func (s scope) inner(t lex.Topic) scope {
	s.topic, s.key, s.listed = t, nil, false
	return s
}

// matchNested takes any tree, and finds records and keyed names at any depth in it.
func matchNested(r *facts.Recorder, p piece) reading {
	return func() {
		keepBoardOnly(r, p.root)
		readNested(r, p.root)
	}
}

// readNested reads first what is announced or plain to see, then, for
// whatever is still missing, the shapes that are merely likely.
func readNested(r *facts.Recorder, root *syntax.Value) {
	if isOversized(r, root) {
		return
	}
	before, links, cities := r.Len(), len(r.Links), len(r.Cities)
	walk(r, root, scope{topic: lex.BoardTopic})
	if len(r.Plants) == 0 && (len(r.Links) == links || len(r.Cities) == cities) {
		walk(r, root, scope{guessLinks: len(r.Links) == links, guessCities: len(r.Cities) == cities})
	}
	if r.Len() > before {
		reportUnread(r, root)
	}
}

// isOversized refuses a list or object that no board could need, before any work is spent on it.
func isOversized(r *facts.Recorder, v *syntax.Value) bool {
	if len(v.Items) > facts.MostListed {
		r.TooMany(v.Place, "entries in one list or object", facts.MostListed)
		return true
	}
	return slices.ContainsFunc(v.Items, func(v *syntax.Value) bool { return isOversized(r, v) })
}

func walk(r *facts.Recorder, v *syntax.Value, s scope) {
	switch {
	case v.Used || v.Empty():
	case v.Kind == syntax.Object:
		readObject(r, v, s)
	case v.Kind == syntax.List:
		readList(r, v, s)
	case s.topic == lex.CityTopic:
		r.AddCity(facts.City{Label: facts.Label{Name: v}, Region: s.region}, v, nil)
	case s.topic == lex.RegionTopic:
		r.AddRegion(facts.Label{Name: v}, nil)
	case s.topic == lex.LinkTopic && !lex.IsNumber(v):
		linkPhrase(r, v)
	}
}

func readObject(r *facts.Recorder, v *syntax.Value, s scope) {
	if isAdjacency(v) {
		keyedMembers(r, v, s.inner(lex.LinkTopic), v.Items)
		return
	}
	f := facts.FieldsOf(v, r.Role)
	l := f.Label()
	if l.Value() == nil && (s.listed || s.topic == lex.RegionTopic) && hasTopic(r, v, lex.CityTopic) {
		l.Name = cmp.Or(f.Scalar(lex.RoleRegion), f.Scalar(lex.RoleColor)) // a group of cities that goes by its colour
	}
	if s.key != nil && l.ID == nil && (l.Name == nil || !s.key.Tag) {
		l = keyedLabel(s.key, l.Name)
	}
	switch {
	case readPlant(r, v, s):
	case s.listed && f.Label().Value() != nil && hasNumberedNeighbour(r, v):
		wideRow(r, v, neighbourColumns(r, keysOf(v)))
	case f.Label().Value() == nil && f.Scalar(lex.RoleFrom) != nil && listsNeighbours(r, f):
		name := r.AddCity(facts.City{Label: facts.Label{Name: f[lex.RoleFrom]}, Implied: true, Repeatable: true}, v,
			f)
		if name != nil {
			neighbourMembers(r, name, v, f)
		}
	case readLink(r, v, f, s.topic == lex.LinkTopic && (s.listed || f[lex.RoleFrom] != nil) ||
		s.guessLinks && s.listed && cmp.Or(f[lex.RoleFrom], f[lex.RoleCost]) != nil):
	case s.topic == lex.LinkTopic && s.listed && f.Scalar(lex.RoleCost) != nil && len(f[lex.RoleCost].Key.Text) > 1 &&
		!isCity(r, v, f, s):
		// A connection gone wrong, which is reported as unread. Its fields are not names.
	case l.Value() == nil || s.topic == lex.BoardTopic:
		readMembers(r, v, f, s)
	case s.topic == lex.RegionTopic || s.topic != lex.CityTopic && (s.listed || s.key != nil) && hasTopic(r, v, lex.CityTopic):
		v.Used = true
		s.region = r.AddRegion(l, f[lex.RoleColor])
		if s.region != nil {
			topicMembers(r, v, s)
		}
	case isCity(r, v, f, s):
		name := r.AddCity(facts.City{Label: l, Region: s.region, Implied: s.topic == lex.LinkTopic}, v, f)
		if name != nil {
			neighbourMembers(r, name, v, f)
		}
	default:
		readMembers(r, v, f, s)
	}
}

// listsNeighbours reports whether a record's far end is several cities.
func listsNeighbours(r *facts.Recorder, f facts.Fields) bool {
	to := f[lex.RoleTo]
	isField := func(m *syntax.Value) bool { return r.Role(m.Key.Text).Role != "" }
	hasCosts := isCostTable(to) && f[lex.RoleCost] == nil && !slices.ContainsFunc(to.Items, isField)
	hasList := to == nil && len(f[lex.RoleNeighbours].All()) > 0 && !f[lex.RoleNeighbours].Key.Tag && f[lex.RoleEnds] == nil
	return to.Is(syntax.List) || hasCosts || hasList
}

// keyedLabel names a record that stands under a key, which is its id if it has a name too.
func keyedLabel(key, name *syntax.Value) facts.Label {
	if name == nil {
		return facts.Label{Name: key}
	}
	return facts.Label{ID: key, Name: name}
}

func isCity(r *facts.Recorder, v *syntax.Value, f facts.Fields, s scope) bool {
	hasNeighbours := hasTopic(r, v, lex.LinkTopic) || f[lex.RoleTo] != nil
	switch {
	case s.topic == lex.CityTopic:
		return true
	case !s.listed && s.key == nil:
		return false
	case s.topic == lex.LinkTopic || s.guessLinks && hasNeighbours:
		return hasNeighbours
	}
	return s.guessCities && (f.HasPlace() || f[lex.RoleRegion] != nil || f[lex.RoleColor] != nil && s.guessLinks)
}

// hasTopic reports whether one of v's members is a list or object about a topic.
func hasTopic(r *facts.Recorder, v *syntax.Value, t lex.Topic) bool {
	return slices.ContainsFunc(v.Items, func(m *syntax.Value) bool {
		return (m.Kind != syntax.Scalar || m.Key.Tag && r.Role(m.Key.Text).Role != lex.RoleName && !lex.IsNumber(m)) &&
			memberTopic(r, m) == t
	})
}

// areCities recognises records that are plainly cities, since each has its neighbours, or a region and a position.
func areCities(r *facts.Recorder, records []*syntax.Value) bool {
	return len(records) > 1 && lex.Share(records, func(v *syntax.Value) bool {
		v = v.Only(syntax.Object)
		f := facts.FieldsOf(v, r.Role)
		return !hasTopic(r, v, lex.CityTopic) && (hasTopic(r, v, lex.LinkTopic) || f[lex.RoleRegion] != nil && f.HasPlace())
	}) > 0.5
}

// soleBoard returns the only object among some values, if it wraps a whole board.
func soleBoard(r *facts.Recorder, values []*syntax.Value) *syntax.Value {
	containers := slices.DeleteFunc(slices.Clone(values), func(v *syntax.Value) bool { return v.Kind == syntax.Scalar })
	if len(containers) != 1 || containers[0].Kind != syntax.Object {
		return nil
	}
	v := containers[0]
	if hasTopic(r, v, lex.CityTopic) || hasTopic(r, v, lex.LinkTopic) || hasTopic(r, v, lex.RegionTopic) {
		return v
	}
	return nil
}

// memberTopic is the topic of a member's key, except that one city's "coordinates" are no list of cities.
func memberTopic(r *facts.Recorder, m *syntax.Value) lex.Topic {
	if r.Role(m.Key.Text).Role == lex.RolePosition && len(m.Items) <= 3 && lex.Share(m.Items, lex.IsNumber) > 0.5 {
		return lex.AnyTopic
	}
	return lex.TopicOf(m.Key.Text)
}

// readMembers reads an object that is no record, but holds lists or is keyed by names.
func readMembers(r *facts.Recorder, v *syntax.Value, f facts.Fields, s scope) {
	if !s.topic.IsTable() && r.Title == nil && r.TitleID == nil &&
		(hasTopic(r, v, lex.CityTopic) || hasTopic(r, v, lex.LinkTopic)) {
		r.Title, r.TitleID = f.Scalar(lex.RoleName), f.Scalar(lex.RoleID)
		r.Title.Use()
		r.TitleID.Use()
	}
	keyedMembers(r, v, s, topicMembers(r, v, s))
}

// topicMembers reads the members whose keys say what they hold, and returns the others.
func topicMembers(r *facts.Recorder, v *syntax.Value, s scope) (others []*syntax.Value) {
	for _, m := range v.Items {
		t := memberTopic(r, m)
		// An XML element of text can be one city, but a plain "cities": 42 is a count.
		isItem := m.Key.Tag && !lex.IsNumber(m) && (t == s.topic || t == lex.CityTopic && s.region != nil)
		if t == lex.AnyTopic || m.Kind == syntax.Scalar && !isItem {
			others = append(others, m)
			continue
		}
		if t == lex.BoardTopic && s.topic.IsTable() {
			t = s.topic
		}
		inner := s.inner(t)
		inner.listed = m.Key.Tag && t == s.topic
		walk(r, m, inner)
	}
	return others
}

func readList(r *facts.Recorder, v *syntax.Value, s scope) {
	rows := lex.Share(v.Items, func(row *syntax.Value) bool { return isRow(flatten(row)) })
	wanted := s.topic.IsTable() || s.guessLinks || s.guessCities && s.key == nil
	switch {
	case wanted && rows > 0.5:
		var table []*syntax.Value
		for _, row := range v.Items {
			row = flatten(row)
			if isRow(row) {
				table = append(table, row)
			}
		}
		v.Used = r.AccountsFor(func() { readTable(r, table, s.topic) })
	case s.topic == lex.LinkTopic && isRow(v) && len(v.Items) == 3 && lex.IsNumber(v.Items[2]):
		r.AddLink(facts.Link{From: v.Items[0], To: v.Items[1]}, v.Items[2])
	case s.topic == lex.CityTopic && isRow(v) && slices.ContainsFunc(v.Items, lex.IsNumber) && !lex.IsNumber(v.Items[0]):
		readTable(r, []*syntax.Value{v}, s.topic)
	default:
		inner := s.inner(s.topic)
		inner.listed = true
		switch {
		case s.topic.IsTable():
		case soleBoard(r, v.Items) != nil:
			inner.topic = lex.BoardTopic
		case isDeck(r, v.Items):
			inner.topic = lex.PlantTopic
		case areCities(r, v.Items):
			inner.topic = lex.CityTopic
		default:
			inner.topic = lex.AnyTopic
		}
		for _, item := range v.Items {
			walk(r, item, inner)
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
	return v.Is(syntax.List) && len(v.Items) > 0 &&
		lex.Share(v.Items, func(cell *syntax.Value) bool { return cell.Kind == syntax.Scalar }) == 1
}
