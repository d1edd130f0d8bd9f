package balance

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/picture/render"
)

// HTML returns the report as one page that has no script and loads nothing.
func (r *Report) HTML(ctx context.Context) ([]byte, error) {
	p := newPage("balance report", r.Name)
	p.add(`<p>%s</p></header>`, r.heading())
	p.tiles(r)
	p.section("Findings", "")
	p.findings(r.Findings, r.AllClear())

	p.section("Who wins", "The dot is the win rate and its line the 95% interval; the upright mark is the rate to expect if the start made no difference, and the band the range of the published maps. "+
		"A diamond is a gap that is both large and beyond luck. For regions and cities, the expected rate allows for the zones dealt, the seat and the building order.")
	p.table(r.seatTable())
	p.table(r.regionTable())
	p.folded(r.cityTable(), fmt.Sprintf("Show all %d cities, from the surest edge to the surest handicap", len(r.Cities)))
	p.section("The board", "")
	p.heatMaps(ctx, r, "")

	p.section("Beside the published maps", r.publishedNote()+" The dot is this map, and each thin line another. "+
		"An effect is the typical gap from the expected win rate, less what luck explains. To lie outside a range is no fault.")
	p.table(r.figureTable())

	p.section("How long a game is", "The share of games in which each thing happens, by round.")
	p.lengthCharts(r)
	p.section("Fuel", "The line is the mean price of the cheapest token as buying opens, over the range of the published maps. "+
		"The bars are the games in which none is left when buying closes. Both go by round.")
	p.fuelCharts(r)
	p.section("Plants", "How often each plant is bought, in the games that offer it, over the range of the published maps. "+r.plantNote())
	p.plantChart(r)

	p.section("From the graph alone", "The cheapest network that joins each region and each zone. The dot is its cost for each city joined, over the range of the published maps.")
	p.table(r.regionNetworkTable())
	p.folded(r.zoneTable(), "Show "+r.zoneCount())
	p.section("Bottlenecks", "The connections that most of the cheapest routes between cities use, and the cities that are the only way to others.")
	p.add(`<div class="pair">`)
	p.table(r.bottleneckTable())
	p.board(ctx, r, "Where they lie", render.Options{Highlight: &render.Highlight{
		Label: "Bottlenecks", Cities: each(r.Gates, func(g Gate) int { return g.index }), Links: each(r.Links, func(l Link) [2]int { return l.ends }),
	}})
	p.add(`</div>`)
	return p.finish(ctx, r)
}

func (p *page) tiles(r *Report) {
	p.add(`<dl class="tiles">`)
	for _, id := range []string{"rounds", "seat-effect", "region-effect", "empty-cities"} {
		f := r.figure(id)
		p.add(`<div class="card"><dt>%s</dt><dd>%s</dd>`, f.Label, f.Unit.format(f.Value))
		if f.Published != nil {
			p.add(`<dd class="range">published: %s</dd>`, f.Unit.span(f.Published))
		}
		p.add(`</div>`)
	}
	p.add(`</dl>`)
}

// heatMaps leaves blank the cities whose rate would be mostly noise, and keeps its scales wide so that an even board looks even.
func (p *page) heatMaps(ctx context.Context, r *Report, side string) {
	fewest := min(enoughStarts, max(10, r.Finished/50))
	heat := func(label string, low, high float64, of func(City) (float64, bool)) render.Options {
		return render.Options{Heat: &render.Heat{Label: label, Format: percent, Cover: []float64{low, high}, Values: each(r.Cities, func(c City) float64 {
			if v, ok := of(c); ok {
				return v
			}
			return math.NaN()
		})}}
	}
	// Radio buttons switch the pictures without a script.
	p.add(`<div class="tabs"><label><input type="radio" name="heat%s" checked> Wins</label><label><input type="radio" name="heat%[1]s" class="second"> Dead corners</label>`, side)
	p.board(ctx, r, fmt.Sprintf("Wins by starting city, where there are %d starts or more", fewest),
		heat("Games won from here", 0.6/float64(r.Players), 1.4/float64(r.Players), func(c City) (float64, bool) { return c.Win.Value, c.Win.Starts >= fewest }))
	p.board(ctx, r, "Games in which no player builds in the city",
		heat("Games left empty", 0, 0.25, func(c City) (float64, bool) { return c.Empty.Value, c.Dealt > 0 }))
	p.add(`</div>`)
}

func roundLabels(last int) []string {
	labels := make([]string, last)
	for i := range labels {
		labels[i] = strconv.Itoa(i + 1)
	}
	return labels
}

