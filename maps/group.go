package maps

import (
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/schema"
)

// Group is some things of one kind: to count, to act on one by one, or to choose from.
type Group struct {
	// Kind is "players", "rivals", "plants", "cities", "connections", "regions", "fuels" or "numbers".
	Kind string
	// The filter of that kind narrows it, unless it is nil. Indexes holds regions or fuels.
	Plants      *PlantFilter
	Cities      *CityFilter
	Connections *ConnectionFilter
	Indexes     []int
	// Numbers go from Min, or else 1, up to Max, in steps of Every or else 1.
	Min, Max, Every *Amount
	// In says where plants, cities or connections are looked for: "player" for the player's own,
	// "zone", "hands" for the plants of all players, or a pile.
	In string
	// Near is "city", "region" or "connection" for those next to or within the one at hand, or empty.
	Near  string
	Where *Condition
	// Rank, if set, orders the members: the greatest first, unless Fewest is set.
	Rank           *Amount
	Fewest, Random bool
	// Limit is how many are kept. Without it, that is one of a ranked or random group, and else all.
	Limit *Amount
	// Ties is "all", "none" or "first": which to keep of those that tie at the limit.
	Ties string
	Node *schema.Node
}

var subjectOfGroup = map[string]setting.Subjects{
	"players": setting.APlayer, "rivals": setting.APlayer, "plants": setting.APlant, "cities": setting.ACity,
	"connections": setting.AConnection, "regions": setting.ARegion, "fuels": setting.AFuel, "numbers": setting.AValue,
}

// group reads a group, and returns the scope in which one of its members is at hand.
func (d *reader) group(n *schema.Node, in scope, byChance bool) (*Group, scope) {
	if absent(n) {
		return nil, in
	}
	defer d.collect()()
	g := &Group{Kind: n.Str(), Node: n, Near: n.Get("near").Str(), Random: n.Get("random").Bool(), Ties: text(n.Get("ties"), "all").V}
	if n.Is(schema.Object) {
		g.Kind = d.oneOf(n, "group", "players", "plants", "cities", "connections", "regions", "fuels", "numbers")
	}
	d.narrow(g, n.Get(g.Kind), in)
	d.locate(g, in)
	inner := in.with(subjectOfGroup[g.Kind])
	g.Where, g.Limit = d.condition(n.Get("where"), inner), d.amount(n.Get("limit"), in)
	g.Rank, g.Fewest = d.amount(firstNode(n.Get("most"), n.Get("fewest")), inner), n.Get("most") == nil
	switch {
	case g.Rank == nil:
		d.refuseKeys(n, `a group without "most" or "fewest"`, "ties")
	case !g.Fewest:
		d.refuseKeys(n, `a group with "most"`, "fewest", "random")
	default:
		d.refuseKeys(n, `a group with "fewest"`, "random")
	}
	if g.Random && !byChance {
		d.report(n.Get("random").Key().Errorf(checkid.OutOfContext, "chance can only pick for an action").
			WithHint(`let a trigger mark what it picks with "forEach" and a counter, and test that counter here`))
	}
	return g, inner
}

func (d *reader) narrow(g *Group, filter *schema.Node, in scope) {
	switch g.Kind {
	case "players":
		if filter.Str() == "rivals" {
			g.Kind = "rivals"
		}
	case "plants":
		g.Plants = d.plantFilter(filter)
	case "cities":
		g.Cities = d.cityFilter(filter)
	case "connections":
		g.Connections = d.connectionFilter(filter)
	case "regions":
		if filter.Is(schema.Array) {
			g.Indexes = d.lookupAll(filter, "region", d.regionIDs)
		}
	case "fuels":
		if filter.Is(schema.Array) {
			g.Indexes = d.lookupAll(filter, "fuel", d.fuelIDs)
		}
	case "numbers":
		d.numbers(g, filter, in)
	}
	if g.Kind == "rivals" {
		d.require(g.Node, g.Kind, in, setting.APlayer)
	}
}

// numbers reads the bounds of a group of numbers, and refuses fixed ones that give none or too many.
func (d *reader) numbers(g *Group, n *schema.Node, in scope) {
	g.Min, g.Max, g.Every = d.amount(n.Get("min"), in), d.amount(d.need(n, "max"), in), d.amount(n.Get("every"), in)
	varies := func(a *Amount) bool { return a != nil && a.Kind != "number" }
	if varies(g.Min) || varies(g.Max) || varies(g.Every) {
		return
	}
	number := func(a *Amount, otherwise int) int {
		if a == nil {
			return otherwise
		}
		return a.N
	}
	least, most, every := number(g.Min, 1), number(g.Max, 0), number(g.Every, 1)
	switch {
	case every < 1:
		d.report(n.Get("every").Errorf(checkid.OutOfRange, "numbers cannot go up in steps of %d", every).WithHint("write 1 or more"))
	case most < least:
		d.report(n.Errorf(checkid.OutOfRange, "there are no numbers from %d up to %d", least, most).WithHint(`raise "max", or lower "min"`))
	case (most-least)/every >= setting.MostNumbers:
		d.report(n.Errorf(checkid.Limit, "a group has at most %d numbers, and this has %d", setting.MostNumbers, (most-least)/every+1).
			WithHint(`lower "max", or go in larger steps with "every"`))
	}
}

// locate reads where a group's members are looked for.
func (d *reader) locate(g *Group, in scope) {
	n, what := g.Node, "a group of "+g.Kind
	switch g.Kind {
	case "plants", "cities", "connections":
		places := []string{"player", "zone"}
		if g.Kind == "plants" {
			places = append([]string{"player", "hands"}, d.v.pileIDs...)
		}
		d.lookup(n.Get("in"), "pile", places)
		g.In = text(n.Get("in"), "player").V
		if g.In == "player" && !in.has.Has(setting.APlayer) {
			d.report(n.Errorf(checkid.OutOfContext, "this means a player's own %s, and there is no player at this moment", g.Kind).
				WithHint(`for all of them write {%q: {}, "in": %q}, or go through "players" first`, g.Kind, places[1]))
		}
	default:
		d.refuseKeys(n, what, "in")
	}
	near := map[string]setting.Subjects{"city": setting.ACity, "region": setting.ARegion, "connection": setting.AConnection}
	switch g.Kind {
	case "plants", "regions", "fuels", "numbers":
		d.refuseKeys(n, what, "near")
	default:
		d.require(n.Get("near"), "near", in, near[g.Near])
	}
}
