package maps_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/gridwright/gridwright"
)

// A variant of a built-in map, and where each of its values comes from.
func Example() {
	files := fstest.MapFS{"short.json": {Data: []byte(`{
		"kind": "map", "version": 1, "id": "short", "extends": "germany",
		"rules": {"limits": {"end": {"byPlayers": {"2-4": 12, "5-6": 10}}}}
	}`)}}
	variant, err := gridwright.LoadMap(context.Background(), gridwright.Options{ReadFile: files.ReadFile}, "short.json")
	if err != nil {
		log.Fatal(err)
	}
	rules, diags := variant.Rules(5)
	if rules == nil {
		log.Fatal(diags)
	}
	fmt.Println(rules.Limits.End.Steps[0], "from", variant.Origin(rules.Limits.End.Node).ID)
	fmt.Println(rules.Limits.Money.V, "from", variant.Origin(rules.Limits.Money.Node).ID)
	fmt.Println(rules.Zones().Count(100), "zones")
	// Output:
	// 10 from short
	// 50 from base-game
	// 6 zones
}
