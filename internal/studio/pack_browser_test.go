package studio

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func reorderAPack(t *testing.T, p page) {
	p.write("game.json", `{"kind": "pack", "version": 1, "id": "game", "chapters": [
  {"id": "one", "levels": ["first-light", "stage-40", "ford"]}, // keep me
  {"id": "two", "levels": ["stage-25"]}]}`)
	p.open("game.json")
	p.find(".curve .bar.faulty", "")
	from := p.find(".pack-card.faulty", "2. ")
	p.find(".pack-card", "4. ")
	to := p.within(0.8, 0.5)
	p.drag(from, to)
	p.gone(".faulty")
	p.save()
	assert.Regexp(t, `(?s)"first-light",\s*"ford"\]\}, // keep me.*"stage-25",\s*"stage-40"`, p.read("game.json"))

	p.control("z")
	p.find(".pack-card.faulty", "2. ")
	p.click("button", "Order by challenge")
	p.gone(".faulty")
	p.save()
	assert.Contains(t, p.read("game.json"), `"stage-25"]}, // keep me`)
}

func improveALevel(t *testing.T, p page) {
	const loose = `{"kind": "level", "version": 1, "id": "loose", "grid": ["P.....", "......", "..#..B", "...B.."]}`
	p.write("loose.json", loose)
	p.open("loose.json")
	p.click("button", "Make unique")
	p.find(".cell-outline.changed", "")
	p.save()
	assert.NotEqual(t, loose, p.read("loose.json"))
	p.click("button", "Make unique")
	p.find("body", "one best tree already")

	p.click("button", "Play")
	p.find(".stage-hint", "Tap or drag")
	wires := evaluate[int](p, `Number(/Three stars at (\d+)/.exec(document.body.textContent)[1])`)
	p.press(strings.Repeat("h ", wires))
	p.find(".stage-hint", "★★★")
}
