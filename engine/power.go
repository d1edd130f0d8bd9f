package engine

import (
	"math/bits"
	"slices"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
)

// Need returns the tokens that one run of a plant burns under the rules in force. It leaves out
// modifiers that depend on the player or the course of play; [State.NeedOf] has those too.
func (s *State) Need(plant PlantID) int { return int(s.needs[plant]) }

// Income returns the pay for supplying some cities, before any modifier; see [State.IncomeFor].
func (s *State) Income(cities int) int { return s.set.income[min(cities, len(s.set.income)-1)] }

// Capacity returns the cities that a seat's plants could supply with enough fuel.
func (s *State) Capacity(seat int) int { return s.players[seat].capacity }

// idle returns the plants of a seat that can still run in this round, as bits for their places in its hand.
func (s *State) idle(seat int) uint16 {
	p := &s.players[seat]
	idle := p.runnable
	if s.running(seat) {
		idle &^= s.ran
	}
	return idle
}

func (s *State) running(seat int) bool { return s.decision == DecideRun && s.turn == seat }

// output returns the cities that some plants of a hand supply, or None if the
// fuel does not run them all.
func (s *State) output(p *player, plants uint16, fuel Tokens) int {
	output, mixedNeed := 0, 0
	var mixed uint8
	for rest := plants; rest != 0; rest &= rest - 1 {
		i := uint(bits.TrailingZeros16(rest)) % maxHeld
		fuels, need := p.fuels[i], int(p.needs[i])
		output += int(p.outputs[i])
		if !isSingle(fuels) {
			mixed, mixedNeed = mixed|fuels, mixedNeed+need
			continue
		}
		f := bits.TrailingZeros8(fuels)
		fuel[f] -= int16(need)
		if fuel[f] < 0 {
			return None
		}
	}
	if fuel.within(mixed) < mixedNeed || p.tank.count > 1 && !s.coversEachMix(p, plants, mixed, &fuel) {
		return None
	}
	return output
}

func isSingle(fuels uint8) bool { return fuels != 0 && fuels&(fuels-1) == 0 }

// coversEachMix reports whether each set of some fuels covers the hybrids that can burn nothing else.
func (s *State) coversEachMix(p *player, plants uint16, mixed uint8, fuel *Tokens) bool {
	for fuels := mixed; fuels != 0; fuels = (fuels - 1) & mixed {
		left := fuel.within(fuels)
		for rest := plants; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros16(rest)
			if !isSingle(p.fuels[i]) && p.fuels[i]&^fuels == 0 {
				left -= int(p.needs[i])
			}
		}
		if left < 0 {
			return false
		}
	}
	return true
}

// mostOutput returns the most cities that any of some plants can supply together.
func (s *State) mostOutput(p *player, plants uint16, fuel Tokens) int {
	if all := s.output(p, plants, fuel); all != None {
		return all
	}
	most := 0
	for some := (plants - 1) & plants; some != 0; some = (some - 1) & plants {
		most = max(most, s.output(p, some, fuel))
	}
	return most
}

// CanPower returns the most cities that a seat's plants can supply with the fuel
// that it holds, whatever the size of its network. Plants already run in its present turn are left out.
func (s *State) CanPower(seat int) int {
	p := &s.players[seat]
	return s.mostOutput(p, s.idle(seat), p.fuel)
}

// Supplied returns the cities that the plants run in the present turn can supply.
func (s *State) Supplied() int { return s.supplied }

// BestRuns appends to buf the runs that supply as many of a seat's cities as it
// can, with the fuel that is cheapest to buy again.
func (s *State) BestRuns(seat int, buf []Move) []Move {
	p, idle := &s.players[seat], s.idle(seat)
	demand := s.Demand(seat)
	wanted := demand
	if s.running(seat) {
		wanted -= s.supplied
	}
	if wanted <= 0 {
		return buf
	}
	var worth [maps.MaxFuels]int
	best := idle
	// Where every plant is needed and has its fuel, only hybrids leave a choice.
	choosing := p.capacity > demand || s.output(p, idle, p.fuel) == None
	for f := 0; f < s.rs.fuels && (choosing || p.tank.mixed != 0); f++ {
		if p.fuel[f] > 0 {
			worth[f] = s.replacementPrice(seat, f)
		}
	}
	if choosing {
		best = s.bestPlants(p, idle, wanted, &worth)
	}
	for fuel := p.fuel; best != 0; best &= best - 1 {
		i := bits.TrailingZeros16(best) % maxHeld
		buf = append(buf, Move{Kind: MoveRun, Plant: p.plants[i], detail: s.burn(p, i, best&(best-1), &fuel, &worth)})
	}
	return buf
}

func (s *State) replacementPrice(seat, fuel int) int {
	const soldOut = 20
	if price := s.CheapestPrice(seat, fuel); price != None {
		return price
	}
	return soldOut
}

// bestPlants returns those of some plants that supply the most of the wanted cities, on the cheapest fuel.
func (s *State) bestPlants(p *player, plants uint16, wanted int, worth *[maps.MaxFuels]int) (best uint16) {
	var outputs, costs [maxHeld]int32
	for rest := plants; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros16(rest)
		fuels, need := p.fuels[i], int(p.needs[i])
		outputs[i] = int32(p.outputs[i])
		if need > p.fuel.within(fuels) {
			plants &^= 1 << i
		} else if need > 0 {
			costs[i] = int32(need * worth[cheapestOf(fuels, &p.fuel, worth)])
		}
	}
	var bestOutput, bestCost int32
	for some := plants; some != 0; some = (some - 1) & plants {
		var output, cost int32
		for rest := some; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros16(rest) % maxHeld
			output, cost = output+outputs[i], cost+costs[i]
		}
		output = min(output, int32(wanted))
		if (output > bestOutput || output == bestOutput && cost < bestCost) && s.output(p, some, p.fuel) != None {
			best, bestOutput, bestCost = some, output, cost
		}
	}
	return best
}

