package validate

import (
	"cmp"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// plantsInPlay returns the plants that the setup does not box.
func (g *game) plantsInPlay() (ids []engine.PlantID) {
	if g.study == nil || !g.sound("markets", "fuels", "decks", "setup", "plantRules", "limits", "cards") {
		return nil
	}
	rules := g.study.Ruleset()
	for id := range rules.StepCard() {
		if !rules.Boxed(id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// checkPlantsRun gives each plant the best that any Step or card offers it.
func (g *game) checkPlantsRun() {
	ids := slices.DeleteFunc(g.plantsInPlay(), func(id engine.PlantID) bool { return g.fuelVaries(g.study.Ruleset().Plant(id).Card) })
	if len(ids) == 0 || g.hasFailed(checkid.TooFewTokens) {
		return
	}
	need, room := slices.Repeat([]int{maps.All}, len(ids)), make([]int, len(ids))
	for study := range g.upTo(g.LastStep()) {
		for i, id := range ids {
			burns, stores := study.Fuel(id)
			need[i], room[i] = min(need[i], burns), max(room[i], stores)
		}
	}
	var cramped []*maps.Plant
	starved := make([][]*maps.Plant, len(g.Fuels))
	for i, id := range ids {
		p, tokens := g.study.Ruleset().Plant(id).Card, 0
		for _, fuel := range p.Fuels {
			tokens += g.Fuels[fuel].Tokens.V
		}
		if need[i] > room[i] {
			cramped = append(cramped, p)
		} else if need[i] > tokens && tokens > 0 {
			starved[p.Fuels[0]] = append(starved[p.Fuels[0]], p)
		}
	}
	if len(cramped) > 0 {
		g.reportCramped(cramped)
	}
	for fuel, plants := range starved {
		f := g.Fuels[fuel]
		if len(plants) > 0 {
			d := g.at(g.culprit(f.Tokens.Node, plants[0].Node), "%s can never run: a run burns more %s than the %d in the game", plantNames(plants), f.ID, f.Tokens.V)
			g.fail(f.ID, d.WithHint(`raise the fuel's "tokens", or lower the "input"`))
		}
	}
	g.checkPricesReached()
}

// modifiers returns those of some figures, in the rules and on any card.
func (g *game) modifiers(figures ...string) (all []maps.Modifier) {
	for _, r := range g.withCards() {
		for _, m := range r.Modifiers {
			if slices.Contains(figures, m.Of) && !slices.ContainsFunc(all, func(known maps.Modifier) bool { return known.Node == m.Node }) {
				all = append(all, m)
			}
		}
	}
	return all
}

// mayModify reports whether a modifier can apply to a plant.
func mayModify(m maps.Modifier, p *maps.Plant) bool {
	return m.Plants == nil || m.Plants.Dynamic() || m.Plants.Match(p)
}

// fuelVaries reports whether what a plant burns or stores depends on the game, so that a study cannot bound it.
func (g *game) fuelVaries(p *maps.Plant) bool {
	return slices.ContainsFunc(g.modifiers("input", "storage", "extraStorage"), func(m maps.Modifier) bool {
		workedOut := func(key string) bool {
			return m.Node.Get(key) != nil && wholeNumbers(variations(m.Node.Get(key))) == nil
		}
		varies := m.If != nil || m.Of == "extraStorage" || m.Plants != nil && m.Plants.Dynamic()
		return mayModify(m, p) && (varies || slices.ContainsFunc([]string{"set", "add", "min", "max"}, workedOut))
	})
}

func (g *game) reportCramped(plants []*maps.Plant) {
	var causes []*schema.Node
	for _, rule := range g.PlantRules {
		if rule.Plants.Match(plants[0]) {
			causes = append(causes, rule.Node.Get("extraInput"))
		}
	}
	for _, m := range g.modifiers("input", "storage") {
		if mayModify(m, plants[0]) {
			causes = append(causes, m.Node)
		}
	}
	at := g.culprit(append(causes, g.Limits.Storage.Node)...)
	d := g.at(at, "%s can never run alone: in every Step a run burns more tokens than the plant stores", plantNames(plants))
	g.fail("storage", d.WithHint(`storage does not grow with what a rule adds to the input; add less, or raise "limits.storage"`))
}

// checkPricesReached finds a fuel whose open spaces are so cheap that its tokens never fill the track down to them.
func (g *game) checkPricesReached() {
	reached := func(fuel int) bool {
		onSale, _ := g.fuelSupply(fuel)
		if !onSale {
			return true // that has been reported
		}
		for _, r := range g.withCards() {
			if r.Fuels[fuel].Slide.V {
				return true
			}
		}
		for study := range g.upTo(g.LastStep()) {
			for market := range engine.Storage + 1 {
				if study.SellsAt(market, fuel, g.Fuels[fuel].Tokens.V) {
					return true
				}
			}
		}
		return false
	}
	for fuel, plants := range g.plantsLeftWithout(reached) {
		f := g.Fuels[fuel]
		if len(plants) > 0 && !g.hasFailed(checkid.FuelNeverSold) {
			d := g.at(g.fuelNode(fuel, plants[0]), "%s can never run: the %d tokens of %s never fill the track down to a price that may be paid", plantNames(plants), f.Tokens.V, f.ID)
			g.fail("price "+f.ID, d.WithHint(`raise "maxPrice", or the fuel's "tokens"`))
		}
	}
}

func (g *game) checkPlantsBought() {
	var plants []*maps.Plant
	for _, id := range g.plantsInPlay() {
		plants = append(plants, g.study.Ruleset().Plant(id).Card)
	}
	g.checkAsideReturns(slices.Clone(plants))
	if slices.ContainsFunc(g.modifiers("mayBid"), func(m maps.Modifier) bool { return m.Allow }) {
		return // any ban may be lifted
	}
	for _, rule := range g.PlantRules {
		if rule.BidIf != nil && !g.onSomeCard("plantRules", rule.ID) {
			g.checkBan(rule.ID, rule.Node.Get("bidIf"), plants, rule.Plants, rule.BidIf)
		}
	}
	for _, m := range g.Modifiers {
		if m.Of == "mayBid" && m.If != nil && (m.Plants == nil || !m.Plants.Dynamic()) && !g.onSomeCard("modifiers", m.ID) {
			g.checkBan(m.ID, m.Node.Get("if"), plants, m.Plants, &maps.Condition{Kind: "not", Parts: []*maps.Condition{m.If}})
		}
	}
}

func (g *game) onSomeCard(section, id string) bool {
	return slices.ContainsFunc(g.Cards, func(c maps.Card) bool { return c.Overlay.Get(section).Get(id) != nil })
}

// checkBan reports a rule that lets nobody bid on the plants that pass a filter, which is nil for all.
func (g *game) checkBan(id string, written *schema.Node, plants []*maps.Plant, filter *maps.PlantFilter, allowed *maps.Condition) {
	b := bidder{game: g}
	var barred []*maps.Plant
	gifts := hasMember(g.Node, "action", "give")
	for _, p := range plants {
		covered := filter == nil || filter.Match(p)
		if covered {
			barred = append(barred, p)
		}
		if !covered || gifts {
			b.others = append(b.others, p)
		}
	}
	if len(barred) > 0 && !b.canEver(allowed) {
		d := g.at(g.culprit(written), "%s can never be bought: the rule %q never lets any player bid", plantNames(barred), id)
		g.fail(id, d.WithHint(`correct this condition; to leave the plants out, put them in "setup.box"`))
	}
}

func (g *game) checkAsideReturns(plants []*maps.Plant) {
	if g.Setup.Aside == nil || !g.sound("triggers") || hasMember(g.Node, "from", maps.PileAside) || hasMember(g.Node, "in", maps.PileAside) {
		return
	}
	aside := slices.DeleteFunc(plants, func(p *maps.Plant) bool { return !g.Setup.Aside.Match(p) })
	if len(aside) > 0 {
		d := g.at(g.culprit(g.Setup.Aside.Node), "%s can never be bought: no rule brings back what the setup sets aside", plantNames(aside))
		g.fail("aside", d.WithHint(`add a trigger that moves them "from": "aside", or put them in "setup.box"`))
	}
}

// hasMember reports whether a key has some word as its value, anywhere within some rules.
func hasMember(n *schema.Node, key, word string) bool {
	within := func(child *schema.Node) bool { return hasMember(child, key, word) }
	return n.Get(key).Str() == word || slices.ContainsFunc(n.List(), within) ||
		slices.ContainsFunc(n.Entries(), func(m schema.Member) bool { return within(m.Value) })
}

// bidder bounds what can be true of the first player ever to buy one of some plants.
type bidder struct {
	*game
	step int
	// others are the plants that the player may own by then.
	others []*maps.Plant
}

func (b bidder) canEver(c *maps.Condition) bool {
	last := b.LastStep()
	for b.step = 1; b.step <= last; b.step++ {
		if b.can(c, true) {
			return true
		}
	}
	return false
}

// can reports whether a condition may come out as wanted. Where that is not known, it may.
func (b bidder) can(c *maps.Condition, wanted bool) bool {
	as := func(wanted bool) func(*maps.Condition) bool {
		return func(part *maps.Condition) bool { return b.can(part, wanted) }
	}
	switch c.Kind {
	case "all", "any":
		if wanted == (c.Kind == "any") {
			return slices.ContainsFunc(c.Parts, as(wanted))
		}
		return !slices.ContainsFunc(c.Parts, func(part *maps.Condition) bool { return !b.can(part, wanted) })
	case "not":
		return len(c.Parts) == 0 || b.can(c.Parts[0], !wanted)
	case "phase":
		return (c.Name == "auction") == wanted
	case "trust":
		return (c.Flag == b.Trust.Plays.V) == wanted || len(b.Variant.PlayerCounts()) > 1
	case "ownsPlant":
		return !wanted || c.Plants == nil || c.Plants.Dynamic() || slices.ContainsFunc(b.others, c.Plants.Match)
	case "owns":
		return !wanted || b.anyCity(c.Cities)
	}
	least, most, known := b.reach(c.Kind)
	if !known {
		return true
	}
	lo, hi, plain := b.bounds(c)
	if !plain {
		return true
	}
	if wanted {
		return max(least, lo) <= min(most, hi)
	}
	return least < lo || most > hi
}

func (b bidder) anyCity(f *maps.CityFilter) bool {
	for city := range b.Map.Cities {
		if b.MatchCity(f, city) {
			return true
		}
	}
	return false
}

// bounds reads the range of a test, if it is in plain numbers or limits.
func (b bidder) bounds(c *maps.Condition) (lo, hi int, plain bool) {
	plain = true
	value := func(bound maps.Bound, written *schema.Node) int {
		plain = plain && (!written.Is(schema.Object) || written.Get("byPlayers") != nil)
		if bound.Limit == "" {
			return bound.N
		}
		plain = plain && len(b.Cards)+len(b.modifiers(bound.Limit)) == 0
		return b.Figure("/limits/" + bound.Limit).Steps[b.step-1]
	}
	lo, hi = value(c.Min, c.Node.Get("min")), value(c.Max, c.Node.Get("max"))
	other := func(m schema.Member) bool { return m.Key.Text != "min" && m.Key.Text != "max" }
	return lo, hi, plain && !slices.ContainsFunc(c.Node.Entries(), other)
}

// reach bounds a count during an auction.
func (b bidder) reach(count string) (least, most int, known bool) {
	switch count {
	case "step":
		return b.step, b.step, true
	case "round":
		return 1, engine.MaxRounds, true
	case "players": // a ban for some player counts is a choice
		counts := b.Variant.PlayerCounts()
		return counts[0], counts[len(counts)-1], true
	case "myCities", "mostCities":
		return 0, b.largestNetwork(), len(b.modifiers("cities", "end")) == 0 && !hasMember(b.Node, "action", "build")
	case "myMoney":
		return 0, maps.Unbounded, true
	case "myCapacity":
		return 0, b.largestCapacity(), len(b.modifiers("output", "plantLimit")) == 0
	}
	return 0, 0, false
}

// largestNetwork is the most cities that a bidder can have. The end comes before another auction, unless the last round has one.
func (b bidder) largestNetwork() int {
	end := 0
	for _, r := range b.withCards() {
		if slices.Contains(r.Phases.Last.V, "auction") {
			return b.Limits.Houses.V
		}
		end = max(end, slices.Max(r.Limits.End.Steps[:]))
	}
	return min(b.Limits.Houses.V, end-1)
}

func (b bidder) largestCapacity() (sum int) {
	kept := 0
	for _, r := range b.withCards() {
		kept = max(kept, slices.Max(r.Limits.Plants.Steps[:]))
	}
	best := slices.SortedFunc(slices.Values(b.others), func(x, y *maps.Plant) int { return cmp.Compare(y.Output, x.Output) })
	for _, p := range best[:min(kept, len(best))] {
		sum += p.Output
	}
	return sum
}
