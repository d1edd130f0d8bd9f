package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
)

func finished(t *testing.T, rs *engine.Ruleset, seed uint64) engine.Snapshot {
	t.Helper()
	s, err := rs.NewGame(engine.Setup{Seed: seed})
	require.NoError(t, err)
	require.NoError(t, playRandomly(s, seed, nil))
	return s.Snapshot()
}

func TestAGameDoesNotDependOnTheMapsIDOrName(t *testing.T) {
	for _, id := range maps.Builtin().IDs() {
		doc := maps.Builtin().Get(id)
		text := strings.Replace(doc.Text(), `"id": "`+id+`"`, `"id": "renamed"`, 1)
		renamed, diags := compileDoc(t, testkit.Parse(t, strings.Replace(text, `"name": "`, `"name": "New `, 1)), 2)
		require.Empty(t, diags)
		assert.Equal(t, finished(t, gametest.Builtin(t, id, 2), 7), finished(t, renamed, 7), id)
	}
	assert.NotEqual(t, finished(t, gametest.Builtin(t, "usa", 4), 1), finished(t, gametest.Builtin(t, "usa", 4), 2))
}

func TestACopyPlaysOnAloneAndAlike(t *testing.T) {
	s, _ := gametest.Builtin(t, "manhattan", 2).NewGame(engine.Setup{Seed: 3})
	require.NoError(t, playRandomly(s, 3, func() bool { return s.Round() == 5 }))
	before, clone := s.Snapshot(), s.Clone()
	require.NoError(t, playRandomly(clone, 4, nil))
	assert.Equal(t, before, s.Snapshot())
	require.NoError(t, playRandomly(s, 4, nil))
	assert.Equal(t, clone.Snapshot(), s.Snapshot())
}

func TestPlayingAllocatesNothing(t *testing.T) {
	var s, guess engine.State
	moves := make([]engine.Move, 0, 256)
	for i, id := range maps.Builtin().IDs() {
		rs := gametest.Builtin(t, id, 2+i%5, [][]string{nil, {"fabled"}, {"plants-2-mixed"}}[i%3]...)
		allocations := testing.AllocsPerRun(4, func() {
			_ = s.Reset(rs, engine.Setup{Seed: 1})
			guess.CopyFrom(&s)
			guess.Reshuffle(1)
			for rng := engine.Rand(1); !s.Over() && s.CheckInvariants() == nil; {
				s.BestRuns(s.Turn(), moves[:0])
				moves = s.LegalMoves(moves[:0])
				_ = s.Apply(moves[rng.IntN(len(moves))])
			}
			s.Winner()
		})
		assert.Zero(t, allocations, id)
		assert.NotEqual(t, engine.None, s.Winner(), id)
	}
}

// Moves that are not listed must be refused, and listed ones must survive their text form.
func TestLegalMovesAreExactlyTheListedOnes(t *testing.T) {
	for i, id := range []string{"japan", "korea", "australia", "india", "uk-ireland", "south-africa"} {
		rs := gametest.Builtin(t, id, 2+i%3, "plants-2-mixed")
		s, _ := rs.NewGame(engine.Setup{Seed: 5})
		others := []engine.Move{engine.Pass(), engine.Sell(), {Kind: 99}, engine.Buy(9, 9), engine.Build(-1), engine.Run(200, engine.Tokens{}), engine.Offer(200, 1)}
		for city := range rs.Map().Cities {
			others = append(others, engine.Build(city), engine.Place(city), engine.Mark(city))
		}
		for n := range (engine.Storage + 1) * rs.Fuels() {
			others = append(others, engine.Buy(n/rs.Fuels(), n%rs.Fuels()))
		}
		require.NoError(t, playRandomly(s, 5, func() bool {
			listed := s.LegalMoves(nil)
			for _, move := range others {
				if s.Legal(move) != slices.Contains(listed, move) {
					t.Fatalf("%s: %s", id, s.FormatMove(move))
				}
			}
			if seat, move, err := s.ParseMove(s.FormatMove(listed[0])); err != nil || seat != s.Turn() || move != listed[0] {
				t.Fatalf("%s: %s: %v", id, s.FormatMove(listed[0]), err)
			}
			return s.Round() > 12
		}))
	}
}

