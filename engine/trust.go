package engine

import (
	"math/bits"
	"slices"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
)

// trustTakesPlant gives the Trust the biggest current plant that it may have. With
// a full hand it only trades up.
func (s *State) trustTakesPlant(replace bool) bool {
	trust := s.rs.Trust()
	if trust == None {
		return false
	}
	p := &s.players[trust]
	for _, plant := range slices.Backward(s.Current()) {
		if !s.MayOwn(trust, plant) {
			continue
		}
		if !s.rs.plants[plant].Mine && p.held-p.mines >= s.figure(setting.TrustPlants) {
			smallest := p.plants[bits.TrailingZeros16(s.idle(trust))]
			if plant < smallest {
				return false
			}
			s.discard(p, smallest)
		}
		s.take(pileMarket, plant)
		s.gain(p, plant)
		if replace {
			s.draw()
		}
		return true
	}
	return false
}

// trustTakesFuel plays one turn of the Trust in the fuel phase.
func (s *State) trustTakesFuel() {
	trust := s.rs.players
	p := &s.players[trust]
	if p.market == None {
		p.market = s.trustMarket(p)
	}
	most := s.figure(setting.FuelPerTurn)
	if most == None {
		most = maps.All
	}
	var trip shopping
	if p.market != None {
		trip = s.shop(p, p.market, p.tokensTried, most)
		for f, n := range trip.tokens {
			p.fuel[f] += int16(s.takeTokens(p.market, f, int(n)))
		}
	}
	p.tokensTried = trip.tried
	if trip.tokens.Sum() < most {
		s.done |= 1 << trust
	}
	if trip.tokens.Sum() > 0 {
		s.count(s.rs.counters.trustFuel)
	}
}

// trustMarket returns the market on which the Trust runs the most plants most cheaply.
func (s *State) trustMarket(p *player) int {
	best, bestTrip := None, shopping{}
	for markets := s.rs.shops; markets != 0; markets &= markets - 1 {
		m := bits.TrailingZeros8(markets)
		if !s.rs.severalShops() {
			return m
		}
		trip := s.shop(p, m, 0, maps.All)
		order := slices.Compare([]int{trip.plants, -trip.cost}, []int{bestTrip.plants, -bestTrip.cost})
		if best == None || order > 0 || order == 0 && m == s.rs.rules.Trust.TieMarket.V {
			best, bestTrip = m, trip
		}
	}
	return best
}

// shopping is what the Trust would take from a market.
type shopping struct {
	tokens Tokens
	// plants counts those that get a whole run, and tried the tokens looked for.
	plants, cost, tried int
}

// shop plans one run's fuel for each of the Trust's plants. It passes over the
// first few tokens of that plan, and stops when it has found the most it may take.
func (s *State) shop(p *player, market, skip, most int) (trip shopping) {
	for _, id := range p.hand() {
		found, need := 0, s.NeedOf(s.rs.players, id)
		for turn := range need {
			if trip.tokens.Sum() == most {
				return trip
			}
			trip.tried++
			if trip.tried > skip && s.findToken(&trip, market, s.rs.plants[id].Fuels, turn) {
				found++
			}
		}
		if found == need {
			trip.plants++
		}
	}
	return trip
}

// findToken adds a token of one of some fuels. A hybrid's fuels take turns, and stand in for each other.
func (s *State) findToken(trip *shopping, market int, fuels uint8, turn int) bool {
	var buffer [maps.MaxFuels]int
	list := buffer[:0]
	for ; fuels != 0; fuels &= fuels - 1 {
		list = append(list, bits.TrailingZeros8(fuels))
	}
	for i := range list {
		f := list[(turn+i)%len(list)]
		if price := s.ListPrice(market, f, int(trip.tokens[f])); price != None {
			trip.tokens[f]++
			trip.cost += price
			return true
		}
	}
	return false
}
