package engine

import "github.com/gridwright/gridwright/maps"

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
	actPay
	actRestock
)

var actionNames = [...]string{"move", "draw", "shuffle", "step", "reorder", "trustTakes", "place", "markStarts", "pay", "restock"}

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
}

// act does one action of a trigger, and reports whether it changed anything.
func (s *State) act(t *trigger, a *action, about subject) bool {
	if !s.proceed(t, about) {
		return false
	}
	switch a.kind {
	case actMove:
		return s.moveCards(t, a, about)
	case actDraw:
		return s.drawCards(t, a, about)
	case actShuffle:
		s.shuffleStack()
		return true
	case actStep:
		return s.requestStep(a.Step, a.Now)
	case actReorder:
		s.reorder()
		return true
	case actTrustTakes:
		return s.trustTakesPlant(a.Replace.Steps[s.step-1])
	case actPlace:
		return s.placeByChance(a, about)
	case actPay:
		return s.payOut(a, about)
	case actRestock:
		return s.restock(a)
	}
	return false
}

func (s *State) moveCards(t *trigger, a *action, about subject) bool {
	count, target := a.Count.Steps[s.step-1], a.Target.Steps[s.step-1]
	// A card moves once, or "all" could chase its own replacements round for ever.
	var moved plantSet
	for n := 0; target != None || n < count; n++ {
		from := s.pileCards(a.from)
		if from.count() <= target || a.to == pileMarket && s.marketSize == MaxMarket || !s.proceed(t, about) {
			break
		}
		card := s.pickCard(a.pick, s.matching(a.plants).and(from).without(moved).without(s.settled))
		if card == NoPlant {
			break
		}
		moved.add(card)
		if s.settling {
			s.settled.add(card)
		}
		s.take(a.from, card)
		s.put(a.to, card, a.AtTop)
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
	count, target := a.Count.Steps[s.step-1], a.Target.Steps[s.step-1]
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
	if s.nextStep = max(s.nextStep, step); now {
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

func (s *State) payOut(a *action, about subject) bool {
	changed := false
	for seat := range s.rs.players {
		if a.Who == "player" && seat != about.seat || a.Who == "first" && seat != s.playerAt(0) ||
			a.Who == "last" && seat != s.playerAt(s.rs.players-1) {
			continue
		}
		amount := a.Amount.Steps[s.step-1]
		switch a.Per {
		case "city":
			amount *= s.players[seat].cities
		case "plant":
			amount *= s.matching(a.plants).and(setOf(s.Plants(seat))).count()
		}
		money := s.players[seat].money
		amount = min(max(amount, -money), max(0, mostMoney-money))
		s.credit(seat, amount)
		changed = changed || amount != 0
	}
	return changed
}

// mostMoney is where gifts stop, so that no sum overflows.
const mostMoney = 1 << 24

func (s *State) restock(a *action) bool {
	changed := false
	for m := range s.rs.markets {
		if rule := &s.set.tracks[m][a.Fuel]; rule.ladder != nil && (m == a.Market || a.Market == None && rule.forSale()) {
			before := s.tracks[m][a.Fuel]
			s.refill(m, a.Fuel, a.Count.Steps[s.step-1])
			changed = changed || before != s.tracks[m][a.Fuel]
		}
	}
	return changed
}
