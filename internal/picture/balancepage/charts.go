package balancepage

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/board/balancetext"
	"github.com/gridwright/gridwright/internal/english"
)

// card is a small chart under a title and a figure. A fuel's card has a second chart.
type card struct {
	Title         string
	Figure        balance.Figure
	Plot, SoldOut *plot
}

func roundLabels(last int) []string {
	labels := make([]string, last)
	for i := range labels {
		labels[i] = strconv.Itoa(i + 1)
	}
	return labels
}

func shareAxis(step float64) balancetext.Axis {
	return balancetext.Axis{High: 1, Step: step, Format: english.Percent}
}

func lengthCharts(r *balance.Report) []card {
	rounds, most := r.Rounds[:min(len(r.Rounds), r.UsualRounds()+2)], 0
	for _, round := range rounds {
		most = max(most, round.Step2, round.Step3, round.End)
	}
	axis := balancetext.UpTo(r.OfGames(most), english.Percent)
	chart := func(title, id string, of func(balance.Round) int) card {
		p := newPlot(title+", by round", 320, 170, roundLabels(len(rounds)), axis)
		for i, round := range rounds {
			share := r.OfGames(of(round))
			p.bar("bar", i, 0.8, 0, share, fmt.Sprintf("Round %d: %s", round.Round, balance.Share.Format(share)))
		}
		return card{Title: title, Figure: r.Figure(id), Plot: p}
	}
	return []card{
		chart("Step 2 starts", "step2-round", func(round balance.Round) int { return round.Step2 }),
		chart("Step 3 starts", "step3-round", func(round balance.Round) int { return round.Step3 }),
		chart("The game ends", "rounds", func(round balance.Round) int { return round.End }),
	}
}

func fuelCharts(r *balance.Report) []card {
	var cards []card
	last := r.UsualRounds()
	labels := roundLabels(last)
	for _, fuel := range r.Fuels {
		rounds := slices.DeleteFunc(slices.Clone(fuel.Rounds), func(at balance.FuelRound) bool { return at.Round > last })
		soldOut := newPlot(fuel.Name+" sold out, by round", 240, 84, labels, shareAxis(0.5))
		for _, at := range rounds {
			tip := fmt.Sprintf("Round %d: sold out in %s", at.Round, balance.Share.Format(at.SoldOut))
			soldOut.bar("bar short", at.Round-1, 0.8, 0, at.SoldOut, tip)
		}
		title := "Price of " + strings.ToLower(fuel.Name)
		cards = append(cards, card{title, r.Figure("price/" + fuel.ID), priceChart(fuel.Name, labels, rounds), soldOut})
	}
	return cards
}

func priceChart(name string, labels []string, rounds []balance.FuelRound) *plot {
	top := 1.0
	for _, at := range rounds {
		if at.Price != nil {
			top = max(top, *at.Price)
		}
		if at.Published != nil {
			top = max(top, at.Published.Most)
		}
	}
	p := newPlot("Price of "+name+", by round", 240, 160, labels, balancetext.UpTo(top, balancetext.Plain))
	for _, at := range rounds {
		if r := at.Published; r != nil {
			p.bar("band", at.Round-1, 1, r.Least, r.Most, "Published: "+balancetext.Span(balance.Number, r))
		}
	}
	for i, at := range rounds {
		if i > 0 && at.Price != nil && rounds[i-1].Price != nil && rounds[i-1].Round == at.Round-1 {
			p.join(at.Round-1, *rounds[i-1].Price, *at.Price)
		}
	}
	for _, at := range rounds {
		if at.Price != nil {
			p.dot(at.Round-1, *at.Price, fmt.Sprintf("Round %d: %s", at.Round, balance.Number.Format(*at.Price)))
		}
	}
	return p
}

// plantCharts spreads a large deck evenly over several charts.
func plantCharts(r *balance.Report) []*plot {
	const mostInARow = 50
	if len(r.Plants) == 0 {
		return nil
	}
	var plots []*plot
	rows := 1 + (len(r.Plants)-1)/mostInARow
	for plants := range slices.Chunk(r.Plants, 1+(len(r.Plants)-1)/rows) {
		plots = append(plots, plantChart(plants))
	}
	return plots
}

func plantChart(plants []balance.Plant) *plot {
	var numbers []string
	for _, plant := range plants {
		numbers = append(numbers, plant.Name[strings.LastIndex(plant.Name, "/")+1:])
	}
	p := newPlot("Share of games in which each plant is bought", 1000, 190, numbers, shareAxis(0.25))
	for i, plant := range plants {
		if span := plant.Published; span != nil {
			p.bar("band", i, 0.7, span.Least, span.Most, "Published: "+balancetext.Span(balance.Share, span))
		}
		if plant.Offered > 0 {
			bought, offered := english.Thousands(plant.Bought), english.Thousands(plant.Offered)
			p.dot(i, plant.Share.Value, fmt.Sprintf("Plant %s: bought in %s of %s games", plant.Name, bought, offered))
		}
	}
	return p
}
