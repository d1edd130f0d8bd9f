package engine

import (
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/internal/setting"
)

// finishPhase closes the present phase and goes on to the next decision.
func (s *State) finishPhase() {
	s.closePhase()
	s.nextPhase()
}

// nextPhase opens phases until one needs a decision or the game is over.
func (s *State) nextPhase() {
	for !s.over && (s.waitingQuestions == 0 || !s.interrupt(withNextPhase)) {
		phase, found := s.upcomingPhase()
		switch {
		case found && s.openPhase(phase):
			return
		case found:
			s.closePhase()
		case s.ending && !s.scored:
			s.scored = true
			s.happen(onGameEnd, subject{})
		case s.ending:
			s.noteScores()
			s.halt(nil)
		case s.round >= MaxRounds:
			s.halt(s.diagnoseStall())
		default:
			s.newRound()
		}
	}
}

func (s *State) upcomingPhase() (Phase, bool) {
	for _, phase := range s.set.round {
		if s.played&(1<<phase) == 0 && (!s.ending || s.set.last&(1<<phase) != 0) {
			return phase, true
		}
	}
	return 0, false
}

func (s *State) newRound() {
	s.round++
	s.played, s.plantsSold, s.housesBuilt, s.work = 0, 0, 0, 0
	s.ranThisRound, s.firedThisRound = slotSet{}, slotSet{}
	s.resetCells()
	for seat := range s.rs.players {
		s.players[seat].purchases = 0
	}
	s.changed |= changeRound
	if s.waiting != 0 {
		s.switchCards(s.waiting, 0)
	}
}

// openPhase starts a phase, and reports whether a player has a decision in it.
func (s *State) openPhase(phase Phase) bool {
	first := s.played == 0
	s.phase, s.done, s.begun, s.place = phase, 0, 0, None
	s.played |= 1 << phase
	s.changed |= changePhase
	s.phaseCount++
	s.startStep(s.nextStep)
	s.bidding = phase == PhaseAuction
	if first && s.hears(onRoundStart) {
		s.happen(onRoundStart, subject{})
	}
	s.happen(onPhaseStart, subject{})
	if phase == PhaseOrder {
		s.reorder()
		return false
	}
	s.queue = s.order
	switch queue := s.queue[:s.rs.seats]; phase {
	case PhaseAuction:
		s.openAuctionPhase()
	case PhaseFuel:
		slices.Reverse(queue)
		s.openFuelPhase()
	case PhaseBuild:
		slices.Reverse(queue)
		s.moveToEnd(queue, func(p *player) bool { return p.FirstCity == FirstCityLast && p.cities == 0 })
	case PhaseSell:
		slices.Reverse(queue)
	}
	if s.modified.has(setting.ModTurn) {
		s.shift(setting.ModTurn, s.queue[:s.rs.seats])
	}
	return s.nextTurn()
}

// passOn ends a turn, and the phase if nobody is left.
func (s *State) passOn() {
	if !s.nextTurn() {
		s.finishPhase()
	}
}

// nextTurn goes round the queue to the next player with something to decide, and
// reports whether there is one.
func (s *State) nextTurn() bool {
	if s.waitingQuestions > 0 && s.interrupt(withNextTurn) {
		return true
	}
	if s.phase == PhaseAuction {
		s.place = None // the first player who has not bought offers again
	}
	for everyone := uint8(1<<s.rs.seats - 1); s.done != everyone && !s.over; {
		s.place++
		if s.place == s.rs.seats {
			s.place = 0
		}
		if seat := s.queue[s.place]; !s.Done(seat) {
			s.thisTurn, s.supplied = 0, 0
			if s.rs.lively {
				s.announceTurn(seat)
			}
			if d := s.beginTurn(seat); d != DecideNothing {
				s.ask(seat, d)
				return true
			}
		}
	}
	return false
}

// announceTurn tells the rules of a player's first turn in a phase.
func (s *State) announceTurn(seat int) {
	if seat < s.rs.players && s.begun&(1<<seat) == 0 && !s.sitsOut(seat) {
		s.begun |= 1 << seat
		s.happen(onTurnStart, subject{seat: seat})
		s.noteBans(seat)
	}
}

// sitsOut reports whether a player has nothing to do in the selling phase.
func (s *State) sitsOut(seat int) bool {
	return s.phase == PhaseSell && s.players[seat].mines == 0 && s.rs.choicePhases&(1<<PhaseSell) == 0
}

