package main

import (
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHoldMemory(t *testing.T) {
	limit := func() int64 { return debug.SetMemoryLimit(-1) }
	usual := limit()
	for _, c := range []struct {
		environment string
		asked, want int64
	}{{"", 3 << 30, 3 << 30}, {"", 1, 64 << 20}, {"5GiB", 3 << 30, usual}} {
		t.Setenv("GOMEMLIMIT", c.environment)
		release := holdMemory(c.asked)
		assert.Equal(t, c.want, limit())
		release()
		assert.Equal(t, usual, limit())
	}
}
