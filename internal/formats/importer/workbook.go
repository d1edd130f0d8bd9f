package importer

import (
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads the sheets of a workbook.

// workbook reads every sheet that holds a table, and says which ones do not.
func (r *reader) workbook(f File) {
	sheets, fault := syntax.Workbook(f.Name, f.Data)
	if r.fault(fault) {
		return
	}
	picked := false
	for _, s := range sheets {
		picked = picked || strings.EqualFold(s.Sheet, r.Only)
	}
	for _, s := range sheets {
		switch {
		case len(s.Rows) == 0 || picked && !strings.EqualFold(s.Sheet, r.Only):
		case s.Hidden && !picked:
			r.warnf(s.Rows[0].Place, checkid.ImportSkipped, "skipped the hidden sheet %s", quote(s.Sheet)).hint("unhide it to import it")
		default:
			r.sheet(s)
			r.remarks(s.File)
		}
	}
	r.picked = r.picked || picked
}

func (r *reader) sheet(s syntax.Sheet) {
	rows := s.Rows
	for len(rows) > 0 && rows[0].Position().Line <= r.Skip {
		rows = rows[1:]
	}
	groups, rows := r.sheetGroups(rows)
	cities := len(r.cities)
	hasTable := r.accountsFor(func() { r.table(rows, topicOf(s.Sheet)) })
	switch hasNames := r.accountsFor(func() { r.readGroups(groups, cities) }); {
	case hasTable:
	case hasNames:
		for i, row := range rows {
			if row.Position().Line > groups[0].heading.Position().Line {
				r.noLayout(rows[i:])
				break
			}
			r.skipTitle(row.Place)
		}
	default:
		r.warnf(s.Rows[0].Place, checkid.ImportSkipped, "skipped the sheet %s, which holds no table that is understood", quote(s.Sheet)).
			hint("if it should be read, give it a header row such as from, to, cost")
	}
}
