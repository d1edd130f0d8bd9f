package facts

import (
	"cmp"

	"strings"
	"unicode"

	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// Link is one listing of a connection.
type Link struct {
	From, To *syntax.Value
	// Pair holds both names in one text, to be split when all names are known.
	Pair   *syntax.Value
	CostAt syntax.Place
	Cost   float64
	// Sided marks a link listed under one of its ends, so perhaps under the other too.
	Sided bool
	// ByIndex marks ends that are places in the list of cities, from 0.
	ByIndex bool
}

func (l Link) String() string {
	if l.From == nil {
		return lex.Quote(l.Pair.Text)
	}
	return "from " + lex.Quote(l.From.Text) + " to " + lex.Quote(l.To.Text)
}

// AddLink records a connection whose ends or pair are set. The cost may be missing.
func (r *Recorder) AddLink(l Link, cost *syntax.Value) {
	for _, name := range []*syntax.Value{l.From, l.To, l.Pair} {
		if name != nil && !r.TakeName(name) {
			cost.Use()
			return
		}
	}
	for _, end := range []*syntax.Value{l.From, l.To} {
		if end != nil && !strings.ContainsFunc(end.Text, func(c rune) bool { return !unicode.In(c, unicode.P, unicode.Sm) }) {
			cost.Use()
			r.BadRow(end.Place, "%s is a mark, not a name", lex.Quote(end.Text)).Hint("write the city's name out")
			return
		}
	}
	l.CostAt = cmp.Or(cost, l.To, l.Pair).Place
	switch {
	case !cost.Empty():
		var ok bool
		l.Cost, ok = r.Number(cost, "cost")
		if !ok {
			return
		}
	case r.Cost != nil:
		l.Cost = float64(*r.Cost)
	default:
		r.BadRow(l.CostAt, "the connection %s has no cost", l).
			Hint("write its cost, 0 if it is free; or name the column or key with --field cost=NAME, or give all such connections one with --cost")
		return
	}
	r.Links = append(r.Links, l)
}
