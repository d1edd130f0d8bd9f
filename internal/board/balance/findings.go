package balance

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/gridwright/gridwright/internal/board/verdict"
	"github.com/gridwright/gridwright/internal/english"
)

// The sources of a [Finding].
const (
	FromGames = "games"
	FromGraph = "graph"
)

const (
	// A region is nearly free at this part of the others' price, and dear at this many times it.
	nearlyFree, veryDear = 1.0 / 3, 2.5
	// priceGap keeps a ratio of two tiny prices from counting, in Elektro a city.
	priceGap = 2
	// deadCity is the share of games in which a city must surely stay empty.
	deadCity = 0.75
	// deadRegion is how much more of a region than of a typical one must surely stay empty.
	deadRegion = 0.3
	// A gate matters once it cuts off this part of the board.
	gateShare = 0.15
	// mostNamed is how many cities or plants one sentence lists.
	mostNamed = 5
)

// notes puts what stands out in a report into words, the weightiest first.
func notes(r *Report) []Finding {
	return append([]Finding{}, slices.Concat(r.failureFindings(), r.regionPriceFindings(), r.regionPlayFindings(), r.seatFindings(),
		r.cityFindings(), r.figureFindings(), r.gateFindings(), r.plantFindings())...)
}

func (r Rate) sentence() string {
	return fmt.Sprintf("wins %s, against %s expected.", english.Percent(r.Value), english.Percent(r.Expected))
}

func (r Rate) evidence() string {
	return fmt.Sprintf("From %s starts, the rate lies between %s and %s. ", english.Thousands(r.Starts), english.Percent(r.Low), english.Percent(r.High))
}

// some lists the first few of some names.
func some(names []string) string {
	if len(names) > mostNamed+1 {
		names = append(names[:mostNamed:mostNamed], fmt.Sprintf("%d more", len(names)-mostNamed))
	}
	return english.Join(names, "and")
}

func (r *Report) failureFindings() []Finding {
	f := Finding{Kind: "unfinished-games", Source: FromGames, Hint: "Games that did not end count in no figure."}
	switch {
	case len(r.Diagnostics) > 0:
		f.Message = r.Diagnostics[0].Message + "."
	case r.Finished < r.Games:
		f.Message = fmt.Sprintf("%s of %s games did not end.", english.Thousands(r.Games-r.Finished), english.Thousands(r.Games))
	default:
		return nil
	}
	return []Finding{f}
}

func (r *Report) regionPriceFindings() []Finding {
	var list []Finding
	for i, region := range r.Regions {
		link, house, ok := r.usualPrices(i)
		if !ok {
			continue
		}
		judge := func(price, usual float64, sentence, what string, published *Range) {
			f := Finding{Region: region.ID, Source: FromGraph}
			switch detail := fmt.Sprintf(sentence, price, usual); {
			case math.Abs(price-usual) < priceGap:
				return
			case price <= nearlyFree*usual:
				f.Kind, f.Message, f.Hint = "region-cheap", "The region "+region.Name+" is very cheap: "+detail, "Raise its "+what+", or expect a scramble for it."
			case price >= veryDear*usual && usual >= priceGap:
				f.Kind, f.Message, f.Hint = "region-dear", "The region "+region.Name+" is very dear: "+detail, "Lower its "+what+", or give players another reason to go there."
			default:
				return
			}
			if p := published; p != nil {
				f.Hint += fmt.Sprintf(" Published regions cost from %.1f (%s) to %.1f (%s).", p.Least, p.LeastMap, p.Most, p.MostMap)
			}
			list = append(list, f)
		}
		judge(region.Network.PerCity, link, "its cheapest network costs %.1f a city, against %.1f in a typical other region.", "connection costs", r.NetworkRange("region"))
		judge(region.House, house, "a first house costs %.1f, against %.1f in a typical other region.", "house costs", nil)
	}
	return list
}

func (r *Report) regionPlayFindings() []Finding {
	var list []Finding
	dealt := slices.DeleteFunc(slices.Clone(r.Regions), func(region Region) bool { return region.Dealt == 0 })
	usualEmpty := verdict.Median(each(dealt, func(region Region) float64 { return region.Empty }))
	for _, region := range r.Regions {
		add := func(kind, hint, message string) {
			list = append(list, Finding{Kind: kind, Region: region.ID, Source: FromGames, Message: message, Hint: hint})
		}
		if win := region.Win; win.Flagged && win.Value > win.Expected {
			add("region-strong", win.evidence()+"Dearer connections inside it, or cheaper ways in for rivals, would weaken it.", "Starting in "+region.Name+" "+win.sentence())
		} else if win.Flagged {
			add("region-weak", win.evidence()+"Cheaper connections inside it, or a cheaper way out, would strengthen it.", "Starting in "+region.Name+" "+win.sentence())
		}
		// The cities of one game are taken as one trial, as they stay empty together.
		surely := wilson(int(region.Empty*float64(region.Dealt)), region.Dealt).Low
		if surely >= usualEmpty+deadRegion {
			add("region-dead", "Cheaper ways in, or fewer house spaces elsewhere, would bring it into play.",
				fmt.Sprintf("The region %s ends a game with %s of its cities empty, against %s in a typical region.", region.Name, english.Percent(region.Empty), english.Percent(usualEmpty)))
		}
		if region.Crowded {
			add("region-crowded", "A region that everyone wants can be too cheap and still win no more often, as its players box each other in.",
				fmt.Sprintf("The region %s draws %s of first houses when it is in play, against %s for its size.", region.Name, english.Percent(region.StartShare), english.Percent(region.FairShare)))
		}
	}
	// A strong region makes the others look weak, so it comes first.
	order := []string{"region-strong", "region-crowded", "region-weak", "region-dead"}
	slices.SortStableFunc(list, func(a, b Finding) int { return slices.Index(order, a.Kind) - slices.Index(order, b.Kind) })
	return list
}

