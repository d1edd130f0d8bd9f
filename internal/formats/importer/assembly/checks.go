package assembly

import (
	"slices"

	"math"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/internal/unionfind"
)

// This file reports the faults of a merged board at their places in the source files.

// checkLinks reports the faults that show in the source files but no longer in the document, or less clearly.
func (b *board) checkLinks() {
	twoWay := b.twoWayFiles()
	for _, c := range b.connections {
		l := c.first
		switch {
		case c.from == c.to:
			b.Warnf(l.To.Place, checkid.ImportValue, "this connection joins %s to itself", lex.Quote(c.from.shown())).
				Hint("name the city at the other end")
		case twoWay[l.CostAt.File] && c.reverse == nil && (c.to.listed || !c.from.listed):
			b.Warnf(l.To.Place, checkid.ImportOneWay, "the connection %s is listed one way only, and most others both ways", c).
				Hint("it is kept, and works both ways; check that it exists, and how both names are spelt")
		case !twoWay[l.CostAt.File] && c.reverse != nil && len(c.costs) == 1 && c.reverse.CostAt.File == l.CostAt.File:
			b.Notef(c.reverse.CostAt, checkid.ImportRepeat, "the connection %s is listed in both directions, and is kept once", c).
				Hint("check that one was not meant for another city").Related(l.CostAt, "first listed here")
		}
		if l.Cost < 0 || l.Cost != math.Trunc(l.Cost) {
			b.Warnf(l.CostAt, checkid.ImportValue, "the connection %s costs %s, which is not a whole number from 0 up", c,
				formatCost(l.Cost)).
				Hint("it is kept as written, so correct it; a free connection costs 0")
		}
	}
	b.checkParts()
}

// twoWayFiles finds the files that mean to list each connection from both ends.
func (b *board) twoWayFiles() map[*syntax.File]bool {
	balance := map[*syntax.File]int{}
	for _, c := range b.connections {
		file := c.first.CostAt.File
		switch {
		case c.reverse == nil || c.reverse.CostAt.File != file:
			balance[file]--
		case c.first.Sided:
			balance[file] += 3 // under each city, a quarter is enough to show the intent
		default:
			balance[file]++
		}
	}
	twoWay := map[*syntax.File]bool{}
	for file, n := range balance {
		twoWay[file] = n > 0
	}
	return twoWay
}

// checkParts names the cities that cannot be reached from the largest part of the board.
func (b *board) checkParts() {
	cities := b.cityNames.entries
	joined := unionfind.New(len(cities))
	for _, c := range b.connections {
		joined.Join(int32(c.from.index), int32(c.to.index))
	}
	names, largest := make([][]string, len(cities)), 0
	for i, e := range cities {
		part := int(joined.Find(int32(i)))
		names[part] = append(names[part], e.shown())
		if len(names[part]) > len(names[largest]) {
			largest = part
		}
	}
	for i, members := range names {
		if i != largest && len(members) > 0 && len(b.connections) > 0 {
			report := b.Warnf
			if len(members) > 3 {
				report = b.Notef // real boards have islands
			}
			report(cities[i].place(), checkid.ImportApart, "%s not connected to the rest of the board: %s",
				english.Count(len(members), "city is", "cities are"), lex.QuoteSome(members)).
				Hint("unless this is an island, a connection is missing or a name is misspelt; if the row is a title, use --skip")
		}
	}
}

// checkNames reports names that are missing from the list of their kind, or close to another.
func (b *board) checkNames() {
	uses := map[*entry]int{}
	joined := map[[2]*entry]bool{}
	for _, c := range b.connections {
		uses[c.from]++
		uses[c.to]++
		joined[[2]*entry{c.from, c.to}], joined[[2]*entry{c.to, c.from}] = true, true
	}
	for _, region := range b.regionOf {
		uses[region]++
	}
	twoWay := b.twoWayFiles()
	hasList := len(b.merged) >= len(b.cityNames.entries)/2
	b.checkRegister(b.cityNames, "city", uses, joined, func(e *entry) bool {
		return hasList && (b.complete || twoWay[e.place().File])
	})
	b.checkRegister(b.regionNames, "region", uses, nil, func(*entry) bool { return len(b.Regions) > 0 })
}

func (b *board) checkRegister(g *register, what string, uses map[*entry]int, joined map[[2]*entry]bool,
	shouldBeListed func(*entry) bool) {
	const mostSearches = 100 // each compares a name with all others
	searches := 0
	folded := make([]string, len(g.entries))
	for i, e := range g.entries {
		folded[i] = foldName(e.shown())
	}
	// isTwin spares cities that are joined or have ids of their own, which are apart on purpose.
	isTwin := func(e, other *entry) bool {
		if other == e || joined[[2]*entry{e, other}] || e.ID != nil && other.ID != nil && e.Name != nil {
			return false
		}
		if folded[e.index] == folded[other.index] {
			return other.index < e.index
		}
		// A slip is seldom made often.
		return !shouldBeListed(e) && uses[e] <= 2 && (uses[other] > uses[e] || uses[other] == uses[e] && other.index < e.index) &&
			isSlip(folded[e.index], folded[other.index])
	}
	for _, e := range g.entries {
		unlisted := !e.listed && shouldBeListed(e)
		var near *entry
		if i := slices.IndexFunc(g.entries, func(other *entry) bool { return isTwin(e, other) }); i >= 0 {
			near = g.entries[i]
		} else if unlisted && searches < mostSearches {
			near, searches = g.nearest(e), searches+1
		}
		switch {
		case unlisted && near != nil:
			b.Warnf(e.place(), checkid.ImportUnlisted, "the %s %s is named here but never listed, so it was added", what,
				lex.Quote(e.shown())).
				Hint("did you mean %s? Names are never merged, so spell both alike", lex.Quote(near.shown())).
				Related(near.place(), "the similar name")
		case unlisted:
			b.Warnf(e.place(), checkid.ImportUnlisted, "the %s %s is named here but never listed, so it was added", what,
				lex.Quote(e.shown())).
				Hint("list it like the others, or correct the name")
		case near != nil:
			b.Warnf(e.place(), checkid.ImportNearName, "%s is very like %s, and is kept as another %s", lex.Quote(e.shown()),
				lex.Quote(near.shown()), what).
				Hint("did you mean %s? Names are never merged, so spell both alike", lex.Quote(near.shown())).
				Related(near.place(), "the similar name")
		}
	}
}
