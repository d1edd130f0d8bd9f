package gridwright

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/check"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/solver"
)

// Invalid is the error for faulty content. It is the list of the diagnostics.
type Invalid = schema.Invalid

// The number of games for each map and player count, unless [Options] says otherwise.
const (
	DefaultCheckGames    = 100
	DefaultSimulateGames = 1000
)

// Options adjusts a call. The zero value is ready to use, and a call ignores the
// fields that it has no use for.
type Options struct {
	// With names expansions to lay over each map. Each is a file or a built-in id.
	With []string
	// Strict makes a warning fail [Validate], [Check] and [Simulate].
	Strict bool
	// Fix makes [Validate] and [Check] first apply the fixes that are certain, to the files on disk.
	Fix bool
	// Jobs is how many cores to use, or 0 for all. Results are the same for any.
	Jobs int
	// Shard and Shards make [Validate] and [Check] take only one of several equal
	// parts of the files. Shard counts from 1.
	Shard, Shards int

	// Timeout limits the proof of each level. With 0 there is no limit.
	Timeout time.Duration
	// MaxMemory limits the tables of all proofs together, in bytes. With 0 the limit is 2 GiB.
	MaxMemory int64
	// Margin is the spare wire in a budget, in percent. Nil means [levels.DefaultMargin].
	Margin *int
	// Analyze says when [Prove] works out which cells every best tree uses: "always",
	// "never", or "auto" and "" for small levels only.
	Analyze string
	// Write makes [Prove] store each proven budget in its file. With WriteUnproven
	// it stores the others too.
	Write, WriteUnproven bool

	// Games is the number for each map and player count. Nil means [DefaultCheckGames]
	// or [DefaultSimulateGames]. With 0, [Check] plays none.
	Games *int
	// Seed decides the luck of every game. The commands use 1 unless told otherwise.
	Seed uint64
	// Bots take the seats in turn; see [bots.Names]. With none, "greedy" plays.
	Bots []string
	// Players is the one player count to [Simulate], or 0 for each that the map allows.
	Players int
	// Zone names the regions that [Simulate] plays in. With none, each game is dealt a zone.
	Zone []string
	// Robots lists, for each robot in [Simulate], the tiles that it must have.
	Robots [][]string
	// Failures is the folder for the replays of failed games. Without one, none is saved.
	Failures string
	// Save is a folder in which [Simulate] saves the first Keep games of each player count, at least one.
	Save string
	Keep int

	// ReadFile, if set, replaces the disk for every file that is named or referred
	// to. A path is then never taken for a folder.
	ReadFile func(path string) ([]byte, error)
	// Progress, if set, hears how much of the work is done, and Status what the work
	// is. Both are called from several goroutines at once.
	Progress func(done, total int)
	Status   func(doing string)

	// memory is set by [Watch].
	memory *check.Memory
}

// settled fills in the defaults, and refuses options that make no sense.
func (o Options) settled() (Options, error) {
	o.Jobs = cmp.Or(o.Jobs, runtime.GOMAXPROCS(0))
	o.Margin = cmp.Or(o.Margin, new(levels.DefaultMargin))
	o.Analyze = cmp.Or(o.Analyze, budget.AnalyzeAuto)
	if o.Progress == nil {
		o.Progress = func(int, int) {}
	}
	if o.Status == nil {
		o.Status = func(string) {}
	}
	switch {
	case o.Jobs < 0 || o.Timeout < 0 || o.MaxMemory < 0 || *o.Margin < 0 || o.Games != nil && *o.Games < 0:
		return o, errors.New("none of Jobs, Timeout, MaxMemory, Margin and Games may be negative")
	case o.Fix && (o.ReadFile != nil || o.Shards > 1):
		return o, errors.New("fixes are made to all the files, on disk; they cannot be combined with shards or ReadFile")
	case o.Shard > o.Shards || o.Shard < 1 && (o.Shard != 0 || o.Shards != 0):
		return o, fmt.Errorf("there is no shard %d of %d; they count from 1", o.Shard, o.Shards)
	case !slices.Contains([]string{budget.AnalyzeAuto, budget.AnalyzeAlways, budget.AnalyzeNever}, o.Analyze):
		return o, fmt.Errorf(`the option Analyze is %q; use "auto", "always" or "never"`, o.Analyze)
	}
	for _, name := range o.Bots {
		if _, err := bots.New(name); err != nil {
			return o, err
		}
	}
	return o, nil
}

func (o Options) source() content.Source { return content.Source{ReadFile: o.ReadFile} }

func (o Options) solver() solver.Options { return solver.Options{Jobs: o.Jobs, MaxMemory: o.MaxMemory} }

func (o Options) games(usual int) sim.Config {
	return sim.Config{Games: *cmp.Or(o.Games, &usual), Seed: o.Seed, Bots: o.Bots, Jobs: o.Jobs}
}

// fails reports whether a diagnostic fails a call. A note never does.
func (o Options) fails(d schema.Diagnostic) bool {
	return d.Severity == schema.Error || o.Strict && d.Severity == schema.Warning
}

// verdict returns the diagnostics that fail a call as an [Invalid], or nil if there are none.
func verdict(diags []schema.Diagnostic, fails func(schema.Diagnostic) bool) error {
	var failing Invalid
	for _, d := range diags {
		if fails(d) {
			failing = append(failing, d)
		}
	}
	if failing == nil {
		return nil
	}
	return failing
}
