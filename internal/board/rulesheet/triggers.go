package rulesheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
)

func (w *writer) triggers() {
	for _, t := range w.r.Triggers {
		if f, ok := w.worded[t.Node]; ok {
			w.facts = append(w.facts, f)
			continue
		}
		w.trigger(t)
		w.worded[t.Node] = w.facts[len(w.facts)-1]
	}
}

func (w *writer) trigger(t maps.Trigger) {
	defer w.calling(valueOf(t.On))()
	tests := conjuncts(t.If)
	section := choose(t.On == "setup", sectionSetup, sectionEvents)
	if w.r.Trust.Plays.V && slices.ContainsFunc(tests, func(c *maps.Condition) bool { return c.Kind == "trust" && c.Flag }) {
		section = sectionTrust
	}
	rest, possible := w.unsettled(tests)
	if !possible {
		f := w.say(section, "/triggers/"+t.ID, "this never happens: it needs a game where %s", w.clauses(tests, "the player"))
		f.label, f.dormant = t.ID, true
		return
	}
	opening := w.moment(t.On, rest) + when(t.Once != "", ", at most once a "+t.Once)
	for _, key := range []string{"before", "after"} {
		if other := t.Node.Get(key).Str(); other != "" {
			opening += fmt.Sprintf(", just %s the rule %s", key, other)
		}
	}
	if t.While != nil {
		opening += ", and only for as long as " + w.clause(t.While, "the player")
	}
	f := w.sayList(section, "/triggers/"+t.ID, opening, w.actions(t.Do, possibleSteps(t)))
	f.label, f.note = t.ID, t.Description
}

// valueOf words the number that an event is about.
func valueOf(event string) string {
	return map[string]string{
		"bought": "the price paid", "built": "the price paid", "fuelBought": "the price paid", "crossed": "the price of crossing",
		"ran": "the plant's output", "burnt": "the number of tokens burnt", "income": "the income", "offered": "the opening bid",
	}[event]
}

// sayList finishes a sentence with its only item, or lists several under it.
func (w *writer) sayList(section, key, opening string, items []string) *fact {
	switch len(items) {
	case 0:
		return w.say(section, key, "%s: nothing happens", opening)
	case 1:
		return w.say(section, key, "%s: %s", opening, items[0])
	}
	return w.sayItems(section, key, opening, items)
}

func (w *writer) sayItems(section, key, opening string, items []string) *fact {
	f := w.say(section, key, "%s", opening)
	f.text, f.items = english.Capital(opening)+":", mapped(items, sentence)
	return f
}

// possibleSteps lists the Steps in which the actions of a trigger can run.
func possibleSteps(t maps.Trigger) []int {
	startsStep := slices.ContainsFunc(t.Do, func(a maps.Action) bool { return a.Kind == "step" })
	for _, c := range conjuncts(t.If) {
		if c.Kind == "step" && len(stepsOf(c)) > 0 && !startsStep {
			return stepsOf(c)
		}
	}
	return []int{1, 2, 3}
}

func (w *writer) action(a maps.Action, steps []int) string {
	if a.Kind == "trustTakes" {
		replace := inSteps(steps, func(step int) string { return when(a.Replace.Steps[step], "a replacement is drawn") })
		return "the Trust takes the biggest current plant that it may have, free" + when(replace != "", "; "+replace)
	}
	return inSteps(steps, func(step int) string {
		n, target := a.Count.Steps[step], a.Target.Steps[step]
		switch a.Kind {
		case "move":
			return w.move(a, step)
		case "draw":
			if target != maps.None {
				return "draw until the plant market holds " + count(target, "card")
			}
			return "draw " + count(n, "card") + " for the plant market"
		case "shuffle":
			return "shuffle the stack"
		case "step":
			return fmt.Sprintf("start Step %d %s, unless it has begun", a.Step, choose(a.Now, "at once", "with the next phase"))
		case "reorder":
			return "set the player order anew"
		case "place":
			return w.place(a, n)
		case "markStarts":
			return "in player order, each player marks the city of their first house, which nobody else may connect in Step 1"
		case "pay":
			return w.pay(a, a.Amount.Steps[step])
		case "restock":
			return w.restock(a, n)
		}
		return w.deed(a, step)
	})
}

func pileName(pile string) string {
	switch pile {
	case maps.PileMarket:
		return "the plant market"
	case maps.PileStack, maps.PileBox:
		return "the " + pile
	case maps.PileAside:
		return "those set aside"
	}
	return "the " + pile + " pile"
}

func destination(a maps.Action) string {
	switch a.To {
	case maps.PileStack:
		return choose(a.AtTop, "on top of the stack", "under the stack")
	case maps.PileMarket, maps.PileBox:
		return "in " + pileName(a.To)
	case maps.PileAside:
		return "aside"
	}
	return "on " + pileName(a.To)
}

