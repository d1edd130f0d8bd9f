package engine_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/engine"
)

// A whole game of random moves. A file could stand in place of "germany".
func Example() {
	variant, err := gridwright.LoadMap(context.Background(), gridwright.Options{}, "germany")
	if err != nil {
		log.Fatal(err)
	}
	rules, diags := engine.CompileFor(variant, 4)
	if rules == nil {
		log.Fatal(diags)
	}
	game, err := rules.NewGame(engine.Setup{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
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
	variant, err := gridwright.LoadMap(context.Background(), gridwright.Options{}, "germany")
	if err != nil {
		log.Fatal(err)
	}
	rules, diags := engine.CompileFor(variant, 3)
	if rules == nil {
		log.Fatal(diags)
	}
	game, err := rules.NewGame(engine.Setup{Order: []int{0, 1, 2}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Apply(engine.Pass()))
	fmt.Println(game.Apply(engine.Offer(game.Discounted(), 1)))
	fmt.Println("player", game.Turn()+1, "may", game.Decision(), game.NextBid())
	// Output:
	// every player must buy a plant in round 1
	// <nil>
	// player 2 may bid 2
}
