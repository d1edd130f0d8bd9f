package verdict

import (
	"cmp"
	_ "embed" // for the published ranges
	"encoding/json"
	"slices"
	"sync"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// publishedJSON is written by "make ranges".
//
//go:embed published.json
var publishedJSON []byte

// record is what one published map shows at one player count.
type record struct {
	Map     string `json:"map"`
	Name    string `json:"name"`
	Players int    `json:"players"`
	// Digest stands for a few games, and changes if the map, the engine, the bots or the gauges do.
	Digest string `json:"digest"`
	// Spans holds the least and the most of each gauge's readings, by [spanKey].
	Spans map[string][2]float64 `json:"spans"`
}

var published = sync.OnceValue(func() []record {
	var records []record
	if err := json.Unmarshal(publishedJSON, &records); err != nil {
		panic(err) // tests read the embedded file
	}
	return records
})

// spanKey names a gauge under a bot, which is empty for the board's. Each fuel has a range of its own.
func spanKey(bot string, s Subject) string {
	key := s.Gauge.String()
	if s.Gauge == FuelPrice {
		key += "/" + s.ID
	}
	if bot == "" {
		return key
	}
	return bot + "/" + key
}

// yardstick is the records that a map is judged against.
type yardstick []record

// yardstickFor leaves out a built-in map's own record, or it could never be found wanting.
func yardstickFor(board *maps.Map, players int) yardstick {
	builtin := maps.Builtin().Get(board.ID)
	own := builtin != nil && builtin.Name == board.Doc.Name
	return slices.DeleteFunc(slices.Clone(published()), func(r record) bool {
		return r.Players != players || own && r.Map == board.ID
	})
}

// Bound is how far the published maps go, on one side of a gauge.
type Bound struct {
	// Edge is the most extreme value, which is that of EdgeMap. A flaw begins at Limit, a margin beyond it.
	Edge, Limit float64
	EdgeMap     string
	// Aim is a value that a sixth of the published maps go beyond.
	Aim float64
}

// bound returns false if the side is no flaw, or too few published maps have the gauge.
func (y yardstick) bound(bot string, s Subject, high bool) (Bound, bool) {
	const fewestMaps = 5
	key, end := spanKey(bot, s), oneIf(high)
	holders := slices.DeleteFunc(slices.Clone(y), func(r record) bool {
		_, has := r.Spans[key]
		return !has
	})
	if len(holders) < fewestMaps || s.Gauge.side(high).kind == "" {
		return Bound{}, false
	}
	slices.SortStableFunc(holders, func(a, b record) int { return cmp.Compare(a.Spans[key][end], b.Spans[key][end]) })
	if high {
		slices.Reverse(holders)
	}
	edge := holders[0].Spans[key][end]
	return Bound{
		Edge: edge, EdgeMap: holders[0].Name, Limit: s.Gauge.side(high).limit(edge, high),
		Aim: holders[len(holders)/6].Spans[key][end],
	}, true
}

// PublishedMaps returns the built-in maps for a player count, less those that
// are tied to another edition's rules and repeat a board.
func PublishedMaps(players int) ([]*maps.Variant, error) {
	var list []*maps.Variant
	for _, id := range maps.Builtin().IDs() {
		// Not by reference, which a file of the same name would take over.
		m, diags := maps.Decode(maps.Builtin().Get(id))
		if slices.ContainsFunc(m.Expansions, func(e *maps.Expansion) bool { return e.Layer == maps.LayerEdition }) {
			continue
		}
		v, more := m.With()
		if err := schema.Refuse(append(diags, more...)); err != nil {
			return nil, err
		}
		if slices.Contains(v.PlayerCounts(), players) {
			list = append(list, v)
		}
	}
	return list, nil
}
