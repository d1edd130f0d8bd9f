package layouts

import (
	"slices"

	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file works out a table that has no known header from the shape of its
// rows: a letter for each cell, N for a number and T for any other text.

// mostTitleRows is how far down a table's first row may be.
const mostTitleRows = 20

func shapeOf(cells []*syntax.Value) string {
	shape := make([]byte, len(cells))
	for i, cell := range cells {
		shape[i] = 'T'
		if lex.IsNumber(cell) {
			shape[i] = 'N'
		}
	}
	return string(shape)
}

// usualShape returns the commonest shape of more than one cell, if there is any. Of equals, the later wins.
func usualShape(rows []*syntax.Value) string {
	counts, usual := map[string]int{}, "T"
	for _, row := range rows {
		if shape := shapeOf(row.Items); len(shape) > 1 {
			counts[shape]++
			if counts[shape] > counts[usual] ||
				counts[shape] == counts[usual] && (strings.Contains(shape, "N") || !strings.Contains(usual, "N")) {
				usual = shape
			}
		}
	}
	if lex.Share(rows, func(row *syntax.Value) bool { return len(row.Items) == 1 }) > 0.6 {
		return "T"
	}
	return usual
}

// dropMargin removes the columns at the left that are empty in every row.
func dropMargin(rows []*syntax.Value) []*syntax.Value {
	margin := len(rows[0].Items)
	for _, row := range rows {
		margin = min(margin, max(0, slices.IndexFunc(row.Items, hasContent)))
	}
	if margin == 0 {
		return rows
	}
	trimmed := make([]*syntax.Value, len(rows))
	for i, row := range rows {
		trimmed[i] = cut(row, margin, len(row.Items))
	}
	return trimmed
}

// readHeadless reads rows that have no known header, and reports whether it could.
func readHeadless(r *facts.Recorder, rows []*syntax.Value, t lex.Topic) bool {
	p := rowsPiece(bareBlock, dropMargin(rows), t)
	p.apart, p.shapes = costsApart(p.rows)
	p.recut = withLastCostApart(withHeadsApart(p.rows))
	p.usual = usualShape(p.recut)
	p.usualRows = ofShape(p.recut, p.usual)
	return offer(r, p)
}

// guess names the columns of rows that all have one shape, or returns nil.
type guess func(rows []*syntax.Value, shape string, t lex.Topic) []string

// plainRows returns the reading of a block as a table on a topic, if its usual rows have such columns.
func plainRows(r *facts.Recorder, p piece, found lex.Topic, columnsOf guess) reading {
	rows, usual := p.recut, p.usual
	if usual == "T" {
		return nil
	}
	columns := columnsOf(p.usualRows, usual, p.topic)
	if columns == nil {
		return nil
	}
	return func() {
		first := slices.IndexFunc(rows, func(row *syntax.Value) bool { return shapeOf(row.Items) == usual })
		// A list of cities may be followed by the connections, with nothing between.
		end := len(rows)
		for end > first && shapeOf(rows[end-1].Items) != usual {
			end--
		}
		if !otherTable(r, rows[:first], found) {
			skipLeading(r, rows[:first], rows[first:])
		}
		if !otherTable(r, rows[end:], found) {
			end = len(rows)
		}
		readRecords(r, headerOf(rows[first].Place, columns...).Items, rows[first:end], found)
	}
}

func ofShape(rows []*syntax.Value, shape string) []*syntax.Value {
	return slices.DeleteFunc(slices.Clone(rows), func(row *syntax.Value) bool { return shapeOf(row.Items) != shape })
}

// otherTable reads rows above or below a table as a table on another topic, if they are one.
func otherTable(r *facts.Recorder, rows []*syntax.Value, beside lex.Topic) bool {
	usual := usualShape(rows)
	body := ofShape(rows, usual)
	if len(body) < 3 || len(body) < len(rows)-2 {
		return false
	}
	other := map[lex.Topic]lex.Topic{lex.LinkTopic: lex.CityTopic, lex.CityTopic: lex.LinkTopic}[beside]
	_, found := guessColumns(body, usual, other)
	if found != other || other == lex.AnyTopic ||
		other == lex.LinkTopic && !strings.Contains(usual, "N") {
		return false
	}
	// A number alone between two tables is the length of the second.
	if last := rows[len(rows)-1]; shapeOf(filled(last)) == "N" {
		last.Use()
		skipTitle(r, last.Place)
		rows = rows[:len(rows)-1]
	}
	return readHeadless(r, rows, other)
}

// skipLeading passes over titles, counts and unknown headers above a table. A row
// that names one of the table's cities is none of those, but a row gone wrong.
func skipLeading(r *facts.Recorder, leading, body []*syntax.Value) {
	if len(leading) == 0 {
		return
	}
	names := map[string]bool{}
	for _, row := range body {
		for _, cell := range row.Items {
			names[lex.Identity(cell.Text)] = cell.Text != "" && !lex.IsNumber(cell)
		}
	}
	for i, row := range leading {
		row.Use()
		cells := filled(row)
		isData := len(cells) > 1 &&
			slices.ContainsFunc(cells, func(c *syntax.Value) bool { return names[lex.Identity(c.Text)] }) ||
			len(cells) > 2 && slices.ContainsFunc(cells, lex.IsNumber) &&
				(lex.IsNumber(cells[0]) || lex.IsNumber(cells[len(cells)-1]) || len(cells) <= len(body[0].Items))
		if isData || i >= mostTitleRows {
			r.BadRow(row.Place, "this row is not like the rows below it").
				Hint("give it the same cells, or use --skip if it is a title")
		} else {
			skipTitle(r, row.Place)
		}
	}
}

func column(rows []*syntax.Value, i int) []*syntax.Value {
	cells := make([]*syntax.Value, len(rows))
	for j, row := range rows {
		cells[j] = row.Items[i]
	}
	return cells
}

// isUnique allows a repeat or two, which are faults to be reported later.
func isUnique(cells []*syntax.Value) bool { return lex.Distinct(cells) >= len(cells)-len(cells)/10 }

// guessColumns names the columns of rows that are no block of their own, by the narrowest guess that fits.
func guessColumns(rows []*syntax.Value, shape string, t lex.Topic) ([]string, lex.Topic) {
	for _, g := range []struct {
		topic     lex.Topic
		columnsOf guess
	}{{lex.PlantTopic, guessPlantColumns}, {lex.RegionTopic, guessRegionColumns}, {lex.LinkTopic,
		guessLinkColumns}, {lex.CityTopic, guessCityColumns}} {
		columns := g.columnsOf(rows, shape, t)
		if columns != nil {
			return columns, g.topic
		}
	}
	return nil, lex.AnyTopic
}
