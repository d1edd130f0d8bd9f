package bots

import (
	"slices"

	"github.com/gridwright/gridwright/engine"
)

// scrapRange is how many cities more than the weakest a plant may supply, and still be scrapped for its dear fuel.
const scrapRange = 1

// appraisal holds the prospects of the plants that have been looked at in an auction phase.
type appraisal struct {
	// phase, money and owned are the phase's number and what the seat had. It holds until one of them changes.
	phase, money int
	owned        hand
	// kept is the prospect of buying nothing, and without its value.
	kept    prospect
	without int
	// with is the best hand that each of the plants gives.
	plants []engine.PlantID
	with   []prospect
	// otherwise is what the seat expects to gain if it leaves the auction of sale.
	sale      engine.PlantID
	otherwise int
}

// appraise brings the appraisal up to date.
func (b *strong) appraise() {
	s, a := b.s, &b.appraisal
	b.forecast()
	own := handOf(s, b.seat)
	if a.phase != s.PhaseCount() || a.money != s.Money(b.seat) || a.owned != own {
		a.phase, a.money, a.owned = s.PhaseCount(), s.Money(b.seat), own
		a.plants, a.with = a.plants[:0], a.with[:0]
		b.foresee(&a.kept, own)
	}
	a.without, a.sale = b.value(&a.kept, a.money), engine.NoPlant
}

// prospectWith returns the best hand that a plant gives. Its count is 0 if the plant is weaker than any that it could replace.
func (b *strong) prospectWith(id engine.PlantID) *prospect {
	s, a := b.s, &b.appraisal
	known := slices.Index(a.plants, id)
	if known >= 0 {
		return &a.with[known]
	}
	a.plants, a.with = append(a.plants, id), append(a.with, a.kept)
	p := &a.with[len(a.with)-1]
	switch plant := s.Ruleset().Plant(id); {
	case plant.Mine:
		p.worth += percent(percent(plant.Output*s.SalePrice(id), b.w.Mine), min(b.outlook.paydays, farthest*whole))
	case a.owned.size < s.PlantLimit(b.seat):
		b.foresee(p, a.owned.with(id))
	default:
		b.bestScrap(p, a.owned.with(id), id, a.money-s.MinBid(id))
	}
	return p
}

// bestScrap returns the plant of a hand that is missed least once another is bought, and makes rest the
// prospect of the others. It gives up none that supplies more than the new one, or far more than the weakest.
func (b *strong) bestScrap(rest *prospect, h hand, bought engine.PlantID, money int) engine.PlantID {
	worst, most := engine.NoPlant, 0
	limit := b.output(bought)
	for _, id := range h.list() {
		limit = min(limit, b.output(id)+scrapRange)
	}
	rest.count = 0
	var p prospect
	for place, id := range h.list() {
		if id == bought || b.output(id) > limit {
			continue
		}
		b.foresee(&p, h.without(place))
		if value := b.value(&p, money); worst == engine.NoPlant || value > most {
			worst, *rest, most = id, p, value
		}
	}
	return worst
}

// gain returns what the seat gains by winning a plant with a bid.
func (b *strong) gain(id engine.PlantID, bid int) int {
	s := b.s
	if bid > s.Money(b.seat) || id == s.Ruleset().StepCard() || !s.MayOwn(b.seat, id) {
		return -noWay
	}
	p := b.prospectWith(id)
	if p.count == 0 {
		return -noWay
	}
	return b.value(p, s.Money(b.seat)-bid) - b.appraisal.without
}

func (b *strong) offer() engine.Move {
	s := b.s
	b.appraise()
	best, most := engine.Pass(), 0
	if !s.Legal(best) || s.Capacity(b.seat) == 0 {
		most = -noWay
	}
	for _, id := range s.Current() {
		gain := b.gain(id, s.MinBid(id))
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
	a := &b.appraisal
	if a.phase != s.PhaseCount() || a.sale != sale.Plant {
		b.appraise()
		a.sale, a.otherwise = sale.Plant, b.bestOther(sale.Plant)
	}
	premium := s.NextBid() - s.Ruleset().Plant(sale.Plant).Number
	gain := b.gain(sale.Plant, s.NextBid()) + b.spite(sale.Leader, sale.Plant)
	if gain <= a.otherwise+b.w.Wait+percent(premium, b.w.Thrift) {
		return engine.Pass()
	}
	return orPass(s, engine.Bid(s.NextBid()))
}

// bestOther returns what the seat is likely to gain from some other plant than the one on sale.
func (b *strong) bestOther(sale engine.PlantID) (most int) {
	s := b.s
	current := len(s.Current())
	// One plant of the future market counts, since it is the next to come on offer.
	for place, id := range s.Market()[:min(len(s.Market()), current+1)] {
		share := b.w.OtherPlant
		if place == current {
			share = b.w.NextPlant
		}
		if id != sale {
			most = max(most, percent(b.gain(id, s.MinBid(id)), share))
		}
	}
	return most
}

// spite returns what it is worth to make a rival pay more for a plant, or go without.
func (b *strong) spite(rival int, id engine.PlantID) int {
	s := b.s
	gain := outputOf(s, rival, id)
	worst, owned := weakest(s, rival, engine.NoPlant)
	if owned >= s.PlantLimit(rival) && worst != engine.NoPlant {
		gain -= outputOf(s, rival, worst)
	}
	if s.Cities(rival) >= s.MostCities() {
		return percent(gain, b.w.Spite+percent(b.w.LastSpite, b.outlook.last))
	}
	return percent(gain, b.w.Spite)
}

func (b *strong) scrap() engine.Move {
	s := b.s
	b.forecast()
	var rest prospect
	worst := b.bestScrap(&rest, handOf(s, b.seat), s.Auction().Plant, s.Money(b.seat))
	if worst == engine.NoPlant {
		worst, _ = weakest(s, b.seat, s.Auction().Plant)
	}
	if move := engine.Scrap(worst, s.Surplus(b.seat, worst)); s.Legal(move) {
		return move
	}
	return b.random.Move(s)
}
