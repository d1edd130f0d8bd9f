package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/check/editorschema"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/schema"
)

func schemaCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "schema KIND",
		GroupID: groupLookUp,
		Short:   "Print the JSON Schema of a kind of file",
		Long: `Print the JSON Schema of a kind of file, such as map, expansion, level or replay.
Save it and name it in a file's "$schema", and editors explain and complete every key.`,
		Example: "  gridwright schema map > map.schema.json",
		Args:    cobra.ExactArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return schema.Kinds(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			document, ok := editorschema.For(args[0])
			if !ok {
				return fmt.Errorf("there is no kind %q; use %s", args[0], english.Join(schema.Kinds(), "or"))
			}
			return a.printDocument(document)
		},
	}
	a.formatFlag(cmd)
	return cmd
}
