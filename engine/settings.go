package engine

import (
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
)

// settings is every rule that can change during a game, for one Step. A state
// holds its own copy, with the cards in play laid over it.
type settings struct {
	// figures and fuels are indexed by [setting.ID].
	figures [len(setting.OfGame)]int16
	fuels   [maps.MaxFuels][len(setting.OfFuel)]int16
	tracks  [maps.MaxMarkets][maps.MaxFuels]trackRule

	income []int
	round  []Phase
	last   uint8 // a bit for each phase that the last round still plays
	slide  [maps.MaxFuels]bool

	also     *plantSet
	discount bool

	housesByStep   int
	first, further startCities

	// inForce has a bit for each version of a plant rule, price or modifier that is in force.
	inForce [sections]uint64
	// triggers holds, for each slot, 1 + the index of the version in force, or 0.
	triggers [maxTriggers]uint8
}

// figure returns a figure of [setting.OfGame] for the Step and the cards in play.
func (s *State) figure(id setting.ID) int { return int(s.set.figures[id]) }

// flag is [State.figure] for a flag.
func (s *State) flag(id setting.ID) bool { return s.set.figures[id] != 0 }

// fuelFigure is [State.figure] for a figure of [setting.OfFuel].
func (s *State) fuelFigure(fuel int, id setting.ID) int { return int(s.set.fuels[fuel][id]) }

// countUse notes that a Counted figure of [setting.OfGame] has had an effect.
func (s *State) countUse(id setting.ID) { s.count(s.rs.counters.figures[id]) }

// trackRule is one fuel on one market. Its ladder is nil if there is no such track.
type trackRule struct {
	ladder  *ladder
	refill  int16
	figures [len(setting.OfTrack)]int16
}

// tooDear reports whether the track's tokens at a price are not on sale. As an unsigned number, None is above any price.
func (r *trackRule) tooDear(price int) bool {
	return uint16(price) > uint16(r.figures[setting.MaxPrice])
}

func (r *trackRule) forSale() bool { return r.figures[setting.ForSale] != 0 }

// ladder is the price of each token of a track, from the dearest.
type ladder struct{ prices []int16 }

// startCities says in which cities a network may begin. Nil allows any.
type startCities []bool

func (allowed startCities) allows(city int) bool { return allowed == nil || allowed[city] }

// patch copies one setting.
type patch func(to, from *settings)

// changeable ties a part of the settings to the JSON Pointer, within the rules, that gives it.
type changeable struct {
	pointer string
	copy    patch
}

func changeableAt[T any](pointer string, at func(*settings) *T) changeable {
	return changeable{pointer, func(to, from *settings) { *at(to) = *at(from) }}
}

// changeableSettings lists what a card can set besides figures.
func changeableSettings(r *maps.Rules) []changeable {
	list := []changeable{
		changeableAt("/limits/income", func(s *settings) *[]int { return &s.income }),
		changeableAt("/phases/round", func(s *settings) *[]Phase { return &s.round }),
		changeableAt("/phases/last", func(s *settings) *uint8 { return &s.last }),
		changeableAt("/offer/also", func(s *settings) **plantSet { return &s.also }),
		changeableAt("/offer/discount", func(s *settings) *bool { return &s.discount }),
		changeableAt("/building/housesByStep", func(s *settings) *int { return &s.housesByStep }),
		changeableAt("/building/first/cities", func(s *settings) *startCities { return &s.first }),
		changeableAt("/building/further/cities", func(s *settings) *startCities { return &s.further }),
	}
	for f, fuel := range r.Fuels {
		list = append(list, changeableAt("/fuels/"+fuel.ID+"/whenShort", func(s *settings) *bool { return &s.slide[f] }))
	}
	for m, market := range r.Markets {
		for _, t := range market.Tracks {
			path := trackPointer(r, m, t.Fuel)
			list = append(list,
				changeableAt(path+"/spaces", func(s *settings) **ladder { return &s.tracks[m][t.Fuel].ladder }),
				changeableAt(path+"/refill", func(s *settings) *int16 { return &s.tracks[m][t.Fuel].refill }))
		}
	}
	return list
}

// refresh works out the settings for the Step and the cards in play, and brings
// the pieces into line with them.
func (s *State) refresh() {
	before, routeCap := s.set.tracks, s.figure(setting.RouteCap)
	s.set, s.routes, s.plainRoutes = s.rs.steps[s.step-1], s.arena.routes[s.step-1], s.arena.plain[s.step-1]
	for i := range s.rs.cards {
		if c := &s.rs.cards[i]; s.active&(1<<i) != 0 {
			for _, apply := range c.patches {
				apply(&s.set, &c.steps[s.step-1])
			}
		}
	}
	s.findModified()
	s.countNeeds()
	for i, limit := range modifiedLimits {
		s.plainLimits[i] = s.set.figures[limit.row]
	}
	s.oneList = s.rs.shops|s.rs.storageShop == 1 && s.pricedFuels == 0
	for m := range s.rs.markets {
		for f := range s.rs.fuels {
			if old := before[m][f].ladder; old != nil && old != s.set.tracks[m][f].ladder {
				s.layOutAgain(m, f)
			}
			s.tracks[m][f].price = s.set.tracks[m][f].price(&s.tracks[m][f], 0)
		}
	}
	for seat := range s.rs.players {
		s.fitStorage(&s.players[seat])
	}
	if trust := s.rs.Trust(); trust != None {
		s.measureHand(&s.players[trust])
	}
	s.modifyLimits()
	s.repriceCities()
	if routeCap != s.figure(setting.RouteCap) || s.arena.live != nil {
		s.measureAllReaches()
	}
}
