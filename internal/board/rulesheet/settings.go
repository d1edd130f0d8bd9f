package rulesheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// writer words the rules of one player count.
type writer struct {
	r *maps.Rules
	// several is set when the wording will be combined with that of other player counts.
	several bool
	// decks are the ids of those with a card in use.
	decks []string
	cards []maps.Card
	facts []fact
	// value is the words for the number that the rule being worded is about.
	value string
	// worded saves wording each trigger again for each card.
	worded     map[*schema.Node]fact
	plantKinds map[*maps.PlantFilter]kind
	cityKinds  map[*maps.CityFilter]kind
}

func newWriter(r *maps.Rules, several bool) *writer {
	w := &writer{
		r: r, several: several, cards: r.Cards, worded: map[*schema.Node]fact{},
		plantKinds: map[*maps.PlantFilter]kind{}, cityKinds: map[*maps.CityFilter]kind{},
	}
	for _, p := range r.Plants() {
		if !slices.Contains(w.decks, p.Deck) {
			w.decks = append(w.decks, p.Deck)
		}
	}
	return w
}

// describe returns a fact for each rule, with distinct keys.
func describe(r *maps.Rules, several bool) []fact {
	w := newWriter(r, several)
	w.standing()
	without := slices.Clone(w.facts)
	w.campaign()
	for _, c := range r.Cards {
		w.card(c, without)
	}
	w.expectations()
	return w.facts
}

// standing words the rules that hold from the start.
func (w *writer) standing() {
	w.pieces()
	w.deal()
	w.round()
	w.auction()
	w.fuel()
	w.building()
	w.modifiers()
	w.trust()
	w.triggers()
	w.choices()
	w.stackCards()
}

func sentence(s string) string { return english.Capital(s) + "." }

// say adds a fact, unless it has no words. The result is good until the next call.
func (w *writer) say(section, key, format string, args ...any) *fact {
	words := fmt.Sprintf(format, args...)
	if words == "" {
		return &fact{}
	}
	w.facts = append(w.facts, fact{section: section, key: key, text: sentence(words)})
	return &w.facts[len(w.facts)-1]
}

// sayStepped adds a fact about a value that may differ from Step to Step.
func sayStepped[T any](w *writer, section, key string, value maps.Stepped[T], word func(T) string) *fact {
	return w.say(section, key, "%s", perStep(func(step int) string { return word(value.Steps[step]) }))
}

func (w *writer) pieces() {
	counts := w.r.Variant.PlayerCounts()
	w.say(sectionSetup, "/players", "the map is for %s players", ranges(counts))
	z := w.r.Zone
	switch {
	case z.Cities.V != maps.None:
		w.say(sectionSetup, "/zone/cities", "play on %s: whole regions first, then neighbouring cities", count(z.Cities.V, "city"))
	case z.Regions.V == maps.All:
		w.say(sectionSetup, "/zone/regions", "play on the whole board")
	default:
		w.say(sectionSetup, "/zone/regions", "play on %s", count(z.Regions.V, "region"))
	}
	if z.Cities.V != maps.None || z.Regions.V != maps.All {
		w.say(sectionSetup, "/zone/contiguous", "%s", map[string]string{
			"all":       "the regions must touch",
			"perIsland": "the regions on each island must touch; an island is a connected part of the board",
			"none":      "the regions need not touch",
		}[z.Contiguous.V])
	}
	w.zoneLimits()
	w.gameFigures(sectionSetup)
	w.counters()
}

func (w *writer) round() {
	l, p := w.r.Limits, w.r.Phases
	short := func(phase string) string {
		return strings.TrimSuffix(strings.TrimPrefix(phaseName(phase), "the "), " phase")
	}
	w.say(sectionRound, "/phases/round", "the phases of a round are %s", and(mapped(p.Round.V, short)))
	sayStepped(w, sectionRound, "/limits/income", l.IncomeByStep, func(pay []int) string {
		return "supplying 0, 1, 2… cities pays " + strings.Join(figures(pay), ", ") + " Elektro; more cities pay no more"
	})
	if w.asksFor("step2") || w.r.Variant.Own(l.Step2.Node) {
		sayStepped(w, sectionRound, "/limits/step2", w.r.Figure("/limits/step2"), func(n int) string {
			return "a network of " + count(n, "city") + " is what Step 2 needs"
		})
	}
	w.gameFigures(sectionRound)
	last := mapped(p.Last.V, func(phase string) string {
		return phaseName(phase) + when(phase == "bureaucracy", " (for income only)")
	})
	w.say(sectionRound, "/phases/last", "%s", choose(len(last) == 0, "the last round stops after building", "after building, the last round still has "+and(last)))
}

// asksFor reports whether some condition is bounded by a limit.
func (w *writer) asksFor(limit string) bool {
	asks := func(c *maps.Condition) bool {
		return c.Mentions(func(c *maps.Condition) bool { return c.Min.Limit == limit || c.Max.Limit == limit })
	}
	return slices.ContainsFunc(w.r.Triggers, func(t maps.Trigger) bool { return asks(t.If) }) ||
		slices.ContainsFunc(w.cards, func(c maps.Card) bool { return asks(c.Reveal.If) || asks(c.Until.If) })
}

