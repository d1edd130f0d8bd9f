package engine

import (
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
)

// stackCard is a compiled [maps.StackCard]. Its [PlantID] follows that of the Step 3 card.
type stackCard struct {
	source *maps.StackCard
	effect trigger
	// attach holds the choice by which an item's winner attaches it to one of hosts, or is nil.
	attach []int
	hosts  plantSet
	// ownerCell holds 1 + the seat that owns it, and hostCell 1 + the plant that it is attached to.
	ownerCell, hostCell int
}

func (rs *Ruleset) stackCard(id PlantID) *stackCard { return &rs.stackCards[id-rs.stepCard-1] }

// HasItems reports whether the stack can hold cards that are auctioned and are no plants.
func (rs *Ruleset) HasItems() bool { return rs.hasItems }

// StackCard returns the card of the stack that has an id, or nil if it is a plant or the Step 3 card.
func (rs *Ruleset) StackCard(id PlantID) *maps.StackCard {
	if id <= rs.stepCard || id > rs.lastCard {
		return nil
	}
	return rs.stackCard(id).source
}

// ItemOwner returns the seat that owns an item, or [None], and the plant that it is attached to, or [NoPlant].
func (s *State) ItemOwner(item PlantID) (seat int, plant PlantID) {
	c := s.rs.stackCard(item)
	return int(s.cells[c.ownerCell]) - 1, PlantID(s.cells[c.hostCell] - 1)
}

// comeUp deals with a stack card that has been drawn.
func (s *State) comeUp(id PlantID) {
	c := s.rs.stackCard(id)
	s.put(pileBox, id, false)
	s.count(c.effect.counter)
	if s.rs.plants[id].Item {
		s.putUp(&c.effect, id)
	} else {
		s.perform(&c.effect, subject{})
	}
}

// putUp has an item auctioned as soon as the game comes to rest.
func (s *State) putUp(t *trigger, item PlantID) {
	s.giveItem(item, None)
	s.enqueue(t, question{about: subject{plant: item}})
}

// giveItem takes an item from wherever it is, and gives it to a seat or, for None, to the box.
func (s *State) giveItem(item PlantID, seat int) bool {
	c, to := s.rs.stackCard(item), s.rs.itemPile
	if seat == None {
		to = pileBox
	}
	s.lift(item)
	s.put(to, item, false)
	s.setCell(c.hostCell, 0)
	return s.setCell(c.ownerCell, seat+1)
}

// receive gives an item to a seat, and asks which plant it is for.
func (s *State) receive(t *trigger, item PlantID, seat int) bool {
	c := s.rs.stackCard(item)
	if c.attach != nil && seat != None {
		s.enqueue(t, question{choices: c.attach, must: true, about: subject{seat: seat}})
	}
	return s.giveItem(item, seat)
}

// followPlant gives the items on a plant to its new owner or, for None, to the box.
func (s *State) followPlant(plant PlantID, seat int) {
	for item := s.rs.stepCard + 1; item <= s.rs.lastCard; item++ {
		_, host := s.ItemOwner(item)
		switch {
		case host != plant:
		case seat == None:
			s.giveItem(item, None)
		default:
			s.setCell(s.rs.stackCard(item).ownerCell, seat+1)
		}
	}
}

// noLeader leads the auction of an item before the first bid.
const noLeader = maxSeats

// openItemAuction asks the first player in order who can bid on an item, and reports whether there is one.
func (s *State) openItemAuction(item PlantID) bool {
	c, first := s.rs.stackCard(item), s.playerAt(0)
	least := s.minBid(first, item, using)
	s.auction = auction{plant: item, bid: least - 1, leader: noLeader}
	for seat := range s.rs.players {
		hasHost := c.attach == nil || !c.hosts.and(setOf(s.Plants(seat))).empty()
		if hasHost && s.players[seat].money >= least && s.ban(setting.MayBid, subject{seat: seat, plant: item}, using) == nil {
			s.auction.bidders |= 1 << seat
		}
	}
	if s.auction.bidders != 0 {
		s.nextBidder(first - 1)
	}
	return s.auction.bidders != 0
}

// sellItem ends the auction of an item. If nobody has bid, it stays in the box.
func (s *State) sellItem() {
	a := &s.auction
	if a.leader != noLeader {
		c, price := s.rs.stackCard(a.plant), s.winningPrice()
		s.credit(a.leader, -price)
		s.receive(&c.effect, a.plant, a.leader)
		if s.witness != nil {
			s.witness(Notice{Kind: NoticeSale, Seat: a.leader, Plant: a.plant, Amount: price})
		}
		s.perform(&c.effect, subject{seat: a.leader}.worth(price))
	}
	s.answered()
}
