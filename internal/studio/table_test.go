package studio

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/board/table"
	"github.com/gridwright/gridwright/internal/check"
	"github.com/gridwright/gridwright/internal/files/content"
)

func extending(id string) string {
	return fmt.Sprintf(`{"kind": "map", "version": 1, "id": "own", "name": "Own", "extends": %q}`, id)
}

func germanyWithMoney(money int) string {
	return strings.Replace(extending("germany"), "}", fmt.Sprintf(`, "rules": {"limits": {"money": %d}}}`, money), 1)
}

// sitDown starts a game on own.json, with a person in the first seat and a player for it in window.player.
// The rest of player.js is in window.aids.
func (p page) sitDown(players int) {
	p.tb.Helper()
	p.open("own.json")
	p.click("[role=tab]", "Playtest")
	p.choose("select[name=seats]", fmt.Sprint(players))
	p.click("button", "Start a game")
	p.find(".turn.mine", "")
	evaluate[bool](p, fmt.Sprintf(`import("/source/testdata/player.js").then((m) => {
		window.aids = m;
		window.player = new m.Player(%d);
		return true;
	})`, players))
}

// saveAndCheck saves the game, and returns what the command "replay" makes of the file.
func (p page) saveAndCheck() check.Replayed {
	p.tb.Helper()
	p.click("button", "Save the replay")
	p.find(".toast", "Saved ")
	path := filepath.Join(p.dir, strings.TrimPrefix(p.text(".toast"), "Saved "))
	outcome, err := check.Replays(p.tb.Context(), []string{path}, false)
	require.NoError(p.tb, err)
	require.Empty(p.tb, outcome.Diagnostics)
	return outcome.Games[0]
}

func playAWholeGame(t *testing.T, p page) {
	p.write("own.json", extending("germany"))
	p.act(chromedp.EmulateViewport(1280, 800))
	p.sitDown(4)
	for at := evaluate[point](p, "player.point()"); at.X >= 0; at = evaluate[point](p, "player.point()") {
		p.clickAt(at)
		require.Less(t, evaluate[int](p, "player.clicks"), 1000, "the clicks miss: %s", p.text(".turn, .ending"))
	}
	game := p.saveAndCheck()
	p.find(".ending h2", fmt.Sprintf("Player %d wins", game.Winner))
	p.find(".seat.current .chip", fmt.Sprint(game.Winner))
	assert.Equal(t, 3, evaluate[int](p, `document.querySelectorAll(".chart").length`))
}

var everyMap = flag.Bool("every-map", false, "play every map and example at the table, and not a sample")

// Each game is played to its end by the controls.
func TestEveryMapAtTheTable(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	var names []string
	for _, id := range content.BuiltinIDs("map") {
		names, files[id+".json"] = append(names, id+".json"), extending(id)
	}
	examples, _ := filepath.Glob("../../docs/examples/*.json")
	require.NotEmpty(t, examples)
	for _, path := range examples {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		names, files[filepath.Base(path)] = append(names, filepath.Base(path)), string(text)
	}
	p := newPage(startBrowser(t), t, files)
	for i, name := range names {
		inSample := i%12 == 4 && (i < 12 || !testing.Short())
		if !inSample && !*everyMap {
			continue
		}
		t.Run(name, func(t *testing.T) {
			p := p
			p.tb = t
			p.open(name)
			for _, players := range []int{2, 4} {
				script := `import("/source/testdata/player.js").then((m) => m.playThrough(%d, %d))`
				ending := evaluate[string](p, fmt.Sprintf(script, players, i+1))
				assert.Regexp(t, `^Player \d wins`, ending, "with %d players", players)
				t.Log(ending)
			}
		})
	}
}

