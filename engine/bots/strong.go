package bots

import (
	"math/bits"

	"github.com/gridwright/gridwright/engine"
)

// strong forecasts the length of the game and the price of fuel and houses, and
// puts a value in Elektro on each choice. It reads a game through the engine's
// queries alone, none of which shows a hidden card. It counts in whole numbers,
// so that it plays alike on every processor.
type strong struct {
	random
	agenda
	extras extras
	w      weights

	// s and seat are the game and the seat of the move being worked out.
	s    *engine.State
	seat int

	survey    survey
	openings  openings
	outlook   outlook
	appraisal appraisal
	// candidates is room for the sites that are being compared.
	candidates []int
	// zeal is the Elektro that it adds to the worth of each city that it has fuel for. Only the expert sets it.
	zeal int
	// waited counts the rounds in which it could have ended the game, and did not.
	waited int
}

func newStrong() *strong { return &strong{agenda: newAgenda(), extras: newExtras(), w: tuned()} }

func (b *strong) Start(seed uint64) {
	b.random.Start(seed)
	b.extras.start(seed)
	b.survey.clear()
	b.waited = 0
	b.rethink()
}

func (b *strong) rethink() {
	b.dropPlan()
	b.outlook.phase, b.appraisal.phase = engine.None, engine.None
}

// attend turns the bot to a game, for the seat to move.
func (b *strong) attend(s *engine.State) {
	b.s, b.seat = s, s.Turn()
	b.survey.open(s, &b.rng)
}

func (b *strong) Move(s *engine.State) engine.Move {
	if hasExtras(s) {
		return b.extras.move(s, b)
	}
	return b.ordinary(s)
}

func (b *strong) ordinary(s *engine.State) engine.Move {
	b.attend(s)
	switch s.Decision() {
	case engine.DecideOffer:
		return b.offer()
	case engine.DecideBid:
		return b.bid()
	case engine.DecideScrap:
		return b.scrap()
	case engine.DecideFuel:
		return b.buy()
	case engine.DecideBuild:
		return b.build()
	case engine.DecideSell:
		return orPass(s, engine.Sell())
	case engine.DecideRun:
		return b.run()
	case engine.DecideMark:
		return b.firstCity(engine.Mark)
	default:
		return b.random.Move(s)
	}
}

// run supplies all that it can, but for plants whose fuel is worth more than they would earn.
func (b *strong) run() engine.Move {
	s := b.s
	if b.planned == s.PhaseCount() && (s.Steady() || !b.stale(s)) {
		return b.follow()
	}
	b.adopt(s, s.BestRuns(b.seat, b.plan[:0]))
	if s.MustSupply() {
		return b.follow()
	}
	output := s.Supplied()
	for _, run := range b.plan {
		output += b.output(run.Plant)
	}
	kept := b.plan[:0]
	for _, run := range b.plan {
		without := output - b.output(run.Plant)
		if b.pay(output)-b.pay(without) < percent(b.resaleValue(run.Tokens()), b.w.KeptFuel) {
			output = without
		} else {
			kept = append(kept, run)
		}
	}
	b.plan = kept
	return b.follow()
}

// pay returns the seat's income from some output.
func (b *strong) pay(output int) int { return b.s.IncomeFor(b.seat, b.s.Supplies(b.seat, output)) }

// output and need are the seat's own figures, which a map's modifiers may change.
func (b *strong) output(id engine.PlantID) int { return outputOf(b.s, b.seat, id) }
func (b *strong) need(id engine.PlantID) int   { return b.s.NeedOf(b.seat, id) }

// income returns the seat's pay for supplying some cities, as the outlook has it.
func (b *strong) income(cities int) int {
	return b.outlook.income[min(cities, len(b.outlook.income)-1)]
}

// resaleValue returns what it would cost to buy some tokens again.
func (b *strong) resaleValue(tokens engine.Tokens) int {
	value := 0
	for fuel, n := range tokens[:b.s.Ruleset().Fuels()] {
		if n > 0 {
			value += int(n) * orSoldOut(b.s.CheapestPrice(b.seat, fuel))
		}
	}
	return value
}

// whole is 100%. Amounts that need fractions, such as rounds, are kept in hundredths.
const whole = 100

func percent(n, share int) int { return n * share / whole }

func clamp(n, least, most int) int { return max(least, min(n, most)) }

// first returns the lowest member of a set of bits.
func first(set uint8) int { return bits.TrailingZeros8(set) }

func single(set uint8) bool { return set != 0 && set&(set-1) == 0 }

func count(set uint8) int { return bits.OnesCount8(set) }
