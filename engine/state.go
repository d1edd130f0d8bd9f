package engine

import (
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// State is one game. Start one with [Ruleset.NewGame], or reuse one with
// [State.Reset]. It is not safe for concurrent use, but copies are independent.
type State struct {
	core
	// audit is nil unless the game is held to expectations.
	audit *audit
	// witness is nil unless the game is being told.
	witness func(Notice)
	// A copy takes only as much of these as the board and the zone need.
	cities [MaxCities]city
	// rows holds [State.housePrices], then [State.reaches] for each player.
	rows [(1+MaxPlayers)*MaxCities + 3]route
	// A copy takes these only if the rules use them.
	cells [maxCells]int32
	pause interruption
	// scratch holds the members of the groups that are being gone through; see [State.borrow].
	scratch [2048]int32
}

// core is everything about a game but its cities.
type core struct {
	rs    *Ruleset
	arena *arena
	// routes and plainRoutes are the arena's tables for the Step.
	routes, plainRoutes []route
	set                 settings
	rng                 Rand

	progress
	cardTable
	scriptState
	auction auction
	tracks  [maps.MaxMarkets][maps.MaxFuels]track
	supply  [maps.MaxFuels]int
	players [maxSeats]player
	needs   [1 << 8]int16 // by plant
	// paidOut is what the bank has paid to the players, less what it has taken.
	paidOut    int
	mostCities int
	blockers   int
	// marked is set once any first city has been marked.
	marked bool
	// oneList is set while all fuel is sold on the first market, at its list price.
	oneList bool
	// unopposed has a bit for each seat that is [Seat.Unopposed].
	unopposed uint8
	// modified is the figures that some modifier in force is for, and pricedFuels the fuels, as bits, among them.
	modified    figureSet
	pricedFuels uint8
	// plainBidsFrom spares most plants the search for their minimum bid.
	plainBidsFrom PlantID
	// changed is what has happened since [State.recount], and touched has a bit for each seat that it happened to.
	changed change
	touched uint8
	// plainLimits is the figures of [modifiedLimits] before any modifier.
	plainLimits [len(modifiedLimits)]int16
	fired       [maxMechanics + 1]uint16

	follow                *Chance
	record                *Record
	drawn, placed, rolled int
}

// progress is where the game stands.
type progress struct {
	round, step int
	// nextStep is the Step that starts with the next phase, if it is above step.
	nextStep int
	phase    Phase
	// played has a bit for each phase of this round that has begun.
	played     uint8
	phaseCount int
	decision   Decision
	turn       int
	order      [maxSeats]int
	// queue is the seats in the order in which they act in this phase, and place is the one whose turn it is.
	queue [maxSeats]int
	place int
	// done has a bit for each seat that has finished the phase, and begun for each that has had a turn in it.
	done, begun uint8
	// thisTurn counts the tokens bought, or the houses built, in this turn.
	thisTurn int
	// ran has a bit for each plant run in this turn, by its place in the hand.
	// They supply the cities of supplied, and must reach those of duty.
	ran            uint16
	supplied, duty int

	plantsSold, housesBuilt int
	// bidding holds through an auction phase, in which the Step 3 card waits.
	bidding bool
	// ending is set in the last round once building is over.
	ending, over bool
	// ender is the rule that has called the end, if any has, and cutShort is set if that comes with the phase.
	ender    *trigger
	cutShort bool
	// scored follows the event gameEnd.
	scored bool
	fault  error
}

// cardTable is where the plant cards lie, but for those that seats own.
type cardTable struct {
	market                [MaxMarket]PlantID
	stack                 cardBuffer // from the bottom
	marketSize, stackSize int
	inMarket, inStack     plantSet
	piles                 [maxPiles]plantSet
	discount              PlantID
	// shuffled is set once the stack has been shuffled in play.
	shuffled bool
	// veil and unseen say what the players do not know; see [State.Reshuffle].
	veil   [256]veil
	unseen plantSet
}

// scriptState is what triggers and cards remember.
type scriptState struct {
	// Each has a bit for each card. Waiting cards come into play with the next round.
	revealed, active, waiting                 uint64
	ranThisGame, ranThisRound, firedThisRound slotSet
	unsettled, settling                       bool
	// staleRoutes is set while the players' routes wait to be worked out again; see [State.freshenRoutes].
	staleRoutes                   bool
	settled                       plantSet
	nesting, work                 int
	waitingQuestions, scratchUsed int
	opening                       opening
	placing                       placing
}

// player is a seat: a player or the Trust.
type player struct {
	Seat
	money, cities int
	plants        [maxHeld]PlantID // ascending
	held, mines   int
	capacity      int
	// outputs, needs and fuels are what each plant supplies, burns and can burn for this seat.
	// Runnable has a bit for each that may run, which no mine does.
	outputs, needs, fuels [maxHeld]uint8
	// purchases is the plants that it has bought in this round.
	purchases uint8
	runnable  uint16
	seat      int8
	fuel      Tokens
	tank      tank
	networks  int
	// islands has a bit for each part of the board where it has a house.
	islands uint64
	// start is its marked first city, and market the fuel market that it uses in this round, or None.
	start, market int
	// powered is the cities that it supplied last, or could supply at the end.
	powered int
	// tokensTried is how far the Trust has got with its fuel in this round.
	tokensTried int
}

// Tokens counts fuel, by fuel.
type Tokens [maps.MaxFuels]int16

// Sum returns the number of tokens.
func (t Tokens) Sum() int {
	// A loop takes several times as long. This stops compiling if the number of fuels changes.
	_ = [6]int16(t)
	return int(t[0]) + int(t[1]) + int(t[2]) + int(t[3]) + int(t[4]) + int(t[5])
}

// CopyFrom makes s a copy of another game, without allocating. The copy neither
// records nor follows a script.
func (s *State) CopyFrom(other *State) {
	s.core = other.core
	s.follow, s.record, s.audit, s.witness = nil, nil, nil, nil
	copy(s.cities[:], other.cities[:len(other.rs.cities)])
	copy(s.rows[:], other.usedRows())
	copy(s.cells[:], other.cells[:len(other.rs.startCells)])
	if other.rs.asksQuestions {
		s.pause.suspension = other.pause.suspension
		copy(s.pause.questions[:], other.pause.questions[:other.waitingQuestions])
	}
}

// Clone returns a new copy of the game; see [State.CopyFrom].
func (s *State) Clone() *State {
	clone := new(State)
	clone.CopyFrom(s)
	return clone
}

// Ruleset returns the rules that the game is played by.
func (s *State) Ruleset() *Ruleset { return s.rs }

// Round returns the round, from 1. Decisions of the setup belong to round 1.
func (s *State) Round() int { return s.round }

// Step returns the Step, from 1 to 3.
func (s *State) Step() int { return s.step }

// Phase returns the phase.
func (s *State) Phase() Phase { return s.phase }

// Played reports whether a phase has begun in the present round.
func (s *State) Played(phase Phase) bool { return s.played&(1<<phase) != 0 }

// PhaseCount returns how many phases have begun, which tells one phase from the next.
func (s *State) PhaseCount() int { return s.phaseCount }

// Turn returns the seat that is to move, or [None] if the game is over. It is never the Trust's.
func (s *State) Turn() int { return s.turn }

// Decision returns what the seat that is to move has to decide.
func (s *State) Decision() Decision { return s.decision }

// Order returns the seats in player order, the Trust's included.
func (s *State) Order() []int { return s.order[:s.rs.seats] }

// Done reports whether a seat has finished the present phase.
func (s *State) Done(seat int) bool { return s.done&(1<<seat) != 0 }

// ThisTurn returns the tokens bought, or the houses built, in the present turn.
func (s *State) ThisTurn() int { return s.thisTurn }

// Over reports whether the game has stopped: at its end, or with [State.Err].
func (s *State) Over() bool { return s.over }

// Err returns why the game stopped before its end: a [*Stall] or a [*ChanceError]. Otherwise it is nil.
func (s *State) Err() error { return s.fault }

// Stall says why a game was given up.
type Stall struct {
	Cause string
	// Node is the rule to look at, or nil.
	Node *schema.Node
}

func (e *Stall) Error() string { return e.Cause }

func (s *State) halt(fault error) {
	if !s.over {
		s.over, s.fault = true, fault
	}
	s.turn, s.decision = None, DecideNothing
}

// ask hands the next decision to a seat, unless the game has stopped.
func (s *State) ask(seat int, d Decision) {
	if !s.over {
		s.turn, s.decision = seat, d
	}
}

// Money returns a seat's Elektro.
func (s *State) Money(seat int) int { return s.players[seat].money }

// credit pays a seat from the bank, or charges it a negative amount.
func (s *State) credit(seat, amount int) {
	s.players[seat].money += amount
	s.paidOut += amount
}

// Cities returns how many houses a seat has on the board.
func (s *State) Cities(seat int) int { return s.players[seat].cities }

// MostCities returns the size of the largest player's network, as it counts toward the end.
func (s *State) MostCities() int {
	if s.modified&(1<<setting.ModCities) == 0 {
		return s.mostCities
	}
	return s.largest(towardEnd, asking)
}

// Plants returns a seat's plants and mines in ascending order.
func (s *State) Plants(seat int) []PlantID { return s.players[seat].hand() }

func (p *player) hand() []PlantID { return p.plants[:p.held] }

// Fuel returns the tokens that a seat holds. They belong to no one plant.
func (s *State) Fuel(seat int) Tokens { return s.players[seat].fuel }

// Seat returns what is special about a seat.
func (s *State) Seat(seat int) Seat { return s.players[seat].Seat }

// Limits is the thresholds in force.
type Limits struct {
	// Plants is how many a player keeps, and Storage how many runs each stores.
	Plants, Storage int
	// Step2 and End are network sizes.
	Step2, End int
}

// Limits returns the thresholds in force, which a Step or a card can change.
func (s *State) Limits() Limits {
	return Limits{s.figure(setting.Plants), s.figure(setting.Storage), s.figure(setting.Step2), s.figure(setting.End)}
}

// MustSupply reports whether a player has to supply as many cities as possible.
func (s *State) MustSupply() bool { return s.flag(setting.MustSupply) }

// Fired returns how often a mechanic, given as an index into [Ruleset.Mechanics], has had an effect.
func (s *State) Fired(mechanic int) int { return int(s.fired[mechanic+1]) }

func (s *State) count(c counter) {
	if s.fired[c] < 1<<16-1 {
		s.fired[c]++
	}
}
