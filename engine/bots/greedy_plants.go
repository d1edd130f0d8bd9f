package bots

import (
	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/maps"
)

// Rules of thumb for what a plant is worth, in Elektro.
const (
	// cityWorth is for each city that a plant adds while cities go unsupplied.
	cityWorth = 13
	// stuckWorth is added for a player whose network has filled its only plant, if that
	// supplies no more than smallPlant. Else dear fuel would keep it waiting for rounds.
	stuckWorth, smallPlant = 6, 2
	// idleWorth is for each city beyond that.
	idleWorth = 3
	// headroom is how many cities ahead of its network a player wants to supply.
	headroom = 4
	// horizon is the number of rounds over which fuel bills and sales count.
	horizon = 2
	// soldOutPrice stands for a fuel that is not on sale.
	soldOutPrice = 12
	// comfortable is the money above which a player pays more for what it wants.
	comfortable = 70
)

func orSoldOut(price int) int {
	if price == engine.None {
		return soldOutPrice
	}
	return price
}

func (a *appraiser) working(id engine.PlantID) working {
	if a.s.Steady() {
		return printed(a.s, id)
	}
	return modified(a.s, a.seat, id)
}

// runCost estimates the price of one run of a plant, in its cheapest fuel.
func (a *appraiser) runCost(w working) int {
	cheapest := 2 * soldOutPrice
	for fuels := w.fuels; fuels != 0; fuels &= fuels - 1 {
		cheapest = min(cheapest, a.prices[first(fuels)])
	}
	return w.need*cheapest + w.need/2 // prices rise as the tokens go
}

// weakest returns the plant that a seat would scrap first, other than spared, and how many it owns.
func weakest(s *engine.State, seat int, spared engine.PlantID) (worst engine.PlantID, owned int) {
	worst, least := engine.NoPlant, 0
	for _, id := range s.Plants(seat) {
		if s.Ruleset().Plant(id).Mine || id == spared {
			continue
		}
		output := s.Ruleset().Plant(id).Output
		if !s.Steady() {
			output = outputOf(s, seat, id)
		}
		owned++
		if owned == 1 || output < least {
			worst, least = id, output
		}
	}
	return worst, owned
}

// appraiser values plants for one seat, as things stand.
type appraiser struct {
	s           *engine.State
	seat, money int
	// lost and saved are the output and the fuel bill of the plant that would be scrapped.
	lost, saved int
	// least is the least that a new plant must supply, however scarce its fuel.
	least int
	// short is how many more cities the seat would like to supply.
	short, perCity int
	// keeper is the output from which a plant is big enough to keep until the end.
	keeper int
	// scarce is set if fuel has been counted, and some may run out.
	scarce bool
	fuel   leftovers
	prices [maps.MaxFuels]int
	// worths holds the worth of each plant whose stamp is that of the present appraisal.
	stamp  uint64
	stamps [1 << 8]uint64
	worths [1 << 8]int
}

// appraise returns the seat's appraiser, which holds until the phase ends or the seat buys.
func (b *greedy) appraise(s *engine.State) *appraiser {
	a, seat := &b.appraiser, s.Turn()
	if b.planned == s.PhaseCount() && a.money == s.Money(seat) {
		return a
	}
	b.planned, b.valued = s.PhaseCount(), engine.NoPlant
	a.s, a.seat, a.money, a.stamp = s, seat, s.Money(seat), a.stamp+1
	for fuel := range s.Ruleset().Fuels() {
		a.prices[fuel] = orSoldOut(s.CheapestPrice(seat, fuel))
	}
	a.perCity = cityWorth + max(0, a.money-comfortable)/4
	limits, capacity := s.Limits(), s.Capacity(seat)
	demand := s.Cities(seat)
	if !s.Steady() {
		limits.Plants, demand = s.PlantLimit(seat), s.Demand(seat)
	}
	a.keeper = limits.End / max(1, limits.Plants)
	a.scarce = 3*s.MostCities() > limits.End && a.fuel.count(s)
	if a.scarce {
		for _, id := range s.Plants(seat) {
			w := printed(s, id)
			if !s.Steady() {
				w = modified(s, seat, id)
			}
			capacity -= a.fuel.doubtful(w, 0)
		}
	}
	a.short = max(0, min(demand+headroom, limits.End+1)-capacity)
	a.least, a.lost, a.saved = 0, 0, 0
	worst, owned := weakest(s, seat, engine.NoPlant)
	if owned >= limits.Plants && worst != engine.NoPlant {
		w := a.working(worst)
		a.least, a.lost, a.saved = w.output, w.output, a.runCost(w)
		if a.scarce {
			a.lost -= a.fuel.doubtful(w, 0)
		}
	}
	if owned == 1 && s.Capacity(seat) <= min(smallPlant, s.Cities(seat)) {
		a.perCity += stuckWorth
	}
	return a
}

