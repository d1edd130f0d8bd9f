package engine

import (
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/maps"
)

const maxBands = 8

// deal is a compiled [maps.Setup], with the decks.
type deal struct {
	// always is the cards of the decks that need no region.
	always   plantSet
	regional []regionalDeck

	box, aside, top, open, from, keep, plug plantSet
	bands                                   [maxBands]plantSet
	lowest, fakes                           bool
	// These hold the stack cards, by where they start. The shuffled ones join the band extraBand.
	extraShuffled, extraTop, extraAside plantSet
	extraBand                           int
}

type regionalDeck struct {
	region          int
	cards, replaces plantSet
	counter         counter
}

func (c *compiler) compileDeal() {
	setup := &c.rules.Setup
	d := deal{
		always: c.allPlants, box: c.matching(setup.Box), aside: c.matching(setup.Aside), top: c.matching(setup.Top),
		open: c.matching(setup.Open), from: c.matchingOrAll(setup.DealFrom), keep: c.matching(setup.Keep),
		plug: c.matching(&maps.PlantFilter{Back: "plug"}), lowest: setup.Deal.V == "lowest", fakes: setup.Fakes.V,
	}
	for _, deck := range c.rules.Decks {
		if deck.Region != maps.None {
			cards := c.matching(&maps.PlantFilter{Decks: []string{deck.ID}})
			d.always = d.always.without(cards)
			d.regional = append(d.regional, regionalDeck{deck.Region, cards, c.matching(deck.Replaces), c.mechanic("decks."+deck.ID, deck.Node)})
		}
	}
	for id := range c.stepCard {
		p := &c.plants[id]
		for int(p.band) < len(setup.Stack)-1 && setup.Stack[p.band].Plants != nil && !setup.Stack[p.band].Plants.Match(p.Card) {
			p.band++
		}
		d.bands[p.band].add(id)
	}
	d.extraBand = max(0, slices.IndexFunc(setup.Stack, func(b maps.Band) bool { return !b.Ascending }))
	for id := c.stepCard + 1; id <= c.lastCard; id++ {
		c.plants[id].band = uint8(d.extraBand)
		switch c.stackCard(id).source.Start {
		case "top":
			d.extraTop.add(id)
		case "aside":
			d.extraAside.add(id)
		default:
			d.extraShuffled.add(id)
		}
	}
	if d.fakes {
		c.counters.fakes = c.mechanic("setup.fakes", setup.Fakes.Node)
	}
	if d.open.count() > MaxMarket {
		c.tooMany(setup.Open.Node, "plants in the market", MaxMarket)
	}
	c.deal = d
}

// cardsFor returns the plants of a game in some regions.
func (d *deal) cardsFor(regions []int) plantSet {
	cards := d.always
	for _, deck := range d.regional {
		if slices.Contains(regions, deck.region) {
			cards = cards.without(deck.replaces.and(d.always)).or(deck.cards)
		}
	}
	return cards
}

// dealCards lays out the plant market and the stack.
func (s *State) dealCards() {
	d, setup := &s.rs.deal, &s.rs.rules.Setup
	for _, deck := range d.regional {
		if slices.Contains(s.arena.zone.Regions, deck.region) {
			s.count(deck.counter)
		}
	}
	pool := s.arena.cards.without(d.box)
	claim := func(cards plantSet) plantSet {
		cards, pool = cards.and(pool), pool.without(cards)
		return cards
	}
	aside, top, open := claim(d.aside), claim(d.top), claim(d.open)
	pool = pool.without(s.withTwins(aside.or(top).or(open)))
	aside, top = aside.or(d.extraAside), top.or(d.extraTop)
	s.piles[pileAside] = aside

	var buffer cardBuffer
	for _, card := range open.list(buffer[:0]) {
		s.put(pileMarket, card, false)
	}
	pool = s.dealMarket(pool)
	s.unseen = pool.without(d.keep)
	spare := s.pickRandomly(pool.and(d.from), setup.Spare.V, false)
	pool = pool.without(spare)
	for _, removal := range [...]struct {
		among plantSet
		count int
	}{{d.plug, setup.RemovePlug.V}, {s.rs.allPlants.without(d.plug), setup.RemoveSocket.V}, {s.rs.allPlants, setup.RemoveAny.V}} {
		pool = pool.without(s.pickRandomly(pool.and(removal.among).without(d.keep), removal.count, d.fakes))
	}
	s.buildStack(top, spare, pool)
	s.piles[pileBox] = s.rs.allCards.without(aside).without(s.inMarket).without(s.inStack)
	for _, card := range s.piles[pileBox].and(s.unseen).list(buffer[:0]) {
		s.veil[card] = veilBoxed
	}
}

