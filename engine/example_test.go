package engine_test

import (
	"fmt"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/maps"
)

func germany(players int) *engine.Ruleset {
	board, _ := maps.Decode(maps.Builtin().Get("germany"))
	variant, _ := board.With()
	rules, _ := engine.CompileFor(variant, players)
	return rules
}

// A whole game of random moves.
func Example() {
	game, _ := germany(4).NewGame(engine.Setup{Seed: 1})
	rng := engine.Rand(1)
	var moves []engine.Move
	for !game.Over() {
		moves = game.LegalMoves(moves[:0])
		game.ApplyUnchecked(moves[rng.IntN(len(moves))])
	}
	fmt.Println(game.MostCities() >= 17, game.Err(), game.CheckInvariants())
	// Output: true <nil> <nil>
}

func ExampleState_Apply() {
	game, _ := germany(3).NewGame(engine.Setup{Order: []int{0, 1, 2}})
	fmt.Println(game.Apply(engine.Pass()))
	fmt.Println(game.Apply(engine.Offer(game.Discounted(), 1)))
	fmt.Println("player", game.Turn()+1, "may", game.Decision(), game.NextBid())
	// Output:
	// every player must buy a plant in round 1
	// <nil>
	// player 2 may bid 2
}
