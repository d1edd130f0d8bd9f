package bots

import (
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/maps"
)

func (b *strong) buy() engine.Move {
	// Where the turn passes on after each token, prices have moved since the last plan.
	if b.s.ThisTurn() == 0 || b.planned != b.s.PhaseCount() {
		b.planFuel()
	}
	if b.next == len(b.plan) {
		move := b.corner()
		if move.Kind != engine.MovePass || b.s.Steady() {
			return move
		}
		return fillSpareRoom(b.s)
	}
	return b.followPurchases(b.s)
}

// planFuel tries every choice of plants on every market, together with the houses that the rest of the money buys.
func (b *strong) planFuel() {
	s, h := b.s, handOf(b.s, b.seat)
	b.forecast()
	best, bestPlants, most := &b.outlook.shops[0], 0, -noWay
	for i := range b.outlook.shops {
		at := &b.outlook.shops[i]
		if chosen := s.ChosenMarket(b.seat); chosen != engine.None && chosen != at.market {
			continue
		}
		for plants := range 1 << h.size {
			k, output := b.fill(at.market, &h, plants)
			if output == engine.None {
				continue
			}
			if worth := b.basketWorth(&k, at, output); worth > most {
				best, bestPlants, most = at, plants, worth
			}
		}
	}
	k, output := b.fill(best.market, &h, bestPlants)
	_, spare := b.outlook.houses[b.seat].afford(k.money, output-s.Demand(b.seat))
	b.scarcestFirst(k.moves)
	b.stockUp(&k, best, &h, bestPlants, spare)
	b.adopt(s, k.moves)
}

// scarcestFirst brings forward the token that will be scarcest once the rivals have
// bought, which matters where the turn passes on after each token.
func (b *strong) scarcestFirst(buys []engine.Move) {
	if !b.buysInTurns() {
		return
	}
	rivals, _ := b.rivalDemand()
	var own tally
	scarcest, least := 0, noWay
	for i, buy := range buys {
		own[buy.Fuel()]++
		left := b.s.Stock(buy.Market(), buy.Fuel()) - int(own[buy.Fuel()]) - rivals[buy.Fuel()]/whole
		if left < least {
			scarcest, least = i, left
		}
	}
	if len(buys) > 0 {
		buys[0], buys[scarcest] = buys[scarcest], buys[0]
	}
}

// fill returns a basket that runs the plants of a hand that are given as bits, and their output or [engine.None].
func (b *strong) fill(market int, h *hand, plants int) (k basket, output int) {
	s := b.s
	k.open(s, market, b.plan)
	// Hybrids go last, and make do with what the others leave.
	for _, hybrids := range [...]bool{false, true} {
		for i, id := range h.list() {
			if plants&(1<<i) == 0 || count(s.Ruleset().Plant(id).Fuels) > 1 != hybrids {
				continue
			}
			w := b.working(id)
			output += w.output
			if !k.fuelRun(w.fuels, w.need, &engine.Tokens{}) {
				output = engine.None
			}
			b.plan = k.moves
			if output == engine.None {
				return k, output
			}
		}
	}
	return k, output
}

// basketWorth returns, in hundredths, what the round brings with a basket that gives some output.
func (b *strong) basketWorth(k *basket, at *shop, output int) int {
	o, cities := &b.outlook, b.s.Demand(b.seat)
	houses, _ := o.houses[b.seat].afford(k.money, output-cities)
	supplied := min(output, cities+houses)
	kept := 0
	for fuel, n := range k.free[:b.s.Ruleset().Fuels()] {
		kept += int(n) * at.later[fuel][0]
	}
	ordinary := whole*(b.income(supplied)+k.money+b.zeal*output) + kept*b.w.KeptFuel
	return ordinary + supplied*b.w.LastCity*o.last
}

// stockUp adds the next round's fuel for some plants, while that is cheaper than it will be and there is money to spare.
func (b *strong) stockUp(k *basket, at *shop, h *hand, plants, spare int) {
	s, o := b.s, &b.outlook
	var used tally
	floor := k.money - percent(spare, b.w.StockShare)
	for i := h.size - 1; i >= 0; i-- {
		if !storesSpare(s, b.seat, h.plants[i]) {
			continue
		}
		fuels := s.Ruleset().Plant(h.plants[i]).Fuels
		for n := b.need(h.plants[i]); plants&(1<<i) != 0 && n > 0; n-- {
			later, share := at.later.take(fuels, &used), b.w.StockUp
			if later == b.w.Shortage {
				share += b.w.Hoard
			}
			most := percent(later, percent(share, whole-o.last/2))
			if !k.useFree(fuels) && !k.add(fuels, min(most, k.money-floor)) {
				break
			}
		}
	}
}

// corner buys a token that brings the seat nearer to leaving a dangerous rival short,
// if this looks like the last round and it has the room and the money to go through with it.
func (b *strong) corner() engine.Move {
	s, o := b.s, &b.outlook
	if o.last < b.w.Corner || len(o.shops) > 1 {
		return engine.Pass()
	}
	power, market := s.CanPower(b.seat), o.shops[0].market
	houses, spare := o.houses[b.seat].afford(s.Money(b.seat), max(power, s.Limits().End)-s.Cities(b.seat))
	wanted := b.wantedByDangerous(min(power, s.Cities(b.seat)+houses))
	for fuel, want := range wanted[:s.Ruleset().Fuels()] {
		if want == 0 || s.ListPrice(engine.Storage, fuel, 0) != engine.None {
			continue
		}
		for tokens, cost := 1, 0; tokens <= s.Room(b.seat, fuel); tokens++ {
			cost += orNoWay(s.TokenPrice(b.seat, market, fuel, tokens-1))
			if cost > spare {
				break
			}
			if s.ListPrice(market, fuel, tokens+want-1) == engine.None {
				return orPass(s, engine.Buy(market, fuel))
			}
		}
	}
	return engine.Pass()
}

// wantedByDangerous returns, by fuel, the tokens that must be on sale for the
// last rival to get its share who needs that fuel and could supply some cities.
func (b *strong) wantedByDangerous(supplied int) (wanted [maps.MaxFuels]int) {
	s := b.s
	var sold [maps.MaxFuels]int
	for _, seat := range slices.Backward(s.Order()) {
		if seat == b.seat || s.Done(seat) {
			continue
		}
		needs, held := demandOf(s, seat), s.Fuel(seat)
		dangerous := min(s.Capacity(seat), s.Cities(seat)+s.Money(seat)/usualHouse) >= supplied
		for fuel := range s.Ruleset().Fuels() {
			lacks := max(0, needs[fuel]/whole-int(held[fuel]))
			sold[fuel] += lacks
			if dangerous && lacks > 0 {
				wanted[fuel] = sold[fuel]
			}
		}
	}
	return wanted
}

// useFree gives a token of some fuels that is in hand to a plant, if there is one.
func (k *basket) useFree(fuels uint8) bool {
	for ; fuels != 0; fuels &= fuels - 1 {
		if f := first(fuels); k.free[f] > 0 {
			k.free[f]--
			return true
		}
	}
	return false
}
