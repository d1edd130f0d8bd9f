package validate

import (
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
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

func (g *game) checkStartPrice() {
	g.eachTrack(func(name string, t *maps.Track) {
		var prices []int
		for _, s := range t.Spaces.Steps[0] {
			prices = append(prices, s.Price)
		}
		if t.Start.V != maps.None && !slices.Contains(prices, t.Start.V) {
			g.fail(name, g.at(g.culprit(t.Start.Node, t.Spaces.Node), "%s starts at a price of %d, but its track has no such space", name, t.Start.V).
				WithHint(`"start" is the cheapest price that is filled: use %s, or null for an empty track`, joined(numerals(prices), "or")))
		}
	})
}

func (g *game) checkTokens() {
	for i, fuel := range g.Fuels {
		needed, places := 0, []*schema.Node{fuel.Tokens.Node}
		for _, t := range tracks(g.Rules, i) {
			needed, places = needed+t.StartTokens(), append(places, t.Start.Node, t.Spaces.Node)
		}
		if needed > fuel.Tokens.V && g.sound("markets", "fuels") && !g.hasFailed(checkid.StartPrice) {
			g.fail(fuel.ID, g.at(g.culprit(places...), "setup puts %d %s on the market, but the game has only %d", needed, fuel.ID, fuel.Tokens.V).
				WithHint(`raise "fuels.%s.tokens", or raise the track's "start"`, fuel.ID))
		}
	}
}

func (g *game) checkRefill() {
	g.eachTrack(func(name string, t *maps.Track) {
		for step, n := range t.Refill.Steps {
			if room := capacity(t.Spaces.Steps[step]); max(n, -n) > room {
				g.fail(name, g.at(g.culprit(t.Refill.Node.At(step), t.Refill.Node, t.Spaces.Node), "the refill of %s in Step %d is %d, but its track holds only %d", name, step+1, n, room).
					WithHint("check the figure against the refill card"))
			}
		}
	})
}

// fuelSupply says whether a fuel can be bought at some time, and whether what is
// burnt can come back on sale.
func (g *game) fuelSupply(fuel int) (onSale, renewed bool) {
	for _, a := range g.actions {
		renewed = renewed || a.Kind == "restock" && a.Fuel == fuel && slices.Max(a.Count.Steps[:]) > 0
	}
	restocked, last := renewed, g.lastStep()
	for _, r := range g.withCards() {
		if slices.Max(r.Fuels[fuel].SupplyPrice.Steps[:last]) != maps.None {
			onSale, renewed = true, true
		}
		for _, t := range tracks(r, fuel) {
			if t.ForSale.V && withinPriceCap(t, last) {
				refilled := slices.Max(t.Refill.Steps[:last]) > 0
				// A start that is off the track has been reported, and is meant to fill it.
				onSale, renewed = onSale || refilled || restocked || t.Start.V != maps.None, renewed || refilled
			}
		}
	}
	return onSale && g.Fuels[fuel].Tokens.V > 0, renewed
}

func withinPriceCap(t *maps.Track, last int) bool {
	for step, spaces := range t.Spaces.Steps[:last] {
		if limit := t.MaxPrice.Steps[step]; len(spaces) > 0 && (limit == maps.None || spaces[0].Price <= limit) {
			return true
		}
	}
	return false
}

// plantsLeftWithout lists, by their first fuel, the plants in play that have no fuel that passes a test.
func (g *game) plantsLeftWithout(available func(fuel int) bool) [][]*maps.Plant {
	lacking := make([][]*maps.Plant, len(g.Fuels))
	if !g.sound("markets", "fuels", "decks", "setup", "plantRules") {
		return lacking
	}
	has := make([]bool, len(g.Fuels))
	for fuel := range has {
		has[fuel] = available(fuel)
	}
	for _, p := range g.Plants() {
		mine := slices.ContainsFunc(g.PlantRules, func(r maps.PlantRule) bool { return r.SellsTo != maps.None && r.Plants.Match(p) })
		if len(p.Fuels) > 0 && !mine && !g.Setup.Box.Match(p) && !slices.ContainsFunc(p.Fuels, func(f int) bool { return has[f] }) {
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
	if numbers = slices.Compact(numbers); len(numbers) == 1 {
		return fmt.Sprint("plant ", numbers[0])
	}
	return "plants " + joined(numerals(numbers), "and")
}
