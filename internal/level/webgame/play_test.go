package webgame_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine/puzzle"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/level/pack"
	"github.com/gridwright/gridwright/internal/level/webgame"
	"github.com/gridwright/gridwright/internal/testkit/grids"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/solver"
)

func (b tab) wires() []int { return eval[[]int](b, `[...game.puzzle.wires].sort((a, b) => a - b)`) }

func (b tab) until(condition string) {
	b.Helper()
	for !eval[bool](b, "%s", condition) { // the browser's own deadline ends this
		time.Sleep(10 * time.Millisecond)
	}
}

// halfPlayed lays and lifts wires at random, so that some are astray and some cut off.
func halfPlayed(l *levels.Level, budget int, rng *rand.Rand) *puzzle.Game {
	g := puzzle.New(l, budget)
	for goal := rng.IntN(min(budget-1, 30)); g.Used() < goal && !g.Cleared(); {
		c := l.CellAt(rng.IntN(l.Width * l.Height))
		if !g.Wired(c) || rng.IntN(8) == 0 {
			_ = g.Tap(c) // most are refused
		}
	}
	return g
}

// cheapestFinish has the solver prove the least wire to add, by making each laid wire free.
func cheapestFinish(t *testing.T, l *levels.Level, g *puzzle.Game) int {
	graph, terminals := solver.NewGraph(l.Width*l.Height), []int{}
	for i := range l.Width * l.Height {
		c := l.CellAt(i)
		if l.Cost(c) == 0 {
			terminals = append(terminals, i)
		} else if l.Cost(c) > 0 && !g.Wired(c) {
			graph.SetNodeCost(i, int64(l.Cost(c)))
		}
		for _, next := range c.Neighbors() {
			if min(l.Cost(c), l.Cost(next)) >= 0 {
				graph.AddEdge(i, l.Index(next), 0)
			}
		}
	}
	tree, err := solver.Steiner(t.Context(), graph, terminals, solver.Options{Jobs: 1})
	require.NoError(t, err)
	return int(tree.Cost)
}

func testHints(ctx context.Context, t *testing.T) {
	// The page cannot prove a completion for so many separate buildings.
	crowded := grids.New(t, "P.."+strings.Repeat("B..", 19), strings.Repeat(".", 60), strings.Repeat(".B.", 20))
	list := []*levels.Level{builtin(t, "first-light"), builtin(t, "marsh"), builtin(t, "stage-40"), builtin(t, "frontier-70"), crowded}
	b := open(ctx, t, list...)
	lifts, unproven := 0, 0
	for i, l := range list {
		budget := eval[int](b, `game.pack[%d].budget`, i)
		for seed := range min(6, 80/len(l.Buildings)) {
			g := halfPlayed(l, budget, rand.New(rand.NewPCG(uint64(seed), 3)))
			wires, err := json.Marshal(g.Wires())
			require.NoError(t, err)
			hints := eval[[]struct {
				Cell, More   int
				Lift, Proven bool
				Text         string
			}](b, `{
				const p = new Puzzle(game.pack[%d], %d), attempt = new Attempt(game.pack[%[1]d], p, () => {}), hints = [];
				p.replace((%[3]s ?? []).map((cell) => p.cellAt(...cell)));
				while (!p.cleared && hints.length < 500) {
					attempt.askHint();
					hints.push({...attempt.hint, more: p.costOf(attempt.hint.rest), text: attempt.advice()[1]});
					attempt.tap(attempt.hint.cell);
				}
				hints }`, i, budget, wires)
			for step, hint := range hints {
				c := l.CellAt(hint.Cell)
				require.Equal(t, hint.Lift, g.Wired(c))
				require.Equal(t, hint.Proven, !strings.Contains(hint.Text, "not proven"))
				if hint.Proven && step%6 == 0 {
					require.Equal(t, cheapestFinish(t, l, g), hint.More, "%s, seed %d", l.ID, seed)
					require.Equal(t, g.Used()+hint.More > budget, hint.Lift, "a wire is lifted only if it must be")
				}
				require.NoError(t, g.Tap(c))
				lifts, unproven = lifts+strings.Count(hint.Text, "Lift"), unproven+strings.Count(hint.Text, "not proven")
			}
			require.True(t, g.Cleared(), "%s, seed %d", l.ID, seed)
		}
	}
	assert.Positive(t, lifts)
	assert.Positive(t, unproven)
}