func playAsAnAuthor(t *testing.T, p page) {
	p.write("own.json", extending("germany"))
	p.sitDown(3)
	evaluate[bool](p, "player.play(25)")
	position := p.position()

	p.press("a")
	p.click(".advice .move", "")
	p.until(fmt.Sprintf(`all(".table-side", "")[0].textContent + all(".players", "")[0].textContent !== %q`, position))
	p.control("z")
	p.find(".turn .hint", "an earlier position")
	p.control("y")
	p.until(`!all(".turn .hint", "an earlier position")[0]`)
	p.click(".entry[aria-current=false]", "")
	p.find(".turn .hint", "an earlier position")
	p.press(kb.End)
	p.until(`!all(".turn .hint", "an earlier position")[0]`)

	position = p.position()
	p.act(chromedp.Reload())
	p.find(".turn.mine", "")
	assert.Equal(t, position, p.position())
	assert.Zero(t, p.saveAndCheck().Winner)
	saved := strings.TrimPrefix(p.text(".toast"), "Saved ")

	// The same deal on a changed map.
	p.press(kb.Home)
	p.find(".caption-bar", "The game is set up")
	market := p.text(".plants.market")
	p.write("own.json", germanyWithMoney(61))
	p.find(".fault", "The map has changed")
	p.click("button", "Restart")
	p.find(".seat", "61 Elektro")
	p.press(kb.Home)
	p.find(".caption-bar", "The game is set up")
	assert.Equal(t, market, p.text(".plants.market"))
	p.click(".telling .tabs button", "Special rules (")
	p.find(".in-force", "61")

	// The replay now fails, and is taken over all the same.
	p.open(saved)
	p.find(".caption-bar", "The game is set up")
	p.find(".players .fault", "")
	p.click("button", "Take over player")
	p.click("button.plant-card.refused", "")
	p.find(".turn .fault", "not in the current market")
	p.choose(".players select[aria-label^='The bot']", "Greedy")
	p.click("button", "Let it finish")
	p.find(".ending", " wins")
}

func (p page) position() string { return p.text(".table-side") + p.text(".players") }

func closeTabsInGames(t *testing.T, p page) {
	p.write("own.json", extending("germany"))
	first, second := p.newTab(), p.newTab()
	var left []string
	for i, tab := range []page{first, second} {
		tab.front()
		tab.sitDown(3 + i) // the game of a tab that is open stays with it
		evaluate[bool](tab, "player.play(8)")
		left = append(left, tab.position())
	}
	require.NoError(t, chromedp.Cancel(first.ctx))
	require.NoError(t, chromedp.Cancel(second.ctx))

	p.front()
	for _, position := range slices.Backward(left) {
		p.open("")
		p.until(`(await navigator.locks.query()).held.length === 0`)
		p.open("own.json")
		p.find(".turn.mine", "")
		assert.Equal(t, position, p.position())
		p.click("button", "Leave the game")
		p.click("dialog button", "Give it up")
		p.gone(".table")
	}
	p.act(chromedp.Reload())
	p.find(".city", "")
	p.gone(".table")
}

// touch puts fingers on the screen, moves them to other points if any are given, and lifts them.
func (p page) touch(from []point, to ...point) {
	p.tb.Helper()
	send := func(kind input.DispatchTouchEventType, fingers []point) {
		params := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}}
		for _, at := range fingers {
			params.TouchPoints = append(params.TouchPoints, &input.TouchPoint{X: at.X, Y: at.Y})
		}
		call(p, input.DispatchTouchEvent, params)
	}
	send(input.DispatchTouchEventTypeTouchStart, from)
	if len(to) > 0 {
		send(input.DispatchTouchEventTypeTouchMove, to)
	}
	send(input.DispatchTouchEventTypeTouchEnd, nil)
}

func buildByTouch(t *testing.T, p page) {
	p.write("own.json", germanyWithMoney(200)) // so that the careless player can still build in Step 2
	p.act(chromedp.EmulateViewport(1024, 768, chromedp.EmulateTouch))
	p.sitDown(6)
	require.False(t, evaluate[bool](p, `aids.unseen(() => player.play(500, /Build in .*Step 2 · Building/))`))
	p.find(".price path", "") // a tag beside houses
	assert.Empty(t, evaluate[[]string](p, "aids.coveredNames()"))

	tag, before := p.find(".price.legal rect", ""), p.text(".timeline")
	p.touch([]point{tag})
	p.find(".about-city", "Tap again")
	assert.Equal(t, before, p.text(".timeline"))
	city := strings.TrimSuffix(p.text(".about-city strong"), ".")
	p.touch([]point{tag}, point{tag.X + 5, tag.Y})
	p.find(".caption-bar", "Player 1 builds in "+city)

	const widthOfTheBoard = `document.querySelector(".tints").getBBox().width`
	width, mid := evaluate[float64](p, widthOfTheBoard), p.find(".canvas", "")
	p.touch([]point{{mid.X - 40, mid.Y}, {mid.X + 40, mid.Y}}, point{mid.X - 50, mid.Y}, point{mid.X + 50, mid.Y})
	p.until(fmt.Sprintf("Math.abs(%s / %v - 1.25) < 0.01", widthOfTheBoard, width))
}

