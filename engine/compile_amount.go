package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// survey is what the compiler has learnt about the rule that it is working on.
type survey struct {
	// rule is its id.
	rule  string
	reads change
	asks  figureSet
	// repeats is how often the groups around the present part go through it.
	repeats int
}

// mostRepeats bounds the members that nested groups go through together.
const mostRepeats = 200_000

// begin starts the survey of a rule.
func (c *compiler) begin(rule string) { c.survey = survey{rule: rule, repeats: 1} }

func fixedAmount(steps [3]int) *amount { return &amount{steps: steps} }

func (c *compiler) compileAmount(a *maps.Amount) *amount {
	if a == nil {
		return nil
	}
	steps, fixed := a.Steps()
	if fixed {
		return fixedAmount(steps)
	}
	compiled := &amount{
		kind: amountKind(max(0, slices.Index(amountNames[:], a.Kind))), of: c.compileWho(a.Of), roundUp: a.RoundUp, table: a.Table,
		times: c.compileAmount(a.Times), divide: c.compileAmount(a.Divide), modulo: c.compileAmount(a.Modulo),
		plus: c.compileAmount(a.Plus), minus: c.compileAmount(a.Minus), least: c.compileAmount(a.Min), most: c.compileAmount(a.Max),
		when: c.compileCondition(a.If), otherwise: c.compileAmount(a.Else),
	}
	compiled.bare = cmp.Or(a.Times, a.Divide, a.Modulo, a.Plus, a.Minus, a.Min, a.Max) == nil && a.If == nil && a.Table == nil
	repeats := c.repeats
	compiled.group = c.compileGroup(a.Group)
	for _, part := range a.Parts {
		compiled.parts = append(compiled.parts, c.compileAmount(part))
	}
	c.repeats = repeats
	switch compiled.kind {
	case amountQuantity:
		compiled.quantity = c.compileQuantity(a.Name)
	case amountTokens:
		compiled.fuels = c.fuelBits(a.Fuels.List)
		if a.Fuels.This {
			compiled.fuels = 0
		}
		compiled.markets = map[string]uint8{"supply": 1 << Storage, "markets": 1<<c.markets - 1, "market": 1 << a.N}[a.In]
		c.reads |= changeAny
	case amountCounter:
		compiled.counter = &c.tallies[a.N]
		c.reads |= compiled.counter.change()
	case amountCount, amountSum, amountHighest, amountLowest:
		if a.Group == nil {
			return nil
		}
	}
	return compiled
}

func (c *compiler) compileQuantity(name string) setting.Quantity {
	q := setting.Quantity(max(0, setting.Find(setting.Quantities[:], name)))
	switch q {
	case setting.CountStep, setting.CountNumber, setting.CountOutput, setting.CountInput, setting.CountCost, setting.CountValue:
	case setting.CountRound:
		c.reads |= changeRound
	case setting.CountHouses:
		c.reads |= changeHouses | beyondSeat
	default:
		c.reads |= changeAny
	}
	c.asks |= map[setting.Quantity]figureSet{
		setting.CountOpenSlots: 1 << setting.ModSpaces, setting.CountMostCities: 1 << setting.ModCities,
		setting.CountStep2: 1 << setting.ModStep2, setting.CountEnd: 1 << setting.ModEnd,
		setting.CountCapacity: 1 << setting.ModOutput, setting.CountCanPower: runFigures,
		setting.CountRoom: storageFigures | 1<<setting.MayBurn, setting.CountRouteCost: linkFigures,
	}[q]
	return q
}

func (c *compiler) compileWho(name string) who {
	w := whoNamed(name)
	if w != whoPlayer {
		c.reads |= changeAny
	}
	return w
}

// fuelBits returns some fuels as bits. Nil is all of them.
func (c *compiler) fuelBits(fuels []int) uint8 {
	if fuels == nil {
		return 1<<c.fuels - 1
	}
	return bitsOf(fuels)
}

