package bots

import "github.com/gridwright/gridwright/engine"

// Weights and the functions below open the strong bot to the tuner.
type Weights = weights

func Tuned() Weights { return tuned() }

func NewStrong() (Bot, *Weights) {
	b := newStrong()
	return b, &b.w
}

// NewExpert returns an expert that may play some number of moves ahead in a game.
func NewExpert(work int) Bot { return newExpert(work) }

// The names below open the expert's judgement to the test that fits it.
const Traits, Stages, Doubling = traitCount, stages, doubling

var StageOf = stageOf

func NewDescriber() func(s *engine.State, seat int) [Traits]int {
	b := newStrong()
	return func(s *engine.State, seat int) [Traits]int {
		b.Start(1)
		return b.traits(s, seat)
	}
}
