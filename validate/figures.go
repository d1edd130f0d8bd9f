package validate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// farOff is how many times above the highest published figure, or nearly below the lowest, counts as far outside.
const farOff = 5

// published is the range that a figure has in the built-in content. A test holds it to that.
type published struct {
	pointer, name string
	least, most   int
	// inElektro lets the range follow the map's other prices, and inCities the size of its board.
	inElektro, inCities bool
	// anyLess is set where a small figure is a choice like any other.
	anyLess bool
	// fairUpTo is how high the figure may go in any case.
	fairUpTo int
}

var (
	publishedFigures = []published{
		{pointer: "/limits/money", name: "the starting money", least: 50, most: 50, inElektro: true},
		{pointer: "/limits/houses", name: "the number of houses", least: 22, most: 22, inCities: true, anyLess: true},
		{pointer: "/limits/step2", name: "the network that starts Step 2", least: 4, most: 10, inCities: true},
		{pointer: "/limits/end", name: "the network that ends the game", least: 11, most: 21, inCities: true},
		{pointer: "/limits/storage", name: "the runs that a plant stores", least: 2, most: 2, anyLess: true},
		{pointer: "/offer/current", name: "the number of plants on offer", least: 3, most: 4, anyLess: true},
		{pointer: "/offer/discount/minBid", name: "the minimum bid for the discounted plant", least: 1, most: 1, inElektro: true, anyLess: true, fairUpTo: 10},
		{pointer: "/setup/underStepCard", name: "the number of plants under the Step 3 card", least: 2, most: 2, inCities: true, anyLess: true},
		{pointer: "/building/routeCap", name: "the cap on a route's price", least: 20, most: 20, inElektro: true},
		{pointer: "/building/further/fee", name: "the fee for a further network", least: 20, most: 20, inElektro: true, anyLess: true},
		{pointer: "/trust/houses", name: "the number of the Trust's houses", least: 12, most: 16, inCities: true},
	}
	publishedSupplyPrice = published{name: "the price of fuel from the supply", least: 8, most: 8, inElektro: true, anyLess: true}
	publishedHouse       = published{name: "the price of a house", least: 8, most: 40, inElektro: true}
)

// checkFigures looks for slips in the tables as they are written, which is the same for every player count.
func (g *game) checkFigures() {
	if !g.first {
		return
	}
	overlays := []*schema.Node{g.Node}
	for _, card := range g.Node.Get("cards").Entries() {
		overlays = append(overlays, card.Value.Get("rules"))
	}
	for _, rules := range overlays {
		for _, p := range publishedFigures {
			g.checkRange(rules.Find(p.pointer), p)
		}
		for _, table := range variations(rules.Find("/limits/income")) {
			g.checkIncome(table)
		}
		g.checkFuelFigures(rules)
	}
	g.checkHouseCosts()
}

// priceLevel is how the map's money compares with the base game's, going by two of its starting money, its
// first house and its income. An author who scales them all has made no slip.
func (g *game) priceLevel() float64 {
	income, usual := g.Limits.Income.V, baseIncome()
	if len(income) == 0 || len(g.Building.HouseCosts.V) == 0 {
		return 1
	}
	cities := min(len(income)-1, 5)
	levels := []float64{
		float64(g.Limits.Money.V) / 50, float64(g.Building.HouseCosts.V[0]) / 10, float64(income[cities]) / float64(usual[cities]),
	}
	return cmp.Or(median(levels), 1)
}

func baseIncome() []int { return wholeNumbers(maps.Base().Root.Find("/rules/limits/income").List()) }

// scaled returns the published range as it would be on this map.
func (g *game) scaled(p published) span {
	const usualCities = 42
	scale := 1.0
	switch {
	case p.inElektro:
		scale = g.priceLevel()
	case p.inCities:
		scale = float64(len(g.Map.Cities)) / usualCities
	}
	least, most := int(float64(p.least)*min(scale, 1)), int(float64(p.most)*max(scale, 1))
	return span{least, (least + most) / 2, most}
}

func (p published) String() string {
	if p.least == p.most {
		return fmt.Sprint(p.least)
	}
	return fmt.Sprintf("%d to %d", p.least, p.most)
}

