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
	ids := g.plantsInPlay()
	if len(ids) == 0 {
		return
	}
	need, room := slices.Repeat([]int{maps.All}, len(ids)), make([]int, len(ids))
	for study := range g.upTo(g.lastStep()) {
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
		if f := g.Fuels[fuel]; len(plants) > 0 {
			d := g.at(g.culprit(f.Tokens.Node, plants[0].Node), "%s can never run: a run burns more %s than the %d in the game", plantNames(plants), f.ID, f.Tokens.V)
			g.fail(f.ID, d.WithHint(`raise the fuel's "tokens", or lower the "input"`))
		}
	}
	g.checkPricesReached()
}

func (g *game) reportCramped(plants []*maps.Plant) {
	var causes []*schema.Node
	for _, rule := range g.PlantRules {
		if rule.Plants.Match(plants[0]) {
			causes = append(causes, rule.Node.Get("extraInput"))
		}
	}
	at := g.culprit(append(causes, g.Limits.Storage.Node)...)
	d := g.at(at, "%s can never run alone: in every Step a run burns more tokens than the plant stores", plantNames(plants))
	g.fail("storage", d.WithHint(`storage does not grow with "extraInput"; lower that, or raise "limits.storage"`))
}

// checkPricesReached finds a fuel whose open spaces are so cheap that its tokens never fill the track down to them.
func (g *game) checkPricesReached() {
	reached := func(fuel int) bool {
		if onSale, _ := g.fuelSupply(fuel); !onSale {
			return true // that has been reported
		}
		for _, r := range g.withCards() {
			if r.Fuels[fuel].Slide.V {
				return true
			}
		}
		for study := range g.upTo(g.lastStep()) {
			for market := range engine.Storage + 1 {
				if study.SellsAt(market, fuel, g.Fuels[fuel].Tokens.V) {
					return true
				}
			}
		}
		return false
	}
	for fuel, plants := range g.plantsLeftWithout(reached) {
		if f := g.Fuels[fuel]; len(plants) > 0 && !g.hasFailed(checkid.FuelNeverSold) {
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
	for _, rule := range g.PlantRules {
		barred := slices.DeleteFunc(slices.Clone(plants), func(p *maps.Plant) bool { return !rule.Plants.Match(p) })
		lifted := slices.ContainsFunc(g.Cards, func(c maps.Card) bool { return c.Overlay.Get("plantRules").Get(rule.ID) != nil })
		if rule.BidIf == nil || len(barred) == 0 || lifted {
			continue
		}
		b := bidder{game: g, others: slices.DeleteFunc(slices.Clone(plants), rule.Plants.Match)}
		if !b.canEver(rule.BidIf) {
			d := g.at(g.culprit(rule.Node.Get("bidIf"), rule.Node), "%s can never be bought: no player ever meets the condition of the rule %q", plantNames(barred), rule.ID)
			g.fail(rule.ID, d.WithHint(`correct "bidIf", which says who may bid; to leave the plants out, put them in "setup.box"`))
		}
	}
	g.checkAsideReturns(plants)
}

func (g *game) checkAsideReturns(plants []*maps.Plant) {
	if g.Setup.Aside == nil || !g.sound("triggers") || namesPile(g.Node, maps.PileAside) {
		return
	}
	if aside := slices.DeleteFunc(plants, func(p *maps.Plant) bool { return !g.Setup.Aside.Match(p) }); len(aside) > 0 {
		d := g.at(g.culprit(g.Setup.Aside.Node), "%s can never be bought: no rule brings back what the setup sets aside", plantNames(aside))
		g.fail("aside", d.WithHint(`add a trigger that moves them "from": "aside", or put them in "setup.box"`))
	}
}

// namesPile reports whether any action in some rules takes cards from a pile.
func namesPile(n *schema.Node, pile string) bool {
	return n.Get("from").Str() == pile || slices.ContainsFunc(n.List(), func(item *schema.Node) bool { return namesPile(item, pile) }) ||
		slices.ContainsFunc(n.Entries(), func(m schema.Member) bool { return namesPile(m.Value, pile) })
}

// bidder bounds what can be true of the first player ever to buy one of some plants.
type bidder struct {
	*game
	step int
	// others are the plants that the player may own by then.
	others []*maps.Plant
}

func (b bidder) canEver(c *maps.Condition) bool {
	for b.step = 1; b.step <= b.lastStep(); b.step++ {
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
	lo, hi, plain := b.bounds(c)
	if !known || !plain {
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
		plain = plain && len(b.Cards) == 0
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
		return 0, b.largestNetwork(), true
	case "myMoney":
		return 0, maps.Unbounded, true
	case "myCapacity":
		return 0, b.largestCapacity(), true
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
