// Package bots plays the board game. A bot sees only what a player sees, and its
// moves depend on nothing but the game and its seed.
package bots

import (
	"fmt"
	"strings"

	"github.com/gridwright/gridwright/engine"
)

// The names of the bots.
const (
	// Random picks any legal move. It reaches odd corners of the rules, and need not end a game.
	Random = "random"
	// Greedy plays for the present round, as a sensible beginner does.
	Greedy = "greedy"
	// Strong looks ahead to the end of the game: it values plants, plans fuel, and ends the game when it is ahead.
	Strong = "strong"
	// Expert plays its choices ahead on the engine, so it heeds any rule. It is some thousand times slower than Greedy.
	Expert = "expert"
)

// Bot plays one seat, in one game after another. It is not safe for concurrent use.
type Bot interface {
	// Start readies the bot for a new game.
	Start(seed uint64)
	// Move returns a legal move for the seat whose turn it is. It does not change the game.
	Move(s *engine.State) engine.Move
}

// Names lists the bots that [New] knows.
func Names() []string { return []string{Random, Greedy, Strong, Expert} }

// New returns the bot with a name.
func New(name string) (Bot, error) {
	switch name {
	case Random:
		return &random{}, nil
	case Greedy:
		return newGreedy(), nil
	case Strong:
		return newStrong(), nil
	case Expert:
		return newExpert(expertWork), nil
	}
	return nil, fmt.Errorf("there is no bot %q; the bots are %s", name, strings.Join(Names(), ", "))
}

type random struct {
	// Every bot begins with this gap, so that bots of different workers never share a cache line.
	_ [64]byte

	rng   engine.Rand
	moves []engine.Move
}

func (b *random) Start(seed uint64) { b.rng = engine.Rand(seed) }

func (b *random) Move(s *engine.State) engine.Move {
	b.moves = s.LegalMoves(b.moves[:0])
	if len(b.moves) == 0 {
		return engine.Pass() // the game is stuck, and refusing this move makes it say why
	}
	return b.moves[b.rng.IntN(len(b.moves))]
}
