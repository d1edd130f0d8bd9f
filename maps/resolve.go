package maps

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/schema"
)

// Rules returns the rules for a player count, or nil if the diagnostics hold an error.
func (v *Variant) Rules(players int) (*Rules, []schema.Diagnostic) {
	if counts := v.PlayerCounts(); !slices.Contains(counts, players) {
		return nil, []schema.Diagnostic{v.wrongPlayerCount(players)}
	}
	d := newReader(v, players)
	r := &Rules{Variant: v, Map: v.Map, Players: players, Node: v.Tree, Counters: d.counters}
	d.sections(r, keys(v.Tree))
	// A card's rules start as a copy of all the others.
	r.Cards = d.cards(r)
	r.OtherPlantFilters = d.collected
	if diags := schema.Sort(d.diags); schema.HasErrors(diags) {
		return nil, diags
	}
	return r, nil
}

func (v *Variant) wrongPlayerCount(players int) schema.Diagnostic {
	limits := v.Tree.Get("players")
	place := limits.Get("max")
	if players < within(limits.Get("min"), MinPlayers, MaxPlayers) {
		place = limits.Get("min")
	}
	if !v.Own(place) {
		place = v.Map.Doc.Root.Get("id")
	}
	return place.Errorf(checkid.PlayerCount, "this map is not for %d players", players).
		WithHint("it is for %d to %d", within(limits.Get("min"), MinPlayers, MaxPlayers), within(limits.Get("max"), MinPlayers, MaxPlayers))
}

func newReader(v *Variant, players int) *reader {
	d := &reader{
		v: v, tree: v.Tree, players: players, readConditions: map[scoped]*Condition{},
		readTriggers: map[*schema.Node]Trigger{}, readPlants: map[*schema.Node]*PlantFilter{}, readCities: map[*schema.Node]*CityFilter{},
	}
	for _, m := range d.capped(v.Tree.Get("fuels"), "fuels", MaxFuels) {
		d.fuelIDs = append(d.fuelIDs, m.Key.Text)
	}
	for _, m := range d.capped(v.Tree.Get("markets"), "markets", MaxMarkets) {
		d.marketIDs = append(d.marketIDs, m.Key.Text)
	}
	for _, r := range v.Map.Regions {
		d.regionIDs = append(d.regionIDs, r.ID)
	}
	for _, c := range v.Map.Cities {
		d.cityIDs = append(d.cityIDs, c.ID)
		d.cityTags = append(d.cityTags, c.Tags...)
		if c.Country != "" {
			d.countries = append(d.countries, c.Country)
		}
	}
	d.countries, d.cityTags = distinct(d.countries), distinct(d.cityTags)
	d.choiceAt = map[string]*schema.Node{}
	d.readCounters(v.Tree.Get("counters"))
	return d
}

func distinct(ids []string) []string {
	slices.Sort(ids)
	return slices.Compact(ids)
}

// sections reads some top-level keys of the rules into r.
func (d *reader) sections(r *Rules, names []string) {
	d.game = d.figures(setting.OfGame[:], d.tree)
	for _, name := range names {
		d.section(r, name)
	}
}

// section reads one top-level key of the rules into r.
func (d *reader) section(r *Rules, name string) {
	switch n := d.tree.Get(name); name {
	case "limits":
		r.Limits = d.limits(n)
	case "zone":
		r.Zone = d.zone(n)
		always := d.lookupAll(n.Get("always"), "region", d.regionIDs)
		r.AlwaysInZone = Value[[]int]{slices.Compact(slices.Sorted(slices.Values(always))), n.Get("always")}
	case "phases":
		r.Phases = Phases{Value[[]string]{words(n.Get("round")), n.Get("round")}, Value[[]string]{words(n.Get("last")), n.Get("last")}}
	case "fuels":
		r.Fuels = d.fuels(n)
	case "markets":
		r.Markets = d.markets(n)
	case "decks":
		r.Decks = d.decks(n)
	case "setup":
		r.Setup = d.setup(n)
	case "offer":
		r.Offer = d.offer(n)
	case "plantRules":
		r.PlantRules = d.plantRules(n)
	case "prices":
		r.Prices = d.prices(n)
	case "modifiers":
		r.Modifiers = d.modifiers(n)
	case "choices":
		r.Choices = d.choices(n, scope{}.with(setting.APlayer), false)
	case "stackCards":
		r.StackCards = d.stackCards(n)
	case "building":
		r.Building = d.building(n)
	case "trust":
		r.Trust = d.trust(n)
	case "triggers":
		r.Triggers = d.triggers(n)
	case "expect":
		r.Expectations = d.expectations(n)
	case "campaign":
		r.Campaign = Campaign{d.need(n, "deck").Str(), d.number(n.Get("games"), 1).V, n.Get("standIn").Bool(), n}
	}
}

func (d *reader) zone(n *schema.Node) ZoneRule {
	return ZoneRule{
		Regions: d.game[setting.ZoneRegions].value(), Cities: d.game[setting.ZoneCities].value(),
		Contiguous: text(n.Get("contiguous"), "all"),
		Without:    d.cityFilter(d.fold(n.Get("without"))), Ignores: d.connectionFilter(n.Get("ignores")),
	}
}