func (r *Report) seatFindings() []Finding {
	var list []Finding
	for _, seat := range r.Seats {
		if !seat.Win.Flagged {
			continue
		}
		f := Finding{
			Kind: "seat", Subjects: []string{strconv.Itoa(seat.Seat)}, Source: FromGames,
			Message: "The " + verdict.SeatName(seat.Seat) + " seat in round 1 " + seat.Win.sentence(),
			Hint:    seat.Win.evidence() + "Look at the opening plant market and the starting money.",
		}
		if p := seat.Published; p != nil {
			f.Hint += fmt.Sprintf(" On the published maps this seat wins %s to %s.", english.Percent(p.Least), english.Percent(p.Most))
		}
		list = append(list, f)
	}
	return list
}

func (r *Report) cityFindings() []Finding {
	var list []Finding
	// add names the cities whose weight is above 0, the weightiest first.
	add := func(kind, sentence, hint string, weight func(City) float64, detail func(City) string) {
		cities := slices.DeleteFunc(slices.Clone(r.Cities), func(c City) bool { return weight(c) <= 0 })
		slices.SortStableFunc(cities, func(a, b City) int { return cmp.Compare(weight(b), weight(a)) })
		if len(cities) > 0 {
			list = append(list, Finding{
				Kind: kind, Subjects: each(cities, func(c City) string { return c.ID }), Source: FromGames, Hint: hint,
				Message: fmt.Sprintf(sentence, some(each(cities, func(c City) string { return c.Name + " (" + detail(c) + ")" }))),
			})
		}
	}
	edge := func(c City) float64 { return float64(count(c.Win.Flagged)) * (c.Win.Value - c.Win.Expected) }
	against := func(c City) string {
		return english.Percent(c.Win.Value) + " against " + english.Percent(c.Win.Expected)
	}
	add("city-strong", "Players win more than expected from %s.", "Look for cheap neighbours that rivals cannot easily reach.", edge, against)
	add("city-weak", "Players win less than expected from %s.", "A start that looks cheap may be easy to box in.", func(c City) float64 { return -edge(c) }, against)
	add("city-dead", "In most games no player builds in %s.", "A cheaper connection or house would bring a dead corner into play.",
		func(c City) float64 { return c.Empty.Low - deadCity }, func(c City) string { return "empty in " + english.Percent(c.Empty.Value) })
	return list
}

// figureFindings reports the figures of play that lie clearly outside the published range.
func (r *Report) figureFindings() []Finding {
	var list []Finding
	for _, f := range r.Figures {
		// Crowded regions and unwanted plants have findings of their own.
		if f.Outside == "" || f.Group == GroupBoard || f.Unit == Times || f.Unit == Count {
			continue
		}
		edge, holder := f.Published.Most, f.Published.MostMap
		if f.Value < edge {
			edge, holder = f.Published.Least, f.Published.LeastMap
		}
		list = append(list, Finding{
			Kind: "unusual", Subjects: []string{f.ID}, Source: FromGames,
			Message: fmt.Sprintf("%s: %s, which is %s every published map; the nearest is %s with %s.", f.Label, f.Unit.Format(f.Value), f.Outside, holder, f.Unit.Format(edge)),
			Hint:    "That is no fault if you mean it.",
		})
	}
	return list
}

func (r *Report) gateFindings() []Finding {
	if len(r.Gates) == 0 || r.Gates[0].CutsOff < 3 || ratio(r.Gates[0].CutsOff, len(r.Cities)) < gateShare {
		return nil
	}
	gate := r.Gates[0]
	f := Finding{
		Kind: "bottleneck", Subjects: []string{gate.City}, Source: FromGraph,
		Message: fmt.Sprintf("Every route between %d cities and the rest passes through %s.", gate.CutsOff, gate.Name),
		Hint:    "A second way round would keep whoever starts behind it from being walled in, or left alone.",
	}
	p := r.Figure("behind-a-gate").Published
	if p != nil {
		f.Hint += fmt.Sprintf(" The most on a published map is %.0f (%s).", p.Most, p.MostMap)
	}
	return []Finding{f}
}

// plantFindings leaves out the cards that bots also pass over on most published maps.
func (r *Report) plantFindings() []Finding {
	const surelyRare, usuallyBought = 0.05, 0.15
	plants := slices.DeleteFunc(r.UnwantedPlants(), func(p Plant) bool {
		return p.Share.High > surelyRare || p.Published != nil && p.Published.Median < usuallyBought
	})
	if len(plants) == 0 {
		return nil
	}
	names := each(plants, func(p Plant) string { return p.Name })
	return []Finding{{
		Kind: "plants-unwanted", Subjects: names, Source: FromGames,
		Message: fmt.Sprintf("Bots hardly ever buy %s %s, though on offer.", english.Pick(len(names) == 1, "plant", "plants"), some(names)),
		Hint:    "Check that the fuel is on sale, at a price that the output repays.",
	}}
}
