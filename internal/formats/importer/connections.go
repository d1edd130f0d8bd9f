package importer

import (
	"math"
	"slices"
	"strconv"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// connection is every listing of one pair of cities.
type connection struct {
	from, to *entry
	first    linkFact
	// costs has more than one cost if the listings disagree. All go into the
	// document, so that it does not pass validation until the author has chosen.
	costs []float64
	// reverse is the first listing from the other end, if there is one.
	reverse *linkFact
}

func (c *connection) String() string { return quote(c.from.shown()) + " to " + quote(c.to.shown()) }

// firstIndex returns the number of a list's first entry if references count their
// way into the list, and -1 if they are names or ids.
func (b *board) firstIndex(g *register, refs []*syntax.Value, what string) int {
	least, most := math.MaxInt, -1
	for _, ref := range refs {
		n, ok := wholeNumber(ref.Text)
		if !ok || len(g.find(ref.Text)) > 0 {
			return -1
		}
		least, most = min(least, n), max(most, n)
	}
	switch {
	case len(refs) == 0 || len(g.entries) == 0:
		return -1
	case b.FirstIndex != "":
		first, _ := wholeNumber(b.FirstIndex)
		return first
	case least == 0:
		return 0
	case most >= len(g.entries):
		return 1
	}
	b.errorf(refs[0].Place, checkid.ImportAmbiguous, "the %s are given by number, and may count from 0 or from 1", what).
		hint("give --first-index 0 or --first-index 1")
	return 0
}

// resolve returns the entry that a reference means, which is new if it is unknown, or nil after an error.
func (b *board) resolve(g *register, ref *syntax.Value, firstIndex int) *entry {
	if n, _ := wholeNumber(ref.Text); firstIndex >= 0 {
		if n -= firstIndex; n >= 0 && n < len(g.entries) {
			return g.entries[n]
		}
		b.badRow(ref.Place, "there is no number %s in a list of %d that counts from %d", ref.Text, len(g.entries), firstIndex).hint("correct the number, or the list")
		return nil
	}
	found := g.find(ref.Text)
	if len(found) > 1 {
		b.badRow(ref.Place, "%s is the name of %d entries", quote(ref.Text), len(found)).
			hint("use the id of the one that you mean").related(found[0].place(), "one is here").related(found[1].place(), "and one here")
		return nil
	}
	e, _ := g.declare(label{name: ref})
	return e
}

func (b *board) mergeLinks() {
	var refs []*syntax.Value
	for _, l := range b.links {
		if !l.byIndex {
			refs = append(refs, l.from, l.to)
		}
	}
	counted := b.firstIndex(b.cityNames, refs, "cities")
	byPair := map[[2]int]*connection{}
	for _, l := range b.links {
		first := counted
		if l.byIndex && len(b.merged) > 0 {
			first = 0
		}
		from, to := b.resolve(b.cityNames, l.from, first), b.resolve(b.cityNames, l.to, first)
		if from == nil || to == nil {
			continue
		}
		pair := [2]int{min(from.index, to.index), max(from.index, to.index)}
		if c := byPair[pair]; c != nil {
			b.relist(c, l, from)
			continue
		}
		byPair[pair] = &connection{from: from, to: to, first: l, costs: []float64{l.cost}}
		b.connections = append(b.connections, byPair[pair])
		if len(b.cityNames.entries) > mostCities {
			b.tooMany(l.from.Place, "cities", mostCities)
			return
		}
		if len(b.connections) > mostConnections {
			b.tooMany(l.from.Place, "connections", mostConnections)
			return
		}
	}
}

func formatCost(cost float64) string { return strconv.FormatFloat(cost, 'f', -1, 64) }

// relist merges a further listing of a connection into it.
func (b *board) relist(c *connection, l linkFact, from *entry) {
	const mostCosts = 10
	isReverse := from != c.from && c.reverse == nil
	if isReverse {
		c.reverse = &l
	}
	switch {
	case !slices.Contains(c.costs, l.cost):
		if len(c.costs) < mostCosts {
			c.costs = append(c.costs, l.cost)
		}
		b.warnf(l.costAt, checkid.ImportConflict, "the connection %s is listed twice with different costs, %s and %s", c, formatCost(c.costs[0]), formatCost(l.cost)).
			hint("both are kept, so delete the wrong one; or was one meant for another city?").related(c.first.costAt, "first listed here")
	case !isReverse && l.costAt.File == c.first.costAt.File:
		b.notef(l.costAt, checkid.ImportRepeat, "the connection %s is listed twice at the same cost, and is kept once", c).
			hint("check that one was not meant for another city").related(c.first.costAt, "first listed here")
	}
}
