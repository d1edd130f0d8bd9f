package importer

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/levels"
)

// This file reads grids of characters in a text.

// symbols splits a row of a grid, which may have a space after each symbol.
func symbols(line string) []string {
	line = strings.ReplaceAll(strings.TrimSpace(line), "…", "...") // a word processor's doing
	if spaced := strings.Fields(line); len(spaced) > 1 && share(spaced, func(s string) bool { return utf8.RuneCountInString(s) == 1 }) == 1 {
		return spaced
	}
	return strings.Split(line, "")
}

func (r *reader) isGridRow(line string, legend map[string]rune) bool {
	if len(line) > 8*levels.MaxSide {
		line = line[:8*levels.MaxSide]
	}
	return share(symbols(line), func(s string) bool { return r.cell(s, legend) != 0 }) >= 0.6 && !legendLine().MatchString(line)
}

func (r *reader) looksLikeGrid(head string) bool {
	lines := slices.DeleteFunc(strings.Split(head, "\n"), func(line string) bool {
		return strings.TrimSpace(line) == "" || legendLine().MatchString(line) || settingLine().MatchString(line)
	})
	isRow := func(line string) bool {
		return r.isGridRow(line, nil) || strings.Count(line, ".") > 2 && !strings.ContainsAny(line, " ,;\t")
	}
	return share(lines, isRow) >= 0.4 && !slices.ContainsFunc(lines, func(line string) bool { return isRow(line) && strings.ContainsAny(strings.TrimSpace(line), ",;\t") })
}

var (
	legendLine  = pattern(`^\s*(\S)\s*[=:]\s*(\pL[\pL ]+)$`)
	settingLine = pattern(`(?i)^[\s#/;]*(budget|wires?|name|title)\s*[=: ]\s*(.+)$`)
)

// textGrids reads grids of characters, with any titles, budgets and legend around them.
func (r *reader) textGrids(f *syntax.File) {
	if r.fault(f.CheckLines()) {
		return
	}
	r.skipLines(f)
	legend := map[string]rune{}
	for _, line := range f.Lines() {
		if m := legendLine().FindStringSubmatch(line); m != nil && cellFor(m[2]) != 0 {
			legend[m[1]] = cellFor(m[2])
		}
	}
	var apart []gridFact // the settings in paragraphs of their own: above each grid, and below the last
	var loose gridFact
	firstGrid := len(r.grids)
	for _, paragraph := range paragraphs(f) {
		var own gridFact
		var rows []*syntax.Value
		first := slices.IndexFunc(paragraph, func(line *syntax.Value) bool { return r.isGridRow(line.Text, legend) })
		for i, line := range paragraph {
			// Below the first row, a line of unknown symbols is still a row, and gets its errors.
			isRow := first >= 0 && (i >= first || len(symbols(line.Text)) == len(symbols(paragraph[first].Text)) && strings.ContainsAny(line.Text, ".~^#"))
			if isRow && !settingLine().MatchString(line.Text) && !legendLine().MatchString(line.Text) && !strings.HasPrefix(line.Text, "//") {
				rows = append(rows, line)
			} else {
				r.gridSetting(&own, line)
			}
		}
		if len(rows) == 0 {
			loose.fill(own)
			continue
		}
		r.addGrid(own, r.symbolRows(rows), legend)
		apart, loose = append(apart, loose), gridFact{}
	}
	if !r.fatal {
		settle(r.grids[firstGrid:], append(apart, loose))
	}
}

// settle gives each grid the name and budget above it, or those below it if the file ends with one and does not start with one.
func settle(grids, apart []gridFact) {
	first, last := apart[0], apart[len(apart)-1]
	for i := range grids {
		name, budget := apart[i].name, apart[i].budget
		if first.name == "" && last.name != "" {
			name = apart[i+1].name
		}
		if first.budget == nil && last.budget != nil {
			budget = apart[i+1].budget
		}
		grids[i].fill(gridFact{name: name, budget: budget})
	}
}

// fill takes the settings that g lacks.
func (g *gridFact) fill(other gridFact) {
	g.name, g.budget = cmp.Or(g.name, other.name), cmp.Or(g.budget, other.budget)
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

func (r *reader) gridSetting(g *gridFact, line *syntax.Value) {
	m := settingLine().FindStringSubmatchIndex(line.Text)
	switch {
	case legendLine().MatchString(line.Text):
	case m == nil:
		r.skipTitle(line.Place)
	case oneOf(strings.ToLower(line.Text[m[2]:m[3]]), "name title"):
		g.name = line.Part(m[4], m[5]).Text
	default:
		if budget, ok := r.count(line.Part(m[4], m[5]), "budget"); ok {
			g.budget = &budget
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
func (r *reader) symbolRows(lines []*syntax.Value) []*syntax.Value {
	var rows []*syntax.Value
	if i := slices.IndexFunc(lines, func(line *syntax.Value) bool { return spacing(line.Text) != spacing(lines[0].Text) }); i >= 0 {
		r.errorf(lines[i].Place, checkid.ImportAmbiguous, "this row is spaced unlike the first, so a space may be a cell or only a gap").
			hint(`write "." for open ground, and space all rows alike`)
	}
	for _, line := range lines[:min(len(lines), levels.MaxSide+1)] {
		row, at := &syntax.Value{Place: line.Place, Kind: syntax.List}, 0
		all := symbols(shorten(line.Text, 2*levels.MaxSide+2))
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
