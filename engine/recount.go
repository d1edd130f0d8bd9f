package engine

import "github.com/gridwright/gridwright/internal/setting"

// A state remembers the figures that play asks for most: what each plant supplies, burns and stores, the
// open house spaces, the routes and the limits. Each is worked out again when something happens that its
// modifiers read.

// change is some kinds of change to a game.
type change uint8

const (
	changeHouses change = 1 << iota
	changePlants
	changeRound
	changePhase
	changeCells
	// changeOwnCells is a change to a counter of one player, or of one plant.
	changeOwnCells
	// changeAny stands for all else, such as money and fuel, and is taken to happen all the time.
	changeAny
	// beyondSeat is no change. It marks a rule that reads the houses or plants of others than the player at hand.
	beyondSeat
)

// watches says which changes each remembered kind of figure depends on.
type watches struct {
	hands, limits, spaces, links change
	any                          change
}

// touch notes a change to the houses, the plants or the counters of a seat.
func (s *State) touch(what change, seat int) {
	s.changed |= what
	s.touched |= 1 << uint8(seat)
}

// catchUp brings the remembered figures up to date.
func (s *State) catchUp() {
	if (s.changed|changeAny)&s.rs.watches.any != 0 {
		s.recount()
	}
}

func (s *State) recount() {
	changed, w := s.changed|changeAny, &s.rs.watches
	touched := s.touched
	if changed&w.hands&^(changeHouses|changePlants|changeOwnCells) != 0 || w.hands&beyondSeat != 0 {
		touched = 1<<s.rs.players - 1
	}
	s.changed, s.touched = 0, 0
	for seat := 0; seat < s.rs.players && changed&w.hands != 0; seat++ {
		switch {
		case touched&(1<<seat) == 0:
		case s.rs.modifies&(storageFigures|1<<setting.MayBurn) != 0:
			s.fitStorage(&s.players[seat])
		default:
			s.measureRuns(&s.players[seat])
		}
	}
	if changed&w.limits != 0 {
		s.modifyLimits()
	}
	if changed&w.spaces != 0 {
		s.repriceCities()
	}
	if changed&w.links != 0 {
		s.staleRoutes = true
	}
}

// freshenRoutes brings the players' routes up to date. That takes far longer than any other figure,
// so it waits until the game comes to rest or a rule asks for a route.
func (s *State) freshenRoutes() {
	if s.staleRoutes {
		s.staleRoutes = false
		s.measureAllReaches()
	}
}

// modifiedLimits pairs the figures of the game that modifiers can change with their rows.
var modifiedLimits = [...]struct {
	of  setting.Modified
	row setting.ID
}{{setting.ModCurrent, setting.Current}, {setting.ModStep2, setting.Step2}, {setting.ModEnd, setting.End}}

func (s *State) modifyLimits() {
	for i, limit := range modifiedLimits {
		s.set.figures[limit.row] = int16(s.modify(limit.of, int(s.plainLimits[i]), subject{}, noting))
	}
}

func (s *State) repriceCities() {
	for _, city := range s.arena.zone.Cities {
		if s.modified.has(setting.ModSpaces) {
			s.applyModifiers(setting.ModSpaces, s.printedSlots(city), subject{city: city}, noting)
		}
		s.reprice(city)
	}
}

// measureHand works out what a seat's plants supply, burn and store.
func (s *State) measureHand(p *player) {
	s.measureRuns(p)
	p.tank.measure(s, p, NoPlant)
	if s.modified&storageFigures != 0 {
		s.noteStorage(p)
	}
}

// measureRuns works out what a seat's plants supply and burn.
func (s *State) measureRuns(p *player) {
	capacity, runnable := 0, uint16(0)
	for i, id := range p.hand() {
		plant := &s.rs.plants[id]
		p.outputs[i], p.needs[i], p.fuels[i] = 0, uint8(s.needs[id]), plant.Fuels
		if !plant.Mine {
			p.outputs[i] = uint8(plant.Output)
			capacity, runnable = capacity+plant.Output, runnable|1<<(i%maxHeld)
		}
	}
	p.capacity, p.runnable = capacity, runnable
	if s.modified&runFigures != 0 {
		s.modifyHand(p)
	}
}

func (s *State) modifyHand(p *player) {
	seat, capacity := int(p.seat), 0
	for i, id := range p.hand() {
		if s.rs.plants[id].Mine {
			continue
		}
		p.outputs[i], p.needs[i] = uint8(s.workOutOutput(seat, id)), uint8(s.NeedOf(seat, id))
		capacity += int(p.outputs[i])
		if seat < s.rs.players && s.modified&(1<<setting.MayRun|1<<setting.MayBurn) != 0 && s.isBarred(p, i) {
			p.runnable &^= 1 << i
		}
	}
	p.capacity = capacity
}

// isBarred works out which fuels the plant at a place in a player's hand can burn, and whether it may run at all.
func (s *State) isBarred(p *player, at int) bool {
	seat, id := int(p.seat), p.plants[at]
	p.fuels[at] = s.burnable(seat, id, noting)
	return s.ban(setting.MayRun, subject{seat: seat, plant: id}, noting) != nil || p.fuels[at] == 0 && s.rs.inputs[id] > 0
}

// countNeeds works out [State.Need] for every plant, by the modifiers that are the same for all players at all times.
func (s *State) countNeeds() {
	s.needs = s.rs.inputs
	if !s.modified.has(setting.ModInput) {
		return
	}
	s.modified &^= 1 << setting.ModInput
	least, most := rangeOf(setting.ModInput)
	for i := range s.rs.modifiers[setting.ModInput] {
		m := &s.rs.modifiers[setting.ModInput][i]
		if m.reads != 0 {
			s.modified |= 1 << setting.ModInput
			continue
		}
		for id := range s.rs.stepCard {
			about := (subject{plant: id}).worth(s.Need(id))
			if s.rs.inputs[id] > 0 && s.applies(m, about) {
				s.needs[id] = int16(min(max(s.applyModifier(m, s.Need(id), about, asking), least), most))
			}
		}
	}
}
