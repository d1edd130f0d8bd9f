package engine

import (
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/maps"
)

type event uint8

const (
	onNever event = iota
	onSetup
	onPhaseStart
	onPhaseEnd
	onStepStart
	onDrawn
	onStepCard
	onStackEmpty
	onBought
	onPassed
	onAuctionTurnEnd
	onBuilt
	onMarked
	onUpdate
	onSettle
	// Rules that hear any of the rest are lively.
	onRoundStart
	onTurnStart
	onTurnEnd
	onScrapped
	onFuelBought
	onCrossed
	onRan
	onBurnt
	onIncome
	onOffered
	onGameEnd
	eventCount
	// onNothing is heard by no rule.
	onNothing = eventCount
)

var eventNames = [eventCount]string{
	"", "setup", "phaseStart", "phaseEnd", "stepStart", "drawn", "stepCard", "stackEmpty",
	"bought", "passed", "auctionTurnEnd", "built", "marked", "update", "settle",
	"roundStart", "turnStart", "turnEnd", "scrapped", "fuelBought", "crossed", "ran", "burnt", "income", "offered", "gameEnd",
}

func eventNamed(name string) event { return event(max(0, slices.Index(eventNames[:], name))) }

// trigger is one version of a compiled [maps.Trigger], or the actions of a choice or a stack card.
type trigger struct {
	// noun says which.
	noun                      string
	source                    maps.Trigger
	slot                      uint8
	on                        event
	when, while               *condition
	oncePerGame, oncePerRound bool
	do                        []action
	// quiet is set if it only keeps quiet counters, so that there is nothing to tell.
	quiet   bool
	counter counter
}

// slotSet is a set of trigger slots.
type slotSet [maxTriggers / 64]uint64

func (s *slotSet) has(slot int) bool { return s[slot>>6]&(1<<(slot&63)) != 0 }
func (s *slotSet) add(slot int)      { s[slot>>6] |= 1 << (slot & 63) }

// Triggers can set each other off for ever. These bounds stop that, far above
// anything that rules which come to rest need.
const (
	mostNesting = 100
	mostWork    = 100_000 // steps of actions in one round
)

// hears reports whether a trigger or a card may answer an event in the present phase.
func (s *State) hears(e event) bool { return s.rs.heard[s.phase]&(1<<e) != 0 }

// happen raises an event from the course of play, and lets the market settle.
func (s *State) happen(e event, about subject) {
	s.catchUp()
	if s.hears(e) {
		s.raise(e, about)
	}
	s.unsettled = s.unsettled && s.hears(onSettle)
	if s.unsettled {
		s.settle()
	}
}

// tell raises an event from the middle of a move or an action.
func (s *State) tell(e event, about subject) {
	if s.hears(e) {
		s.catchUp()
		s.raise(e, about)
	}
}

// settleIfNeeded lets the game settle after actions that no event has set off.
func (s *State) settleIfNeeded() { s.happen(onNothing, subject{}) }

// raise lets the cards, then the triggers, hear an event.
func (s *State) raise(e event, about subject) {
	if s.audit != nil && s.raiseAudited(e, about) {
		return
	}
	if s.rs.cardEvents&(1<<e) != 0 {
		s.turnCards(e, about)
	}
	for _, slot := range s.rs.listeners[s.phase][e] {
		// A card that has left the market is no longer the one just drawn.
		if e == onDrawn && !s.inMarket.has(about.plant) {
			return
		}
		if t := s.ready(int(slot), e, about); t != nil {
			s.run(t, about)
		}
	}
}

// ready returns the trigger in a slot if it is to run now, and notes that it has.
func (s *State) ready(slot int, e event, about subject) *trigger {
	version := s.set.triggers[slot]
	if version == 0 {
		return nil
	}
	t := &s.rs.triggers[version-1]
	if t.on != e || !s.holds(t.when, about) || s.over ||
		t.oncePerGame && s.ranThisGame.has(slot) || t.oncePerRound && s.ranThisRound.has(slot) {
		return nil
	}
	s.ranThisGame.add(slot)
	s.ranThisRound.add(slot)
	return t
}

func (s *State) run(t *trigger, about subject) {
	if s.perform(t, about) {
		s.noteFired(t)
	}
}

