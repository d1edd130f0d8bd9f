package engine

import (
	"math/bits"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
)

// Storage is the market number of the supply, for a fuel whose supply is for sale.
const Storage = maps.MaxMarkets

// track is the tokens of one fuel on one market. They lie together on the ladder,
// after gap empty places at its dear end. Any past its end share the cheapest space.
type track struct {
	count, gap int16
	// price is the [State.ListPrice] of the cheapest, which is asked for far more often than it changes.
	price int16
}

func (s *State) fillMarkets() {
	for f, fuel := range s.rs.rules.Fuels {
		s.supply[f] = fuel.Tokens.V
	}
	for m, market := range s.rs.rules.Markets {
		for i := range market.Tracks {
			s.refill(m, market.Tracks[i].Fuel, market.Tracks[i].StartTokens())
		}
	}
}

func (s *State) refillMarkets() {
	if trust := s.rs.Trust(); trust != None {
		s.returnFuel(&s.players[trust], s.players[trust].fuel)
	}
	for m := range s.rs.markets {
		for f := range s.rs.fuels {
			n := int(s.set.tracks[m][f].refill)
			if s.modified.has(setting.ModRefill) {
				n = s.dueRefill(m, f, using)
			}
			if n != 0 {
				if n < 0 && s.tracks[m][f].count > 0 {
					s.count(s.rs.counters.demand[m][f])
				}
				s.refill(m, f, n)
			}
		}
	}
}

// refill adds tokens from the supply to a track, or returns its cheapest for a negative number.
func (s *State) refill(market, fuel, n int) {
	t := &s.tracks[market][fuel]
	if n <= 0 {
		s.supply[fuel] += s.takeTokens(market, fuel, -n)
		return
	}
	size := len(s.set.tracks[market][fuel].ladder.prices)
	added := min(n, s.supply[fuel])
	if !s.set.slide[fuel] {
		added = min(added, max(0, size-int(t.gap+t.count)))
	}
	t.count += int16(added)
	s.supply[fuel] -= added
	if slid := min(n-added, int(t.count), size-1-int(t.gap)); s.set.slide[fuel] && slid > 0 {
		t.gap += int16(slid)
		s.count(s.rs.counters.slide[fuel])
	}
	t.price = s.set.tracks[market][fuel].price(t, 0)
}

// takeTokens removes up to n of a track's cheapest tokens, and returns how many there were.
func (s *State) takeTokens(market, fuel, n int) int {
	t := &s.tracks[market][fuel]
	n = min(n, int(t.count))
	t.count -= int16(n)
	if t.count == 0 {
		t.gap = 0
	}
	t.price = s.set.tracks[market][fuel].price(t, 0)
	return n
}

// layOutAgain fits a track's tokens to a new ladder.
func (s *State) layOutAgain(market, fuel int) {
	t := &s.tracks[market][fuel]
	t.gap = 0
	s.refill(market, fuel, min(0, len(s.set.tracks[market][fuel].ladder.prices)-int(t.count)))
	s.count(s.rs.counters.spaces[market][fuel])
}

// Stock returns the tokens of a fuel on a market, or in the supply for [Storage].
func (s *State) Stock(market, fuel int) int {
	if market == Storage {
		return s.supply[fuel]
	}
	return int(s.tracks[market][fuel].count)
}

// OnSale returns the tokens of a fuel on all markets together, the supply apart.
func (s *State) OnSale(fuel int) int {
	n := 0
	for m := range s.rs.markets {
		n += int(s.tracks[m][fuel].count)
	}
	return n
}

// Refill returns the tokens that Bureaucracy is due to add to a track in the present Step.
func (s *State) Refill(market, fuel int) int { return s.dueRefill(market, fuel, asking) }

func (s *State) dueRefill(market, fuel int, use usage) int {
	rule := &s.set.tracks[market][fuel]
	if !s.modified.has(setting.ModRefill) || rule.ladder == nil {
		return int(rule.refill)
	}
	return s.applyModifiers(setting.ModRefill, int(rule.refill), aboutFuel(0, market, fuel), use)
}

// ListPrice returns the price on the space of a market's cheapest token once
// skip more are sold, or [None] if it is not for sale.
func (s *State) ListPrice(market, fuel, skip int) int {
	if market == Storage {
		if skip >= s.supply[fuel] {
			return None
		}
		return s.fuelFigure(fuel, setting.SupplyPrice)
	}
	return int(s.set.tracks[market][fuel].price(&s.tracks[market][fuel], skip))
}

// nextPrice is [State.ListPrice] with none skipped.
func (s *State) nextPrice(market, fuel int) int {
	switch {
	case market != Storage:
		return int(s.tracks[market][fuel].price)
	case s.supply[fuel] > 0:
		return s.fuelFigure(fuel, setting.SupplyPrice)
	}
	return None
}

