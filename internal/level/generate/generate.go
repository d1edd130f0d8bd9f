package generate

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"

	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/levels"
)

// Level is a generated level with its proven figures. A run holds all of its
// levels at once, so the grid is kept as bare rows.
type Level struct {
	ID                      string
	Minimum, Direct, Budget int
	Rating                  difficulty.Rating
	// Challenge is nil unless the request [Request.Searches].
	Challenge *difficulty.Challenge

	name, description, source string
	order                     int
	rows                      []string
	shape                     shape
	features                  Terrain
}

// shape is a digest of [levels.Level.Canonical].
type shape [sha256.Size]byte

func shapeOf(l *levels.Level) shape { return sha256.Sum256([]byte(l.Canonical())) }

// Marshal returns the level's file.
func (l Level) Marshal() ([]byte, error) {
	full, err := l.Full()
	if err != nil {
		return nil, err
	}
	return full.Marshal()
}

// Full returns the level as it would be read from its file, but without a Doc.
func (l Level) Full() (*levels.Level, error) {
	full, err := levels.New(l.ID, l.rows)
	if err != nil {
		return nil, err
	}
	full.Name, full.Description, full.Source, full.Order = l.name, l.description, l.source, l.order
	full.Budget, full.HasBudget = l.Budget, true
	return full, nil
}

// Run makes the levels of a request, no two of them alike up to symmetry. If it
// cannot make them all it returns none, and the reason.
func Run(ctx context.Context, r Request) ([]Level, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	run := &run{Request: r, made: make([]Level, r.Count), kinds: map[kind]*shelf{}}
	if err := run.makeAll(ctx); err != nil {
		return nil, err
	}
	made := run.made
	names := map[string]int{}
	for i := range made {
		l := &made[i]
		l.ID, l.source = r.id(i), r.command(i)
		names[l.name]++
		if names[l.name] > 1 {
			l.name = fmt.Sprint(l.name, " ", names[l.name])
		}
		if r.Pack {
			l.order = r.First + i
		}
	}
	return made, nil
}

// run is a request under way.
type run struct {
	Request
	made  []Level
	kinds map[kind]*shelf
	// todo is the work that is planned and not yet done.
	todo schedule
}

// kind is what two levels must have in common to be alike.
type kind struct {
	Size
	buildings int
}

// shelf holds the levels of one kind. Its tasks take turns, so that scheduling decides nothing.
type shelf struct {
	taken map[shape]bool
	// last has the latest task to use the shelf, if there is one in the schedule.
	last []int
}

// finder makes the index-th level of a run, unlike any in taken.
type finder func(ctx context.Context, index int, taken map[shape]bool) (Level, error)

func (r *run) makeAll(ctx context.Context) error {
	switch {
	case r.Searches() && r.Pack:
		return r.makeCurve(ctx)
	case r.Searches():
		return r.fill(ctx, r.improver(func(int) place { return anyPlace() }))
	}
	err := r.fill(ctx, r.find)
	if r.Pack {
		slices.SortStableFunc(r.made, func(a, b Level) int {
			return cmp.Or(a.Rating.Score-b.Rating.Score, a.Minimum-b.Minimum)
		})
	}
	return err
}

// fill makes all the levels. Working in batches shows early when a small grid has run out of them.
func (r *run) fill(ctx context.Context, find finder) (err error) {
	const batch = 256
	for first := 0; first < r.Count && err == nil; first += batch {
		var drafts []int
		for index := first; index < min(first+batch, r.Count); index++ {
			drafts = append(drafts, r.planDraft(index, 0, nil, find))
		}
		for i := range drafts {
			r.planKeep(first+i, drafts[i:i+1], find, nil)
		}
		err = r.work(ctx)
	}
	return err
}

// work does all that is planned.
func (r *run) work(ctx context.Context) error {
	todo := r.todo
	r.todo = nil
	for _, s := range r.kinds {
		s.last = nil
	}
	return todo.run(ctx, r.Jobs)
}

// planDraft adds the task that finds a level without regard to repeats, and returns its number.
func (r *run) planDraft(index, urgency int, needs []int, find finder) int {
	return r.todo.add(urgency, needs, func(ctx context.Context) (err error) {
		r.made[index], err = find(ctx, index, nil)
		if err == nil && r.Progress != nil {
			r.Progress()
		}
		return err
	})
}

// planKeep adds the task that makes a draft final, and returns its number. It finds
// another level if the draft repeats one, or if misfits, which may be nil, says so.
func (r *run) planKeep(index int, needs []int, find finder, misfits func() bool) int {
	own := r.at(index)
	key := kind{own.Size, own.Buildings}
	if r.kinds[key] == nil {
		r.kinds[key] = &shelf{taken: map[shape]bool{}}
	}
	s := r.kinds[key]
	// It is urgent because it is mostly instant, and others wait for it.
	number := r.todo.add(math.MaxInt32, slices.Concat(needs, s.last), func(ctx context.Context) (err error) {
		level := &r.made[index]
		if s.taken[level.shape] || misfits != nil && misfits() {
			*level, err = find(ctx, index, s.taken)
		}
		s.taken[level.shape] = true
		return err
	})
	s.last = []int{number}
	return number
}
