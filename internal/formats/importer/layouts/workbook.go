package layouts

import (
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads the sheets of a workbook.

// ReadWorkbook reads every sheet that holds a table, and says which ones do not.
func ReadWorkbook(r *facts.Recorder, name string, data []byte) {
	sheets, fault := syntax.Workbook(name, data)
	if r.Fault(fault) {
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
			r.Warnf(s.Rows[0].Place, checkid.ImportSkipped, "skipped the hidden sheet %s", lex.Quote(s.Sheet)).
				Hint("unhide it to import it")
		default:
			readSheet(r, s)
			r.Remarks(s.File)
		}
	}
	r.Picked = r.Picked || picked
}

func readSheet(r *facts.Recorder, s syntax.Sheet) {
	rows := s.Rows
	for len(rows) > 0 && rows[0].Position().Line <= r.Skip {
		rows = rows[1:]
	}
	groups, rows := sheetGroups(r, rows)
	cities := len(r.Cities)
	hasTable := r.AccountsFor(func() { readTable(r, rows, lex.TopicOf(s.Sheet)) })
	hasNames := r.AccountsFor(func() {
		offer(r,
			piece{stage: headedGroups, at: s.Rows[0].Place, groups: groups, firstCity: cities})
	})
	switch {
	case hasTable:
	case hasNames:
		for i, row := range rows {
			if row.Position().Line > groups[0].heading.Position().Line {
				noLayout(r, rows[i:])
				break
			}
			skipTitle(r, row.Place)
		}
	default:
		r.Warnf(s.Rows[0].Place, checkid.ImportSkipped, "skipped the sheet %s, which holds no table that is understood",
			lex.Quote(s.Sheet)).
			Hint("if it should be read, give it a header row such as from, to, cost")
	}
}
