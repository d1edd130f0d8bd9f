package engine

import (
	"math/bits"
	"slices"

	"github.com/gridwright/gridwright/internal/setting"
)

// auction is the sale of one plant.
type auction struct {
	plant       PlantID
	bid, leader int
	// next is the least that the seat which is asked may bid.
	next int
	// paid is what the winner has paid, and outbid the last seat to have lost the lead, or None.
	paid, outbid int
	// bidders has a bit for each seat that is still in, the leader's included.
	bidders uint8
	// claiming is set while an unopposed seat is asked whether it wants the plant.
	claiming bool
}

// Auction is the sale of a plant or an item that is going on during [DecideBid] and [DecideScrap].
type Auction struct {
	Plant PlantID
	// Bidders has the bit 1<<seat set for each seat that is still in.
	Bidders uint8
	// Bid is the highest bid, by Leader. Before the first bid for an item it is 1 below the minimum, and Leader is [None].
	Bid, Leader int
}

// Auction returns the sale that is going on.
func (s *State) Auction() Auction {
	a := &s.auction
	if a.leader == noLeader {
		return Auction{a.plant, a.bidders, a.bid, None}
	}
	return Auction{a.plant, a.bidders, a.bid, a.leader}
}

// NextBid returns the least that the seat to move may bid in [DecideBid].
func (s *State) NextBid() int { return s.auction.next }

// raiseFor returns the least by which a seat must raise the bid.
func (s *State) raiseFor(seat int) int {
	if s.auction.leader == noLeader {
		return 1
	}
	return s.applyModifiers(setting.ModRaise, 1, subject{seat: seat, plant: s.auction.plant}, noting)
}

// MinBid returns the least that the seat to move can offer a plant for; see [State.MinBidFor].
func (s *State) MinBid(plant PlantID) int {
	if plant < s.plainBidsFrom {
		return s.specialBid(plant)
	}
	return s.rs.plants[plant].Number
}

// findPlainBids notes the lowest card from which on the minimum bid is the printed number.
func (s *State) findPlainBids() {
	s.plainBidsFrom = s.discount + 1 // NoPlant wraps round to the first card
	if s.modified.has(setting.ModMinBid) {
		s.plainBidsFrom = NoPlant
	}
}

// specialBid is kept apart so that [State.MinBid] is small enough to be inlined.
//
//go:noinline
func (s *State) specialBid(plant PlantID) int { return s.minBid(max(s.turn, 0), plant, asking) }

// mostMines leaves room in a hand for the most plants, and one just bought.
const mostMines = maxHeld - MaxKept - 1

// MayOwn reports whether the rules let a seat bid on a plant, money aside.
func (s *State) MayOwn(seat int, plant PlantID) bool {
	if s.modified&biddingFigures != 0 && s.isBarredFrom(seat, plant, asking) {
		return false
	}
	return s.players[seat].mines < mostMines || !s.rs.plants[plant].Mine
}

// isBarredFrom reports whether a modifier keeps a seat from a plant, or from buying any.
func (s *State) isBarredFrom(seat int, plant PlantID, use usage) bool {
	about := subject{seat: seat, plant: plant}
	if s.ban(setting.MayBid, about, use) != nil {
		return true
	}
	return seat < s.rs.players && s.modify(setting.ModPurchases, 1, about, use) == 0
}

// noteBarredBidders counts the modifiers that keep a player who has not finished the phase from a plant.
func (s *State) noteBarredBidders(plant PlantID) {
	for seat := 0; seat < s.rs.players && s.modified&biddingFigures != 0; seat++ {
		if !s.Done(seat) {
			s.isBarredFrom(seat, plant, noting)
		}
	}
}

func (s *State) openAuctionPhase() {
	if current := s.Current(); s.set.discount && len(current) > 0 {
		s.discount = current[0]
		s.findPlainBids()
	}
	if !s.modified.has(setting.MayBid) {
		return
	}
	for _, plant := range s.Current() {
		for seat := range s.rs.players {
			s.ban(setting.MayBid, subject{seat: seat, plant: plant}, using)
		}
	}
}

// rivals returns the other players who have not finished the phase, as bits.
func (s *State) rivals(seat int) uint8 { return (1<<s.rs.players - 1) &^ s.done &^ (1 << seat) }