func (a *appraiser) worth(id engine.PlantID) int {
	if a.stamps[id] != a.stamp {
		a.reckon(id)
	}
	return a.worths[id]
}

// reckon works out the worth of a plant, and keeps it.
func (a *appraiser) reckon(id engine.PlantID) {
	s, w := a.s, printed(a.s, id)
	if !s.Steady() {
		w = modified(s, a.seat, id)
	}
	a.stamps[id] = a.stamp
	switch {
	case s.Ruleset().Plant(id).Mine:
		// A mine earns, but supplies nothing: it is for a player who can wait.
		roundsLeft := min(horizon+1, (s.Limits().End-s.MostCities())/3)
		a.worths[id] = s.Ruleset().Plant(id).Output*s.SalePrice(id)*roundsLeft - a.short*idleWorth
		return
	case w.output < a.least:
		a.worths[id] = 0
		return
	}
	gain := w.output - a.lost
	if a.scarce {
		gain -= a.fuel.doubtful(w, w.need)
	}
	needed := min(gain, a.short)
	if gain > 1 && w.output >= a.keeper {
		needed = min(gain, needed+1)
	}
	a.worths[id] = needed*a.perCity + (gain-needed)*idleWorth + (a.saved-a.runCost(w))*horizon
}

func (b *greedy) offer(s *engine.State) engine.Move {
	a := b.appraise(s)
	best, bestProfit, obliged := engine.NoPlant, 0, len(s.Plants(a.seat)) == 0
	for _, id := range s.Current() {
		worth := a.worth(id)
		if worth <= bestProfit && !obliged {
			continue
		}
		price := s.MinBid(id)
		if price <= a.money && (worth-price > bestProfit || obliged) && s.MayOwn(a.seat, id) {
			best, bestProfit, obliged = id, worth-price, false
		}
	}
	if best == engine.NoPlant {
		return engine.Pass()
	}
	return engine.Offer(best, s.MinBid(best))
}

func (b *greedy) bid(s *engine.State) engine.Move {
	sale := s.Auction()
	if b.planned != s.PhaseCount() || b.valued != sale.Plant {
		b.limit = b.appraise(s).limit(sale.Plant, s.NextBid()) + b.rng.IntN(3) - 1
		b.limit, b.valued = min(b.limit, s.Money(s.Turn())), sale.Plant
	}
	next := s.NextBid()
	if next > b.limit {
		return engine.Pass()
	}
	// Like a person, it jumps while the bid is far below its limit.
	jump := (b.limit - next) / 3
	if jump > 0 && s.Legal(engine.Bid(next+jump)) {
		next += jump
	}
	return engine.Bid(next)
}

// limit returns the most that a plant is worth bidding, given what else is on offer. It is rough if that is below next.
func (a *appraiser) limit(sale engine.PlantID, next int) int {
	s, worth := a.s, a.worth(sale)
	if worth < next {
		return worth
	}
	other := 0
	for _, id := range s.Current() {
		if id == sale || a.worth(id) <= other {
			continue
		}
		price := s.MinBid(id)
		if price <= a.money && a.worths[id]-price > other && s.MayOwn(a.seat, id) {
			other = a.worths[id] - price
		}
	}
	// Another plant will come at its printed price, so only half the advantage is worth paying for.
	least := s.MinBid(sale)
	return min(least+(worth-other-least)/2, a.money-a.runCost(a.working(sale)))
}

func (b *greedy) scrap(s *engine.State) engine.Move {
	if worst, _ := weakest(s, s.Turn(), s.Auction().Plant); worst != engine.NoPlant {
		return engine.Scrap(worst, s.Surplus(s.Turn(), worst))
	}
	return b.random.Move(s)
}
