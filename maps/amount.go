package maps

import (
	"slices"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/schema"
)

// Amount is a number that is worked out during play. It starts from what Kind names, and the
// fields from Times to Max then change it, in that order. Those that are nil change nothing.
type Amount struct {
	// Kind is one of:
	//   - "number": N
	//   - "byStep": the one of Parts for the Step
	//   - "amount": the only one of Parts
	//   - "quantity": the figure of the game called Name, such as "money"
	//   - "tokens": those of Fuels in the place In
	//   - "counter": the counter at index N of [Rules.Counters]
	//   - "count": the size of Group
	//   - "sum", "highest", "lowest": that of the only one of Parts, over Group
	Kind  string
	N     int
	Name  string
	Parts []*Amount
	Group *Group
	Fuels Fuels
	// In is "player", "supply", "markets" or, for the market at index N, "market".
	In string
	// Of names the player whose figure it starts from, if that is not the one at hand.
	Of string

	Times, Divide *Amount
	// RoundUp rounds a division away from 0.
	RoundUp             bool
	Plus, Minus, Modulo *Amount
	Table               []int
	Min, Max            *Amount

	// Unless If is nil or holds, the amount is Else, or 0.
	If   *Condition
	Else *Amount
	Node *schema.Node
}

// Fuels is a choice of fuels: the one at hand if This is set, or else those of List, or else all.
type Fuels struct {
	This bool
	// List holds indexes into [Rules.Fuels].
	List []int
}

// Steps returns the amount in each Step, and whether it depends on nothing else. A nil amount is 0.
func (a *Amount) Steps() (steps [3]int, fixed bool) {
	switch {
	case a == nil:
		return steps, true
	case a.Kind == "number":
		return [3]int{a.N, a.N, a.N}, true
	case a.Kind != "byStep":
		return steps, false
	}
	for step, part := range a.Parts {
		own, fixed := part.Steps()
		if !fixed {
			return [3]int{}, false
		}
		steps[step] = own[step]
	}
	return steps, true
}

func (d *reader) amount(n *schema.Node, in scope) *Amount {
	n = d.fold(n)
	switch {
	case absent(n):
		return nil
	case n.Is(schema.String) && n.Text != "all":
		return d.count(&Amount{Node: n}, n, in)
	case n.Is(schema.String):
		return &Amount{Kind: "number", N: All, Node: n}
	case !n.Is(schema.Object) || d.tooIntricate(n):
		return &Amount{Kind: "number", N: within(n, -mostNumber, mostNumber), Node: n}
	case n.Get("byStep") != nil:
		a := &Amount{Kind: "byStep", Node: n}
		for step := range 3 {
			a.Parts = append(a.Parts, d.amount(n.Get("byStep").At(step), in))
		}
		return a
	}
	part := func(key string) *Amount { return d.amount(n.Get(key), in) }
	a := &Amount{
		Times: part("times"), Divide: part("divide"), RoundUp: n.Get("rounding").Str() == "up",
		Plus: part("plus"), Minus: part("minus"), Modulo: part("modulo"), Table: signedNumbers(n.Get("table")),
		Min: part("min"), Max: part("max"), If: d.condition(n.Get("if"), in), Else: part("else"), Node: n,
	}
	if a.Divide == nil {
		d.refuseKeys(n, `an amount without "divide"`, "rounding")
	}
	if a.If == nil {
		d.refuseKeys(n, `an amount without "if"`, "else")
	}
	a.Of, in = d.who(n.Get("of"), in)
	d.source(a, n, in)
	return a
}

func signedNumbers(list *schema.Node) []int {
	return each(list, func(item *schema.Node) int { return within(item, -mostNumber, mostNumber) })
}

// source reads what an amount starts from.
func (d *reader) source(a *Amount, n *schema.Node, in scope) {
	a.Kind = d.oneOf(n, "amount", "count", "counter", "amount", "sum", "highest", "lowest")
	from := n.Get(a.Kind)
	switch a.Kind {
	case "count":
		d.count(a, from, in)
	case "counter":
		a.N = d.counter(from, in)
	case "amount":
		a.Parts = []*Amount{d.amount(from, in)}
	case "sum", "highest", "lowest":
		a.Group, in = d.group(d.need(n, "over"), in, false)
		a.Parts = []*Amount{d.amount(from, in)}
		d.refuseKeys(n, "an amount that counts no tokens", "fuel", "in")
		return
	}
	d.refuseKeys(n, `an amount without "sum", "highest" or "lowest"`, "over")
	if a.Kind != "tokens" {
		d.refuseKeys(n, "an amount that counts no tokens", "fuel", "in")
	}
}

// count reads the word or the group that an amount counts.
func (d *reader) count(a *Amount, what *schema.Node, in scope) *Amount {
	i := setting.Find(setting.Quantities[:], what.Str())
	switch {
	case i != None:
		a.Kind, a.Name = "quantity", what.Text
		d.require(what, what.Text, in, setting.Quantities[i].With)
	case what.Str() == "tokens":
		a.Kind, a.Fuels, a.In = "tokens", d.fuelChoice(a.Node.Get("fuel"), in), text(a.Node.Get("in"), "player").V
		if a.In == "player" {
			d.require(what, what.Text, in, setting.APlayer)
		} else if a.In != "supply" && a.In != "markets" {
			places := slices.Concat(d.marketIDs, []string{"player", "supply", "markets"})
			a.In, a.N = "market", max(0, d.lookup(a.Node.Get("in"), "market", places))
		}
	default:
		a.Kind = "count"
		a.Group, _ = d.group(what, in, false)
	}
	return a
}

func (d *reader) fuelChoice(n *schema.Node, in scope) Fuels {
	if n.Str() == "this" && !slices.Contains(d.fuelIDs, "this") {
		d.require(n, n.Text, in, setting.AFuel)
		return Fuels{This: true}
	}
	return Fuels{List: d.lookupAll(n, "fuel", d.fuelIDs)}
}

// varying reads a number of an action. If it depends on more than the Step, its Steps are [All]
// and the amount is not nil.
func (d *reader) varying(n *schema.Node, otherwise int, in scope) (Stepped[int], *Amount) {
	a := d.amount(n, in)
	if a == nil {
		return Stepped[int]{Steps: [3]int{otherwise, otherwise, otherwise}}, nil
	}
	steps, fixed := a.Steps()
	if fixed {
		return Stepped[int]{steps, a.Node}, nil
	}
	return Stepped[int]{[3]int{All, All, All}, a.Node}, a
}
