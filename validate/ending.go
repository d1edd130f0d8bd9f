package validate

import (
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// end returns the fewest cities at which a game can end.
func (g *game) end() int {
	least := maps.All
	for study := range g.upTo(g.LastStep()) {
		least = min(least, study.Limits().End)
	}
	return least
}

// slots returns, for each city, the most house spaces that are open up to a Step.
func (g *game) slots(last int) []int {
	slots := make([]int, len(g.Map.Cities))
	for study := range g.upTo(last) {
		for c := range slots {
			slots[c] = max(slots[c], study.OpenSlots(c))
		}
	}
	return slots
}

// shortOfRoom finds a zone whose house spaces some players can all fill with none of
// them at a number of cities, and returns how many spaces they have there.
func (g *game) shortOfRoom(slots []int, players, cities int, claim string) (zone string, spaces int, found bool) {
	zone, spaces, found, sure := g.tightZone(g.newRoom(slots, players, cities))
	if !sure {
		g.unproven(claim)
	}
	return zone, spaces, found
}

// spacesToBeSure is how many houses must be built before some player has a number of them.
func spacesToBeSure(players, cities int) int { return players*(cities-1) + 1 }

func (g *game) checkEndReachable() {
	if g.study == nil {
		return
	}
	end, limits := g.end(), g.Limits
	if limits.Houses.V < end && g.sound("limits") {
		g.fail("houses", g.at(g.culprit(limits.Houses.Node, limits.End.Node), "the game ends at %s, but a player has only %d houses", cityCount(end), limits.Houses.V).
			WithHint(`raise "limits.houses" or lower "limits.end"`))
		return
	}
	if !g.zonesKnown() {
		return
	}
	zone, cities, found := g.shortOfRoom(g.slots(g.LastStep()), 1, end, "that the end can be reached in each")
	if found {
		g.fail("cities", g.at(g.regionsNode(limits.End.Node), "the game can never end in %s: it has %s to build in, and the end takes %d", zone, cityCount(cities), end).
			WithHint(`add cities, or in "rules" raise "zone.regions" or lower "limits.end"`))
	}
}

func (g *game) checkEndAssured() {
	if !g.zonesKnown() || g.tally.has(checkid.UnreachableEnd) {
		return
	}
	end := g.end()
	zone, spaces, found := g.shortOfRoom(g.slots(g.LastStep()), g.Players, end, "that the end is certain in each")
	if found {
		g.fail("", g.at(g.regionsNode(g.Limits.End.Node, g.Building.HousesByStep.Node), "%s can fill up before anyone has the %s that end the game: the players may have only %d house spaces to share", zone, cityCount(end), spaces).
			WithHint(`it takes %d spaces to be sure; add cities or spaces, or lower "limits.end"`, spacesToBeSure(g.Players, end)))
	}
}

// step2Triggers says how Step 2 can start: by a network reaching "step2", by the
// board filling up, or in some other way.
func (g *game) step2Triggers() (bySize, whenFull, otherwise bool) {
	for t, a := range g.Actions {
		if a.Kind != "step" || t.On == "stepCard" && !g.Setup.StepCard.V {
			continue
		}
		sized := t.If.Mentions(func(c *maps.Condition) bool { return c.Min.Limit == "step2" })
		bySize, otherwise = bySize || sized, otherwise || !sized && a.Step >= 2 && (t.On == "stepCard" || a.Step == 2)
		whenFull = whenFull || t.If.Mentions(func(c *maps.Condition) bool { return c.Kind == "openSlots" })
	}
	return bySize, whenFull, otherwise
}

func (g *game) checkStep2() {
	bySize, whenFull, otherwise := g.step2Triggers()
	if !g.zonesKnown() || !bySize || whenFull || g.tally.has(checkid.UnreachableEnd) || g.tally.has(checkid.BoardFillsUp) {
		return
	}
	step2, slots, then := g.Limits.Step2, g.slots(1), "and the game is stuck in Step 1"
	if otherwise {
		then = "and play stalls until the Step 3 card or another rule starts it"
	}
	at := g.regionsNode(step2.Node, g.Building.HousesByStep.Node)
	limits := g.opening().Limits()
	if limits.Step2 >= limits.End {
		g.fail("order", g.at(g.culprit(step2.Node, g.Limits.End.Node), "Step 2 starts at %s, but the game ends at %d", cityCount(limits.Step2), limits.End).
			WithHint(`lower "limits.step2", or drop the trigger "step2-check" if the map has no Step 2`))
	} else if zone, spaces, found := g.shortOfRoom(slots, g.Players, limits.Step2, "that Step 2 is reached in each"); found {
		d := g.at(at, "%s can fill up before anyone has the %s that start Step 2, %s: the players share %d house spaces", zone, cityCount(limits.Step2), then, spaces).
			WithHint(`it takes %d spaces to be sure; add cities, or lower "limits.step2"`, spacesToBeSure(g.Players, limits.Step2))
		if !otherwise {
			d.Severity = schema.Error
		}
		g.fail("spaces", d)
	}
}
