package bots

import "github.com/gridwright/gridwright/engine"

const (
	// mostWaits is how often a bot that is behind lets a chance to end the game go by.
	mostWaits = 3
	// wealthy is the money at which a bot builds whatever it can, so that games move on.
	wealthy = 250
	// lookAhead is the houses that count towards the choice of a city.
	lookAhead = 4
	// detour is how much dearer than the cheapest a house may be, for the sake of those after it.
	detour = 8
	// mostCandidates is how many cities are compared, which only large boards exceed.
	mostCandidates = 48
	// whim is the thousandths of a win by which chance sways the choice of a first city, so that games start in many places.
	whim = 60
)

func (b *strong) build() engine.Move {
	s := b.s
	if s.Cities(b.seat) == 0 {
		return b.firstCity(engine.Build)
	}
	var cost int
	b.spare, cost = s.CheapestBuilds(b.seat, s.Money(b.seat), b.spare[:0])
	if cost == engine.None || b.content(cost) {
		return engine.Pass()
	}
	houses := b.survey.cheapest(s, b.seat, 1)
	wanted := b.housesWanted(&houses)
	if wanted == 0 {
		return engine.Pass()
	}
	return b.nextHouse(&houses, wanted)
}

// buildUpTo returns the next move towards a network of some size, as far as the money goes.
func (b *strong) buildUpTo(s *engine.State, size int) engine.Move {
	b.attend(s)
	cities := s.Cities(b.seat)
	switch {
	case cities >= size:
		return engine.Pass()
	case cities == 0:
		return b.firstCity(engine.Build)
	}
	houses := b.survey.cheapest(s, b.seat, 1)
	wanted, _ := houses.afford(s.Money(b.seat), size-s.Cities(b.seat))
	if wanted == 0 {
		return engine.Pass()
	}
	return orPass(s, b.nextHouse(&houses, wanted))
}

// content reports whether the seat plainly wants no house at some cost, which spares it a survey.
func (b *strong) content(cost int) bool {
	s := b.s
	farFromEnd := s.Cities(b.seat)+longestLadder/2 < s.Limits().End && s.Money(b.seat) < wealthy/2
	return farFromEnd && s.Demand(b.seat) >= s.CanPower(b.seat) && b.spareHouses(cost) == 0
}

// housesWanted returns how many more houses the seat means to build in this turn.
func (b *strong) housesWanted(houses *ladder) int {
	s := b.s
	cities, money, power, end := s.Cities(b.seat), s.Money(b.seat), s.CanPower(b.seat), s.Limits().End
	supplied, _ := houses.afford(money, power-s.Demand(b.seat))
	if s.MostCities() >= end || houses.count == 0 || houses.costs[0] > money {
		return supplied
	}
	all, left := houses.afford(money, max(end, power)-cities)
	canEnd := cities+all >= end
	if canEnd && b.waited >= mostWaits {
		return all
	}
	if canEnd || supplied == 0 && cities+all+3 >= end {
		rival, ends := b.bestRival()
		b.survey.look(s, b.seat)
		switch own := (score{min(power, cities+all), left + s.SaleValue(b.seat)}); {
		case canEnd && (ends || own.beats(rival)):
			return all
		case ends:
			return supplied
		}
	}
	wanted := min(max(supplied, b.spareHouses(houses.costs[0])), end-1-cities)
	if canEnd && wanted == 0 {
		b.waited++
	}
	return wanted
}

// spareHouses returns 1 if a house at some cost is worth building though it cannot be supplied yet, and else 0.
func (b *strong) spareHouses(cost int) int {
	s := b.s
	cities := s.Cities(b.seat)
	reserve := b.w.Reserve + b.w.PlantFund*(cities-s.Capacity(b.seat)) + percent(cost-usualHouse, b.w.DearHouse)
	reserve += b.w.LateReserve * cities / max(1, s.Limits().End)
	for seat := range s.Ruleset().Players() {
		if seat != b.seat && s.Cities(seat) <= cities+1 {
			reserve += b.w.Leading / max(1, s.Ruleset().Players()-1)
		}
	}
	if s.Money(b.seat)-cost >= clamp(reserve, 0, wealthy) {
		return 1
	}
	return 0
}

// score is a player's result, were the game to end in this round.
type score struct{ supplied, money int }

func (a score) beats(b score) bool {
	return a.supplied > b.supplied || a.supplied == b.supplied && a.money > b.money
}

// bestRival returns the best result that another player can have in this round,
// and whether that player can end the game with it. It leaves the survey on another seat.
func (b *strong) bestRival() (best score, ends bool) {
	s := b.s
	for seat := range s.Ruleset().Players() {
		if seat == b.seat {
			continue
		}
		cities, money, power := s.Cities(seat), s.Money(seat), s.CanPower(seat)
		if !s.Done(seat) && power > cities {
			houses := b.survey.cheapest(s, seat, 1)
			more, left := houses.afford(money, power-cities)
			cities, money = cities+more, left
		}
		if result := (score{min(cities, power), money + s.SaleValue(seat)}); result.beats(best) {
			best, ends = result, cities >= s.Limits().End
		}
	}
	return best, ends
}

// nextHouse picks the city that makes the houses wanted now, and the next few, cheapest.
func (b *strong) nextHouse(cheapest *ladder, wanted int) engine.Move {
	s, v := b.s, &b.survey
	money := s.Money(b.seat)
	b.candidates = b.candidates[:0]
	for i, at := range v.sites {
		near := at.cost <= cheapest.costs[0]+detour || at.start
		if near && at.cost <= money && len(b.candidates) < mostCandidates {
			b.candidates = append(b.candidates, i)
		}
	}
	best, least := b.candidates[0], 0
	for tried, i := range b.candidates {
		if len(b.candidates) == 1 {
			break
		}
		houses := v.climb(s, i, max(wanted, lookAhead), engine.None)
		cost := houses.weigh(wanted, max(wanted, lookAhead), b.w.NextHouses) - b.threat(v.cities[i])*b.w.Snatch
		if n, _ := houses.afford(money, wanted); n < wanted {
			cost += noWay
		}
		if tried == 0 || cost < least {
			best, least = i, cost
		}
	}
	if at := &v.sites[best]; at.cost != s.BuildCost(b.seat, at.city) {
		return engine.Start(at.city)
	}
	return engine.Build(v.sites[best].city)
}

// weigh adds up some houses in hundredths: the first few in full, and each further one at a share of the one before.
func (l *ladder) weigh(inFull, houses, share int) int {
	total, weight := 0, whole
	for i := range min(houses, longestLadder) {
		if i >= inFull {
			weight = percent(weight, share)
		}
		if i < l.count {
			total += weight * l.costs[i]
		} else {
			total += weight * (farAway + usualHouse)
		}
	}
	return total
}

// threat measures how near the rivals are to a city, in Elektro.
func (b *strong) threat(city int) int {
	s, most := b.s, 0
	for seat := range s.Ruleset().Players() {
		route := routeFromRival(s, seat, city)
		if seat != b.seat && route != engine.None && !s.HasHouse(seat, city) {
			most = max(most, b.w.Crowding-route)
		}
	}
	return most
}

// firstCity builds in, or marks, the city that promises most.
func (b *strong) firstCity(move func(city int) engine.Move) engine.Move {
	best, least, tried := engine.Pass(), 0, 0
	for _, city := range b.survey.zone {
		m := move(city)
		if tried < mostCandidates && b.s.Legal(m) {
			cost := b.openings.cost(b.s, city) + b.rng.IntN(whim)
			tried++
			if tried == 1 || cost < least {
				best, least = m, cost
			}
		}
	}
	return best
}
