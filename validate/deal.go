package validate

import (
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// deal counts the cards of a setup.
type deal struct {
	// free are the cards that no list of the setup names, and placed counts those
	// that one puts into play, of which open start in the market.
	free         []*maps.Plant
	placed, open int
}

// newDeal follows the setup as far as it is certain. Regional decks count for the
// cards that they replace, and namesakes that are fakes count once.
func (g *game) newDeal() deal {
	var d deal
	s, seen := g.Setup, map[int]bool{}
	for _, deck := range g.Decks {
		for _, p := range cardsOf(deck) {
			if deck.Region != maps.None || deck.Use != nil && !deck.Use.Match(p) || s.Box.Match(p) || s.Fakes.V && seen[p.Number] {
				continue
			}
			seen[p.Number] = true
			switch {
			case s.Aside.Match(p) || s.Top.Match(p):
				d.placed++
			case s.Open.Match(p):
				d.placed, d.open = d.placed+1, d.open+1
			default:
				d.free = append(d.free, p)
			}
		}
	}
	return d
}

func (d deal) count(test func(*maps.Plant) bool) (n int) {
	for _, p := range d.free {
		if test(p) {
			n++
		}
	}
	return n
}

func (g *game) dealable(p *maps.Plant) bool {
	return g.Setup.DealFrom == nil || g.Setup.DealFrom.Match(p)
}

// drawn returns how many cards are drawn for the market and the spare.
func (g *game) drawn(d deal) int { return max(0, g.Setup.Market.V-d.open) + g.Setup.Spare.V }

// deckNode is where a finding about the number of plants points.
func (g *game) deckNode(first ...*schema.Node) *schema.Node {
	rules := g.doc.Root.Get("rules")
	return g.culprit(append(first, rules.Find("/setup/box"), rules.Get("decks"), rules.Get("setup"), g.Setup.Market.Node)...)
}

func (g *game) dealKnown() bool {
	return g.sound("decks", "setup", "offer") && !g.hasFailed(checkid.TooFewPlants)
}

func (g *game) checkEnoughPlants() {
	d, s := g.newDeal(), g.Setup
	switch available := d.count(g.dealable); {
	case !g.dealKnown():
	case s.Market.V+d.open == 0 || g.Offer.Current.Steps[0] == 0:
		g.fail("none", g.at(g.culprit(g.Offer.Current.Node, s.Market.Node), "no plant is on offer when the game starts").
			WithHint(`"setup.market" and "offer.current" must be at least 1`))
	case available < g.drawn(d):
		g.fail("deal", g.at(g.deckNode(s.Market.Node, s.Spare.Node), "setup deals %d plants for the market and the spare, but there are only %d to deal from", g.drawn(d), available).
			WithHint(`add plants, widen "setup.dealFrom", or lower "setup.market" or "setup.spare"`))
	}
}

// removal is one count of "setup.remove", and the most cards that it can find.
type removal struct {
	maps.Value[int]
	what      string
	available int
}

func (g *game) removals(d deal) []removal {
	s, dealt := g.Setup, g.drawn(d)
	removable := func(back string) int {
		fits := func(p *maps.Plant) bool { return (back == "" || p.Back == back) && !s.Keep.Match(p) }
		// The deal takes from these only what the other cards cannot supply.
		others := d.count(func(p *maps.Plant) bool { return g.dealable(p) && !fits(p) })
		return max(0, d.count(fits)-max(0, dealt-others))
	}
	plug, socket := removal{s.RemovePlug, "plug plants", removable("plug")}, removal{s.RemoveSocket, "socket plants", removable("socket")}
	return []removal{plug, socket, {s.RemoveAny, "plants", max(0, removable("")-min(plug.V, plug.available)-min(socket.V, socket.available))}}
}

func (g *game) checkShortDeck() {
	if g.study == nil || !g.dealKnown() {
		return
	}
	d := g.newDeal()
	left, removals := len(d.free)+d.placed, g.removals(d)
	for _, r := range removals {
		left -= min(r.V, r.available)
	}
	short := slices.IndexFunc(removals, func(r removal) bool { return r.V != maps.All && r.V > r.available })
	wanted := g.Players * g.opening().Limits().Plants
	if left < wanted {
		g.fail("left", g.at(g.deckNode(g.doc.Root.Find("/rules/setup/remove")), "only %d plants are left after setup, and the players may own %d, so the plant market will run empty", left, wanted).
			WithHint("add plants, or remove fewer; the game goes on without a market, but nobody can improve their plants"))
	} else if short >= 0 {
		r := removals[short]
		g.fail(r.what, g.at(g.deckNode(r.Node), "setup removes %d %s at random, but only %d are left to remove", r.V, r.what, r.available).
			WithHint(`lower the count in "setup.remove", or write "all"`))
	}
}
