package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/maps"
)

// Setup says how a game starts. What it leaves out is drawn from Seed.
type Setup struct {
	Seed uint64
	// Zone need not be one that the rules allow.
	Zone *maps.Zone
	// Order is the players in the order of round 1.
	Order []int
	// Seats, if given, says what is special about the first few players.
	Seats []Seat
	// Revealed and Retired are card ids from an earlier game; see [State.Cards].
	// Cards that belong to no campaign deck are passed over.
	Revealed, Retired []string
	// Market and Stack, if either is given, replace the deal. The stack is from the top.
	Market, Stack []PlantID
	// Position, if given, starts the game in the middle.
	Position *Position
	// Follow, if given, settles every draw and random placement.
	Follow *Chance
	// Record, if given, is filled in as the game goes on.
	Record *Record
}

// Seat is the ways in which one player may differ from the others. The zero value is an ordinary player.
type Seat struct {
	// Name is a label that the engine does not read.
	Name string `json:"name,omitempty"`
	// Money replaces the starting money.
	Money int `json:"money,omitempty"`
	// AlwaysLast keeps the seat at the end of the player order.
	AlwaysLast bool `json:"alwaysLast,omitempty"`
	// HalfBid makes it pay half of a winning bid, rounded up. It must still hold all that it bids.
	HalfBid bool `json:"halfBid,omitempty"`
	// Unopposed lets nobody bid against it. It is asked first about a plant that
	// another player offers, and a Bid of the minimum then wins.
	Unopposed bool `json:"unopposed,omitempty"`
	// HouseCost replaces the price of every house space.
	HouseCost int `json:"houseCost,omitempty"`
	// FirstHouseFree makes its first house of each round cost only the route.
	FirstHouseFree bool `json:"firstHouseFree,omitempty"`
	// ExtraPaid is added to the cities that it is paid for.
	ExtraPaid int       `json:"extraPaid,omitempty"`
	FirstCity FirstCity `json:"firstCity,omitempty"`
}

// FirstCity is how a seat comes by its first city, if not by building where it likes.
type FirstCity string

// The ways to a first city.
const (
	// FirstCityNamed gives the seat a [DecideMark] when it first comes to build.
	// Whoever plays it may let others choose, and charge one with [PaidMark].
	FirstCityNamed FirstCity = "named"
	// FirstCityLast makes the seat build after the others while it has no house.
	FirstCityLast FirstCity = "last"
	// FirstCityEarly makes every player mark a first city before play.
	FirstCityEarly FirstCity = "early"
)

// Position is the middle of a game, for tests and studies. The setup triggers do
// not run, and the game begins with the start of Phase. The pieces are taken from
// wherever they lie, and nothing is drawn in their place.
type Position struct {
	// Round and Step default to 1, and Phase to the round's first.
	Round, Step int
	Phase       Phase
	// Holdings is by seat, and may include the Trust's.
	Holdings []Holding
}

// Holding is what one seat has in a [Position].
type Holding struct {
	Money  int
	Plants []PlantID
	Fuel   Tokens
	Cities []int
}

// NewGame sets a game up and plays it to its first decision.
func (rs *Ruleset) NewGame(setup Setup) (*State, error) {
	s := new(State)
	if err := s.Reset(rs, setup); err != nil {
		return nil, err
	}
	return s, nil
}

// Reset is [Ruleset.NewGame] in place. It cannot fail for a setup of a seed alone.
func (s *State) Reset(rs *Ruleset, setup Setup) error {
	if err := rs.checkSetup(&setup); err != nil {
		return err
	}
	lastRules, lastArena := s.rs, s.arena
	s.core = core{rs: rs, set: rs.steps[0], rng: Rand(setup.Seed), follow: setup.Follow, record: setup.Record}
	s.round, s.step, s.discount, s.place = 1, 1, NoPlant, None
	s.beginAudit()
	// Seeds that count up by the generator's own stride would give overlapping streams.
	s.rng = Rand(s.rng.Uint64())
	zone := setup.Zone
	switch {
	case zone == nil:
		s.arena = rs.zones.draw(&s.rng)
	case rs == lastRules && slices.Equal(zone.Cities, lastArena.zone.Cities) &&
		slices.Equal(zone.Regions, lastArena.zone.Regions):
		s.arena = lastArena // its routes take longer to work out than a game to play
	default:
		s.arena = rs.newArena(*zone)
	}
	s.clearBoard()
	s.seatPlayers(&setup)
	s.fillMarkets()
	if err := s.restoreCards(setup.Revealed, setup.Retired); err != nil {
		return err
	}
	if setup.Market == nil && setup.Stack == nil {
		s.dealCards()
	} else if err := s.layCards(setup.Market, setup.Stack); err != nil {
		return err
	}
	s.recordDeal()
	if setup.Position != nil {
		return s.takePosition(setup.Position)
	}
	s.beginSetup()
	s.rest()
	return nil
}

