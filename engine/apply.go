package engine

import "errors"

// Legal reports whether the seat to move may make a move.
func (s *State) Legal(m Move) bool { return s.check(m) == allowed }

// Apply makes a move and plays on to the next decision. If the move is not
// legal, it changes nothing and says why.
func (s *State) Apply(m Move) error {
	if why := s.check(m); why != allowed {
		return errors.New(s.explain(why, m))
	}
	s.apply(m)
	return nil
}

// ApplyUnchecked is [State.Apply] for a move that is known to be legal. Any other
// move may panic or leave the game in disorder.
func (s *State) ApplyUnchecked(m Move) { s.apply(m) }

func (s *State) check(m Move) refusal {
	switch {
	case s.over:
		return gameOver
	case m.Kind == MovePass:
		return s.checkPass()
	case m.Kind >= MoveChoose:
		return s.checkChoose(m)
	case m.Kind.Answers() != s.decision:
		return wrongDecision
	}
	switch m.Kind {
	case MoveOffer:
		return s.checkOffer(m.Plant, int(m.Amount))
	case MoveBid:
		return s.checkBid(int(m.Amount))
	case MoveScrap:
		return s.checkScrap(m.Plant, m.Tokens())
	case MoveBuy:
		return s.checkBuy(m.Market(), m.Fuel())
	case MoveBuild, MoveStart:
		return s.checkBuild(m.City(), m.Kind == MoveStart)
	case MoveRun:
		return s.checkRun(m)
	case MoveMark:
		return s.checkMark(m)
	case MovePlace:
		return s.checkPlace(m.City())
	}
	return s.checkSell()
}

func (s *State) checkPass() refusal {
	switch s.decision {
	case DecideScrap, DecideMark, DecidePlace:
		return wrongDecision
	case DecideChoice:
		if s.pause.open.must {
			return mustChoose
		}
	case DecideOffer:
		if s.mustOffer() {
			return mustBuy
		}
	case DecideRun:
		if s.supplied < s.duty {
			return mustSupply
		}
	}
	return allowed
}

func (s *State) apply(m Move) {
	switch m.Kind {
	case MovePass:
		s.pass()
	case MoveOffer:
		s.offer(m.Plant, int(m.Amount))
	case MoveBid:
		s.bid(int(m.Amount))
	case MoveScrap:
		s.scrap(m.Plant, m.Tokens())
	case MoveBuy:
		s.buy(m.Market(), m.Fuel())
	case MoveBuild, MoveStart:
		s.build(m.City(), m.Kind == MoveStart)
	case MoveSell:
		s.sell()
	case MoveRun:
		s.runPlant(m)
	case MoveMark:
		s.mark(m)
	case MovePlace:
		s.placeByChoice(m.City())
	case MoveChoose:
		s.choose(m)
	}
	if s.rs.lively {
		s.rest()
	}
}

func (s *State) pass() {
	switch s.decision {
	case DecideOffer:
		s.optOut()
	case DecideBid:
		s.dropOut()
	case DecideRun:
		s.collectIncome()
	case DecideChoice:
		s.answered()
	default:
		s.endTurn(s.turn)
	}
}

// endTurn ends the phase for a seat.
func (s *State) endTurn(seat int) {
	s.done |= 1 << uint8(seat)
	if s.rs.lively {
		s.noteBans(seat)
		s.happen(onTurnEnd, subject{seat: seat})
	}
	if !s.nextTurn() {
		s.finishPhase()
	}
}
