package verdict

import (
	"math"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/maps"
)

// ratio adds up two whole numbers from each game, with what the error of their quotient needs.
type ratio struct{ games, part, whole, partSquared, product, wholeSquared int64 }

func (r *ratio) count(part, whole int) {
	p, w := int64(part), int64(whole)
	if p != 0 || w != 0 {
		r.add(ratio{1, p, w, p * p, p * w, w * w})
	}
}

func (r *ratio) add(o ratio) {
	*r = ratio{
		r.games + o.games, r.part + o.part, r.whole + o.whole,
		r.partSquared + o.partSquared, r.product + o.product, r.wholeSquared + o.wholeSquared,
	}
}

// estimate returns the quotient and its standard error, with games as the independent trials.
func (r ratio) estimate() (value, err float64) {
	value = float64(r.part) / float64(r.whole)
	squares := float64(r.partSquared) - 2*value*float64(r.product) + value*value*float64(r.wholeSquared)
	return value, math.Sqrt(max(0, squares)) / float64(r.whole)
}

// tally has a ratio for each gauge of play and each of its subjects: seats, regions or fuels.
type tally [playedGauges][]ratio

func newTally(board *maps.Map) (t tally) {
	for g := range t {
		t[g] = make([]ratio, max(engine.MaxPlayers, maps.MaxFuels, len(board.Regions)))
	}
	return t
}

func (t tally) add(other tally) {
	for g := range t {
		for i := range t[g] {
			t[g][i].add(other[g][i])
		}
	}
}

// watcher tallies the games of one worker, and draws a lesson from them.
type watcher struct {
	tally  tally
	lesson lesson
	game   gameNotes
	// cities, houses, ahead and rivals are by region, for the game that has just ended.
	cities, houses, ahead, rivals []int
}

// gameNotes is what a game's end does not show.
type gameNotes struct {
	free     bool
	starters [engine.MaxPlayers]*starter
	// place is each seat's place in the order of round 1.
	place [engine.MaxPlayers]int
	// buying is the last round whose opening prices were taken.
	buying                 int
	prices, priced         [maps.MaxFuels]int
	houses, building, fuel int
}

func newWatcher(h *Habits) *watcher {
	byRegion := func() []int { return make([]int, len(h.board.Regions)) }
	return &watcher{
		tally: newTally(h.board), lesson: newLesson(h),
		cities: byRegion(), houses: byRegion(), ahead: byRegion(), rivals: byRegion(),
	}
}

func (w *watcher) Start(game int, s *engine.State, players []sim.Player) {
	w.game = gameNotes{free: isFree(game)}
	place := 0
	for _, seat := range s.Order() {
		if seat < len(players) {
			w.game.starters[seat], _ = players[seat].Bot.(*starter)
			w.game.place[seat] = place
			place++
		}
	}
}

func (w *watcher) Move(s *engine.State, m engine.Move) {
	g := &w.game
	if !g.free {
		return
	}
	seat := s.Turn()
	switch m.Kind {
	case engine.MoveBuild:
		g.houses, g.building = g.houses+1, g.building+s.BuildCost(seat, m.City())
	case engine.MoveBuy:
		g.fuel += s.TokenPrice(seat, m.Market(), m.Fuel(), 0)
	}
	if s.Decision() == engine.DecideFuel && g.buying != s.Round() {
		g.buying = s.Round()
		for fuel := range s.Ruleset().Fuels() {
			price := s.CheapestPrice(s.Turn(), fuel)
			if price != engine.None {
				g.prices[fuel] += price
				g.priced[fuel]++
			}
		}
	}
}

// beaten returns how many rivals a player finished ahead of, in halves, so that a tie can count as one.
func beaten(s *engine.State, seat int) int {
	halves := 0
	for other := range s.Ruleset().Players() {
		lead := oneIf(seat == s.Winner()) - oneIf(other == s.Winner())
		if lead == 0 {
			lead = s.Score(seat) - s.Score(other)
		}
		if lead == 0 {
			lead = s.Money(seat) - s.Money(other)
		}
		if other != seat {
			halves += 1 + oneIf(lead > 0) - oneIf(lead < 0)
		}
	}
	return halves
}

func (w *watcher) End(s *engine.State) {
	ended := s.Winner() != engine.None
	w.tally[Unfinished][0].count(oneIf(!ended), 1)
	if !ended {
		return
	}
	board, players := s.Ruleset().Map(), s.Ruleset().Players()
	clear(w.ahead)
	clear(w.rivals)
	for seat, b := range w.game.starters[:players] {
		ahead, rivals := beaten(s, seat), 2*(players-1)
		w.tally[SeatEdge][w.game.place[seat]].count(ahead, rivals)
		b.teach(w.lesson, float64(ahead)/float64(rivals)-0.5)
		if !b.sent {
			continue
		}
		region := board.Cities[b.options[b.chosen].city].Region
		if region >= 0 {
			w.ahead[region] += ahead
			w.rivals[region] += rivals
		}
	}
	for region := range board.Regions {
		w.tally[StartWorth][region].count(w.ahead[region], w.rivals[region])
	}
	if w.game.free {
		w.countEconomy(s)
		w.countHouses(s)
	}
}

func (w *watcher) countEconomy(s *engine.State) {
	g := &w.game
	w.tally[Length][0].count(s.Round(), 1)
	w.tally[HouseBill][0].count(g.building, g.houses)
	w.tally[FuelBill][0].count(g.fuel, s.Round()*s.Ruleset().Players())
	for fuel := range s.Ruleset().Fuels() {
		w.tally[FuelPrice][fuel].count(g.prices[fuel], g.priced[fuel])
	}
}

// countHouses sets each region's houses against those that its size would give it.
func (w *watcher) countHouses(s *engine.State) {
	clear(w.cities)
	clear(w.houses)
	zone, houses := s.Zone().Cities, 0
	for _, city := range zone {
		here := 0
		for seat := range s.Ruleset().Players() {
			here += oneIf(s.HasHouse(seat, city))
		}
		houses += here
		region := s.Ruleset().Map().Cities[city].Region
		if region >= 0 {
			w.cities[region]++
			w.houses[region] += here
		}
	}
	for region, cities := range w.cities {
		w.tally[RegionUse][region].count(w.houses[region]*len(zone), cities*houses)
	}
}
