package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file takes out of names what is no part of them, once all names are known.

// dropStockWords mends ends such as those of "Ash is linked to Birch for 3". The sign of such
// words is that no city is at both kinds of end until they are gone.
func (r *reader) dropStockWords() {
	from, to := make([]*syntax.Value, len(r.links)), make([]*syntax.Value, len(r.links))
	for i, l := range r.links {
		from[i], to[i] = l.from, l.to
	}
	if distinct(from) < 2 || distinct(to) < 2 || overlap(from, to) {
		return
	}
	bareFrom, bareTo := withoutSharedWords(from), withoutSharedWords(to)
	var listed []*syntax.Value
	for _, c := range r.cities {
		listed = append(listed, cmp.Or(c.name, c.id))
	}
	if !overlap(bareFrom, bareTo) || overlap(listed, from) && overlap(listed, to) {
		return
	}
	for i := range r.links {
		if identity(bareFrom[i].Text) == identity(bareTo[i].Text) || isNumber(bareFrom[i]) {
			return // "North 1" and "South 1" are names
		}
	}
	r.warnf(from[0].Place, checkid.ImportGuess, "left out the words that every connection repeats, and so read this one as %s to %s", quote(bareFrom[0].Text), quote(bareTo[0].Text)).
		hint("if they are part of the names, import a list of the cities too")
	for i := range r.links {
		r.links[i].from, r.links[i].to = bareFrom[i], bareTo[i]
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
		case share(bare, func(v *syntax.Value) bool { return strings.HasPrefix(v.Text, head) }) == 1:
			tail = ""
		case share(bare, func(v *syntax.Value) bool { return strings.HasSuffix(v.Text, tail) }) == 1:
			head = ""
		default:
			return bare
		}
		for i, v := range bare {
			bare[i] = v.Part(len(head), len(v.Text)-len(tail))
		}
	}
}

var nameAndRegion = pattern(`^(.+?)(?: ?\((.+)\)| [-–] (.+))$`)

// splitOffRegionNames reads "Ash (north)" as a city and its region, if nearly all cities
// are listed so and connections call them by the first part. "Frankfurt (Oder)" stays whole.
func (b *board) splitOffRegionNames() {
	ends := map[string]bool{}
	for _, l := range b.links {
		ends[identity(l.from.Text)], ends[identity(l.to.Text)] = true, true
	}
	matches, named := map[*cityFact][]int{}, 0
	for i := range b.cities {
		c := &b.cities[i]
		if m := nameAndRegion().FindStringSubmatchIndex(c.name.Str()); m != nil && c.region == nil && c.id == nil {
			if matches[c] = m; ends[identity(c.name.Text[:m[3]])] {
				named++
			}
		}
	}
	if len(matches) < len(b.cities)*9/10 || 2*named <= len(b.cities) {
		return
	}
	for c, m := range matches {
		// The name changes in place, since the links under a city share its value.
		c.region, *c.name = c.name.Part(max(m[4], m[6]), max(m[5], m[7])), *c.name.Part(m[2], m[3])
	}
}
