package validate

import (
	"slices"

	"github.com/gridwright/gridwright/maps"
)

// room is the house spaces that players can use, and how many they need.
type room struct {
	// full is each city's spaces, and least what a neutral piece may leave of them.
	full, least []int
	// atSetup and inPlay are the most blockers and Trust houses placed at those
	// times. lateLoss is what the second sort can take from each city.
	atSetup, inPlay int
	lateLoss        []int
	needed          int
}

// newRoom describes what it takes for one of some players to own a number of cities.
func (g *game) newRoom(slots []int, players, cities int) room {
	r := room{full: make([]int, len(slots)), lateLoss: make([]int, len(slots)), needed: spacesToBeSure(players, cities)}
	for c, open := range slots {
		r.full[c] = min(open, players)
	}
	r.least = slices.Clone(r.full)
	supply := map[string]int{"blocker": len(slots) * maps.MaxSlots, "trust": g.Trust.Houses.V}
	for _, early := range []bool{true, false} {
		for _, a := range g.placements(early) {
			if !g.expose(&r, a, slots, early) {
				continue
			}
			n := supply[a.Piece]
			if early {
				n = min(n, a.Count.Steps[0])
				r.atSetup += n
			} else {
				r.inPlay += n
			}
			supply[a.Piece] -= n
		}
	}
	return r
}

// placements returns the actions that can place neutral pieces at setup, or in play.
func (g *game) placements(atSetup bool) (actions []*maps.Action) {
	for _, t := range g.Triggers {
		for i, a := range t.Do {
			places := a.Kind == "place" && a.Count.Steps != [3]int{}
			if places && (t.On == "setup") == atSetup && (a.Piece != "trust" || g.Trust.Plays.V) && g.holdsFromStart(t.If) {
				actions = append(actions, &t.Do[i])
			}
		}
	}
	return actions
}

// expose records what an action can take from the players, and reports whether
// there is anything. A player builds once in a city, so a space to spare absorbs a piece.
func (g *game) expose(r *room, a *maps.Action, slots []int, atSetup bool) (harmful bool) {
	atStart := g.slots(1)
	for c, open := range slots {
		if atSetup && atStart[c] == 0 {
			continue // the setup places nothing in a city that is still closed
		}
		if open >= max(1, a.Slot) && open == r.full[c] && g.MatchCity(a.Cities, c) {
			r.least[c], harmful = open-1, true
			if !atSetup {
				r.lateLoss[c] = 1
			}
		}
	}
	return harmful
}

// holdsFromStart reports whether the player count allows a condition to hold.
func (g *game) holdsFromStart(c *maps.Condition) bool {
	switch {
	case c == nil:
		return true
	case c.Kind == "all":
		return !slices.ContainsFunc(c.Parts, func(part *maps.Condition) bool { return !g.holdsFromStart(part) })
	case c.Kind == "any":
		return slices.ContainsFunc(c.Parts, g.holdsFromStart)
	case c.Kind == "trust":
		return c.Flag == g.Trust.Plays.V
	}
	return c.Kind != "players" || c.Min.N <= g.Players && (g.Players <= c.Max.N || c.Max.Limit != "")
}

// in returns the spaces of some cities, with neutral pieces where they do most harm.
func (r room) in(cities []int) int {
	return max(sumOver(cities, r.full)-r.atSetup-min(r.inPlay, sumOver(cities, r.lateLoss)), sumOver(cities, r.least))
}

func sumOver(indexes, values []int) (sum int) {
	for _, i := range indexes {
		sum += values[i]
	}
	return sum
}

// tightZone returns the name and spaces of a zone that has too little room.
func (g *game) tightZone(r room) (name string, spaces int, found, sure bool) {
	if g.Zone.Cities.V != maps.None {
		return g.tightCities(r)
	}
	// A tight zone is light by both weights, so either search alone can prove that there is none.
	tight := func(z maps.Zone) bool { return r.in(z.Cities) < r.needed }
	zone, found, sure := g.lightZone(r.full, r.needed+r.atSetup+r.inPlay, tight)
	if !sure && r.atSetup+r.inPlay > 0 {
		zone, found, sure = g.lightZone(r.least, r.needed, tight)
	}
	if !found {
		return "", 0, false, sure
	}
	return g.zoneName(zone), r.in(zone.Cities), true, true
}

// tightCities is tightZone where a zone is a number of cities, which may be nearly any.
func (g *game) tightCities(r room) (name string, spaces int, found, sure bool) {
	size := min(g.Zone.Cities.V, len(r.full))
	r.full, r.least = slices.Sorted(slices.Values(r.full)), slices.Sorted(slices.Values(r.least))
	r.lateLoss = slices.Repeat([]int{1}, len(r.full))
	poorest, richest := make([]int, size), make([]int, size)
	for i := range size {
		poorest[i], richest[i] = i, len(r.full)-1-i
	}
	found = r.in(richest) < r.needed
	return "a zone of " + cityCount(size), r.in(richest), found, found || r.in(poorest) >= r.needed
}
