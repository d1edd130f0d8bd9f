package balancetext

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
)

func run(t *testing.T, v *maps.Variant, games, players int) Report {
	t.Helper()
	r, err := balance.Run(t.Context(), v, balance.Options{Games: games, Players: players, PublishedGames: balance.NoPublished})
	require.NoError(t, err)
	return Report{r}
}

func TestEveryBuiltinMapIsWorded(t *testing.T) {
	for i, id := range maps.Builtin().IDs() {
		v := gametest.Variant(t, maps.Builtin().Get(id))
		counts := v.PlayerCounts()
		assert.NotContains(t, run(t, v, 1+i%3*10, counts[i%len(counts)]).Text(false), "NaN", id)
	}
}

func TestComparisonSaysWhatChanged(t *testing.T) {
	germany := gametest.Variant(t, maps.Builtin().Get("germany"))
	against := func(other *maps.Variant) string {
		c, err := balance.Compare(t.Context(), germany, other, balance.Options{Games: 100, PublishedGames: balance.NoPublished})
		require.NoError(t, err)
		return Comparison{c}.Text(false)
	}
	assert.Contains(t, against(germany), "No difference")
	shorter := testkit.Parse(t, `{"kind": "map", "version": 1, "id": "short", "name": "Short", "extends": "germany",
		"rules": {"limits": {"end": 13}}}`)
	assert.Regexp(t, `(?m)^Rounds in a game .* more than noise +< down$`, against(gametest.Variant(t, shorter)))
}

func TestARegionThatWasNeverDealtShowsNoShares(t *testing.T) {
	r := run(t, gametest.Variant(t, maps.Builtin().Get("germany")), 1, 0)
	starts, networks, undealt := r.RegionTable(), r.RegionNetworkTable(), 0
	for i, region := range r.Regions {
		if region.Dealt == 0 {
			undealt++
		}
		assert.Equal(t, region.Dealt == 0, starts.Rows[i].Cells[5] == absent, "first houses in %s", region.ID)
		assert.Equal(t, region.Dealt == 0, networks.Rows[i].Cells[5] == absent, "cities left empty in %s", region.ID)
	}
	assert.Equal(t, 2, undealt)
}