func (d *reader) limits(n *schema.Node) Limits {
	g := d.game
	income := byStep(d, n.Get("income"), func(list *schema.Node) []int { return table(list, 1).V })
	return Limits{
		Money: g[setting.Money].value(), Houses: g[setting.Houses].value(), Step2: g[setting.Step2].value(),
		Plants: g[setting.Plants].stepped(), Storage: g[setting.Storage].stepped(), End: g[setting.End].stepped(),
		MustSupply: g[setting.MustSupply].steppedFlag(), FuelPerTurn: g[setting.FuelPerTurn].stepped(),
		Income: Value[[]int]{income.Steps[0], income.Node}, IncomeByStep: income,
	}
}

// table reads a list of numbers, padded to the length that later code relies on.
func table(n *schema.Node, least int) Value[[]int] {
	list := numbers(n)
	return Value[[]int]{append(list, make([]int, max(0, least-len(list)))...), n}
}

func (d *reader) fuels(n *schema.Node) []Fuel {
	var fuels []Fuel
	for _, id := range d.fuelIDs {
		f := n.Get(id)
		g := d.figures(setting.OfFuel[:], f)
		fuels = append(fuels, Fuel{
			ID: id, Name: cmp.Or(f.Get("name").Str(), id), Node: f,
			Tokens: g[setting.Tokens].value(), SupplyPrice: g[setting.SupplyPrice].stepped(),
			Slide: Value[bool]{f.Get("whenShort").Str() == "slide", f.Get("whenShort")},
		})
	}
	return fuels
}

func (d *reader) markets(n *schema.Node) []Market {
	var markets []Market
	for _, id := range d.marketIDs {
		market := Market{ID: id, Node: n.Get(id)}
		if id == "storage" {
			d.report(market.Node.Key().Errorf(checkid.InvalidValue, `a market cannot be called "storage", which is what moves call the supply`).
				WithHint(`choose another id; "supplyPrice" under "fuels" puts the supply on sale`))
		}
		for _, m := range market.Node.Entries() {
			if fuel := d.lookup(m.Key, "fuel", d.fuelIDs); fuel != None {
				market.Tracks = append(market.Tracks, d.track(fuel, m.Value))
			}
		}
		markets = append(markets, market)
	}
	return markets
}

func (d *reader) track(fuel int, n *schema.Node) Track {
	g := d.figures(setting.OfTrack[:], n)
	t := Track{
		Fuel: fuel, Node: n, Spaces: byStep(d, d.need(n, "spaces"), spaces), Start: g[setting.StartPrice].value(),
		MaxPrice: g[setting.MaxPrice].stepped(), ForSale: g[setting.ForSale].flag(),
	}
	row := d.need(n, "refill")
	if row.Is(schema.Object) {
		row = d.row(row)
	}
	t.Refill.Node = row
	for step := range t.Refill.Steps {
		t.Refill.Steps[step] = within(firstNode(row.At(step), row), -mostNumber, mostNumber)
	}
	return t
}

func spaces(n *schema.Node) []Space {
	const mostTokens = 100
	var list []Space
	for _, m := range n.Entries() {
		price, _ := strconv.Atoi(m.Key.Text) // the schema has refused any other key
		list = append(list, Space{min(max(price, 1), mostNumber), within(m.Value, 1, mostTokens)})
	}
	slices.SortStableFunc(list, func(a, b Space) int { return a.Price - b.Price })
	return list
}

func (d *reader) decks(n *schema.Node) []Deck {
	var decks []Deck
	for _, m := range d.capped(n, "decks", mostEntries) {
		deck := Deck{
			ID: m.Key.Text, Use: d.fixedFilter(m.Value.Get("use")), Replaces: d.fixedFilter(m.Value.Get("replaces")),
			Region: d.lookup(m.Value.Get("region"), "region", d.regionIDs), Node: m.Value,
		}
		for _, card := range d.need(m.Value, "plants").List() {
			deck.Plants = append(deck.Plants, d.plant(deck, card))
		}
		decks = append(decks, deck)
	}
	return decks
}

func (d *reader) plant(deck Deck, n *schema.Node) Plant {
	const mostInput, mostOutput = 12, 50
	p := Plant{
		Number: within(n.Get("number"), 1, mostNumber), Deck: deck.ID, Back: n.Get("back").Str(), Tags: words(n.Get("tags")),
		Input: within(n.Get("input"), 0, mostInput), Output: within(n.Get("output"), 0, mostOutput), Node: n,
	}
	for _, fuel := range oneOrMany(n.Get("fuel")) {
		// A deck that is set aside may burn fuels that the game no longer has.
		if i := slices.Index(d.fuelIDs, fuel.Text); i >= 0 && !slices.Contains(p.Fuels, i) {
			p.Fuels = append(p.Fuels, i)
		}
	}
	if deck.Use != nil && !deck.Use.Match(&p) {
		return p
	}
	d.lookupAll(n.Get("fuel"), "fuel", d.fuelIDs)
	if burns := len(oneOrMany(n.Get("fuel"))) > 0; burns != (p.Input > 0) {
		d.report(n.Errorf(checkid.PlantInput, `plant %d needs both a "fuel" and an "input" above 0, or neither`, p.Number).
			WithHint("leave both out for a plant that burns nothing"))
	}
	return p
}

