package engine

import (
	"math/bits"
	"slices"

	"github.com/gridwright/gridwright/internal/setting"
)

// These queries give a seat's own figures, with the modifiers in force laid over them. They hold
// for a plant whether or not the seat has it.

// Output returns the cities that a run of a plant supplies for a seat.
func (s *State) Output(seat int, plant PlantID) int {
	if !s.modified.has(setting.ModOutput) {
		return s.rs.plants[plant].Output
	}
	p := &s.players[seat]
	at := slices.Index(p.hand(), plant)
	if at >= 0 && seat < s.rs.players && !s.rs.plants[plant].Mine {
		return int(p.outputs[at])
	}
	return s.workOutOutput(seat, plant)
}

// workOutOutput is [State.Output] without the help of what the state remembers.
func (s *State) workOutOutput(seat int, plant PlantID) int {
	return s.modify(setting.ModOutput, s.rs.plants[plant].Output, subject{seat: seat, plant: plant}, asking)
}

// NeedOf returns the tokens that a run of a plant burns for a seat.
func (s *State) NeedOf(seat int, plant PlantID) int {
	if !s.modified.has(setting.ModInput) || s.rs.inputs[plant] == 0 {
		return int(s.needs[plant])
	}
	return s.applyModifiers(setting.ModInput, int(s.rs.inputs[plant]), subject{seat: seat, plant: plant}, asking)
}

// FuelsOf returns the fuels that a plant can burn for a seat, as [Plant.Fuels] does.
func (s *State) FuelsOf(seat int, plant PlantID) uint8 { return s.burnable(seat, plant, asking) }

func (s *State) burnable(seat int, plant PlantID, use usage) uint8 {
	fuels := s.rs.plants[plant].Fuels
	if !s.modified.has(setting.MayBurn) || s.rs.inputs[plant] == 0 {
		return fuels
	}
	for i := range s.rs.modifiers[setting.MayBurn] {
		m := &s.rs.modifiers[setting.MayBurn][i]
		changeable := fuels
		if m.allow {
			changeable = ^fuels
		}
		for rest := changeable & m.fuels; rest != 0; rest &= rest - 1 {
			fuel := bits.TrailingZeros8(rest)
			about := aboutFuel(seat, 0, fuel)
			about.plant = plant
			if s.applies(m, about) {
				fuels ^= 1 << fuel
				s.note(m.counter, use)
			}
		}
	}
	return fuels
}

// Stores returns the tokens that a plant stores for a seat.
func (s *State) Stores(seat int, plant PlantID) int {
	if s.rs.inputs[plant] == 0 {
		return 0
	}
	size := int(s.rs.inputs[plant]) * s.figure(setting.Storage)
	return s.modify(setting.ModStorage, size, subject{seat: seat, plant: plant}, asking)
}

// MinBidFor returns the least that a seat can offer a plant or an item for.
func (s *State) MinBidFor(seat int, plant PlantID) int { return s.minBid(seat, plant, asking) }

func (s *State) minBid(seat int, plant PlantID, use usage) int {
	bid := s.rs.plants[plant].Number
	if plant == s.discount {
		bid = s.figure(setting.MinBid)
	}
	return s.modify(setting.ModMinBid, bid, subject{seat: seat, plant: plant}, use)
}

// PlantLimit returns how many plants a seat may keep.
func (s *State) PlantLimit(seat int) int { return s.plantLimit(seat, asking) }

func (s *State) plantLimit(seat int, use usage) int {
	return s.modify(setting.ModPlantLimit, s.figure(setting.Plants), subject{seat: seat}, use)
}

// IncomeFor returns a seat's pay for supplying some cities.
func (s *State) IncomeFor(seat, cities int) int {
	if !s.modified.has(setting.ModIncome) {
		return s.Income(cities)
	}
	return s.modifyIncome(seat, s.Income(cities), cities, asking)
}

