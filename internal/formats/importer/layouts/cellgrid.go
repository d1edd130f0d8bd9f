package layouts

import (
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/levels"
)

// matchCellGrid takes a table with one symbol in each cell, in which an empty cell is open ground.
func matchCellGrid(r *facts.Recorder, p piece) reading {
	width, plants := 0, 0
	var body, others []*syntax.Value
	for _, row := range p.rows {
		if lex.Share(row.Items, func(c *syntax.Value) bool { return cellOf(r, c.Text, nil) != 0 }) < 0.7 ||
			len(filled(row)[0].Text) > 4 {
			others = append(others, row)
			continue
		}
		body, width = append(body, row), max(width, len(row.Items))
		if slices.ContainsFunc(row.Items, func(c *syntax.Value) bool { return cellOf(r, c.Text, nil) == levels.Plant }) {
			plants++
		}
	}
	if plants == 0 || len(others) > min(len(body), 3) || width < 2 {
		return nil
	}
	return func() {
		readCellGrid(r, body, others, width)
		useAll(p.rows)
	}
}

func readCellGrid(r *facts.Recorder, body, others []*syntax.Value, width int) {
	var g facts.Grid
	for _, row := range others {
		first, last := body[0].Position().Line, body[len(body)-1].Position().Line
		if first < row.Position().Line &&
			row.Position().Line < last {
			r.Errorf(row.Place, checkid.UnknownCell, "this row of the grid holds unknown cells").
				Hint("use P, B, ., ~, ^ or #, or say what others stand for with --legend")
		} else {
			gridSetting(r, &g, joinCells(filled(row)))
		}
	}
	addGrid(r, g, padGrid(body, width), nil)
}

// padGrid restores the empty cells and rows that reading a table leaves out, if
// the grid uses any. Its edges are the outermost filled cells.
func padGrid(body []*syntax.Value, width int) []*syntax.Value {
	trimmed := dropMargin(body)
	width -= len(body[0].Items) - len(trimmed[0].Items)
	if !slices.ContainsFunc(trimmed, func(row *syntax.Value) bool {
		return slices.ContainsFunc(row.Items, (*syntax.Value).Empty)
	}) {
		return trimmed
	}
	var rows []*syntax.Value
	first := body[0].Position().Line
	pad := func(at syntax.Place, cells []*syntax.Value) {
		blank := slices.Repeat([]*syntax.Value{{Place: at}}, min(width, levels.MaxSide+1))
		rows = append(rows, &syntax.Value{Place: at, Items: append(slices.Clip(cells), blank[min(len(cells), len(blank)):]...)})
	}
	for _, row := range trimmed[:min(len(trimmed), levels.MaxSide+1)] {
		for len(rows) < min(row.Position().Line-first, levels.MaxSide+1) {
			pad(row.Place, nil)
		}
		pad(row.Place, row.Items)
	}
	return rows
}
