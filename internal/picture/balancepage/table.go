package balancepage

import (
	"slices"

	"github.com/gridwright/gridwright/internal/board/balancetext"
)

// table is a table with what its markup has to know of the rows as a whole.
type table struct {
	balancetext.Table
	// Charted adds a column for the strips, and Columns counts it.
	Charted bool
	Columns int
}

func layOut(t balancetext.Table) table {
	if slices.ContainsFunc(t.Rows, func(r balancetext.Row) bool { return r.Strip != nil }) {
		return table{t, true, len(t.Head) + 1}
	}
	return table{t, false, len(t.Head)}
}

// StartsGroup reports whether a row needs its group's heading above it.
func (t table) StartsGroup(row int) bool {
	group := t.Rows[row].Group
	return group != "" && (row == 0 || group != t.Rows[row-1].Group)
}

// folded is the ends of a table and, if that leaves rows out, the whole to show on request.
type folded struct {
	Ends    balancetext.Table
	Whole   *balancetext.Table
	Summary string
}

func fold(t balancetext.Table, summary string) folded {
	const rowsAtEachEnd = 4
	f := folded{Ends: t.Ends(rowsAtEachEnd), Summary: summary}
	if len(t.Rows) > len(f.Ends.Rows) {
		f.Whole = &t
	}
	return f
}
