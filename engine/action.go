package engine

import (
	"cmp"

	"github.com/gridwright/gridwright/maps"
)

type actionKind int8

const (
	actMove actionKind = iota
	actDraw
	actShuffle
	actStep
	actReorder
	actTrustTakes
	actPlace
	actMarkStarts
	actRestock
	actSequence
	actScrap
	actAuction
	actEnd
	actAttach
	// The rest are done for each player that "who" names.
	actPay
	actGiveFuel
	actSet
	actRoll
	actGive
	actBuild
	actDemolish
	actAsk
)

var actionNames = [...]string{
	"move", "draw", "shuffle", "step", "reorder", "trustTakes", "place", "markStarts", "restock", "sequence", "scrap",
	"auction", "end", " attach", "pay", "giveFuel", "set", "roll", "give", "build", "demolish", "ask",
}

type pick uint8

const (
	pickLowest pick = iota
	pickHighest
	pickRandom
	pickTop
)

var pickNames = [...]string{"lowest", "highest", "random", "top"}

// action is a compiled [maps.Action].
type action struct {
	maps.Action
	kind           actionKind
	from, to       pile
	pick           pick
	plants         *plantFilter
	cities, capped []bool

	forEach *group
	when    *condition
	// count, target and amount are nil where the Step alone gives the number.
	count, target, amount *amount
	who, giver            who
	tally                 *tally
	item                  PlantID
	choices               []int
	do, otherwise         []action
}

// actOnEach does an action for each member of its group, and reports whether that changed anything.
func (s *State) actOnEach(t *trigger, a *action, about subject) bool {
	changed, mark := false, s.scratchUsed
	for _, member := range s.members(a.forEach, about) {
		changed = s.actOnce(t, a, s.bind(a.forEach, about, int(member))) || changed
	}
	s.scratchUsed = mark
	return changed
}

func (s *State) actOnce(t *trigger, a *action, about subject) (changed bool) {
	if !s.proceed(t, about) {
		return false
	}
	if !s.holds(a.when, about) {
		return s.actAll(t, a.otherwise, about)
	}
	if a.kind < actPay {
		changed = s.actOnTable(t, a, about)
	} else {
		changed = s.actOnPlayers(t, a, about)
	}
	s.catchUp()
	if changed && s.witness != nil {
		s.witness(Notice{Kind: NoticeAction})
	}
	return changed
}

func (s *State) actOnTable(t *trigger, a *action, about subject) bool {
	switch a.kind {
	case actMove:
		return s.moveCards(t, a, about)
	case actDraw:
		return s.drawCards(t, a, about)
	case actShuffle:
		s.shuffleStack()
	case actStep:
		return s.requestStep(a.Step, a.Now)
	case actReorder:
		s.reorder()
	case actTrustTakes:
		return s.trustTakesPlant(a.Replace.Steps[s.step-1])
	case actPlace:
		return s.placeByChance(a, s.countOf(t, a, about), about)
	case actRestock:
		return s.restock(a, a.fuelIn(about), s.countOf(t, a, about))
	case actSequence:
		return s.actAll(t, a.do, about)
	case actScrap:
		return s.scrapByRule(about.plant)
	case actAuction:
		s.putUp(t, a.item)
	case actEnd:
		s.ender, s.cutShort = cmp.Or(s.ender, t), s.cutShort || a.Now
	case actAttach:
		owner, _ := s.ItemOwner(a.item)
		if owner == about.seat {
			s.setCell(s.rs.stackCard(a.item).hostCell, int(about.plant)+1)
		}
	default:
		return false
	}
	return true
}

// actOnPlayers does an action for each player that it names, in player order.
func (s *State) actOnPlayers(t *trigger, a *action, about subject) (changed bool) {
	givers := s.seatsOf(a.giver, about)
	switch a.who {
	case whoPlayer:
		return s.actOnPlayer(t, a, about, givers)
	case whoNobody:
		return a.kind == actGive && s.give(t, a, about, None)
	}
	seats := s.seatsOf(a.who, about)
	for place := range s.rs.players {
		seat := s.playerAt(place)
		if seats&(1<<seat) != 0 && !s.over {
			changed = s.actOnPlayer(t, a, about.as(seat), givers) || changed
		}
	}
	return changed
}

