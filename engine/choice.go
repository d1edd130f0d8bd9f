package engine

import (
	"slices"

	"github.com/gridwright/gridwright/maps"
)

// choice is a compiled [maps.Choice].
type choice struct {
	source *maps.Choice
	// phases has a bit for each in whose turns it is open.
	phases uint8
	target *group
	when   *condition
	price  *amount
	effect trigger
	// roundCells and gameCells are the first of a cell for each seat, which counts how often it has made the choice.
	roundCells, gameCells int
}

// HasChoices reports whether any game by these rules can have a [Choose].
func (rs *Ruleset) HasChoices() bool { return len(rs.choices) > 0 }

// Choices returns the number of choices, including those that actions ask about and those that attach an item.
func (rs *Ruleset) Choices() int { return len(rs.choices) }

// Choice returns a choice as it is written.
func (rs *Ruleset) Choice(choice int) *maps.Choice { return rs.choices[choice].source }

// IsCertain reports whether making a choice plainly neither calls on chance nor depends on a hidden card.
// A copy of the game then needs no [State.Reshuffle] before the choice is tried on it.
func (rs *Ruleset) IsCertain(choice int) bool {
	c := &rs.choices[choice]
	for i := range c.effect.do {
		a := &c.effect.do[i]
		if a.kind != actPay && a.kind != actSet && a.kind != actGiveFuel || a.forEach != nil {
			return false
		}
	}
	settles := slices.ContainsFunc(rs.heard[:], func(heard uint32) bool { return heard&(1<<onSettle) != 0 })
	return c.phases != 0 && !c.source.EndsTurn && !settles && !rs.countsHidden
}

// offered says why the seat to move cannot make a choice now, whatever its target, or else what is at hand for it.
func (s *State) offered(index int) (subject, refusal) {
	c, about := &s.rs.choices[index], subject{seat: s.turn}
	switch {
	case s.decision == DecideChoice && slices.Contains(s.pause.open.choices, index):
		about = s.pause.open.about
	case c.phases&(1<<s.phase) == 0 || !s.decision.isTurn():
		return about, choiceClosed
	case c.source.AtStart && (s.thisTurn > 0 || s.decision == DecideRun && s.ran != 0):
		return about, choiceTooLate
	case c.source.EndsTurn && s.checkPass() != allowed:
		return about, s.checkPass()
	}
	usedUp := func(first, most int) bool { return most != None && int(s.cells[first+s.turn]) >= most }
	if usedUp(c.roundCells, c.source.PerRound) || usedUp(c.gameCells, c.source.PerGame) {
		return about, choiceUsedUp
	}
	return about, allowed
}

// terms returns what is at hand once a target is picked, and the price.
func (s *State) terms(c *choice, about subject, target int) (subject, int) {
	if c.target != nil {
		about = s.bind(c.target, about, target)
	}
	return about, min(max(s.eval(c.price, about), 0), mostMoney)
}

func (s *State) checkTerms(c *choice, about subject, target int) refusal {
	switch about, price := s.terms(c, about, target); {
	case !s.holds(c.when, about):
		return choiceBarred
	case price > s.players[s.turn].money:
		return tooDear
	}
	return allowed
}

func (s *State) checkChoose(m Move) refusal {
	if m.Kind != MoveChoose || m.Choice() >= len(s.rs.choices) {
		return noSuchThing
	}
	c := &s.rs.choices[m.Choice()]
	about, why := s.offered(m.Choice())
	switch {
	case why != allowed:
		return why
	case c.target == nil && m.Target() != 0, c.target != nil && !s.includes(c.target, about, m.Target()):
		return wrongTarget
	default:
		return s.checkTerms(c, about, m.Target())
	}
}

// AppendChoices appends to buf every legal [Choose], as [State.LegalMoves] does.
func (s *State) AppendChoices(buf []Move) []Move {
	s.eachChoice(func(m Move) bool {
		buf = append(buf, m)
		return true
	})
	return buf
}

func (s *State) canChoose() (can bool) {
	s.eachChoice(func(Move) bool {
		can = true
		return false
	})
	return can
}

// eachChoice passes on each legal [Choose] for as long as yield returns true.
func (s *State) eachChoice(yield func(Move) bool) {
	mark, more := s.scratchUsed, !s.over
	for i := 0; more && i < len(s.rs.choices); i++ {
		c := &s.rs.choices[i]
		about, why := s.offered(i)
		if why != allowed {
			continue
		}
		targets := []int32{0}
		if c.target != nil {
			targets = s.members(c.target, about)
		}
		for _, target := range targets {
			if more && s.checkTerms(c, about, int(target)) == allowed {
				more = yield(Choose(i, int(target)))
			}
		}
		s.scratchUsed = mark
	}
}

// ChoicePrice returns what the seat to move pays for a legal [Choose].
func (s *State) ChoicePrice(m Move) int {
	about, _ := s.offered(m.Choice())
	_, price := s.terms(&s.rs.choices[m.Choice()], about, m.Target())
	return price
}

func (s *State) choose(m Move) {
	c, seat, asked := &s.rs.choices[m.Choice()], s.turn, s.decision == DecideChoice
	about, _ := s.offered(m.Choice())
	about, price := s.terms(c, about, m.Target())
	s.credit(seat, -price)
	s.cells[c.roundCells+seat]++
	s.cells[c.gameCells+seat]++
	s.perform(&c.effect, about)
	s.count(c.effect.counter)
	s.settleIfNeeded()
	switch {
	case s.over:
	case asked:
		s.answered()
	case c.source.EndsTurn:
		s.pass()
	}
}
