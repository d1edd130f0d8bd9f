package engine

import (
	"math/bits"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
)

// section is a part of the rules whose entries become modifiers.
type section uint8

const (
	ofPlantRules section = iota
	ofPrices
	ofModifiers
	sections
)

var sectionNames = [sections]string{"plantRules", "prices", "modifiers"}

// modifier is one version of a compiled [maps.Modifier] or [maps.Price], or a part of a [maps.PlantRule].
type modifier struct {
	id string
	// It is in force while the settings have its bit for its section.
	section section
	bit     uint64

	// These narrow what it applies to, unless they are nil or 0. Cases has bits for markets or for purposes.
	plants        *plantFilter
	cities, links []bool
	fuels, cases  uint8
	when          *condition

	set, add, least, most *amount
	// rebate makes least only stop a fall, and raise nothing.
	rebate, allow bool
	// reads is the changes that can alter what it does. With none, only the Step and the cards in play can.
	reads change
	// asks is the figures that it looks up.
	asks    figureSet
	counter counter
}

// figureSet has a bit for each [setting.Modified].
type figureSet uint64

func (f figureSet) has(of setting.Modified) bool { return f&(1<<of) != 0 }

const (
	biddingFigures  figureSet = 1<<setting.MayBid | 1<<setting.ModPurchases
	buildingFigures figureSet = 1<<setting.ModHouse | 1<<setting.ModRoute | 1<<setting.MayBuild
	runFigures      figureSet = 1<<setting.ModOutput | 1<<setting.ModInput | 1<<setting.MayRun | 1<<setting.MayBurn
	storageFigures  figureSet = 1<<setting.ModStorage | 1<<setting.ModExtraStorage
	linkFigures     figureSet = 1<<setting.ModConnection | 1<<setting.MayCross
	supplyFigures   figureSet = 1<<setting.ModDemand | 1<<setting.ModSupplied | 1<<setting.ModCities
	orderFigures    figureSet = 1<<setting.ModOrder | 1<<setting.ModOrderTie | 1<<setting.ModCities | 1<<setting.ModPlace
	limitFigures    figureSet = 1<<setting.ModCurrent | 1<<setting.ModStep2 | 1<<setting.ModEnd
)

// mostDemand is the most output that one city can take.
const mostDemand = 15

// rangeOf returns the bounds that no modifier can take a figure past.
func rangeOf(of setting.Modified) (least, most int) {
	switch of {
	case setting.ModOutput, setting.ModInput, setting.ModStorage, setting.ModExtraStorage:
		return 0, 120
	case setting.ModPlantLimit:
		return 1, MaxKept
	case setting.ModRaise:
		return 1, setting.MostNumber
	case setting.ModSpaces:
		return 0, maps.MaxSlots
	case setting.ModDemand:
		return 0, mostDemand
	case setting.ModEnd:
		return 1, MaxCities
	case setting.ModStep2, setting.ModCurrent, setting.ModCities, setting.ModSupplied:
		return 0, maps.All
	case setting.ModRefill, setting.ModOrder, setting.ModOrderTie, setting.ModPlace, setting.ModTurn,
		setting.ModScore, setting.ModTieBreak:
		return -hugest / 2, hugest / 2
	}
	return 0, mostMoney
}

// usage says whether looking a figure up counts as a use of the modifiers that change it.
type usage uint8

const (
	// asking changes nothing in the state.
	asking usage = iota
	using
	// noting counts only the first time, for a figure that is looked up far more often than it matters.
	noting
)

func (s *State) note(c counter, use usage) {
	if use == using || use == noting && s.fired[c] == 0 {
		s.count(c)
	}
}

func (s *State) applies(m *modifier, about subject) bool {
	switch {
	case s.set.inForce[m.section]&m.bit == 0,
		m.fuels != 0 && m.fuels&(1<<about.fuel) == 0, m.cases != 0 && m.cases&(1<<about.link) == 0,
		m.cities != nil && !m.cities[about.city], m.links != nil && !m.links[about.link]:
		return false
	case m.plants != nil && !s.matches(m.plants, about.plant):
		return false
	}
	return s.holds(m.when, about)
}

// modify returns a figure as the modifiers in force leave it.
func (s *State) modify(of setting.Modified, value int, about subject, use usage) int {
	if s.modified>>of&1 != 0 {
		value = s.applyModifiers(of, value, about, use)
	}
	return value
}

func (s *State) applyModifiers(of setting.Modified, value int, about subject, use usage) int {
	list, first := s.rs.modifiers[of], value
	for i := range list {
		m := &list[i]
		if s.applies(m, about.worth(value)) {
			value = s.applyModifier(m, value, about, use)
		}
	}
	if value == first {
		return value
	}
	least, most := rangeOf(of)
	return min(max(value, least), most)
}

func (s *State) applyModifier(m *modifier, value int, about subject, use usage) int {
	about, n := about.worth(value), value
	if m.set != nil {
		n = s.eval(m.set, about)
	}
	n = saturated(int64(n) + int64(s.eval(m.add, about)))
	switch {
	case m.rebate:
		n = max(n, min(value, s.eval(m.least, about)))
	case m.least != nil:
		n = max(n, s.eval(m.least, about))
	}
	if m.most != nil {
		n = min(n, s.eval(m.most, about))
	}
	if n != value && use != asking {
		s.note(m.counter, use)
	}
	return n
}

// ban returns the rule that forbids something, or nil. A later rule can allow it again.
func (s *State) ban(of setting.Modified, about subject, use usage) (ban *modifier) {
	list := s.rs.modifiers[of]
	for i := range list {
		m := &list[i]
		switch {
		case m.allow == (ban == nil) || !s.applies(m, about):
		case m.allow:
			s.note(m.counter, use)
			ban = nil
		default:
			ban = m
		}
	}
	if ban != nil {
		s.note(ban.counter, use)
	}
	return ban
}

// forbids reports whether some rule forbids something.
func (s *State) forbids(of setting.Modified, about subject) bool {
	return s.modified.has(of) && s.ban(of, about, asking) != nil
}

// findModified works out which figures the modifiers in force are for.
func (s *State) findModified() {
	s.modified, s.pricedFuels = 0, 0
	for figures := s.rs.modifies; figures != 0; figures &= figures - 1 {
		of := setting.Modified(bits.TrailingZeros64(uint64(figures)))
		for i := range s.rs.modifiers[of] {
			m := &s.rs.modifiers[of][i]
			if s.set.inForce[m.section]&m.bit == 0 {
				continue
			}
			s.modified |= 1 << of
			if of == setting.ModFuel || of == setting.MayBuy {
				s.pricedFuels |= m.fuels
			}
		}
	}
	s.findPlainBids()
}

// noteBans counts, as a seat's turn begins and ends, the rules that keep it from buying or building.
func (s *State) noteBans(seat int) {
	unnoted := func(of setting.Modified, phase Phase) bool {
		for i := range s.rs.modifiers[of] {
			if s.phase == phase && s.fired[s.rs.modifiers[of][i].counter] == 0 {
				return true
			}
		}
		return false
	}
	if unnoted(setting.MayBuy, PhaseFuel) {
		for market := range Storage + 1 {
			for fuel := range s.rs.fuels {
				if s.nextPrice(market, fuel) > 0 {
					s.ban(setting.MayBuy, aboutFuel(seat, market, fuel), noting)
				}
			}
		}
	}
	if unnoted(setting.MayBuild, PhaseBuild) {
		for _, city := range s.arena.zone.Cities {
			s.ban(setting.MayBuild, subject{seat: seat, city: city}, noting)
		}
	}
}
