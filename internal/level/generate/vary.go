package generate

import (
	"bytes"
	"slices"

	"github.com/gridwright/gridwright/levels"
)

// varied returns a copy with one small change that keeps the landscape's features
// and its look, or nil if it finds none.
func (s *sketch) varied(wires, loose []levels.Cell) *sketch {
	const tries = 20
	for range tries {
		next := &sketch{s.Size, slices.Clone(s.cells), s.rng}
		var changed bool
		kind := s.below(10)
		switch {
		case kind < 4 && len(loose) > 0:
			c := loose[s.below(len(loose))]
			changed = next.reshape(c) || next.obstruct(c)
		case kind < 2:
			changed = next.reshape(s.anywhere())
		case kind < 5 && len(wires) > 0:
			changed = next.reshape(s.around(wires[s.below(len(wires))], s.below(3)))
		default:
			changed = next.movePiece()
		}
		if changed && next.has() == s.has() {
			return next
		}
	}
	return nil
}

// around returns a cell within some steps of another, each way.
func (s *sketch) around(c levels.Cell, steps int) levels.Cell {
	return levels.Cell{Row: c.Row + s.between(-steps, steps), Col: c.Col + s.between(-steps, steps)}
}

// movePiece moves the plant or a building to open ground, mostly nearby.
func (s *sketch) movePiece() bool {
	var pieces []levels.Cell
	for i, letter := range s.cells {
		if letter == levels.Plant || letter == levels.Building {
			pieces = append(pieces, levels.Cell{Row: i / s.Width, Col: i % s.Width})
		}
	}
	from, to := pieces[s.below(len(pieces))], s.anywhere()
	if s.below(5) > 0 {
		to = s.around(from, s.between(1, 2))
	}
	if s.at(to) != levels.Open {
		return false
	}
	s.set(to, s.at(from))
	s.set(from, levels.Open)
	return true
}

// reshape grows a neighbouring feature over an open cell, or wears a hill or a
// wall away. It never breaks a river, and never closes ground in.
func (s *sketch) reshape(c levels.Cell) bool {
	around := c.Neighbors()
	own, beside := s.at(c), s.at(around[s.below(4)])
	switch {
	case own == levels.Hill || own == levels.Blocked:
		if beside == levels.Open {
			s.set(c, levels.Open)
		}
		return beside == levels.Open
	case own != levels.Open:
		return false
	case beside == levels.Hill || beside == levels.River:
		s.set(c, beside)
		return true
	case beside == levels.Blocked:
		s.set(c, beside)
		return s.inOnePiece()
	}
	return false
}

// obstruct puts a lone hill or piece of wall on an open cell.
func (s *sketch) obstruct(c levels.Cell) bool {
	if s.at(c) != levels.Open {
		return false
	}
	s.set(c, []byte{levels.Hill, levels.Blocked}[s.below(2)])
	return s.inOnePiece()
}

// inOnePiece reports whether all the ground can be reached from the plant.
func (s *sketch) inOnePiece() bool {
	left := &sketch{Size: s.Size, cells: slices.Clone(s.cells)}
	plant := bytes.IndexByte(s.cells, levels.Plant)
	for queue := []levels.Cell{{Row: plant / s.Width, Col: plant % s.Width}}; len(queue) > 0; queue = queue[1:] {
		letter := left.at(queue[0])
		if letter != 0 && letter != levels.Blocked {
			left.set(queue[0], levels.Blocked)
			around := queue[0].Neighbors()
			queue = append(queue, around[:]...)
		}
	}
	return bytes.Count(left.cells, []byte{levels.Blocked}) == len(s.cells)
}