func (w *writer) move(a maps.Action, step int) string {
	n, target := a.Count.Steps[step], a.Target.Steps[step]
	k := w.plantKind(a.Plants)
	source := when(a.From != maps.PileMarket || a.Plants == nil || a.Plants.Row == "", choose(a.From == maps.PileMarket, "of the market", "from "+pileName(a.From)))
	order := choose(a.Pick == "random", "in random order", "the "+a.Pick+" first")
	var what, how string
	switch {
	case a.What != "":
		what, n, source = "that "+k.one(), 1, choose(a.Anywhere, "from whichever pile holds it", source)
	case a.Plants != nil && a.Plants.Cards != nil && (len(a.Plants.Cards) > 1 || n != 1):
		what = fmt.Sprintf("%s of %s", choose(n == maps.All, "all", strconv.Itoa(n)), w.plants(a.Plants))
	case a.Plants != nil && (a.Plants.StepCard || a.Plants.Cards != nil):
		what, n, source = w.plants(a.Plants), 1, when(a.From != maps.PileMarket, source)
	case target != maps.None:
		what, how, n = k.many(), fmt.Sprintf(", %s, until no more than %s %s left", order, count(target, "card"), choose(target == 1, "is", "are")), maps.All
	case n == maps.All:
		what, how = "all "+k.many(), ", one by one, "+order
	case a.Pick == "random":
		what = fmt.Sprintf("%d random %s", n, choose(n == 1, k.one(), k.many()))
	case n == 1:
		what = phrase("the", a.Pick, k.one())
	default:
		what = fmt.Sprintf("the %d %s %s", n, a.Pick, k.many())
	}
	if a.Replace.Steps[step] {
		how += choose(n == 1, ", and draw a replacement", ", drawing a replacement after each")
	}
	return phrase("put", what, source, destination(a)) + how
}

func (w *writer) place(a maps.Action, n int) string {
	pieces := count(n, choose(a.Piece == "trust", "Trust house", "blocker"))
	space := when(a.Slot > 0, "on the "+ordinal(a.Slot)+" house space")
	if a.Here {
		return phrase("put", pieces, space, "in that city") + when(a.Cities != nil, ", if it is "+w.cities(a.Cities, "or"))
	}
	k := w.cityKind(a.Cities)
	k.before = []string{"empty"}
	parts := []string{phrase("put", pieces, space, "in", choose(n == 1, article(k.one()), k.many()))}
	switch {
	case a.Groups == 1:
		parts = append(parts, "each next to an earlier one")
	case a.Groups > 1:
		parts = append(parts, fmt.Sprintf("in at most %d groups of neighbours", a.Groups))
	}
	if a.NewIsland {
		parts = append(parts, "each group on another island")
	}
	if a.Capped != nil {
		parts = append(parts, fmt.Sprintf("at most %d of them in %s", a.AtMost, w.cities(a.Capped, "and")))
	}
	if len(a.Choosers) == 0 {
		parts = append(parts, "chosen at random")
	} else {
		parts = append(parts, "chosen "+when(len(a.Choosers) > 1, "in turn ")+"by the "+and(mapped(a.Choosers, ordinal))+" player")
	}
	return strings.Join(parts, ", ")
}

func (w *writer) pay(a maps.Action, amount int) string {
	who := choose(a.Who == "player", "that player", whom(a.Who))
	var per string
	switch a.Per {
	case "city":
		per = " for each of their cities"
	case "plant":
		per = " for each of their " + w.plantKind(a.Plants).many()
	}
	giver := whom(a.From)
	switch {
	case giver != "" && amount < 0:
		return fmt.Sprintf("%s pays %s %d Elektro%s, or all that they have", who, giver, -amount, per)
	case giver != "":
		return fmt.Sprintf("%s gets %d Elektro%s from %s, or all that the payer has", who, amount, per, giver)
	case amount < 0:
		return fmt.Sprintf("%s loses %d Elektro%s, or all that they have", who, -amount, per)
	}
	return fmt.Sprintf("%s gets %d Elektro%s", who, amount, per)
}

func (w *writer) restock(a maps.Action, n int) string {
	market := choose(len(w.r.Markets) > 1, "each fuel market", "the fuel market")
	if a.Market != maps.None {
		market = "the " + w.r.Markets[a.Market].ID + " fuel market"
	}
	if n < 0 {
		return fmt.Sprintf("take %s off %s, from the cheap end", choose(a.ThisFuel, count(-n, "token")+" of that fuel", count(-n, w.fuelName(a.Fuel)+" token")), market)
	}
	from := "the supply"
	if a.FromMarket != maps.None {
		from = w.marketName(a.FromMarket)
	}
	return fmt.Sprintf("add %d %s from %s to %s", n, w.fuelOf(a), from, market)
}
