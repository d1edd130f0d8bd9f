package balance

import (
	"encoding/binary"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/maps"
)

// game is the record of one game. Its players are listed in the order of round 1.
type game struct {
	zone    *maps.Zone
	players [engine.MaxPlayers]player
	fuels   [maps.MaxFuels]fuelUse
	// offered plants could be bought at some time.
	offered, bought plantSet
	// rounds is 0 unless the game finished, and step2 and step3 unless it got that far.
	rounds, step2, step3 uint8
	winner               uint8
	// tied is set if another player supplied as many cities as the winner.
	tied bool
	// supplied is the winner's cities, and empty the zone's that have no player's house.
	supplied, empty int16
}

type player struct {
	// start is the city of the first house, or None.
	start int16
	// turn counts from 1 in the order that first houses were built.
	turn uint8
	// kind tells apart the bots that were named; anything else, such as a robot, is 0.
	kind uint8
}

// fuelUse adds up one fuel over some rounds.
type fuelUse struct{ price, priced, soldOut, rounds int32 }

type plantSet [4]uint64

func (p *plantSet) add(ids ...engine.PlantID) {
	for _, id := range ids {
		p[id/64] |= 1 << (id % 64)
	}
}

func (p *plantSet) has(id int) bool { return p[id/64]&(1<<(id%64)) != 0 }

// sums is what is kept only over all finished games together.
type sums struct {
	// fuel is by round, from 1, and dealt and empty are by city.
	fuel         [engine.MaxRounds + 1][maps.MaxFuels]fuelSum
	dealt, empty []int
	seen         plantSet
}

type fuelSum struct{ price, priced, soldOut, rounds int64 }

func newSums(board *maps.Map) sums {
	return sums{dealt: make([]int, len(board.Cities)), empty: make([]int, len(board.Cities))}
}

func (f *fuelSum) add(o fuelSum) {
	*f = fuelSum{f.price + o.price, f.priced + o.priced, f.soldOut + o.soldOut, f.rounds + o.rounds}
}

func (t *sums) add(other *sums) {
	for round := range t.fuel {
		for fuel := range t.fuel[round] {
			t.fuel[round][fuel].add(other.fuel[round][fuel])
		}
	}
	for city := range t.dealt {
		t.dealt[city] += other.dealt[city]
		t.empty[city] += other.empty[city]
	}
	for i := range t.seen {
		t.seen[i] |= other.seen[i]
	}
}

// watcher writes down the games of one worker. The workers share games, and each writes only its own.
type watcher struct {
	sums
	games []game
	bots  []string
	zones map[string]*maps.Zone
	key   []byte

	now *game
	// place is each seat's place in the order of round 1.
	place  [engine.MaxPlayers]uint8
	starts uint8
	// markets has an entry for each round of this game that had a fuel phase.
	markets []fuelPhase
}

type fuelPhase struct {
	round   int
	price   [maps.MaxFuels]int
	soldOut [maps.MaxFuels]bool
}

func (w *watcher) Start(number int, s *engine.State, players []sim.Player) {
	w.now, w.starts, w.markets = &w.games[number], 0, w.markets[:0]
	*w.now = game{zone: w.intern(s.Zone())}
	place := uint8(0)
	for _, seat := range s.Order() {
		if seat < len(players) {
			w.place[seat] = place
			w.now.players[place] = player{start: engine.None, kind: uint8(slices.Index(w.bots, players[seat].Name) + 1)}
			place++
		}
	}
}

// intern keeps one copy of each zone.
func (w *watcher) intern(zone maps.Zone) *maps.Zone {
	w.key = w.key[:0]
	for _, city := range zone.Cities {
		w.key = binary.AppendUvarint(w.key, uint64(city))
	}
	kept := w.zones[string(w.key)]
	if kept == nil {
		kept = &maps.Zone{Regions: slices.Clone(zone.Regions), Cities: slices.Clone(zone.Cities)}
		w.zones[string(w.key)] = kept
	}
	return kept
}

func (w *watcher) Move(s *engine.State, m engine.Move) {
	w.noteStep(s)
	switch s.Decision() {
	case engine.DecideOffer:
		w.now.offered.add(s.Current()...)
		w.seen.add(s.Market()...)
	case engine.DecideScrap:
		w.now.bought.add(s.Plants(s.Turn())...)
	case engine.DecideFuel:
		w.noteFuel(s, m)
	case engine.DecideBuild:
		if p := &w.now.players[w.place[s.Turn()]]; p.start == engine.None && m.Kind != engine.MovePass {
			w.starts++
			p.start, p.turn = int16(m.City()), w.starts
		}
	}
}

func (w *watcher) noteStep(s *engine.State) {
	if g := w.now; g.step3 == 0 && s.Step() > 1 {
		if g.step2 == 0 {
			g.step2 = uint8(s.Round())
		}
		if s.Step() > 2 {
			g.step3 = uint8(s.Round())
		}
	}
}

// noteFuel takes the prices before a round's first purchase, and the shortages as each turn ends.
func (w *watcher) noteFuel(s *engine.State, m engine.Move) {
	fuels := s.Ruleset().Fuels()
	if len(w.markets) == 0 || w.markets[len(w.markets)-1].round != s.Round() {
		opening := fuelPhase{round: s.Round()}
		for fuel := range fuels {
			opening.price[fuel] = cheapest(s, fuel)
		}
		w.markets = append(w.markets, opening)
		w.notePlants(s)
	}
	if m.Kind == engine.MovePass {
		for fuel := range fuels {
			w.markets[len(w.markets)-1].soldOut[fuel] = s.OnSale(fuel) == 0 && cheapest(s, fuel) == engine.None
		}
	}
}

func cheapest(s *engine.State, fuel int) int {
	least := s.ListPrice(engine.Storage, fuel, 0)
	for market := range s.Ruleset().Markets() {
		price := s.ListPrice(market, fuel, 0)
		if price != engine.None && (least == engine.None || price < least) {
			least = price
		}
	}
	return least
}

func (w *watcher) notePlants(s *engine.State) {
	for seat := range s.Ruleset().Players() {
		w.now.bought.add(s.Plants(seat)...)
	}
}

func (w *watcher) End(s *engine.State) {
	g, winner := w.now, s.Winner()
	if winner == engine.None {
		return
	}
	w.noteStep(s)
	w.notePlants(s)
	g.rounds, g.winner, g.supplied = uint8(s.Round()), w.place[winner], int16(s.Powered(winner))
	for i := range g.offered {
		g.offered[i] |= g.bought[i]
	}
	players := s.Ruleset().Players()
	for seat := range players {
		g.tied = g.tied || seat != winner && s.Powered(seat) == s.Powered(winner)
	}
	for _, city := range g.zone.Cities {
		w.dealt[city]++
		built := false
		for seat := 0; seat < players && !built; seat++ {
			built = s.HasHouse(seat, city)
		}
		if !built {
			w.empty[city]++
			g.empty++
		}
	}
	w.sumFuel(s.Ruleset().Fuels())
}

func (w *watcher) sumFuel(fuels int) {
	for _, phase := range w.markets {
		for fuel := range fuels {
			one := fuelSum{rounds: 1, soldOut: int64(count(phase.soldOut[fuel]))}
			if price := phase.price[fuel]; price != engine.None {
				one.price, one.priced = int64(price), 1
			}
			w.fuel[min(phase.round, engine.MaxRounds)][fuel].add(one)
			use := &w.now.fuels[fuel]
			*use = fuelUse{use.price + int32(one.price), use.priced + int32(one.priced), use.soldOut + int32(one.soldOut), use.rounds + 1}
		}
	}
}
