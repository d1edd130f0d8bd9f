package layouts

import (
	"cmp"
	"slices"

	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/levels"
)

// matchTreeGrid takes a tree with a list of rows, or a text of several. Unless a key
// announces one, it must hold a plant and some terrain, as a list of short names does not.
func matchTreeGrid(r *facts.Recorder, p piece) reading {
	if !holdsGrid(r, p.root) {
		return nil
	}
	return func() {
		findGrids(r, p.root, nil)
		reportUnread(r, p.root)
	}
}

func holdsGrid(r *facts.Recorder, v *syntax.Value) bool {
	if len(v.Items) > facts.MostListed {
		return false
	}
	rows, _ := gridRows(r, v)
	return rows != nil || slices.ContainsFunc(v.Items, func(v *syntax.Value) bool { return holdsGrid(r, v) })
}

func findGrids(r *facts.Recorder, v, owner *syntax.Value) {
	rows, areTexts := gridRows(r, v)
	if rows == nil {
		for _, item := range v.Items {
			findGrids(r, item, v.Only(syntax.Object))
		}
		return
	}
	if areTexts {
		rows = symbolRows(r, rows)
	}
	v.Use()
	var g facts.Grid
	name := facts.FieldsOf(owner, r.Role).Label()
	if name.Value() != nil {
		g.Name = cmp.Or(name.Name, name.ID).Text
		name.ID.Use()
		name.Name.Use()
	}
	budget := cmp.Or(owner.Get("budget"), owner.Get("wires"))
	if lex.IsNumber(budget) {
		n, _ := r.WholeNumber(budget, "budget")
		g.Budget = &n
	}
	addGrid(r, g, rows, nil)
}

// gridRows returns v as rows, which are texts or lists of symbols, or nil if it is not a grid.
func gridRows(r *facts.Recorder, v *syntax.Value) (rows []*syntax.Value, areTexts bool) {
	rows = v.Only(syntax.List).Items
	announced := lex.OneOf(strings.ToLower(v.Key.Str()), "grid level rows layout")
	if v.Kind == syntax.Scalar && announced {
		rows = lex.Items(&syntax.Value{Place: v.Place, Text: v.Text}, " ")
	}
	holds := func(cells ...rune) bool {
		return slices.ContainsFunc(rows, func(row *syntax.Value) bool { return holdsCell(r, row, cells) })
	}
	isGrid := func() bool {
		return announced || holds(levels.Plant) && holds(levels.Open, levels.River, levels.Hill, levels.Blocked)
	}
	isCells := func(row *syntax.Value) bool {
		return len(row.Items) > 1 &&
			lex.Share(row.Items, func(c *syntax.Value) bool { return c.Text != "" && cellOf(r, c.Text, nil) != 0 }) > 0.7
	}
	switch {
	case lex.Share(rows, func(row *syntax.Value) bool { return len(row.Text) > 2 && isGridRow(r, row.Text, nil) }) > 0.7 &&
		isGrid():
		return rows, true
	case lex.Share(rows, func(row *syntax.Value) bool { return isRow(row) && isCells(row) }) > 0.7 && isGrid():
		return rows, false
	}
	return nil, false
}

// holdsCell reports whether a row, as a text or a list, has one of some cells.
func holdsCell(r *facts.Recorder, row *syntax.Value, cells []rune) bool {
	all := symbols(lex.Shorten(row.Text, 2*levels.MaxSide))
	for _, item := range row.Items {
		all = append(all, item.Text)
	}
	return slices.ContainsFunc(all, func(symbol string) bool { return slices.Contains(cells, cellOf(r, symbol, nil)) })
}
