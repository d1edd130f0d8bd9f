package layouts

import (
	"slices"

	"strings"
	"unicode/utf8"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/levels"
)

// This file reads grids of characters in a text.

// matchTextGrid takes a file of characters that stand for cells.
func matchTextGrid(r *facts.Recorder, p piece) reading {
	if p.format != "grid" {
		return nil
	}
	return func() { readTextGrids(r, p.file) }
}

// symbols splits a row of a grid, which may have a space after each symbol.
func symbols(line string) []string {
	line = strings.ReplaceAll(strings.TrimSpace(line), "…", "...") // a word processor's doing
	spaced := strings.Fields(line)
	if len(spaced) > 1 &&
		lex.Share(spaced, func(s string) bool { return utf8.RuneCountInString(s) == 1 }) == 1 {
		return spaced
	}
	return strings.Split(line, "")
}

func isGridRow(r *facts.Recorder, line string, legend map[string]rune) bool {
	if len(line) > 8*levels.MaxSide {
		line = line[:8*levels.MaxSide]
	}
	return lex.Share(symbols(line), func(s string) bool { return cellOf(r, s, legend) != 0 }) >= 0.6 &&
		!legendLine().MatchString(line)
}

// LooksLikeGrid judges by the start of a text whether it is a level's grid.
func LooksLikeGrid(r *facts.Recorder, head string) bool {
	lines := slices.DeleteFunc(strings.Split(head, "\n"), func(line string) bool {
		return strings.TrimSpace(line) == "" || legendLine().MatchString(line) || settingLine().MatchString(line)
	})
	isRow := func(line string) bool {
		return isGridRow(r, line, nil) || strings.Count(line, ".") > 2 && !strings.ContainsAny(line, " ,;\t")
	}
	return lex.Share(lines, isRow) >= 0.4 && !slices.ContainsFunc(lines, func(line string) bool {
		return isRow(line) && strings.ContainsAny(strings.TrimSpace(line), ",;\t")
	})
}

var (
	legendLine  = lex.Pattern(`^\s*(\S)\s*[=:]\s*(\pL[\pL ]+)$`)
	settingLine = lex.Pattern(`(?i)^[\s#/;]*(budget|wires?|name|title)\s*[=: ]\s*(.+)$`)
)

// readTextGrids reads grids of characters, with any titles, budgets and legend around them.
func readTextGrids(r *facts.Recorder, f *syntax.File) {
	if r.Fault(f.CheckLines()) {
		return
	}
	skipLines(r, f)
	legend := map[string]rune{}
	for _, line := range f.Lines() {
		m := legendLine().FindStringSubmatch(line)
		if m != nil && lex.CellFor(m[2]) != 0 {
			legend[m[1]] = lex.CellFor(m[2])
		}
	}
	var apart []facts.Grid // the settings in paragraphs of their own: above each grid, and below the last
	var loose facts.Grid
	firstGrid := len(r.Grids)
	for _, paragraph := range paragraphs(f) {
		var own facts.Grid
		var rows []*syntax.Value
		first := slices.IndexFunc(paragraph, func(line *syntax.Value) bool { return isGridRow(r, line.Text, legend) })
		for i, line := range paragraph {
			// Below the first row, a line of unknown symbols is still a row, and gets its errors.
			isRow := first >= 0 && (i >= first ||
				len(symbols(line.Text)) == len(symbols(paragraph[first].Text)) && strings.ContainsAny(line.Text, ".~^#"))
			if isRow && !settingLine().MatchString(line.Text) && !legendLine().MatchString(line.Text) &&
				!strings.HasPrefix(line.Text, "//") {
				rows = append(rows, line)
			} else {
				gridSetting(r, &own, line)
			}
		}
		if len(rows) == 0 {
			loose.Fill(own)
			continue
		}
		addGrid(r, own, symbolRows(r, rows), legend)
		apart, loose = append(apart, loose), facts.Grid{}
	}
	if !r.Fatal {
		settle(r.Grids[firstGrid:], append(apart, loose))
	}
}

// settle gives each grid the name and budget above it, or those below it if the file ends with one and
// does not start with one.
func settle(grids, apart []facts.Grid) {
	first, last := apart[0], apart[len(apart)-1]
	for i := range grids {
		name, budget := apart[i].Name, apart[i].Budget
		if first.Name == "" && last.Name != "" {
			name = apart[i+1].Name
		}
		if first.Budget == nil && last.Budget != nil {
			budget = apart[i+1].Budget
		}
		grids[i].Fill(facts.Grid{Name: name, Budget: budget})
	}
}

// paragraphs groups lines that no blank line divides.
func paragraphs(f *syntax.File) [][]*syntax.Value {
	var all [][]*syntax.Value
	end := -2
	for start, line := range f.Lines() {
		if start > end+1 {
			all = append(all, nil)
		}
		end = start + len(line)
		start += len(line) - len(strings.TrimLeft(line, " \t"))
		line = strings.TrimSpace(line)
		all[len(all)-1] = append(all[len(all)-1], &syntax.Value{Place: f.At(start, start+len(line)), Text: line})
	}
	return all
}

func gridSetting(r *facts.Recorder, g *facts.Grid, line *syntax.Value) {
	m := settingLine().FindStringSubmatchIndex(line.Text)
	switch {
	case legendLine().MatchString(line.Text):
	case m == nil:
		skipTitle(r, line.Place)
	case lex.OneOf(strings.ToLower(line.Text[m[2]:m[3]]), "name title"):
		g.Name = line.Part(m[4], m[5]).Text
	default:
		if budget, ok := r.WholeNumber(line.Part(m[4], m[5]), "budget"); ok {
			g.Budget = &budget
		}
	}
}

// spacing returns the width of the gaps between a row's symbols, or -1 if they differ.
func spacing(line string) int {
	width := 0
	for gap := range strings.FieldsFuncSeq(line, func(c rune) bool { return c != ' ' }) {
		if width != 0 && len(gap) != width {
			return -1
		}
		width = len(gap)
	}
	return width
}

// symbolRows splits lines into cells, but no further than shows that they are past the limit.
func symbolRows(r *facts.Recorder, lines []*syntax.Value) []*syntax.Value {
	var rows []*syntax.Value
	if i := slices.IndexFunc(lines,
		func(line *syntax.Value) bool { return spacing(line.Text) != spacing(lines[0].Text) }); i >= 0 {
		r.Errorf(lines[i].Place, checkid.ImportAmbiguous,
			"this row is spaced unlike the first, so a space may be a cell or only a gap").
			Hint(`write "." for open ground, and space all rows alike`)
	}
	for _, line := range lines[:min(len(lines), levels.MaxSide+1)] {
		row, at := &syntax.Value{Place: line.Place, Kind: syntax.List}, 0
		all := symbols(lex.Shorten(line.Text, 2*levels.MaxSide+2))
		for _, symbol := range all[:min(len(all), levels.MaxSide+1)] {
			cell := &syntax.Value{Place: line.Place, Text: symbol}
			if i := strings.Index(line.Text[at:min(len(line.Text), at+8)], symbol); i >= 0 {
				cell.Place, at = line.Part(at+i, at+i+len(symbol)).Place, at+i+len(symbol)
			}
			row.Items = append(row.Items, cell)
		}
		rows = append(rows, row)
	}
	return rows
}
