package engine

import (
	"slices"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// A trigger, plant rule or price has one id and may have several versions: the
// game's, and one for each card that changes it.

// orderTriggers gives each trigger id a slot. A card's new trigger goes before
// the one that follows it in that card's own order.
func (c *compiler) orderTriggers() {
	add := func(triggers []maps.Trigger) {
		at := len(c.slots)
		for _, t := range slices.Backward(triggers) {
			if i := slices.Index(c.slots, t.ID); i >= 0 {
				at = i
			} else if len(c.slots) == maxTriggers {
				c.tooMany(t.Node, "triggers", maxTriggers)
			} else {
				c.slots = slices.Insert(c.slots, at, t.ID)
			}
		}
	}
	add(c.rules.Triggers)
	for _, card := range c.rules.Cards {
		add(card.Rules.Triggers)
	}
}

// version returns the index in list of what a node defines, compiling it on
// first sight, or None if there is no room.
func version[T any](c *compiler, list *[]T, seen map[*schema.Node]int, n *schema.Node, most int, compile func() T) int {
	if _, ok := seen[n]; !ok {
		if len(*list) == most {
			c.tooMany(n, "rules of this kind", most)
			return None
		}
		seen[n] = len(*list)
		*list = append(*list, compile())
	}
	return seen[n]
}

// compileVersions switches on the triggers, plant rules and prices of r.
func (c *compiler) compileVersions(s *settings, r *maps.Rules, prefix string) {
	for _, t := range r.Triggers {
		slot := slices.Index(c.slots, t.ID)
		if holds, fixed := c.foregone(t.If); slot < 0 || fixed && !holds {
			continue
		}
		i := version(c, &c.triggers, c.triggerAt, t.Node, maxMechanics, func() trigger { return c.compileTrigger(t, slot, prefix) })
		s.triggers[slot] = uint8(i + 1)
	}
	for _, p := range r.PlantRules {
		i := version(c, &c.plantRules, c.plantRuleAt, p.Node, maxRuleBits, func() plantRule {
			return c.compilePlantRule(r, p, prefix)
		})
		s.plantRules |= 1 << max(i, 0)
	}
	for _, p := range r.Prices {
		i := version(c, &c.prices, c.priceAt, p.Node, maxRuleBits, func() priceRule { return c.compilePrice(r, p, prefix) })
		s.prices |= 1 << max(i, 0)
	}
}

func (c *compiler) compilePlantRule(r *maps.Rules, p maps.PlantRule, prefix string) plantRule {
	rule := plantRule{
		id: p.ID, plants: c.matching(p.Plants), bidIf: c.compileCondition(p.BidIf),
		counter: c.mechanic(prefix+"plantRules."+p.ID, p.Node),
	}
	eachFigure(r, "/plantRules/"+p.ID, setting.OfPlantRule[:], func(id, step, value int) { rule.figures[step][id] = value })
	return rule
}

func (c *compiler) compilePrice(r *maps.Rules, p maps.Price, prefix string) priceRule {
	rule := priceRule{
		id: p.ID, of: ware(max(0, slices.Index(wareNames[:], p.Of))), applies: c.cityList(p.Cities), when: c.compileCondition(p.If),
		counter: c.mechanic(prefix+"prices."+p.ID, p.Node),
	}
	eachFigure(r, "/prices/"+p.ID, setting.OfPrice[:], func(id, step, value int) { rule.figures[step][id] = value })
	if rule.of == wareFuel {
		rule.applies = make([]bool, c.fuels)
		for f := range rule.applies {
			rule.applies[f] = p.Fuels == nil || slices.Contains(p.Fuels, f)
		}
	}
	return rule
}

func (c *compiler) compileTrigger(t maps.Trigger, slot int, prefix string) trigger {
	compiled := trigger{
		source: t, slot: uint8(slot), on: eventNamed(t.On), when: c.compileCondition(t.If), while: c.compileCondition(t.While),
		oncePerGame: t.Once == "game", oncePerRound: t.Once == "round", counter: c.mechanic(prefix+"triggers."+t.ID, t.Node),
	}
	for _, a := range t.Do {
		compiled.do = append(compiled.do, c.compileAction(a))
	}
	return compiled
}

func (c *compiler) compileAction(a maps.Action) action {
	compiled := action{
		Action: a, kind: actionKind(slices.Index(actionNames[:], a.Kind)), pick: pick(max(0, slices.Index(pickNames[:], a.Pick))),
		plants: c.compileFilter(a.Plants), cities: c.cityList(a.Cities), capped: c.cityList(a.Capped),
	}
	if compiled.kind == actMove {
		compiled.from, compiled.to = c.pile(a.From, a.Node), c.pile(a.To, a.Node)
	}
	return compiled
}

func (c *compiler) pile(name string, place *schema.Node) pile {
	switch i := slices.Index(c.pileNames, name); {
	case name == maps.PileMarket:
		return pileMarket
	case name == maps.PileStack:
		return pileStack
	case i >= 0:
		return pile(i)
	case len(c.pileNames) == maxPiles:
		c.tooMany(place, "piles besides the market and the stack", maxPiles)
		return pileBox
	}
	c.pileNames = append(c.pileNames, name)
	return pile(len(c.pileNames) - 1)
}

// compileFilter compiles a filter; nil gives one for every plant.
func (c *compiler) compileFilter(f *maps.PlantFilter) *plantFilter {
	if f == nil {
		return &plantFilter{cards: c.allPlants, fixed: true}
	}
	own := *f
	own.Any, own.Not = nil, nil
	compiled := &plantFilter{cards: c.matching(&own), row: f.Row, discounted: f.Discounted, outgrown: f.Outgrown, fixed: !f.Dynamic()}
	for _, part := range f.Any {
		compiled.any = append(compiled.any, c.compileFilter(part))
	}
	if f.StepCard || slices.ContainsFunc(compiled.any, func(part *plantFilter) bool { return part.cards.has(c.stepCard) }) {
		compiled.cards.add(c.stepCard)
	}
	if f.Not != nil {
		compiled.not = c.compileFilter(f.Not)
	}
	if compiled.fixed {
		compiled.cards = compiled.combine(nil, compiled.cards)
	}
	return compiled
}

// compileCondition compiles a condition; nil, which always holds, stays nil.
func (c *compiler) compileCondition(t *maps.Condition) *condition {
	if t == nil {
		return nil
	}
	if holds, fixed := c.foregone(t); fixed {
		return constant(holds)
	}
	compiled := &condition{kind: testKind(slices.Index(testNames[:], t.Kind)), least: compileBound(t.Min), most: compileBound(t.Max), cities: c.cityList(t.Cities)}
	for _, part := range t.Parts {
		compiled.parts = append(compiled.parts, c.compileCondition(part))
	}
	switch r := c.rules; compiled.kind {
	case testPlant, testMarket, testOwnsPlant:
		compiled.plants = c.compileFilter(t.Plants)
	case testOwns:
		for city := range c.cities {
			if compiled.cities == nil || compiled.cities[city] {
				compiled.cityList = append(compiled.cityList, city)
			}
		}
	case testPhase:
		compiled.index = int(phaseNamed(t.Name))
	case testRegion:
		compiled.index = r.Map.RegionIndex(t.Name)
	case testCard:
		compiled.index = slices.IndexFunc(r.Cards, func(card maps.Card) bool { return card.ID == t.Name })
	case testFired:
		compiled.index = slices.Index(c.slots, t.Name)
	case testFuelOnSale:
		compiled.index = slices.IndexFunc(r.Fuels, func(f maps.Fuel) bool { return f.ID == t.Name })
	}
	// A card or trigger that a layer has dropped is never active and never fires.
	if compiled.index < 0 || compiled.kind < 0 || compiled.kind == testNot && len(compiled.parts) == 0 {
		return constant(false)
	}
	return compiled
}

func constant(holds bool) *condition {
	if holds {
		return &condition{kind: testAll}
	}
	return &condition{kind: testAny}
}

func compileBound(b maps.Bound) bound {
	return bound{n: b.N, step2: b.Limit == "step2", end: b.Limit == "end"}
}

// foregone reports whether a condition is settled by the player count alone, and how.
func (c *compiler) foregone(t *maps.Condition) (holds, fixed bool) {
	if t == nil {
		return true, true
	}
	switch t.Kind {
	case "trust":
		return t.Flag == (c.Trust() != None), true
	case "players":
		return t.Min.N <= c.players && c.players <= t.Max.N, t.Min.Limit == "" && t.Max.Limit == ""
	case "all", "any", "not":
		decisive, allFixed := t.Kind == "any", true
		for _, part := range t.Parts {
			holds, fixed = c.foregone(part)
			if fixed && holds == decisive {
				return decisive != (t.Kind == "not"), true
			}
			allFixed = allFixed && fixed
		}
		return t.Kind == "all", allFixed
	}
	return false, false
}

func (c *compiler) compileCard(source *maps.Card) card {
	prefix := "cards." + source.ID
	compiled := card{
		source: source, counter: c.mechanic(prefix, source.Node), steps: c.compileSettings(source.Rules, prefix+"."),
		revealOn: eventNamed(source.Reveal.On), revealIf: c.compileCondition(source.Reveal.If),
		untilOn: eventNamed(source.Until.On), untilIf: c.compileCondition(source.Until.If),
	}
	c.cardEvents |= 1<<compiled.revealOn | 1<<compiled.untilOn
	for _, i := range source.CoveredBy {
		compiled.coveredBy |= 1 << i
	}
	for _, i := range source.Removes {
		compiled.removes |= 1 << i
	}
	for _, s := range slices.Concat(c.changeableFigures(), changeableSettings(c.rules)) {
		if source.Rules.Node.Find(s.pointer) != c.rules.Node.Find(s.pointer) {
			compiled.patches = append(compiled.patches, s.copy)
		}
	}
	return compiled
}

// addSlotPatches makes a card decide the version of each trigger, plant rule and
// price that it names. It needs every card's versions to be compiled.
func (c *compiler) addSlotPatches(compiled *card, source *maps.Card) {
	var slots []int
	var plantRules, prices uint64
	names := func(section, id string) bool { return source.Overlay.Get(section).Get(id) != nil }
	for slot, id := range c.slots {
		if names("triggers", id) {
			slots = append(slots, slot)
		}
	}
	for i, rule := range c.plantRules {
		if names("plantRules", rule.id) {
			plantRules |= 1 << i
		}
	}
	for i, rule := range c.prices {
		if names("prices", rule.id) {
			prices |= 1 << i
		}
	}
	compiled.patches = append(compiled.patches, func(to, from *settings) {
		for _, slot := range slots {
			to.triggers[slot] = from.triggers[slot]
		}
		to.plantRules = to.plantRules&^plantRules | from.plantRules&plantRules
		to.prices = to.prices&^prices | from.prices&prices
	})
}
