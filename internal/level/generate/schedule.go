package generate

import (
	"cmp"
	"context"
	"slices"
)

// task is a piece of a run's work.
type task struct {
	do func(context.Context) error
	// urgency says which of the tasks that could start goes first. Among equals, the earliest does.
	urgency int
	// waits counts the unfinished tasks that it needs, and feeds lists those that need it.
	waits int
	feeds []int
	stop  context.CancelFunc
}

// schedule is a list of tasks that has the same outcome as doing them in order,
// but starts each as soon as those that it needs are done.
type schedule []task

// add appends a task that needs some earlier ones, and returns its number.
func (s *schedule) add(urgency int, needs []int, do func(context.Context) error) int {
	number := len(*s)
	for _, earlier := range needs {
		(*s)[earlier].feeds = append((*s)[earlier].feeds, number)
	}
	*s = append(*s, task{do: do, urgency: urgency, waits: len(needs)})
	return number
}

// run does the tasks, some at a time. Tasks fail for different reasons, and the
// earliest one's is the one to give. So a failure stops only the tasks after it.
func (s schedule) run(ctx context.Context, jobs int) (failure error) {
	type outcome struct {
		number int
		err    error
	}
	var ready []int
	offer := func(number int) {
		at, _ := slices.BinarySearchFunc(ready, number, func(a, b int) int { return cmp.Or(s[a].urgency-s[b].urgency, b-a) })
		ready = slices.Insert(ready, at, number)
	}
	for number := range s {
		if s[number].waits == 0 {
			offer(number)
		}
	}
	outcomes, running, failed := make(chan outcome), 0, len(s)
	for len(ready) > 0 || running > 0 {
		if len(ready) > 0 && running < max(jobs, 1) {
			number := ready[len(ready)-1]
			own, stop := context.WithCancel(ctx)
			ready, s[number].stop = ready[:len(ready)-1], stop
			running++
			go func() { outcomes <- outcome{number, s[number].do(own)} }()
			continue
		}
		ended := <-outcomes
		running--
		s[ended.number].stop()
		if ended.err != nil && ended.number < failed {
			failed, failure = ended.number, ended.err
			ready = slices.DeleteFunc(ready, func(number int) bool { return number > failed })
			s[failed:].stop()
		}
		for _, next := range s[ended.number].feeds {
			s[next].waits--
			if s[next].waits == 0 && next < failed {
				offer(next)
			}
		}
	}
	return cmp.Or(ctx.Err(), failure)
}

// stop cancels the tasks that have started.
func (s schedule) stop() {
	for i := range s {
		if s[i].stop != nil {
			s[i].stop()
		}
	}
}
