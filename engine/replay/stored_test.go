package replay_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
)

var recordMissing = flag.Bool("record", false, "store a game in testdata for each built-in map that has none")

// The stored games hold the rules still: one that stops replaying means that
// the rules or the format have changed. So -record never replaces a game.
func TestEveryBuiltInMapHasAStoredGameThatReplays(t *testing.T) {
	for _, id := range maps.Builtin().IDs() {
		t.Run(id, func(t *testing.T) {
			pattern := filepath.Join("testdata", id+"-[2-6].json")
			paths, _ := filepath.Glob(pattern)
			if len(paths) == 0 && *recordMissing {
				paths = []string{storeGame(t, id)}
			}
			require.NotEmpty(t, paths, "record one with: go test ./engine/replay -run StoredGame -record")
			for _, path := range paths {
				data, err := os.ReadFile(path)
				require.NoError(t, err)
				doc := testkit.Parse(t, string(data))
				assert.Equal(t, id, doc.Root.Get("map").Str(), path)
				game, diags := replay.Play(t.Context(), doc, replay.Options{})
				require.Empty(t, diags, path)
				assert.True(t, game.Over(), path)
			}
		})
	}
}

// storeGame saves a game of a map and returns its path.
func storeGame(t *testing.T, id string) string {
	rules, config := mostTellingGame(t, id)
	name := fmt.Sprint(id, "-", rules.Players())
	header := replay.Header{ID: name, Map: id, Description: "Played by bots, and kept so that a change of the rules shows."}
	text, err := sim.Record(rules, config, 0, header)
	require.NoError(t, err)

	var compact bytes.Buffer
	require.NoError(t, json.Compact(&compact, text))
	// A line for each round keeps the file small, and a fault's line still tells its round.
	lines := regexp.MustCompile(`"map"|"stack"|"draws"|"rounds"|\{"moves"|"result"`).ReplaceAllString(compact.String(), "\n$0")
	path := filepath.Join("testdata", name+".json")
	require.NoError(t, os.WriteFile(path, []byte(lines+"\n"), 0o644))
	return path
}

// mostTellingGame picks, among some games, the first in which the most special rules have an effect.
func mostTellingGame(t *testing.T, id string) (best *engine.Ruleset, config sim.Config) {
	most := -1
	for i := range 5 {
		// The first count differs between maps, so that ties do not all fall to one.
		rules := gametest.Builtin(t, id, 2+(i+len(id))%5)
		for seed := range uint64(20) {
			c := sim.Config{Games: 1, Seed: seed, Bots: []string{bots.Strong, bots.Greedy}}
			result, err := sim.Run(t.Context(), rules, c)
			require.NoError(t, err)
			fired := 0
			for _, m := range result.Mechanics {
				fired += m.Games
			}
			if fired > most {
				best, config, most = rules, c, fired
			}
		}
	}
	return best, config
}