func (s *State) actOnPlayer(t *trigger, a *action, about subject, givers uint8) bool {
	switch a.kind {
	case actPay:
		return s.payOut(a, s.number(t, &a.Amount, a.amount, about), about.seat, givers)
	case actGiveFuel:
		return s.giveFuel(a, a.fuelIn(about), s.countOf(t, a, about), about.seat, givers)
	case actSet:
		value := s.number(t, &a.Amount, a.amount, about)
		if a.Add {
			value = s.bounded(t, value+int(s.cells[a.tally.cell(s.rs, about)]))
		}
		return s.setCounter(a.tally, about, value)
	case actRoll:
		s.setCounter(a.tally, about, s.roll(a.Faces, len(a.Faces)))
		s.witnessRoll(a.tally, about)
	case actGive:
		return s.give(t, a, about, about.seat)
	case actBuild:
		return s.buildFree(about.seat, about.city)
	case actDemolish:
		return s.demolish(a, about)
	case actAsk:
		s.enqueue(t, question{a.choices, a.Must, about})
	}
	return true
}

func (a *action) fuelIn(about subject) int {
	if a.ThisFuel {
		return int(about.fuel)
	}
	return a.Fuel
}

// number returns one of an action's numbers: the amount if there is one, and else that of the Step.
func (s *State) number(t *trigger, byStep *maps.Stepped[int], a *amount, about subject) int {
	if a == nil {
		return byStep.Steps[s.step-1]
	}
	return s.bounded(t, s.eval(a, about))
}

func (s *State) countOf(t *trigger, a *action, about subject) int {
	return s.number(t, &a.Count, a.count, about)
}

// targetOf returns an action's downTo or upTo, or None.
func (s *State) targetOf(t *trigger, a *action, about subject) int {
	if a.Target.Node == nil {
		return None
	}
	return max(0, s.number(t, &a.Target, a.target, about))
}

func (s *State) moveCards(t *trigger, a *action, about subject) bool {
	count, target := s.countOf(t, a, about), s.targetOf(t, a, about)
	source := a.from
	if a.Anywhere {
		var lies bool
		source, lies = s.pileOf(about.plant)
		if !lies || source == a.to && source != pileStack {
			return false
		}
	}
	// A card moves once, or "all" could chase its own replacements round for ever.
	var moved plantSet
	for n := 0; target != None || n < count; n++ {
		from := s.pileCards(source)
		if from.count() <= target || a.to == pileMarket && s.marketSize == MaxMarket || !s.proceed(t, about) {
			break
		}
		if a.What != "" {
			from = from.and(setOf([]PlantID{about.plant}))
		}
		if a.to == pileMarket {
			from = from.without(s.rs.extraCards)
		}
		card := s.pickCard(a.pick, s.matching(a.plants).and(from).without(moved).without(s.settled))
		if card == NoPlant {
			break
		}
		moved.add(card)
		if s.settling {
			s.settled.add(card)
		}
		s.take(source, card)
		s.put(a.to, card, a.AtTop)
		s.witnessMove(card, source, a.to)
		if a.Replace.Steps[s.step-1] {
			s.draw()
		}
	}
	return !moved.empty()
}

func (s *State) pickCard(how pick, among plantSet) PlantID {
	size := among.count()
	switch {
	case size == 0:
		return NoPlant
	case how == pickLowest:
		return among.nth(0)
	case how == pickHighest:
		return among.nth(size - 1)
	case how == pickRandom:
		return s.chanceCard(among.nth(s.rng.IntN(size)), among)
	}
	return s.topCard(among)
}

func (s *State) drawCards(t *trigger, a *action, about subject) bool {
	count, target := s.countOf(t, a, about), s.targetOf(t, a, about)
	n := 0
	for (target == None && n < count || s.marketSize < target) && s.proceed(t, about) && s.draw() {
		n++
	}
	return n > 0
}

func (s *State) requestStep(step int, now bool) bool {
	if step <= s.step || !now && step <= s.nextStep {
		return false
	}
	s.nextStep = max(s.nextStep, step)
	if now {
		s.startStep(step)
	}
	return true
}

// startStep starts every Step up to a given one.
func (s *State) startStep(step int) {
	for s.step < step {
		s.step++
		s.refresh()
		s.unsettled = true
		s.raise(onStepStart, subject{})
	}
}

// restock adds tokens to tracks. Those that come from another market pass through the supply, and stay there if they find no room.
func (s *State) restock(a *action, fuel, count int) bool {
	changed := false
	if a.FromMarket != None {
		count = s.takeTokens(a.FromMarket, fuel, max(count, 0))
		s.supply[fuel] += count
		changed = count > 0
	}
	for m := range s.rs.markets {
		rule := &s.set.tracks[m][fuel]
		if rule.ladder == nil || m != a.Market && (a.Market != None || !rule.forSale() || m == a.FromMarket) {
			continue
		}
		before := s.tracks[m][fuel]
		s.refill(m, fuel, count)
		changed = changed || before != s.tracks[m][fuel]
		if a.FromMarket != None {
			count -= int(s.tracks[m][fuel].count - before.count)
		}
	}
	return changed
}
