package maps

import (
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/schema"
)

// Action is one thing that a trigger, a choice or a card does. Kind is its "action", and
// the other fields hold the keys of that kind with their defaults filled in.
type Action struct {
	Kind string
	// ForEach, if set, has it done for each member of a group. If is tested for each.
	ForEach *Group
	If      *Condition
	// From and To are piles, Pick is "lowest", "highest", "random" or "top", and
	// AtTop is at: "top". For pay and giveFuel, From is a word for players, or "bank", "supply" or "market".
	From, To, Pick string
	AtTop          bool
	Plants         *PlantFilter
	// Count may be [All], and negative for restock. Target is downTo or upTo; it
	// replaces Count unless it is [None].
	Count, Target Stepped[int]
	// CountBy, TargetBy and AmountBy are set where that number depends on more than the Step. It then reads [All].
	CountBy, TargetBy, AmountBy *Amount
	Replace                     Stepped[bool]
	// Step is the Step to start, and Now is when: "now" or, for end, "afterPhase".
	Step int
	Now  bool
	// Piece is "trust" or "blocker", or "house" for demolish. Slot and Groups are 0 if not given, and
	// AtMost caps the pieces in Capped.
	Piece                string
	Here, NewIsland      bool
	Cities, Capped       *CityFilter
	Slot, Groups, AtMost int
	Choosers             []int
	// Who is a word for players, such as "player", "each" or "last", or empty; Per is "once", "city" or "plant".
	Who, Per string
	// Amount is what is paid, or what a counter is set to or, with Add, raised by.
	Amount Stepped[int]
	Add    bool
	// Fuel and Market are indexes into [Rules.Fuels] and [Rules.Markets]; Market may be [None].
	// With ThisFuel, it is the fuel at hand. FromMarket is where restock takes tokens, or [None] for the supply.
	Fuel, Market, FromMarket int
	ThisFuel                 bool
	// Counter is an index into [Rules.Counters], and Faces is what a roll can give.
	Counter int
	Faces   []int
	// What is "plant", "connection" or "item" for give, and "plant" for a move of the plant at hand.
	// Item is the id of a stack card.
	What, Item string
	// Choices are those that ask offers. With Must, a player who can make one has to.
	Choices []Choice
	Must    bool
	// Anywhere is set for a move of the plant at hand that names no pile to take it from.
	Anywhere bool
	// Do is the actions of a sequence, and Else those for when its If does not hold.
	Do, Else []Action
	Node     *schema.Node
}

// Piles that every game has. A move may name others.
const (
	PileMarket = "market"
	PileStack  = "stack"
	PileBox    = "box"
	PileAside  = "aside"
)

// actions reads a list of actions. On is the event, if they are a trigger's own.
func (d *reader) actions(list *schema.Node, on string, in scope) []Action {
	var actions []Action
	for _, n := range list.List() {
		actions = append(actions, d.action(n, on, in))
	}
	return actions
}

func (d *reader) action(n *schema.Node, on string, in scope) Action {
	a := Action{
		Kind: n.Get("action").Str(), Node: n, Market: None, FromMarket: None,

		Plants: d.plantFilter(n.Get("plants")), Replace: d.steppedFlag(n.Get("replace")),
	}
	a.Now = n.Get("when").Str() == "now" || n.Get("when").Str() == "afterPhase"
	a.ForEach, in = d.group(n.Get("forEach"), in, true)
	a.If = d.condition(n.Get("if"), in)
	outer := in
	a.Who, in = d.who(n.Get("who"), in)
	a.Count, a.CountBy = d.varying(n.Get("count"), 1, in)
	a.Target, a.TargetBy = d.varying(firstNode(n.Get("downTo"), n.Get("upTo")), None, in)
	if a.Target.Node != nil && n.Get("count") != nil {
		d.report(a.Target.Node.Errorf(checkid.ConflictingKeys, `this action has both "count" and %q`, a.Target.Node.Key().Text).
			WithHint("keep one of them, or write two actions"))
	}
	switch a.Kind {
	case "move":
		d.move(&a, n)
		d.require(n.Get("what"), "what", in, subjectOfCounter[a.What])
	case "step":
		a.Step = within(n.Get("to"), 2, 3)
	case "place":
		d.place(&a, n, on, in)
	case "markStarts":
		d.onlyAtSetup(n, n, on, "starting cities can only be marked")
	case "pay":
		a.Per, a.From = text(n.Get("per"), "once").V, d.giver(n.Get("from"), "bank", outer)
		a.Amount, a.AmountBy = d.varying(n.Get("amount"), 0, in)
	case "restock":
		d.fuelOf(&a, n, in)
		a.Market, a.FromMarket = d.lookup(n.Get("market"), "market", d.marketIDs), d.lookup(n.Get("from"), "market", d.marketIDs)
	case "giveFuel":
		d.fuelOf(&a, n, in)
		a.From = d.giver(n.Get("from"), "supply", outer)
	case "set":
		key := d.oneOf(n, "action", "to", "add")
		a.Counter, a.Add = d.counter(n.Get("counter"), in), key == "add"
		a.Amount, a.AmountBy = d.varying(n.Get(key), 0, in)
	case "roll":
		a.Counter, a.Faces = d.counter(n.Get("counter"), in), signedNumbers(n.Get("faces"))
	case "sequence":
		a.Do, a.Else = d.actions(n.Get("do"), "", in), d.actions(n.Get("else"), "", in)
		if absent(n.Get("if")) {
			d.refuseKeys(n, `a sequence without "if"`, "else")
		}
	default:
		d.deed(&a, n, in)
	}
	return a
}

