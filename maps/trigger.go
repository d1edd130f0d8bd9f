package maps

import (
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// Trigger is a list of actions bound to an event.
type Trigger struct {
	ID, Description string
	Moment
	// While, if set, stops the actions as soon as it no longer holds.
	While *Condition
	// Once is "game", "round" or empty.
	Once string
	Do   []Action
	Node *schema.Node
}

// Action is one thing that a trigger does. Kind is its "action", and the other
// fields hold the keys of that kind with their defaults filled in.
type Action struct {
	Kind string
	// From and To are piles, Pick is "lowest", "highest", "random" or "top", and
	// AtTop is at: "top".
	From, To, Pick string
	AtTop          bool
	Plants         *PlantFilter
	// Count may be [All], and negative for restock. Target is downTo or upTo; it
	// replaces Count unless it is [None].
	Count, Target Stepped[int]
	Replace       Stepped[bool]
	// Step is the Step to start, and Now is when: "now".
	Step int
	Now  bool
	// Piece is "trust" or "blocker". Slot and Groups are 0 if not given, and
	// AtMost caps the pieces in Capped.
	Piece                string
	Here, NewIsland      bool
	Cities, Capped       *CityFilter
	Slot, Groups, AtMost int
	Choosers             []int
	// Who is "player", "each", "first" or "last"; Per is "once", "city" or "plant".
	Who, Per string
	Amount   Stepped[int]
	// Fuel and Market are indexes into [Rules.Fuels] and [Rules.Markets]; Market may be [None].
	Fuel, Market int
	Node         *schema.Node
}

// Piles that every game has. A move may name others.
const (
	PileMarket = "market"
	PileStack  = "stack"
	PileBox    = "box"
	PileAside  = "aside"
)

func (d *reader) triggers(n *schema.Node) []Trigger {
	var list []Trigger
	for _, m := range d.capped(n, "triggers", mostTriggers) {
		if m.Value.Is(schema.Object) {
			list = append(list, once(d.readTriggers, m.Value, d.trigger))
		}
	}
	return d.inRunningOrder(list)
}

func (d *reader) trigger(n *schema.Node) Trigger {
	t := Trigger{ID: n.Key().Text, Description: n.Get("description").Str(), Once: n.Get("once").Str(), Moment: d.moment(n), Node: n}
	t.While = d.condition(n.Get("while"), scopeOf(t.On))
	for _, a := range d.need(n, "do").List() {
		t.Do = append(t.Do, d.action(a, t.On))
	}
	return t
}

func (d *reader) moment(n *schema.Node) Moment {
	on := d.need(n, "on").Str()
	return Moment{On: on, If: d.condition(n.Get("if"), scopeOf(on))}
}

// inRunningOrder moves each trigger that says before or after to its place.
func (d *reader) inRunningOrder(written []Trigger) []Trigger {
	list := slices.Clone(written)
	index := func(id string) int { return slices.IndexFunc(list, func(t Trigger) bool { return t.ID == id }) }
	for _, t := range written {
		for offset, key := range []string{"before", "after"} {
			ref := t.Node.Get(key)
			// A neighbour that some layer has dropped no longer constrains anything.
			if ref == nil || !d.known(ref, "trigger", d.v.triggerIDs) || index(ref.Text) < 0 || ref.Text == t.ID {
				continue
			}
			from := index(t.ID)
			list = slices.Delete(list, from, from+1)
			list = slices.Insert(list, index(ref.Text)+offset, t)
		}
	}
	return list
}

func (d *reader) action(n *schema.Node, on string) Action {
	a := Action{
		Kind: n.Get("action").Str(), Node: n, Market: None,
		Plants:  d.plantFilter(n.Get("plants")),
		Count:   d.stepped(n.Get("count"), 1),
		Target:  d.stepped(firstNode(n.Get("downTo"), n.Get("upTo")), None),
		Replace: d.steppedFlag(n.Get("replace")),
	}
	if a.Target.Node != nil && n.Get("count") != nil {
		d.report(a.Target.Node.Errorf(checkid.ConflictingKeys, `this action has both "count" and %q`, a.Target.Node.Key().Text).
			WithHint("keep one of them, or write two actions"))
	}
	switch a.Kind {
	case "move":
		d.move(&a, n)
	case "step":
		a.Step, a.Now = within(n.Get("to"), 2, 3), n.Get("when").Str() == "now"
	case "place":
		d.place(&a, n, on)
	case "markStarts":
		d.onlyAtSetup(n, on, "starting cities can only be marked")
	case "pay":
		a.Who, a.Per, a.Amount = n.Get("who").Str(), text(n.Get("per"), "once").V, d.signed(n.Get("amount"))
		if a.Who == "player" && !scopeOf(on).player {
			d.report(n.Get("who").Errorf(checkid.OutOfContext, "the event %q has no player to pay", on).
				WithHint(`use "each", "first" or "last", or an event such as "bought" or "built"`))
		}
	case "restock":
		a.Count = d.signed(n.Get("count"))
		a.Fuel, a.Market = max(0, d.lookup(d.need(n, "fuel"), "fuel", d.fuelIDs)), d.lookup(n.Get("market"), "market", d.marketIDs)
	}
	return a
}

func (d *reader) move(a *Action, n *schema.Node) {
	a.From, a.To = text(n.Get("from"), PileMarket).V, d.need(n, "to").Str()
	a.Pick, a.AtTop = text(n.Get("pick"), "lowest").V, n.Get("at").Str() == "top"
	if from := n.Get("from"); from != nil {
		d.known(from, "pile", d.v.pileIDs)
	}
	switch {
	case a.Pick == "top" && a.From != PileStack:
		d.report(n.Get("pick").Errorf(checkid.ConflictingKeys, "only the stack has a top card").
			WithHint(`add "from": "stack", or pick "lowest", "highest" or "random"`))
	case a.From == a.To && a.From != PileStack:
		d.report(n.Get("to").Errorf(checkid.ConflictingKeys, "this moves cards from %q to where they already are", a.From).
			WithHint(`name another pile; "from" is "market" unless you give it`))
	}
}

func (d *reader) place(a *Action, n *schema.Node, on string) {
	a.Piece, a.Here, a.NewIsland = n.Get("piece").Str(), n.Get("here").Bool(), n.Get("newIsland").Bool()
	a.Cities, a.Capped = d.cityFilter(n.Get("cities")), d.cityFilter(n.Get("atMost").Get("cities"))
	a.Slot, a.Groups = within(n.Get("slot"), 0, MaxSlots), within(n.Get("groups"), 0, mostNumber)
	a.AtMost = within(n.Get("atMost").Get("count"), 0, mostNumber)
	for _, chooser := range n.Get("choosers").List() {
		a.Choosers = append(a.Choosers, within(chooser, 1, MaxPlayers))
	}
	if len(a.Choosers) > 0 {
		d.onlyAtSetup(n.Get("choosers"), on, "players can only choose cities")
	}
	if a.Here && !scopeOf(on).city {
		d.report(n.Get("here").Errorf(checkid.OutOfContext, "the event %q happens in no city", on).
			WithHint(`use the event "built" or "marked", or name "cities" instead`))
	}
}

func (d *reader) onlyAtSetup(n *schema.Node, on, what string) {
	if on != "setup" {
		d.report(n.Errorf(checkid.OutOfContext, "%s at setup, not on %q", what, on).WithHint(`give the trigger "on": "setup"`))
	}
}
