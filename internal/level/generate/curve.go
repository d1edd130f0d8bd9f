package generate

import (
	"context"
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
	const patience = 12
	known, err := r.makeEnds(ctx)
	if err != nil {
		return err
	}
	for len(known) < r.Count {
		var due []int
		places := map[int]place{}
		for k, after := range known[1:] {
			before := known[k]
			if i := (before + after) / 2; i > before {
				least, most := r.points(before), r.points(after)
				aim := least + (most-least)*(i-before)/(after-before)
				due, places[i] = append(due, i), place{least, max(least, most), aim, patience, r.ideasBeside(i)}
			}
		}
		if err := r.fill(ctx, due, r.improver(func(i int) place { return places[i] })); err != nil {
			return err
		}
		known = slices.Sorted(slices.Values(append(known, due...)))
	}
	// This moves only a level whose grid was too small for the points that its place needed.
	slices.SortStableFunc(r.made, func(a, b Level) int { return a.Challenge.Points - b.Challenge.Points })
	r.describeLessons()
	return nil
}

// makeEnds makes the levels that fix the curve's shape, and returns their places. The
// last of the pack and of each lower grade is the most demanding of several. The first
// of the pack and of its tricky levels is the gentlest, which leaves room above it.
func (r *run) makeEnds(ctx context.Context) (ends []int, err error) {
	const outOfReach = 1000
	starts := func(i int) bool { return i == 0 || r.wishes(i)[0].tricky && !r.wishes(i - 1)[0].tricky }
	for i := range r.Count {
		if starts(i) || i == r.Count-1 || r.wishes(i)[0].grade != r.wishes(i + 1)[0].grade {
			ends = append(ends, i)
		}
	}
	above := func(i, least int) place {
		p := anyPlace()
		p.least, p.aim, p.patience = least, outOfReach, 8
		switch {
		case starts(i) && i < r.Count-1:
			p.aim, p.patience = 0, 16
		case r.wishes(i)[0].grade != difficulty.Hard || r.wishes(i)[0].tricky:
			p.patience = 20 // a wide span of points leaves each level between room to fit
		}
		return p
	}
	// They are made side by side, and again only where that breaks the curve.
	err = r.fill(ctx, ends, r.improver(func(i int) place { return above(i, 0) }))
	for k := 1; k < len(ends) && err == nil; k++ {
		before, p := r.made[ends[k-1]].Challenge, above(ends[k], r.points(ends[k-1]))
		if ends[k-1] == ends[k]-1 {
			p.avoid = []difficulty.Idea{before.Idea}
		}
		if c := r.made[ends[k]].Challenge; c.Points < p.least || slices.Contains(p.avoid, c.Idea) {
			err = r.fill(ctx, ends[k:k+1], r.improver(func(int) place { return p }))
		}
	}
	return ends, err
}

func (r *run) points(index int) int { return r.made[index].Challenge.Points }

// ideasBeside lists the ideas of a level's neighbours, as far as they are made.
func (r *run) ideasBeside(index int) (ideas []difficulty.Idea) {
	for _, l := range r.made[max(index-1, 0):min(index+2, r.Count)] {
		if l.Challenge != nil {
			ideas = append(ideas, l.Challenge.Idea)
		}
	}
	return ideas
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
	if order := []Terrain{Walls, Rivers, Hills}; s.Pack && index/apart < len(order) {
		if allowed = 0; index%apart == 0 {
			return order[index/apart]
		}
		for _, feature := range order[:index/apart+1] {
			allowed |= feature
		}
	}
	for {
		if features := Terrain(s.rng.IntN(int(everyFeature)+1)) & allowed; features != 0 {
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
