package webgame_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine/puzzle"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/level/pack"
	"github.com/gridwright/gridwright/internal/level/webgame"
	"github.com/gridwright/gridwright/internal/testkit/browser"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/solver"
)

// tab is a browser showing a game.
type tab struct {
	*testing.T
	ctx context.Context
}

// open serves a page on a port of its own, which gives it storage of its own.
func open(ctx context.Context, t *testing.T, list ...*levels.Level) tab {
	return openPack(ctx, t, pack.Of(list...))
}

func openPack(ctx context.Context, t *testing.T, p *pack.Pack) tab {
	page, err := webgame.Page(t.Context(), "", p, webgame.Options{})
	require.NoError(t, err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) }))
	t.Cleanup(server.Close)
	b := tab{t, ctx}
	b.do(chromedp.EmulateViewport(1100, 760), chromedp.Navigate(server.URL))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	require.NoError(b, chromedp.Do(b.ctx, steps...))
}

func eval[T any](b tab, format string, args ...any) T {
	b.Helper()
	v, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
	require.NoError(b, err)
	return v
}

func (b tab) text(id string) string { return eval[string](b, `part(%q).textContent`, id) }
func (b tab) stars(id string) string {
	return eval[string](b, `part(%q).hidden ? "none" : part(%[1]q).ariaLabel`, id)
}

func (b tab) press(selector string) {
	at := eval[[2]float64](b, `{ const e = document.querySelector(%q); e.scrollIntoView({block: "nearest"}); const r = e.getBoundingClientRect(); [r.x + r.width/2, r.y + r.height/2] }`, selector)
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

// at asks the browser, and not the page's own arithmetic, where a cell is drawn.
func (b tab) at(c levels.Cell) (x, y float64) {
	p := eval[[2]float64](b, `{ const p = new DOMPoint(%d * CELL / 2, %d * CELL / 2).matrixTransform(part("board").getScreenCTM()); [p.x, p.y] }`, 2*c.Col+1, 2*c.Row+1)
	return p[0], p[1]
}

func (b tab) click(cells ...levels.Cell) {
	for _, c := range cells {
		b.do(chromedp.MouseClickXY(b.at(c)))
	}
}

// touch puts a finger on the first cell, moves it over the others, and lifts it.
func (b tab) touch(cells ...levels.Cell) {
	send := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
		require.NoError(b, err)
	}
	kind := input.DispatchTouchEventType("touchStart")
	for _, c := range cells {
		x, y := b.at(c)
		send(kind, &input.TouchPoint{X: x, Y: y})
		kind = "touchMove"
	}
	send("touchEnd")
}

func builtin(t *testing.T, id string) *levels.Level {
	l, err := content.Level("built-in:" + id)
	require.NoError(t, err)
	return l
}

func bestTaps(t *testing.T, l *levels.Level) []levels.Cell {
	s, err := l.Solve(t.Context(), solver.Options{})
	require.NoError(t, err)
	return puzzle.Order(l, s.Wires)
}

// cells turns row, column, row, column... into cells.
func cells(numbers ...int) (list []levels.Cell) {
	for i := 0; i < len(numbers); i += 2 {
		list = append(list, levels.Cell{Row: numbers[i], Col: numbers[i+1]})
	}
	return list
}

func TestInBrowser(t *testing.T) {
	ctx := browser.Start(t)
	for name, test := range map[string]func(context.Context, *testing.T){
		"three stars": testThreeStars, "separate lines": testSeparateLines, "random taps": testRandomTaps,
		"rules": testRules, "keyboard": testKeyboard, "phone": testPhone, "sandbox": testSandbox, "users' text": testUsersText,
		"hints": testHints, "hint buttons": testHintButtons, "history": testHistory, "embedded": testEmbedded,
		"links": testLinks, "chapters": testChapters, "small screens": testSmallScreens,
	} {
		t.Run(name, func(t *testing.T) { test(ctx, t) })
	}
}

func testThreeStars(ctx context.Context, t *testing.T) {
	l := builtin(t, "marsh")
	b := open(ctx, t, l, builtin(t, "fork"))
	assert.Equal(t, "0 of 3 stars", b.stars("best"))
	b.click(bestTaps(t, l)...)
	assert.Equal(t, "3 of 3 stars", b.stars("earned"))
	assert.Equal(t, "Cleared with 15 wires. No network uses less.", b.text("message"))

	b.press("#next")
	b.do(chromedp.Reload())
	assert.Equal(t, "Fork in the road", b.text("name"), "the last level played opens again")
	b.press("#levels")
	assert.Equal(t, "3 of 6 stars", b.text("total"))
	b.press(".card")
	assert.Equal(t, "3", b.text("powered"), "the wires were saved")

	b.press("#restart")
	assert.Equal(t, []string{"0", "none", "3 of 3 stars"}, []string{b.text("powered"), b.stars("earned"), b.stars("best")})
	b.press("#undo")
	assert.Equal(t, "3", b.text("powered"), "undo takes back a restart")

	eval[bool](b, `localStorage.setItem("gridwright:" + game.level.key, '{"stars": 9, "wires": [-1, "x", 0, 1e9, 1, 1]}'), true`)
	b.do(chromedp.Reload())
	assert.Equal(t, []string{"16", "0 of 3 stars"}, []string{b.text("wire-count"), b.stars("best")}, "a damaged save keeps what makes sense")
}