// withTwins adds the namesakes of some cards, where equal numbers are fakes.
func (s *State) withTwins(cards plantSet) plantSet {
	if s.rs.deal.fakes {
		var buffer cardBuffer
		for _, card := range cards.list(buffer[:0]) {
			cards = cards.or(s.rs.plants[card].twins)
		}
	}
	return cards
}

// dealMarket fills the market from a pool, and returns what is left of it.
func (s *State) dealMarket(pool plantSet) plantSet {
	var buffer cardBuffer
	cards := pool.and(s.rs.deal.from).list(buffer[:0])
	shuffle(&s.rng, cards)
	if s.rs.deal.lowest {
		s.sortByNumber(cards)
	}
	for _, card := range cards {
		if s.marketSize >= s.rs.rules.Setup.Market.V {
			break
		}
		pool.remove(card)
		if !s.isFake(card, pool) {
			s.put(pileMarket, card, false)
		}
	}
	return pool
}

// sortByNumber sorts cards, and leaves those of equal numbers in their order.
func (s *State) sortByNumber(cards []PlantID) {
	number := func(card PlantID) int {
		if card == s.rs.stepCard {
			return maps.All
		}
		return s.rs.plants[card].Number
	}
	slices.SortStableFunc(cards, func(a, b PlantID) int { return number(a) - number(b) })
}

// pickRandomly returns some random cards. With pairs it counts a card and its
// namesakes as one, and takes cards that have none only when it must.
func (s *State) pickRandomly(among plantSet, count int, pairs bool) (picked plantSet) {
	if pairs {
		var buffer cardBuffer
		cards := among.list(buffer[:0])
		shuffle(&s.rng, cards)
		for _, card := range cards {
			if twins := s.rs.plants[card].twins.and(among); count > 0 && !twins.empty() && !picked.has(card) {
				picked = picked.or(twins)
				picked.add(card)
				count--
			}
		}
		among = among.without(picked)
	}
	for left := among.count(); count > 0 && left > 0; count, left = count-1, left-1 {
		card := among.nth(s.rng.IntN(left))
		among.remove(card)
		picked.add(card)
	}
	return picked
}

func (s *State) buildStack(top, spare, pool plantSet) {
	setup := &s.rs.rules.Setup
	var buffer cardBuffer
	cards := top.list(buffer[:0]) // from the top
	mix := func(some plantSet, v veil) []PlantID {
		start := len(cards)
		cards = some.list(cards)
		shuffle(&s.rng, cards[start:])
		for _, card := range cards[start:] {
			s.veil[card] = v
		}
		return cards[start:]
	}
	mix(spare, veilSpare)
	stepCardWanted := setup.StepCard.V
	for i, band := range setup.Stack {
		some := pool.and(s.rs.deal.bands[i])
		if i == s.rs.deal.extraBand {
			some = some.or(s.rs.deal.extraShuffled)
		}
		if band.StepCard && stepCardWanted {
			some.add(s.rs.stepCard)
			stepCardWanted = false
		}
		if band.Ascending {
			s.sortByNumber(mix(some, faceUp))
			s.unseen = s.unseen.without(some)
		} else {
			mix(some, veilBand+veil(i))
		}
	}
	if stepCardWanted {
		cards = slices.Insert(cards, max(0, len(cards)-setup.UnderStepCard.V), s.rs.stepCard)
	}
	for _, card := range slices.Backward(cards) {
		s.put(pileStack, card, true)
	}
}

// layCards lays out a given market and stack. Of the other cards, those that the
// rules set aside go there, and the rest to the box.
func (s *State) layCards(market, stack []PlantID) error {
	if len(market) > MaxMarket {
		return fmt.Errorf("the market holds at most %d cards", MaxMarket)
	}
	rest := s.rs.allCards
	for i, card := range slices.Concat(market, stack) {
		if !rest.has(card) {
			return fmt.Errorf("card %s is dealt twice, or does not exist", s.PlantName(card))
		}
		if card > s.rs.stepCard && i < len(market) {
			return fmt.Errorf("card %s is no plant, and cannot lie in the market", s.PlantName(card))
		}
		rest.remove(card)
		if i < len(market) {
			s.put(pileMarket, card, false)
		} else {
			s.put(pileStack, card, false)
			if card != s.rs.stepCard {
				s.veil[card] = veilBand + veil(s.rs.plants[card].band)
			}
		}
	}
	s.piles[pileAside] = rest.and(s.arena.cards).and(s.rs.deal.aside).without(s.rs.deal.box).or(rest.and(s.rs.deal.extraAside))
	s.piles[pileBox] = rest.without(s.piles[pileAside])
	return nil
}
