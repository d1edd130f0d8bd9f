package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/studio"
)

func studioCommand(a *app) *cobra.Command {
	// The browser keeps unsaved work by address, so the studio returns to the same port when it can.
	const usualPort, lastPort = 7431, 65535
	var port int
	cmd := &cobra.Command{
		Use:     "studio [DIR]",
		GroupID: groupAuthor,
		Short:   "Edit maps and levels in the browser",
		Long: `Serve an editor for the maps, expansions, levels and replays in DIR, which is
the current folder by default. Open the address that it prints; Ctrl-C stops it.

The studio listens on 127.0.0.1 only, and touches nothing outside DIR.`,
		Example:           "  gridwright studio\n  gridwright studio my-maps --port 0",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := append(args, ".")[0]
			server, err := studio.Open(dir)
			if err != nil {
				return err
			}
			defer func() { _ = server.Close() }() // nothing is left to write
			listener, err := studio.Listen(port)
			if err != nil && !cmd.Flags().Changed("port") {
				listener, err = studio.Listen(0)
			}
			if err != nil {
				return fmt.Errorf("%w; --port 0 picks a free port", err)
			}
			address := fmt.Sprintf("http://%s/", listener.Addr())
			if !a.wantsJSON() {
				a.printf("%s\n", address)
			} else if err := a.printJSON(map[string]string{"address": address}); err != nil {
				return err
			}
			a.logf("Open that address in a browser to edit the files in %s. Ctrl-C stops the studio.", dir)
			return server.Serve(cmd.Context(), listener)
		},
	}
	rangeFlag(cmd, &port, "port", usualPort, 0, lastPort, "the port to listen on; 0 picks a free one")
	a.formatFlag(cmd)
	return cmd
}
