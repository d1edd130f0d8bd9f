package robots_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/robots"
	"github.com/gridwright/gridwright/engine/sim"
)

// One robot, which always has the tile "all-cities", plays against two bots.
func ExampleSet_Lineup() {
	const players = 3
	variant, err := gridwright.LoadMap(context.Background(), gridwright.Options{With: []string{"robots"}}, "germany")
	if err != nil {
		log.Fatal(err)
	}
	rules, _ := engine.CompileFor(variant, players)
	tiles := robots.In(variant)
	result, _ := sim.Run(context.Background(), rules, sim.Config{
		Games: 20,
		Seed:  1,
		Lineup: func() (sim.Lineup, error) {
			return tiles.Lineup([][]string{{"all-cities"}}, []string{bots.Greedy}, players)
		},
	})
	fmt.Println(result.Finished, "finished,", result.Failed, "failed")
	// Output: 20 finished, 0 failed
}