func (s *State) checkOffer(plant PlantID, bid int) refusal {
	switch {
	case !slices.Contains(s.Current(), plant):
		return notOnOffer
	case !s.MayOwn(s.turn, plant):
		return barredPlant
	case bid < s.MinBid(plant):
		return bidTooLow
	case bid > s.players[s.turn].money:
		return tooDear
	case bid > s.MinBid(plant) && s.rivals(s.turn) == 0:
		return onlyMinimum
	}
	return allowed
}

// mustOffer reports whether the seat to move has yet to buy its plant of round 1, and can.
func (s *State) mustOffer() bool {
	if s.round > 1 || s.players[s.turn].held > 0 {
		return false
	}
	for _, plant := range s.Current() {
		if s.checkOffer(plant, s.MinBid(plant)) == allowed {
			return true
		}
	}
	return false
}

func (s *State) offer(plant PlantID, bid int) {
	seat := s.turn
	if s.modified.has(setting.ModMinBid) {
		s.minBid(seat, plant, using)
	}
	if s.hears(onOffered) {
		s.happen(onOffered, subject{seat: seat, plant: plant}.worth(bid))
		if s.over || !s.inMarket.has(plant) {
			s.passOn()
			return
		}
	}
	s.noteBarredBidders(plant)
	s.auction = auction{plant: plant, bid: bid, leader: seat, bidders: 1 << seat, outbid: None}
	for rivals := s.rivals(seat); rivals != 0 && !s.players[seat].Unopposed; rivals &= rivals - 1 {
		if rival := bits.TrailingZeros8(rivals); s.MayOwn(rival, plant) {
			s.auction.bidders |= 1 << rival
		}
	}
	s.nextBidder(seat)
}

// nextBidder asks the next player after a seat who can raise, or sells the plant.
func (s *State) nextBidder(seat int) {
	a := &s.auction
	a.claiming = false
	others := a.bidders &^ (1 << a.leader)
	for rest := others & s.unopposed; rest != 0 && !s.rs.plants[a.plant].Item; rest &= rest - 1 {
		rival := bits.TrailingZeros8(rest)
		a.next = s.MinBidFor(rival, a.plant)
		if s.players[rival].money >= a.next {
			a.claiming = true
			s.ask(rival, DecideBid)
			return
		}
	}
	for others != 0 {
		// The seats after this one come first.
		if later := others &^ (2<<(seat&7) - 1); later != 0 {
			seat = bits.TrailingZeros8(later)
		} else {
			seat = bits.TrailingZeros8(others)
		}
		a.next = a.bid + 1
		if s.modified.has(setting.ModRaise) {
			a.next = a.bid + s.raiseFor(seat)
		}
		if s.players[seat].money >= a.next {
			s.ask(seat, DecideBid)
			return
		}
		others, a.bidders = others&^(1<<seat), a.bidders&^(1<<seat)
	}
	s.sellPlant()
}

func (s *State) checkBid(bid int) refusal {
	switch next := s.NextBid(); {
	case bid < next:
		return bidTooLow
	case bid > s.players[s.turn].money:
		return tooDear
	case bid > next && s.auction.claiming:
		return onlyMinimum
	}
	return allowed
}

func (s *State) bid(amount int) {
	a := &s.auction
	a.bid, a.leader, a.outbid = amount, s.turn, a.leader
	if a.claiming {
		a.bidders = 1 << s.turn
	}
	s.nextBidder(s.turn)
}

func (s *State) dropOut() {
	s.auction.bidders &^= 1 << s.turn
	if s.auction.claiming {
		s.nextBidder(s.auction.leader)
	} else {
		s.nextBidder(s.turn)
	}
}

// winningPrice returns what the leader of the auction pays.
func (s *State) winningPrice() int {
	a := &s.auction
	p, price := &s.players[a.leader], a.bid
	if p.HalfBid {
		price = (price + 1) / 2
	}
	return min(s.modify(setting.ModPlantPrice, price, subject{seat: a.leader, plant: a.plant}, using), p.money)
}

