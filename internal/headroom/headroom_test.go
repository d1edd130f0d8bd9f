package headroom

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

// crowd runs proofs that each fill 10 bytes a second for 8 seconds. It returns
// the most that they held together, how many were started, and how many ended.
func crowd(ctx context.Context, proofs int, limit int64) (peak, started, ended int64) {
	var used, starts, ends atomic.Int64
	var mutex sync.Mutex
	r := newRoom(used.Load)
	prove := func(ctx context.Context) {
		starts.Add(1)
		for range 8 {
			select {
			case <-ctx.Done():
				return
			case <-time.After(time.Second):
			}
			defer used.Add(-10)
			mutex.Lock()
			peak = max(peak, used.Add(10))
			mutex.Unlock()
		}
		ends.Add(1)
	}
	var group sync.WaitGroup
	for range proofs {
		group.Go(func() { r.share(ctx, limit, prove) })
	}
	group.Wait()
	return peak, starts.Load(), ends.Load()
}

func TestProofsThatFitRunTogetherOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		_, started, ended := crowd(t.Context(), 4, 1000)
		assert.Equal(t, []int64{4, 4}, []int64{started, ended})
		assert.Equal(t, 8*time.Second, time.Since(start))
	})
}

func TestProofsThatDoNotFitTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		peak, started, ended := crowd(t.Context(), 4, 100)
		assert.LessOrEqual(t, peak, int64(100))
		assert.Equal(t, []int64{7, 4}, []int64{started, ended}, "all but the oldest start again")
	})
}

func TestWaitingEndsWithTheContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithTimeout(t.Context(), 4500*time.Millisecond)
		defer stop()
		start := time.Now()
		_, started, ended := crowd(ctx, 4, 100)
		assert.Equal(t, []int64{7, 0}, []int64{started, ended}, "each still gets to give an answer")
		assert.Equal(t, 4500*time.Millisecond, time.Since(start))
	})
}