func (d *reader) setup(n *schema.Node) Setup {
	g := d.game
	s := Setup{
		Box: d.fixedFilter(n.Get("box")), Aside: d.fixedFilter(n.Get("aside")), Top: d.fixedFilter(n.Get("top")),
		Open: d.fixedFilter(n.Get("open")), DealFrom: d.fixedFilter(n.Get("dealFrom")), Keep: d.fixedFilter(n.Get("keep")),
		Market: g[setting.MarketSize].value(), Deal: text(n.Get("deal"), "random"), Spare: g[setting.Spare].value(),
		RemovePlug: g[setting.RemovePlug].value(), RemoveSocket: g[setting.RemoveSocket].value(),
		RemoveAny: g[setting.RemoveAny].value(), Fakes: g[setting.Fakes].flag(),
		StepCard: g[setting.StepCard].flag(), UnderStepCard: g[setting.UnderStepCard].value(),
	}
	for _, band := range n.Get("stack").List() {
		s.Stack = append(s.Stack, Band{d.fixedFilter(band.Get("plants")), band.Get("order").Str() == "ascending", band.Get("stepCard").Bool(), band})
	}
	if len(s.Stack) == 0 {
		s.Stack = []Band{{}}
	}
	return s
}

func (d *reader) offer(n *schema.Node) Offer {
	discount := n.Get("discount")
	return Offer{
		Current: d.game[setting.Current].stepped(), Also: d.fixedFilter(n.Get("also")),
		Discount: Value[bool]{discount != nil, discount},
		MinBid:   d.game[setting.MinBid].stepped(), ExtraBuy: d.game[setting.ExtraBuy].steppedFlag(),
	}
}

func (d *reader) plantRules(n *schema.Node) []PlantRule {
	var rules []PlantRule
	for _, m := range d.capped(n, "plant rules", mostEntries) {
		rules = append(rules, PlantRule{
			ID: m.Key.Text, Node: m.Value, Plants: d.fixedFilter(d.need(m.Value, "plants")),
			BidIf:      d.condition(m.Value.Get("bidIf"), scope{}.with(setting.APlayer|setting.APlant)),
			ExtraInput: d.figures(setting.OfPlantRule[:], m.Value)[setting.ExtraInput].Steps[0],
			SellsTo:    d.lookup(m.Value.Get("sellsTo"), "market", d.marketIDs),
		})
	}
	return rules
}

func (d *reader) prices(n *schema.Node) []Price {
	var prices []Price
	for _, m := range d.capped(n, "prices", mostEntries) {
		p := m.Value
		g := d.figures(setting.OfPrice[:], p)
		prices = append(prices, Price{
			ID: m.Key.Text, Node: p, Of: d.need(p, "of").Str(),
			Fuels: d.lookupAll(p.Get("fuel"), "fuel", d.fuelIDs), Cities: d.cityFilter(p.Get("cities")),
			If: d.condition(p.Get("if"), scope{}.with(setting.APlayer)), Add: g[setting.Add].stepped(), Min: g[setting.MinPrice].Steps[0],
		})
		stray := p.Get(map[string]string{"fuel": "cities", "house": "fuel", "route": "fuel"}[p.Get("of").Str()])
		if stray != nil {
			d.report(stray.Key().Errorf(checkid.ConflictingKeys, "a price of a %s takes no %q", p.Get("of").Str(), stray.Key().Text).
				WithHint(`delete it, or change "of"`))
		}
	}
	return prices
}

func (d *reader) building(n *schema.Node) Building {
	g := d.game
	return Building{
		HouseCosts: table(n.Get("houseCosts"), 1), HousesByStep: table(n.Get("housesByStep"), 3),
		First:        Start{d.cityFilter(n.Find("/first/cities")), g[setting.FirstSlots].value()},
		Further:      Start{d.cityFilter(n.Find("/further/cities")), g[setting.FurtherSlots].value()},
		FurtherCount: g[setting.FurtherCount].stepped(), FurtherFee: g[setting.FurtherFee].stepped(),
		NewIsland: g[setting.NewIsland].flag(), ExpandFromRound: g[setting.ExpandFromRound].value(),
		RouteCap: g[setting.RouteCap].value(), ChargeTarget: g[setting.ChargeTarget].flag(),
	}
}

func (d *reader) trust(n *schema.Node) Trust {
	g := d.game
	return Trust{
		Plays: g[setting.TrustPlays].flag(), Place: g[setting.TrustPlace].value(),
		Houses: g[setting.TrustHouses].value(), Plants: g[setting.TrustPlants].value(),
		TieMarket: Value[int]{d.lookup(n.Get("tieMarket"), "market", d.marketIDs), n.Get("tieMarket")},
	}
}
