package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/check"
	"github.com/gridwright/gridwright/internal/check/report"
	"github.com/gridwright/gridwright/internal/files/content"
)

// checker is what "validate" and "check" share: their flags and their output.
type checker struct {
	*app
	options       check.Options
	with          []string
	margin        int
	strict, watch bool
}

func (c *checker) flags(cmd *cobra.Command) {
	flags := cmd.Flags()
	strictFlag(cmd, &c.strict)
	flags.BoolVar(&c.watch, "watch", false, "run again whenever a file changes, until Ctrl-C")
	flags.Var(&c.options.Shard, "shard", "take only part I of N of the files, for a CI matrix")
	withFlag(cmd, &c.with)
	marginFlag(cmd, &c.margin)
	proofTimeoutFlag(cmd, &c.options.Validate.Timeout, "how long each level's proof may take")
	proofMemoryFlag(cmd, &c.options.Validate.Solver.MaxMemory)
	jobsFlag(cmd, &c.options.Jobs)
	c.formatFlag(cmd, "github", "sarif", "junit")
}

// start checks some paths, or the built-in content if there are none.
func (c *checker) start(ctx context.Context, paths []string) error {
	delayCollection()
	c.options.Validate.Margin = &c.margin
	c.options.Validate.Timeout = cmp.Or(c.options.Validate.Timeout, -1)
	if !c.watch {
		return c.once(ctx, paths)
	}
	if len(paths) == 0 {
		return errors.New(`--watch needs a path, such as "." for this folder`)
	}
	memory := &check.Memory{}
	c.options.Validate.Loader.Read = memory.Read
	if len(c.with) == 0 {
		c.options.Memory = memory
	}
	return c.options.Watch(ctx, slices.Concat(paths, c.with), memory, func(ctx context.Context) {
		if isTerminal(c.stdout) {
			c.printf("\x1b[H\x1b[2J")
		}
		err := c.once(ctx, paths)
		if invalid, ok := errors.AsType[content.Invalid](err); ok {
			c.printInvalid(invalid)
		} else if ctx.Err() != nil {
			return
		} else if err != nil && !errors.Is(err, errFailed) {
			c.logf("gridwright: %v", err)
		}
		c.logf("watching for changes; Ctrl-C stops")
	})
}

func (c *checker) once(ctx context.Context, paths []string) error {
	refs, err := c.options.Find(paths)
	if err != nil {
		return err
	}
	expansions, err := content.Expansions(c.with)
	if err != nil {
		return err
	}
	o := c.options
	for _, e := range expansions {
		o.Validate.With = append(o.Validate.With, e.Doc)
	}
	o.Meter = c.progress("checking", 0)
	outcome, err := check.Files(ctx, refs, o)
	o.Meter.Stop()
	if err != nil {
		if c.format == "text" && !c.watch {
			c.printf("%s", report.Text(outcome.Diagnostics(), c.painter()))
		}
		return err
	}
	if err := c.print(outcome); err != nil {
		return err
	}
	if i := slices.IndexFunc(outcome.Diagnostics(), check.Unreadable); i >= 0 {
		return fmt.Errorf("%s could not be read", outcome.Diagnostics()[i].File)
	}
	if outcome.Any(o.Fails(c.strict)) {
		return errFailed
	}
	return nil
}

func (c *checker) print(outcome check.Outcome) error {
	diags, fails := outcome.Diagnostics(), c.options.Fails(c.strict)
	findings := ""
	switch c.format {
	case "json":
		object := map[string]any{"diagnostics": diags}
		if c.options.Play != nil {
			object["levels"], object["runs"] = outcome.Levels(), outcome.Runs()
		}
		return c.printJSON(object)
	case "sarif":
		return c.printJSON(report.SARIF(diags, buildVersion()))
	case "junit":
		_, err := fmt.Fprint(c.stdout, report.JUnit(outcome.Cases(), fails))
		return err
	case "github":
		findings = report.GitHub(diags)
	default:
		findings = report.Text(diags, c.painter())
	}
	// Findings come after the tables, so that they are what stays on the screen.
	_, err := fmt.Fprint(c.stdout, outcome.Summary(c.painter()), findings, outcome.Verdict(outcome.Any(fails), c.painter()))
	return err
}

// delayCollection puts off the first garbage collection until the heap holds about
// 24 MB. Validating one map needs less, and would spend a third of its time collecting.
var delayCollection = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(600)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
})
