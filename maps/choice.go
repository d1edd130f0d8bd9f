package maps

import (
	"cmp"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/schema"
)

// Choice is a move of an author's own making.
type Choice struct {
	ID, Name, Description string
	// Phases lists those in whose turns it can be made. It is empty for a choice that an action asks about.
	Phases []string
	// AtStart allows it only before the turn's ordinary moves, and EndsTurn makes it the last.
	AtStart, EndsTurn bool
	// Target, if set, is what the player picks one of. It is at hand for If, Price and Do.
	Target *Group
	If     *Condition
	Price  *Amount
	// PerRound and PerGame are how often one player may make it, or [None].
	PerRound, PerGame int
	Do                []Action
	Node              *schema.Node
}

// choices reads those of the rules or, if asked is set, those of an action.
func (d *reader) choices(n *schema.Node, in scope, asked bool) []Choice {
	defer d.collect()()
	var list []Choice
	for _, m := range d.capped(n, "choices", mostEntries) {
		first := d.choiceAt[m.Key.Text]
		if first != nil && first != m.Value {
			d.report(m.Key.Errorf(checkid.ConflictingKeys, "two choices are called %q, so a replay could not tell them apart", m.Key.Text).
				WithHint("give one of them another id").WithRelated(first.Key(), "the other one"))
		}
		d.choiceAt[m.Key.Text] = m.Value
		if m.Value.Is(schema.Object) {
			list = append(list, d.choice(m.Value, in, asked))
		}
	}
	return list
}

func (d *reader) choice(n *schema.Node, in scope, asked bool) Choice {
	c := Choice{
		ID: n.Key().Text, Name: cmp.Or(n.Get("name").Str(), n.Key().Text), Description: n.Get("description").Str(), Node: n,
		AtStart: n.Get("atStart").Bool(), EndsTurn: n.Get("endsTurn").Bool(), PerGame: d.number(n.Get("perGame"), None).V,
	}
	if asked {
		d.refuseKeys(n, "a choice that an action asks about", "phase", "atStart", "endsTurn")
		c.PerRound = d.number(n.Get("perRound"), None).V
	} else {
		c.Phases, c.PerRound = words(d.need(n, "phase")), d.number(n.Get("perRound"), 1).V
	}
	c.Target, in = d.group(n.Get("target"), in, false)
	c.If, c.Price, c.Do = d.condition(n.Get("if"), in), d.amount(n.Get("price"), in), d.actions(d.need(n, "do"), "", in)
	return c
}

// StackCard is a card of the stack that is no plant: an item, which is auctioned, or an event.
type StackCard struct {
	ID, Name, Description string
	// Start is "shuffled", "top" or "aside".
	Start string
	// MinBid is [None] for an event.
	MinBid int
	// Attach, if set, is the plants that an item can be attached to.
	Attach *PlantFilter
	// Do is done when an event is drawn, or an item is won.
	Do   []Action
	Node *schema.Node
}

func (d *reader) stackCards(n *schema.Node) []StackCard {
	defer d.collect()()
	var list []StackCard
	for _, m := range d.capped(n, "stack cards", mostEntries) {
		card := m.Value
		c := StackCard{
			ID: m.Key.Text, Name: cmp.Or(card.Get("name").Str(), m.Key.Text), Description: card.Get("description").Str(), Node: card,
			Start: text(card.Get("start"), "shuffled").V, MinBid: d.number(card.Get("minBid"), None).V, Attach: d.fixedFilter(card.Get("attach")),
		}
		if c.ID == "step3" || c.ID == "" || c.ID[0] >= '0' && c.ID[0] <= '9' || d.tree.Get("choices").Get(c.ID) != nil {
			d.report(m.Key.Errorf(checkid.InvalidValue, "a replay could take the card %q for another card or a choice", c.ID).
				WithHint("start its id with a letter, and use it for nothing else"))
		}
		var in scope
		if c.MinBid == None {
			d.refuseKeys(card, `a card without "minBid"`, "attach")
		} else {
			in = in.with(setting.APlayer | setting.AValue)
		}
		c.Do = d.actions(card.Get("do"), "", in)
		list = append(list, c)
	}
	return list
}

// item checks that ref names a card that can be owned.
func (d *reader) item(ref *schema.Node) {
	cards := d.tree.Get("stackCards")
	if d.known(ref, "card", keys(cards)) && absent(cards.Get(ref.Text).Get("minBid")) {
		d.report(ref.Errorf(checkid.InvalidValue, "the card %q is an event, which nobody can own", ref.Text).
			WithHint(`give it a "minBid" to make it an item`))
	}
}
