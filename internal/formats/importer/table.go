package importer

import (
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// table reads rows of cells, which may hold several tables above or beside each other.
func (r *reader) table(rows []*syntax.Value, t topic) {
	if rows = slices.DeleteFunc(slices.Clone(rows), func(row *syntax.Value) bool { return !hasContent(row) }); len(rows) == 0 {
		return
	}
	r.decimalComma = hasDecimalComma(rows)
	if r.Columns != nil {
		r.givenColumns(rows, t)
		return
	}
	if r.matrix(rows, t) || r.cellGrid(rows) {
		return
	}
	if len(rows) > mostListed {
		r.tooMany(rows[mostListed].Place, "rows", mostListed)
		return
	}
	if left, right := r.sideBySide(rows); left != nil {
		r.table(left, anyTopic)
		r.table(right, anyTopic)
		return
	}
	var header *syntax.Value
	start := 0
	for i, row := range rows {
		if r.headerTopic(row, t) != anyTopic {
			r.block(header, rows[start:i], t, true)
			header, start = row, i+1
		}
	}
	r.block(header, rows[start:], t, false)
}

// block reads the rows under one header, or under none.
func (r *reader) block(header *syntax.Value, rows []*syntax.Value, t topic, headerFollows bool) {
	for headerFollows && len(rows) > 0 && isTitle(rows[len(rows)-1], header == nil) {
		rows[len(rows)-1].Use()
		r.skipTitle(rows[len(rows)-1].Place)
		rows = rows[:len(rows)-1]
	}
	switch {
	case header != nil && len(rows) == 0:
		r.warnf(header.Place, checkid.ImportSkipped, "there are no rows under this header").hint("check that the whole table was saved")
	case header != nil:
		r.records(header.Items, rows, r.headerTopic(header, t))
		header.Use() // only now, since a used key stands for a name
	case len(rows) == 0 || r.headless(rows, t):
	case headerFollows:
		r.unreadable(rows)
	default:
		r.explainHeader(rows[0])
	}
}

// explainHeader names the column that a header lacks, if it is nearly one that is understood.
func (r *reader) explainHeader(row *syntax.Value) {
	roles := headerRoles(row, r.role)
	for _, layout := range [][]role{{roleFrom, roleTo, roleCost}, {roleName, roleX, roleY}} {
		missing := slices.DeleteFunc(layout, func(needed role) bool { return roles[needed] > 0 })
		if len(missing) == 1 {
			r.errorf(row.Place, checkid.ImportLayout, "this header has no column for %q", missing[0]).
				hint("add one, or if it has another name, give --field %s=NAME", missing[0])
		}
	}
}

func (r *reader) unreadable(rows []*syntax.Value) {
	for _, row := range rows {
		row.Use()
		r.badRow(row.Place, "this row fits no table around it").hint("delete it, or give --skip if it is part of a title")
	}
}

// isTitle judges a row that stands just above a header.
func isTitle(row *syntax.Value, atTop bool) bool {
	cells := filled(row)
	if atTop {
		return len(cells) < 3 || !slices.ContainsFunc(cells, isNumber)
	}
	return len(cells) == 1 && topicOf(cells[0].Text).isTable()
}

func filled(row *syntax.Value) []*syntax.Value {
	return slices.DeleteFunc(slices.Clone(row.Items), (*syntax.Value).Empty)
}

// headerRoles counts the roles that a row's cells name, or returns nil if it holds figures.
func headerRoles(row *syntax.Value, roleOf func(string) ranked) map[role]int {
	const widest = 100
	if len(row.Items) > widest || slices.ContainsFunc(row.Items, isNumber) {
		return nil
	}
	roles := map[role]int{}
	for _, cell := range row.Items {
		roles[roleOf(cell.Text).role]++
	}
	return roles
}

// headerTopic returns what a header row announces, or anyTopic if the row is no header.
func (r *reader) headerTopic(row *syntax.Value, t topic) topic {
	roles := headerRoles(row, r.role)
	if roles == nil {
		return anyTopic
	}
	has := func(some ...role) bool { return slices.ContainsFunc(some, func(r role) bool { return roles[r] > 0 }) }
	// One letter names a column only beside a whole word; "a,b,c" may be data.
	worded := slices.ContainsFunc(row.Items, func(c *syntax.Value) bool { return len(c.Text) > 1 && r.role(c.Text).role != "" })
	plant := headerRoles(row, r.plantRole)
	switch named := has(roleName, roleID); {
	case !worded && plant[roleFuel] == 0:
	case plant[roleNumber] > 0 && plant[roleFuel]+plant[roleInput] > 0 && plant[roleOutput] > 0:
		return plantTopic
	case has(roleRecord) && named:
		return boardTopic
	case r.isWide(row.Items):
		return cityTopic
	case has(roleFrom) && has(roleTo), has(roleCost) && (has(roleEnds) || roles[roleName] == 2 && !has(roleTo, roleX)):
		return linkTopic
	case has(roleRegion) && has(roleEnds) && !named && !has(roleCost), t == regionTopic && (named || has(roleRegion)) && roles[""] < len(row.Items)-1:
		return regionTopic
	case named && (has(roleRegion, roleColor, roleX, roleLatitude, rolePosition, roleNeighbours, roleCountry) || has(roleID) && has(roleName)),
		named && len(row.Items) == 1, named && has(roleTo) && (has(roleCost) || len(row.Items) == 2):
		return cityTopic
	}
	return anyTopic
}

// sideBySide splits two tables that stand next to each other, with an empty
// column between, or under the same header of connections twice.
func (r *reader) sideBySide(rows []*syntax.Value) (left, right []*syntax.Value) {
	for _, header := range rows[:min(len(rows), mostTitleRows)] {
		gap := slices.IndexFunc(header.Items, func(c *syntax.Value) bool { return !c.Empty() })
		for gap >= 0 && gap < len(header.Items) && !header.Items[gap].Empty() {
			gap++
		}
		if again := repeatOfFirst(header); again > 0 && again < gap && r.headerTopic(cut(header, 0, again), anyTopic) == linkTopic {
			gap = again
		}
		if gap < 0 || r.headerTopic(cut(header, 0, gap), anyTopic) == anyTopic || r.headerTopic(cut(header, gap, len(header.Items)), anyTopic) == anyTopic {
			continue
		}
		for _, row := range rows {
			if part := cut(row, 0, gap); hasContent(part) {
				left = append(left, part)
			}
			if part := cut(row, gap, len(row.Items)); hasContent(part) {
				right = append(right, part)
			}
		}
		break
	}
	return left, right
}

// repeatOfFirst returns the column in which a row's first text comes again, or -1.
func repeatOfFirst(row *syntax.Value) int {
	first := filled(row)[0]
	return slices.IndexFunc(row.Items, func(c *syntax.Value) bool { return c != first && c.Text == first.Text })
}

// cut returns some columns of a row.
func cut(row *syntax.Value, from, to int) *syntax.Value {
	part := &syntax.Value{Place: row.Place, Kind: syntax.List, Items: row.Items[min(from, len(row.Items)):min(to, len(row.Items))]}
	if cells := filled(part); len(cells) > 0 {
		part.Place = cells[0].Through(cells[len(cells)-1].Place)
	}
	return part
}

// givenColumns reads a table by --columns. A first row of words, above rows with figures, is its old header.
func (r *reader) givenColumns(rows []*syntax.Value, t topic) {
	header := headerOf(rows[0].Place, r.Columns...)
	found := r.headerTopic(header, t)
	if found == anyTopic {
		r.errorf(rows[0].Place, checkid.ImportLayout, "the columns %s make no table of connections, cities or plants", quote(strings.Join(r.Columns, ","))).
			hint("give --columns a field for each column, as in from,to,cost or name,region,x,y or number,fuel,input,output")
		return
	}
	hasFigures := func(row *syntax.Value) bool { return slices.ContainsFunc(row.Items, isNumber) }
	if len(rows) > 1 && (!hasFigures(rows[0]) && hasFigures(rows[1]) || r.headerTopic(rows[0], t) != anyTopic) {
		r.skipLeading(rows[:1], rows[1:])
		rows = rows[1:]
	}
	r.records(header.Items, rows, found)
}

// headerOf makes up a header row. A column named "-" is left out without a word.
func headerOf(at syntax.Place, names ...string) *syntax.Value {
	header := &syntax.Value{Place: at, Kind: syntax.List}
	for _, name := range names {
		header.Items = append(header.Items, &syntax.Value{Place: at, Text: name, Guessed: true})
	}
	return header
}
