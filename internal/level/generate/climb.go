package generate

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/solver"
)

// climber looks for one level by changing a candidate a cell or two at a time, and
// keeping each change that brings it no further from what is wanted.
type climber struct {
	Request
	wish
	place
	index int
	rng   *rand.Rand
	taken map[shape]bool
	// picky is as in a [search].
	picky bool
	// best is the level that suits the place best so far, of fitting ones compared.
	best    candidate
	fitting int
}

// candidate is a grid with how far it is from what is wanted.
type candidate struct {
	*sketch
	// wires are its best network known, with its junctions. Best trees differ at the loose cells.
	wires, junctions, loose []levels.Cell
	miss                    int
	level                   Level
}

// The ranges of a candidate's miss, from the best.
const (
	// Below misplaced, a candidate suits its place, and the miss is its distance from the aim.
	misplaced = 10_000
	// sameIdea is the miss of one with a neighbour's idea, which is as bad as being 20 points out.
	sameIdea = misplaced + 20
	// Below unwanted, it is of the kind wished for.
	unwanted = 100_000
	// From simple on, a quick look shows that simple play does too well.
	simple  = 1_000_000
	useless = math.MaxInt
	// perLoose is the miss for each cell at which best trees differ. They differ at two or more.
	perLoose = 3
)

// improver returns the finder that climbs to each level's place.
func (r Request) improver(placeOf func(index int) place) finder {
	return func(ctx context.Context, index int, taken map[shape]bool) (Level, error) {
		ctx, stop := r.limit(ctx)
		defer stop()
		s := climber{Request: r.at(index), place: placeOf(index), index: index, rng: r.stream(index), taken: taken}
		s.best.miss = unwanted
		for _, s.wish = range r.wishes(index) {
			s.climb(ctx)
			for again := 0; again < 2 && s.tricky && s.best.miss >= misplaced && s.Pack; again++ {
				s.climb(ctx)
			}
			if ctx.Err() != nil {
				return Level{}, context.Cause(ctx)
			}
			// A tricky level that is a little out of place is worth more than a plain one in it.
			if s.best.miss < misplaced || s.tricky && s.best.miss < unwanted {
				break
			}
		}
		if s.best.miss == unwanted {
			return Level{}, s.refusal()
		}
		s.best.level.name = s.best.name()
		return s.best.level, nil
	}
}

// steps bounds a climb by work rather than time, so that it ends alike everywhere.
func (s *climber) steps() int {
	const work, fewest, most = 30_000_000, 1000, 12_000
	return min(max(work/(s.Size.Width*s.Size.Height*s.Buildings), fewest), most)
}

// climb works on one wish. It draws a new landscape whenever it stops gaining.
func (s *climber) climb(ctx context.Context) {
	const draws, nearlyThere = 6, 4
	stall := 20 * s.Buildings
	now, idle, age := candidate{miss: useless}, 0, 0
	for step := 0; step < s.steps() && ctx.Err() == nil && !s.satisfied(); step++ {
		s.picky = step < s.steps()*3/4
		// A tricky candidate is dear, so it is given up less readily.
		dear := s.tricky && now.miss < unwanted
		if idle > stall*nearlyThere || idle > stall && !dear {
			now, idle, age = candidate{miss: useless}, 0, 0
		}
		var next candidate
		if age < draws {
			next = s.judge(ctx, s.draw(), now)
		} else {
			next = s.judge(ctx, now.varied(now.wires, now.loose), now)
		}
		idle++
		if next.miss < now.miss {
			idle = 0
		}
		if next.miss == useless {
			continue
		}
		age++
		if next.miss <= now.miss {
			now = next
		}
		if next.miss < s.best.miss && next.level.Challenge != nil {
			s.best = next
		}
	}
}

// satisfied reports whether the best level will do. The longer the search, the further it may be from the aim.
func (s *climber) satisfied() bool {
	return s.best.miss < misplaced && (s.best.miss <= 1+s.fitting/4 || s.fitting >= s.patience)
}

func (s *climber) draw() *sketch {
	features, choices := s.Terrain, 1
	if features == Mixed {
		features = s.terrainFor(s.index)
	}
	if s.picky {
		choices = 4
	} else if s.Terrain == Mixed && s.rng.IntN(2) == 0 {
		features = 0 // the grid may be too small for any
	}
	drawn := newSketch(s.Size, features, s.rng)
	if drawn.has() != features || !drawn.settle(s.Buildings, choices) {
		return nil
	}
	return drawn
}

// judge measures a sketch, which may be nil, that is to replace a candidate. The
// cheap tests come first, and it stops once the sketch is sure to be worse.
func (s *climber) judge(ctx context.Context, drawn *sketch, old candidate) candidate {
	c := candidate{sketch: drawn, miss: useless}
	if drawn == nil {
		return c
	}
	l, err := levels.New("candidate", drawn.rows())
	if err != nil || s.picky && !fillsGrid(l) {
		return c
	}
	if s.grade == difficulty.Hard {
		seen := difficulty.Scout(l, old.junctions, s.mark, max(old.miss-simple, 0))
		c.wires, c.junctions = seen.Wires, seen.Junctions
		if seen.Slack > 0 {
			c.miss = simple + seen.Slack
			return c
		}
	}
	solution, rating := s.appraise(ctx, l, &c, old)
	if c.miss > unwanted || s.taken[shapeOf(l)] {
		return c
	}
	if old.miss == sameIdea && slices.Equal(c.wires, old.wires) {
		c.miss = useless // the same wires will hardly show another idea
		return c
	}
	budget := solution.Budget(s.Margin)
	if s.tricky && !difficulty.ProveTricky(l, budget) {
		return c
	}
	challenge, whole, err := difficulty.GaugeIf(ctx, l, budget, s.Unique, s.mayFit)
	if err != nil {
		return c
	}
	c.miss = s.distance(challenge)
	if !whole {
		c.miss = max(c.miss, misplaced)
		return c // an estimate can steer the climb, but has no level to keep
	}
	// The dearest proofs are spent only on a level that would be kept.
	if c.miss < s.best.miss && !s.proves(ctx, l, solution) {
		c.miss = unwanted
	}
	if c.miss < misplaced {
		s.fitting++
	}
	c.level = Level{
		Minimum: solution.Minimum, Direct: solution.Direct, Budget: budget, Rating: rating, Challenge: &challenge,
		rows: drawn.rows(), shape: shapeOf(l), features: drawn.has(),
	}
	return c
}

