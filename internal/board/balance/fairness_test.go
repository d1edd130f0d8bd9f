package balance

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/board/route"
	"github.com/gridwright/gridwright/internal/board/verdict"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
)

var symmetricGames = flag.Int("symmetric-games", 400, "games for each seed on the symmetric map")

func TestSymmetricMapRaisesNoRegionalFinding(t *testing.T) {
	v, quiet := variantOf(t, wheel()), 0
	for seed := range uint64(20) {
		r := describe(t, v, *symmetricGames, seed+1)
		quiet += count(!slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Region != "" }))
	}
	t.Logf("%d of 20 seeds raised no regional finding", quiet)
	assert.GreaterOrEqual(t, quiet, 19)
}

// riggings lists ways to make a region nearly free.
func riggings() map[string]func(*maps.Map, int) {
	links := func(ends int, cost func(int) int) func(*maps.Map, int) {
		return func(m *maps.Map, region int) {
			for i, c := range m.Connections {
				if count(m.Cities[c.From].Region == region)+count(m.Cities[c.To].Region == region) >= ends {
					m.Connections[i].Cost = cost(c.Cost)
				}
			}
		}
	}
	return map[string]func(*maps.Map, int){
		"free inside":    links(2, func(int) int { return 0 }),
		"one inside":     links(2, func(int) int { return 1 }),
		"a tenth":        links(2, func(cost int) int { return cost / 10 }),
		"one in and out": links(1, func(int) int { return 1 }),
		"houses for one": func(m *maps.Map, region int) {
			for i, city := range m.Cities {
				if city.Region == region {
					m.Cities[i].HouseCosts = []int{1, 2, 3}
				}
			}
		},
	}
}

func TestNearlyFreeRegionIsFlagged(t *testing.T) {
	for _, board := range []struct{ id, region string }{{"germany", "purple"}, {"usa", "cyan"}, {"france", "red"}, {"", "r2"}} {
		for name, rig := range riggings() {
			t.Run(board.id+"/"+name, func(t *testing.T) {
				v := variantOf(t, wheel())
				if board.id != "" {
					v = builtin(t, board.id)
				}
				rig(v.Map, v.Map.RegionIndex(board.region))
				assert.Equal(t, []string{"region-cheap"}, kinds(describe(t, v, 1, 0), board.region), "the graph alone shows it")

				r := describe(t, v, 300, 0)
				found := kinds(r, board.region)
				// Cheap houses only make up for the dear connections of these regions, so play need not favour them.
				if name != "houses for one" {
					assert.True(t, slices.Contains(found, "region-crowded") || slices.Contains(found, "region-strong"), "the games show it: %v", found)
				}
				for _, f := range r.Findings {
					if f.Kind == "region-cheap" {
						assert.Equal(t, board.region, f.Region)
					}
				}
			})
		}
	}
}

func TestDearRegionIsDead(t *testing.T) {
	v := variantOf(t, wheel())
	for i, c := range v.Map.Connections {
		if v.Map.Cities[c.From].Region == 0 || v.Map.Cities[c.To].Region == 0 {
			v.Map.Connections[i].Cost *= 50
		}
	}
	r := describe(t, v, 300, 0)
	assert.Subset(t, kinds(r, "r0"), []string{"region-dear", "region-dead"})
	assert.NotContains(t, kinds(r, "r3"), "region-dead")
}

func TestRemoteCityIsDead(t *testing.T) {
	file := wheel()
	file["cities"] = append(file["cities"].([]object), object{"id": "far", "name": "Far", "region": "r1"})
	file["connections"] = append(file["connections"].([]object), object{"from": "far", "to": "c1-0", "cost": 150})
	r := describe(t, variantOf(t, file), 200, 0)
	require.Equal(t, []string{"city-dead"}, kinds(r, ""))
	assert.Equal(t, []string{"far"}, r.Findings[len(r.Findings)-1].Subjects)
}

// invented returns a study of made-up games on the wheel, in which the first seat mostly takes region 0.
func invented(t *testing.T, seed uint64, games int, strength func(place, region int) float64) *Report {
	rules, _ := engine.CompileFor(variantOf(t, wheel()), 4)
	whole, refused := route.New(rules.Rules().Variant, rules.Players(), nil)
	require.NoError(t, refused)
	s := &study{whole: whole, rules: rules, board: rules.Map(), sums: newSums(rules.Map()), report: &Report{}}
	rng, zone := rand.New(rand.NewPCG(seed, 0)), rules.Rules().Zones().Of([]int{0, 1, 2, 3, 4, 5})
	for range games {
		g, soonest := &game{zone: &zone, rounds: 10}, 0.0
		for place := range 4 {
			region := rng.IntN(6)
			if place == 0 && rng.IntN(10) < 8 {
				region = 0
			}
			g.players[place] = player{start: int16(7*region + rng.IntN(7)), turn: uint8(place + 1), kind: 1}
			if time := rng.ExpFloat64() / strength(place, region); place == 0 || time < soonest {
				g.winner, soonest = uint8(place), time
			}
		}
		s.finished = append(s.finished, g)
	}
	s.rateStarts()
	return s.report
}