func (g *game) checkRange(setting *schema.Node, p published) {
	if setting == nil {
		return
	}
	usual := g.scaled(p)
	nodes := slices.DeleteFunc(variations(setting), func(n *schema.Node) bool { return !n.Is(schema.Number) })
	values := wholeNumbers(nodes)
	for i, v := range values {
		others := slices.Delete(slices.Clone(values), i, i+1)
		if len(others) > 0 && !usual.holds(v) {
			least, most := slices.Min(others), slices.Max(others)
			fair := span{least * 3 / 4, median(others), most * 3 / 2}
			if (v*8 < least*5 || v > most*3) && v != 0 && fair.explains(v) {
				g.odd(nodes[i], fair, "%s is %d here, but %s in the rest of its table", p.name, v, published{least: least, most: most})
			}
		}
		// A 0 switches a rule off, but nobody can play without money.
		tooLow := !p.anyLess && v*(farOff-1) <= usual.least && (v != 0 || p.pointer == "/limits/money")
		if tooLow || v >= usual.most*farOff && v > p.fairUpTo {
			fair := span{usual.least / 2, usual.best, usual.most * 2}
			g.odd(nodes[i], fair, "%s is %d, far outside the %s of the published maps", p.name, v, p)
		}
	}
}

func (g *game) checkHouseCosts() {
	lists := []*schema.Node{g.Building.HouseCosts.Node}
	var singles []*schema.Node
	for _, city := range g.Map.Cities {
		own := city.Node.Get("houseCosts")
		lists = append(lists, own)
		if len(own.List()) == 1 {
			singles = append(singles, own.At(0))
		}
	}
	usual := g.scaled(publishedHouse)
	for _, list := range lists {
		g.checkHouseList(list, usual)
	}
	// Where each city has one space, its price can only be compared with the others'.
	const enough = 8
	prices := wholeNumbers(singles)
	if len(prices) >= enough {
		sorted := slices.Sorted(slices.Values(prices))
		fair := span{sorted[1], median(prices), sorted[len(sorted)-1]}
		lowest := sorted[0]
		if lowest*2 <= sorted[1] && lowest < usual.least && fair.explains(lowest) {
			g.odd(singles[slices.Index(prices, lowest)], fair, "this space costs %d, and no other less than %d", lowest, sorted[1])
		}
	}
}

// checkHouseList reports the one price, if any, that is out of line with the others of a city.
func (g *game) checkHouseList(list *schema.Node, usual span) {
	prices := wholeNumbers(list.List())
	suspects := make([]int, len(prices))
	for i := range suspects {
		suspects[i] = i
	}
	// A price that no published map has is the likelier slip.
	strangeness := func(i int) int { return max(usual.least-prices[i], prices[i]-usual.most, 0) }
	slices.SortStableFunc(suspects, func(a, b int) int { return strangeness(b) - strangeness(a) })
	for _, i := range suspects {
		v, others := prices[i], slices.Delete(slices.Clone(prices), i, i+1)
		fair := fairHouse(prices, i, usual)
		const apart = 3.5
		switch {
		case v >= usual.most*5/2:
			g.odd(list.At(i), fair, "a house costs %d, far outside the %s of the published maps", v, publishedHouse)
		case len(others) == 0 || !slices.IsSorted(others) || !fair.explains(v):
			continue
		case !slices.IsSorted(prices) && (len(others) > 1 || !usual.holds(v)):
			g.odd(list.At(i), fair, "a house costs %d, which breaks the rising order of %s", v, joined(numerals(prices), "and"))
		case !usual.holds(v) && v != 0 && others[0] != 0 &&
			(float64(v)*apart < float64(others[0]) || float64(v) > apart*float64(slices.Max(others))):
			g.odd(list.At(i), fair, "a house costs %d, out of all proportion to the %s beside it", v, joined(numerals(others), "and"))
		default:
			continue
		}
		return
	}
}

// fairHouse is what a house space could cost between its neighbours.
func fairHouse(prices []int, i int, usual span) span {
	last := len(prices) - 1
	switch {
	case last == 0:
		return usual
	case i == 0:
		return span{prices[1] / 2, prices[1] * 2 / 3, prices[1]}
	case i == last:
		return span{prices[i-1], prices[i-1] * 4 / 3, prices[i-1] * 2}
	}
	return span{prices[i-1], (prices[i-1] + prices[i+1]) / 2, prices[i+1]}
}
