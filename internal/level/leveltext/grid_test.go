package leveltext_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridwright/gridwright/internal/level/leveltext"
	"github.com/gridwright/gridwright/internal/testkit/grids"
	"github.com/gridwright/gridwright/levels"
)

func TestTree(t *testing.T) {
	l := grids.New(t, "P.~.B", "##.^s", "..B..")
	wires := []levels.Cell{{Row: 0, Col: 1}, {Row: 0, Col: 2}, {Row: 0, Col: 3}, {Row: 1, Col: 2}}
	assert.Equal(t, []string{"P━━━┳───B", "███ │ ^ s", "· · B · ·"}, leveltext.Tree(l, wires, wires[:2], false))
}

func TestGroundIsOneHarmlessColumn(t *testing.T) {
	for letter, want := range map[rune]string{'s': "s", '森': "?", '\x1b': "␛", '\u0301': "?"} {
		glyph, _ := leveltext.Ground(letter)
		assert.Equal(t, want, glyph)
	}
}
