package engine

import "slices"

// opening is how far the setup triggers have got. They can wait for the players' choices.
type opening struct {
	// listener and action count those that are finished.
	listener, action int
	trigger          *trigger
	changed          bool
}

// placing is a place action under way.
type placing struct {
	action *action
	// cities has a bit for each city that it has filled so far.
	cities                        cityBits
	wanted, count, groups, capped int
	islands                       uint64
}

func (p *placing) filled(city int) bool { return p.cities.has(city) }

func (s *State) beginSetup() {
	if s.rs.cardEvents&(1<<onSetup) != 0 {
		s.turnCards(onSetup, subject{})
	}
	s.continueSetup()
}

// continueSetup runs the setup triggers up to the next choice, and then starts round 1.
func (s *State) continueSetup() {
	o := &s.opening
	for slots := s.rs.listeners[PhaseSetup][onSetup]; o.listener < len(slots); *o = (opening{listener: o.listener + 1}) {
		if o.trigger == nil {
			o.trigger = s.ready(int(slots[o.listener]), onSetup, subject{})
		}
		for ; o.trigger != nil && o.action < len(o.trigger.do); o.action++ {
			if s.setupAction(&o.trigger.do[o.action]) {
				return
			}
		}
		if o.changed {
			s.noteFired(o.trigger)
		}
	}
	early := slices.ContainsFunc(s.players[:s.rs.players], func(p player) bool { return p.FirstCity == FirstCityEarly })
	if early && s.askForMark() {
		return
	}
	s.unsettled = true
	s.settle()
	s.nextPhase()
}

// setupAction does an action, or goes on with it, and reports whether it waits for a player.
func (s *State) setupAction(a *action) bool {
	switch {
	case a.kind == actMarkStarts:
		return s.askForMark()
	case a.kind != actPlace || len(a.Choosers) == 0:
		s.opening.changed = s.actAll(s.opening.trigger, s.opening.trigger.do[s.opening.action:][:1], subject{}) || s.opening.changed
		return false
	case s.placing.action != a:
		s.placing = placing{action: a, wanted: s.countOf(s.opening.trigger, a, subject{})}
	}
	var buffer [MaxCities]int
	if len(s.placesLeft(buffer[:0])) == 0 {
		return false
	}
	chooser := a.Choosers[s.placing.count%len(a.Choosers)]
	s.ask(s.playerAt((chooser-1)%s.rs.players), DecidePlace)
	return true
}

func (s *State) askForMark() bool {
	for place := range s.rs.players {
		if seat := s.playerAt(place); s.needsMark(seat) {
			s.ask(seat, DecideMark)
			return true
		}
	}
	return false
}

// needsMark reports whether a seat has no first city yet, and there is one to mark.
func (s *State) needsMark(seat int) bool {
	return s.players[seat].start == None && s.players[seat].cities == 0 && slices.ContainsFunc(s.arena.zone.Cities, s.markable)
}

func (s *State) markable(city int) bool {
	return s.cities[city].price != None && s.cities[city].mark == 0
}

func (s *State) checkMark(m Move) refusal {
	switch city := m.City(); {
	case city < 0 || city >= len(s.rs.cities) || m.Amount < 0 || m.Payer() >= s.rs.players:
		return noSuchThing
	case !s.InZone(city):
		return outsideZone
	case s.cities[city].mark != 0:
		return cityReserved
	case !s.markable(city):
		return cityFull
	case m.Amount > 0 && s.players[s.turn].FirstCity != FirstCityNamed:
		return nothingToPay
	case int(m.Amount) > s.players[m.Payer()].money:
		return tooDear
	default:
		return s.checkBestStart(city, s.markable)
	}
}

func (s *State) mark(m Move) {
	seat, city := s.turn, m.City()
	s.credit(m.Payer(), -int(m.Amount))
	s.players[seat].start, s.cities[city].mark = city, uint8(seat+1)
	s.marked = true
	if s.phase != PhaseSetup {
		s.ask(seat, DecideBuild)
		return
	}
	s.opening.changed = true
	s.raise(onMarked, subject{seat: seat, city: city})
	s.continueSetup()
}

// owner returns whose pieces an action places, or None if there are none left.
func (s *State) owner(a *action) int {
	trust := s.rs.Trust()
	switch {
	case a.Piece != "trust":
		return Blocker
	case trust != None && s.players[trust].cities < s.rs.rules.Trust.Houses.V:
		return trust
	}
	return None
}

// slotFor returns the space of a city that an action would fill, or None.
func (s *State) slotFor(a *action, id int) int {
	c := &s.cities[id]
	switch owner := s.owner(a); {
	case owner == None || owner != Blocker && s.HasHouse(owner, id) || a.cities != nil && !a.cities[id]:
		return None
	case !a.Here && (c.slots != 0 || c.price == None || c.mark != 0):
		return None
	case a.Slot == 0 && c.price != None:
		return int(c.free)
	case a.Slot > 0 && a.Slot <= len(s.rs.cities[id].costs) && c.slot(a.Slot-1) == 0:
		return a.Slot - 1
	}
	return None
}

// placesLeft appends the cities that the next piece of the present action can go
// in. If the pieces are hemmed in, the next may go anywhere.
func (s *State) placesLeft(buf []int) []int {
	p, a := &s.placing, s.placing.action
	if p.count >= p.wanted {
		return buf
	}
	for _, grouped := range [...]bool{a.Groups > 0, false} {
		for _, id := range s.arena.zone.Cities {
			if s.slotFor(a, id) == None || a.capped != nil && a.capped[id] && p.capped >= a.AtMost {
				continue
			}
			if !grouped || s.touchesPlaced(id) || p.groups < a.Groups && (!a.NewIsland || p.islands&s.arena.island[id] == 0) {
				buf = append(buf, id)
			}
		}
		if len(buf) > 0 {
			break
		}
	}
	return buf
}

func (s *State) touchesPlaced(id int) bool {
	return slices.ContainsFunc(s.arena.neighbours[id], s.placing.filled)
}

func (s *State) placePiece(id int) {
	p, a := &s.placing, s.placing.action
	if !s.touchesPlaced(id) {
		p.groups++
	}
	if a.capped != nil && a.capped[id] {
		p.capped++
	}
	p.count++
	p.cities.add(id)
	p.islands |= s.arena.island[id]
	s.addHouse(s.owner(a), id, s.slotFor(a, id))
}

func (s *State) checkPlace(id int) refusal {
	var buffer [MaxCities]int
	if !slices.Contains(s.placesLeft(buffer[:0]), id) {
		return notPlaceable
	}
	return allowed
}

func (s *State) placeByChoice(id int) {
	s.placePiece(id)
	s.opening.changed = true
	s.continueSetup()
}

// placeByChance does a place action that no player chooses for.
func (s *State) placeByChance(a *action, count int, about subject) bool {
	if !a.Here {
		return s.scatter(a, count)
	}
	slot := s.slotFor(a, about.city)
	if slot != None {
		s.addHouse(s.owner(a), about.city, slot)
	}
	return slot != None
}

func (s *State) scatter(a *action, count int) bool {
	var buffer [MaxCities]int
	s.placing = placing{action: a, wanted: count}
	for places := s.placesLeft(buffer[:0]); len(places) > 0; places = s.placesLeft(buffer[:0]) {
		city := s.chanceCity(places)
		if city == None {
			break
		}
		s.placePiece(city)
	}
	return s.placing.count > 0
}