// beginTurn returns a seat's decision. A seat that has none acts by itself, or is done.
func (s *State) beginTurn(seat int) Decision {
	p := &s.players[seat]
	switch {
	case seat == s.rs.players && s.phase == PhaseFuel:
		s.trustTakesFuel()
		return DecideNothing
	case seat == s.rs.players || s.sitsOut(seat):
		s.done |= 1 << seat
		return DecideNothing
	case s.phase == PhaseAuction:
		return DecideOffer
	case s.phase == PhaseFuel:
		return DecideFuel
	case s.phase == PhaseSell:
		return DecideSell
	case s.phase == PhaseBureaucracy:
		s.beginRunning(seat)
		return DecideRun
	case p.FirstCity == FirstCityNamed && s.needsMark(seat):
		return DecideMark
	}
	return DecideBuild
}

func (s *State) closePhase() {
	if s.phase == PhaseBureaucracy && !s.ending {
		s.refillMarkets()
		s.happen(onUpdate, subject{})
	}
	s.happen(onPhaseEnd, subject{})
	if s.phase == PhaseAuction {
		s.bidding, s.discount = false, NoPlant
		if s.inMarket.has(s.rs.stepCard) {
			s.happen(onStepCard, subject{})
		}
	}
	if s.phase == PhaseBuild && (s.ender != nil || s.largest(towardEnd, noting) >= s.figure(setting.End)) || s.cutShort {
		s.reachEnd()
	}
}

// reachEnd settles what each player can supply. A game that ends after Bureaucracy goes by what they did supply.
func (s *State) reachEnd() {
	for seat := 0; seat < s.rs.players && !s.ending && s.phase != PhaseBureaucracy; seat++ {
		s.players[seat].powered = s.supplies(seat, s.CanPower(seat), using)
	}
	s.ending = true
	if s.cutShort {
		s.played = 1<<phaseCount - 1
	}
}

// noteScores counts the modifiers that bear on the result.
func (s *State) noteScores() {
	for seat := 0; seat < s.rs.players && s.modified&(1<<setting.ModScore|1<<setting.ModTieBreak) != 0; seat++ {
		s.modify(setting.ModScore, s.players[seat].powered, subject{seat: seat}, using)
		s.tieBreak(seat, using)
	}
}

// Powered returns the cities that a seat supplied in its last Bureaucracy or, once
// the last building phase is over, the cities that count for its result.
func (s *State) Powered(seat int) int { return s.players[seat].powered }

// Winner returns the seat that has the highest [State.Score], then the most money or what
// the rules put in its place, then the most cities, then is first in order. It is [None] unless the game has reached its end.
func (s *State) Winner() int {
	if !s.over || s.fault != nil {
		return None
	}
	score := func(seat int) [3]int { return [3]int{s.Score(seat), s.tieBreak(seat, asking), s.players[seat].cities} }
	best := s.playerAt(0)
	for place := 1; place < s.rs.players; place++ {
		seat := s.playerAt(place)
		own, lead := score(seat), score(best)
		if slices.Compare(own[:], lead[:]) > 0 {
			best = seat
		}
	}
	return best
}

// diagnoseStall says why a game has not ended by the last round allowed.
func (s *State) diagnoseStall() *Stall {
	limits := &s.rs.rules.Limits
	cheapest, richest := None, 0
	for seat := range s.rs.players {
		if _, cost := s.CheapestBuild(seat); cost != None && (cheapest == None || cost < cheapest) {
			cheapest, richest = cost, s.players[seat].money
		}
	}
	var why string
	switch {
	case limits.Houses.V < s.figure(setting.End):
		why = fmt.Sprintf("a player has only %d houses", limits.Houses.V)
	case cheapest == None && s.step < len(s.rs.steps):
		why = fmt.Sprintf("no player can reach a free house space, and Step %d never came", s.step+1)
	case cheapest == None:
		why = fmt.Sprintf("no player can reach a free house space in this zone of %d cities", len(s.arena.zone.Cities))
	case cheapest > richest:
		why = fmt.Sprintf("the cheapest house left costs %d, and its builder has %d", cheapest, richest)
	default:
		why = "the players could build on, but do not"
	}
	return &Stall{
		Cause: fmt.Sprintf("after %d rounds the largest network has %d of the %d cities that end the game: %s", s.round, s.mostCities, s.figure(setting.End), why),
		Node:  limits.End.Node,
	}
}
