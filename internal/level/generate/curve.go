package generate

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/level/difficulty"
)

// place is what a level's neighbours in a pack ask of its challenge.
type place struct {
	// least and most bound its points, and aim is the best figure for them.
	least, most, aim int
	// patience is how many fitting levels to compare, if none is near the aim.
	patience int
	avoid    []difficulty.Idea
}

func anyPlace() place { return place{most: math.MaxInt32} }

// makeCurve makes a pack whose points never fall. It first makes the ends of the
// pack and of each grade, which shows what these sizes allow. It then keeps making
// the level halfway between each two that exist, aimed between their points.
func (r *run) makeCurve(ctx context.Context) error {
	// final has, for each level that is planned, the task after which it stands.
	final := map[int]int{}
	r.planEnds(final)
	for len(final) < r.Count {
		known := slices.Sorted(maps.Keys(final))
		for k, after := range known[1:] {
			before := known[k]
			if after-before < 2 {
				continue
			}
			i := (before + after) / 2
			find := r.improver(func(int) place { return r.between(before, i, after) })
			// Later levels take longer, so they go first and the early ones fill the gaps.
			draft := r.planDraft(i, i, []int{final[before], final[after]}, find)
			final[i] = r.planKeep(i, []int{draft}, find, nil)
		}
	}
	err := r.work(ctx)
	if err != nil {
		return err
	}
	// This moves only a level whose grid was too small for the points that its place needed.
	slices.SortStableFunc(r.made, func(a, b Level) int { return a.Challenge.Points - b.Challenge.Points })
	r.describeLessons()
	return nil
}

// between returns the place of a level that lies between two that are made.
func (r *run) between(before, index, after int) place {
	const patience = 12
	low, high := r.made[before].Challenge, r.made[after].Challenge
	p := place{least: low.Points, most: max(low.Points, high.Points), patience: patience}
	p.aim = low.Points + (high.Points-low.Points)*(index-before)/(after-before)
	if before == index-1 {
		p.avoid = append(p.avoid, low.Idea)
	}
	if after == index+1 {
		p.avoid = append(p.avoid, high.Idea)
	}
	return p
}

// planEnds plans the levels that fix the curve's shape. They are drafted side by side,
// and made again only where that breaks the curve.
func (r *run) planEnds(final map[int]int) {
	before := -1
	for i := range r.Count {
		if !r.starts(i) && i < r.Count-1 && r.wishes(i)[0].grade == r.wishes(i + 1)[0].grade {
			continue
		}
		needs := []int{r.planDraft(i, r.Count+i, nil, r.improver(r.endPlace))}
		if before >= 0 {
			needs = append(needs, final[before])
		}
		previous := before
		placeOf := func(int) place { return r.endPlaceAfter(previous, i) }
		final[i] = r.planKeep(i, needs, r.improver(placeOf), func() bool {
			p, c := placeOf(i), r.made[i].Challenge
			return c.Points < p.least || slices.Contains(p.avoid, c.Idea)
		})
		before = i
	}
}

// starts reports whether a level is the first of the pack or of its tricky levels.
func (r Request) starts(index int) bool {
	return index == 0 || r.wishes(index)[0].tricky && !r.wishes(index - 1)[0].tricky
}

// endPlace is the place of an end on its own. The last of the pack and of each lower grade is
// the most demanding of several. One that starts is the gentlest, which leaves room above it.
func (r Request) endPlace(index int) place {
	const outOfReach = 1000
	p, wanted := anyPlace(), r.wishes(index)[0]
	p.aim, p.patience = outOfReach, 8
	switch {
	case r.starts(index) && index < r.Count-1:
		p.aim, p.patience = 0, 16
	case wanted.grade != difficulty.Hard || wanted.tricky:
		p.patience = 20 // a wide span of points leaves each level between room to fit
	}
	return p
}

// endPlaceAfter is the place of an end that follows another, or none if before is -1.
func (r *run) endPlaceAfter(before, index int) place {
	p := r.endPlace(index)
	if before < 0 {
		return p
	}
	low := r.made[before].Challenge
	p.least = low.Points
	if before == index-1 {
		p.avoid = []difficulty.Idea{low.Idea}
	}
	return p
}

// wish is a kind of level to look for.
type wish struct {
	grade  difficulty.Grade
	tricky bool
}

// wishes lists the kinds that the index-th level may be, the most wanted first.
// A pack ends in tricky levels: its last fifth, or its last ten if they are hard.
func (r Request) wishes(index int) (list []wish) {
	if r.Tricky {
		return []wish{{difficulty.Hard, true}}
	}
	grades := r.gradesFor(index)
	finale := r.Pack && r.Count-index <= max(r.Count/5, min(r.Count/3, 10))
	const fewest = 6 // with fewer buildings, the search is long and often fails
	buildings := r.at(index).Buildings
	if finale && grades[0] == difficulty.Hard && buildings >= fewest && buildings <= difficulty.MostTrickyBuildings {
		list = append(list, wish{difficulty.Hard, true})
	}
	for _, grade := range grades {
		list = append(list, wish{grade: grade})
	}
	return list
}

// terrainFor picks a level's features where the request leaves that open. A pack
// brings them in one at a time, each first on its own.
func (s *climber) terrainFor(index int) Terrain {
	allowed, apart := everyFeature, max(s.Count/15, 1)
	order := []Terrain{Walls, Rivers, Hills}
	if s.Pack && index/apart < len(order) {
		if index%apart == 0 {
			return order[index/apart]
		}
		allowed = 0
		for _, feature := range order[:index/apart+1] {
			allowed |= feature
		}
	}
	// Where there is a river, a level mostly turns on its crossing.
	if slices.Contains(s.avoid, difficulty.Crossing) {
		allowed &^= Rivers
	}
	for {
		features := Terrain(s.rng.IntN(int(everyFeature)+1)) & allowed
		if features != 0 {
			return features
		}
	}
}

// describeLessons has the first level with each feature explain it.
func (r *run) describeLessons() {
	lessons := []string{
		"A wire across a river takes 2.", "A wire over a hill takes 2.", "No wire crosses a wall.",
	}
	var met Terrain
	for i := range r.made {
		l := &r.made[i]
		for bit, lesson := range lessons {
			if l.features&^met&(1<<bit) != 0 {
				l.description = strings.TrimSpace(l.description + " " + lesson)
			}
		}
		met |= l.features
	}
}
