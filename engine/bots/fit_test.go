package bots_test

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
)

var fitGames = flag.Int("fit", 0, "fit the expert's judgement to this many games, and print it")

// sample is the start of a round. Each seat has its traits weighted for two stages, from the given one on.
type sample struct {
	stage, winner int
	seats         [][]float64
}

// TestFitJudgement finds the weights that best foretell the winners of games between
// strong bots. It is a multinomial logistic regression, solved by Newton's method.
func TestFitJudgement(t *testing.T) {
	if *fitGames == 0 {
		t.Skip("give -fit GAMES to fit the judgement")
	}
	const size, ridge = bots.Traits * bots.Stages, 20
	samples, weights := playSamples(t), mat.NewVecDense(size, nil)
	for range 6 {
		slope, curve, loss := mat.NewVecDense(size, nil), mat.NewDense(size, size, nil), 0.0
		for i := range size {
			slope.SetVec(i, -ridge*weights.AtVec(i))
			curve.Set(i, i, ridge)
		}
		for _, s := range samples {
			loss += s.accumulate(weights, slope, curve)
		}
		var step mat.VecDense
		require.NoError(t, step.SolveVec(curve, slope))
		weights.AddVec(weights, &step)
		t.Logf("log loss %.4f", loss/float64(len(samples)))
	}
	for trait := range bots.Traits {
		row := make([]int, bots.Stages)
		for stage := range row {
			row[stage] = int(math.Round(weights.AtVec(stage*bots.Traits+trait) * bots.Doubling / math.Ln2))
		}
		fmt.Printf("\t%s,\n", fmt.Sprintf("%#v", row)[len("[]int"):])
	}
}

func playSamples(t *testing.T) (samples []sample) {
	var rulesets []*engine.Ruleset
	for _, players := range []int{2, 3, 4, 4, 4, 5, 6} {
		rulesets = append(rulesets, everyMap(t, players)...)
	}
	seats, describe, s := newTable(t, bots.Strong, engine.MaxPlayers), bots.NewDescriber(), new(engine.State)
	for game := range *fitGames {
		first, round := len(samples), 1
		seats.play(t, s, rulesets[game%len(rulesets)], tuningSeeds+uint64(game), func(s *engine.State) bool {
			if s.Round() > round && !s.Over() {
				round, samples = s.Round(), append(samples, newSample(s, describe))
			}
			return !s.Over()
		})
		for i := first; i < len(samples); i++ {
			samples[i].winner = s.Winner()
		}
	}
	return samples
}

func newSample(s *engine.State, describe func(*engine.State, int) [bots.Traits]int) sample {
	stage, along := bots.StageOf(s)
	at := sample{stage: stage}
	for seat := range s.Ruleset().Players() {
		row := make([]float64, 2*bots.Traits)
		for trait, value := range describe(s, seat) {
			row[trait], row[bots.Traits+trait] = float64(value*(100-along))/100, float64(value*along)/100
		}
		at.seats = append(at.seats, row)
	}
	return at
}

// accumulate adds the sample's part of the first and second derivatives, and returns its loss.
func (s sample) accumulate(weights, slope *mat.VecDense, curve *mat.Dense) float64 {
	from, to := s.stage*bots.Traits, (s.stage+2)*bots.Traits
	scores := make([]float64, len(s.seats))
	for seat, row := range s.seats {
		scores[seat] = floats.Dot(row, weights.RawVector().Data[from:to])
	}
	floats.AddConst(-floats.LogSumExp(scores), scores)
	var mean, offset [2 * bots.Traits]float64
	for seat, row := range s.seats {
		floats.AddScaled(mean[:], math.Exp(scores[seat]), row)
	}
	floats.Add(slope.RawVector().Data[from:to], floats.SubTo(offset[:], s.seats[s.winner], mean[:]))
	for seat, row := range s.seats {
		share := math.Exp(scores[seat])
		for i, x := range floats.SubTo(offset[:], row, mean[:]) {
			floats.AddScaled(curve.RawRowView(from + i)[from:to], share*x, offset[:])
		}
	}
	return -scores[s.winner]
}
