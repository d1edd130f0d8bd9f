package maps

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/schema"
)

// cards reads the cards that a game by the rules r uses.
func (d *reader) cards(r *Rules) []Card {
	used := &schema.Node{Kind: schema.Object}
	var decks []string
	for _, m := range d.tree.Get("cards").Entries() {
		deck := m.Value.Get("deck").Str()
		if deck == "" || deck == r.Campaign.Deck {
			used.Members = append(used.Members, m)
		}
		if deck != "" {
			decks = append(decks, deck)
		}
	}
	d.lookup(r.Campaign.Node.Get("deck"), "deck", distinct(decks))

	used.Members = d.capped(used, "cards", MaxCards)
	ids := keys(used)
	var cards []Card
	for _, m := range used.Members {
		cards = append(cards, d.card(r, m, ids))
	}
	d.checkCovers(cards)
	return cards
}

func (d *reader) card(r *Rules, m schema.Member, ids []string) Card {
	n := m.Value
	c := Card{
		ID: m.Key.Text, Name: cmp.Or(n.Get("name").Str(), m.Key.Text), Description: n.Get("description").Str(),
		Deck: n.Get("deck").Str(), Number: within(n.Get("number"), 0, mostNumber), Node: n,
		CoveredBy: d.lookupAll(n.Get("coveredBy"), "card", ids), Removes: d.lookupAll(n.Get("removes"), "card", ids),
		Reveal: d.moment(d.need(n, "reveal")), Until: d.moment(n.Get("until")),
		NextRound: n.Get("reveal").Get("when").Str() == "nextRound", Repeats: n.Get("repeats").Bool(),
		Overlay: n.Get("rules"),
	}
	with := *r
	c.Rules = &with
	if !d.checkChangeable(c.Overlay, d.tree, "") {
		return c
	}
	outer := d.tree
	d.tree = new(merger).merge(outer, c.Overlay, "")
	with.Node = d.tree
	d.sections(&with, keys(c.Overlay))
	d.tree = outer
	return c
}

// checkChangeable reports the parts of a card's overlay that cannot change in mid-game.
func (d *reader) checkChangeable(overlay, under *schema.Node, shape string) bool {
	ok := true
	for _, m := range overlay.Entries() {
		key := m.Key.Text
		allowed := setting.Changeable(shape)
		switch {
		case allowed != nil && !slices.Contains(allowed, key):
			ok = false
			d.report(m.Key.Errorf(checkid.FixedRule, "a card cannot change %q in the middle of a game", key).
				WithHint("here it can set %s", strings.Join(allowed, ", ")))
		case (shape == "/fuels" || shape == "/markets" || shape == "/markets/*") && (under.Get(key) == nil || absent(m.Value)):
			ok = false
			d.report(m.Key.Errorf(checkid.FixedRule, "a card cannot add or remove %q in the middle of a game", key).
				WithHint(`%s; a "maxPrice" of 0 closes a track`, choices(key, "fuel or market", keys(under))))
		case setting.Merges(setting.Child(shape, key)):
			ok = d.checkChangeable(m.Value, under.Get(key), setting.Child(shape, key)) && ok
		}
	}
	return ok
}

// checkCovers reports a card that can never be uncovered.
func (d *reader) checkCovers(cards []Card) {
	free := make([]bool, len(cards))
	covers := func(i int) bool { return !free[i] }
	for range cards {
		for i, c := range cards {
			free[i] = !slices.ContainsFunc(c.CoveredBy, covers)
		}
	}
	if i := slices.Index(free, false); i >= 0 {
		d.report(cards[i].Node.Get("coveredBy").Errorf(checkid.CoverCycle, "the card %q lies under cards that cover each other, so it can never be revealed", cards[i].ID).
			WithHint(`follow "coveredBy" from here until a card repeats, and break that circle`))
	}
}
