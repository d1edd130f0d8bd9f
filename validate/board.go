package validate

import (
	"cmp"
	"slices"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// board is a map as the rules for boards and drawings see it.
type board struct {
	*pass
	*maps.Map
	// links holds the first connection of each pair of cities, and repeats the others.
	links   []*link
	repeats []repeat
	byPair  map[pair]*link
	// touching lists each city's links.
	touching [][]*link
	// members lists each region's cities.
	members [][]int
	// loose marks the cities at the known end of a connection that could not be read.
	loose []bool
	// linksKnown is false if the list of connections itself could not be read.
	linksKnown bool
	// allowsIslands tells that the rules let a player build where no connection leads.
	allowsIslands bool
	// drawing is nil where too few cities have a position to judge one.
	drawing *drawing
}

// link is a connection, and whether a finding has named it.
type link struct {
	maps.Connection
	// blamed keeps later rules from reporting one wrong connection again.
	blamed bool
}

func (l *link) other(city int) int { return l.From + l.To - city }

func (l *link) touches(city int) bool { return l.From == city || l.To == city }

type repeat struct {
	maps.Connection
	first *link
}

// pair is two cities in ascending order.
type pair [2]int

func pairOf(a, b int) pair { return pair{min(a, b), max(a, b)} }

func newBoard(p *pass, m *maps.Map) *board {
	b := &board{
		pass: p, Map: m, byPair: map[pair]*link{},
		touching: make([][]*link, len(m.Cities)), members: make([][]int, len(m.Regions)), loose: make([]bool, len(m.Cities)),
	}
	for i, c := range m.Cities {
		if c.Region >= 0 {
			b.members[c.Region] = append(b.members[c.Region], i)
		}
	}
	connections := b.believable(m.Connections)
	for _, c := range connections {
		b.addConnection(c)
	}
	written := m.Doc.Root.Get("connections")
	b.linksKnown = written.Is(schema.Array) || written == nil && len(m.Parents) > 0
	b.markLooseEnds(written.List(), connections)
	b.drawing = newDrawing(b)
	return b
}

// list returns one of the board's lists as it is written, or what stands in its place.
func (b *board) list(key string) *schema.Node {
	return cmp.Or(b.Doc.Root.Get(key), b.Doc.Root.Get("extends"), b.Doc.Root)
}

// believable leaves out the connections that were mended with a poor guess. An
// unknown id that is used again and again, and is only like that of a city with
// connections of its own, is more likely a city that the list lacks.
func (b *board) believable(connections []maps.Connection) []maps.Connection {
	if len(b.faults) == 0 {
		return connections
	}
	ends := func(c maps.Connection) map[string]int {
		return map[string]int{c.Node.Get("from").Str(): c.From, c.Node.Get("to").Str(): c.To}
	}
	uses := map[string]int{}
	for _, c := range connections {
		for written := range ends(c) {
			uses[written]++
		}
	}
	return slices.DeleteFunc(slices.Clone(connections), func(c maps.Connection) bool {
		for written, city := range ends(c) {
			if uses[written] > 1 && uses[b.id(city)] > 0 && written != b.id(city) && schema.Fold(written) != schema.Fold(b.id(city)) {
				return true
			}
		}
		return false
	})
}

func (b *board) addConnection(c maps.Connection) {
	if first := b.byPair[pairOf(c.From, c.To)]; first != nil {
		b.repeats = append(b.repeats, repeat{c, first})
		return
	}
	l := &link{Connection: c, blamed: b.faulty(c.Node)}
	b.links, b.byPair[pairOf(c.From, c.To)] = append(b.links, l), l
	b.touching[c.From], b.touching[c.To] = append(b.touching[c.From], l), append(b.touching[c.To], l)
}

func (b *board) markLooseEnds(written []*schema.Node, connections []maps.Connection) {
	if len(b.faults) == 0 {
		return
	}
	read, named := map[string]bool{}, map[string]bool{}
	for _, c := range connections {
		read[c.Node.Pointer()] = read[c.Node.Pointer()] || c.Node.Document() == b.Doc
	}
	for _, n := range written {
		if read[n.Pointer()] {
			continue
		}
		for _, m := range n.Entries() {
			named[m.Value.Str()] = true
		}
		for _, item := range n.List() {
			named[item.Str()] = true
		}
	}
	for i, c := range b.Cities {
		b.loose[i] = named[c.ID]
	}
}

func (b *board) joins(a, c int) bool { return b.byPair[pairOf(a, c)] != nil }

// anyLoose reports whether a connection that could not be read may join these
// cities to others.
func (b *board) anyLoose(cities []int) bool {
	return slices.ContainsFunc(cities, func(c int) bool { return b.loose[c] })
}

// pieces splits some cities into the groups that links among them join, the
// largest first.
func (b *board) pieces(cities []int) [][]int {
	waiting := make([]bool, len(b.Cities))
	for _, c := range cities {
		waiting[c] = true
	}
	var pieces [][]int
	for _, start := range cities {
		if !waiting[start] {
			continue
		}
		piece := []int{start}
		waiting[start] = false
		for i := 0; i < len(piece); i++ {
			for _, l := range b.touching[piece[i]] {
				if next := l.other(piece[i]); waiting[next] {
					waiting[next] = false
					piece = append(piece, next)
				}
			}
		}
		slices.Sort(piece)
		pieces = append(pieces, piece)
	}
	slices.SortStableFunc(pieces, func(x, y []int) int { return len(y) - len(x) })
	return pieces
}

// stepsAround counts the fewest links that join two cities without joining them
// directly, or returns 0 if none do.
func (b *board) stepsAround(from, to int) int {
	steps := map[int]int{from: 0}
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for _, l := range b.touching[queue[0]] {
			next := l.other(queue[0])
			if _, seen := steps[next]; seen || queue[0] == from && next == to {
				continue
			}
			steps[next] = steps[queue[0]] + 1
			if next == to {
				return steps[next]
			}
			queue = append(queue, next)
		}
	}
	return 0
}

// citiesWhere lists the cities that pass a test.
func (b *board) citiesWhere(test func(city int) bool) []int {
	var cities []int
	for c := range b.Cities {
		if test(c) {
			cities = append(cities, c)
		}
	}
	return cities
}

func (b *board) id(city int) string { return b.Cities[city].ID }

// idNode is where a finding about a city points.
func (b *board) idNode(city int) *schema.Node { return b.Cities[city].Node.Get("id") }

func (b *board) ids(cities []int) []string {
	ids := make([]string, len(cities))
	for i, c := range cities {
		ids[i] = b.id(c)
	}
	return ids
}

// ends names a connection in a sentence.
func (b *board) ends(c maps.Connection) string {
	return quoted(b.id(c.From)) + " to " + quoted(b.id(c.To))
}

// median returns the middle value, or the zero value of none. It sorts its argument.
func median[T cmp.Ordered](values []T) (middle T) {
	if len(values) == 0 {
		return middle
	}
	slices.Sort(values)
	return values[len(values)/2]
}
