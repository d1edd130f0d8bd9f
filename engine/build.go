package engine

import "github.com/gridwright/gridwright/internal/setting"

// BuildCost returns all that a player would pay for [Build] in a city, or [None]
// if it cannot build there. It holds in any phase, and whatever money the player has.
func (s *State) BuildCost(seat, city int) int {
	c := &s.cities[city]
	if c.price == None || c.has(seat) {
		return None
	}
	if s.buildsPlainly(seat) {
		if s.players[seat].cities == 0 {
			if !s.marked && int(c.free) < s.figure(setting.FirstSlots) && s.set.first.allows(city) {
				return int(c.price)
			}
		} else if reach := s.Reach(seat, city); reach != None {
			return int(c.price) + reach
		}
	}
	cost, _ := s.quote(seat, city, false, asking)
	return cost
}

// buildsPlainly reports whether a seat can build in any open city that it reaches,
// for the route and the printed price. It spares most queries the full [State.quote].
func (s *State) buildsPlainly(seat int) bool {
	p := &s.players[seat]
	return s.modified&buildingFigures == 0 && s.round >= s.figure(setting.ExpandFromRound) &&
		(s.step > 1 || !s.marked) && p.cities < s.rs.houses && p.HouseCost == 0 && !p.FirstHouseFree
}

// StartCost is [State.BuildCost] for [Start]. It is [None] wherever Start is not
// allowed, or would be no different from Build.
func (s *State) StartCost(seat, city int) int {
	p := &s.players[seat]
	if p.networks > s.figure(setting.FurtherCount) || !s.connects(seat, city) {
		return None
	}
	cost, _ := s.quote(seat, city, true, asking)
	return cost
}

// connects reports whether a house in a city would join the player's network by a route.
func (s *State) connects(seat, city int) bool {
	return s.Reach(seat, city) != None && s.round >= s.figure(setting.ExpandFromRound)
}

// quote returns the price of a house, or None and why it is not allowed. A house
// starts a network if asked to, or if it cannot join one.
func (s *State) quote(seat, id int, start bool, use usage) (int, refusal) {
	c, p := &s.cities[id], &s.players[seat]
	why := allowed
	start = start || !s.connects(seat, id)
	switch {
	case !s.InZone(id):
		why = outsideZone
	case c.has(seat):
		why = alreadyThere
	case c.price == None:
		why = cityFull
	case p.cities >= s.rs.houses:
		why = noHousesLeft
	case s.reserved(seat, id):
		why = cityReserved
	case s.forbids(setting.MayBuild, subject{seat: seat, city: id}):
		why = barredCity
	case p.cities == 0:
		why = s.checkFirstCity(seat, id)
	case start:
		why = s.checkFurtherNetwork(seat, id)
	}
	if why != allowed {
		return None, why
	}
	cost := s.houseCost(seat, id, use)
	if !start {
		return cost + s.modify(setting.ModRoute, s.Reach(seat, id), subject{seat: seat, city: id}, use), allowed
	}
	if p.cities > 0 {
		cost += s.figure(setting.FurtherFee)
	}
	return cost, allowed
}

func (s *State) houseCost(seat, id int, use usage) int {
	p, price := &s.players[seat], int(s.cities[id].price)
	switch {
	case p.FirstHouseFree && (s.phase != PhaseBuild || s.turn != seat || s.thisTurn == 0):
		return 0
	case p.HouseCost > 0:
		price = p.HouseCost
	}
	return s.modify(setting.ModHouse, price, subject{seat: seat, city: id}, use)
}

// reserved reports whether another player's mark keeps a seat out of a city.
func (s *State) reserved(seat, id int) bool {
	mark := int(s.cities[id].mark)
	return mark != 0 && mark != seat+1 && s.step == 1
}

func (s *State) checkFirstCity(seat, id int) refusal {
	mayBuild := func(city int) bool { return !s.forbids(setting.MayBuild, subject{seat: seat, city: city}) }
	marked := s.players[seat].start
	if marked != None && s.cities[marked].price != None && mayBuild(marked) {
		if id != marked {
			return notMarkedCity
		}
		return allowed
	}
	return s.checkBestStart(id, func(other int) bool { return !s.reserved(seat, other) && mayBuild(other) })
}

// checkBestStart refuses a first city while a more regular one is available. So
// when the rules' own places are gone, a player can still start somewhere.
func (s *State) checkBestStart(id int, available func(int) bool) refusal {
	const regular, shared, anywhere = 0, 1, 2
	rank := func(id int) int {
		switch {
		case !s.set.first.allows(id):
			return anywhere
		case int(s.cities[id].free) >= s.figure(setting.FirstSlots):
			return shared
		}
		return regular
	}
	own := rank(id)
	if own == regular {
		return allowed
	}
	for _, other := range s.arena.zone.Cities {
		if s.cities[other].price != None && rank(other) < own && available(other) {
			if own == shared {
				return cityNotEmpty
			}
			return notStartingCity
		}
	}
	return allowed
}

func (s *State) mayStartFurther(seat, id int) bool {
	p := &s.players[seat]
	return p.networks <= s.figure(setting.FurtherCount) &&
		int(s.cities[id].free) < s.figure(setting.FurtherSlots) && s.set.further.allows(id) &&
		(!s.flag(setting.NewIsland) || p.islands&s.arena.island[id] == 0)
}

func (s *State) checkFurtherNetwork(seat, id int) refusal {
	switch {
	case s.mayStartFurther(seat, id):
		return allowed
	case s.connects(seat, id):
		return noFurtherNetwork
	case s.round < s.figure(setting.ExpandFromRound):
		return tooEarly
	}
	return noRoute
}

func (s *State) checkBuild(id int, start bool) refusal {
	if id < 0 || id >= len(s.rs.cities) {
		return noSuchThing
	}
	if cost := s.BuildCost(s.turn, id); !start && cost != None && cost <= s.players[s.turn].money {
		return allowed
	}
	cost, why := s.quote(s.turn, id, start, asking)
	if cost > s.players[s.turn].money {
		return tooDear
	}
	return why
}

func (s *State) build(id int, start bool) {
	seat := s.turn
	p, c, reach := &s.players[seat], &s.cities[id], s.Reach(seat, id)
	start = start || reach == None || s.round < s.figure(setting.ExpandFromRound)
	cost := int(c.price) + reach
	if start || !s.buildsPlainly(seat) {
		cost, _ = s.quote(seat, id, start, using)
	}
	switch {
	case start:
		p.networks++
		if p.networks > 1 {
			s.countUse(setting.FurtherCount)
		}
	case reach == s.figure(setting.RouteCap):
		s.countUse(setting.RouteCap)
	}
	if s.round < s.figure(setting.ExpandFromRound) {
		s.countUse(setting.ExpandFromRound)
	}
	s.credit(seat, -cost)
	s.thisTurn++
	s.housesBuilt++
	if !start && s.rs.tracesRoutes {
		s.buildAcross(seat, id)
	} else {
		s.addHouse(seat, id, int(c.free))
	}
	s.unsettled = true
	s.happen(onBuilt, subject{seat: seat, city: id}.worth(cost))
}
