package replay_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/schema"
)

// Record the first move of a game, then check the record.
func Example() {
	variant, err := gridwright.LoadMap(context.Background(), gridwright.Options{}, "usa")
	if err != nil {
		log.Fatal(err)
	}
	rules, _ := engine.CompileFor(variant, 3)
	recorder, _ := replay.NewRecorder(rules, engine.Setup{Order: []int{1, 0, 2}})
	_ = recorder.Apply(engine.Offer(recorder.State().Discounted(), 4))
	text, _ := recorder.Marshal(replay.Header{ID: "opening", Map: "usa"})

	doc, _ := schema.Parse("opening.json", text)
	game, faults := replay.Play(context.Background(), doc, replay.Options{})
	fmt.Println(len(faults), "faults; player", game.Auction().Leader+1, "leads with", game.Auction().Bid)
	// Output: 0 faults; player 2 leads with 4
}
