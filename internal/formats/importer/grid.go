package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/levels"
)

// gridFact is a level, in Gridwright's own letters.
type gridFact struct {
	at     syntax.Place
	rows   []string
	name   string
	budget *int
}

// cellFor returns the cell that a letter or word stands for, or 0.
func cellFor(meaning string) rune {
	if oneOf(meaning, "P B . ~ ^ #") {
		return rune(meaning[0])
	}
	for _, word := range words(meaning) {
		for _, cell := range []struct {
			letter rune
			words  string
		}{
			{levels.Plant, "p plant powerplant source generator station"}, {levels.Building, "b building house home city town consumer"},
			{levels.River, "river water lake sea stream"}, {levels.Hill, "hill mountain"},
			{levels.Blocked, "blocked block wall rock obstacle solid"}, {levels.Open, "ground open grass empty floor land plain background"},
		} {
			if oneOf(word, cell.words) || oneOf(strings.TrimSuffix(word, "s"), cell.words) {
				return cell.letter
			}
		}
	}
	return 0
}

// cell returns the cell that a symbol in a grid stands for, or 0.
func (r *reader) cell(symbol string, legend map[string]rune) rune {
	if meaning, given := r.Legend[symbol]; given {
		return cellFor(meaning)
	}
	if symbol == "" || symbol == "·" {
		return levels.Open
	}
	if len(symbol) > 1 {
		return legend[symbol]
	}
	return cmp.Or(legend[symbol], cellFor(symbol))
}

// addGrid records rows of symbols as a level, and reports what is wrong with them.
func (r *reader) addGrid(g gridFact, rows []*syntax.Value, legend map[string]rune) {
	g.at = rows[0].Place
	widths := map[int]int{}
	width := len(rows[0].Items)
	for _, row := range rows {
		if widths[len(row.Items)]++; widths[len(row.Items)] > widths[width] {
			width = len(row.Items)
		}
	}
	if max(width, len(rows)) > levels.MaxSide {
		r.tooMany(g.at, "rows or columns in the grid", levels.MaxSide)
		return
	}
	unknown := map[string]bool{}
	for _, row := range rows {
		var letters []rune
		for _, symbol := range row.Items {
			letter := r.cell(symbol.Text, legend)
			if letters = append(letters, letter); letter == 0 && !unknown[symbol.Text] {
				unknown[symbol.Text] = true
				r.errorf(symbol.Place, checkid.UnknownCell, "%s is not a known cell", quote(symbol.Text)).
					hint("use P, B, ., ~, ^ or #, or say what it stands for, as in --legend '%s=river'", shorten(symbol.Text, 20))
			}
		}
		if len(letters) != width {
			r.errorf(row.Place, checkid.RaggedRow, "this row has %s, and the others have %d", english.Count(len(letters), "cell"), width).
				hint("make all rows the same length")
		}
		g.rows = append(g.rows, string(letters))
	}
	r.grids = append(r.grids, g)
}

// cellGrid reads a table with one symbol in each cell, in which an empty cell is open ground.
func (r *reader) cellGrid(rows []*syntax.Value) bool {
	width, plants := 0, 0
	var g gridFact
	var body, others []*syntax.Value
	for _, row := range rows {
		if share(row.Items, func(c *syntax.Value) bool { return r.cell(c.Text, nil) != 0 }) < 0.7 || len(filled(row)[0].Text) > 4 {
			others = append(others, row)
			continue
		}
		body, width = append(body, row), max(width, len(row.Items))
		if slices.ContainsFunc(row.Items, func(c *syntax.Value) bool { return r.cell(c.Text, nil) == levels.Plant }) {
			plants++
		}
	}
	if plants == 0 || len(others) > min(len(body), 3) || width < 2 {
		return false
	}
	for _, row := range others {
		if first, last := body[0].Position().Line, body[len(body)-1].Position().Line; first < row.Position().Line && row.Position().Line < last {
			r.errorf(row.Place, checkid.UnknownCell, "this row of the grid holds unknown cells").hint("use P, B, ., ~, ^ or #, or say what others stand for with --legend")
		} else {
			r.gridSetting(&g, joinCells(filled(row)))
		}
	}
	useAll(rows)
	r.addGrid(g, padGrid(body, width), nil)
	return true
}