// perform does a rule's actions, and reports whether they changed anything.
func (s *State) perform(t *trigger, about subject) bool {
	if s.witness != nil && !t.quiet {
		return s.performWitnessed(t, about)
	}
	s.nesting++
	changed := s.actAll(t, t.do, about)
	s.nesting--
	return changed
}

func (s *State) actAll(t *trigger, actions []action, about subject) (changed bool) {
	for i := range actions {
		a := &actions[i]
		if a.forEach == nil {
			changed = s.actOnce(t, a, about) || changed
		} else {
			changed = s.actOnEach(t, a, about) || changed
		}
	}
	return changed
}

// stall gives the game up for what a rule does.
func (s *State) stall(t *trigger, does string) {
	s.halt(&Stall{Cause: fmt.Sprintf("the %s %q %s", t.noun, t.source.ID, does), Node: t.source.Node})
}

func (s *State) noteFired(t *trigger) {
	s.firedThisRound.add(int(t.slot))
	s.count(t.counter)
}

// proceed reports whether a trigger may take one more step.
func (s *State) proceed(t *trigger, about subject) bool {
	s.work++
	if !s.over && (s.work > mostWork || s.nesting > mostNesting) {
		s.stall(t, "keeps setting itself or others off")
	}
	return !s.over && s.holds(t.while, about)
}

// settle runs the settle triggers until nothing moves. Unless the stack is
// shuffled they move no card twice, which ends a purge that has gone through the whole stack.
func (s *State) settle() {
	s.settling = true
	for s.unsettled && !s.over {
		s.unsettled = false
		s.raise(onSettle, subject{})
	}
	s.settling, s.settled = false, plantSet{}
}

// card is a compiled [maps.Card].
type card struct {
	source             *maps.Card
	revealOn, untilOn  event
	revealIf, untilIf  *condition
	coveredBy, removes uint64
	// steps is the settings with this card alone in play, and patches copy the parts that it sets.
	steps   [3]settings
	patches []patch
	counter counter
}

// turnCards ends and reveals the cards that wait for an event. All are tested
// before any changes, so one event never reveals a card and the one beneath it.
func (s *State) turnCards(e event, about subject) {
	var ending, coming uint64
	for i := range s.rs.cards {
		switch c, bit := &s.rs.cards[i], uint64(1)<<i; {
		case s.active&bit != 0:
			if c.untilOn == e && s.holds(c.untilIf, about) {
				ending |= bit
			}
		case s.revealed&bit == 0:
			if c.revealOn == e && c.coveredBy&^s.revealed == 0 && s.holds(c.revealIf, about) {
				coming |= bit
			}
		}
	}
	if ending|coming == 0 {
		return
	}
	s.revealed |= coming
	for i := range s.rs.cards {
		if c, bit := &s.rs.cards[i], uint64(1)<<i; coming&bit != 0 {
			s.count(c.counter)
			if c.source.NextRound {
				s.waiting, coming = s.waiting|bit, coming&^bit
			}
		}
	}
	s.switchCards(coming, ending)
}

// switchCards brings some cards into play, and takes out others and those that the new ones remove.
func (s *State) switchCards(coming, ending uint64) {
	for i := range s.rs.cards {
		if coming&(1<<i) != 0 {
			ending |= s.rs.cards[i].removes & (s.active | s.waiting | coming)
		}
	}
	s.active, s.waiting = (s.active|coming)&^ending, s.waiting&^(coming|ending)
	for i := range s.rs.cards {
		if ending&(1<<i) != 0 && s.rs.cards[i].source.Repeats {
			s.revealed &^= 1 << i
		}
	}
	s.refresh()
}

// Cards returns the ids of the cards that have been revealed, and of those among
// them that have left play again. For the cards of a campaign deck, these are
// what [Setup] takes to go on in the next game.
func (s *State) Cards() (revealed, retired []string) {
	for i, c := range s.rs.cards {
		if s.revealed&(1<<i) != 0 {
			revealed = append(revealed, c.source.ID)
			if (s.active|s.waiting)&(1<<i) == 0 {
				retired = append(retired, c.source.ID)
			}
		}
	}
	return revealed, retired
}
