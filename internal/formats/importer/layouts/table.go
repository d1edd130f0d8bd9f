package layouts

import (
	"slices"

	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// readTable reads rows of cells, which may hold several tables above or beside each other.
func readTable(r *facts.Recorder, rows []*syntax.Value, t lex.Topic) {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row *syntax.Value) bool { return !hasContent(row) })
	if len(rows) == 0 {
		return
	}
	r.DecimalComma = facts.HasDecimalComma(rows)
	if r.Columns != nil {
		givenColumns(r, rows, t)
		return
	}
	if offer(r, rowsPiece(wholeTable, rows, t)) {
		return
	}
	if len(rows) > facts.MostListed {
		r.TooMany(rows[facts.MostListed].Place, "rows", facts.MostListed)
		return
	}
	left, right := sideBySide(r, rows)
	if left != nil {
		readTable(r, left, lex.AnyTopic)
		readTable(r, right, lex.AnyTopic)
		return
	}
	var header *syntax.Value
	start := 0
	for i, row := range rows {
		if headerTopic(r, row, t) != lex.AnyTopic {
			readBlock(r, header, rows[start:i], t, true)
			header, start = row, i+1
		}
	}
	readBlock(r, header, rows[start:], t, false)
}

// readBlock reads the rows under one header, or under none.
func readBlock(r *facts.Recorder, header *syntax.Value, rows []*syntax.Value, t lex.Topic, headerFollows bool) {
	for headerFollows && len(rows) > 0 && isTitle(rows[len(rows)-1], header == nil) {
		rows[len(rows)-1].Use()
		skipTitle(r, rows[len(rows)-1].Place)
		rows = rows[:len(rows)-1]
	}
	switch {
	case header != nil && len(rows) == 0:
		r.Warnf(header.Place, checkid.ImportSkipped, "there are no rows under this header").
			Hint("check that the whole table was saved")
	case header != nil:
		offer(r, piece{stage: headedBlock, at: header.Place, topic: headerTopic(r, header, t), header: header.Items, rows: rows})
		header.Use() // only now, since a used key stands for a name
	case len(rows) == 0 || readHeadless(r, rows, t):
	case headerFollows:
		unreadable(r, rows)
	default:
		explainHeader(r, rows[0])
	}
}

// explainHeader names the column that a header lacks, if it is nearly one that is understood.
func explainHeader(r *facts.Recorder, row *syntax.Value) {
	roles := headerRoles(row, r.Role)
	for _, columns := range [][]lex.Role{{lex.RoleFrom, lex.RoleTo, lex.RoleCost}, {lex.RoleName, lex.RoleX, lex.RoleY}} {
		missing := slices.DeleteFunc(columns, func(needed lex.Role) bool { return roles[needed] > 0 })
		if len(missing) == 1 {
			r.Errorf(row.Place, checkid.ImportLayout, "this header has no column for %q", missing[0]).
				Hint("add one, or if it has another name, give --field %s=NAME", missing[0])
		}
	}
}

func unreadable(r *facts.Recorder, rows []*syntax.Value) {
	for _, row := range rows {
		row.Use()
		r.BadRow(row.Place, "this row fits no table around it").Hint("delete it, or give --skip if it is part of a title")
	}
}

// isTitle judges a row that stands just above a header.
func isTitle(row *syntax.Value, atTop bool) bool {
	cells := filled(row)
	if atTop {
		return len(cells) < 3 || !slices.ContainsFunc(cells, lex.IsNumber)
	}
	return len(cells) == 1 && lex.TopicOf(cells[0].Text).IsTable()
}

func filled(row *syntax.Value) []*syntax.Value {
	return slices.DeleteFunc(slices.Clone(row.Items), (*syntax.Value).Empty)
}

// headerRoles counts the roles that a row's cells name, or returns nil if it holds figures.
func headerRoles(row *syntax.Value, roleOf func(string) lex.Ranked) map[lex.Role]int {
	const widest = 100
	if len(row.Items) > widest || slices.ContainsFunc(row.Items, lex.IsNumber) {
		return nil
	}
	roles := map[lex.Role]int{}
	for _, cell := range row.Items {
		roles[roleOf(cell.Text).Role]++
	}
	return roles
}

