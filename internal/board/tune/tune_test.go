package tune

import (
	"cmp"
	"encoding/csv"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/board/verdict"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
)

const remote = `{"kind": "map", "version": 1, "id": "remote", "extends": "germany", "connections": [
  // the south
  {"from": "freiburg", "to": "konstanz", "cost": 60}, {"from": "konstanz", "to": "stuttgart", "cost": 61},
  {"from": "konstanz", "to": "augsburg", "cost": 62}
]}`

func load(t *testing.T, text string) *maps.Variant {
	t.Helper()
	return gametest.Variant(t, testkit.Parse(t, text))
}

// tuned plays few games, at one count.
func tuned(t *testing.T, v *maps.Variant, o Options) *Result {
	t.Helper()
	o.Games, o.Players, o.Seed = cmp.Or(o.Games, 1200), 4, 1
	r, err := Run(t.Context(), v, o)
	require.NoError(t, err)
	return r
}

func TestLockedConnectionsStayAndCommentsToo(t *testing.T) {
	r := tuned(t, load(t, remote), Options{Lock: []string{"Konstanz:Freiburg", "stuttgart"}})
	assert.Equal(t, []verdict.Verdict{verdict.Flawed, verdict.Sound}, []verdict.Verdict{r.Before, r.After})
	require.Len(t, r.Changes, 1)
	assert.Equal(t, 62, r.Changes[0].Old)
	assert.Equal(t, strings.Replace(remote, "62", brief(r.Changes[0].New), 1), r.Document.Text())

	for lock, message := range map[string]string{"kiel:passau": "no such connection", "keil": "did you mean kiel"} {
		_, err := Run(t.Context(), load(t, remote), Options{Lock: []string{lock}})
		assert.ErrorContains(t, err, message)
	}
}

func TestARegionKeptDearIsLeftAlone(t *testing.T) {
	r := tuned(t, load(t, remote), Options{Options: verdict.Options{Dear: []string{"Purple"}}})
	assert.Equal(t, verdict.Sound, r.Before)
	assert.Empty(t, r.Changes)
}

func TestAimAtALength(t *testing.T) {
	v := gametest.Variant(t, gametest.Extending(t, "germany", "{}"))
	r := tuned(t, v, Options{Rounds: 9.5})
	assert.InDelta(t, 9.5, r.Rounds, 2*roundsWithin)
	require.NotEmpty(t, r.Changes)
	assert.Empty(t, r.Figures)

	// The file gains an entry for each inherited connection, and says what the draft did.
	again, fair := gametest.Variant(t, r.Document).Map.Connections, fairCosts(v.Map)
	require.Len(t, again, len(v.Map.Connections))
	for _, c := range r.Changes {
		assert.Equal(t, c.New, again[c.index].Cost)
		assert.GreaterOrEqual(t, float64(c.New), 0.4*fair[c.index], c.Name)
	}
}

func TestFuelFiguresReachTheFile(t *testing.T) {
	v := gametest.Variant(t, gametest.Extending(t, "germany", "{}"))
	s, err := newSearch(v, Options{Fuel: true})
	require.NoError(t, err)
	flaw := verdict.Flaw{High: true, Players: 4}
	flaw.Gauge, flaw.ID = verdict.FuelPrice, "oil"
	doc, err := s.draft.with(Step{Figures: s.fuelFigures(flaw)}).document()
	require.NoError(t, err)
	require.Empty(t, doc.Check())
	for players, refill := range map[int][3]int{3: {2, 3, 4}, 4: {4, 5, 6}} {
		rules, _ := gametest.Variant(t, doc).Rules(players)
		oil := rules.Markets[0].Tracks[1]
		assert.Equal(t, refill, oil.Refill.Steps)
		assert.Equal(t, 2, oil.Start.V)
	}
}

func TestPlantedFlaws(t *testing.T) {
	if testing.Short() {
		t.Skip("plays many games")
	}
	file, err := os.Open(testkit.Shared(t, "balance/expected.csv"))
	require.NoError(t, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	require.NoError(t, err)
	for _, row := range rows[1:] {
		t.Run(row[0], func(t *testing.T) {
			text, err := os.ReadFile(testkit.Shared(t, "balance/"+row[0]))
			require.NoError(t, err)
			v := load(t, string(text))
			r := tuned(t, v, Options{})
			require.Equal(t, verdict.Flawed, r.Before)
			reasons := r.Warnings
			for _, c := range r.Changes {
				reasons = append(reasons, c.Reason)
			}
			assert.True(t, slices.ContainsFunc(reasons, func(s string) bool { return strings.Contains(s, row[1]) }), "%v", reasons)
			if row[2] == "yes" {
				assert.Equal(t, verdict.Sound, r.After)
				assert.LessOrEqual(t, 100*len(r.Changes), UsualShare*len(v.Map.Connections))
				return
			}
			assert.Empty(t, r.Changes)
			assert.Contains(t, r.Summary, "no change of connection costs will help")
			require.NotEmpty(t, r.Advice)
			assert.Regexp(t, `^Change /rules/\S+ from \d+ to 0\.$`, r.Advice[0].Action)
		})
	}
}
