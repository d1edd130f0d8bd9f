package bots_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
)

// Three bots play a whole game.
func ExampleNew() {
	variant, err := gridwright.LoadMap(context.Background(), gridwright.Options{}, "germany")
	if err != nil {
		log.Fatal(err)
	}
	rules, _ := engine.CompileFor(variant, 3)
	game, _ := rules.NewGame(engine.Setup{Seed: 1})
	var seats []bots.Bot
	for seat, name := range []string{bots.Strong, bots.Greedy, bots.Greedy} {
		bot, _ := bots.New(name)
		bot.Start(uint64(seat))
		seats = append(seats, bot)
	}
	for !game.Over() {
		if err := game.Apply(seats[game.Turn()].Move(game)); err != nil {
			fmt.Println(err)
			return
		}
	}
	fmt.Println(game.MostCities() >= 17, game.Err())
	// Output: true <nil>
}