func (s *State) sellPlant() {
	a := &s.auction
	if s.rs.plants[a.plant].Item {
		s.sellItem()
		return
	}
	p := &s.players[a.leader]
	a.paid = s.winningPrice()
	s.credit(a.leader, -a.paid)
	s.plantsSold++
	if s.set.also != nil && slices.Index(s.Market(), a.plant) >= s.figure(setting.Current) {
		s.count(s.rs.counters.also)
	}
	if a.plant == s.discount && s.flag(setting.ExtraBuy) {
		s.countUse(setting.ExtraBuy)
	} else {
		p.purchases++
		if !s.buysOn(a.leader) {
			s.done |= 1 << a.leader
		}
	}
	s.take(pileMarket, a.plant)
	s.gain(p, a.plant)
	if s.witness != nil {
		s.witness(Notice{Kind: NoticeSale, Seat: a.leader, Plant: a.plant, Amount: a.paid})
	}
	s.completePurchase()
}

// buysOn reports whether a seat that has bought a plant may buy another.
func (s *State) buysOn(seat int) bool {
	return int(s.players[seat].purchases) < s.modify(setting.ModPurchases, 1, subject{seat: seat}, using)
}

// completePurchase has the buyer scrap plants down to the limit, then moves on.
func (s *State) completePurchase() {
	buyer := s.auction.leader
	s.catchUp()
	limit := s.plantLimit(buyer, using)
	p := &s.players[buyer]
	if p.held-p.mines > limit {
		s.ask(buyer, DecideScrap)
		return
	}
	sale := subject{seat: s.auction.outbid, plant: s.auction.plant}
	s.happen(onBought, sale.as(buyer).worth(s.auction.paid))
	s.endAuctionTurn(buyer)
}

func (s *State) optOut() {
	seat := s.turn
	if s.modified&biddingFigures != 0 {
		for _, plant := range s.Current() {
			s.noteBarredBidders(plant)
		}
	}
	s.done |= 1 << seat
	s.happen(onPassed, subject{seat: seat})
	s.endAuctionTurn(seat)
}

func (s *State) endAuctionTurn(seat int) {
	s.happen(onAuctionTurnEnd, subject{seat: seat})
	if s.Done(seat) {
		s.endTurn(seat)
	} else {
		s.passOn()
	}
}

func (s *State) gain(p *player, plant PlantID) {
	p.held++
	insertCard(p.hand(), plant)
	if s.rs.plants[plant].Mine {
		p.mines++
	}
	s.touch(changePlants, int(p.seat))
	s.measureHand(p)
}

// discard boxes a plant, which is no mine, of a seat.
func (s *State) discard(p *player, plant PlantID) {
	p.held = removeCard(p.hand(), plant)
	s.put(pileBox, plant, false)
	s.followPlant(plant, None)
	s.touch(changePlants, int(p.seat))
	s.measureHand(p)
}

func (s *State) scrappable(plant PlantID) bool {
	return plant != s.auction.plant && slices.Contains(s.Plants(s.turn), plant) && !s.rs.plants[plant].Mine
}

func (s *State) checkScrap(plant PlantID, returned Tokens) refusal {
	if !s.scrappable(plant) {
		return notScrappable
	}
	p := &s.players[s.turn]
	kept, ok := p.fuel.minus(returned)
	var t tank
	t.measure(s, p, plant)
	switch {
	case !ok:
		return fuelNotHeld
	case t.surplus(&kept).Sum() > 0:
		return fuelDoesNotFit
	case kept != p.fuel && returned.Sum() > t.surplus(&p.fuel).Sum():
		return fuelStillFits
	}
	return allowed
}

// Surplus returns the fuel that a seat would have to return if it scrapped a plant
// now. Where hybrids leave a choice, it keeps the fuels that come first.
func (s *State) Surplus(seat int, plant PlantID) Tokens {
	p := &s.players[seat]
	var t tank
	t.measure(s, p, plant)
	return t.surplus(&p.fuel)
}

func (s *State) scrap(plant PlantID, returned Tokens) {
	p := &s.players[s.turn]
	s.discard(p, plant)
	s.returnFuel(p, returned)
	s.tell(onScrapped, subject{seat: s.turn, plant: plant})
	s.completePurchase()
}
