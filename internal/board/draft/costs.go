package draft

import "math"

// The published boards' connections cost about 10 on average, and hardly any more than 28.
const usualCost, dearestCost = 10.3, 28

// price gives a cost to each link that has none. Costs follow length and are higher over
// water. They are raised in dense regions and lowered in wide ones, most of the way to even.
func (b *board) price() {
	const evening, mostChange = 0.75, 1.6
	efforts := map[link]float64{}
	for _, l := range b.links {
		water, _ := b.ground(l)
		efforts[l] = math.Pow(b.length(l)/b.spacing, 1.1) * (1 + 0.5*water)
	}
	spans := b.spans(b.region, func(l link) float64 { return efforts[l] })
	levelling := func(city int) float64 {
		region := b.region[city]
		if region < 0 || spans[region] == 0 {
			return 1
		}
		return min(max(math.Pow(mean(spans)/spans[region], evening), 1/mostChange), mostChange)
	}
	weights := make([]float64, len(b.links))
	for i, l := range b.links {
		weights[i] = efforts[l] * math.Sqrt(levelling(l.from)*levelling(l.to))
	}
	rate := b.rate(weights)
	dearest := dearestCost / usualCost * rate * mean(weights)
	for i, l := range b.links {
		if l.cost < 0 {
			b.links[i].cost = int(math.Round(min(weights[i]*rate, dearest, 10_000)))
		}
	}
}

// rate returns the cost of a unit of weight: the draft's own, if it has enough costs to tell.
func (b *board) rate(weights []float64) float64 {
	const enough = 5
	var costs, weight, count float64
	for i, l := range b.links {
		if l.cost >= 0 {
			costs, weight, count = costs+float64(l.cost), weight+weights[i], count+1
		}
	}
	if count >= enough && weight > 0 {
		return costs / weight
	}
	return usualCost / max(mean(weights), 1e-9)
}
