package engine

import "math/bits"

// PlantID is a card of a [Ruleset]. IDs rise with the plants' numbers, so they
// compare as the plants do, and the Step 3 card has the highest.
type PlantID uint8

// NoPlant stands for no card.
const NoPlant PlantID = 255

// plantSet is a set of cards, 64 to a word. Go keeps a struct in registers, but not an array.
type plantSet struct{ a, b, c, d uint64 }

// word returns the word that holds a card. Most games have no more than 64 cards.
func (s *plantSet) word(p PlantID) *uint64 {
	switch {
	case p < 64:
		return &s.a
	case p < 128:
		return &s.b
	case p < 192:
		return &s.c
	}
	return &s.d
}

func (s *plantSet) has(p PlantID) bool { return *s.word(p)&(1<<(p&63)) != 0 }
func (s *plantSet) add(p PlantID)      { *s.word(p) |= 1 << (p & 63) }
func (s *plantSet) remove(p PlantID)   { *s.word(p) &^= 1 << (p & 63) }

func (s plantSet) and(t plantSet) plantSet {
	return plantSet{s.a & t.a, s.b & t.b, s.c & t.c, s.d & t.d}
}

func (s plantSet) or(t plantSet) plantSet {
	return plantSet{s.a | t.a, s.b | t.b, s.c | t.c, s.d | t.d}
}

func (s plantSet) without(t plantSet) plantSet {
	return plantSet{s.a &^ t.a, s.b &^ t.b, s.c &^ t.c, s.d &^ t.d}
}

func (s plantSet) empty() bool { return s.a|s.b|s.c|s.d == 0 }

func (s plantSet) count() int {
	if s.b|s.c|s.d == 0 {
		return bits.OnesCount64(s.a)
	}
	return bits.OnesCount64(s.a) + bits.OnesCount64(s.b) + bits.OnesCount64(s.c) + bits.OnesCount64(s.d)
}

// shifted drops the lowest 64 cards, and moves the others down.
func (s plantSet) shifted() plantSet { return plantSet{s.b, s.c, s.d, 0} }

// list appends the cards to buf in ascending order.
func (s plantSet) list(buf []PlantID) []PlantID {
	for first := 0; !s.empty(); first, s = first+64, s.shifted() {
		for word := s.a; word != 0; word &= word - 1 {
			buf = append(buf, PlantID(first+bits.TrailingZeros64(word)))
		}
	}
	return buf
}

// nth returns the card with n lower ones in the set, or NoPlant.
func (s plantSet) nth(n int) PlantID {
	for first := 0; !s.empty(); first, s = first+64, s.shifted() {
		word := s.a
		size := bits.OnesCount64(word)
		if n >= size {
			n -= size
			continue
		}
		for range n {
			word &= word - 1
		}
		return PlantID(first + bits.TrailingZeros64(word))
	}
	return NoPlant
}

// lowBit is the first word of the set of each card.
var lowBit = func() (table [256]uint64) {
	for p := range 64 {
		table[p] = 1 << p
	}
	return table
}()

func setOf(cards []PlantID) plantSet {
	var low uint64
	var all PlantID
	for _, p := range cards {
		low, all = low|lowBit[p], all|p
	}
	if all < 64 {
		return plantSet{a: low}
	}
	var s plantSet
	for _, p := range cards {
		s.add(p)
	}
	return s
}

// cardBuffer has room for a list of every card, and can live on the stack.
type cardBuffer [256]PlantID