// cheapestOf returns the cheapest of some fuels that is held, or else the first of them.
func cheapestOf(fuels uint8, held *Tokens, worth *[maps.MaxFuels]int) int {
	best := bits.TrailingZeros8(fuels)
	for fuels &= fuels - 1; fuels != 0; fuels &= fuels - 1 {
		if f := bits.TrailingZeros8(fuels); held[f] > 0 && (held[best] == 0 || worth[f] < worth[best]) {
			best = f
		}
	}
	return best
}

// burn takes from some fuel the cheapest tokens for a run of the plant at a place in the hand
// that leave enough for some other plants, and returns them packed.
func (s *State) burn(p *player, at int, others uint16, fuel *Tokens, worth *[maps.MaxFuels]int) (tokens uint64) {
	fuels, need := p.fuels[at], int(p.needs[at])
	if isSingle(fuels) {
		fuel[bits.TrailingZeros8(fuels)] -= int16(need)
		return packed(bits.TrailingZeros8(fuels), int16(need))
	}
	for need > 0 && fuels != 0 {
		f := cheapestOf(fuels, fuel, worth)
		fuel[f]--
		if fuel[f] >= 0 && (others == 0 || s.output(p, others, *fuel) != None) {
			tokens += packed(f, 1)
			need--
		} else {
			fuel[f]++
			fuels &^= 1 << f
		}
	}
	return tokens
}

func (s *State) beginRunning(seat int) {
	s.decision = DecideNothing // no plant of this seat has run yet
	s.ran, s.supplied, s.duty = 0, 0, 0
	if s.flag(setting.MustSupply) {
		s.duty = min(s.CanPower(seat), s.Demand(seat))
		if s.duty > 0 {
			s.countUse(setting.MustSupply)
		}
	}
}

func (s *State) checkRun(m Move) refusal {
	p, plant := &s.players[s.turn], &s.rs.plants[m.Plant]
	at := slices.Index(p.hand(), m.Plant)
	if at < 0 || plant.Mine || s.ran&(1<<uint(at)) != 0 {
		return notRunnable
	}
	if p.runnable&(1<<uint(at)) == 0 {
		return barredRun
	}
	missing, foreign, held := int(p.needs[at]), m.detail, true
	for fuels := p.fuels[at]; fuels != 0; fuels &= fuels - 1 {
		f := bits.TrailingZeros8(fuels)
		n := m.tokensOf(f)
		missing, foreign, held = missing-int(n), foreign-packed(f, n), held && n <= p.fuel[f]
	}
	supplied := s.supplied + int(p.outputs[at])
	switch {
	case missing != 0 || foreign != 0:
		return wrongFuel
	case !held:
		return fuelNotHeld
	case s.duty > supplied:
		left, _ := p.fuel.minus(m.Tokens())
		if s.duty > supplied+s.mostOutput(p, s.idle(s.turn)&^(1<<at), left) {
			return mustSupply
		}
	}
	return allowed
}

func (s *State) runPlant(m Move) {
	p := &s.players[s.turn]
	at := uint(slices.Index(p.hand(), m.Plant)) % maxHeld
	s.ran |= 1 << at
	s.supplied += int(p.outputs[at])
	for fuels := p.fuels[at]; fuels != 0; fuels &= fuels - 1 {
		f := bits.TrailingZeros8(fuels)
		p.fuel[f] -= m.tokensOf(f)
		s.supply[f] += int(m.tokensOf(f))
	}
	if s.rs.modifies&runFigures != 0 || s.hears(onRan) || s.hears(onBurnt) {
		s.afterRun(m, int(p.outputs[at]))
	}
}

// afterRun counts the modifiers that have changed a run, and tells the rules of it.
func (s *State) afterRun(m Move, output int) {
	about := subject{seat: s.turn, plant: m.Plant}
	s.modify(setting.ModOutput, s.rs.plants[m.Plant].Output, about, using)
	input := int(s.rs.inputs[m.Plant])
	if input > 0 && s.rs.modifies.has(setting.ModInput) {
		s.applyModifiers(setting.ModInput, input, about, using)
	}
	for fuel := 0; fuel < s.rs.fuels && s.hears(onBurnt); fuel++ {
		about.fuel = int8(fuel)
		if m.tokensOf(fuel) > 0 {
			s.happen(onBurnt, about.worth(int(m.tokensOf(fuel))))
		}
	}
	if s.hears(onRan) {
		s.happen(onRan, about.worth(output))
	}
}

func (s *State) collectIncome() {
	seat := s.turn
	p, supplied := &s.players[seat], s.supplies(seat, s.supplied, using)
	if !s.ending {
		p.powered = supplied
	}
	income := s.Income(supplied + p.ExtraPaid)
	if s.modified.has(setting.ModIncome) {
		income = min(s.modifyIncome(seat, income, supplied, using), max(0, mostMoney-p.money))
	}
	s.credit(seat, income)
	if s.witness != nil {
		s.witness(Notice{Kind: NoticeIncome, Seat: seat, Amount: income, Cities: supplied})
	}
	s.decision = DecideNothing // its plants are idle again
	if s.hears(onIncome) {
		s.happen(onIncome, subject{seat: seat}.worth(income))
	}
	s.endTurn(seat)
}
