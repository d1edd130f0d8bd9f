// Package progress shows how long work is going, on one line of a terminal.
package progress

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gridwright/gridwright/internal/term/text"
)

const (
	// quietFor keeps quick work from flickering.
	quietFor = 300 * time.Millisecond
	interval = 100 * time.Millisecond
	barWidth = 20
	// lineWidth fits the narrowest usual terminal; a line that wraps cannot be redrawn.
	lineWidth = 79
	clearLine = "\r\x1b[K"
)

// Meter is a progress line. Its methods are cheap and safe for concurrent use,
// and do nothing on a nil Meter.
type Meter struct {
	done, total atomic.Int64
	label       atomic.Pointer[string]
	stop        func()
}

// Start begins drawing on w. With a total of 0 it shows the time spent and no bar.
func Start(w io.Writer, label string, total int) *Meter {
	m := &Meter{}
	m.SetLabel(label)
	m.total.Store(int64(total))
	quit := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { m.draw(w, quit) })
	m.stop = sync.OnceFunc(func() {
		close(quit)
		drawing.Wait()
	})
	return m
}

// Add counts n more units of work as done.
func (m *Meter) Add(n int) {
	if m != nil {
		m.done.Add(int64(n))
	}
}

// Set gives the work done and the work in all.
func (m *Meter) Set(done, total int) {
	if m != nil {
		m.done.Store(int64(done))
		m.total.Store(int64(total))
	}
}

// SetLabel changes the words on the line.
func (m *Meter) SetLabel(label string) {
	if m != nil {
		m.label.Store(&label)
	}
}

// Stop erases the line. Call it before printing anything else.
func (m *Meter) Stop() {
	if m != nil {
		m.stop()
	}
}

func (m *Meter) draw(w io.Writer, quit <-chan struct{}) {
	start, drawn := time.Now(), false
	for wait := quietFor; ; wait = interval {
		select {
		case <-time.After(wait):
			fmt.Fprint(w, clearLine+m.line(time.Since(start)))
			drawn = true
		case <-quit:
			if drawn {
				fmt.Fprint(w, clearLine)
			}
			return
		}
	}
}

func (m *Meter) line(elapsed time.Duration) string {
	line := fmt.Sprintf("%.0fs ", elapsed.Seconds())
	if total := m.total.Load(); total > 0 {
		done := min(max(m.done.Load(), 0), total)
		filled := int(done * barWidth / total)
		line = fmt.Sprintf("[%s%s] %3d%% %s", strings.Repeat("#", filled), strings.Repeat("-", barWidth-filled), done*100/total, line)
	}
	runes := []rune(line + text.Safe(*m.label.Load()))
	runes = runes[:min(len(runes), lineWidth)]
	for text.Width(string(runes)) > lineWidth {
		runes = runes[:len(runes)-1]
	}
	return string(runes)
}
