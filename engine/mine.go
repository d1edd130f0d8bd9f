package engine

// SaleValue returns what a seat would get for selling from its mines now. It is 0
// if the seat has none, or their market has no empty space.
func (s *State) SaleValue(seat int) int {
	value := 0
	for _, id := range s.Plants(seat) {
		if mine := &s.rs.plants[id]; mine.Mine {
			value += mine.Output * s.SalePrice(id)
		}
	}
	return value
}

// SalePrice returns what a mine is paid for each unit: the price of the dearest
// empty space on its market. It is 0 if there is none, or for another plant.
func (s *State) SalePrice(plant PlantID) int {
	mine := &s.rs.plants[plant]
	if !mine.Mine {
		return 0
	}
	t, l := s.tracks[mine.sellsTo][mine.fuel], s.set.tracks[mine.sellsTo][mine.fuel].ladder
	if next := int(t.gap + t.count); next < len(l.prices) {
		return l.at(next)
	}
	return 0
}

func (s *State) checkSell() refusal {
	if s.SaleValue(s.turn) == 0 {
		return noDemand
	}
	return allowed
}

func (s *State) sell() {
	s.credit(s.turn, s.SaleValue(s.turn))
	for _, id := range s.Plants(s.turn) {
		if mine := &s.rs.plants[id]; mine.Mine {
			s.refill(int(mine.sellsTo), int(mine.fuel), 1)
			s.count(mine.sales)
		}
	}
	s.endTurn(s.turn)
}
