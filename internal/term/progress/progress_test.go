package progress

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gridwright/gridwright/internal/term/text"
)

type chunks chan string

func (c chunks) Write(p []byte) (int, error) {
	c <- string(p)
	return len(p), nil
}

func TestMeterDrawsAndThenErases(t *testing.T) {
	written := make(chunks, 1000)
	m := Start(written, "playing\x1b", 4)
	assert.Contains(t, <-written, "playing␛")
	m.Stop()
	m.Stop()
	close(written)
	var last string
	for last = range written {
	}
	assert.Equal(t, clearLine, last)
}

func TestLine(t *testing.T) {
	m := Start(io.Discard, "games", 4)
	m.Stop()
	m.Add(1)
	assert.Equal(t, "[#####---------------]  25% 3s games", m.line(3*time.Second))
	m.Set(0, 0)
	m.SetLabel(strings.Repeat("東", 100))
	assert.Equal(t, lineWidth, text.Width(m.line(0)))
}
