package engine_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
)

func deal(t *testing.T, rs *engine.Ruleset, seed uint64) (*engine.State, *engine.Record) {
	t.Helper()
	record := new(engine.Record)
	s, err := rs.NewGame(engine.Setup{Seed: seed, Record: record})
	require.NoError(t, err)
	return s, record
}

func countBack(rs *engine.Ruleset, cards []engine.PlantID, back string) int {
	return len(slices.DeleteFunc(slices.Clone(cards), func(id engine.PlantID) bool { return id == rs.StepCard() || rs.Plant(id).Card.Back != back }))
}

func TestBaseDeal(t *testing.T) {
	for players, removed := range map[int][2]int{2: {1, 5}, 3: {2, 6}, 4: {1, 3}, 5: {0, 0}, 6: {0, 0}} {
		rs := gametest.Builtin(t, "germany", players)
		firsts := map[int]bool{}
		for seed := range uint64(60) {
			_, dealt := deal(t, rs, seed)
			require.Equal(t, 8, countBack(rs, dealt.Market, "plug"))
			require.Equal(t, 1, countBack(rs, dealt.Stack[:1], "plug"))
			require.Equal(t, [2]int{5 - removed[0], 29 - removed[1]}, [2]int{countBack(rs, dealt.Stack, "plug"), countBack(rs, dealt.Stack, "socket")})
			require.Equal(t, rs.StepCard(), dealt.Stack[len(dealt.Stack)-1])
			firsts[dealt.Order[0]] = true
		}
		assert.Len(t, firsts, players, "anyone can be first")
	}
}

func TestMixedDecksShowEachNumberOnce(t *testing.T) {
	for with, numbers := range map[string]int{"plants-1-mixed": 39, "plants-2-mixed": 42} {
		rs := gametest.Builtin(t, "germany", 3, with)
		for seed := range uint64(few(20)) {
			s, dealt := deal(t, rs, seed)
			inPlay := map[int]bool{}
			for _, id := range slices.Concat(dealt.Market, dealt.Stack[:len(dealt.Stack)-1]) {
				inPlay[rs.Plant(id).Number] = true
			}
			assert.Len(t, inPlay, numbers-7, "seven pairs are removed")

			shown := map[int]engine.PlantID{}
			require.NoError(t, playRandomly(s, seed, func() bool {
				for _, id := range s.Market() {
					if first, seen := shown[rs.Plant(id).Number]; seen && first != id {
						t.Fatalf("%s, seed %d: two plants numbered %d", with, seed, rs.Plant(id).Number)
					}
					shown[rs.Plant(id).Number] = id
				}
				return false
			}))
		}
	}
}

func TestBigDeckZoneIsCountedInCities(t *testing.T) {
	for players, cities := range map[int]int{2: 24, 4: 32, 5: 40, 6: 42} {
		s, _ := deal(t, gametest.Builtin(t, "usa", players, "plants-1-big"), 1)
		assert.Len(t, s.Zone().Cities, cities)
		for _, city := range s.Zone().Cities {
			assert.NotEqual(t, engine.None, s.RouteCost(s.Zone().Cities[0], city))
		}
	}
}

func TestAZoneThatStrandsACityIsNotDealt(t *testing.T) {
	rs := gametest.Builtin(t, "italy", 3)
	zones, stranding := rs.Rules().Zones(), 0
	for zone := range zones.All() {
		if !zones.Whole(zone) {
			stranding++
		}
	}
	require.Positive(t, stranding)
	for seed := range uint64(200) {
		s, _ := deal(t, rs, seed)
		require.True(t, zones.Whole(s.Zone()))
	}
}
