package validate

import (
	"fmt"
	"math"
	"slices"
)

// What counts as out of line. Each bound lies just outside the built-in boards,
// apart from their few sea crossings and border fees.
const (
	// dearestForLength and cheapestForLength bound a cost against what the board's
	// other connections charge for its drawn length.
	dearestForLength, cheapestForLength = 2.8, 0.2
	// dearestForDetour bounds a cost against the cheapest way round.
	dearestForDetour = 1.5
	// dearestForBoard bounds a cost against the board's median, with no drawing to go by.
	dearestForBoard = 5
	// fewestForStatistics is how many priced connections it takes to know what is usual.
	fewestForStatistics = 5
)

// usualCost returns the median of the costs above 0, or 0 if there are too few.
func (b *board) usualCost() int {
	var costs []int
	for _, l := range b.links {
		if l.Cost > 0 {
			costs = append(costs, l.Cost)
		}
	}
	if len(costs) < fewestForStatistics {
		return 0
	}
	return median(costs)
}

func (b *board) checkCosts() {
	usual := b.usualCost()
	// A cost that is too low makes its neighbours look dear, so cheap ones go first.
	for _, l := range slices.SortedStableFunc(slices.Values(b.links), func(x, y *link) int { return x.Cost - y.Cost }) {
		if l.blamed || usual == 0 || b.full() {
			continue
		}
		evidence, fair := b.costEvidence(l, usual)
		if evidence == "" {
			continue
		}
		l.blamed = true
		hint := "check the cost and both cities against the board"
		if tenth := float64(l.Cost) / 10; l.Cost%10 == 0 && tenth > fair/4 && tenth < fair*2.5 {
			hint = fmt.Sprintf("did you mean %d? If not, check both cities", l.Cost/10)
		}
		b.report(b.at(l.Node.Get("cost"), "the connection from %s costs %d, but %s", b.ends(l.Connection), l.Cost, evidence).WithHint("%s", hint))
	}
}

// costEvidence says why a link's cost looks wrong, if it does, and what would look right.
func (b *board) costEvidence(l *link, usual int) (evidence string, fair float64) {
	drawn := b.drawing != nil && b.drawing.trusted(l.From, l.To) && b.drawing.rate > 0
	if drawn && b.drawing.offRate(l) {
		fair = b.drawing.rate * b.drawing.length(l)
		return fmt.Sprintf("others of its drawn length cost about %.0f", math.Max(fair, 1)), fair
	}
	if l.Cost > usual {
		if around, ok := b.costAround(l, int(float64(l.Cost-usual/2)/dearestForDetour)); ok {
			return fmt.Sprintf("the way round costs only %d, so nobody would use it", around), float64(min(around, usual))
		}
	}
	if !drawn && l.Cost > dearestForBoard*usual {
		return fmt.Sprintf("half of the board's connections cost %d or less", usual), float64(usual)
	}
	return "", 0
}

// costAround returns the cheapest route between a link's ends that does not use
// it, if one costs less than a limit. The limit keeps the search to a few cities.
func (b *board) costAround(l *link, limit int) (int, bool) {
	cost := map[int]int{l.From: 0}
	for queue := []int{l.From}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, step := range b.touching[at] {
			next, total := step.other(at), cost[at]+step.Cost
			if next != l.To {
				total += b.Cities[next].EntryCost
			}
			if known, seen := cost[next]; step.blamed || step == l || total >= limit || seen && known <= total {
				continue
			}
			cost[next] = total
			if !slices.Contains(queue[1:], next) {
				queue = append(queue, next)
			}
		}
	}
	around, ok := cost[l.To]
	return around, ok
}