func testHintButtons(ctx context.Context, t *testing.T) {
	l := builtin(t, "first-light")
	b := open(ctx, t, l)
	assert.Equal(t, "4 wiresup to 5", b.text("marks"))
	b.press("#solution")
	assert.Equal(t, 6, eval[int](b, `document.querySelector(".solution").getAttribute("d").split("M").length - 1`))
	assert.Empty(t, b.wires())

	b.click(append(cells(0, 0), bestTaps(t, l)...)...)
	assert.Equal(t, "1 of 3 stars", b.stars("earned"))
	b.press("#hint")
	assert.Equal(t, "Lift the marked wire. Three stars take 4.", b.text("message"))
	b.press("#board .hint")
	assert.Equal(t, "3 of 3 stars", b.stars("earned"))
}

func testHistory(ctx context.Context, t *testing.T) {
	l := builtin(t, "first-light")
	b := open(ctx, t, l)
	b.click(cells(1, 1, 1, 2, 1, 2)...)
	b.do(chromedp.KeyEvent("ss"), chromedp.Reload(), chromedp.KeyEvent("u"))
	require.Len(t, b.wires(), 2, "undo puts the lifted wire back")
	b.do(chromedp.KeyEvent("Z", chromedp.KeyModifiers(chromedp.ModifierCtrl, chromedp.ModifierShift)))
	require.Len(t, b.wires(), 1, "redo lifts it again")

	b.click(cells(1, 2, 1, 3, 1, 4)...)
	solved := b.wires()
	b.do(chromedp.KeyEvent("sr"))
	b.click(cells(0, 0)...)
	b.do(chromedp.Reload())
	assert.Equal(t, []int{0}, b.wires(), "the sandbox's work is still there")
	b.do(chromedp.KeyEvent("s"))
	assert.Equal(t, solved, b.wires(), "and it has not replaced the solution")

	eval[bool](b, `localStorage.setItem("gridwright:" + game.level.key, '{"stars": 2, "wires": [0, 1]}'), true`)
	b.do(chromedp.Reload(), chromedp.KeyEvent("u"))
	assert.Equal(t, []any{[]int{0, 1}, "2 of 3 stars"}, []any{b.wires(), b.stars("best")}, "a save without moves opens whole")

	tabCtx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	second := tab{t, tabCtx}
	second.do(chromedp.Navigate(eval[string](b, `location.href`)))
	second.click(cells(0, 2)...)
	b.until(`game.puzzle.wires.size === 3`)
	eval[bool](b, `game.attempt.tap(3)`)
	second.until(`game.puzzle.wires.size === 4`)
}

