package engine

import (
	"cmp"
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Compile prepares rules for play. The ruleset is nil if the diagnostics hold an
// error. Compile refuses what the engine cannot run; whether games can end, and
// whether they are any good, is for a validator or a simulation to say.
func Compile(r *maps.Rules) (*Ruleset, []schema.Diagnostic) {
	rs, diags := compile(r)
	if len(diags) > 0 {
		return nil, diags
	}
	return rs, nil
}

// compile goes on past every fault but a figure beyond the engine's limits, for the sake of a [Study].
func compile(r *maps.Rules) (*Ruleset, []schema.Diagnostic) {
	c := compiler{
		Ruleset: &Ruleset{
			rules: r, players: r.Players, seats: r.Players, fuels: len(r.Fuels), markets: len(r.Markets),
			pileNames: []string{pileBox: maps.PileBox, pileAside: maps.PileAside}, ownerCells: None,
		},
		mechanicIDs: map[string]counter{}, cityLists: map[*maps.CityFilter][]bool{},
	}
	if r.Trust.Plays.V {
		c.seats++
	}
	c.check()
	if c.withinLimits() {
		c.compilePlants()
		c.listStackCards()
		c.compileCounters()
		c.compileDeal()
		c.compileBoard()
		c.compileScript()
		c.compileExpectations()
	}
	if !c.withinLimits() {
		return nil, schema.Sort(c.diags)
	}
	return c.Ruleset, schema.Sort(c.diags)
}

func (c *compiler) withinLimits() bool {
	beyond := func(d schema.Diagnostic) bool { return d.Rule == checkid.Limit || d.Rule == checkid.OutOfRange }
	return !slices.ContainsFunc(c.diags, beyond)
}

// CompileFor is [maps.Variant.Rules] followed by [Compile].
func CompileFor(v *maps.Variant, players int) (*Ruleset, []schema.Diagnostic) {
	r, diags := v.Rules(players)
	if r == nil {
		return nil, diags
	}
	return Compile(r)
}

type compiler struct {
	*Ruleset
	diags       []schema.Diagnostic
	mechanicIDs map[string]counter
	cityLists   map[*maps.CityFilter][]bool
	ladders     []*ladder
	// slots is the ids of all triggers, in running order.
	slots []string
	// The index of each version that has been compiled, by the node that defines it.
	triggerAt, versionAt map[*schema.Node]int
	// versionIDs is the id of each version of the entries that become modifiers.
	versionIDs [sections][]string
	survey
}

func (c *compiler) report(fault schema.Diagnostic) { c.diags = append(c.diags, fault) }

// blame returns the one of some places that an author can change. Failing that it returns the map's id.
func (c *compiler) blame(places ...*schema.Node) *schema.Node {
	return cmp.Or(c.rules.Variant.Blame(places...), c.Map().Doc.Root.Get("id"), c.Map().Doc.Root)
}

func (c *compiler) tooMany(place *schema.Node, what string, most int) {
	c.report(c.blame(place).Errorf(checkid.Limit, "this makes more than %d %s", most, what).
		WithHint("use fewer; those of expansions and cards count too"))
}

// counter is 1 + an index into the mechanics. Counter 0 counts what nobody asks about.
type counter uint8

// counters holds the counters of the settings that are worth reporting.
type counters struct {
	// figures, fuels and tracks are indexed as the figures of [settings] are.
	figures [len(setting.OfGame)]counter
	fuels   [maps.MaxFuels][len(setting.OfFuel)]counter
	tracks  [maps.MaxMarkets][maps.MaxFuels][len(setting.OfTrack)]counter

	slide          [maps.MaxFuels]counter
	spaces, demand [maps.MaxMarkets][maps.MaxFuels]counter
	market         [maps.MaxMarkets]counter

	also, fakes, trustFuel counter
}

// mechanic returns the counter of a rule, which it lists on first mention.
func (c *compiler) mechanic(id string, place *schema.Node) counter {
	if known, ok := c.mechanicIDs[id]; ok {
		return known
	}
	if len(c.mechanics) == maxMechanics {
		c.tooMany(place, "special rules", maxMechanics)
		return 0
	}
	c.mechanics = append(c.mechanics, Mechanic{ID: id, Own: c.rules.Variant.Own(place), Node: place})
	c.mechanicIDs[id] = counter(len(c.mechanics))
	return c.mechanicIDs[id]
}

func (c *compiler) compilePlants() {
	cards := c.rules.Plants()
	slices.SortStableFunc(cards, func(a, b *maps.Plant) int { return a.Number - b.Number })
	for id, card := range cards {
		p := Plant{Number: card.Number, Input: card.Input, Output: card.Output, Card: card}
		for _, fuel := range card.Fuels {
			p.Fuels, p.fuel = p.Fuels|1<<fuel, uint8(slices.Min(card.Fuels))
		}
		for other := range cards {
			if other != id && cards[other].Number == card.Number {
				p.twins.add(PlantID(other))
			}
		}
		for _, rule := range c.rules.PlantRules {
			if rule.SellsTo != maps.None && rule.Plants.Match(card) {
				p.Mine, p.sellsTo, p.sales = true, uint8(rule.SellsTo), c.mechanic("plantRules."+rule.ID, rule.Node)
			}
		}
		c.plants[id] = p
		if !p.Mine {
			c.inputs[id] = int16(p.Input)
		}
		c.allPlants.add(PlantID(id))
	}
	c.stepCard, c.allCards = PlantID(len(cards)), c.allPlants
	c.allCards.add(c.stepCard)
}

// matching returns the plants that pass a filter's tests of the printed card.
func (c *compiler) matching(f *maps.PlantFilter) (set plantSet) {
	if f == nil {
		return set
	}
	for id, p := range c.plants[:c.stepCard] {
		if f.Match(p.Card) {
			set.add(PlantID(id))
		}
	}
	return set
}

// matchingOrAll is matching for a filter whose absence allows every plant.
func (c *compiler) matchingOrAll(f *maps.PlantFilter) plantSet {
	if f == nil {
		return c.allPlants
	}
	return c.matching(f)
}

// cityList returns which cities pass a filter, or nil if there is none.
func (c *compiler) cityList(f *maps.CityFilter) []bool {
	if f == nil {
		return nil
	}
	if c.cityLists[f] == nil {
		c.cityLists[f] = make([]bool, len(c.cities))
		for city := range c.cities {
			c.cityLists[f][city] = c.rules.MatchCity(f, city)
		}
	}
	return c.cityLists[f]
}

func (c *compiler) compileBoard() {
	c.cheapestHouse = maps.All
	for i, city := range c.Map().Cities {
		var s site
		for _, cost := range c.rules.HouseCosts(i) {
			if len(s.costs) < maps.MaxSlots {
				s.costs = append(s.costs, min(cost, maps.All))
				c.cheapestHouse = min(c.cheapestHouse, cost)
			}
		}
		if len(city.HousesByStep) == len(c.steps) {
			s.open = city.HousesByStep
		}
		c.cities = append(c.cities, s)
	}
	c.houses = c.rules.Limits.Houses.V
	c.zones.init(c.Ruleset)
	if c.rules.Building.RouteCap.V != maps.None {
		c.mechanicAt(c.rules, "/building/routeCap") // reports list the rules of the board first
	}
	if c.Trust() != None {
		c.counters.trustFuel = c.mechanic("trust", c.rules.Trust.Plays.Node)
	}
}
