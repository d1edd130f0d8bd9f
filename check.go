package gridwright

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/check"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// Report is what [Validate] or [Check] found. Its lists follow the order of the files.
type Report struct {
	// Diagnostics are the errors, warnings and notes of all the files.
	Diagnostics []schema.Diagnostic `json:"diagnostics"`
	// Levels and Runs are filled by [Check] only. The proofs have no difficulty and no analysis.
	Levels []Proof `json:"levels"`
	Runs   []Run   `json:"runs"`
	Files  []File  `json:"-"`
	// Fixed has the findings that [Options.Fix] mended, each placed as the file then stood.
	Fixed []schema.Diagnostic `json:"fixed,omitempty"`
}

// File is one of the files of a [Report].
type File struct {
	Name string
	// Kind is "map", "level" and so on, or empty for a file that is no known document.
	Kind        string
	Diagnostics []schema.Diagnostic
}

// Run is the games that [Check] played on one map with one player count.
type Run struct {
	sim.Result
	// File is the map or the expansion that they were played for.
	File string `json:"file"`
	// With lists the expansions in play, apart from the map's own.
	With []string `json:"with,omitempty"`
}

// Validate finds the mistakes in maps, expansions, levels, replays and campaigns.
// Without a path it takes the built-in content.
//
// One bad file does not stop the others. The error is an [Invalid] with the
// diagnostics that fail the call. A file that cannot be read gives one of the rule "unreadable".
func Validate(ctx context.Context, o Options, paths ...string) (Report, error) {
	return o.inspect(ctx, paths, false)
}

// Check is [Validate] and more. It proves each level's minimum and lays that tree
// in the puzzle, and has bots play each map and expansion at every player count.
// A minimum that is not proven within the limits fails the call.
func Check(ctx context.Context, o Options, paths ...string) (Report, error) {
	return o.inspect(ctx, paths, true)
}

// Watch calls run, and again whenever content changes in some paths or in a file
// that they refer to, until ctx ends. A change cancels a run that is still going.
//
// Each run should pass the options that it is given to [Validate], or each to
// [Check]. They remember the last run, and spare the files that have not changed.
func Watch(ctx context.Context, o Options, paths []string, run func(context.Context, Options)) error {
	if len(paths) == 0 || o.ReadFile != nil {
		return errors.New("watching needs a path on disk")
	}
	o.memory = &check.Memory{}
	again := func(ctx context.Context) { run(ctx, o) }
	return check.Options{Failures: o.Failures}.Watch(ctx, slices.Concat(paths, o.With), o.memory, again)
}

func (o Options) inspect(ctx context.Context, paths []string, play bool) (Report, error) {
	o, err := o.settled()
	if err != nil {
		return Report{}, err
	}
	pipeline := o.pipeline(play)
	refs, err := pipeline.Find(paths)
	if err != nil {
		return Report{}, err
	}
	var fixed []schema.Diagnostic
	var unwritten error
	if o.Fix {
		fixed, unwritten = mend(ctx, refs, pipeline.Validate)
	}
	expansions, err := o.source().Expansions(o.With)
	if err != nil {
		return Report{}, err
	}
	for _, e := range expansions {
		pipeline.Validate.With = append(pipeline.Validate.With, e.Doc)
	}
	files, err := check.Files(ctx, refs, pipeline)
	fails := func(d schema.Diagnostic) bool { return o.fails(d) || play && d.Rule == checkid.UnprovenMinimum }
	report := reportOn(files)
	report.Fixed = fixed
	if err := cmp.Or(err, unwritten); err != nil {
		return report, err
	}
	return report, verdict(report.Diagnostics, fails)
}

func (o Options) pipeline(play bool) check.Options {
	const noLimit = -1 // for validate, 0 is a default of its own
	p := check.Options{
		Source: o.source(), Play: play, Games: o.games(DefaultCheckGames), Failures: o.Failures,
		Jobs: o.Jobs, Shard: o.Shard, Shards: o.Shards, Progress: o.Progress, Status: o.Status,
		Validate: validate.Options{
			Loader: o.source().Loader(), Timeout: cmp.Or(o.Timeout, noLimit), Margin: o.Margin, Solver: o.solver(),
		},
	}
	if o.memory != nil {
		p.Validate.Loader.Read = o.memory.Read
	}
	if len(o.With) == 0 { // a changed expansion changes the outcome for every map
		p.Memory = o.memory
	}
	return p
}

func reportOn(files []check.File) Report {
	r := Report{Diagnostics: []schema.Diagnostic{}, Levels: []Proof{}, Runs: []Run{}}
	for _, f := range files {
		r.Files = append(r.Files, File{f.Name, f.Kind, f.Diagnostics})
		r.Diagnostics = append(r.Diagnostics, f.Diagnostics...)
		if f.Level != nil {
			r.Levels = append(r.Levels, *f.Level)
		}
		for _, result := range f.Runs {
			r.Runs = append(r.Runs, Run{result, f.Name, f.With})
		}
	}
	return r
}
