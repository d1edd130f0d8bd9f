package simulate

import (
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// AskedFor returns a variant's expansions, but for those that the map always uses.
func AskedFor(v *maps.Variant) (docs []*schema.Document) {
	for _, e := range v.Expansions {
		if !slices.ContainsFunc(v.Map.Expansions, func(own *maps.Expansion) bool { return own.ID == e.ID }) {
			docs = append(docs, e.Doc)
		}
	}
	return docs
}

// PlayerCounts returns the player count that was asked for or, for 0, each one
// that the map allows and that has some number of seats.
func PlayerCounts(v *maps.Variant, asked, seats int) ([]int, error) {
	counts := v.PlayerCounts()
	if asked != 0 && !slices.Contains(counts, asked) {
		return nil, fmt.Errorf("%s is not for %d players; its player counts are %v", v.Map.ID, asked, counts)
	}
	if asked != 0 {
		counts = []int{asked}
	}
	roomy := slices.DeleteFunc(slices.Clone(counts), func(n int) bool { return n < seats })
	if len(roomy) == 0 {
		return nil, fmt.Errorf("%d bots do not fit in a game of %d players", seats, slices.Max(append(counts, 0)))
	}
	return roomy, nil
}
