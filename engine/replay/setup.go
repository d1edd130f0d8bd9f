package replay

import (
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// mostFaults bounds the findings about one list.
const mostFaults = 20

// setUp reads everything before "rounds" and starts the game.
func (p *player) setUp() {
	variant := p.opts.Variant
	if variant == nil {
		variant, p.diags = p.opts.Loader.VariantNamedBy(p.root.Document())
	}
	if p.failed() {
		return
	}
	p.variant = variant
	players, _ := p.root.Get("players").Int()
	// A map that is for no count at all has a fault of its own, which compiling reports.
	if counts := variant.PlayerCounts(); len(counts) > 0 && !slices.Contains(counts, players) {
		p.report(firstOf(p.root.Get("players"), p.root).Errorf(checkid.PlayerCount, "%s is not for %d players", variant.Map.Name, players).
			WithHint("it is for %d to %d", counts[0], counts[len(counts)-1]))
		return
	}
	p.rules, p.diags = engine.CompileFor(variant, players)
	if p.failed() {
		return
	}
	p.readZone()
	if p.failed() {
		return
	}
	setup := p.readSetup()
	if p.failed() {
		return
	}
	if p.opts.Dealt != nil {
		p.opts.Dealt(setup)
	}
	var err error
	p.game, err = p.rules.NewGame(setup)
	if err != nil {
		p.report(p.root.Errorf(checkid.BadSetup, "the game cannot be set up: %v", err).WithHint("correct the keys before \"rounds\""))
	}
}

// indexes looks up a list of ids.
func (p *player) indexes(list *schema.Node, what string, index func(string) int) []int {
	var found []int
	for _, n := range list.List() {
		if i := index(n.Str()); i >= 0 {
			found = append(found, i)
		} else if len(p.diags) < mostFaults {
			p.report(n.Errorf("unknown-"+what, "%s has no %s %q", p.rules.Map().Name, what, n.Str()).WithHint("use an id from the map's file"))
		}
	}
	return found
}

func (p *player) readZone() {
	rules, list := p.rules.Rules(), firstOf(p.root.Get("zone"), p.root)
	zones := rules.Zones()
	regions := p.indexes(list, "region", rules.Map.RegionIndex)
	p.zone = zones.Of(regions)
	if extra := p.indexes(p.root.Get("cities"), "city", rules.Map.CityIndex); len(extra) > 0 {
		p.zone = zones.OfCities(append(extra, p.zone.Cities...))
	}
	switch want := rules.Zone.Cities.V; {
	case p.failed():
	case want != maps.None:
		if size := len(p.zone.Cities); size == 0 || size > want {
			p.report(list.Errorf(checkid.IllegalZone, "this zone has %d cities, and %d players use %d", size, rules.Players, want).WithHint(`correct "zone" and "cities"`))
		}
	case len(regions) != zones.Size() || p.root.Get("cities").At(0) != nil:
		p.report(list.Errorf(checkid.IllegalZone, "%d players use %d whole regions on this map", rules.Players, zones.Size()).WithHint("list exactly the regions in play"))
	case len(zones.Missing(regions)) > 0:
		p.report(list.Errorf(checkid.IllegalZone, "the region %q is in every zone of this map", rules.Map.Regions[zones.Missing(regions)[0]].ID).
			WithHint("list exactly the regions in play"))
	case !zones.Contiguous(regions):
		p.report(list.Errorf(checkid.IllegalZone, "these regions do not touch").WithHint("list the regions in play, which must be connected"))
	}
}

func (p *player) readSetup() engine.Setup {
	root := p.root
	dealt := map[engine.PlantID]*schema.Node{}
	setup := engine.Setup{
		Zone: &p.zone, Order: p.readOrder(), Market: p.cards(root.Get("market"), dealt), Stack: p.cards(root.Get("stack"), dealt),
		Follow: &engine.Chance{Draws: p.cards(root.Get("draws"), nil), Placed: p.indexes(root.Get("placed"), "city", p.rules.Map().CityIndex)},
	}
	for _, n := range root.Get("rolls").List() {
		roll, _ := n.Int()
		setup.Follow.Rolls = append(setup.Follow.Rolls, roll)
	}
	cards := p.rules.Rules().Cards
	ids := func(list *schema.Node) (ids []string) {
		for _, i := range p.indexes(list, "card", func(id string) int { return slices.IndexFunc(cards, func(c maps.Card) bool { return c.ID == id }) }) {
			ids = append(ids, cards[i].ID)
		}
		return ids
	}
	setup.Revealed, setup.Retired = ids(root.Get("revealed")), ids(root.Get("retired"))
	seats := root.Get("seats")
	if seats.Decode(&setup.Seats) != nil || len(setup.Seats) > p.rules.Players() {
		p.report(seats.Errorf(checkid.BadSetup, "these seats do not fit %d players", p.rules.Players()).WithHint("give at most one object for each player"))
	}
	return setup
}

func (p *player) readOrder() []int {
	list := firstOf(p.root.Get("order"), p.root)
	var order []int
	for _, n := range list.List() {
		player, _ := n.Int()
		order = append(order, player-1)
	}
	for seat := range p.rules.Players() {
		if len(order) != p.rules.Players() || !slices.Contains(order, seat) {
			p.report(list.Errorf(checkid.BadSetup, "the order must name each of the %d players once", p.rules.Players()).
				WithHint("count players from 1, and leave the Trust out"))
			break
		}
	}
	return order
}

// cards reads a list of cards. If seen is not nil, each may occur only once in it.
func (p *player) cards(list *schema.Node, seen map[engine.PlantID]*schema.Node) []engine.PlantID {
	cards := []engine.PlantID{}
	for _, n := range list.List() {
		card, err := p.rules.ParsePlant(cardName(n), p.zone.Regions)
		switch {
		case len(p.diags) >= mostFaults:
			return nil
		case err != nil:
			p.report(n.Errorf(checkid.UnknownPlant, "%v", err).WithHint(`write a plant's number, "step3", or deck and number, as in "set-1/46"`))
		case seen[card] != nil:
			p.report(n.Errorf(checkid.BadSetup, "card %s is dealt twice", cardName(n)).WithHint("correct one of the two").WithRelated(seen[card], "first dealt here"))
		case seen != nil:
			seen[card] = n
		}
		cards = append(cards, card)
	}
	return cards
}
