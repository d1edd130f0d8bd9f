package play

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/level/leveltext"
	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/levels"
)

// window is the part of a grid that is on screen.
type window struct {
	first      levels.Cell
	rows, cols int
	// A roomy window has a line of links between rows and a column of them between cells.
	roomy bool
}

// pitch returns the columns and the lines from one cell to the next.
func (w window) pitch() (across, down int) {
	if w.roomy {
		return 4, 2
	}
	return 3, 1
}

// fit returns the window that shows most of a level in some space, scrolled no
// further than it takes to show the cursor.
func (w window) fit(l *levels.Level, cursor levels.Cell, columns, lines int) window {
	w.roomy = 4*l.Width-1 <= columns && 2*l.Height-1 <= lines
	w.rows, w.cols = min(l.Height, max(lines, 1)), min(l.Width, max(columns/3, 1))
	scroll := func(first, cursor, shown, all int) int {
		return max(min(first, cursor, all-shown), cursor-shown+1)
	}
	w.first = levels.Cell{Row: scroll(w.first.Row, cursor.Row, w.rows, l.Height), Col: scroll(w.first.Col, cursor.Col, w.cols, l.Width)}
	return w
}

// canvas draws an attempt's board. Live wire is heavy and a live building solid,
// so nothing rests on colour.
type canvas struct {
	*attempt
	window
	cursor levels.Cell
	paint  text.Painter
}

func (v canvas) lines() []string {
	var lines []string
	for row := v.first.Row; row < v.first.Row+v.rows; row++ {
		var cells, links strings.Builder
		for col := v.first.Col; col < v.first.Col+v.cols; col++ {
			c := levels.Cell{Row: row, Col: col}
			around := c.Neighbors()
			right, below, left := around[1], around[2], around[3]
			if c == v.cursor {
				cells.WriteString(v.paint.Paint(text.Bold, "[") + v.glyph(c) + v.paint.Paint(text.Bold, "]"))
			} else {
				cells.WriteString(v.flank(c, left) + v.glyph(c) + v.flank(c, right))
			}
			if v.roomy {
				cells.WriteString(v.link(c, right, "━", "─"))
				side, corner := v.solid(c, below), v.solid(c, right, below, levels.Cell{Row: row + 1, Col: col + 1})
				links.WriteString(side + v.link(c, below, "┃", "│") + side + corner)
			}
		}
		lines = append(lines, strings.TrimRight(cells.String(), " "))
		if v.roomy && row+1 < v.Height {
			lines = append(lines, strings.TrimRight(links.String(), " "))
		}
	}
	return lines
}

func (v canvas) conducts(c levels.Cell) bool { return v.game.Wired(c) || v.Cost(c) == 0 }
func (v canvas) wall(c levels.Cell) bool     { return v.Contains(c) && v.At(c) == levels.Blocked }

func (v canvas) glyph(c levels.Cell) string {
	switch live := v.game.Live(c); {
	case v.At(c) == levels.Building && live:
		return v.paint.Paint(text.Green, "■")
	case v.At(c) == levels.Building:
		return v.paint.Paint(text.Bold, "□")
	case v.game.Wired(c) && live:
		return v.paint.Paint(text.Green, leveltext.Wire(c, v.conducts, true))
	case v.game.Wired(c):
		return leveltext.Wire(c, v.conducts, false)
	}
	glyph, style := leveltext.Ground(v.At(c))
	return v.paint.Paint(style, glyph)
}

// flank draws the side of a cell that faces a neighbour.
func (v canvas) flank(c, neighbor levels.Cell) string {
	if v.wall(c) {
		return v.glyph(c)
	}
	return v.link(c, neighbor, "━", "─")
}

// link draws what lies between two cells.
func (v canvas) link(a, b levels.Cell, live, dead string) string {
	switch {
	case v.wall(a) && v.wall(b):
		return v.glyph(a)
	case !v.conducts(a) || !v.conducts(b):
		return " "
	case v.game.Live(a):
		return v.paint.Paint(text.Green, live)
	}
	return dead
}

// solid fills a gap that has walls on all the given sides.
func (v canvas) solid(around ...levels.Cell) string {
	if slices.ContainsFunc(around, func(c levels.Cell) bool { return !v.wall(c) }) {
		return " "
	}
	return v.glyph(around[0])
}

// legend explains the signs that this level uses.
func (v canvas) legend() string {
	parts := []string{"P plant", "□ dark", "■ powered"}
	grid := strings.Join(v.Rows(), "")
	for _, t := range v.Terrain {
		if strings.ContainsRune(grid, t.Letter) && (t.Letter != levels.Open || t.Cost > 1) {
			glyph, _ := leveltext.Ground(t.Letter)
			parts = append(parts, fmt.Sprintf("%s %s costs %d", glyph, text.Safe(t.Name), t.Cost))
		}
	}
	return strings.Join(parts, "  ")
}
