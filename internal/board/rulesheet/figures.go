package rulesheet

import (
	"regexp"
	"strconv"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
)

// gameFigures words those figures of the game whose rows have a sentence for a section.
func (w *writer) gameFigures(section string) {
	for i := range setting.OfGame {
		row := &setting.OfGame[i]
		if row.Section == section {
			w.figure(row, "", "")
		}
	}
}

// entryFigures words those figures of a fuel, track, plant rule or price whose rows have a sentence.
func (w *writer) entryFigures(rows []setting.Row, pointer, name string) {
	for i := range rows {
		w.figure(&rows[i], pointer, name)
	}
}

func (w *writer) figure(row *setting.Row, pointer, name string) {
	if row.Says == "" || row.Needs != "" && !w.r.Has(row.Needs) {
		return
	}
	key := pointer + row.Key
	sayStepped(w, row.Section, key, w.r.Figure(key), func(n int) string {
		none := row.Form == setting.NumberOrNone && n == maps.None || row.Form == setting.Flag && n == 0
		if none || row.Counted != "" && !row.InUse(n) {
			return ""
		}
		return fillIn(row.Says, n, name)
	})
}

var blank = regexp.MustCompile(`\{[^}]+\}`)

// fillIn completes the sentence of a row; see [setting.Row].
func fillIn(sentence string, n int, name string) string {
	return blank.ReplaceAllStringFunc(sentence, func(blank string) string {
		switch blank {
		case "{n}":
			return choose(n == maps.All, "all", strconv.Itoa(n))
		case "{nth}":
			return ordinal(n)
		case "{name}":
			return name
		}
		return count(n, blank[len("{n "):len(blank)-1])
	})
}
