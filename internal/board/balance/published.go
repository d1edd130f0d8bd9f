package balance

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/gridwright/gridwright/internal/board/verdict"
	"github.com/gridwright/gridwright/maps"
)

// yardstick is the reports of the published maps, which never change once made.
type yardstick struct {
	key     string
	games   int
	reports []*Report
}

// lastYardstick spares an editor that reports again and again from playing the same games each time.
var lastYardstick atomic.Pointer[yardstick]

// measurePublished always plays the same seed, so that the ranges hold still from one report to the next.
func measurePublished(ctx context.Context, published []*maps.Variant, o Options, played func(int)) (*yardstick, error) {
	y := &yardstick{key: fmt.Sprint(o.Players, o.PublishedGames, o.Bots, o.ownStarts), games: o.PublishedGames, reports: make([]*Report, len(published))}
	if len(published) == 0 {
		return y, nil
	}
	if last := lastYardstick.Load(); last != nil && last.key == y.key {
		played(len(published) * y.games)
		return last, nil
	}
	var group errgroup.Group
	group.SetLimit(cmp.Or(max(o.Jobs, 0), runtime.GOMAXPROCS(0)))
	for i, v := range published {
		group.Go(func() error {
			own := Options{Players: o.Players, Games: y.games, Seed: 1, Bots: o.Bots, Jobs: 1, ownStarts: o.ownStarts}
			s, err := newStudy(ctx, v, own, played)
			if err == nil {
				y.reports[i] = s.report
			}
			// Random bots may finish no game of a map, which then has no figures to give.
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	y.reports = slices.DeleteFunc(y.reports, func(r *Report) bool { return r == nil })
	lastYardstick.Store(y)
	return y, nil
}

// span returns the range of a value over the maps that have it, or nil if too few do to make one.
func (y *yardstick) span(of func(*Report) (float64, bool)) *Range {
	const fewestMaps = 3
	var r Range
	for _, report := range y.reports {
		v, ok := of(report)
		if !ok {
			continue
		}
		if len(r.Values) == 0 || v < r.Least {
			r.Least, r.LeastMap = v, report.Name
		}
		if len(r.Values) == 0 || v > r.Most {
			r.Most, r.MostMap = v, report.Name
		}
		r.Values = append(r.Values, v)
	}
	if len(r.Values) < fewestMaps {
		return nil
	}
	r.Median = tidy(verdict.Median(r.Values))
	return &r
}

// setBeside gives a report the published ranges.
func (y *yardstick) setBeside(r *Report) {
	if len(y.reports) == 0 {
		return
	}
	r.Published = &Published{Games: y.games, Maps: each(y.reports, func(p *Report) string { return p.Map })}
	for i, f := range r.Figures {
		r.Figures[i].Published = y.span(func(p *Report) (float64, bool) {
			same := p.Figure(f.ID)
			return same.Value, same.ID != ""
		})
		r.Figures[i].Outside = r.outside(r.Figures[i])
	}
	r.Published.RegionEdge = y.regionEdges()
	for i := range r.Seats {
		r.Seats[i].Published = y.span(func(p *Report) (float64, bool) { return p.Seats[i].Win.Value, true })
	}
	for _, fuel := range r.Fuels {
		for i, round := range fuel.Rounds {
			fuel.Rounds[i].Published = y.span(func(p *Report) (float64, bool) { return p.price(fuel.ID, round.Round) })
		}
	}
	for i, plant := range r.Plants {
		r.Plants[i].Published = y.span(func(p *Report) (float64, bool) { return p.uptake(plant) })
	}
}

// outside places a figure against its published range, whose ends are estimates too, and from fewer games.
func (r *Report) outside(f Figure) string {
	margin := 0.0
	if f.Group != GroupBoard {
		margin = max(f.Unit.Matters(), (f.High-f.Low)/2*math.Sqrt(ratio(r.Finished, r.Published.Games)))
	}
	switch p := f.Published; {
	case p != nil && f.Low > p.Most+margin:
		return "above"
	case p != nil && f.High < p.Least-margin:
		return "below"
	default:
		return ""
	}
}

// regionEdges leaves out the regions whose rate would be mostly noise.
func (y *yardstick) regionEdges() *Range {
	extreme := func(of func([]float64) float64) *Range {
		return y.span(func(p *Report) (float64, bool) {
			var edges []float64
			for _, region := range p.Regions {
				if region.Win.Starts >= EnoughStarts {
					edges = append(edges, tidy(region.Win.Value-region.Win.Expected))
				}
			}
			return of(append(edges, 0)), len(edges) > 1
		})
	}
	return widest(extreme(slices.Min), extreme(slices.Max))
}

// widest runs from the bottom of one range to the top of another.
func widest(low, high *Range) *Range {
	if low == nil || high == nil {
		return nil
	}
	return &Range{Least: low.Least, LeastMap: low.LeastMap, Median: tidy(verdict.Median(slices.Concat(low.Values, high.Values))), Most: high.Most, MostMap: high.MostMap}
}

// EnoughStarts tells a win rate to within about eight points.
const EnoughStarts = 100

// enoughGames is the fewest that a published map's mean is worth quoting from.
const enoughGames = 20

func (r *Report) price(fuel string, round int) (float64, bool) {
	for _, f := range r.Fuels {
		for _, at := range f.Rounds {
			if f.ID == fuel && at.Round == round && at.Price != nil {
				return *at.Price, at.Games >= enoughGames
			}
		}
	}
	return 0, false
}

// uptake returns how often a card with the same face was bought.
func (r *Report) uptake(card Plant) (float64, bool) {
	for _, p := range r.Plants {
		if p.Name == card.Name && p.Input == card.Input && p.Output == card.Output && slices.Equal(p.Fuels, card.Fuels) {
			return p.Share.Value, p.Offered >= enoughGames
		}
	}
	return 0, false
}
