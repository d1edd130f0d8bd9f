package layouts

import (
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// leftovers gathers the keys and columns that were not read, to be named in one note.
type leftovers struct {
	*facts.Recorder
	names []string
	seen  map[string]bool
	first syntax.Place
}

// reportUnread accounts for everything in a tree that no reader took. An entry
// left out among others that were read is an error; an unknown field is a note.
func reportUnread(r *facts.Recorder, root *syntax.Value) {
	l := leftovers{Recorder: r, seen: map[string]bool{}}
	spreadUse(root)
	l.visit(root)
	if len(l.names) > 0 {
		r.Notef(l.first, checkid.ImportSkipped, "left out %s, which Gridwright has no use for or did not recognise",
			lex.QuoteSome(l.names)).
			Hint("if one holds something that the board needs, say so as in --field cost=NAME")
	}
}

// spreadUse marks each value that holds a used one.
func spreadUse(v *syntax.Value) bool {
	for _, item := range v.Items {
		v.Used = spreadUse(item) || v.Used
	}
	v.Used = v.Used || v.Key != nil && v.Key.Used && v.Empty()
	return v.Used
}

func hasContent(v *syntax.Value) bool {
	return v.Text != "" || slices.ContainsFunc(v.Items, hasContent)
}

func (l *leftovers) visit(v *syntax.Value) {
	const manyEntries = 5
	readKeys, keysAreData := map[string]bool{}, 0
	for _, m := range v.Items {
		if m.Used && m.Key != nil {
			readKeys[m.Key.Text] = true
			if m.Key.Used {
				keysAreData++
			}
		}
	}
	for _, m := range v.Items {
		switch {
		case m.Used:
			l.visit(m)
		case !hasContent(m):
		case m.Key == nil || readKeys[m.Key.Text] && m.Key.Tag || keysAreData > 0 && m.Kind != syntax.Scalar ||
			keysAreData > len(v.Items)/2 && l.Role(m.Key.Text).Role == "":
			l.BadRow(m.Place, "this entry is not like the others, and cannot be read").
				Hint("give it the same fields as the entries around it, or delete it")
		case len(m.Items) >= manyEntries && !l.seen[m.Key.Text]:
			l.seen[m.Key.Text] = true
			l.Warnf(m.Key.Place, checkid.ImportSkipped, "left out %s with its %d entries", lex.Quote(m.Key.Text), len(m.Items)).
				Hint(`if they are part of the board, call the list "cities", "regions" or "connections"`)
		case !l.seen[m.Key.Text]:
			if len(l.names) == 0 {
				l.first = m.Key.Place
			}
			l.names, l.seen[m.Key.Text] = append(l.names, m.Key.Text), true
		}
	}
}
