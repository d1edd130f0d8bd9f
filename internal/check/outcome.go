package check

import (
	"slices"

	"github.com/gridwright/gridwright/internal/check/report"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/schema"
)

// Outcome is what a run found, file by file.
type Outcome struct{ Files []File }

// Diagnostics returns those of every file. Like the other lists, it is never nil.
func (o Outcome) Diagnostics() []schema.Diagnostic {
	all := []schema.Diagnostic{}
	for _, f := range o.Files {
		all = append(all, f.Diagnostics...)
	}
	return all
}

// Levels returns the report on each level that could be solved.
func (o Outcome) Levels() []*budget.Report {
	all := []*budget.Report{}
	for _, f := range o.Files {
		if f.Level != nil {
			all = append(all, f.Level)
		}
	}
	return all
}

// Runs returns the games of each map and player count.
func (o Outcome) Runs() []Run {
	all := []Run{}
	for _, f := range o.Files {
		all = append(all, f.Runs...)
	}
	return all
}

// Cases returns the files as the tests of a report.
func (o Outcome) Cases() []report.Case {
	cases := make([]report.Case, len(o.Files))
	for i, f := range o.Files {
		cases[i] = report.Case{File: f.Name, Diagnostics: f.Diagnostics}
	}
	return cases
}

// Any reports whether some diagnostic passes a test.
func (o Outcome) Any(test func(schema.Diagnostic) bool) bool {
	return slices.ContainsFunc(o.Files, func(f File) bool { return slices.ContainsFunc(f.Diagnostics, test) })
}

// Unreadable reports whether a diagnostic is about a file that could not be read.
func Unreadable(d schema.Diagnostic) bool { return d.Rule == checkid.Unreadable }

// Fails returns the test of whether a diagnostic fails a run. Notes never do.
func (o Options) Fails(strict bool) func(schema.Diagnostic) bool {
	return func(d schema.Diagnostic) bool {
		return report.Fails(d, strict) || o.Play != nil && d.Rule == checkid.UnprovenMinimum
	}
}
