package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/lsp"
)

func lspCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "lsp",
		GroupID: groupCheck,
		Short:   "Serve an editor through the Language Server Protocol",
		Long: `Speak the Language Server Protocol on standard input and output. An editor starts
this command itself. It then shows the findings of "validate" as you type, completes
and explains keys, cities, regions, plants and rules, renames them across files,
formats, offers quick fixes, and shows a level's proven minimum beside its budget.`,
		Example: `  gridwright lsp`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			err := lsp.Serve(cmd.Context(), cmd.InOrStdin(), a.stdout, a.stderr, buildVersion())
			if errors.Is(err, lsp.ErrNoShutdown) {
				return errFailed
			}
			return err
		},
	}
	cmd.Flags().Bool("stdio", true, "accepted because some editors always pass it")
	return cmd
}
