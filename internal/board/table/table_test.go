package table_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/internal/board/narrate"
	"github.com/gridwright/gridwright/internal/board/table"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/testkit"
)

func deal(tb testing.TB, ref string, d table.Deal, with ...string) *table.Game {
	tb.Helper()
	v, err := content.Variant(ref, with)
	require.NoError(tb, err)
	g, err := table.New(v, d)
	require.NoError(tb, err)
	return g
}

func finish(tb testing.TB, g *table.Game, bot string) {
	tb.Helper()
	seats, err := g.Seated(nil, []string{bot})
	require.NoError(tb, err)
	require.NoError(tb, g.Advance(tb.Context(), seats))
	require.True(tb, g.Result().Finished)
}

// resume saves a game and takes it up again.
func resume(t *testing.T, g *table.Game) *table.Game {
	t.Helper()
	_, document, err := g.Replay(".")
	require.NoError(t, err)
	opts := replay.Options{Variant: g.State().Ruleset().Rules().Variant}
	again, diags, err := table.Resume(t.Context(), testkit.Parse(t, string(document)), opts)
	require.NoError(t, err)
	require.Empty(t, diags)
	return again
}

func story(g *table.Game) string { return strings.Join(narrate.Lines(g.Log(), 0), "\n") }

var (
	spent  = regexp.MustCompile(`Player (\d)(?: \(robot\))? (?:(?:buys|builds in|starts a network in|chooses) [^;]*?for|pays) (\d+)(?:[.;,]| to|$)`)
	passed = regexp.MustCompile(`pays (\d+) to Player (\d)`)
	earned = regexp.MustCompile(`Player (\d)(?: \(robot\))? (?:gets|supplies \S+ \S+ and is paid|sells what the mines yield for) (\d+)(?:[.;]|$)`)
)

func TestStep2IsAnnouncedOnlyWhereCitiesBringItAbout(t *testing.T) {
	for ref, want := range map[string]int{"germany": 7, "uk-ireland": 7, "manhattan": 0, "middle-east": 0} {
		assert.Equal(t, want, deal(t, ref, table.Deal{Players: 4}).View(0).Step2, ref)
	}
}

func TestPlacingForTheTrustSaysSoAndShowsNoPrices(t *testing.T) {
	view := deal(t, "germany", table.Deal{Players: 2}).View(0)
	assert.Equal(t, "Pick a city for a house of the Trust.", view.Question)
	assert.Empty(t, view.Sites)
}

func TestACounterBetweenTwoPlayersNamesBoth(t *testing.T) {
	debt := engine.CounterView{ID: "debt", For: map[string]string{"player": "2", "other": "1"}}
	assert.Equal(t, "debt of player 2 with player 1", narrate.Counter(nil, debt))
}

// The story must account for every Elektro, whatever rule moved it.
func TestTheStoryAddsUpOnEveryMap(t *testing.T) {
	examples, _ := filepath.Glob("../../../docs/examples/*.json")
	require.NotEmpty(t, examples)
	for i, ref := range append(content.BuiltinIDs("map"), examples...) {
		t.Run(filepath.Base(ref), func(t *testing.T) {
			g := deal(t, ref, table.Deal{Players: 2 + 2*(i%2), Seed: uint64(i)})
			var money []int
			for seat := range g.State().Ruleset().Players() {
				money = append(money, g.State().Money(seat))
			}
			finish(t, g, bots.Greedy)
			for _, entry := range g.Log() {
				require.NotEmpty(t, entry.Lines, entry.Move)
			}
			for _, line := range narrate.Lines(g.Log(), 1) {
				for sign, pattern := range map[int]*regexp.Regexp{-1: spent, 1: earned} {
					for _, match := range pattern.FindAllStringSubmatch(line, -1) {
						amount, _ := strconv.Atoi(match[2])
						money[match[1][0]-'1'] += sign * amount
					}
				}
				for _, match := range passed.FindAllStringSubmatch(line, -1) {
					amount, _ := strconv.Atoi(match[1])
					money[match[2][0]-'1'] += amount
				}
			}
			assert.Equal(t, g.Result().Money, money)
			assert.Contains(t, story(g), fmt.Sprintf("Player %d wins", g.Result().Winner))
			assert.Len(t, g.Result().ByRound, g.Result().Rounds)
		})
	}
}

