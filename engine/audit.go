package engine

import (
	"math/bits"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// CompileAudited is [CompileFor] for games that are held to the rules' expectations; see
// [State.Verdicts]. They are the same games, a little slower.
func CompileAudited(v *maps.Variant, players int) (*Ruleset, []schema.Diagnostic) {
	rs, diags := CompileFor(v, players)
	if rs == nil || len(rs.expected.list) == 0 {
		return rs, diags
	}
	rs.expected.audited = true
	for phase := range rs.heard {
		for e, waiting := range rs.expected.byEvent {
			if waiting != 0 {
				rs.heard[phase] |= 1 << e
			}
		}
	}
	rs.findLively()
	rs.findLively()
	return rs, diags
}

// Verdict is how one game has borne out an expectation.
type Verdict struct {
	// Counts is false for a game that the expectation leaves out, or that stopped too soon to tell.
	Counts bool
	// Tried is set if the test was made at all, and Held if the claim is true of the game.
	Tried, Held bool
	// Round, Step and Phase are when the claim was settled before the end, or else the end.
	Round, Step int
	Phase       Phase
	// Failed is the part of the test that did not hold then, if any.
	Failed *maps.Condition
}

// expected is the compiled expectations of a ruleset.
type expected struct {
	list []expectation
	// byEvent has a bit for each expectation that is tested at an event, and atSetup for those of the setup.
	byEvent [eventCount]uint64
	atSetup uint64
	// always has a bit for each without an event. Its "if" is tested together with its claim.
	always  uint64
	audited bool
}

type expectation struct {
	source      *maps.Expectation
	when, among *condition
	// tests must all hold. They are kept apart, so that a failure can name one.
	tests   []*condition
	written []*maps.Condition
}

func (c *compiler) compileExpectations() {
	for i := range c.rules.Expectations {
		source, bit := &c.rules.Expectations[i], uint64(1)<<i
		c.begin(source.ID)
		e := expectation{source: source, when: c.compileCondition(source.If), among: c.compileCondition(source.Among)}
		e.written = []*maps.Condition{source.Test}
		if source.Test != nil && source.Test.Kind == "all" {
			e.written = source.Test.Parts
		}
		for _, test := range e.written {
			e.tests = append(e.tests, c.compileCondition(test))
		}
		c.expected.list = append(c.expected.list, e)
		on := eventNamed(source.On)
		switch {
		case source.Claim == maps.ClaimAtEnd:
		case on == onSetup:
			c.expected.atSetup |= bit
			c.expected.byEvent[onPhaseStart] |= bit
		case on == onNever:
			c.expected.always |= bit
			c.expected.byEvent[onPhaseStart] |= bit
			c.expected.byEvent[onPhaseEnd] |= bit
		default:
			c.expected.byEvent[on] |= bit
		}
	}
}

// audit follows one game. It lies outside the core, so that the copies in which bots try moves have none.
type audit struct {
	verdicts []Verdict
	// settled has a bit for each expectation that nothing later in the game can change.
	settled uint64
	// passing lets the event that is being audited through to its triggers.
	passing bool
}

// beginAudit readies a new game's audit, if its rules ask for one.
func (s *State) beginAudit() {
	if !s.rs.expected.audited {
		s.audit = nil
		return
	}
	if s.audit == nil || len(s.audit.verdicts) != len(s.rs.expected.list) {
		s.audit = &audit{verdicts: make([]Verdict, len(s.rs.expected.list))}
	}
	clear(s.audit.verdicts)
	s.audit.settled, s.audit.passing = 0, false
}

// raiseAudited raises an event between the "if" of its expectations and their tests. It reports
// false, having done nothing, if none waits for the event.
func (s *State) raiseAudited(e event, about subject) bool {
	a, all := s.audit, &s.rs.expected
	waiting := all.byEvent[e] &^ a.settled
	if a.passing || waiting == 0 {
		a.passing = false
		return false
	}
	due := s.due(waiting&^all.always, about)
	// The setup may wait for the players' choices, so it is over only when the first phase starts.
	if e == onPhaseStart {
		s.try(due&all.atSetup, about)
		due, a.settled = due&^all.atSetup, a.settled|all.atSetup
	}
	a.passing = true
	s.raise(e, about)
	if e != onSettle || !s.unsettled {
		s.try((due|s.due(waiting&all.always, about))&^a.settled, about)
	}
	return true
}

// due returns those of some expectations whose "if" holds now.
func (s *State) due(waiting uint64, about subject) (due uint64) {
	for ; waiting != 0; waiting &= waiting - 1 {
		i := bits.TrailingZeros64(waiting)
		if s.holds(s.rs.expected.list[i].when, about) {
			due |= 1 << i
		}
	}
	return due
}

// try makes the tests of some expectations now.
func (s *State) try(due uint64, about subject) {
	for ; due != 0; due &= due - 1 {
		i := bits.TrailingZeros64(due)
		e, v := &s.rs.expected.list[i], &s.audit.verdicts[i]
		*v = Verdict{Tried: true, Held: true, Round: s.round, Step: s.step, Phase: s.phase}
		for part, test := range e.tests {
			if !s.holds(test, about) {
				v.Held, v.Failed = false, e.written[part]
				break
			}
		}
		if v.Held == (e.source.Claim == maps.ClaimSometime) {
			s.audit.settled |= 1 << i
		}
	}
}

// Verdicts returns, for a game that has stopped, a verdict for each of [maps.Rules.Expectations].
// There are none unless the rules come from [CompileAudited].
func (s *State) Verdicts() []Verdict {
	if s.audit == nil {
		return nil
	}
	finished := s.over && s.fault == nil
	for i := range s.audit.verdicts {
		e, v := &s.rs.expected.list[i], &s.audit.verdicts[i]
		claim := e.source.Claim
		switch {
		case claim == maps.ClaimAtEnd:
			s.try(1<<i, subject{})
		case claim == maps.ClaimThen && !v.Tried:
			v.Held = true
		}
		refuted := e.source.Claim == maps.ClaimThen && !v.Held
		v.Counts = (finished || refuted) && s.holds(e.among, subject{})
	}
	return s.audit.verdicts
}
