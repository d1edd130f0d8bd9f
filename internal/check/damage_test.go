package check

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

var damaged = flag.Int("damaged", 150, "how many damaged documents to check")

// values returns every value beneath n, but only a few items of a long list, so
// that rules are picked as often as cities.
func values(n *schema.Node, rng *rand.Rand) (all []*schema.Node) {
	const mostItems = 4
	for _, m := range n.Entries() {
		all = append(append(all, m.Value), values(m.Value, rng)...)
	}
	for _, i := range rng.Perm(len(n.List()))[:min(len(n.List()), mostItems)] {
		all = append(append(all, n.At(i)), values(n.At(i), rng)...)
	}
	return all
}

// damage deletes one value, or replaces it with an extreme or with another of the document.
func damage(doc *schema.Document, rng *rand.Rand) (*schema.Document, error) {
	extremes := strings.Fields(`0 0 1 2 6 -1 0.5 100 10000 null true "" "all" [] {}`)
	all := values(doc.Root, rng)
	pointer := all[rng.IntN(len(all))].Pointer()
	switch rng.IntN(4) {
	case 0:
		return doc.Remove(pointer)
	case 1:
		return doc.Set(pointer, all[rng.IntN(len(all))])
	}
	return doc.Set(pointer, json.RawMessage(extremes[rng.IntN(len(extremes))]))
}

// Whatever is done to a file, each finding has a page, a hint and a place in that
// file, and what passes validation can be played without breaking the engine.
func TestDamagedContent(t *testing.T) {
	ids := append(content.BuiltinIDs("map", "expansion"), content.BuiltinIDs("level")[0])
	o := Options{Jobs: 1, Play: true, Games: sim.Config{Games: 1, Seed: 1}}
	var played, refused int
	for seed := range *damaged {
		rng := rand.New(rand.NewPCG(uint64(seed), 9))
		doc, _ := schema.Parse("damaged.json", content.Builtin(ids[seed%len(ids)]).Bytes())
		for range 1 + rng.IntN(2) {
			var err error
			doc, err = damage(doc, rng)
			require.NoError(t, err)
		}
		var file File
		require.NotPanics(t, func() { file = o.document(t.Context(), doc, &share{tally: &tally{}}) }, "seed %d", seed)
		for _, d := range file.Diagnostics {
			_, known := validate.Lookup(d.Rule)
			require.True(t, known && d.Rule != "broken-invariant" && d.Hint != "" && d.File == doc.Name && d.Line > 0, "seed %d: %v", seed, d)
		}
		played, refused = played+min(len(file.Runs), 1), refused+min(len(file.Diagnostics), 1)
	}
	require.Greater(t, min(played, refused), *damaged/10)
}
