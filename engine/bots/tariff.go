package bots

import (
	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/maps"
)

// tariffLength is the number of tokens of a fuel after which all are taken to cost the same.
const tariffLength = 10

// tariff is the price of the first, second and further tokens of each fuel that a seat burns in a round.
type tariff [maps.MaxFuels][tariffLength]int

// tally counts the tokens of each fuel that have been taken from a tariff.
type tally [maps.MaxFuels]int8

// take returns the price of the cheapest token of some fuels beyond those used, and counts it as used.
func (t *tariff) take(fuels uint8, used *tally) int {
	best := first(fuels)
	for fuels &= fuels - 1; fuels != 0; fuels &= fuels - 1 {
		if f := first(fuels); t[f][used[f]] < t[best][used[best]] {
			best = f
		}
	}
	price := t[best][used[best]]
	used[best] = min(used[best]+1, tariffLength-1)
	return price
}

// takeSome is take for a number of tokens.
func (t *tariff) takeSome(fuels uint8, tokens int, used *tally) (price int) {
	if !single(fuels) {
		for range tokens {
			price += t.take(fuels, used)
		}
		return price
	}
	prices, next := &t[first(fuels)], used[first(fuels)]
	for range tokens {
		price, next = price+prices[next], min(next+1, tariffLength-1)
	}
	used[first(fuels)] = next
	return price
}

// shop is a fuel market. A seat buys from one in a round, and from the supply where that is for sale.
type shop struct {
	market int
	// sells has a bit for each fuel that it sells.
	sells uint8
	// now and later are its prices in this round and in those to come.
	now, later tariff
}

// findShops lists the markets that sell fuel, or else the supply.
func findShops(s *engine.State, shops []shop) []shop {
	for market := range s.Ruleset().Markets() {
		var sells uint8
		for fuel := range s.Ruleset().Fuels() {
			if s.Sells(market, fuel) {
				sells |= 1 << fuel
			}
		}
		if sells != 0 {
			shops = append(shops, shop{market: market, sells: sells})
		}
	}
	if len(shops) == 0 {
		return append(shops, shop{market: engine.Storage})
	}
	return shops
}

// demand is hundredths of tokens, by fuel.
type demand [maps.MaxFuels]int

// demandOf returns what a seat's plants burn in a round. A hybrid burns its fuels in equal parts.
func demandOf(s *engine.State, seat int) (d demand) {
	for _, id := range s.Plants(seat) {
		fuels := s.Ruleset().Plant(id).Fuels
		for rest := fuels; rest != 0; rest &= rest - 1 {
			d[first(rest)] += s.NeedOf(seat, id) * whole / count(fuels)
		}
	}
	return d
}

// rivalDemand returns what the other seats burn, and what they will buy in this round before the seat has all its own.
func (b *strong) rivalDemand() (all, before demand) {
	s := b.s
	share := 0 // fuel is bought in reverse order
	if b.buysInTurns() {
		share = b.w.InTurns
	}
	for _, seat := range s.Order() {
		if seat == b.seat {
			share = max(share, whole)
			continue
		}
		needs, held := demandOf(s, seat), s.Fuel(seat)
		for fuel := range s.Ruleset().Fuels() {
			all[fuel] += needs[fuel]
			if s.Phase() != engine.PhaseFuel {
				before[fuel] += percent(max(0, needs[fuel]-whole*int(held[fuel])), share)
			}
		}
	}
	return all, before
}

// buysInTurns reports whether the turn passes on after some tokens, and comes round again.
func (b *strong) buysInTurns() bool { return b.s.FuelPerTurn() != engine.None }

// forecastFuel fills in the tariffs. The rivals are taken to spread over the shops that sell a fuel.
func (b *strong) forecastFuel() {
	all, before := b.rivalDemand()
	shops, held := b.outlook.shops, b.s.Fuel(b.seat)
	for fuel := range b.s.Ruleset().Fuels() {
		sellers := 0
		for i := range shops {
			sellers += int(shops[i].sells >> fuel & 1)
		}
		for i := range shops {
			b.priceLater(&shops[i], fuel, all[fuel]/max(1, sellers))
			if b.s.Phase() != engine.PhaseFuel { // where the market itself is asked
				b.priceNow(&shops[i], fuel, int(held[fuel]), percent(before[fuel]/max(1, sellers), b.w.AheadNow)/whole)
			}
		}
	}
}

// priceNow prices a fuel for this round: the tokens held are free, and the rest are those left when others have bought.
func (b *strong) priceNow(at *shop, fuel, held, gone int) {
	supply := orNoWay(b.s.TokenPrice(b.seat, engine.Storage, fuel, 0))
	for i := range at.now[fuel] {
		if i < held {
			at.now[fuel][i] = 0
		} else {
			at.now[fuel][i] = min(supply, orNoWay(b.s.TokenPrice(b.seat, at.market, fuel, gone+i-held)))
		}
	}
}

// priceLater prices a fuel for the rounds to come, as the others' demand and the refill move it.
func (b *strong) priceLater(at *shop, fuel, others int) {
	s := b.s
	supply := orNoWay(s.TokenPrice(b.seat, engine.Storage, fuel, 0))
	sells, refill, stock := at.sells&(1<<fuel) != 0, 0, 0
	if sells {
		refill, stock = s.Refill(at.market, fuel), whole*s.Stock(at.market, fuel)-percent(others, b.w.Ahead)
	}
	for i := range at.later[fuel] {
		price := supply
		if sells {
			left := stock - whole*i + percent(whole*(refill-i-1)-others, b.w.Drift)
			price = min(price, orNoWay(s.PriceAtStock(b.seat, at.market, fuel, left/whole)))
		}
		at.later[fuel][i] = price
		if price > noWay/2 {
			at.later[fuel][i] = b.w.Shortage
		}
	}
}

func orNoWay(price int) int {
	if price == engine.None {
		return noWay
	}
	return price
}
