package validate

import (
	"fmt"
	"strconv"

	"github.com/gridwright/gridwright/schema"
)

// slip is a figure that may have been meant, and what became of it.
type slip struct {
	meant int
	how   string
}

const doubledDigit, swappedDigits = "a doubled digit", "two swapped digits"

// slips lists the figures that one slip of the hand turns into written, the likeliest kinds first.
func slips(written int) (all []slip) {
	sign, digits := 1, strconv.Itoa(max(written, -written))
	if written < 0 {
		sign = -1
	}
	add := func(text, how string) {
		meant, err := strconv.Atoi(text)
		if err == nil && sign*meant != written && (text[0] != '0' || len(text) == 1) {
			all = append(all, slip{sign * meant, how})
		}
	}
	for i := 1; i < len(digits); i++ {
		if digits[i] == digits[i-1] {
			add(digits[:i]+digits[i+1:], doubledDigit)
		}
		add(digits[:i-1]+digits[i:i+1]+digits[i-1:i]+digits[i+1:], swappedDigits)
	}
	for i := range len(digits) + 1 {
		for digit := range 10 {
			add(fmt.Sprint(digits[:i], digit, digits[i:]), "a lost digit")
		}
		if i < len(digits) {
			add(digits[:i]+digits[i+1:], "a digit too many")
		}
	}
	return all
}

// span is the figures that would not look odd at some place, and the one that would look best.
type span struct{ least, best, most int }

func around(best, margin int) span { return span{best - margin, best, best + margin} }

func (s span) holds(n int) bool { return s.least <= n && n <= s.most }

// explain returns the slip that best explains why a figure is not in the span, if one does.
func (s span) explain(written int) (likeliest slip, found bool) {
	for _, candidate := range slips(written) {
		if s.holds(candidate.meant) && (!found || distance(candidate.meant, s.best) < distance(likeliest.meant, s.best)) {
			likeliest, found = candidate, true
		}
	}
	return likeliest, found
}

func (s span) explains(written int) bool {
	_, found := s.explain(written)
	return found
}

func distance(a, b int) int { return max(a-b, b-a) }

// slipHint names the likely slip, or else gives some other advice.
func slipHint(written int, fair span, otherwise string) string {
	s, found := fair.explain(written)
	if found {
		return fmt.Sprintf("did you mean %d? %d looks like %s", s.meant, written, s.how)
	}
	return otherwise
}

// odd reports a figure that looks like a slip, unless its author cannot change it or has been told of it.
func (g *game) odd(n *schema.Node, fair span, format string, args ...any) {
	written, _ := n.Int()
	g.oddly(n, slipHint(written, fair, `check the figure; if it is meant, say so under "silence"`), format, args...)
}

func (g *game) oddly(n *schema.Node, hint, format string, args ...any) {
	if g.editable(n) && !g.faulty(n) && !g.tally.pointsAt(n.Position()) {
		g.tally.addForAll(g.at(n, format, args...).WithHint("%s", hint))
	}
}

// editable reports whether a value is in the file being judged, or in another that is not built in.
func (g *game) editable(n *schema.Node) bool {
	return n.Document() != nil && (n.Document() == g.doc || !schema.IsBuiltin(n.Document().Name))
}

// variations returns the values that a setting takes for any player count and Step.
func variations(n *schema.Node) (values []*schema.Node) {
	if n.Get("byPlayers") == nil && n.Get("byStep") == nil {
		return []*schema.Node{n}
	}
	for _, m := range n.Get("byPlayers").Entries() {
		values = append(values, variations(m.Value)...)
	}
	for _, item := range n.Get("byStep").List() {
		values = append(values, variations(item)...)
	}
	return values
}

// wholeNumbers reads some values, and gives nothing unless all are plain numbers.
func wholeNumbers(nodes []*schema.Node) []int {
	numbers := make([]int, len(nodes))
	for i, n := range nodes {
		var plain bool
		numbers[i], plain = n.Int()
		if !plain || distance(numbers[i], 0) > 1<<20 {
			return nil
		}
	}
	return numbers
}
