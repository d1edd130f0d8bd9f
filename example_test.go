package gridwright_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/gridwright/gridwright"
)

// files stands in for the disk, so that the examples need no folder.
var files = fstest.MapFS{
	"rich.json": {Data: []byte(`{"kind": "map", "version": 1, "id": "rich", "extends": "germany",
 "rules": {"limits": {"mony": 90}}}`)},
	"ford.json": {Data: []byte(`{"kind": "level", "version": 1, "id": "ford",
 "grid": ["P..~.B", ".#.~..", "...~.B"], "budget": 5}`)},
}

func ExampleValidate() {
	o := gridwright.Options{ReadFile: files.ReadFile}
	report, err := gridwright.Validate(context.Background(), o, "ford.json", "usa")
	for _, d := range report.Diagnostics {
		fmt.Println(d.File, d.Line, d.Rule)
	}
	fmt.Println("failed:", err != nil)
	// Output:
	// ford.json 2 budget-too-low
	// failed: true
}

func ExampleCheck() {
	report, err := gridwright.Check(context.Background(), gridwright.Options{Games: new(5)}, "usa", "first-light")
	if err != nil {
		log.Fatal(err)
	}
	run, level := report.Runs[0], report.Levels[0]
	fmt.Println(run.Map, "with", run.Players, "players:", run.Finished, "games finished")
	fmt.Println(level.ID, "proven:", level.Proven)
	// Output:
	// usa with 2 players: 5 games finished
	// first-light proven: true
}

// A misspelt key is an error that says where it is and how to fix it.
func ExampleLoadMap() {
	_, err := gridwright.LoadMap(context.Background(), gridwright.Options{ReadFile: files.ReadFile}, "rich.json")
	if invalid, ok := errors.AsType[gridwright.Invalid](err); ok {
		fmt.Println(invalid[0].Position, invalid[0].Rule)
		fmt.Println(invalid[0].Hint)
	}
	// Output:
	// rich.json:2:23 unknown-key
	// did you mean "money"?
}

func ExampleLoadLevels() {
	pack, err := gridwright.LoadLevels(gridwright.Options{ReadFile: files.ReadFile}, "ford.json")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pack[0].ID, "has", len(pack[0].Buildings), "buildings")
	// Output: ford has 2 buildings
}

func ExampleProve() {
	proofs, err := gridwright.Prove(context.Background(), gridwright.Options{ReadFile: files.ReadFile}, "ford.json")
	if err != nil {
		log.Fatal(err)
	}
	p := proofs.Levels[0]
	fmt.Println("minimum", p.Minimum, "direct", p.Direct, "budget", *p.Budget)
	// Output: minimum 6 direct 11 budget 7
}

func ExampleSimulate() {
	o := gridwright.Options{Players: 4, Games: new(20), Seed: 1, With: []string{"original-edition"}}
	played, err := gridwright.Simulate(context.Background(), o, "germany")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(played.Runs[0].Finished, "games finished; wins:", played.Runs[0].WinsByBot)
	// Output: 20 games finished; wins: map[greedy:20]
}
