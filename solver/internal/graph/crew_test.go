package graph_test

import (
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridwright/gridwright/solver/internal/graph"
)

func TestNestedLoopsRunEachTaskOnceWithAWorkerOfItsOwn(t *testing.T) {
	for size := 1; size < 6; size++ {
		crew := graph.NewCrew(size)
		var runs [7][50]int
		crew.Each(len(runs), func(_, i int) {
			busy := make([]atomic.Bool, size)
			crew.Each(len(runs[i]), func(worker, j int) {
				assert.False(t, busy[worker].Swap(true))
				runs[i][j]++
				busy[worker].Store(false)
			})
		})
		for _, row := range runs {
			assert.Equal(t, graph.Filled(len(row), 1), row[:])
		}
	}
}

func TestBothRunAtOnceWhenThereIsRoom(t *testing.T) {
	meeting, got := make(chan int), 0
	graph.NewCrew(2).Both(func() { got = <-meeting }, func() { meeting <- 7 })
	assert.Equal(t, 7, got)
}
