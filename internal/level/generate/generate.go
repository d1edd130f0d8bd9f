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

	name, source string
	order        int
	rows         []string
	shape        shape
}

// shape is a digest of [levels.Level.Canonical].
type shape [sha256.Size]byte

func shapeOf(l *levels.Level) shape { return sha256.Sum256([]byte(l.Canonical())) }

// Marshal returns the level's file.
func (l Level) Marshal() ([]byte, error) {
	full, err := levels.New(l.ID, l.rows)
	if err != nil {
		return nil, err
	}
	full.Name, full.Source, full.Order, full.Budget, full.HasBudget = l.name, l.source, l.order, l.Budget, true
	return full.Marshal()
}

// Run makes the levels of a request, no two of them alike up to symmetry. If it
// cannot make them all it returns none, and the reason.
func Run(ctx context.Context, r Request) ([]Level, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	// Working in batches shows early when a small grid has run out of levels.
	const batch = 256
	made := make([]Level, r.Count)
	taken := make(map[shape]bool, r.Count)
	for start := 0; start < r.Count; start += batch {
		if err := r.fill(ctx, made[start:min(start+batch, r.Count)], start, taken); err != nil {
			return nil, err
		}
	}
	if r.Pack {
		slices.SortStableFunc(made, func(a, b Level) int { return cmp.Or(a.Rating.Score-b.Rating.Score, a.Minimum-b.Minimum) })
	}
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

// fill finds a batch of levels side by side, then replaces repeats one at a time
// and in order, so that scheduling decides nothing.
func (r Request) fill(ctx context.Context, batch []Level, start int, taken map[shape]bool) error {
	// Searches fail for different reasons, and the earliest level's is the one to give.
	// So each search is cancelled only by the failure of an earlier one.
	errs := make([]error, len(batch))
	searches, cancels := make([]context.Context, len(batch)), make([]context.CancelFunc, len(batch))
	for i := range batch {
		searches[i], cancels[i] = context.WithCancel(ctx)
	}
	var workers errgroup.Group
	workers.SetLimit(max(r.Jobs, 1))
	for i := range batch {
		workers.Go(func() error {
			defer cancels[i]()
			if searches[i].Err() != nil {
				errs[i] = searches[i].Err()
			} else if batch[i], errs[i] = r.find(searches[i], start+i, nil); errs[i] != nil {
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
		if taken[batch[i].shape] {
			batch[i], err = r.find(ctx, start+i, taken)
		}
		if err == nil {
			taken[batch[i].shape] = true
		}
	}
	return cmp.Or(ctx.Err(), err)
}
