package studio

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// Flensburg has one connection, and Konstanz three.
const remoteMap = `{"kind": "map", "version": 1, "id": "remote", "extends": "germany", "connections": [
	{"from": "kiel", "to": "flensburg", "cost": 70}, // far
	{"from": "konstanz", "to": "freiburg", "cost": 60}, {"from": "konstanz", "to": "stuttgart", "cost": 60},
	{"from": "konstanz", "to": "augsburg", "cost": 60}
]}`

func takeSuggestionsSingly(t *testing.T, p page) {
	p.write("remote.json", remoteMap)
	p.open("remote.json")
	p.click("[role=tab]", "Tune")
	p.choose(".panel select", "3")
	p.click("button", "Suggest costs")
	p.find(".verdict", "it is sound")
	p.find(".suggested text", "70→")
	p.find(".suggested text", "60→")

	p.click(".suggestion button", "Accept")
	p.click(".suggestion button", "Refuse")
	p.gone(".suggested text")
	p.find("button", "Unlock 1")
	p.control("z")
	p.find(".suggested text", "70→")
	p.control("y")
	p.gone(".suggested text")
	p.save()
	assert.NotEqual(t, "70", p.saved("remote.json", "/connections/0/cost"))
	assert.Contains(t, p.read("remote.json"), "// far")
	for _, refused := range []string{"/connections/1/cost", "/connections/2/cost", "/connections/3/cost"} {
		assert.Equal(t, "60", p.saved("remote.json", refused))
	}
}
