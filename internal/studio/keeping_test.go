package studio

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The cases in this file lose no work, and put none in the wrong place.

const nameField = ".panel .field input[type=text]"

// withFirst returns a map with a new first entry in one of its lists.
func withFirst(text, list, entry string) string {
	return strings.Replace(text, `"`+list+`": [`+"\n", `"`+list+`": [`+"\n    "+entry+",\n", 1)
}

func typeWhileTheFileChanges(t *testing.T, p page) {
	p.open("tiny.json")
	p.clickAt(p.city("b"))
	p.begin(nameField, "Bre")
	p.write("tiny.json", withFirst(commentedMap, "cities", `{"id": "z", "region": "north", "x": 90, "y": 70}`))
	p.find(".banner, .city[data-id=z]", "")
	p.press("men")
	p.click(".banner button", "Merge both")
	p.save()
	assert.Equal(t, "Bremen", p.saved("tiny.json", "/cities/2/name"))

	// The focus stays with its connection when another is put before it.
	p.begin("[aria-label='Cost from Bremen to c']", "")
	p.write("tiny.json", withFirst(p.read("tiny.json"), "connections", `{"from": "z", "to": "b", "cost": 1}`))
	p.find(".links button", "z")
	p.press("33")
	p.save()
	assert.Contains(t, p.read("tiny.json"), `{"from": "b", "to": "c", "cost": 33}`)
}

func (p page) rename(id, name string) {
	p.tb.Helper()
	p.clickAt(p.city(id))
	p.fill(nameField, name)
	p.find(".name", name)
}

func editInTwoTabs(t *testing.T, p page) {
	p.open("tiny.json")
	other := p.newTab()
	other.open("tiny.json")
	other.rename("b", "Bonn")
	p.front()
	p.rename("a", "Aachen")
	p.save()
	other.front()
	other.act(chromedp.Reload())
	other.find(".name", "Bonn")
	other.click(".banner button", "Merge both")
	other.save()
	assert.Equal(t, "Aachen", p.saved("tiny.json", "/cities/0/name"))
	assert.Equal(t, "Bonn", p.saved("tiny.json", "/cities/1/name"))
}

func openAnOldDraft(_ *testing.T, p page) {
	p.open("")
	evaluate[bool](p, `(async () => {
		const response = await fetch("/api/files/tiny.json");
		const saved = {text: await response.text(), version: response.headers.get("ETag")};
		const edits = [{op: "set", pointer: "/cities/0/name", value: "Aachen"}];
		const {folder} = await (await fetch("/api/files")).json();
		localStorage.setItem("gridwright:" + folder + "/tiny.json", JSON.stringify({saved, text: saved.text, edits}));
		return true;
	})()`)
	p.open("tiny.json")
	p.find(".name", "Aachen")
}

func undoACrop(t *testing.T, p page) {
	p.open("ford.json")
	before := p.find(".grid-lines", "")
	p.fill("[aria-label=Width]", "3")
	p.find(".status", "Unsaved")
	said := p.text(".toasts")
	p.control("z")
	p.control("s")
	p.find(".toast", "Saved ford.json")
	assert.Equal(t, fordLevel, p.read("ford.json"))
	assert.Contains(t, said, "2 buildings and 3 cells of terrain")
	assert.Equal(t, before.X, p.find(".grid-lines", "").X, "the view is fitted again")

	p.begin("[aria-label=Height]", "1")
	p.control("z")
	p.until(`document.activeElement.value === "3"`)
	p.find(".status", "Saved")
}

func (p page) cell(row, column float64) point {
	p.tb.Helper()
	p.find(".canvas .grid-lines", "")
	return p.within((column+0.5)/6, (row+0.5)/3)
}

func undoInPlay(_ *testing.T, p page) {
	p.open("ford.json")
	p.press("5")
	p.clickAt(p.cell(2, 0))
	p.find(".status", "Unsaved")
	p.press("p")
	p.clickAt(p.cell(0, 1))
	p.figure("Wire", "1 / 7")
	p.click(".title-bar [aria-label^=Undo]", "")
	p.figure("Wire", "0 / 7")
	p.click(".title-bar [aria-label^=Redo]", "")
	p.figure("Wire", "1 / 7")
	p.find(".status", "Unsaved")
}

