package engine

import (
	"slices"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// compileScript compiles what can change in play: the settings of each Step, and
// the cards with theirs.
func (c *compiler) compileScript() {
	c.triggerAt, c.plantRuleAt, c.priceAt = map[*schema.Node]int{}, map[*schema.Node]int{}, map[*schema.Node]int{}
	c.orderTriggers()
	c.steps = c.compileSettings(c.rules, "")
	for i := range c.rules.Cards {
		c.cards = append(c.cards, c.compileCard(&c.rules.Cards[i]))
	}
	for i := range c.cards {
		c.addSlotPatches(&c.cards[i], &c.rules.Cards[i])
	}
	for i, rule := range c.prices {
		if rule.of != wareFuel {
			c.buildingPrices |= 1 << i
			continue
		}
		for fuel, applies := range rule.applies {
			if applies {
				c.fuelPrices[fuel] |= 1 << i
			}
		}
	}
	for phase := range phaseCount {
		c.listListeners(phase)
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
		step2: r.Limits.Step2.V, income: r.Limits.Income.V, discount: r.Offer.Discount.V,
		first:     startRule{c.cityList(r.Building.First.Cities), r.Building.First.Slots.V},
		further:   startRule{c.cityList(r.Building.Further.Cities), r.Building.Further.Slots.V},
		newIsland: r.Building.NewIsland.V, expandFrom: r.Building.ExpandFromRound.V,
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
	for step := range steps {
		s := common
		s.plants, s.storage, s.end = r.Limits.Plants.Steps[step], r.Limits.Storage.Steps[step], r.Limits.End.Steps[step]
		s.fuelPerTurn, s.mustSupply = r.Limits.FuelPerTurn.Steps[step], r.Limits.MustSupply.Steps[step]
		s.current, s.minBid, s.extraBuy = r.Offer.Current.Steps[step], r.Offer.MinBid.Steps[step], r.Offer.ExtraBuy.Steps[step]
		s.housesByStep = r.Building.HousesByStep.V[step]
		s.furtherCount, s.furtherFee = r.Building.FurtherCount.Steps[step], r.Building.FurtherFee.Steps[step]
		c.mostKept = max(c.mostKept, s.plants)
		c.compileFuel(&s, r, step)
		c.countSettings(&s, r)
		steps[step] = s
	}
	return steps
}

func phaseNamed(name string) Phase { return Phase(max(0, slices.Index(phaseNames[:], name))) }

func (c *compiler) compileFuel(s *settings, r *maps.Rules, step int) {
	for f, fuel := range r.Fuels {
		s.supplyPrice[f], s.slide[f] = int16(fuel.SupplyPrice.Steps[step]), fuel.Slide.V
		if s.supplyPrice[f] != None {
			c.storageShop = 1 << Storage
			c.counters.supply[f] = c.mechanic("fuels."+fuel.ID+".supplyPrice", fuel.SupplyPrice.Node)
		}
		if fuel.Slide.V {
			c.counters.slide[f] = c.mechanic("fuels."+fuel.ID+".whenShort", fuel.Slide.Node)
		}
	}
	for m, market := range r.Markets {
		for _, t := range market.Tracks {
			rule := trackRule{c.ladder(t.Spaces.Steps[step]), int16(t.Refill.Steps[step]), int16(t.MaxPrice.Steps[step]), t.ForSale.V}
			path := "markets." + market.ID + "." + r.Fuels[t.Fuel].ID
			if rule.forSale {
				c.shops |= 1 << m
			}
			if rule.maxPrice == None {
				rule.maxPrice = maps.All
			} else {
				c.counters.maxPrice[m][t.Fuel] = c.mechanic(path+".maxPrice", t.MaxPrice.Node)
			}
			if rule.refill < 0 {
				c.counters.demand[m][t.Fuel] = c.mechanic(path+".refill", t.Refill.Node)
			}
			if first := c.ladder(t.Spaces.Steps[0]); first != rule.ladder {
				c.counters.spaces[m][t.Fuel] = c.mechanic(path+".spaces", t.Spaces.Node)
			}
			s.tracks[m][t.Fuel] = rule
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

// countSettings gives a counter to each special setting that is in use.
func (c *compiler) countSettings(s *settings, r *maps.Rules) {
	count := func(used bool, to *counter, id, pointer string) {
		if used {
			*to = c.mechanic(id, r.Node.Find(pointer))
		}
	}
	count(s.also != nil, &c.counters.also, "offer.also", "/offer/also")
	count(s.extraBuy, &c.counters.extraBuy, "offer.discount.extraBuy", "/offer/discount/extraBuy")
	count(s.mustSupply, &c.counters.mustSupply, "limits.mustSupply", "/limits/mustSupply")
	count(s.fuelPerTurn != None, &c.counters.fuelPerTurn, "limits.fuelPerTurn", "/limits/fuelPerTurn")
	count(s.furtherCount > 0, &c.counters.further, "building.further", "/building/further")
	count(s.expandFrom > 1, &c.counters.expandFrom, "building.expandFromRound", "/building/expandFromRound")
	for m, market := range r.Markets {
		count(c.severalShops() && c.shops&(1<<m) != 0, &c.counters.market[m], "markets."+market.ID, "/markets/"+market.ID)
	}
}

func (rs *Ruleset) severalShops() bool { return rs.shops&(rs.shops-1) != 0 }
