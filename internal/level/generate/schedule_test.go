package generate

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTasksStartByNeedThenUrgency(t *testing.T) {
	var s schedule
	var order string
	add := func(name string, urgency int, needs ...int) int {
		return s.add(urgency, needs, func(context.Context) error { order += name; return nil })
	}
	a := add("a", 0)
	add("b", 0)
	c := add("c", 1)
	add("d", 2, a, c)
	require.NoError(t, s.run(t.Context(), 1))
	assert.Equal(t, "cadb", order)
}

func TestTheEarliestFailureIsGiven(t *testing.T) {
	var s schedule
	early, stopped := errors.New("early"), make(chan struct{})
	s.add(0, nil, func(ctx context.Context) error {
		<-stopped
		assert.NoError(t, ctx.Err())
		return early
	})
	late := s.add(0, nil, func(context.Context) error { return errors.New("late") })
	s.add(0, nil, func(ctx context.Context) error {
		<-ctx.Done()
		close(stopped)
		return ctx.Err()
	})
	s.add(0, []int{late}, func(context.Context) error {
		t.Error("a task ran though the one that it needs had failed")
		return nil
	})
	assert.Equal(t, early, s.run(t.Context(), 3))
}
