package main

import (
	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/schema"
)

func showCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:               "show ID",
		GroupID:           groupLookUp,
		Short:             "Print a built-in document, ready to copy and edit",
		Long:              "Print a built-in document, ready to copy and edit. With --format json it has no comments.",
		Example:           "  gridwright show germany > my-map.json",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeContent(),
		RunE: func(_ *cobra.Command, args []string) error {
			// "show germany > germany" makes an empty file of that name first, so the id wins.
			doc := content.Builtin(args[0])
			var err error
			if doc == nil {
				doc, err = content.Open(args[0])
				if err != nil {
					return err
				}
			}
			document := []byte(doc.Text())
			if a.wantsJSON() {
				document, err = schema.Marshal(doc.Root)
				if err != nil {
					return err
				}
			}
			return a.printDocument(document)
		},
	}
	a.formatFlag(cmd)
	return cmd
}
