package validate

import (
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// tracks returns one fuel's tracks on every market.
func tracks(r *maps.Rules, fuel int) []*maps.Track {
	var all []*maps.Track
	for _, market := range r.Markets {
		for i := range market.Tracks {
			if market.Tracks[i].Fuel == fuel {
				all = append(all, &market.Tracks[i])
			}
		}
	}
	return all
}

func capacity(spaces []maps.Space) (tokens int) {
	for _, s := range spaces {
		tokens += s.Tokens
	}
	return tokens
}

// eachTrack calls a check on every track, with a name for it.
func (g *game) eachTrack(check func(name string, t *maps.Track)) {
	if !g.sound("markets", "fuels") {
		return
	}
	for _, market := range g.Markets {
		for i, t := range market.Tracks {
			name := g.Fuels[t.Fuel].ID
			if len(g.Markets) > 1 {
				name += fmt.Sprintf(" on the market %q", market.ID)
			}
			check(name, &market.Tracks[i])
		}
	}
}

func (g *game) checkStartingFuel() {
	if g.sound("markets", "fuels") {
		g.relay()
	}
}

func (g *game) checkRefill() {
	g.eachTrack(func(name string, t *maps.Track) {
		for step, n := range t.Refill.Steps {
			if room := capacity(t.Spaces.Steps[step]); max(n, -n) > room {
				g.fail(name, g.at(g.culprit(t.Refill.Node.At(step), t.Refill.Node, t.Spaces.Node), "the refill of %s in Step %d is %d, but its track holds only %d", name, step+1, n, room).
					WithHint("%s", slipHint(n, span{-mostRefill, 0, mostRefill}, "check the figure against the refill card")))
			}
		}
	})
}

// fuelSupply says whether a fuel can be bought at some time, and whether what is
// burnt can come back on sale.
func (g *game) fuelSupply(fuel int) (onSale, renewed bool) {
	for _, a := range g.Actions {
		renewed = renewed || a.Kind == "restock" && a.Fuel == fuel && slices.Max(a.Count.Steps[:]) > 0
	}
	restocked := renewed
	for market := range engine.Storage + 1 {
		sold, refilled := g.supplies[market][fuel].sold, g.supplies[market][fuel].refilled
		if sold {
			onSale, renewed = onSale || refilled || restocked || g.startsFilled(market, fuel), renewed || refilled
		}
	}
	return onSale && g.Fuels[fuel].Tokens.V > 0, renewed
}

// supplies says, by market and fuel, whether some Step or card sells it, and whether any refills it.
type supplies [engine.Storage + 1][maps.MaxFuels]struct{ sold, refilled bool }

func (g *game) findSupplies() *supplies {
	var all supplies
	for study := range g.upTo(g.LastStep()) {
		for market := range all {
			for fuel := range g.Fuels {
				sold, refilled := study.Supply(market, fuel)
				known := &all[market][fuel]
				known.sold, known.refilled = known.sold || sold, known.refilled || refilled
			}
		}
	}
	return &all
}

// startsFilled also holds for a start that is off the track: that has been reported, and is meant to fill it.
func (g *game) startsFilled(market, fuel int) bool {
	filled := func(t maps.Track) bool { return t.Fuel == fuel && t.Start.V != maps.None }
	return market < len(g.Markets) && slices.ContainsFunc(g.Markets[market].Tracks, filled)
}

// plantsLeftWithout lists, by their first fuel, the plants in play that have no fuel that passes a test.
func (g *game) plantsLeftWithout(available func(fuel int) bool) [][]*maps.Plant {
	lacking := make([][]*maps.Plant, len(g.Fuels))
	if g.study == nil || !g.sound("markets", "fuels", "decks", "setup", "plantRules") {
		return lacking
	}
	if g.supplies == nil {
		g.supplies = g.findSupplies()
	}
	has := make([]bool, len(g.Fuels))
	for fuel := range has {
		has[fuel] = available(fuel)
	}
	rules := g.study.Ruleset()
	for id, plant := range rules.Plants()[:rules.StepCard()] {
		p := plant.Card
		burns := len(p.Fuels) > 0 && !plant.Mine && !rules.Boxed(engine.PlantID(id))
		if burns && !slices.ContainsFunc(p.Fuels, func(f int) bool { return has[f] }) {
			lacking[p.Fuels[0]] = append(lacking[p.Fuels[0]], p)
		}
	}
	return lacking
}

// fuelNode is where a finding about a fuel's supply points.
func (g *game) fuelNode(fuel int, plant *maps.Plant) *schema.Node {
	var places []*schema.Node
	for _, t := range tracks(g.Rules, fuel) {
		places = append(places, t.ForSale.Node, t.MaxPrice.Node, t.Refill.Node, t.Node)
	}
	for _, market := range g.doc.Root.Find("/rules/markets").Entries() {
		places = append(places, market.Value.Get(g.Fuels[fuel].ID))
	}
	return g.culprit(append(places, g.Fuels[fuel].Tokens.Node, plant.Node)...)
}

func (g *game) checkFuelOnSale() {
	for fuel, plants := range g.plantsLeftWithout(func(f int) bool { onSale, _ := g.fuelSupply(f); return onSale }) {
		if id := g.Fuels[fuel].ID; len(plants) > 0 {
			g.fail(id, g.at(g.fuelNode(fuel, plants[0]), "%s is never on sale, so %s can never run", id, plantNames(plants)).
				WithHint(`give it tokens and a track with a "start" or a "refill", or put those plants in "setup.box"`))
		}
	}
}

func (g *game) checkFuelRenewed() {
	for fuel, plants := range g.plantsLeftWithout(func(f int) bool { onSale, renewed := g.fuelSupply(f); return renewed || !onSale }) {
		if id := g.Fuels[fuel].ID; len(plants) > 0 {
			g.fail(id, g.at(g.fuelNode(fuel, plants[0]), "%s is never refilled, so %s must stop once the first tokens are burnt", id, plantNames(plants)).
				WithHint(`give its track a "refill" above 0 in some Step`))
		}
	}
}

func plantNames(plants []*maps.Plant) string {
	var numbers []int
	for _, p := range plants {
		numbers = append(numbers, p.Number)
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	if len(numbers) == 1 {
		return fmt.Sprint("plant ", numbers[0])
	}
	return "plants " + joined(numerals(numbers), "and")
}
