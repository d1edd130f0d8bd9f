package maps_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/maps"
)

func TestAnExpansionLeavesOtherPlayerCountsAlone(t *testing.T) {
	e, diags := maps.Loader{}.DecodeExpansion(testkit.Parse(t, `{"kind": "expansion", "version": 1, "id": "x", "rules": {
		"limits": {"end": {"byPlayers": {"3-4": 10}}, "money": {"byPlayers": {"6": 70}}},
		"markets": {"main": {"oil": {"refill": {"2": 9}}}}}}`))
	require.Empty(t, diags)
	for id, end := range map[string]string{
		"bremen":  `{"2": 13, "3-4": 10, "5": 12, "6": 11}`,
		"germany": `{"2": 18, "3-4": 10, "5": 15, "6": 14}`,
	} {
		m, _ := maps.Decode(maps.Builtin().Get(id))
		plain, _ := m.With()
		v, diags := m.With(e)
		require.Empty(t, diags)
		at := func(v *maps.Variant, pointer string) string {
			text, _ := v.Tree.Find(pointer).MarshalJSON()
			return string(text)
		}
		assert.JSONEq(t, end, at(v, "/limits/end/byPlayers"))
		assert.JSONEq(t, `{"2": 50, "3": 50, "4": 50, "5": 50, "6": 70}`, at(v, "/limits/money/byPlayers"))
		assert.Equal(t, "9", at(v, "/markets/main/oil/refill/2"))
		assert.Equal(t, at(plain, "/markets/main/oil/refill/5"), at(v, "/markets/main/oil/refill/5"))
	}
}