// caption opens a small chart's card, with a figure and its published range under the title.
func (p *page) caption(title string, f Figure) {
	p.add(`<figcaption>%s<small>`, title)
	if f.ID != "" {
		p.add(`mean %s`, f.Unit.format(f.Value))
	}
	if f.Published != nil {
		p.add(` · published %s`, f.Unit.span(f.Published))
	}
	p.add(`</small></figcaption>`)
}

func (p *page) lengthCharts(r *Report) {
	rounds := r.Rounds[:min(len(r.Rounds), r.usualRounds()+2)]
	most := slices.Max(each(rounds, func(round Round) int { return max(round.Step2, round.Step3, round.End) }))
	chart := func(title, id string, of func(Round) int) {
		p.add(`<figure class="card">`)
		p.caption(title, r.figure(id))
		c := p.plot(title+", by round", 320, 170, roundLabels(len(rounds)), upTo(ratio(most, r.Finished), percent))
		for i, round := range rounds {
			share := ratio(of(round), r.Finished)
			c.bar("bar", i, 0.8, 0, share, fmt.Sprintf("Round %d: %s", round.Round, Share.format(share)))
		}
		c.close()
		p.add(`</figure>`)
	}
	p.add(`<div class="multiples">`)
	chart("Step 2 starts", "step2-round", func(round Round) int { return round.Step2 })
	chart("Step 3 starts", "step3-round", func(round Round) int { return round.Step3 })
	chart("The game ends", "rounds", func(round Round) int { return round.End })
	p.add(`</div>`)
}

func (p *page) fuelCharts(r *Report) {
	p.add(`<div class="multiples narrow">`)
	for _, fuel := range r.Fuels {
		rounds := slices.DeleteFunc(slices.Clone(fuel.Rounds), func(at FuelRound) bool { return at.Round > r.usualRounds() })
		labels := roundLabels(r.usualRounds())
		p.add(`<figure class="card">`)
		p.caption("Price of "+strings.ToLower(fuel.Name), r.figure("price/"+fuel.ID))
		p.priceChart(fuel.Name, labels, rounds)
		p.add(`<p class="under">Sold out</p>`)
		c := p.plot(fuel.Name+" sold out, by round", 240, 84, labels, axis{high: 1, step: 0.5, format: percent})
		for _, at := range rounds {
			c.bar("bar short", at.Round-1, 0.8, 0, at.SoldOut, fmt.Sprintf("Round %d: sold out in %s", at.Round, Share.format(at.SoldOut)))
		}
		c.close()
		p.add(`</figure>`)
	}
	p.add(`</div>`)
}

func (p *page) priceChart(name string, labels []string, rounds []FuelRound) {
	top := 1.0
	for _, at := range rounds {
		if at.Price != nil {
			top = max(top, *at.Price)
		}
		if at.Published != nil {
			top = max(top, at.Published.Most)
		}
	}
	c := p.plot("Price of "+name+", by round", 240, 160, labels, upTo(top, plain))
	for _, at := range rounds {
		if r := at.Published; r != nil {
			c.bar("band", at.Round-1, 1, r.Least, r.Most, "Published: "+Number.span(r))
		}
	}
	for i, at := range rounds {
		if i > 0 && at.Price != nil && rounds[i-1].Price != nil && rounds[i-1].Round == at.Round-1 {
			c.join(at.Round-1, *rounds[i-1].Price, *at.Price)
		}
	}
	for _, at := range rounds {
		if at.Price != nil {
			c.dot(at.Round-1, *at.Price, fmt.Sprintf("Round %d: %s", at.Round, Number.format(*at.Price)))
		}
	}
	c.close()
}

func (p *page) plantChart(r *Report) {
	const mostInARow = 50
	if len(r.Plants) == 0 {
		return
	}
	rows := 1 + (len(r.Plants)-1)/mostInARow
	p.add(`<figure class="card scroll wide">`)
	for plants := range slices.Chunk(r.Plants, 1+(len(r.Plants)-1)/rows) {
		numbers := each(plants, func(plant Plant) string { return plant.Name[strings.LastIndex(plant.Name, "/")+1:] })
		c := p.plot("Share of games in which each plant is bought", 1000, 190, numbers, axis{high: 1, step: 0.25, format: percent})
		for i, plant := range plants {
			if span := plant.Published; span != nil {
				c.bar("band", i, 0.7, span.Least, span.Most, "Published: "+Share.span(span))
			}
			if plant.Offered > 0 {
				c.dot(i, plant.Share.Value, fmt.Sprintf("Plant %s: bought in %s of %s games", plant.Name, thousands(plant.Bought), thousands(plant.Offered)))
			}
		}
		c.close()
	}
	p.add(`</figure>`)
}