// modifyIncome lets the modifiers see some number of cities as those that the seat has supplied.
func (s *State) modifyIncome(seat, income, supplied int, use usage) int {
	p := &s.players[seat]
	before := p.powered
	p.powered = supplied
	income = s.modify(setting.ModIncome, income, subject{seat: seat}, use)
	p.powered = before
	return income
}

// MayUseMarket reports whether the rules let a seat buy any fuel on a market, or from [Storage].
func (s *State) MayUseMarket(seat, market int) bool {
	for fuel := range s.rs.fuels {
		if s.Sells(market, fuel) && !s.forbids(setting.MayBuy, aboutFuel(seat, market, fuel)) {
			return true
		}
	}
	return false
}

// MayRun reports whether the rules let a seat run a plant, fuel aside.
func (s *State) MayRun(seat int, plant PlantID) bool {
	return !s.forbids(setting.MayRun, subject{seat: seat, plant: plant})
}

// purpose is what cities are counted for.
type purpose int

const (
	towardOrder purpose = iota
	towardStep2
	towardEnd
	towardSupply
)

var purposeNames = [...]string{"order", "step2", "end", "supply"}

func (s *State) counted(seat int, toward purpose, use usage) int {
	return s.modify(setting.ModCities, s.players[seat].cities, aboutLink(seat, int(toward)), use)
}

// largest returns the most cities that any player counts for a purpose.
func (s *State) largest(toward purpose, use usage) int {
	if !s.modified.has(setting.ModCities) {
		return s.mostCities
	}
	most := 0
	for seat := range s.rs.players {
		most = max(most, s.counted(seat, toward, use))
	}
	return most
}

// Demand returns the output that supplies all of a seat's cities.
func (s *State) Demand(seat int) int {
	if s.modified&supplyFigures != 0 {
		return s.totalDemand(seat)
	}
	return s.players[seat].cities
}

// totalDemand is kept apart so that [State.Demand] is small enough to be inlined.
//
//go:noinline
func (s *State) totalDemand(seat int) int {
	if !s.modified.has(setting.ModDemand) {
		return s.counted(seat, towardSupply, asking)
	}
	total := 0
	for demand, cities := range s.demands(seat, asking) {
		total += demand * cities
	}
	return total
}

// demands counts a seat's cities by the output that each takes. Those that it only counts as having take 1.
func (s *State) demands(seat int, use usage) (cities [mostDemand + 1]int) {
	counted := s.counted(seat, towardSupply, use)
	if !s.modified.has(setting.ModDemand) {
		cities[1] = counted
		return cities
	}
	for _, city := range s.arena.zone.Cities {
		if s.HasHouse(seat, city) {
			cities[s.applyModifiers(setting.ModDemand, 1, subject{seat: seat, city: city}, use)]++
		}
	}
	cities[1] += max(0, counted-s.players[seat].cities)
	for demand := range cities {
		cities[demand] = min(cities[demand], counted)
		counted -= cities[demand]
	}
	return cities
}

// Supplies returns how many of a seat's cities some output supplies, those that take least first.
func (s *State) Supplies(seat, output int) int { return s.supplies(seat, output, asking) }

func (s *State) supplies(seat, output int, use usage) int {
	if s.modified&supplyFigures == 0 {
		return min(output, s.players[seat].cities)
	}
	supplied := 0
	for demand, cities := range s.demands(seat, use) {
		if demand > 0 {
			cities = min(cities, output/demand)
		}
		supplied, output = supplied+cities, output-cities*demand
	}
	return s.modify(setting.ModSupplied, supplied, subject{seat: seat}, use)
}

// Score returns what decides the game for a seat: [State.Powered], unless the rules change that.
func (s *State) Score(seat int) int {
	return s.modify(setting.ModScore, s.players[seat].powered, subject{seat: seat}, asking)
}

func (s *State) tieBreak(seat int, use usage) int {
	return s.modify(setting.ModTieBreak, s.players[seat].money, subject{seat: seat}, use)
}