func (rs *Ruleset) checkSetup(setup *Setup) error {
	if len(setup.Seats) > rs.players {
		return fmt.Errorf("%d seats are described, and there are %d players", len(setup.Seats), rs.players)
	}
	for seat := range rs.players {
		if setup.Order != nil && (len(setup.Order) != rs.players || !slices.Contains(setup.Order, seat)) {
			return fmt.Errorf("the order must name each of the %d players once", rs.players)
		}
	}
	for _, seat := range setup.Seats {
		if min(seat.Money, seat.HouseCost, seat.ExtraPaid) < 0 || max(seat.Money, seat.HouseCost, seat.ExtraPaid) > mostMoney {
			return errors.New("a number of a seat is out of range")
		}
	}
	if setup.Zone != nil && !rs.onBoard(setup.Zone.Cities) {
		return errors.New("the zone has a city that is not on the board")
	}
	return nil
}

func (rs *Ruleset) onBoard(cities []int) bool {
	return !slices.ContainsFunc(cities, func(city int) bool { return city < 0 || city >= len(rs.cities) })
}

func (s *State) seatPlayers(setup *Setup) {
	rs := s.rs
	for seat := range rs.seats {
		s.players[seat].start, s.players[seat].market = None, None
		s.order[seat], s.players[seat].seat = seat, int8(seat)
	}
	for seat := range rs.players {
		money := rs.rules.Limits.Money.V
		if seat < len(setup.Seats) {
			s.players[seat].Seat = setup.Seats[seat]
			if setup.Seats[seat].Money > 0 {
				money = setup.Seats[seat].Money
			}
			if setup.Seats[seat].Unopposed {
				s.unopposed |= 1 << seat
			}
		}
		s.credit(seat, money)
	}
	shuffle(&s.rng, s.order[:rs.players])
	copy(s.order[:], setup.Order)
	s.reorder()
}

func (s *State) restoreCards(revealed, retired []string) error {
	for _, id := range revealed {
		i := slices.IndexFunc(s.rs.rules.Cards, func(c maps.Card) bool { return c.ID == id })
		if i < 0 {
			return fmt.Errorf("these rules have no card %q", id)
		}
		if s.rs.cards[i].source.Deck != "" {
			s.revealed |= 1 << i
			if !slices.Contains(retired, id) {
				s.active |= 1 << i
			}
		}
	}
	s.refresh()
	return nil
}

func (s *State) recordDeal() {
	if s.record == nil {
		return
	}
	*s.record = Record{Market: slices.Clone(s.Market()), Stack: slices.Clone(s.stackCards())}
	slices.Reverse(s.record.Stack)
	for place := range s.rs.players {
		s.record.Order = append(s.record.Order, s.playerAt(place))
	}
}

func (s *State) takePosition(p *Position) error {
	if p.Step > len(s.rs.steps) || len(p.Holdings) > s.rs.seats || p.Phase != PhaseSetup && !slices.Contains(s.set.round, p.Phase) {
		return errors.New("the position has a Step, a phase or a seat that these rules lack")
	}
	s.round, s.step = max(1, p.Round), max(1, p.Step)
	s.refresh()
	for seat, h := range p.Holdings {
		if err := s.hand(seat, h); err != nil {
			return fmt.Errorf("player %d: %w", seat+1, err)
		}
	}
	s.catchUp()
	if err := s.checkPieces(); err != nil {
		return err
	}
	for _, phase := range s.set.round[:max(0, slices.Index(s.set.round, p.Phase))] {
		s.played |= 1 << phase
	}
	s.unsettled = true
	s.settle()
	s.nextPhase()
	s.rest()
	return nil
}

// hand gives a seat its holding.
func (s *State) hand(seat int, h Holding) error {
	p := &s.players[seat]
	s.credit(seat, h.Money-p.money)
	for _, card := range h.Plants {
		if p.held == maxHeld-1 || card >= s.rs.stepCard || !s.lift(card) {
			return fmt.Errorf("cannot have plant %s", s.PlantName(card))
		}
		s.gain(p, card)
	}
	for f := range s.rs.fuels {
		p.fuel[f] = h.Fuel[f]
		s.supply[f] -= int(h.Fuel[f])
		for m := range s.rs.markets {
			s.refill(m, f, min(0, s.supply[f]))
		}
	}
	for _, city := range h.Cities {
		if !s.rs.onBoard([]int{city}) || !s.InZone(city) || s.HasHouse(seat, city) || int(s.cities[city].free) >= len(s.rs.cities[city].costs) {
			return fmt.Errorf("cannot have a house in city %d", city)
		}
		s.addHouse(seat, city, int(s.cities[city].free))
		p.networks = 1
	}
	return nil
}