func TestTheStoryNamesWhatHappens(t *testing.T) {
	for _, c := range []struct {
		ref  string
		with []string
		want []string
	}{
		{"germany", nil, []string{
			"The Trust takes plant", "The Trust gets a house in", `The Trust takes \d \w+`, "Step 2 begins", "the Step 3 card",
			"The game ends, because Player .* reached 18 cities", `builds in \S+ for \d+, from `,
		}},
		{"germany", []string{"fabled"}, []string{"The card .+ is revealed"}},
		{"../../../docs/examples/taxes.json", nil, []string{`: Player \d pays \d+`}},
	} {
		g := deal(t, c.ref, table.Deal{Players: 2, Seed: 1}, c.with...)
		finish(t, g, bots.Greedy)
		for _, want := range c.want {
			assert.True(t, regexp.MustCompile(want).MatchString(story(g)), "%s on %s", want, c.ref)
		}
	}
}

func TestTheStoryTellsARuleInTheOrderInWhichItActs(t *testing.T) {
	path := filepath.Join(t.TempDir(), "own.json")
	require.NoError(t, os.WriteFile(path, []byte(`{"kind": "map", "version": 1, "id": "own", "extends": "germany", "rules": {
		"counters": {"die": {"start": 4}, "books": {"quiet": true}, "visits": {"for": "city", "reset": "round"}},
		"triggers": {
			"books": {"on": "built", "do": [{"action": "set", "counter": "books", "add": 1}]},
			"visit": {"on": "built", "do": [{"action": "set", "counter": "visits", "add": 1}]},
			"luck": {"on": "roundStart", "if": {"round": 2}, "do": [
				{"action": "roll", "counter": "die", "faces": [4]},
				{"action": "pay", "who": "last", "from": "first", "amount": 1},
				{"action": "move", "from": "stack", "to": "box", "pick": "top"}]},
			"clock": {"on": "roundStart", "if": {"round": 3}, "do": [{"action": "end"}]}}}}`), 0o600))
	g := deal(t, path, table.Deal{Players: 3, Seed: 1})
	finish(t, g, bots.Greedy)
	told := story(g)
	assert.Regexp(t, `"luck": chance sets die to 4; Player \d pays 1 to Player \d; a plant goes from the stack to the box\.`, told)
	assert.Regexp(t, `"visit": visits of \p{Lu}\S+ is now 1`, told)
	assert.Contains(t, told, `because the rule "clock" has called its end`)
	assert.NotContains(t, told, "books")
	assert.NotContains(t, told, "is now 0")
}

func TestATieIsExplained(t *testing.T) {
	for seed := range uint64(40) {
		g := deal(t, "germany", table.Deal{Players: 4, Seed: seed})
		finish(t, g, bots.Greedy)
		r := g.Result()
		others := slices.Delete(slices.Clone(r.Powered), r.Winner-1, r.Winner)
		isTied := slices.Contains(others, r.Powered[r.Winner-1])
		require.Equal(t, isTied, strings.Contains(r.Story[2], "the tie"))
		if isTied {
			assert.Contains(t, r.Story[2], fmt.Sprintf("broken by money, %d to", r.Money[r.Winner-1]))
			return
		}
	}
	t.Fatal("no game was tied")
}

// A game is saved at any move, and any bot goes on from there, in the middle of a turn too.
func TestAGameGoesOnFromAnyMove(t *testing.T) {
	for _, g := range []*table.Game{
		deal(t, "korea", table.Deal{Players: 2, Seed: 3}),
		deal(t, "usa", table.Deal{Players: 3, Seed: 4, Robots: []int{2}}, "robots"),
		deal(t, "../../../docs/examples/weather.json", table.Deal{Players: 3, Seed: 5}),
		deal(t, "../../../docs/examples/transformer.json", table.Deal{Players: 4, Seed: 6}),
	} {
		finish(t, g, bots.Greedy)
		whole := resume(t, g)
		assert.Equal(t, g.Log(), whole.Log())
		for at := g.Moves() - 1; at > 0; at -= 61 {
			g.Rewind(at)
			again := resume(t, g)
			require.Equal(t, g.View(at), again.View(at))
			require.Equal(t, g.View(at), whole.View(at))
			finish(t, again, bots.Strong)
			assert.Equal(t, again.Result(), resume(t, again).Result())
		}
		for at := range whole.Moves() {
			advice, err := whole.Advise([]string{bots.Greedy, bots.Strong}[at%2], at)
			require.NoError(t, err)
			require.Empty(t, advice.Refused, "after move %d", at)
		}
		// Other moves soon draw other cards than the replay did.
		whole.Rewind(20)
		finish(t, whole, bots.Strong)
		assert.Equal(t, whole.Result(), resume(t, whole).Result())
	}
}

