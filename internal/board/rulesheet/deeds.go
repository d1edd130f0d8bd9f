package rulesheet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/maps"
)

func (w *writer) actions(actions []maps.Action, steps []int) []string {
	return mapped(actions, func(a maps.Action) string { return w.guardedAction(a, steps) })
}

// standIn takes the place of a number that is worked out in play, until the sentence is made. No file can give it.
const standIn = 20202

var signedActions = []string{"pay", "restock", "giveFuel"}

// isNegated reports whether an amount is multiplied by a negative number, and nothing but a division follows.
func isNegated(a *maps.Amount) bool {
	plain := cmp.Or(a.Plus, a.Minus, a.Modulo, a.Min, a.Max, a.Else) == nil && a.Table == nil
	return plain && a.Times != nil && a.Times.Kind == "number" && a.Times.N < 0
}

// negated returns the opposite of an amount for which [isNegated] holds.
func negated(a *maps.Amount) *maps.Amount {
	positive, factor := *a, *a.Times
	factor.N, positive.Times = -factor.N, &factor
	if factor.N == 1 {
		positive.Times = nil
	}
	return &positive
}

// guardedAction words an action with its forEach, its if and the amounts that it works out.
func (w *writer) guardedAction(a maps.Action, steps []int) string {
	forEach := when(a.ForEach != nil, "for each of "+w.group(a.ForEach)+": ")
	defer w.within(a.ForEach, "that number")()
	varying := cmp.Or(a.CountBy, a.TargetBy, a.AmountBy)
	stand := [3]int{standIn, standIn, standIn}
	switch varying {
	case nil:
	case a.CountBy:
		a.Count.Steps = stand
	case a.TargetBy:
		a.Target.Steps = stand
	default:
		a.Amount.Steps = stand
	}
	// An amount that is scaled by a negative number reads better as a loss.
	loss := varying
	if loss != nil && loss != a.TargetBy && isNegated(loss) && slices.Contains(signedActions, a.Kind) {
		varying, a.Count.Steps = negated(loss), [3]int{-standIn, -standIn, -standIn}
		a.Amount.Steps = a.Count.Steps
	}
	words := w.action(a, steps)
	if varying != nil {
		words = strings.ReplaceAll(words, strconv.Itoa(standIn), "N") + ", where N is " + w.amount(varying)
	}
	tests := conjuncts(a.If)
	if len(tests) > 0 {
		words = "if " + w.clauses(tests, "the player") + ", " + words
	}
	if a.Else != nil {
		words += ", and else " + w.sequence(a.Else)
	}
	return forEach + words
}

func (w *writer) sequence(actions []maps.Action) string {
	return "(" + strings.Join(w.actions(actions, []int{1, 2, 3}), "; then ") + ")"
}

// deed words, for one Step, the actions that change counters and what players have.
func (w *writer) deed(a maps.Action, step int) string {
	who, forWhom := whom(a.Who), when(a.Who != "" && a.Who != "player", "for "+whom(a.Who)+",")
	switch a.Kind {
	case "set":
		return phrase(forWhom, w.set(a, a.Amount.Steps[step]))
	case "roll":
		return phrase(forWhom, "set", w.counterName(a.Counter), "by chance to one of", strings.Join(figures(a.Faces), ", "))
	case "giveFuel":
		return w.giveFuel(a, a.Count.Steps[step])
	case "give":
		return phrase("give", choose(a.What == "item", w.stackCardName(a.Item), "the "+a.What), "to", who)
	case "scrap":
		return "the plant's owner scraps it"
	case "build":
		return who + " gets a free house in the city"
	case "demolish":
		piece := map[string]string{"house": "the player's house", "trust": "the Trust's house", "blocker": "a blocker"}[a.Piece]
		return phrase(forWhom, "take", piece, "out of the city")
	case "ask":
		return phrase(who, choose(a.Must, "must", "may"), "choose", strings.Join(mapped(a.Choices, w.option), ", or "))
	case "auction":
		return "auction " + w.stackCardName(a.Item) + " among all players"
	case "end":
		return "the game ends after " + choose(a.Now, "this phase", "the next building phase to finish")
	case "sequence":
		return w.sequence(a.Do)
	}
	return a.Kind
}

func (w *writer) option(c maps.Choice) string {
	effect := cmp.Or(strings.Join(w.effects(&c), "; then "), "nothing happens")
	return w.terms(&c) + when(c.Description != "", " ["+c.Description+"]") + " (" + effect + ")"
}

func (w *writer) set(a maps.Action, n int) string {
	counter := w.counterName(a.Counter)
	switch {
	case !a.Add:
		return fmt.Sprintf("set %s to %d", counter, n)
	case n < 0:
		return fmt.Sprintf("lower %s by %d", counter, -n)
	default:
		return fmt.Sprintf("raise %s by %d", counter, n)
	}
}

func (w *writer) fuelOf(a maps.Action) string {
	return choose(a.ThisFuel, "of that fuel", w.fuelName(a.Fuel))
}

func (w *writer) giveFuel(a maps.Action, n int) string {
	from := cmp.Or(whom(a.From), "the "+a.From)
	if n < 0 {
		return fmt.Sprintf("%s gives %d %s to %s, or what they have", whom(a.Who), -n, w.fuelOf(a), from)
	}
	return fmt.Sprintf("%s gets %d %s from %s, as far as they can store it", whom(a.Who), n, w.fuelOf(a), from)
}
