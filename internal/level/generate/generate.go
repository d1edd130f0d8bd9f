package generate

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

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
	run := &run{Request: r, made: make([]Level, r.Count), taken: make(map[shape]bool, r.Count)}
	if err := run.makeAll(ctx); err != nil {
		return nil, err
	}
	made := run.made
	names := map[string]int{}
	for i := range made {
		l := &made[i]
		l.ID, l.source = r.id(i), r.command(i)
		if names[l.name]++; names[l.name] > 1 {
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
	taken map[shape]bool
}

// finder makes the index-th level of a run, unlike any in taken.
type finder func(ctx context.Context, index int, taken map[shape]bool) (Level, error)

func (r *run) makeAll(ctx context.Context) error {
	all := make([]int, r.Count)
	for i := range all {
		all[i] = i
	}
	switch {
	case r.Searches() && r.Pack:
		return r.makeCurve(ctx)
	case r.Searches():
		return r.fill(ctx, all, r.improver(func(int) place { return anyPlace() }))
	}
	err := r.fill(ctx, all, r.find)
	if r.Pack {
		slices.SortStableFunc(r.made, func(a, b Level) int {
			return cmp.Or(a.Rating.Score-b.Rating.Score, a.Minimum-b.Minimum)
		})
	}
	return err
}

// fill makes some levels. Working in batches shows early when a small grid has run out of them.
func (r *run) fill(ctx context.Context, indexes []int, find finder) error {
	const batch = 256
	for some := range slices.Chunk(indexes, batch) {
		if err := r.fillBatch(ctx, some, find); err != nil {
			return err
		}
	}
	return nil
}

// fillBatch finds a batch of levels side by side, then replaces repeats one at a time
// and in order, so that scheduling decides nothing.
func (r *run) fillBatch(ctx context.Context, batch []int, find finder) error {
	// Searches fail for different reasons, and the earliest level's is the one to give.
	// So each search is cancelled only by the failure of an earlier one.
	errs := make([]error, len(batch))
	searches, cancels := make([]context.Context, len(batch)), make([]context.CancelFunc, len(batch))
	for i := range batch {
		searches[i], cancels[i] = context.WithCancel(ctx)
	}
	var workers errgroup.Group
	workers.SetLimit(max(r.Jobs, 1))
	for i, index := range batch {
		workers.Go(func() error {
			defer cancels[i]()
			if searches[i].Err() != nil {
				errs[i] = searches[i].Err()
			} else if r.made[index], errs[i] = find(searches[i], index, nil); errs[i] != nil {
				for _, cancel := range cancels[i+1:] {
					cancel()
				}
			} else if r.Progress != nil {
				r.Progress()
			}
			return nil
		})
	}
	_ = workers.Wait() // the errors are in errs
	err := cmp.Or(errs...)
	for i := 0; i < len(batch) && err == nil; i++ {
		level := &r.made[batch[i]]
		if r.taken[level.shape] {
			*level, err = find(ctx, batch[i], r.taken)
		}
		if err == nil {
			r.taken[level.shape] = true
		}
	}
	return cmp.Or(ctx.Err(), err)
}
