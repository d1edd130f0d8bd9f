package engine

import (
	"slices"

	"github.com/gridwright/gridwright/internal/setting"
)

// reorder sets the player order: most cities first, then the highest plant. Ties keep their order.
func (s *State) reorder() {
	order := s.order[:s.rs.seats]
	if trust := s.rs.Trust(); trust != None {
		at := slices.Index(order, trust)
		copy(order[at:], order[at+1:])
		order[s.rs.players] = trust
	}
	players := order[:s.rs.players]
	if s.modified&orderFigures != 0 {
		s.orderByModifiers(players)
	} else {
		for i, seat := range players {
			for rank := s.players[seat].rank(); i > 0 && s.players[players[i-1]].rank() < rank; i-- {
				players[i] = players[i-1]
			}
			players[i] = seat
		}
	}
	if trust := s.rs.Trust(); trust != None {
		at := min(max(s.figure(setting.TrustPlace), 1)-1, s.rs.players)
		copy(order[at+1:], order[at:])
		order[at] = trust
	}
}

// rank is higher for a player who comes earlier in the order.
func (p *player) rank() int {
	rank := p.cities << 9
	if p.held > 0 {
		rank += int(p.plants[p.held-1]) + 1
	}
	if !p.AlwaysLast {
		rank += (MaxCities + 1) << 9
	}
	return rank
}

// sortSeats puts the seats with the lowest keys first. Ties keep their order.
func sortSeats(seats []int, keys *[maxSeats][3]int) {
	for i, seat := range seats {
		for ; i > 0 && slices.Compare(keys[seats[i-1]][:], keys[seat][:]) > 0; i-- {
			seats[i] = seats[i-1]
		}
		seats[i] = seat
	}
}

func (s *State) orderByModifiers(players []int) {
	var keys [maxSeats][3]int
	for _, seat := range players {
		p, about := &s.players[seat], subject{seat: seat}
		number, card := 0, 0
		if p.held > 0 {
			number, card = s.rs.plants[p.plants[p.held-1]].Number, int(p.plants[p.held-1])+1
		}
		keys[seat] = [3]int{
			-s.modify(setting.ModOrder, s.counted(seat, towardOrder, noting), about, using),
			-s.modify(setting.ModOrderTie, number, about, using), -card,
		}
	}
	sortSeats(players, &keys)
	s.shift(setting.ModPlace, players)
	s.moveToEnd(players, func(p *player) bool { return p.AlwaysLast })
}

// shift moves each of some seats to the place that the modifiers give it, past the seat that was there.
func (s *State) shift(of setting.Modified, seats []int) {
	var keys [maxSeats][3]int
	for i, seat := range seats {
		place := i + 1
		if seat < s.rs.players {
			place = s.modify(of, place, subject{seat: seat}, using)
		}
		keys[seat] = [3]int{place, min(max(place-i-1, -1), 1)}
	}
	sortSeats(seats, &keys)
}

// moveToEnd puts some seats behind the others, and keeps the order within both groups.
func (s *State) moveToEnd(seats []int, late func(*player) bool) {
	end := len(seats)
	for i, seat := range slices.Backward(seats) {
		if late(&s.players[seat]) {
			end--
			copy(seats[i:end], seats[i+1:])
			seats[end] = seat
		}
	}
}

// playerAt returns the seat at a place in the order of the players alone.
func (s *State) playerAt(place int) int {
	if at := slices.Index(s.Order(), s.rs.players); at >= 0 && at <= place {
		place++
	}
	return s.order[place]
}