func testEmbedded(ctx context.Context, t *testing.T) {
	game, err := webgame.Page(t.Context(), "", pack.Of(builtin(t, "first-light")), webgame.Options{})
	require.NoError(t, err)
	mux := http.NewServeMux()
	mux.HandleFunc("/game", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(game) })
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<script>heard = []; onmessage = (e) => heard.push(e.data)</script><iframe src="/game"></iframe>`)
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	b := tab{t, ctx}
	b.do(chromedp.Navigate(server.URL))
	eval[bool](b, `[..."h h h h "].forEach((key) => frames[0].document.dispatchEvent(new KeyboardEvent("keydown", {key}))), true`)
	b.until(`heard.at(-1)?.event === "complete"`)
	assert.Equal(t, "ready open"+strings.Repeat(" hint move", 4)+" clear complete", eval[string](b, `heard.map((e) => e.event).join(" ")`))
	assert.JSONEq(t, `{"source": "gridwright", "event": "clear", "pack": "", "level": "first-light", "used": 4, "stars": 3,
		"wires": [[1, 1], [1, 2], [1, 3], [1, 4]]}`, eval[string](b, `JSON.stringify(heard.at(-2))`))
}

func testLinks(ctx context.Context, t *testing.T) {
	l := builtin(t, "marsh")
	l.Name = "Süd 🌲"
	b := open(ctx, t, l)
	b.press("#share")
	_, fromPage, _ := strings.Cut(eval[string](b, `part("link").value`), "#")
	bundle, err := pack.Of(l).Bundle(ctx, 0)
	require.NoError(t, err)
	_, fromCommand, _ := strings.Cut(webgame.Link("", bundle.Levels[0]), "#")

	for _, hash := range []string{fromPage, fromCommand} {
		b = open(ctx, t, builtin(t, "fork"))
		eval[string](b, `location.hash = %q`, hash)
		b.do(chromedp.Reload())
		assert.Equal(t, []string{l.Name, "Shared level"}, []string{b.text("name"), b.text("place")})
		assert.Equal(t, []any{15.0, true}, eval[[]any](b, `[game.level.minimum, game.level.proven]`))
	}
	b.click(bestTaps(t, l)...)
	assert.Equal(t, "3 of 3 stars", b.stars("earned"))
	eval[string](b, `location.hash = %q`, fromPage[:60])
	b.until(`part("message").textContent.includes("damaged")`)
}

func testChapters(ctx context.Context, t *testing.T) {
	p, err := content.Source{ReadFile: func(path string) ([]byte, error) {
		if path != "pack.json" {
			return nil, os.ErrNotExist
		}
		return []byte(`{"kind": "pack", "version": 1, "id": "p", "name": "Two parts", "chapters": [
			{"id": "a", "inOrder": true, "levels": ["first-light", "fork"]},
			{"id": "b", "unlock": {"after": "a", "clears": 1, "stars": 4}, "levels": ["marsh", "crossroads"]}]}`), nil
	}}.Pack([]string{"pack.json"})
	require.NoError(t, err)
	b := openPack(ctx, t, p)
	b.do(chromedp.KeyEvent("n"))
	assert.Equal(t, []string{"Two parts", "Locked: clear level 1 first."}, []string{b.text("levels-title"), b.text("message")})
	b.do(chromedp.KeyEvent("h h h h nn"))
	assert.Equal(t, "Locked: earn 1 more star.", b.text("message"))
	b.click(bestTaps(t, builtin(t, "fork"))...)
	b.do(chromedp.KeyEvent("l" + kb.ArrowLeft + kb.ArrowDown + kb.ArrowRight + kb.Enter))
	assert.Equal(t, builtin(t, "crossroads").Name, b.text("name"), "arrows move in the list")
}

// cutText lists what reaches past the window, or holds more than it shows.
const cutText = `[...document.querySelectorAll(document.querySelector("dialog[open]") ? "dialog[open] *" : "html, main *")]
	.filter((e) => e instanceof HTMLElement && e.id !== "spoken" && e.clientWidth > 0)
	.filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 4 || e.getBoundingClientRect().right > innerWidth)
	.map((e) => e.id || e.className || e.tagName)`

func testSmallScreens(ctx context.Context, t *testing.T) {
	all, err := content.Levels([]string{content.BuiltinPack})
	require.NoError(t, err)
	for _, size := range [][2]int64{{320, 568}, {320, 480}, {568, 280}} {
		b := open(ctx, t, all...)
		b.do(chromedp.EmulateViewport(size[0], size[1]))
		faults := eval[[]string](b, `game.pack.flatMap((level, i) => [
			() => game.open(i), () => game.attempt.askHint(), () => game.attempt.replace(level.solution),
		].flatMap((step) => (step(), game.layOut(), %s.map((name) => level.id + ": " + name))))`, cutText)
		assert.Empty(t, faults, size)
		for _, key := range []string{"l", "?"} {
			b.do(chromedp.KeyEvent(key))
			assert.Empty(t, eval[[]string](b, "%s", cutText), size)
			b.do(chromedp.KeyEvent(kb.Escape))
		}
	}
}
