//go:build manpages

package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
)

// Only the release build needs this command, so a tag keeps its Markdown converter
// out of the program that users run. That is why the list of commands cannot name it.
func init() { commands = append(commands, manCommand) }

func manCommand(*app) *cobra.Command {
	return &cobra.Command{
		Use:    "man DIR",
		Short:  "Write a man page for each command",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			header := &doc.GenManHeader{Section: "1", Source: "Gridwright " + buildVersion(), Manual: "Gridwright manual"}
			return doc.GenManTree(cmd.Root(), header, args[0])
		},
	}
}
