package engine

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// gameAt returns a game of three after some rounds of random moves.
func gameAt(t *testing.T, round int, id string, with ...string) *State {
	t.Helper()
	var expansions []*schema.Document
	for _, id := range with {
		expansions = append(expansions, maps.BuiltinExpansions().Get(id))
	}
	v, _ := maps.Loader{}.Variant(maps.Builtin().Get(id), expansions...)
	rs, diags := CompileFor(v, 3)
	require.Empty(t, diags)
	s, _ := rs.NewGame(Setup{Seed: 2})
	for rng := Rand(2); s.round < round; {
		moves := s.LegalMoves(nil)
		s.ApplyUnchecked(moves[rng.IntN(len(moves))])
	}
	return s
}

func TestEachInvariantCanFail(t *testing.T) {
	game := gameAt(t, 5, "germany")
	require.NoError(t, game.CheckInvariants())
	built := game.arena.zone.Cities[slices.IndexFunc(game.arena.zone.Cities, func(c int) bool { return game.Houses(c) > 0 })]
	for _, c := range []struct {
		want  string
		spoil func(*State)
	}{
		{"money: the players hold", func(s *State) { s.players[0].money++ }},
		{"money: player 2 has -", func(s *State) { s.credit(1, -1000) }},
		{"tokens of coal", func(s *State) { s.supply[0]++ }},
		{"tokens of oil", func(s *State) { s.supply[1] += 30; s.tracks[0][1].count -= 30 }},
		{"player 1 holds -1 uranium", func(s *State) { s.returnFuel(&s.players[0], Tokens{3: s.players[0].fuel[3] + 1}) }},
		{"more uranium than fits", func(s *State) { s.players[0].fuel[3] += int16(s.takeTokens(0, 3, 5)) }},
		{"houses: player 1", func(s *State) { s.players[0].cities++ }},
		{"has 2 in " + game.rs.Map().Cities[built].ID, func(s *State) { s.addHouse(s.Owner(built, 0), built, 2) }},
		{"on the board, counts", func(s *State) { s.cities[built].slots = 0 }},
		{"blockers", func(s *State) { s.blockers++ }},
		{"lost track", func(s *State) { s.stackSize-- }},
		{"cards: 44 are in play", func(s *State) { s.piles[pileBox].add(s.market[0]) }},
		{"cards: 42 are in play", func(s *State) { s.take(pileMarket, s.market[0]) }},
		{"cards: player 1 has", func(s *State) {
			for range 3 {
				s.gain(&s.players[0], s.market[0])
				s.take(pileMarket, s.market[0])
			}
		}},
		{"nobody's turn", func(s *State) { s.turn = None }},
		{"has to scrap a plant, and cannot", func(s *State) {
			for p := &s.players[s.turn]; p.held > 0; s.fitStorage(p) {
				s.discard(p, p.plants[0])
			}
			s.decision = DecideScrap
		}},
	} {
		s := game.Clone()
		c.spoil(s)
		assert.ErrorContains(t, s.CheckInvariants(), c.want)
	}
}

func TestReshuffleKeepsWhatIsKnownAndForgetsTheRest(t *testing.T) {
	for _, c := range [][]string{{"germany"}, {"uk-ireland"}, {"russia"}, {"china"}, {"brazil", "plants-1-mixed"}} {
		round := 3
		if len(c) > 1 {
			round = 1 // later, one of each pair that is in play has been seen, which gives the rest away
		}
		game := gameAt(t, round, c[0], c[1:]...)
		stacks, boxes := map[cardBuffer]bool{}, map[plantSet]bool{}
		for seed := range uint64(20) {
			guess := game.Clone()
			guess.Reshuffle(seed)
			require.NoError(t, guess.CheckInvariants())
			require.Equal(t, game.Snapshot(), guess.Snapshot())
			for i, card := range game.stackCards() {
				require.True(t, game.veil[card] != faceUp || guess.stack[i] == card, "a known card has moved")
				require.True(t, card == game.rs.stepCard || guess.stack[i] == game.rs.stepCard ||
					game.rs.plants[card].band == game.rs.plants[guess.stack[i]].band, "a card has left its band")
			}
			top := game.stackSize - 1
			require.Equal(t, game.rs.deal.plug.has(game.stack[top]), game.rs.deal.plug.has(guess.stack[top]))
			stacks[guess.stack], boxes[guess.piles[pileBox]] = true, true

			// Two games that the players cannot tell apart must give the same guess.
			again := game.Clone()
			guess.Reshuffle(99)
			again.Reshuffle(99)
			require.Equal(t, again.stackCards(), guess.stackCards(), c)
		}
		assert.Greater(t, len(stacks), 15, c)
		assert.Equal(t, c[0] != "china", len(boxes) > 1, "%v: which plants were removed unseen", c)
	}
}

// A state keeps some figures that it could work out, because play asks for them so often.
func TestWhatAStateRemembersAgreesWithWhatItCouldWorkOut(t *testing.T) {
	for i, id := range maps.Builtin().IDs() {
		s := gameAt(t, 1, id, [][]string{nil, {"fabled"}}[i%2]...)
		for luck := Rand(i); !s.Over() && s.round < 30; {
			for m := range s.rs.markets {
				for f := range s.rs.fuels {
					require.Equal(t, s.ListPrice(m, f, 0), s.nextPrice(m, f), id)
					require.Equal(t, s.shopAround(s.turn, f), s.CheapestPrice(s.turn, f), id)
				}
			}
			capacity := 0
			for _, plant := range s.Plants(s.turn) {
				if p := s.rs.Plant(plant); !p.Mine {
					capacity += p.Output
				}
			}
			require.Equal(t, capacity, s.Capacity(s.turn), id)
			moves := s.LegalMoves(nil)
			require.NoError(t, s.Apply(moves[luck.IntN(len(moves))]))
		}
	}
}

func TestNearestHousesAreTheCheapestOfAllRoutesAndPrices(t *testing.T) {
	for _, id := range []string{"germany", "uk-ireland", "manhattan"} {
		s := gameAt(t, 4, id)
		for _, from := range s.Zone().Cities {
			want := []int{25, 40, 1000}
			got := slices.Clone(want)
			for _, to := range s.Zone().Cities {
				if to != from && s.RouteCost(from, to) != None && s.HousePrice(to) != None {
					want = append(want, s.RouteCost(from, to)+s.HousePrice(to))
				}
			}
			slices.Sort(want)
			s.NearestHouses(from, got)
			require.Equal(t, want[:3], got, id)
		}
	}
}

// What a state remembers of each hand must not depend on which changes it was told of.
func TestRememberedHandsAreUpToDate(t *testing.T) {
	for _, id := range []string{"ageing", "mountain-hydro", "weather", "transformer", "warehouse", "conversion"} {
		text, err := os.ReadFile("../docs/examples/" + id + ".json")
		require.NoError(t, err)
		doc, _ := schema.Parse(id, text)
		v, _ := maps.Loader{}.Variant(doc)
		rs, _ := CompileFor(v, 3)
		s, _ := rs.NewGame(Setup{Seed: 4})
		for luck := Rand(4); !s.Over() && s.round < 15; {
			for seat := range rs.players {
				fresh := s.players[seat]
				s.measureHand(&fresh)
				require.True(t, fresh == s.players[seat], "%s, round %d", id, s.round)
			}
			moves := s.LegalMoves(nil)
			s.ApplyUnchecked(moves[luck.IntN(len(moves))])
		}
	}
}