// The quick ways to a building cost must agree with what is charged, and with each other.
func TestCheapestBuildsAgreeWithTheCostOfEachCity(t *testing.T) {
	for i, id := range []string{"germany", "japan", "uk-ireland", "manhattan", "australia", "bremen", "usa", "south-africa"} {
		rs := gametest.Builtin(t, id, 2+i%5, []string{"fabled", "plants-1-new", "plants-2-new", "default-starting-cities"}[i%4])
		s, _ := rs.NewGame(engine.Setup{Seed: 9, Seats: []engine.Seat{{HouseCost: 10, FirstHouseFree: true}}})
		require.NoError(t, playRandomly(s, 9, func() bool {
			if s.Decision() != engine.DecideBuild {
				return false
			}
			seat, byCost := s.Turn(), map[int][]engine.Move{}
			least := engine.None
			for _, city := range s.Zone().Cities {
				for move, cost := range map[engine.Move]int{engine.Build(city): s.BuildCost(seat, city), engine.Start(city): s.StartCost(seat, city)} {
					byCost[cost] = append(byCost[cost], move)
					if cost != engine.None && (least == engine.None || cost < least) {
						least = cost
					}
				}
			}
			delete(byCost, engine.None)
			var moves []engine.Move
			var cost int
			for _, most := range []int{least, 1000, 1 << 20} {
				moves, cost = s.CheapestBuilds(seat, most, nil)
				require.Equal(t, least, cost, id)
				require.ElementsMatch(t, byCost[least], moves, id)
			}
			tooDear, none := s.CheapestBuilds(seat, least-1, nil)
			require.Empty(t, tooDear, id)
			require.Equal(t, engine.None, none, id)
			if after := s.Clone(); len(moves) > 0 && after.Apply(moves[0]) == nil {
				require.Equal(t, cost, s.Money(seat)-after.Money(seat), id)
			}
			return false
		}))
	}
}

func TestParseMoveSaysWhatIsWrong(t *testing.T) {
	g := scene{market: "base/3", stack: "step3"}.start(t, gametest.Builtin(t, "germany", 3, "plants-1-big"))
	for text, want := range map[string]string{
		"": "not a player", "4 pass": "numbered 1 to 3", "1 bulid essen": `did you mean "build"`, "1 build esen": `did you mean "essen"`,
		"1 offer 3": "PLAYER offer PLANT BID", "1 bid -1": "not an amount", "1 offer 2 2": `no plant "2"`, "1 pass now": "PLAYER pass",
		"1 offer 46 46": "base/46 or set-1/46", "1 run 3 wood": `no fuel "wood"`, "1 buy coal west": `no market "west"`,
	} {
		_, _, err := g.ParseMove(text)
		assert.ErrorContains(t, err, want, text)
	}
	assert.Equal(t, engine.Build(g.city("essen")), g.parse(" 1\tbuild\u00a0 essen "))
}

func FuzzParseMove(f *testing.F) {
	for _, text := range []string{"1 offer 10 12", "3 scrap base/4 coal coal", "2 buy coal north", "1 mark seoul paid-by 2 5", "1 run step3"} {
		f.Add(text)
	}
	s, _ := gametest.Builtin(f, "korea", 3, "plants-1-mixed").NewGame(engine.Setup{})
	f.Fuzz(func(t *testing.T, text string) {
		if _, move, err := s.ParseMove(text); err == nil {
			_, again, err := s.ParseMove(s.FormatMove(move))
			require.NoError(t, err)
			require.Equal(t, move, again)
			_ = s.Clone().Apply(move)
		}
	})
}

func BenchmarkRandomGame(b *testing.B) {
	rs := gametest.Builtin(b, "germany", 4)
	var s engine.State
	moves, made := make([]engine.Move, 0, 256), 0
	b.ReportAllocs()
	for rng := engine.Rand(1); b.Loop(); {
		for _ = s.Reset(rs, engine.Setup{Seed: rng.Uint64()}); !s.Over(); made++ {
			moves = s.LegalMoves(moves[:0])
			s.ApplyUnchecked(moves[rng.IntN(len(moves))])
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(made), "ns/move")
}

func BenchmarkMidGame(b *testing.B) {
	s, _ := gametest.Builtin(b, "germany", 4).NewGame(engine.Setup{Seed: 1})
	require.NoError(b, playRandomly(s, 1, func() bool { return s.Round() == 6 }))
	guess := s.Clone()
	for name, do := range map[string]func(){
		"CopyFrom":        func() { guess.CopyFrom(s) },
		"Reshuffle":       func() { guess.Reshuffle(1) },
		"CheckInvariants": func() { _ = s.CheckInvariants() },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				do()
			}
		})
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, with := range []string{"default-starting-cities", "fabled"} {
		v := gametest.Variant(b, maps.Builtin().Get("germany"), with)
		b.Run(with, func(b *testing.B) {
			for b.Loop() {
				engine.CompileFor(v, 4)
			}
		})
	}
}

func TestAVeryLongRunIsNotReadAsAShortOne(t *testing.T) {
	s, _ := gametest.Builtin(t, "germany", 3).NewGame(engine.Setup{})
	_, short, err := s.ParseMove("1 run 4 coal coal")
	require.NoError(t, err)
	_, long, _ := s.ParseMove("1 run 4" + strings.Repeat(" coal", 1<<16+2))
	assert.NotEqual(t, short, long)
}