// deed reads the actions that change what players own, or put a question to them.
func (d *reader) deed(a *Action, n *schema.Node, in scope) {
	need := func(subjects ...setting.Subjects) {
		for _, subject := range subjects {
			d.require(n.Get("action"), a.Kind, in, subject)
		}
	}
	a.Item = n.Get("item").Str()
	if a.Item != "" {
		d.item(n.Get("item"))
	}
	switch a.Kind {
	case "give":
		a.What = n.Get("what").Str()
		if d.oneOf(n, "action", "what", "item") == "item" {
			a.What = "item"
		}
		need(subjectOfCounter[a.What])
	case "scrap":
		need(setting.APlant)
	case "build":
		need(setting.APlayer, setting.ACity)
	case "demolish":
		a.Piece = text(n.Get("piece"), "house").V
		if a.Piece == "house" {
			need(setting.APlayer)
		}
		need(setting.ACity)
	case "ask":
		need(setting.APlayer)
		a.Choices, a.Must = d.choices(n.Get("choices"), in, true), n.Get("must").Bool()
	}
}

// giver reads where money or fuel comes from.
func (d *reader) giver(n *schema.Node, otherwise string, in scope) string {
	if word := n.Str(); word == "" || word == otherwise || word == "market" {
		return text(n, otherwise).V
	}
	word, _ := d.who(n, in)
	return word
}

func (d *reader) fuelOf(a *Action, n *schema.Node, in scope) {
	fuels := d.fuelChoice(d.need(n, "fuel"), in)
	a.Fuel, a.ThisFuel = append(fuels.List, 0)[0], fuels.This
}

func (d *reader) move(a *Action, n *schema.Node) {
	a.From, a.To = text(n.Get("from"), PileMarket).V, d.need(n, "to").Str()
	a.Pick, a.AtTop = text(n.Get("pick"), "lowest").V, n.Get("at").Str() == "top"
	a.What = n.Get("what").Str()
	a.Anywhere = a.What != "" && absent(n.Get("from"))
	if from := n.Get("from"); from != nil {
		d.known(from, "pile", d.v.pileIDs)
	}
	switch {
	case a.Pick == "top" && a.From != PileStack:
		d.report(n.Get("pick").Errorf(checkid.ConflictingKeys, "only the stack has a top card").
			WithHint(`add "from": "stack", or pick "lowest", "highest" or "random"`))
	case a.From == a.To && a.From != PileStack && !a.Anywhere:
		d.report(n.Get("to").Errorf(checkid.ConflictingKeys, "this moves cards from %q to where they already are", a.From).
			WithHint(`name another pile; "from" is "market" unless you give it`))
	case a.To == PileMarket && a.Plants != nil && a.Plants.Cards != nil:
		d.report(n.Get("to").Errorf(checkid.ConflictingKeys, "only plants can lie in the plant market").
			WithHint(`put the card on top of the "stack", or use the action "auction"`))
	}
}

func (d *reader) place(a *Action, n *schema.Node, on string, in scope) {
	a.Piece, a.Here, a.NewIsland = n.Get("piece").Str(), n.Get("here").Bool(), n.Get("newIsland").Bool()
	a.Cities, a.Capped = d.cityFilter(n.Get("cities")), d.cityFilter(n.Get("atMost").Get("cities"))
	a.Slot, a.Groups = within(n.Get("slot"), 0, MaxSlots), within(n.Get("groups"), 0, mostNumber)
	a.AtMost = within(n.Get("atMost").Get("count"), 0, mostNumber)
	for _, chooser := range n.Get("choosers").List() {
		a.Choosers = append(a.Choosers, within(chooser, 1, MaxPlayers))
	}
	if len(a.Choosers) > 0 {
		d.onlyAtSetup(n, n.Get("choosers"), on, "players can only choose cities")
	}
	if a.Here {
		d.require(n.Get("here"), "here", in, setting.ACity)
	}
}

// onlyAtSetup refuses an action that waits for the players unless it stands plainly in a setup trigger.
func (d *reader) onlyAtSetup(action, at *schema.Node, on, what string) {
	d.refuseKeys(action, "an action that waits for the players", "if", "forEach")
	switch on {
	case "setup":
	case "":
		d.report(at.Errorf(checkid.OutOfContext, "%s by a trigger at setup", what).WithHint(`move this to a trigger with "on": "setup"`))
	default:
		d.report(at.Errorf(checkid.OutOfContext, "%s at setup, not on %q", what, on).WithHint(`give the trigger "on": "setup"`))
	}
}

// EachAction calls visit for each of some actions, and for those that stand within them.
func EachAction(actions []Action, visit func(*Action)) {
	for i := range actions {
		visit(&actions[i])
		EachAction(actions[i].Do, visit)
		EachAction(actions[i].Else, visit)
		for _, c := range actions[i].Choices {
			EachAction(c.Do, visit)
		}
	}
}
