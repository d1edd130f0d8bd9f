package generate

import (
	"bytes"
	"math/rand/v2"
	"slices"

	"github.com/gridwright/gridwright/levels"
)

// sketch is a grid being drawn. It uses whole numbers only, so that a seed gives
// the same grid on every processor.
type sketch struct {
	Size
	cells []byte
	rng   *rand.Rand
}

func newSketch(size Size, features Terrain, rng *rand.Rand) *sketch {
	s := &sketch{size, bytes.Repeat([]byte{levels.Open}, size.Width*size.Height), rng}
	area := len(s.cells)
	if features&Rivers != 0 {
		down := s.below(size.Width+size.Height) < size.Width // mostly across the short way
		for i, n := 0, 1+min(size.Width, size.Height)/18; i < n; i++ {
			s.river(down, i, n)
		}
	}
	if features&Walls != 0 {
		const triesEach = 30
		for wanted, tries := 1+area/45, 0; wanted > 0 && tries < triesEach*(1+area/45); tries++ {
			if s.wall() {
				wanted--
			}
		}
	}
	// Hills come last and grow around the rest, so that nothing cuts one in two.
	if features&Hills != 0 {
		for range 1 + area/70 {
			s.hill(min(s.between(5, 11), area/7))
		}
	}
	return s
}

func (s *sketch) below(n int) int             { return s.rng.IntN(max(n, 1)) }
func (s *sketch) between(least, most int) int { return least + s.below(most-least+1) }

func (s *sketch) anywhere() levels.Cell {
	return levels.Cell{Row: s.below(s.Height), Col: s.below(s.Width)}
}

// at returns a cell's letter, or 0 off the grid.
func (s *sketch) at(c levels.Cell) byte {
	if c.Row < 0 || c.Row >= s.Height || c.Col < 0 || c.Col >= s.Width {
		return 0
	}
	return s.cells[c.Row*s.Width+c.Col]
}

func (s *sketch) set(c levels.Cell, letter byte) {
	if s.at(c) != 0 {
		s.cells[c.Row*s.Width+c.Col] = letter
	}
}

func (s *sketch) rows() []string {
	rows := make([]string, 0, s.Height)
	for row := range slices.Chunk(s.cells, s.Width) {
		rows = append(rows, string(row))
	}
	return rows
}

// river winds unbroken from one edge to the opposite one, within one of several
// lanes. It widens and narrows, so that it matters where a wire crosses.
func (s *sketch) river(down bool, lane, lanes int) {
	length, breadth := s.Height, s.Width
	if !down {
		length, breadth = breadth, length
	}
	left, right := lane*breadth/lanes+1, (lane+1)*breadth/lanes-2
	right = max(left, right)
	x := s.between((3*left+right)/4, (left+3*right+3)/4)
	drift, widening := s.between(-1, 1), s.below(2)
	for y := range length {
		switch {
		case s.below(3) > 0:
		case drift != 0:
			drift = 0 // a bend eases out before it turns back
		default:
			drift = 2*s.below(2) - 1
		}
		if s.below(3) == 0 {
			widening = 1 - widening
		}
		next := min(max(x+drift, left), right)
		if next != x+drift {
			drift = -drift
		}
		last := max(x, next)
		if breadth >= 8 && next == x && x < right {
			last += widening
		}
		for across := min(x, next); across <= last; across++ {
			if down {
				s.set(levels.Cell{Row: y, Col: across}, levels.River)
			} else {
				s.set(levels.Cell{Row: across, Col: y}, levels.River)
			}
		}
		x = next
	}
}

// hill grows a rounded patch on open ground. A cell that touches it on more
// sides is listed more often, so hollows fill first.
func (s *sketch) hill(size int) {
	edge := []levels.Cell{s.anywhere()}
	for size > 0 && len(edge) > 0 {
		i := min(s.below(len(edge)), s.below(len(edge))) // older cells lie nearer the middle
		c := edge[i]
		edge = slices.Delete(edge, i, i+1)
		if s.at(c) == levels.Open {
			s.set(c, levels.Hill)
			around := c.Neighbors()
			edge = append(edge, around[:]...)
			size--
		}
	}
}

