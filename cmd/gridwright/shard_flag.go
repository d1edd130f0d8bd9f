package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright"
)

// shard is a flag for one of several equal parts of a run, written I/N.
type shard struct{ options *gridwright.Options }

func (s shard) Type() string { return "I/N" }

func (s shard) String() string {
	if s.options.Shards == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.options.Shard, s.options.Shards)
}

func (s shard) Set(value string) error {
	first, second, _ := strings.Cut(value, "/")
	index, badIndex := strconv.Atoi(first)
	count, badCount := strconv.Atoi(second)
	if badIndex != nil || badCount != nil || index < 1 || index > count {
		return errors.New("use I/N with I from 1 to N, such as 2/4")
	}
	s.options.Shard, s.options.Shards = index, count
	return nil
}