// separateLines are the lines of first-light along its top and bottom edges.
func separateLines() []levels.Cell { return cells(0, 0, 0, 1, 0, 2, 0, 3, 2, 0, 2, 1, 2, 2, 2, 3) }

func testSeparateLines(ctx context.Context, t *testing.T) {
	b := open(ctx, t, builtin(t, "first-light"))
	b.click(separateLines()[:5]...)
	assert.Contains(t, b.text("message"), "Out of wire with 1 building still dark")
	b.click(separateLines()[5])
	assert.Contains(t, b.text("message"), "Not enough wire left")
	b.click(separateLines()[6:]...)
	assert.Equal(t, []string{"0", "1", "none"}, []string{b.text("wire-count"), b.text("powered"), b.stars("earned")})

	b.click(cells(0, 1)...)
	assert.Equal(t, []string{"1", "0"}, []string{b.text("wire-count"), b.text("powered")}, "lifting refunds, and darkens what it cuts off")
	assert.Equal(t, 0, eval[int](b, `document.querySelectorAll('#board [href="#house-lit"]').length`))
	assert.Equal(t, 2, eval[int](b, `document.querySelector(".dead-joints").getAttribute("d").split("M").length - 1`), "dead wires have a shape of their own")
}

func testRandomTaps(ctx context.Context, t *testing.T) {
	type state struct {
		Used, Lit, Stars int
		Live             []int
	}
	taps, clears := 50, 0
	if testing.Short() {
		taps = 10
	}
	for seed, id := range []string{"marsh", "stage-40"} {
		l := builtin(t, id)
		b, g, rng := open(ctx, t, l), puzzle.New(l, l.Budget), rand.New(rand.NewPCG(uint64(seed), 7))
		s, err := l.Solve(ctx, solver.Options{})
		require.NoError(t, err)
		best := puzzle.Order(l, s.Wires)
		for i := range len(best) + taps {
			// The best tree first, so that the random taps play around a full board.
			c := l.CellAt(rng.IntN(l.Width * l.Height))
			if wires := g.Wires(); i < len(best) {
				c = best[i]
			} else if len(wires) > 0 && rng.IntN(4) > 0 {
				c = wires[rng.IntN(len(wires))]
				if next := c.Neighbors()[rng.IntN(4)]; l.Contains(next) {
					c = next
				}
			}
			if i >= len(best) && rng.IntN(5) == 0 {
				g.Undo()
				b.do(chromedp.KeyEvent("u"))
			} else {
				_ = g.Tap(c) // a refusal must leave both unchanged
				b.click(c)
			}
			want := state{Used: g.Used(), Lit: g.Powered()}
			if g.Cleared() {
				want.Stars = levels.Stars(g.Used(), s.Minimum, l.Budget)
				clears++
			}
			for index := range l.Width * l.Height {
				if g.Live(l.CellAt(index)) {
					want.Live = append(want.Live, index)
				}
			}
			require.Equal(t, want, eval[state](b, `({
				Used: %d - part("wire-count").textContent, Lit: document.querySelectorAll('#board [href="#house-lit"]').length,
				Stars: document.querySelectorAll("#earned .earned").length, Live: [...game.puzzle.live.keys()].sort((a, b) => a - b)})`, l.Budget),
				"%s, move %d at %v", id, i, c)
		}
	}
	assert.GreaterOrEqual(t, clears, 2)
}

// testRules compares the two engines on far more taps than a mouse has time for.
func testRules(ctx context.Context, t *testing.T) {
	all, err := content.Levels([]string{content.BuiltinPack})
	require.NoError(t, err)
	b := open(ctx, t, all...)
	refusals := map[error]string{
		nil: "", puzzle.ErrBlocked: "blocked", puzzle.ErrConducts: "conducts", puzzle.ErrNotBeside: "not-beside", puzzle.ErrOverBudget: "over-budget",
	}
	met := map[string]bool{}
	for i, l := range all {
		g, rng := puzzle.New(l, l.Budget), rand.New(rand.NewPCG(uint64(i), 11))
		var taps, want []string
		for range 500 {
			cell := rng.IntN(l.Width * l.Height)
			refusal := refusals[g.Tap(l.CellAt(cell))]
			met[refusal] = true
			taps, want = append(taps, strconv.Itoa(cell)), append(want, fmt.Sprintf("%s %d %d %t", refusal, g.Used(), g.Powered(), g.Cleared()))
		}
		require.Equal(t, want, eval[[]string](b, `{ const p = new Puzzle(game.pack[%d], %d); [%s].map((c) => [p.tap(c), p.used, p.powered, p.cleared].join(" ")) }`,
			i, l.Budget, strings.Join(taps, ",")), l.ID)
	}
	assert.Len(t, met, len(refusals), "every kind of answer came up")
}