// padGrid restores the empty cells and rows that reading a table leaves out, if
// the grid uses any. Its edges are the outermost filled cells.
func padGrid(body []*syntax.Value, width int) []*syntax.Value {
	trimmed := dropMargin(body)
	width -= len(body[0].Items) - len(trimmed[0].Items)
	if !slices.ContainsFunc(trimmed, func(row *syntax.Value) bool { return slices.ContainsFunc(row.Items, (*syntax.Value).Empty) }) {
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

// treeGrids reads the grids in a tree: lists of rows, or texts of several. Unless
// a key announces one, it must hold a plant and some terrain, as a list of short names does not.
func (r *reader) treeGrids(root *syntax.Value) bool {
	before := len(r.grids)
	r.findGrids(root, nil)
	if len(r.grids) > before {
		r.reportUnread(root)
	}
	return len(r.grids) > before
}

func (r *reader) findGrids(v, owner *syntax.Value) {
	rows := r.gridRows(v)
	if rows == nil {
		for _, item := range v.Items {
			r.findGrids(item, v.Only(syntax.Object))
		}
		return
	}
	v.Use()
	var g gridFact
	if name := fieldsOf(owner, r.role).label(); name.value() != nil {
		g.name = cmp.Or(name.name, name.id).Text
		name.id.Use()
		name.name.Use()
	}
	if budget := cmp.Or(owner.Get("budget"), owner.Get("wires")); isNumber(budget) {
		n, _ := r.count(budget, "budget")
		g.budget = &n
	}
	r.addGrid(g, rows, nil)
}

// gridRows returns v as rows of symbols, or nil if it is not a grid.
func (r *reader) gridRows(v *syntax.Value) []*syntax.Value {
	rows := v.Only(syntax.List).Items
	announced := oneOf(strings.ToLower(v.Key.Str()), "grid level rows layout")
	if v.Kind == syntax.Scalar && announced {
		rows = items(&syntax.Value{Place: v.Place, Text: v.Text}, " ")
	}
	holds := func(cells ...rune) bool {
		return slices.ContainsFunc(rows, func(row *syntax.Value) bool { return r.holdsCell(row, cells) })
	}
	isGrid := func() bool {
		return announced || holds(levels.Plant) && holds(levels.Open, levels.River, levels.Hill, levels.Blocked)
	}
	isCells := func(row *syntax.Value) bool {
		return len(row.Items) > 1 && share(row.Items, func(c *syntax.Value) bool { return c.Text != "" && r.cell(c.Text, nil) != 0 }) > 0.7
	}
	switch {
	case share(rows, func(row *syntax.Value) bool { return len(row.Text) > 2 && r.isGridRow(row.Text, nil) }) > 0.7 && isGrid():
		return r.symbolRows(rows)
	case share(rows, func(row *syntax.Value) bool { return isRow(row) && isCells(row) }) > 0.7 && isGrid():
		return rows
	}
	return nil
}

// holdsCell reports whether a row, as a text or a list, has one of some cells.
func (r *reader) holdsCell(row *syntax.Value, cells []rune) bool {
	all := symbols(shorten(row.Text, 2*levels.MaxSide))
	for _, item := range row.Items {
		all = append(all, item.Text)
	}
	return slices.ContainsFunc(all, func(symbol string) bool { return slices.Contains(cells, r.cell(symbol, nil)) })
}

func (r *reader) buildLevel(head header) Result {
	pick := 1
	if n, err := strconv.Atoi(r.Only); err == nil && n >= 1 && n <= len(r.grids) {
		pick = n
	} else if len(r.grids) > 1 || r.Only != "" {
		r.errorf(r.grids[len(r.grids)-1].at, checkid.ImportAmbiguous, "found %s, and a file holds one level", english.Count(len(r.grids), "grid")).
			hint("pick one with --only and a number from 1 to %d, or remove a blank line that splits a grid", len(r.grids))
	}
	g := r.grids[pick-1]
	head.Kind, head.Name = "level", cmp.Or(r.Name, shorten(g.name, longestName-1))
	head.ID = cmp.Or(r.ID, DocumentID(g.name), head.ID)
	all := strings.Join(g.rows, "")
	plants, buildings := strings.Count(all, string(levels.Plant)), strings.Count(all, string(levels.Building))
	if (plants != 1 || buildings == 0) && r.errors == 0 {
		r.warnf(g.at, checkid.ImportValue, "the grid has %s and %s", english.Count(plants, "plant"), english.Count(buildings, "building")).
			hint("a level needs exactly one P and at least one B; --legend says which symbols those are")
	}
	result := Result{Kind: head.Kind, Summary: fmt.Sprintf("a grid of %d by %d with %s", len(g.rows[0]), len(g.rows), english.Count(buildings, "building"))}
	if g.budget == nil {
		result.Needs = []string{"a budget"}
		r.notef(g.at, checkid.ImportDraft, "the level is a draft: it still needs a budget").hint(`"gridwright budget --write" proves the minimum and adds one`)
	}
	result.Document = marshal(struct {
		header
		Grid   []string `json:"grid"`
		Budget *int     `json:"budget,omitempty"`
	}{head, g.rows, g.budget})
	return result
}
