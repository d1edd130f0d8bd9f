package engine

import (
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// check reports rules that the engine cannot run.
func (c *compiler) check() {
	r := c.rules
	if len(r.Map.Cities) > MaxCities {
		c.tooMany(r.Map.Cities[MaxCities].Node, "cities", MaxCities)
		return
	}
	if plants := r.Plants(); len(plants) > MaxPlants {
		c.tooMany(plants[MaxPlants].Node, "plants", MaxPlants)
		return
	}
	room := MaxPlants - len(r.Plants())
	if len(r.StackCards) > room {
		c.tooMany(r.StackCards[room].Node, "plants and other cards", MaxPlants)
		return
	}
	c.checkZone()
	c.checkStartingFuel()
	c.checkMines()
	if len(r.Setup.Stack) > maxBands {
		c.tooMany(r.Setup.Stack[maxBands].Node, "bands", maxBands)
	}
	c.checkChangeable(r)
	for _, card := range r.Cards {
		c.checkChangeable(card.Rules)
	}
}

func (c *compiler) checkRange(place *schema.Node, value, least, most int, what string) {
	if value < least || value > most {
		c.report(c.blame(place).Errorf(checkid.OutOfRange, "%s is %d", what, value).WithHint("use a number from %d to %d", least, most))
	}
}

func (c *compiler) checkMines() {
	r := c.rules
	for _, rule := range r.PlantRules {
		if rule.SellsTo == maps.None {
			continue
		}
		place, market := rule.Node.Get("sellsTo"), r.Markets[rule.SellsTo]
		if !slices.Contains(r.Phases.Round.V, PhaseSell.String()) {
			c.report(place.Errorf(checkid.PhaseMissing, `mines sell in the phase "sell", and the round has none`).WithHint(`add "sell" to "round" under "phases"`))
		}
		for _, p := range r.Plants() {
			buys := func(t maps.Track) bool { return t.Fuel == p.Fuels[0] }
			if rule.Plants.Match(p) && (len(p.Fuels) != 1 || !slices.ContainsFunc(market.Tracks, buys)) {
				c.report(place.Errorf(checkid.MineMarket, "plant %d would be a mine, but has no single fuel that the market %q takes", p.Number, market.ID).
					WithHint(`narrow "plants", or give that market a track for the fuel`).WithRelated(p.Node, "the plant"))
				break
			}
		}
	}
}

// checkChangeable checks the rules that a card can change, for the game or for one card.
func (c *compiler) checkChangeable(r *maps.Rules) {
	const mostTokens = 1000
	c.checkFigures(r)
	for step := range c.steps {
		for _, market := range r.Markets {
			for _, t := range market.Tracks {
				tokens := 0
				for _, space := range t.Spaces.Steps[step] {
					tokens += space.Tokens
				}
				c.checkRange(t.Spaces.Node, tokens, 1, mostTokens, "the number of tokens that this track holds")
			}
		}
	}
	c.checkPhases(r.Phases)
}

func (c *compiler) checkPhases(p maps.Phases) {
	round := p.Round.V
	for _, needed := range []Phase{PhaseAuction, PhaseFuel, PhaseBuild, PhaseBureaucracy} {
		if !slices.Contains(round, needed.String()) && p.Round.Node == c.rules.Phases.Round.Node { // a card may drop any
			c.report(c.blame(p.Round.Node).Errorf(checkid.PhaseMissing, "the round has no phase %q", needed).
				WithHint("list auction, fuel, build and bureaucracy, in any order; order and sell are optional"))
			return
		}
	}
	for i, name := range round {
		if slices.Index(round, name) < i || phaseNamed(name) == PhaseSetup {
			c.report(c.blame(p.Round.Node.At(i)).Errorf(checkid.PhaseOrder, "the round cannot have the phase %q here", name).WithHint("list each phase once"))
		}
	}
	for i, name := range p.Last.V {
		if slices.Index(round, name) <= slices.Index(round, PhaseBuild.String()) {
			c.report(c.blame(p.Last.Node.At(i)).Errorf(checkid.PhaseOrder, "the last round cannot go on with %q, which does not follow building", name).
				WithHint(`name only phases that come after "build" in "round"`))
		}
	}
}
