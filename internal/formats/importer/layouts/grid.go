package layouts

import (
	"cmp"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/levels"
)

// cellOf returns the cell that a symbol in a grid stands for, or 0.
func cellOf(r *facts.Recorder, symbol string, legend map[string]rune) rune {
	if meaning, given := r.Legend[symbol]; given {
		return lex.CellFor(meaning)
	}
	if symbol == "" || symbol == "·" {
		return levels.Open
	}
	if len(symbol) > 1 {
		return legend[symbol]
	}
	return cmp.Or(legend[symbol], lex.CellFor(symbol))
}

// addGrid records rows of symbols as a level, and reports what is wrong with them.
func addGrid(r *facts.Recorder, g facts.Grid, rows []*syntax.Value, legend map[string]rune) {
	g.At = rows[0].Place
	widths := map[int]int{}
	width := len(rows[0].Items)
	for _, row := range rows {
		widths[len(row.Items)]++
		if widths[len(row.Items)] > widths[width] {
			width = len(row.Items)
		}
	}
	if max(width, len(rows)) > levels.MaxSide {
		r.TooMany(g.At, "rows or columns in the grid", levels.MaxSide)
		return
	}
	unknown := map[string]bool{}
	for _, row := range rows {
		var letters []rune
		for _, symbol := range row.Items {
			letter := cellOf(r, symbol.Text, legend)
			letters = append(letters, letter)
			if letter == 0 && !unknown[symbol.Text] {
				unknown[symbol.Text] = true
				r.Errorf(symbol.Place, checkid.UnknownCell, "%s is not a known cell", lex.Quote(symbol.Text)).
					Hint("use P, B, ., ~, ^ or #, or say what it stands for, as in --legend '%s=river'", lex.Shorten(symbol.Text, 20))
			}
		}
		if len(letters) != width {
			r.Errorf(row.Place, checkid.RaggedRow, "this row has %s, and the others have %d", english.Count(len(letters), "cell"),
				width).
				Hint("make all rows the same length")
		}
		g.Rows = append(g.Rows, string(letters))
	}
	r.Grids = append(r.Grids, g)
}
