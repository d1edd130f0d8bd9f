package engine_test

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// compileDoc is [gametest.Compile] for a test that expects diagnostics.
func compileDoc(tb testing.TB, doc *schema.Document, players int, with ...string) (*engine.Ruleset, []schema.Diagnostic) {
	tb.Helper()
	v, diags := maps.Loader{}.Variant(doc, gametest.Expansions(with...)...)
	if v == nil {
		return nil, diags
	}
	return engine.CompileFor(v, players)
}

func custom(tb testing.TB, id string, players int, rules string) *engine.Ruleset {
	tb.Helper()
	return gametest.Compile(tb, gametest.Extending(tb, id, rules), players)
}

// playRandomly makes uniformly random legal moves until the game is over or stop
// says so. After each it checks the invariants.
func playRandomly(s *engine.State, seed uint64, stop func() bool) error {
	rng := engine.Rand(seed)
	moves := make([]engine.Move, 0, 256)
	for !s.Over() && (stop == nil || !stop()) {
		moves = s.LegalMoves(moves[:0])
		if len(moves) == 0 {
			return fmt.Errorf("round %d: no legal move to %s", s.Round(), s.Decision())
		}
		move := moves[rng.IntN(len(moves))]
		if err := s.Apply(move); err != nil {
			return fmt.Errorf("the listed move %q is refused: %w", s.FormatMove(move), err)
		}
		if err := s.CheckInvariants(); err != nil {
			return fmt.Errorf("round %d, after a %s: %w", s.Round(), move.Kind, err)
		}
	}
	return nil
}

// few cuts a number of repetitions under -short.
func few(n int) int {
	if testing.Short() {
		return max(1, n/10)
	}
	return n
}

// table is a game that a test plays in the text form of moves.
type table struct {
	*engine.State
	t *testing.T
}

// scene is a start for a game on a whole board, with the players in seat order.
type scene struct {
	market, stack string
	seats         []engine.Seat
	round, step   int
	phase         engine.Phase
	// holdings, if given, skips the setup. Each is money, then plants, fuels and cities: "50 4 coal essen".
	holdings []string
}

func (sc scene) start(t *testing.T, rs *engine.Ruleset) table {
	t.Helper()
	var regions []int
	for r := range rs.Map().Regions {
		regions = append(regions, r)
	}
	cards := func(names string) (ids []engine.PlantID) {
		for name := range strings.FieldsSeq(names) {
			id, err := rs.ParsePlant(name, regions)
			require.NoError(t, err)
			ids = append(ids, id)
		}
		return ids
	}
	setup := engine.Setup{
		Zone: new(rs.Rules().Zones().Of(regions)), Order: []int{0, 1, 2, 3, 4, 5}[:rs.Players()], Seats: sc.seats,
		Market: cards(cmp.Or(sc.market, "3 4 5 6 7 8 9 10")), Stack: cards(cmp.Or(sc.stack, "30 31 32 33 34 35 36 37 step3")),
	}
	if sc.holdings != nil {
		setup.Position = &engine.Position{Round: cmp.Or(sc.round, 2), Step: sc.step, Phase: sc.phase}
	}
	for _, text := range sc.holdings {
		words := strings.Fields(text)
		var h engine.Holding
		h.Money, _ = strconv.Atoi(words[0])
		for _, word := range words[1:] {
			f := slices.IndexFunc(rs.Rules().Fuels, func(f maps.Fuel) bool { return f.ID == word })
			if f >= 0 {
				h.Fuel[f]++
			} else if city := rs.Map().CityIndex(word); city >= 0 {
				h.Cities = append(h.Cities, city)
			} else {
				h.Plants = append(h.Plants, cards(word)...)
			}
		}
		setup.Position.Holdings = append(setup.Position.Holdings, h)
	}
	s, err := rs.NewGame(setup)
	require.NoError(t, err)
	return table{s, t}
}

func (g table) parse(text string) engine.Move {
	g.t.Helper()
	seat, move, err := g.ParseMove(text)
	require.NoError(g.t, err)
	require.Equal(g.t, seat, g.Turn(), "whose turn it is at %q, to %s", text, g.Decision())
	return move
}

// play makes moves that are separated by commas.
func (g table) play(moves string) {
	g.t.Helper()
	for text := range strings.SplitSeq(moves, ", ") {
		require.NoError(g.t, g.Apply(g.parse(text)), text)
		require.NoError(g.t, g.CheckInvariants())
	}
}

// refuses checks that a move is illegal for a reason, and changes nothing.
func (g table) refuses(text, why string) {
	g.t.Helper()
	before := g.Snapshot()
	require.ErrorContains(g.t, g.Apply(g.parse(text)), why, text)
	require.Equal(g.t, before, g.Snapshot())
}

// passUntil passes until a phase next begins.
func (g table) passUntil(phase engine.Phase) {
	g.t.Helper()
	for start := g.PhaseCount(); g.Phase() != phase || g.PhaseCount() == start; {
		require.NoError(g.t, g.Apply(engine.Pass()))
	}
}

func (g table) names(cards []engine.PlantID) string {
	var names []string
	for _, card := range cards {
		names = append(names, g.PlantName(card))
	}
	return strings.Join(names, " ")
}

func (g table) market() string { return g.names(g.Market()) }

func (g table) legal() []string {
	var texts []string
	for _, move := range g.LegalMoves(nil) {
		texts = append(texts, g.FormatMove(move))
	}
	return texts
}

func (g table) city(id string) int { return g.Ruleset().Map().CityIndex(id) }

// The fuels of the base game.
const coal, oil, garbage, uranium = 0, 1, 2, 3