func (w *writer) auction() {
	o := w.r.Offer
	sayStepped(w, sectionPlants, "/offer/current", o.Current, func(n int) string {
		return choose(n == maps.All, "every plant in the market can be bought", "the lowest "+count(n, "plant")+" can be bought")
	})
	if o.Also != nil {
		w.say(sectionPlants, "/offer/also", "the lowest plant of the future market can be bought too if it is %s", w.aPlant(o.Also))
	}
	w.gameFigures(sectionPlants)
	for _, rule := range w.r.PlantRules {
		var items []string
		if rule.BidIf != nil {
			items = append(items, "a player may offer or bid on one only if "+w.clause(rule.BidIf, "that player"))
		}
		key := "/plantRules/" + rule.ID
		extra := w.r.Figure(key + "/extraInput").Steps
		if extra != [3]int{} {
			items = append(items, perStep(func(step int) string {
				return when(extra[step] > 0,
					"a run burns "+count(extra[step], "token")+" more than is printed, and the plant stores no more for it")
			}))
		}
		if rule.SellsTo != maps.None {
			items = append(items, "they are mines, which burn nothing, supply no cities and do not count against the plant limit",
				"in the selling phase their output is sold to "+w.marketName(rule.SellsTo)+" at the price of its dearest empty space; then each mine fills a space")
		}
		w.sayList(sectionPlants, key, "for "+w.plants(rule.Plants), items).label = rule.ID
		w.entryFigures(setting.OfPlantRule[:], key, w.plants(rule.Plants))
	}
}

func (w *writer) building() {
	b := w.r.Building
	w.say(sectionBuilding, "/building/houseCosts", "the house spaces of a city cost %s", and(figures(b.HouseCosts.V)))
	w.say(sectionBuilding, "/building/housesByStep", "of these, %s are open in Steps 1, 2 and 3", and(figures(b.HousesByStep.V)))
	sayStepped(w, sectionBuilding, "/building/first", w.r.Figure("/building/first/slots"), func(slots int) string {
		return "a first house goes in " + w.start(b.First, slots)
	})
	slots, newIsland := w.r.Figure("/building/further/slots").Steps, w.r.Figure("/building/further/newIsland").Steps
	w.say(sectionBuilding, "/building/further", "%s", perStep(func(step int) string {
		n, fee := b.FurtherCount.Steps[step], b.FurtherFee.Steps[step]
		return when(n > 0, "a player may start "+count(n, "further network")+" in "+w.start(b.Further, slots[step])+
			when(newIsland[step] != 0, ", on an island where they have no house")+
			when(fee > 0, fmt.Sprintf(", for %d Elektro on top of the house", fee)))
	}))
	w.gameFigures(sectionBuilding)
	if slices.ContainsFunc(w.r.Map.Cities, func(c maps.City) bool { return c.EntryCost > 0 }) || w.r.Variant.Own(b.ChargeTarget.Node) {
		w.say(sectionBuilding, "/building/chargeTarget", "a route pays the entry cost of each city that it passes, %s of the one where it ends",
			choose(b.ChargeTarget.V, "and", "but not"))
	}
	for _, p := range w.r.Prices {
		w.price(p)
	}
}

func (w *writer) start(s maps.Start, slots int) string {
	place := w.cities(s.Cities, "or")
	switch slots {
	case maps.All:
		return place
	case 1:
		return place + ", provided that it is empty"
	}
	return place + ", provided that it holds fewer than " + count(slots, "house")
}

func (w *writer) price(p maps.Price) {
	section, what := sectionBuilding, "a house in "+w.cities(p.Cities, "or")
	switch p.Of {
	case "route":
		what = "the route to " + w.cities(p.Cities, "or")
	case "fuel":
		section, what = sectionFuel, "each "+choose(len(p.Fuels) == 0, "fuel", or(mapped(p.Fuels, w.fuelName)))+" token"
	}
	key := "/prices/" + p.ID
	least := w.r.Figure(key + "/min").Steps
	change := perStep(func(step int) string {
		add := p.Add.Steps[step]
		if add < 0 {
			return fmt.Sprintf("%s costs %d Elektro less, but at least %d", what, -add, least[step])
		}
		return when(add > 0, fmt.Sprintf("%s costs %d Elektro more", what, add))
	})
	if change == "" {
		change = what + " costs the same as ever"
	}
	if tests := conjuncts(p.If); len(tests) > 0 {
		change = "if " + w.clauses(tests, "the buyer") + ", " + change
	}
	w.say(section, key, "%s", change).label = p.ID
	w.entryFigures(setting.OfPrice[:], key, what)
}

func (w *writer) trust() {
	t := w.r.Trust
	if !t.Plays.V {
		if w.r.Players == maps.MinPlayers {
			w.say(sectionSetup, "/trust/plays", "the Trust does not play")
		}
		return
	}
	w.say(sectionTrust, "/trust/plays", "the Trust plays; it has no money, takes one run of fuel for each of its plants free, and never wins")
	w.gameFigures(sectionTrust)
	if t.TieMarket.V != maps.None {
		w.say(sectionTrust, "/trust/tieMarket", "when several fuel markets serve it equally well, the Trust takes from %s", w.marketName(t.TieMarket.V))
	}
}
