package layouts

import (
	"github.com/gridwright/gridwright/internal/formats/boardgamers"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
)

// matchBoardgamers takes a map of boardgamers/powergrid. Such a file is whole, rules and all, so it is
// joined with no other.
func matchBoardgamers(r *facts.Recorder, p piece) reading {
	isCode := r.Format == "" || r.Format == "code"
	if !r.Alone || !isCode || !boardgamers.Recognises(p.file.Text) {
		return nil
	}
	return func() {
		m, diags := boardgamers.Read(p.file.Name, p.file.Text, r.Only, lex.Slug)
		r.Adopt(diags)
		r.Online, r.Picked = m, true
	}
}
