package maps

import (
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// Condition is one test of a game. Kind is its key in the file, such as "any",
// "owns" or "round"; an object with several keys, or none, is of kind "all".
type Condition struct {
	Kind string
	// Parts holds the operands of all, any, not, somePlayer and everyPlayer.
	Parts  []*Condition
	Plants *PlantFilter
	Cities *CityFilter
	// Name is the phase, region, card, trigger or fuel that the test names.
	Name string
	// Flag is the value of trust.
	Flag bool
	// Min and Max bound a counter, both included.
	Min, Max Bound
	Node     *schema.Node
}

// Bound is one end of a range: the limit "step2" or "end" if Limit is set, and
// else N. An open end is 0 or [Unbounded].
type Bound struct {
	N     int
	Limit string
}

// Unbounded is the upper bound of a range that has none.
const Unbounded = 1 << 30

// scope is what a condition can ask about at the place where it stands.
type scope struct {
	player, plant, city bool
	// quantified is set within somePlayer and everyPlayer.
	quantified bool
}

func scopeOf(event string) scope {
	switch event {
	case "bought":
		return scope{player: true, plant: true}
	case "passed", "auctionTurnEnd":
		return scope{player: true}
	case "built", "marked":
		return scope{player: true, city: true}
	case "drawn":
		return scope{plant: true}
	}
	return scope{}
}

func (d *reader) condition(n *schema.Node, in scope) *Condition {
	return once(d.readConditions, scoped{n, in}, d.newCondition)
}

// scoped is a condition's node in the place where it is used.
type scoped struct {
	node *schema.Node
	in   scope
}

func (d *reader) newCondition(at scoped) *Condition {
	n, in := at.node, at.in
	if !n.Is(schema.Object) || d.tooIntricate(n) {
		return nil
	}
	all := &Condition{Kind: "all", Node: n}
	for _, m := range n.Members {
		all.Parts = append(all.Parts, d.test(m.Key.Text, m.Value, in))
	}
	if len(all.Parts) == 1 {
		return all.Parts[0]
	}
	return all
}

func (d *reader) test(kind string, n *schema.Node, in scope) *Condition {
	d.checkScope(kind, n, in)
	c := &Condition{Kind: kind, Name: n.Str(), Flag: n.Bool(), Node: n}
	switch kind {
	case "all", "any":
		c.Parts = d.conditions(n.List(), in)
	case "not":
		c.Parts = d.conditions([]*schema.Node{n}, in)
	case "somePlayer", "everyPlayer":
		if in.quantified {
			d.report(n.Key().Errorf(checkid.OutOfContext, "%q stands inside another test of the players, whose player it cannot see", kind).
				WithHint(`put the two side by side, under "all" or "any"`))
		}
		in.player, in.quantified = true, true
		c.Parts = d.conditions([]*schema.Node{n}, in)
	case "plant", "market", "ownsPlant":
		c.Plants = d.plantFilter(n)
	case "city", "owns":
		c.Cities = d.cityFilter(n)
	case "regionInPlay":
		d.known(n, "region", d.regionIDs)
	case "cardActive":
		d.known(n, "card", d.v.cardIDs)
	case "fired":
		d.known(n, "trigger", d.v.triggerIDs)
	case "phase", "trust":
	case "fuelOnSale":
		c.Kind = "all"
		for _, m := range n.Entries() {
			d.known(m.Key, "fuel", d.fuelIDs)
			part := &Condition{Kind: kind, Name: m.Key.Text, Node: m.Value}
			part.Min, part.Max = d.bounds(m.Value)
			c.Parts = append(c.Parts, part)
		}
	default:
		c.Min, c.Max = d.bounds(n)
	}
	return c
}

func (d *reader) conditions(nodes []*schema.Node, in scope) []*Condition {
	var parts []*Condition
	for _, n := range nodes {
		if c := d.condition(n, in); c != nil {
			parts = append(parts, c)
		}
	}
	return parts
}

// checkScope refuses a test of something that its event does not have, which could never hold.
func (d *reader) checkScope(kind string, n *schema.Node, in scope) {
	var lacks, hint string
	switch kind {
	case "owns", "ownsPlant", "myCities", "myMoney", "myCapacity":
		if !in.player {
			lacks, hint = "player", `wrap it in "somePlayer" or "everyPlayer"`
		}
	case "plant":
		if !in.plant {
			lacks, hint = "plant", `use the event "drawn" or "bought", or test "market" or "ownsPlant"`
		}
	case "city", "housesHere":
		if !in.city {
			lacks, hint = "city", `use the event "built" or "marked", or test "owns"`
		}
	}
	if lacks != "" {
		d.report(n.Key().Errorf(checkid.OutOfContext, "%q asks about a %s, and there is none at this moment", kind, lacks).WithHint("%s", hint))
	}
}

func (d *reader) bounds(n *schema.Node) (lo, hi Bound) {
	if !n.Is(schema.Object) {
		exact := d.bound(n, 0)
		return exact, exact
	}
	return d.bound(n.Get("min"), 0), d.bound(n.Get("max"), Unbounded)
}

func (d *reader) bound(n *schema.Node, open int) Bound {
	if n.Is(schema.String) {
		return Bound{Limit: n.Text}
	}
	return Bound{N: d.number(n, open).V}
}
