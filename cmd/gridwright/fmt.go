package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/check/fix"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/files/atomicfile"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/schema"
)

func fmtCommand(a *app) *cobra.Command {
	var check bool
	cmd := &cobra.Command{
		Use:     "fmt PATH...",
		GroupID: groupAuthor,
		Short:   "Lay files out in the standard way, keeping their comments",
		Long: `Rewrite files in the standard layout, with one city, connection or grid row on
each line, and print the names of those that change. Comments, the order of keys
and single blank lines stay. In a folder, JSON that is not Gridwright's is left
alone. "-" formats standard input to standard output.`,
		Example: "  gridwright fmt my-map.json\n  gridwright fmt --check content/",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && args[0] == "-" {
				return a.formatStream(cmd.InOrStdin(), check)
			}
			run := formatRun{check: check, Changed: []string{}, Diagnostics: []schema.Diagnostic{}}
			if err := run.paths(cmd.Context(), args); err != nil {
				return err
			}
			return a.printFormatRun(run)
		},
	}
	cmd.Flags().BoolVar(&check, "check", false, "change nothing, and exit with 1 if a file would change")
	a.formatFlag(cmd)
	return cmd
}

// formatRun is what came of formatting some files. One that fails does not stop the others.
type formatRun struct {
	Files       int                 `json:"files"`
	Changed     []string            `json:"changed"`
	Diagnostics []schema.Diagnostic `json:"diagnostics"`
	check       bool
	failures    []error
}

func (r *formatRun) paths(ctx context.Context, paths []string) error {
	files, err := content.Find(paths)
	named := map[string]bool{}
	for _, path := range paths {
		named[path] = true
	}
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := r.file(file, named[file]); err != nil {
			r.failures = append(r.failures, err)
		}
	}
	return err
}

func (r *formatRun) file(path string, named bool) error {
	data, err := schema.ReadFile(path)
	if err != nil {
		return content.ReadError(path, err)
	}
	doc, diags := schema.Parse(path, data)
	if doc != nil && !named && !slices.Contains(schema.Kinds(), doc.Kind()) {
		return nil
	}
	r.Files++
	if doc == nil {
		r.Diagnostics = append(r.Diagnostics, diags...)
		return nil
	}
	formatted := formatLike(doc, data)
	if bytes.Equal(formatted, data) {
		return nil
	}
	if !r.check {
		if err := atomicfile.Swap(path, data, formatted); err != nil {
			return err
		}
	}
	r.Changed = append(r.Changed, path)
	return nil
}

// formatLike keeps a file's encoding, which may only have been guessed.
func formatLike(doc *schema.Document, original []byte) []byte {
	return schema.EncodeText(fix.Layout(doc), original)
}

func (a *app) printFormatRun(r formatRun) error {
	if a.wantsJSON() {
		r.failures = append(r.failures, a.printJSON(r))
	} else {
		a.logDiagnostics(r.Diagnostics)
		for _, path := range r.Changed {
			a.printf("%s\n", text.Safe(path))
		}
		if r.check && len(r.Changed) > 0 {
			a.logf(`%s would change; "gridwright fmt" rewrites them`, english.Count(len(r.Changed), "file"))
		}
	}
	switch err := errors.Join(r.failures...); {
	case err != nil:
		return err
	case r.Files == 0:
		return errors.New(`found no maps, levels or expansions; name a file that has no "kind" to format it all the same`)
	case len(r.Diagnostics) > 0 || r.check && len(r.Changed) > 0:
		return errFailed
	}
	return nil
}

func (a *app) formatStream(in io.Reader, check bool) error {
	data, err := io.ReadAll(io.LimitReader(in, schema.MaxFileSize+1))
	if err != nil {
		return fmt.Errorf("cannot read standard input: %w", err)
	}
	doc, diags := schema.Parse("stdin", data)
	switch {
	case doc == nil:
		return schema.Invalid(diags)
	case !check:
		return a.printDocument(formatLike(doc, data))
	case !bytes.Equal(formatLike(doc, data), data):
		return errFailed
	}
	return nil
}
