package balance

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Unit says how a figure is written.
type Unit string

// The units. A share and points both run from 0 to 1; points are a gap between shares.
const (
	Share  Unit = "share"
	Points Unit = "points"
	Number Unit = "number"
	Count  Unit = "count"
	Times  Unit = "times"
)

// Format writes a value in the unit.
func (u Unit) Format(v float64) string {
	switch u {
	case Share:
		return fmt.Sprintf("%.1f%%", 100*v)
	case Points:
		return fmt.Sprintf("%.1f pts", 100*v)
	case Count:
		return fmt.Sprintf("%.0f", v)
	case Times:
		return fmt.Sprintf("%.2f×", v)
	default:
		return fmt.Sprintf("%.1f", v)
	}
}

// Matters is the least change that an author would care about: three points, or a quarter of a round, a city or an Elektro.
func (u Unit) Matters() float64 {
	if u == Share || u == Points {
		return 0.03
	}
	return 0.25
}

// The groups of figures.
const (
	GroupLength   = "Length"
	GroupFairness = "Fairness"
	GroupMarkets  = "Markets"
	GroupBoard    = "Board"
)

// measure is a ratio of two sums over the games, such as wins over starts.
type measure struct {
	id, group, label string
	unit             Unit
	of               func(g *game) (part, whole int)
}

// measures lists the figures that each game adds to.
func (s *study) measures() []measure {
	list := []measure{
		{"rounds", GroupLength, "Rounds in a game", Number, func(g *game) (int, int) { return int(g.rounds), 1 }},
		{"step2-round", GroupLength, "Round in which Step 2 starts", Number, func(g *game) (int, int) { return int(g.step2), count(g.step2 > 0) }},
		{"step3-round", GroupLength, "Round in which Step 3 starts", Number, func(g *game) (int, int) { return int(g.step3), count(g.step3 > 0) }},
		{"step3-reached", GroupLength, "Games that reach Step 3", Share, func(g *game) (int, int) { return count(g.step3 > 0), 1 }},
		{"winner-supplies", GroupLength, "Cities that the winner supplies", Number, func(g *game) (int, int) { return int(g.supplied), 1 }},
		{"tie-breaks", GroupFairness, "Games decided by a tie-break", Share, func(g *game) (int, int) { return count(g.tied), 1 }},
		{"empty-cities", GroupFairness, "Cities left empty at the end", Share, func(g *game) (int, int) { return int(g.empty), len(g.zone.Cities) }},
	}
	for i, fuel := range s.traded() {
		id, name := s.report.Fuels[i].ID, s.report.Fuels[i].Name
		list = append(list,
			measure{"price/" + id, GroupMarkets, "Price of " + strings.ToLower(name), Number,
				func(g *game) (int, int) { return int(g.fuels[fuel].price), int(g.fuels[fuel].priced) }},
			measure{"sold-out/" + id, GroupMarkets, "Rounds with " + strings.ToLower(name) + " sold out", Share,
				func(g *game) (int, int) { return int(g.fuels[fuel].soldOut), int(g.fuels[fuel].rounds) }})
	}
	return list
}

// total returns a measure's two sums.
func (s *study) total(m measure) (part, whole float64) {
	for _, g := range s.finished {
		p, w := m.of(g)
		part, whole = part+float64(p), whole+float64(w)
	}
	return part, whole
}

// estimate takes the games as the independent trials, since the rounds of one game are not.
func (s *study) estimate(m measure) (e Estimate, ok bool) {
	part, whole := s.total(m)
	value, squares := ratio(part, whole), 0.0
	for _, g := range s.finished {
		p, w := m.of(g)
		residual := float64(p) - value*float64(w)
		squares += residual * residual
	}
	half := z95 * ratio(math.Sqrt(squares), whole)
	e = Estimate{tidy(value), tidy(max(0, value-half)), tidy(value + half)}
	if games := len(s.finished); m.unit == Share {
		e.High = min(e.High, 1)
		// What never or always happened has no spread to go by.
		if int(whole) == games {
			e = wilson(int(part), games)
		} else if part == 0 || part == whole {
			e = wilson(int(value)*games, games)
		}
	}
	return e, whole > 0
}

