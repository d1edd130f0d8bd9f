package validate

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gridwright/gridwright/schema"
)

// checkSimilarNames finds one place that was entered under two spellings.
func (b *board) checkSimilarNames() {
	for _, twins := range b.similarCities() {
		// The one with fewer connections is the likelier slip.
		meant, slip := twins[0], twins[1]
		if len(b.touching[meant]) < len(b.touching[slip]) {
			slip, meant = meant, slip
		}
		b.report(b.at(b.idNode(slip), "%s may be the same city as %s", b.fullName(slip), b.fullName(meant)).
			WithHint("if it is, keep one id and use it in every connection; if not, silence this rule for the two").
			WithRelated(b.idNode(meant), "the other one"))
	}
	regions := map[string]int{}
	for i, r := range b.Regions {
		first, taken := regions[schema.Fold(r.ID)]
		if !taken {
			regions[schema.Fold(r.ID)] = i
		} else if schema.Fold(r.ID) != "" {
			b.report(b.at(r.Node.Get("id"), "%q may be the same region as %q", r.ID, b.Regions[first].ID).
				WithHint("if it is, keep one id and use it in every city").WithRelated(b.Regions[first].Node.Get("id"), "the other one"))
		}
	}
}

// similarCities returns none if there are so many that the likeness must be a naming scheme.
func (b *board) similarCities() (similar []pair) {
	const fewestInScheme = 12
	spellings := make([][2]spelling, len(b.Cities))
	for second, c := range b.Cities {
		spellings[second] = [2]spelling{spell(c.ID), spell(c.Name)}
		for first := range second {
			if b.sameCity(first, second, &spellings[first], &spellings[second]) {
				similar = append(similar, pair{first, second})
				break
			}
		}
		if len(similar) >= max(fewestInScheme, len(b.Cities)/4) {
			return nil
		}
	}
	return similar
}

func (b *board) fullName(city int) string {
	if c := b.Cities[city]; schema.Fold(c.Name) != schema.Fold(c.ID) {
		return quoted(c.ID) + " (" + c.Name + ")"
	}
	return quoted(b.id(city))
}

// sameCity compares the ids and names of two cities. Real boards have
// different cities a letter apart, and twin cities of one name, so a likeness
// counts only where the board does not show them to be two.
func (b *board) sameCity(first, second int, x, y *[2]spelling) bool {
	alike := x[0].equals(y[0]) || x[1].equals(y[1])
	if !alike && !x[0].oneSlipFrom(y[0]) && !x[1].oneSlipFrom(y[1]) {
		return false
	}
	l := b.byPair[pairOf(first, second)]
	if l != nil && !x[0].equals(y[0]) && (!alike || l.Cost == 0) {
		return false
	}
	const established, nearSteps = 2, 3
	switch {
	case alike || min(len(b.touching[first]), len(b.touching[second])) < established:
		return true
	case b.drawing != nil && b.drawing.placed(first, second):
		return b.drawing.distance(first, second) <= b.drawing.usual
	}
	return b.stepsAround(first, second) <= nearSteps
}

// spelling is a name without its case, accents and punctuation.
type spelling struct {
	letters []rune
	// stem is how many letters come before a last word that tells twins apart,
	// as in "paris-2" or "new-york-n".
	stem int
	// numbers holds its runs of digits. Names with different numbers are different.
	numbers string
}

func spell(name string) spelling {
	const longestMark = 2
	s := spelling{letters: []rune(schema.Fold(name))}
	s.stem = len(s.letters)
	s.numbers = strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) }), " ")
	if i := strings.LastIndexAny(name, " -_("); i > 0 {
		if mark := len([]rune(schema.Fold(name[i:]))); mark <= longestMark {
			s.stem -= mark
		}
	}
	return s
}

func (s spelling) equals(t spelling) bool {
	return s.numbers == t.numbers && len(s.letters) > 0 && slices.Equal(s.letters, t.letters)
}

// oneSlipFrom reports whether one letter added, dropped, changed or swapped with
// the next turns one spelling into the other.
func (s spelling) oneSlipFrom(t spelling) bool {
	const shortest = 5
	x, y := s.letters, t.letters
	if len(x) < len(y) {
		x, y = y, x
	}
	if len(x) < shortest || len(x)-len(y) > 1 || s.numbers != t.numbers {
		return false
	}
	start := 0
	for start < len(y) && x[start] == y[start] {
		start++
	}
	for x, y = x[start:], y[start:]; len(y) > 0 && x[len(x)-1] == y[len(y)-1]; {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	marked := s.stem < len(s.letters) && start >= s.stem || t.stem < len(t.letters) && start >= t.stem
	return !marked && (len(x) == 1 || len(x) == 2 && len(y) == 2 && x[0] == y[1] && x[1] == y[0])
}

// isTwinOf reports whether two names differ only in the mark at their ends.
func (s spelling) isTwinOf(t spelling) bool {
	return s.stem < len(s.letters) && t.stem < len(t.letters) && slices.Equal(s.letters[:s.stem], t.letters[:t.stem])
}
