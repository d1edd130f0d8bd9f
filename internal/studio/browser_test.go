package studio

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/browser"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

func startBrowser(tb testing.TB) context.Context {
	tb.Helper()
	ctx := browser.Start(tb)
	require.NoError(tb, chromedp.Do(ctx, chromedp.Navigate("about:blank")))
	// No case reads the reports of these domains, which slow down every request and redraw.
	for _, disable := range []cdp.Command[cdp.Empty, cdp.Empty]{network.Disable, css.Disable, dom.Disable} {
		_, err := chromedp.Call(ctx, disable, cdp.Empty{})
		require.NoError(tb, err)
	}
	return ctx
}

func TestInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	t.Parallel() // it spends much of its time waiting for frames
	ctx := startBrowser(t)
	files := map[string]string{"tiny.json": commentedMap, "ford.json": fordLevel, "land.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="4" height="3"/>`}
	for _, c := range []struct {
		name string
		run  func(*testing.T, page)
	}{
		{"a map from blank to valid", drawAMap},
		{"a level's budget follows the brush", paintALevel},
		{"a pack is reordered", reorderAPack},
		{"a level is improved, and played by hints", improveALevel},
		{"tracing, moving, deleting and undo", reshapeAMap},
		{"cities without coordinates stay put", pinALayout},
		{"unsaved work and changes on disk", shareAFile},
		{"simulating and watching", playtestAMap},
		{"an author at the table", playAsAnAuthor},
		{"closing tabs in games", closeTabsInGames},
		{"building by touch", buildByTouch},
		{"a whole game by clicks", playAWholeGame},
		{"a map of a place", startFromAPlace},
		{"suggestions are taken or left singly", takeSuggestionsSingly},
		{"names stay text", showMarkupAsText},
		{"typing while the file changes", typeWhileTheFileChanges},
		{"two tabs", editInTwoTabs},
		{"a draft of the first release", openAnOldDraft},
		{"undoing a crop", undoACrop},
		{"undo in play", undoInPlay},
		{"the wheel over a number", wheelOverANumber},
		{"keys in a list", keysInAList},
		{"a double-click for a city", doubleClickForACity},
		{"keys in Rules", backspaceInRules},
		{"a double-click on a bin", doubleClickABin},
		{"undo in the source", undoInTheSource},
		{"a deleted file's name", reuseAName},
		{"discarding in a conflict", discardInAConflict},
		{"full storage", fillTheStorage},
		{"painting during a proof", paintDuringAProof},
		{"undoing a typed budget", undoATypedBudget},
		{"an unsaved expansion", playAnUnsavedExpansion},
		{"old results", markOldResults},
		{"saving replays", saveReplays},
		{"one count in an expansion", changeOneCountInAnExpansion},
		{"finishing an import", finishAnImport},
		{"the rules' forms", useTheRulesForms},
		{"starting over a picture", startOverAPicture},
		{"plain words", readPlainWords},
		{"quick fixes", makeQuickFixes},
		{"following the cursor", followTheCursor},
		{"everything mixed", mixEverything},
		{"the page's logic", runChecks},
	} {
		t.Run(c.name, func(t *testing.T) { c.run(t, newPage(ctx, t, files)) })
	}
}

func drawAMap(t *testing.T, p page) {
	p.open("")
	p.click(".start", "New map")
	p.press("Isle" + kb.Enter)
	p.find(".canvas .tints", "")
	for i, name := range []string{"Ash", "Þórshöfn", "Cedar", "Dale"} {
		p.clickAt(point{300 + 250*float64(i%2), 250 + 220*float64(i/2)})
		p.find(".prompt", "")
		p.press(name + kb.Enter)
	}
	p.press("l")
	p.drag(p.city("ash"), p.city("thorshofn"))
	p.press("7" + kb.Enter)
	p.drag(p.city("ash"), p.city("cedar"))
	p.press(kb.Enter)

	p.click("[data-rule=isolated-city] .problem-text", "dale")
	p.find(".city.selected[data-id=dale]", "")
	p.clickAt(p.city("dale"))
	p.clickAt(p.city("cedar"))
	p.press(kb.Enter)
	p.gone("[data-rule=isolated-city]")

	// The base game's rules need a larger board, so the forms bring them down to size.
	p.find("[data-rule=no-zone]", "")
	p.click("[role=tab]", "Rules")
	for _, rule := range [][2]string{{"zone/regions", "1"}, {"limits/step2", "1"}, {"limits/end", "2"}, {"players/min", "3"}, {"players/max", "3"}} {
		group, setting := "[data-pointer='/rules/"+strings.Split(rule[0], "/")[0]+"'] [aria-expanded]", "[data-pointer='/rules/"+rule[0]+"']"
		p.click(group, "")
		if !strings.HasPrefix(rule[0], "players") {
			p.choose(setting+" > * > .form-picker", "Number")
		}
		p.fill(setting+" > input", rule[1])
		p.click(group, "")
	}
	p.gone(".problem.error")
	p.save()

	doc, diags := validate.Bytes(t.Context(), "isle.json", []byte(p.read("isle.json")), validate.Options{})
	assert.False(t, schema.HasErrors(diags), "%v", diags)
	connections, _ := doc.Root.Get("connections").MarshalJSON()
	assert.JSONEq(t, `[{"from": "ash", "to": "thorshofn", "cost": 7}, {"from": "ash", "to": "cedar", "cost": 6}, {"from": "dale", "to": "cedar", "cost": 7}]`, string(connections))
	rules, _ := doc.Root.Get("rules").MarshalJSON()
	assert.JSONEq(t, `{"zone": {"regions": 1}, "limits": {"step2": 1, "end": 2}, "players": {"min": 3, "max": 3}}`, string(rules))
}

