package main

import (
	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/board/boardtext"
	"github.com/gridwright/gridwright/internal/files/content"
)

func fillCommand(a *app) *cobra.Command {
	var out destination
	cmd := &cobra.Command{
		Use:     "fill MAP",
		GroupID: groupAuthor,
		Short:   "Give a draft map the regions, connections and costs that it lacks",
		Long: `Give a draft map what it lacks, and keep all that it has: compact regions of even
size, about four connections to a city, and costs that follow distance. The result
is printed, unless -o names a file, which may be the draft itself.`,
		Example: "  gridwright import cities.csv -o draft.json\n  gridwright fill draft.json -o coast.json",
		Args:    cobra.ExactArgs(1),
		// Nothing of the draft is lost, so it may be replaced.
		Annotations: map[string]string{inPlace: ""},
		RunE: func(cmd *cobra.Command, args []string) error {
			filled, err := content.Fill(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			if err := a.deliver(out, filled.Document); err != nil {
				return err
			}
			if out.isStdout() {
				a.logf("%s", boardtext.Filled(filled))
				return nil
			}
			a.logf("wrote %s: %s", out.path, boardtext.Filled(filled))
			a.logf("next: gridwright check %s", out.path)
			return nil
		},
	}
	out.flags(cmd, "the file to write, instead of standard output")
	return cmd
}
