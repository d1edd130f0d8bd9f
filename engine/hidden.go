package engine

import "slices"

// veil is what the players know about where a face-down card lies. Cards with
// the same veil were shuffled together.
type veil uint8

const (
	faceUp    veil = iota // its place is known
	veilBoxed             // removed unseen
	veilSpare
	veilReshuffled
	veilBand  // and the next few, for each band of the stack
	veilCount = veilBand + maxBands
)

// Reshuffle deals anew everything that the players cannot know: which plants
// were removed unseen, the order of the shuffled parts of the stack, and all
// future luck. What they have seen stays, such as cards put under the stack and
// the back of the top card. A bot that looks ahead on a reshuffled copy learns
// nothing that a player could not.
func (s *State) Reshuffle(seed uint64) {
	s.rng, s.follow = Rand(seed), nil
	// places is the veil at each position of the stack, which stays as it is.
	var places [len(s.stack)]veil
	for i, card := range s.stackCards() {
		places[i] = s.veil[card]
	}
	topIsPlug := s.stackSize > 0 && s.rs.deal.plug.has(s.stack[s.stackSize-1])
	s.exchangeUnseen()

	var cards [veilCount]plantSet
	var buffer cardBuffer
	for _, card := range s.inStack.or(s.unseen).list(buffer[:0]) {
		cards[s.veil[card]].add(card)
	}
	s.piles[pileBox] = s.piles[pileBox].without(s.unseen).or(cards[veilBoxed])
	for i := s.stackSize - 1; i >= 0; i-- {
		if places[i] == faceUp {
			continue
		}
		among := cards[places[i]]
		if i == s.stackSize-1 {
			among = among.without(s.rs.deal.plug)
			if topIsPlug {
				among = cards[places[i]].and(s.rs.deal.plug)
			}
		}
		s.stack[i] = among.nth(s.rng.IntN(among.count()))
		cards[places[i]].remove(s.stack[i])
	}
	s.inStack = setOf(s.stackCards())
}

// exchangeUnseen swaps the veils of cards that nobody could tell apart: those of
// one band and back. Where equal numbers are fakes, a pair moves as one.
func (s *State) exchangeUnseen() {
	singles, pairs := s.unseen, plantSet{}
	var buffer cardBuffer
	if s.rs.deal.fakes {
		for _, card := range singles.list(buffer[:0]) {
			twins := s.rs.plants[card].twins.and(singles)
			twin := twins.nth(0)
			if twins.count() == 1 && card < twin && s.veil[card] == s.veil[twin] && s.rs.deal.plug.has(card) == s.rs.deal.plug.has(twin) {
				pairs.add(card)
				singles.remove(card)
				singles.remove(twin)
			}
		}
	}
	for _, band := range s.rs.deal.bands[:len(s.rs.rules.Setup.Stack)] {
		for _, alike := range [...]plantSet{band.and(s.rs.deal.plug), band.without(s.rs.deal.plug)} {
			s.shuffleVeils(singles.and(alike).list(buffer[:0]))
			s.shuffleVeils(pairs.and(alike).list(buffer[:0]))
		}
	}
	for _, card := range pairs.list(buffer[:0]) {
		s.veil[s.rs.plants[card].twins.and(s.unseen).without(singles).nth(0)] = s.veil[card]
	}
}

func (s *State) shuffleVeils(cards []PlantID) {
	var buffer [len(s.veil)]veil
	veils := buffer[:len(cards)]
	for i, card := range cards {
		veils[i] = s.veil[card]
	}
	// Sorting first makes the outcome independent of the true arrangement.
	slices.Sort(veils)
	shuffle(&s.rng, veils)
	for i, card := range cards {
		s.veil[card] = veils[i]
	}
}
