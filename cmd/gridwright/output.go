package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/internal/check/report"
	"github.com/gridwright/gridwright/internal/term/progress"
	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/schema"
)

// app is what every command shares: where output goes, and in what form.
type app struct {
	stdout, stderr io.Writer
	format         string
	color          string
	// printed tells that standard output has had its share, and unwritten why it was refused.
	printed   bool
	unwritten error
}

func (a *app) wantsJSON() bool { return a.format == "json" }

// Write writes to standard output, and remembers a failure for the exit code.
func (a *app) Write(data []byte) (int, error) {
	n, err := a.stdout.Write(data)
	a.printed = true
	if err != nil {
		a.unwritten = fmt.Errorf("cannot write the output: %w", err)
	}
	return n, err
}

// printJSON writes the command's one JSON object.
func (a *app) printJSON(v any) error {
	enc := json.NewEncoder(a)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(v)
}

// printf writes to standard output. Users' text must have been through [text.Safe].
func (a *app) printf(format string, args ...any) { fmt.Fprintf(a, format, args...) }

// logf writes a line to standard error, where it cannot spoil a result.
func (a *app) logf(format string, args ...any) {
	fmt.Fprintln(a.stderr, text.Safe(fmt.Sprintf(format, args...)))
}

// logDiagnostics shows findings beside a command's result, on standard error.
func (a *app) logDiagnostics(diags []schema.Diagnostic) {
	fmt.Fprint(a.stderr, report.Text(diags, a.painterFor(a.stderr)))
}

// printInvalid explains why a command could not use its content.
func (a *app) printInvalid(diags []schema.Diagnostic) {
	if !a.wantsJSON() {
		a.logDiagnostics(diags)
	} else if err := a.printJSON(map[string]any{"diagnostics": diags}); err != nil {
		a.logf("gridwright: %v", err)
	}
}

// printError says why a command gave up. A script that asked for JSON gets an
// object even then.
func (a *app) printError(err error, asJSON bool) {
	fmt.Fprintln(a.stderr, "gridwright:", safeMessage(err))
	if asJSON && !a.printed {
		_ = a.printJSON(map[string]string{"error": err.Error()}) // the exit code tells of failure already
	}
}

// printDocument writes a file's text to standard output: exactly into a pipe,
// and made harmless on a terminal.
func (a *app) printDocument(document []byte) error {
	if isTerminal(a.stdout) {
		document = []byte(text.SafeLines(string(document)))
	}
	_, err := a.Write(document)
	return err
}

// painter colours standard output where that is wanted.
func (a *app) painter() text.Painter { return a.painterFor(a.stdout) }

func (a *app) painterFor(w io.Writer) text.Painter {
	return a.color == "always" || text.Painter(a.color == "auto" && os.Getenv("NO_COLOR") == "" && isTerminal(w))
}

// progress starts a progress line if standard error is a terminal. The meter is
// usable either way.
func (a *app) progress(label string, total int) *progress.Meter {
	if !isTerminal(a.stderr) {
		return nil
	}
	return progress.Start(a.stderr, label, total)
}

// follow shows the progress of a call with these options, until stop is called.
func (a *app) follow(o *gridwright.Options, label string) (stop func()) {
	meter := a.progress(label, 0)
	o.Progress, o.Status = meter.Set, meter.SetLabel
	return meter.Stop
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

// orEmpty keeps a list from being written as null in JSON.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
