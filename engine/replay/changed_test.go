package replay_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
)

func TestAReplayThatNoLongerFitsSaysWhatChanged(t *testing.T) {
	mapWith := func(more string) string {
		return `{"kind": "map", "version": 1, "id": "m", "extends": "usa"` + more + "}"
	}
	rules := gametest.Compile(t, testkit.Parse(t, mapWith("")), 3)
	text, err := sim.Record(rules, sim.Config{Seed: 1}, 0, replay.Header{ID: "g", Map: "m.json"})
	require.NoError(t, err)
	says := func(game, more string) string {
		variant := gametest.Variant(t, testkit.Parse(t, mapWith(more)))
		_, diags := replay.Play(t.Context(), testkit.Parse(t, game), replay.Options{Variant: variant})
		if len(diags) == 0 {
			return ""
		}
		return diags[0].Message
	}
	const poorer, cosmetic = `, "rules": {"limits": {"money": 49}}`, `, "name": "New", "cities": [{"id": "miami", "x": 3}]`
	game := string(text)
	assert.Contains(t, says(game, poorer), "the map has changed since this game was recorded, in its rules")
	assert.Empty(t, says(game, `, "rules": {"limits": {"houses": 23}}`), "a change that the game does not meet")

	edited := strings.Replace(game, `"step": 1`, `"step": 2`, 1)
	assert.Equal(t, "after round 1, the Step is 1, not 2", says(edited, cosmetic))

	unmarked := regexp.MustCompile(`"fingerprint": "[^"]*",`).ReplaceAllString(game, "")
	assert.Contains(t, says(unmarked, poorer), "unless the replay was edited, the map has changed")
}

func TestGamesFromBeforeACorrectionSayWhatItWas(t *testing.T) {
	for name, correction := range map[string]string{"middle-east": "the ban on garbage", "plants-1-mixed": "plants 1, 2 and 16"} {
		data, err := os.ReadFile("testdata/outdated/" + name + ".json")
		require.NoError(t, err)
		_, diags := replay.Play(t.Context(), testkit.Parse(t, string(data)), replay.Options{})
		require.NotEmpty(t, diags, name)
		assert.Contains(t, diags[0].Message, "the map has changed since this game was recorded: "+correction)
	}
}
