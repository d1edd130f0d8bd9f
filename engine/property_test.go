package engine_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

var inventions = flag.Int("inventions", 120, "how many made-up maps to play")

func (in *inventor) seats(players int) []engine.Seat {
	seats := make([]engine.Seat, in.IntN(2)*in.IntN(players+1))
	for i := range seats {
		seats[i] = engine.Seat{
			Money: pick(in, 0, 0, 100, 2), AlwaysLast: in.IntN(4) == 0, HalfBid: in.IntN(4) == 0, Unopposed: in.IntN(4) == 0,
			HouseCost: pick(in, 0, 0, 10), FirstHouseFree: in.IntN(4) == 0, ExtraPaid: in.IntN(2),
			FirstCity: pick(in, "", engine.FirstCityNamed, engine.FirstCityLast, engine.FirstCityEarly),
		}
	}
	return seats
}

// Mechanics are added to a random board one by one. Each is refused with a
// diagnostic that can be acted on, or it stays, and the result must play.
func TestRandomMechanicsAreRefusedOrPlay(t *testing.T) {
	kept, finished, played := 0, 0, 0
	for seed := range uint64(few(*inventions)) {
		in := &inventor{engine.Rand(seed)}
		board, rules, players := in.board(), object{}, 2+in.IntN(5)
		with := []string{pick(in, maps.BuiltinExpansions().IDs()...)}[:in.IntN(2)]
		var rs *engine.Ruleset
		for range 10 {
			candidate := laidOn(rules, in.mechanic())
			doc := documentOf(board, candidate)
			// Compiling comes first, as it must survive what the schema would refuse.
			compiled, diags := compileDoc(t, doc, players, with...)
			for _, d := range diags {
				require.True(t, d.Line > 0 && d.Hint != "" && d.Rule != "", "seed %d: %+v", seed, d)
			}
			if compiled != nil && len(doc.Check()) == 0 {
				rs, rules = compiled, candidate
				kept++
			}
		}
		if rs == nil {
			continue
		}
		played++
		if playAndReplay(t, rs, engine.Setup{Seed: seed, Seats: in.seats(players)}).Winner() != engine.None {
			finished++
		}
	}
	t.Logf("%d maps with %d mechanics; %d games reached their end", played, kept, finished)
	assert.Greater(t, kept, 3*played, "too few mechanics were accepted for the test to mean much")
	assert.Greater(t, 2*finished, played/2, "too few games ended for the test to mean much")
}

// playAndReplay plays a random game, and checks that its record gives the same game again.
func playAndReplay(t *testing.T, rs *engine.Ruleset, setup engine.Setup) *engine.State {
	t.Helper()
	rules, _ := rs.Map().Doc.Root.Get("rules").MarshalJSON()
	about := []any{"seed %d, %d players: %s", setup.Seed, rs.Players(), rules}
	recorder, err := replay.NewRecorder(rs, setup)
	require.NoError(t, err, about...)
	s, rng := recorder.State(), engine.Rand(setup.Seed)
	var moves []engine.Move
	var guess engine.State
	// Forty rounds show all that two hundred would.
	for err = s.CheckInvariants(); err == nil && !s.Over() && s.Round() <= 40; {
		moves = s.LegalMoves(moves[:0])
		if len(moves) == 0 {
			require.Fail(t, "no legal move", about...)
		}
		err = recorder.Apply(moves[rng.IntN(len(moves))])
		if err == nil {
			err = s.CheckInvariants()
		}
		if err == nil && rng.IntN(50) == 0 {
			guess.CopyFrom(s)
			guess.Reshuffle(rng.Uint64())
			err = guess.CheckInvariants()
		}
	}
	require.NoError(t, err, about...)

	text, err := recorder.Marshal(replay.Header{ID: "invented", Map: "invented.json"})
	require.NoError(t, err)
	again, diags := replay.Play(t.Context(), testkit.Parse(t, string(text)), replay.Options{Variant: rs.Rules().Variant})
	if s.Err() != nil {
		require.Equal(t, []string{"game-stalled"}, testkit.Rules(diags), about...)
	} else {
		require.Empty(t, diags, about...)
	}
	require.Equal(t, s.Snapshot(), again.Snapshot(), about...)
	return s
}

// FuzzDocumentToFinishedGame takes any text for a map's rules. It skips the schema
// check, which nothing here may rely on to keep from panicking.
func FuzzDocumentToFinishedGame(f *testing.F) {
	for i, id := range maps.Builtin().IDs() {
		rules, _ := maps.Builtin().Get(id).Root.Get("rules").MarshalJSON()
		f.Add(string(rules), uint8(i), uint8(i), uint64(i))
	}
	f.Add(`{"triggers": {"loop": {"on": "drawn", "do": [{"action": "move", "to": "stack", "replace": true}]}}}`, uint8(0), uint8(1), uint64(1))
	f.Fuzz(func(t *testing.T, rules string, board, players uint8, seed uint64) {
		ids := maps.Builtin().IDs()
		doc, _ := schema.Parse("fuzz.json", []byte(`{"kind": "map", "version": 1, "id": "fuzz", "extends": "`+ids[int(board)%len(ids)]+`", "rules": `+rules+`}`))
		if doc == nil {
			return
		}
		rs, diags := compileDoc(t, doc, 2+int(players)%5)
		if rs == nil {
			require.True(t, schema.HasErrors(diags))
			return
		}
		s, err := rs.NewGame(engine.Setup{Seed: seed})
		require.NoError(t, err)
		require.NoError(t, playRandomly(s, seed, nil))
	})
}

// The same for the constructs of the rule language, of which many are piled on one board.
func TestRandomConstructsAreRefusedOrPlay(t *testing.T) {
	kept, fired, tried := 0, 0, few(*inventions/4)
	for seed := range uint64(tried) {
		in := &inventor{engine.Rand(seed)}
		board, rules, players := in.board(), furniture(), 2+in.IntN(5)
		var rs *engine.Ruleset
		for i := range 30 {
			candidate := laidOn(rules, in.construct(fmt.Sprint("rule-", i)))
			doc := documentOf(board, candidate)
			compiled, diags := compileDoc(t, doc, players)
			for _, d := range diags {
				require.True(t, d.Line > 0 && d.Hint != "" && d.Rule != "", "seed %d: %+v", seed, d)
			}
			if compiled != nil && len(doc.Check()) == 0 {
				rs, rules = compiled, candidate
				kept++
			}
		}
		if rs == nil {
			continue
		}
		s := playAndReplay(t, rs, engine.Setup{Seed: seed, Seats: in.seats(players)})
		for i, m := range rs.Mechanics() {
			if strings.Contains(m.ID, ".rule-") && s.Fired(i) > 0 {
				fired++
			}
		}
	}
	t.Logf("%d maps with %d constructs, of which %d had an effect", tried, kept, fired)
	assert.Greater(t, kept, 4*tried, "too few constructs were accepted for the test to mean much")
	assert.Greater(t, 3*fired, kept, "too few had an effect for the test to mean much")
}
