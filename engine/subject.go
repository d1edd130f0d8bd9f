package engine

import (
	"math/bits"
	"slices"

	"github.com/gridwright/gridwright/maps"
)

// subject is what a rule has at hand. The rules are checked not to ask for a part that is not there.
// A region is at hand as one of its cities. With four fields at most, Go keeps a subject in registers.
type subject struct {
	seat, city int
	plant      PlantID
	particulars
}

type particulars struct {
	// other is the seat that was at hand before this one.
	other, fuel int8
	// link is a connection. For a modifier of fuel it is the market, and for one of cities the purpose.
	link  int16
	value int32
}

// as returns the subject with another seat at hand.
func (about subject) as(seat int) subject {
	about.other, about.seat = int8(about.seat), seat
	return about
}

func (about subject) worth(value int) subject {
	about.value = int32(value)
	return about
}

func aboutFuel(seat, market, fuel int) subject {
	return subject{seat: seat, particulars: particulars{fuel: int8(fuel), link: int16(market)}}
}

func aboutLink(seat, link int) subject {
	return subject{seat: seat, particulars: particulars{link: int16(link)}}
}

// who is a word for some players.
type who uint8

const (
	whoPlayer who = iota
	whoOther
	whoEach
	whoRivals
	whoFirst
	whoLast
	whoNext
	whoPrevious
	whoPlantOwner
	whoConnectionOwner
	// whoNobody also stands for the bank, the supply and the markets.
	whoNobody
)

var whoNames = [...]string{
	"player", "other", "each", "rivals", "first", "last", "next", "previous", maps.WhoPlantOwner, maps.WhoConnectionOwner,
}

func whoNamed(name string) who {
	i := slices.Index(whoNames[:], name)
	if i >= 0 || name == "" {
		return who(max(i, 0))
	}
	return whoNobody
}

// seatsOf returns the players that a word means, as bits.
func (s *State) seatsOf(w who, about subject) uint8 {
	n, seat := s.rs.players, None
	switch w {
	case whoEach:
		return 1<<n - 1
	case whoRivals:
		return (1<<n - 1) &^ (1 << about.seat)
	case whoPlayer:
		seat = about.seat
	case whoOther:
		seat = int(about.other)
	case whoFirst:
		seat = s.playerAt(0)
	case whoLast:
		seat = s.playerAt(n - 1)
	case whoNext:
		seat = s.playerAt((s.placeOf(about.seat) + 1) % n)
	case whoPrevious:
		seat = s.playerAt((s.placeOf(about.seat) + n - 1) % n)
	case whoPlantOwner:
		seat = s.holder(about.plant)
	case whoConnectionOwner:
		seat = s.ConnectionOwner(int(about.link))
	}
	if seat == None || seat >= n {
		return 0
	}
	return 1 << seat
}

// seatOf is [State.seatsOf] for a word that means one player. It returns None if there is none.
func (s *State) seatOf(w who, about subject) int { return bits.Len8(s.seatsOf(w, about)) - 1 }

// placeOf returns a player's place in the order of the players alone, from 0.
func (s *State) placeOf(seat int) int {
	place := 0
	for place < s.rs.players-1 && s.playerAt(place) != seat {
		place++
	}
	return place
}

// holder returns the player who has a plant, or None.
func (s *State) holder(plant PlantID) int {
	for seat := range s.rs.players {
		if slices.Contains(s.Plants(seat), plant) {
			return seat
		}
	}
	return None
}
