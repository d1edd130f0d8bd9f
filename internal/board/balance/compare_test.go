package balance

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/maps"
)

func compared(t *testing.T, a, b *maps.Variant, games int) *Comparison {
	t.Helper()
	c, err := Compare(t.Context(), a, b, Options{Games: games, PublishedGames: NoPublished})
	require.NoError(t, err)
	return c
}

func (c *Comparison) difference(id string) Difference {
	return c.Differences[slices.IndexFunc(c.Differences, func(d Difference) bool { return d.ID == id })]
}

func TestMapAgainstItselfShowsNoDifference(t *testing.T) {
	c := compared(t, builtin(t, "germany"), builtin(t, "germany"), 300)
	assert.Greater(t, len(c.Differences), 80)
	for _, d := range c.Differences {
		assert.Equal(t, Same, d.Verdict, d.ID)
	}
	assert.Empty(t, c.Findings)
}

func TestOtherLuckIsNoise(t *testing.T) {
	v, alarms := builtin(t, "france"), 0
	var last *study
	for seed := range uint64(13) {
		s, err := newStudy(t.Context(), v, Options{Players: 4, Games: 400, Seed: seed, ownStarts: true}, nil)
		require.NoError(t, err)
		if last != nil {
			c, err := compare(t.Context(), last, s)
			require.NoError(t, err)
			assert.Equal(t, Noise, c.difference("rounds").Verdict)
			alarms += count(slices.ContainsFunc(c.Differences, func(d Difference) bool { return d.Verdict == Real || d.Verdict == Small }))
		}
		last = s
	}
	assert.LessOrEqual(t, alarms, 1)
}

func TestRealChangesAreFound(t *testing.T) {
	c := compared(t, builtin(t, "germany"), germanyWith(t, object{"limits": object{"end": 13}}), 400)
	rounds := c.difference("rounds")
	assert.Equal(t, Real, rounds.Verdict)
	assert.Less(t, rounds.Change.High, -0.5)
	assert.Contains(t, c.Findings[0].Message, ": down from", "a shorter game has less of everything")
	assert.Equal(t, Same, c.difference("link-cost").Verdict)
}

func TestPairingSharpensASmallChange(t *testing.T) {
	b := builtin(t, "germany")
	b.Map.Connections[0].Cost++
	c := compared(t, builtin(t, "germany"), b, 600)
	change, alone := c.difference("rounds").Change, c.A.Figure("rounds")
	assert.Positive(t, change.High-change.Low)
	assert.Less(t, change.High-change.Low, alone.High-alone.Low, "two separate samples would be wider than one")
	assert.Equal(t, Exact, c.difference("link-cost").Verdict)
	assert.Empty(t, c.Findings)
}

func TestAnUnprovenNetworkIsNeverCalledExact(t *testing.T) {
	c := compared(t, builtin(t, "germany"), builtin(t, "germany"), 5)
	c.B.Regions[0].Network.Proven, c.B.Zones[3].Network.Proven = false, false
	c.B.Figures, c.Differences = c.B.boardFigures(), nil
	c.compareBoards()
	ids := each(c.Differences, func(d Difference) string { return d.ID })
	assert.Contains(t, ids, "region-network/"+c.B.Regions[1].ID)
	for _, id := range []string{"region-network/" + c.B.Regions[0].ID, "cheapest-region", "dearest-zone"} {
		assert.NotContains(t, ids, id)
	}
}
