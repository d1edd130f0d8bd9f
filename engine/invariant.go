package engine

import (
	"errors"
	"fmt"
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
	return s.checkCards()
}

func (s *State) checkMoney() error {
	total := 0
	for seat := range s.rs.seats {
		money := s.players[seat].money
		if total += money; money < 0 {
			return fmt.Errorf("money: player %d has %d Elektro", seat+1, money)
		}
	}
	if total != s.paidOut {
		return fmt.Errorf("money: the players hold %d Elektro, and the bank has paid out %d", total, s.paidOut)
	}
	return nil
}

func (s *State) checkFuel() error {
	totals, fuels := s.supply, min(s.rs.fuels, maps.MaxFuels)
	for seat := range s.rs.seats {
		p := &s.players[seat]
		for f := range fuels {
			totals[f] += int(p.fuel[f])
			// Without its sign, a negative count is too large as well.
			if uint16(p.fuel[f]) <= uint16(p.tank.single[f]) {
				continue
			}
			if p.fuel[f] < 0 {
				return fmt.Errorf("fuel: player %d holds %d %s", seat+1, p.fuel[f], s.rs.rules.Fuels[f].ID)
			}
			if seat < s.rs.players && p.tank.room(&p.fuel, f) < 0 {
				return fmt.Errorf("fuel: player %d holds more %s than fits", seat+1, s.rs.rules.Fuels[f].ID)
			}
		}
	}
	for f, total := range totals[:fuels] {
		// A negative count anywhere shows as the sign of all of them or-ed together.
		signs := s.supply[f]
		for m := range s.rs.markets {
			count := int(s.tracks[m][f].count)
			total, signs = total+count, signs|count
		}
		if fuel := &s.rs.rules.Fuels[f]; total != fuel.Tokens.V || signs < 0 {
			return fmt.Errorf("fuel: %d tokens of %s are in play, %d of them in the supply, and the game has %d", total, fuel.ID, s.supply[f], fuel.Tokens.V)
		}
	}
	return nil
}

// ones has the lowest bit of each byte set. Multiplying by it sums the bytes into the highest.
const ones = 0x0101010101010101

// countHouses adds the pieces in a few cities to those of their owners. It returns
// a city where the houses are not one for each owner, or None.
func (s *State) countHouses(cities []int, houses *[Blocker + 1]int) int {
	// Multiplying by spread and masking with ones moves bit i of a byte to byte i.
	const spread = 0x0002040810204081
	var tally uint64
	for _, id := range cities {
		c := &s.cities[id]
		slots := c.slots
		if blockers := slots & (ones << Blocker); blockers != 0 {
			slots -= blockers
			houses[Blocker] += int(blockers >> Blocker * ones >> 56)
		}
		// A seat with two houses here would carry into another seat's bit.
		if uint8(slots*ones>>56) != c.owners {
			return id
		}
		tally += uint64(c.owners) * spread & ones
	}
	for seat := range s.rs.seats {
		houses[seat] += int(uint8(tally))
		tally >>= 8
	}
	return None
}

func (s *State) checkHouses() error {
	const batch = 255 // as many as a byte can count
	var houses [Blocker + 1]int
	for cities := s.arena.zone.Cities; len(cities) > 0; cities = cities[min(batch, len(cities)):] {
		if city := s.countHouses(cities[:min(batch, len(cities))], &houses); city != None {
			return s.housesFault(city)
		}
	}
	for seat := range s.rs.seats {
		most := s.rs.houses
		if seat == s.rs.players {
			most = s.rs.rules.Trust.Houses.V
		}
		if n := houses[seat]; n != s.players[seat].cities || n > most {
			return fmt.Errorf("houses: player %d has %d on the board, counts %d, and may have %d", seat+1, n, s.players[seat].cities, most)
		}
	}
	if n := houses[Blocker]; n != s.blockers {
		return fmt.Errorf("houses: %d blockers are on the board, and %d were placed", n, s.blockers)
	}
	return nil
}

func (s *State) housesFault(city int) error {
	return fmt.Errorf("houses: %s does not have one house for each of its %d owners", s.rs.Map().Cities[city].ID, bits.OnesCount8(s.cities[city].owners))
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
		if held += p.held; seat < s.rs.players && p.held-p.mines > s.rs.mostKept && (s.decision != DecideScrap || s.turn != seat) {
			return fmt.Errorf("cards: player %d has %d plants", seat+1, p.held-p.mines)
		}
	}
	found, count, different := setOf(buffer[:held]), held+s.marketSize+s.stackSize, 0
	for i, word := range found[:s.rs.stepCard/64+1] {
		word |= s.inMarket[i] | s.inStack[i]
		for pile := range s.rs.pileNames {
			word, count = word|s.piles[pile][i], count+bits.OnesCount64(s.piles[pile][i])
		}
		different += bits.OnesCount64(word & s.rs.allCards[i])
	}
	if cards := len(s.rs.Plants()); different != cards || count != different {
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
	if s.decision == DecidePlace {
		var cities [MaxCities]int
		return len(s.placesLeft(cities[:0])) > 0
	}
	var moves [64]Move
	return len(s.LegalMoves(moves[:0])) > 0
}
