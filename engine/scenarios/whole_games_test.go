package scenarios

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/maps"
)

// wholeGames checks rules that have to hold at every decision, in games of bots.
// That reaches meetings of rules which no set position thinks of.
func wholeGames() []scenario {
	list := []scenario{
		{on: "middle-east", says: "Step 1 offers no garbage or nuclear plant, and the card sets the Steps", play: throughout(middleEastHolds)},
		{on: "china", says: "each auction starts with a market of the planned size", play: throughout(chinaHolds)},
		{on: "europe", says: "the market holds 9, 8 and 6 cards", play: throughout(marketHolds(9, 8, 6))},
		{on: "russia", says: "the market holds 6, 6 and 4 cards", play: throughout(marketHolds(6, 6, 4))},
		{on: "australia", says: "every house costs its space and a route of at most 20", play: throughout(routesHold(20, false))},
		{on: "bremen", says: "every house costs its space and each district entered", play: throughout(routesHold(noCap, true))},
		{on: "manhattan", says: "every house costs its space and each space passed", play: throughout(routesHold(noCap, false))},
		{on: "japan", says: "networks begin in starting cities, and round 1 has two houses at most", play: throughout(japanHolds)},
		{on: "usa-2004", says: "no outgrown plant is ever on offer", play: throughout(func(g *match) {
			g.t.True(len(g.Current()) == 0 || g.numbers(g.Current())[0] > g.MostCities())
		})},
	}
	for _, id := range []string{"middle-east", "benelux", "baden-wurttemberg", "spain-portugal", "quebec", "india", "uk-ireland"} {
		list = append(list, scenario{on: id, says: "the market holds 8, 8 and 6 cards", play: throughout(marketHolds(8, 8, 6))})
	}
	for _, with := range []string{"plants-1-mixed", "plants-2-mixed"} {
		for _, id := range []string{"usa", "china", "manhattan", "spain-portugal", "quebec"} {
			list = append(list, scenario{on: id, with: with, says: "no number is in play twice", play: throughout(numbersAreDistinct)})
		}
	}
	return list
}

func throughout(holds func(g *match)) func(*table) {
	return func(t *table) {
		games := 6
		if testing.Short() {
			games = 1
		}
		for players := maps.MinPlayers; players <= maps.MaxPlayers; players++ {
			for seed := range uint64(games) {
				seats := t.seatBots(players, seed)
				for g := t.deal(players, seed); !g.Over(); {
					holds(g)
					t.NoError(g.Apply(seats[g.Turn()].Move(g.State)))
				}
			}
		}
	}
}

// seatBots gives every other game one random player, who takes it to odd places. The greedy ones still end it.
func (t *table) seatBots(players int, seed uint64) []bots.Bot {
	var seats []bots.Bot
	for seat := range players {
		name := bots.Greedy
		if seat == 0 && seed%2 == 1 {
			name = bots.Random
		}
		bot, err := bots.New(name)
		t.NoError(err)
		bot.Start(seed*maps.MaxPlayers + uint64(seat))
		seats = append(seats, bot)
	}
	return seats
}

func marketHolds(cards ...int) func(*match) {
	return func(g *match) {
		// The Step 3 card leaves a little before its Step starts, and in the end the stack runs out.
		if g.Decision() == engine.DecideOffer && g.StackSize() > 0 {
			g.t.Len(g.Market(), cards[g.Step()-1], "round %d, Step %d", g.Round(), g.Step())
		}
	}
}

func middleEastHolds(g *match) {
	if g.Decision() != engine.DecideOffer {
		return
	}
	draws := strings.Count(g.names(g.dealt.Draws), "step3")
	for _, face := range g.faces(g.Current()) {
		g.t.False(draws == 0 && (strings.Contains(face, "garbage") || strings.Contains(face, "uranium")), "%s is on offer", face)
	}
	// A card drawn in the auction starts its Step only after it.
	if g.phaseJustBegan() {
		g.t.Equal(draws+1, g.Step())
	} else {
		g.t.LessOrEqual(g.Step(), draws+1)
	}
}

func (g *match) phaseJustBegan() bool {
	return !slices.ContainsFunc(upTo(g.Ruleset().Players()), g.Done)
}

func chinaHolds(g *match) {
	players := g.Ruleset().Players()
	if g.Decision() != engine.DecideOffer || !g.phaseJustBegan() || g.StackSize() == 0 {
		return
	}
	want := max(2, players-1)
	if g.Round() == 1 {
		want = players
	} else if g.Step() == 3 {
		want = 4
	}
	g.t.Len(g.Current(), want, "%d players, round %d, Step %d", players, g.Round(), g.Step())
}

const noCap = 1 << 20

// routes works a seat's cheapest routes out again, by relaxing every connection until nothing changes.
func (g *match) routes(seat int) []int {
	board := g.t.board
	route := slices.Repeat([]int{noCap}, len(board.Cities))
	for city := range route {
		if g.HasHouse(seat, city) {
			route[city] = 0
		}
	}
	for changed := true; changed; {
		changed = false
		for _, c := range board.Connections {
			for _, leg := range [][2]int{{c.From, c.To}, {c.To, c.From}} {
				cost := route[leg[0]] + c.Cost + board.Cities[leg[1]].EntryCost
				if g.InZone(leg[1]) && cost < route[leg[1]] {
					route[leg[1]], changed = cost, true
				}
			}
		}
	}
	return route
}

func routesHold(most int, chargeTarget bool) func(*match) {
	return func(g *match) {
		seat, board := g.Turn(), g.t.board
		if g.Decision() != engine.DecideBuild || g.Cities(seat) == 0 || g.ThisTurn() > 1 {
			return
		}
		var want, got []int
		for city, cost := range g.routes(seat) {
			if !chargeTarget {
				cost -= board.Cities[city].EntryCost
			}
			if g.InZone(city) && !g.HasHouse(seat, city) && g.HousePrice(city) != engine.None && g.Cities(seat) < 22 {
				want, got = append(want, min(cost, most)+g.HousePrice(city)), append(got, g.BuildCost(seat, city))
			}
		}
		g.t.Equal(want, got)
	}
}

func japanHolds(g *match) {
	if g.Decision() != engine.DecideBuild {
		return
	}
	starting := g.t.cities("fukuoka kobe osaka sapporo tokyo yokohama")
	spaceLeft := slices.ContainsFunc(starting, func(city int) bool { return g.InZone(city) && g.Houses(city) < 2 })
	for _, m := range g.LegalMoves(nil) {
		startsNetwork := m.Kind == engine.MoveStart || m.Kind == engine.MoveBuild && (g.Round() == 1 || g.Cities(g.Turn()) == 0)
		if startsNetwork && (spaceLeft || g.Cities(g.Turn()) > 0) {
			g.t.Contains(starting, m.City(), g.FormatMove(m))
		}
	}
	g.t.True(g.Round() > 1 || g.MostCities() <= 2)
}

func numbersAreDistinct(g *match) {
	if g.Decision() != engine.DecideOffer {
		return
	}
	cards := slices.Clone(g.Market())
	for _, seat := range g.Order() {
		cards = append(cards, g.Plants(seat)...)
	}
	numbers := slices.Sorted(slices.Values(g.numbers(cards)))
	g.t.Len(slices.Compact(slices.Clone(numbers)), len(numbers), "%v", numbers)
}
