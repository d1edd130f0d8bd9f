package studio

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func makeQuickFixes(t *testing.T, p page) {
	const sound = `{"kind": "map", "version": 1, "id": "a", "extends": "germany", // mine
 "name": "😀", "connections": [{"from": "erfurt", "to": "fulda", "cost": 9}]}`
	p.write("a.json", strings.NewReplacer(`"erfurt"`, `"erfrut"`, `"😀",`, `"😀"`).Replace(sound))
	p.open("a.json")
	p.click(".problem-fix", "Add a comma")
	p.click(".problem-fix", `Write "erfurt"`)
	p.until(`all(".problem.error", "").length === 0`)
	p.save()
	assert.Equal(t, sound, p.read("a.json"))
}
