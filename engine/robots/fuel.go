package robots

import (
	"math/bits"
	"slices"

	"github.com/gridwright/gridwright/engine"
)

// cart prices tokens on one market, and in storage, as if they were bought one after another.
type cart struct {
	market, money int
	taken         [2]engine.Tokens
}

// add takes n tokens of some fuels, each time the cheapest, and reports whether
// there were enough of them and enough money. It lists the purchases in moves, if given.
func (c *cart) add(s *engine.State, fuels uint8, n int, moves *[]engine.Move) bool {
	sources := [...]int{c.market, engine.Storage}
	for range n {
		source, fuel, price := 0, engine.None, c.money+1
		for rest := fuels; rest != 0; rest &= rest - 1 {
			f := bits.TrailingZeros8(rest)
			for i, market := range sources {
				if p := s.TokenPrice(s.Turn(), market, f, int(c.taken[i][f])); p != engine.None && p < price {
					source, fuel, price = i, f, p
				}
			}
		}
		if fuel == engine.None {
			return false
		}
		c.taken[source][fuel]++
		c.money -= price
		if moves != nil {
			*moves = append(*moves, engine.Buy(sources[source], fuel))
		}
	}
	return true
}

func (r *robot) buy(s *engine.State) engine.Move {
	// Where the turn passes on after each token, prices have moved since the last plan.
	if s.ThisTurn() == 0 {
		r.planProduction(s)
	}
	for move := r.followPlan(); move.Kind != engine.MovePass; move = r.followPlan() {
		if s.Legal(move) {
			return move
		}
	}
	return r.fillUp(s)
}

// shortfall is the tokens that a plant lacks for one run.
type shortfall struct {
	plant  engine.PlantID
	tokens int
}

// shortfalls spreads the stored fuel over the plants, hybrids last, and appends
// what each then lacks, those that supply most first.
func shortfalls(s *engine.State, list []shortfall) []shortfall {
	for _, id := range slices.Backward(s.Plants(s.Turn())) {
		if supplies(s, id) > 0 {
			list = append(list, shortfall{id, s.Need(id)})
		}
	}
	slices.SortStableFunc(list, func(a, b shortfall) int { return supplies(s, b.plant) - supplies(s, a.plant) })
	stored := s.Fuel(s.Turn())
	for _, hybrids := range [...]bool{false, true} {
		for i := range list {
			fuels := s.Ruleset().Plant(list[i].plant).Fuels
			if (bits.OnesCount8(fuels) > 1) != hybrids {
				continue
			}
			for ; fuels != 0; fuels &= fuels - 1 {
				f := bits.TrailingZeros8(fuels)
				given := min(int(stored[f]), list[i].tokens)
				stored[f], list[i].tokens = stored[f]-int16(given), list[i].tokens-given
			}
		}
	}
	return list
}

// planProduction plans one run for each plant that can be paid for, on the market
// where that supplies most for least.
func (r *robot) planProduction(s *engine.State) {
	var buffer [engine.MaxKept + 1]shortfall
	seat, lacking := s.Turn(), shortfalls(s, buffer[:0])
	r.plan, r.next = r.plan[:0], 0
	bestSupply, bestMoney := -1, 0
	for market := range s.Ruleset().Markets() {
		if chosen := s.ChosenMarket(seat); chosen != engine.None && chosen != market {
			continue
		}
		c, supply := cart{market: market, money: s.Money(seat)}, 0
		r.moves = r.moves[:0]
		for _, lack := range lacking {
			before, listed := c, len(r.moves)
			if c.add(s, s.Ruleset().Plant(lack.plant).Fuels, lack.tokens, &r.moves) {
				supply += supplies(s, lack.plant)
			} else {
				c, r.moves = before, r.moves[:listed]
			}
		}
		if supply > bestSupply || supply == bestSupply && c.money > bestMoney {
			r.plan, bestSupply, bestMoney = append(r.plan[:0], r.moves...), supply, c.money
		}
	}
}

// fillUp buys the cheapest further token that the tile asks for.
func (r *robot) fillUp(s *engine.State) engine.Move {
	if r.filling == unsettled {
		r.filling = r.fuelsToFill(s)
	}
	price := func(m engine.Move) int { return s.TokenPrice(s.Turn(), m.Market(), m.Fuel(), 0) }
	r.moves = slices.DeleteFunc(s.LegalMoves(r.moves[:0]), func(m engine.Move) bool {
		return m.Kind != engine.MoveBuy || r.filling&(1<<m.Fuel()) == 0 || r.fuel.MaxPrice != nil && price(m) > *r.fuel.MaxPrice
	})
	if len(r.moves) == 0 {
		return engine.Pass()
	}
	return drawBest(&r.rng, r.moves, func(m engine.Move) int { return -price(m) })
}

// fuelsToFill returns, as bits, the fuels that the tile fills the storage with in this round.
func (r *robot) fuelsToFill(s *engine.State) int {
	seat, order := s.Turn(), s.Order()
	switch {
	case r.fuel.Fill == "", r.fuel.When == "last" && order[len(order)-1] != seat, r.fuel.When == "evenRounds" && s.Round()%2 == 1:
		return 0
	case r.fuel.Fill == "any":
		return 1<<s.Ruleset().Fuels() - 1
	}
	var buffer [len(engine.Tokens{})]int
	usable := buffer[:0]
	for f := range s.Ruleset().Fuels() {
		burns := func(id engine.PlantID) bool { return supplies(s, id) > 0 && s.Ruleset().Plant(id).Burns(f) }
		if s.OnSale(f) > 0 && slices.ContainsFunc(s.Plants(seat), burns) {
			usable = append(usable, f)
		}
	}
	if len(usable) == 0 {
		return 0
	}
	return 1 << drawBest(&r.rng, usable, func(f int) int { return -s.OnSale(f) })
}
