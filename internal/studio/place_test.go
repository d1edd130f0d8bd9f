package studio

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func startFromAPlace(_ *testing.T, p page) {
	p.write("draft.json", `{"kind": "map", "version": 1, "id": "draft",
		"regions": [], "connections": [], "cities": [
		{"id": "ash", "x": 0, "y": 0}, {"id": "elm", "x": 90, "y": 0}, {"id": "fir", "x": 40, "y": 80}]}`)
	p.open("draft.json")
	p.click("button", "Fill in what is missing")
	p.figure("Connections", "3")
	p.find(".region", "1 city")
	p.click("[aria-label^='Undo']", "")
	p.gone(".link")
	p.gone(".region")

	p.open("")
	p.click(".start", "Map of a place")
	p.press("Atlantis" + kb.Enter)
	p.find(".dialog-error", "no country")
	p.click(".dialog-close", "")
	p.click(".start", "Map of a place")
	p.press("Turkye" + kb.Enter)
	p.find("dialog", "to mean")
	p.press(kb.Enter)
	p.find(".ground .land", "")
	p.find(".link.by-sea", "")
	p.find("text.name", "Ankara")
}
