package graph

import (
	"sync"
	"sync/atomic"
)

// Crew shares a number of goroutines between parallel loops, which may nest.
type Crew struct {
	size int
	// idle counts the goroutines that may still start.
	idle atomic.Int64
}

// NewCrew returns a crew of the given size, in which the caller counts as one.
func NewCrew(size int) *Crew {
	c := &Crew{size: size}
	c.idle.Store(int64(size - 1))
	return c
}

// Size returns the most goroutines that work on one loop.
func (c *Crew) Size() int { return c.size }

// Each runs the tasks 0 to count-1 and waits for them. They start in order, so
// a task may wait for an earlier one. Tasks of one loop that run at the same
// time get different workers, each below Size.
func (c *Crew) Each(count int, task func(worker, i int)) {
	var next atomic.Int64
	take := func() int { return int(next.Add(1) - 1) }
	var helpers sync.WaitGroup
	workers := 1
	for i := take(); i < count; i = take() {
		for ; workers < min(c.size, count-i) && c.hire(); workers++ {
			worker := workers
			helpers.Go(func() {
				defer c.idle.Add(1)
				for i := take(); i < count; i = take() {
					task(worker, i)
				}
			})
		}
		task(0, i)
	}
	// While the caller only waits, another loop can have its place.
	c.idle.Add(1)
	helpers.Wait()
	c.idle.Add(-1)
}

func (c *Crew) hire() bool {
	idle := c.idle.Load()
	return idle > 0 && c.idle.CompareAndSwap(idle, idle-1)
}

// Both runs two jobs, the first one first if no goroutine is idle.
func (c *Crew) Both(first, second func()) {
	c.Each(2, func(_, i int) { [...]func(){first, second}[i]() })
}
