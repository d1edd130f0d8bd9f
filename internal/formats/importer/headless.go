package importer

import (
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file works out a table that has no known header from the shape of its
// rows: a letter for each cell, N for a number and T for any other text.

// mostTitleRows is how far down a table's first row may be.
const mostTitleRows = 20

func shapeOf(cells []*syntax.Value) string {
	shape := make([]byte, len(cells))
	for i, cell := range cells {
		if shape[i] = 'T'; isNumber(cell) {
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
			if counts[shape]++; counts[shape] > counts[usual] || counts[shape] == counts[usual] && (strings.Contains(shape, "N") || !strings.Contains(usual, "N")) {
				usual = shape
			}
		}
	}
	if share(rows, func(row *syntax.Value) bool { return len(row.Items) == 1 }) > 0.6 {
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

// headless reads rows that have no known header, and reports whether it could.
func (r *reader) headless(rows []*syntax.Value, t topic) bool {
	rows = dropMargin(rows)
	if r.adjacencyRows(rows, t) || r.adjacencyBlocks(rows) {
		return true
	}
	rows = withLastCostApart(withHeadsApart(rows))
	usual := usualShape(rows)
	if usual == "T" {
		return r.tokens(rows, t)
	}
	first := slices.IndexFunc(rows, func(row *syntax.Value) bool { return shapeOf(row.Items) == usual })
	// A list of cities may be followed by the connections, with nothing between.
	end := len(rows)
	for end > first && shapeOf(rows[end-1].Items) != usual {
		end--
	}
	body := slices.DeleteFunc(slices.Clone(rows), func(row *syntax.Value) bool { return shapeOf(row.Items) != usual })
	columns, found := r.guessColumns(body, usual, t)
	if found == anyTopic {
		return false
	}
	if !r.otherTable(rows[:first], found) {
		r.skipLeading(rows[:first], rows[first:])
	}
	if !r.otherTable(rows[end:], found) {
		end = len(rows)
	}
	r.records(headerOf(rows[first].Place, columns...).Items, rows[first:end], found)
	return true
}

// otherTable reads rows above or below a table as a table on another topic, if they are one.
func (r *reader) otherTable(rows []*syntax.Value, beside topic) bool {
	usual := usualShape(rows)
	body := slices.DeleteFunc(slices.Clone(rows), func(row *syntax.Value) bool { return shapeOf(row.Items) != usual })
	if len(body) < 3 || len(body) < len(rows)-2 {
		return false
	}
	other := map[topic]topic{linkTopic: cityTopic, cityTopic: linkTopic}[beside]
	if _, found := r.guessColumns(body, usual, other); found != other || other == anyTopic || other == linkTopic && !strings.Contains(usual, "N") {
		return false
	}
	// A number alone between two tables is the length of the second.
	if last := rows[len(rows)-1]; shapeOf(filled(last)) == "N" {
		last.Use()
		r.skipTitle(last.Place)
		rows = rows[:len(rows)-1]
	}
	return r.headless(rows, other)
}

// skipLeading passes over titles, counts and unknown headers above a table. A row
// that names one of the table's cities is none of those, but a row gone wrong.
func (r *reader) skipLeading(leading, body []*syntax.Value) {
	if len(leading) == 0 {
		return
	}
	names := map[string]bool{}
	for _, row := range body {
		for _, cell := range row.Items {
			names[identity(cell.Text)] = cell.Text != "" && !isNumber(cell)
		}
	}
	for i, row := range leading {
		row.Use()
		cells := filled(row)
		isData := len(cells) > 1 && slices.ContainsFunc(cells, func(c *syntax.Value) bool { return names[identity(c.Text)] }) ||
			len(cells) > 2 && slices.ContainsFunc(cells, isNumber) && (isNumber(cells[0]) || isNumber(cells[len(cells)-1]) || len(cells) <= len(body[0].Items))
		if isData || i >= mostTitleRows {
			r.badRow(row.Place, "this row is not like the rows below it").hint("give it the same cells, or use --skip if it is a title")
		} else {
			r.skipTitle(row.Place)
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
func isUnique(cells []*syntax.Value) bool { return distinct(cells) >= len(cells)-len(cells)/10 }

// overlap reports whether two columns share a name, as the two ends of connections do.
func overlap(a, b []*syntax.Value) bool {
	return distinct(slices.Concat(a, b)) < distinct(a)+distinct(b)
}

// guessColumns names the columns of rows that all have one shape.
func (r *reader) guessColumns(rows []*syntax.Value, shape string, t topic) ([]string, topic) {
	if columns := guessPlantColumns(rows, shape); columns != nil {
		return columns, plantTopic
	}
	if t == regionTopic {
		if columns := map[string][]string{"T": {"name"}, "NT": {"id", "name"}, "TT": {"name", "color"}}[shape]; columns != nil {
			return columns, regionTopic
		}
		return nil, anyTopic
	}
	if columns := guessLinkColumns(rows, shape, t); columns != nil && t != cityTopic {
		return columns, linkTopic
	}
	if columns := guessCityColumns(rows, shape, t); columns != nil && t != linkTopic {
		return columns, cityTopic
	}
	return nil, anyTopic
}

func guessLinkColumns(rows []*syntax.Value, shape string, t topic) []string {
	first := strings.IndexByte(shape, 'T')
	// Names of cities never repeat, and never turn up as regions.
	isCities := func() bool {
		a, b := column(rows, first), column(rows, first+1)
		return t != linkTopic && isUnique(a) && !overlap(a, b) && (len(rows) > 3 && !isUnique(b) || shape != "TTN")
	}
	switch shape {
	case "NNN":
		return []string{"from", "to", "cost"}
	case "TNT":
		if t == linkTopic || len(rows) < 3 || overlap(column(rows, 0), column(rows, 2)) || !isUnique(column(rows, 0)) {
			return []string{"from", "cost", "to"}
		}
	case "TN":
		if t == linkTopic || share(column(rows, 0), func(c *syntax.Value) bool { return len(splits(c)) > 0 }) > 0.9 {
			return []string{"pair", "cost"}
		}
	case "NT":
		if t == linkTopic || arePairs(column(rows, 1)) {
			return []string{"cost", "pair"}
		}
	case "NN":
		if t == linkTopic {
			return []string{"from", "to"}
		}
	case "TTN", "TT", "NTT", "TTNT", "NTTN":
		if !isCities() || shape == "TTN" && t != cityTopic && distinct(column(rows, 2)) < len(rows) {
			return map[string][]string{
				"TTN": {"from", "to", "cost"}, "TT": {"from", "to"}, "NTT": {"cost", "from", "to"},
				"TTNT": {"from", "to", "cost", "the last column"}, "NTTN": {"-", "from", "to", "cost"},
			}[shape]
		}
	}
	return nil
}

// arePairs recognises texts such as "Ash - Birch" by names that stand at either end.
func arePairs(cells []*syntax.Value) bool {
	var from, to []*syntax.Value
	for _, c := range cells {
		if ways := splits(c); len(ways) == 1 {
			from, to = append(from, ways[0][0]), append(to, ways[0][1])
		}
	}
	return len(from) > len(cells)*3/4 && overlap(from, to)
}

// guessCityColumns takes two numbers in a row for the position, a unique number
// before all else for the id, unique text for the name, and what repeats for the region.
func guessCityColumns(rows []*syntax.Value, shape string, t topic) []string {
	columns := make([]string, len(shape))
	if at := strings.LastIndex(shape, "NN"); at >= 0 {
		if shape == "TNNN" && distinct(column(rows, 3)) < distinct(column(rows, 1)) {
			at = 1
		}
		columns[at], columns[at+1] = "x", "y"
	}
	free := func(name string) bool { return !slices.Contains(columns, name) }
	var names []*syntax.Value
	for i := range shape {
		cells := column(rows, i)
		switch unique := isUnique(cells); {
		case columns[i] != "":
		case shape[i] == 'N' && unique && free("id") && (i == 0 || t == cityTopic && len(rows) > 2):
			columns[i] = "id"
		case shape[i] == 'T' && unique && free("name"):
			columns[i], names = "name", cells
		case shape[i] == 'T' && unique && free("id") && i > 0 && columns[i-1] == "name" && isIDOf(names, cells):
			columns[i-1], columns[i] = "id", "name"
		case free("region") && !overlap(names, cells) && (t == cityTopic || len(shape) > 2 || !unique):
			columns[i] = "region"
		default:
			return nil
		}
	}
	if free("name") || t != cityTopic && len(rows) < 2 {
		return nil
	}
	return columns
}

func isIDOf(ids, names []*syntax.Value) bool {
	same := 0
	for i := range ids {
		if a, b := slug(ids[i].Text), slug(names[i].Text); a != "" && b != "" && a[0] == b[0] {
			same++
		}
	}
	return same > len(ids)*3/4
}
