package engine

import (
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Ruleset is the rules of one map for one player count, compiled for play. It is
// safe for concurrent use. Slices that it returns are its own: do not change them.
type Ruleset struct {
	rules   *maps.Rules
	players int
	seats   int // the players and, if it plays, the Trust

	// plants has room for any [PlantID], so that looking one up needs no check.
	plants [1 << 8]Plant
	// inputs is the tokens that each burns before any rule applies, which for a mine is none.
	inputs [1 << 8]int16
	// stepCard is the last of them.
	stepCard PlantID
	// lastCard is the last of the stack cards, which follow it.
	lastCard PlantID
	// allCards has the plants of allPlants, the Step 3 card and the stack cards of extraCards.
	allPlants, allCards, extraCards plantSet
	deal                            deal
	pileNames                       []string
	// mostKept is the highest plant limit of any Step or card.
	mostKept int

	fuels, markets int
	// shops has a bit for each market that sells anything, and storageShop the bit of Storage if it ever does.
	shops, storageShop uint8
	cities             []site
	// houses is each player's supply, and cheapestHouse the lowest price printed in any city.
	houses, cheapestHouse int
	zones                 zonePool

	steps [3]settings
	// triggers is every version of every trigger; settings say which are in force.
	triggers []trigger
	// listeners is, for each phase and event, the trigger slots that can hear it, in running order.
	listeners [phaseCount][eventCount][]uint8
	// heard has, for each phase, a bit for each event that a trigger or a card may answer.
	heard [phaseCount]uint32
	cards []card
	// cardEvents has a bit for each event that reveals or ends a card.
	cardEvents uint32

	expected expected
	// modifiers is every version of every modifier, by the figure that it is for. Modifies has those with any.
	modifiers [len(setting.Modifiable)][]modifier
	modifies  figureSet
	watches   watches
	// live says which connections are live, or is nil.
	live []bool

	tallies []tally
	// regionCity is a city of each region.
	regionCity []int
	// startCells is the cells in use as a game begins, and roundCells those that each round resets.
	startCells []int32
	roundCells []span
	// ownerCells is the first of a cell for each connection, which holds 1 + its owner, or None if none can have one.
	ownerCells int

	choices []choice
	// choicePhases has a bit for each phase that has choices in its turns.
	choicePhases uint8
	stackCards   []stackCard
	itemPile     pile
	// countsHidden is set if some rule looks into the stack or the box.
	countsHidden bool
	// These spare the games that do not need them. Lively is set if there is work to do between moves.
	hasItems, asksQuestions, tracesRoutes, lively bool

	mechanics []Mechanic
	counters  counters
}

// Plant is a card as the engine sees it.
type Plant struct {
	Number int
	// Input is the printed number of tokens; see [State.Need].
	Input, Output int
	// Fuels has the bit 1<<fuel set for each fuel that it burns.
	Fuels uint8
	// Mine is set for a card that sells fuel. It burns and supplies nothing.
	Mine bool
	// Card is the card as written, and nil for the Step 3 card and for stack cards.
	Card *maps.Plant
	// Item is set for a stack card that is auctioned, from its Number; see [Ruleset.StackCard].
	Item bool

	fuel    uint8 // the first of Fuels
	sellsTo uint8
	sales   counter
	band    uint8
	twins   plantSet // the other cards with its number
}

// Burns reports whether the plant can use a fuel.
func (p *Plant) Burns(fuel int) bool { return p.Fuels&(1<<fuel) != 0 }

// site is what never changes about a city.
type site struct {
	costs []int
	// open is how many spaces are open in each Step, or nil if the city follows the settings.
	open []int
}

// Mechanic is a rule whose use the engine counts; see [State.Fired].
type Mechanic struct {
	// ID is its path within the rules, such as "triggers.bury" or "fuels.coal.supplyPrice".
	ID string
	// Own is false for a rule of the base game that no layer has changed.
	Own  bool
	Node *schema.Node
}

// Rules returns the rules that were compiled.
func (rs *Ruleset) Rules() *maps.Rules { return rs.rules }

// Map returns the board.
func (rs *Ruleset) Map() *maps.Map { return rs.rules.Map }

// Players returns the number of players, without the Trust.
func (rs *Ruleset) Players() int { return rs.players }

// Trust returns the Trust's seat, which follows the players', or [None] if it does not play.
func (rs *Ruleset) Trust() int {
	if rs.seats == rs.players {
		return None
	}
	return rs.players
}

// Plants returns every plant and the Step 3 card, indexed by [PlantID]. The ids of stack cards come after these.
func (rs *Ruleset) Plants() []Plant { return rs.plants[:rs.stepCard+1] }

// Plant returns a card.
func (rs *Ruleset) Plant(id PlantID) *Plant { return &rs.plants[id] }

// StepCard returns the Step 3 card.
func (rs *Ruleset) StepCard() PlantID { return rs.stepCard }

// Fuels returns the number of fuels.
func (rs *Ruleset) Fuels() int { return rs.fuels }

// Markets returns the number of fuel markets, not counting [Storage].
func (rs *Ruleset) Markets() int { return rs.markets }

// SellsFromStorage reports whether any Step or card puts a fuel's supply on sale.
func (rs *Ruleset) SellsFromStorage() bool { return rs.storageShop != 0 }

// Mechanics lists the rules whose use is counted.
func (rs *Ruleset) Mechanics() []Mechanic { return rs.mechanics }
