package rulesheet

import (
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/maps"
)

// Expectation words an author's test, as a clause without a full stop.
func Expectation(r *maps.Rules, e *maps.Expectation) string {
	return newWriter(r, false).expectation(e)
}

// ForPlayers returns the sheet without the author's tests, which are no rules.
func (s *Sheet) ForPlayers() *Sheet {
	short := *s
	short.Sections = slices.DeleteFunc(slices.Clone(s.Sections), func(s Section) bool { return s.ID == sectionExpect })
	return &short
}

func (w *writer) expectations() {
	for i, e := range w.r.Expectations {
		f := w.say(sectionExpect, "/expect/"+e.ID, "%s", w.expectation(&w.r.Expectations[i]))
		f.label, f.note = e.ID, e.Description
	}
}

func (w *writer) expectation(e *maps.Expectation) string {
	const who = "the player"
	defer w.calling(valueOf(e.On))()
	tests := conjuncts(e.If)
	moment := "at the start and the end of each phase"
	if e.Claim == maps.ClaimSometime {
		moment = "at the start or the end of a phase"
	}
	switch {
	case e.Claim == maps.ClaimAtEnd:
		moment = "at the end"
	case e.On != "":
		moment = w.moment(e.On, tests)
	case len(tests) > 0:
		moment += ", if " + w.clauses(tests, who)
	}
	games := share(e)
	if e.Among != nil {
		games += " at whose end " + w.clause(e.Among, who)
	}
	claim := "anything goes"
	if e.Test != nil {
		claim = w.clause(e.Test, who)
	}
	return fmt.Sprintf("in %s, %s%s: %s", games, when(e.Claim == maps.ClaimSometime, "at least once "), moment, claim)
}

func share(e *maps.Expectation) string {
	switch {
	case e.Least == 100:
		return "every game"
	case e.Most == 0:
		return "no game"
	case e.Most == 100:
		return fmt.Sprintf("at least %d%% of games", e.Least)
	case e.Least == 0:
		return fmt.Sprintf("at most %d%% of games", e.Most)
	}
	return fmt.Sprintf("%d%% to %d%% of games", e.Least, e.Most)
}
