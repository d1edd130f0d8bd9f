package bots

import "github.com/gridwright/gridwright/engine"

const (
	// bargain is the price up to which spare fuel is worth storing.
	bargain = 2
	// usualHouse is roughly what a house and its route cost.
	usualHouse = 20
)

func (b *greedy) buy(s *engine.State) engine.Move {
	// Where the turn passes on after each token, prices have moved since the last plan.
	if s.ThisTurn() == 0 || b.planned != s.PhaseCount() {
		b.planFuel(s)
	}
	move := b.followPurchases(s)
	if move.Kind == engine.MovePass && !s.Steady() {
		return fillSpareRoom(s)
	}
	return move
}

// planFuel fills a basket on each market that is open to the seat, and keeps the best.
func (b *greedy) planFuel(s *engine.State) {
	seat := s.Turn()
	enough := noWay
	if b.planned == s.PhaseCount() && s.Ruleset().Markets() == 1 {
		enough = b.next // the turn has come round again, and will be as short as the last
	}
	b.adopt(s, b.plan[:0])
	bestPower, bestMoney := -1, 0
	for market := range s.Ruleset().Markets() {
		if chosen := s.ChosenMarket(seat); chosen != engine.None && chosen != market {
			continue
		}
		var k basket
		k.open(s, market, b.spare)
		power := k.fuelPlants(enough)
		money := k.money
		if len(k.moves) < enough {
			k.stockUp()
		}
		b.spare = k.moves
		if power > bestPower || power == bestPower && money > bestMoney {
			b.plan, b.spare, bestPower, bestMoney = b.spare, b.plan, power, money
		}
	}
}

// basket is the purchases that a seat plans on one market.
type basket struct {
	s            *engine.State
	seat, market int
	// storage is set if the rules ever put the supply on sale.
	storage bool
	moves   []engine.Move
	purse
}

// open readies an empty basket for the seat to move, with room for its moves.
func (k *basket) open(s *engine.State, market int, room []engine.Move) {
	k.s, k.seat, k.market, k.moves = s, s.Turn(), market, room[:0]
	k.money, k.free, k.storage = s.Money(k.seat), s.Fuel(k.seat), s.Ruleset().SellsFromStorage()
}

// purse is the part of a basket that is put back if a plant turns out too dear to run.
type purse struct {
	money int
	// free is the fuel in hand that no plant has been given yet. The others count the tokens planned from each source.
	free, fromMarket, fromStorage engine.Tokens
}

// fuelPlants buys a run for each plant that is needed, biggest first, and returns their
// output. It stops once it has planned enough purchases.
func (k *basket) fuelPlants(enough int) int {
	s, plants := k.s, k.s.Plants(k.seat)
	wanted := s.Demand(k.seat) + max(1, k.money/usualHouse)
	lastRounds := s.MostCities()+headroom >= s.Limits().End
	var claimed engine.Tokens // what plants of a single fuel need, which hybrids must leave them
	for _, id := range plants {
		if fuels := s.Ruleset().Plant(id).Fuels; single(fuels) {
			need := s.Need(id)
			if !s.Steady() {
				need = s.NeedOf(k.seat, id)
			}
			claimed[first(fuels)] += int16(need)
		}
	}
	power := 0
	for i := len(plants) - 1; i >= 0 && power < wanted && len(k.moves) < enough; i-- {
		p := s.Ruleset().Plant(plants[i])
		if p.Mine {
			continue
		}
		w := printed(s, plants[i])
		if !s.Steady() {
			w = modified(s, k.seat, plants[i])
		}
		if single(p.Fuels) {
			claimed[first(p.Fuels)] -= int16(w.need)
		}
		before, listed := k.purse, len(k.moves)
		fuelled := w.output > 0 && k.fuelRun(p.Fuels, w.need, &claimed)
		if fuelled && (lastRounds || before.money-k.money <= k.earns(power, min(wanted, power+w.output))) {
			power += w.output
		} else {
			k.purse, k.moves = before, k.moves[:listed]
		}
	}
	return power
}

// earns returns what the seat gains by supplying more cities.
func (k *basket) earns(from, to int) int {
	if k.s.Steady() {
		return k.s.Income(to) - k.s.Income(from)
	}
	return k.s.IncomeFor(k.seat, to) - k.s.IncomeFor(k.seat, from)
}

// fuelRun finds need tokens of some fuels, first in hand and then on sale.
func (k *basket) fuelRun(fuels uint8, need int, claimed *engine.Tokens) bool {
	hybrid := !single(fuels)
	for rest := fuels; rest != 0; rest &= rest - 1 {
		f := first(rest)
		usable := int(k.free[f])
		if hybrid {
			usable = max(0, usable-int(claimed[f]))
		}
		used := min(usable, need)
		k.free[f], need = k.free[f]-int16(used), need-used
	}
	if !hybrid && !k.storage && need > 0 {
		return k.addRun(first(fuels), need)
	}
	for ; need > 0; need-- {
		if !k.add(fuels, k.money) {
			return false
		}
	}
	return true
}

// addRun plans some tokens of one fuel from the market. It is a short cut for the commonest use of add.
func (k *basket) addRun(fuel, tokens int) bool {
	from, buy := int(k.fromMarket[fuel]), engine.Buy(k.market, fuel)
	for skip := from; skip < from+tokens; skip++ {
		price := k.s.TokenPrice(k.seat, k.market, fuel, skip)
		if price == engine.None || price > k.money {
			return false
		}
		k.moves, k.money = append(k.moves, buy), k.money-price
	}
	k.fromMarket[fuel] += int16(tokens)
	return true
}

// add plans the cheapest token of some fuels, if it costs no more than most.
func (k *basket) add(fuels uint8, most int) bool {
	market, fuel, price := engine.None, 0, min(most, k.money)+1
	for ; fuels != 0; fuels &= fuels - 1 {
		f := first(fuels)
		if p := k.s.TokenPrice(k.seat, k.market, f, int(k.fromMarket[f])); p != engine.None && p < price {
			market, fuel, price = k.market, f, p
		}
		if !k.storage {
			continue
		}
		if p := k.s.TokenPrice(k.seat, engine.Storage, f, int(k.fromStorage[f])); p != engine.None && p < price {
			market, fuel, price = engine.Storage, f, p
		}
	}
	switch market {
	case engine.None:
		return false
	case engine.Storage:
		k.fromStorage[fuel]++
	default:
		k.fromMarket[fuel]++
	}
	k.moves, k.money = append(k.moves, engine.Buy(market, fuel)), k.money-price
	return true
}

// stockUp adds a second run for the biggest plant while its fuel is a bargain.
func (k *basket) stockUp() {
	plants := k.s.Plants(k.seat)
	if len(plants) == 0 || k.money <= usualHouse || !storesSpare(k.s, k.seat, plants[len(plants)-1]) {
		return
	}
	biggest := plants[len(plants)-1]
	for spare, need := k.free.Sum(), k.s.NeedOf(k.seat, biggest); spare < need && k.money > usualHouse; spare++ {
		if !k.add(k.s.Ruleset().Plant(biggest).Fuels, bargain) {
			return
		}
	}
}
