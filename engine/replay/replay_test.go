package replay_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

func TestRecordedGamesReplayExactly(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testkit.Shared(t, "games"), "*.json"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		doc := testkit.Parse(t, string(data))
		require.Empty(t, doc.Check(), path)
		game, diags := replay.Play(t.Context(), doc, replay.Options{})
		for _, d := range diags {
			t.Errorf("%s: %s", filepath.Base(path), d)
		}
		assert.True(t, len(diags) > 0 || game.Over(), path)
	}
}

// record plays some moves at random, or a whole game for -1, and returns the replay.
func record(tb testing.TB, id string, players int, with []string, setup engine.Setup, moves int) (string, *engine.State) {
	tb.Helper()
	rules := gametest.Builtin(tb, id, players, with...)
	recorder, err := replay.NewRecorder(rules, setup)
	require.NoError(tb, err)
	for game, rng := recorder.State(), engine.Rand(setup.Seed); moves != 0 && !game.Over(); moves-- {
		legal := game.LegalMoves(nil)
		require.NoError(tb, recorder.Apply(legal[rng.IntN(len(legal))]))
	}
	text, err := recorder.Marshal(replay.Header{ID: "test", Map: id, With: with})
	require.NoError(tb, err)
	return string(text), recorder.State()
}

func TestARecordPlaysTheSameGame(t *testing.T) {
	expansions := [][]string{nil, {"plants-1-big"}, {"plants-2-mixed", "fabled"}, {"original-edition"}}
	for i, id := range maps.Builtin().IDs() {
		setup := engine.Setup{Seed: uint64(i), Seats: []engine.Seat{{Name: "robot", Unopposed: true, FirstCity: engine.FirstCityNamed}}[:i%2]}
		if i%8 == 2 {
			setup.Revealed, setup.Retired = []string{"building-grant", "coal-strike"}, []string{"coal-strike"}
		}
		for _, moves := range []int{-1, 10 * i} {
			text, game := record(t, id, 2+i%5, expansions[i%4], setup, moves)
			doc := testkit.Parse(t, text)
			require.Empty(t, doc.Check(), id)
			visits := 0
			again, diags := replay.Play(t.Context(), doc, replay.Options{Visit: func(string, *engine.State) { visits++ }})
			require.Empty(t, diags, id)
			require.Equal(t, game.Snapshot(), again.Snapshot(), id)
			assert.True(t, moves < 0 || visits == moves+1, "%s: %d visits for %d moves", id, visits, moves)
		}
	}
}

// frozen is a game in format version 1. If it stops replaying, the rules or the format have changed.
func frozen(tb testing.TB) *schema.Document {
	tb.Helper()
	data, err := os.ReadFile("testdata/germany-3.json")
	require.NoError(tb, err)
	return testkit.Parse(tb, string(data))
}

func falsified(t *testing.T, doc *schema.Document, pointer string, value any) []schema.Diagnostic {
	t.Helper()
	changed, err := doc.Set(pointer, value)
	require.NoError(t, err)
	_, diags := replay.Play(t.Context(), changed, replay.Options{})
	return diags
}

func numbersIn(n *schema.Node) (found []*schema.Node) {
	if n.Is(schema.Number) {
		return []*schema.Node{n}
	}
	for _, m := range n.Entries() {
		found = append(found, numbersIn(m.Value)...)
	}
	for _, item := range n.List() {
		found = append(found, numbersIn(item)...)
	}
	return found
}

func TestEveryFalseFigureIsNamedAtItsPlace(t *testing.T) {
	doc := frozen(t)
	figures := slices.Concat(numbersIn(doc.Root.Get("rounds")), numbersIn(doc.Root.Get("result")))
	require.Greater(t, len(figures), 100)
	for i, figure := range figures {
		if n, _ := figure.Int(); !testing.Short() || i%10 == 0 {
			diags := falsified(t, doc, figure.Pointer(), n+1)
			require.Equal(t, []string{"wrong-figure"}, testkit.Rules(diags), figure.Pointer())
			require.Equal(t, figure.Pointer(), diags[0].Pointer)
		}
	}
}

func TestAMoveThatIsLeftOutIsNoticedInItsRound(t *testing.T) {
	doc := frozen(t)
	for i, move := range doc.Root.Find("/rounds/0/moves").List() {
		// A later bid can make up for a missing one.
		if !strings.Contains(move.Text, " bid ") {
			changed, err := doc.Remove(move.Pointer())
			require.NoError(t, err)
			_, diags := replay.Play(t.Context(), changed, replay.Options{})
			require.NotEmpty(t, diags, "move %d", i)
			assert.Regexp(t, `^/rounds/0/`, diags[0].Pointer)
		}
	}
}