// wall tries to build a straight wall, perhaps with a corner or a gate. It keeps
// clear of rivers and other walls and meets the border at most once, so that it
// never closes anything in.
func (s *sketch) wall() bool {
	longest := max(min(max(s.Width, s.Height)*2/3, 10), 2)
	heading := s.below(4)
	path := []levels.Cell{s.anywhere()}
	extend := func(n int) {
		for range n {
			path = append(path, path[len(path)-1].Neighbors()[heading])
		}
	}
	extend(s.between(min(3, longest), longest) - 1)
	if len(path) >= 5 && s.below(3) == 0 {
		gate := s.between(2, len(path)-3)
		path = slices.Delete(path, gate, gate+1)
	} else if s.below(2) == 0 {
		heading = (heading + 1 + 2*s.below(2)) % 4
		extend(s.between(min(2, longest/2), longest/2))
	}
	onBorder := 0
	for _, c := range path {
		if s.at(c) == 0 || s.at(c) == levels.River || s.near(c, levels.Blocked) {
			return false
		}
		if s.near(c, 0) {
			onBorder++
		}
	}
	if onBorder > 1 {
		return false
	}
	for _, c := range path {
		s.set(c, levels.Blocked)
	}
	return true
}

// near reports whether a letter is in the 3 by 3 square around a cell.
func (s *sketch) near(c levels.Cell, letter byte) bool {
	for i := range 9 {
		if s.at(levels.Cell{Row: c.Row + i/3 - 1, Col: c.Col + i%3 - 1}) == letter {
			return true
		}
	}
	return false
}

// settle puts the plant and the buildings on open ground, and reports whether
// there was room. Each takes the loneliest of a few cells, which spreads them
// without lining them up.
func (s *sketch) settle(buildings, choices int) bool {
	var free, taken []levels.Cell
	for i, letter := range s.cells {
		if letter == levels.Open {
			free = append(free, levels.Cell{Row: i / s.Width, Col: i % s.Width})
		}
	}
	if len(free) <= buildings {
		return false
	}
	for range buildings + 1 {
		best, bestRoom := 0, -1
		for range choices {
			i := s.below(len(free))
			room := len(s.cells)
			for _, other := range taken {
				room = min(room, distance(free[i], other))
			}
			if room > bestRoom {
				best, bestRoom = i, room
			}
		}
		taken = append(taken, free[best])
		s.set(free[best], levels.Building)
		free[best], free = free[len(free)-1], free[:len(free)-1]
	}
	s.set(taken[0], levels.Plant)
	return true
}

func distance(a, b levels.Cell) int {
	return max(a.Row-b.Row, b.Row-a.Row) + max(a.Col-b.Col, b.Col-a.Col)
}

// has returns the features that are on the grid.
func (s *sketch) has() Terrain {
	var features Terrain
	for i, letter := range []byte{levels.River, levels.Hill, levels.Blocked} {
		if bytes.IndexByte(s.cells, letter) >= 0 {
			features |= 1 << i
		}
	}
	return features
}

// name makes up a place name that suits the landscape.
func (s *sketch) name() string {
	firsts := []string{
		"Alder", "Amber", "Aspen", "Badger", "Barley", "Birch", "Bramble", "Cedar", "Clover", "Copper", "Curlew", "Elm",
		"Falcon", "Fern", "Flint", "Foxglove", "Gorse", "Hawthorn", "Heron", "Juniper", "Kestrel", "Lantern", "Larch", "Maple",
		"Nettle", "Otter", "Owl", "Pebble", "Plover", "Poplar", "Raven", "Sorrel", "Sparrow", "Thistle", "Willow", "Yarrow",
	}
	var places []string
	for i, fitting := range [][]string{
		{"Ford", "Brook", "Bend", "Crossing", "Banks"}, {"Ridge", "Downs", "Heights", "Rise", "Fell"}, {"Gate", "Yard", "Keep", "Court", "Ruins"},
	} {
		if s.has()&(1<<i) != 0 {
			places = append(places, fitting...)
		}
	}
	if places == nil {
		places = []string{"Fields", "Meadow", "Common", "Plain", "Green"}
	}
	return firsts[s.below(len(firsts))] + " " + places[s.below(len(places))]
}
