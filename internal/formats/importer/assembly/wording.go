package assembly

import (
	"cmp"
	"slices"

	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file takes out of names what is no part of them, once all names are known.

// dropStockWords mends ends such as those of "Ash is linked to Birch for 3". The sign of such
// words is that no city is at both kinds of end until they are gone.
func dropStockWords(r *facts.Recorder) {
	from, to := make([]*syntax.Value, len(r.Links)), make([]*syntax.Value, len(r.Links))
	for i, l := range r.Links {
		from[i], to[i] = l.From, l.To
	}
	if lex.Distinct(from) < 2 || lex.Distinct(to) < 2 || lex.Overlap(from, to) {
		return
	}
	bareFrom, bareTo := withoutSharedWords(from), withoutSharedWords(to)
	var listed []*syntax.Value
	for _, c := range r.Cities {
		listed = append(listed, cmp.Or(c.Name, c.ID))
	}
	if !lex.Overlap(bareFrom, bareTo) || lex.Overlap(listed, from) && lex.Overlap(listed, to) {
		return
	}
	for i := range r.Links {
		if lex.Identity(bareFrom[i].Text) == lex.Identity(bareTo[i].Text) || lex.IsNumber(bareFrom[i]) {
			return // "North 1" and "South 1" are names
		}
	}
	r.Warnf(from[0].Place, checkid.ImportGuess,
		"left out the words that every connection repeats, and so read this one as %s to %s", lex.Quote(bareFrom[0].Text), lex.Quote(bareTo[0].Text)).
		Hint("if they are part of the names, import a list of the cities too")
	for i := range r.Links {
		r.Links[i].From, r.Links[i].To = bareFrom[i], bareTo[i]
	}
}

// withoutSharedWords cuts off the words that all of some names start or end with, but never a whole name.
func withoutSharedWords(names []*syntax.Value) []*syntax.Value {
	bare := slices.Clone(names)
	for {
		text := bare[0].Text
		head, tail := text[:strings.IndexByte(text, ' ')+1], text[max(0, strings.LastIndexByte(text, ' ')):]
		switch {
		case head == "":
			return bare
		case lex.Share(bare, func(v *syntax.Value) bool { return strings.HasPrefix(v.Text, head) }) == 1:
			tail = ""
		case lex.Share(bare, func(v *syntax.Value) bool { return strings.HasSuffix(v.Text, tail) }) == 1:
			head = ""
		default:
			return bare
		}
		for i, v := range bare {
			bare[i] = v.Part(len(head), len(v.Text)-len(tail))
		}
	}
}

var nameAndRegion = lex.Pattern(`^(.+?)(?: ?\((.+)\)| [-–] (.+))$`)

// splitOffRegionNames reads "Ash (north)" as a city and its region, if nearly all cities
// are listed so and connections call them by the first part. "Frankfurt (Oder)" stays whole.
func (b *board) splitOffRegionNames() {
	ends := map[string]bool{}
	for _, l := range b.Links {
		ends[lex.Identity(l.From.Text)], ends[lex.Identity(l.To.Text)] = true, true
	}
	matches, named := map[*facts.City][]int{}, 0
	for i := range b.Cities {
		c := &b.Cities[i]
		m := nameAndRegion().FindStringSubmatchIndex(c.Name.Str())
		if m != nil && c.Region == nil && c.ID == nil {
			matches[c] = m
			if ends[lex.Identity(c.Name.Text[:m[3]])] {
				named++
			}
		}
	}
	if len(matches) < len(b.Cities)*9/10 || 2*named <= len(b.Cities) {
		return
	}
	for c, m := range matches {
		// The name changes in place, since the links under a city share its value.
		c.Region, *c.Name = c.Name.Part(max(m[4], m[6]), max(m[5], m[7])), *c.Name.Part(m[2], m[3])
	}
}
