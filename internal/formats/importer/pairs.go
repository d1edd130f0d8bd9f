package importer

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file cuts a text that holds two names, such as "New York Boston", in two.

// joiners stand between two names. Those of one group are tried together, and the
// first group that occurs decides, since the later ones also occur inside names.
var joiners = [][]string{
	{"<->", "<=>", "↔"}, {"-->"}, {"->", "=>", "→"}, {"--", "__", "::"}, {"|", ";"}, {" - ", " – ", " — ", " / "},
	{",", ":"}, {"–", "—", "/", "~", "+", "&", ">"}, {" to ", "_to_", "-to-"}, {"-", "_", " ", "."},
}

// splits returns each way to read a text as two names.
func splits(pair *syntax.Value) [][2]*syntax.Value {
	if len(pair.Text) > longestPhrase {
		return nil
	}
	pair = unquote(pair)
	for _, group := range joiners {
		if found := splitsAt(pair, group); len(found) > 0 {
			return found
		}
	}
	return camelSplits(pair)
}

func splitsAt(pair *syntax.Value, joiners []string) (found [][2]*syntax.Value) {
	for _, joiner := range joiners {
		for i := 1; i+len(joiner) < len(pair.Text); i++ {
			if strings.HasPrefix(pair.Text[i:], joiner) {
				found = append(found, [2]*syntax.Value{unquote(pair.Part(0, i)), unquote(pair.Part(i+len(joiner), len(pair.Text)))})
			}
		}
	}
	return slices.DeleteFunc(found, func(s [2]*syntax.Value) bool { return s[0].Text == "" || s[1].Text == "" })
}

// camelSplits cuts "AshBirch" before each capital that follows a small letter.
func camelSplits(pair *syntax.Value) (found [][2]*syntax.Value) {
	if first, _ := utf8.DecodeRuneInString(pair.Text); !unicode.IsUpper(first) {
		return nil // "maxPlayers" is a setting
	}
	previous := ' '
	for i, r := range pair.Text {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			found = append(found, [2]*syntax.Value{pair.Part(0, i), pair.Part(i, len(pair.Text))})
		}
		previous = r
	}
	return found
}

// pairSplitter splits pairs of names with the help of the names known so far.
type pairSplitter struct {
	*reader
	known map[string]bool
	ways  map[*linkFact][][2]*syntax.Value
}

// splitPairs gives each pair its two ends. Where a text can be cut in several
// places, as "New York Boston" can, the names that occur elsewhere decide.
func (r *reader) splitPairs() {
	p := pairSplitter{r, map[string]bool{}, map[*linkFact][][2]*syntax.Value{}}
	for _, c := range r.cities {
		p.known[identity(c.id.Str())], p.known[identity(c.name.Str())] = true, true
	}
	var open []*linkFact
	for i := range r.links {
		if l := &r.links[i]; l.from != nil {
			p.settle(l, [2]*syntax.Value{l.from, l.to})
		} else {
			p.ways[l], open = splits(l.pair), append(open, l)
		}
	}
	p.keepUsualJoiner(open)
	p.cutAtAnd(open)
	// Each round learns the names next to known ones, so the rounds are at most a board's width.
	const mostRounds = 60
	for round, before := 0, len(open)+1; len(open) < before && round < mostRounds; round++ {
		before = len(open)
		for _, leastKnown := range []int{2, 1} {
			open = slices.DeleteFunc(open, func(l *linkFact) bool { return p.decide(l, leastKnown) })
		}
	}
	for _, l := range open {
		p.refuse(l)
	}
	r.links = slices.DeleteFunc(r.links, func(l linkFact) bool { return l.from == nil })
}

// keepUsualJoiner cuts "new_york-boston" at the hyphen if that alone occurs in every pair.
func (p pairSplitter) keepUsualJoiner(open []*linkFact) {
	var usual []string
	for _, joiner := range joiners[len(joiners)-1] {
		if share(open, func(l *linkFact) bool { return strings.Contains(l.pair.Text, joiner) }) == 1 {
			usual = append(usual, joiner)
		}
	}
	if len(usual) != 1 {
		return
	}
	for _, l := range open {
		ways := slices.DeleteFunc(slices.Clone(p.ways[l]), func(way [2]*syntax.Value) bool {
			return !strings.Contains(l.pair.Text, way[0].Text+usual[0]+way[1].Text)
		})
		if len(ways) > 0 {
			p.ways[l] = ways
		}
	}
}

// cutAtAnd cuts "Ash and Birch" in two, but only if every pair has the word, since a name may too.
func (p pairSplitter) cutAtAnd(open []*linkFact) {
	const and = " and "
	if len(open) < 2 || share(open, func(l *linkFact) bool { return strings.Contains(l.pair.Text, and) && len(p.ways[l]) > 1 }) < 1 {
		return
	}
	for _, l := range open {
		p.ways[l] = splitsAt(l.pair, []string{and})
	}
}

func (p pairSplitter) settle(l *linkFact, ends [2]*syntax.Value) {
	l.from, l.to = ends[0], ends[1]
	p.known[identity(l.from.Text)], p.known[identity(l.to.Text)] = true, true
}

// decide splits a pair if there is only one way, or only one with enough known names.
func (p pairSplitter) decide(l *linkFact, leastKnown int) bool {
	ways := p.ways[l]
	if len(ways) > 1 {
		ways = slices.DeleteFunc(slices.Clone(ways), func(way [2]*syntax.Value) bool { return p.countKnown(way) < leastKnown })
	}
	if len(ways) != 1 {
		return false
	}
	if len(p.ways[l]) > 1 && p.countKnown(ways[0]) < 2 {
		report := p.notef
		if slices.ContainsFunc(ways[0][:], func(name *syntax.Value) bool {
			return !p.known[identity(name.Text)] && hasDigit(name.Text)
		}) {
			report = p.warnf // the figure may as well be a column
		}
		report(l.pair.Place, checkid.ImportGuess, "read this as %s and %s", quote(ways[0][0].Text), quote(ways[0][1].Text)).
			hint("if that is wrong, put a comma between the names, or import a list of the cities too")
	}
	p.settle(l, ways[0])
	return true
}

func (p pairSplitter) countKnown(way [2]*syntax.Value) int {
	count := 0
	for _, name := range way {
		if p.known[identity(name.Text)] {
			count++
		}
	}
	return count
}

func (p pairSplitter) refuse(l *linkFact) {
	ways := p.ways[l]
	if len(ways) == 0 {
		p.badRow(l.pair.Place, "%s is not two names", quote(l.pair.Text)).hint("a connection needs two cities and a cost")
		return
	}
	last := ways[len(ways)-1]
	p.badRow(l.pair.Place, "%s is ambiguous: it may be %s and %s, or %s and %s", quote(l.pair.Text),
		quote(ways[0][0].Text), quote(ways[0][1].Text), quote(last[0].Text), quote(last[1].Text)).
		hint("put quotes around names with spaces, or a comma between the names, or import a list of the cities too; if this is a title, use --skip")
}