func paintALevel(t *testing.T, p page) {
	p.write("swamp.json", `{"kind": "level", "version": 1, "id": "swamp", "terrain": {"s": 3}, "grid": ["PsB"]}`)
	p.open("")
	p.find(`.thumbnail .ground[fill="#9cc59b"]`, "") // its own terrain, and not the red of an unknown letter
	p.open("ford.json")
	p.figure("Budget", "7")
	p.press("5") // hills
	p.drag(p.cell(0, 2), p.cell(2, 2))
	p.figure("Minimum", "7")
	p.figure("Budget", "8")
	p.control("z")
	p.figure("Budget", "7")
	p.find(".status", "Saved")
	p.control("y")
	p.save()
	assert.Equal(t, strings.NewReplacer(".~", "^~", "7", "8").Replace(fordLevel), p.read("ford.json"))

	p.press("p")
	p.clickAt(p.cell(2, 4))
	p.find(".stage-hint", "must touch")
	p.drag(p.cell(0, 0), p.cell(0, 4))
	p.clickAt(p.cell(1, 5))
	p.find(".stage-hint", "Cleared with 7: ★★★")
}

func reshapeAMap(t *testing.T, p page) {
	p.open("tiny.json")
	p.drop(".canvas", "other.json", "application/json", "{}")
	p.find(".toast", "other.json is not a picture")
	assert.NoFileExists(t, filepath.Join(p.dir, "other.json"))

	p.choose(".panel select", "land.svg")
	p.fill("input[aria-label=rotate]", "90")
	p.find(".canvas image[transform*='rotate(90)']", "")
	p.click("[aria-label^='Select and move']", "")

	b := p.city("b")
	p.drag(b, point{b.X, b.Y + 80})
	p.clickAt(p.city("a"))
	p.fill("input[aria-label=Id]", "alpha")
	p.clickAt(p.city("c"))
	p.press(kb.Delete)
	p.gone(".city[data-id=c]")
	p.press("r")
	p.press("n")
	p.clickAt(p.city("b"))
	p.save()

	saved := p.read("tiny.json")
	assert.Contains(t, saved, `{"id": "alpha", "region": "north", "x": 0, "y": 0}, // the capital`)
	assert.Regexp(t, `\{"id": "b",   "region": "region-2", "x": 100, "y": [1-9][\d.]*\}`, saved)
	assert.Contains(t, saved, "[\n    {\"from\": \"alpha\", \"to\": \"b\", \"cost\": 5}\n  ]")
	assert.Equal(t, "land.svg", testkit.Parse(t, saved).Root.Find("/backdrop/file").Str())

	const steps = 7
	for range steps {
		p.control("z")
	}
	p.save()
	assert.Equal(t, commentedMap, p.read("tiny.json"))
}

func pinALayout(t *testing.T, p page) {
	loose := regexp.MustCompile(`, "x": \d+, "y": \d+`).ReplaceAllString(commentedMap, "")
	for field, typed := range map[string]string{"cost": ".links input", "position": "input[aria-label=x]"} {
		p.write(field+".json", loose)
		p.open(field + ".json")
		p.find("h1", field)
		p.clickAt(p.city("a"))
		p.fill(typed, "40")
		p.save()
		assert.Equal(t, 3, strings.Count(p.read(field+".json"), `"y": `), "cities written after changing a %s", field)
	}

	p.write("loose.json", loose)
	p.write("heir.json", `{"kind": "map", "version": 1, "id": "heir", "extends": "loose.json"}`)
	p.open("heir.json")
	p.find("h1", "heir")
	p.clickAt(p.city("c"))
	p.press(kb.Delete)
	p.save()
	var written []string
	for _, city := range testkit.Parse(t, p.read("heir.json")).Root.Get("cities").List() {
		written = append(written, city.Get("id").Str())
	}
	assert.Equal(t, []string{"a", "b"}, written)
}