func TestATableNeedsNothingButTheRequest(t *testing.T) {
	f := newFixture(t, nil)
	from := outset{setup: setup{source: source{"own.json", extending("usa")}}, Deal: table.Deal{Players: 3, Seed: 2}}
	var first, again struct {
		View    object
		Log     []struct{ Move string }
		Refused string
		Replay  *source
	}
	require.Empty(t, f.task("table", turn{Origin: from, Seats: table.Seats{"greedy", "greedy", "greedy"}}, &first))
	assert.Nil(t, first.Replay, "it would show the stack")
	var moves []string
	for _, entry := range first.Log[1:] {
		moves = append(moves, entry.Move)
	}
	from.Stamp = "as after a restart"
	require.Empty(t, f.task("table", turn{Origin: from, Moves: moves}, &again))
	assert.Equal(t, first, again)

	require.Empty(t, f.task("table", turn{Origin: from, Moves: moves, At: new(3), Play: []string{"fly"}}, &again))
	assert.Contains(t, again.Refused, "fly")
	assert.Equal(t, first.Log, again.Log, "a refused move drops none")
	assert.NotEmpty(t, f.task("table", turn{Origin: from, At: new(-1)}, &again))
}

// BenchmarkAMoveAtTheTable times the server's part of one move, over a whole game.
func BenchmarkAMoveAtTheTable(b *testing.B) {
	f := newFixture(b, nil)
	from := outset{setup: setup{source: source{"own.json", extending("germany")}}, Deal: table.Deal{Players: 4}}
	var whole struct{ Log []struct{ Move string } }
	require.Empty(b, f.task("table", turn{Origin: from, Seats: table.Seats{"greedy", "greedy", "greedy", "greedy"}}, &whole))
	moves := []string{}
	for b.Loop() {
		moves = moves[:len(moves)%(len(whole.Log)-1)]
		next := whole.Log[len(moves)+1].Move
		require.Empty(b, f.task("table", turn{Origin: from, Moves: moves, Known: len(moves) + 1, Play: []string{next}}, &struct{}{}))
		moves = append(moves, next)
	}
}

// BenchmarkAMoveAtTheTableInABrowser times a person's move against three bots, from a real click up to the
// frame that shows it. A game that ends is dealt again.
func BenchmarkAMoveAtTheTableInABrowser(b *testing.B) {
	browser := startBrowser(b)
	for _, id := range []string{"germany", "manhattan"} {
		b.Run(id, func(b *testing.B) {
			p := newPage(browser, b, map[string]string{"own.json": extending(id)})
			p.act(chromedp.EmulateViewport(1280, 800))
			p.sitDown(4)
			var times []float64
			for b.Loop() {
				at := p.nextMove()
				evaluate[bool](p, "window.timed = aids.timeAMove(), true")
				p.clickAt(at)
				times = append(times, evaluate[float64](p, "timed"))
			}
			reportTimes(b, times)
		})
	}
}

// nextMove clicks until the player's next click would make a move, and returns where that is.
func (p page) nextMove() point {
	p.tb.Helper()
	for {
		next := evaluate[struct {
			point
			Moves bool
		}](p, "player.point()")
		switch {
		case next.Moves:
			return next.point
		case next.X >= 0:
			p.clickAt(next.point)
		default:
			p.click("button", "Restart")
			p.click("dialog button", "Give it up")
			p.find(".turn.mine", "")
		}
	}
}
