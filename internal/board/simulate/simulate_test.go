package simulate

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

func TestEveryExpansionPlaysOnEveryMapThatItFits(t *testing.T) {
	boards := maps.Builtin().IDs()
	if testing.Short() {
		boards = boards[:2]
	}
	var refused []string
	for _, board := range boards {
		for _, expansion := range maps.BuiltinExpansions().IDs() {
			v, err := content.Variant(board, []string{expansion})
			if err != nil {
				refused = append(refused, board+" "+expansion)
				continue
			}
			// Six games reach the third of a campaign twice.
			out, err := Job{Variant: v, Config: sim.Config{Games: 6, Seed: 2}}.Run(t.Context())
			require.NoError(t, err)
			require.False(t, schema.HasErrors(out.Diagnostics), "%s with %s: %v", board, expansion, out.Diagnostics)
			require.Len(t, out.Runs, 5)
		}
	}
	assert.Subset(t, []string{"japan default-starting-cities"}, refused)
}

func TestLaterGamesOfACampaignStartWithCardsAndReplay(t *testing.T) {
	v, err := content.Variant("germany", []string{"fabled", "robots"})
	require.NoError(t, err)
	with := AskedFor(v)
	job := Job{Variant: v, With: with, Players: []int{4}, Config: sim.Config{Games: 48, Seed: 1, Jobs: 1}}
	rules, _ := engine.CompileFor(v, 4)

	var revealed []int
	for game := range 4 {
		_, text, err := job.Replay(rules, game)
		require.NoError(t, err)
		doc := testkit.Parse(t, string(text))
		_, diags := replay.Play(t.Context(), doc, replay.Options{})
		assert.Empty(t, diags)
		revealed = append(revealed, len(doc.Root.Get("revealed").List()))
	}
	assert.IsIncreasing(t, revealed[:3])
	assert.Equal(t, []int{0, 0}, []int{revealed[0], revealed[3]})

	alone, err := job.Run(t.Context())
	require.NoError(t, err)
	job.Config.Jobs = 4
	together, err := job.Run(t.Context())
	require.NoError(t, err)
	assert.Equal(t, alone, together)
}

func TestACampaignNeverOutgrowsItsFile(t *testing.T) {
	games := strings.Repeat(`{"players": 4},`, 999)
	c, err := OpenCampaign(testkit.Parse(t, `{"kind": "campaign", "version": 1, "id": "long", "map": "germany", "with": ["fabled"], "games": [`+games+`]}`))
	require.NoError(t, err)
	require.NoError(t, c.Play(t.Context(), Job{}, 4))
	assert.ErrorContains(t, c.Play(t.Context(), Job{}, 4), "holds 1000 games")
	assert.Empty(t, c.Doc.Check())
}
