package engine

import "math/bits"

// PlantID is a card of a [Ruleset]. IDs rise with the plants' numbers, so they
// compare as the plants do, and the Step 3 card has the highest.
type PlantID uint8

// NoPlant stands for no card.
const NoPlant PlantID = 255

// plantSet is a set of cards.
type plantSet [4]uint64

func (s *plantSet) has(p PlantID) bool { return s[p>>6]&(1<<(p&63)) != 0 }
func (s *plantSet) add(p PlantID)      { s[p>>6] |= 1 << (p & 63) }
func (s *plantSet) remove(p PlantID)   { s[p>>6] &^= 1 << (p & 63) }

func (s plantSet) and(t plantSet) plantSet {
	return plantSet{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]}
}

func (s plantSet) or(t plantSet) plantSet {
	return plantSet{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]}
}

func (s plantSet) without(t plantSet) plantSet {
	return plantSet{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2], s[3] &^ t[3]}
}

func (s plantSet) empty() bool { return s[0]|s[1]|s[2]|s[3] == 0 }

func (s plantSet) count() int {
	return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) + bits.OnesCount64(s[2]) + bits.OnesCount64(s[3])
}

// list appends the cards to buf in ascending order.
func (s plantSet) list(buf []PlantID) []PlantID {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			buf = append(buf, PlantID(i<<6+bits.TrailingZeros64(word)))
		}
	}
	return buf
}

// nth returns the card with n lower ones in the set, or NoPlant.
func (s plantSet) nth(n int) PlantID {
	for i, word := range s {
		if size := bits.OnesCount64(word); n >= size {
			n -= size
			continue
		}
		for range n {
			word &= word - 1
		}
		return PlantID(i<<6 + bits.TrailingZeros64(word))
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

func setOf(cards []PlantID) (s plantSet) {
	// Most games have no more than 64 cards, and one word stays in a register.
	var low uint64
	var all PlantID
	for _, p := range cards {
		low, all = low|lowBit[p], all|p
	}
	if s[0] = low; all >= 64 {
		for _, p := range cards {
			s.add(p)
		}
	}
	return s
}

// cardBuffer has room for a list of every card, and can live on the stack.
type cardBuffer [256]PlantID
