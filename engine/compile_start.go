package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// These checks find the rules by which no game can start. Their messages leave out the
// number of players, so that the validator can merge those of several counts.

func (c *compiler) checkZone() {
	const fewer = `or lower "zone.regions" or "players.max" in "rules"`
	r, root := c.rules, c.Map().Doc.Root
	zones, regions := r.Zones(), len(r.Map.Regions)
	place := c.blame(r.Zone.Cities.Node, r.Zone.Regions.Node, cmp.Or(root.Get("regions"), root.Get("extends")).Key())
	switch size := zones.Size(); {
	case r.Zone.Cities.V != maps.None:
		if len(r.Map.Cities) == 0 || zones.Count(1) == 0 {
			c.report(place.Errorf(checkid.NoZone, "a zone needs %d cities, and no connected part of the board has them", r.Zone.Cities.V).
				WithHint(`add connections between regions, or lower "zone.cities" in "rules"`))
		}
	case size > regions || regions == 0:
		c.report(place.Errorf(checkid.NoZone, "a zone needs %d regions, but the board has %d", max(size, 1), regions).
			WithHint("add regions, %s", fewer))
	case size == 0:
		c.checkRange(r.Zone.Regions.Node, size, 1, regions, "the number of regions in a zone")
	case zones.Count(1) == 0 && len(r.AlwaysInZone.V) > 0:
		c.report(c.blame(r.AlwaysInZone.Node).Errorf(checkid.NoZone, "no zone of %d regions that touch holds all of these", size).
			WithHint(`name fewer regions, or ones that lie closer together, or raise "zone.regions"`))
	case zones.Count(1) == 0:
		c.report(place.Errorf(checkid.NoZone, "a zone needs %d regions that touch, and the board has no such group", size).
			WithHint("add connections between regions, %s", fewer))
	}
}

func (c *compiler) checkStartingFuel() {
	var needed [maps.MaxFuels]int
	var places [maps.MaxFuels][]*schema.Node
	known := true
	for _, market := range c.rules.Markets {
		for _, t := range market.Tracks {
			known = c.checkStartPrice(market.ID, &t) && known
			needed[t.Fuel] += t.StartTokens()
			places[t.Fuel] = append(places[t.Fuel], t.Start.Node, t.Spaces.Node)
		}
	}
	for f, fuel := range c.rules.Fuels {
		if known && needed[f] > fuel.Tokens.V {
			c.report(c.blame(slices.Insert(places[f], 0, fuel.Tokens.Node)...).
				Errorf(checkid.TooFewTokens, "setup puts %d %s on the market, but the game has only %d", needed[f], fuel.ID, fuel.Tokens.V).
				WithHint(`raise "fuels.%s.tokens", or raise the track's "start"`, fuel.ID))
		}
	}
}

// checkStartPrice reports whether a track starts empty or at one of its prices.
func (c *compiler) checkStartPrice(market string, t *maps.Track) bool {
	var prices []string
	for _, space := range t.Spaces.Steps[0] {
		prices = append(prices, strconv.Itoa(space.Price))
	}
	if t.Start.V == maps.None || slices.Contains(prices, strconv.Itoa(t.Start.V)) {
		return true
	}
	last := len(prices) - 1
	if last > 0 {
		prices = append(prices[:last-1], prices[last-1]+" or "+prices[last])
	}
	name := c.rules.Fuels[t.Fuel].ID
	if len(c.rules.Markets) > 1 {
		name += fmt.Sprintf(" on the market %q", market)
	}
	c.report(c.blame(t.Start.Node, t.Spaces.Node).
		Errorf(checkid.StartPrice, "%s starts at a price of %d, but its track has no such space", name, t.Start.V).
		WithHint(`"start" is the cheapest price that is filled: use %s, or null for an empty track`, strings.Join(prices, ", ")))
	return false
}
