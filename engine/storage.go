package engine

import (
	"math/bits"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
)

// tank is the storage of a hand of plants. Fuel belongs to the player and not to
// a plant, so it fits if every set of fuels fits the plants that take any of them.
// Filling plants one by one would be wrong, since hybrids can overlap.
type tank struct {
	single  Tokens
	hybrids [MaxKept + 1 + mostStores]hybridStore
	count   uint8
	// mixed has a bit for each fuel that a hybrid takes.
	mixed uint8
}

// mostStores is the most modifiers that give a player storage apart from their plants.
const mostStores = 3

type hybridStore struct {
	fuels uint8
	size  int16
}

// measure makes t the storage of a seat's plants, but for one.
func (t *tank) measure(s *State, p *player, except PlantID) {
	*t = tank{}
	var burnt uint8
	runs, modified := s.figure(setting.Storage), s.modified.has(setting.ModStorage)
	for i, id := range p.hand() {
		plant := &s.rs.plants[id]
		if id == except || plant.Mine {
			continue
		}
		size := plant.Input * runs
		if modified {
			size = s.Stores(int(p.seat), id)
		}
		fuels := p.fuels[i%maxHeld]
		burnt |= fuels
		if isSingle(fuels) {
			t.single[bits.TrailingZeros8(fuels)] += int16(size)
		} else {
			t.add(fuels, int16(size))
		}
	}
	if s.modified.has(setting.ModExtraStorage) {
		s.addStores(t, int(p.seat), burnt, asking)
	}
}

// add gives the tank room for some tokens of any of some fuels.
func (t *tank) add(fuels uint8, size int16) {
	switch {
	case fuels == 0:
	case fuels&(fuels-1) == 0:
		t.single[bits.TrailingZeros8(fuels)] += size
	case t.count > 0 && t.hybrids[0].fuels == fuels:
		t.hybrids[0].size += size
	case int(t.count) < len(t.hybrids):
		t.hybrids[t.count] = hybridStore{fuels, size}
		t.count++
		t.mixed |= fuels
	}
}

// addStores adds the room that a seat has apart from its plants, for some fuels that they burn.
func (s *State) addStores(t *tank, seat int, burnt uint8, use usage) {
	_, most := rangeOf(setting.ModExtraStorage)
	for i := range s.rs.modifiers[setting.ModExtraStorage] {
		m := &s.rs.modifiers[setting.ModExtraStorage][i]
		about := aboutFuel(seat, 0, bits.TrailingZeros8(m.fuels))
		if !s.applies(m, about) {
			continue
		}
		size := min(s.applyModifier(m, 0, about, use), most)
		if size > 0 {
			t.add(m.fuels&burnt, int16(size))
		}
	}
}

// noteStorage counts the modifiers that change a seat's storage.
func (s *State) noteStorage(p *player) {
	for _, id := range p.hand() {
		input := int(s.rs.inputs[id])
		if input > 0 {
			s.modify(setting.ModStorage, input*s.figure(setting.Storage), subject{seat: int(p.seat), plant: id}, noting)
		}
	}
	s.addStores(new(tank), int(p.seat), 0, noting)
}

// room returns how many more tokens of a fuel fit beside those held.
func (t *tank) room(held *Tokens, fuel int) int {
	room, bit := int(t.single[fuel]-held[fuel]), uint8(1)<<uint(fuel)
	switch {
	case t.mixed&bit == 0:
		return room
	case t.count > 1:
		return t.overlappingRoom(held, bit)
	}
	for others := t.mixed &^ bit; others != 0; others &= others - 1 {
		f := bits.TrailingZeros8(others)
		room -= int(max(0, held[f]-t.single[f]))
	}
	return room + int(t.hybrids[0].size)
}

// overlappingRoom is room for hybrids of several kinds.
func (t *tank) overlappingRoom(held *Tokens, bit uint8) int {
	least, others := maps.All, t.mixed&^bit
	for some := others; ; some = (some - 1) & others {
		fuels := some | bit
		room := t.single.within(fuels) - held.within(fuels)
		for _, h := range t.hybrids[:t.count] {
			if h.fuels&fuels != 0 {
				room += int(h.size)
			}
		}
		least = min(least, room)
		if some == 0 {
			return least
		}
	}
}

// surplus returns those of some tokens that do not fit, when the first fuels are kept first.
func (t *tank) surplus(tokens *Tokens) (surplus Tokens) {
	var kept Tokens
	for f, n := range tokens {
		kept[f] = n
		if n > t.single[f] {
			surplus[f] = int16(max(0, -t.room(&kept, f)))
			kept[f] -= surplus[f]
		}
	}
	return surplus
}

// topUp adds to kept as many as fit of the tokens of each fuel from a given one on.
func (t *tank) topUp(kept, tokens Tokens, from int) Tokens {
	for f := from; f < len(tokens); f++ {
		if tokens[f] > 0 {
			kept[f] = min(tokens[f], int16(t.room(&kept, f)))
		}
	}
	return kept
}

// within returns the number of tokens of some fuels, given as bits.
func (t *Tokens) within(fuels uint8) int {
	n := 0
	for ; fuels != 0; fuels &= fuels - 1 {
		n += int(t[bits.TrailingZeros8(fuels)])
	}
	return n
}

// minus returns what is left without some tokens, and whether they were there to take.
func (t Tokens) minus(some Tokens) (Tokens, bool) {
	ok := true
	for f, n := range some {
		ok = ok && n >= 0 && n <= t[f]
		t[f] -= n
	}
	return t, ok
}

// Room returns how many more tokens of a fuel a seat can store.
func (s *State) Room(seat, fuel int) int {
	p := &s.players[seat]
	return p.tank.room(&p.fuel, fuel)
}

func (s *State) returnFuel(p *player, tokens Tokens) {
	for f, n := range tokens {
		p.fuel[f] -= n
		s.supply[f] += int(n)
	}
}

// fitStorage returns the fuel that a change of the rules has left without room.
func (s *State) fitStorage(p *player) {
	s.measureHand(p)
	if p.fuel != (Tokens{}) {
		s.returnFuel(p, p.tank.surplus(&p.fuel))
	}
}
