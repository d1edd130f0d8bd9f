package difficulty

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit/grids"
)

// On grids this small, a thousand plays find every outcome that there is.
func TestProofAgreesWithManyPlays(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	rounds, proven := 3000, 0
	if testing.Short() {
		rounds = 400
	}
	for range rounds {
		l := grids.Random(rng, 6, 5, 2+rng.IntN(4))
		s, f := grids.Solve(t, l), newField(l)
		beaten := false
		for try := 0; try < 1000 && !beaten; try++ {
			for _, way := range ways {
				beaten = beaten || way.play(f, newHabit(try)) == s.Minimum
			}
		}
		require.Equal(t, !beaten, ProveHard(t.Context(), l, s), l.Rows())
		if !beaten {
			proven++
		}
	}
	assert.Greater(t, proven, rounds/200)
}
