package bots

import "github.com/gridwright/gridwright/engine"

// certain is a sure win.
const certain = 10_000

// The traits by which a seat's position is judged, at the start of a round.
const (
	traitMoney = iota
	traitCities
	traitCapacity
	traitUnsupplied
	traitKeepers
	traitWeakest
	traitIncome
	traitReach
	traitBillNow
	traitBillLater
	traitFuelHeld
	traitWorth
	traitHouses
	traitPaydays
	traitPlace
	traitSales
	traitCount
)

// stages is the number of points in a game, from its start to its end, that have weights of their own.
const stages = 4

// doubling is the score by which a seat must lead another to be twice as likely to win.
const doubling = 1 << 16

type traits [traitCount]int

// traits describes the position of a seat.
func (b *strong) traits(s *engine.State, seat int) (t traits) {
	const dearest = 70
	b.attend(s)
	b.seat, b.outlook.phase = seat, engine.None
	b.forecast()
	var p prospect
	own, limits, o := handOf(s, seat), s.Limits(), &b.outlook
	b.foresee(&p, own)
	full, money, cities := p.shifts[p.count-1], s.Money(seat), s.Cities(seat)
	t[traitMoney], t[traitCities] = min(money, 2*wealthy), cities
	t[traitCapacity], t[traitUnsupplied] = min(full.output, limits.End+1), max(0, cities-full.output)
	worst, owned := weakest(s, seat, engine.NoPlant)
	if owned >= limits.Plants && worst != engine.NoPlant {
		t[traitWeakest] = b.output(worst)
	}
	for _, id := range own.list() {
		t[traitKeepers] += max(0, b.output(id)+2-limits.End/max(1, limits.Plants))
	}
	for _, sh := range p.shifts[:p.count] {
		if sh.now <= money {
			houses, _ := o.houses[seat].afford(money-sh.now, sh.output-cities)
			t[traitReach] = max(t[traitReach], min(sh.output, cities+houses))
		}
	}
	t[traitIncome], t[traitWorth] = b.pay(full.output), p.worth
	t[traitBillNow], t[traitBillLater] = min(full.now, dearest), min(full.later, dearest)
	t[traitFuelHeld], t[traitSales] = b.resaleValue(s.Fuel(seat)), s.SaleValue(seat)
	t[traitHouses], t[traitPaydays] = o.houses[seat].weigh(3, usualHouses, 70)/whole, min(b.paydaysFor(seat), 15*whole)/10
	for place, other := range s.Order() {
		if other == seat {
			t[traitPlace] = 12 * place / max(1, len(s.Order())-1)
		}
	}
	return t
}

// stageOf returns the last stage that a game has passed, and the percentage of the way to the next.
func stageOf(s *engine.State) (stage, along int) {
	way := clamp(whole*(stages-1)*s.MostCities()/max(1, s.Limits().End-1), 0, whole*(stages-1)-1)
	return way / whole, way % whole
}

// judge returns the seat's chance to win the trial, from the start of a round.
func (b *expert) judge() int {
	const workOfASeat = 6
	s := &b.trial
	stage, along := stageOf(s)
	var scores [engine.MaxPlayers]int
	for seat := range s.Ruleset().Players() {
		for trait, value := range b.table[seat].traits(s, seat) {
			w := &judgement[trait]
			scores[seat] += value * (w[stage] + percent(w[stage+1]-w[stage], along))
		}
		b.work -= workOfASeat
	}
	return chance(scores[:s.Ruleset().Players()], b.seat)
}

// chance turns scores into one seat's chance to win.
func chance(scores []int, seat int) int {
	const mostDoublings = 12
	sum := 0
	for _, score := range scores {
		// 2 to the power of the lead, in 4096ths, on straight lines between whole powers.
		lead := clamp(score-scores[seat], -mostDoublings*doubling, mostDoublings*doubling) + mostDoublings*doubling
		sum += int(int64(doubling+lead%doubling) << (lead / doubling) / doubling)
	}
	return certain << mostDoublings / sum
}

// outcome returns what the end of a game is worth to a seat. The margin counts a little,
// so that the seat plays on sensibly when it is sure to win or to lose.
func outcome(s *engine.State, seat int) int {
	const marginShare, cityMoney = 15, 100
	var scores [engine.MaxPlayers]int
	for other := range s.Ruleset().Players() {
		scores[other] = s.Score(other)*doubling + min(s.Money(other), cityMoney)*doubling/cityMoney
	}
	worth := percent(chance(scores[:s.Ruleset().Players()], seat), marginShare)
	if s.Winner() == seat {
		worth += percent(certain, whole-marginShare)
	}
	return worth
}
