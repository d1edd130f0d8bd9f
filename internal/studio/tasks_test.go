package studio

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/board/simulate"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/picture/render"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/levels"
)

const (
	heirMap = `{"kind": "map", "version": 1, "id": "heir", "extends": "germany"}`
	// Nobody earns anything on this map, so no game ends.
	stallingMap   = `{"kind": "map", "version": 1, "id": "poor", "extends": "germany", "rules": {"limits": {"income": [0]}}}`
	richExpansion = `{"kind": "expansion", "version": 1, "id": "rich", "rules": {"limits": {"money": 77}}}`
)

func TestNewDocuments(t *testing.T) {
	f := newFixture(t, nil)
	create := func(from origin) pageReport {
		var made source
		from.ID, from.Name = "mine", `A "new" one`
		require.Empty(t, f.task("new", from, &made))
		r := f.edited(made.Text)
		assert.Equal(t, []any{"mine", from.Name}, []any{r.Value["id"], r.Value["name"]})
		return r
	}
	var level pageReport
	require.Empty(t, f.task("prove", source{"mine.json", create(origin{Kind: "level"}).Text}, &level))
	assert.Empty(t, level.rules(), "its budget is the default one")
	assert.Empty(t, create(origin{Kind: "map"}).Value["cities"])
	assert.Equal(t, object{}, create(origin{Kind: "expansion"}).Value["rules"])
	assert.Len(t, create(origin{Builtin: "germany"}).Value["cities"], 42)
	assert.Contains(t, create(origin{Text: commentedMap}).Text, "// Drawn on a train.")

	assert.Contains(t, f.task("new", origin{Builtin: "atlantis"}, nil), "no built-in id")
	assert.Contains(t, f.task("new", origin{Kind: "replay"}, nil), `"kind" must be`)
}

func TestImportAsksWhatAFileLeavesOpen(t *testing.T) {
	f := newFixture(t, nil)
	order := object{"files": []object{{"name": "costs.csv", "data": []byte(",a,b,c\na,0,0,3\nb,0,0,4\nc,3,4,0\n")}}}
	var result imported
	require.Empty(t, f.task("import", order, &result))
	assert.Empty(t, result.Text)
	assert.NotEmpty(t, result.Diagnostics)

	order["zero"] = "none"
	require.Empty(t, f.task("import", order, &result))
	assert.Len(t, f.edited(result.Text).Value["connections"], 2)
	assert.NotEmpty(t, f.task("import", object{}, nil))
}

func TestInheritedRules(t *testing.T) {
	f := newFixture(t, map[string]string{"rich.json": richExpansion, "parent.json": stallingMap})
	limits := func(text string) object {
		var result struct{ Inherited struct{ Limits object } }
		require.Empty(t, f.task("rules", source{"test.json", text}, &result))
		return result.Inherited.Limits
	}
	assert.Len(t, limits(stallingMap)["income"], 21, "not the file's own")
	assert.Len(t, limits(strings.Replace(heirMap, "germany", "parent.json", 1))["income"], 1)
	assert.EqualValues(t, 50, limits(richExpansion)["money"])
	assert.EqualValues(t, 77, limits(`{"kind": "expansion", "id": "richer", "extends": "rich.json", "rules": {"limits": {"money": 99}}}`)["money"])
}

func TestLayoutIgnoresThePresentPositions(t *testing.T) {
	f := newFixture(t, nil)
	var first, second struct{ Places places }
	require.Empty(t, f.task("layout", source{"a.json", commentedMap}, &first))
	require.Empty(t, f.task("layout", source{"a.json", strings.Replace(commentedMap, "100", "-70", 1)}, &second))
	assert.Len(t, first.Places, 3)
	assert.Equal(t, first, second)
}

func TestPrintingMatchesTheCommand(t *testing.T) {
	f := newFixture(t, map[string]string{"tiny.json": commentedMap, "ford.json": fordLevel})
	for id, request := range map[string]render.Request{
		"tiny": {Type: render.SVG},
		"ford": {Type: render.PDF, Paper: "letter", Solution: true},
	} {
		m, level, err := content.MapOrLevel(filepath.Join(f.dir, id+".json"))
		require.NoError(t, err)
		var want *render.Result
		if m != nil {
			v, _ := m.With()
			want, err = request.Map(t.Context(), v)
		} else {
			want, err = request.Levels(t.Context(), []*levels.Level{level})
		}
		require.NoError(t, err)
		var got download
		require.Empty(t, f.task("render", printOrder{setup{source: source{id + ".json", f.read(id + ".json")}}, request.Type, request.Paper, request.Solution, false}, &got))
		assert.Equal(t, id+"."+request.Type, got.Name)
		assert.True(t, bytes.Equal(want.Data, got.Data), id)
	}
	assert.Contains(t, f.task("render", printOrder{setup: setup{source: source{"a.json", richExpansion}}, Format: "svg"}, nil), "kind expansion")
	assert.Contains(t, f.task("render", printOrder{setup: setup{source: source{"a.json", fordLevel}}, Format: "gif"}, nil), `"format" must be`)
}

