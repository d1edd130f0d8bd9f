// Package engine plays the board game.
//
// Read a map with LoadMap in the root package, which refuses one that has mistakes.
// [Compile] turns the rules of a map for one player count into a [Ruleset], which
// never changes and can be shared by any number of goroutines. A [State] is one
// game. It runs by itself up to the next decision; [State.Turn] says whose it is,
// and [State.Apply] makes it. The same [Setup] and moves always give the same
// game, and playing allocates no memory.
//
// Seats, cities, fuels and markets are indexes that count from 0. Cities, fuels
// and markets follow the lists of the [maps.Rules] that were compiled. Only the
// text form of moves counts players from 1.
package engine

import (
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
)

// Limits of the engine. [Compile] refuses rules that are past them.
const (
	// MaxPlayers is the most players, without the Trust.
	MaxPlayers = maps.MaxPlayers
	// MaxCities is the most cities on a board.
	MaxCities = setting.MostCities
	// MaxPlants is the most plant cards in all decks that are in use.
	MaxPlants = 250
	// MaxKept is the most plants that the rules may let a player keep.
	MaxKept = setting.MostKept
	// MaxMarket is the most cards that the plant market holds; further draws wait.
	MaxMarket = setting.MostMarket
	// MaxRounds is the round at which a game that has not ended is given up.
	MaxRounds = 200

	maxSeats     = MaxPlayers + 1 // with the Trust
	maxHeld      = 16             // plants and mines together
	maxPiles     = 8
	maxTriggers  = 128
	maxRuleBits  = 64 // plant rules, prices and modifiers each, with those of all cards
	maxMechanics = 255
	maxCells     = 2048 // values of counters and the like
)

// None is the answer of a query that has none: no seat, no city, no price.
const None = -1

// Phase is a part of a round.
type Phase uint8

// The phases. A game is in PhaseSetup until its first round starts.
const (
	PhaseSetup Phase = iota
	PhaseOrder
	PhaseAuction
	PhaseFuel
	PhaseBuild
	PhaseSell
	PhaseBureaucracy
	phaseCount
)

var phaseNames = [phaseCount]string{"setup", "order", "auction", "fuel", "build", "sell", "bureaucracy"}

// String gives the name that rules use for the phase.
func (p Phase) String() string { return phaseNames[p] }

// Decision is what the player whose turn it is has to decide.
type Decision uint8

// The decisions, each with the moves that answer it. A [Choose] can also be legal in a player's ordinary turn.
const (
	DecideNothing Decision = iota // the game is over
	DecideOffer                   // Offer or Pass
	DecideBid                     // Bid or Pass
	DecideScrap                   // Scrap
	DecideFuel                    // Buy, again and again, then Pass
	DecideBuild                   // Build or Start, again and again, then Pass
	DecideSell                    // Sell or Pass
	DecideRun                     // Run, again and again, then Pass to be paid
	DecideMark                    // Mark a first city
	DecidePlace                   // Place a blocker or a house of the Trust
	DecideChoice                  // Choose or, unless the rule insists, Pass
)

var decisionNames = [...]string{"nothing", "offer", "bid", "scrap", "fuel", "build", "sell", "run", "mark", "place", "choice"}

// String names the decision in one word.
func (d Decision) String() string { return decisionNames[d] }
