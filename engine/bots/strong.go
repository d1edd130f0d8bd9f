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
	w weights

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

func newStrong() *strong { return &strong{agenda: newAgenda(), w: tuned()} }

func (b *strong) Start(seed uint64) {
	b.random.Start(seed)
	b.dropPlan()
	b.survey.clear()
	b.outlook.phase, b.appraisal.phase, b.waited = engine.None, engine.None, 0
}

// attend turns the bot to a game, for the seat to move.
func (b *strong) attend(s *engine.State) {
	b.s, b.seat = s, s.Turn()
	b.survey.open(s, &b.rng)
}

func (b *strong) Move(s *engine.State) engine.Move {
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
	if b.planned == s.PhaseCount() {
		return b.follow()
	}
	b.adopt(s, s.BestRuns(b.seat, b.plan[:0]))
	if s.MustSupply() {
		return b.follow()
	}
	output := s.Supplied()
	for _, run := range b.plan {
		output += s.Ruleset().Plant(run.Plant).Output
	}
	kept := b.plan[:0]
	for _, run := range b.plan {
		without := output - s.Ruleset().Plant(run.Plant).Output
		if b.pay(output, s.Cities(b.seat))-b.pay(without, s.Cities(b.seat)) < percent(b.resaleValue(run.Tokens()), b.w.KeptFuel) {
			output = without
		} else {
			kept = append(kept, run)
		}
	}
	b.plan = kept
	return b.follow()
}

// pay returns the seat's income from some output and some cities.
func (b *strong) pay(output, cities int) int { return b.s.Income(min(output, cities)) }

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
