package rulesheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/maps"
)

func (w *writer) counters() {
	for _, c := range w.r.Counters {
		owners := choose(len(c.For) == 0, "the game", "each "+strings.Join(keptFor(c), " and each "))
		parts := []string{fmt.Sprintf("keep a count of “%s” for %s, which starts at %d", c.Name, owners, c.Start)}
		if c.Reset {
			parts[0] += " in every round"
		}
		if c.Min != -maps.Unbounded {
			parts = append(parts, fmt.Sprintf("never goes below %d", c.Min))
		}
		if c.Max != maps.Unbounded {
			parts = append(parts, fmt.Sprintf("never goes above %d", c.Max))
		}
		if c.Quiet {
			parts = append(parts, "is not shown to the players")
		}
		f := w.say(sectionSetup, "/counters/"+c.ID, "%s", and(parts))
		f.label, f.note = c.ID, c.Description
	}
}

func keptFor(c maps.Counter) []string {
	return mapped(c.For, func(kind string) string { return kind + when(kind == "other", " player") })
}

func (w *writer) choices() {
	for i := range w.r.Choices {
		c := &w.r.Choices[i]
		opening := fmt.Sprintf("%s their turn in %s, a player may choose %s",
			choose(c.AtStart, "at the start of", "in"), or(mapped(c.Phases, phaseName)), w.terms(c))
		items := w.effects(c)
		if c.EndsTurn {
			items = append(items, "their turn ends")
		}
		f := w.sayList(sectionChoices, "/choices/"+c.ID, opening, items)
		f.label, f.note = c.ID, c.Description
	}
}

// effects words what a choice does.
func (w *writer) effects(c *maps.Choice) []string {
	defer w.within(c.Target, "the number picked")()
	return w.actions(c.Do, []int{1, 2, 3})
}

// terms words a choice up to what it does.
func (w *writer) terms(c *maps.Choice) string {
	parts := []string{"“" + c.Name + "”"}
	if c.Target != nil {
		parts = append(parts, "picking one of "+w.group(c.Target))
	}
	if c.Target != nil && (c.Target.Kind == "players" || c.Target.Kind == "rivals") {
		parts = append(parts, "who is then “the player”, while the one who chose is “the other player”")
	}
	defer w.within(c.Target, "the number picked")()
	if c.Price != nil {
		parts = append(parts, "paying "+w.money(c.Price))
	}
	often := func(n int, period string) string {
		return choose(n == 1, "once", strconv.Itoa(n)+" times") + " a " + period
	}
	if c.PerRound != maps.None {
		parts = append(parts, "at most "+often(c.PerRound, "round"))
	}
	if c.PerGame != maps.None {
		parts = append(parts, "at most "+often(c.PerGame, "game"))
	}
	tests := conjuncts(c.If)
	if len(tests) > 0 {
		parts = append(parts, "if "+w.clauses(tests, "the player"))
	}
	return strings.Join(parts, ", ")
}

func (w *writer) money(a *maps.Amount) string {
	if a.Kind == "number" {
		return w.amount(a) + " Elektro"
	}
	return "as many Elektro as " + w.term(a)
}

func (w *writer) stackCardName(id string) string {
	i := slices.IndexFunc(w.r.StackCards, func(c maps.StackCard) bool { return c.ID == id })
	if i >= 0 {
		id = w.r.StackCards[i].Name
	}
	return "the card “" + id + "”"
}

// asks reports whether some actions put a question to a player.
func asks(actions []maps.Action) (found bool) {
	maps.EachAction(actions, func(a *maps.Action) { found = found || a.Kind == "ask" })
	return found
}

func (w *writer) stackCards() {
	const replaced = "another card is drawn in its place"
	for _, c := range w.r.StackCards {
		start := map[string]string{"shuffled": "is shuffled into the stack", "top": "starts on top of the stack", "aside": "is set aside"}[c.Start]
		items := []string{"it goes in the box"}
		w.value = ""
		if c.MinBid != maps.None {
			w.value = "the price paid"
			items = []string{replaced, fmt.Sprintf("it is auctioned among all players from %d Elektro, the first in player order first", c.MinBid)}
		}
		if c.Attach != nil {
			items = append(items, "the winner attaches it to "+w.aPlant(c.Attach)+" of theirs, and it leaves with that plant")
		}
		items = append(items, w.actions(c.Do, []int{1, 2, 3})...)
		if c.MinBid == maps.None {
			items = append(items, replaced+when(asks(c.Do), ", before anybody answers"))
		}
		w.value = ""
		f := w.sayItems(sectionChoices, "/stackCards/"+c.ID, w.stackCardName(c.ID)+" "+start+"; when it is drawn", items)
		f.label, f.note = c.ID, c.Description
	}
}

// zoneLimits words which regions, cities and connections a zone has, or does without.
func (w *writer) zoneLimits() {
	z := w.r.Zone
	if len(w.r.AlwaysInZone.V) > 0 {
		w.say(sectionSetup, "/zone/always", "every zone has %s", and(mapped(w.r.AlwaysInZone.V, w.regionName)))
	}
	if z.Without != nil && (z.Without.Cities == nil || len(z.Without.Cities) > 0) {
		w.say(sectionSetup, "/zone/without", "play without %s", w.cities(z.Without, "and"))
	}
	if z.Ignores != nil {
		w.say(sectionSetup, "/zone/ignores", "%s can be used, but do not make regions touch", w.connectionKind(z.Ignores).many())
	}
}
