package studio

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

// unfold opens the groups of the Rules panel along a path.
func (p page) unfold(pointers ...string) {
	p.tb.Helper()
	for _, pointer := range pointers {
		p.click("[data-pointer='"+pointer+"'] [aria-expanded=false]", "")
	}
}

// drop lets a file fall on an element.
func (p page) drop(selector, name, mediaType, text string) {
	p.tb.Helper()
	p.find(selector, "")
	evaluate[bool](p, fmt.Sprintf(`{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([%q], %q, {type: %q}));
		found.dispatchEvent(new DragEvent("drop", {dataTransfer}));
	}`, text, name, mediaType))
}

func useTheRulesForms(t *testing.T, p page) {
	const end, refill = "[data-pointer='/rules/limits/end'] ", "[data-pointer='/rules/markets/main/oil/refill'] "
	p.write("heir.json", heirMap)
	p.open("heir.json")
	p.click("[role=tab]", "Rules")
	p.unfold("/rules/limits", "/rules/markets", "/rules/markets/main", "/rules/markets/main/oil", "/rules/prices")
	p.click(end+"[aria-label='3-4']", "")
	p.click(end+"[aria-label='Split 3-4']", "")
	p.fill(end+"[aria-label='4']", "16")

	p.find(refill+".caption", "2 players")
	p.choose(refill+"> * > .form-picker", "List")
	p.until(`all("` + refill + `input", "").map((e) => e.value).join() === "2,2,4"`)
	p.choose(refill+"> * > .form-picker", "By players")
	p.find(refill+".caption", "6 players")

	p.fill("[data-pointer='/rules/prices'] .new-key", "Dear Oil")
	p.fill("[aria-label='Name of dear-oil']", "Cheap oil")
	p.find(".group-head", "cheap-oil")
	p.save()
	assert.JSONEq(t, `{"2": 18, "3": 17, "4": 16, "5": 15, "6": 14}`, p.saved("heir.json", "/rules/limits/end/byPlayers"))
	assert.JSONEq(t, `{"cheap-oil": {}}`, p.saved("heir.json", "/rules/prices"))
	assert.NotContains(t, p.read("heir.json"), "refill")

	p.write("tin.json", `{"kind": "expansion", "version": 1, "id": "tin", "extends": "robots", "rules": {}}`)
	p.open("tin.json")
	p.unfold("/robots/firstCity")
	p.find("[data-pointer='/robots/firstCity/last-choice']", "")
}

func startOverAPicture(t *testing.T, p page) {
	p.open("")
	p.drop(".home", "Green Isle.svg", "image/svg+xml", p.read("land.svg"))
	p.click("dialog button", "Create")
	p.find(".problems", "First step")
	p.gone(".problem")
	before := p.find(".canvas image", "")
	assert.FileExists(t, filepath.Join(p.dir, "green-isle.svg"))
	for i, name := range []string{"Ash", "Birch", "Cedar"} {
		p.clickAt(point{400 + 50*float64(i), 300 + 40*float64(i%2)})
		p.press(name + kb.Enter)
		p.find(".name", name)
	}
	assert.InDelta(t, before.X, p.find(".canvas image", "").X, 1, "the view stays")
	assert.InDelta(t, 400, p.city("ash").X, 2)

	p.press("l")
	p.drag(p.city("ash"), p.city("birch"))
	p.press(kb.Enter)
	p.drag(p.city("cedar"), p.city("birch"))
	p.press(kb.Enter)
	p.click("[data-rule=no-zone] .problem-text", "")
	p.find("[role=tab][aria-selected=true]", "Rules")
}

func readPlainWords(t *testing.T, p page) {
	p.open("")
	p.drop(".home", "links.csv", "text/csv", "from,to,Toll fee,Miles\nAsh,Birch,3,8\nBirch,Cedar,,9\n")
	p.find("dialog .fault", "“Named columns”")
	assert.NotContains(t, p.text("dialog"), "--")
	p.click("[aria-label=Close]", "")

	p.click(".start", "New level")
	p.fill("dialog input.code", "../out.json")
	p.find(".dialog-error", "not a name inside the studio's folder")
	assert.Equal(t, `"cost" must be a whole number of a usual size, not 1.5`, p.task("import", object{"cost": 1.5}, nil))
}

func followTheCursor(t *testing.T, p page) {
	p.open("ford.json")
	p.find(".grid-lines", "")
	p.press("++++++++" + kb.ArrowRight)
	at := p.find(".cell-outline.selected", "")
	assert.Positive(t, min(at.X, at.Y))
}
