package studio

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/level/pack"
	"github.com/gridwright/gridwright/internal/level/webgame"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/browser"
	"github.com/gridwright/gridwright/levels"
)

func TestInOtherBrowsers(t *testing.T) {
	if testing.Short() {
		t.Skip("starts browsers")
	}
	for name, start := range map[string]func(testing.TB) *browser.Driver{"Firefox": browser.Firefox, "WebKit": browser.WebKit} {
		t.Run(name, func(t *testing.T) {
			b := otherBrowser{start(t)}
			b.useTheStudio(t)
			b.playThePuzzle(t)
		})
	}
}

type otherBrowser struct{ *browser.Driver }

// at waits for an element that holds some text, and returns a point given as shares of its width and height.
func (b otherBrowser) at(selector, text string, across, down float64) (p [2]float64) {
	b.Until(fmt.Sprintf(`!document.querySelector("[aria-busy=true]") && [...document.querySelectorAll(%q)]
		.filter((e) => e.textContent.includes(%q)).map((e) => e.getBoundingClientRect())
		.map((box) => [box.x + box.width * %v, box.y + box.height * %v])[0]`, selector, text, across, down), &p)
	return p
}

func (b otherBrowser) find(selector, text string) [2]float64 { return b.at(selector, text, 0.5, 0.5) }

func (b otherBrowser) click(selector, text string) { b.Drag(b.find(selector, text)) }

func (b otherBrowser) useTheStudio(t *testing.T) {
	f := newFixture(t, map[string]string{"tiny.json": commentedMap})
	server := httptest.NewServer(f)
	defer server.Close()
	b.Open(server.URL)
	b.click("a.card", "tiny")
	b.click(".city[data-id=a] .dot", "")
	b.Type(browser.Enter + "aachen" + browser.Enter)
	b.find(".name", "aachen")
	b.Type(browser.Control + "z")
	b.find(".status", "Saved")
	b.Type(browser.Control + "y")
	b.Drag(b.at(".links input", "", 0.5, 0.5))
	b.Type(browser.Control + "a")
	b.Type("42")
	b.Reload()
	b.find(".name", "aachen")
	b.find(".cost", "42")
	b.click(".title-bar .button", "Save")
	b.find(".toast", "Saved tiny.json")
	want := strings.NewReplacer(`"x": 0, "y": 0`, `"x": 0, "y": 0, "name": "aachen"`, `"cost": 5`, `"cost": 42`)
	assert.Equal(t, want.Replace(commentedMap), f.read("tiny.json"))

	b.click("button", "Print")
	b.find("dialog select", "")
	b.Until(`[document.querySelector("dialog select")].map((list) => {
		list.value = "svg";
		list.dispatchEvent(new Event("change"));
	})`, nil)
	if b.Downloads == "" {
		// WebKit's browser asks where to put a file, and no command answers that. What it is handed must do.
		b.Until(`(URL.createObjectURL = (blob) => ((window.handed = blob), ""), HTMLAnchorElement.prototype.click = () => {}, true)`, nil)
		b.click("dialog button", "Download")
		b.Until(`window.handed?.text().then((drawing) => drawing.includes("aachen"))`, nil)
		return
	}
	b.click("dialog button", "Download")
	b.Until(`!document.querySelector("dialog")`, nil)
	require.Eventually(t, func() bool {
		drawing, _ := os.ReadFile(filepath.Join(b.Downloads, "tiny.svg"))
		return strings.Contains(string(drawing), "aachen")
	}, patience, 50*time.Millisecond)
}

func (b otherBrowser) playThePuzzle(t *testing.T) {
	level, _ := levels.Decode(testkit.Parse(t, `{"kind": "level", "version": 1, "id": "line", "grid": ["P....B"], "budget": 5}`))
	html, err := webgame.Page(t.Context(), "", pack.Of(level), webgame.Options{})
	require.NoError(t, err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(html) }))
	defer server.Close()
	cell := func(column float64) [2]float64 { return b.at("#board", "", (column+0.5)/6, 0.5) }
	b.Open(server.URL)
	b.Drag(cell(1))
	b.Drag(cell(2), cell(3))
	b.Reload()
	b.find("#wire-count", "2") // of five
	b.Drag(cell(4))
	b.find("#message", "Cleared with 4")
	b.Type("u")
	b.find("#powered", "0")
	b.Reload()
	b.Until(`document.getElementById("best").getAttribute("aria-label") === "3 of 3 stars"`, nil)
}
