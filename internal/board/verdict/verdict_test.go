package verdict

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
)

func germanyWith(t *testing.T, rules string) *maps.Variant {
	t.Helper()
	return gametest.Variant(t, gametest.Extending(t, "germany", rules))
}

// repriced is Germany with a new cost for each connection, given how many of its ends lie in a region.
func repriced(t *testing.T, region string, cost func(ends, old int) int) *maps.Variant {
	t.Helper()
	v := germanyWith(t, "{}")
	inside := citiesIn(v.Map, v.Map.RegionIndex(region))
	for i, c := range v.Map.Connections {
		v.Map.Connections[i].Cost = cost(oneIf(slices.Contains(inside, c.From))+oneIf(slices.Contains(inside, c.To)), c.Cost)
	}
	return v
}

func judge(t *testing.T, v *maps.Variant, players int, o Options) *Judgement {
	t.Helper()
	j, err := Judge(t.Context(), v, players, o)
	require.NoError(t, err)
	return j
}

func named(flaws []Flaw) []string {
	var names []string
	for _, f := range flaws {
		names = append(names, f.Kind()+" "+f.ID)
	}
	return names
}

func TestFlawsOfTheBoardAreFoundInEveryRegion(t *testing.T) {
	for kind, cost := range map[string]func(ends, old int) int{
		"region-cheap": func(ends, old int) int { return max(1, old*oneIf(ends < 2)) },
		"region-dear":  func(ends, old int) int { return old + (2*old+8)*oneIf(ends > 0) },
		"walled-off":   func(ends, old int) int { return old + 30*oneIf(ends == 1) },
	} {
		for _, region := range germanyWith(t, "{}").Map.Regions {
			flaws, err := JudgeBoard(repriced(t, region.ID, cost), 4, Options{})
			require.NoError(t, err)
			assert.Contains(t, named(flaws), kind+" "+region.ID)
		}
	}
}

func TestBottleneckCountsOnlyWhereItShutsPlayersIn(t *testing.T) {
	for rules, want := range map[string]int{"{}": 1, `{"building": {"routeCap": 20}}`: 0} {
		v := germanyWith(t, rules)
		board := v.Map
		north := slices.Concat(citiesIn(board, board.RegionIndex("green")), citiesIn(board, board.RegionIndex("brown")))
		gate := board.CityIndex("kassel")
		board.Connections = slices.DeleteFunc(board.Connections, func(c maps.Connection) bool {
			return slices.Contains(north, c.From) != slices.Contains(north, c.To) && c.From != gate && c.To != gate
		})
		flaws, err := JudgeBoard(v, 4, Options{})
		require.NoError(t, err)
		gates := slices.DeleteFunc(flaws, func(f Flaw) bool { return f.Gauge != Gate })
		require.Len(t, gates, want, rules)
		for _, f := range gates {
			assert.Equal(t, "The board has a bottleneck at Kassel", f.Message()[:36])
			assert.InDelta(t, 14.0/42, f.Value, 1e-9)
		}
	}
}

func TestFlawsOfPlayHoldUnderBothBots(t *testing.T) {
	for want, rules := range map[string]string{
		"seat 1":         `{"triggers": {"gift": {"on": "setup", "do": [{"action": "pay", "who": "first", "amount": 60}]}}}`,
		"game-short ":    `{"limits": {"end": 9}}`,
		"fuel-dear coal": `{"prices": {"tax": {"of": "fuel", "add": 6}}}`,
	} {
		j := judge(t, germanyWith(t, rules), 4, Options{Games: 1200, Seed: 1})
		assert.Equal(t, Flawed, j.Verdict, want)
		i := slices.Index(named(j.Warnings()), want)
		require.GreaterOrEqual(t, i, 0, "%s among %v", want, named(j.Flaws))
		assert.Equal(t, []string{"greedy", "strong"}, j.Warnings()[i].Bots)
	}
}

func TestOneBotAloneMakesANote(t *testing.T) {
	v := germanyWith(t, `{"limits": {"end": 9}}`)
	y := yardstickFor(v.Map, 4)
	y[0].Spans = map[string][2]float64{"strong/rounds": {2, 2}}
	tr, err := newTrial(v, 4, Options{Games: 1200})
	require.NoError(t, err)
	j := &Judgement{Players: 4, Starts: map[string][]Reading{}}
	require.NoError(t, j.hear(t.Context(), tr, y))
	i := slices.Index(named(j.Flaws), "game-short ")
	require.GreaterOrEqual(t, i, 0)
	assert.Equal(t, "the bot: only greedy shows it", j.Flaws[i].DependsOn)
}

func TestSoundNeedsEnoughGames(t *testing.T) {
	v := gametest.Variant(t, maps.Builtin().Get("germany"))
	assert.Equal(t, Unsure, judge(t, v, 4, Options{Games: 100}).Verdict)
	j := judge(t, v, 4, Options{Games: 2000, Quick: true})
	assert.Equal(t, Sound, j.Verdict)
	assert.Equal(t, 23, j.Against, "a built-in map is not its own yardstick")
	assert.Len(t, yardstickFor(germanyWith(t, "{}").Map, 4), 24)
}

func TestARegionMayBeDearOnPurpose(t *testing.T) {
	v := repriced(t, "brown", func(ends, old int) int { return old + 30*oneIf(ends > 0) })
	for dear, want := range map[string]bool{"brown": true, "red": false} {
		flaws, err := JudgeBoard(v, 4, Options{Dear: []string{dear}})
		require.NoError(t, err)
		require.NotEmpty(t, flaws)
		for _, f := range flaws {
			assert.Equal(t, want, f.DependsOn != "", f.Message())
		}
	}
	flaws, err := JudgeBoard(v, 3, Options{Zone: []string{"purple", "cyan", "red"}})
	require.NoError(t, err)
	assert.Empty(t, flaws, "brown is not in play")
}

// regionWins counts the starts and wins of each region.
type regionWins struct {
	home         [engine.MaxPlayers]int
	starts, wins [6]float64
}

func (*regionWins) Start(int, *engine.State, []sim.Player) {}

func (w *regionWins) Move(s *engine.State, m engine.Move) {
	if m.Kind == engine.MoveBuild && s.Cities(s.Turn()) == 0 {
		w.home[s.Turn()] = s.Ruleset().Map().Cities[m.City()].Region
		w.starts[w.home[s.Turn()]]++
	}
}

func (w *regionWins) End(s *engine.State) { w.wins[w.home[s.Winner()]]++ }

func TestLearningEvensOutTheStarts(t *testing.T) {
	v := gametest.Variant(t, maps.Builtin().Get("usa"))
	rules, _ := engine.CompileFor(v, 4)
	unevenness := func(seat func(sim.Lineup) sim.Lineup) float64 {
		const games = 2000
		var w regionWins
		_, err := sim.Run(t.Context(), rules, sim.Config{
			Games: games, Jobs: 1, Watch: func() sim.Watcher { return &w },
			Lineup: func() (sim.Lineup, error) {
				lineup, err := sim.Rotation(nil, 4)
				return seat(lineup), err
			},
		})
		require.NoError(t, err)
		lost := 0.0
		for region, starts := range w.starts {
			lost += math.Abs(w.wins[region] - starts/4)
		}
		return lost / games
	}
	habits, err := Learn(t.Context(), v, 4, Options{Games: 4000})
	require.NoError(t, err)
	assert.Less(t, unevenness(habits.Seat), 0.6*unevenness(func(own sim.Lineup) sim.Lineup { return own }))
}