func wheelOverANumber(t *testing.T, p page) {
	p.open("tiny.json")
	p.clickAt(p.city("a"))
	p.begin(".links input", "65")
	p.wheel(p.find(".links input", ""))
	p.press(kb.Enter)
	p.save()
	assert.Equal(t, "65", p.saved("tiny.json", "/connections/0/cost"))
}

func keysInAList(t *testing.T, p page) {
	p.write("heir.json", heirMap)
	p.open("heir.json")
	p.clickAt(p.city("kiel"))
	p.find("[aria-label='Connect to']", "")
	evaluate[bool](p, "found.focus(), true")
	for _, key := range []string{kb.ArrowDown, kb.ArrowDown, "H"} {
		p.press(key)
		p.until("true")
	}
	require.Equal(t, 3, evaluate[int](p, `document.querySelectorAll(".links li").length`), "before Enter")
	p.press(kb.Enter)
	p.save()
	assert.Equal(t, 1, strings.Count(p.read("heir.json"), `"from": "kiel"`))
	assert.Regexp(t, `"to": "h`, p.read("heir.json"))
}

func doubleClickForACity(t *testing.T, p page) {
	p.open("tiny.json")
	p.press("c")
	a, b := p.city("a"), p.city("b")
	p.doubleClick(point{(a.X + b.X) / 2, a.Y + 90})
	p.press("Ulm" + kb.Enter)
	p.save()
	assert.Equal(t, "ulm", p.saved("tiny.json", "/cities/3/id"))
}

func backspaceInRules(_ *testing.T, p page) {
	p.open("tiny.json")
	p.clickAt(p.city("a"))
	p.click("[role=tab]", "Rules")
	p.press(kb.Backspace)
	p.click(".panel h2", "Rules")
	p.press(kb.Delete + kb.ArrowDown + "n")
	p.find(".status", "Saved")
}

func doubleClickABin(t *testing.T, p page) {
	p.write("tiny.json", strings.Replace(commentedMap, `{"id": "north"}`, `{"id": "east"}, {"id": "west"}, {"id": "north"}`, 1))
	p.open("tiny.json")
	p.doubleClick(p.find("[aria-label='Delete east']", ""))
	p.save()
	assert.Equal(t, "west", p.saved("tiny.json", "/regions/0/id"))
}

func undoInTheSource(t *testing.T, p page) {
	p.open("tiny.json")
	p.click("[role=tab]", "Source")
	p.find(".source textarea", "")
	evaluate[bool](p, "found.focus(), found.setSelectionRange(12, 12), true")
	p.press("x")
	p.find(".status", "Unsaved")
	p.control("z")
	p.find(".status", "Saved")
	assert.Equal(t, 12, evaluate[int](p, "document.activeElement.selectionStart"))
}

func reuseAName(t *testing.T, p page) {
	create := func() {
		p.click(".start", "New map")
		p.press("Isle" + kb.Enter)
		p.find(".canvas .tints", "")
	}
	p.open("")
	create()
	p.clickAt(point{400, 300})
	p.press("Ash" + kb.Enter)
	p.city("ash")
	require.NoError(t, os.Remove(filepath.Join(p.dir, "isle.json")))
	p.click("a.brand", "")
	create()
	p.find(".status", "Saved")
	p.gone(".city")
	p.click(".banner button", "Go on with it")
	p.city("ash")
}

func discardInAConflict(t *testing.T, p page) {
	p.open("tiny.json")
	p.rename("a", "Aachen")
	theirs := strings.Replace(commentedMap, `"cost": 6`, `"cost": 61`, 1)
	p.write("tiny.json", theirs)
	p.find(".banner", "changed on disk")
	p.click("button.status", "Unsaved")
	p.click("dialog button", "Discard them")
	p.gone("dialog")
	p.control("s")
	p.find(".toast", "Saved")
	p.find(".cost", "61")
	p.gone(".banner")
	assert.Equal(t, theirs, p.read("tiny.json"))
}

func fillTheStorage(_ *testing.T, p page) {
	p.open("tiny.json")
	evaluate[bool](p, `{
		for (let size = 1 << 22, n = 0; size > 0; ) try { localStorage.setItem(n++, "x".repeat(size)) } catch { size >>= 1 }
		true;
	}`)
	p.rename("a", "Aachen")
	p.find(".banner", "no room")
	p.click("a.brand", "")
	p.click("a.card", "tiny")
	p.find(".name", "Aachen")
	p.save()
	p.gone(".banner")
}
