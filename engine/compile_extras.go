package engine

import (
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// reserve returns the first of some new cells, which start at a value, and again with each round if they are for one.
func (c *compiler) reserve(place *schema.Node, cells, start int, forRound bool) int {
	first := len(c.startCells)
	if first+cells > maxCells {
		c.report(c.blame(place).Errorf(checkid.Limit, "with this the game has to keep more than %d numbers", maxCells).
			WithHint("use fewer counters; one takes a number for each thing, or each pair of things, that it is kept for"))
		return 0
	}
	c.startCells = append(c.startCells, slices.Repeat([]int32{int32(start)}, cells)...)
	if forRound {
		c.roundCells = append(c.roundCells, span{first, first + cells})
	}
	return first
}

// listStackCards gives the stack cards the ids after that of the Step 3 card.
func (c *compiler) listStackCards() {
	c.lastCard = c.stepCard
	for i := range c.rules.StackCards {
		source := &c.rules.StackCards[i]
		c.lastCard++
		c.plants[c.lastCard] = Plant{Number: max(0, source.MinBid), Item: source.MinBid != None}
		c.extraCards.add(c.lastCard)
		c.hasItems = c.hasItems || source.MinBid != None
		first := c.reserve(source.Node, 2, 0, false)
		c.stackCards = append(c.stackCards, stackCard{source: source, hosts: c.matching(source.Attach), ownerCell: first, hostCell: first + 1})
	}
	c.allCards = c.allCards.or(c.extraCards)
	if c.hasItems {
		c.itemPile = c.pile("owned items", c.rules.StackCards[0].Node) // no rule can spell this name
	}
}

// cardNamed returns the id of a stack card, or NoPlant.
func (rs *Ruleset) cardNamed(name string) PlantID {
	i := slices.IndexFunc(rs.stackCards, func(c stackCard) bool { return c.source.ID == name })
	if i >= 0 {
		return rs.stepCard + 1 + PlantID(i)
	}
	return NoPlant
}

func (c *compiler) compileCounters() {
	for i := range c.rules.Counters {
		t, cells := tally{source: &c.rules.Counters[i]}, 1
		for _, name := range t.source.For {
			of := thing(max(0, slices.Index(thingNames[:], name)))
			t.keptFor, t.stride = append(t.keptFor, of), c.numberOf(of)
			cells = min(cells*t.stride, maxCells+1)
		}
		t.first, t.cells = c.reserve(t.source.Node, cells, t.source.Start, t.source.Reset), cells
		c.tallies = append(c.tallies, t)
	}
	c.regionCity = make([]int, c.numberOf(thingRegion))
	for city, source := range c.Map().Cities {
		if source.Region >= 0 {
			c.regionCity[source.Region] = city
		}
	}
}

// compileEffect compiles the actions of a choice or a stack card, as a trigger that no event sets off.
func (c *compiler) compileEffect(noun, path, id string, n *schema.Node, do []maps.Action) trigger {
	return trigger{source: maps.Trigger{ID: id, Node: n}, noun: noun, counter: c.mechanic(path+"."+id, n), do: c.compileActions(do)}
}

// compileChoices returns the index of each of some choices, and compiles those that are new.
func (c *compiler) compileChoices(sources []maps.Choice) (indexes []int) {
	outer := c.survey
	for i := range sources {
		source := &sources[i]
		index := slices.IndexFunc(c.choices, func(known choice) bool { return known.source.Node == source.Node })
		if index < 0 {
			// Its place is taken first, since its actions may hold further choices.
			index, c.choices = len(c.choices), append(c.choices, choice{source: source})
			compiled := c.compileChoice(source)
			c.choices[index] = compiled
		}
		indexes = append(indexes, index)
	}
	c.survey = outer
	return indexes
}

func (c *compiler) compileChoice(source *maps.Choice) choice {
	c.begin(source.ID)
	compiled := choice{
		source: source, target: c.compileGroup(source.Target),
		roundCells: c.reserve(source.Node, c.players, 0, true), gameCells: c.reserve(source.Node, c.players, 0, false),
	}
	compiled.when, compiled.price = c.compileCondition(source.If), c.compileAmount(source.Price)
	for _, name := range source.Phases {
		compiled.phases |= 1 << phaseNamed(name)
		if !slices.Contains(c.rules.Phases.Round.V, name) {
			c.report(c.blame(source.Node.Get("phase")).Errorf(checkid.PhaseMissing, "the choice %q is made in the phase %q, and the round has none", source.ID, name).
				WithHint(`add %q to "round" under "phases"`, name))
		}
	}
	c.choicePhases |= compiled.phases
	c.repeats = 1
	compiled.effect = c.compileEffect("choice", "choices", source.ID, source.Node, source.Do)
	return compiled
}

func (c *compiler) compileStackCards() {
	for i := range c.stackCards {
		card := &c.stackCards[i]
		source := card.source
		c.begin(source.ID)
		card.effect = c.compileEffect("card", "stackCards", source.ID, source.Node, source.Do)
		if source.Attach == nil {
			continue
		}
		attach := &maps.Choice{
			ID: source.ID, Name: source.Name, Description: source.Description, PerRound: None, PerGame: None, Node: source.Node,
			Target: &maps.Group{Kind: "plants", In: "player", Plants: source.Attach, Node: source.Node},
		}
		card.attach = []int{len(c.choices)}
		cells := c.reserve(source.Node, c.players, 0, false)
		c.choices = append(c.choices, choice{
			source: attach, target: c.compileGroup(attach.Target), roundCells: cells, gameCells: cells,
			effect: trigger{source: card.effect.source, noun: "card", do: []action{{kind: actAttach, item: c.cardNamed(source.ID)}}},
		})
	}
}