func TestFaultsOfARecord(t *testing.T) {
	doc := frozen(t)
	first := doc.Root.Find("/order/0").Text
	second := doc.Root.Find("/order/1").Text
	rounds, draws := len(doc.Root.Get("rounds").List()), len(doc.Root.Get("draws").List())
	for _, c := range []struct {
		pointer        string
		value          any
		rule, at, says string
	}{
		{"/map", "germny", "unknown-map", "", ""},
		{"/with", []string{"plants-9"}, "unknown-expansion", "/with/0", ""},
		{"/zone/0", "mauve", "unknown-region", "", ""},
		{"/zone", []string{"red"}, "illegal-zone", "", "3 whole regions"},
		{"/zone", []string{"brown", "purple", "cyan"}, "illegal-zone", "", "do not touch"},
		{"/order", []int{1, 2}, "bad-setup", "", "each of the 3"},
		{"/seats", make([]engine.Seat, 4), "bad-setup", "", ""},
		{"/revealed", []string{"joker"}, "unknown-card", "/revealed/0", ""},
		{"/market/0", 2, "unknown-plant", "", ""},
		{"/stack/3", doc.Root.Find("/market/0"), "bad-setup", "", "dealt twice"},
		{"/draws/1", doc.Root.Find("/draws/5"), "wrong-draw", "", "the card drawn here is"},
		{"/draws", []int{}, "wrong-draw", "", "run out"},
		{"/draws/-", 3, "wrong-draw", fmt.Sprint("/draws/", draws), "ends before"},
		{"/rounds/0/moves/0", "1 oferr 3 3", "bad-move", "", `did you mean "offer"`},
		{"/rounds/0/moves/0", first + " offer 50 50", "illegal-move", "", "not in the current market"},
		{"/rounds/0/moves/0", first + " bid 5", "illegal-move", "", "no auction"},
		{"/rounds/0/moves/0", first + " scrap 5", "illegal-move", "", "no plant too many"},
		{"/rounds/0/moves/0", second + " offer 3 3", "missing-move", "", "must buy a plant"},
		{"/rounds/0/moves/1", first + " bid 49", "illegal-move", "", "cannot raise"},
		{"/rounds/0/moves/-", "1 buy coal", "illegal-move", fmt.Sprint("/rounds/0/moves/", len(doc.Root.Find("/rounds/0/moves").List())), "has had their turn"},
		{"/rounds/0/after/money", []int{1}, "wrong-figure", "", "1 figures for 3"},
		{"/rounds/0/after/fuel/wood", 1, "unknown-fuel", "", ""},
		{"/rounds/-", map[string]any{"moves": []string{}}, "game-over", fmt.Sprint("/rounds/", rounds), ""},
	} {
		diags := falsified(t, doc, c.pointer, c.value)
		if assert.Len(t, diags, 1, c.pointer) {
			assert.Equal(t, []string{c.rule, cmp.Or(c.at, c.pointer)}, []string{diags[0].Rule, diags[0].Pointer}, diags[0].Message)
			assert.Contains(t, diags[0].Message, c.says)
		}
	}

	text, _ := record(t, "usa", 3, nil, engine.Setup{}, 0)
	diags := falsified(t, testkit.Parse(t, text), "/rounds", []int{})
	assert.Empty(t, diags, "a record may break off at once")
	unplayed, _ := doc.Set("/rounds", []int{})
	_, diags = replay.Play(t.Context(), unplayed, replay.Options{})
	assert.Equal(t, []string{"game-not-over"}, testkit.Rules(diags))
}

func TestAMapForOtherPlayerCounts(t *testing.T) {
	doc, err := frozen(t).Set("/map", "own.json")
	require.NoError(t, err)
	play := func(players string) schema.Diagnostic {
		own := `{"kind": "map", "version": 1, "id": "own", "extends": "germany", "rules": {"players": ` + players + `}}`
		loader := maps.Loader{Read: func(string) ([]byte, error) { return []byte(own), nil }}
		_, diags := replay.Play(t.Context(), doc, replay.Options{Loader: loader})
		require.Equal(t, []string{"player-count"}, testkit.Rules(diags))
		return diags[0]
	}
	d := play(`{"min": 4, "max": 5}`)
	assert.Equal(t, "/players", d.Pointer)
	assert.Contains(t, d.Hint, "it is for 4 to 5")
	assert.Equal(t, "own.json", filepath.Base(play(`{"min": 5, "max": 4}`).File))
}

func FuzzPlay(f *testing.F) {
	for i, id := range []string{"manhattan", "korea", "japan"} {
		text, _ := record(f, id, 2, []string{"plants-1-big"}[:i%2], engine.Setup{}, 60)
		f.Add(text)
	}
	loader := maps.Loader{Read: func(string) ([]byte, error) { return nil, os.ErrNotExist }}
	f.Fuzz(func(t *testing.T, text string) {
		if doc, _ := schema.Parse("fuzz.json", []byte(text)); doc != nil {
			game, diags := replay.Play(t.Context(), doc, replay.Options{Loader: loader})
			require.True(t, game != nil || len(diags) > 0)
			require.NotContains(t, testkit.Rules(diags), "broken-invariant")
		}
	})
}

func TestTheManualsExampleReplays(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testkit.Root(t), "docs", "replays.md"))
	require.NoError(t, err)
	_, example, _ := strings.Cut(string(page), "```json")
	example, _, _ = strings.Cut(example, "```")
	doc := testkit.Parse(t, example)
	require.Empty(t, doc.Check())
	game, diags := replay.Play(t.Context(), doc, replay.Options{})
	require.Empty(t, diags)
	assert.Equal(t, 2, game.Round())
}
