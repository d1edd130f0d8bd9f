package generate

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/solver"
)

// stage is how far a candidate came before it was turned down.
type stage int

const (
	noRoom stage = iota
	noSharing
	wrongGrade
	repeated
	accepted
)

// search looks for one level. All its choices come from rng, and it asks the
// solver for costs alone, never for wires.
type search struct {
	Request
	rng *rand.Rand
	// taken holds the shapes to avoid.
	taken map[shape]bool
	// A picky search also wants what makes a level handsome. It settles for less
	// only on grids that allow no better.
	picky bool
}

// attempts bounds a search by work rather than time, so that it fails alike everywhere.
func (r Request) attempts() int {
	const work, fewest, most = 4_000_000, 20, 3000
	return min(max(work/(r.Size.Width*r.Size.Height*r.Buildings), fewest), most)
}

// find makes the index-th level of the run, unlike any in taken.
func (r Request) find(ctx context.Context, index int, taken map[shape]bool) (Level, error) {
	ctx, stop := r.limit(ctx)
	defer stop()
	s := search{Request: r, rng: r.stream(index), taken: taken}
	var furthest stage
	for _, s.Grade = range r.gradesFor(index) {
		furthest = noRoom // a grade that was only preferred is no reason to refuse
		for attempt := range r.attempts() {
			s.picky = attempt < r.attempts()/2
			// Bare ground passes most easily, and would crowd out the rest if each
			// attempt drew its features afresh.
			if r.Terrain == Mixed && attempt%(r.attempts()/10) == 0 {
				s.Terrain = Terrain(s.rng.IntN(int(everyFeature) + 1))
			}
			level, reached := s.try(ctx)
			if ctx.Err() != nil {
				return Level{}, context.Cause(ctx)
			}
			if reached == accepted {
				return level, nil
			}
			furthest = max(furthest, reached)
		}
	}
	return Level{}, r.refusal(furthest, len(taken))
}

// limit bounds the search for one level by the request's time-out.
func (r Request) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if r.Timeout <= 0 {
		return context.WithCancel(ctx)
	}
	const cause = "%w: none was found and proven within %s; use a longer --timeout, or ask for less"
	return context.WithTimeoutCause(ctx, r.Timeout, fmt.Errorf(cause, ErrTimeout, r.Timeout))
}

// ErrTimeout means that a search ran out of time.
var ErrTimeout = errors.New("a level took too long")

// stream returns the random numbers for the index-th level. A run of any grade,
// or a pack, would accept some of the very candidates that a run of one grade
// does, so each draws from other streams.
func (r Request) stream(index int) *rand.Rand {
	number := uint64(index)
	switch {
	case r.Grade == "" && r.Pack:
		number += 2 * MaxCount
	case r.Grade == "":
		number += MaxCount
	}
	return rand.New(rand.NewPCG(scramble(r.Seed), scramble(number)))
}

// scramble keeps neighbouring seeds from starting alike.
func scramble(x uint64) uint64 { return rand.NewPCG(x, x).Uint64() }

// gradesFor lists the grades that a level may have, the most wanted first.
func (r Request) gradesFor(index int) []difficulty.Grade {
	if r.Grade != "" || !r.Pack || r.Count < 2 {
		return []difficulty.Grade{r.Grade}
	}
	grades := difficulty.Grades()
	return []difficulty.Grade{grades[len(grades)*(2*index+1)/(2*r.Count)], ""}
}

func (s *search) try(ctx context.Context) (Level, stage) {
	drawn, choices := newSketch(s.Size, s.Terrain, s.rng), 1
	if s.picky {
		choices = 4
	}
	if drawn.has() != s.Terrain || !drawn.settle(s.Buildings, choices) {
		return Level{}, noRoom
	}
	l, err := levels.New("candidate", drawn.rows())
	if err != nil || s.picky && !fillsGrid(l) {
		return Level{}, noRoom
	}
	solution, err := l.Solve(ctx, solver.Options{Jobs: 1})
	if err != nil || !solution.Proven || !solution.RewardsSharing() || solution.Minimum < 2 {
		return Level{}, noSharing
	}
	budget := solution.Budget(s.Margin)
	if s.picky && s.Terrain != 0 && !terrainMatters(l, solution) {
		return Level{}, noSharing
	}
	rating, ok := difficulty.RateIf(l, solution, s.Grade)
	switch {
	case !ok:
		return Level{}, wrongGrade
	case s.picky && rating.Plays[0].Mean <= float64(budget):
		// Direct counts a cell once for each line, but the game charges it once.
		return Level{}, noSharing
	case len(s.taken) > 0 && s.taken[shapeOf(l)]:
		return Level{}, repeated
	case s.Grade == difficulty.Hard && difficulty.Provable(l) && !difficulty.ProveHard(ctx, l, solution):
		return Level{}, wrongGrade
	}
	return Level{
		Minimum: solution.Minimum, Direct: solution.Direct, Budget: budget, Rating: rating,
		name: drawn.name(), rows: drawn.rows(), shape: shapeOf(l),
	}, accepted
}

// fillsGrid reports whether the pieces span most of the grid, with no two side by side.
func fillsGrid(l *levels.Level) bool {
	first, last := l.Plant, l.Plant
	for _, b := range l.Buildings {
		first = levels.Cell{Row: min(first.Row, b.Row), Col: min(first.Col, b.Col)}
		last = levels.Cell{Row: max(last.Row, b.Row), Col: max(last.Col, b.Col)}
		for _, next := range b.Neighbors() {
			if l.Cost(next) == 0 {
				return false
			}
		}
	}
	return 3*(last.Row-first.Row+1) >= 2*l.Height && 3*(last.Col-first.Col+1) >= 2*l.Width
}

// terrainMatters reports whether some building costs more to reach than it could
// on open ground.
func terrainMatters(l *levels.Level, s levels.Solution) bool {
	open := 0
	for _, b := range l.Buildings {
		open += distance(b, l.Plant) - 1
	}
	return s.Direct > open
}

func (r Request) refusal(furthest stage, found int) error {
	reason := map[stage]string{
		noRoom:     "left room for the buildings beside the terrain; use a larger --size, fewer --buildings or less --terrain",
		noSharing:  "made separate lines cost 2 more than a shared tree; use a larger --size, or change --buildings",
		wrongGrade: fmt.Sprintf("was %s; use a larger --size, more --buildings and some --terrain", r.Grade),
		repeated:   fmt.Sprintf("differed from the %d levels found before it; use a smaller --count or a larger --size", found),
	}[furthest]
	if furthest == wrongGrade && r.Grade != difficulty.Hard {
		reason = fmt.Sprintf("was %s; fewer --buildings make levels easier, and more make them harder", r.Grade)
	}
	return fmt.Errorf("cannot make levels of %s with %d buildings: none of %d candidates %s", &r.Size, r.Buildings, r.attempts(), reason)
}
