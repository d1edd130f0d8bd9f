package engine

import (
	"fmt"
	"slices"
)

// Chance is what luck decided in a game after the deal, in order.
type Chance struct {
	// Draws is every card drawn from the stack or picked at random.
	Draws []PlantID
	// Placed is every city picked at random for a blocker or a house of the Trust.
	Placed []int
	// Rolls is the face of every roll, and the place from 1 of everything picked from a group at random.
	Rolls []int
	// Loose lets a game that follows this go on by its own luck, from where the lists run out or do not fit.
	Loose bool
}

// Record is what a game needs, beyond its moves, to be played again exactly.
type Record struct {
	// Order is the players in the order of round 1.
	Order []int
	// Market and Stack are the cards after the deal, the stack from the top.
	Market, Stack []PlantID
	Chance
}

// ChanceError says that a game cannot follow the [Chance] that it was given.
type ChanceError struct {
	// Index is a place in Placed if Placement is set, in Rolls if Roll is, and else in Draws.
	// It is the length of the list if that has run out.
	Index     int
	Placement bool
	Reason    string
	Roll      bool
}

func (e *ChanceError) Error() string { return e.Reason }

// ChanceUsed returns how many entries of the [Chance] being followed the game has used.
func (s *State) ChanceUsed() (draws, placed int) { return s.drawn, s.placed }

// loosen stops following a loose script unless the next entry of one of its lists fits.
func loosen[T any](s *State, list []T, next int, fits func(T) bool) {
	if s.follow.Loose && (next == len(list) || !fits(list[next])) {
		s.follow = nil
	}
}

// chanceCard returns the card that luck has picked among some, unless a script says otherwise.
func (s *State) chanceCard(card PlantID, among plantSet) PlantID {
	if s.follow != nil {
		loosen(s, s.follow.Draws, s.drawn, among.has)
	}
	if s.follow != nil {
		if s.drawn == len(s.follow.Draws) {
			s.halt(&ChanceError{Index: s.drawn, Reason: "the game draws a card here, and the draws have run out"})
			return NoPlant
		}
		given := s.follow.Draws[s.drawn]
		if !among.has(given) {
			reason := fmt.Sprintf("card %s is not there to be drawn at this moment", s.PlantName(given))
			if among.count() == 1 {
				reason = fmt.Sprintf("the card drawn here is %s, not %s", s.PlantName(card), s.PlantName(given))
			}
			s.halt(&ChanceError{Index: s.drawn, Reason: reason})
			return NoPlant
		}
		card = given
		s.drawn++
	}
	if s.record != nil {
		s.record.Draws = append(s.record.Draws, card)
	}
	return card
}

// chanceCity picks one of some cities, unless a script says which.
func (s *State) chanceCity(among []int) int {
	city := among[s.rng.IntN(len(among))]
	if s.follow != nil {
		loosen(s, s.follow.Placed, s.placed, func(given int) bool { return slices.Contains(among, given) })
	}
	if s.follow != nil {
		if s.placed == len(s.follow.Placed) {
			s.halt(&ChanceError{Index: s.placed, Placement: true, Reason: "the game places a piece here, and the placements have run out"})
			return None
		}
		city = s.follow.Placed[s.placed]
		if !slices.Contains(among, city) {
			s.halt(&ChanceError{Index: s.placed, Placement: true, Reason: "the piece cannot go in this city at this moment"})
			return None
		}
		s.placed++
	}
	if s.record != nil {
		s.record.Placed = append(s.record.Placed, city)
	}
	return city
}

// roll returns one of some faces or, if they are nil, a number from 1 to sides, unless a script says which.
func (s *State) roll(faces []int, sides int) int {
	result := s.rng.IntN(max(sides, 1)) + 1
	if len(faces) > 0 {
		result = faces[result-1]
	}
	fits := func(given int) bool {
		return slices.Contains(faces, given) || len(faces) == 0 && given >= 1 && given <= sides
	}
	if s.follow != nil {
		loosen(s, s.follow.Rolls, s.rolled, fits)
	}
	if s.follow != nil {
		if s.rolled == len(s.follow.Rolls) {
			s.halt(&ChanceError{Index: s.rolled, Roll: true, Reason: "chance decides something here, and the rolls have run out"})
			return result
		}
		given := s.follow.Rolls[s.rolled]
		if !fits(given) {
			s.halt(&ChanceError{Index: s.rolled, Roll: true, Reason: fmt.Sprintf("chance cannot give %d at this moment", given)})
			return result
		}
		result = given
		s.rolled++
	}
	if s.record != nil {
		s.record.Rolls = append(s.record.Rolls, result)
	}
	return result
}