func shareAFile(t *testing.T, p page) {
	p.open("tiny.json")
	theirs := strings.Replace(commentedMap, `"cost": 6`, `"cost": 61`, 1)
	p.write("tiny.json", theirs)
	p.find(".cost", "61")

	p.clickAt(p.city("a"))
	p.press(kb.Enter + "Aachen" + kb.Enter)
	p.find(".name", "Aachen")
	p.act(chromedp.Reload())
	p.find(".name", "Aachen")

	theirs = strings.Replace(theirs, "61", "62", 1)
	p.write("tiny.json", theirs)
	p.control("s")
	p.find(".toast", "Not saved")
	assert.Equal(t, theirs, p.read("tiny.json"))
	p.click(".banner button", "Merge both")
	p.save()
	assert.Equal(t, strings.Replace(theirs, `"x": 0, "y": 0`, `"x": 0, "y": 0, "name": "Aachen"`, 1), p.read("tiny.json"))

	p.click("textarea", "")
	p.press("Half a thought")
	p.act(chromedp.Reload())
	p.until(`document.querySelector("textarea")?.value === "Half a thought"`)
	p.save()

	p.write("tiny.json", "{ oops")
	p.find(".veil", "")
	p.click(".problem-text", "")
	p.until(`document.activeElement.value === "{ oops"`)
}

func playtestAMap(_ *testing.T, p page) {
	p.write("heir.json", heirMap)
	p.open("heir.json")
	p.click("[role=tab]", "Playtest")
	p.fill("input[name=games]", "1000000")
	p.click("button", "Simulate")
	p.find("progress[value]", "")
	p.click("button", "Cancel")
	p.fill("input[name=games]", "3")
	p.click("button:enabled", "Balance")
	p.find(".hint", "3 of 3 games finished")
	p.find(".hint", "play more to be sure")
	p.click("button:enabled", "Simulate")
	p.find("td", "3 / 3")

	p.click("[aria-label='Watch game 0 with 4 players']", "")
	p.find(".caption-bar", "The game is set up")
	p.gone(".house")
	p.press(kb.ArrowRight)
	p.find(".caption-bar", "offers plant")
	p.press(kb.End)
	p.find(".caption-bar", " wins")
	p.find(".house", "")

	p.click("button", "Save the replay")
	p.find(".toast", "Saved heir-4-")
	p.click("a.brand", "")
	p.click("a.card", "heir-4-")
	p.find(".caption-bar", "The game is set up")
}

func showMarkupAsText(_ *testing.T, p page) {
	const name = "<b>Bold</b> & co"
	p.write("tiny.json", strings.NewReplacer(`"tiny",`, `"tiny", "name": "`+name+`",`, `"id": "c"`, `"id": "`+name+`"`).Replace(commentedMap))
	p.open("")
	p.click("a.card", name)
	p.find(".name", name)
	p.find(".problem", name)
	p.gone("b")
}

func runChecks(t *testing.T, p page) {
	p.open("")
	const checks = `(await import("/source/testdata/checks.js"))`
	names := evaluate[[]string](p, "(async () => Object.keys("+checks+"))()")
	require.NotEmpty(t, names)
	for _, name := range names {
		assert.Empty(t, evaluate[[]string](p, fmt.Sprintf("(async () => %s.%s())()", checks, name)), name)
	}
}

// BenchmarkEditInABrowser times a key press on the built-in map with the most
// cities, up to the frame that shows the diagnostics for it.
func BenchmarkEditInABrowser(b *testing.B) {
	p := newPage(startBrowser(b), b, map[string]string{"largest.json": largestMap()})
	p.open("largest.json")
	p.find(".city", "")
	p.press("]")
	var times []float64
	for b.Loop() {
		key := []string{"ArrowLeft", "ArrowRight"}[len(times)%2]
		times = append(times, evaluate[float64](p, fmt.Sprintf(`(async () => {
			const start = performance.now();
			document.body.dispatchEvent(new KeyboardEvent("keydown", {key: %q, bubbles: true}));
			do await new Promise(requestAnimationFrame); while (document.querySelector("[aria-busy=true]"));
			return performance.now() - start;
		})()`, key)))
	}
	p.find(".icon-button:enabled[aria-label^='Undo moving']", "")
	reportTimes(b, times)
}

// reportTimes adds the median and the 95th percentile of some milliseconds to a benchmark's line.
func reportTimes(b *testing.B, times []float64) {
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)*95/100], "p95-ms")
}
