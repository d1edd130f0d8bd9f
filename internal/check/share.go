package check

import (
	"sync"

	"github.com/gridwright/gridwright/internal/term/progress"
)

// unitsPerFile is how finely the progress line follows the work on one file.
const unitsPerFile = 100

// share is one file's part of the progress line.
type share struct {
	meter *progress.Meter
	mu    sync.Mutex
	shown int
}

// reach tells that so much of the file's work is done.
func (s *share) reach(done, total int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if units := int(done * unitsPerFile / total); units > s.shown {
		s.meter.Add(units - s.shown)
		s.shown = units
	}
}