func TestSimulate(t *testing.T) {
	f := newFixture(t, nil)
	var outcome simulate.Outcome
	require.Empty(t, f.task("simulate", playtest{setup: setup{source: source{"a.json", heirMap}}, Games: 3}, &outcome))
	require.Len(t, outcome.Runs, 5)
	assert.Equal(t, 3, outcome.Runs[4].Finished)

	assert.Contains(t, f.task("simulate", playtest{setup: setup{source: source{"a.json", commentedMap}}, Games: 3}, nil), "no-zone")
	assert.Contains(t, f.task("simulate", playtest{setup: setup{source: source{"a.json", heirMap}}}, nil), "number of games")
	assert.Contains(t, f.task("simulate", playtest{setup: setup{source: source{"a.json", heirMap}, With: []string{"../x.json"}}, Games: 1}, nil), "outside")
}

func TestBalance(t *testing.T) {
	var result struct {
		Report struct{ Players, Finished int }
		Page   download
	}
	require.Empty(t, newFixture(t, nil).task("balance", playtest{setup: setup{source: source{"a.json", heirMap}}, Games: 20, Players: 5}, &result))
	assert.Equal(t, []int{5, 20}, []int{result.Report.Players, result.Report.Finished})
	assert.Equal(t, "heir-balance.html", result.Page.Name)
	assert.Contains(t, string(result.Page.Data), "<svg")
}

func TestHangingUpCancelsASimulation(t *testing.T) {
	server := httptest.NewServer(newFixture(t, nil))
	defer server.Close() // waits for the handler, which has millions of games left if it goes on
	body, err := json.Marshal(playtest{setup: setup{source: source{"a.json", heirMap}}, Games: balance.MostGames})
	require.NoError(t, err)
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, server.URL+"/api/tasks/simulate", bytes.NewReader(body))
	require.NoError(t, err)
	response, err := server.Client().Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	line, err := bufio.NewReader(response.Body).ReadString('\n')
	require.NoError(t, err)
	assert.Regexp(t, `^\{"progress":\{"done":\d+,"total":5000000\}\}`, line)
}

// pageGame is a game as the page reads it.
type pageGame struct {
	Frames []struct {
		Move    string
		Changes object
	}
	Diagnostics []struct{ Rule string }
	Replay      source
}

func (g pageGame) at(t *testing.T, frame int) (snapshot engine.Snapshot) {
	whole := object{}
	for _, f := range g.Frames[:frame+1] {
		maps.Copy(whole, f.Changes)
	}
	text, err := json.Marshal(whole)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &snapshot))
	return snapshot
}

func TestAWatchedGameCanBeKeptAndReplayed(t *testing.T) {
	f := newFixture(t, map[string]string{"maps/heir.json": heirMap, "rich.json": richExpansion})
	var watched, again pageGame
	require.Empty(t, f.task("watch", playtest{setup: setup{source: source{"maps/heir.json", heirMap}, With: []string{"rich.json"}}, Games: 1}, &watched))
	assert.Equal(t, 77, watched.at(t, 0).Players[0].Money)

	f.write(watched.Replay.Path, watched.Replay.Text)
	doc, err := content.Open(filepath.Join(f.dir, watched.Replay.Path))
	require.NoError(t, err)
	end, diags := replay.Play(t.Context(), doc, replay.Options{})
	require.Empty(t, testkit.Rules(diags))
	assert.True(t, end.Over())
	assert.Equal(t, end.Snapshot(), watched.at(t, len(watched.Frames)-1), "the frames add up to the game")

	require.Empty(t, f.task("replay", watched.Replay, &again))
	assert.Equal(t, watched.Frames, again.Frames)
}

func TestAFailedGameCanBeWatched(t *testing.T) {
	f := newFixture(t, nil)
	order := playtest{setup: setup{source: source{"poor.json", stallingMap}}, Games: 1, Players: 3}
	var outcome simulate.Outcome
	require.Empty(t, f.task("simulate", order, &outcome))
	require.Len(t, outcome.Runs[0].Failures, 1)

	var failed pageGame
	require.Empty(t, f.task("watch", order, &failed))
	assert.Equal(t, outcome.Runs[0].Failures[0].Round, failed.at(t, len(failed.Frames)-1).Round)
	assert.Equal(t, "game-stalled", failed.Diagnostics[0].Rule)
}

func TestWhatIsNotThere(t *testing.T) {
	f := newFixture(t, nil)
	for _, target := range []string{"/api/schemas/boat", "/tsconfig.json", "/app", "/api/files/absent.json"} {
		assert.Equal(t, http.StatusNotFound, f.do(http.MethodGet, target, "").Code, target)
	}
	assert.Equal(t, http.StatusNotFound, f.post("/api/tasks/dance", object{}).Code)
	assert.Contains(t, f.task("prove", []int{1}, nil), "does not take this input")
}
