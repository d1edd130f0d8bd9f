package main

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/files/scaffold"
	"github.com/gridwright/gridwright/internal/formats/importer"
)

func newCommand(a *app) *cobra.Command {
	var out destination
	var name string
	cmd := &cobra.Command{
		Use:     "new map|level|expansion [ID|FILE]",
		GroupID: groupAuthor,
		Short:   "Start a map, level or expansion from a commented example",
		Long: `Start a map, level or expansion from a small example that passes "check", with
comments that explain each part. It is printed, unless a file is named.`,
		Example:   "  gridwright new map north-sea.json\n  gridwright new level ford > ford.json",
		Args:      cobra.RangeArgs(1, 2),
		ValidArgs: scaffold.Kinds(),
		RunE: func(cmd *cobra.Command, args []string) error {
			kind, id := args[0], ""
			if len(args) == 2 && content.IsDocumentName(args[1]) && out.path == "" {
				out.path = args[1]
			} else if len(args) == 2 {
				id = args[1]
			}
			fromFile := importer.DocumentID(strings.TrimSuffix(filepath.Base(out.path), filepath.Ext(out.path)))
			document, err := scaffold.New(kind, cmp.Or(id, fromFile, importer.DocumentID(name), "my-"+kind), name)
			if err != nil {
				return usageError(cmd, err)
			}
			if err := a.deliver(out, document); err != nil || out.isStdout() {
				return err
			}
			a.logf("wrote %s; next: gridwright check %[1]s", out.path)
			return nil
		},
	}
	out.flags(cmd, "the file to write, instead of standard output")
	cmd.Flags().StringVar(&name, "name", "", "the name that people see (default: from the id)")
	return cmd
}
