package render

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/solver"
)

// readBack turns a picture of a level of 40 mm cells into a grid again: w for a
// wire, and otherwise the letter of whatever colour each cell has.
func readBack(t *testing.T, l *levels.Level, p *Picture) []string {
	img, err := p.Image(t.Context(), int(p.W))
	require.NoError(t, err)
	color := func(x, y int) draw.Color {
		c := img.RGBAAt((int(p.W)-40*l.Width)/2+x, headerHeight+12+y)
		return draw.Black | draw.Color(c.R)<<16 | draw.Color(c.G)<<8 | draw.Color(c.B)
	}
	rows := make([]string, l.Height)
	for i := range l.Width * l.Height {
		cell := l.CellAt(i)
		x, y := 40*cell.Col, 40*cell.Row
		letter := map[draw.Color]string{gold: "P", draw.White: "B", powered: "*"}[color(x+9, y+16)]
		if letter == "" && color(x+20, y+20) == draw.White {
			letter = "w"
		}
		for _, ground := range ".~^#s" {
			if letter == "" && color(x+37, y+37) == (&puzzle{Level: l}).groundColor(ground) {
				letter = string(ground)
			}
		}
		rows[cell.Row] += letter
	}
	return rows
}

func TestALevelCanBeReadBackFromItsPicture(t *testing.T) {
	l, err := levels.New("ford", []string{"P.~.B", "#^s#.", ".^s#B"}, levels.Terrain{Letter: 's', Name: "swamp", Cost: 3})
	require.NoError(t, err)
	plain, err := Level(l, nil, nil)
	require.NoError(t, err)
	assert.Equal(t, l.Rows(), readBack(t, l, plain))
	assert.Subset(t, words(plain.Canvas), []string{"2 buildings", "Swamp: 3 wires", "River: 2 wires", "Blocked"})
	assert.NotContains(t, strings.Join(words(plain.Canvas), " "), "Minimum", "no spoiler")

	solution, err := l.Solve(t.Context(), solver.Options{})
	require.NoError(t, err)
	solved, err := Level(l, &solution, nil)
	require.NoError(t, err)
	assert.Equal(t, []string{"Pwww*", "#^s#w", ".^s#*"}, readBack(t, l, solved))
	assert.Contains(t, words(solved.Canvas), "Minimum 5, proven")

	solution.Proven = false
	solved, err = Level(l, &solution, nil)
	require.NoError(t, err)
	assert.Contains(t, words(solved.Canvas), "Best found 5, not proven")
}

func TestNoTextOnALevelCollidesOrClips(t *testing.T) {
	pack, err := content.Levels([]string{content.BuiltinPack})
	require.NoError(t, err)
	for _, rows := range [][]string{{"PB"}, {"P" + strings.Repeat("~", levels.MaxSide-2) + "B"}} {
		l, err := levels.New("odd", rows)
		require.NoError(t, err)
		pack = append(pack, l)
	}
	for _, l := range pack {
		p, err := Level(l, nil, nil)
		require.NoError(t, err)
		assert.Empty(t, textFaults(p.Canvas, p.Bounds()), l.ID)
		assert.Empty(t, p.Warnings, l.ID)
	}
}