// appraise solves and rates a candidate. It sets the miss to unwanted if the level is of
// the kind wished for, as far as plays can tell, and otherwise to more.
func (s *climber) appraise(
	ctx context.Context, l *levels.Level, c *candidate, old candidate,
) (levels.Solution, difficulty.Rating) {
	// Ranked trees are dear, and only show the way to a level with one best tree. Once the climb
	// has one, it keeps no other kind, and for such a level any proof gives the same tree.
	settled := s.Unique && old.miss <= unwanted+perLoose
	var trees difficulty.Trees
	var err error
	if settled {
		trees.Solution, err = l.Solve(ctx, solver.Options{Jobs: 1})
	} else {
		trees, err = difficulty.BestTrees(ctx, l, s.Unique)
	}
	solution := trees.Solution
	if err != nil || !solution.Proven || !solution.RewardsSharing() || solution.Minimum < 2 {
		return solution, difficulty.Rating{}
	}
	c.wires, c.loose = trees.Wires, trees.Loose
	c.miss = unwanted + perLoose*len(c.loose)
	if len(c.loose) > 0 && c.miss > old.miss || settled && difficulty.PlainlyLoose(l, solution) {
		c.miss = max(c.miss, old.miss+1, unwanted+2*perLoose)
		return solution, difficulty.Rating{}
	}
	var needed difficulty.Grade
	if old.miss <= unwanted {
		needed = s.grade
	}
	rating, ok := difficulty.RateIf(l, solution, needed)
	if !ok {
		c.miss = unwanted + 2*perLoose
		return solution, rating
	}
	c.miss += s.shortfall(rating, solution.Minimum, solution.Budget(s.Margin))
	keepable := len(c.loose) == 0 && c.miss <= max(old.miss, unwanted)
	if settled && !keepable || s.Unique && keepable && !difficulty.Unique(ctx, l, solution) {
		c.miss = unwanted + 2*perLoose
	}
	return solution, rating
}

// mark returns the wire that the simple ways must exceed on a hard level.
func (s *climber) mark(best levels.Solution) int {
	if s.tricky {
		return best.Budget(s.Margin)
	}
	return best.Minimum
}

// shortfall says how far the simple ways' plays are from the wish, in about tenths of a wire.
func (s *climber) shortfall(r difficulty.Rating, minimum, budget int) (short int) {
	tenths := func(wire float64) int { return int(math.Round(10 * wire)) }
	luckiest, leastMean := 0, math.MaxInt
	for _, play := range r.Plays {
		luckiest, leastMean = max(luckiest, play.ThreeStars), min(leastMean, tenths(play.Mean))
		if s.tricky && play.Best <= budget {
			short += 10 * (budget + 1 - play.Best)
		}
	}
	if s.picky {
		short += max(10*budget+1-tenths(r.Plays[0].Mean), 0)
	}
	switch {
	case s.grade == "" || s.grade == r.Grade:
		return short
	case r.Grade == difficulty.Easy || s.grade == difficulty.Hard:
		return short + 5 + 20*luckiest/r.Tries
	}
	return short + 5 + leastMean - 10*minimum
}

// proves settles what the plays only suggest.
func (s *climber) proves(ctx context.Context, l *levels.Level, solution levels.Solution) bool {
	hard := s.grade == difficulty.Hard && !s.tricky && difficulty.Provable(l)
	return !hard || difficulty.ProveHard(ctx, l, solution)
}

// mayFit reports whether a level is worth measuring in full. The first is, so that
// there is one to fall back on.
func (s *climber) mayFit(idea difficulty.Idea, least, most int) bool {
	return s.best.miss == unwanted || least <= s.most && most >= s.least && !slices.Contains(s.avoid, idea)
}

// distance is the miss of a level of the kind wished for.
func (s *climber) distance(c difficulty.Challenge) int {
	// The idea comes first: it is the harder to change, and changing it moves the points anyway.
	if slices.Contains(s.avoid, c.Idea) {
		return sameIdea
	}
	outside := max(s.least-c.Points, c.Points-s.most, 0)
	if outside > 0 {
		return misplaced + outside
	}
	return max(c.Points-s.aim, s.aim-c.Points)
}

func (s *climber) refusal() error {
	wanted := "that rewards sharing"
	if s.tricky {
		wanted = "that no simple way of playing clears"
	} else if s.grade != "" {
		wanted = "that is " + string(s.grade)
	}
	if s.Unique {
		wanted += " and has one best tree"
	}
	if len(s.taken) > 0 {
		wanted += fmt.Sprintf(", unlike the %d found before it", len(s.taken))
	}
	return fmt.Errorf("cannot make levels of %s with %d buildings: %d steps of search found none %s; "+
		"use a larger --size, other --buildings or more --terrain", &s.Size, s.Buildings, s.steps(), wanted)
}
