package balance

import (
	"cmp"
	"slices"
)

// UsualWins is the rates that a region would have with the published regions' edges.
func (r *Report) UsualWins(region Region) *Range {
	if r.Published == nil || r.Published.RegionEdge == nil {
		return nil
	}
	span := *r.Published.RegionEdge
	span.Least, span.Most = region.Win.Expected+span.Least, region.Win.Expected+span.Most
	return &span
}

// FewestStarts is what a start needs before its figures mean anything.
const FewestStarts = 30

// RankedCities runs from the surest edge to the surest handicap. It leaves out those with a mere handful of starts.
func (r *Report) RankedCities() []City {
	sureness := func(c City) float64 { return ratio(c.Win.Value-c.Win.Expected, c.Win.High-c.Win.Low) }
	cities := slices.DeleteFunc(slices.Clone(r.Cities), func(c City) bool { return c.Win.Starts < FewestStarts })
	slices.SortStableFunc(cities, func(a, b City) int { return cmp.Compare(sureness(b), sureness(a)) })
	return cities
}

// NetworkRange spans the published maps' cheapest and dearest region or zone.
func (r *Report) NetworkRange(of string) *Range {
	return widest(r.Figure("cheapest-"+of).Published, r.Figure("dearest-"+of).Published)
}

// UsualRounds is the last round that one game in twenty reaches; means of later ones rest on too few.
func (r *Report) UsualRounds() int {
	left := r.Finished
	for _, round := range r.Rounds {
		left -= round.End
		if left*20 < r.Finished {
			return round.Round
		}
	}
	return len(r.Rounds)
}

// OfGames returns a number of games as a share of those that finished.
func (r *Report) OfGames(n int) float64 { return ratio(n, r.Finished) }
