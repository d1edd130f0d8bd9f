package tune

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridwright/gridwright/internal/board/verdict"
	"github.com/gridwright/gridwright/maps"
)

// A cost is plausible from this part of what its drawn length suggests, up to this many times it.
const leastPlausible, mostPlausible = 0.5, 1.6

// fairCosts returns what each connection would cost at the board's usual price for its drawn length.
// On a board without positions they are all equally long.
func fairCosts(board *maps.Map) []float64 {
	placed := !slices.ContainsFunc(board.Cities, func(c maps.City) bool { return !c.Placed })
	var lengths, rates []float64
	for _, c := range board.Connections {
		length := 1.0
		from, to := board.Cities[c.From], board.Cities[c.To]
		if placed {
			length = math.Hypot(from.X-to.X, from.Y-to.Y)
		}
		lengths = append(lengths, length)
		if length > 0 {
			rates = append(rates, float64(c.Cost)/length)
		}
	}
	rate := verdict.Median(rates)
	for i := range lengths {
		lengths[i] *= rate
	}
	return lengths
}

// costLever says which connections bear on a flaw, by how many of their ends lie in its
// cities, and whether they should get dearer. It returns false if none do.
func costLever(f verdict.Flaw) (bears func(ends int) bool, raise, ok bool) {
	touching := func(ends int) bool { return ends > 0 }
	inside := func(ends int) bool { return ends == 2 }
	switch f.Gauge {
	case verdict.RegionLinks:
		return touching, !f.High, true
	case verdict.RegionRoutes:
		return inside, true, true
	case verdict.Wall, verdict.Remoteness:
		return func(ends int) bool { return ends == 1 }, false, true
	case verdict.StartWorth, verdict.RegionUse:
		if f.High {
			return inside, true, true
		}
		return touching, false, true
	case verdict.Length, verdict.HouseBill:
		return func(int) bool { return true }, !f.High, true
	default:
		return nil, false, false
	}
}

// costChanges lists a change for each connection that bears on a flaw, the most promising first.
// A cost moves to what its length suggests or, if it is there already, as far beyond as is plausible.
func (s *search) costChanges(f verdict.Flaw) []Change {
	bears, raise, ok := costLever(f)
	if !ok {
		return nil
	}
	board := s.now.Map
	fair, promise := fairCosts(board), map[int]float64{}
	var list []Change
	for i, c := range board.Connections {
		ends := oneIf(slices.Contains(f.Cities, c.From)) + oneIf(slices.Contains(f.Cities, c.To))
		if !bears(ends) || s.isHeld(i, raise) {
			continue
		}
		cost, weight := nextCost(c.Cost, fair[i], raise)
		if cost == c.Cost {
			continue
		}
		from, to := board.Cities[c.From], board.Cities[c.To]
		list = append(list, Change{
			From: from.ID, To: to.ID, Old: c.Cost, New: cost, index: i, Reason: f.Message(),
			Name: cmp.Or(from.Name, from.ID) + " – " + cmp.Or(to.Name, to.ID),
		})
		// Players use a city's cheapest connections most.
		low := min(cost, c.Cost)
		rank := min(cheaperAt(board, c.From, low), cheaperAt(board, c.To, low))
		promise[i] = weight * math.Abs(float64(cost-c.Cost)) / float64(1+rank)
	}
	slices.SortStableFunc(list, func(a, b Change) int { return cmp.Compare(promise[b.index], promise[a.index]) })
	return list
}

// nextCost returns a connection's next cost, and a weight that favours making it more plausible.
func nextCost(cost int, fair float64, raise bool) (next int, weight float64) {
	// A smaller step than this is not worth one of the few changes.
	const leastStep = 2
	usual := int(math.Round(fair))
	switch {
	case raise && usual >= cost+leastStep, !raise && usual <= cost-leastStep:
		return usual, 2
	case raise:
		return max(cost, int(mostPlausible*fair)), 1
	default:
		return min(cost, int(math.Ceil(leastPlausible*fair))), 1
	}
}

func cheaperAt(board *maps.Map, city, cost int) int {
	n := 0
	for _, c := range board.Connections {
		n += oneIf((c.From == city || c.To == city) && c.Cost < cost)
	}
	return n
}

// isHeld reports whether a connection may not move in a direction: it is locked, it would go
// back on an earlier change, it keeps a region dear, or no more connections may change.
func (s *search) isHeld(i int, raise bool) bool {
	c := s.now.Map.Connections[i]
	isDear := func(city int) bool {
		region := s.now.Map.Cities[city].Region
		return region >= 0 && slices.Contains(s.Dear, s.now.Map.Regions[region].ID)
	}
	if slices.Contains(s.locked, i) || !raise && (isDear(c.From) || isDear(c.To)) {
		return true
	}
	first := s.draft.base.Map.Connections[i].Cost
	if first != c.Cost {
		return raise != (c.Cost > first)
	}
	return len(s.draft.changes) >= s.mostChanges
}

// withinLimit returns the first few changes, leaving out those that would touch too many connections.
func (s *search) withinLimit(changes []Change, most int) []Change {
	var kept []Change
	for _, c := range changes {
		more := append(slices.Clip(kept), c)
		if len(more) <= most && len(s.draft.with(Step{Changes: more}).changes) <= s.mostChanges {
			kept = more
		}
	}
	return kept
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
