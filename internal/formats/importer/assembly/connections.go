package assembly

import (
	"slices"

	"math"
	"strconv"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// connection is every listing of one pair of cities.
type connection struct {
	from, to *entry
	first    facts.Link
	// costs has more than one cost if the listings disagree. All go into the
	// document, so that it does not pass validation until the author has chosen.
	costs []float64
	// reverse is the first listing from the other end, if there is one.
	reverse *facts.Link
}

func (c *connection) String() string {
	return lex.Quote(c.from.shown()) + " to " + lex.Quote(c.to.shown())
}

// firstIndex returns the number of a list's first entry if references count their
// way into the list, and -1 if they are names or ids.
func (b *board) firstIndex(g *register, refs []*syntax.Value, what string) int {
	least, most := math.MaxInt, -1
	for _, ref := range refs {
		n, ok := lex.WholeNumber(ref.Text)
		if !ok || len(g.find(ref.Text)) > 0 {
			return -1
		}
		least, most = min(least, n), max(most, n)
	}
	switch {
	case len(refs) == 0 || len(g.entries) == 0:
		return -1
	case b.FirstIndex != "":
		first, _ := lex.WholeNumber(b.FirstIndex)
		return first
	case least == 0:
		return 0
	case most >= len(g.entries):
		return 1
	}
	b.Errorf(refs[0].Place, checkid.ImportAmbiguous, "the %s are given by number, and may count from 0 or from 1", what).
		Hint("give --first-index 0 or --first-index 1")
	return 0
}

// resolve returns the entry that a reference means, which is new if it is unknown, or nil after an error.
func (b *board) resolve(g *register, ref *syntax.Value, firstIndex int) *entry {
	n, _ := lex.WholeNumber(ref.Text)
	if firstIndex >= 0 {
		n -= firstIndex
		if n >= 0 && n < len(g.entries) {
			return g.entries[n]
		}
		b.BadRow(ref.Place, "there is no number %s in a list of %d that counts from %d", ref.Text, len(g.entries), firstIndex).
			Hint("correct the number, or the list")
		return nil
	}
	found := g.find(ref.Text)
	if len(found) > 1 {
		b.BadRow(ref.Place, "%s is the name of %d entries", lex.Quote(ref.Text), len(found)).
			Hint("use the id of the one that you mean").Related(found[0].place(), "one is here").
			Related(found[1].place(), "and one here")
		return nil
	}
	e, _ := g.declare(facts.Label{Name: ref})
	return e
}

func (b *board) mergeLinks() {
	var refs []*syntax.Value
	for _, l := range b.Links {
		if !l.ByIndex {
			refs = append(refs, l.From, l.To)
		}
	}
	counted := b.firstIndex(b.cityNames, refs, "cities")
	byPair := map[[2]int]*connection{}
	for _, l := range b.Links {
		first := counted
		if l.ByIndex && len(b.merged) > 0 {
			first = 0
		}
		from, to := b.resolve(b.cityNames, l.From, first), b.resolve(b.cityNames, l.To, first)
		if from == nil || to == nil {
			continue
		}
		pair := [2]int{min(from.index, to.index), max(from.index, to.index)}
		if c := byPair[pair]; c != nil {
			b.relist(c, l, from)
			continue
		}
		byPair[pair] = &connection{from: from, to: to, first: l, costs: []float64{l.Cost}}
		b.connections = append(b.connections, byPair[pair])
		if len(b.cityNames.entries) > facts.MostCities {
			b.TooMany(l.From.Place, "cities", facts.MostCities)
			return
		}
		if len(b.connections) > facts.MostConnections {
			b.TooMany(l.From.Place, "connections", facts.MostConnections)
			return
		}
	}
}

func formatCost(cost float64) string { return strconv.FormatFloat(cost, 'f', -1, 64) }

// relist merges a further listing of a connection into it.
func (b *board) relist(c *connection, l facts.Link, from *entry) {
	const mostCosts = 10
	isReverse := from != c.from && c.reverse == nil
	if isReverse {
		c.reverse = &l
	}
	switch {
	case !slices.Contains(c.costs, l.Cost):
		if len(c.costs) < mostCosts {
			c.costs = append(c.costs, l.Cost)
		}
		b.Warnf(l.CostAt, checkid.ImportConflict, "the connection %s is listed twice with different costs, %s and %s", c,
			formatCost(c.costs[0]), formatCost(l.Cost)).
			Hint("both are kept, so delete the wrong one; or was one meant for another city?").
			Related(c.first.CostAt, "first listed here")
	case !isReverse && l.CostAt.File == c.first.CostAt.File:
		b.Notef(l.CostAt, checkid.ImportRepeat, "the connection %s is listed twice at the same cost, and is kept once", c).
			Hint("check that one was not meant for another city").Related(c.first.CostAt, "first listed here")
	}
}
