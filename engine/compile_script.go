package engine

import (
	"math"
	"slices"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// A trigger, plant rule, price or modifier has one id and may have several versions: the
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

// compileVersions switches on the triggers, plant rules, prices and modifiers of r.
func (c *compiler) compileVersions(s *settings, r *maps.Rules, prefix string) {
	for _, t := range r.Triggers {
		slot := slices.Index(c.slots, t.ID)
		if holds, fixed := c.foregone(t.If); slot < 0 || fixed && !holds {
			continue
		}
		i := version(c, &c.triggers, c.triggerAt, t.Node, maxMechanics, func() trigger { return c.compileTrigger(t, slot, prefix) })
		s.triggers[slot] = uint8(i + 1)
	}
	c.compileModifiers(s, r, prefix)
}

func (c *compiler) compileTrigger(t maps.Trigger, slot int, prefix string) trigger {
	c.begin(t.ID)
	return trigger{
		source: t, noun: "trigger", slot: uint8(slot), on: eventNamed(t.On), when: c.compileCondition(t.If), while: c.compileCondition(t.While),
		oncePerGame: t.Once == "game", oncePerRound: t.Once == "round", counter: c.mechanic(prefix+"triggers."+t.ID, t.Node),
		do: c.compileActions(t.Do), quiet: c.onlyKeepsBooks(t.Do),
	}
}

// onlyKeepsBooks reports whether some actions do nothing but set quiet counters.
func (c *compiler) onlyKeepsBooks(actions []maps.Action) bool {
	only := true
	maps.EachAction(actions, func(a *maps.Action) {
		setsQuietly := a.Kind == "set" && a.Counter != None && c.rules.Counters[a.Counter].Quiet
		only = only && (setsQuietly || a.Kind == "sequence")
	})
	return only
}

func (c *compiler) compileActions(sources []maps.Action) (actions []action) {
	repeats := c.repeats
	for _, a := range sources {
		actions = append(actions, c.compileAction(a))
		c.repeats = repeats
	}
	return actions
}

func (c *compiler) compileAction(a maps.Action) action {
	compiled := action{
		Action: a, kind: actionKind(slices.Index(actionNames[:], a.Kind)), pick: pick(max(0, slices.Index(pickNames[:], a.Pick))),
		plants: c.compileFilter(a.Plants), cities: c.cityList(a.Cities), capped: c.cityList(a.Capped),
		forEach: c.compileGroup(a.ForEach), who: whoNamed(a.Who), giver: whoNobody, item: c.cardNamed(a.Item),
	}
	compiled.when, compiled.count = c.compileCondition(a.If), c.compileAmount(a.CountBy)
	compiled.target, compiled.amount = c.compileAmount(a.TargetBy), c.compileAmount(a.AmountBy)
	switch compiled.kind {
	case actMove:
		compiled.from, compiled.to = c.pile(a.From, a.Node), c.pile(a.To, a.Node)
	case actPay, actGiveFuel:
		compiled.giver = whoNamed(a.From)
	case actSequence:
		compiled.do, compiled.otherwise = c.compileActions(a.Do), c.compileActions(a.Else)
	case actAsk:
		compiled.choices = append([]int{}, c.compileChoices(a.Choices)...)
	case actGive:
		if a.What == "connection" && c.ownerCells == None {
			c.ownerCells = c.reserve(a.Node, len(c.Map().Connections), 0, false)
		}
	}
	needsTally, needsItem := compiled.kind == actSet || compiled.kind == actRoll, compiled.kind == actAuction || a.What == "item"
	switch {
	case needsTally && a.Counter == None, needsItem && compiled.item == NoPlant:
		compiled.when = constant(false) // the schema has refused it
	case needsTally:
		compiled.tally = &c.tallies[a.Counter]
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
	// The cards that are no plants match only by name.
	named := plantSet{}
	if f.StepCard {
		named.add(c.stepCard)
	}
	for _, name := range f.Cards {
		named.add(c.cardNamed(name))
	}
	for _, part := range compiled.any {
		named = named.or(part.cards.without(c.allPlants))
	}
	compiled.cards = compiled.cards.or(named.and(c.allCards))
	if !compiled.fixed {
		c.reads |= changeAny
	}
	if f.Row != "" {
		c.asks |= 1 << setting.ModCurrent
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
	kind := slices.Index(testNames[:], t.Kind)
	if kind < 0 {
		return c.compileRange(t)
	}
	compiled := &condition{kind: testKind(kind), cities: c.cityList(t.Cities)}
	c.reads |= readsOfTest[compiled.kind]
	for _, part := range t.Parts {
		compiled.parts = append(compiled.parts, c.compileCondition(part))
	}
	c.compileTest(compiled, t)
	// A card or trigger that a layer has dropped is never active and never fires.
	if compiled.index < 0 || compiled.kind == testNot && len(compiled.parts) == 0 || compiled.kind == testAmong && t.Group == nil {
		return constant(false)
	}
	return compiled.simplified()
}

// simplified returns a condition that means the same, and may take fewer steps to test.
func (c *condition) simplified() *condition {
	switch c.kind {
	case testAll, testAny:
		if len(c.parts) == 1 {
			return c.parts[0]
		}
	case testCompare:
		least, most, fixed := fixedRange(c.comparisons)
		if fixed && c.amount != nil {
			return &condition{kind: testRange, amount: c.amount, least: bound{n: least}, most: bound{n: most}}
		}
	}
	return c
}

// fixedRange returns the numbers that pass some comparisons, if those are always the same and lie in a row.
func fixedRange(comparisons []comparison) (least, most int, fixed bool) {
	least, most = math.MinInt32, math.MaxInt32
	for _, c := range comparisons {
		if c.with == nil || c.with.kind != amountFixed {
			return 0, 0, false
		}
		n := c.with.steps[0]
		if c.with.steps != [3]int{n, n, n} {
			return 0, 0, false
		}
		switch c.kind {
		case compareIs:
			least, most = max(least, n), min(most, n)
		case compareMin:
			least = max(least, n)
		case compareMax:
			most = min(most, n)
		default:
			return 0, 0, false
		}
	}
	return least, most, true
}

// readsOfTest is the changes that can alter a test, apart from those that its parts read.
var readsOfTest = map[testKind]change{
	testPhase: changePhase, testMarket: changeAny, testOwns: changeHouses, testOwnsPlant: changePlants, testFired: changeAny,
	testHasItem: changeCells, testAttached: changeCells, testOwner: changeCells,
	testSomePlayer: beyondSeat, testEveryPlayer: beyondSeat,
}

func (c *compiler) compileTest(compiled *condition, t *maps.Condition) {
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
	case testConnection:
		compiled.cities = c.linkList(t.Connections)
	case testFuel:
		compiled.index = int(bitsOf(t.Fuels))
	case testHasItem, testAttached:
		compiled.index = slices.IndexFunc(c.stackCards, func(card stackCard) bool { return card.source.ID == t.Name })
	case testOwner:
		compiled.owner, compiled.index = whoNamed(t.Owner), slices.Index(ownerNames[:], t.Name)
		if compiled.owner == whoPlantOwner {
			c.reads |= changePlants | beyondSeat
		}
	case testAmong:
		repeats := c.repeats
		compiled.group, c.repeats = c.compileGroup(t.Group), repeats
	case testCompare:
		compiled.amount = c.compileAmount(t.Amount)
		for _, by := range t.Comparisons {
			kind := comparisonKind(slices.Index(comparisonNames[:], by.Key))
			compiled.comparisons = append(compiled.comparisons, comparison{kind, c.compileAmount(by.With)})
		}
	}
}

// compileRange compiles a test that bounds a count which it names.
func (c *compiler) compileRange(t *maps.Condition) *condition {
	compiled := &condition{kind: testRange, least: c.compileBound(t.Min), most: c.compileBound(t.Max)}
	compiled.amount = c.compileAmount(t.Counted(c.fuelIDs()))
	if t.Kind == "mostCities" && (compiled.least.step2 || compiled.most.step2) {
		compiled.kind = testStep2Network
	}
	return compiled
}

func constant(holds bool) *condition {
	if holds {
		return &condition{kind: testAll}
	}
	return &condition{kind: testAny}
}

func (c *compiler) compileBound(b maps.Bound) bound {
	if b.Limit != "" {
		c.compileQuantity(b.Limit)
	}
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
	c.begin(source.ID)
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

// addSlotPatches makes a card decide the version of each trigger, plant rule, price and
// modifier that it names. It needs every card's versions to be compiled.
func (c *compiler) addSlotPatches(compiled *card, source *maps.Card) {
	var slots []int
	var versions [sections]uint64
	names := func(section, id string) bool { return source.Overlay.Get(section).Get(id) != nil }
	for slot, id := range c.slots {
		if names("triggers", id) {
			slots = append(slots, slot)
		}
	}
	for in, ids := range c.versionIDs {
		for i, id := range ids {
			if names(sectionNames[in], id) {
				versions[in] |= 1 << i
			}
		}
	}
	compiled.patches = append(compiled.patches, func(to, from *settings) {
		for _, slot := range slots {
			to.triggers[slot] = from.triggers[slot]
		}
		for in, named := range versions {
			to.inForce[in] = to.inForce[in]&^named | from.inForce[in]&named
		}
	})
}
