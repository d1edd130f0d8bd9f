package boardgamers

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// fuels are in the order of that engine's tables.
var fuels = []string{"coal", "oil", "garbage", "uranium"}

// The player counts of a refill table.
const fewestPlayers, mostPlayers = 2, 6

// usualTrack returns a fuel's track in the base game, which is also that engine's default.
func usualTrack(fuel string) *schema.Node {
	return maps.Base().Root.Find("/rules/markets/main/" + fuel)
}

func usualPrices(fuel string) (prices []int) {
	for _, space := range usualTrack(fuel).Get("spaces").Entries() {
		price, _ := strconv.Atoi(space.Key.Text)
		tokens, _ := space.Value.Int()
		prices = append(prices, slices.Repeat([]int{price}, tokens)...)
	}
	return prices
}

func (r *reader) set(section, key string, v any) {
	if r.Rules[section] == nil {
		r.Rules[section] = object{}
	}
	r.Rules[section].(object)[key] = v
}

func (r *reader) fuel(board *value) {
	for i, tokens := range r.wholes(board.get("startingSupply"), "startingSupply", len(fuels)) {
		r.set("fuels", fuels[i], object{"tokens": tokens})
	}
	main := r.market(board, "", fuels)
	if len(main) > 0 {
		r.set("markets", "main", main)
	}
	if board.get("resupplyNorth") == nil {
		return
	}
	north := r.market(board, "North", fuels[:3])
	for fuel, track := range north {
		for _, usual := range usualTrack(fuel).Entries() { // a second market inherits nothing
			_, given := track.(object)[usual.Key.Text]
			if !given {
				track.(object)[usual.Key.Text] = usual.Value
			}
		}
	}
	r.set("markets", "north", north)
}

// market reads the tables whose keys end in a suffix.
func (r *reader) market(board *value, suffix string, fuels []string) object {
	refills := r.list(board.get("resupply"+suffix), "resupply", len(fuels))
	starts := r.list(board.get("startingResources"+suffix), "startingResources", len(fuels))
	caps := r.wholes(board.get("maxPriceAvailable"), "maxPriceAvailable", 3)
	market := object{}
	for i, fuel := range fuels {
		track := object{}
		prices := r.wholes(board.get(fuel+"Prices"+suffix), fuel+"Prices", 0)
		slices.Sort(prices)
		if len(prices) > 0 {
			track["spaces"] = spaces(prices)
		} else {
			prices = usualPrices(fuel)
		}
		if starts != nil {
			track["start"] = r.start(starts[i], fuel, prices)
		}
		if refills != nil {
			track["refill"] = r.refill(refills[i])
		}
		if caps != nil {
			track["maxPrice"] = maxPrice(caps, prices[len(prices)-1])
		}
		if len(track) > 0 {
			market[fuel] = track
		}
	}
	return market
}

// spaces counts the tokens at each price. It makes a node, since a Go map would put "10" before "2".
func spaces(prices []int) *schema.Node {
	table := &schema.Node{Kind: schema.Object}
	for _, price := range slices.Compact(slices.Clone(prices)) {
		first, _ := slices.BinarySearch(prices, price)
		past, _ := slices.BinarySearch(prices, price+1)
		table.Members = append(table.Members, schema.Member{
			Key:   &schema.Node{Kind: schema.String, Text: strconv.Itoa(price)},
			Value: &schema.Node{Kind: schema.Number, Text: strconv.Itoa(past - first)},
		})
	}
	return table
}

// start turns a number of tokens, laid from the dear end, into the cheapest price that is filled.
func (r *reader) start(v *value, fuel string, prices []int) any {
	tokens := r.whole(v, "startingResources")
	if tokens == 0 {
		return nil
	}
	price := prices[max(len(prices)-tokens, 0)]
	laid := len(prices) - slices.Index(prices, price)
	if laid != tokens {
		message := fmt.Sprintf("%d %s do not fill whole price spaces, so the map starts with %d", tokens, fuel, laid)
		r.say(schema.Warning, checkid.ImportValue, v.at, message, `a trigger on "setup" can restock the difference`)
	}
	return price
}

func (r *reader) refill(table *value) object {
	rows := object{}
	for i, row := range r.list(table, "a fuel's resupply", mostPlayers-fewestPlayers+1) {
		rows[strconv.Itoa(fewestPlayers+i)] = r.wholes(row, "a row of resupply", 3)
	}
	return rows
}

func maxPrice(caps []int, dearest int) object {
	steps := make([]any, len(caps))
	for i, limit := range caps {
		if limit < dearest {
			steps[i] = limit
		}
	}
	return object{"byStep": steps}
}

func (r *reader) building(board *value) {
	var starts []string
	for _, name := range r.list(board.get("startingCities"), "startingCities", 0) {
		c := r.named(name)
		if c != nil {
			starts = append(starts, c.ID)
		}
	}
	if starts != nil {
		r.set("building", "first", object{"cities": starts})
	}
	fee := board.get("crossIslandSurcharge")
	if fee != nil && len(r.islands) > 1 {
		r.set("building", "further", object{"count": len(r.islands) - 1, "fee": r.whole(fee, "crossIslandSurcharge"), "newIsland": true})
		r.set("zone", "contiguous", "perIsland")
	}
	// That engine plays with all the regions of a board that has fewer than the usual number.
	const usualMost = 5
	n := len(r.Regions)
	if n < usualMost {
		r.set("zone", "regions", object{"byPlayers": object{"2-3": min(n, 3), "4": min(n, 4), "5-6": n}})
	}
}
