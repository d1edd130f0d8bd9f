package robots

import (
	"math"

	"github.com/gridwright/gridwright/engine"
)

// company is the others at the table, as a bit for each seat.
type company struct {
	// people are the players who are no robots. They make the choices that tiles
	// leave to them: the careless ones at random, the rest to the robot's harm.
	people, careless uint8
}

// robot is a bot that follows a program.
type robot struct {
	program
	company
	rng engine.Rand
	// phase numbers the phase that the fields below were worked out in.
	phase int
	// auctioned is the plant last considered, and limit the most that it bids for it.
	auctioned engine.PlantID
	limit     int
	// filling has a bit for each fuel that it fills up on, or is unsettled.
	filling int
	plan    []engine.Move
	next    int

	moves  []engine.Move
	plants []engine.PlantID
	cities []int
	scores []int
	seen   []bool
}

const unsettled = -1

func (r *robot) Start(seed uint64) { r.rng, r.phase = engine.Rand(seed), engine.None }

func (r *robot) Move(s *engine.State) engine.Move {
	// The tiles say nothing of a map's own items and questions, so a robot declines them where it may.
	forItem := s.Decision() == engine.DecideBid && s.Ruleset().Plant(s.Auction().Plant).Item
	if forItem || s.Decision() == engine.DecideChoice {
		r.moves = s.LegalMoves(r.moves[:0])
		return r.moves[len(r.moves)-1]
	}
	fresh := r.phase != s.PhaseCount()
	if fresh {
		r.phase, r.auctioned, r.filling = s.PhaseCount(), engine.NoPlant, unsettled
	}
	switch s.Decision() {
	case engine.DecideOffer:
		return r.offer(s)
	case engine.DecideBid:
		return r.bid(s)
	case engine.DecideScrap:
		return r.scrap(s)
	case engine.DecideFuel:
		return r.buy(s)
	case engine.DecideBuild:
		return r.buildHouse(s)
	case engine.DecideMark:
		return r.mark(s)
	case engine.DecideRun:
		if fresh {
			r.plan, r.next = s.BestRuns(s.Turn(), r.plan[:0]), 0
		}
		if r.next < len(r.plan) && !s.Legal(r.plan[r.next]) || r.next == len(r.plan) && !s.Legal(engine.Pass()) {
			r.plan, r.next = s.BestRuns(s.Turn(), r.plan[:0]), 0 // a rule has changed its plants or its fuel
		}
		return r.followPlan()
	case engine.DecideSell:
		if s.Legal(engine.Sell()) {
			return engine.Sell()
		}
		return engine.Pass()
	default:
		r.moves = s.LegalMoves(r.moves[:0])
		return r.drawMove()
	}
}

func (r *robot) followPlan() engine.Move {
	if r.next == len(r.plan) {
		return engine.Pass()
	}
	r.next++
	return r.plan[r.next-1]
}

// drawMove draws one of r.moves, or passes if there is none.
func (r *robot) drawMove() engine.Move {
	if len(r.moves) == 0 {
		return engine.Pass()
	}
	return r.moves[r.rng.IntN(len(r.moves))]
}

// drawBest returns the option with the highest score, drawn among equals.
func drawBest[T any](rng *engine.Rand, options []T, score func(T) int) (best T) {
	highest, equals := math.MinInt, 0
	for _, option := range options {
		n := score(option)
		if n > highest {
			highest, equals = n, 0
		}
		if n == highest {
			equals++
			if rng.IntN(equals) == 0 {
				best = option
			}
		}
	}
	return best
}

// eachPerson yields the players who are no robots, in player order.
func (c company) eachPerson(s *engine.State) func(func(int) bool) {
	return func(yield func(int) bool) {
		for _, seat := range s.Order() {
			if c.people&(1<<seat) != 0 && !yield(seat) {
				return
			}
		}
	}
}

// firstAndLast returns whom a tile means by the first and the last player.
func (c company) firstAndLast(s *engine.State) (first, last int) {
	first = engine.None
	for seat := range c.eachPerson(s) {
		last = seat
		if first == engine.None {
			first = seat
		}
	}
	return first, last
}

// spite returns the option that a person picks for the robot, given how much each would hurt it.
func spite[T any](r *robot, person int, options []T, harm func(T) int) T {
	if r.careless&(1<<person) != 0 {
		return options[r.rng.IntN(len(options))]
	}
	return drawBest(&r.rng, options, harm)
}
