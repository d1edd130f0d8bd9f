// Package leveltext shows levels and their proofs in a terminal. It draws a grid
// with two columns to a cell, so that cells come out about square.
package leveltext

import (
	"strings"

	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/levels"
)

// The looks of terrain, which stay quieter than those of the network.
const (
	riverStyle text.Style = "34"
	hillStyle  text.Style = "33"
	otherStyle text.Style = "35"
)

// Wire returns the character for a wire that joins the sides for which joins is
// true, in the order of [levels.Cell.Neighbors].
func Wire(c levels.Cell, joins func(levels.Cell) bool, heavy bool) string {
	sides := 0
	for i, next := range c.Neighbors() {
		if joins(next) {
			sides |= 1 << i
		}
	}
	if heavy {
		return string([]rune("•╹╺┗╻┃┏┣╸┛━┻┓┫┳╋")[sides])
	}
	return string([]rune("◦╵╶└╷│┌├╴┘─┴┐┤┬┼")[sides])
}

// Ground returns the one column that stands for a letter of the grid, and its look.
func Ground(letter rune) (string, text.Style) {
	switch letter {
	case levels.Plant:
		return "P", text.Yellow
	case levels.Building:
		return "B", text.Green
	case levels.Open:
		return "·", text.Faint
	case levels.Blocked:
		return "█", text.Faint
	case levels.River:
		return "~", riverStyle
	case levels.Hill:
		return "^", hillStyle
	}
	if glyph := text.Safe(string(letter)); text.Width(glyph) == 1 {
		return glyph, otherStyle
	}
	return "?", otherStyle
}

// Tree returns the lines of a drawing of a level with some wires. Those that are
// also in heavy are drawn with heavy strokes.
func Tree(l *levels.Level, wires, heavy []levels.Cell, p text.Painter) []string {
	wired, bold := cellSet(l, wires), cellSet(l, heavy)
	conducts := func(c levels.Cell) bool { return wired(c) || l.Cost(c) == 0 }
	lines := make([]string, l.Height)
	for row := range lines {
		var line strings.Builder
		for col := range l.Width {
			c, right := levels.Cell{Row: row, Col: col}, levels.Cell{Row: row, Col: col + 1}
			glyph, style := Ground(l.At(c))
			if wired(c) {
				glyph, style = Wire(c, conducts, bold(c)), text.Green
			}
			line.WriteString(p.Paint(style, glyph))
			switch {
			case conducts(c) && conducts(right) && (bold(c) || bold(right)) && bold(c) == wired(c) && bold(right) == wired(right):
				line.WriteString(p.Paint(text.Green, "━"))
			case conducts(c) && conducts(right):
				line.WriteString(p.Paint(text.Green, "─"))
			case l.At(c) == levels.Blocked && l.Contains(right) && l.At(right) == levels.Blocked:
				line.WriteString(p.Paint(style, glyph))
			case l.Contains(right):
				line.WriteByte(' ')
			}
		}
		lines[row] = line.String()
	}
	return lines
}

func cellSet(l *levels.Level, cells []levels.Cell) func(levels.Cell) bool {
	in := make([]bool, l.Width*l.Height)
	for _, c := range cells {
		in[l.Index(c)] = true
	}
	return func(c levels.Cell) bool { return l.Contains(c) && in[l.Index(c)] }
}