// headerTopic returns what a header row announces, or anyTopic if the row is no header.
func headerTopic(r *facts.Recorder, row *syntax.Value, t lex.Topic) lex.Topic {
	roles := headerRoles(row, r.Role)
	if roles == nil {
		return lex.AnyTopic
	}
	has := func(some ...lex.Role) bool {
		return slices.ContainsFunc(some, func(r lex.Role) bool { return roles[r] > 0 })
	}
	// One letter names a column only beside a whole word; "a,b,c" may be data.
	worded := slices.ContainsFunc(row.Items, func(c *syntax.Value) bool { return len(c.Text) > 1 && r.Role(c.Text).Role != "" })
	plant := headerRoles(row, r.PlantRole)
	named := has(lex.RoleName, lex.RoleID)
	switch {
	case !worded && plant[lex.RoleFuel] == 0:
	case plant[lex.RoleNumber] > 0 && plant[lex.RoleFuel]+plant[lex.RoleInput] > 0 && plant[lex.RoleOutput] > 0:
		return lex.PlantTopic
	case has(lex.RoleRecord) && named:
		return lex.BoardTopic
	case isWide(r, row.Items):
		return lex.CityTopic
	case has(lex.RoleFrom) && has(lex.RoleTo), has(lex.RoleCost) &&
		(has(lex.RoleEnds) || roles[lex.RoleName] == 2 && !has(lex.RoleTo, lex.RoleX)):
		return lex.LinkTopic
	case has(lex.RoleRegion) && has(lex.RoleEnds) && !named && !has(lex.RoleCost), t == lex.RegionTopic &&
		(named || has(lex.RoleRegion)) && roles[""] < len(row.Items)-1:
		return lex.RegionTopic
	case named && (has(lex.RoleRegion, lex.RoleColor, lex.RoleX, lex.RoleLatitude, lex.RolePosition, lex.RoleNeighbours,
		lex.RoleCountry) || has(lex.RoleID) && has(lex.RoleName)),
		named && len(row.Items) == 1, named && has(lex.RoleTo) && (has(lex.RoleCost) || len(row.Items) == 2):
		return lex.CityTopic
	}
	return lex.AnyTopic
}

// sideBySide splits two tables that stand next to each other, with an empty
// column between, or under the same header of connections twice.
func sideBySide(r *facts.Recorder, rows []*syntax.Value) (left, right []*syntax.Value) {
	for _, header := range rows[:min(len(rows), mostTitleRows)] {
		gap := slices.IndexFunc(header.Items, func(c *syntax.Value) bool { return !c.Empty() })
		for gap >= 0 && gap < len(header.Items) && !header.Items[gap].Empty() {
			gap++
		}
		again := repeatOfFirst(header)
		if again > 0 && again < gap &&
			headerTopic(r, cut(header, 0, again), lex.AnyTopic) == lex.LinkTopic {
			gap = again
		}
		if gap < 0 || headerTopic(r, cut(header, 0, gap), lex.AnyTopic) == lex.AnyTopic ||
			headerTopic(r, cut(header, gap, len(header.Items)), lex.AnyTopic) == lex.AnyTopic {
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
	part := &syntax.Value{Place: row.Place, Kind: syntax.List,
		Items: row.Items[min(from, len(row.Items)):min(to, len(row.Items))]}
	if cells := filled(part); len(cells) > 0 {
		part.Place = cells[0].Through(cells[len(cells)-1].Place)
	}
	return part
}

// givenColumns reads a table by --columns. A first row of words, above rows with figures, is its old header.
func givenColumns(r *facts.Recorder, rows []*syntax.Value, t lex.Topic) {
	header := headerOf(rows[0].Place, r.Columns...)
	found := headerTopic(r, header, t)
	if found == lex.AnyTopic {
		r.Errorf(rows[0].Place, checkid.ImportLayout, "the columns %s make no table of connections, cities or plants",
			lex.Quote(strings.Join(r.Columns, ","))).
			Hint("give --columns a field for each column, as in from,to,cost or name,region,x,y or number,fuel,input,output")
		return
	}
	hasFigures := func(row *syntax.Value) bool { return slices.ContainsFunc(row.Items, lex.IsNumber) }
	if len(rows) > 1 && (!hasFigures(rows[0]) && hasFigures(rows[1]) || headerTopic(r, rows[0], t) != lex.AnyTopic) {
		skipLeading(r, rows[:1], rows[1:])
		rows = rows[1:]
	}
	offer(r, piece{stage: headedBlock, at: header.Place, topic: found, header: header.Items, rows: rows})
}

// headerOf makes up a header row. A column named "-" is left out without a word.
func headerOf(at syntax.Place, names ...string) *syntax.Value {
	header := &syntax.Value{Place: at, Kind: syntax.List}
	for _, name := range names {
		header.Items = append(header.Items, &syntax.Value{Place: at, Text: name, Guessed: true})
	}
	return header
}
