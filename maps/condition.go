package maps

import (
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/schema"
)

// Condition is one test of a game. Kind is its key in the file, such as "any",
// "owns" or "round"; an object with several keys, or none, is of kind "all". A test
// of a counter is of kind "compare", as is any range that Min and Max cannot hold.
type Condition struct {
	Kind string
	// Parts holds the operands of all, any, not, somePlayer and everyPlayer.
	Parts       []*Condition
	Plants      *PlantFilter
	Cities      *CityFilter
	Connections *ConnectionFilter
	// Fuels holds indexes into [Rules.Fuels].
	Fuels []int
	// Group is that of among.
	Group *Group
	// Name is the phase, region, card, trigger, fuel or kind of owner that the test names.
	Name string
	// Owner is what a test of the owner asks about: [WhoPlantOwner] or [WhoConnectionOwner].
	Owner string
	// Flag is the value of trust.
	Flag bool
	// Min and Max bound a counter, both included.
	Min, Max Bound
	// Amount is what compare tests, and all of Comparisons must hold for it.
	Amount      *Amount
	Comparisons []Comparison
	Node        *schema.Node
}

// Comparison is one key of a range: "is", "min", "max", "above", "below" or "every".
type Comparison struct {
	Key  string
	With *Amount
}

// Bound is one end of a range: the limit "step2" or "end" if Limit is set, and
// else N. An open end is 0 or [Unbounded].
type Bound struct {
	N     int
	Limit string
}

// Unbounded is the upper bound of a range that has none.
const Unbounded = 1 << 30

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

// subjectOfTest is what a test needs to have at hand.
var subjectOfTest = map[string]setting.Subjects{
	"owns": setting.APlayer, "ownsPlant": setting.APlayer, "myCities": setting.APlayer, "myMoney": setting.APlayer,
	"myCapacity": setting.APlayer, "hasItem": setting.APlayer, "plant": setting.APlant, "attached": setting.APlant,
	"city": setting.ACity, "housesHere": setting.ACity, "connection": setting.AConnection, "fuel": setting.AFuel,
}

func (d *reader) test(kind string, n *schema.Node, in scope) *Condition {
	d.require(n.Key(), kind, in, subjectOfTest[kind])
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
		in.quantified = true
		c.Parts = d.conditions([]*schema.Node{n}, in.with(setting.APlayer))
	case "plant", "market", "ownsPlant":
		c.Plants = d.plantFilter(n)
	case "city", "owns":
		c.Cities = d.cityFilter(n)
	case "connection":
		c.Connections = d.connectionFilter(n)
	case "fuel":
		c.Fuels = d.lookupAll(n, "fuel", d.fuelIDs)
	case "regionInPlay":
		d.known(n, "region", d.regionIDs)
	case "cardActive":
		d.known(n, "card", d.v.cardIDs)
	case "fired":
		d.known(n, "trigger", d.v.triggerIDs)
	case "hasItem", "attached":
		d.item(n)
	case "owner":
		c.Owner = d.owner(n.Key(), in)
		if c.Name != "nobody" {
			d.require(n, c.Name, in, setting.APlayer)
		}
	case "among":
		c.Group, _ = d.group(n, in, false)
		if c.Group != nil {
			d.require(n.Key(), kind, in, subjectOfGroup[c.Group.Kind])
		}
	case "phase", "trust":
	case "compare":
		d.compare(c, d.amount(d.need(n, "amount"), in), in)
	case "fuelOnSale", "counter":
		c.Kind = "all"
		for _, m := range n.Entries() {
			c.Parts = append(c.Parts, d.entryTest(kind, m, in))
		}
	default:
		d.ranged(c, in)
	}
	return c
}

// entryTest reads the range for one fuel or one counter.
func (d *reader) entryTest(kind string, m schema.Member, in scope) *Condition {
	c := &Condition{Kind: kind, Name: m.Key.Text, Node: m.Value}
	if kind == "counter" {
		d.compare(c, &Amount{Kind: kind, N: d.counter(m.Key, in), Node: m.Key}, in)
	} else {
		d.known(m.Key, "fuel", d.fuelIDs)
		d.ranged(c, in)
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

// ranged reads the range of a test that names what it counts.
func (d *reader) ranged(c *Condition, in scope) {
	n := c.Node
	intricate := func(m schema.Member) bool {
		end := d.fold(m.Value)
		number, isNumber := end.Int()
		isPlain := isNumber && number >= 0 || end.Str() == "step2" || end.Str() == "end"
		return m.Key.Text != "min" && m.Key.Text != "max" || !isPlain
	}
	switch {
	case slices.ContainsFunc(n.Entries(), intricate):
		d.compare(c, c.Counted(d.fuelIDs), in)
	case n.Is(schema.Object):
		c.Min, c.Max = d.bound(n.Get("min"), 0), d.bound(n.Get("max"), Unbounded)
	default:
		c.Min = d.bound(n, 0)
		c.Max = c.Min
	}
}

// Counted returns the amount that a test with a Min and a Max bounds, given the ids of the fuels.
func (c *Condition) Counted(fuels []string) *Amount {
	a := &Amount{Kind: "quantity", Name: c.Kind, Node: c.Node}
	switch c.Kind {
	case "players":
		a.Kind, a.Group = "count", &Group{Kind: "players", Node: c.Node}
	case "myCities":
		a.Kind, a.Group = "count", &Group{Kind: "cities", In: "player", Node: c.Node}
	case "fuelOnSale":
		a.Kind, a.In, a.Fuels.List = "tokens", "markets", []int{max(0, slices.Index(fuels, c.Name))}
	case "myMoney":
		a.Name = "money"
	case "myCapacity":
		a.Name = "capacity"
	case "housesHere":
		a.Name = "houses"
	}
	return a
}

// compare makes c a test of an amount against the range at its node.
func (d *reader) compare(c *Condition, a *Amount, in scope) {
	c.Kind, c.Amount = "compare", a
	if !c.Node.Is(schema.Object) {
		c.Comparisons = []Comparison{{"is", d.amount(c.Node, in)}}
	}
	for _, key := range []string{"is", "min", "max", "above", "below", "every"} {
		with := d.amount(c.Node.Get(key), in)
		if with != nil {
			c.Comparisons = append(c.Comparisons, Comparison{key, with})
		}
	}
	if len(c.Comparisons) == 0 {
		d.report(c.Node.Errorf(checkid.MissingKey, "this test compares its amount with nothing").
			WithHint(`add "is", "min", "max", "above", "below" or "every"`))
	}
}

func (d *reader) bound(n *schema.Node, open int) Bound {
	n = d.fold(n)
	if n.Is(schema.String) {
		return Bound{Limit: n.Text}
	}
	return Bound{N: d.number(n, open).V}
}
