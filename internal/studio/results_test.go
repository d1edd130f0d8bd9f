package studio

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The cases in this file show nothing stale or partial as a fact.

// slowProofs makes a small level behave as a big one: no edit brings a proof, and the slow one waits for allowProofs().
const slowProofs = `{
	const real = fetch;
	const allowed = new Promise((resolve) => (window.allowProofs = () => (resolve(), true)));
	window.fetch = async (url, init) => {
		if (url.endsWith("/prove")) await allowed;
		const response = await real(url, init);
		if (url !== "/api/edit") return response;
		const report = await response.json();
		if (report.level) Object.assign(report.level, {proven: false, minimum: report.level.minimum + 2});
		return Response.json(report);
	};
	true;
}`

func paintDuringAProof(t *testing.T, p page) {
	p.open("")
	evaluate[bool](p, slowProofs)
	p.open("ford.json")
	p.find(".hint", "Proving")
	p.press("5")
	p.drag(p.cell(0, 2), p.cell(2, 2))
	p.find(".status", "Unsaved")
	p.press("p")
	p.find(".panel h2", "Playing")
	assert.NotContains(t, p.text(".panel"), "Three stars at")
	p.control("s")
	evaluate[bool](p, "allowProofs()")
	p.find(".toast", "Saved")
	assert.Equal(t, "8", p.saved("ford.json", "/budget"))
	p.find(".hint", "Three stars at 7")
}

func undoATypedBudget(t *testing.T, p page) {
	p.open("ford.json")
	p.figure("Budget", "7")
	p.fill("[aria-label='Budget in the file']", "9")
	p.click(".title-bar [aria-label^=Undo]", "")
	p.until(`all(".checkbox", "Follow")[0].firstChild.checked`)

	p.fill("[aria-label='Budget in the file']", "9")
	p.click(".checkbox", "Sandbox")
	p.gone("[aria-label='Budget in the file']")
	p.click(".checkbox", "Sandbox")
	p.save()
	assert.Equal(t, "9", p.saved("ford.json", "/budget"))
}

const moneyExpansion = `{"kind": "expansion", "version": 1, "id": "rich", "name": "Rich", "rules": {"limits": {"money": 77}}}`

// setUpPlaytest opens a map's playtest, with one game for four players.
func (p page) setUpPlaytest() {
	p.tb.Helper()
	p.write("heir.json", heirMap)
	p.open("heir.json")
	p.click("[role=tab]", "Playtest")
	p.fill("input[name=games]", "1")
	p.choose(".panel select", "4")
}

func playAnUnsavedExpansion(t *testing.T, p page) {
	p.write("rich.json", moneyExpansion)
	p.open("rich.json")
	p.click("[data-pointer='/rules/limits'] [aria-expanded]", "")
	p.fill("[data-pointer='/rules/limits/money'] > input", "91")
	p.find(".status", "Unsaved")
	p.setUpPlaytest()
	p.choose(".panel select", "Rich")
	p.click("button", "Watch a game")
	p.find(".seat", "91 Elektro")
	p.click("button", "Save the replay")
	p.find(".toast", "unsaved edits of rich.json")
	p.click("button", "Leave the game")

	evaluate[bool](p, `URL.createObjectURL = (blob) => (blob.text().then((text) => (window.printed = text)), "#"),
		HTMLAnchorElement.prototype.click = () => {}, true`)
	p.click("button", "Print")
	p.choose("dialog select", "HTML")
	p.click("dialog label", "Save ink")
	p.click("dialog button", "Download")
	p.until("window.printed")
	assert.Contains(t, evaluate[string](p, "printed"), "91 Elektro")
	assert.NotContains(t, evaluate[string](p, "printed"), "#cfe2e8", "the sea is left white")
}

func markOldResults(t *testing.T, p page) {
	p.write("rich.json", moneyExpansion)
	p.setUpPlaytest()
	p.choose(".panel select", "Rich")
	p.click("button", "Simulate")
	p.find(".hint", "Greedy bot, seed 1, with Rich.")
	p.gone(".stale")
	assert.NotContains(t, p.text(".panel"), "cards.")
	p.write("rich.json", strings.Replace(moneyExpansion, "77", "78", 1))
	p.find(".fault", "An expansion or another file")
	p.fill("input[name=games]", "1000000")
	p.find(".fault", "The settings have changed")
	p.click("button", "Simulate")
	p.click("button", "Cancel")
	p.find(".fault", "did not finish")
}

func saveReplays(t *testing.T, p page) {
	p.setUpPlaytest()
	watch := func() {
		p.click("button:enabled", "Watch a game")
		p.click("button", "Save the replay")
	}
	watch()
	p.find(".toast", "Saved heir-4-")
	p.click("button", "Leave the game")
	p.choose(".panel select", "Random")
	watch()
	p.find(".toast", "-2.json")

	p.click("button", "Leave the game")
	p.click("[role=tab]", "Rules")
	p.click("[data-pointer='/rules/limits'] [aria-expanded]", "")
	p.fill("[data-pointer='/rules/limits/money'] > input", "91")
	p.click("[role=tab]", "Playtest")
	watch()
	p.click("dialog button", "Save both")
	p.find(".toast", "-3.json")
	names, _ := filepath.Glob(filepath.Join(p.dir, "heir-4-*-3.json"))
	require.Len(t, names, 1)
	name := filepath.Base(names[0])
	var played struct{ Diagnostics []object }
	assert.Empty(t, p.task("replay", source{name, p.read(name)}, &played))
	assert.Empty(t, played.Diagnostics)
}

func changeOneCountInAnExpansion(t *testing.T, p page) {
	const end = "[data-pointer='/rules/limits/end'] "
	p.write("short.json", `{"kind": "expansion", "version": 1, "id": "short", "rules": {}}`)
	p.open("short.json")
	p.click("[data-pointer='/rules/limits'] [aria-expanded]", "")
	p.fill(end+"[aria-label='3-4']", "12")
	p.save()
	require.JSONEq(t, `{"3-4": 12}`, p.saved("short.json", "/rules/limits/end/byPlayers"))
	bremen := object{"path": "b.json", "text": `{"kind": "map", "version": 1, "id": "b", "extends": "bremen"}`,
		"with": []string{"short.json"}, "games": 1, "bot": "greedy"}
	assert.Empty(t, p.task("simulate", bremen, nil))

	p.fill(end+"[aria-label='2']", "17")
	p.save()
	assert.Regexp(t, `^short\.json:.*can never end`, p.task("simulate", bremen, nil))
}

func finishAnImport(t *testing.T, p page) {
	p.write("tiny.json", strings.NewReplacer(`"tiny",`, `"tiny", "description": "A draft. It still needs regions and positions.",`,
		`"c", "region": "north",`, `"c",`).Replace(commentedMap))
	p.open("tiny.json")
	p.press("r")
	p.clickAt(p.city("c"))
	p.press(kb.Escape)
	p.save()
	assert.NotContains(t, p.read("tiny.json"), "A draft")
}
