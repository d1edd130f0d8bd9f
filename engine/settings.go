package engine

import "github.com/gridwright/gridwright/maps"

// settings is every rule that can change during a game, for one Step. A state
// holds its own copy, with the cards in play laid over it.
type settings struct {
	plants, storage, step2, end int
	fuelPerTurn                 int
	income                      []int
	mustSupply                  bool

	round []Phase
	last  uint8 // a bit for each phase that the last round still plays

	supplyPrice [maps.MaxFuels]int16
	slide       [maps.MaxFuels]bool
	tracks      [maps.MaxMarkets][maps.MaxFuels]trackRule

	current, minBid    int
	also               *plantSet
	discount, extraBuy bool

	housesByStep             int
	first, further           startRule
	furtherCount, furtherFee int
	newIsland                bool
	expandFrom               int

	// plantRules and prices have a bit for each version that is in force.
	plantRules, prices uint64
	// triggers holds, for each slot, 1 + the index of the version in force, or 0.
	triggers [maxTriggers]uint8
}

// trackRule is one fuel on one market. Its ladder is nil if there is no such track.
type trackRule struct {
	ladder           *ladder
	refill, maxPrice int16
	forSale          bool
}

// ladder is the price of each token of a track, from the dearest.
type ladder struct{ prices []int16 }

// startRule says where a network may begin. A nil cities allows any.
type startRule struct {
	cities []bool
	slots  int
}

func (r startRule) allows(city int) bool { return r.cities == nil || r.cities[city] }

// welcomes reports whether the rule allows a city, and the city is still empty enough.
func (r startRule) welcomes(id int, c *city) bool { return int(c.free) < r.slots && r.allows(id) }

// patch copies one setting.
type patch func(to, from *settings)

// setting ties a field of settings to the JSON Pointer, within the rules, that gives it.
type setting struct {
	pointer string
	copy    patch
}

func settingAt[T any](pointer string, at func(*settings) *T) setting {
	return setting{pointer, func(to, from *settings) { *at(to) = *at(from) }}
}

// changeableSettings lists what a card can set.
func changeableSettings(r *maps.Rules) []setting {
	list := []setting{
		settingAt("/limits/plants", func(s *settings) *int { return &s.plants }),
		settingAt("/limits/storage", func(s *settings) *int { return &s.storage }),
		settingAt("/limits/step2", func(s *settings) *int { return &s.step2 }),
		settingAt("/limits/end", func(s *settings) *int { return &s.end }),
		settingAt("/limits/fuelPerTurn", func(s *settings) *int { return &s.fuelPerTurn }),
		settingAt("/limits/income", func(s *settings) *[]int { return &s.income }),
		settingAt("/limits/mustSupply", func(s *settings) *bool { return &s.mustSupply }),
		settingAt("/phases/round", func(s *settings) *[]Phase { return &s.round }),
		settingAt("/phases/last", func(s *settings) *uint8 { return &s.last }),
		settingAt("/offer/current", func(s *settings) *int { return &s.current }),
		settingAt("/offer/also", func(s *settings) **plantSet { return &s.also }),
		settingAt("/offer/discount", func(s *settings) *bool { return &s.discount }),
		settingAt("/offer/discount/minBid", func(s *settings) *int { return &s.minBid }),
		settingAt("/offer/discount/extraBuy", func(s *settings) *bool { return &s.extraBuy }),
		settingAt("/building/housesByStep", func(s *settings) *int { return &s.housesByStep }),
		settingAt("/building/first/cities", func(s *settings) *[]bool { return &s.first.cities }),
		settingAt("/building/first/slots", func(s *settings) *int { return &s.first.slots }),
		settingAt("/building/further/cities", func(s *settings) *[]bool { return &s.further.cities }),
		settingAt("/building/further/slots", func(s *settings) *int { return &s.further.slots }),
		settingAt("/building/further/count", func(s *settings) *int { return &s.furtherCount }),
		settingAt("/building/further/fee", func(s *settings) *int { return &s.furtherFee }),
		settingAt("/building/further/newIsland", func(s *settings) *bool { return &s.newIsland }),
		settingAt("/building/expandFromRound", func(s *settings) *int { return &s.expandFrom }),
	}
	for f, fuel := range r.Fuels {
		list = append(list,
			settingAt("/fuels/"+fuel.ID+"/supplyPrice", func(s *settings) *int16 { return &s.supplyPrice[f] }),
			settingAt("/fuels/"+fuel.ID+"/whenShort", func(s *settings) *bool { return &s.slide[f] }))
	}
	for m, market := range r.Markets {
		for _, t := range market.Tracks {
			path := "/markets/" + market.ID + "/" + r.Fuels[t.Fuel].ID
			list = append(list,
				settingAt(path+"/spaces", func(s *settings) **ladder { return &s.tracks[m][t.Fuel].ladder }),
				settingAt(path+"/refill", func(s *settings) *int16 { return &s.tracks[m][t.Fuel].refill }),
				settingAt(path+"/maxPrice", func(s *settings) *int16 { return &s.tracks[m][t.Fuel].maxPrice }))
		}
	}
	return list
}

// refresh works out the settings for the Step and the cards in play, and brings
// the pieces into line with them.
func (s *State) refresh() {
	before := s.set.tracks
	s.set = s.rs.steps[s.step-1]
	for i := range s.rs.cards {
		if c := &s.rs.cards[i]; s.active&(1<<i) != 0 {
			for _, apply := range c.patches {
				apply(&s.set, &c.steps[s.step-1])
			}
		}
	}
	s.countNeeds()
	s.oneList = s.rs.shops|s.rs.storageShop == 1 && s.set.prices&^s.rs.buildingPrices == 0
	for m := range s.rs.markets {
		for f := range s.rs.fuels {
			if old := before[m][f].ladder; old != nil && old != s.set.tracks[m][f].ladder {
				s.layOutAgain(m, f)
			}
			s.tracks[m][f].price = s.set.tracks[m][f].price(&s.tracks[m][f], 0)
		}
	}
	for _, city := range s.arena.zone.Cities {
		s.reprice(city)
	}
	for seat := range s.rs.players {
		s.fitStorage(&s.players[seat])
	}
}
