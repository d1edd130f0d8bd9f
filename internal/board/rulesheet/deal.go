package rulesheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/maps"
)

// deal words the setup of the plants, in the order in which it is done.
func (w *writer) deal() {
	for _, d := range w.r.Decks {
		w.deck(d)
	}
	s := w.r.Setup
	put := func(key string, f *maps.PlantFilter, format string) {
		if !w.namesNone(f) {
			w.say(sectionDeal, "/setup/"+key, format, w.plants(f))
		}
	}
	put("box", s.Box, "put %s in the box")
	put("aside", s.Aside, "set %s aside for later")
	put("top", s.Top, "hold back %s for the top of the stack, the lowest uppermost")
	put("open", s.Open, "put %s in the plant market")
	from := w.plantKind(s.DealFrom)
	w.say(sectionDeal, "/setup/market", "fill the plant market to %s with %s %s", count(s.Market.V, "card"),
		choose(s.Deal.V == "lowest", "the lowest", "random"), from.many()).uses("/setup/deal", "/setup/dealFrom")
	if n := s.Spare.V; n > 0 {
		w.say(sectionDeal, "/setup/spare", "hold back %d more random %s, face down, for the top of the stack%s", n,
			choose(n == 1, from.one(), from.many()), when(!w.namesNone(s.Top), ", under those held back before"))
	} else {
		w.say(sectionDeal, "/setup/spare", "there is no spare plant for the top of the stack")
	}
	w.removal(s)
	put("keep", s.Keep, "that removal spares %s")
	w.stack(s)
	w.gameFigures(sectionDeal)
	if s.Fakes.V {
		w.say(sectionDeal, "/setup/fakes", "of plants with equal numbers, each but the last to be drawn is a fake and leaves the game; "+
			"a plant that the setup places by name or removes at random takes its namesakes to the box")
	}
}

func (w *writer) deck(d maps.Deck) {
	var use string
	switch {
	case d.Use != nil && w.namesNone(d.Use):
		use = "leave out the deck " + d.ID
	case d.Use != nil && !w.plantKind(d.Use).bare():
		use = fmt.Sprintf("from the deck %s, use the %s", d.ID, strings.TrimPrefix(w.plants(d.Use), "the "))
	default:
		use = fmt.Sprintf("use the %s of the deck %s", count(len(d.Plants), "plant"), d.ID)
	}
	if d.Region != maps.None {
		use = "if " + w.regionName(d.Region) + " is in the zone, " + use
	}
	w.say(sectionDeal, "/decks/"+d.ID, "%s%s", use, when(!w.namesNone(d.Replaces), ", in place of "+w.plants(d.Replaces)))
}

func (w *writer) removal(s maps.Setup) {
	var parts []string
	for i, n := range []maps.Value[int]{s.RemovePlug, s.RemoveSocket, s.RemoveAny} {
		noun := []string{"plug-back plant", "socket-back plant", "plant"}[i]
		switch {
		case n.V == maps.All:
			parts = append(parts, "all other "+plural(noun))
		// A 0 keeps the sentence in the shape that it has for other player counts.
		case n.V > 0 || w.several && n.Node != nil:
			parts = append(parts, count(n.V, "random "+noun))
		}
	}
	w.say(sectionDeal, "/setup/remove", "%s", choose(len(parts) == 0, "remove no plants at random", "put "+and(parts)+" in the box unseen"))
}

func (w *writer) stack(s maps.Setup) {
	band := func(b maps.Band) string {
		return choose(b.Plants == nil, "all other plants", w.plants(b.Plants)) +
			choose(b.Ascending, ", in order with the lowest on top", ", shuffled") + when(b.StepCard, ", together with "+stepCard)
	}
	if len(s.Stack) == 1 && s.Stack[0].Plants == nil && !s.Stack[0].Ascending && !s.Stack[0].StepCard {
		w.say(sectionDeal, "/setup/stack", "shuffle all other plants into the stack")
	} else {
		w.sayList(sectionDeal, "/setup/stack", "build the stack, from the top down", mapped(s.Stack, band))
	}
	switch n := s.UnderStepCard.V; {
	case !s.StepCard.V:
		w.say(sectionDeal, "/setup/stepCard", "put %s in the box", stepCard)
	case slices.ContainsFunc(s.Stack, func(b maps.Band) bool { return b.StepCard }):
	case n > 0:
		w.say(sectionDeal, "/setup/underStepCard", "put %s in the stack with %s under it", stepCard, count(n, "plant"))
	default:
		w.say(sectionDeal, "/setup/stepCard", "put %s under the stack", stepCard)
	}
}
