package engine

import (
	"slices"

	"github.com/gridwright/gridwright/internal/setting"
)

// pile is a place for cards. Those below maxPiles have no order.
type pile uint8

const (
	pileBox pile = iota
	pileAside
	pileMarket pile = maxPiles + iota
	pileStack
)

// Market returns the plant market in ascending order. Like all slices that a state
// returns, it is valid until the next move and must not be changed.
func (s *State) Market() []PlantID { return s.market[:s.marketSize] }

// Current returns the part of the market that can be bought.
func (s *State) Current() []PlantID {
	plants := s.marketSize
	if plants > 0 && s.market[plants-1] == s.rs.stepCard {
		plants--
	}
	n := min(plants, s.figure(setting.Current))
	if s.set.also != nil && n < plants && s.set.also.has(s.market[n]) {
		n++
	}
	return s.market[:n]
}

// Discounted returns the plant under the discount token, or [NoPlant].
func (s *State) Discounted() PlantID { return s.discount }

// StackSize returns the number of cards in the stack.
func (s *State) StackSize() int { return s.stackSize }

// stackCards returns the stack from the bottom.
func (s *State) stackCards() []PlantID { return s.stack[:s.stackSize] }

func (s *State) pileCards(p pile) plantSet {
	switch p {
	case pileMarket:
		return s.inMarket
	case pileStack:
		return s.inStack
	}
	return s.piles[p]
}

// take lifts a card off a pile that holds it. It is then seen by all.
func (s *State) take(from pile, card PlantID) {
	s.veil[card] = faceUp
	s.unseen.remove(card)
	switch from {
	case pileMarket:
		s.marketSize = removeCard(s.Market(), card)
		s.inMarket.remove(card)
		s.unsettled = true
		if card == s.discount {
			s.discount = NoPlant
		}
	case pileStack:
		s.stackSize = removeCard(s.stackCards(), card)
		s.inStack.remove(card)
	default:
		s.piles[from].remove(card)
	}
}

// removeCard closes up a list over a card that it holds, and returns the new length.
func removeCard(list []PlantID, card PlantID) int {
	i := len(list) - 1
	for list[i] != card {
		i--
	}
	copy(list[i:], list[i+1:])
	return len(list) - 1
}

// insertCard puts a card into the ascending list of all but the last place of list.
func insertCard(list []PlantID, card PlantID) {
	i := len(list) - 1
	for ; i > 0 && list[i-1] > card; i-- {
		list[i] = list[i-1]
	}
	list[i] = card
}

func (s *State) put(to pile, card PlantID, onTop bool) {
	switch to {
	case pileMarket:
		s.marketSize++
		insertCard(s.Market(), card)
		s.inMarket.add(card)
		s.unsettled = true
	case pileStack:
		at := s.stackSize
		if !onTop {
			copy(s.stack[1:], s.stackCards())
			at = 0
		}
		s.stack[at] = card
		s.stackSize++
		s.inStack.add(card)
	default:
		s.piles[to].add(card)
	}
}

// draw brings the next card of the stack to the market, and reports whether there was one.
func (s *State) draw() bool {
	// seen holds the stack cards that have come up, one of which may have gone straight back.
	var seen plantSet
	for !s.over {
		if s.stackSize == 0 {
			s.raise(onStackEmpty, subject{})
		}
		if s.stackSize == 0 || s.marketSize == MaxMarket || s.rs.lastCard > s.rs.stepCard && s.inStack.without(seen).empty() {
			return false
		}
		card := s.topCard(s.inStack.without(seen))
		if card == NoPlant {
			return false
		}
		s.take(pileStack, card)
		switch {
		case card > s.rs.stepCard:
			seen.add(card)
			s.comeUp(card)
		case s.isFake(card, s.inStack):
			s.put(pileBox, card, false)
		case s.discount != NoPlant && card < s.discount:
			// A plant smaller than the discounted one leaves, and takes the token with it.
			s.put(pileBox, card, false)
			s.discount = NoPlant
		default:
			s.arrive(card)
			return true
		}
	}
	return false
}

func (s *State) arrive(card PlantID) {
	s.put(pileMarket, card, false)
	last := s.stackSize == 0
	s.raise(onDrawn, subject{plant: card})
	if card == s.rs.stepCard && !s.bidding && s.inMarket.has(card) {
		s.raise(onStepCard, subject{})
	}
	if last && s.stackSize == 0 {
		s.raise(onStackEmpty, subject{})
	}
}

// isFake reports whether a card is to be boxed because a namesake is still to be drawn.
func (s *State) isFake(card PlantID, undrawn plantSet) bool {
	if !s.rs.deal.fakes || s.rs.plants[card].twins.and(undrawn).empty() {
		return false
	}
	s.count(s.rs.counters.fakes)
	return true
}

// topCard returns the uppermost of some cards of the stack, or what a script says it was.
func (s *State) topCard(among plantSet) PlantID {
	for _, card := range slices.Backward(s.stackCards()) {
		if among.has(card) {
			// Until the stack is shuffled its order is known, and a script must agree.
			if !s.shuffled && s.follow != nil {
				among = setOf([]PlantID{card})
			}
			return s.chanceCard(card, among)
		}
	}
	return NoPlant
}

func (s *State) shuffleStack() {
	shuffle(&s.rng, s.stackCards())
	s.shuffled = true
	s.settled = plantSet{} // the shuffle can bring back any card, before new ones
	for _, card := range s.stackCards() {
		s.veil[card] = veilReshuffled
	}
}

// pileOf returns the pile that holds a card, and whether any does.
func (s *State) pileOf(card PlantID) (pile, bool) {
	for p := range pileStack + 1 {
		if p >= maxPiles && p < pileMarket {
			continue
		}
		cards := s.pileCards(p)
		if cards.has(card) {
			return p, true
		}
	}
	return pileBox, false
}

// lift takes a card from whichever pile holds it, and reports whether one did.
func (s *State) lift(card PlantID) bool {
	from, lies := s.pileOf(card)
	if lies {
		s.take(from, card)
	}
	return lies
}
