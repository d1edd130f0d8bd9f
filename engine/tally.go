package engine

import (
	"slices"

	"github.com/gridwright/gridwright/maps"
)

// A state keeps in its cells all that only some rules need: counters, the owners of items and
// connections, and how often each choice was made. A copy takes as many as the rules use.

// tally is a compiled [maps.Counter].
type tally struct {
	source *maps.Counter
	// first is its first cell. It has cells of them, one for each combination of the things that it is kept for.
	first, cells int
	keptFor      []thing
	// stride is the number of things of the last kind, by which a thing of the first counts if there are two.
	stride int
}

func (t *tally) cell(rs *Ruleset, about subject) int {
	at := 0
	for _, of := range t.keptFor {
		at = at*t.stride + rs.atHand(of, about)
	}
	return t.first + at
}

// numberOf returns how many things of a kind the game has.
func (rs *Ruleset) numberOf(of thing) int {
	switch of {
	case thingPlayer:
		return rs.seats
	case thingOther:
		return rs.seats + 1
	case thingPlant:
		return int(rs.lastCard) + 1
	case thingCity:
		return len(rs.Map().Cities)
	case thingRegion:
		return max(1, len(rs.Map().Regions))
	case thingConnection:
		return len(rs.Map().Connections)
	}
	return rs.fuels
}

// span is some cells in a row.
type span struct{ first, end int }

// resetCells puts back those cells that start anew with each round.
func (s *State) resetCells() {
	for _, r := range s.rs.roundCells {
		copy(s.cells[r.first:r.end], s.rs.startCells[r.first:r.end])
		s.changed, s.touched = s.changed|changeCells|changeOwnCells, 1<<s.rs.players-1
	}
}

// setCounter reports whether the value, within the counter's bounds, is a new one.
func (s *State) setCounter(t *tally, about subject, value int) bool {
	cell, value := t.cell(s.rs, about), min(max(value, t.source.Min), t.source.Max)
	if t.change() == changeCells || int(s.cells[cell]) == value {
		return s.setCell(cell, value)
	}
	if !slices.Contains(t.keptFor, thingPlayer) {
		about.seat = max(0, s.holder(about.plant))
	}
	s.cells[cell], s.unsettled = int32(value), true
	s.touch(changeOwnCells, about.seat)
	return true
}

// change returns the kind of change that setting the counter is.
func (t *tally) change() change {
	if slices.Contains(t.keptFor, thingPlayer) || slices.Contains(t.keptFor, thingPlant) {
		return changeOwnCells
	}
	return changeCells
}

func (s *State) setCell(cell, value int) bool {
	if int(s.cells[cell]) == value {
		return false
	}
	s.cells[cell] = int32(value)
	s.changed |= changeCells
	s.unsettled = true
	return true
}

// Counter returns the value of a counter, given as an index into [maps.Rules.Counters]. It takes a seat, a
// [PlantID] or an index for each thing that the counter is kept for, in the order of [maps.Counter.For].
func (s *State) Counter(counter int, things ...int) int {
	t, at := &s.rs.tallies[counter], 0
	for i := range t.keptFor {
		at = at*t.stride + things[i]
	}
	return int(s.cells[t.first+at])
}

// ConnectionOwner returns the seat that owns a connection, or [None].
func (s *State) ConnectionOwner(connection int) int {
	if s.rs.ownerCells == None {
		return None
	}
	return int(s.cells[s.rs.ownerCells+connection]) - 1
}
