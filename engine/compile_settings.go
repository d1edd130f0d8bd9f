package engine

import (
	"slices"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// compileScript compiles what can change in play: the settings of each Step, and
// the cards with theirs.
func (c *compiler) compileScript() {
	c.triggerAt, c.versionAt = map[*schema.Node]int{}, map[*schema.Node]int{}
	c.orderTriggers()
	c.steps = c.compileSettings(c.rules, "")
	for i := range c.rules.Cards {
		c.cards = append(c.cards, c.compileCard(&c.rules.Cards[i]))
	}
	for i := range c.cards {
		c.addSlotPatches(&c.cards[i], &c.rules.Cards[i])
	}
	c.compileChoices(c.rules.Choices)
	c.compileStackCards()
	c.finishModifiers()
	for phase := range phaseCount {
		c.listListeners(phase)
	}
	c.findLively()
}

// findLively works out which of the work between moves these rules need.
func (rs *Ruleset) findLively() {
	const betweenMoves = supplyFigures | 1<<setting.MayBuy | 1<<setting.MayBuild
	rs.asksQuestions = len(rs.choices) > 0 || rs.hasItems
	rs.tracesRoutes = rs.live != nil || rs.heard[PhaseBuild]&(1<<onCrossed) != 0
	rs.lively = rs.asksQuestions || rs.watches.any != 0 || rs.modifies&betweenMoves != 0 || len(rs.startCells) > 0
	for _, heard := range rs.heard {
		rs.lively = rs.lively || heard>>onRoundStart != 0
	}
}

// listListeners spares play from asking triggers that cannot run in a phase.
func (c *compiler) listListeners(phase Phase) {
	listeners := &c.listeners[phase]
	c.heard[phase] = c.cardEvents
	for _, t := range c.triggers {
		if t.when.excludedPhases()&(1<<phase) == 0 {
			listeners[t.on] = append(listeners[t.on], t.slot)
			c.heard[phase] |= 1 << t.on
		}
	}
	for on, slots := range listeners {
		slices.Sort(slots)
		listeners[on] = slices.Compact(slots)
	}
}

// compileSettings compiles the game's rules, or those of the card that prefix names.
func (c *compiler) compileSettings(r *maps.Rules, prefix string) (steps [3]settings) {
	common := settings{
		discount: r.Offer.Discount.V,
		first:    c.cityList(r.Building.First.Cities), further: c.cityList(r.Building.Further.Cities),
	}
	for _, name := range r.Phases.Round.V {
		common.round = append(common.round, phaseNamed(name))
	}
	for _, name := range r.Phases.Last.V {
		common.last |= 1 << phaseNamed(name)
	}
	if r.Offer.Also != nil {
		common.also = new(c.matching(r.Offer.Also))
	}
	c.compileVersions(&common, r, prefix)
	steps = [3]settings{common, common, common}
	c.compileFigures(&steps, r)
	for step := range steps {
		s := &steps[step]
		s.income, s.housesByStep = r.Limits.IncomeByStep.Steps[step], r.Building.HousesByStep.V[step]
		c.mostKept = max(c.mostKept, int(s.figures[setting.Plants]))
		c.compileFuel(s, r, step)
		if s.also != nil {
			c.counters.also = c.mechanicAt(r, "/offer/also")
		}
		c.countFigures(r, "", setting.OfGame[:], s.figures[:], c.counters.figures[:])
	}
	for m, market := range r.Markets {
		if c.severalShops() && c.shops&(1<<m) != 0 {
			c.counters.market[m] = c.mechanicAt(r, "/markets/"+market.ID)
		}
	}
	return steps
}

func phaseNamed(name string) Phase { return Phase(max(0, slices.Index(phaseNames[:], name))) }

func (c *compiler) compileFuel(s *settings, r *maps.Rules, step int) {
	for f, fuel := range r.Fuels {
		s.slide[f] = fuel.Slide.V
		if s.fuels[f][setting.SupplyPrice] != None {
			c.storageShop = 1 << Storage
		}
		c.countFigures(r, "/fuels/"+fuel.ID, setting.OfFuel[:], s.fuels[f][:], c.counters.fuels[f][:])
		if fuel.Slide.V {
			c.counters.slide[f] = c.mechanic("fuels."+fuel.ID+".whenShort", fuel.Slide.Node)
		}
	}
	for m, market := range r.Markets {
		for _, t := range market.Tracks {
			rule := &s.tracks[m][t.Fuel]
			rule.ladder, rule.refill = c.ladder(t.Spaces.Steps[step]), int16(t.Refill.Steps[step])
			path := "markets." + market.ID + "." + r.Fuels[t.Fuel].ID
			c.countFigures(r, trackPointer(r, m, t.Fuel), setting.OfTrack[:], rule.figures[:], c.counters.tracks[m][t.Fuel][:])
			if rule.forSale() {
				c.shops |= 1 << m
			}
			if rule.refill < 0 {
				c.counters.demand[m][t.Fuel] = c.mechanic(path+".refill", t.Refill.Node)
			}
			if first := c.ladder(t.Spaces.Steps[0]); first != rule.ladder {
				c.counters.spaces[m][t.Fuel] = c.mechanic(path+".spaces", t.Spaces.Node)
			}
		}
	}
}

// ladder returns the one ladder for some spaces, so that ladders compare by address.
func (c *compiler) ladder(spaces []maps.Space) *ladder {
	var prices []int16
	for _, space := range slices.Backward(spaces) {
		prices = append(prices, slices.Repeat([]int16{int16(space.Price)}, space.Tokens)...)
	}
	for _, known := range c.ladders {
		if slices.Equal(known.prices, prices) {
			return known
		}
	}
	c.ladders = append(c.ladders, &ladder{prices})
	return c.ladders[len(c.ladders)-1]
}

func (rs *Ruleset) severalShops() bool { return rs.shops&(rs.shops-1) != 0 }
