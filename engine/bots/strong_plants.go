package bots

import (
	"slices"

	"github.com/gridwright/gridwright/engine"
)

// appraisal holds the prospects of the plants on the market, for as long as that stays as it is.
type appraisal struct {
	market []engine.PlantID
	// with is the best hand that each plant gives, and without the value of buying none.
	with    []prospect
	without int
}

// appraise brings the appraisal up to date.
func (b *strong) appraise() {
	s, a := b.s, &b.appraisal
	// One plant of the future market counts, since it is the next to come on offer.
	market := s.Market()[:min(len(s.Market()), len(s.Current())+1)]
	if b.outlook.phase == s.PhaseCount() && slices.Equal(market, a.market) {
		return
	}
	b.forecast()
	own := handOf(s, b.seat)
	kept := b.prospectOf(own)
	a.market, a.with, a.without = append(a.market[:0], market...), a.with[:0], b.value(&kept, s.Money(b.seat))
	for _, id := range market {
		p := kept
		switch plant := s.Ruleset().Plant(id); {
		case id == s.Ruleset().StepCard():
		case plant.Mine:
			p.worth += percent(percent(plant.Output*s.SalePrice(id), b.w.Mine), min(b.outlook.paydays, farthest*whole))
		case own.size < s.Limits().Plants:
			p = b.prospectOf(own.with(id))
		default:
			_, p = b.bestScrap(own.with(id), id, s.Money(b.seat)-s.MinBid(id))
		}
		a.with = append(a.with, p)
	}
}

// bestScrap returns the plant of a hand, other than spared, that is missed least, and the prospect of the rest.
func (b *strong) bestScrap(h hand, spared engine.PlantID, money int) (worst engine.PlantID, rest prospect) {
	worst = engine.NoPlant
	most := 0
	for place, id := range h.list() {
		if id == spared {
			continue
		}
		p := b.prospectOf(h.without(place))
		if value := b.value(&p, money); worst == engine.NoPlant || value > most {
			worst, rest, most = id, p, value
		}
	}
	return worst, rest
}

// gain returns what the seat gains by winning the plant at a place in the market with a bid.
func (b *strong) gain(place, bid int) int {
	s, a := b.s, &b.appraisal
	if bid > s.Money(b.seat) || a.market[place] == s.Ruleset().StepCard() || !s.MayOwn(b.seat, a.market[place]) {
		return -noWay
	}
	return b.value(&a.with[place], s.Money(b.seat)-bid) - a.without
}

func (b *strong) offer() engine.Move {
	s := b.s
	b.appraise()
	best, most := engine.Pass(), 0
	if !s.Legal(best) || s.Capacity(b.seat) == 0 {
		most = -noWay
	}
	for place, id := range s.Current() {
		gain := b.gain(place, s.MinBid(id))
		if s.ExtraBuy(id) && gain > 0 {
			gain += noWay // it does not use up the turn
		}
		if gain > most {
			best, most = engine.Offer(id, s.MinBid(id)), gain
		}
	}
	return best
}

// bid raises while the plant gains more than what is likely to be left for a player who passes.
func (b *strong) bid() engine.Move {
	s, sale := b.s, b.s.Auction()
	b.appraise()
	gain, otherwise := -noWay, 0
	for place, id := range b.appraisal.market {
		switch {
		case id == sale.Plant:
			gain = b.gain(place, s.NextBid())
		case place < len(s.Current()):
			otherwise = max(otherwise, percent(b.gain(place, s.MinBid(id)), b.w.OtherPlant))
		default:
			otherwise = max(otherwise, percent(b.gain(place, s.MinBid(id)), b.w.NextPlant))
		}
	}
	premium := s.NextBid() - s.Ruleset().Plant(sale.Plant).Number
	if gain+b.spite(sale.Leader, sale.Plant) <= otherwise+b.w.Wait+percent(premium, b.w.Thrift) {
		return engine.Pass()
	}
	return orPass(s, engine.Bid(s.NextBid()))
}

// spite returns what it is worth to make a rival pay more for a plant, or go without.
func (b *strong) spite(rival int, id engine.PlantID) int {
	s := b.s
	gain := s.Ruleset().Plant(id).Output
	if worst, owned := weakest(s, rival, engine.NoPlant); owned >= s.Limits().Plants && worst != engine.NoPlant {
		gain -= s.Ruleset().Plant(worst).Output
	}
	if s.Cities(rival) >= s.MostCities() {
		return percent(gain, b.w.Spite+percent(b.w.LastSpite, b.outlook.last))
	}
	return percent(gain, b.w.Spite)
}

func (b *strong) scrap() engine.Move {
	s := b.s
	b.forecast()
	if worst, _ := b.bestScrap(handOf(s, b.seat), s.Auction().Plant, s.Money(b.seat)); worst != engine.NoPlant {
		if move := engine.Scrap(worst, s.Surplus(b.seat, worst)); s.Legal(move) {
			return move
		}
	}
	return b.random.Move(s)
}
