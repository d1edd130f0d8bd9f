package engine

import "math/bits"

// mostScraps caps the ways of returning fuel that are listed, which only rules
// with hybrids of many fuels can reach.
const mostScraps = 1024

// LegalMoves appends the legal moves to buf, in a fixed order with any pass last.
// Offers and bids are listed at their lowest amount only; higher ones, up to the
// player's money, are legal too.
func (s *State) LegalMoves(buf []Move) []Move {
	switch s.decision {
	case DecideNothing:
		return buf
	case DecideOffer:
		for _, plant := range s.Current() {
			buf = s.appendIfLegal(buf, Offer(plant, s.MinBid(plant)))
		}
	case DecideBid:
		buf = s.appendIfLegal(buf, Bid(s.NextBid()))
	case DecideScrap:
		buf = s.appendScraps(buf)
	case DecideFuel:
		buf = s.appendBuys(buf)
	case DecideBuild:
		buf = s.appendBuilds(buf)
	case DecideSell:
		buf = s.appendIfLegal(buf, Sell())
	case DecideRun:
		for idle := s.idle(s.turn); idle != 0; idle &= idle - 1 {
			p, at := &s.players[s.turn], bits.TrailingZeros16(idle)
			id := p.plants[at]
			buf = s.appendRuns(buf, id, Tokens{}, p.fuels[at], int(p.needs[at]))
		}
	case DecideMark:
		for _, city := range s.arena.zone.Cities {
			buf = s.appendIfLegal(buf, Mark(city))
		}
	case DecidePlace:
		buf = s.appendPlaces(buf)
	}
	if s.rs.HasChoices() {
		buf = s.AppendChoices(buf)
	}
	return s.appendIfLegal(buf, Pass())
}

func (s *State) appendIfLegal(buf []Move, m Move) []Move {
	if s.Legal(m) {
		return append(buf, m)
	}
	return buf
}

func (s *State) appendBuys(buf []Move) []Move {
	for fuel := range s.rs.fuels {
		if s.Room(s.turn, fuel) <= 0 {
			continue
		}
		for markets := s.marketsFor(s.turn); markets != 0; markets &= markets - 1 {
			buf = s.appendIfLegal(buf, Buy(bits.TrailingZeros8(markets), fuel))
		}
	}
	return buf
}

func (s *State) appendBuilds(buf []Move) []Move {
	money := s.players[s.turn].money
	for _, city := range s.arena.zone.Cities {
		if cost := s.BuildCost(s.turn, city); cost != None && cost <= money {
			buf = append(buf, Build(city))
		}
		if cost := s.StartCost(s.turn, city); cost != None && cost <= money {
			buf = append(buf, Start(city))
		}
	}
	return buf
}

func (s *State) appendPlaces(buf []Move) []Move {
	var buffer [MaxCities]int
	for _, city := range s.placesLeft(buffer[:0]) {
		buf = append(buf, Place(city))
	}
	return buf
}

// appendRuns appends every way to complete a run with need more tokens of some fuels.
func (s *State) appendRuns(buf []Move, plant PlantID, tokens Tokens, fuels uint8, need int) []Move {
	if fuels == 0 {
		return s.appendIfLegal(buf, Run(plant, tokens))
	}
	held, f, rest := &s.players[s.turn].fuel, bits.TrailingZeros8(fuels), fuels&(fuels-1)
	for n := min(need, int(held[f])); n >= max(0, need-held.within(rest)); n-- {
		tokens[f] = int16(n)
		buf = s.appendRuns(buf, plant, tokens, rest, need-n)
	}
	return buf
}

func (s *State) appendScraps(buf []Move) []Move {
	p := &s.players[s.turn]
	for _, plant := range p.hand() {
		if s.scrappable(plant) {
			var t tank
			t.measure(s, p, plant)
			search := scrapSearch{plant: plant, held: p.fuel, tank: t, most: p.fuel.Sum() - t.surplus(&p.fuel).Sum(), limit: len(buf) + mostScraps}
			buf = search.extend(buf, Tokens{}, 0)
		}
	}
	return buf
}

// scrapSearch lists the ways to keep the most fuel after a plant is scrapped.
type scrapSearch struct {
	plant       PlantID
	held        Tokens
	tank        tank
	most, limit int
}

func (q *scrapSearch) extend(buf []Move, kept Tokens, fuel int) []Move {
	if fuel == len(kept) {
		returned, _ := q.held.minus(kept)
		return append(buf, Scrap(q.plant, returned))
	}
	kept[fuel] = min(q.held[fuel], int16(q.tank.room(&kept, fuel)))
	for ; kept[fuel] >= 0 && len(buf) < q.limit && q.tank.topUp(kept, q.held, fuel+1).Sum() == q.most; kept[fuel]-- {
		buf = q.extend(buf, kept, fuel+1)
	}
	return buf
}
