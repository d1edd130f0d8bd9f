package narrow

import "math/bits"

// shape is how a forest of arcs meets a bag, whose nodes are numbered by position.
type shape struct {
	// fed marks the nodes that an arc of the forest enters, and entries those
	// where one of its trees begins, which the rest of the tree must feed.
	fed, entries uint32
	// entry holds the beginning of each fed node's tree, and is 0 elsewhere.
	entry [MaxWidth]uint8
}

// state is the cheapest known forest of a shape.
type state struct {
	shape
	cost int64
	// excess is how far any tree with this forest must lie above the moats' bound.
	excess int64
	origin
}

// origin names the two parts of a forest. Each is an arc, a place in the history, or nothing.
type origin struct{ a, b int32 }

const nothing = -1

func first(set uint32) uint8 { return uint8(bits.TrailingZeros32(set)) % MaxWidth }

// unite makes s the shape of two forests together, which must feed different
// nodes. It reports false if they close a cycle.
func (s *shape) unite(a, b *shape) bool {
	*s = *a
	s.fed |= b.fed
	s.entries = (a.entries | b.entries) &^ s.fed
	for set := b.fed; set != 0; set &= set - 1 {
		s.entry[first(set)] = b.entry[first(set)]
	}
	if (a.entries|b.entries)&s.fed == 0 {
		return true
	}
	for set := s.fed; set != 0; set &= set - 1 {
		v := first(set)
		for passed := uint32(0); s.fed>>s.entry[v]&1 != 0; {
			up := s.entry[v] % MaxWidth
			if passed>>up&1 != 0 {
				return false
			}
			passed, s.entry[v] = passed|1<<up, s.entry[up]
		}
	}
	return true
}

// moved returns the shape with each position i renumbered to to[i].
func (s *shape) moved(to *[MaxWidth]uint8) (next shape) {
	for set := s.fed; set != 0; set &= set - 1 {
		v := to[first(set)]
		next.fed, next.entry[v] = next.fed|1<<v, to[s.entry[first(set)]]
	}
	for set := s.entries; set != 0; set &= set - 1 {
		next.entries |= 1 << to[first(set)]
	}
	return next
}

func (s *shape) hash() uint32 {
	const odd = 0x9e3779b97f4a7c15
	hash := uint64(s.fed)<<32 | uint64(s.entries)
	for set := s.fed; set != 0; set &= set - 1 {
		hash = bits.RotateLeft64(hash*odd, 29) + uint64(s.entry[first(set)])
	}
	return uint32(hash * odd >> 32)
}

// table collects states, at most one of each shape.
type table struct {
	states []state
	slots  []int32 // index + 1, or 0
}

// index makes room to look up about the given number of states.
func (t *table) index(room int) {
	size := 4 << bits.Len(uint(room))
	t.slots = append(t.slots[:0], make([]int32, size)...)
	for i := range t.states {
		*t.slot(&t.states[i].shape) = int32(i + 1)
	}
}

func (t *table) slot(s *shape) *int32 {
	for at := s.hash(); ; at++ {
		slot := &t.slots[at&uint32(len(t.slots)-1)]
		if *slot == 0 || t.states[*slot-1].shape == *s {
			return slot
		}
	}
}