// price returns what a track's cheapest token costs once skip more are sold, or None.
func (r *trackRule) price(t *track, skip int) int16 {
	if skip < int(t.count) && r.forSale() {
		price := r.ladder.at(int(t.gap+t.count) - 1 - skip)
		if !r.tooDear(price) {
			return int16(price)
		}
	}
	return None
}

func (l *ladder) at(place int) int { return int(l.prices[min(place, len(l.prices)-1)]) }

// TokenPrice is [State.ListPrice] with the rebates and surcharges of a seat. It is [None] if a rule forbids the purchase.
func (s *State) TokenPrice(seat, market, fuel, skip int) int {
	if market != Storage && s.pricedFuels == 0 {
		return int(s.set.tracks[market][fuel].price(&s.tracks[market][fuel], skip))
	}
	return s.fuelPrice(s.ListPrice(market, fuel, skip), seat, market, fuel)
}

// fuelPrice applies a seat's rebates and surcharges to a list price.
func (s *State) fuelPrice(price, seat, market, fuel int) int {
	if s.pricedFuels&(1<<uint8(fuel)) == 0 {
		return price
	}
	return s.modifyFuelPrice(price, seat, market, fuel)
}

func (s *State) modifyFuelPrice(price, seat, market, fuel int) int {
	about := aboutFuel(seat, market, fuel)
	if price == None || s.forbids(setting.MayBuy, about) {
		return None
	}
	return s.modify(setting.ModFuel, price, about, asking)
}

// ChosenMarket returns the market that a seat has bought from in this fuel phase,
// and so must keep to, or [None]. [Storage] is open to it either way.
func (s *State) ChosenMarket(seat int) int { return s.players[seat].market }

// CheapestPrice returns the least that a seat would pay for the next token of a
// fuel, on any market that is open to it, or [None].
func (s *State) CheapestPrice(seat, fuel int) int {
	if s.oneList {
		return int(s.tracks[0][fuel].price)
	}
	return s.shopAround(seat, fuel)
}

func (s *State) shopAround(seat, fuel int) int {
	price := None
	for markets := s.marketsFor(seat); markets != 0; markets &= markets - 1 {
		market := bits.TrailingZeros8(markets)
		p := s.fuelPrice(s.nextPrice(market, fuel), seat, market, fuel)
		if p != None && (price == None || p < price) {
			price = p
		}
	}
	return price
}

// marketsFor returns the markets open to a seat as bits, the storage included.
func (s *State) marketsFor(seat int) uint8 {
	if chosen := s.players[seat].market; chosen != None && s.phase == PhaseFuel {
		return 1<<chosen | s.rs.storageShop
	}
	return s.rs.shops | s.rs.storageShop
}

func (s *State) openFuelPhase() {
	for seat := range s.rs.seats {
		s.players[seat].market, s.players[seat].tokensTried = None, 0
	}
	for m := range s.rs.markets {
		for f := range s.rs.fuels {
			t, rule := s.tracks[m][f], &s.set.tracks[m][f]
			if t.count > 0 && rule.tooDear(rule.ladder.at(int(t.gap))) {
				s.count(s.rs.counters.tracks[m][f][setting.MaxPrice])
			}
		}
	}
}

func (s *State) checkBuy(market, fuel int) refusal {
	if fuel >= s.rs.fuels || market >= s.rs.markets && market != Storage {
		return noSuchThing
	}
	p, price := &s.players[s.turn], s.nextPrice(market, fuel)
	if s.pricedFuels != 0 && price != None {
		price = s.fuelPrice(price, s.turn, market, fuel)
		if price == None {
			return barredFuel
		}
	}
	switch {
	case price == None:
		return notOnSale
	case p.market != None && p.market != market && market != Storage:
		return otherMarket
	case p.fuel[fuel] >= p.tank.single[fuel] && p.tank.room(&p.fuel, fuel) <= 0:
		return noRoom
	case price > p.money:
		return tooDear
	}
	return allowed
}

func (s *State) buy(market, fuel int) {
	p, price := &s.players[s.turn], s.nextPrice(market, fuel)
	if s.pricedFuels != 0 {
		price = s.modify(setting.ModFuel, price, aboutFuel(s.turn, market, fuel), using)
	}
	s.credit(s.turn, -price)
	p.fuel[fuel]++
	if market == Storage {
		s.supply[fuel]--
		s.count(s.rs.counters.fuels[fuel][setting.SupplyPrice])
	} else {
		s.takeTokens(market, fuel, 1)
		p.market = market
		s.count(s.rs.counters.market[market])
	}
	s.thisTurn++
	if s.hears(onFuelBought) {
		s.happen(onFuelBought, aboutFuel(s.turn, market, fuel).worth(price))
	}
	if s.thisTurn == s.figure(setting.FuelPerTurn) {
		s.countUse(setting.FuelPerTurn)
		s.passOn()
	}
}
