package rulesheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/maps"
)

func (w *writer) cardName(id string) string {
	if i := slices.IndexFunc(w.cards, func(c maps.Card) bool { return c.ID == id }); i >= 0 {
		id = w.cards[i].Name
	}
	return "“" + id + "”"
}

func (w *writer) cardNames(cards []int) string {
	return and(mapped(cards, func(i int) string { return w.cardName(w.cards[i].ID) }))
}

func (w *writer) campaign() {
	if c := w.r.Campaign; c.Deck != "" {
		w.say(sectionCards, "/campaign", "this is a campaign of %s with the %s deck, whose cards stay revealed from game to game%s",
			count(c.Games, "game"), c.Deck, when(c.StandIn, "; they are stand-ins, not the published cards"))
	}
}

// card words a card as the difference that it makes to the facts that hold without it.
func (w *writer) card(c maps.Card, without []fact) {
	var items []string
	if len(c.CoveredBy) > 0 {
		items = append(items, "it cannot come in before "+w.cardNames(c.CoveredBy))
	}
	if len(c.Removes) > 0 {
		items = append(items, "it takes "+w.cardNames(c.Removes)+" out of play")
	}
	inner := newWriter(c.Rules, w.several)
	inner.cards, inner.worded = w.cards, w.worded
	inner.standing()
	items = append(items, changes(without, inner.facts)...)
	if c.Until.On != "" {
		items = append(items, "it leaves play "+w.moment(c.Until.On, conjuncts(c.Until.If))+choose(c.Repeats, ", and can come in again", ", for good"))
	} else if c.Repeats {
		items = append(items, "if another card takes it out of play, it can come in again")
	}
	opening := "this comes into play " + w.moment(c.Reveal.On, conjuncts(c.Reveal.If)) + when(c.NextRound, ", and holds from the next round")
	if len(items) == 0 {
		items = []string{"by itself it changes nothing"}
	}
	f := w.sayItems(sectionCards, "/cards/"+c.ID, opening, items)
	f.label, f.note = c.Name, c.Description
	if c.Deck != "" || c.Number > 0 {
		f.label += " (" + phrase(c.Deck, "card", when(c.Number > 0, fmt.Sprint(c.Number))) + ")"
	}
}

func changes(before, after []fact) []string {
	old, now := byKey(before), byKey(after)
	var items []string
	for _, f := range after {
		if now[f.key] != "" && now[f.key] != old[f.key] {
			items = append(items, when(old[f.key] != "" && f.label != "", "in place of the rule "+f.label+": ")+now[f.key])
		}
	}
	for _, f := range before {
		if old[f.key] != "" && now[f.key] == "" {
			items = append(items, "no longer holds: "+old[f.key])
		}
	}
	return items
}

// byKey returns the words of each fact that can apply, as part of a sentence.
func byKey(facts []fact) map[string]string {
	words := make(map[string]string, len(facts))
	for _, f := range facts {
		if !f.dormant {
			words[f.key] = lowerFirst(strings.TrimSuffix(f.inline(), "."))
		}
	}
	return words
}
