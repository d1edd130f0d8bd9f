package check

import "sync"

// unitsPerFile is how finely progress follows the work on one file.
const unitsPerFile = 100

// tally adds up the progress of all files.
type tally struct {
	mu    sync.Mutex
	units int
	files int
	tell  func(done, total int)
}

// share is one file's part of a tally.
type share struct {
	*tally
	shown int
}

// reach tells that so much of the file's work is done.
func (s *share) reach(done, total int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	units := int(done * unitsPerFile / total)
	if units > s.shown && s.tell != nil {
		s.units += units - s.shown
		s.shown = units
		s.tell(s.units, s.files*unitsPerFile)
	}
}
