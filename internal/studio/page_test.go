package studio

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit"
)

// page is a tab on a studio of its own. Each step waits for what it needs, never for a time.
type page struct {
	fixture
	ctx context.Context
	url string
}

// newPage borrows the browser's own tab, because a new one costs more than most cases do.
// The studio's new port gives it empty storage.
func newPage(browser context.Context, tb testing.TB, files map[string]string) page {
	tb.Helper()
	f := newFixture(tb, files)
	mux := http.NewServeMux()
	mux.Handle("/", f)
	mux.Handle("/source/", http.StripPrefix("/source", http.FileServer(http.Dir("."))))
	server := httptest.NewServer(mux)
	tb.Cleanup(server.Close)
	p := page{f, browser, server.URL}
	p.prepare()
	tb.Cleanup(p.leave)
	return p
}

// newTab opens another tab on the same studio.
func (p page) newTab() page {
	p.tb.Helper()
	ctx, closeTab := chromedp.NewContext(p.ctx)
	p.tb.Cleanup(closeTab)
	p.ctx = ctx
	p.prepare()
	return p
}

// prepare readies a tab for a case.
func (p page) prepare() {
	p.tb.Helper()
	p.act(chromedp.EmulateViewport(1400, 900))
	p.front()

	// A script's exception or a breach of the page's policy fails the test, whatever it was about.
	ctx, stopListening := context.WithCancel(p.ctx)
	messages, listened := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(listened)
		for message, err := range messages {
			if err == nil && !strings.Contains(message.Text, "Failed to load resource") {
				assert.Fail(p.tb, "the console says: "+message.Text)
			}
		}
	}()
	p.tb.Cleanup(func() {
		stopListening()
		<-listened
	})
}

// leave gives the tab back without the studio, and without what it stored, since a port may come round again.
func (p page) leave() {
	// A case that failed may have left work at risk, and nobody would answer the browser's question.
	evaluate[bool](p, `addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true), true`)
	p.act(chromedp.Navigate(p.url + "/icon.svg")) // a blank page would get a process of its own
	call(p, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: p.url, StorageTypes: "local_storage"})
}

func call[Params, Result any](p page, command cdp.Command[Params, Result], params Params) {
	p.tb.Helper()
	_, err := chromedp.Call(p.ctx, command, params)
	require.NoError(p.tb, err)
}

func (p page) act(steps ...chromedp.Action[chromedp.Void]) {
	p.tb.Helper()
	require.NoError(p.tb, chromedp.Do(p.ctx, steps...))
}

func evaluate[T any](p page, script string) T {
	p.tb.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	require.NoError(p.tb, err)
	return result
}

func (p page) open(path string) {
	p.tb.Helper()
	p.act(chromedp.Navigate(p.url + "/#" + path))
	p.until(fmt.Sprintf(`%q ? all(".title-bar h1", %[1]q)[0] : all(".home", "")[0]`, path))
}

// front shows the tab, since a hidden one does not draw.
func (p page) front() {
	p.tb.Helper()
	call(p, cdppage.BringToFront, cdp.Empty{})
}

// write replaces a file at once, since the page may look at any moment.
func (p page) write(name, text string) {
	p.tb.Helper()
	p.fixture.write(".next", text)
	require.NoError(p.tb, os.Rename(filepath.Join(p.dir, ".next"), filepath.Join(p.dir, name)))
}

func (p page) text(selector string) string {
	p.tb.Helper()
	return evaluate[string](p, fmt.Sprintf("document.querySelector(%q).textContent", selector))
}

// saved returns a value in a file: a string as it is, and anything else as JSON.
func (p page) saved(name, pointer string) string {
	p.tb.Helper()
	n := testkit.Parse(p.tb, p.read(name)).Root.Find(pointer)
	require.NotNil(p.tb, n, "%s in %s", pointer, p.read(name))
	text, _ := n.MarshalJSON()
	return cmp.Or(n.Str(), string(text))
}

const patience = 90 * time.Second

// until waits for an expression to hold on a page that has drawn all that it knows.
func (p page) until(expression string) {
	p.tb.Helper()
	failure := evaluate[string](p, fmt.Sprintf(`(async () => {
		const all = (selector, text) => [...document.querySelectorAll(selector)].filter((e) => e.textContent.includes(text));
		for (const start = Date.now(); Date.now() - start < %d; ) {
			await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
			if (!document.querySelector("[aria-busy=true]") && (%s)) return "";
		}
		return "the page says: " + document.body.innerText.replace(/\s+/g, " ");
	})()`, patience.Milliseconds(), expression))
	require.Empty(p.tb, failure, "waiting for %s", expression)
}

type point struct{ X, Y float64 }

// find waits for an element that holds some text, and returns its middle.
func (p page) find(selector, text string) point {
	p.tb.Helper()
	p.until(fmt.Sprintf("window.found = all(%q, %q)[0]", selector, text))
	return p.within(0.5, 0.5)
}

// within returns a point of the element found last, given as shares of its width and height.
func (p page) within(across, down float64) point {
	p.tb.Helper()
	return evaluate[point](p, fmt.Sprintf(`{
		if (found.closest(".panel, .home, .sheet")) found.scrollIntoView({block: "center"});
		const box = found.getBoundingClientRect();
		({X: box.x + box.width * %v, Y: box.y + box.height * %v});
	}`, across, down))
}

func (p page) gone(selector string) {
	p.tb.Helper()
	p.until(fmt.Sprintf("!document.querySelector(%q)", selector))
}

func (p page) clickAt(at point) { p.tb.Helper(); p.act(chromedp.MouseClickXY(at.X, at.Y)) }

func (p page) click(selector, text string) { p.tb.Helper(); p.clickAt(p.find(selector, text)) }

// doubleClick lets the page draw between the two clicks, as a hand does.
func (p page) doubleClick(at point) {
	p.tb.Helper()
	p.clickAt(at)
	p.until("true")
	p.act(chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(2)))
}

func (p page) wheel(at point) {
	p.tb.Helper()
	p.act(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseWheel, at.X, at.Y, func(e *input.DispatchMouseEventParams) { e.DeltaX, e.DeltaY = 1, 100 }))
	p.until("true")
}

func (p page) drag(from, to point) {
	p.tb.Helper()
	p.act(chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y, 3))
}

func (p page) press(keys string) { p.tb.Helper(); p.act(chromedp.KeyEvent(keys)) }

func (p page) control(key string) {
	p.tb.Helper()
	p.act(chromedp.KeyEvent(key, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

// fill replaces what a field holds.
func (p page) fill(selector, text string) { p.tb.Helper(); p.begin(selector, text+kb.Enter) }

// begin types over what a field holds, and stays in it.
func (p page) begin(selector, text string) {
	p.tb.Helper()
	p.click(selector, "")
	evaluate[bool](p, "found.select(), true")
	p.press(text)
}

// choose picks from a list, whose own pop-up a headless browser does not draw.
func (p page) choose(selector, label string) {
	p.tb.Helper()
	p.find(selector+" option", label)
	evaluate[bool](p, `found.selected = true, found.parentElement.dispatchEvent(new Event("change"))`)
}

func (p page) city(id string) point {
	p.tb.Helper()
	return p.find(fmt.Sprintf(".city[data-id=%q] .dot", id), "")
}

func (p page) figure(label, want string) {
	p.tb.Helper()
	p.until(fmt.Sprintf(`document.querySelector('[data-figure=%q]')?.textContent === %q`, label, want))
}

func (p page) save() {
	p.tb.Helper()
	p.find(".status", "Unsaved")
	p.control("s")
	p.find(".status", "Saved")
}
