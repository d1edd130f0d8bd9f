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
	for !s.over {
		phase, found := s.upcomingPhase()
		switch {
		case found && s.openPhase(phase):
			return
		case found:
			s.closePhase()
		case s.ending:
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
	if s.waiting != 0 {
		s.switchCards(s.waiting, 0)
	}
}

// openPhase starts a phase, and reports whether a player has a decision in it.
func (s *State) openPhase(phase Phase) bool {
	s.phase, s.done, s.place = phase, 0, None
	s.played |= 1 << phase
	s.phaseCount++
	s.startStep(s.nextStep)
	s.bidding = phase == PhaseAuction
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
	if s.phase == PhaseAuction {
		s.place = None // the first player who has not bought offers again
	}
	for everyone := uint8(1<<s.rs.seats - 1); s.done != everyone && !s.over; {
		if s.place++; s.place == s.rs.seats {
			s.place = 0
		}
		if seat := s.queue[s.place]; !s.Done(seat) {
			s.thisTurn = 0
			if d := s.beginTurn(seat); d != DecideNothing {
				s.ask(seat, d)
				return true
			}
		}
	}
	return false
}

// beginTurn returns a seat's decision. A seat that has none acts by itself, or is done.
func (s *State) beginTurn(seat int) Decision {
	p := &s.players[seat]
	switch {
	case seat == s.rs.players && s.phase == PhaseFuel:
		s.trustTakesFuel()
		return DecideNothing
	case seat == s.rs.players || s.phase == PhaseSell && p.mines == 0:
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
	switch s.phase {
	case PhaseAuction:
		s.bidding, s.discount = false, NoPlant
		if s.inMarket.has(s.rs.stepCard) {
			s.happen(onStepCard, subject{})
		}
	case PhaseBuild:
		if s.mostCities >= s.figure(setting.End) {
			s.ending = true
			for seat := range s.rs.players {
				s.players[seat].powered = min(s.CanPower(seat), s.players[seat].cities)
			}
		}
	}
}

// reorder sets the player order: most cities first, then the highest plant. Ties keep their order.
func (s *State) reorder() {
	order := s.order[:s.rs.seats]
	if trust := s.rs.Trust(); trust != None {
		at := slices.Index(order, trust)
		copy(order[at:], order[at+1:])
	}
	players := order[:s.rs.players]
	for i, seat := range players {
		for rank := s.players[seat].rank(); i > 0 && s.players[players[i-1]].rank() < rank; i-- {
			players[i] = players[i-1]
		}
		players[i] = seat
	}
	if trust := s.rs.Trust(); trust != None {
		at := min(max(s.figure(setting.TrustPlace), 1)-1, s.rs.players)
		copy(order[at+1:], order[at:])
		order[at] = trust
	}
}

// rank is higher for a player who comes earlier in the order.
func (p *player) rank() int {
	rank := p.cities << 9
	if p.held > 0 {
		rank += int(p.plants[p.held-1]) + 1
	}
	if !p.AlwaysLast {
		rank += (MaxCities + 1) << 9
	}
	return rank
}

// moveToEnd puts some seats behind the others, and keeps the order within both groups.
func (s *State) moveToEnd(seats []int, late func(*player) bool) {
	end := len(seats)
	for i, seat := range slices.Backward(seats) {
		if late(&s.players[seat]) {
			end--
			copy(seats[i:end], seats[i+1:])
			seats[end] = seat
		}
	}
}

// playerAt returns the seat at a place in the order of the players alone.
func (s *State) playerAt(place int) int {
	if at := slices.Index(s.Order(), s.rs.players); at >= 0 && at <= place {
		place++
	}
	return s.order[place]
}

// Powered returns the cities that a seat supplied in its last Bureaucracy or, once
// the last building phase is over, the cities that count for its result.
func (s *State) Powered(seat int) int { return s.players[seat].powered }

// Winner returns the seat that can power the most cities, then has the most money,
// then the most cities, then is first in order. It is [None] unless the game has reached its end.
func (s *State) Winner() int {
	if !s.over || s.fault != nil {
		return None
	}
	score := func(seat int) []int {
		p := &s.players[seat]
		return []int{p.powered, p.money, p.cities}
	}
	best := s.playerAt(0)
	for place := 1; place < s.rs.players; place++ {
		if seat := s.playerAt(place); slices.Compare(score(seat), score(best)) > 0 {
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
