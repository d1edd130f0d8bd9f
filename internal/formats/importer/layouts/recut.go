package layouts

import (
	"slices"

	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file cuts the cells of a table without a header again, where its rows have a second separator.

// withHeadsApart cuts the first cell of rows such as "Ash: north, 10, 20".
func withHeadsApart(rows []*syntax.Value) []*syntax.Value {
	apart, cuts := recut(rows, func(cells []*syntax.Value) []*syntax.Value {
		head := lex.Items(new(*cells[0]), ":")
		if len(head) == 2 && len(cells) > 1 {
			return append(head, cells[1:]...)
		}
		return nil
	})
	if len(cuts) <= len(rows)*3/4 {
		return rows
	}
	useAll(rows)
	return apart
}

// withLastCostApart cuts the second cell of rows such as "Ash; Birch, 3". The names must
// come again in the first column once they are cut, and not before, as "Area 3" would.
func withLastCostApart(rows []*syntax.Value) []*syntax.Value {
	if usualShape(rows) != "TT" {
		return rows
	}
	var uncut []*syntax.Value
	apart, cuts := recut(rows, func(cells []*syntax.Value) []*syntax.Value {
		if shapeOf(cells) != "TT" || len(cells[1].Text) > lex.LongestPhrase {
			return nil
		}
		m := costAtEnd().FindStringSubmatchIndex(cells[1].Text)
		if m == nil {
			return nil
		}
		uncut = append(uncut, cells[1])
		return []*syntax.Value{cells[0], cells[1].Part(m[2], m[3]), cells[1].Part(m[4], m[5])}
	})
	from := column(cuts, 0)
	if 2*len(cuts) <= len(rows) || !lex.Overlap(from, column(cuts, 1)) || lex.Overlap(from, uncut) {
		return rows
	}
	useAll(rows)
	return apart
}

// recut returns all rows, with new cells for those that cut gives any, and those rows alone.
func recut(rows []*syntax.Value, cut func(cells []*syntax.Value) []*syntax.Value) (all, cuts []*syntax.Value) {
	all = slices.Clone(rows)
	for i, row := range rows {
		if cells := cut(row.Items); cells != nil {
			all[i] = &syntax.Value{Place: row.Place, Kind: syntax.List, Items: cells}
			cuts = append(cuts, all[i])
		}
	}
	return all, cuts
}