func (s *study) figures() []Figure {
	var list []Figure
	for _, m := range s.measures() {
		if e, ok := s.estimate(m); ok {
			list = append(list, Figure{ID: m.id, Group: m.group, Label: m.label, Unit: m.unit, Estimate: e})
		}
	}
	list = slices.Concat(s.report.startFigures(), list, s.report.boardFigures())
	groups := []string{GroupLength, GroupFairness, GroupMarkets, GroupBoard}
	slices.SortStableFunc(list, func(a, b Figure) int { return slices.Index(groups, a.Group) - slices.Index(groups, b.Group) })
	return list
}

func (r *Report) startFigures() []Figure {
	figure := func(id, label string, unit Unit, e Estimate) Figure {
		return Figure{ID: id, Group: GroupFairness, Label: label, Unit: unit, Estimate: e}
	}
	var pull Estimate
	for _, region := range r.Regions {
		if fair := region.FairShare; ratio(region.StartShare, fair) > pull.Value {
			share := wilson(region.Win.Starts, max(region.Win.Starts, region.Dealt*r.Players))
			pull = Estimate{tidy(share.Value / fair), tidy(share.Low / fair), tidy(share.High / fair)}
		}
	}
	unwanted := figure("unwanted-plants", "Plants hardly ever bought", Count, exact(float64(len(r.UnwantedPlants()))))
	unwanted.Group = GroupMarkets
	return []Figure{
		figure("seat-effect", "Effect of the seat on winning", Points, spread(each(r.Seats, func(s Seat) Rate { return s.Win }))),
		figure("region-effect", "Effect of the starting region", Points, spread(each(r.Regions, func(s Region) Rate { return s.Win }))),
		figure("city-effect", "Effect of the starting city", Points, spread(each(r.Cities, func(s City) Rate { return s.Win }))),
		figure("region-pull", "Starts in the favourite region, against fair", Times, pull),
		unwanted,
	}
}

// UnwantedPlants lists those bought in less than one game in fifty of those that offered them.
func (r *Report) UnwantedPlants() []Plant {
	const hardlyEver, enoughOffers = 0.02, 20
	return slices.DeleteFunc(slices.Clone(r.Plants), func(p Plant) bool { return p.Offered < enoughOffers || p.Share.Value >= hardlyEver })
}

func (r *Report) boardFigures() []Figure {
	var list []Figure
	add := func(id, label string, unit Unit, v float64) {
		list = append(list, Figure{ID: id, Group: GroupBoard, Label: label, Unit: unit, Estimate: exact(v)})
	}
	cities, links := len(r.Board.Cities), r.Board.Connections
	total, dearest, free := 0, 0, 0
	for _, c := range links {
		total, dearest, free = total+c.Cost, max(dearest, c.Cost), free+count(c.Cost == 0)
	}
	add("cities", "Cities", Count, float64(cities))
	add("links-per-city", "Connections for each city", Number, ratio(2*len(links), cities)) // each has two ends
	// A board that charges for its cities alone has no connection costs to compare.
	if total > 0 {
		add("link-cost", "Mean cost of a connection", Number, ratio(total, len(links)))
		add("dearest-link", "Dearest connection", Count, float64(dearest))
		add("free-links", "Free connections", Count, float64(free))
	}
	extremes := func(of string, networks []Network) {
		networks = slices.DeleteFunc(networks, func(n Network) bool { return !n.Joins() })
		// A figure of the board counts as exact, and any network without a proof might be the cheapest.
		if total == 0 || len(networks) == 0 || slices.ContainsFunc(networks, func(n Network) bool { return !n.Proven }) {
			return
		}
		prices := each(networks, func(n Network) float64 { return n.PerCity })
		add("cheapest-"+of, "Cheapest "+of+"'s network, per city", Number, slices.Min(prices))
		add("dearest-"+of, "Dearest "+of+"'s network, per city", Number, slices.Max(prices))
	}
	extremes("region", each(r.Regions, func(region Region) Network { return region.Network }))
	extremes("zone", each(r.Zones, func(z Zone) Network { return z.Network }))
	if len(r.Links) > 0 {
		add("busiest-link", "Routes over the busiest connection", Share, r.Links[0].Share)
	}
	behind := 0
	if len(r.Gates) > 0 {
		behind = r.Gates[0].CutsOff
	}
	add("behind-a-gate", "Most cities behind a single city", Count, float64(behind))
	return list
}

func each[T, U any](list []T, f func(T) U) []U {
	out := make([]U, len(list))
	for i, item := range list {
		out[i] = f(item)
	}
	return out
}
