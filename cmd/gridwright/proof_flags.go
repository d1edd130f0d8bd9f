package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/headroom"
)

// proofTimeoutFlag adds --timeout, which starts at a minute. 0 means no limit.
func proofTimeoutFlag(cmd *cobra.Command, timeout *time.Duration, usage string) {
	*timeout = time.Minute
	cmd.Flags().Var((*timeLimit)(timeout), "timeout", usage+", such as 500ms, 30s or 5m; 0 for no limit")
}

type timeLimit time.Duration

func (t *timeLimit) String() string { return time.Duration(*t).String() }
func (t *timeLimit) Type() string   { return "duration" }

func (t *timeLimit) Set(value string) error {
	d, err := time.ParseDuration(value)
	if err != nil {
		d, err = time.ParseDuration(value + "s") // a bare number is seconds
	}
	if err != nil || d < 0 {
		return errors.New("use a time such as 500ms, 30s or 5m")
	}
	*t = timeLimit(d)
	return nil
}

// proofMemoryFlag adds --max-memory, which starts at 2 GiB.
func proofMemoryFlag(cmd *cobra.Command, bytes *int64) {
	*bytes = 2 << 30
	cmd.Flags().Var((*byteSize)(bytes), "max-memory", "the most memory for all proofs together, such as 512MiB or 8GiB")
}

// holdMemory makes the collector keep the process within the proofs' limit, as far
// as it can, until release is called. Left alone, it lets garbage double the heap.
func holdMemory(bytes int64) (release func()) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	usual := debug.SetMemoryLimit(max(bytes, headroom.Least))
	return func() { debug.SetMemoryLimit(usual) }
}

type byteSize int64

func (b *byteSize) String() string { return fmt.Sprintf("%gGiB", float64(*b)/(1<<30)) }
func (b *byteSize) Type() string   { return "size" }

func (b *byteSize) Set(value string) error {
	value = strings.ToLower(value)
	digits := strings.TrimRight(value, "kmgtib ")
	unit, known := map[string]float64{
		"": 1, "b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12,
		"k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "t": 1 << 40,
		"kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30, "tib": 1 << 40,
	}[strings.TrimSpace(value[len(digits):])]
	n, err := strconv.ParseFloat(digits, 64)
	if size := n * unit; known && err == nil && size >= 1 && size <= 1<<60 {
		*b = byteSize(size)
		return nil
	}
	return errors.New("use a size such as 512MiB or 8GiB")
}
