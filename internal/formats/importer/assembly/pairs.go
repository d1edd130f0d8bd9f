package assembly

import (
	"slices"

	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// pairSplitter splits pairs of names with the help of the names known so far.
type pairSplitter struct {
	*facts.Recorder
	known map[string]bool
	ways  map[*facts.Link][][2]*syntax.Value
}

// splitPairs gives each pair its two ends. Where a text can be cut in several
// places, as "New York Boston" can, the names that occur elsewhere decide.
func splitPairs(r *facts.Recorder) {
	p := pairSplitter{r, map[string]bool{}, map[*facts.Link][][2]*syntax.Value{}}
	for _, c := range r.Cities {
		p.known[lex.Identity(c.ID.Str())], p.known[lex.Identity(c.Name.Str())] = true, true
	}
	var open []*facts.Link
	for i := range r.Links {
		l := &r.Links[i]
		if l.From != nil {
			p.settle(l, [2]*syntax.Value{l.From, l.To})
		} else {
			p.ways[l], open = lex.Splits(l.Pair), append(open, l)
		}
	}
	p.keepUsualJoiner(open)
	p.cutAtAnd(open)
	// Each round learns the names next to known ones, so the rounds are at most a board's width.
	const mostRounds = 60
	for round, before := 0, len(open)+1; len(open) < before && round < mostRounds; round++ {
		before = len(open)
		for _, leastKnown := range []int{2, 1} {
			open = slices.DeleteFunc(open, func(l *facts.Link) bool { return p.decide(l, leastKnown) })
		}
	}
	for _, l := range open {
		p.refuse(l)
	}
	r.Links = slices.DeleteFunc(r.Links, func(l facts.Link) bool { return l.From == nil })
}

// keepUsualJoiner cuts "new_york-boston" at the hyphen if that alone occurs in every pair.
func (p pairSplitter) keepUsualJoiner(open []*facts.Link) {
	var usual []string
	for _, joiner := range lex.Joiners[len(lex.Joiners)-1] {
		if lex.Share(open, func(l *facts.Link) bool { return strings.Contains(l.Pair.Text, joiner) }) == 1 {
			usual = append(usual, joiner)
		}
	}
	if len(usual) != 1 {
		return
	}
	for _, l := range open {
		ways := slices.DeleteFunc(slices.Clone(p.ways[l]), func(way [2]*syntax.Value) bool {
			return !strings.Contains(l.Pair.Text, way[0].Text+usual[0]+way[1].Text)
		})
		if len(ways) > 0 {
			p.ways[l] = ways
		}
	}
}

// cutAtAnd cuts "Ash and Birch" in two, but only if every pair has the word, since a name may too.
func (p pairSplitter) cutAtAnd(open []*facts.Link) {
	const and = " and "
	if len(open) < 2 || lex.Share(open,
		func(l *facts.Link) bool { return strings.Contains(l.Pair.Text, and) && len(p.ways[l]) > 1 }) < 1 {
		return
	}
	for _, l := range open {
		p.ways[l] = lex.SplitsAt(l.Pair, []string{and})
	}
}

func (p pairSplitter) settle(l *facts.Link, ends [2]*syntax.Value) {
	l.From, l.To = ends[0], ends[1]
	p.known[lex.Identity(l.From.Text)], p.known[lex.Identity(l.To.Text)] = true, true
}

// decide splits a pair if there is only one way, or only one with enough known names.
func (p pairSplitter) decide(l *facts.Link, leastKnown int) bool {
	ways := p.ways[l]
	if len(ways) > 1 {
		ways = slices.DeleteFunc(slices.Clone(ways), func(way [2]*syntax.Value) bool { return p.countKnown(way) < leastKnown })
	}
	if len(ways) != 1 {
		return false
	}
	if len(p.ways[l]) > 1 && p.countKnown(ways[0]) < 2 {
		report := p.Notef
		if slices.ContainsFunc(ways[0][:], func(name *syntax.Value) bool {
			return !p.known[lex.Identity(name.Text)] && lex.HasDigit(name.Text)
		}) {
			report = p.Warnf // the figure may as well be a column
		}
		report(l.Pair.Place, checkid.ImportGuess, "read this as %s and %s", lex.Quote(ways[0][0].Text),
			lex.Quote(ways[0][1].Text)).
			Hint("if that is wrong, put a comma between the names, or import a list of the cities too")
	}
	p.settle(l, ways[0])
	return true
}

func (p pairSplitter) countKnown(way [2]*syntax.Value) int {
	count := 0
	for _, name := range way {
		if p.known[lex.Identity(name.Text)] {
			count++
		}
	}
	return count
}

func (p pairSplitter) refuse(l *facts.Link) {
	ways := p.ways[l]
	if len(ways) == 0 {
		p.BadRow(l.Pair.Place, "%s is not two names", lex.Quote(l.Pair.Text)).Hint("a connection needs two cities and a cost")
		return
	}
	last := ways[len(ways)-1]
	p.BadRow(l.Pair.Place, "%s is ambiguous: it may be %s and %s, or %s and %s", lex.Quote(l.Pair.Text),
		lex.Quote(ways[0][0].Text), lex.Quote(ways[0][1].Text), lex.Quote(last[0].Text), lex.Quote(last[1].Text)).
		Hint("put quotes around names with spaces, or a comma between the names, or import a list of the cities too; if this is a title, use --skip")
}
