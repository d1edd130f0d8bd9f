package engine

import (
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/gridwright/gridwright/maps"
)

// CheckInvariants returns an error if money, fuel, houses or cards have appeared
// or vanished, if a limit is broken, or if the game cannot go on. It holds after
// every move, and allocates nothing unless it fails.
func (s *State) CheckInvariants() error {
	if err := s.checkPieces(); err != nil {
		return err
	}
	return s.checkProgress()
}

func (s *State) checkPieces() error {
	if err := s.checkMoney(); err != nil {
		return err
	}
	if err := s.checkFuel(); err != nil {
		return err
	}
	if err := s.checkHouses(); err != nil {
		return err
	}
	if err := s.checkCards(); err != nil || len(s.rs.startCells) == 0 {
		return err
	}
	return s.checkCells()
}

// checkCells checks the counters, and the owners of items and connections.
func (s *State) checkCells() error {
	for i := range s.rs.tallies {
		t := &s.rs.tallies[i]
		for _, value := range s.cells[t.first:][:t.cells] {
			if int(value) < t.source.Min || int(value) > t.source.Max {
				return fmt.Errorf("counters: %q stands at %d, outside its bounds", t.source.ID, value)
			}
		}
	}
	for item := s.rs.stepCard + 1; item <= s.rs.lastCard; item++ {
		seat, host := s.ItemOwner(item)
		owned := s.rs.hasItems && s.piles[s.rs.itemPile].has(item)
		if owned != (seat != None) || host != NoPlant && s.holder(host) != seat {
			return fmt.Errorf("cards: the item %s has lost track of its owner or its plant", s.PlantName(item))
		}
	}
	if s.rs.ownerCells != None {
		for connection, owner := range s.cells[s.rs.ownerCells:][:len(s.rs.Map().Connections)] {
			if uint32(owner) > uint32(s.rs.players) {
				return fmt.Errorf("connections: the owner of %s is no player", s.rs.Map().ConnectionName(connection))
			}
		}
	}
	return nil
}

func (s *State) checkMoney() error {
	total := 0
	for seat := range s.rs.seats {
		money := s.players[seat].money
		total += money
		if money < 0 {
			return fmt.Errorf("money: player %d has %d Elektro", seat+1, money)
		}
	}
	if total != s.paidOut {
		return fmt.Errorf("money: the players hold %d Elektro, and the bank has paid out %d", total, s.paidOut)
	}
	return nil
}

func (s *State) checkFuel() error {
	seats := s.players[:s.rs.seats]
	for f := range min(s.rs.fuels, maps.MaxFuels) {
		// A negative count anywhere shows as the sign of all of them or-ed together.
		total, signs := s.supply[f], s.supply[f]
		for m := range s.tracks[:s.rs.markets] {
			count := int(s.tracks[m][f].count)
			total, signs = total+count, signs|count
		}
		// spare is negative if a seat holds more than its plants of that fuel alone can store.
		spare := 0
		for seat := range seats {
			count := int(seats[seat].fuel[f])
			total, signs, spare = total+count, signs|count, spare|(int(seats[seat].tank.single[f])-count)
		}
		if signs|spare < 0 {
			if err := s.checkHolders(f); err != nil {
				return err
			}
		}
		if fuel := &s.rs.rules.Fuels[f]; total != fuel.Tokens.V || signs < 0 {
			return fmt.Errorf("fuel: %d tokens of %s are in play, %d of them in the supply, and the game has %d", total, fuel.ID, s.supply[f], fuel.Tokens.V)
		}
	}
	return nil
}

func (s *State) checkHolders(fuel int) error {
	for seat := range s.rs.seats {
		switch p := &s.players[seat]; {
		case p.fuel[fuel] < 0:
			return fmt.Errorf("fuel: player %d holds %d %s", seat+1, p.fuel[fuel], s.rs.rules.Fuels[fuel].ID)
		case p.fuel[fuel] > p.tank.single[fuel] && seat < s.rs.players && p.tank.room(&p.fuel, fuel) < 0:
			return fmt.Errorf("fuel: player %d holds more %s than fits", seat+1, s.rs.rules.Fuels[fuel].ID)
		}
	}
	return nil
}

// byteForEachBit moves bit i of its index to byte i, so that one sum counts for every seat.
var byteForEachBit = func() (table [256]uint64) {
	for i := 1; i < len(table); i++ {
		table[i] = table[i>>1]<<8 | uint64(i&1)
	}
	return table
}()