// bitsOf returns some small indexes as bits.
func bitsOf(indexes []int) (set uint8) {
	for _, i := range indexes {
		set |= 1 << i
	}
	return set
}

// compileGroup leaves the survey's repeats multiplied by the group's greatest size.
func (c *compiler) compileGroup(g *maps.Group) *group {
	if g == nil {
		return nil
	}
	compiled := &group{
		of: thing(max(0, slices.Index(groupNames[:], g.Kind))), rivals: g.Kind == "rivals", own: g.In == "player", inHands: g.In == "hands",
		near: nearness(max(0, slices.Index(nearNames[:], g.Near))), fewest: g.Fewest, random: g.Random, ties: g.Ties,
		limit: c.compileAmount(g.Limit), plain: g.Near == "" && g.Where == nil && g.Rank == nil && g.Limit == nil && !g.Random,
	}
	if g.Limit == nil && (g.Rank != nil || g.Random) {
		compiled.limit = fixedAmount([3]int{1, 1, 1})
	}
	c.repeat(g.Node, c.fillGroup(compiled, g))
	compiled.where, compiled.rank = c.compileCondition(g.Where), c.compileAmount(g.Rank)
	return compiled
}

// fillGroup compiles a group's filter and place, and returns the most members that it can have.
func (c *compiler) fillGroup(compiled *group, g *maps.Group) int {
	switch compiled.of {
	case thingPlayer:
		c.reads |= changeHouses | beyondSeat
		if g.Limit != nil || g.Ties == "first" {
			c.reads |= changeAny // the player order counts
		}
		return c.players
	case thingPlant:
		compiled.plants = c.compileFilter(g.Plants)
		c.reads |= changePlants
		if compiled.own {
			return MaxKept
		}
		c.reads |= beyondSeat
		if !compiled.inHands {
			compiled.pile = c.pile(g.In, g.Node)
			inRule := !strings.Contains(g.Node.Pointer(), "/expect/")
			c.countsHidden = c.countsHidden || inRule && (compiled.pile == pileStack || compiled.pile == pileBox)
			c.reads |= changeAny
		}
		return compiled.plants.cards.count()
	case thingNumber:
		compiled.first = cmp.Or(c.compileAmount(g.Min), fixedAmount([3]int{1, 1, 1}))
		compiled.last, compiled.every = c.compileAmount(g.Max), c.compileAmount(g.Every)
		return mostNumbersIn(g)
	case thingCity:
		c.reads |= changeHouses
	case thingConnection:
		c.reads |= changeCells
	}
	for i := range c.numberOf(compiled.of) {
		var passes bool
		switch compiled.of {
		case thingCity:
			passes = c.rules.MatchCity(g.Cities, i)
		case thingConnection:
			passes = c.rules.MatchConnection(g.Connections, i)
		default:
			passes = g.Indexes == nil || slices.Contains(g.Indexes, i)
		}
		if passes {
			compiled.candidates = append(compiled.candidates, int32(i))
		}
	}
	return len(compiled.candidates)
}

// mostNumbersIn returns a size that a group of numbers cannot pass.
func mostNumbersIn(g *maps.Group) int {
	if g.Min == nil && g.Max != nil && g.Max.Kind == "number" {
		return min(g.Max.N, setting.MostNumbers)
	}
	return setting.MostNumbers
}

// repeat refuses groups that lie so deep within each other that play would crawl.
func (c *compiler) repeat(place *schema.Node, times int) {
	before := max(c.repeats, 1)
	c.repeats = min(before*max(times, 1), mostRepeats+1)
	if c.repeats > mostRepeats && before <= mostRepeats {
		c.report(c.blame(place).Errorf(checkid.Limit, "the rule %q nests groups that go through more than %d things together", c.rule, mostRepeats).
			WithHint("narrow the groups with filters, or keep the inner result in a counter"))
	}
}