func testKeyboard(ctx context.Context, t *testing.T) {
	b := open(ctx, t, builtin(t, "first-light"), builtin(t, "fork"))
	b.do(chromedp.KeyEvent(kb.ArrowRight + " " + kb.ArrowRight))
	assert.Equal(t, "Row 2, column 3: open ground, costs 1", b.text("spoken"))
	b.do(chromedp.KeyEvent(kb.Enter), chromedp.KeyEvent(kb.ArrowRight+kb.ArrowRight, chromedp.KeyModifiers(chromedp.ModifierShift)))
	assert.Equal(t, "3 of 3 stars", b.stars("earned"))
	b.do(chromedp.KeyEvent(kb.ArrowDown + kb.ArrowLeft + " "))
	assert.Equal(t, "1 of 3 stars", b.stars("earned"))
	b.do(chromedp.KeyEvent("n"))
	assert.Equal(t, "Level 2 of 2 · easy", b.text("place"))
}

func testPhone(ctx context.Context, t *testing.T) {
	big, err := levels.New("big", append([]string{"P.......................................", "....B..B................................"}, blankRows(38, 40)...))
	require.NoError(t, err)
	b := open(ctx, t, builtin(t, "first-light"), builtin(t, "stage-40"), big)
	b.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile, chromedp.EmulateTouch), chromedp.Reload())
	b.touch(cells(1, 1)...)
	assert.Equal(t, "4", b.text("wire-count"), "a tap counts once")
	b.touch(cells(1, 2, 1, 4)...)
	assert.Equal(t, "3 of 3 stars", b.stars("earned"), "a quick drag lays the cells that it skips")
	b.touch(cells(1, 2, 0, 2)...)
	assert.Equal(t, "0", b.text("wire-count"), "a drag from a wire branches")
	b.touch(cells(1, 2)...)
	assert.Equal(t, "1", b.text("wire-count"), "a tap lifts")

	b.do(chromedp.KeyEvent("n"))
	assert.True(t, eval[bool](b, `document.documentElement.scrollWidth <= 360 && document.documentElement.scrollHeight <= 640`), "the page fits")
	assert.Greater(t, eval[float64](b, `part("board").getBoundingClientRect().width`), 270.0)

	b.do(chromedp.KeyEvent("n"))
	assert.Equal(t, "true", eval[string](b, `part("zoom").ariaChecked`), "a large level starts zoomed in")
	b.touch(cells(0, 1)...)
	assert.Equal(t, 1, eval[int](b, `game.puzzle.used`))
}

func blankRows(height, width int) (rows []string) {
	for range height {
		rows = append(rows, strings.Repeat(".", width))
	}
	return rows
}

func testSandbox(ctx context.Context, t *testing.T) {
	free, err := levels.New("free", []string{"P..B"})
	require.NoError(t, err)
	free.Sandbox = true
	l := builtin(t, "first-light")
	b := open(ctx, t, l, free)
	b.click(separateLines()[0])
	b.press("#sandbox")
	b.click(separateLines()[1:]...)
	assert.Equal(t, []string{"8", "2", "none", "0 of 3 stars"}, []string{b.text("wire-count"), b.text("powered"), b.stars("earned"), b.stars("best")})
	b.press("#sandbox")
	assert.Equal(t, strconv.Itoa(l.Budget-1), b.text("wire-count"), "the board from before the sandbox is back")

	b.do(chromedp.KeyEvent("ns"))
	assert.Equal(t, "wire used, no limit", b.text("wire-label"), "a sandbox level has no budget to switch on")
}

func testUsersText(ctx context.Context, t *testing.T) {
	const markup = `</script></title><b id="bold">{{levels}} & "Süd"`
	l, err := levels.New("text", []string{"P<🌲B"}, levels.Terrain{Letter: '<', Name: markup, Cost: 4}, levels.Terrain{Letter: '🌲', Cost: 3})
	require.NoError(t, err)
	l.Name, l.Description = markup, markup
	b := open(ctx, t, l)
	assert.Equal(t, []string{markup, markup, markup}, []string{eval[string](b, `document.title`), b.text("name"), b.text("description")})
	assert.True(t, eval[bool](b, `part("bold") === null`))
	b.click(cells(0, 1, 0, 2)...)
	assert.Contains(t, b.text("message"), "Cleared with 7 wires")
}
