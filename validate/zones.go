package validate

import (
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// mostZonesWalked bounds a walk over zones, where no argument settles them all at once.
const mostZonesWalked = 3000

// zonesKnown reports whether the board and the rules for zones are as their author means them.
func (g *game) zonesKnown() bool {
	b := g.board
	return g.study != nil && b.linksKnown && b.regionsKnown() && !slices.Contains(b.loose, true) && g.shown[checkid.EmptyRegion] == 0 &&
		g.sound("zone", "limits", "building", "triggers", "trust") && !g.hasFailed(checkid.NoZone)
}

// gapsReported reports whether the board's own rules have said that it falls apart.
func (g *game) gapsReported() bool {
	return g.shown[checkid.IsolatedCity]+g.shown[checkid.CutOff]+g.shown[checkid.SplitRegion] > 0
}

// regionsNode is where a finding about zones points, unless a rule of the author's is to blame.
func (g *game) regionsNode(rules ...*schema.Node) *schema.Node {
	rules = append(rules, g.Zone.Cities.Node, g.Zone.Regions.Node)
	for _, n := range rules {
		// The board was drawn for its own rules, so the fault lies with an expansion that changes them.
		doc := n.Document()
		if doc != nil && doc.Kind() == "expansion" && !schema.IsBuiltin(doc.Name) {
			return n
		}
	}
	return g.culprit(append(rules, g.board.list("regions").Key())...)
}

func (g *game) zoneName(zone maps.Zone) string {
	if len(zone.Regions) == len(g.Map.Regions) {
		return "the whole board"
	}
	ids := make([]string, len(zone.Regions))
	for i, r := range zone.Regions {
		ids[i] = g.Map.Regions[r].ID
	}
	return "the zone of " + listed(ids, "and")
}

// checkZoneExists relays the engine's refusal. The engine does play in a zone that falls
// apart, for want of a better, so that fault is found here.
func (g *game) checkZoneExists() {
	if !g.zonesKnown() {
		return
	}
	g.relay()
	if g.hasFailed(checkid.NoZone) || g.shown[checkid.IsolatedCity]+g.shown[checkid.CutOff] > 0 || g.Zone.Cities.V != maps.None {
		return
	}
	if _, found, sure := g.findZone(g.zones.Whole); !found && sure {
		g.fail("whole", g.at(g.regionsNode(), "every zone of %d regions has cities that cannot reach each other", g.zones.Size()).
			WithHint("connect the cities of each region among themselves"))
	}
}

// findZone returns the first legal zone that passes a test. It is not sure that
// there is none if it had to give up.
func (g *game) findZone(test func(maps.Zone) bool) (zone maps.Zone, found, sure bool) {
	walked := 0
	for zone := range g.zones.All() {
		if test(zone) {
			return zone, true, true
		}
		walked++
		if walked == mostZonesWalked || g.ctx.Err() != nil {
			return maps.Zone{}, false, false
		}
	}
	return maps.Zone{}, false, true
}

// networks returns how many separate networks a player can have at best, and whether a route can ever be bought to anywhere.
func (g *game) networks() (most int, capped bool) {
	for study := range g.upTo(g.LastStep()) {
		most, capped = max(most, study.Networks()), capped || study.RouteCap() != engine.None
	}
	return most, capped
}

// regionsAreWhole reports whether each region is connected within itself. Then so
// is any group of regions that touch.
func (g *game) regionsAreWhole() bool {
	return !slices.ContainsFunc(g.board.members, func(cities []int) bool { return len(g.board.pieces(cities)) > 1 })
}

// checkStranded looks at the zones that the rules let fall into parts.
func (g *game) checkStranded() {
	mode := g.Zone.Contiguous.V
	if !g.zonesKnown() || g.gapsReported() || mode == "all" {
		return
	}
	networks, capped := g.networks()
	if capped || mode == "perIsland" && len(g.board.islands()) <= networks {
		return
	}
	zone, found, sure := g.findZone(func(z maps.Zone) bool { return g.zones.Whole(z) && len(g.board.pieces(z.Cities)) > networks })
	if !sure {
		g.unproven("that every city of every zone can be reached")
	}
	if found {
		pieces := g.board.pieces(zone.Cities)
		g.fail("", g.at(g.regionsNode(g.Zone.Contiguous.Node), "%s falls into %d parts, but a player can have only %s: the smallest part is %s",
			g.zoneName(zone), len(pieces), counted(networks, "network", "networks"), listed(g.board.ids(pieces[len(pieces)-1]), "and")).
			WithHint(`connect the parts, make "zone.contiguous" "all", or give "building" a "routeCap" or more "further" networks`))
	}
}

// checkUndealt mentions the zones that look legal but strand a city.
func (g *game) checkUndealt() {
	if !g.zonesKnown() || g.gapsReported() || g.regionsAreWhole() {
		return
	}
	if zone, found, _ := g.findZone(func(z maps.Zone) bool { return !g.zones.Whole(z) }); found {
		pieces := g.board.pieces(zone.Cities)
		stray := pieces[len(pieces)-1]
		g.fail("", g.at(g.board.idNode(stray[0]), "%s strands %s, so it is never dealt", g.zoneName(zone), listed(g.board.ids(stray), "and")).
			WithHint("tell players not to choose it, or connect the region within itself"))
	}
}

func (g *game) unproven(claim string) {
	g.fail("", g.regionsNode().Errorf(checkid.UnprovenZones, "there are too many zones to prove %s", claim).
		WithHint("use fewer regions, or make them more alike, so that even the poorest zone is plainly large enough").As(schema.Warning))
}
