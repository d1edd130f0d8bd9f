package layouts

import (
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// layout is one way in which a file can hold a board, a deck or a level.
type layout struct {
	// name is what --layout and the report call it, and its fixture's name.
	name string
	// about completes "this may be ...".
	about string
	// takes lists the stages at which it is offered a piece.
	takes stage
	// match returns the way to read a piece, or nil if it does not fit. It records nothing.
	match func(*facts.Recorder, piece) reading
	// general marks a layout that fits a great deal, and so gives way to any other that fits.
	general bool
	// narrows names the layouts of which this is a special case, and which give way to it.
	narrows string
}

// reading records the facts of a piece.
type reading func()

// stage is how far a file has been taken apart. What no layout takes at one is cut smaller for the next.
type stage uint16

const (
	wholeText    stage = 1 << iota // file and format
	wholeTree                      // root
	headedGroups                   // groups and firstCity
	sectionLines                   // file and section
	wholeTable                     // rows
	spacedTable                    // rows, split at every space
	spacedBlock                    // rows, joined, apart and shapes
	headedBlock                    // header and rows
	bareBlock                      // rows, recut, usual, usualRows, apart and shapes
)

// piece is a part of a file. Its stage says which fields are set.
type piece struct {
	stage stage
	at    syntax.Place
	topic lex.Topic

	file    *syntax.File
	format  string
	root    *syntax.Value
	section section

	header, rows []*syntax.Value
	// joined has the rows with each run of words as one cell; recut has them cut at a second separator.
	joined, recut []*syntax.Value
	// usual is the commonest shape in recut, and usualRows has the rows of that shape.
	usual     string
	usualRows []*syntax.Value
	// apart has the rows with each cost in a cell of its own, and shapes the shape of each.
	apart  []*syntax.Value
	shapes []string

	groups    []*group
	firstCity int
}

func rowsPiece(s stage, rows []*syntax.Value, t lex.Topic) piece {
	return piece{stage: s, at: rows[0].Place, topic: t, rows: rows}
}

// Names lists the layouts.
func Names() []string {
	var names []string
	for _, l := range all() {
		names = append(names, l.name)
	}
	return names
}

// candidate is a layout that fits a piece.
type candidate struct {
	layout
	read reading
}

// offer reads a piece in the one layout that fits it, or asks which of several is meant. It reports whether any fits.
func offer(r *facts.Recorder, p piece) bool {
	var fitting []candidate
	for _, l := range all() {
		if l.takes&p.stage == 0 {
			continue
		}
		read := l.match(r, p)
		if read != nil {
			fitting = append(fitting, candidate{l, read})
		}
	}
	best := narrowest(fitting, r.Layout)
	switch len(best) {
	case 0:
		return false
	case 1:
		if r.AccountsFor(best[0].read) {
			r.NoteLayout(p.at.File.Name, best[0].name)
		}
	default:
		askWhich(r, p, best)
	}
	return true
}

// narrowest returns the candidate that the user chose, or else those that give way to no other.
func narrowest(fitting []candidate, chosen string) []candidate {
	i := slices.IndexFunc(fitting, func(c candidate) bool { return c.name == chosen })
	if i >= 0 {
		return fitting[i : i+1]
	}
	return slices.DeleteFunc(slices.Clone(fitting), func(c candidate) bool {
		return slices.ContainsFunc(fitting, func(other candidate) bool {
			return c.general && !other.general || lex.OneOf(c.name, other.narrows)
		})
	})
}

func askWhich(r *facts.Recorder, p piece, fitting []candidate) {
	var readings, flags []string
	for _, c := range fitting {
		readings, flags = append(readings, c.about), append(flags, "--layout "+c.name)
	}
	r.Errorf(p.at, checkid.ImportAmbiguous, "this may be %s", english.Join(readings, "or else")).
		Hint("give %s", english.Join(flags, "or"))
	useAll(p.rows)
	r.Fatal = true
}
