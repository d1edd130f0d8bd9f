package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/internal/check/report"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// checker is what "validate" and "check" share: their flags and their output.
type checker struct {
	*app
	options gridwright.Options
	// plays tells "check" from "validate".
	plays, watch bool
}

func (c *checker) flags(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &c.options
	strictFlag(cmd, &o.Strict)
	flags.BoolVar(&c.watch, "watch", false, "run again whenever a file changes, until Ctrl-C")
	flags.Var(shard{o}, "shard", "take only part I of N of the files, for a CI matrix")
	withFlag(cmd, &o.With)
	o.Margin = new(int)
	marginFlag(cmd, o.Margin)
	proofTimeoutFlag(cmd, &o.Timeout, "how long each level's proof may take")
	proofMemoryFlag(cmd, &o.MaxMemory)
	jobsFlag(cmd, &o.Jobs)
	c.formatFlag(cmd, "github", "sarif", "junit")
}

// start checks some paths, or the built-in content if there are none.
func (c *checker) start(ctx context.Context, paths []string) error {
	delayCollection()
	defer holdMemory(c.options.MaxMemory)()
	if !c.watch {
		return c.once(ctx, c.options, paths)
	}
	if c.options.Fix {
		return errors.New("--fix cannot be combined with --watch, since it would write to files that are being edited")
	}
	if len(paths) == 0 {
		return errors.New(`--watch needs a path, such as "." for this folder`)
	}
	return gridwright.Watch(ctx, c.options, paths, func(ctx context.Context, o gridwright.Options) {
		if isTerminal(c.stdout) {
			c.printf("\x1b[H\x1b[2J")
		}
		err := c.once(ctx, o, paths)
		if invalid, ok := errors.AsType[gridwright.Invalid](err); ok {
			c.printInvalid(invalid)
		} else if ctx.Err() != nil {
			return
		} else if err != nil && !errors.Is(err, errFailed) {
			c.logf("gridwright: %v", err)
		}
		c.logf("watching for changes; Ctrl-C stops")
	})
}

func (c *checker) once(ctx context.Context, o gridwright.Options, paths []string) error {
	inspect := gridwright.Validate
	if c.plays {
		inspect = gridwright.Check
	}
	stop := c.follow(&o, "checking")
	found, err := inspect(ctx, o, paths...)
	stop()
	for _, d := range found.Fixed {
		c.logf("%s: fixed: %s [%s]: %s", d.Position, d.Message, d.Rule, d.Fix.Title)
	}
	switch {
	case ctx.Err() != nil:
		if c.format == "text" && !c.watch {
			c.printf("%s", report.Text(found.Diagnostics, c.painter()))
		}
		return ctx.Err()
	case err != nil && len(found.Files) == 0:
		return err
	}
	failing, _ := errors.AsType[gridwright.Invalid](err)
	return cmp.Or(c.print(found, failing), unreadable(failing), shown(err))
}

func (c *checker) print(found gridwright.Report, failing []schema.Diagnostic) error {
	findings := ""
	switch c.format {
	case "json":
		if c.plays {
			return c.printJSON(found)
		}
		return c.printJSON(struct {
			Diagnostics []schema.Diagnostic `json:"diagnostics"`
			Fixed       []schema.Diagnostic `json:"fixed,omitempty"`
		}{found.Diagnostics, found.Fixed})
	case "sarif":
		return c.printJSON(report.SARIF(found.Diagnostics, buildVersion()))
	case "junit":
		_, err := fmt.Fprint(c.stdout, junit(found.Files, failing))
		return err
	case "github":
		findings = report.GitHub(found.Diagnostics)
	default:
		findings = report.Text(found.Diagnostics, c.painter())
	}
	// Findings come after the tables, so that they are what stays on the screen.
	_, err := fmt.Fprint(c.stdout, summary(found, c.painter()), findings, verdict(found, len(failing) > 0, c.painter()))
	return err
}

func junit(files []gridwright.File, failing []schema.Diagnostic) string {
	cases := make([]report.Case, len(files))
	for i, f := range files {
		cases[i] = report.Case{File: f.Name, Diagnostics: f.Diagnostics}
	}
	fails := map[string]bool{}
	for _, d := range failing {
		fails[d.String()] = true
	}
	return report.JUnit(cases, func(d schema.Diagnostic) bool { return fails[d.String()] })
}

// unreadable returns an error if some file could not be read, which has an exit code of its own.
func unreadable(diags []schema.Diagnostic) error {
	for _, d := range diags {
		if d.Rule == checkid.Unreadable {
			return fmt.Errorf("%s could not be read", d.File)
		}
	}
	return nil
}

// delayCollection puts off the first garbage collection until the heap holds about
// 24 MB. Validating one map needs less, and would spend a third of its time collecting.
var delayCollection = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(600)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
})