func TestAViewShowsNothingOfTheStack(t *testing.T) {
	g := deal(t, "germany", table.Deal{Players: 3, Seed: 1})
	before, _ := json.Marshal(g.View(0))
	_, document, _ := g.Replay(".")
	var file map[string]any
	require.NoError(t, json.Unmarshal(document, &file))
	slices.Reverse(file["stack"].([]any))
	document, _ = json.Marshal(file)
	other, _, err := table.Resume(t.Context(), testkit.Parse(t, string(document)), replay.Options{})
	require.NoError(t, err)
	after, _ := json.Marshal(other.View(0))
	assert.JSONEq(t, string(before), string(after))
	assert.Equal(t, g.Log(), other.Log())
}

func TestARefusedMoveChangesNothing(t *testing.T) {
	g := deal(t, "germany", table.Deal{Players: 3, Seed: 1})
	before := g.View(0)
	for move, why := range map[string]string{
		"pass": "must buy a plant", "offer 50 50": "not in the current market", "": "empty", "ofer 3 3": `did you mean "offer"`,
		fmt.Sprintf("%d pass", before.Turn%3+1): "turn",
	} {
		assert.ErrorContains(t, g.Play(move), why)
	}
	assert.Equal(t, before, g.View(g.Moves()))
}

// BenchmarkExpertAnswer plays a game against three experts, and reports the longest wait for them.
func BenchmarkExpertAnswer(b *testing.B) {
	seats := table.Seats{table.Person, bots.Expert, bots.Expert, bots.Expert}
	var slowest time.Duration
	for b.Loop() {
		g := deal(b, "germany", table.Deal{Players: 4, Seed: 1})
		for {
			start := time.Now()
			require.NoError(b, g.Advance(b.Context(), seats))
			slowest = max(slowest, time.Since(start))
			advice, err := g.Advise(bots.Greedy, g.Moves())
			if err != nil {
				break
			}
			require.NoError(b, g.Play(advice.Move))
		}
	}
	b.ReportMetric(float64(slowest.Milliseconds()), "ms-slowest-answer")
}

// A person picks at random among the options that a front offers, each at any amount that it allows.
func TestEveryOptionIsWhatItSays(t *testing.T) {
	examples, _ := filepath.Glob("../../../docs/examples/*.json")
	for i, ref := range append(content.BuiltinIDs("map"), examples...) {
		for _, players := range []int{2, 4} {
			g, luck := deal(t, ref, table.Deal{Players: players, Seed: uint64(i)}), engine.Rand(i)
			seats, _ := g.Seated([]int{1}, []string{bots.Greedy})
			for require.NoError(t, g.Advance(t.Context(), seats)); !g.State().Over(); {
				options := g.View(g.Moves()).Options
				o := options[luck.IntN(len(options))]
				if o.Refused != "" {
					require.EqualError(t, g.Play(o.Move), o.Refused)
					o = options[0]
				}
				move := o.Move
				if o.Most > o.Cost && luck.IntN(20) == 0 {
					move = strings.TrimSuffix(move, strconv.Itoa(o.Cost)) + strconv.Itoa(o.Most)
				}
				require.NotEmpty(t, o.Label)
				require.NoError(t, g.Play(move), ref)
				require.NoError(t, g.Advance(t.Context(), seats))
			}
			assert.True(t, g.Result().Finished, "%s with %d: %v", ref, players, g.Result().Story)
		}
	}
}