// blockerBits is the bits of a city's spaces that stand for blockers.
const blockerBits = ones << Blocker

// countHouses returns the houses in at most 255 cities, a byte for each seat, and whether there are
// blockers too. Two houses of a seat in one city carry into the count of another seat.
func countHouses(board *[MaxCities]city, cities []int) (seats uint64, blocked bool) {
	var all uint64
	for _, id := range cities {
		slots := board[id].slots
		seats, all = seats+byteForEachBit[slots&^blockerBits*ones>>56], all|slots
	}
	return seats, all&blockerBits != 0
}

func (s *State) checkHouses() error {
	var houses [Blocker + 1]int
	for cities := s.arena.zone.Cities; len(cities) > 0; {
		batch := cities[:min(len(cities), math.MaxUint8)]
		seats, blocked := countHouses(&s.cities, batch)
		for seat := 0; seats != 0; seat, seats = seat+1, seats>>8 {
			houses[seat&Blocker] += int(uint8(seats))
		}
		for i := 0; blocked && i < len(batch); i++ {
			houses[Blocker] += bits.OnesCount64(s.cities[batch[i]].slots & blockerBits)
		}
		cities = cities[len(batch):]
	}
	for seat := range s.rs.seats {
		if n := houses[seat]; n != s.players[seat].cities || n > s.mostHouses(seat) {
			return s.housesFault(seat, n)
		}
	}
	if n := houses[Blocker]; n != s.blockers {
		return fmt.Errorf("houses: %d blockers are on the board, and %d were placed", n, s.blockers)
	}
	return nil
}

func (s *State) mostHouses(seat int) int {
	if seat == s.rs.players {
		return s.rs.rules.Trust.Houses.V
	}
	return s.rs.houses
}

// housesFault explains why a seat's houses were counted wrong.
func (s *State) housesFault(seat, counted int) error {
	for _, id := range s.arena.zone.Cities {
		if n := bits.OnesCount64(s.cities[id].slots >> seat & ones); n > 1 {
			return fmt.Errorf("houses: player %d has %d in %s", seat+1, n, s.rs.Map().Cities[id].ID)
		}
	}
	return fmt.Errorf("houses: player %d has %d on the board, counts %d, and may have %d", seat+1, counted, s.players[seat].cities, s.mostHouses(seat))
}

func (s *State) checkCards() error {
	if setOf(s.Market()) != s.inMarket || setOf(s.stackCards()) != s.inStack {
		return errors.New("cards: the market or the stack has lost track of a card")
	}
	var buffer [maxSeats * maxHeld]PlantID
	held := 0
	for seat := range s.rs.seats {
		p := &s.players[seat]
		*(*[maxHeld]PlantID)(buffer[held:]) = p.plants
		held += p.held
		if seat < s.rs.players && p.held-p.mines > s.rs.mostKept && (s.decision != DecideScrap || s.turn != seat) {
			return fmt.Errorf("cards: player %d has %d plants", seat+1, p.held-p.mines)
		}
	}
	found := setOf(buffer[:held]).or(s.inMarket).or(s.inStack)
	count := held + s.marketSize + s.stackSize
	for _, pile := range s.piles[:len(s.rs.pileNames)] {
		found, count = found.or(pile), count+pile.count()
	}
	different := found.and(s.rs.allCards).count()
	cards := int(s.rs.lastCard) + 1
	if different != cards || count != different {
		return fmt.Errorf("cards: %d are in play, %d of them different, and the game has %d", count, different, cards)
	}
	return nil
}

func (s *State) checkProgress() error {
	switch {
	case s.over:
		return nil
	case s.turn < 0 || s.turn >= s.rs.players || s.decision == DecideNothing:
		return errors.New("progress: the game is not over, and it is nobody's turn")
	case s.round > MaxRounds:
		return fmt.Errorf("progress: the game is in round %d", s.round)
	case s.checkPass() != allowed && !s.canMove():
		return fmt.Errorf("progress: player %d has to %s, and cannot", s.turn+1, duties[s.decision])
	}
	return nil
}

func (s *State) canMove() bool {
	if s.decision == DecideMark {
		return s.needsMark(s.turn)
	}
	if s.decision == DecideChoice {
		return s.canChoose()
	}
	if s.decision == DecidePlace {
		var cities [MaxCities]int
		return len(s.placesLeft(cities[:0])) > 0
	}
	var moves [64]Move
	return len(s.LegalMoves(moves[:0])) > 0
}
