package puzzle_test

import (
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine/puzzle"
	"github.com/gridwright/gridwright/internal/testkit/grids"
	"github.com/gridwright/gridwright/levels"
)

func at(row, col int) levels.Cell { return levels.Cell{Row: row, Col: col} }

func Example() {
	level, err := levels.New("brook", []string{"P.~B"})
	if err != nil {
		log.Fatal(err)
	}
	game := puzzle.New(level, 3)
	fmt.Println(game.Tap(levels.Cell{Col: 2}))
	fmt.Println(game.Tap(levels.Cell{Col: 1}), game.Tap(levels.Cell{Col: 2}), game.Used(), game.Cleared())
	fmt.Println(game.Tap(levels.Cell{Col: 1}), game.Used(), game.Cleared())
	// Output:
	// a wire must touch the live network
	// <nil> <nil> 3 true
	// <nil> 2 false
}

func TestRefusals(t *testing.T) {
	g := puzzle.New(grids.New(t, "P.~B", "#..."), 2)
	require.NoError(t, g.Tap(at(0, 1)))
	for c, want := range map[levels.Cell]error{
		at(1, 0): puzzle.ErrBlocked, at(-1, 0): puzzle.ErrBlocked, at(0, 0): puzzle.ErrConducts, at(0, 3): puzzle.ErrConducts,
		at(0, 2): puzzle.ErrOverBudget,
		at(1, 2): puzzle.ErrNotBeside, // only diagonal
		at(1, 3): puzzle.ErrNotBeside, // beside a dark building
	} {
		assert.ErrorIs(t, g.Tap(c), want, c)
	}
	assert.Equal(t, []levels.Cell{at(0, 1)}, g.Wires())
	assert.Equal(t, []int{1, 2}, []int{g.Used(), g.Budget()})
}

func TestBuildingsConduct(t *testing.T) {
	g := puzzle.New(grids.New(t, "PB.BB"), 1)
	assert.Equal(t, 1, g.Powered())
	require.NoError(t, g.Tap(at(0, 2)))
	assert.True(t, g.Cleared())
}

// liveCells is the slowest flood fill that is plainly right.
func liveCells(l *levels.Level, wires []levels.Cell) []levels.Cell {
	live := []levels.Cell{l.Plant}
	for grew := true; grew; {
		grew = false
		for _, c := range slices.Concat(wires, l.Buildings) {
			around := c.Neighbors()
			if !slices.Contains(live, c) && slices.ContainsFunc(around[:], func(n levels.Cell) bool { return slices.Contains(live, n) }) {
				live, grew = append(live, c), true
			}
		}
	}
	return live
}

func TestRandomPlay(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for round := range 40 {
		l := grids.Random(rng, 5, 5, 3)
		budget := []int{puzzle.Unlimited, 12}[round%2]
		g := puzzle.New(l, budget)
		for range 200 {
			if rng.IntN(6) == 0 {
				g.Undo()
			} else {
				_ = g.Tap(l.CellAt(rng.IntN(25))) // a refusal must keep the invariants too
			}
			live, used, powered := liveCells(l, g.Wires()), 0, 0
			for i := range 25 {
				c := l.CellAt(i)
				require.Equal(t, slices.Contains(live, c), g.Live(c))
				if g.Wired(c) {
					used += l.Cost(c)
				} else if g.Live(c) && c != l.Plant {
					powered++
				}
			}
			require.Equal(t, []any{used, powered, powered == 3}, []any{g.Used(), g.Powered(), g.Cleared()})
			require.True(t, budget == puzzle.Unlimited || used <= budget)
		}
		for g.Undo() {
		}
		require.Empty(t, g.Wires())
	}
}

func TestVerify(t *testing.T) {
	l := grids.New(t, "B..P", "....", "B...")
	verify := func(minimum int, wires ...levels.Cell) error {
		return puzzle.Verify(l, levels.Solution{Minimum: minimum, Wires: wires})
	}
	assert.NoError(t, verify(3, at(0, 1), at(0, 2), at(1, 0)))
	assert.ErrorIs(t, verify(2, at(0, 1), at(0, 2), at(1, 0)), puzzle.ErrOverBudget)
	assert.ErrorIs(t, verify(4, at(0, 1), at(0, 2), at(1, 0), at(2, 3)), puzzle.ErrNotBeside)
	assert.EqualError(t, verify(4, at(0, 1), at(0, 2), at(1, 0)), "the wires cost 3, not 4")
	assert.EqualError(t, verify(2, at(0, 1), at(0, 2)), "the wires power 1 of 2 buildings")
}
