package layouts

import (
	"cmp"

	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads the rows under a header, each as a record.

// matchHeadedRows takes any rows under a header that is understood.
func matchHeadedRows(r *facts.Recorder, p piece) reading {
	return func() { readRecords(r, p.header, p.rows, p.topic) }
}

// readRecords reads each row as a city, a connection or whatever else the topic is.
func readRecords(r *facts.Recorder, header, rows []*syntax.Value, t lex.Topic) {
	eachRecord(r, header, rows, t, func(record *syntax.Value) { readRow(r, record, t) })
}

// eachRecord gives a reader each row as a record whose keys are the header's cells.
func eachRecord(r *facts.Recorder, header, rows []*syntax.Value, t lex.Topic, read func(*syntax.Value)) {
	all := &syntax.Value{Kind: syntax.List}
	blanks := rivalBlanks(r, header)
	for i, row := range rows {
		if isSummary(r, header, row, i, t) {
			row.Use()
			continue
		}
		record := recordOf(r, header, row)
		if record == nil {
			continue
		}
		for _, blank := range blanks {
			if blank.column >= len(row.Items) {
				record.Items = append(record.Items, blank.cell)
			}
		}
		all.Items = append(all.Items, record)
	}
	if t == lex.LinkTopic {
		dropLayoutHints(r, all.Items)
	}
	for _, record := range all.Items {
		read(record)
	}
	reportUnread(r, all)
	for _, row := range rows {
		row.Use()
	}
}

// blankCell is an empty cell of a column.
type blankCell struct {
	column int
	cell   *syntax.Value
}

// rivalBlanks returns an empty cell for each column that has the role of an earlier one, as "cost"
// has after "distance". A row that stops short needs it, or the earlier column would stand in.
func rivalBlanks(r *facts.Recorder, header []*syntax.Value) (blanks []blankCell) {
	best := map[lex.Role]int{}
	for i, key := range header {
		found := r.Role(key.Text)
		if rank, seen := best[found.Role]; !seen || found.Rank < rank {
			best[found.Role] = found.Rank
			if seen {
				blanks = append(blanks, blankCell{i, &syntax.Value{Place: key.Place, Key: key}})
			}
		}
	}
	return blanks
}

// isSummary skips a row of units below the header, or of totals.
func isSummary(r *facts.Recorder, header []*syntax.Value, row *syntax.Value, index int, t lex.Topic) bool {
	cells := filled(row)
	if len(cells) == 0 {
		return true
	}
	if isTotal(cells) && len(cells) < len(filled(&syntax.Value{Items: header})) {
		r.Notef(row.Place, checkid.ImportSkipped, "skipped this row as a total").
			Hint("if it is a city, fill in the rest of its row")
		return true
	}
	isUnit := func(c *syntax.Value) bool {
		return lex.OneOf(strings.ToLower(strings.Trim(c.Text, "()[]")), "- $ € % px mm cm km elektro eur")
	}
	if index == 0 && t != lex.BoardTopic && lex.Share(cells, isUnit) == 1 {
		skipTitle(r, row.Place)
		return true
	}
	return false
}

func isTotal(cells []*syntax.Value) bool {
	return len(cells) > 1 && lex.OneOf(strings.ToLower(strings.TrimRight(cells[0].Text, ":")),
		"total totals sum summe gesamt") && lex.Share(cells[1:], lex.IsNumber) == 1
}

// recordOf pairs a row's cells with the header's, or reports a cell that has no column.
func recordOf(r *facts.Recorder, header []*syntax.Value, row *syntax.Value) *syntax.Value {
	record := &syntax.Value{Place: row.Place, Kind: syntax.Object}
	for i, cell := range row.Items {
		switch {
		case i >= len(header) && !cell.Empty():
			r.BadRow(cell.Place, "this row has %d cells, but the table has %d columns", len(row.Items), len(header)).
				Hint("put quotes around a name or number that holds the separator, or give the column a heading")
			return nil
		case i < len(header) && header[i].Text != "-":
			cell.Key = header[i]
			if cell.Key.Text == "" {
				cell.Key = syntax.NewScalar(cell.Place, "a column without a heading")
			}
			record.Items = append(record.Items, cell)
		}
	}
	return record
}

func readRow(r *facts.Recorder, record *syntax.Value, t lex.Topic) {
	f := facts.FieldsOf(record, r.Role)
	if t == lex.BoardTopic { // one table of everything, as "gridwright export" writes it
		f[lex.RoleRecord].Use()
		t = lex.TopicOf(f[lex.RoleRecord].Str())
	}
	l := f.Label()
	switch {
	case t == lex.PlantTopic:
		readPlant(r, record, scope{topic: t, listed: true})
	case t == lex.LinkTopic:
		l, found := endsOf(r, record, f)
		if found ||
			f[lex.RoleFrom] == nil && f[lex.RoleTo] == nil && readLink(r, record, f, true) {
			linkRow(r, record, l, f, found)
		} else {
			refuseRow(r, record, "this connection lacks a city at one end")
		}
	case t == lex.RegionTopic && cmp.Or(l.Value(), f[lex.RoleRegion]) != nil:
		region := r.AddRegion(facts.Label{ID: l.ID, Name: cmp.Or(l.Name, f[lex.RoleRegion])},
			f[lex.RoleColor])
		if region != nil && !lex.IsNumber(f[lex.RoleEnds]) {
			regionMembers(r, region, lex.Items(f[lex.RoleEnds], ",;|"))
		}
	case t == lex.BoardTopic:
		r.Title, r.TitleID = l.Name, l.ID
		record.Use()
	case t == lex.CityTopic && l.Value() != nil:
		onlyLink := f[lex.RoleTo] != nil && f[lex.RoleRegion] == nil && !f.HasPlace()
		name := r.AddCity(facts.City{Label: l, Implied: onlyLink, Repeatable: f[lex.RoleTo] != nil}, record, f)
		if name != nil {
			rowNeighbours(r, name, record, f)
		}
	default:
		refuseRow(r, record, "this row has no name")
	}
}

func linkRow(r *facts.Recorder, record *syntax.Value, l facts.Link, f facts.Fields, found bool) {
	cost := costOf(f)
	if found && r.Once(record, l.From, l.To, cost) {
		record.Used = true
		r.AddLink(l, cost)
	}
}

func rowNeighbours(r *facts.Recorder, city, record *syntax.Value, f facts.Fields) {
	if f[lex.RoleTo] != nil && lex.IsNumber(f[lex.RoleCost]) {
		r.AddLink(facts.Link{From: city, To: f[lex.RoleTo]}, f[lex.RoleCost])
	} else {
		neighbourMembers(r, city, record, f)
	}
}

func refuseRow(r *facts.Recorder, record *syntax.Value, message string) {
	record.Use()
	r.BadRow(record.Place, "%s", message).Hint("fill in the row, or delete it")
}