func TestRegionIsNotBlamedForTheSeatThatTakesIt(t *testing.T) {
	r := invented(t, 1, 5000, func(place, _ int) float64 { return 1 + 2*float64(count(place == 0)) })
	assert.True(t, r.Seats[0].Win.Flagged)
	assert.InDelta(t, 0.5, r.Seats[0].Win.Value, 0.03)
	assert.Greater(t, r.Regions[0].Win.Low, 0.33, "against a flat quarter it would look strong")
	assert.InDelta(t, r.Regions[0].Win.Value, r.Regions[0].Win.Expected, 0.015)
	for _, region := range r.Regions {
		assert.False(t, region.Win.Flagged, region.ID)
	}
}

func TestOnlyAnEdgeThatIsSureAndLargeIsFlagged(t *testing.T) {
	edge := func(games int, by float64) Rate {
		return invented(t, 2, games, func(_, region int) float64 { return 1 + by*float64(count(region == 3)) }).Regions[3].Win
	}
	assert.True(t, edge(3000, 0.7).Flagged)
	assert.False(t, edge(40, 0.7).Flagged, "large, but unsure")
	slight := edge(60_000, 0.12)
	assert.Less(t, slight.P, 1e-5)
	assert.False(t, slight.Flagged, "sure, but small")
}

func TestLuckAloneSeldomFlagsAnyOfManyStarts(t *testing.T) {
	alarms, uncorrected := 0, 0
	for seed := range uint64(100) {
		r := invented(t, seed, 500, func(int, int) float64 { return 1 })
		rates := slices.Concat(each(r.Seats, func(s Seat) Rate { return s.Win }), each(r.Regions, func(s Region) Rate { return s.Win }), each(r.Cities, func(c City) Rate { return c.Win }))
		alarms += count(slices.ContainsFunc(rates, func(r Rate) bool { return r.Flagged }))
		uncorrected += count(slices.ContainsFunc(rates, func(r Rate) bool { return r.P < 0.05 }))
	}
	assert.LessOrEqual(t, alarms, 3)
	assert.Greater(t, uncorrected, 50, "testing each at 5% would cry wolf in most reports")
}

func TestRegionsAreJudgedOnlyOnTheGamesThatDealThem(t *testing.T) {
	// In a chain, the middle regions are dealt three times as often as the ends.
	file := wheel()
	links := file["connections"].([]object)
	file["connections"] = links[:len(links)-2]
	r := describe(t, variantOf(t, file), 600, 0)
	require.Greater(t, r.Regions[2].Dealt, 2*r.Regions[0].Dealt)
	starts := 0.0
	for _, region := range r.Regions {
		assert.InDelta(t, 0.25, region.FairShare, 1e-9)
		assert.InDelta(t, 0.25, region.Win.Expected, 0.03)
		starts += region.StartShare * float64(region.Dealt)
	}
	assert.InDelta(t, 600, starts, 0.5)
}

func TestStatistics(t *testing.T) {
	assert.Equal(t, Estimate{0.5, 0.2366, 0.7634}, wilson(5, 10))
	assert.Equal(t, Estimate{0, 0, 0.2775}, wilson(0, 10))
	assert.Equal(t, Estimate{0, 0, 1}, wilson(0, 0))
	assert.InDelta(t, 2*11.0/1024, binomialP(9, 10, 5), 1e-9)
	assert.InDelta(t, 2*11.0/1024, binomialP(1, 10, 5), 1e-9)
	assert.InDelta(t, 2*0.75*0.75*0.75*0.75*0.75*0.75*0.75*0.75, binomialP(0, 8, 2), 1e-9)
	assert.Equal(t, 1.0, binomialP(0, 0, 0))
	assert.InDelta(t, 0.05, normalP(-2*z95, 4), 1e-6)
	assert.Equal(t, []bool{false, true, false, true}, holm([]float64{0.04, 0.012, 0.03, 0.016}, 0.05))
	assert.Equal(t, 2.5, verdict.Median([]float64{4, 1, 3, 2}))
	assert.Equal(t, "1,002,003", english.Thousands(1_002_003))
}
