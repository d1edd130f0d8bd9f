package importer

import (
	"cmp"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads the rows under a header, each as a record.

// records reads each row as a record whose keys are the header's cells.
func (r *reader) records(header, rows []*syntax.Value, t topic) {
	all := &syntax.Value{Kind: syntax.List}
	var neighbours [][2]*syntax.Value
	if t == cityTopic && r.isWide(header) {
		neighbours = r.neighbourColumns(header)
	}
	blanks := r.rivalBlanks(header)
	for i, row := range rows {
		if r.isSummary(header, row, i, t) {
			row.Use()
			continue
		}
		record := r.record(header, row)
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
	if t == linkTopic {
		r.dropLayoutHints(all.Items)
	}
	for _, record := range all.Items {
		if neighbours != nil {
			r.wideRow(record, neighbours)
		} else {
			r.row(record, t)
		}
	}
	r.reportUnread(all)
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
func (r *reader) rivalBlanks(header []*syntax.Value) (blanks []blankCell) {
	best := map[role]int{}
	for i, key := range header {
		found := r.role(key.Text)
		if rank, seen := best[found.role]; !seen || found.rank < rank {
			if best[found.role] = found.rank; seen {
				blanks = append(blanks, blankCell{i, &syntax.Value{Place: key.Place, Key: key}})
			}
		}
	}
	return blanks
}

// isSummary skips a row of units below the header, or of totals.
func (r *reader) isSummary(header []*syntax.Value, row *syntax.Value, index int, t topic) bool {
	cells := filled(row)
	if len(cells) == 0 {
		return true
	}
	if isTotal(cells) && len(cells) < len(filled(&syntax.Value{Items: header})) {
		r.notef(row.Place, checkid.ImportSkipped, "skipped this row as a total").hint("if it is a city, fill in the rest of its row")
		return true
	}
	isUnit := func(c *syntax.Value) bool {
		return oneOf(strings.ToLower(strings.Trim(c.Text, "()[]")), "- $ € % px mm cm km elektro eur")
	}
	if index == 0 && t != boardTopic && share(cells, isUnit) == 1 {
		r.skipTitle(row.Place)
		return true
	}
	return false
}

func isTotal(cells []*syntax.Value) bool {
	return len(cells) > 1 && oneOf(strings.ToLower(strings.TrimRight(cells[0].Text, ":")), "total totals sum summe gesamt") && share(cells[1:], isNumber) == 1
}

// record pairs a row's cells with the header's, or reports a cell that has no column.
func (r *reader) record(header []*syntax.Value, row *syntax.Value) *syntax.Value {
	record := &syntax.Value{Place: row.Place, Kind: syntax.Object}
	for i, cell := range row.Items {
		switch {
		case i >= len(header) && !cell.Empty():
			r.badRow(cell.Place, "this row has %d cells, but the table has %d columns", len(row.Items), len(header)).
				hint("put quotes around a name or number that holds the separator, or give the column a heading")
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

func (r *reader) row(record *syntax.Value, t topic) {
	f := fieldsOf(record, r.role)
	if t == boardTopic { // one table of everything, as "gridwright export" writes it
		f[roleRecord].Use()
		t = topicOf(f[roleRecord].Str())
	}
	switch l := f.label(); {
	case t == plantTopic:
		r.plant(record, scope{topic: t, listed: true})
	case t == linkTopic:
		if l, found := r.ends(record, f); found || f[roleFrom] == nil && f[roleTo] == nil && r.link(record, f, true) {
			r.linkRow(record, l, f, found)
		} else {
			r.refuseRow(record, "this connection lacks a city at one end")
		}
	case t == regionTopic && cmp.Or(l.value(), f[roleRegion]) != nil:
		if region := r.region(label{l.id, cmp.Or(l.name, f[roleRegion])}, f[roleColor]); region != nil && !isNumber(f[roleEnds]) {
			r.regionMembers(region, items(f[roleEnds], ",;|"))
		}
	case t == boardTopic:
		r.title, r.titleID = l.name, l.id
		record.Use()
	case t == cityTopic && l.value() != nil:
		onlyLink := f[roleTo] != nil && f[roleRegion] == nil && !f.hasPlace()
		if name := r.city(cityFact{label: l, implied: onlyLink, repeatable: f[roleTo] != nil}, record, f); name != nil {
			r.rowNeighbours(name, record, f)
		}
	default:
		r.refuseRow(record, "this row has no name")
	}
}

func (r *reader) linkRow(record *syntax.Value, l linkFact, f fields, found bool) {
	if cost := costOf(f); found && r.once(record, l.from, l.to, cost) {
		record.Used = true
		r.addLink(l, cost)
	}
}

func (r *reader) rowNeighbours(city, record *syntax.Value, f fields) {
	if f[roleTo] != nil && isNumber(f[roleCost]) {
		r.addLink(linkFact{from: city, to: f[roleTo]}, f[roleCost])
	} else {
		r.neighbourMembers(city, record, f)
	}
}

func (r *reader) refuseRow(record *syntax.Value, message string) {
	record.Use()
	r.badRow(record.Place, "%s", message).hint("fill in the row, or delete it")
}
