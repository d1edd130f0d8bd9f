package engine

import "fmt"

// A rule can ask a player something, or put an item up for auction, at any moment. The question waits
// until the game next comes to rest, and play goes on from there once every question is answered.

// question is some choices to put to the player at hand or, if it has none, the auction of the item at hand.
type question struct {
	choices []int
	must    bool
	about   subject
}

const mostQuestions = 64

// resumption is where play goes on after the questions.
type resumption uint8

const (
	withSameDecision resumption = iota
	withNextTurn
	withNextPhase
)

// interruption is the questions that wait, and the play that waits for them.
type interruption struct {
	questions [mostQuestions]question
	suspension
}

// suspension is the question that is being answered, and where play was.
type suspension struct {
	open     question
	resume   resumption
	turn     int
	decision Decision
	auction  auction
}

func (s *State) enqueue(t *trigger, q question) {
	if s.waitingQuestions == mostQuestions {
		s.stall(t, fmt.Sprintf("leaves more than %d questions and auctions waiting", mostQuestions))
		return
	}
	s.pause.questions[s.waitingQuestions] = q
	s.waitingQuestions++
}

// interrupt puts the first question that somebody can answer, and reports whether there is one.
func (s *State) interrupt(resume resumption) bool {
	p := &s.pause
	p.resume, p.turn, p.decision, p.auction = resume, s.turn, s.decision, s.auction
	if s.nextQuestion() {
		return true
	}
	s.auction = p.auction
	s.ask(p.turn, p.decision)
	return false
}

func (s *State) nextQuestion() bool {
	for p := &s.pause; s.waitingQuestions > 0 && !s.over; {
		p.open = p.questions[0]
		s.waitingQuestions = copy(p.questions[:], p.questions[1:s.waitingQuestions])
		s.catchUp()
		if p.open.choices == nil {
			if s.openItemAuction(p.open.about.plant) {
				return true
			}
			continue
		}
		s.ask(p.open.about.seat, DecideChoice)
		if s.canChoose() {
			return true
		}
	}
	return false
}

// answered goes on after a question.
func (s *State) answered() {
	s.settleIfNeeded()
	if s.nextQuestion() || s.over {
		return
	}
	p := &s.pause
	s.auction = p.auction
	s.ask(p.turn, p.decision)
	switch p.resume {
	case withNextTurn:
		s.passOn()
	case withNextPhase:
		s.nextPhase()
	}
}

// rest does what is due whenever a game by lively rules has reached a decision.
func (s *State) rest() {
	s.catchUp()
	if s.waitingQuestions > 0 && s.decision.isTurn() {
		s.interrupt(withSameDecision)
	}
	s.freshenRoutes()
	if s.decision == DecideRun && s.MustSupply() {
		// The rules may have changed what the player is able to supply.
		able := min(s.supplied+s.CanPower(s.turn), s.Demand(s.turn))
		if s.ran == 0 || able < s.duty {
			s.duty = able
		}
	}
}

// isTurn reports whether a decision is a player's ordinary turn in a phase.
func (d Decision) isTurn() bool {
	return d == DecideOffer || d == DecideFuel || d == DecideBuild || d == DecideSell || d == DecideRun
}
