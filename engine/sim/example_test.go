package sim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/sim"
)

func ExampleRun() {
	variant, err := gridwright.LoadMap(context.Background(), gridwright.Options{}, "germany")
	if err != nil {
		log.Fatal(err)
	}
	rules, _ := engine.CompileFor(variant, 4)
	result, _ := sim.Run(context.Background(), rules, sim.Config{Games: 100, Seed: 1})
	fmt.Println(result.Finished, "finished,", result.Failed, "failed")
	// Output: 100 finished, 0 failed
}
