package main

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// workspace is a folder in which tests run the program as a process of its own.
type workspace struct {
	tb  testing.TB
	dir string
}

// ran is what a process left behind.
type ran struct {
	code           int
	stdout, stderr string
}

// frozenFiles holds a sound document of every kind.
const frozenFiles = "testdata/v1/files"

// newWorkspace returns a folder with a copy of [frozenFiles].
func newWorkspace(tb testing.TB) workspace {
	w := workspace{tb, tb.TempDir()}
	require.NoError(tb, os.CopyFS(w.dir, os.DirFS(frozenFiles)))
	return w
}

func (w workspace) path(name string) string { return filepath.Join(w.dir, name) }

func (w workspace) write(name, text string) {
	require.NoError(w.tb, os.MkdirAll(filepath.Dir(w.path(name)), 0o755))
	require.NoError(w.tb, os.WriteFile(w.path(name), []byte(text), 0o644))
}

func (w workspace) read(name string) string {
	data, err := os.ReadFile(w.path(name))
	require.NoError(w.tb, err)
	return string(data)
}

// command prepares a program, which is killed if it hangs.
func (w workspace) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(w.tb.Context(), 5*time.Minute)
	w.tb.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = w.dir
	return cmd
}

// finish runs a command to its end, which must not be a panic.
func (w workspace) finish(cmd *exec.Cmd) ran {
	w.tb.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	require.NotNil(w.tb, cmd.ProcessState, "%v", err)
	require.NotContains(w.tb, stderr.String(), "goroutine ", "%v", cmd.Args)
	return ran{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// run runs gridwright with arguments that hold no spaces.
func (w workspace) run(line string) ran {
	w.tb.Helper()
	return w.finish(w.command("gridwright", strings.Fields(line)...))
}

// succeed is run for a command that must exit with 0.
func (w workspace) succeed(line string) ran {
	w.tb.Helper()
	r := w.run(line)
	require.Zero(w.tb, r.code, "%s\n%s%s", line, r.stdout, r.stderr)
	return r
}

// object decodes standard output, which must be exactly one JSON object.
func (r ran) object(tb testing.TB) map[string]any {
	tb.Helper()
	var object map[string]any
	require.NoError(tb, json.Unmarshal([]byte(r.stdout), &object), "stdout: %s\nstderr: %s", r.stdout, r.stderr)
	require.NotNil(tb, object)
	return object
}
