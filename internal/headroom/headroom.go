// Package headroom makes the proofs that run at the same time share one memory limit.
//
// Giving each a part of the limit would make its answer depend on the number of
// jobs. So each has the whole limit, and when the heap fills up, all but the
// oldest stop, and later start afresh one at a time.
package headroom

import (
	"cmp"
	"context"
	"runtime/metrics"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

// Least is the lowest limit worth keeping to. Below it, the program's own needs
// would pass the limit whatever the proofs do.
const Least = 64 << 20

const (
	usualLimit = 2 << 30
	// everyPlace is more than the number of proofs that ever run at once.
	everyPlace = 1 << 30
	lookEvery  = 20 * time.Millisecond
)

// heap is the room of this process.
var heap = newRoom(func() int64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
})

// Share runs a proof within a limit in bytes, where 0 is 2 GiB. It may cancel
// the proof and call it a second time, so the proof should start its own clock.
func Share(ctx context.Context, limit int64, prove func(context.Context)) {
	heap.share(ctx, max(Least, cmp.Or(limit, usualLimit)), prove)
}

type room struct {
	used   func() int64
	places *semaphore.Weighted

	mutex sync.Mutex
	// guests holds the proofs that share the room, the oldest first.
	guests []*guest
}

type guest struct {
	timer   *time.Timer
	evicted bool
}

func newRoom(used func() int64) *room {
	return &room{used: used, places: semaphore.NewWeighted(everyPlace)}
}

func (r *room) share(ctx context.Context, limit int64, prove func(context.Context)) {
	evicted := false
	r.holding(ctx, 1, func() { evicted = r.tryWithOthers(ctx, limit, prove) })
	if evicted {
		r.holding(ctx, everyPlace, func() { prove(ctx) })
	}
}

// holding works once it has some places, or once ctx has ended: a proof then gives its first answer.
func (r *room) holding(ctx context.Context, places int64, work func()) {
	if r.places.Acquire(ctx, places) == nil {
		defer r.places.Release(places)
	}
	work()
}

// tryWithOthers runs a proof, and reports whether it had to make way.
func (r *room) tryWithOthers(ctx context.Context, limit int64, prove func(context.Context)) (evicted bool) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	g := &guest{}
	look := func() {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		switch {
		case slices.Index(r.guests, g) <= 0: // it has ended, or is the oldest and stays so
		// The figure dates from the last collection, since when the heap may have doubled.
		case r.used() > limit/2:
			g.evicted = true
			stop()
		default:
			g.timer.Reset(lookEvery)
		}
	}
	r.mutex.Lock()
	r.guests, g.timer = append(r.guests, g), time.AfterFunc(lookEvery, look)
	r.mutex.Unlock()
	defer func() {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		g.timer.Stop()
		r.guests = slices.DeleteFunc(r.guests, func(other *guest) bool { return other == g })
		evicted = g.evicted
	}()
	prove(ctx)
	return false
}
